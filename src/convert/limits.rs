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

/// XML elements and table cells of an office document, objects of a notebook, or lines of a PDF.
pub const ELEMENTS: usize = 600_000;

/// How many attributes an element weighs as much as. `anydoc` keeps up to 600 bytes for one, and 150 for an attribute.
pub const ELEMENT_WEIGHT: usize = 4;

/// How many trials of a style's selector on an element take as long as an attribute does.
pub const STYLE_COMPARISONS_PER_NODE: usize = 256;

/// Styles that are each based on the next.
pub const STYLE_CHAIN: usize = 32;

/// The pattern of a list's labels, such as `Article %1.`, which is copied for every item.
pub const LABEL_BYTES: usize = 255;

/// An office document with more elements than this is heavy, and a walk reads only one such at a time.
pub const HEAVY_ELEMENTS: usize = ELEMENTS / 16;

/// Characters of a `.doc`, for each of which `anydoc` keeps 20 bytes.
pub const DOC_CHARACTERS: usize = 8_000_000;

/// Steps of about a nanosecond that `anydoc` may take over the records of a `.doc`, `.ppt` or `.xls`, many of which it
/// reads again for each character, cell or slide.
pub const RECORD_STEPS: usize = 600_000_000;

/// Filled cells of an `.xlsx` workbook, which is read as a stream.
pub const SHEET_CELLS: usize = 4_000_000;

/// Files in a document that is a ZIP archive. A deck has about five for each slide.
pub const PACKAGE_PARTS: usize = 50_000;

/// Levels of XML elements, of an RTF's groups, of Word's fields or of a list. `anydoc` recurses over them.
pub const NESTING: usize = 256;

/// Pages of a PDF, or slides. A page costs time even when it is blank.
pub const PAGES: usize = 10_000;

/// Numbers, names and other values in a PDF's objects, each of which takes about 150 bytes.
pub const PDF_VALUES: usize = 2_000_000;

/// What one stream of a PDF may unpack to. Each core holds one, and a detailed map has about half as much.
pub const PDF_STREAM_BYTES: usize = 32 << 20;

/// What a stream counts for at least. Even an empty one takes time to unpack, and a page may draw it a million times.
pub const PDF_LEAST_STREAM_BYTES: usize = 512;

/// What a PDF's packed objects may unpack to. They are parsed on one core.
pub const PDF_OBJECT_BYTES: usize = 48 << 20;

/// Tokens in the instructions of all of a PDF's pages. A page of text has about 3,000.
pub const PDF_STEPS: usize = 30_000_000;

/// Glyphs on all of a PDF's pages. A page of text has about 3,000.
pub const PDF_GLYPHS: usize = 16_000_000;

/// Glyphs on one page, whose words are all held at once. A newspaper's page has 40,000.
pub const PAGE_GLYPHS: usize = 200_000;

/// The text of those glyphs, each of which may stand for many characters.
pub const PAGE_TEXT_BYTES: usize = 8 * PAGE_GLYPHS;

/// The lines on one page that may rule a table. Past this it is a drawing, and the rest are not looked at.
pub const PAGE_RULES: usize = 8000;

/// Fonts of a PDF, each of which needs a specimen. A volume of collected papers has thousands.
pub const PDF_FONTS: usize = 5000;

/// Different glyphs in all those fonts.
pub const PDF_DISTINCT_GLYPHS: usize = 150_000;

/// What each byte of a font's map counts for, in unpacked bytes, since it is parsed and not only copied.
pub const PDF_MAP_COST: usize = 4;

/// The text of one glyph. A ligature has a few letters, but a font may claim a page of them.
pub const GLYPH_TEXT_BYTES: usize = 32;

/// The bytes of a bookmark's title that are read.
pub const TITLE_BYTES: usize = 1000;

/// Comparisons of a word or a rule with a rule, at a nanosecond or two each.
pub const PDF_COMPARISONS: usize = 500_000_000;

/// How many of those it counts for to compare a bookmark with a line.
pub const TITLE_COMPARISON_COST: usize = 50;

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

    pub fn left(&self) -> usize {
        self.left.load(Relaxed)
    }

    pub fn spend(&self, amount: usize) -> Result<(), Reason> {
        self.left.try_update(Relaxed, Relaxed, |left| left.checked_sub(amount)).map(drop).map_err(|_| self.when_spent)
    }
}
