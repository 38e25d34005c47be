//! Actions 7 and 9.

use super::{Loader, Next, Stage};
use crate::game::{Fault, Status};
use crate::grf::actions::{Jump, Labels, Skip};
use crate::spec::{Aspect, Feature, Table, condition, parameter};

impl Loader<'_> {
    pub(super) fn skip(&mut self, skip: &Skip, labels: &Labels) -> Option<Next> {
        if !self.holds(skip)? {
            return None;
        }
        Some(match labels.jump(self.record, skip) {
            Jump::Label(record) => Next::Record(record + 1),
            Jump::Over(record) => Next::Record(record),
            Jump::End => {
                let due = if self.stage == Stage::Init { Status::Initialised } else { Status::Active };
                if self.current().status != due {
                    self.switch_off("it stops before its Action 8");
                }
                Next::End
            }
        })
    }

    /// `None` where the game does not even test, which also skips nothing.
    fn holds(&mut self, skip: &Skip) -> Option<bool> {
        let (number, value, test) = (skip.parameter.byte(), skip.value.value, skip.condition.byte());
        self.note_reading(number);
        self.world.consulted.numbers.insert(if test <= condition::BIT_CLEAR {
            1u32.wrapping_shl(value)
        } else {
            value
        });
        if number < parameter::FIRST_VARIABLE && usize::from(number) >= self.current().parameters.len() {
            return None;
        }
        let mask = skip.mask.map_or(u32::MAX >> (32 - 8 * u32::from(skip.value.size)), |mask| mask.value);
        if let Some((table, wants_defined)) = condition::label_test(test) {
            let since = Feature::Globals.property_for(Aspect::Table(table)).and_then(|row| row.since);
            if let Some(text) = self.too_new(since, || format!("the test for a {}", table.info().noun)) {
                self.at(skip.condition.range()).log(Fault::TooNew, text);
                return None;
            }
            let label = value.to_le_bytes();
            let found =
                if table == Table::Cargo { self.world.cargos.find(label) } else { self.world.find_track(table, label) };
            return Some(found.is_some() == wants_defined);
        }
        let holds = match (number, test) {
            (parameter::GRF_STATUS, condition::GRF_ACTIVE..=condition::GRF_NEVER_ACTIVE) => {
                let status = self.world.grfs.iter().find(|grf| grf.id & mask == value & mask).map(|grf| grf.status);
                match test {
                    condition::GRF_ACTIVE => status? == Status::Active,
                    condition::GRF_INACTIVE => status? != Status::Active,
                    condition::GRF_ACTIVE_LATER => status? == Status::Initialised,
                    condition::GRF_ACTIVE_EVER => matches!(status?, Status::Active | Status::Initialised),
                    _ => status.is_none_or(|status| status == Status::Disabled),
                }
            }
            (parameter::FLAGS, condition::BIT_SET | condition::BIT_CLEAR) => {
                self.world.consulted.flags.insert(value as u8);
                self.world.setup.has_flag(value as u8) == (test == condition::BIT_SET)
            }
            (_, condition::BIT_SET) => self.read(number).wrapping_shr(value) & 1 != 0,
            (_, condition::BIT_CLEAR) => self.read(number).wrapping_shr(value) & 1 == 0,
            (_, condition::EQUAL) => self.read(number) & mask == value,
            (_, condition::NOT_EQUAL) => self.read(number) & mask != value,
            (_, condition::LESS) => self.read(number) & mask < value,
            (_, condition::GREATER) => self.read(number) & mask > value,
            _ => {
                self.at(skip.condition.range()).log(
                    Fault::Malformed,
                    format!("the game has no condition 0x{test:02X} for this, and skips nothing"),
                );
                false
            }
        };
        Some(holds)
    }
}
