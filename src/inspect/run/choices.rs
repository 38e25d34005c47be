//! Starting a game with the settings that a user names.

use super::amounts::plain_number;
use super::file::{File, Spot};
use super::{Understood, suggesting};
use crate::game::{self, ENGLISH, GrfId, Level, Message, NewGrf, Setup, World, plain_text};
use crate::graph::Setting;
use crate::spec::originals::CLIMATES;
use crate::spec::{DEFAULT_LANGUAGE, Date, GLOBALS, language_code, parameter};

/// What is chosen before a game starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choices {
    pub setup: Setup,
    /// For each file.
    pub parameters: Vec<Vec<u32>>,
    /// The file that the user is asking about.
    pub main: usize,
    /// The files that are loaded, in their order.
    pub listed: Vec<usize>,
}

pub struct Game<'a> {
    pub files: Vec<&'a File<'a>>,
    pub main: GrfId,
    pub world: World,
}

pub fn climate_named(name: &str) -> Understood<u8> {
    let lower = name.to_lowercase();
    let plain = lower.trim_start_matches("climate_").trim_start_matches("sub").trim_start_matches('-');
    let found = CLIMATES.iter().position(|&climate| climate == plain || format!("{climate}al") == plain);
    let hint = format!("they are {}", CLIMATES.join(", "));
    found
        .map(|climate| climate as u8)
        .ok_or_else(|| suggesting(format!("there is no climate `{name}`"), name, CLIMATES, &hint))
}

/// By its number, or by its code with or without the country.
pub fn language_named(name: &str) -> Understood<u8> {
    let wanted = name.replace('-', "_").to_lowercase();
    let codes = || (0..DEFAULT_LANGUAGE).filter_map(|id| Some((id, language_code(id)?)));
    let find =
        |is_meant: &dyn Fn(&str) -> bool| codes().find(|code| is_meant(&code.1.to_lowercase())).map(|code| code.0);
    (plain_number(name).and_then(|id| u8::try_from(id).ok()).filter(|&id| id <= DEFAULT_LANGUAGE))
        .or((wanted == "en").then_some(ENGLISH))
        .or_else(|| find(&|code| code == wanted || code == format!("{wanted}_{wanted}")))
        .or_else(|| find(&|code| code.split('_').next() == Some(&wanted)))
        .ok_or_else(|| {
            suggesting(
                format!("there is no language `{name}`"),
                name,
                codes().map(|code| code.1),
                "give a code such as de_DE",
            )
        })
}

/// Numbers parted by spaces or commas, as the game's own configuration has them.
pub fn parameter_list(text: &str) -> Understood<Vec<u32>> {
    let number = |word: &str| {
        let fits = |number: &i64| (i64::from(i32::MIN)..=u32::MAX.into()).contains(number);
        plain_number(word)
            .filter(fits)
            .map(|number| number as u32)
            .ok_or(format!("`{word}` is not a number that fits in 32 bits"))
    };
    let numbers: Vec<u32> =
        text.split([' ', ',', '\t']).filter(|word| !word.is_empty()).map(number).collect::<Result<_, _>>()?;
    match numbers.len() {
        count if count > parameter::FIRST_VARIABLE.into() => Err(format!("a NewGRF has 128 parameters, not {count}")),
        _ => Ok(numbers),
    }
}

fn texts(translations: &[(u8, Vec<u8>)]) -> impl Iterator<Item = String> {
    translations.iter().map(|text| plain_text(&text.1))
}

/// In the default language, or else in the first.
pub fn default_text(translations: &[(u8, Vec<u8>)]) -> Option<String> {
    let default = translations.iter().find(|text| text.0 == DEFAULT_LANGUAGE).or(translations.first());
    default.map(|text| plain_text(&text.1))
}

impl File<'_> {
    fn setting_identifier(&self, setting: &Setting) -> Option<&str> {
        self.source.as_ref()?.settings.get(setting.number as usize).copied()
    }

    /// Its identifier, or else its title.
    pub fn setting_name(&self, setting: &Setting) -> String {
        (self.setting_identifier(setting).map(str::to_owned).or(default_text(&setting.name)))
            .unwrap_or_else(|| format!("param[{}]", setting.parameter))
    }

    fn setting_named(&self, name: &str) -> Option<&Setting> {
        let (settings, lower) = (&self.header.settings, name.to_lowercase());
        let by_title = |setting: &&Setting| texts(&setting.name).any(|title| title.trim().to_lowercase() == lower);
        settings
            .iter()
            .find(|setting| self.setting_identifier(setting) == Some(name))
            .or(settings.iter().find(by_title))
    }

    /// Whether [`Choices::choose`] knows this name.
    pub fn has_setting(&self, name: &str) -> bool {
        self.setting_named(name).is_some()
            || name.starts_with("param[")
            || GLOBALS.iter().any(|global| global.name == name)
    }
}

impl Choices {
    /// Each file has its default settings.
    pub fn new(files: &[File], main: usize) -> Choices {
        let parameters = files.iter().map(|file| file.header.default_parameters()).collect();
        Choices { setup: Setup::default(), parameters, main, listed: (0..files.len()).collect() }
    }

    pub fn start_in(&mut self, year: i64) -> Understood<()> {
        let possible = u32::try_from(year).ok().filter(|_| year <= Date::LAST_YEAR);
        self.setup.year = possible.ok_or(format!("the year must be from 0 to {}", Date::LAST_YEAR))?;
        Ok(())
    }

    /// Sets one of the main file's settings, one of its parameters, or an option of the game.
    pub fn choose(&mut self, files: &[File], name: &str, value: &str) -> Understood<()> {
        let (file, parameters) = (&files[self.main], &mut self.parameters[self.main]);
        let number = || file.number(value).map(|number| number as u32);
        if let Some(setting) = file.setting_named(name) {
            let lower = value.to_lowercase();
            let named =
                setting.value_names.iter().find(|named| texts(named.1).any(|text| text.trim().to_lowercase() == lower));
            let known: Vec<String> = setting.value_names.values().filter_map(|names| texts(names).next()).collect();
            let value = match (number(), named) {
                (Ok(number), _) | (_, Some((&number, _))) => number,
                (Err(complaint), None) if known.is_empty() => return Err(complaint),
                _ => return Err(format!("`{name}` has no value `{value}`; it has `{}`", known.join("`, `"))),
            };
            let [least, most] = setting.bounds();
            if !(least..=most).contains(&value) {
                return Err(format!("`{name}` is {least} to {most}, not {}", value as i32));
            }
            setting.store(parameters, value);
        } else if let Some(index) = name.strip_prefix("param[").and_then(|rest| plain_number(rest.strip_suffix(']')?)) {
            let index = u8::try_from(index).ok().filter(|&index| index < parameter::FIRST_VARIABLE);
            let index = usize::from(index.ok_or("a NewGRF has the parameters 0 to 127")?);
            parameters.resize(parameters.len().max(index + 1), 0);
            parameters[index] = number()?;
        } else if name == "climate" {
            self.setup.climate = plain_number(value)
                .filter(|climate| (0..4).contains(climate))
                .map_or_else(|| climate_named(value), |climate| Ok(climate as u8))?;
        } else if let Some(global) = GLOBALS.iter().find(|global| global.name == name) {
            self.setup
                .choose(global, number()?)
                .map_err(|help| format!("`{name}` cannot be set to {value}: {help}"))?;
        } else {
            let own: Vec<String> = file.header.settings.iter().map(|setting| file.setting_name(setting)).collect();
            let hint = if own.is_empty() {
                "the NewGRF has none".to_owned()
            } else {
                format!("it has `{}`", own.join("`, `"))
            };
            let known = own.iter().map(String::as_str).chain(GLOBALS.iter().map(|global| global.name));
            return Err(suggesting(format!("there is no setting `{name}`"), name, known, &hint));
        }
        Ok(())
    }

    /// A game that would never finish loading is left where it was, with a message.
    pub fn load<'a>(&self, files: &'a [File<'a>]) -> Game<'a> {
        let listed = |&index: &usize| NewGrf {
            name: &files[index].name,
            records: &files[index].records,
            header: &files[index].header,
            parameters: self.parameters[index].clone(),
        };
        let list: Vec<NewGrf> = self.listed.iter().map(listed).collect();
        let main = GrfId::new(self.listed.iter().position(|&index| index == self.main).unwrap_or(0));
        let files = self.listed.iter().map(|&index| &files[index]).collect();
        Game { files, main, world: game::load(&self.setup, &list) }
    }

    /// It fails only if the game would never finish loading.
    pub fn start<'a>(&self, files: &'a [File<'a>]) -> Understood<Game<'a>> {
        let game = self.load(files);
        match game.world.messages.iter().find(|message| message.level == Level::Endless) {
            Some(message) => Err(game.placed(message.grf, message.record, &message.text)),
            None => Ok(game),
        }
    }
}

impl<'a> Game<'a> {
    pub fn file(&self, grf: GrfId) -> &'a File<'a> {
        self.files[grf.index()]
    }

    pub(super) fn action(&self, grf: GrfId, record: u32) -> Option<Spot> {
        Some(record).filter(|&record| record > 0).and_then(|record| self.file(grf).action(record))
    }

    pub(super) fn placed(&self, grf: GrfId, record: u32, text: &str) -> String {
        let place = self.action(grf, record).map_or_else(|| self.file(grf).name.clone(), |spot| spot.to_string());
        format!("{place}: {text}")
    }

    /// What the game would show or log while it loads, a line each.
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.world.messages.iter().map(|Message { grf, record, level, text }| {
            let lead = match level {
                Level::Logged => "the game logs",
                Level::Notice => "the game shows a notice",
                Level::Warning => "the game shows a warning",
                Level::Error => "the game shows an error",
                Level::Fatal | Level::Endless => "the game disables the NewGRF",
            };
            self.placed(*grf, *record, &format!("{lead}: {text}"))
        })
    }

    pub fn is_active(&self) -> bool {
        self.world.grfs[self.main].status == game::Status::Active
    }
}
