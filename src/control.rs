//! How long work is stopped, watched and spread over the cores.

#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::{Error, Result};

/// Shared between a piece of work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Control {
    aborted: AtomicBool,
    files_read: AtomicU32,
}

impl Control {
    /// The control of work that nobody watches.
    pub fn unwatched() -> &'static Self {
        static UNWATCHED: Control = Control { aborted: AtomicBool::new(false), files_read: AtomicU32::new(0) };
        &UNWATCHED
    }

    /// Makes the work stop at its next [`Self::check`].
    pub fn abort(&self) {
        self.aborted.store(true, Relaxed);
    }

    /// Fails once the work has been aborted.
    pub fn check(&self) -> Result<()> {
        #[cfg(test)]
        tests::note_check(self);
        if self.aborted.load(Relaxed) { Err(Error::Aborted) } else { Ok(()) }
    }

    /// How many files the work has been through.
    pub fn files_read(&self) -> u32 {
        self.files_read.load(Relaxed)
    }

    pub(crate) fn note_file(&self) {
        self.files_read.fetch_add(1, Relaxed);
    }
}

/// Runs `work` where rayon's iterators use every core.
///
/// The threads end with the call. Rayon's global pool would outlive a worker thread that loaded the addon, and
/// Windows unloads the library under them.
pub(crate) fn on_all_cores<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    if rayon::current_thread_index().is_some() {
        return work();
    }
    rayon::ThreadPoolBuilder::new()
        .build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))
        .map_err(Error::internal)?
}
