//! What Actions 8 and 14 say of the NewGRF and its settings.

use super::gather::{Facts, Placed};
use super::strings::{self, Translations};
use super::{Entry, hexadecimal, label};
use crate::graph::{Header, Texts};
use crate::grf::actions::{Action, Node, NodeContent};
use crate::spec::{LANGUAGE_IDS_SINCE, Tag};
use serde::Serialize;
use std::collections::BTreeMap;

/// The texts are in the default language, without codes.
#[derive(Clone, Debug, Default, Serialize)]
pub struct About {
    /// Eight hexadecimal digits, as the game shows it.
    pub id: Option<String>,
    /// The id as NML writes it.
    pub label: Option<String>,
    pub name: Option<String>,
    pub description: Option<String>,
    pub url: Option<String>,
    pub version: Option<u32>,
    pub min_compatible_version: Option<u32>,
    pub grf_version: Option<u32>,
}

/// Something that players can set. What the file leaves out has the value that the game assumes.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub number: u32,
    /// The texts are in the default language, without codes.
    pub name: Option<String>,
    pub description: Option<String>,
    pub is_switch: bool,
    pub parameter: u32,
    pub first_bit: u32,
    pub bits: u32,
    pub limits: [u32; 2],
    pub default: u32,
    pub value_names: BTreeMap<u32, String>,
}

pub fn about(header: &Header) -> (About, Vec<Setting>) {
    let plain = |texts: &Texts| {
        let mut translations = Translations::default();
        for (language, bytes) in texts {
            translations.add(strings::language(*language, LANGUAGE_IDS_SINCE), bytes, &Default::default());
        }
        translations.plain()
    };
    let about = About {
        id: header.grfid.map(|id| format!("{:08X}", id.swap_bytes())),
        label: header.grfid.map(label),
        name: plain(&header.name),
        description: plain(&header.description),
        url: plain(&header.url),
        version: header.states_version.then_some(header.version),
        min_compatible_version: header.min_compatible_version,
        grf_version: header.grfid.map(|_| header.grf_version.into()),
    };
    let settings = header.settings.iter().map(|setting| Setting {
        number: setting.number,
        name: plain(&setting.name),
        description: plain(&setting.description),
        is_switch: setting.is_switch,
        parameter: setting.parameter.into(),
        first_bit: setting.first_bit.into(),
        bits: setting.bits.into(),
        limits: setting.limits,
        default: setting.default,
        value_names: setting.value_names.iter().filter_map(|(&value, name)| Some((value, plain(name)?))).collect(),
    });
    (about, settings.collect())
}

/// The nodes of the NewGRF, or of one setting.
#[derive(Default)]
struct Nodes<'a> {
    /// By the order of their tags, and the value that they name.
    texts: BTreeMap<(usize, u32), (String, Translations<'a>)>,
    others: Vec<Entry>,
}

impl<'a> Nodes<'a> {
    fn text(&mut self, tag: Tag, value: u32, name: String) -> &mut Translations<'a> {
        &mut self.texts.entry((tag as usize, value)).or_insert_with(|| (name, Translations::default())).1
    }

    fn add(&mut self, node: &Node<'a>, placed: &Placed) {
        let name = node.tag.map_or_else(|| format!("node {}", label(node.id.value)), |tag| tag.name.to_owned());
        let value = match (node.content, node.tag.map(|tag| tag.tag), node.numbers()) {
            (NodeContent::Container, Some(_), _) => return,
            (NodeContent::Container, None, _) => String::new(),
            (NodeContent::Text(language, text), Some(tag), _) => {
                let (value, name) = if tag == Tag::ValueName {
                    (node.id.value, format!("{name} {}", node.id.value))
                } else {
                    (0, name)
                };
                let language = strings::language(language.byte(), LANGUAGE_IDS_SINCE);
                return self.text(tag, value, name).add(language, text.bytes, &placed.guards);
            }
            (NodeContent::Text(_, text), None, _) => strings::quoted(text.bytes),
            (NodeContent::Binary(_, data), Some(tag), Some([first, second])) => match (tag, data) {
                (Tag::Palette, b"D") => "DOS".to_owned(),
                (Tag::Palette, b"W") => "Windows".to_owned(),
                (Tag::Palette, b"A" | b"*") => "any".to_owned(),
                (Tag::Blitter, b"8") => "8bpp".to_owned(),
                (Tag::Blitter, b"3") => "32bpp".to_owned(),
                (Tag::Type, [0]) => "int".to_owned(),
                (Tag::Type, [1]) => "bool".to_owned(),
                (Tag::Limits, _) => format!("{first}..{second}"),
                (Tag::Mask, [parameter]) => format!("param[{parameter}]"),
                (Tag::Mask, [parameter, bit]) => format!("param[{parameter}] from bit {bit}"),
                (Tag::Mask, [parameter, bit, 1]) => format!("param[{parameter}] bit {bit}"),
                (Tag::Mask, [parameter, bit, bits]) => format!("param[{parameter}], {bits} bits from bit {bit}"),
                _ => first.to_string(),
            },
            (NodeContent::Binary(_, data), ..) => format!("data {}", hexadecimal(data)).trim_end().to_owned(),
        };
        let entry = Entry::new(name, value);
        if self.others.last() != Some(&entry) {
            self.others.push(entry);
        }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.texts.values().map(|(name, translations)| translations.entry(name)).chain(self.others.iter().cloned())
    }
}

/// The section `grf`, and one for each setting.
pub fn sections(facts: &Facts) -> Vec<Entry> {
    let (mut identity, mut own, mut settings) = (Vec::new(), Nodes::default(), BTreeMap::<u32, Nodes>::new());
    for placed in &facts.actions {
        match &placed.decoded.action {
            Action::Identity { version, id, name, description } if placed.decoded.fault.is_none() => {
                identity.push(placed.entry("id", placed.spelled(*id, label)));
                identity.push(Entry::new("grf_version", placed.number(*version)));
                for (tag, field, text) in
                    [(Tag::Name, "name", Some(*name)), (Tag::Description, "description", *description)]
                {
                    if let Some(text) = text {
                        own.text(tag, 0, field.to_owned()).add("default".to_owned(), text.bytes, &placed.guards);
                    }
                }
            }
            Action::Info(nodes) => {
                let mut setting = None;
                for node in nodes {
                    if node.depth <= 2 {
                        setting = node.tag.filter(|tag| tag.tag == Tag::Setting).map(|_| node.id.value);
                    }
                    setting.map_or(&mut own, |number| settings.entry(number).or_default()).add(node, placed);
                }
            }
            _ => {}
        }
    }
    identity.extend(own.entries());
    let own = Some(Entry::new("grf", "").with(identity)).filter(|section| !section.children.is_empty());
    let sections =
        settings.iter().map(|(number, nodes)| Entry::new(format!("setting {number}"), "").with(nodes.entries()));
    own.into_iter().chain(sections).collect()
}
