//! The numbers that lowering hands to the encoder of Action 2.

use super::link::Blank;
use crate::source::Span;

/// A number for the encoder of Action 2, which need not be known yet.
#[derive(Clone, Copy, Default)]
pub struct Operand {
    pub content: Content,
    /// Where it is written. Without a place it shares that of the bytes before it.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Content {
    Number(u32),
    /// An Action 6 writes `size` bytes of a parameter over the placeholder.
    Patched {
        parameter: u8,
        size: u8,
        placeholder: u16,
    },
    /// Its lowest byte is known only when linking.
    Blank(Blank),
}

impl Default for Content {
    fn default() -> Content {
        Content::Number(0)
    }
}

impl Operand {
    pub fn patched(parameter: u8, size: u8) -> Operand {
        Content::Patched { parameter, size, placeholder: 0 }.into()
    }

    pub fn at(self, span: Span) -> Operand {
        Operand { span, ..self }
    }

    pub fn is_patched(self) -> bool {
        matches!(self.content, Content::Patched { .. })
    }
}

impl From<Content> for Operand {
    fn from(content: Content) -> Operand {
        Operand { content, span: Span::NONE }
    }
}

impl From<Blank> for Operand {
    fn from(blank: Blank) -> Operand {
        Content::Blank(blank).into()
    }
}

macro_rules! operand_from {
    ($($number:ty),*) => {$(
        impl From<$number> for Operand {
            fn from(number: $number) -> Operand {
                Content::Number(number as u32).into()
            }
        }
    )*};
}

operand_from!(u8, u16, u32, i32);
