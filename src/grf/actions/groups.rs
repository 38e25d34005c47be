//! Action 2: switches, and the groups that end a chain of them.

use super::reader::Reader;
use super::{Action, FaultKind, Field, LayoutSprite, Selector};
use crate::spec::patchpack::{EXTENDED_GROUP, Relative};
use crate::spec::{Drawing, IS_NUMBER, special};

/// In the type of a switch.
pub(super) const OF_SELF: u8 = 1;
pub(super) const OF_PARENT: u8 = 2;
/// After the patchpack's type 87: a switch on another vehicle, which one byte or two bytes name.
const SHORT_RELATIVE: u8 = 1;
pub(super) const LONG_RELATIVE: u8 = 2;
/// In the first of those two bytes.
pub(super) const COUNT_IN_REGISTER: u8 = 0x80;
/// In the shift of a term.
pub(super) const DIVIDES: u8 = 0x40;
pub(super) const TAKES_REMAINDER: u8 = 0x80;
/// In the triggers of a random switch.
pub(super) const NEEDS_ALL_TRIGGERS: u8 = 0x80;

#[derive(Clone, Debug)]
pub enum Group {
    Switch(Switch),
    Random(Random),
    /// Sprite sets for when it travels or has little cargo, and for when it loads or has lots.
    Sets([Vec<Field>; 2]),
    /// The ground comes first.
    Layout(Vec<LayoutSprite>),
    Production(Production),
    /// In JGR's patchpack, it makes any callback fail.
    Failure,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub kind: Field,
    pub of_parent: bool,
    /// In JGR's patchpack, the vehicle that it looks at. It then counts as `of_parent` too, for not being this one.
    pub relative: Option<Relative>,
    /// The bytes that it calculates in: 1, 2 or 4.
    pub size: u8,
    pub terms: Vec<Term>,
    /// Without any, the value is the callback's result.
    pub cases: Vec<Case>,
    pub default: Field,
}

#[derive(Clone, Copy, Debug)]
pub struct Term<N = Field> {
    /// The first has none.
    pub operator: Option<N>,
    pub variable: N,
    pub parameter: Option<N>,
    pub shift: N,
    pub mask: N,
    pub adjust: Option<Adjust<N>>,
}

/// An addition, and then a division.
#[derive(Clone, Copy, Debug)]
pub struct Adjust<N = Field> {
    pub add: N,
    pub divisor: N,
    pub remainder: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Case<N = Field> {
    pub target: N,
    pub low: N,
    pub high: N,
}

#[derive(Clone, Debug)]
pub struct Random<N = Field> {
    pub kind: N,
    /// Which vehicle of the consist, for type 84.
    pub counting: Option<N>,
    pub triggers: N,
    pub needs_all_triggers: bool,
    pub first_bit: N,
    pub count: N,
    pub targets: Vec<N>,
}

#[derive(Clone, Debug)]
pub struct Production<N = Field> {
    /// The amounts, and whether to go on, are the numbers of registers.
    pub in_registers: bool,
    /// What is used up and what is made: amounts, each with its cargo if it names one.
    pub amounts: [Vec<(Option<N>, N)>; 2],
    pub again: N,
}

impl Field {
    /// The callback result that this gives, if it is not the id of a group or a set.
    pub fn result(self, version: u8) -> Option<u32> {
        let is_old_byte = version < 8 && self.value >> 8 == 0xFF;
        (self.value as u16 & IS_NUMBER != 0).then_some(self.value & if is_old_byte { 0xFF } else { 0x7FFF })
    }
}

impl Term {
    /// The id of the Action 2 that it calls.
    pub fn procedure(&self) -> Option<Field> {
        self.parameter.filter(|_| self.variable.byte() == special::PROCEDURE)
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn group(&mut self) -> Action<'a> {
        let (feature, id, kind) = (self.feature(), self.byte("the id"), self.shape("the type"));
        let info = feature.feature().map(|feature| feature.info());
        let info = info.filter(|info| info.dialect.is_plain() || self.mappings.is_for_patchpack());
        let group = match (kind.byte(), info.map(|info| info.drawing)) {
            (0x81 | 0x82 | 0x85 | 0x86 | 0x89 | 0x8A, _) => {
                Group::Switch(self.switch(kind, 1 << (kind.value >> 2 & 3)))
            }
            (EXTENDED_GROUP, _) if self.mappings.has_extended_groups() => self.extended_group(feature, kind),
            (0x80 | 0x83 | 0x84, _) => Group::Random(self.random(kind)),
            (..0x80, Some(Drawing::SpriteSets)) => {
                let counts = [kind, self.shape("the second number of sets")];
                Group::Sets(counts.map(|count| self.list(count.value, |reader| reader.word("a sprite set"))))
            }
            (..0x80, Some(Drawing::Layouts)) => Group::Layout(self.layout(kind.value.max(1), kind.value == 0)),
            (0..=2, Some(Drawing::Production)) => Group::Production(self.production(kind.value)),
            _ => {
                self.fail(FaultKind::Unknown(Selector::GroupType), kind);
                Group::Unknown
            }
        };
        Action::Group { feature, id, group }
    }

    fn extended_group(&mut self, feature: Field, kind: Field) -> Group {
        const WHAT: &str = "the vehicle's position";
        let relative = match self.shape("the subtype").byte() {
            SHORT_RELATIVE => {
                let both = self.byte(WHAT).byte();
                Relative { start: both >> 6, count: Some(both & 0x0F).filter(|&count| count > 0) }
            }
            LONG_RELATIVE => match [self.byte(WHAT).byte(), self.byte(WHAT).byte()] {
                [start @ 0..=3, count] => Relative { start, count: Some(count) },
                [start @ 0x80..=0x83, 0] => Relative { start: start & !COUNT_IN_REGISTER, count: None },
                _ => return Group::Failure,
            },
            _ => return Group::Failure,
        };
        // Any other feature reads its own variables.
        let of_parent = feature.feature().is_some_and(|feature| feature.is_vehicle());
        Group::Switch(Switch { of_parent, relative: Some(relative), ..self.switch(kind, 4) })
    }

    fn switch(&mut self, kind: Field, size: u8) -> Switch {
        let (mut first, mut more) = (true, true);
        // A term has at least an operator, a variable, a shift and a mask.
        let terms = self.about(self.left() / (3 + usize::from(size)), |reader| {
            let operator = more.then(|| (!std::mem::take(&mut first)).then(|| reader.byte("an operator")))?;
            let variable = reader.shape("a variable");
            let parameter =
                special::WITH_PARAMETER.contains(&variable.byte()).then(|| reader.byte("the variable's parameter"));
            let (shift, mask) = (reader.shape("a shift"), reader.number(size, "a mask"));
            more = shift.byte() & special::MORE_FOLLOWS != 0;
            let division = shift.byte() & (DIVIDES | TAKES_REMAINDER);
            if division == DIVIDES | TAKES_REMAINDER {
                reader.fail(FaultKind::Unknown(Selector::Shift), shift);
            }
            let adjust = (division != 0).then(|| Adjust {
                add: reader.number(size, "the number to add"),
                divisor: reader.number(size, "the number to divide by"),
                remainder: division == TAKES_REMAINDER,
            });
            Some(Term {
                operator,
                variable,
                parameter,
                shift: Field { value: shift.value & 0x1F, ..shift },
                mask,
                adjust,
            })
        });
        let cases = self.counted("the number of ranges", |reader| Case {
            target: reader.word("a range's result"),
            low: reader.number(size, "the start of a range"),
            high: reader.number(size, "the end of a range"),
        });
        Switch {
            kind,
            of_parent: kind.byte() & OF_PARENT != 0,
            relative: None,
            size,
            terms,
            cases,
            default: self.word("the default result"),
        }
    }

    fn random(&mut self, kind: Field) -> Random {
        let counting = (kind.value == 0x84).then(|| self.byte("the vehicle's position"));
        let (triggers, needs_all_triggers) = self.byte("the triggers").split_flag();
        let (first_bit, count) = (self.byte("the first random bit"), self.shape("the number of choices"));
        let targets = self.list(count.value, |reader| reader.word("a choice"));
        Random { kind, counting, triggers, needs_all_triggers, first_bit, count, targets }
    }

    fn production(&mut self, version: u32) -> Production {
        let amounts = [3, 2].map(|count| match version {
            2 => {
                self.counted("the number of cargos", |reader| (Some(reader.byte("a cargo")), reader.byte("a register")))
            }
            _ => self.list(count, |reader| (None, reader.number(2 - version as u8, "an amount"))),
        });
        Production { in_registers: version > 0, amounts, again: self.byte("whether to run again") }
    }
}
