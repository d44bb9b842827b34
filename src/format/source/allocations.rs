//! Counts the bytes that tree-sitter allocates. In a long run of errors it rebuilds one ever larger node at each step,
//! and nothing else shows that work.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::Once;

unsafe extern "C" {
    fn malloc(size: usize) -> *mut c_void;
    fn calloc(count: usize, size: usize) -> *mut c_void;
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

thread_local! {
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Like tree-sitter's own allocator, this never gives null.
fn counted(block: *mut c_void, size: usize) -> *mut c_void {
    if block.is_null() && size > 0 {
        std::process::abort();
    }
    BYTES.set(BYTES.get().saturating_add(size));
    block
}

unsafe extern "C" fn counting_malloc(size: usize) -> *mut c_void {
    // SAFETY: any size may be asked for.
    counted(unsafe { malloc(size) }, size)
}

unsafe extern "C" fn counting_calloc(count: usize, size: usize) -> *mut c_void {
    // SAFETY: any size may be asked for.
    counted(unsafe { calloc(count, size) }, count.saturating_mul(size))
}

unsafe extern "C" fn counting_realloc(block: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: tree-sitter gives null or a block of the C library's.
    counted(unsafe { realloc(block, size) }, size)
}

/// Starts this thread's count afresh. It must be called before a parser is made.
pub fn start_count() {
    static INSTALLED: Once = Once::new();
    let allocator =
        tree_sitter::Allocator { malloc: counting_malloc, calloc: counting_calloc, realloc: counting_realloc, free };
    // SAFETY: these are the C library's functions, as tree-sitter's own are, and no parser is made before they are set.
    INSTALLED.call_once(|| unsafe { tree_sitter::set_allocator(Some(allocator)) });
    BYTES.set(0);
}

/// The bytes that this thread has asked for since then, freed or not.
pub fn count() -> usize {
    BYTES.get()
}
