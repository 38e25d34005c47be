//! Tells of a way: which callback it answers, what a player has chosen, and the command that shows it.

use super::{About, Bits, Choice, Ending, Place, Question, Range, Way};
use crate::grf::actions::Value as Stored;
use crate::inspect::run::{File, option, quoted};
use crate::lint::finding::{At, Finding};
use crate::lint::newgrf::NewGrf;
use crate::nml::model::{Node, Value};
use crate::source::Span;
use crate::spec::originals::CLIMATES;
use crate::spec::{Arguments, Feature, PURCHASE_SLOT, Reading, Results, Role, Stage, Table};
use rustc_hash::FxHashMap;

impl From<Place> for At {
    fn from(Place { record, at }: Place) -> At {
        At::from((record, at))
    }
}

impl Ending {
    /// Where its number comes from: the result of a procedure that it is made of, or else its own place.
    pub fn source(&self) -> Place {
        if let super::End::Number { value, .. } = self.end { value.origin.unwrap_or(self.place) } else { self.place }
    }
}

impl Question {
    /// Such as "`power`", or "`power` in the purchase list".
    pub fn title(&self) -> String {
        let name = if self.is_graphics() { "the graphics".to_owned() } else { format!("`{}`", self.row.name) };
        match self.stage {
            Stage::Menu if self.feature.is_vehicle() => name + " in the purchase list",
            _ => name,
        }
    }
}

impl Bits {
    pub fn title(&self, question: &Question) -> String {
        let row = self.row(question.scope(self.of_parent));
        row.map_or_else(|| format!("variable {:02X}", self.number), |row| format!("`{}`", row.name))
    }

    /// What follows `--set`.
    fn assignment(&self, question: &Question, value: i32) -> String {
        let Bits { of_parent, number, parameter, shift, mask } = *self;
        let row = self.row(question.scope(of_parent)).filter(|row| {
            row.field() == self.field() && row.reading == Reading::Plain && row.arguments == Arguments::None
        });
        let raw = || format!("var[0x{number:02X},{shift},0x{mask:X},{parameter}]");
        let name = row.map_or_else(raw, |row| row.name.to_owned());
        format!("{}{name}={value}", if of_parent { "parent." } else { "" })
    }
}

/// Adds to a finding what a player has chosen, and gives the start of the command that runs that game.
fn choosing(finding: &mut Finding, file: &File, chosen: &[(Choice, u32)]) -> Vec<String> {
    let mut words = vec!["grfc run".to_owned(), quoted(&file.name)];
    for &(choice, value) in chosen {
        match choice {
            Choice::Climate => {
                finding.when(format!("in the {} climate", CLIMATES[value as usize]));
                words.push(option("climate", CLIMATES[value as usize]));
            }
            Choice::Setting(index) => {
                let name = file.setting_name(&file.header.settings[index]);
                finding.when(format!("with `{name}` at {value}"));
                words.push(option("setting", format!("{name}={value}")));
            }
        }
    }
    words
}

fn item_option(file: &File, feature: Feature, id: u32) -> String {
    let name = file.identifier(feature, id as u16).map(str::to_owned);
    option("item", name.unwrap_or_else(|| format!("{} {id}", feature.info().noun)))
}

impl Finding {
    /// Names the settings under which an item's property has this fault, and the command that shows it.
    pub(in crate::lint) fn with_chosen(
        &mut self,
        file: &File,
        chosen: &[(Choice, u32)],
        item: (Feature, u32),
        name: &str,
    ) {
        let mut words = choosing(self, file, chosen);
        words.extend([item_option(file, item.0, item.1), option("callback", name)]);
        self.note(format!("`{}` shows it", words.join(" ")));
    }

    /// Says how the game comes to a result that was written for something else.
    pub(in crate::lint) fn falling_through(&mut self, ending: &Ending, question: &Question) -> &mut Self {
        if !ending.is_meant {
            self.note(format!("no range matches the callback `{}`, so it comes here by default", question.row.name));
        }
        self
    }

    /// Names the settings on a way. If plain values of variables lead there, it gives the command that shows it.
    pub(in crate::lint) fn on_way(&mut self, grf: &NewGrf, way: Way) -> &mut Self {
        let (answers, file) = (grf.answers(), grf.file);
        let (question, entry) = (answers.question(way), answers.entry(way));
        let (mut chosen, mut variables, mut is_plain) = (Vec::new(), Vec::<(Bits, i32)>::new(), way.is_whole);
        for fact in answers.facts_from(way.facts) {
            match fact.about {
                About::Choice(choice) => chosen.push((choice, fact.low as u32)),
                About::Variable(bits) if variables.iter().any(|later| later.0 == bits) => {}
                About::Variable(bits) => variables.push((bits, 0.clamp(fact.low, fact.high))),
                About::Calculation => is_plain = false,
            }
        }
        chosen.sort_unstable();
        chosen.dedup_by_key(|chosen| chosen.0);
        let mut words = choosing(self, file, &chosen);
        let name = if question.is_graphics() { "default" } else { question.row.name };
        words.extend([item_option(file, question.feature, entry.id), option("callback", name)]);
        let is_for_cargo = question.feature.is_vehicle() && question.stage == Stage::Built;
        let label = entry.cargo.and_then(|cargo| grf.items().labels.get(&(Table::Cargo, cargo.into())));
        if let (true, Some(Stored::Label(label))) = (is_for_cargo, label) {
            words.push(option("cargo", String::from_utf8_lossy(&label.value.to_le_bytes())));
        }
        if question.stage == Stage::Menu
            && question.feature.callbacks().any(|row| row.role == Role::Slot(PURCHASE_SLOT))
        {
            words.push("--purchase".to_owned());
        }
        words.extend(variables.iter().rev().map(|(bits, value)| option("set", bits.assignment(question, *value))));
        if is_plain {
            self.note(format!("`{}` shows it", words.join(" ")));
        }
        self
    }
}

/// What an NML source has written as its results. The file has only 15 bits for each, and no sign.
#[derive(Default)]
pub struct Written(FxHashMap<Span, Literal>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Literal {
    Number(i32),
    String,
}

impl Written {
    pub(in crate::lint) fn new(grf: &NewGrf) -> Written {
        let Some(subject) = grf.nml else { return Written::default() };
        let literals = subject.flow().endings.iter().filter_map(|ending| {
            let literal = match (ending.result.value, subject.model.values.node(ending.result.value)) {
                (Value::Int(number), _) => Literal::Number(number),
                (_, Some(Node::String { .. })) => Literal::String,
                _ => return None,
            };
            Some((ending.result.span, literal))
        });
        Written(literals.collect())
    }
}

impl NewGrf<'_> {
    /// A negative number that an ending can give.
    pub fn negative(&self, ending: &Ending, value: Range) -> Option<i32> {
        match (value.low > i32::from(Results::MOST / 2)).then(|| self.literal(ending)) {
            Some(Some(Literal::Number(number @ ..0))) => Some(number),
            _ => value.example(|number| number < 0),
        }
    }

    /// What the source has where the file has this result, if that is a plain number or a string.
    pub fn literal(&self, ending: &Ending) -> Option<Literal> {
        let (super::End::Number { is_computed: false, .. }, Some(_)) = (ending.end, self.nml) else { return None };
        self.written().0.get(&At::from(ending.place).span(&self.file.source.as_ref()?.places)).copied()
    }
}
