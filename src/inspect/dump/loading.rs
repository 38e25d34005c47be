//! What happens while the file loads: the values of parameters as expressions, and the conditions that skips make.

use super::{joined, label, number};
use crate::grf::actions::{Calculation, Field, Skip};
use crate::spec::{Feature, GLOBALS, Operation, Resource, Source, condition, parameter};
use std::rc::Rc;

/// A longer expression is not put in place of its parameter.
const MAX_EXPRESSION: usize = 160;
/// Only the innermost skips of so many are shown.
const MAX_GUARDS: usize = 16;

/// A skip, as seen from the records that it can pass over.
struct Guard {
    runs: String,
    skips: String,
    /// The first record after them.
    end: usize,
    early: bool,
}

/// The conditions under which a record counts.
#[derive(Clone, Default)]
pub struct Guards(Option<Rc<(Vec<Rc<Guard>>, String)>>);

impl Guards {
    fn new(active: &[Rc<Guard>]) -> Guards {
        let mut shown = active[active.len().saturating_sub(MAX_GUARDS)..].to_vec();
        shown.dedup_by(|second, first| first.runs == second.runs);
        let suffix = format!(" if {}", joined(shown.iter().map(|guard| guard.runs.clone()), " && "));
        Guards((!shown.is_empty()).then(|| Rc::new((shown, suffix))))
    }

    fn all(&self) -> &[Rc<Guard>] {
        self.0.as_ref().map_or(&[], |guards| &guards.0)
    }

    /// ` if ...`, or nothing.
    pub fn suffix(&self) -> &str {
        self.0.as_ref().map_or("", |guards| &guards.1)
    }

    /// For what also runs when the game first goes through the file, where it ignores Action 7.
    pub fn early_suffix(&self) -> String {
        let is_late = self.all().iter().any(|guard| !guard.early);
        format!("{}{}", self.suffix(), if is_late { ", or while initialising" } else { "" })
    }

    /// Whether a record under these has counted, given that one under `later` does.
    pub fn follow_from(&self, later: &Guards) -> bool {
        self.all().iter().all(|guard| later.all().iter().any(|other| other.runs == guard.runs))
    }

    /// Whether one of the two counts wherever the other does not.
    pub fn complement(&self, other: &Guards) -> bool {
        self.all().last().zip(other.all().last()).is_some_and(|(first, second)| first.runs == second.skips)
    }
}

#[derive(Clone, Default)]
pub struct Expression {
    pub text: String,
    /// It needs brackets as an operand.
    compound: bool,
    /// A bit for each parameter that it names.
    names: u128,
}

impl Expression {
    fn plain(text: String) -> Expression {
        Expression { text, ..Expression::default() }
    }

    pub fn operand(&self) -> String {
        if self.compound { format!("({})", self.text) } else { self.text.clone() }
    }
}

#[derive(Default)]
pub struct State {
    /// What Action Ds have put into parameters, and under which conditions.
    values: Vec<(u8, Expression, Guards)>,
    active: Vec<Rc<Guard>>,
    next_end: usize,
    pub guards: Guards,
}

/// A parameter or a variable by its name.
pub fn name(source: u8) -> String {
    let is_whole = |global: &&crate::spec::Global| matches!(global.source, Source::Dword(read) | Source::Byte(read) | Source::SignedByte(read) if read == source);
    match source {
        ..parameter::FIRST_VARIABLE => format!("param[{source}]"),
        parameter::ALL_ONES => "-1".to_owned(),
        _ => GLOBALS
            .iter()
            .find(is_whole)
            .map_or_else(|| format!("var[0x{source:02X}]"), |global| global.name.to_owned()),
    }
}

impl State {
    /// Ends the skips that do not reach this record.
    pub fn arrive(&mut self, record: usize) {
        if record >= self.next_end {
            self.active.retain(|guard| guard.end > record);
            self.next_end = self.active.iter().map(|guard| guard.end).min().unwrap_or(usize::MAX);
            self.guards = Guards::new(&self.active);
        }
    }

    /// At the start of a loop nothing is known.
    pub fn forget(&mut self) {
        self.values.clear();
    }

    pub fn read(&self, source: u8) -> Expression {
        let known =
            self.values.iter().find(|(target, _, guards)| *target == source && guards.follow_from(&self.guards));
        known.map_or_else(
            || Expression { names: 1u128.checked_shl(source.into()).unwrap_or(0), ..Expression::plain(name(source)) },
            |(_, value, _)| value.clone(),
        )
    }

    /// Gives the value that the target gets. `shown` spells a number of the action, which an Action 6 may fill.
    pub fn calculate(&mut self, action: &Calculation, shown: impl Fn(Field) -> String) -> Expression {
        let data = action.data.unwrap_or_default();
        let source = |field: Field| match field.byte() {
            _ if field.patched => Expression::plain(format!("param[{}]", shown(field))),
            parameter::DATA => Expression::plain(shown(data)),
            other => self.read(other),
        };
        let [first, second] = action.sources;
        let (left, right) = match second.byte() {
            parameter::SPECIAL => (Expression::plain(special(first, data, &shown)), Expression::plain(shown(second))),
            _ => (source(first), source(second)),
        };
        let names = left.names | right.names;
        let value = match Operation::from_number(action.operation.value).map(Operation::spelling) {
            Some("=") => left,
            Some(sign) if sign.len() <= 2 => {
                Expression { text: format!("{} {sign} {}", left.operand(), right.operand()), compound: true, names }
            }
            function => {
                let function = function.map_or_else(|| format!("operation_{}", action.operation.value), str::to_owned);
                Expression { text: format!("{function}({}, {})", left.text, right.text), compound: false, names }
            }
        };
        let target = action.target.byte();
        let bit = 1u128.checked_shl(target.into()).unwrap_or(0);
        self.values.retain(|(other, value, _)| *other != target && value.names & bit == 0 && !action.target.patched);
        let is_plain = !action.only_if_unset && !action.target.patched && !data.patched && !first.patched;
        if is_plain && bit != 0 && value.names & bit == 0 && value.text.len() <= MAX_EXPRESSION {
            self.values.push((target, value.clone(), self.guards.clone()));
        }
        value
    }

    /// The condition under which it skips, and the opposite.
    pub fn test(&self, skip: &Skip, shown: impl Fn(Field) -> String) -> [String; 2] {
        let (test, source) = (skip.condition.byte(), skip.parameter.byte());
        let both = |text: String, holds: bool| {
            if holds { [text.clone(), format!("!{text}")] } else { [format!("!{text}"), text] }
        };
        let id = || if skip.value.patched { shown(skip.value) } else { label(skip.value.value) };
        if let Some((table, holds)) = condition::label_test(test) {
            return both(format!("{}_available({})", table.info().noun.replace(' ', ""), id()), holds);
        }
        let mut left = match skip.parameter.patched {
            true => Expression::plain(format!("param[{}]", shown(skip.parameter))),
            false => self.read(source),
        };
        let grf = |function: &str, holds| {
            both(
                format!(
                    "{function}({}{})",
                    id(),
                    skip.mask.map_or(String::new(), |mask| format!(", {}", label(mask.value)))
                ),
                holds,
            )
        };
        let signs = match test {
            condition::BIT_SET | condition::BIT_CLEAR => {
                let is_bit = |global: &&crate::spec::Global| match global.source {
                    Source::Flag(bit) => (parameter::FLAGS, Some(bit.into())) == (source, skip.value.known()),
                    Source::Bit(variable, bit) => (variable, Some(bit.into())) == (source, skip.value.known()),
                    _ => false,
                };
                let text = match GLOBALS.iter().find(is_bit) {
                    _ if source == parameter::ALL_ONES => "true".to_owned(),
                    Some(global) => global.name.to_owned(),
                    None => format!("hasbit({}, {})", left.text, shown(skip.value)),
                };
                return both(text, test == condition::BIT_SET);
            }
            condition::EQUAL => ["==", "!="],
            condition::NOT_EQUAL => ["!=", "=="],
            condition::LESS => ["<", ">="],
            condition::GREATER => [">", "<="],
            condition::GRF_ACTIVE | condition::GRF_INACTIVE => return grf("grf_active", test == condition::GRF_ACTIVE),
            condition::GRF_ACTIVE_LATER => return grf("grf_active_later", true),
            condition::GRF_ACTIVE_EVER => return grf("grf_active_ever", true),
            condition::GRF_NEVER_ACTIVE => return grf("grf_never_active", true),
            _ => return both(format!("condition_{test}({}, {})", left.text, shown(skip.value)), true),
        };
        let narrow = (skip.value.size < 4).then(|| format!("0x{:X}", (1u32 << (8 * skip.value.size)) - 1));
        if let Some(mask) = skip.mask.map(&shown).or(narrow.filter(|_| source < parameter::FIRST_VARIABLE)) {
            left = Expression::plain(format!("({} & {mask})", left.operand()));
        }
        signs.map(|sign| format!("{} {sign} {}", left.operand(), shown(skip.value)))
    }

    /// Starts a skip to the record `end`.
    pub fn skip(&mut self, [mut skips, mut runs]: [String; 2], end: usize, early: bool) {
        // The skip may itself be skipped, by one that ends sooner: that is how an `else` is written.
        if let Some(outer) = self.active.last().filter(|outer| outer.end < end && outer.runs.len() <= MAX_EXPRESSION) {
            [skips, runs] = match skips.as_str() {
                "true" => [outer.runs.clone(), outer.skips.clone()],
                _ => [format!("({} && {skips})", outer.runs), format!("({} || {runs})", outer.skips)],
            };
        }
        self.active.push(Rc::new(Guard { runs, skips, end, early }));
        self.next_end = self.next_end.min(end);
        self.guards = Guards::new(&self.active);
    }
}

/// What an Action D reads from the game or from another NewGRF.
fn special(source: Field, data: Field, shown: impl Fn(Field) -> String) -> String {
    let [kind, feature, ..] = data.value.to_le_bytes();
    let is_whole = |global: &&crate::spec::Global| matches!(global.source, Source::Patch { number, bits: 32, plus: 0, .. } if Some(number.into()) == source.known());
    match (data.known(), kind) {
        (Some(parameter::PATCH_VARIABLES), _) => GLOBALS
            .iter()
            .find(is_whole)
            .map_or_else(|| format!("patch_var[{}]", shown(source)), |global| global.name.to_owned()),
        (_, 0xFF) => {
            let request = Resource::from_number(source.value).map_or("unknown_request", Resource::spelling);
            let what = match Feature::from_number(feature) {
                Some(Feature::Globals) => "sprites".to_owned(),
                other => other.map_or_else(|| number(feature.into()), |feature| feature.info().name.to_owned()),
            };
            format!("{request}({what}, {})", shown(Field { value: data.value >> 16, at: data.at + 2, size: 2, ..data }))
        }
        (Some(grf), _) if source.byte() == parameter::SPECIAL => format!("version_of({})", label(grf)),
        (grf, _) => format!("param[{}, {}]", grf.map_or_else(|| shown(data), label), shown(source)),
    }
}
