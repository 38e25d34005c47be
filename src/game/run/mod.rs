//! Asks a loaded NewGRF a question, by following its groups to an answer.

mod consist;
mod industry;
mod offer;
mod production;
mod purchase;
mod situation;
mod things;
mod trace;
mod variables;
mod vehicle_variables;

pub use consist::{Consist, FULL_LENGTH, MAX_PARTS, Part, Role, Unit};
pub use industry::{IndustryTiles, Side};
pub use offer::{Obstacle, Offer};
pub use production::Produced;
pub use purchase::{Inconsistency, Purchase};
pub(super) use situation::Surroundings;
pub use situation::{Given, Situation, Whose};
pub use things::Thing;
pub use trace::{Event, Read};
pub(super) use variables::Presences;
pub(super) use vehicle_variables::LOAD;

use super::{GrfId, Root, Text, VehicleId, World};
use crate::graph::{Choice, GroupId, Kind, Operand, Random, SpriteSet, Switch, Target, Term};
use crate::source::List;
pub use crate::spec::RESULT_REGISTERS;
use crate::spec::{FAILED_PROCEDURE, FIRST_OWN_STRING, Operator, Scope, callback_numbers as cb, special, with_sign};
use rustc_hash::FxHashMap;

/// Procedures can call each other so often that an answer would take years. This many terms are the most for one.
const MAX_TERMS: usize = 2_000_000;
pub const ENDLESS_CALLBACK: &str = "this takes more than two million steps to answer, so the game would hang";

pub(super) const REGISTERS: usize = 0x110;

/// What a switch looks at.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A vehicle in the purchase list.
    Offered(VehicleId),
    /// The part at this position.
    Built(&'a Consist, usize),
    Thing(Thing),
}

impl Subject<'_> {
    pub fn vehicle(self) -> Option<VehicleId> {
        match self {
            Subject::Offered(vehicle) => Some(vehicle),
            Subject::Built(consist, position) => Some(consist.parts[position].vehicle),
            Subject::Thing(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub subject: Subject<'a>,
    /// The NewGRF whose parameters and tables count.
    pub grf: GrfId,
    pub callback: u16,
    /// Variables 10 and 18.
    pub info: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Failed,
    Number(u16),
    Sprites(GrfId, SpriteSet),
    /// A layout or a production.
    Group(GrfId, GroupId<u32>),
}

impl Answer {
    pub fn number(self) -> Option<u16> {
        if let Answer::Number(number) = self { Some(number) } else { None }
    }
}

pub struct Runner<'w> {
    pub world: &'w World,
    pub situation: &'w Situation,
    /// What has happened, if it is `Some`.
    pub trace: Option<Vec<Event>>,
    pub last_answer: Answer,
    /// As the last question left them.
    pub registers: [i32; REGISTERS],
    /// What the NewGRF has changed, by scope, variable and parameter. It lasts from one question to the next.
    pub changed: FxHashMap<(Scope, u8, u32), u32>,
    /// The random bits that the last question asked to have drawn again.
    pub reseeded: u32,
    /// The NewGRF and record at which a question did not end. From then on every answer is a failure.
    pub endless: Option<(GrfId, u32)>,
    /// No vehicle is on sale yet.
    pub(super) is_loading: bool,
    /// Where the item stands while it is drawn.
    pub(super) surroundings: Option<&'w dyn Surroundings>,
    date: u32,
    last_value: u32,
    terms_left: usize,
    depth: u32,
}

impl<'w> Runner<'w> {
    pub fn new(world: &'w World, situation: &'w Situation) -> Self {
        Runner {
            world,
            situation,
            trace: None,
            last_answer: Answer::Failed,
            registers: [0; REGISTERS],
            changed: Default::default(),
            reseeded: 0,
            endless: None,
            is_loading: false,
            surroundings: None,
            date: situation.date().unwrap_or_else(|| world.setup.date()),
            last_value: 0,
            terms_left: 0,
            depth: 0,
        }
    }

    pub fn ask(&mut self, root: Option<Root>, question: &Question) -> Answer {
        self.begin();
        self.last_answer = self.ask_again(root, question);
        self.last_answer
    }

    /// How many groups and terms the last question has taken.
    pub fn steps(&self) -> usize {
        MAX_TERMS - self.terms_left
    }

    fn begin(&mut self) {
        self.terms_left = MAX_TERMS;
        self.note(Event::Asked);
    }

    /// As `ask`, but its steps count together with those of the question before.
    fn ask_again(&mut self, root: Option<Root>, question: &Question) -> Answer {
        (self.registers, self.last_value, self.reseeded) = ([0; REGISTERS], 0, 0);
        let Some(Root { grf, group, record, at }) = root.filter(|_| self.endless.is_none()) else {
            return Answer::Failed;
        };
        self.note(Event::Chose { grf, record, at, value: None, depth: 0 });
        self.follow(grf, group, question)
    }

    /// The string that a callback's result stands for, filled from the registers that it left.
    pub fn text_of(&self, result: u16, grf: GrfId, language: u8) -> Option<String> {
        let stack = &self.registers[RESULT_REGISTERS..];
        let (id, stack) = match result {
            ..cb::NO_TEXT => (FIRST_OWN_STRING + u32::from(result), stack),
            cb::TEXT_IN_REGISTER if self.world.setup.knows(Some(cb::TEXT_IN_REGISTER_SINCE)) => {
                (stack[0] as u32, &stack[1..])
            }
            _ => return None,
        };
        Some(self.world.text(Text::Own(self.world.grfs[grf].id, id), language, Some(grf), stack))
    }

    fn follow(&mut self, grf: GrfId, mut id: GroupId<u32>, question: &Question) -> Answer {
        let groups = &self.world.grfs[grf].groups;
        loop {
            let (group, depth) = (&groups.all[id], self.depth);
            let record = group.record;
            if self.terms_left == 0 {
                self.endless.get_or_insert((grf, record));
                return Answer::Failed;
            }
            self.terms_left -= 1;
            self.note(Event::Entered { grf, group: id, depth });
            let (choice, value) = match &group.kind {
                Kind::Switch(switch) => self.switch(grf, switch, question),
                Kind::Random(random) => self.random(grf, random, question),
                Kind::Sets(lists) => (self.set(grf, lists, question), None),
                Kind::Layout(_) | Kind::Production(_) => return Answer::Group(grf, id),
            };
            let Some(Choice { target, at }) = choice else { return Answer::Failed };
            self.note(Event::Chose { grf, record, at, value, depth });
            match target {
                Target::Group(next) => id = next,
                Target::Sprites(set) => return Answer::Sprites(grf, set),
                Target::Result(number) => return Answer::Number(number as u16),
                Target::Computed => return value.map_or(Answer::Failed, |value| Answer::Number(value as u16 & 0x7FFF)),
                Target::Failed => return Answer::Failed,
            }
        }
    }

    /// A switch that reads an unavailable variable has no value, and takes its first range.
    fn switch(&mut self, grf: GrfId, switch: &Switch<u32>, question: &Question) -> (Option<Choice<u32>>, Option<u32>) {
        let groups = &self.world.grfs[grf].groups;
        let (terms, cases) = (&groups.terms[switch.terms], &groups.cases[switch.cases]);
        self.terms_left = self.terms_left.saturating_sub(terms.len());
        let mut value = 0;
        for term in terms {
            let Some(operand) = self.operand(grf, term, value, switch.of_parent, question) else {
                return (Some(cases.first().map_or(switch.default, |case| case.choice)), None);
            };
            value = self.combine(value, operand, term, switch, question);
        }
        self.last_value = value;
        (Some(switch.choice_for(value, cases)), Some(value))
    }

    #[inline]
    fn operand(
        &mut self,
        grf: GrfId,
        term: &Term<u32>,
        so_far: u32,
        of_parent: bool,
        question: &Question,
    ) -> Option<u32> {
        let field = term.mask << term.shift;
        let whole = match term.operand {
            Operand::Variable(special::CONSTANT, _) => u32::MAX,
            Operand::Variable(special::INDIRECT, number) => {
                self.variable(question, of_parent, number as u8, so_far, field)?
            }
            Operand::Variable(number, parameter) => self.variable(question, of_parent, number, parameter, field)?,
            Operand::Procedure(None) => FAILED_PROCEDURE,
            Operand::Procedure(Some(procedure)) => {
                self.depth += 1;
                let answer = stacker::maybe_grow(1 << 16, 1 << 22, || self.follow(grf, procedure, question));
                self.depth -= 1;
                answer.number().map_or(FAILED_PROCEDURE, u32::from)
            }
        };
        Some(whole >> term.shift & term.mask)
    }

    #[inline]
    fn combine(
        &mut self,
        value: u32,
        operand: u32,
        term: &Term<u32>,
        switch: &Switch<u32>,
        question: &Question,
    ) -> u32 {
        let signed = |number| with_sign(number, switch.size);
        let operand = term.adjust.map_or(operand, |adjust| {
            let sum = signed(operand).wrapping_add(signed(adjust.add));
            let divisor = if adjust.divisor == 0 { 1 } else { signed(adjust.divisor) };
            (if adjust.remainder { sum.wrapping_rem(divisor) } else { sum.wrapping_div(divisor) }) as u32
        });
        let place = || Operator::Then.apply(0, operand, switch.size);
        match term.operator {
            Operator::StoreTemp => {
                if let Some(register) = self.registers.get_mut(place() as usize) {
                    *register = signed(value);
                }
            }
            Operator::StorePerm => self.store(question, switch.of_parent, place(), signed(value) as u32),
            _ => {}
        }
        term.operator.apply(value, operand, switch.size)
    }

    fn random(&mut self, grf: GrfId, random: &Random<u32>, question: &Question) -> (Option<Choice<u32>>, Option<u32>) {
        let choices = &self.world.grfs[grf].groups.choices[random.choices];
        let mask = (choices.len() as u32).saturating_sub(1).wrapping_shl(random.first_bit);
        // All vehicles of a consist have the same bits here, so it does not matter whose are meant.
        let mut bits_of =
            |field| self.variable(question, random.of_parent, special::RANDOM_BITS, 0, field).unwrap_or(0);
        let index = (bits_of(mask << 8) >> 8 & mask).wrapping_shr(random.first_bit);
        if question.callback == cb::RANDOM_TRIGGER {
            let waiting = bits_of(random.triggers) & random.triggers;
            if if random.needs_all_triggers { waiting == random.triggers } else { waiting != 0 } {
                self.reseeded |= mask;
            }
        }
        (choices.get(index as usize).copied(), Some(index))
    }

    /// A vehicle shows a later set the fuller it is.
    fn set(&mut self, grf: GrfId, lists: &[List<Choice<u32>>; 2], question: &Question) -> Option<Choice<u32>> {
        let [moving, loading] = lists.map(|list| &self.world.grfs[grf].groups.choices[list]);
        let (first, second) = match question.subject {
            Subject::Built(..) => {
                let sets = if self.situation.is_loading { loading } else { moving };
                if sets.len() < 2 {
                    return sets.first().copied();
                }
                let mut word = |number| self.variable(question, false, number, 0, 0xFFFF).unwrap_or(0) as usize;
                let index = word(vehicle_variables::LOAD) * sets.len() / word(vehicle_variables::CAPACITY).max(1);
                return sets.get(index).or(sets.last()).copied();
            }
            Subject::Offered(_) => (loading, moving),
            Subject::Thing(_) => match self.surroundings.and_then(|around| around.set(moving.len(), loading.len())) {
                Some(index) => return moving.iter().chain(loading).nth(index).copied(),
                None => (moving, loading),
            },
        };
        first.first().or(second.first()).copied()
    }

    #[inline]
    fn note(&mut self, event: Event) {
        if let Some(trace) = &mut self.trace {
            trace.push(event);
        }
    }
}
