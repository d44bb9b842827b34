//! Simplifies a Word file's XML before `anydoc` reads it.
//!
//! Word repeats the font, size, language, borders and an editing session's number on every run, cell and paragraph.
//! That is most of its XML, and the library would build a tree of it all and never look. It would also pass over a
//! hyphen that may not break, and over words that have a guide to their pronunciation.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// The elements that only say how text looks.
const LOOKS: &str = "rFonts|sz|szCs|bCs|iCs|u|lang|noProof|color|shd|kern|rtl|webHidden|spacing|ind|jc|snapToGrid\
    |widowControl|autoSpaceDE|autoSpaceDN|adjustRightInd|top|bottom|left|right|tcW|vAlign|trHeight|cnfStyle|proofErr\
    |bookmarkEnd|lastRenderedPageBreak|lsdException|rsid";

static TAGS: LazyLock<Regex> = LazyLock::new(|| {
    let attribute = r#"(?: [\w:]+="[^"<>]*")"#;
    let pattern =
        format!("(?-u)<w:(?:(?:{LOOKS}|noBreakHyphen){attribute}* ?/>|(?:p|r|tr){attribute}+>)|</?w:ruby(?:Base)?>");
    Regex::new(&pattern).expect("the pattern is valid")
});

fn replacement(tag: &[u8]) -> &'static str {
    match tag.split(|byte| b" >".contains(byte)).next().unwrap_or_default() {
        b"<w:p" => "<w:p>",

        b"<w:tr" => "<w:tr>",
        b"<w:noBreakHyphen" | b"<w:noBreakHyphen/" => "<w:t>-</w:t>",
        // The guide stays inside the run, and the words' own runs come out of it.
        b"<w:rubyBase" => "</w:r>",
        b"</w:rubyBase" | b"<w:r" => "<w:r>",
        _ => "",
    }
}

pub fn simplified(part: &[u8]) -> Vec<u8> {
    let (mut kept, mut copied) = (Vec::with_capacity(part.len()), 0);
    for tag in TAGS.find_iter(part) {
        kept.extend_from_slice(&part[copied..tag.start()]);
        kept.extend_from_slice(replacement(tag.as_bytes()).as_bytes());
        copied = tag.end();
    }
    kept.extend_from_slice(&part[copied..]);
    kept
}
