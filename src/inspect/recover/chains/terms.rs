//! The terms of a switch, as expressions.

use super::filling::Need;
use super::order::{self, IS_WRITE};
use super::registers::{Use, each_register, high_bit};
use super::{BlockId, Body, Target};
use crate::graph::{Operand, Switch, Term};
use crate::grf::actions::Field;
use crate::inspect::recover::values::{Expr, ExprList, Exprs, Facts, Node, Op, Read};
use crate::inspect::recover::{Recovery, Unsayable, patchpack};
use crate::spec::{FAILED_PROCEDURE, Feature, Operator, Scope, can_be_lacking, special};

pub const FIRST_INPUT: u32 = 0x100;
/// Past this many parts, the values of registers are no longer put into an expression.
const MOST_PARTS: u32 = 900;

/// Why a switch cannot be read in the way that was tried.
pub enum Stop {
    /// It takes a step for each thing that the file does.
    StepByStep,
    /// NML has no words for it.
    Nfo,
    Unsayable(Unsayable),
}

impl From<Unsayable> for Stop {
    fn from(unsayable: Unsayable) -> Stop {
        Stop::Unsayable(unsayable)
    }
}

/// A switch while its terms are read.
pub struct Run {
    pub node: usize,
    pub feature: Feature,
    pub scope: Option<Scope>,
    pub bits: u32,
    /// Values wait in free registers, so that nothing moves past anything else.
    pub is_stepwise: bool,
    /// One of its terms reads the value of the last switch, which every call changes.
    pub reads_last: bool,
    /// How deep its calls nest.
    pub height: u32,
    pub steps: Vec<Expr>,
    pub value: Expr,
    /// The value so far is in a register, so nothing is lost if the next term replaces it.
    pub is_parked: bool,
    /// What it has put into NML's own registers.
    pub registers: Vec<(u8, Expr)>,
    /// The variables that it has read so far, as far as they can be unavailable.
    pub doubtful: Vec<Node>,
    /// For a station, what has had to be there for its terms so far, and how much of that for each of those registers.
    pub needs: Vec<Need>,
    pub needed: Vec<(u8, usize)>,
    /// Those of them that a procedure has filled since.
    pub overwritten: u128,
    pub parameters: u128,
    pub clobbers: u128,
    pub writes: Vec<u128>,
}

impl Run {
    fn order(&self) -> u32 {
        self.writes.len() as u32
    }
}

impl Recovery<'_> {
    pub(super) fn terms(&mut self, run: &mut Run, switch: &Switch<Field>, skipped: usize) -> Result<(), Stop> {
        let terms = &self.graph.groups.terms[switch.terms][skipped..];
        // The condition and the factor, if the last term has multiplied one by a constant.
        let mut scaled = None;
        for (index, term) in terms.iter().enumerate() {
            let operator = if index == 0 { Operator::Then } else { term.operator };
            let operand = self.operand(run, term, operator, &terms[index + 1..])?;
            let (before, constant) = (run.value, self.exprs.constant(operand));
            let value = match (operator, scaled.take(), constant) {
                (Operator::Then, ..) => operand,
                (Operator::StoreTemp | Operator::StorePerm, ..) => {
                    self.store(run, operator == Operator::StorePerm, operand)?;
                    continue;
                }
                // This is how NML chooses between two constants.
                (Operator::Add, Some((condition, factor)), Some(otherwise)) if run.bits == 32 => {
                    let then = self.exprs.number(otherwise.wrapping_add(factor));
                    self.exprs.choice(condition, then, operand)
                }
                _ => self.combine(run, operator, operand)?,
            };
            let is_condition = self.exprs.is_condition(before) && !self.exprs.facts(before).is_load_time;
            scaled = constant.filter(|_| operator == Operator::Multiply && is_condition).map(|by| (before, by));
            (run.value, run.is_parked) = (self.exprs.apply(Op::And, value, u32::MAX >> (32 - run.bits)), false);
            if self.exprs.facts(run.value).size > MOST_PARTS {
                self.set_aside(run)?;
            }
        }
        Ok(())
    }

    /// Ends the value so far, and keeps it as a step if computing it can make any difference.
    pub(super) fn discard(&mut self, run: &mut Run) {
        if !run.is_parked && (self.exprs.facts(run.value).stores || self.can_be_unavailable(run.value)) {
            run.steps.push(run.value);
        }
        run.is_parked = true;
    }

    /// A variable that is unavailable ends its switch.
    pub(super) fn can_be_unavailable(&self, expr: Expr) -> bool {
        self.exprs.contains(expr, |node| matches!(node, Node::Variable(read) if can_be_lacking(read.number)))
    }

    pub(in crate::inspect::recover) fn can_fail(&self, steps: &[Expr]) -> bool {
        steps.iter().any(|&step| self.can_be_unavailable(step))
    }

    /// Stores a value as a step of its own, and gives what loads it again.
    fn through_register(&mut self, run: &mut Run, value: Expr, wanted: Use) -> Result<Expr, Stop> {
        if !run.is_stepwise {
            return Err(Stop::StepByStep);
        }
        let register = self.free_register(wanted)?;
        let number = self.exprs.number(register.into());
        let store = self.stored(run, false, value, number);
        run.steps.push(store);
        Ok(self.loaded(register, run.order()))
    }

    fn set_aside(&mut self, run: &mut Run) -> Result<(), Stop> {
        if !self.exprs.facts(run.value).is_load_time {
            run.value = self.through_register(run, run.value, Use::Value(run.height, false))?;
        }
        Ok(())
    }

    fn stored(&mut self, run: &mut Run, is_permanent: bool, value: Expr, register: Expr) -> Expr {
        let store = self.exprs.add(Node::Store { is_permanent, value, register, order: run.order() });
        run.writes.push(order::written_by(is_permanent, self.exprs.constant(register)));
        store
    }

    fn store(&mut self, run: &mut Run, is_permanent: bool, place: Expr) -> Result<(), Stop> {
        let (value, mut place) = (self.exprs.with_sign(run.value, run.bits), place);
        match (is_permanent, self.exprs.constant(place)) {
            (true, _) if !run.scope.is_some_and(Scope::has_persistent_storage) => return Err(Stop::Nfo),
            // The game has no such registers.
            (true, Some(0x100..)) | (false, Some(0x110..)) => return Ok(()),
            (false, Some(register @ ..0x100)) => match self.named_register(run.feature, register as u8)? {
                Some(named @ 0x80..) => {
                    self.share_registers(run.feature, high_bit(named));
                    return Ok(());
                }
                Some(named) => place = self.exprs.number(named.into()),
                None => return self.park(run, register as u8, value),
            },
            _ => {}
        }
        let store = self.stored(run, is_permanent, value, place);
        (run.value, run.is_parked) = (self.exprs.apply(Op::And, store, u32::MAX >> (32 - run.bits)), false);
        Ok(())
    }

    fn park(&mut self, run: &mut Run, register: u8, mut value: Expr) -> Result<(), Stop> {
        if run.is_stepwise && !self.exprs.facts(value).is_load_time {
            value = self.through_register(run, value, Use::InPlaceOf(register))?;
            run.value = self.exprs.apply(Op::And, value, u32::MAX >> (32 - run.bits));
        }
        run.registers.retain(|known| known.0 != register);
        run.registers.push((register, value));
        run.needed.extend((run.feature == Feature::Stations).then_some((register, run.needs.len())));
        run.overwritten &= !high_bit(register);
        run.clobbers |= high_bit(register);
        run.is_parked = true;
        Ok(())
    }

    /// What one of NML's own registers holds now.
    fn held(&mut self, run: &mut Run, register: u8) -> Expr {
        self.share_registers(run.feature, run.overwritten & high_bit(register));
        run.registers.iter().find(|known| known.0 == register).map(|known| known.1).unwrap_or_else(|| {
            run.parameters |= high_bit(register);
            self.exprs.add(Node::Argument(register))
        })
    }

    pub(super) fn arguments(&mut self, run: &mut Run, block: BlockId) -> ExprList {
        let wanted = each_register(self.blocks[block].effects.parameters);
        let arguments: Vec<Expr> = wanted.map(|register| self.held(run, register)).collect();
        self.exprs.list(&arguments)
    }

    fn combine(&mut self, run: &mut Run, operator: Operator, mut operand: Expr) -> Result<Expr, Stop> {
        use Operator::*;
        // Action D, which computes what is known while loading, would shift the other way for a negative count.
        if matches!(operator, ShiftLeft | ShiftRight | ShiftRightUnsigned) && self.exprs.facts(operand).is_load_time {
            operand = self.exprs.apply(Op::And, operand, 31);
        }
        let has_sign = matches!(operator, Min | Max | Divide | Remainder | Compare | ShiftRight);
        if has_sign {
            let left = self.exprs.with_sign(run.value, run.bits);
            operand = self.exprs.with_sign(operand, run.bits);
            return Ok(self.exprs.binary(Exprs::of_operator(operator).unwrap_or(Op::Add), left, operand));
        }
        let have_no_sign = self.exprs.has_no_sign(run.value) && self.exprs.has_no_sign(operand);
        let op = match operator {
            MinUnsigned if self.exprs.constant(operand) == Some(1) => return Ok(self.exprs.truth(run.value)),
            MinUnsigned | MaxUnsigned => {
                // With the highest bit flipped, the order with a sign is the one without.
                let flip = if have_no_sign { 0 } else { 1 << 31 };
                let [mut left, right] = [run.value, operand].map(|side| self.exprs.apply(Op::Xor, side, flip));
                // While loading, NML compares by subtracting, which would overflow for numbers that are so far apart.
                let is_folded = [left, right].iter().all(|&side| self.exprs.constant(side).is_some());
                if flip != 0 && !is_folded && [left, right].iter().all(|&side| self.exprs.facts(side).is_load_time) {
                    left = self.only_in_switch(left);
                }
                let chosen = self.exprs.binary(if operator == MinUnsigned { Op::Min } else { Op::Max }, left, right);
                return Ok(self.exprs.apply(Op::Xor, chosen, flip));
            }
            DivideUnsigned | RemainderUnsigned => {
                let op = if operator == DivideUnsigned { Op::Divide } else { Op::Remainder };
                return self.exprs.divide_unsigned(op, run.value, operand).ok_or(Stop::Nfo);
            }
            _ => Exprs::of_operator(operator).unwrap_or(Op::Add),
        };
        Ok(self.exprs.binary(op, run.value, operand))
    }

    /// The same value, but in a form that NML cannot work out while loading.
    pub(super) fn only_in_switch(&mut self, value: Expr) -> Expr {
        let zero = self.variable_bits(special::CONSTANT, 0, 0);
        self.exprs.binary(Op::Add, zero, value)
    }

    fn operand(
        &mut self,
        run: &mut Run,
        term: &Term<Field>,
        operator: Operator,
        rest: &[Term<Field>],
    ) -> Result<Expr, Stop> {
        if patchpack::may_be_mapped(term) {
            return Err(Stop::Nfo);
        }
        let fills = self.loading.fills(run.node);
        let (mask, shift) = (fills.value(term.mask, &mut self.exprs), term.shift.known().ok_or(Stop::Nfo)?);
        let adjust =
            term.adjust.map(|it| ([it.add, it.divisor].map(|it| fills.value(it, &mut self.exprs)), it.remainder));
        let is_indirect = matches!(term.operand, Operand::Variable(special::INDIRECT, _));
        let is_call = matches!(term.operand, Operand::Procedure(_));
        if operator == Operator::Then && !is_indirect {
            self.discard(run);
        } else if run.is_stepwise && (is_call || self.exprs.facts(run.value).stores) {
            self.set_aside(run)?;
        }
        let field = self.exprs.constant(mask).unwrap_or(u32::MAX) & u32::MAX >> shift;
        let mut read =
            Read { number: 0, parameter: None, shift: shift as u8, mask: field, inputs: ExprList::default(), order: 0 };
        let (mut value, mut is_whole) = (self.exprs.number(u32::MAX), true);
        match term.operand {
            Operand::Procedure(_) => value = self.call(run, term)?,
            Operand::Variable(special::CONSTANT, _) => {}
            Operand::Variable(special::INDIRECT, number) => {
                read.number = number.known().ok_or(Stop::Nfo)? as u8;
                (value, is_whole) = (self.indirect(run, read, operator, rest)?, false);
            }
            Operand::Variable(number, parameter) => {
                let parameter = parameter.known().ok_or(Stop::Nfo)? as u8;
                match self.storage(run, number, parameter)? {
                    Ok(known) => value = known,
                    Err(parameter) => {
                        let parameter = special::WITH_PARAMETER.contains(&number).then_some(parameter);
                        (read.number, read.parameter) = (number, parameter.map(|it| self.exprs.number(it.into())));
                        (value, is_whole) = (self.variable(run, read), false);
                    }
                }
            }
        }
        run.doubtful.extend(Some(self.exprs[value]).filter(|_| !is_whole && can_be_lacking(read.number)));
        if run.feature == Feature::Stations && !is_whole {
            self.add_needs(value, &mut run.needs);
        }
        if is_whole {
            value = self.exprs.apply(Op::ShiftRightUnsigned, value, shift);
        }
        value =
            if self.exprs.constant(value) == Some(u32::MAX) { mask } else { self.exprs.binary(Op::And, value, mask) };
        if let Some((operands, is_remainder)) = adjust {
            let [signed, add, by] = [value, operands[0], operands[1]].map(|it| self.exprs.with_sign(it, run.bits));
            let sum = self.exprs.binary(Op::Add, signed, add);
            // Here the game takes a divisor of 0 for 1.
            let by = if self.exprs.constant(by) == Some(0) { self.exprs.number(1) } else { by };
            value = self.exprs.binary(if is_remainder { Op::Remainder } else { Op::Divide }, sum, by);
            value = self.exprs.apply(Op::And, value, u32::MAX >> (32 - run.bits));
        }
        let is_text = |id: &u32| operator != Operator::And && self.texts.is_likely_meant(*id, operator);
        Ok(self.exprs.constant(value).filter(is_text).map_or(value, |id| self.exprs.add(Node::Text(id as u16))))
    }

    /// The expression of a register or a parameter, or else the parameter with which NML is to read the variable.
    fn storage(&mut self, run: &mut Run, number: u8, parameter: u8) -> Result<Result<Expr, u8>, Stop> {
        Ok(match number {
            special::TEMPORARY => match self.named_register(run.feature, parameter)? {
                Some(named) => Err(named),
                None => Ok(self.held(run, parameter)),
            },
            special::PARAMETER if parameter < crate::spec::parameter::FIRST_VARIABLE => {
                let is_plain = parameter < crate::nml::model::USER_PARAMETERS;
                self.loading.given |= u128::from(is_plain) << parameter;
                match self.loading.final_value(parameter, run.node, &mut self.exprs) {
                    Some(value) => Ok(value),
                    _ if is_plain => Err(parameter),
                    _ => {
                        let what = "a switch reads a parameter that NML has no number for";
                        return Err(Unsayable::at(&self.graph.nodes[run.node], what).into());
                    }
                }
            }
            _ => Err(parameter),
        })
    }

    /// Takes back the last stores if they only fill the registers in which the variable expects its arguments.
    fn variable(&mut self, run: &mut Run, mut read: Read) -> Expr {
        let count = self.input_count(run.scope, read);
        let first = run.steps.len().saturating_sub(count);
        let input = |(index, &step): (u32, &Expr)| match self.exprs[step] {
            Node::Store { is_permanent: false, value, register, order }
                if self.exprs.constant(register) == Some(FIRST_INPUT + index)
                    && (order + count as u32, self.exprs.facts(value).stores) == (run.order() + index, false) =>
            {
                Some(value)
            }
            _ => None,
        };
        let inputs: Option<Vec<Expr>> = (0..).zip(&run.steps[first..]).map(input).collect();
        if let Some(inputs) = inputs.filter(|inputs| count > 0 && inputs.len() == count && !run.is_stepwise) {
            let with_inputs = Read { inputs: self.exprs.list(&inputs), order: run.order() - count as u32, ..read };
            if self.has_name(run.scope, with_inputs) {
                run.steps.truncate(first);
                run.writes.truncate(with_inputs.order as usize + 1);
                return self.exprs.add_with(Node::Variable(with_inputs), |facts| Facts { stores: true, ..facts });
            }
        }
        read.order = if order::cannot_pass(read, &self.exprs) == 0 { 0 } else { run.order() };
        self.exprs.add(Node::Variable(read))
    }

    /// A variable whose parameter is the value so far.
    fn indirect(&mut self, run: &mut Run, read: Read, operator: Operator, rest: &[Term<Field>]) -> Result<Expr, Stop> {
        let (argument, order) = (run.value, run.order());
        let direct = Read { parameter: Some(argument), order, ..read };
        let is_plain = self.exprs.constant(argument).is_some_and(|it| it < 0x80) && (0x60..0x7B).contains(&read.number);
        if is_plain || operator == Operator::Then && !run.is_stepwise && self.has_name(run.scope, direct) {
            return Ok(self.exprs.add(Node::Variable(direct)));
        }
        // NML gives such a variable the value of the step before, so nothing else of its own step may come first.
        let mut same_step = rest.iter().take_while(|term| term.operator != Operator::Then);
        let comes_first = operator == Operator::Then
            && same_step.all(|term| {
                matches!(term.operand, Operand::Variable(special::CONSTANT, _))
                    && (term.operator != Operator::StoreTemp || !(0x80..0x100).contains(&term.mask.value))
            });
        if !comes_first {
            self.set_aside(run)?;
        }
        run.steps.push(run.value);
        let parameter = Some(self.exprs.number(read.number.into()));
        let read = Read { number: special::INDIRECT, parameter, order: run.order(), ..read };
        let value = self.exprs.add(Node::Variable(read));
        if comes_first { Ok(value) } else { self.through_register(run, value, Use::Value(run.height, true)) }
    }

    fn call(&mut self, run: &mut Run, term: &Term<Field>) -> Result<Expr, Stop> {
        let block = match self.procedure(run.node, run.feature, term)? {
            Target::Block(block, _) => block,
            Target::Result(value) => return Ok(value),
            Target::Fail | Target::Own => return Ok(self.exprs.number(FAILED_PROCEDURE)),
        };
        if !matches!(self.blocks[block].body, Body::Switch(_) | Body::Random(_) | Body::Nfo(_)) {
            return Ok(self.exprs.number(FAILED_PROCEDURE));
        }
        let (arguments, effects) = (self.arguments(run, block), self.blocks[block].effects);
        run.overwritten |= effects.clobbers;
        let writes = effects.writes | if run.reads_last { order::LAST_RESULT } else { 0 };
        // What a station's procedure leaves in NML's registers is for its layouts, so the call must stay.
        let stores = writes != 0 || effects.clobbers != 0 && self.blocks.left_behind.contains_key(&block);
        let order = run.order() | if stores { IS_WRITE } else { 0 };
        run.writes.extend(stores.then_some(writes));
        Ok(self
            .exprs
            .add_with(Node::Call(block, arguments, order), |facts| Facts { stores: facts.stores | stores, ..facts }))
    }
}
