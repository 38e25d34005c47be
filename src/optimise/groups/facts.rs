//! What is known at one point of a chain, whichever way has led there.

use super::nodes::{Nodes, Source, Term, is_global};
use super::range::Range;
use crate::spec::{Operator, special};

/// More are not kept, so that a long chain stays quick.
const MOST_FACTS: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Register(u8),
    /// With its shift and its mask.
    Variable(Variable, u8, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    of_parent: bool,
    number: u8,
    parameter: u8,
}

/// Sorted. A variable that stands here has been read, so it is available.
#[derive(Clone, Default)]
pub struct Facts(Vec<(Subject, Range)>);

impl Variable {
    /// `None` unless the term reads a variable that keeps its value from one switch to the next.
    pub fn of(term: &Term, of_parent: bool) -> Option<Variable> {
        let Source::Variable(number, parameter) = term.source else { return None };
        (number != special::LAST_RESULT).then_some(Variable {
            of_parent: of_parent && !is_global(number),
            number,
            parameter,
        })
    }

    /// Whether it can depend on persistent storage, or on the registers from 100 up.
    pub fn can_be_disturbed(self) -> bool {
        special::WITH_PARAMETER.contains(&self.number) && self.number != special::PARAMETER
    }
}

impl Subject {
    /// What a term's operand is, if a fact about the one is a fact about the other.
    fn read_by(term: &Term, of_parent: bool) -> Option<Subject> {
        match term.source {
            _ if term.adjust.is_some() => None,
            Source::Register(register) => {
                ((term.shift, term.mask) == (0, u32::MAX)).then_some(Subject::Register(register))
            }
            _ => Some(Subject::Variable(Variable::of(term, of_parent)?, term.shift, term.mask)),
        }
    }

    /// Whether it is the number of the callback, or the low bits of that.
    pub fn is_callback(self) -> bool {
        matches!(self, Subject::Variable(Variable { number: special::CALLBACK, .. }, 0, _))
    }

    /// What the value of these terms is.
    pub fn of(terms: &[Term], of_parent: bool) -> Option<Subject> {
        Subject::read_by(terms.last().filter(|last| last.operator == Operator::Then)?, of_parent)
    }
}

impl Facts {
    fn place(&self, subject: Subject) -> Result<usize, usize> {
        self.0.binary_search_by_key(&subject, |fact| fact.0)
    }

    pub fn get(&self, subject: Subject) -> Range {
        self.place(subject).map_or(Range::ALL, |index| self.0[index].1)
    }

    pub fn set(&mut self, subject: Subject, range: Range) {
        match self.place(subject) {
            Ok(index) => self.0[index].1 = range,
            Err(index) if self.0.len() < MOST_FACTS => self.0.insert(index, (subject, range)),
            Err(_) => {}
        }
    }

    /// Lets `work` see what holds if a switch's value is among these.
    pub fn given<T>(&mut self, subject: Option<Subject>, values: Range, work: impl FnOnce(&mut Facts) -> T) -> T {
        let Some(subject) = subject else { return work(self) };
        let before = self.get(subject);
        self.set(subject, values);
        let result = work(self);
        self.set(subject, before);
        result
    }

    /// Keeps only what also holds on another way.
    pub fn join(&mut self, other: &Facts) {
        self.0.retain_mut(|(subject, range)| {
            other.place(*subject).map(|index| *range = range.join(other.0[index].1)).is_ok()
        });
    }

    /// What still holds wherever a switch may fail, if these are the facts before it.
    pub fn after_failure(&self) -> Facts {
        let lasts = |fact: &&(Subject, Range)| matches!(fact.0, Subject::Variable(variable, ..) if !variable.can_be_disturbed());
        Facts(self.0.iter().filter(lasts).copied().collect())
    }

    /// The callback is this one or a later one.
    pub fn least_callback(&self) -> u32 {
        self.0.iter().filter(|fact| fact.0.is_callback()).map(|fact| fact.1.low).max().unwrap_or(0)
    }

    fn has_read(&self, variable: Variable) -> bool {
        let first = self.place(Subject::Variable(variable, 0, 0)).unwrap_or_else(|index| index);
        matches!(self.0.get(first), Some((Subject::Variable(read, ..), _)) if *read == variable)
    }

    /// The range of a term's operand, and whether reading it can fail.
    pub fn operand(&self, term: &Term, of_parent: bool, nodes: &Nodes) -> (Range, bool) {
        let variable = Variable::of(term, of_parent);
        let whole = match term.source {
            Source::Constant => Range::of(u32::MAX),
            Source::Register(register) => self.get(Subject::Register(register)),
            Source::Call(called) => nodes.summary(called).results,
            _ => Range::ALL,
        };
        let mut range = whole.shifted_and_masked(term.shift, term.mask);
        if let Some(variable) = variable {
            range = range.meet(self.get(Subject::Variable(variable, term.shift, term.mask))).unwrap_or(range);
        }
        if let Some((add, operator, divisor)) = term.adjust {
            range = range.apply(Operator::Add, Range::of(add)).apply(operator, Range::of(divisor));
        }
        (range, term.can_fail && !variable.is_some_and(|variable| self.has_read(variable)))
    }

    /// Takes in that a term has run. `before` is the value that it has found.
    pub fn note(&mut self, term: &Term, of_parent: bool, before: Range, nodes: &Nodes) {
        if let Some(variable) = Variable::of(term, of_parent).filter(|&it| term.can_fail && !self.has_read(it)) {
            self.set(Subject::Variable(variable, term.shift, term.mask), Range::ALL);
        }
        if term.is_store() || term.called().is_some() {
            let effects = nodes.effects(term);
            self.0.retain(|fact| match fact.0 {
                Subject::Register(register) => !effects.writes.contains(register),
                Subject::Variable(variable, ..) => !(effects.disturbs && variable.can_be_disturbed()),
            });
        }
        if let Some(register) = term.stored_register().filter(|_| before != Range::ALL) {
            self.set(Subject::Register(register), before);
        }
    }

    /// Runs terms in four bytes and gives their value. `see` is shown each term, the numbers that it handles, and the facts
    /// before it.
    pub fn run(
        &mut self,
        terms: &[Term],
        of_parent: bool,
        nodes: &Nodes,
        mut see: impl FnMut(&Term, Range, &Facts),
    ) -> Range {
        terms.iter().fold(Range::of(0), |value, term| {
            let operand = self.operand(term, of_parent, nodes).0;
            let after = value.apply(term.operator, operand);
            see(term, operand.join(after), self);
            self.note(term, of_parent, value, nodes);
            after
        })
    }
}
