//! A text that is put together from parts of a file, and where its offsets lie in that file.

use std::borrow::Cow;
use std::ops::Range;

use super::rules::Share;

/// A stretch of the file, or text that is made up and stands at an empty stretch.
#[derive(Clone)]
pub struct Part<'a> {
    pub text: Cow<'a, str>,
    pub bytes: Range<usize>,
}

impl<'a> Part<'a> {
    pub fn of(file: &'a str, bytes: Range<usize>) -> Self {
        Self { text: file[bytes.clone()].into(), bytes }
    }
}

pub struct Excerpt<'a> {
    pub text: Cow<'a, str>,
    /// Where each part starts in the text, and where it is in the file.
    places: Vec<(usize, Range<usize>)>,
    file_bytes: usize,
}

impl<'a> Excerpt<'a> {
    pub fn all_of(file: &'a str) -> Self {
        Self { text: file.into(), places: vec![(0, 0..file.len())], file_bytes: file.len() }
    }

    /// `parts` are in the file's order, and there is at least one.
    pub fn joined(parts: impl Iterator<Item = &'a Part<'a>>, file_bytes: usize) -> Self {
        let (mut text, mut places) = (String::new(), Vec::new());
        for part in parts {
            places.push((text.len(), part.bytes.clone()));
            text.push_str(&part.text);
        }
        Self { text: text.into(), places, file_bytes }
    }

    /// Where an offset of the text lies in the file.
    pub fn in_file(&self, at: usize) -> usize {
        let (start, bytes) = &self.places[self.places.partition_point(|(start, _)| *start <= at) - 1];
        (bytes.start + at - start).min(bytes.end)
    }

    /// How much of the file lies between two offsets of the text.
    pub fn share(&self, bytes: &Range<usize>) -> Share {
        Share { bytes: self.in_file(bytes.end) - self.in_file(bytes.start), file_bytes: self.file_bytes }
    }
}
