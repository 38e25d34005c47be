//! What a page knows from its start: the NewGRF's own description, its settings, and the list of its items.

use super::Exhibit;
use super::facts::Fact;
use super::listing::{Entry, capitalised};
use crate::game::plain_text;
use crate::graph::{Setting as Stated, Texts};
use crate::inspect::run::{Game, default_text};
use crate::spec::originals::CLIMATES;
use indexmap::IndexSet;
use serde::Serialize;
use std::collections::BTreeMap;

const TOWN_NAMES: usize = 24;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Index<'a> {
    pub name: String,
    description: String,
    url: String,
    facts: Vec<Fact>,
    town_names: Vec<String>,
    settings: Vec<Setting>,
    items: &'a [Entry],
    sprite_count: usize,
    /// How many more sprites the NewGRF has than the page.
    left_out: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Setting {
    number: u32,
    name: String,
    description: String,
    is_switch: bool,
    parameter: u8,
    first_bit: u8,
    bits: u8,
    limits: [u32; 2],
    value_names: BTreeMap<u32, String>,
    /// As the command line has it.
    value: u32,
}

impl Exhibit<'_> {
    /// In the chosen language, if it is there.
    pub(super) fn text(&self, texts: &Texts) -> String {
        let chosen = texts.iter().find(|text| text.0 == self.language).map(|text| plain_text(&text.1));
        chosen.or_else(|| default_text(texts)).unwrap_or_default().trim().to_owned()
    }

    pub(super) fn setting_title(&self, setting: &Stated) -> String {
        let title = Some(self.text(&setting.name)).filter(|title| !title.is_empty());
        title.unwrap_or_else(|| format!("Parameter {}", setting.number + 1))
    }

    pub(super) fn setting_value(&self, setting: &Stated) -> u32 {
        let parameter = self.choices.parameters[self.choices.main].get(usize::from(setting.parameter));
        (u64::from(parameter.copied().unwrap_or(0) >> setting.first_bit) & ((1 << setting.bits) - 1)) as u32
    }

    pub(super) fn index<'e>(&self, game: &Game, items: &'e [Entry], sprite_count: usize, left_out: usize) -> Index<'e> {
        let (header, setup) = (&self.file().header, &game.world.setup);
        let setting = |setting: &Stated| Setting {
            number: setting.number,
            name: self.setting_title(setting),
            description: self.text(&setting.description),
            is_switch: setting.is_switch,
            parameter: setting.parameter,
            first_bit: setting.first_bit,
            bits: setting.bits,
            limits: setting.limits,
            value_names: setting.value_names.iter().map(|(&value, name)| (value, self.text(name))).collect(),
            value: self.setting_value(setting),
        };
        let climate = capitalised(CLIMATES[usize::from(setup.climate)]);
        let facts = [
            ("Version", header.states_version.then(|| header.version.to_string())),
            ("Loads savegames from version", header.min_compatible_version.map(|version| version.to_string())),
            ("GRF ID", header.grfid.map(|id| format!("{:08X}", id.swap_bytes()))),
            ("Values are those of", (!items.is_empty()).then(|| format!("{climate}, {}, with low costs", setup.year))),
        ];
        Index {
            name: Some(self.text(&header.name)).filter(|name| !name.is_empty()).unwrap_or(self.name.to_owned()),
            description: self.text(&header.description),
            url: self.text(&header.url),
            facts: facts.into_iter().filter_map(|(label, value)| Some(Fact::new(label, value?))).collect(),
            town_names: town_names(game),
            settings: header.settings.iter().map(setting).collect(),
            items,
            sprite_count,
            left_out,
        }
    }
}

/// The same ones each time, from each of its styles.
fn town_names(game: &Game) -> Vec<String> {
    let (names, mut random) = (&game.world.grfs[game.main].town_names, fastrand::Rng::with_seed(0));
    let styles = (0..).take_while(|&style| names.name(style, 0).is_some()).count();
    let drawn = (0..styles).cycle().take(TOWN_NAMES).filter_map(|style| names.name(style, random.u32(..)));
    IndexSet::<String>::from_iter(drawn).into_iter().collect()
}
