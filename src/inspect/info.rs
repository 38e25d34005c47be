//! A summary of a .grf: what it is, what players can set, what it has, and where its bytes go.

use super::dump::{self, About, Setting};
use crate::diagnostics::counted;
use crate::graph::Language;
use crate::grf::actions::{self, Action, NodeContent, Raw, Role};
use crate::grf::read::{Content, Grf};
use crate::grf::{Container, Depth};
use crate::nfo::text::ZOOM_NAMES;
use crate::spec::{ACTIONS, Feature, LANGUAGE_IDS_SINCE};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

#[derive(Debug, Serialize)]
pub struct Info {
    #[serde(flatten)]
    pub about: About,
    pub checksum: String,
    pub container: u8,
    pub size: usize,
    pub settings: Vec<Setting>,
    /// How many strings each has.
    pub languages: BTreeMap<String, usize>,
    /// How many of each kind it defines or changes.
    pub items: BTreeMap<&'static str, usize>,
    /// The largest first. Their bytes add up to the size.
    pub parts: Vec<Share>,
}

#[derive(Debug, Serialize)]
pub struct Share {
    pub what: String,
    pub count: usize,
    pub bytes: usize,
}

impl Info {
    pub fn new(grf: &Grf) -> Info {
        let (mut languages, mut items, mut parts) =
            (BTreeMap::new(), BTreeSet::new(), BTreeMap::<Portion, [usize; 2]>::new());
        let mut share = |portion, bytes| {
            let [count, sum] = parts.entry(portion).or_default();
            (*count, *sum) = (*count + 1, *sum + bytes);
        };
        let (records, mut is_action) = (Raw::of_file(grf), vec![false; grf.records.len()]);
        for step in actions::walk(&records) {
            let Role::Action(decoded, _) = step.role else { continue };
            is_action[step.record] = true;
            let mut count = |language: actions::Field, version, strings| {
                *languages.entry(Language::new(language.byte(), version).to_string()).or_default() += strings;
            };
            match &decoded.action {
                Action::Properties { feature, first, items: count, .. } => {
                    items.extend((first.value..first.value + count.value).map(|id| (feature.feature(), id)));
                }
                Action::Graphics { feature, ids, .. } => {
                    items.extend(ids.iter().map(|id| (feature.feature(), id.value)))
                }
                Action::Strings { strings, .. } => count(strings.language, step.version, strings.texts.len()),
                Action::TownNames { names, .. } => names.iter().for_each(|name| count(name.0, step.version, 1)),
                Action::Info(nodes) => {
                    // The names in mappings for JGR's patchpack are no texts for players.
                    for node in actions::trees(nodes).filter(|tree| !tree[0].is_mapping()).flatten() {
                        if let NodeContent::Text(language, _) = node.content {
                            count(language, LANGUAGE_IDS_SINCE, 1);
                        }
                    }
                }
                _ => {}
            }
        }
        let mut ids = BTreeSet::new();
        // Records that share an id share its bytes.
        for (record, is_action) in
            grf.records.iter().zip(is_action).filter(|(record, _)| record.id.is_none_or(|id| ids.insert(id)))
        {
            match record.content {
                Content::Pseudo(bytes) if is_action => share(Portion::Action(bytes[0]), bytes.len()),
                Content::Pseudo(bytes) => share(Portion::Data, bytes.len()),
                Content::Sound { data, .. } => share(Portion::Sounds, data.len()),
                Content::Sprite(_) => {}
            }
        }
        for picture in grf.pictures.iter() {
            share(
                Portion::Pictures(picture.depth() == Depth::TrueColour, picture.zoom as usize),
                picture.packed.stream.len(),
            );
        }
        let mut parts: Vec<_> = parts
            .into_iter()
            .map(|(portion, [count, bytes])| Share { what: portion.to_string(), count, bytes })
            .collect();
        let bytes = grf.bytes.len().saturating_sub(parts.iter().map(|share| share.bytes).sum());
        parts.push(Share { what: "sizes, ids and headers of sprites".to_owned(), count: records.len(), bytes });
        parts.sort_by_key(|share| std::cmp::Reverse(share.bytes));
        let mut kinds = BTreeMap::new();
        for feature in items.into_iter().filter_map(|item| item.0).filter(|&feature| feature != Feature::Globals) {
            *kinds.entry(feature.info().noun).or_default() += 1;
        }
        let (about, settings) = dump::about(grf);
        Info {
            about,
            checksum: grf.checksum().map(|byte| format!("{byte:02x}")).concat(),
            container: if grf.container == Container::One { 1 } else { 2 },
            size: grf.bytes.len(),
            settings,
            languages,
            items: kinds,
            parts,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Portion {
    Action(u8),
    /// Whether they are 32bpp, and their zoom level.
    Pictures(bool, usize),
    Sounds,
    Data,
}

impl fmt::Display for Portion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Portion::Action(number) => {
                write!(out, "Action {number:X}: {}", ACTIONS.get(usize::from(number)).unwrap_or(&"unknown"))
            }
            Portion::Pictures(is_true_colour, zoom) => {
                write!(out, "pictures: {}bpp {}", if is_true_colour { 32 } else { 8 }, ZOOM_NAMES[zoom])
            }
            Portion::Sounds => out.write_str("sounds"),
            Portion::Data => out.write_str("recolour tables and other data"),
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let about = &self.about;
        let list = |parts: Vec<String>| Some(parts.join(", ")).filter(|list| !list.is_empty());
        let compatible =
            about.min_compatible_version.map_or(String::new(), |oldest| format!(", compatible from {oldest}"));
        let facts = [
            ("id", about.id.as_ref().zip(about.label.as_ref()).map(|(id, label)| format!("{id} {label}"))),
            ("name", about.name.clone()),
            ("description", about.description.clone()),
            ("url", about.url.clone()),
            ("version", about.version.map(|version| format!("{version}{compatible}"))),
            ("checksum", Some(self.checksum.clone())),
            ("GRF version", about.grf_version.map(|version| version.to_string())),
            ("container", Some(self.container.to_string())),
            ("items", list(self.items.iter().map(|(noun, count)| format!("{noun} ({count})")).collect())),
            (
                "languages",
                list(self.languages.iter().map(|(language, count)| format!("{language} ({count})")).collect()),
            ),
        ];
        for (name, value) in facts {
            for (index, line) in
                value.iter().flat_map(|value| value.lines()).filter(|line| !line.trim().is_empty()).enumerate()
            {
                writeln!(out, "{:<13}{line}", if index == 0 { name } else { "" })?;
            }
        }
        out.write_str(if self.settings.is_empty() { "" } else { "\nsettings\n" })?;
        for setting in &self.settings {
            let (name, [least, most]) =
                (setting.name.as_deref().unwrap_or("(no name)").replace('\n', " "), setting.limits);
            let values = match setting.is_switch {
                true => {
                    format!("bit {}: {} by default", setting.first_bit, if setting.default == 0 { "off" } else { "on" })
                }
                false => {
                    let meaning =
                        setting.value_names.get(&setting.default).map_or(String::new(), |name| format!(" ({name})"));
                    format!("{least} to {most}: {}{meaning} by default", setting.default)
                }
            };
            writeln!(out, "  {name}\n    parameter {}, {values}", setting.parameter)?;
        }
        writeln!(out, "\n{}", counted(self.size, "byte"))?;
        self.parts.iter().try_for_each(|Share { what, count, bytes }| {
            writeln!(out, "{bytes:>11} {:>5.1}% {count:>8}  {what}", 100.0 * *bytes as f64 / self.size as f64)
        })
    }
}
