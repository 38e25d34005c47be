//! Switches, groups and sprite sets. Each is shown once, under the first item that reaches it, and named after that.

use super::expression::{Names, Writer};
use super::gather::{Facts, Link, Mentions, Placed};
use super::{Entry, joined, list, number};
use crate::grf::actions::{Action, Field, Group, LayoutSprite, Production, Random, Switch};
use crate::spec::{Answer, CHANGE_PROPERTY, FIRST_OWN_STRING, Feature, Role, Table, special};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::Range;

/// A callback's results below this are strings, if it gives text.
const TEXT_RESULTS: u32 = 0x400;

#[derive(Debug, Default)]
pub struct Vertex {
    name: String,
    pub edges: Vec<usize>,
    /// For a sprite set, its records.
    pub sprites: Range<usize>,
}

/// What the way to a switch tells about its numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Unknown,
    Text,
    Property,
}

pub struct Graph<'g, 'a> {
    facts: &'g Facts<'a>,
    pub vertices: Vec<Vertex>,
    known: FxHashMap<(Link, Purpose), usize>,
    reached: FxHashSet<(usize, u32)>,
    waiting: VecDeque<(usize, Link, Purpose)>,
    /// The start of new names, and how many have it.
    owner: (String, usize),
    /// What has been referred to since this was last taken.
    edges: Vec<usize>,
    names: Names,
}

impl<'g, 'a> Graph<'g, 'a> {
    pub fn new(facts: &'g Facts<'a>) -> Self {
        let (vertices, known, reached, waiting, owner, edges, names) = Default::default();
        Graph { facts, vertices, known, reached, waiting, owner, edges, names }
    }

    /// Adds an item's graphics to its entries, and gives the vertices that they start at.
    pub fn of_item(
        &mut self,
        title: &str,
        feature: Feature,
        mentions: &Mentions,
        entries: &mut Vec<Entry>,
    ) -> Vec<usize> {
        self.owner = (title.replace(' ', "_"), 0);
        let facts = self.facts;
        for &(action, engines) in &mentions.graphics {
            let placed = &facts.actions[action];
            let Action::Graphics { cargos, default, .. } = &placed.decoded.action else { continue };
            let name = match engines.map(|engines| &facts.actions[engines].decoded.action) {
                Some(Action::Graphics { ids, .. }) => {
                    format!("graphics behind {}", list(ids.iter().map(|id| number(id.value))))
                }
                _ => "graphics".to_owned(),
            };
            let slot = |slot: u32| match feature.callbacks().find(|row| row.role == Role::Slot(slot as u8)) {
                Some(row) => row.name.to_owned(),
                None => format!("cargo {}", facts.label(Table::Cargo, slot)),
            };
            let slots = cargos.iter().map(|&(cargo, group)| (placed.spelled(cargo, slot), group));
            let slots = slots.chain(feature.reads_default().then(|| ("default".to_owned(), *default)));
            let slots: Vec<_> =
                slots.map(|(slot, group)| Entry::new(slot, self.target(placed, group, Purpose::Unknown))).collect();
            entries.push(placed.entry(name, String::new()).with(slots));
        }
        let roots = std::mem::take(&mut self.edges);
        self.define_waiting(entries);
        roots
    }

    /// What no item reaches.
    pub fn unused(&mut self) -> Vec<Entry> {
        self.owner = ("unused".to_owned(), 0);
        let mut entries = Vec::new();
        for (action, placed) in self.facts.actions.iter().enumerate().rev() {
            let sets = match placed.decoded.action {
                Action::Group { .. } if placed.decoded.fault.is_none() => 0..1,
                Action::SpriteSets { first, size, .. } if size.value > 0 => {
                    first..first + (placed.followers.len() as u32).div_ceil(size.value)
                }
                _ => continue,
            };
            for set in sets {
                if !self.reached.contains(&(action, set)) {
                    self.refer(Link { action, set, conditional: false }, Purpose::Unknown);
                    self.edges.clear();
                    self.define_waiting(&mut entries);
                }
            }
        }
        entries
    }

    fn refer(&mut self, link: Link, purpose: Purpose) -> String {
        let placed = &self.facts.actions[link.action];
        let matters = match (purpose, &placed.decoded.action) {
            (Purpose::Property, Action::Group { group: Group::Switch(switch), .. }) => {
                switch.is_on(special::CALLBACK_INFO_1)
            }
            _ => purpose == Purpose::Text && placed.has_results,
        };
        let purpose = if matters { purpose } else { Purpose::Unknown };
        let vertex = *self.known.entry((link, purpose)).or_insert_with(|| {
            self.owner.1 += 1;
            self.reached.insert((link.action, link.set));
            self.waiting.push_back((self.vertices.len(), link, purpose));
            self.vertices.push(Vertex { name: format!("@{}.{}", self.owner.0, self.owner.1), ..Vertex::default() });
            self.vertices.len() - 1
        });
        self.edges.push(vertex);
        self.vertices[vertex].name.clone()
    }

    fn target(&mut self, placed: &Placed, field: Field, purpose: Purpose) -> String {
        match (field.result(placed.version), placed.link(field)) {
            (Some(_), _) if field.patched => {
                format!("return {}", placed.number(Field { value: field.value & 0x7FFF, ..field }))
            }
            (Some(result), _) => {
                let is_text = purpose == Purpose::Text && result < TEXT_RESULTS;
                let string = self.facts.strings.0.get(&(FIRST_OWN_STRING + result)).filter(|_| is_text);
                format!("return {}", string.map_or_else(|| number(result), |string| string.mention()))
            }
            _ if field.patched => format!("id {}", placed.number(field)),
            (None, Some(link)) => self.refer(link, purpose),
            (None, None) => format!("undefined id {}", field.value),
        }
    }

    fn define_waiting(&mut self, entries: &mut Vec<Entry>) {
        while let Some((vertex, link, purpose)) = self.waiting.pop_front() {
            let placed = &self.facts.actions[link.action];
            let (value, children) = match &placed.decoded.action {
                _ if link.conditional => self.either(placed, link, purpose),
                Action::SpriteSets { first, size, .. } => {
                    let start = placed.followers.start + ((link.set - first) * size.value) as usize;
                    let records =
                        start.min(placed.followers.end)..placed.followers.end.min(start + size.value as usize);
                    self.vertices[vertex].sprites = records.clone();
                    let sprites = records.enumerate().map(|(index, record)| self.facts.data(index.to_string(), record));
                    ("sprites".to_owned(), sprites.collect())
                }
                Action::Group { feature, group, .. } => self.group(placed, feature.feature(), group, purpose),
                _ => unreachable!("links lead to Actions 1 and 2"),
            };
            self.vertices[vertex].edges = std::mem::take(&mut self.edges);
            entries.push(Entry { name: self.vertices[vertex].name.clone(), value, children });
        }
    }

    /// A definition that can be skipped, and the one that it replaces.
    fn either(&mut self, placed: &Placed, link: Link, purpose: Purpose) -> (String, Vec<Entry>) {
        let defined = placed.entry("loaded", self.refer(Link { conditional: false, ..link }, purpose));
        let has_set = |action: &usize| match self.facts.actions[*action].decoded.action {
            Action::SpriteSets { first, sets, .. } => (first..first + sets.value).contains(&link.set),
            _ => true,
        };
        let otherwise = placed.replaced.filter(has_set).map(|action| {
            let earlier = &self.facts.actions[action].guards;
            let conditional = !earlier.follow_from(&placed.guards) && !earlier.complement(&placed.guards);
            Entry::new("otherwise", self.refer(Link { action, set: link.set, conditional }, purpose))
        });
        ("either".to_owned(), [defined].into_iter().chain(otherwise).collect())
    }

    fn group(
        &mut self,
        placed: &Placed,
        feature: Option<Feature>,
        group: &Group,
        purpose: Purpose,
    ) -> (String, Vec<Entry>) {
        let Some(feature) = feature else { return Default::default() };
        match group {
            Group::Switch(switch) => self.switch(placed, feature, switch, purpose),
            Group::Random(random) => self.random(placed, feature, random, purpose),
            Group::Sets(lists) => {
                let names = if feature.is_vehicle() { ["loaded", "loading"] } else { ["little", "lots"] };
                let lists = names.into_iter().zip(lists).filter(|(_, sets)| !sets.is_empty());
                let lists = lists.map(|(name, sets)| {
                    format!(" {name} {}", list(sets.iter().map(|&set| self.target(placed, set, purpose))))
                });
                (format!("group{}", joined(lists, ",")), Vec::new())
            }
            Group::Layout(sprites) => {
                let mut set = |field| self.target(placed, field, Purpose::Unknown);
                ("layout".to_owned(), sprites.iter().map(|sprite| layout_sprite(placed, sprite, &mut set)).collect())
            }
            Group::Production(production) => ("production".to_owned(), self.production(placed, production)),
            Group::Unknown => Default::default(),
        }
    }

    fn switch(&mut self, placed: &Placed, feature: Feature, switch: &Switch, purpose: Purpose) -> (String, Vec<Entry>) {
        let calls = switch.terms.iter().filter_map(|term| term.procedure());
        let calls: Vec<_> = calls.map(|id| self.target(placed, id, Purpose::Unknown)).collect();
        let scope = if switch.of_parent { feature.info().parent_scope } else { feature.info().own_scope };
        let mut writer = Writer { facts: self.facts, placed, scope, names: &mut self.names };
        let mut expressions = writer.expressions(switch, calls.into_iter());
        let kind = if switch.cases.is_empty() { "compute" } else { "switch" };
        let parent = if switch.of_parent { " PARENT" } else { "" };
        let size = ["", " in bytes", " in words", "", ""][usize::from(switch.size)];
        // The size matters only to arithmetic.
        let is_arithmetic = switch.terms.len() > 1 || switch.terms.iter().any(|term| term.adjust.is_some());
        let head = format!(
            "{kind}{parent}{} {}",
            if is_arithmetic { size } else { "" },
            expressions.pop().unwrap_or_default()
        );
        let mut entries: Vec<_> = expressions.into_iter().map(|expression| Entry::new("first", expression)).collect();
        let onward = if purpose == Purpose::Property { Purpose::Unknown } else { purpose };
        for case in &switch.cases {
            let (mut name, mut onward) = (placed.number(case.low), onward);
            let single = case.low.known().filter(|_| case.low.known() == case.high.known());
            let row = |role| feature.callbacks().find(|row| row.role == role);
            match single {
                None => name = format!("{name}..{}", placed.number(case.high)),
                Some(value) if switch.is_on(special::CALLBACK) => {
                    let row = u16::try_from(value).ok().and_then(|value| row(Role::Callback(value)));
                    (name, onward) = match row {
                        _ if value == 0 => ("graphics".to_owned(), Purpose::Unknown),
                        _ if value == u32::from(CHANGE_PROPERTY) => ("property".to_owned(), Purpose::Property),
                        Some(row) if row.answer == Answer::Text => (row.name.to_owned(), Purpose::Text),
                        Some(row) => (row.name.to_owned(), Purpose::Unknown),
                        None => (format!("callback 0x{value:02X}"), Purpose::Unknown),
                    };
                }
                Some(value @ ..256) if purpose == Purpose::Property => {
                    name = row(Role::Property(value as u8)).map_or(name, |row| row.name.to_owned());
                }
                Some(_) => {}
            }
            entries.push(Entry::new(name, self.target(placed, case.target, onward)));
        }
        // Without ranges the default counts only when a variable is missing, and is nearly always a plain 0.
        if !switch.cases.is_empty() || switch.default.result(placed.version) != Some(0) {
            entries.push(Entry::new("default", self.target(placed, switch.default, onward)));
        }
        (head, entries)
    }

    fn random(&mut self, placed: &Placed, feature: Feature, random: &Random, purpose: Purpose) -> (String, Vec<Entry>) {
        let counting = random.counting.map(|counting| counting.byte() & 0xC0);
        let mut scopes = feature.info().random_scopes.iter();
        let scope = scopes.find(|scope| scope.kind == random.kind.byte() && scope.counting == counting);
        let mut head = format!(
            "random {}",
            scope.map_or(if random.kind.value == 0x83 { "PARENT" } else { "SELF" }, |scope| scope.name)
        );
        if let Some(counting) = random.counting {
            head += &format!("({})", placed.spelled(counting, |count| number(count & 0x0F)));
        }
        head += &format!(" from bit {}", placed.number(random.first_bit));
        if random.triggers.known() != Some(0) {
            let triggers = placed.spelled(random.triggers, |bits| format!("0x{bits:02X}"));
            head += &format!(", anew on {} of {triggers}", if random.needs_all_triggers { "all" } else { "any" });
        }
        let mut first = 0;
        let runs =
            random.targets.chunk_by(|one, next| one.known().is_some() && one.known() == next.known()).map(|run| {
                let start = first;
                first += run.len();
                let name = if run.len() == 1 { start.to_string() } else { format!("{start}..{}", first - 1) };
                Entry::new(name, self.target(placed, run[0], purpose))
            });
        (head, runs.collect())
    }

    fn production(&self, placed: &Placed, production: &Production) -> Vec<Entry> {
        let amount = |field| match production.in_registers {
            true => format!("LOAD_TEMP({})", placed.number(field)),
            false => placed.number(field),
        };
        let mut entries = Vec::new();
        for (verb, amounts) in ["consume", "produce"].into_iter().zip(&production.amounts) {
            for (index, &(cargo, field)) in amounts.iter().enumerate() {
                let label = |cargo| placed.spelled(cargo, |id| self.facts.label(Table::Cargo, id));
                entries.push(Entry::new(
                    format!("{verb} {}", cargo.map_or_else(|| (index + 1).to_string(), label)),
                    amount(field),
                ));
            }
        }
        entries.push(Entry::new("again", amount(production.again)));
        entries
    }
}

/// `own` spells a sprite or palette that is the NewGRF's.
pub fn layout_sprite(placed: &Placed, sprite: &LayoutSprite, own: &mut impl FnMut(Field) -> String) -> Entry {
    let original = |field: Field| placed.number(Field { value: field.value & 0x3FFF, ..field });
    let mut value = sprite.set().map_or_else(|| format!("sprite {}", original(sprite.sprite)), &mut *own);
    let place = |fields: &[Field], signed: bool| {
        let spell = |value: u32| if signed { (value as i8).to_string() } else { value.to_string() };
        joined(fields.iter().map(|&field| placed.spelled(field, spell)), ",")
    };
    let name = match &sprite.geometry[..] {
        [] => "ground",
        offset @ [_, _] => {
            value += &format!(" at {}", place(offset, true));
            "child"
        }
        geometry => {
            value += &format!(" at {} size {}", place(&geometry[..3], true), place(&geometry[3..], false));
            "building"
        }
    };
    let modes = [
        (sprite.sprite.value >> 15, ", recoloured"),
        (sprite.sprite.value >> 14, ", transparent"),
        (sprite.palette.value >> 14, ", always drawn"),
    ];
    value.extend(modes.into_iter().filter(|mode| mode.0 & 1 != 0).map(|mode| mode.1));
    let palette = sprite.palette_set().map_or_else(|| original(sprite.palette), own);
    if palette != "0" {
        value += &format!(", palette {palette}");
    }
    for &(name, field) in &sprite.registers {
        let number = placed.number(field);
        value += &if name.ends_with("var10") {
            format!(", {name} {number}")
        } else {
            format!(", {name} LOAD_TEMP({number})")
        };
    }
    Entry::new(name, value)
}
