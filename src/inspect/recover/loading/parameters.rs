//! What a parameter holds where it is read, and which parameters become variables of the NML.

use super::skips::{FIRST_STAGE, LAST_STAGE};
use super::{Pass, StepKind};
use crate::graph::{Graph, Header, Operand};
use crate::grf::actions::{Action, Field};
use crate::inspect::recover::values::{Expr, ExprList, Exprs, FIRST_HELPER, Facts, Node, Op};
use crate::inspect::recover::{Outcome, Unsayable};
use crate::nml::model::USER_PARAMETERS;
use crate::spec::parameter::{ALL_ONES, DATA, FIRST_VARIABLE, UNSET};
use crate::spec::{BRIDGE_SPRITE_BITS, Feature, GLOBALS, Operation, Operator, Source, special};

/// The name of a variable for the first of some reserved sprites.
pub const RESERVED: &str = "first_sprite";
/// A parameter whose expression has more parts than this keeps its assignments.
const MOST_PARTS: u32 = 120;
/// So does one whose value depends on more assignments than this.
const LOOK_BACK: usize = 256;

/// What earlier passes have found. The masks have a bit for each parameter.
#[derive(Clone, PartialEq)]
pub(super) struct Learnt {
    /// Those whose assignments stay.
    pub kept: u128,
    pub marked: u128,
    /// Those that some Action D names as its target.
    pub assigned: u128,
    /// So many parameters are set once the game has been through the file a first time.
    pub surely_set: usize,
    /// So many have defaults.
    pub set_at_start: usize,
}

#[derive(Clone, Default)]
pub(super) struct Parameter {
    /// For one that disappears, its assignments since the last that was sure to run.
    history: Vec<(ExprList, Expr)>,
    assigned_at: usize,
    /// How often it has been read with other actions between that and its assignment.
    late_readings: u32,
    is_used_again: bool,
}

impl Learnt {
    pub fn new(graph: &Graph, header: &Header) -> Outcome<Learnt> {
        // Players and other NewGRFs can see the lower ones.
        let (kept, surely_set) = ((1 << USER_PARAMETERS) - 1, header.default_parameters().len());
        let mut learnt = Learnt { kept, marked: 0, assigned: 0, surely_set, set_at_start: surely_set };
        for node in &graph.nodes {
            if let Some(Action::Calculate(action)) = node.sound_action()
                && let target @ ..FIRST_VARIABLE = action.target.byte()
            {
                learnt.assigned |= if action.target.patched { kept } else { 1 << target };
                if graph.values.guards(node.guards).all(|guard| !guard.early) {
                    learnt.surely_set = learnt.surely_set.max(usize::from(target) + 1);
                    if action.only_if_unset {
                        learnt.set_at_start = learnt.set_at_start.max(usize::from(target) + 1);
                    }
                }
            }
        }
        learnt.kept &= !sprite_numbers(graph, header);
        let mut is_low = false;
        for term in graph.groups.terms.iter() {
            match term.operand {
                Operand::Variable(special::PARAMETER, number) => learnt.kept |= 1u128.unbounded_shl(number.value),
                // It could come upon the higher parameters, which NML takes for itself.
                Operand::Variable(special::INDIRECT, read) if read.byte() == special::PARAMETER && !is_low => {
                    return Err(Unsayable { record: None, what: "a switch calculates which parameter to read" });
                }
                _ => {}
            }
            is_low = matches!(term.operator, Operator::And | Operator::Then)
                && term.adjust.is_none()
                && term.mask.known().is_some_and(|mask| mask < USER_PARAMETERS.into());
        }
        Ok(learnt)
    }
}

/// The parameters that never hold anything but the numbers of reserved sprites. Those are nobody else's business.
pub(super) fn sprite_numbers(graph: &Graph, header: &Header) -> u128 {
    let bit = |number: Field| 1u128.unbounded_shl(number.value);
    let (mut numbers, mut others) = (0, header.settings.iter().fold(0, |mask, it| mask | 1 << it.parameter));
    for node in &graph.nodes {
        let Some(Action::Calculate(action)) = node.sound_action() else { continue };
        let is_sum =
            Operation::from_number(action.operation.value) == Some(Operation::Add) && action.sources[1].byte() == DATA;
        let is_request =
            action.data.is_some_and(|data| data.value as u16 == u16::from_le_bytes([0xFF, Feature::Globals.number()]));
        let is_number = if action.is_special() { is_request } else { is_sum && numbers & bit(action.sources[0]) != 0 };
        *(if is_number && node.fills.is_empty() { &mut numbers } else { &mut others }) |= bit(action.target);
    }
    numbers & !others
}

pub(super) fn without_mark(value: Expr, is_marked: bool, exprs: &mut Exprs) -> Expr {
    if !is_marked {
        return value;
    }
    let (is_unset, zero) = (exprs.apply(Op::Equal, value, UNSET), exprs.number(0));
    exprs.choice(is_unset, zero, value)
}

impl Pass<'_, '_> {
    pub(super) fn is_kept(&self, number: u8) -> bool {
        number >= FIRST_VARIABLE || self.learnt.kept >> number & 1 != 0
    }

    pub(super) fn keep(&mut self, number: u8) {
        self.learnt.kept |= 1u128.unbounded_shl(number.into());
    }

    /// A variable of the NML as it is now.
    pub(super) fn current(&mut self, number: u16) -> Expr {
        let version = self.result.version(number, usize::MAX);
        let most = self.most(number);
        self.exprs.add_with(Node::Parameter(number, version), |facts| Facts { most, ..facts })
    }

    fn most(&self, number: u16) -> u32 {
        let Ok(number) = u8::try_from(number) else {
            let is_reserved = self.result.helpers[usize::from(number - FIRST_HELPER)] == RESERVED;
            return if is_reserved { BRIDGE_SPRITE_BITS.into() } else { u32::MAX };
        };
        let is_source = |source| GLOBALS.iter().any(|global| global.source == source);
        let mut settings = self.header.settings.iter().filter(|setting| setting.parameter == number);
        match (settings.next(), settings.next()) {
            _ if is_source(Source::Byte(number)) => 0xFF,
            _ if is_source(Source::Dword(number)) => i32::MAX as u32,
            // A parameter that may get a mark can hold that too.
            _ if usize::from(number) >= self.learnt.set_at_start || self.learnt.assigned >> number & 1 != 0 => u32::MAX,
            // A bound of 1 would turn it into a condition.
            (Some(setting), None) if setting.bits == 32 => setting.limits[1].max(2),
            _ => u32::MAX,
        }
    }

    /// A parameter or one of the game's variables, given that the guards hold.
    pub(super) fn read(&mut self, number: u8, guards: ExprList) -> Expr {
        if number == ALL_ONES {
            return self.exprs.number(u32::MAX);
        } else if number >= FIRST_VARIABLE {
            return self.current(number.into());
        }
        let parameter = &mut self.parameters[usize::from(number)];
        parameter.late_readings += u32::from(parameter.assigned_at < self.last_action);
        if !self.is_kept(number) {
            match self.carried(number, guards) {
                Some(value) => return value,
                None => self.keep(number),
            }
        }
        if self.result.version(number.into(), usize::MAX) == 0 {
            self.result.given |= 1 << number;
        }
        let value = self.current(number.into());
        without_mark(value, self.marks_left() >> number & 1 != 0, self.exprs)
    }

    /// The expression that a parameter carries, unless it may still have one of an earlier stage of loading.
    fn carried(&mut self, number: u8, guards: ExprList) -> Option<Expr> {
        let history = &self.parameters[usize::from(number)].history;
        let mut doubtful = Vec::new();
        for &(when, value) in history.iter().rev().take(LOOK_BACK) {
            let missing = self.exprs.missing(when, guards);
            let condition = self.exprs.all(&missing);
            // An `else` assigns wherever its `if` does not.
            let opposite = self.exprs.not(condition);
            if missing.is_empty() || doubtful.iter().any(|&(other, _)| other == opposite) {
                let are_constants = doubtful.iter().all(|&(_, then)| self.exprs.constant(then).is_some());
                let is_small = self.exprs.facts(value).size <= MOST_PARTS;
                let whole = doubtful.into_iter().rfold(value, |rest, (when, then)| self.exprs.choice(when, then, rest));
                let most = if are_constants && is_small { MOST_PARTS * LOOK_BACK as u32 } else { MOST_PARTS };
                return Some(whole).filter(|&whole| self.exprs.facts(whole).size <= most);
            }
            let ruled_out = missing.iter().map(|&part| self.exprs.not(part)).collect::<Vec<_>>();
            if !self.exprs[guards].iter().any(|given| *given == opposite || ruled_out.contains(given)) {
                doubtful.push((condition, value));
            }
        }
        None
    }

    /// Whether the player or the file has set a parameter. The game skips nothing and patches nothing for one that is not.
    /// `is_early` if the answer counts in the first stage of loading too.
    pub(super) fn is_set(&mut self, number: u8, is_early: bool) -> Expr {
        let is_assigned = |parameter: &Parameter| {
            parameter.history.last().is_some_and(|&(when, _)| self.exprs.missing(when, self.guards).is_empty())
        };
        if number >= USER_PARAMETERS
            || usize::from(number) < if is_early { self.set_so_far } else { self.learnt.surely_set }
            || self.parameters[usize::from(number)..].iter().any(is_assigned)
        {
            return self.exprs.number(1);
        }
        self.learnt.marked |= 1 << number;
        let value = self.current(number.into());
        self.exprs.apply(Op::NotEqual, value, UNSET)
    }

    /// A bit for each parameter that may still hold its mark.
    fn marks_left(&self) -> u128 {
        self.learnt.marked & u128::MAX.unbounded_shl(self.set_so_far as u32)
    }

    fn unmark(&mut self, number: u8, guards: ExprList) {
        let marked = self.current(number.into());
        let value = without_mark(marked, true, self.exprs);
        self.step(guards, StepKind::Assign(number.into(), value));
    }

    /// When the game sets a parameter, all lower ones count as set too.
    pub(super) fn set_those_below(&mut self, target: u8) {
        let marks = self.marks_left();
        for number in (0..target).filter(|number| marks >> number & 1 != 0) {
            let guards = self.early_guards();
            self.unmark(number, guards);
            self.change(number.into());
        }
        if self.active.iter().all(|skip| !skip.is_early) {
            self.set_so_far = self.set_so_far.max(usize::from(target) + 1);
        }
    }

    /// A switch may read a parameter by its number, so no mark is left there when loading ends.
    pub(super) fn unmark_for_switches(&mut self) {
        let read = self.graph.groups.terms.iter().fold(0, |read, term| match term.operand {
            Operand::Variable(special::PARAMETER, number) => read | 1u128.unbounded_shl(number.value),
            Operand::Variable(special::INDIRECT, variable) if variable.byte() == special::PARAMETER => u128::MAX,
            _ => read,
        });
        let marks = self.marks_left() & read;
        for number in (0..USER_PARAMETERS).filter(|number| marks >> number & 1 != 0) {
            let is_last = self.is_stage(LAST_STAGE);
            let guards = self.exprs.conditions(&[is_last]);
            self.unmark(number, guards);
        }
    }

    pub(super) fn assign(&mut self, number: u8, value: Expr) {
        if let Some(parameter) = self.parameters.get_mut(usize::from(number)) {
            parameter.is_used_again |= parameter.late_readings > 0;
            parameter.assigned_at = self.node;
            if self.exprs[self.guards].is_empty() {
                parameter.history.clear();
            }
            parameter.history.push((self.guards, value));
        }
        if self.is_kept(number) {
            self.assign_kept(number.into(), value);
        }
    }

    pub(super) fn change(&mut self, number: u16) {
        self.result.changes.entry(number).or_default().push(self.node);
    }

    /// What a loop assigns to has no known value at its start.
    pub(super) fn unsettle(&mut self, number: u8) {
        self.parameters.get_mut(usize::from(number)).into_iter().for_each(|parameter| parameter.history.clear());
        self.change(number.into());
    }

    /// Adds a value to a new variable in each stage of loading, as an Action 6 does to a sprite.
    pub(super) fn running_sum(&mut self, value: Expr) -> Expr {
        let key = (value, self.early_guards());
        if let Some(&sum) = self.sums.get(&key) {
            return sum;
        }
        // A player's settings can reach the parameter that NML gives it. In a loop, this line would run too often.
        if !self.active.iter().any(|skip| self.is_loop(skip)) {
            let (is_first, zero) = (self.is_stage(FIRST_STAGE), self.exprs.number(0));
            let guards = self.exprs.conditions(&[is_first]);
            self.step(guards, StepKind::Assign(self.next_helper(), zero));
        }
        let sum = self.helper("sum", |exprs, before| exprs.binary(Op::Add, before, value));
        self.sums.insert(key, sum);
        sum
    }

    fn next_helper(&self) -> u16 {
        FIRST_HELPER + self.result.helpers.len() as u16
    }

    /// A new variable, which gets what `assigned` makes of its value.
    pub(super) fn helper(&mut self, name: &'static str, assigned: impl FnOnce(&mut Exprs, Expr) -> Expr) -> Expr {
        let number = self.next_helper();
        self.result.helpers.push(name);
        let before = self.current(number);
        let (value, guards) = (assigned(self.exprs, before), self.early_guards());
        self.step(guards, StepKind::Assign(number, value));
        self.change(number);
        self.current(number)
    }

    /// A compiler's own parameters are used over and over. One that is set and then read for long was the author's.
    pub(super) fn name_lasting_parameters(&mut self) {
        for (number, parameter) in self.parameters.iter().enumerate() {
            let is_plain = matches!(parameter.history[..], [(_, value)] if self.exprs.facts(value).size == 1);
            let is_lasting = parameter.late_readings >= if is_plain { 8 } else { 4 } && !parameter.is_used_again;
            self.learnt.kept |= u128::from(is_lasting) << number & !self.result.sprite_numbers;
        }
    }
}
