//! What the game learns of a file before it is used: the first Action 8, and the Action 14s before it.

use crate::grf::actions::{self, Action, Node, NodeContent, Raw, Role};
use crate::spec::{DEFAULT_LANGUAGE, Tag, parameter};
use std::collections::BTreeMap;

/// One text in each of its languages: the language's id, and the bytes.
pub type Texts = Vec<(u8, Vec<u8>)>;

#[derive(Clone, Debug)]
pub struct Header {
    /// `None` without an Action 8 that can be read.
    pub grfid: Option<u32>,
    pub grf_version: u8,
    pub version: u32,
    /// Otherwise the version is 0.
    pub states_version: bool,
    /// Without it, the game takes the version.
    pub min_compatible_version: Option<u32>,
    /// The game takes a NewGRF that names no palette for a Windows one.
    pub is_windows_palette: bool,
    pub name: Texts,
    pub description: Texts,
    pub url: Texts,
    /// In the order of their numbers.
    pub settings: Vec<Setting>,
    /// The game ignores settings from this number up.
    pub setting_count: u32,
    /// Some setting states a default. Otherwise the game sets no parameter.
    has_defaults: bool,
}

/// Something that players can set. What the file leaves out, or gets wrong, has the value that the game assumes.
#[derive(Clone, Debug)]
pub struct Setting {
    pub number: u32,
    pub name: Texts,
    pub description: Texts,
    pub is_switch: bool,
    pub parameter: u8,
    pub first_bit: u8,
    pub bits: u8,
    pub limits: [u32; 2],
    pub default: u32,
    pub value_names: BTreeMap<u32, Texts>,
}

/// A later text replaces an earlier one of its language.
fn put(texts: &mut Texts, language: u8, bytes: &[u8]) {
    match texts.iter_mut().find(|text| text.0 == language) {
        Some(text) => text.1 = bytes.to_vec(),
        None => texts.push((language, bytes.to_vec())),
    }
}

impl Header {
    pub fn read(records: &[Raw]) -> Header {
        let mut header = Header {
            grfid: None,
            grf_version: 0,
            version: 0,
            states_version: false,
            min_compatible_version: None,
            is_windows_palette: true,
            name: Texts::new(),
            description: Texts::new(),
            url: Texts::new(),
            settings: Vec::new(),
            setting_count: parameter::FIRST_VARIABLE.into(),
            has_defaults: false,
        };
        for step in actions::walk(records) {
            let Role::Action(decoded, _) = step.role else { continue };
            match decoded.action {
                Action::Info(nodes) => header.add_nodes(&nodes),
                Action::Identity { .. } if decoded.fault.is_some() => break,
                Action::Identity { version, id, name, description } => {
                    (header.grfid, header.grf_version) = (Some(id.value), version.byte());
                    put(&mut header.name, DEFAULT_LANGUAGE, name.bytes);
                    description.into_iter().for_each(|text| put(&mut header.description, DEFAULT_LANGUAGE, text.bytes));
                    break;
                }
                _ => {}
            }
        }
        for Setting { limits: [least, most], value_names, .. } in &mut header.settings {
            value_names.retain(|value, _| (*least..=*most).contains(value));
        }
        header
    }

    /// The parameters of a NewGRF that a player has just added to a game.
    pub fn default_parameters(&self) -> Vec<u32> {
        let mut parameters = Vec::new();
        for setting in self.settings.iter().filter(|_| self.has_defaults) {
            setting.store(&mut parameters, setting.default);
        }
        parameters
    }

    fn add_nodes(&mut self, nodes: &[Node]) {
        // The index of the setting that the nodes are inside, unless the game ignores it.
        let mut current = None;
        for (node, tag) in nodes.iter().filter_map(|node| Some((node, node.tag?))) {
            match (tag.tag, tag.parent) {
                (Tag::Setting, _) => current = self.open_setting(node.id.value),
                (_, Some(Tag::Setting | Tag::ValueNames)) => {
                    let Some(index) = current else { continue };
                    self.has_defaults |= tag.tag == Tag::Default;
                    self.settings[index].add_node(tag.tag, node);
                }
                _ => self.add_node(tag.tag, node),
            }
        }
    }

    fn open_setting(&mut self, number: u32) -> Option<usize> {
        (number < self.setting_count).then(|| {
            let found = self.settings.binary_search_by_key(&number, |setting| setting.number);
            found.inspect_err(|&index| self.settings.insert(index, Setting::new(number))).unwrap_or_else(|index| index)
        })
    }

    fn add_node(&mut self, tag: Tag, node: &Node) {
        match (tag, node.content, node.numbers()) {
            (Tag::Name, NodeContent::Text(language, text), _) => put(&mut self.name, language.byte(), text.bytes),
            (Tag::Url, NodeContent::Text(language, text), _) => put(&mut self.url, language.byte(), text.bytes),
            (Tag::Description, NodeContent::Text(language, text), _) => {
                put(&mut self.description, language.byte(), text.bytes)
            }
            (Tag::SettingCount, _, Some([count, _])) => {
                self.setting_count = count.min(parameter::FIRST_VARIABLE.into())
            }
            (Tag::Palette, NodeContent::Binary(_, &[letter @ (b'D' | b'W' | b'A' | b'*')]), _) => {
                self.is_windows_palette = letter != b'D'
            }
            (Tag::Version, _, Some([version, _])) => {
                (self.version, self.states_version, self.min_compatible_version) = (version, true, None)
            }
            (Tag::MinVersion, _, Some([oldest, _])) => self.min_compatible_version = Some(oldest.min(self.version)),
            _ => {}
        }
    }
}

impl Setting {
    /// The least and the most that a player can choose.
    pub fn bounds(&self) -> [u32; 2] {
        if self.is_switch { [0, 1] } else { self.limits }
    }

    fn new(number: u32) -> Setting {
        Setting {
            number,
            name: Texts::new(),
            description: Texts::new(),
            is_switch: false,
            parameter: number as u8,
            first_bit: 0,
            bits: 32,
            limits: [0, u32::MAX],
            default: 0,
            value_names: BTreeMap::new(),
        }
    }

    /// Puts a value, brought within the limits, into the bits of its parameter.
    pub fn store(&self, parameters: &mut Vec<u32>, value: u32) {
        let (index, value) = (usize::from(self.parameter), value.clamp(self.limits[0], self.limits[1]));
        parameters.resize(parameters.len().max(index + 1), 0);
        parameters[index] = match self.bits {
            32 => value,
            // As in the game, a value that is too wide spills into the bits above.
            bits => parameters[index] & !(((1 << bits) - 1) << self.first_bit) | value << self.first_bit,
        };
    }

    fn add_node(&mut self, tag: Tag, node: &Node) {
        match (tag, node.content, node.numbers()) {
            (Tag::SettingName, NodeContent::Text(language, text), _) => {
                put(&mut self.name, language.byte(), text.bytes)
            }
            (Tag::SettingDescription, NodeContent::Text(language, text), _) => {
                put(&mut self.description, language.byte(), text.bytes)
            }
            (Tag::ValueName, NodeContent::Text(language, text), _) if node.id.value <= self.limits[1] => {
                put(self.value_names.entry(node.id.value).or_default(), language.byte(), text.bytes)
            }
            (Tag::Type, _, Some([kind @ (0 | 1), _])) => self.is_switch = kind == 1,
            (Tag::Limits, _, Some(limits @ [least, most])) if !self.is_switch && least <= most => self.limits = limits,
            (Tag::Mask, NodeContent::Binary(_, &[number @ ..parameter::FIRST_VARIABLE, ref rest @ ..]), Some(_)) => {
                self.parameter = number;
                self.first_bit = rest.first().map_or(self.first_bit, |&bit| bit.min(31));
                self.bits = rest.get(1).map_or(self.bits, |&bits| bits.min(32 - self.first_bit));
            }
            (Tag::Default, _, Some([default, _])) => self.default = default,
            _ => {}
        }
    }
}
