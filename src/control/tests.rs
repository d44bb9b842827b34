//! Long work stops when it is aborted. The abort comes at a chosen check, so no timer decides.

use std::cell::Cell;

use super::Control;
use crate::format::Format;
use crate::{Error, Result, outline};

/// Far more checks than work makes that only looks at its control now and then.
const ABORT_AT_CHECK: usize = 500;

thread_local! {
    /// How many checks this thread has made, while a test counts them.
    static CHECKS: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Is called by every [`Control::check`].
pub(super) fn note_check(control: &Control) {
    CHECKS.set(CHECKS.get().map(|checks| checks + 1));
    if CHECKS.get() == Some(ABORT_AT_CHECK) {
        control.abort();
    }
}

/// Fails if `work` checks too seldom to meet the abort, or goes on after it.
fn assert_stops<T>(work: impl FnOnce(&Control) -> Result<T>) {
    CHECKS.set(Some(0));
    let outcome = work(&Control::default());
    let checks = CHECKS.take().unwrap_or_default();
    assert!(matches!(outcome, Err(Error::Aborted)), "it ended after {checks} checks");
    assert!(checks < ABORT_AT_CHECK + 10, "it went on for {checks} checks");
}

#[test]
fn an_abort_stops_the_parser_of_source_code() {
    // One expression, in which only the parser has work to do.
    let text = format!("class A {{ f() {{ return [{}] }} }}", "a + b * f(c),\n".repeat(30_000));
    assert_stops(|control| Format::of(Some("a.js")).parse(&text, control));
}

#[test]
fn an_abort_stops_the_search_of_a_large_outline() {
    let text = "# Some title\n".repeat(5000);
    let layout = Format::of(Some("a.md")).parse(&text, Control::unwatched()).expect("it is small");
    assert_stops(|control| outline::search(&text, &layout, "none of these", control));
}
