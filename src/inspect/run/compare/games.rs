//! The games to compare two files in: each climate, each setting's values, and what loading turns out to look at.

use super::{Side, option};
use crate::game::{Consulted, set_bits};
use crate::graph::{Operand, Setting};
use crate::inspect::run::choices::{Choices, Game};
use crate::spec::originals::CLIMATES;
use crate::spec::{Date, GLOBALS, Source, Version, parameter, special};
use std::collections::{BTreeSet, VecDeque};

/// A setting with more values than this gets its bounds, and as many of the numbers that the files test for.
const VALUES_OF_ONE: usize = 16;
/// How many games change several things at once: as many as load so many records in all, within these bounds.
const MIXED_RECORDS: usize = 100_000;
const MIXED_GAMES: [usize; 2] = [12, 128];
const OLDER_RELEASES: [Version; 3] = [Version(14, 1), Version(13, 4), Version(12, 2)];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Climate(u8),
    Year(u32),
    Release(Version),
    /// The file that has it, its place among the settings, and the value.
    Setting(usize, usize, u32),
    /// A parameter or an option of the game, by the name that `--setting` takes.
    Named(String, u32),
}

pub struct Variant {
    pub choices: [Choices; 2],
    pub options: Vec<String>,
}

pub struct Variants<'a> {
    sides: [&'a Side<'a>; 2],
    waiting: VecDeque<Vec<Change>>,
    known: BTreeSet<Change>,
    /// The inputs that have been given their values.
    varied: BTreeSet<String>,
    mixed_left: usize,
    random: fastrand::Rng,
}

impl<'a> Variants<'a> {
    pub fn new(sides: [&'a Side<'a>; 2], seed: u64) -> Self {
        let (waiting, random) = (VecDeque::from([vec![]]), fastrand::Rng::with_seed(seed));
        let mixed_left = (MIXED_RECORDS / sides[0].file[0].records.len().max(1)).clamp(MIXED_GAMES[0], MIXED_GAMES[1]);
        let mut variants =
            Variants { sides, waiting, known: BTreeSet::new(), varied: BTreeSet::new(), mixed_left, random };
        (1..CLIMATES.len() as u8).for_each(|climate| variants.add(Change::Climate(climate)));
        variants
    }

    fn add(&mut self, change: Change) {
        if self.known.insert(change.clone()) {
            self.waiting.push_back(vec![change]);
        }
    }

    pub fn next(&mut self) -> Option<Variant> {
        let changes = self.waiting.pop_front().or_else(|| {
            self.mixed_left = self.mixed_left.checked_sub(1)?;
            let has_settings = self.known.len() >= CLIMATES.len();
            let mut all: Vec<Change> = self.known.iter().cloned().collect();
            self.random.shuffle(&mut all);
            // An old release would disable many a NewGRF, and hide the rest.
            all.retain(|change| !matches!(change, Change::Release(_)));
            all.truncate(self.random.usize(2..=all.len().max(2)));
            has_settings.then_some(all)
        })?;
        let mut variant = Variant { choices: self.sides.map(|side| Choices::new(&side.file, 0)), options: vec![] };
        changes.iter().for_each(|change| self.apply(change, &mut variant));
        Some(variant)
    }

    fn apply(&self, change: &Change, variant: &mut Variant) {
        for (choices, side) in variant.choices.iter_mut().zip(self.sides) {
            match *change {
                Change::Climate(climate) => choices.setup.climate = climate,
                Change::Year(year) => choices.setup.year = year,
                Change::Release(release) => choices.setup.release = release,
                Change::Setting(owner, index, value) => {
                    self.setting(owner, index).store(&mut choices.parameters[0], value)
                }
                // A value that an option cannot have leaves it as it is.
                Change::Named(ref name, value) => _ = choices.choose(&side.file, name, &value.to_string()),
            }
        }
        let (flag, name, value) = match *change {
            Change::Climate(climate) => ("climate", String::new(), CLIMATES[usize::from(climate)].to_owned()),
            Change::Year(year) => ("year", String::new(), year.to_string()),
            Change::Release(release) => ("openttd", String::new(), release.to_string()),
            Change::Setting(owner, index, value) => {
                ("setting", self.sides[owner].file[0].setting_name(self.setting(owner, index)) + "=", value.to_string())
            }
            Change::Named(ref name, value) => ("setting", format!("{name}="), value.to_string()),
        };
        let replaced = option(flag, &name);
        variant.options.retain(|earlier| !earlier.starts_with(replaced.trim_end_matches('"')));
        variant.options.push(option(flag, name + &value));
    }

    fn setting(&self, owner: usize, index: usize) -> &'a Setting {
        &self.sides[owner].file[0].header.settings[index]
    }

    /// Adds games for what these two have read and no earlier one has.
    pub fn learn_from(&mut self, games: &[Game; 2]) {
        let consulted = games.each_ref().map(|game| &game.world.consulted);
        let near = |number: &u32| [number.wrapping_sub(1), *number, number.wrapping_add(1)];
        let tested: BTreeSet<u32> = consulted.iter().flat_map(|consulted| &consulted.numbers).flat_map(near).collect();
        for (owner, game) in games.iter().enumerate() {
            let settings = &game.files[0].header.settings;
            for (index, setting) in settings.iter().enumerate() {
                let [least, most] = if setting.is_switch { [0, 1] } else { setting.limits };
                if self.varied.insert(format!("{} {} {least} {most}", setting.parameter, setting.first_bit)) {
                    let named = setting.value_names.keys().copied().take(4 * VALUES_OF_ONE);
                    let values: BTreeSet<u32> = self.values(least, most, &tested).into_iter().chain(named).collect();
                    values
                        .into_iter()
                        .filter(|&value| value != setting.default)
                        .for_each(|value| self.add(Change::Setting(owner, index, value)));
                }
            }
            for number in
                players_parameters(game).filter(|&number| settings.iter().all(|setting| setting.parameter != number))
            {
                self.vary(format!("param[{number}]"), u32::MAX, &tested);
            }
            self.vary_options(consulted[owner], &tested);
        }
    }

    fn vary(&mut self, name: String, most: u32, tested: &BTreeSet<u32>) {
        if self.varied.insert(name.clone()) {
            self.values(0, most, tested).into_iter().for_each(|value| self.add(Change::Named(name.clone(), value)));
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
            OLDER_RELEASES.into_iter().for_each(|release| self.add(Change::Release(release)));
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
