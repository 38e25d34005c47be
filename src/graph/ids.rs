//! Which Action 2 an id means, and which sprites a set's number means, at one point of a file.

use super::groups::*;
use crate::grf::actions::{self, Field};
use crate::source::List;
use crate::spec::{Feature, Operator};
use std::ops::Range;

/// In place of an id, from OpenTTD 15 on.
pub const COMPUTED: u32 = 0x7FFE;
pub const FAILED: u32 = 0x7FFF;

/// How the caller wants the numbers of a group, and hears of what is missing.
pub trait Numbers {
    type Number: Copy;

    fn number(&mut self, field: Field) -> Self::Number;

    fn undefined(&mut self, what: Undefined, field: Field);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    Group,
    SpriteSet,
}

pub struct Ids<N> {
    groups: [Option<GroupId<N>>; 256],
    sets: [Vec<Option<SpriteSet>>; Feature::ALL.len()],
    /// The GRF version, which decides how a result is read.
    pub version: u8,
    /// Whether the game knows the two ids that stand for the computed value and for failure.
    pub has_special_ids: bool,
}

impl<N: Copy> Ids<N> {
    pub fn new(version: u8) -> Self {
        Ids { groups: [None; 256], sets: Default::default(), version, has_special_ids: true }
    }

    pub fn group(&self, id: u32) -> Option<GroupId<N>> {
        *self.groups.get(id as usize)?
    }

    pub fn define_group(&mut self, id: u8, group: Option<GroupId<N>>) {
        self.groups[usize::from(id)] = group;
    }

    pub fn set(&self, feature: Feature, number: u32) -> Option<SpriteSet> {
        *self.sets[feature as usize].get(number as usize)?
    }

    pub fn has_sets(&self, feature: Feature) -> bool {
        !self.sets[feature as usize].is_empty()
    }

    /// Takes in the Action 1 of this record. It replaces only the sets that it has itself.
    pub fn define_sets(&mut self, feature: Feature, numbers: Range<u32>, size: u16, record: usize) {
        let table = &mut self.sets[feature as usize];
        table.resize(table.len().max(numbers.end as usize), None);
        let firsts = (0..).map(|set: u32| (record as u32 + 1).saturating_add(set.saturating_mul(size.into())));
        for (slot, first) in table[numbers.start as usize..numbers.end as usize].iter_mut().zip(firsts) {
            *slot = Some(SpriteSet { first, count: size, action: record as u32 });
        }
    }

    /// Adds an Action 2 to the groups, without giving it an id. `None` if it is of no known type.
    pub fn resolve(
        &self,
        groups: &mut Groups<N>,
        (record, feature, group): (usize, Feature, &actions::Group),
        numbers: &mut impl Numbers<Number = N>,
    ) -> Option<GroupId<N>> {
        let kind = match group {
            actions::Group::Switch(switch) => Kind::Switch(Switch {
                of_parent: switch.of_parent,
                relative: switch.relative,
                size: switch.size,
                terms: groups.terms.extend(switch.terms.iter().map(|term| self.term(term, numbers))),
                cases: groups.cases.extend(switch.cases.iter().map(|case| Case {
                    low: numbers.number(case.low),
                    high: numbers.number(case.high),
                    choice: self.outcome(case.target, numbers),
                })),
                default: self.outcome(switch.default, numbers),
            }),
            actions::Group::Random(random) => Kind::Random(Random {
                of_parent: random.kind.value & 2 != 0,
                counting: random.counting.filter(|_| feature.is_vehicle()).map(|count| numbers.number(count)),
                triggers: numbers.number(random.triggers),
                needs_all_triggers: random.needs_all_triggers,
                first_bit: numbers.number(random.first_bit),
                choices: groups.choices.extend(random.targets.iter().map(|&target| self.choice(target, numbers))),
            }),
            actions::Group::Sets(lists) => Kind::Sets(lists.each_ref().map(|list| {
                groups.choices.extend(list.iter().map(|&set| {
                    let sprites = |numbers: &mut _| self.needed_set(feature, set, numbers).map(Target::Sprites);
                    let target = self.result(set, numbers).or_else(|| sprites(numbers));
                    Choice { target: target.unwrap_or(Target::Failed), at: set.at }
                }))
            })),
            actions::Group::Layout(sprites) => Kind::Layout(groups.parts.extend(sprites.iter().map(|sprite| {
                let [set, palette_set] =
                    [sprite.set(), sprite.palette_set()].map(|set| self.needed_set(feature, set?, numbers));
                Part { sprite: sprite.clone(), set, palette_set }
            }))),
            actions::Group::Production(production) => Kind::Production(groups.productions.push(production.clone())),
            actions::Group::Failure => Kind::Sets([List::EMPTY; 2]),
            actions::Group::Unknown => return None,
        };
        Some(groups.all.push(Group { record: record as u32, feature, kind }))
    }

    #[inline]
    fn term(&self, term: &actions::Term, numbers: &mut impl Numbers<Number = N>) -> Term<N> {
        let operator = |field: Field| Operator::from_number(field.value).unwrap_or(Operator::Then);
        Term {
            operator: term.operator.map_or(Operator::Add, operator),
            operand: match term.procedure() {
                Some(id) => Operand::Procedure(self.needed_group(id, numbers)),
                None => Operand::Variable(term.variable.byte(), numbers.number(term.parameter.unwrap_or_default())),
            },
            shift: numbers.number(term.shift),
            mask: numbers.number(term.mask),
            adjust: term.adjust.map(|adjust| Adjust {
                add: numbers.number(adjust.add),
                divisor: numbers.number(adjust.divisor),
                remainder: adjust.remainder,
            }),
        }
    }

    /// A choice of a switch, which alone has a value of its own.
    fn outcome(&self, field: Field, numbers: &mut impl Numbers<Number = N>) -> Choice<N> {
        if self.has_special_ids && field.value == COMPUTED {
            return Choice { target: Target::Computed, at: field.at };
        }
        self.choice(field, numbers)
    }

    fn choice(&self, field: Field, numbers: &mut impl Numbers<Number = N>) -> Choice<N> {
        let target = match self.result(field, numbers) {
            None if self.has_special_ids && field.value == FAILED => None,
            None => self.needed_group(field, numbers).map(Target::Group),
            result => result,
        };
        Choice { target: target.unwrap_or(Target::Failed), at: field.at }
    }

    fn result(&self, field: Field, numbers: &mut impl Numbers<Number = N>) -> Option<Target<N>> {
        field.result(self.version).map(|value| Target::Result(numbers.number(Field { value, ..field })))
    }

    /// The group that a field names. `numbers` hears if there is none.
    pub fn needed_group(&self, id: Field, numbers: &mut impl Numbers<Number = N>) -> Option<GroupId<N>> {
        let group = self.group(id.value);
        if group.is_none() {
            numbers.undefined(Undefined::Group, id);
        }
        group
    }

    fn needed_set(&self, feature: Feature, set: Field, numbers: &mut impl Numbers<Number = N>) -> Option<SpriteSet> {
        let sprites = self.set(feature, set.value);
        if sprites.is_none() {
            numbers.undefined(Undefined::SpriteSet, set);
        }
        sprites
    }
}
