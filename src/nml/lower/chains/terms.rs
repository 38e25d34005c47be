//! A switch while its terms are written, with the registers that they fill and the procedures that they call.

use crate::grf::actions::Term;
use crate::grf::actions::encode::{Cases, Terms};
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::{Blank, GroupId, Link, LinkKind, Register};
use crate::nml::lower::output::operand::Operand;
use crate::nml::model::Op;
use crate::source::Span;
use crate::spec::patchpack::Relative;
use crate::spec::{Feature, Operator, Scope, special};

/// Whose variables an action reads.
#[derive(Clone, Copy)]
pub struct Subject {
    pub feature: Feature,
    pub of_parent: bool,
    pub relative: Option<Relative>,
}

impl Subject {
    pub fn scope(self) -> Option<Scope> {
        if self.of_parent { self.feature.info().parent_scope } else { self.feature.info().own_scope }
    }
}

impl From<Feature> for Subject {
    fn from(feature: Feature) -> Subject {
        Subject { feature, of_parent: false, relative: None }
    }
}

pub struct Computation {
    pub draft: Draft,
    pub subject: Subject,
    /// Whether its calls keep the procedure's id and registers safe; see [`LinkKind::UncountedCall`].
    counts_calls: bool,
    /// If they do not: the registers that it has filled and not yet used.
    pub live: Vec<Register>,
    terms: Terms,
    /// What the next variable is applied with. Without one, it replaces the value so far.
    pub operator: Option<Op>,
    /// A string that is being stored needs an id that outlasts the callback.
    pub storing: bool,
    /// Whether the register that tells a town whose storage is meant is certain to name this NewGRF.
    pub names_own_storage: bool,
    /// Whether the author has stored to each of the two input registers.
    pub filled_inputs: [bool; 2],
    /// How many parameters were taken when it began.
    pub first_temporary: usize,
}

impl Computation {
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn operator(&mut self, op: Op) -> &mut Self {
        self.operator = Some(op);
        self
    }

    /// Applies a term with the waiting operator.
    #[inline(always)]
    pub fn add(&mut self, term: Term<Operand>) -> &mut Self {
        let op = self.operator.take().unwrap_or(Op::Then);
        let operator = (!self.is_empty()).then(|| opcode(op).into());
        self.terms.add(&mut self.draft, Term { operator, ..term });
        self
    }

    pub fn constant(&mut self, number: impl Into<Operand>) -> &mut Self {
        self.add(term(special::CONSTANT, None, number))
    }

    pub fn apply(&mut self, op: Op, constant: i32) -> &mut Self {
        self.operator(op).constant(constant)
    }

    /// Reads a variable that needs nothing else.
    pub fn read(&mut self, number: u8, mask: i32) {
        self.draft.reads_last_result |= number == special::LAST_RESULT;
        self.add(term(number, None, mask));
    }

    pub fn load(&mut self, register: Register) -> &mut Self {
        self.live.retain(|&other| other != register);
        self.add(term(special::TEMPORARY, Some(Blank::Register(register).into()), u32::MAX))
    }

    pub fn store(&mut self, register: Register) -> &mut Self {
        self.operator(Op::StoreTemp).constant(Blank::Stored(register));
        self.live.extend(Some(register).filter(|_| !self.counts_calls));
        self
    }

    /// Stores to a register that this action is to be given.
    pub fn keep(&mut self, register: Register) -> &mut Self {
        self.draft.owned.push(register);
        self.store(register)
    }

    pub fn call(&mut self, procedure: GroupId) {
        let kind = if self.counts_calls { LinkKind::Call } else { LinkKind::UncountedCall };
        self.draft.exposed.extend(self.live.iter().map(|&register| (register, procedure)));
        self.draft.links.push(Link { target: procedure, kind });
        self.names_own_storage = false;
        self.add(term(special::PROCEDURE, Some(Blank::Procedure(procedure).into()), u32::MAX));
    }

    /// Goes on in an empty computation, and gives the terms so far as one of their own: a prelude.
    pub fn go_on_in(&mut self, mut rest: Computation) -> Computation {
        std::mem::swap(&mut self.terms, &mut rest.terms);
        std::mem::swap(&mut self.draft, &mut rest.draft);
        std::mem::swap(&mut self.draft.owned, &mut rest.draft.owned);
        rest.draft.is_prelude = true;
        rest
    }

    /// The ranges come next.
    pub fn end(mut self) -> (Draft, Cases) {
        let cases = self.terms.end(self.draft.place(Span::NONE));
        (self.draft, cases)
    }
}

/// A term that neither shifts nor divides.
#[inline(always)]
pub fn term(variable: impl Into<Operand>, parameter: Option<Operand>, mask: impl Into<Operand>) -> Term<Operand> {
    Term { operator: None, variable: variable.into(), parameter, shift: 0.into(), mask: mask.into(), adjust: None }
}

impl Lowerer<'_> {
    pub fn computation(&mut self, subject: impl Into<Subject>) -> Computation {
        let subject = subject.into();
        let mut draft = self.out.action_2(subject.feature);
        Computation {
            terms: match subject.relative {
                Some(relative) => Terms::start_relative(&mut draft, relative),
                None => Terms::start(&mut draft, subject.of_parent, 4),
            },
            draft,
            subject,
            counts_calls: true,
            live: Vec::new(),
            operator: None,
            storing: false,
            names_own_storage: false,
            filled_inputs: [false; 2],
            first_temporary: self.parameters.taken,
        }
    }

    /// A computation that only fills registers for the action that it leads to.
    pub fn preparation(&mut self, subject: impl Into<Subject>) -> Computation {
        Computation { counts_calls: self.plan.is_frugal, ..self.computation(subject) }
    }
}

fn opcode(op: Op) -> u8 {
    let operator = match op {
        Op::Add => Operator::Add,
        Op::Subtract => Operator::Subtract,
        Op::Min => Operator::Min,
        Op::Max => Operator::Max,
        Op::MinUnsigned => Operator::MinUnsigned,
        Op::Divide => Operator::Divide,
        Op::Remainder => Operator::Remainder,
        Op::Multiply => Operator::Multiply,
        Op::And => Operator::And,
        Op::Or => Operator::Or,
        Op::Xor => Operator::Xor,
        Op::StoreTemp => Operator::StoreTemp,
        Op::Then => Operator::Then,
        Op::StorePerm => Operator::StorePerm,
        Op::Rotate => Operator::Rotate,
        Op::CompareUnsigned => Operator::CompareUnsigned,
        Op::ShiftLeft => Operator::ShiftLeft,
        Op::ShiftRightUnsigned => Operator::ShiftRightUnsigned,
        Op::ShiftRight => Operator::ShiftRight,
        // The other comparisons have been put in terms of this one.
        _ => Operator::Compare,
    };
    operator as u8
}
