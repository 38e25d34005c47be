//! A switch's terms as expressions, with NML's names for its variables.

use super::gather::{Facts, Placed};
use super::number;
use crate::grf::actions::{Field, Switch, Term};
use crate::spec::{Arguments, FIRST_OWN_STRING, GLOBAL_VARIABLES, Operator, Reading, Scope, Variable, special};
use rustc_hash::FxHashMap;

/// The rows of each variable that has been looked for.
#[derive(Default)]
pub struct Names(FxHashMap<(Option<Scope>, u8), Vec<&'static Variable>>);

/// An expression that grows at both ends.
#[derive(Default)]
struct Growing {
    /// The last stands first.
    openings: Vec<&'static str>,
    rest: String,
    /// The sign of its outermost operator, if it needs brackets as an operand.
    sign: Option<&'static str>,
}

impl Growing {
    fn finish(&mut self) -> String {
        let Growing { openings, rest, .. } = std::mem::take(self);
        if openings.is_empty() { rest } else { openings.into_iter().rev().chain([rest.as_str()]).collect() }
    }

    fn apply(&mut self, spelling: &'static str, operand: &str) {
        if spelling.starts_with(char::is_alphabetic) {
            self.openings.extend(["(", spelling]);
            self.rest.extend([", ", operand, ")"]);
            self.sign = None;
            return;
        }
        if self.sign.replace(spelling).is_some_and(|sign| sign != spelling) {
            self.openings.push("(");
            self.rest.push(')');
        }
        self.rest.extend([" ", spelling, " ", operand]);
    }
}

pub struct Writer<'w, 'a> {
    pub facts: &'w Facts<'a>,
    pub placed: &'w Placed<'a>,
    pub scope: Option<Scope>,
    pub names: &'w mut Names,
}

impl Writer<'_, '_> {
    /// The expressions that are worked out in turn; the last is the value. `procedures` names those that are called.
    pub fn expressions(&mut self, switch: &Switch, mut procedures: impl Iterator<Item = String>) -> Vec<String> {
        let (mut done, mut current) = (Vec::new(), Growing::default());
        for term in &switch.terms {
            let procedure = term.procedure().and_then(|_| procedures.next());
            let operand = self.term(term, switch.size, procedure);
            match term.operator.map(|operator| Operator::from_number(operator.value)) {
                None => current.rest = operand,
                Some(Some(Operator::Then)) => {
                    done.push(current.finish());
                    current.rest = operand;
                }
                Some(operator) => current.apply(operator.map_or("unknown_operator", Operator::spelling), &operand),
            }
        }
        done.push(current.finish());
        done
    }

    fn term(&mut self, term: &Term, size: u8, procedure: Option<String>) -> String {
        let read = match term.variable.byte() {
            special::CONSTANT if term.shift.known() == Some(0) => self.placed.spelled(term.mask, |value| {
                let string = self.facts.strings.0.get(&value).filter(|_| value >= FIRST_OWN_STRING && value != 0xFFFF);
                string.map_or_else(|| number(value), |string| string.mention())
            }),
            _ => self.read(term, size, procedure),
        };
        let Some(adjust) = term.adjust else { return read };
        let sum =
            if adjust.add.known() == Some(0) { read } else { format!("({read} + {})", self.placed.number(adjust.add)) };
        match (adjust.remainder, adjust.divisor.known()) {
            (false, Some(1)) => sum,
            (remainder, _) => {
                format!("({sum} {} {})", if remainder { "%" } else { "/" }, self.placed.number(adjust.divisor))
            }
        }
    }

    fn read(&mut self, term: &Term, size: u8, procedure: Option<String>) -> String {
        let (placed, parameter) = (self.placed, term.parameter.unwrap_or_default());
        let (shift, mask) = (term.shift.value, term.mask.value & u32::MAX >> term.shift.value);
        let hexadecimal = |field: Field| placed.spelled(field, |value| format!("0x{value:02X}"));
        let masked = |text: String, whole: u32| match term.mask.patched || whole & !mask != 0 {
            true => format!("({text} & {})", hexadecimal(term.mask)),
            false => text,
        };
        let whole = match term.variable.byte() {
            special::PROCEDURE => format!("{}()", procedure.unwrap_or_default()),
            special::TEMPORARY => format!("LOAD_TEMP({})", placed.number(parameter)),
            special::PERSISTENT => format!("LOAD_PERM({})", placed.number(parameter)),
            special::PARAMETER => format!("param[{}]", placed.number(parameter)),
            variable => {
                let is_indirect = variable == special::INDIRECT;
                let variable = if is_indirect { parameter.byte() } else { variable };
                let scope = self.scope;
                let rows = self.names.0.entry((scope, variable)).or_insert_with(|| {
                    let rows = scope.into_iter().flat_map(Scope::variables).chain(GLOBAL_VARIABLES);
                    rows.filter(|row| row.number == variable && row.replaced_by.is_none()).collect()
                });
                let bits = |row: &Variable| u32::MAX >> (32 - row.bits);
                let holds = |row: &&&Variable| {
                    let is_other =
                        matches!(row.arguments, Arguments::Fixed(fixed) if is_indirect || fixed != parameter.byte());
                    u32::from(row.first_bit) == shift && mask & !bits(row) == 0 && !is_other
                };
                let row = rows.iter().filter(holds).min_by_key(|row| (row.bits, row.reading != Reading::Plain));
                let argument = |row: Option<&Variable>| match row.map(|row| row.arguments) {
                    _ if is_indirect => Some("previous".to_owned()),
                    Some(Arguments::Fixed(_)) => None,
                    Some(Arguments::Label(table)) => Some(placed.spelled(parameter, |id| self.facts.label(table, id))),
                    _ => term.parameter.map(|parameter| placed.number(parameter)),
                };
                let Some(row) = row.filter(|_| !term.variable.patched && !term.shift.patched) else {
                    let argument = argument(None).map_or(String::new(), |argument| format!(", {argument}"));
                    let variable = if is_indirect { parameter } else { term.variable };
                    return format!("var[{}, {shift}, {}{argument}]", hexadecimal(variable), hexadecimal(term.mask));
                };
                let name = argument(Some(row))
                    .map_or_else(|| row.name.to_owned(), |argument| format!("{}({argument})", row.name));
                return masked(if row.reading == Reading::Plain { name } else { format!("raw({name})") }, bits(row));
            }
        };
        let shifted = if shift == 0 { whole } else { format!("({whole} >>> {shift})") };
        masked(shifted, u32::MAX >> shift.max(32 - 8 * u32::from(size)))
    }
}
