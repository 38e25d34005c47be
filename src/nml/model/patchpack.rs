//! What a source asks of JGR's patchpack.

use super::{Model, Test};
use crate::source::Span;
use crate::spec::condition;
use crate::spec::patchpack::{FREE_BITS, TEST_BITS, TEST_VALUES, test};
use indexmap::IndexMap;

/// The first of the values that tests are told by. It is the number that the fork of nmlc starts with.
const FIRST_VALUE: u32 = 0x80;

/// A name, with the least and the most version.
pub type FeatureTest = (String, [u16; 2]);

pub const ANY_VERSION: [u16; 2] = [1, u16::MAX];

/// How a NewGRF learns that a test has passed.
#[derive(Clone, Copy, Debug)]
pub enum Token {
    Bit(u8),
    Value(u32),
}

impl Token {
    /// That of one of [`test::MECHANISMS`], which always have the first bits.
    pub fn of_mechanism(name: &str) -> Token {
        Token::Bit(FREE_BITS.start() + test::MECHANISMS.iter().take_while(|other| **other != name).count() as u8)
    }

    /// The question that holds if the test has passed, or if it has not.
    pub fn question(self, has_passed: bool) -> Test {
        let (variable, [no, yes], size, operand) = match self {
            Token::Bit(bit) => (TEST_BITS, [condition::BIT_CLEAR, condition::BIT_SET], 1, bit.into()),
            Token::Value(value) => (TEST_VALUES, [condition::NOT_EQUAL, condition::EQUAL], 4, value),
        };
        Test { variable, condition: if has_passed { yes } else { no }, size, operand, mask: 0, positive: has_passed }
    }
}

#[derive(Clone, Default)]
pub struct FeatureTests {
    /// In the order of their first use, each with the place of that.
    pub all: IndexMap<FeatureTest, (Token, Span)>,
    bits: u8,
}

impl FeatureTests {
    /// Bits work in older versions of the patchpack too, so a test gets one unless `by_value` or they have run out.
    pub fn token(&mut self, test: FeatureTest, by_value: bool, span: Span) -> Token {
        let bit = FREE_BITS.start() + test::MECHANISMS.len() as u8 + self.bits;
        let value = FIRST_VALUE + self.all.len() as u32 - u32::from(self.bits);
        let new = || {
            if by_value || !FREE_BITS.contains(&bit) {
                return (Token::Value(value), span);
            }
            self.bits += 1;
            (Token::Bit(bit), span)
        };
        self.all.entry(test).or_insert_with(new).0
    }
}

impl Model {
    /// The bits of a callback's number that tell it from all others. The patchpack has some that need all 32.
    pub fn callback_bits(&self) -> i32 {
        if self.uses_patchpack { -1 } else { 0xFFFF }
    }
}
