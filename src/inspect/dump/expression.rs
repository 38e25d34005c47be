//! A switch's terms as expressions, with NML's names for its variables.

use super::Style;
use super::facts::Placed;
use super::outline::Outline;
use super::phrase::{Hexadecimal, Mark, Phrase, With, Words};
use crate::graph::spelling::Number;
use crate::graph::{Operand, Switch, Term};
use crate::grf::actions::Field;
use crate::spec::{Arguments, FIRST_OWN_STRING, GLOBAL_VARIABLES, Operator, Reading, Scope, Table, Variable, special};
use rustc_hash::FxHashMap;
use std::slice;

/// The rows of each variable that has been looked for.
#[derive(Default)]
pub struct Variables(FxHashMap<(Option<Scope>, u8), Vec<&'static Variable>>);

pub struct Writer<'w, 'f> {
    pub placed: Placed<'f>,
    pub scope: Option<Scope>,
    pub variables: &'w mut Variables,
    /// The variable that the value so far is, as NML reads it.
    pub subject: Option<&'static Variable>,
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
    /// value. `calls` names the procedures, in order. Gives the variable, if the value is just one.
    pub fn write(&mut self, switch: &Switch<Field>, calls: &[Phrase], out: &mut Outline) -> Option<&'static Variable> {
        let (node, terms) = (self.placed.node, &self.placed.facts.graph.groups.terms[switch.terms]);
        // The size matters only to arithmetic.
        let is_arithmetic = terms.len() > 1 || terms.iter().any(|term| term.adjust.is_some());
        let size = is_arithmetic.then_some(["", " in bytes", " in words", "", ""][usize::from(switch.size)]);
        let kind = if switch.cases.is_empty() { "compute" } else { "switch" };
        let scope = switch.relative.map(|relative| (" ", relative.to_string()));
        out.add((kind, (switch.of_parent && scope.is_none()).then_some(" PARENT"), scope, size, " "));
        let starts_anew = |term: &Term<Field>| {
            term.operator == Operator::Then
                && node.operator(term).is_some_and(|written| written.value == Operator::Then as u32)
        };
        let (earlier, last) = terms.split_at(terms.iter().rposition(starts_anew).unwrap_or(0));
        let called_earlier = earlier.iter().filter(|term| matches!(term.operand, Operand::Procedure(_))).count();
        out.add(With(|phrase| self.expression(last, switch.size, &mut calls[called_earlier..].iter(), phrase)));
        let (mut calls, subject) = (calls.iter(), self.subject);
        for terms in earlier.chunk_by(|_, next| !starts_anew(next)) {
            out.line(2, "first", With(|phrase| self.expression(terms, switch.size, &mut calls, phrase)));
        }
        subject
    }

    fn expression(&mut self, terms: &[Term<Field>], size: u8, calls: &mut slice::Iter<Phrase>, out: &mut Phrase) {
        let Some((first, others)) = terms.split_first() else { return };
        let (placed, mut outermost, mut joints) = (self.placed, None, Vec::new());
        let mut rest = others;
        while let Some((term, after)) = rest.split_first() {
            let comparison = comparison(term, after).filter(|_| placed.facts.style == Style::Words);
            // A true `then` would have started another expression.
            let spelling = if term.operator == Operator::Then { "unknown_operator" } else { term.operator.spelling() };
            let (spelling, taken) = comparison.unwrap_or((spelling, 0));
            rest = &after[taken..];
            if spelling.starts_with(char::is_alphabetic) {
                outermost = None;
                joints.push((term, Joint::Function(spelling)));
            } else {
                let brackets = outermost.replace(spelling).is_some_and(|other| other != spelling || taken > 0);
                joints.push((term, Joint::Sign(spelling, brackets)));
            }
        }
        for &(_, joint) in joints.iter().rev() {
            match joint {
                Joint::Function(name) => out.add((name, "(")),
                Joint::Sign(_, brackets) => out.add(brackets.then_some("(")),
            }
        }
        self.term(first, size, calls, out);
        for (term, joint) in joints {
            let compared = self.subject.zip(number(term)).filter(|_| term.operator == Operator::Compare);
            let operand = With(|out| match compared.filter(|&(_, value)| value < FIRST_OWN_STRING) {
                Some((variable, value)) => out.add(value_of(placed, self.scope, variable, value)),
                None => self.term(term, size, calls, out),
            });
            match joint {
                Joint::Function(_) => out.add((", ", operand, ")")),
                Joint::Sign(sign, brackets) => out.add((brackets.then_some(")"), " ", sign, " ", operand)),
            }
            self.subject = None;
        }
    }

    fn term(&mut self, term: &Term<Field>, size: u8, calls: &mut slice::Iter<Phrase>, out: &mut Phrase) {
        let placed = self.placed;
        self.subject = None;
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
        self.subject = None;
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
            special::PARAMETER if let Some(name) = self.setting(term, parameter) => return out.add(name),
            special::PARAMETER => ("param[", "]"),
            _ => return self.variable(term, variable == special::INDIRECT, parameter, out),
        };
        out.add(self.part(term, size, (opening, self.placed.number(parameter), closing)));
    }

    /// The name of the setting whose bits a term takes of a parameter.
    fn setting(&self, term: &Term<Field>, parameter: Field) -> Option<Mark> {
        let (first_bit, mask) = (term.shift.known()?, term.mask.known()? & mask(term));
        let bits = (parameter.known()?, first_bit, Some(mask.trailing_ones()).filter(|&it| it == mask.count_ones())?);
        let is_named = self.placed.facts.vocabulary.settings.contains_key(&bits);
        is_named.then_some(Mark::Setting(bits))
    }

    /// For an indirect one, the parameter is the variable's number.
    fn variable(&mut self, term: &Term<Field>, is_indirect: bool, parameter: Field, out: &mut Phrase) {
        let (placed, scope, written) = (self.placed, self.scope, self.placed.node.variable(term));
        let variable = if is_indirect { parameter } else { written };
        let (graph, style) = (placed.facts.graph, placed.facts.style);
        let mapping = graph.mapped_variable(term);
        let rows = self.variables.0.entry((scope, variable.byte())).or_insert_with(|| {
            let rows = scope.into_iter().flat_map(Scope::all_variables).chain(GLOBAL_VARIABLES);
            let rows = rows.filter(|row| row.dialect.is_plain() || graph.mappings.is_for_patchpack());
            rows.filter(|row| row.number == variable.byte() && row.replaced_by.is_none()).collect()
        });
        let rows = rows.iter().copied().filter(|row| row.dialect.mapped_name() == mapping.map(|it| it.name.as_str()));
        // The fork of nmlc for the patchpack reads a callback's number in full, which changes nothing for the game's own.
        let is_callback =
            variable.byte() == special::CALLBACK && term.mask.known() == Some(u32::MAX) && term.shift.value == 0;
        let narrowed = Term { mask: Field { value: 0xFFFF, ..term.mask }, ..*term };
        let term = if is_callback && style == Style::Words { &narrowed } else { term };
        let bits = |row: &Variable| u32::MAX >> (32 - row.bits);
        let holds = |row: &&Variable| {
            let is_other = matches!(row.arguments, Arguments::Fixed(fixed) if is_indirect || fixed != parameter.byte());
            u32::from(row.first_bit) == term.shift.value && mask(term) & !bits(row) == 0 && !is_other
        };
        let row = rows.filter(holds).min_by_key(|row| (row.bits, row.reading != Reading::Plain));
        let row = row.filter(|_| !written.patched && !term.shift.patched);
        let argument = match row.map(|row| row.arguments) {
            _ if is_indirect => Some(Phrase::of("previous")),
            _ if let Some(given) = mapping.map(|mapping| mapping.reading.parameter) => {
                let takes_one = row.is_some_and(|row| row.arguments != Arguments::None);
                (takes_one || given != 0).then(|| Phrase::of(Number(given)))
            }
            Some(Arguments::Fixed(_)) => None,
            Some(Arguments::Label(table)) => {
                Some(Phrase::of(placed.spelled(parameter, |id| placed.facts.label(table, id))))
            }
            _ => placed.node.parameter(term).map(|parameter| Phrase::of(placed.number(parameter))),
        };
        self.subject = row.filter(|row| row.reading == Reading::Plain && mask(term) == bits(row) && !term.mask.patched);
        let Some(row) = row.filter(|_| style != Style::Numbers) else {
            // Bits that the shift leaves nothing for do not count.
            let taken = if row.is_some() { Field { value: mask(term), ..term.mask } } else { term.mask };
            let [variable, mask] = [variable, taken].map(|field| placed.spelled(field, Hexadecimal));
            let variable = match mapping {
                Some(mapping) => Phrase::of(super::strings::quoted(mapping.name.as_bytes())),
                None => Phrase::of(variable),
            };
            let written = || placed.node.parameter(term).map(|parameter| Phrase::of(placed.number(parameter)));
            let argument = argument.or_else(written).map(|argument| (", ", argument));
            return out.add(("var[", variable, ", ", term.shift.value, ", ", mask, argument, "]"));
        };
        let (opening, closing) = if row.reading == Reading::Plain { ("", "") } else { ("raw(", ")") };
        let argument = argument.map(|argument| ("(", argument, ")"));
        out.add(self.masked(term, bits(row), (opening, row.name, argument, closing)));
    }
}

/// A value of a variable, by its label or its constant.
pub fn value_of(placed: Placed, scope: Option<Scope>, variable: &Variable, value: u32) -> String {
    match Table::of_variable(scope, variable).filter(|_| !placed.facts.style.is_old()) {
        Some(table) => placed.facts.label(table, value),
        None => placed.facts.sorted(variable.sort, value),
    }
}

/// The number that a term is, if it is nothing else.
fn number(term: &Term<Field>) -> Option<u32> {
    let is_plain = matches!(term.operand, Operand::Variable(special::CONSTANT, _)) && term.adjust.is_none();
    term.mask.known().filter(|_| is_plain && term.shift.known() == Some(0))
}

/// A comparison gives 0, 1 or 2, of which the next terms make a truth value. Gives its sign, and how many they are.
fn comparison(term: &Term<Field>, after: &[Term<Field>]) -> Option<(&'static str, usize)> {
    use Operator::{And, Compare, Min, Xor};
    if term.operator != Compare {
        return None;
    }
    let step = |index: usize| after.get(index).and_then(|term| Some((term.operator, number(term)?)));
    Some(match [0, 1, 2].map(step) {
        [Some((And, 1)), Some((Xor, 1)), _] => ("!=", 2),
        [Some((And, 1)), ..] => ("==", 1),
        [Some((Min, 1)), Some((Xor, 1)), _] => ("<", 2),
        [Some((Min, 1)), ..] => (">=", 1),
        [Some((Xor, 2)), Some((Min, 1)), _] => ("<=", 2),
        [Some((Operator::Subtract, 1)), Some((Operator::Max, 0)), _] => (">", 2),
        _ => return None,
    })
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
