//! One record, with what held where it stands.

use super::groups::{Choice, GroupId, Operand, Part, Random, SpriteSet, Target, Term};
use super::ids::FAILED;
use super::values::{Guards, Moment, Value, ValueId};
use crate::grf::actions::{Action, Decoded, Field, Jump};
use crate::source::List;
use crate::spec::patchpack::EXTENDED_GROUP;
use crate::spec::special;
use std::ops::Range;

/// In an Action 2.
const ID_AT: u32 = 2;
const TYPE_AT: u32 = 3;
const BODY_AT: u32 = 4;

/// Sprites and sounds that an action asks for are no nodes of their own.
#[derive(Debug)]
pub struct Node<'a> {
    pub record: usize,
    /// Empty unless it is a pseudo-sprite.
    pub bytes: &'a [u8],
    /// The GRF version.
    pub version: u8,
    /// The records of its sprites or sounds. They are fewer than it asks for if something else comes first.
    pub followers: Range<usize>,
    pub guards: Guards,
    /// The moment just before it.
    pub moment: Moment,
    pub fills: Box<[Fill]>,
    /// `None` for what is no action, and for an Action 2 of which its group tells all.
    pub decoded: Option<Box<Decoded<'a>>>,
    pub meaning: Meaning,
}

/// What an action's bytes alone do not tell.
#[derive(Debug)]
pub enum Meaning {
    /// The first record, which counts the others.
    Count,
    /// A sprite or a sound that no action asks for.
    Loose,
    /// An action that refers to nothing, or that cannot be read.
    Plain,
    /// For each of its sets that has sprites, the one that stays if it is skipped. Empty if it cannot be.
    SpriteSets {
        replaced: Box<[Option<SpriteSet>]>,
    },
    Group(GroupId<Field>),
    /// The choices of its cargos and then the default. For wagons, the record of the Action 3 of their engines.
    Graphics {
        choices: List<Choice<Field>>,
        engines: Option<usize>,
    },
    Assignment(ValueId),
    Skip {
        skips: ValueId,
        jump: Jump,
    },
    /// A label that a later skip jumps back to.
    Loop,
}

/// What an Action 6 writes.
#[derive(Debug)]
pub struct Fill {
    pub range: Range<usize>,
    pub value: ValueId,
    pub adds: bool,
    /// It is part of the expression of an assignment or a skip.
    pub is_in_expression: bool,
}

/// A place that names an Action 2 or a sprite set, or has a result instead.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// If an Action 6 writes to it, the target is that of the placeholder.
    pub field: Field,
    /// `None` if nothing has the id.
    pub target: Option<Target<Field>>,
}

impl Fill {
    /// The whole of it, wherever it goes.
    pub fn written(&self) -> Value {
        Value::Filled { kept: 0, with: self.value, bytes: self.range.len() as u8 }
    }
}

impl<'a> Node<'a> {
    /// Its action, as far as that can be read.
    pub fn action(&self) -> Option<&Action<'a>> {
        self.decoded.as_ref().map(|decoded| &decoded.action)
    }

    /// Its action, if all of that can be read.
    pub fn sound_action(&self) -> Option<&Action<'a>> {
        self.decoded.as_ref().filter(|decoded| decoded.fault.is_none()).map(|decoded| &decoded.action)
    }

    /// The value of a number that an Action 6 writes from its start, and the index of that fill.
    #[inline]
    pub fn filled(&self, field: Field) -> Option<(Value, usize)> {
        let fits = |fill: &Fill| fill.range.start == field.range().start && fill.range.end <= field.range().end;
        let index = if field.patched { self.fills.iter().rposition(fits)? } else { return None };
        let (fill, bytes) = (&self.fills[index], self.fills[index].range.len() as u8);
        let kept = if fill.adds { u32::MAX } else { u32::MAX.checked_shl(8 * u32::from(bytes)).unwrap_or(0) };
        Some((Value::Filled { kept: field.value & kept, with: fill.value, bytes }, index))
    }

    /// The number that is written at a place.
    #[inline]
    fn field(&self, at: u32, size: u8) -> Field {
        let range = Field { at, size, ..Field::default() }.range();
        let patched = self.fills.iter().any(|fill| fill.range.start.max(range.start) < fill.range.end.min(range.end));
        let value = self.bytes[range].iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
        Field { value, at, size, patched }
    }

    /// The sets of an Action 1 that have any of their sprites, each with its number.
    pub fn sets(&self) -> impl Iterator<Item = (u32, SpriteSet)> {
        let (number, count, records) = match self.action() {
            Some(&Action::SpriteSets { first, size, .. }) => (first, size.value as u16, self.followers.clone()),
            _ => (0, 0, 0..0),
        };
        let set = move |first: usize| SpriteSet { first: first as u32, count, action: self.record as u32 };
        (number..).zip(records.step_by(count.max(1).into()).map(set))
    }

    /// The set that keeps this number if the Action 1 is skipped.
    pub fn replaced_set(&self, number: u32) -> Option<SpriteSet> {
        let (Some(Action::SpriteSets { first, .. }), Meaning::SpriteSets { replaced }) = (self.action(), &self.meaning)
        else {
            return None;
        };
        *replaced.get(number.checked_sub(*first)? as usize)?
    }

    /// The id that an Action 2 gives itself.
    pub fn group_id(&self) -> Field {
        self.field(ID_AT, 1)
    }

    pub fn group_type(&self) -> Field {
        self.field(TYPE_AT, 1)
    }

    /// Where a random switch that counts vehicles says which, even for a feature that has none.
    pub fn counting(&self, random: &Random<Field>) -> Option<Field> {
        (random.triggers.at > BODY_AT).then(|| self.field(BODY_AT, 1))
    }

    pub fn choice_count(&self, random: &Random<Field>) -> Field {
        self.field(random.first_bit.at + 1, 1)
    }

    /// A term's variable as it is written.
    pub fn variable(&self, term: &Term<Field>) -> Field {
        self.field(self.parameter(term).unwrap_or(term.shift).at - 1, 1)
    }

    /// The parameter of a term's variable, if it takes one.
    pub fn parameter(&self, term: &Term<Field>) -> Option<Field> {
        match term.operand {
            Operand::Variable(number, parameter) => special::WITH_PARAMETER.contains(&number).then_some(parameter),
            Operand::Procedure(_) => Some(self.field(term.shift.at - 1, 1)),
        }
    }

    /// A term's operator as it is written. The first has none.
    pub fn operator(&self, term: &Term<Field>) -> Option<Field> {
        let variable = self.variable(term).at;
        // The patchpack's type has a subtype, which is also the number of further bytes before the first term.
        let is_extended = self.group_type().byte() == EXTENDED_GROUP;
        let first = if is_extended { BODY_AT + 1 + self.field(BODY_AT, 1).value } else { BODY_AT };
        (variable > first).then(|| self.field(variable - 1, 1))
    }

    /// The Action 2 that a term calls.
    pub fn procedure(&self, term: &Term<Field>) -> Option<Reference> {
        let Operand::Procedure(group) = term.operand else { return None };
        Some(Reference { field: self.parameter(term)?, target: group.map(Target::Group) })
    }

    /// A way out of a switch or a random switch, which may fail on purpose.
    pub fn outcome(&self, choice: Choice<Field>) -> Reference {
        let Reference { field, target } = self.reference(choice);
        Reference { field, target: target.or((field.value == FAILED).then_some(Target::Failed)) }
    }

    /// A choice of an Action 3, or of a group of sprite sets.
    pub fn reference(&self, Choice { target, at }: Choice<Field>) -> Reference {
        Reference { field: self.field(at, 2), target: Some(target).filter(|&target| target != Target::Failed) }
    }
}

impl Part {
    /// The sets of its sprite and of its palette, where these are the NewGRF's own.
    pub fn references(&self) -> [Option<Reference>; 2] {
        [(self.sprite.set(), self.set), (self.sprite.palette_set(), self.palette_set)]
            .map(|(field, set)| Some(Reference { field: field?, target: set.map(Target::Sprites) }))
    }
}
