//! The built-in functions.

use super::Checker;
use super::names::Context;
use crate::nml::model::{
    DAYS_IN_MONTH, DWORD, Located, Node, Op, Sound, SoundSource, Storage, Test, Unary, Value, fitting,
};
use crate::nml::syntax::tree::Arguments;
use crate::source::Span;
use crate::spec::{self, Builtin, Departure, condition, parameter::GRF_STATUS};
use std::ops::RangeInclusive;

/// The first of the game's recolour sprites for one company colour.
const COMPANY_PALETTES: i32 = 775;

impl Checker<'_> {
    /// `None` after an error.
    pub(super) fn call_builtin(
        &mut self,
        function: &'static spec::Function,
        arguments: Arguments,
        span: Span,
        context: &Context,
    ) -> Option<Value> {
        let given = &self.settled_arguments(arguments, context)[..];
        let (least, most) = function.arity;
        let most = if most == u8::MAX { usize::MAX } else { most.into() };
        if self.check_arity(function.name, given.len(), least.into()..=most, span).is_none() {
            self.out.0.last_mut()?.note(format!("its form is `{}({})`", function.name, function.parameters));
            return None;
        }
        let at = |value| Located { value, span };
        let number = |number: i32| at(Value::Int(number));
        Some(match function.builtin {
            Builtin::Min => given[1..].iter().fold(given[0], |a, &b| at(self.combine(Op::Min, a, b))).value,
            Builtin::Max => given[1..].iter().fold(given[0], |a, &b| at(self.combine(Op::Max, a, b))).value,
            Builtin::Compare => self.combine(Op::Compare, given[0], given[1]),
            Builtin::CompareUnsigned => self.combine(Op::CompareUnsigned, given[0], given[1]),
            Builtin::Rotate => self.combine(Op::Rotate, given[0], given[1]),
            Builtin::HasBit => self.combine(Op::HasBit, given[0], given[1]),
            Builtin::Abs => {
                let operand = self.as_integer(given[0]);
                self.model.values.unary(Unary::Abs, operand)
            }
            Builtin::Bitmask => given.iter().fold(Value::Int(0), |mask, &bit| {
                let bit = self.within_if_constant(bit, "a bit number", 0..=31).unwrap_or(Value::Invalid);
                self.model.values.with_bit(mask, bit)
            }),
            Builtin::GetBits => {
                let shifted = self.combine(Op::ShiftRightUnsigned, given[0], given[1]);
                let above = self.combine(Op::ShiftLeft, number(-1), given[2]);
                let mask = self.model.values.binary(Op::Xor, above, -1);
                self.model.values.binary(Op::And, shifted, mask)
            }
            Builtin::StoreTemp | Builtin::StorePerm | Builtin::LoadTemp | Builtin::LoadPerm => {
                self.storage(function.builtin, given)?
            }
            Builtin::Date => self.date(given)?,
            Builtin::DayOfYear => Value::Int(self.days_into_year(given[0], given[1], false)? + 1),
            Builtin::OpenTtdVersion => Value::Int(self.openttd_version(given, span)?),
            Builtin::Available(table) => {
                let (operand, condition) = (self.as_label(given[0])?, table.info().missing_test?);
                self.model.values.add(Node::Test(Test {
                    variable: 0,
                    condition,
                    size: 4,
                    operand,
                    mask: 0,
                    positive: false,
                }))
            }
            Builtin::FeatureTest => self.feature_test(given)?,
            Builtin::GrfCurrentStatus => self.grf_status(given, condition::GRF_ACTIVE, true)?,
            Builtin::GrfFutureStatus => self.grf_status(given, condition::GRF_NEVER_ACTIVE, false)?,
            Builtin::GrfOrderBehind => self.grf_status(given, condition::GRF_ACTIVE_LATER, false)?,
            Builtin::VisualEffect => Value::Int(self.visual_effect(given)?),
            Builtin::CreateEffect => {
                let sprite = self.within(given[0], "the effect's sprite", 0..=255);
                let [x, y, z] = [1, 2, 3].map(|at| self.within(given[at], "the effect's offset", -128..=127));
                Value::Int(i32::from_le_bytes([sprite?, x?, y?, z?].map(|byte| byte as u8)))
            }
            Builtin::LabelNumber => Value::Int(self.as_label(given[0])? as i32),
            Builtin::TableIndex(table) => Value::Int(self.table_index(table, given[0])?.into()),
            Builtin::ReserveSprites => {
                let count = self.within(given[0], "the number of sprites", 0..=0xFFFF)?;
                self.model.values.add(Node::ReserveSprites(count as u16))
            }
            Builtin::IndustryType => {
                let is_new = self.within(given[0], "the kind, `IND_TYPE_OLD` or `IND_TYPE_NEW`,", 0..=1);
                Value::Int(self.within(given[1], "an industry's id", 0..=127)? | is_new? << 7)
            }
            Builtin::AcceptCargo | Builtin::ProduceCargo => {
                let cargo = self.table_index(spec::Table::Cargo, given[0])? as u8;
                let arguments = self.model.values.lists.extend(given[1..].iter().map(|argument| argument.value));
                self.model.values.add(Node::Cargo {
                    accepted: function.builtin == Builtin::AcceptCargo,
                    cargo,
                    arguments,
                })
            }
            Builtin::Acos => self.mathematical(given[0], f64::acos)?,
            Builtin::Asin => self.mathematical(given[0], f64::asin)?,
            Builtin::Atan => self.mathematical(given[0], f64::atan)?,
            Builtin::Cos => self.mathematical(given[0], f64::cos)?,
            Builtin::Sin => self.mathematical(given[0], f64::sin)?,
            Builtin::Sqrt => self.mathematical(given[0], f64::sqrt)?,
            Builtin::Tan => self.mathematical(given[0], f64::tan)?,
            Builtin::Round => self.rounded(given[0], f64::round_ties_even)?,
            Builtin::Int => self.rounded(given[0], f64::trunc)?,
            Builtin::Sound => {
                let path = self.as_text(given[0], "a file's name")?;
                self.sound(SoundSource::File(self.model.values.texts[path].to_owned()), given.get(1), given[0].span)?
            }
            Builtin::ImportSound => {
                let (grfid, number) =
                    (self.as_label(given[0]), self.within(given[1], "a sound's number", -0x8000..=0xFFFF));
                self.sound(SoundSource::Import { grfid: grfid?, number: number? as u16 }, given.get(2), span)?
            }
            Builtin::RelativeCoord => self.two_bytes(given, "a coordinate", 0..=255, 0xFF)?,
            Builtin::CurvatureInfo => self.two_bytes(given, "a curvature", -2..=2, 0xF)?,
            // Spreads the five bits out to one a nibble, which the remainder then sums.
            Builtin::CornersRaised => {
                let slope = self.as_integer(given[0]);
                self.model
                    .values
                    .chain(slope, [(Op::And, 0x1F), (Op::Multiply, 0x8421), (Op::And, 0x11111), (Op::Remainder, 15)])
            }
            Builtin::SlopeOffset => self.slope_offset(given[0])?,
            Builtin::Palette1cc => {
                if given[0].value.int().is_some() {
                    self.within(given[0], "a company colour", 0..=15)?;
                }
                self.combine(Op::Add, given[0], number(COMPANY_PALETTES))
            }
            Builtin::Palette2cc => {
                let [first, second] = [0, 1].map(|at| self.within_if_constant(given[at], "a company colour", 0..=15));
                let source = spec::BASE_SPRITE_2CC;
                let values = &mut self.model.values;
                let base =
                    values.add(Node::Global { source, writable: false, name: self.tree.names.get(function.name)? });
                let row = values.binary(Op::Multiply, second?, 16);
                let pair = values.binary(Op::Add, row, first?);
                values.binary(Op::Add, pair, base)
            }
            Builtin::FormatString => self.format_string(given, span)?,
        })
    }

    /// The low bits of a value, which must be in range if it is a constant.
    pub(super) fn masked(
        &mut self,
        located: Located,
        what: &str,
        range: RangeInclusive<i32>,
        mask: i32,
    ) -> Option<Value> {
        let value = self.within_if_constant(located, what, range)?;
        Some(self.model.values.binary(Op::And, value, mask))
    }

    fn two_bytes(&mut self, given: &[Located], what: &str, range: RangeInclusive<i32>, mask: i32) -> Option<Value> {
        let [low, high] = [0, 1].map(|at| self.masked(given[at], what, range.clone(), mask));
        let high = self.model.values.binary(Op::ShiftLeft, high?, 8);
        Some(self.model.values.binary(Op::Or, low?, high))
    }

    fn storage(&mut self, builtin: Builtin, given: &[Located]) -> Option<Value> {
        let persistent = matches!(builtin, Builtin::StorePerm | Builtin::LoadPerm);
        let stores = matches!(builtin, Builtin::StoreTemp | Builtin::StorePerm);
        let stored = stores.then(|| self.as_integer(given[0]));
        let written = given[usize::from(stores)];
        let last = if builtin == Builtin::StoreTemp { 0x10F } else { 0xFF };
        let register = self.within_if_constant(written, "this register's number", 0..=last)?;
        if !persistent && matches!(register, Value::Int(0x80..=0xFF)) {
            self.out.error("out-of-range", written.span, "registers 128 to 255 are kept for the compiler's own use");
            return None;
        }
        let grfid = match given.get(1).filter(|_| !stores) {
            Some(&grfid) => Some(self.as_label(grfid)?),
            None => None,
        };
        Some(self.model.values.add(Node::Storage(Storage { persistent, register, stored, grfid })))
    }

    fn days_into_year(&mut self, month: Located, day: Located, leap: bool) -> Option<i32> {
        let mut lengths = DAYS_IN_MONTH;
        lengths[1] += i32::from(leap);
        let month = self.within(month, "the month", 1..=12)? as usize - 1;
        Some(lengths[..month].iter().sum::<i32>() + self.within(day, "the day", 1..=lengths[month])? - 1)
    }

    /// Days since the start of year 0.
    fn date(&mut self, given: &[Located]) -> Option<Value> {
        let year = given[0];
        if year.value.int().is_some() {
            let year = self.within(year, "the year", 0..=5_000_000)?;
            let days =
                self.days_into_year(given[1], given[2], year % 4 == 0 && (year % 100 != 0 || year % 400 == 0))?;
            return Some(Value::Int(year * 365 + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400 + days));
        }
        if self.days_into_year(given[1], given[2], false)? != 0 {
            let message = "with a year that is not a constant, the date must be 1 January";
            return Some(self.invalid("not-constant", given[1].span.to(given[2].span), message));
        }
        self.model.departures.push((Departure::DateOfYear, year.span));
        let at = |value| Located { value, ..year };
        let days = self.combine(Op::Multiply, year, at(365.into()));
        Some([(Op::Add, 4), (Op::Subtract, 100), (Op::Add, 400)].into_iter().fold(days, |days, (op, period)| {
            // Year 0 is a leap year, and the year itself does not count yet.
            let rounded_up = self.combine(Op::Add, year, at((period - 1).into()));
            let leap_days = self.combine(Op::Divide, at(rounded_up), at(period.into()));
            self.combine(op, at(days), at(leap_days))
        }))
    }

    fn openttd_version(&mut self, given: &[Located], span: Span) -> Option<i32> {
        let (major, minor) = (self.as_constant(given[0])?, self.as_constant(given[1])?);
        if major >= 12 {
            self.check_arity("version_openttd", given.len(), 2..=2, span)?;
            return Some(major.wrapping_add(16) << 24 | minor << 20);
        }
        let mut part = |at: usize, absent| given.get(at).map_or(Some(absent), |&part| self.as_constant(part));
        // Without a build number, the bit that marks a release stands in its place.
        Some(major << 28 | minor << 24 | part(2, 0)? << 20 | part(3, 1 << 19)?)
    }

    fn grf_status(&mut self, given: &[Located], condition: u8, positive: bool) -> Option<Value> {
        let grfid = self.as_label(given[0])?;
        let (size, mask) = match given.get(1) {
            Some(&mask) => (8, self.as_label(mask)?),
            None => (4, u32::MAX),
        };
        let test = Test { variable: GRF_STATUS, condition, size, operand: grfid & mask, mask, positive };
        Some(self.model.values.add(Node::Test(test)))
    }

    fn visual_effect(&mut self, given: &[Located]) -> Option<i32> {
        let (effect, offset) = (self.as_constant(given[0]), self.within(given[1], "the effect's offset", -8..=7));
        let power = given.get(2).map_or(Some(0), |&power| self.as_constant(power))?;
        if power != 0 && power != 0x80 {
            self.out.error("out-of-range", given[2].span, "expected `ENABLE_WAGON_POWER` or `DISABLE_WAGON_POWER`");
        }
        Some(effect? | (offset? + 8) | power)
    }

    pub(super) fn as_number(&mut self, located: Located) -> Option<f64> {
        self.model.values.number(located.value).or_else(|| self.as_constant(located).map(f64::from))
    }

    fn mathematical(&mut self, operand: Located, function: fn(f64) -> f64) -> Option<Value> {
        let result = function(self.as_number(operand)?);
        if !result.is_finite() {
            return Some(self.invalid("out-of-range", operand.span, "the function has no result for this value"));
        }
        Some(self.model.values.add(Node::Float(result)))
    }

    fn rounded(&mut self, operand: Located, round: fn(f64) -> f64) -> Option<Value> {
        let number = round(self.as_number(operand)?);
        fitting(&mut self.out, number, DWORD, operand.span)?;
        Some(Value::Int(number as i128 as i32))
    }

    fn sound(&mut self, source: SoundSource, volume: Option<&Located>, span: Span) -> Option<Value> {
        let volume = volume.map_or(Some(100), |&volume| self.within(volume, "the volume", 0..=100))? as u8;
        let index = *self.sound_ids.entry((source.clone(), volume)).or_insert_with(|| {
            self.model.sounds.push(Sound { source, volume, span });
            self.model.sounds.len() - 1
        });
        Some(Value::Int((Sound::FIRST_ID + index) as i32))
    }

    /// Plain slopes are their own offset, and the four steep ones follow them.
    fn slope_offset(&mut self, slope: Located) -> Option<Value> {
        let slope = self.within_if_constant(slope, "a slope", 0..=30)?;
        let values = &mut self.model.values;
        let (below, above) = (values.binary(Op::AtMost, slope, 14), values.binary(Op::AtLeast, slope, 0));
        let is_plain = values.binary(Op::And, below, above);
        let plain = values.binary(Op::Multiply, is_plain, slope);
        Some([(23, 16), (27, 17), (29, 15), (30, 18)].into_iter().fold(plain, |sum, (steep, offset)| {
            let term = values.chain(slope, [(Op::Equal, steep), (Op::Multiply, offset)]);
            values.binary(Op::Add, sum, term)
        }))
    }
}
