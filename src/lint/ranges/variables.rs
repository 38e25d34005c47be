//! Reading a variable: what it can be, whether the question has it, and whether it changes too soon.

use super::range::{Range, hash, variable_bit};
use super::switches::{Frame, field_of};
use super::walk::Walker;
use super::{About, Bits, Place, Read, Unavailable};
use crate::graph::{Random, Term};
use crate::grf::actions::Field;
use crate::spec::patchpack::MAPPED_VARIABLE;
use crate::spec::{
    GLOBAL_VARIABLES, Kept, OTHER_VEHICLE, Operator, Scope, Stage, VEHICLE_VIEWS, Variable, has_variable, special,
};
use rustc_hash::FxHashMap;

/// How far before a variable its arguments are looked for.
const ARGUMENT_TERMS: usize = 16;

/// What has been looked up for the question at hand.
#[derive(Default)]
pub(super) struct Known {
    facts: FxHashMap<(bool, u8, u32), Facts>,
    /// By the name of a range, the variable that it is.
    bits: FxHashMap<u64, Bits>,
}

#[derive(Clone, Copy)]
struct Facts {
    exists: bool,
    is_available: bool,
    changes_too_soon: bool,
    values: Option<(i32, i32)>,
}

impl Known {
    pub fn clear(&mut self) {
        self.facts.clear();
    }

    pub fn about(&self, name: u64) -> About {
        self.bits.get(&name).map_or(About::Calculation, |&bits| About::Variable(bits))
    }
}

impl Bits {
    pub fn field(&self) -> u32 {
        self.mask.wrapping_shl(self.shift.into())
    }

    /// The variable of NML that has these bits, or else one that has some of them.
    pub fn row(&self, scope: Option<Scope>) -> Option<&'static Variable> {
        let rows = scope.into_iter().flat_map(Scope::variables).chain(GLOBAL_VARIABLES);
        let rows = rows.filter(|row| row.number == self.number && row.field() & self.field() != 0);
        rows.min_by_key(|row| (row.field() != self.field(), row.replaced_by.is_some()))
    }
}

impl<'a> Walker<'a> {
    /// Variables 0C, 10 and 18, as far as the question decides them.
    pub(super) fn of_question(&self, number: u8, term: &Term<Field>) -> Option<Range> {
        let (decided, bits) = match number {
            special::CALLBACK => (u32::MAX, self.question.callback().into()),
            special::CALLBACK_INFO_1 => self.question.info()[0],
            special::CALLBACK_INFO_2 => self.question.info()[1],
            _ => return None,
        };
        let (shift, mask) = (term.shift.known()?, term.mask.known()?);
        let [low, high] = [bits, bits | !decided].map(|whole| (whole.wrapping_shr(shift) & mask) as i32);
        (high >= 0).then(|| if low == high { Range::exactly(low) } else { Range::between(low, high, 0) })
    }

    fn facts_of(&mut self, bits: Bits) -> Facts {
        let (question, Bits { of_parent, number, .. }) = (self.question, bits);
        *self.variables.facts.entry((of_parent, number, bits.field())).or_insert_with(|| {
            let scope = question.scope(of_parent);
            let changes_too_soon = match (question.row.kept, question.row.rounds, scope) {
                (_, Some(rounds), _) => rounds.variables.contains(&number),
                (Kept::Until(asked) | Kept::Checked(asked), _, Some(scope)) if question.stage == Stage::Built => {
                    !asked.contains(scope.changes(number, bits.field()))
                }
                _ => false,
            };
            let row = bits.row(scope).filter(|row| row.field() == bits.field());
            let is_random = number == special::RANDOM_BITS && row.is_some_and(|row| row.first_bit == 8);
            Facts {
                exists: has_variable(scope, number),
                is_available: scope.is_none_or(|scope| question.has(scope, number)),
                changes_too_soon,
                values: row.and_then(|row| row.values).or(is_random.then_some((0, bits.mask as i32))),
            }
        })
    }

    /// A term's bits of a variable, and the values to go on with one by one. `None` if it is unavailable.
    pub(super) fn read(
        &mut self,
        frame: Frame<'a>,
        index: usize,
        (number, parameter): (u8, Field),
        so_far: Range,
    ) -> Option<(Range, Vec<(i32, i32)>)> {
        let term = &frame.terms[index];
        let plain = |whole: Range| Some((field_of(whole, term), Vec::new()));
        let (number, parameter) = match number {
            special::CONSTANT => return plain(Range::exactly(-1)),
            special::LAST_RESULT => return plain(self.narrowed(self.state.last_result)),
            special::TEMPORARY => return plain(self.narrowed(self.registers[usize::from(parameter.byte())])),
            special::INDIRECT => (parameter.byte(), so_far.known().map(|number| number as u32)),
            _ => (number, parameter.known()),
        };
        let decided = self.of_question(number, term);
        if let Some(known) = decided.filter(|range| range.known().is_some()) {
            return Some((known, Vec::new()));
        }
        let (of_parent, record) = (frame.switch.of_parent && number >= 0x25, frame.node.record as u32);
        let mask = term.mask.known().unwrap_or(u32::MAX) & u32::MAX.wrapping_shr(term.shift.value);
        let bits = Bits { of_parent, number, parameter: parameter.unwrap_or(0), shift: term.shift.byte(), mask };
        let facts = self.facts_of(bits);
        let read = || Read { place: Place { record, at: frame.node.variable(term).at }, bits };
        if !facts.exists {
            return None;
        }
        if !facts.is_available {
            // A switch that all questions pass through is there for the graphics, and the others take any way.
            if self.state.unpicked == 0 && self.is_news(("unavailable", record)) {
                let cases = &self.graph.groups.cases[frame.switch.cases];
                self.answers.unavailable.push(Unavailable {
                    way: self.way(),
                    read: read(),
                    serves_built: self.serves_built(frame.group),
                    zero_is_first: cases.first().is_some_and(|case| case.low.known() == Some(0)),
                });
            }
            return None;
        }
        // Such a variable can take more arguments from registers, and storage can be written between two readings.
        let takes_arguments = special::WITH_PARAMETER.contains(&number);
        // In JGR's patchpack, the same bits may also be those of another vehicle, or of another mapped variable.
        let is_other =
            frame.switch.relative.is_some() || number == MAPPED_VARIABLE && frame.node.parameter(term).is_some();
        let is_own = is_other
            || parameter.is_none()
            || term.mask.patched
            || takes_arguments && self.has_stored(frame, index, number);
        let name = if is_own { hash((record, index)) } else { hash(bits) };
        let (low, high) = match (facts.values, decided) {
            (Some((least @ 0.., most)), _) => (least, most),
            (_, Some(range)) => (range.low, range.high),
            _ => i32::try_from(mask).map_or((i32::MIN, i32::MAX), |mask| (0, mask)),
        };
        if !is_own {
            self.variables.bits.insert(name, bits);
        }
        let changes = facts.changes_too_soon.then(|| self.answers.reads.push(read()));
        let value = self.narrowed(Range {
            is_reached: facts.values.is_some_and(|values| values.0 >= 0),
            is_dense: mask & mask.wrapping_add(1) == 0,
            reads: variable_bit(number),
            changes,
            ..Range::between(low, high, name)
        });
        let is_view = (number, bits.field()) == (special::CALLBACK_INFO_1, 0xFF) && self.question.is_graphics();
        if is_view && self.question.feature.is_vehicle() && frame.terms.len() == 1 {
            return Some((value, VEHICLE_VIEWS.to_vec()));
        }
        let each = match facts.values {
            _ if value.known().is_some() || frame.terms.len() == 1 && !frame.switch.cases.is_empty() => Vec::new(),
            Some((least @ ..0, most)) => (least..=most).map(|number| number & mask as i32).collect(),
            _ if mask.is_power_of_two() => vec![0, mask as i32],
            _ => Vec::new(),
        };
        Some((value, each.into_iter().map(|number| (number, number)).collect()))
    }

    fn has_stored(&self, frame: Frame, index: usize, number: u8) -> bool {
        let is_argument = |term: &Term<Field>| term.operator == Operator::StoreTemp && term.mask.value > 0xFF;
        matches!(number, special::PERSISTENT | special::TEMPORARY | OTHER_VEHICLE)
            || frame.terms[..index].iter().rev().take(ARGUMENT_TERMS).any(is_argument)
    }

    /// The index of the choice that a random switch takes.
    pub(super) fn random_bits(&mut self, record: u32, random: &Random<Field>, choices: usize) -> Range {
        let (shift, mask) = (random.first_bit.byte().saturating_add(8), choices.saturating_sub(1) as u32);
        let bits = Bits { of_parent: random.of_parent, number: special::RANDOM_BITS, parameter: 0, shift, mask };
        let name = if random.counting.is_some() { hash(record) } else { hash(bits) };
        if random.counting.is_none() {
            self.variables.bits.insert(name, bits);
        }
        self.narrowed(Range { reads: variable_bit(bits.number), ..Range::between(0, mask as i32, name) })
    }
}
