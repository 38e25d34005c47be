//! What lowering has to say: its errors, and the places where its bytes are not nmlc's.

use super::lifting::{Lifted, Limit};
use crate::diagnostics::Diagnostics;
use crate::source::Span;
use crate::spec::Departure;

#[derive(Default)]
pub struct Report {
    /// What is being lowered, for errors deep inside it.
    pub at: Span,
    pub diagnostics: Diagnostics,
    pub departures: Vec<(Departure, Span)>,
    pub lifted: Vec<Lifted>,
}

impl Report {
    /// Reports an error in what is being lowered.
    #[cold]
    pub fn error(&mut self, code: &'static str, message: impl Into<String>) -> &mut crate::diagnostics::Diagnostic {
        self.diagnostics.error(code, self.at, message)
    }

    #[cold]
    pub fn refuse<T>(&mut self, code: &'static str, message: impl Into<String>) -> Option<T> {
        self.error(code, message);
        None
    }

    /// Notes that what is being lowered comes out otherwise than from nmlc.
    pub fn depart(&mut self, departure: Departure) {
        self.departures.push((departure, self.at));
    }

    /// Notes that the source passes one of nmlc's limits. The first lowering is then good for nothing but a plan.
    #[cold]
    pub fn pass(&mut self, limit: Limit, at: Span) {
        if self.lifted.iter().all(|lifted| lifted.limit != limit) {
            self.lifted.push(Lifted { limit, at });
        }
    }

    /// A count that the format gives one byte.
    pub fn count(&mut self, count: usize, what: &str) -> u8 {
        u8::try_from(count).unwrap_or_else(|_| {
            self.error("limit", format!("there is room for 255 {what} here, not {count}"));
            0
        })
    }
}
