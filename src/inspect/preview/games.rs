//! Games other than the one that the command line describes.

use super::Exhibit;
use crate::inspect::run::{Choices, climate_named};
use crate::spec::originals::CLIMATES;

/// A catalogue tries as many games as load this many records in all, within these bounds.
const RECORDS: usize = 2_000_000;
const GAMES: [usize; 2] = [3, 64];

/// What the workbench's controls say. An empty text leaves a thing as it is.
#[derive(Clone, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct GameChoices {
    climate: String,
    year: String,
    /// The number and the value of each.
    settings: Vec<(String, String)>,
}

impl Exhibit<'_> {
    pub fn choices_with(&self, wanted: &GameChoices) -> Result<Choices, String> {
        let mut choices = self.choices.clone();
        let number = |text: &str| text.parse::<u32>().map_err(|_| format!("`{text}` is no whole number"));
        if !wanted.climate.is_empty() {
            choices.setup.climate = climate_named(&wanted.climate)?;
        }
        if !wanted.year.is_empty() {
            choices.start_in(number(&wanted.year)?.into())?;
        }
        // The address may still have a setting that the author has since removed.
        for setting in &self.file().header.settings {
            if let Some((_, value)) = wanted.settings.iter().find(|wanted| wanted.0 == setting.number.to_string()) {
                setting.store(&mut choices.parameters[choices.main], number(value)?);
            }
        }
        Ok(choices)
    }

    /// Those that may have further items. Each differs in one thing, which the text tells.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = (Choices, String)> {
        let climates = (0..).zip(CLIMATES).filter(|it| it.0 != self.choices.setup.climate).map(|(climate, name)| {
            let mut choices = self.choices.clone();
            choices.setup.climate = climate;
            (choices, format!("in the {name} climate"))
        });
        let settings = self.file().header.settings.iter().flat_map(move |setting| {
            let named = setting.value_names.iter().map(|(&value, name)| (value, format!("at “{}”", self.text(name))));
            let values: Vec<_> =
                if setting.is_switch { vec![(0, "off".into()), (1, "on".into())] } else { named.collect() };
            values.into_iter().filter(|it| it.0 != self.setting_value(setting)).map(move |(value, name)| {
                let mut choices = self.choices.clone();
                setting.store(&mut choices.parameters[choices.main], value);
                (choices, format!("with “{}” {name}", self.setting_title(setting)))
            })
        });
        let records: usize = self.files.iter().map(|file| file.records.len()).sum();
        climates.chain(settings).take((RECORDS / records.max(1)).clamp(GAMES[0], GAMES[1]))
    }
}
