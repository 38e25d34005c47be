//! How far a compilation is, and how long its phases took.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Counts pictures, which is where a long build spends its time. Another thread may watch it.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    pub(super) fn expect(&self, total: usize) {
        self.total.store(total, Relaxed);
    }

    pub(super) fn advance(&self, count: usize) {
        self.done.fetch_add(count, Relaxed);
    }

    /// Asks the compilation to stop after its current phase. What it returns is then of no use.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Done and total; both are 0 while the source is still being read.
    pub fn get(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}

#[derive(Default)]
pub struct Timings {
    last: Option<Instant>,
    pub phases: Vec<(&'static str, Duration)>,
}

impl Timings {
    pub(super) fn start(&mut self) {
        self.last = Some(Instant::now());
    }

    /// Ends a phase, and starts the next.
    pub fn lap(&mut self, phase: &'static str) {
        let now = Instant::now();
        self.phases.extend(self.last.replace(now).map(|last| (phase, now - last)));
    }
}
