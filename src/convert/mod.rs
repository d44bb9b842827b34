//! Turns documents that are not text, such as PDF and Word files, into Markdown.
