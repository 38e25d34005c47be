//! The names of operators and conditions, and those that a header adds.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct Escapes {
    /// Before info version 7 a backslash is a character like any other.
    pub allowed: bool,
    defined: FxHashMap<Vec<u8>, u8>,
}

impl Default for Escapes {
    fn default() -> Self {
        Escapes { allowed: true, defined: FxHashMap::default() }
    }
}

impl Escapes {
    /// Takes the names of one `// Escapes:` line. They count from 0; `=` repeats a value and `@` sets the next.
    pub fn define(&mut self, names: &[u8]) {
        let mut next = 0u8;
        for name in names.split(u8::is_ascii_whitespace).filter(|name| !name.is_empty()) {
            next = match name {
                b"=" => next.wrapping_sub(1),
                [b'@', digits @ ..] => u8::from_str_radix(&String::from_utf8_lossy(digits), 16).unwrap_or(0),
                _ => {
                    if built_in(name).is_none() {
                        self.defined.entry(name.to_vec()).or_insert(next);
                    }
                    next.wrapping_add(1)
                }
            };
        }
    }

    /// The byte for a name without its backslash.
    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<u8> {
        built_in(name).or_else(|| self.defined.get(name).copied())
    }
}

macro_rules! built_in_escapes {
    ($($($name:literal)|+ => $byte:literal,)*) => {
        /// For each byte from 0 on.
        const NAMES: &[&[&[u8]]] = &[$(&[$($name),+]),*];

        #[inline]
        fn built_in(name: &[u8]) -> Option<u8> {
            match name {
                $($($name)|+ => Some($byte),)*
                _ => None,
            }
        }
    };
}

// The first character tells the action: 2 for switches, 7 for conditions, D for assignments and then for resources.
built_in_escapes! {
    b"2+" | b"71" | b"D=" | b"DR" => 0x00,
    b"2-" | b"70" | b"D+" | b"DF" => 0x01,
    b"2<" | b"7=" | b"D-" | b"DC" => 0x02,
    b"2>" | b"7!" | b"Du*" | b"DM" => 0x03,
    b"2u<" | b"7<" | b"D*" | b"DnF" => 0x04,
    b"2u>" | b"7>" | b"Du<<" | b"DnC" => 0x05,
    b"2/" | b"7G" | b"D<<" | b"DO" => 0x06,
    b"2%" | b"7g" | b"D&" => 0x07,
    b"2u/" | b"7gG" | b"D|" => 0x08,
    b"2u%" | b"7GG" | b"Du/" => 0x09,
    b"2*" | b"7gg" | b"D/" => 0x0A,
    b"2&" | b"7c" | b"Du%" => 0x0B,
    b"2|" | b"7C" | b"D%" => 0x0C,
    b"2^" => 0x0D,
    b"2sto" | b"2s" => 0x0E,
    b"2r" | b"2rst" => 0x0F,
    b"2psto" => 0x10,
    b"2ror" | b"2rot" => 0x11,
    b"2cmp" => 0x12,
    b"2ucmp" => 0x13,
    b"2<<" => 0x14,
    b"2u>>" => 0x15,
    b"2>>" => 0x16,
}

#[derive(Clone, Copy)]
pub enum EscapeKind {
    Operator,
    Condition,
    Calculation,
    Resource,
}

/// The usual name for a byte, without its backslash.
pub fn escape_name(kind: EscapeKind, byte: u8) -> Option<&'static str> {
    let (first, index) = [(b'2', 0), (b'7', 0), (b'D', 0), (b'D', 1)][kind as usize];
    str::from_utf8(NAMES.get(usize::from(byte))?.iter().filter(|name| name[0] == first).nth(index)?).ok()
}
