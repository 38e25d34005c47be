//! Preprocessing tokens, and the rule that puts blanks between them.

use crate::source::{Id, Span, Step};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    String,
    Character,
    Open,
    Close,
    Comma,
    Hash,
    Paste,
    /// Any other of C's operators and brackets.
    Punctuator,
    /// A byte that starts no token, or a quote that is never closed with the rest of its line.
    Other,

    /// In a directive: a loop's value, spelled as plain text. Its index among the line's operands is the `value`.
    Cell,
    /// In `#string`: a string whose cells have been escaped as a language file needs it.
    Wording,

    Blank,
    Comment,
    UnclosedComment,
    Newline,
    /// Of a file, a directive or an argument.
    End,

    /// In a body: a parameter, whose index is the `value`.
    Parameter,
    /// In a body: `#parameter`.
    Quoted,
    /// In a body: `__VA_OPT__`, governing the next `value` tokens.
    Optional,
    /// Tokens of a body that no argument or `##` touches, moved about as one. Its range is in `plain`.
    Stretch,

    /// A macro or parameter stood here, with this token's `space`.
    Enter,
    /// What replaced a macro or parameter ends here.
    Leave,
    /// Like `Leave`, and the macro whose name is the `value` may be expanded again.
    Release,
}

/// The `value` of a name that is no macro, or that must never be expanded.
pub const INERT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A blank or a comment comes before it.
    pub space: bool,
    /// In a body: `##` comes before it.
    pub joined: bool,
    /// Its text is not a copy of `source`.
    pub made: bool,
    /// For a name, its symbol.
    pub value: u32,
    /// Its spelling, in the shared [`Text`](super::text::Text).
    pub start: u32,
    pub end: u32,
    pub source: Span,
    pub step: Id<Step>,
}

impl Token {
    pub const END: Token = Token {
        kind: Kind::End,
        space: false,
        joined: false,
        made: false,
        value: INERT,
        start: 0,
        end: 0,
        source: Span::NONE,
        step: Id::new(0),
    };

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// A token of another kind in the same place.
    pub fn with(self, kind: Kind) -> Token {
        Token { kind, ..self }
    }

    pub fn is_padding(&self) -> bool {
        matches!(self.kind, Kind::Enter | Kind::Leave)
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::End)
    }
}

/// The padding since the last token. A replacement is spaced as the outermost name that it replaces was.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    inherited: Option<bool>,
    /// The tokens on either side were not neighbours in the source.
    pub seam: bool,
}

impl Spacing {
    pub fn pad(&mut self, padding: &Token) {
        self.seam = true;
        match (padding.kind, self.inherited) {
            (Kind::Enter, None) => self.inherited = Some(padding.space),
            (Kind::Leave, Some(false)) => self.inherited = None,
            _ => {}
        }
    }

    pub fn wants_space(self, token: &Token) -> bool {
        self.inherited.unwrap_or(token.space)
    }
}
