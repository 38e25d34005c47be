//! The games to try NewGRFs in: each climate, each setting's values, and what loading turns out to look at.

use super::choices::{Choices, Game};
use super::{File, option};
use crate::game::{Consulted, set_bits};
use crate::graph::{Operand, Setting};
use crate::spec::originals::CLIMATES;
use crate::spec::{Date, GLOBALS, Source, Version, parameter, special};
use std::collections::{BTreeSet, VecDeque};
use std::slice::from_ref;

/// A setting with more values than this gets its bounds, and as many of the numbers that the files test for.
const VALUES_OF_ONE: usize = 16;
/// How many games change several things at once: as many as load so many records in all, within these bounds.
const MIXED_RECORDS: usize = 100_000;
const MIXED_GAMES: [usize; 2] = [12, 128];
/// A check has to be about as quick as a build.
const MIXED_GAMES_OF_PLAYERS: usize = 6;
const OLDER_RELEASES: [Version; 3] = [Version(14, 1), Version(13, 4), Version(12, 2)];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Climate(u8),
    Year(u32),
    Release(Version),
    /// The file that has it, its place among the settings, and the value.
    Setting(usize, usize, u32),
    /// A parameter that no setting describes.
    Parameter(u8, u32),
    /// An option of the game, by the name that `--setting` takes.
    Named(String, u32),
}

/// One game for each of `N` files.
#[derive(Clone)]
pub struct Variant<const N: usize> {
    pub choices: [Choices; N],
    /// How it differs from the usual game.
    pub changes: Vec<Change>,
    /// It has a value for which the NewGRF states no limit, so that its author may never have meant it.
    pub is_guessed: bool,
    /// The same as options of `grfc run`, and in words such as "in the arctic climate".
    pub options: Vec<String>,
    pub words: Vec<String>,
}

pub struct Variants<'a, const N: usize> {
    files: [&'a File<'a>; N],
    /// The releases to try if a file asks which it is in.
    releases: &'static [Version],
    /// What holds in every game.
    fixed: Option<Change>,
    waiting: VecDeque<Change>,
    known: BTreeSet<Change>,
    /// The inputs that have been given their values.
    varied: BTreeSet<String>,
    mixed_left: usize,
    random: fastrand::Rng,
}

impl<'a> Variants<'a, 1> {
    /// The games that the players of one release can choose.
    pub fn of_players(file: &'a File<'a>, release: Option<Version>) -> Self {
        Variants {
            releases: &[],
            mixed_left: MIXED_GAMES_OF_PLAYERS,
            fixed: release.map(Change::Release),
            ..Variants::new([file], 0)
        }
    }
}

impl<'a, const N: usize> Variants<'a, N> {
    pub fn new(files: [&'a File<'a>; N], seed: u64) -> Self {
        let mut variants = Variants {
            files,
            releases: &OLDER_RELEASES,
            fixed: None,
            waiting: VecDeque::new(),
            known: BTreeSet::new(),
            varied: BTreeSet::new(),
            mixed_left: (MIXED_RECORDS / files[0].records.len().max(1)).clamp(MIXED_GAMES[0], MIXED_GAMES[1]),
            random: fastrand::Rng::with_seed(seed),
        };
        (1..CLIMATES.len() as u8).for_each(|climate| variants.add(Change::Climate(climate)));
        variants
    }

    fn add(&mut self, change: Change) {
        if self.known.insert(change.clone()) {
            self.waiting.push_back(change);
        }
    }

    /// The game of a player who changes nothing.
    pub fn usual(&self) -> Variant<N> {
        self.with(vec![])
    }

    /// The next game that differs from the usual one in a single thing.
    pub fn next_single(&mut self) -> Option<Variant<N>> {
        self.waiting.pop_front().map(|change| self.with(vec![change]))
    }

    /// After those come some that differ in several.
    pub fn next_game(&mut self) -> Option<Variant<N>> {
        self.next_single().or_else(|| {
            self.mixed_left = self.mixed_left.checked_sub(1)?;
            let has_settings = self.known.len() >= CLIMATES.len();
            let mut all: Vec<Change> = self.known.iter().cloned().collect();
            self.random.shuffle(&mut all);
            // An old release would disable many a NewGRF, and hide the rest.
            all.retain(|change| !matches!(change, Change::Release(_)));
            all.truncate(self.random.usize(2..=all.len().max(2)));
            has_settings.then(|| self.with(all))
        })
    }

    fn with(&self, changes: Vec<Change>) -> Variant<N> {
        let choices = self.files.map(|file| Choices::new(from_ref(file), 0));
        let mut variant = Variant { choices, changes: vec![], is_guessed: false, options: vec![], words: vec![] };
        self.fixed.iter().chain(&changes).for_each(|change| self.apply(change, &mut variant));
        Variant { changes, ..variant }
    }

    fn apply(&self, change: &Change, variant: &mut Variant<N>) {
        for (choices, file) in variant.choices.iter_mut().zip(self.files) {
            match *change {
                Change::Climate(climate) => choices.setup.climate = climate,
                Change::Year(year) => choices.setup.year = year,
                Change::Release(release) => choices.setup.release = release,
                Change::Setting(owner, index, value) => {
                    self.setting(owner, index).store(&mut choices.parameters[0], value)
                }
                Change::Parameter(number, value) => {
                    _ = choices.choose(from_ref(file), &format!("param[{number}]"), &value.to_string())
                }
                // A value that an option cannot have leaves it as it is.
                Change::Named(ref name, value) => _ = choices.choose(from_ref(file), name, &value.to_string()),
            }
        }
        let (flag, name, value) = match *change {
            Change::Climate(climate) => ("climate", String::new(), CLIMATES[usize::from(climate)].to_owned()),
            Change::Year(year) => ("year", String::new(), year.to_string()),
            Change::Release(release) => ("openttd", String::new(), release.to_string()),
            Change::Setting(owner, index, value) => {
                ("setting", self.files[owner].setting_name(self.setting(owner, index)) + "=", value.to_string())
            }
            Change::Parameter(number, value) => ("setting", format!("param[{number}]="), value.to_string()),
            Change::Named(ref name, value) => ("setting", format!("{name}="), value.to_string()),
        };
        variant.is_guessed |= match *change {
            Change::Setting(owner, index, _) => self.setting(owner, index).bounds()[1] == u32::MAX,
            _ => matches!(change, Change::Parameter(..)),
        };
        let replaced = option(flag, &name);
        let replaced = replaced.trim_end_matches('"');
        if let Some(earlier) = variant.options.iter().position(|earlier| earlier.starts_with(replaced)) {
            variant.options.remove(earlier);
            variant.words.remove(earlier);
        }
        variant.words.push(match change {
            Change::Climate(_) => format!("in the {value} climate"),
            Change::Year(_) => format!("in a game that starts in {value}"),
            Change::Release(_) => format!("in OpenTTD {value}"),
            _ => format!("with `{}` at {value}", name.trim_end_matches('=')),
        });
        variant.options.push(option(flag, name + &value));
    }

    fn setting(&self, owner: usize, index: usize) -> &'a Setting {
        &self.files[owner].header.settings[index]
    }

    /// Adds games for what these have read and no earlier one has.
    pub fn learn_from(&mut self, games: [&Game; N]) {
        let consulted = games.map(|game| &game.world.consulted);
        let near = |number: &u32| [number.wrapping_sub(1), *number, number.wrapping_add(1)];
        let tested: BTreeSet<u32> = consulted
            .iter()
            .flat_map(|consulted| &consulted.numbers)
            .flat_map(near)
            .filter(|&number| number != parameter::UNSET)
            .collect();
        for (owner, game) in games.iter().enumerate() {
            let settings = &game.files[0].header.settings;
            for (index, setting) in settings.iter().enumerate() {
                let [least, most] = setting.bounds();
                if self.varied.insert(format!("{} {} {least} {most}", setting.parameter, setting.first_bit)) {
                    let named = setting.value_names.keys().copied().take(4 * VALUES_OF_ONE);
                    let values: BTreeSet<u32> = self.values(least, most, &tested).into_iter().chain(named).collect();
                    values
                        .into_iter()
                        .filter(|&value| value != setting.default)
                        .for_each(|value| self.add(Change::Setting(owner, index, value)));
                }
            }
            // The upper half is a compiler's own, unless the game offers it to players.
            let is_offered = |&number: &u8| u32::from(number) < game.files[0].header.setting_count.max(0x40);
            let is_undescribed = |number: &u8| settings.iter().all(|setting| setting.parameter != *number);
            for number in players_parameters(game).filter(is_offered).filter(is_undescribed) {
                self.vary(number, &tested);
            }
            self.vary_options(consulted[owner], &tested);
        }
    }

    fn vary(&mut self, number: u8, tested: &BTreeSet<u32>) {
        if self.varied.insert(format!("param[{number}]")) {
            self.values(0, u32::MAX, tested).into_iter().for_each(|value| self.add(Change::Parameter(number, value)));
        }
    }

    fn vary_options(&mut self, consulted: &Consulted, tested: &BTreeSet<u32>) {
        let has_read = |variable: u8| consulted.variables.contains(&variable);
        let reads_date =
            [0x80, 0x81, 0xA3, 0xA4].into_iter().any(has_read) || consulted.patch_variables.contains(&0x0B);
        if reads_date && self.varied.insert("year".to_owned()) {
            let years = tested
                .iter()
                .flat_map(|&number| [number, number.wrapping_add(1920), Date::from_days(number.into()).year as u32]);
            let years = years.filter(|year| (1700..2200).contains(year)).collect();
            self.values(1700, 2200, &years).into_iter().for_each(|year| self.add(Change::Year(year)));
        }
        if has_read(0xA1) {
            self.releases.iter().for_each(|&release| self.add(Change::Release(release)));
        }
        for global in GLOBALS {
            let values: &[u32] = match global.source {
                Source::Flag(flag) if consulted.flags.contains(&flag) => &[0, 1],
                Source::Bit(variable, _) if has_read(variable) => &[0, 1],
                Source::Patch { number, .. } if consulted.patch_variables.contains(&number) => &[2, 64, 2048],
                _ => &[],
            };
            let usual = crate::game::Setup::default();
            for &value in values {
                let mut changed = usual.clone();
                if changed.choose(global, value).is_ok() && changed != usual {
                    self.add(Change::Named(global.name.to_owned(), value));
                }
            }
        }
    }

    fn values(&mut self, least: u32, most: u32, tested: &BTreeSet<u32>) -> Vec<u32> {
        if most.saturating_sub(least) < VALUES_OF_ONE as u32 {
            return (least..=most).collect();
        }
        let mut values = self.random.choose_multiple(tested.range(least..=most).copied(), VALUES_OF_ONE);
        values.extend([least, least + 1, most]);
        values
    }
}

/// The parameters that the NewGRF reads without having set them, while it loads or in a switch.
fn players_parameters(game: &Game) -> impl Iterator<Item = u8> {
    let (grf, mut read) = (&game.world.grfs[game.main], game.world.grfs[game.main].read_from_player);
    for term in grf.groups.terms.iter() {
        if let Operand::Variable(special::PARAMETER, number) = term.operand
            && number < parameter::FIRST_VARIABLE.into()
        {
            read |= 1 << number & !grf.written;
        }
    }
    set_bits(read as u64).chain(set_bits((read >> 64) as u64).map(|number| number + 64))
}
