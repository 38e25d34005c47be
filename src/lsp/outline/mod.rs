//! What each name in a text seems to be, from its tokens alone. This serves half-typed code, and text that the compiler
//! has not read.

mod context;
mod strings;
mod walker;

pub use crate::nml::check::definitions::Kind;
pub use context::{Block, Context};
pub use strings::of_strings;
pub use walker::{Call, Walker};

use crate::nml::syntax::lexer::{Token, tokens};
use crate::spec::Feature;
use std::ops::Range;

#[derive(Clone, Default)]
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
    /// A loop's name, a cell such as `row.power`, or a name that is joined from those.
    LoopValue,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub range: Range<usize>,
    pub role: Role,
    pub context: Context,
}

impl Mention {
    /// Templates and tile layouts have names of their own, which only some places know.
    pub fn can_name(&self, kind: Kind) -> bool {
        let uses_template = self.role == Role::Called && self.context.block == Block::Sprites;
        match (kind, self.context.block) {
            (Kind::Macro, _) | (_, Block::Macro | Block::Other | Block::Statements) => true,
            (Kind::Template, _) => uses_template,
            (Kind::TileLayout, block) => block == Block::Properties,
            _ => !uses_template,
        }
    }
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

#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: Kind,
    pub name: Range<usize>,
    /// The whole statement.
    pub extent: Range<usize>,
    pub parameters: Vec<Range<usize>>,
    pub feature: Option<Feature>,
}

impl Definition {
    fn new(kind: Kind, name: Range<usize>, extent: Range<usize>) -> Definition {
        Definition { kind, name, extent, parameters: Vec::new(), feature: None }
    }
}

/// For the text that follows a macro's name in its definition.
pub fn macro_parameters(rest: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let list = tokens(if rest.starts_with(b"(") { rest } else { &[] });
    list.take_while(|(token, _)| *token != Token::CloseParen)
        .filter(|(token, _)| is_word(*token))
        .map(|(_, range)| range)
}

/// To the preprocessor, NML's keywords and units are names like any other.
pub fn is_word(token: Token) -> bool {
    matches!(token, Token::Name | Token::Unit) || token.is_keyword()
}

impl Outline {
    pub const EMPTY: Outline =
        Outline { mentions: Vec::new(), definitions: Vec::new(), brackets: Vec::new(), plain: Vec::new() };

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

/// The letters, digits and underscores on both sides of an offset.
pub fn word_around(text: &[u8], offset: usize) -> Range<usize> {
    let is_part = |byte: &&u8| is_word_byte(**byte);
    offset - text[..offset].iter().rev().take_while(is_part).count()
        ..offset + text[offset..].iter().take_while(is_part).count()
}
