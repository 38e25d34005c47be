//! What `--verbosity` shows: how much of each scarce thing a NewGRF uses, and which of nmlc's limits it passes.

use crate::diagnostics::counted;
use crate::driver::Compilation;
use crate::source::Span;
use crate::spec::Departure;

/// From this verbosity on, it is shown.
pub const INFORMATIVE: i64 = 2;

/// Lines that each start with `prefix`.
pub fn lines(compilation: &Compilation, prefix: &str) -> String {
    let mut text = String::new();
    let place = |span: Span| {
        let place = compilation.sources.place(span).filter(|_| span != Span::NONE);
        place.map_or(String::new(), |place| format!(" ({}:{})", place.file, place.line))
    };
    for usage in &compilation.usage {
        text += &format!("{prefix}{}: {}/{}{}\n", usage.what, usage.used, usage.room, place(usage.peak));
    }
    for lifted in &compilation.lifted {
        let (limit, how) = lifted.limit.describe();
        text += &format!("{prefix}lifted nmlc's limit of {limit}{}: {how}\n", place(lifted.at));
    }
    if compilation.departures > 0 {
        let (places, rule) = (counted(compilation.departures, "place"), Departure::RULE);
        text += &format!(
            "{prefix}the output differs from nmlc's in {places} where that is wrong; `--warn {rule}` shows where\n"
        );
    }
    text
}
