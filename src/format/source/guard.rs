//! Keeps a grammar's hand-written scanner within its buffer.
//!
//! After each token that a scanner reads, tree-sitter has it write its state, such as its open strings, into a buffer of
//! 1,024 bytes, and has it read that back before the next. The scanners get this wrong when the state is large, and the
//! process then aborts:
//!
//! | Scanner | Fault |
//! |---|---|
//! | Python | Checks for room for one byte, and writes the two of an indent |
//! | Ruby | Checks for room for three bytes, and writes four. Writes a heredoc's word whole, but its length in one byte |
//! | Shell, PHP, C# | Give up the whole state if it is too large, though the parser still expects what it held |
//! | C++, Rust, Swift | None: their state is at most 64 bytes |
//! | JavaScript, TypeScript, Kotlin | None: they have no state |
//!
//! Judging from the text whether a state will grow so large would take a second parser. So the parser is given a copy
//! of the grammar, in which the scanner writes to a buffer with room to spare. A state that is too large ends the parse.
//! The copy also counts the tokens that the lexer does not expect, for `parser`.
//!
//! Two other faults are kept away by what the scanners are given to read: see `parser` and `languages::shell`.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::copy_nonoverlapping;

/// The largest state that is kept, in which every count and length fits a byte. It holds 126 levels of Python, whose
/// own limit is 100.
const MAX_STATE_BYTES: usize = 255;
/// Twice what the scanners take their buffer to be.
const SPARE_BUFFER_BYTES: usize = 2048;

type Lex = unsafe extern "C" fn(lexer: *mut c_void, state: u16) -> bool;
type Scan = unsafe extern "C" fn(scanner: *mut c_void, lexer: *mut c_void, valid_symbols: *const bool) -> bool;
type Serialize = unsafe extern "C" fn(scanner: *mut c_void, buffer: *mut u8) -> u32;

/// `TSLanguage` of tree-sitter's `parser.h`, in version 14 of its ABI.
#[repr(C)]
struct Tables {
    version_and_counts: [u32; 9],
    max_alias_sequence_length: u16,
    parse_and_symbols: [*const c_void; 13],
    lex: Option<Lex>,
    lex_keyword: Option<Lex>,
    keyword_capture_token: u16,
    scanner_tables_create_and_destroy: [*const c_void; 4],
    scan: Option<Scan>,
    serialize: Option<Serialize>,
    deserialize_and_primary_states: [*const c_void; 2],
}

/// The same in version 15.
#[repr(C)]
struct LongerTables {
    first: Tables,
    name_and_reserved_words: [*const c_void; 2],
    max_reserved_word_set_size: u16,
    supertype_count: u32,
    supertype_tables: [*const c_void; 3],
    metadata: [u8; 3],
}

/// A grammar's own functions.
#[derive(Clone, Copy)]
struct Scanner {
    scan: Scan,
    serialize: Serialize,
}

thread_local! {
    /// The scanner of the parse that this thread runs, until it is stopped.
    static RUNNING: Cell<Option<Scanner>> = const { Cell::new(None) };
    static HAS_OVERFLOWED: Cell<bool> = const { Cell::new(false) };
    /// The generated lexer of that parse.
    static LEXER: Cell<Option<Lex>> = const { Cell::new(None) };
    static UNEXPECTED_TOKENS: Cell<usize> = const { Cell::new(0) };
}

unsafe extern "C" fn lex(lexer: *mut c_void, state: u16) -> bool {
    // SAFETY: these are tree-sitter's arguments for the running grammar's own function.
    let is_found = LEXER.get().is_some_and(|own| unsafe { own(lexer, state) });
    if !is_found {
        UNEXPECTED_TOKENS.set(UNEXPECTED_TOKENS.get() + 1);
    }
    is_found
}

unsafe extern "C" fn scan(scanner: *mut c_void, lexer: *mut c_void, valid_symbols: *const bool) -> bool {
    // SAFETY: these are tree-sitter's arguments for the running grammar's own function.
    RUNNING.get().is_some_and(|own| unsafe { (own.scan)(scanner, lexer, valid_symbols) })
}

unsafe extern "C" fn serialize(scanner: *mut c_void, buffer: *mut u8) -> u32 {
    let Some(own) = RUNNING.get() else { return 0 };
    let mut spare = MaybeUninit::<[u8; SPARE_BUFFER_BYTES]>::uninit();
    // SAFETY: `scanner` is the running grammar's, and none writes more than two bytes past 1,024.
    let length = unsafe { (own.serialize)(scanner, spare.as_mut_ptr().cast()) };
    if length as usize > MAX_STATE_BYTES {
        HAS_OVERFLOWED.set(true);
        stop_scanner();
        return 0;
    }
    // SAFETY: that many bytes have been written, and tree-sitter's buffer is larger.
    unsafe { copy_nonoverlapping(spare.as_ptr().cast(), buffer, length as usize) };
    length
}

/// Makes the running scanner read no more. The parser itself can be stopped only every hundred steps.
pub fn stop_scanner() {
    RUNNING.set(None);
}

/// Whether the running scanner's state has grown too large. Its tree is then worthless.
pub fn has_overflowed() -> bool {
    HAS_OVERFLOWED.get()
}

/// How often the lexer has found no token that the parser expected, since this was last asked.
pub fn take_unexpected_tokens() -> usize {
    UNEXPECTED_TOKENS.take()
}

/// A grammar whose scanner is guarded.
pub struct Grammar {
    pub language: tree_sitter::Language,
    lexer: Option<Lex>,
    scanner: Option<Scanner>,
}

impl Grammar {
    /// The copy is never freed, so this is called once for each grammar.
    pub fn guarded(language: tree_sitter::Language) -> Self {
        let length = match language.abi_version() {
            14 => size_of::<Tables>(),
            15 => size_of::<LongerTables>(),
            other => unreachable!("no grammar of ours has version {other} of the ABI"),
        };
        let copy = Box::leak(Box::new(MaybeUninit::<LongerTables>::zeroed()));
        // SAFETY: a language points to static tables of that length, and zero is a valid value of every later field.
        let copy = unsafe {
            copy_nonoverlapping(language.into_raw().cast::<u8>(), copy.as_mut_ptr().cast(), length);
            copy.assume_init_mut()
        };
        let lexer = copy.first.lex.replace(lex);
        let own = copy.first.scan.replace(scan).zip(copy.first.serialize.replace(serialize));
        // SAFETY: the copy is a whole language, and lives for ever.
        let language = unsafe { tree_sitter::Language::from_raw(std::ptr::from_ref(copy).cast()) };
        Self { language, lexer, scanner: own.map(|(scan, serialize)| Scanner { scan, serialize }) }
    }

    /// Runs `parse`, which must parse with this grammar and no other. The grammar must not be used outside it.
    pub fn run<T>(&self, parse: impl FnOnce() -> T) -> T {
        RUNNING.set(self.scanner);
        LEXER.set(self.lexer);
        HAS_OVERFLOWED.set(false);
        UNEXPECTED_TOKENS.set(0);
        let parsed = parse();
        stop_scanner();
        parsed
    }
}
