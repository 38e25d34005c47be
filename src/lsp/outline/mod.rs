//! What each name in a text is, told from its tokens alone, so that half-typed code and macro bodies have it too.

mod context;
mod strings;
mod walker;

pub use context::{Block, Context};
pub use strings::of_strings;
pub use walker::{Call, Walker};

use crate::nml::syntax::lexer::{Token, tokens};
use std::ops::Range;

#[derive(Default)]
pub struct Outline {
    /// In the order of the text.
    pub mentions: Vec<Mention>,
    pub definitions: Vec<Definition>,
    /// From each opening bracket to its closing one.
    pub brackets: Vec<Range<usize>>,
    /// The tokens that have a colour of their own, but no name.
    pub plain: Vec<(Plain, Range<usize>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plain {
    Keyword,
    Number,
    Text,
    Comment,
    Unit,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub range: Range<usize>,
    pub role: Role,
    pub context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Defines(Kind),
    /// A parameter of a template, switch, layout or macro, with the offset at which it is declared.
    Local(usize),
    /// Before a colon, or where only a key can stand.
    Key,
    Called,
    /// The first argument of `string`.
    String,
    /// Between braces in a language file.
    Code,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant,
    Parameter,
    Item,
    /// A switch, a random switch or a `produce`.
    Switch,
    /// A sprite set or another block of sprites, a group or a layout.
    Graphics,
    Template,
    SpriteLabel,
    /// An entry of a translation table.
    Label,
    Macro,
    String,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: Kind,
    pub name: Range<usize>,
    /// The whole statement.
    pub extent: Range<usize>,
    pub parameters: Vec<Range<usize>>,
}

impl Definition {
    pub fn of_macro(text: &[u8], name: Range<usize>, end: usize) -> Definition {
        let rest = Some(&text[name.end..end.max(name.end)]).filter(|rest| rest.starts_with(b"("));
        let list = tokens(rest.unwrap_or_default()).take_while(|(token, _)| *token != Token::CloseParen);
        let names = list.filter(|(token, _)| *token == Token::Name || token.is_keyword());
        let parameters = names.map(|(_, range)| name.end + range.start..name.end + range.end).collect();
        Definition { kind: Kind::Macro, extent: name.start..end.max(name.end), name, parameters }
    }
}

impl Outline {
    /// The name that a cursor is in or just after.
    pub fn mention_at(&self, offset: usize) -> Option<&Mention> {
        let next = self.mentions.partition_point(|mention| mention.range.end < offset);
        self.mentions.get(next).filter(|mention| mention.range.start <= offset)
    }
}

pub fn word<'a>(text: &'a [u8], range: &Range<usize>) -> &'a str {
    str::from_utf8(&text[range.clone()]).unwrap_or_default()
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
