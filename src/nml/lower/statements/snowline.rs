//! `snowline`: a height for each day of the year.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::model::{DAYS_IN_MONTH, Op, Snowline, Value};
use crate::spec::Feature;

const SNOW_LINE: u8 = 0x10;
const DAYS: usize = 365;

impl Lowerer<'_> {
    /// The game's table has 32 days for each month.
    pub fn snowline(&mut self, snowline: &Snowline) {
        self.report.at = snowline.span;
        let mut days = heights_by_day(snowline).into_iter().map(|height| self.values.settle(height));
        let mut table = Vec::new();
        for length in DAYS_IN_MONTH {
            table.extend(days.by_ref().take(length as usize));
            table.resize(table.len().next_multiple_of(32), table[table.len() - 1]);
        }
        let mut draft = self.one_property(Feature::Globals, SNOW_LINE, 0, 1);
        let mut known = Vec::new();
        let mut rest = &table[..];
        while let Some(&first) = rest.first() {
            let size = if first.int().is_none() && rest.len() >= 4 { 4 } else { 1 };
            match first {
                Value::Int(height) => draft.byte(height as u8),
                _ if size == 1 => draft.patch(self.temporary(first), 1).byte(0),
                _ => {
                    let four_days = (1..4).fold(first, |packed, day| {
                        let shifted = self.values.binary(Op::ShiftLeft, rest[day], 8 * day as i32);
                        self.values.binary(Op::Or, packed, shifted)
                    });
                    draft.patch(self.shared_temporary(&mut known, four_days), 4).dword(0)
                }
            };
            rest = &rest[size..];
        }
        self.emit(draft, Skip::EITHER);
    }
}

/// Each height holds until, or slopes towards, the next, round the end of the year.
fn heights_by_day(snowline: &Snowline) -> [Value; DAYS] {
    let given: std::collections::BTreeMap<usize, Value> =
        snowline.heights.iter().map(|&(day, height)| (day.into(), height)).collect();
    let mut heights = [Value::Invalid; DAYS];
    for ((&day, &from), (&next_day, &to)) in given.iter().zip(given.iter().cycle().skip(1)) {
        let length = (next_day + DAYS - day - 1) % DAYS + 1;
        for step in 0..length {
            heights[(day + step) % DAYS] = match (from, to) {
                (Value::Int(from), Value::Int(to)) if snowline.linear => {
                    Value::Int(from + (f64::from(to - from) / length as f64 * step as f64).round_ties_even() as i32)
                }
                _ => from,
            };
        }
    }
    heights
}
