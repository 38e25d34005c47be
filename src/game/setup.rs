//! What a player chooses before a game starts.

use crate::spec::originals::{FLAGS, flag, patch};
use crate::spec::{Date, Global, Source, Version};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub climate: u8,
    /// The game starts on the first day of it.
    pub year: u32,
    pub release: Version,
    /// The game is loaded to find faults. It looks for more of them, and goes on after most that would be fatal.
    pub is_survey: bool,
    /// Switches, graphics and texts are passed over and no item is finished, which is quick. Only the complaints count.
    pub is_only_properties: bool,
    pub(super) drives_on_right: bool,
    flags: [u32; FLAGS.len()],
    freight_trains: u32,
    plane_speed: u32,
    height_limit: u32,
    map_seed: u32,
    /// As powers of two, from 6.
    map_edges: [u32; 2],
}

/// A game in which every vehicle can be seen: all have been introduced, and none has expired.
impl Default for Setup {
    fn default() -> Setup {
        let mut setup = Setup {
            climate: 0,
            year: 2100,
            release: Setup::NEWEST,
            is_survey: false,
            is_only_properties: false,
            drives_on_right: true,
            flags: FLAGS,
            freight_trains: 1,
            plane_speed: 4,
            height_limit: 30,
            map_seed: 1,
            map_edges: [2, 2],
        };
        setup.set_flag(flag::VEHICLES_NEVER_EXPIRE, true);
        setup
    }
}

const TRAFFIC_SIDE: Source = Source::Bit(0x86, 4);

impl Setup {
    /// The release that the model follows. OpenTTD 15.1, against which it is tested, tells NewGRFs that it is 15.0.
    pub const NEWEST: Version = Version(15, 0);

    pub fn date(&self) -> u32 {
        Date::start_of(self.year.into()).days().unwrap_or(0) as u32
    }

    pub fn has_flag(&self, flag: u8) -> bool {
        self.flags.get(usize::from(flag / 32)).is_some_and(|word| word >> (flag % 32) & 1 != 0)
    }

    fn set_flag(&mut self, flag: u8, on: bool) {
        let word = &mut self.flags[usize::from(flag / 32)];
        *word = *word & !(1 << (flag % 32)) | u32::from(on) << (flag % 32);
    }

    /// Makes one of NML's global names read as this value. The error says what it can be.
    pub fn choose(&mut self, global: &Global, value: u32) -> Result<(), &'static str> {
        let within = |least, most, help| if (least..=most).contains(&value) { Ok(value) } else { Err(help) };
        match global.source {
            TRAFFIC_SIDE => self.drives_on_right = within(0, 1, "it is 0 or 1")? == 1,
            Source::Flag(flag) => self.set_flag(flag, within(0, 1, "it is 0 or 1")? == 1),
            Source::Patch { number: patch::FREIGHT_TRAINS, .. } => {
                self.freight_trains = within(1, 255, "it is 1 to 255")?;
                self.set_flag(flag::FREIGHT_TRAINS, value > 1);
            }
            Source::Patch { number: patch::PLANE_SPEED, .. } => self.plane_speed = within(1, 4, "it is 1 to 4")?,
            Source::Patch { number: patch::HEIGHT_LIMIT, .. } => {
                self.height_limit = within(15, 255, "it is 15 to 255")?;
            }
            Source::Patch { number: patch::MAP_SEED, .. } => self.map_seed = value,
            Source::Patch { number: patch::MAP_SIZE, first_bit: first_bit @ (8 | 12), .. } => {
                if !value.is_power_of_two() || !(64..=4096).contains(&value) {
                    return Err("it is a power of two from 64 to 4096");
                }
                self.map_edges[usize::from(first_bit == 8)] = value.ilog2() - 6;
            }
            _ => return Err("it follows from the game's other options"),
        }
        Ok(())
    }

    pub(super) fn height_limit(&self) -> u32 {
        self.height_limit
    }

    pub(super) fn patch_variable(&self, number: u8) -> u32 {
        let [x, y] = self.map_edges;
        let shape = match x.cmp(&y) {
            std::cmp::Ordering::Equal => 1,
            std::cmp::Ordering::Less => 2,
            std::cmp::Ordering::Greater => 0,
        };
        match number {
            patch::STARTING_YEAR => self.year.saturating_sub(1920),
            patch::FREIGHT_TRAINS => self.freight_trains,
            patch::PLANE_SPEED => self.plane_speed,
            patch::MAP_SIZE => shape << 24 | x.min(y) << 20 | x.max(y) << 16 | x << 12 | y << 8 | (x + y),
            patch::HEIGHT_LIMIT => self.height_limit,
            patch::MAP_SEED => self.map_seed,
            _ => patch::FIRST_SPRITES.iter().find(|first| first.0 == number).map_or(0, |first| first.1),
        }
    }

    /// As variable 21 has it.
    pub(super) fn release_number(&self) -> u32 {
        const STABLE: u32 = 1 << 19 | 28004;
        self.release.least_number() | STABLE
    }

    /// Whether the chosen release has something that came with this one.
    pub fn knows(&self, since: Option<Version>) -> bool {
        since.is_none_or(|since| since <= self.release)
    }
}
