//! Why a path was not read.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Error;

/// Why a path was not read. The kebab-case names are public: they are an overview's `reason`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// Nothing is there, or it vanished.
    NotFound,
    /// It lies outside the root, or a link leads there.
    Outside,
    /// A folder where a file is needed.
    Folder,
    /// A FIFO, socket or device.
    Special,
    /// Symbolic links that lead back to themselves.
    LinkLoop,
    /// The system refused access.
    Denied,
    /// Any other failure of the system.
    Unreadable,
    /// Over [`crate::Limit::FileBytes`].
    TooLarge,
    /// It holds a NUL, or is not UTF-8 and is full of control characters.
    Binary,
    /// Malformed in the encoding that its byte-order mark names, else in UTF-8.
    NotUtf8,
    /// Malformed in the encoding that the user named.
    WrongEncoding,
    /// A glob that matches nothing.
    NoMatch,
    /// A glob that does not parse.
    BadGlob,
    /// An ignore file that is past the limits on rules.
    TooManyRules,
    /// It usually holds secrets, and the caller did not ask for those.
    Secret,
    /// A PDF whose pages are pictures, with no text.
    Scanned,
    /// A document that needs a password, or is under DRM.
    Encrypted,
    /// A document that is cut short or corrupt.
    Damaged,
    /// A document with no bytes, or with nothing written in it.
    Empty,
    /// It is not the kind of file that its name says.
    Misnamed,
    /// A document that unpacks to more bytes than the limits allow.
    UnpacksTooLarge,
    /// A document with more pages, elements or levels of nesting than the limits allow.
    TooComplex,
    /// A document past the limit on those that one walk converts.
    TooManyDocuments,
}

impl Reason {
    /// The error for `path`.
    pub fn at(self, path: impl Into<String>) -> Error {
        Error::File { path: path.into(), reason: self }
    }
}

impl From<std::io::Error> for Reason {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
        #[cfg(unix)]
        if error.raw_os_error() == Some(libc::ELOOP) {
            return Self::LinkLoop;
        }
        match error.kind() {
            NotFound | NotADirectory => Self::NotFound,
            PermissionDenied => Self::Denied,
            _ => Self::Unreadable,
        }
    }
}
