//! Text to tokens. A token is only a kind; its text is read through its span.

use logos::{Lexer, Logos};

/// As wide as the numbers beside it: copying a byte with its padding stalls the parser.
#[rustfmt::skip]
#[repr(u32)]
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip r"[ \t\r\n\x0C]+")]
pub enum Token {
    #[regex("[a-zA-Z_][a-zA-Z0-9_]*")] Name,
    #[regex("0[xX][0-9a-fA-F]+|[0-9]+")] Integer,
    #[regex(r"[0-9]+\.[0-9]+")] Float,
    #[token("\"", text)] Text,
    #[regex("nfo|mph|km/h|m/s|hpI|hpM|hp|kW|tons|ton|kg|snow%", priority = 5)] Unit,
    #[token("//", rest_of_line)] #[token("/*", block_comment)] Comment,
    /// A preprocessor's note of where the next line came from.
    #[regex(r#"#[ \t]*line[ \t]+[0-9]|#[ \t]+[0-9]+[ \t]+""#, rest_of_line)] LineMarker,
    /// Joining files can leave one in the middle of a source.
    #[token(b"\xEF\xBB\xBF")] ByteOrderMark,
    /// From `nfo` to the closing brace.
    #[regex(r"nfo[ \t\r\n]*\{", nfo_block)] NfoBlock,
    /// What no rule matches, an open string or an open comment.
    Invalid,
    /// An integer of more than 32 bits; only the scanner tells these apart.
    HugeInteger,

    #[token("alternative_sprites")] AlternativeSprites,
    #[token("badgetable")] BadgeTable,
    #[token("base_graphics")] BaseGraphics,
    #[token("basecost")] BaseCost,
    #[token("cargotable")] CargoTable,
    #[token("const")] Const,
    #[token("deactivate")] Deactivate,
    #[token("disable_item")] DisableItem,
    #[token("else")] Else,
    #[token("engine_override")] EngineOverride,
    #[token("error")] Error,
    #[token("exit")] Exit,
    #[token("font_glyph")] FontGlyph,
    #[token("graphics")] Graphics,
    #[token("grf")] Grf,
    #[token("if")] If,
    #[token("item")] Item,
    #[token("livery_override")] LiveryOverride,
    #[token("param")] Param,
    #[token("produce")] Produce,
    #[token("property")] Property,
    #[token("railtypetable")] RailTypeTable,
    #[token("random_switch")] RandomSwitch,
    #[token("recolour_sprite")] RecolourSprite,
    #[token("replace")] Replace,
    #[token("replacenew")] ReplaceNew,
    #[token("return")] Return,
    #[token("roadtypetable")] RoadTypeTable,
    #[token("snowline")] Snowline,
    #[token("sort")] Sort,
    #[token("spritegroup")] SpriteGroup,
    #[token("spritelayout")] SpriteLayout,
    #[token("spriteset")] SpriteSet,
    #[token("string")] String,
    #[token("switch")] Switch,
    #[token("template")] Template,
    #[token("tilelayout")] TileLayout,
    #[token("town_names")] TownNames,
    #[token("tramtypetable")] TramTypeTable,
    #[token("var")] Var,
    #[token("while")] While,
    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token(",")] Comma,
    #[token(":")] Colon,
    #[token(";")] Semicolon,
    #[token("..")] DotDot,
    #[token("=")] Assign,
    #[token("?")] Question,
    #[token("!")] Bang,
    #[token("~")] Tilde,
    #[token("||")] OrOr,
    #[token("&&")] AndAnd,
    #[token("|")] Or,
    #[token("^")] Caret,
    #[token("&")] And,
    #[token("==")] Equal,
    #[token("!=")] NotEqual,
    #[token("<")] Less,
    #[token("<=")] AtMost,
    #[token(">")] Greater,
    #[token(">=")] AtLeast,
    #[token("<<")] ShiftLeft,
    #[token(">>")] ShiftRight,
    #[token(">>>")] ShiftRightUnsigned,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    #[token("%")] Percent,
}

impl Token {
    /// Whether the parser never sees it.
    pub fn is_trivia(self) -> bool {
        matches!(self, Token::Comment | Token::LineMarker | Token::ByteOrderMark)
    }

    pub fn is_keyword(self) -> bool {
        (Token::AlternativeSprites as u8..=Token::While as u8).contains(&(self as u8))
    }

    /// `=` and the `?` of a ternary count too.
    pub fn is_operator(self) -> bool {
        self as u8 >= Token::Assign as u8
    }

    /// The bracket that closes this one.
    pub fn closer(self) -> Option<Token> {
        match self {
            Token::OpenParen => Some(Token::CloseParen),
            Token::OpenBracket => Some(Token::CloseBracket),
            Token::OpenBrace => Some(Token::CloseBrace),
            _ => None,
        }
    }

    pub fn opens(self) -> bool {
        self.closer().is_some()
    }

    pub fn closes(self) -> bool {
        matches!(self, Token::CloseParen | Token::CloseBracket | Token::CloseBrace)
    }
}

/// Every token with its range in `text`, trivia included.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = (Token, std::ops::Range<usize>)> {
    Token::lexer(text).spanned().map(|(token, range)| (token.unwrap_or(Token::Invalid), range))
}

fn rest_of_line(lexer: &mut Lexer<Token>) {
    let rest = lexer.remainder();
    lexer.bump(memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
}

fn nfo_block(lexer: &mut Lexer<Token>) -> bool {
    super::nfo_block::scan(lexer.remainder(), drop).inspect(|&length| lexer.bump(length)).is_some()
}

fn block_comment(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder();
    let end = memchr::memchr_iter(b'/', rest).find(|&at| rest[..at].ends_with(b"*"));
    lexer.bump(end.map_or(rest.len(), |at| at + 1));
    end.is_some()
}

/// A string may span lines only if its end looks like one: a forgotten quote must not turn the file inside out.
fn text(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder();
    let mut at = 0;
    while let Some(next) = rest.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        at += next;
        if rest[at] == b'\\' {
            at += 2;
        } else if !rest[..at].contains(&b'\n') || matches!(rest.get(at + 1), Some(b',' | b')' | b';')) {
            lexer.bump(at + 1);
            return true;
        } else {
            break;
        }
    }
    rest_of_line(lexer);
    false
}
