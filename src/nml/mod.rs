//! The NML front end: `text -> tree -> model -> program`.

pub(crate) mod check;
pub mod format;
pub(crate) mod lower;
pub(crate) mod model;
pub mod syntax;

/// Runs one step of a recursive walk. A sum of many thousand terms is as deep as it is long.
#[inline]
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}
