//! Every bound on a conversion, each with its reason.
//!
//! The aim is that a small hostile file ends within 3 s and 500 MB. The libraries' own limits allow gigabytes, and a
//! library cannot be stopped once it runs, so what it is given is measured first. `report/words/convert.js` and
//! `docs/documents.md` state these figures.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Reason;

/// The Markdown of one document. It is eight million tokens, and keeps a cell that is shown a million times in bounds.
pub const TEXT_BYTES: usize = 32 << 20;

/// What one document's compressed parts may unpack to, pictures aside. Deflate packs a gigabyte into a megabyte.
pub const UNPACKED_BYTES: usize = 128 << 20;

/// Elements, attributes and table cells of an office document. `anydoc` keeps up to 350 bytes for each.
pub const ELEMENTS: usize = 1_000_000;

/// Levels of XML elements. `anydoc` recurses over them, and stops at the same depth.
pub const NESTING: usize = 256;

/// Pages of a PDF. A page costs time even when it is blank.
pub const PDF_PAGES: usize = 10_000;

/// Numbers, names and other values in a PDF's objects. `lopdf` keeps about 150 bytes for each.
pub const PDF_VALUES: usize = 2_000_000;

/// What one stream of a PDF may unpack to. Each core holds one, and a detailed map has about half as much.
pub const PDF_STREAM_BYTES: usize = 32 << 20;

/// Pieces of text on one page of a PDF. `pdf-inspector` compares them in pairs, and a dense page has a few thousand.
pub const PAGE_PIECES: usize = 10_000;

/// The instructions that write one page's text. `lopdf` keeps up to 200 times as much while it parses them.
pub const PAGE_INSTRUCTION_BYTES: usize = 1 << 20;

/// The same for all the pages of a file. Text packs about five to one, so a file past this writes the same text over
/// and over. `pdf-inspector` reads some 10 MB of instructions a second.
pub fn instruction_bytes(file_bytes: usize) -> usize {
    (4 << 20) + 10 * file_bytes
}

/// What the table of a PDF's objects may unpack to. An object takes about six bytes there.
pub const PDF_TABLE_BYTES: usize = 4 << 20;

/// What each stream that a page draws counts for, beside its bytes. Even an empty one takes time to unpack.
pub const FORM_COST_BYTES: usize = 1 << 10;

/// Fonts on one page of a PDF. Each is parsed anew for the page.
pub const PAGE_FONTS: usize = 500;

/// The lines on one page that may rule a table. Past this it is a drawing, and the rest are not looked at.
pub const PAGE_RULES: usize = 4000;

/// The copies of a PDF's fonts in all its excerpts. With large fonts, there are fewer excerpts and longer ones.
pub const EXCERPT_FONT_BYTES: usize = 64 << 20;

/// The bytes of a bookmark's title that are read.
pub const TITLE_BYTES: usize = 1000;

/// Pairs of a bookmark and a line on its page.
pub const TITLE_COMPARISONS: usize = 5_000_000;

/// How deep a PDF's forms may draw other forms, or its objects lie in trees. It also ends a cycle.
pub const PDF_DEPTH: usize = 32;

/// Bookmarks of a PDF, and named places that they point to.
pub const PDF_BOOKMARKS: usize = 100_000;

/// The lines of one output of a notebook's cell that are kept. The rest is a log or a dump of data.
pub const OUTPUT_LINES: usize = 20;

/// The bytes of one such line that are kept.
pub const OUTPUT_LINE_BYTES: usize = 200;

/// Converted documents that stay in memory: enough for a session's attachments or a folder of reports.
pub const REMEMBERED_DOCUMENTS: usize = 64;

/// Their text in all. The largest text fits.
pub const REMEMBERED_BYTES: usize = TEXT_BYTES;

/// What is left of a limit. Threads may share it.
pub struct Allowance {
    left: AtomicUsize,
    when_spent: Reason,
}

impl Allowance {
    pub fn new(limit: usize, when_spent: Reason) -> Self {
        Self { left: AtomicUsize::new(limit), when_spent }
    }

    /// An allowance of [`UNPACKED_BYTES`].
    pub fn of_unpacked_bytes() -> Self {
        Self::new(UNPACKED_BYTES, Reason::UnpacksTooLarge)
    }

    pub fn spend(&self, amount: usize) -> Result<(), Reason> {
        self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(amount)).map(drop).map_err(|_| self.when_spent)
    }
}
