//! Writes the terms of a switch anew, one at a time, with what is known of each value.
//!
//! It only ever makes a term simpler, or lets it ignore those before it. `liveness` then drops what nothing needs.

use super::facts::{Facts, Subject, Variable};
use super::liveness::Registers;
use super::nodes::{Node, Nodes, RESULT_BITS, Source, Switch, Target, Term};
use super::range::Range;
use super::table::Table;
use super::threading;
use crate::spec::Feature;
use crate::spec::Operator::{self, *};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A value that takes so many terms is read again from a register that has it.
const WORTH_A_REGISTER: u32 = 3;
/// One that takes so many and depends on one small variable is looked up in a switch.
const WORTH_A_TABLE: u32 = 6;
const SMALL_VARIABLE: u32 = 64;
/// A switch with so few terms is copied into each of its users.
const SHORT: usize = 5;
/// Nothing more is taken into a switch that has so many.
const MOST_TERMS: usize = 2000;
const MOST_DEPTH: u32 = 8;

#[derive(Clone)]
struct Value {
    /// Values with the same number are equal.
    number: u32,
    range: Range,
    /// How many terms it has taken.
    cost: u32,
    function: Option<Rc<Function>>,
}

/// A value for each that one variable can have.
struct Function {
    input: Term,
    /// The number of the variable's value, and its least.
    number: u32,
    low: u32,
    outputs: Vec<u32>,
}

#[derive(PartialEq, Eq, Hash)]
enum Origin {
    Number(u32),
    /// With a count of the changes that it may depend on, and the number of its parameter or its register.
    Read(Term, u32, u32),
    Operation(Operator, u32, u32),
    Unknown(usize),
}

pub struct Evaluation<'n> {
    nodes: &'n mut Nodes,
    /// How many users each node has. Without it, no other switch is taken in.
    users: Option<&'n [u32]>,
    feature: Feature,
    /// `None` as long as no term cares.
    of_parent: Option<bool>,
    facts: Facts,
    /// Each with the value before it.
    terms: Vec<(Term, Value)>,
    value: Value,
    /// What the registers hold, in the order in which they got it.
    held: Vec<(u8, Value)>,
    numbers: FxHashMap<Origin, u32>,
    /// Counts of all stores so far, and of those that variables can depend on.
    stores: u32,
    disturbances: u32,
    depth: u32,
}

/// The switch with simpler terms and ways out. Some of its terms may be needless.
pub fn evaluate(switch: &Switch, facts: Facts, nodes: &mut Nodes, users: Option<&[u32]>) -> Switch {
    let after_failure = facts.after_failure();
    let mut evaluation = Evaluation {
        nodes,
        users,
        feature: switch.feature,
        of_parent: None,
        facts,
        terms: Vec::with_capacity(switch.terms.len()),
        value: Value { number: u32::MAX, range: Range::ALL, cost: 0, function: None },
        held: Vec::new(),
        numbers: FxHashMap::default(),
        stores: 0,
        disturbances: 0,
        depth: 0,
    };
    let (mut table, mut on_failure) = (evaluation.switch(switch), switch.on_failure);
    while !evaluation.can_fail()
        && let Some(next) = table.only().and_then(|only| evaluation.joinable(only))
    {
        (table, on_failure) = (evaluation.switch(&next), next.on_failure);
    }
    let on_failure = on_failure.filter(|_| evaluation.can_fail());
    Switch {
        of_parent: evaluation.of_parent == Some(true),
        terms: evaluation.terms.into_iter().map(|term| term.0).collect(),
        table,
        on_failure: on_failure.map(|target| threading::follow(target, &after_failure, nodes)),
        ..*switch
    }
}

fn is_commutative(operator: Operator) -> bool {
    matches!(operator, Add | Multiply | And | Or | Xor | Min | Max | MinUnsigned | MaxUnsigned)
}

impl Evaluation<'_> {
    fn of_parent(&self) -> bool {
        self.of_parent == Some(true)
    }

    fn can_fail(&self) -> bool {
        self.terms.iter().any(|term| term.0.can_fail)
    }

    /// The switch that a target is, if its terms can follow those so far and that is worth their bytes.
    fn joinable(&self, target: Target) -> Option<Switch> {
        let (id, next) = self.nodes.free_switch(target)?;
        let is_cheap = self.users?.get(id.index()) == Some(&1) || next.terms.len() + next.table.len() <= SHORT + 1;
        let fits = self.of_parent.is_none_or(|own| own == next.of_parent) || !next.terms.iter().any(Term::needs_scope);
        (is_cheap && fits && self.terms.len() < MOST_TERMS && self.depth < MOST_DEPTH).then(|| next.clone())
    }

    fn add_terms(&mut self, switch: &Switch) {
        if switch.terms.iter().any(Term::needs_scope) {
            self.of_parent = Some(switch.of_parent);
        }
        switch.terms.iter().for_each(|&term| self.add(term));
    }

    /// Adds a switch's terms, and gives its table.
    fn switch(&mut self, switch: &Switch) -> Table {
        self.add_terms(switch);
        let mut table = switch.table.clone();
        if table.computes() {
            self.look_up();
        } else {
            table = self.unwound(table);
        }
        let subject = self.terms.last().and_then(|last| Subject::of(&[last.0], self.of_parent()));
        let users = self.users;
        let takes_in = |target, pieces| {
            let has_one_user =
                matches!((target, users), (Target::Node(id), Some(users)) if users.get(id.index()) == Some(&1));
            has_one_user || pieces <= 3
        };
        threading::follow_all(&table, (subject, self.value.range), &mut self.facts, self.nodes, takes_in)
    }

    /// Lets the table do the last steps, as far as they only turn one number into another.
    fn unwound(&mut self, mut table: Table) -> Table {
        while let Some((last, before)) = self.terms.last().filter(|last| !last.0.is_store() && last.0.operator != Then)
            && let Some(earlier) = last.as_constant().and_then(|it| table.before(last.operator, it, before.range))
            && earlier.len() <= table.len() + 2
        {
            (table, self.value) = (earlier, before.clone());
            self.terms.pop();
        }
        if let Some(function) = self.steady_function().filter(|_| self.value.cost > 1) {
            let direct =
                Table::new((function.low..).zip(&function.outputs).map(|(input, &output)| (input, table.at(output))));
            if direct.len() <= table.len() + self.value.cost as usize {
                self.add(function.input);
                return direct;
            }
        }
        table
    }

    /// The function that the value is, if its variable would still read the same.
    fn steady_function(&mut self) -> Option<Rc<Function>> {
        let function = self.value.function.clone()?;
        (self.operand(&mut { function.input }).number == function.number).then_some(function)
    }

    /// Puts a call of a table in the place of a long calculation from one small variable.
    fn look_up(&mut self) {
        let Some(function) = self.steady_function().filter(|_| self.value.cost >= WORTH_A_TABLE) else { return };
        let results =
            function.outputs.iter().map(|&output| self.nodes.result(output).filter(|_| output <= RESULT_BITS));
        let Some(results) = results.collect::<Option<Vec<_>>>() else { return };
        let switch = Switch {
            feature: self.feature,
            of_parent: self.of_parent() && function.input.needs_scope(),
            size: 4,
            is_fixed: false,
            terms: vec![function.input],
            table: Table::new((function.low..).zip(results)),
            on_failure: None,
        };
        let call = Source::Call(Target::Node(self.nodes.add(Node::Switch(switch))));
        self.push(Term::new(Then, call), Value { cost: WORTH_A_REGISTER, ..self.value.clone() });
    }

    fn add(&mut self, mut term: Term) {
        if let Some(called) = term.called() {
            let called = threading::follow(called, &self.facts, self.nodes);
            term.source = Source::Call(called);
            if self.inline(term, called) {
                return;
            }
        }
        let operand = self.operand(&mut term);
        let is_pure = !term.can_fail && term.called().is_none_or(|called| !self.nodes.summary(called).has_effects);
        if let Some(number) = operand.range.known().filter(|_| is_pure) {
            term = Term::constant(term.operator, number);
        }
        if term.is_store() { self.store(term) } else { self.calculate(term, operand, is_pure) }
    }

    /// Whether the procedure's own terms have taken the place of the call.
    fn inline(&mut self, call: Term, called: Target) -> bool {
        let is_whole = call.operator == Then && call.adjust.is_none();
        let Some(procedure) = is_whole.then(|| self.joinable(called)).flatten() else { return false };
        let last = match procedure.table.only().filter(|_| procedure.on_failure.is_none()) {
            None | Some(Target::Node(_)) => return false,
            Some(Target::Computed) => Term::constant(And, RESULT_BITS),
            Some(result) => Term::constant(Then, self.nodes.summary(result).results.low),
        };
        self.depth += 1;
        self.add_terms(&procedure);
        self.depth -= 1;
        for term in [last, Term::constant(ShiftRightUnsigned, call.shift.into()), Term::constant(And, call.mask)] {
            self.add(term);
        }
        true
    }

    fn value(&mut self, origin: Origin, range: Range, cost: u32) -> Value {
        let (origin, next) = (range.known().map_or(origin, Origin::Number), self.numbers.len() as u32);
        Value { number: *self.numbers.entry(origin).or_insert(next), range, cost, function: None }
    }

    fn register(&mut self, register: u8) -> Value {
        if let Some(held) = self.held.iter().find(|held| held.0 == register) {
            return held.1.clone();
        }
        let value = self.value(Origin::Unknown(self.numbers.len()), self.facts.get(Subject::Register(register)), 1);
        self.held.push((register, value.clone()));
        value
    }

    fn holder(&self, value: &Value) -> Option<u8> {
        self.held.iter().find(|held| held.1.number == value.number).map(|held| held.0)
    }

    /// What a term reads. It may be changed to read the same more simply.
    fn operand(&mut self, term: &mut Term) -> Value {
        let (range, variable);
        (range, term.can_fail) = self.facts.operand(term, self.of_parent(), self.nodes);
        variable = Variable::of(term, self.of_parent());
        let (changes, argument) = match term.source {
            Source::Constant | Source::Loaded(_) => (0, 0),
            Source::Register(register) => {
                let held = self.register(register);
                term.source = Source::Register(self.holder(&held).unwrap_or(register));
                if term.shift == 0 && term.adjust.is_none() && held.range.is_kept_by(And, term.mask) {
                    term.mask = u32::MAX;
                    return held;
                }
                (0, held.number)
            }
            Source::Variable(..) if variable.is_some_and(|variable| !variable.can_be_disturbed()) => (0, 0),
            Source::Variable(..) => (self.disturbances, 0),
            Source::Indirect(_) => (self.stores, self.value.number),
            Source::Call(called) => match self.nodes.summary(called) {
                summary if summary.has_effects => return self.value(Origin::Unknown(self.numbers.len()), range, 1),
                summary if summary.reads == Registers::NONE => (self.disturbances, 0),
                _ => (self.stores, 0),
            },
        };
        let input = Term { operator: Then, can_fail: false, ..*term };
        let cost = if term.called().is_some() { WORTH_A_REGISTER } else { 1 };
        let mut value = self.value(Origin::Read(input, changes, argument), range, cost);
        if let Some(each) = range.each(SMALL_VARIABLE).filter(|_| variable.is_some() && range.known().is_none()) {
            value.function =
                Some(Rc::new(Function { input, number: value.number, low: range.low, outputs: each.collect() }));
        }
        value
    }

    fn combined(&mut self, operator: Operator, operand: &Value) -> Value {
        let left = self.value.clone();
        match (operator, operand.range.known()) {
            (Then, _) => return operand.clone(),
            (_, Some(number)) if left.range.is_kept_by(operator, number) => return left,
            _ => {}
        }
        let function = combined_function(operator, &left, operand);
        let range = match &function {
            Some(function) => Range::around(function.outputs.iter().copied()),
            None => left.range.apply(operator, operand.range),
        };
        let mut numbers = [left.number, operand.number];
        if is_commutative(operator) {
            numbers.sort_unstable();
        }
        let value = self.value(
            Origin::Operation(operator, numbers[0], numbers[1]),
            range,
            left.cost.saturating_add(operand.cost),
        );
        Value { function: function.filter(|_| range.known().is_none()).map(Rc::new), ..value }
    }

    fn calculate(&mut self, term: Term, operand: Value, is_pure: bool) {
        let (operator, result) = (term.operator, self.combined(term.operator, &operand));
        let is_indirect = matches!(term.source, Source::Indirect(_));
        if is_pure && result.number == self.value.number {
            return;
        }
        if let Some(number) = result.range.known().filter(|_| is_pure) {
            return self.push(Term::constant(Then, number), Value { cost: 1, ..result });
        }
        if let Some(register) = self.holder(&result).filter(|_| is_pure && result.cost >= WORTH_A_REGISTER) {
            return self.push(Term::new(Then, Source::Register(register)), result);
        }
        // With the constant second, the next step can often drop it or take it into a mask.
        if let Some(number) = self.value.range.known().filter(|_| is_commutative(operator) && !is_indirect) {
            self.push(Term { operator: Then, ..term }, operand);
            return self.add(Term::constant(operator, number));
        }
        if is_pure && self.take_into_last(term, &operand) {
            self.value = result;
        } else {
            self.push(term, result);
        }
    }

    /// Whether the last term, which has started a new value, could be changed to do this step too.
    fn take_into_last(&mut self, term: Term, operand: &Value) -> bool {
        let Some((last, before)) = self.terms.last_mut().filter(|last| last.0.operator == Then) else { return false };
        let has_mask = last.adjust.is_none() && !matches!(last.source, Source::Constant | Source::Loaded(_));
        match (term.operator, term.as_constant()) {
            (And, Some(mask)) if has_mask => last.mask &= mask,
            (ShiftRightUnsigned, Some(by @ ..32)) if has_mask && u32::from(last.shift) + by < 32 => {
                (last.shift, last.mask) = (last.shift + by as u8, last.mask >> by);
            }
            // The operand is the value that the last term has put aside.
            (operator, _) if is_commutative(operator) && before.number == operand.number => last.operator = operator,
            _ => return false,
        }
        true
    }

    fn store(&mut self, term: Term) {
        let register = term.stored_register();
        if register.is_some_and(|register| self.register(register).number == self.value.number) {
            return;
        }
        self.look_up();
        self.push(term, self.value.clone());
        self.held.extend(register.map(|register| (register, self.value.clone())));
    }

    fn push(&mut self, term: Term, result: Value) {
        self.facts.note(&term, self.of_parent(), self.value.range, self.nodes);
        let effects = self.nodes.effects(&term);
        if effects.has_effects {
            self.held.retain(|held| !effects.writes.contains(held.0));
            self.stores += 1;
            self.disturbances += u32::from(effects.disturbs);
        }
        self.terms.push((term, std::mem::replace(&mut self.value, result)));
    }
}

/// `None` unless both values are constants or functions of the same variable.
fn combined_function(operator: Operator, left: &Value, right: &Value) -> Option<Function> {
    let shape = left.function.as_ref().or(right.function.as_ref())?;
    let output = |value: &Value, index: usize| match &value.function {
        Some(own) => ((own.number, own.low, own.outputs.len()) == (shape.number, shape.low, shape.outputs.len()))
            .then(|| own.outputs[index]),
        None => value.range.known(),
    };
    let outputs =
        (0..shape.outputs.len()).map(|index| Some(operator.apply(output(left, index)?, output(right, index)?, 4)));
    Some(Function { outputs: outputs.collect::<Option<_>>()?, ..**shape })
}
