//! The variables that are the same for every item, while loading and afterwards.

use super::{GrfId, World};
use crate::spec::{DAYS_BEFORE_1920, Date};

const ARCTIC: u8 = 1;
const USUAL_SNOW_LINE: u32 = 10;
/// In variable 1E. Each NewGRF has this bit for itself.
pub(super) const WIDE_TRAINS: u32 = 1 << 3;

/// Days since 1920, as the original game's words hold them.
pub(super) fn short_date(date: u32) -> u32 {
    date.saturating_sub(DAYS_BEFORE_1920 as u32).min(0xFFFF)
}

/// Years since 1920, up to the original game's last.
pub(super) fn short_year(year: u32) -> u32 {
    year.clamp(1920, 2090) - 1920
}

impl World {
    pub(super) fn global_variable(&self, grf: GrfId, date: u32, number: u8) -> Option<u32> {
        let (grf, day) = (&self.grfs[grf], || Date::from_days(date.into()));
        Some(match number {
            0x00 => date.saturating_sub(DAYS_BEFORE_1920 as u32),
            0x01 => short_year(day().year as u32),
            0x02 => {
                let into_year = i64::from(date) - Date::start_of(day().year).days()?;
                ((day().month - 1) | (day().day - 1) << 8 | i64::from(day().is_in_leap_year()) << 15 | into_year << 16)
                    as u32
            }
            0x03 => self.setup.climate.into(),
            0x06 => u32::from(self.setup.drives_on_right) << 4,
            // The time of day, the tick and the rail type in the toolbar.
            0x09 | 0x0A | 0x11 => 0,
            // The version of TTDPatch that the game claims to be: 2.6.1, build 1382.
            0x0B => 0x0261_0566,
            0x0D => grf.is_windows_palette.into(),
            0x0E => grf.train_offset,
            0x0F => self.rail_costs,
            // A game is being played, and it is OpenTTD.
            0x12 | 0x1D => 1,
            0x1A => u32::MAX,
            0x1B => 0x3F,
            0x1E => self.shared_flags | if grf.has_wide_trains { WIDE_TRAINS } else { 0 },
            0x20 => {
                let of_today = |table: &Vec<u8>| table[(32 * (day().month - 1) + day().day - 1) as usize].into();
                match self.snow_line.as_ref().map_or(USUAL_SNOW_LINE, of_today) {
                    height if self.setup.climate != ARCTIC || height > self.setup.height_limit() => 0xFF,
                    height => (height * if grf.grf_version >= 8 { 1 } else { 8 }).min(0xFE),
                }
            }
            0x21 => self.setup.release_number(),
            // The difficulty is "custom".
            0x22 => 3,
            0x23 => date,
            0x24 => day().year as u32,
            _ => return None,
        })
    }
}
