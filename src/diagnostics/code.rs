//! The codes of errors that other code acts on. Every other code is only shown.

use super::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    EmptySprite,
    InfoVersion,
    Misplaced,
    Syntax,
    UnknownName,
    UnknownString,
}

impl Code {
    pub const fn name(self) -> &'static str {
        match self {
            Code::EmptySprite => "empty-sprite",
            Code::InfoVersion => "info-version",
            Code::Misplaced => "misplaced",
            Code::Syntax => "syntax",
            Code::UnknownName => "unknown-name",
            Code::UnknownString => "unknown-string",
        }
    }
}

impl Diagnostic {
    pub fn is(&self, code: Code) -> bool {
        self.code == code.name()
    }
}
