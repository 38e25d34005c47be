//! What Actions 8 and 14 say of the NewGRF and its settings.

use super::facts::{Facts, Placed};
use super::hexadecimal;
use super::outline::{Outline, Role};
use super::strings::{self, Translations};
use crate::graph::spelling::label;
use crate::graph::{Header, Language, Texts, Values};
use crate::grf::actions::{Action, Node, NodeContent, trees};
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
    let values = Values::default();
    let plain = |texts: &Texts| {
        let mut translations = Translations::default();
        for (language, bytes) in texts {
            translations.add(Language::new(*language, LANGUAGE_IDS_SINCE), bytes, None, &values);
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
    texts: BTreeMap<(usize, u32), (Tag, String, Translations<'a>)>,
    /// The name and the value of each.
    others: Vec<(String, String)>,
}

impl<'a> Nodes<'a> {
    fn text(&mut self, tag: Tag, value: u32, name: String) -> &mut Translations<'a> {
        &mut self.texts.entry((tag as usize, value)).or_insert_with(|| (tag, name, Translations::default())).2
    }

    fn add(&mut self, node: &Node<'a>, placed: Placed) {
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
                let language = Language::new(language.byte(), LANGUAGE_IDS_SINCE);
                return self.text(tag, value, name).add(
                    language,
                    text.bytes,
                    placed.node.guards,
                    &placed.facts.graph.values,
                );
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
        let entry = (name, value);
        if self.others.last() != Some(&entry) {
            self.others.push(entry);
        }
    }

    fn write(self, out: &mut Outline, values: &Values) {
        for (tag, name, translations) in self.texts.into_values() {
            let line = out.lines.len();
            translations.write(out, 1, name, None, values);
            if matches!(tag, Tag::Name | Tag::SettingName) {
                out.lines[line].role = Role::Name;
            }
        }
        self.others.into_iter().for_each(|(name, value)| _ = out.line(1, name, value));
    }
}

/// Writes the section `grf`, and one for each setting.
pub fn write(facts: &Facts, out: &mut Outline) {
    let (values, mut settings) = (&facts.graph.values, BTreeMap::<u32, Nodes>::new());
    out.section("grf", Role::Plain, |out| {
        let mut own = Nodes::default();
        for placed in facts.all() {
            match placed.node.action() {
                Some(&Action::Identity { version, id, name, description }) if placed.node.sound_action().is_some() => {
                    placed.line(out, 1, "id", placed.spelled(id, label));
                    out.line(1, "grf_version", placed.number(version));
                    for (tag, field, text) in
                        [(Tag::Name, "name", Some(name)), (Tag::Description, "description", description)]
                    {
                        let Some(text) = text else { continue };
                        own.text(tag, 0, field.to_owned()).add(
                            Language::Default,
                            text.bytes,
                            placed.node.guards,
                            values,
                        );
                    }
                }
                Some(Action::Info(nodes)) => {
                    let mut setting = None;
                    let is_followed = |tree: &&[Node]| tree[0].is_mapping() && facts.graph.mappings.is_for_patchpack();
                    for node in trees(nodes).filter(|tree| !is_followed(tree)).flatten() {
                        if node.depth <= 2 {
                            setting = node.tag.filter(|tag| tag.tag == Tag::Setting).map(|_| node.id.value);
                        }
                        setting.map_or(&mut own, |number| settings.entry(number).or_default()).add(node, placed);
                    }
                }
                _ => {}
            }
        }
        own.write(out, values);
        super::patchpack::write_tests(facts, out);
    });
    for (number, nodes) in settings {
        out.line(0, ("setting ", number), super::vocabulary::setting_identifier(facts.source, number));
        nodes.write(out, values);
    }
}
