//! A switch's terms as expressions, with NML's names for its variables.

use super::facts::Placed;
use super::outline::Outline;
use super::phrase::{Hexadecimal, Phrase, With, Words};
use crate::graph::spelling::Number;
use crate::graph::{Operand, Switch, Term};
use crate::grf::actions::Field;
use crate::spec::{Arguments, FIRST_OWN_STRING, GLOBAL_VARIABLES, Operator, Reading, Scope, Variable, special};
use rustc_hash::FxHashMap;
use std::slice;

/// The rows of each variable that has been looked for.
#[derive(Default)]
pub struct Variables(FxHashMap<(Option<Scope>, u8), Vec<&'static Variable>>);

pub struct Writer<'w, 'f> {
    pub placed: Placed<'f>,
    pub scope: Option<Scope>,
    pub variables: &'w mut Variables,
}

/// How a term is joined to the value so far.
#[derive(Clone, Copy)]
enum Joint {
    Function(&'static str),
    /// With whether the value so far needs brackets.
    Sign(&'static str, bool),
}

impl Writer<'_, '_> {
    /// Goes on with the line that defines the switch, and adds one for each expression that is worked out before its
    /// value. `calls` names the procedures, in order.
    pub fn write(&mut self, switch: &Switch<Field>, calls: &[Phrase], out: &mut Outline) {
        let (node, terms) = (self.placed.node, &self.placed.facts.graph.groups.terms[switch.terms]);
        // The size matters only to arithmetic.
        let is_arithmetic = terms.len() > 1 || terms.iter().any(|term| term.adjust.is_some());
        let size = is_arithmetic.then_some(["", " in bytes", " in words", "", ""][usize::from(switch.size)]);
        let kind = if switch.cases.is_empty() { "compute" } else { "switch" };
        out.add((kind, switch.of_parent.then_some(" PARENT"), size, " "));
        let starts_anew = |term: &Term<Field>| {
            term.operator == Operator::Then
                && node.operator(term).is_some_and(|written| written.value == Operator::Then as u32)
        };
        let (earlier, last) = terms.split_at(terms.iter().rposition(starts_anew).unwrap_or(0));
        let called_earlier = earlier.iter().filter(|term| matches!(term.operand, Operand::Procedure(_))).count();
        out.add(With(|phrase| self.expression(last, switch.size, &mut calls[called_earlier..].iter(), phrase)));
        let mut calls = calls.iter();
        for terms in earlier.chunk_by(|_, next| !starts_anew(next)) {
            out.line(2, "first", With(|phrase| self.expression(terms, switch.size, &mut calls, phrase)));
        }
    }

    fn expression(&mut self, terms: &[Term<Field>], size: u8, calls: &mut slice::Iter<Phrase>, out: &mut Phrase) {
        let Some((first, others)) = terms.split_first() else { return };
        let mut outermost = None;
        let joints = others.iter().map(|term| {
            // A true `then` would have started another expression.
            let spelling = if term.operator == Operator::Then { "unknown_operator" } else { term.operator.spelling() };
            if spelling.starts_with(char::is_alphabetic) {
                outermost = None;
                return Joint::Function(spelling);
            }
            Joint::Sign(spelling, outermost.replace(term.operator).is_some_and(|other| other != term.operator))
        });
        let joints: Vec<Joint> = joints.collect();
        for &joint in joints.iter().rev() {
            match joint {
                Joint::Function(name) => out.add((name, "(")),
                Joint::Sign(_, brackets) => out.add(brackets.then_some("(")),
            }
        }
        self.term(first, size, calls, out);
        for (term, joint) in others.iter().zip(joints) {
            let operand = With(|out| self.term(term, size, calls, out));
            match joint {
                Joint::Function(_) => out.add((", ", operand, ")")),
                Joint::Sign(sign, brackets) => out.add((brackets.then_some(")"), " ", sign, " ", operand)),
            }
        }
    }

    fn term(&mut self, term: &Term<Field>, size: u8, calls: &mut slice::Iter<Phrase>, out: &mut Phrase) {
        let placed = self.placed;
        let read = With(|out| match term.operand {
            Operand::Variable(special::CONSTANT, _) if term.shift.known() == Some(0) => {
                out.add(placed.spelled(term.mask, |value| constant(placed, value)))
            }
            Operand::Variable(variable, parameter) => self.read(term, variable, parameter, size, out),
            Operand::Procedure(_) => out.add(self.part(term, size, (calls.next(), "()"))),
        });
        let Some(adjust) = term.adjust else { return out.add(read) };
        let sum = bracketed(read, (adjust.add.known() != Some(0)).then(|| (" + ", placed.number(adjust.add))));
        let divides = adjust.remainder || adjust.divisor.known() != Some(1);
        let sign = if adjust.remainder { " % " } else { " / " };
        out.add(bracketed(sum, divides.then(|| (sign, placed.number(adjust.divisor)))));
    }

    /// With the term's mask, unless that keeps all of these bits.
    fn masked<W: Words>(&self, term: &Term<Field>, bits: u32, words: W) -> impl Words + use<W> {
        let is_masked = term.mask.patched || bits & !mask(term) != 0;
        bracketed(words, is_masked.then(|| (" & ", self.placed.spelled(term.mask, Hexadecimal))))
    }

    /// The bits that a term takes of a whole value.
    fn part<W: Words>(&self, term: &Term<Field>, size: u8, whole: W) -> impl Words + use<W> {
        let shift = term.shift.value;
        let shifted = bracketed(whole, (shift != 0).then_some((" >>> ", shift)));
        self.masked(term, u32::MAX >> shift.max(32 - 8 * u32::from(size)), shifted)
    }

    fn read(&mut self, term: &Term<Field>, variable: u8, parameter: Field, size: u8, out: &mut Phrase) {
        let (opening, closing) = match variable {
            special::TEMPORARY => ("LOAD_TEMP(", ")"),
            special::PERSISTENT => ("LOAD_PERM(", ")"),
            special::PARAMETER => ("param[", "]"),
            _ => return self.variable(term, variable == special::INDIRECT, parameter, out),
        };
        out.add(self.part(term, size, (opening, self.placed.number(parameter), closing)));
    }

    /// For an indirect one, the parameter is the variable's number.
    fn variable(&mut self, term: &Term<Field>, is_indirect: bool, parameter: Field, out: &mut Phrase) {
        let (placed, scope, written) = (self.placed, self.scope, self.placed.node.variable(term));
        let variable = if is_indirect { parameter } else { written };
        let rows = self.variables.0.entry((scope, variable.byte())).or_insert_with(|| {
            let rows = scope.into_iter().flat_map(Scope::variables).chain(GLOBAL_VARIABLES);
            rows.filter(|row| row.number == variable.byte() && row.replaced_by.is_none()).collect()
        });
        let bits = |row: &Variable| u32::MAX >> (32 - row.bits);
        let holds = |row: &&Variable| {
            let is_other = matches!(row.arguments, Arguments::Fixed(fixed) if is_indirect || fixed != parameter.byte());
            u32::from(row.first_bit) == term.shift.value && mask(term) & !bits(row) == 0 && !is_other
        };
        let row = rows.iter().copied().filter(holds).min_by_key(|row| (row.bits, row.reading != Reading::Plain));
        let row = row.filter(|_| !written.patched && !term.shift.patched);
        let argument = match row.map(|row| row.arguments) {
            _ if is_indirect => Some(Phrase::of("previous")),
            Some(Arguments::Fixed(_)) => None,
            Some(Arguments::Label(table)) => {
                Some(Phrase::of(placed.spelled(parameter, |id| placed.facts.label(table, id))))
            }
            _ => placed.node.parameter(term).map(|parameter| Phrase::of(placed.number(parameter))),
        };
        let Some(row) = row else {
            let [variable, mask] = [variable, term.mask].map(|field| placed.spelled(field, Hexadecimal));
            let argument = argument.map(|argument| (", ", argument));
            return out.add(("var[", variable, ", ", term.shift.value, ", ", mask, argument, "]"));
        };
        let (opening, closing) = if row.reading == Reading::Plain { ("", "") } else { ("raw(", ")") };
        let argument = argument.map(|argument| ("(", argument, ")"));
        out.add(self.masked(term, bits(row), (opening, row.name, argument, closing)));
    }
}

/// The bits of a term's mask that its shift leaves anything for.
fn mask(term: &Term<Field>) -> u32 {
    term.mask.value & u32::MAX >> term.shift.value
}

/// Words with an operator and its other operand, if there is one.
fn bracketed(words: impl Words, operation: Option<impl Words>) -> impl Words {
    (operation.is_some().then_some("("), words, operation.map(|operation| (operation, ")")))
}

/// A number, or the string that has it for an id.
fn constant(placed: Placed, value: u32) -> impl Words {
    let is_id = value >= FIRST_OWN_STRING && value != 0xFFFF;
    let string = is_id.then(|| placed.facts.strings.get(value)).flatten();
    (string.map(|string| string.mention()), string.is_none().then_some(Number(value)))
}
