//! The text that a job works on.

use std::path::Path;

use super::page::Pager;
use crate::{Control, Counter};

const MARKDOWN_EXTENSIONS: [&str; 7] = ["md", "markdown", "mdx", "mdown", "mkd", "qmd", "rmd"];

pub struct Document<'a> {
    pub text: &'a str,
    /// `None` for inline text and standard input.
    pub file: Option<&'a str>,
    pub counter: &'a Counter,
    pub control: &'a Control,
    pub pager: Pager,
}

impl Document<'_> {
    /// Text with no file name is taken for Markdown.
    pub fn is_markdown(&self) -> bool {
        self.file.is_none_or(|file| {
            let extension = Path::new(file).extension().unwrap_or_default();
            MARKDOWN_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }
}
