//! The pass through the file in order, which notes what each action's ids and parameters mean at that point.

use super::loading::{self, Guards, State};
use super::strings::{self, Strings, Translations};
use super::{Entry, number};
use crate::grf::actions::{self, Action, Decoded, Field, Jump, Labels, Raw, Role, SetTable, Value};
use crate::grf::read::Grf;
use crate::spec::{Encoding, FIRST_OWN_SOUND, Feature, Table};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

/// An action, with what held where it stands.
pub struct Placed<'a> {
    pub bytes: &'a [u8],
    pub version: u8,
    pub decoded: Decoded<'a>,
    /// The records of its sprites or sounds.
    pub followers: Range<usize>,
    pub guards: Guards,
    pub fills: Vec<Fill>,
    /// What the ids in it stand for, by their offsets.
    links: Vec<(u32, Link)>,
    /// The Action 1 or 2 whose id it took over.
    pub replaced: Option<usize>,
    /// It is an Action 2 that can lead to a callback's result.
    pub has_results: bool,
    /// For an assignment or a jump, its line of the section `loading`.
    pub line: Option<Box<Entry>>,
}

/// What an Action 6 writes.
pub struct Fill {
    pub range: Range<usize>,
    pub value: String,
    pub adds: bool,
    pub shown: Cell<bool>,
}

/// An Action 2, or a set of an Action 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub action: usize,
    pub set: u32,
    /// It may have been skipped, which leaves what it replaced.
    pub conditional: bool,
}

/// The actions that are about one item, by their indices.
#[derive(Default)]
pub struct Mentions<'a> {
    pub properties: Vec<usize>,
    /// With the engines that a wagon's graphics are for.
    pub graphics: Vec<(usize, Option<usize>)>,
    pub names: BTreeMap<&'static str, Translations<'a>>,
    pub sound: Option<usize>,
}

pub struct Facts<'a> {
    pub grf: &'a Grf<'a>,
    pub pictures: &'a [String],
    pub actions: Vec<Placed<'a>>,
    /// Without an id, a feature's own callbacks.
    pub items: BTreeMap<(Feature, Option<u32>), Mentions<'a>>,
    pub strings: Strings<'a>,
    pub labels: FxHashMap<(Table, u32), String>,
    /// The sprites that no action asks for.
    pub loose: Vec<usize>,
    pub spellings: super::properties::Spellings,
}

impl Placed<'_> {
    pub fn link(&self, field: Field) -> Option<Link> {
        self.links.binary_search_by_key(&field.at, |link| link.0).ok().map(|index| self.links[index].1)
    }

    pub fn number(&self, field: Field) -> String {
        self.spelled(field, number)
    }

    /// A number as `spell` writes it, or what an Action 6 makes of it.
    pub fn spelled(&self, field: Field, spell: impl FnOnce(u32) -> String) -> String {
        let fits = |fill: &&Fill| fill.range.start == field.range().start && fill.range.end <= field.range().end;
        let Some(fill) = field.patched.then(|| self.fills.iter().rfind(fits)).flatten() else {
            return spell(field.value);
        };
        fill.shown.set(true);
        let kept = if fill.adds {
            Some(field.value)
        } else {
            field.value.checked_shr(8 * fill.range.len() as u32).map(|high| high << (8 * fill.range.len()))
        };
        kept.filter(|&kept| kept != 0)
            .map_or_else(|| fill.value.clone(), |kept| format!("({} + {})", number(kept), fill.value))
    }

    /// A line of the dump, with the conditions under which it counts.
    pub fn entry(&self, name: impl Into<String>, value: String) -> Entry {
        Entry::new(name, (value + self.guards.suffix()).trim_start())
    }
}

/// What the pass knows of the records so far.
struct Cursor {
    state: State,
    groups: [Option<usize>; 256],
    sets: SetTable,
    engines: Option<usize>,
    labels: Labels,
    /// The labels that a later skip jumps back to.
    loops: FxHashSet<usize>,
}

impl<'a> Facts<'a> {
    pub fn new(grf: &'a Grf<'a>, records: &[Raw<'a>], pictures: &'a [String]) -> Facts<'a> {
        let (actions, items, strings, labels, loose, spellings) = Default::default();
        let mut facts = Facts { grf, pictures, actions, items, strings, labels, loose, spellings };
        let (state, sets, loops) = Default::default();
        let mut cursor =
            Cursor { state, groups: [None; 256], sets, engines: None, labels: Labels::new(records), loops };
        for (record, raw) in records.iter().enumerate() {
            if let Raw::Pseudo(bytes @ [0x07 | 0x09, ..]) = raw
                && let Action::Skip(skip) = actions::decode(bytes, 0, &[]).action
                && let Jump::Label(label) = cursor.labels.jump(record, &skip)
                && label < record
            {
                cursor.loops.insert(label);
            }
        }
        for step in actions::walk(records) {
            cursor.state.arrive(step.record);
            let (decoded, followers) = match step.role {
                Role::Action(decoded, followers) => (decoded, step.record + 1..step.record + 1 + followers),
                Role::Loose => {
                    facts.loose.push(step.record);
                    continue;
                }
                Role::Count => continue,
            };
            let fill = |patch: &actions::Patch| {
                let value = cursor.state.read(patch.parameter.byte()).operand();
                Fill { range: patch.range(), value, adds: patch.adds, shown: Cell::new(false) }
            };
            let mut placed = Placed {
                bytes: step.bytes,
                version: step.version,
                decoded,
                followers,
                guards: cursor.state.guards.clone(),
                fills: step.patches.iter().map(fill).collect(),
                links: Vec::new(),
                replaced: None,
                has_results: false,
                line: None,
            };
            if placed.decoded.fault.is_none() {
                placed.line = cursor.run(&placed, step.record).map(Box::new);
                facts.link(&mut cursor, &mut placed);
            }
            facts.mention(&mut cursor, &placed);
            facts.actions.push(placed);
        }
        facts
    }

    fn link(&self, cursor: &mut Cursor, placed: &mut Placed) {
        let index = self.actions.len();
        let link = |field: Field, action: Option<usize>, set| {
            let conditional = !self.actions[action?].guards.follow_from(&placed.guards);
            Some((field.at, Link { action: action?, set, conditional }))
        };
        let group = |field: Field| link(field, *cursor.groups.get(field.value as usize)?, 0);
        match &placed.decoded.action {
            Action::SpriteSets { feature, first, sets, .. } => {
                let Some(feature) = feature.feature() else { return };
                placed.replaced = cursor.sets.find(feature, *first);
                cursor.sets.define(feature, *first..first + sets.value, index);
            }
            Action::Group { feature, id, group: contents } => {
                let set = |field: Field| link(field, cursor.sets.find(feature.feature()?, field.value), field.value);
                placed.links = contents.targets().filter_map(group).chain(contents.sets().filter_map(set)).collect();
                placed.has_results = contents.targets().any(|target| target.result(placed.version).is_some())
                    || placed.links.iter().any(|(_, link)| self.actions[link.action].has_results);
                placed.replaced = cursor.groups[usize::from(id.byte())].replace(index);
            }
            Action::Graphics { cargos, default, .. } => {
                placed.links = cargos.iter().map(|cargo| cargo.1).chain([*default]).filter_map(group).collect();
            }
            _ => {}
        }
    }

    fn item(&mut self, feature: Feature, id: u32) -> &mut Mentions<'a> {
        self.items.entry((feature, Some(id))).or_default()
    }

    fn mention(&mut self, cursor: &mut Cursor, placed: &Placed<'a>) {
        let index = self.actions.len();
        match &placed.decoded.action {
            Action::Properties { feature, first, properties, .. } if feature.feature() == Some(Feature::Globals) => {
                for property in properties {
                    let table = Table::ALL.into_iter().find(|table| table.info().property == property.number.byte());
                    let labels = (first.value..).zip(&property.values).filter_map(|(id, (_, value))| match value {
                        Value::Label(label) => Some(((table?, id), super::label(label.known()?))),
                        Value::Text(text) => Some(((table?, id), strings::quoted_utf8(text.bytes))),
                        _ => None,
                    });
                    self.labels.extend(labels);
                }
            }
            Action::Properties { feature, first, properties, .. } => {
                let (Some(feature), Some(property)) = (feature.feature(), properties.first()) else { return };
                for id in (first.value..).take(property.values.len()) {
                    self.item(feature, id).properties.push(index);
                }
            }
            _ if placed.decoded.fault.is_some() => {}
            Action::Graphics { feature, is_override, ids, .. } => {
                let Some(feature) = feature.feature() else { return };
                let engines = if *is_override { cursor.engines } else { None };
                for id in ids.iter().map(|id| Some(id.value)).chain(ids.is_empty().then_some(None)) {
                    self.items.entry((feature, id)).or_default().graphics.push((index, engines));
                }
                cursor.engines = engines.or(Some(index));
            }
            Action::Strings { feature, generic, strings } => {
                for (id, text) in (strings.first.value..).zip(&strings.texts) {
                    let is_for_station =
                        |row: &&crate::spec::Property| row.encoding == Encoding::StationString((id >> 8) as u8);
                    let translations = match (feature.feature(), Feature::Stations.properties().find(is_for_station)) {
                        (Some(feature), _) if !generic => self.item(feature, id).names.entry("name").or_default(),
                        (_, Some(row)) => self.item(Feature::Stations, id & 0xFF).names.entry(row.name).or_default(),
                        _ => self.strings.0.entry(id).or_default(),
                    };
                    translations.add(
                        strings::language(strings.language.byte(), placed.version),
                        text.bytes,
                        &placed.guards,
                    );
                }
            }
            Action::Sounds(_) => {
                for (id, record) in (FIRST_OWN_SOUND..).zip(placed.followers.clone()) {
                    self.item(Feature::Sounds, id).sound = Some(record);
                }
            }
            _ => {}
        }
    }
}

impl Cursor {
    /// Follows an action that changes what holds for later ones.
    fn run(&mut self, placed: &Placed, record: usize) -> Option<Entry> {
        let shown = |field| placed.number(field);
        match &placed.decoded.action {
            Action::Calculate(action) => {
                let target = match action.target.known() {
                    Some(target) => loading::name(target as u8),
                    None => format!("param[{}]", shown(action.target)),
                };
                let verb = if action.only_if_unset { "default" } else { "set" };
                let value = self.state.calculate(action, shown).text + &placed.guards.early_suffix();
                Some(Entry::new(format!("{verb} {target}"), value))
            }
            Action::Label(label, _) if self.loops.contains(&record) => {
                self.state.forget();
                Some(Entry::new("label", shown(*label)))
            }
            Action::Skip(skip) => {
                let test = self.state.test(skip, shown);
                let end = match self.labels.jump(record, skip) {
                    Jump::End => return Some(placed.entry("stop", format!("when {}", test[0]))),
                    Jump::Label(label) if label < record => {
                        return Some(
                            placed.entry("repeat", format!("from label {} when {}", shown(skip.target), test[0])),
                        );
                    }
                    Jump::Label(end) | Jump::Over(end) => end,
                };
                self.state.skip(test, end, skip.early);
                None
            }
            _ => None,
        }
    }
}
