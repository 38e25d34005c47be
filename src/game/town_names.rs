//! The names that a NewGRF makes up for towns.

use super::plain_text;
use crate::grf::actions::{NameChoice, NamePart};
use rustc_hash::FxHashMap;

/// Parts can name each other in a circle, and a real name has a handful.
const MAX_PARTS: usize = 1000;

#[derive(Default)]
pub struct TownNames {
    /// By the id of their Action F.
    parts: FxHashMap<u8, Vec<Part>>,
    /// The ids that players can choose.
    styles: Vec<u8>,
}

struct Part {
    first_bit: u32,
    bits: u32,
    /// Each with its probability.
    choices: Vec<(u32, Choice)>,
}

enum Choice {
    Text(String),
    Other(u8),
}

impl TownNames {
    /// The error is an id that it names, and that is not defined.
    pub(super) fn add(&mut self, id: u8, is_style: bool, parts: &[NamePart]) -> Result<(), u8> {
        for part in parts {
            let choices = part.choices.iter().map(|(probability, choice)| match choice {
                NameChoice::Text(text) => Ok((probability.value, Choice::Text(plain_text(text.bytes)))),
                NameChoice::Other(other) if self.parts.contains_key(&other.byte()) => {
                    Ok((probability.value, Choice::Other(other.byte())))
                }
                NameChoice::Other(other) => Err(other.byte()),
            });
            let part = Part {
                first_bit: part.first_bit.value,
                bits: part.bits.value,
                choices: choices.collect::<Result<_, _>>()?,
            };
            self.parts.entry(id).or_default().push(part);
        }
        self.styles.extend(is_style.then_some(id));
        Ok(())
    }

    /// The name of a town with these random bits. `None` if there is no such style.
    pub fn name(&self, style: usize, random: u32) -> Option<String> {
        let parts_of = |id: u8| self.parts.get(&id).into_iter().flatten().rev();
        let (mut name, mut waiting) = (String::new(), Vec::from_iter(parts_of(*self.styles.get(style)?)));
        for _ in 0..MAX_PARTS {
            let Some(part) = waiting.pop() else { break };
            match part.choose(random) {
                Some(Choice::Text(text)) => name += text,
                Some(&Choice::Other(other)) => waiting.extend(parts_of(other)),
                None => {}
            }
        }
        Some(name)
    }
}

impl Part {
    /// The lowest bits give the last choice.
    fn choose(&self, random: u32) -> Option<&Choice> {
        let mut left: u32 = self.choices.iter().map(|choice| choice.0).sum();
        let bits = random.wrapping_shr(self.first_bit) & ((1u64 << self.bits.min(32)) - 1) as u32;
        let drawn = bits.wrapping_mul(left).wrapping_shr(self.bits);
        let is_drawn = |choice: &&(u32, Choice)| {
            left -= choice.0;
            left <= drawn
        };
        self.choices.iter().find(is_drawn).map(|choice| &choice.1)
    }
}
