//! Finds the name for a property. Some names fill several properties, which are then read together.

use super::numbers::HOUSE_SIZE_FLAGS;
use super::{Given, Rest, Said};
use crate::grf::actions::Value;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::values::print::date;
use crate::inspect::recover::values::{Expr, Op};
use crate::spec::{Aspect, Date, Encoding, Family, Feature, Property, Sort};

/// The flag of a road vehicle that makes it a tram.
const TRAM: u32 = 1;

impl<'a> Recovery<'a> {
    pub(super) fn joined_property(&mut self, given: &Given<'a>, rest: &mut Rest<'a>) -> Option<Said> {
        let (row, feature) = (given.row, rest.feature);
        match row.aspect {
            Some(Aspect::RefitMask) => {
                let clears = |it: &crate::graph::Property| clears_refit_mask(feature, it.assignment.row);
                let is_cleared = self.items.all[&(feature, Some(rest.id))].properties.iter().any(clears);
                return (is_cleared && !self.has_refit_mask(rest)).then_some(Said::Implied);
            }
            Some(Aspect::ShortIntroduction) => {
                let long = feature.property("introduction_date")?;
                let days = self.constant_of(rest.node, given)? + Date { year: 1920, month: 1, day: 1 }.days()? as u32;
                let is_replaced = rest.has(|later| later.number == long[0].number);
                return Some(if is_replaced { Said::Implied } else { Said::Named(long[0].name, date(days)) });
            }
            Some(Aspect::ShortFormOf { number, base }) => {
                let short = self.constant_of(rest.node, given)?;
                let long = if short == 0 { 0 } else { short + u32::from(base) };
                let said = Said::Named(feature.property_by_number(number)?.name, long.to_string());
                return Some(if rest.has(|later| later.number == Some(number)) { Said::Implied } else { said });
            }
            _ => {}
        }
        // A mask that stays NFO comes after the named properties of its own action, but those of a later one would clear it.
        if clears_refit_mask(feature, row) && self.has_refit_mask(rest) && !self.has_own_refit_mask(rest) {
            return None;
        }
        if let Some(flags) = self.tile_flags(given, rest) {
            return Some(Said::Named("tile_flags", flags));
        }
        rest.joined.clear();
        let rows = feature.property(row.name)?;
        let value = match row.encoding {
            Encoding::LowByte | Encoding::HighByte => self.in_two_bytes(rows, rest)?,
            Encoding::Capped | Encoding::QuarterSpeed | Encoding::WideSpeed => return self.speed(rows, rest),
            Encoding::AircraftType(_) => match self.all_constants(rows, rest)?[..] {
                [kind @ 0, large @ 0] | [kind @ 2, large @ ..2] => self.sorted(rows[0].sort, kind | large),
                _ => return None,
            },
            Encoding::AnyClasses | Encoding::AllClasses => {
                let (any, all) = (rest.take(rows[0].number)?, rest.take(rows[1].number));
                let classes = [Some(any), all].into_iter().flatten().map(|it| self.constant_of(rest.node, &it));
                let classes: Vec<u32> = classes.collect::<Option<_>>()?;
                let texts: Vec<String> = classes.into_iter().map(|it| self.sorted(rows[0].sort, it)).collect();
                if let [any] = &texts[..] { any.clone() } else { format!("[{}]", texts.join(", ")) }
            }
            Encoding::YearBytes | Encoding::Year(_) => {
                rest.take(rows[0].number).is_none_or(|short| short.place == given.place).then_some(())?;
                let years = [rest.take(rows[1].number)?, rest.take(rows[2].number)?];
                let years =
                    years.iter().map(|year| self.number_of(rest.node, year, true)).collect::<Option<Vec<_>>>()?;
                self.array(years, None, rest.node)
            }
            Encoding::Production(_) => super::lists::array(self.all_constants(rows, rest)?.iter().map(u32::to_string)),
            Encoding::CargoTypes(_) => self.cargo_types(rows, rest)?,
            _ if feature == Feature::RoadVehicles && row.aspect == Some(Aspect::TrackType) => {
                return self.road_or_tram(given, rest);
            }
            _ if row.sort == Some(Sort::One(Family::VisualEffect)) => return self.visual_effect(given, rest),
            _ => self.single_property(given, rest)?,
        };
        Some(Said::Named(row.name, value))
    }

    pub(super) fn constant_of(&mut self, node: usize, given: &Given) -> Option<u32> {
        self.number_of(node, given, false).and_then(|value| self.exprs.constant(value))
    }

    fn all_constants(&mut self, rows: &[Property], rest: &mut Rest) -> Option<Vec<u32>> {
        rows.iter().map(|row| rest.take(row.number).and_then(|given| self.constant_of(rest.node, &given))).collect()
    }

    fn refit_masks(&self, rest: &Rest) -> impl Iterator<Item = &'a crate::graph::Property<'a>> + use<'a> {
        let all = self.items.all[&(rest.feature, Some(rest.id))].properties.iter();
        all.filter(|it| it.assignment.row.aspect == Some(Aspect::RefitMask))
    }

    fn has_refit_mask(&self, rest: &Rest) -> bool {
        self.refit_masks(rest).any(|it| !matches!(it.value, Value::Number(mask) if mask.known() == Some(0)))
    }

    /// Whether the action in hand has the item's refit mask, or none before it has.
    fn has_own_refit_mask(&self, rest: &Rest) -> bool {
        let record = self.graph.nodes[rest.node].record;
        self.refit_masks(rest).filter(|it| it.node.record <= record).last().is_none_or(|it| it.node.record == record)
    }

    /// The three masks of a station's first eight tiles.
    fn tile_flags(&mut self, given: &Given, rest: &mut Rest) -> Option<String> {
        let rows = rest.feature.property("tile_flags").filter(|_| given.row.replaced_by == Some("tile_flags"))?;
        let masks = self.all_constants(&rows[..3], rest)?;
        let flags = (0..8).map(|tile| (0..).zip(&masks).map(|(bit, mask)| (mask >> tile & 1) << bit).sum());
        Some(super::lists::array(flags.map(|flags| self.sorted(rows[0].sort, flags))))
    }

    fn in_two_bytes(&mut self, rows: &[Property], rest: &mut Rest) -> Option<String> {
        let (low, node) = (rest.take(rows[0].number)?, rest.node);
        let mut value = self.number_of(node, &low, false)?;
        match rest.take(rows[1].number) {
            None => (self.times_given(rest, rows[1].number) == 0).then_some(())?,
            Some(high) => {
                let loose = self.number_of(node, &high, true)?;
                let whole = self.exprs.applied(loose, Op::ShiftRight, 8);
                let whole = whole.or(self.exprs.applied(loose, Op::ShiftRightUnsigned, 8));
                let high = self.number_of(node, &high, false)?;
                let high = self.exprs.apply(Op::ShiftLeft, high, 8);
                let is_whole =
                    |&whole: &Expr| rest.feature == Feature::Houses || self.exprs.apply(Op::And, whole, 0xFF) == value;
                value = whole.filter(is_whole).unwrap_or_else(|| self.exprs.binary(Op::Or, high, value));
            }
        }
        if let Some(flags) = self.exprs.constant(value).filter(|_| rest.feature == Feature::Houses) {
            (flags & HOUSE_SIZE_FLAGS == 1 << self.house_size(rest.id)).then_some(())?;
            value = self.exprs.number(flags & !HOUSE_SIZE_FLAGS);
        }
        Some(self.amount(&rows[0], value, node))
    }

    /// The speed of a road vehicle or a ship, which has a second property for what a byte cannot hold.
    fn speed(&mut self, rows: &[Property], rest: &mut Rest) -> Option<Said> {
        let [fine, wide] =
            [0, 1].map(|at| rest.take(rows[at].number).and_then(|given| self.number_of(rest.node, &given, true)));
        let said =
            |recovery: &mut Self, speed| Some(Said::Named(rows[0].name, recovery.amount(&rows[0], speed, rest.node)));
        if let Some(speed) = fine.and_then(|fine| self.exprs.applied(fine, Op::Min, 0xFF)) {
            self.computed_speed = Some((rest.feature, rest.id, speed));
            return said(self, speed);
        }
        // A road vehicle keeps its coarse speed whatever comes later, unless that is 0.
        let is_coarse = rows[1].encoding == Encoding::QuarterSpeed;
        let Some(wide) = wide.filter(|&wide| !is_coarse || self.exprs.constant(wide) != Some(0)) else {
            (!is_coarse || self.times_given(rest, rows[1].number) == usize::from(wide.is_some())).then_some(())?;
            let fine = fine.unwrap_or_else(|| self.exprs.number(0));
            (self.exprs.constant(fine) != Some(0) || self.times_given(rest, rows[0].number) <= 1).then_some(())?;
            let fine = self.exprs.apply(Op::And, fine, 0xFF);
            return said(self, fine);
        };
        let Some(stored) = self.exprs.constant(wide) else {
            let (feature, id, speed) = self.computed_speed.take()?;
            let is_derived =
                (feature, id) == (rest.feature, rest.id) && self.exprs.contains(wide, |it| it == self.exprs[speed]);
            return is_derived.then_some(Said::Implied);
        };
        let speeds = if rows[1].encoding == Encoding::QuarterSpeed {
            (4 * stored).checked_sub(3)?..=4 * stored
        } else {
            stored..=stored
        };
        // Below its threshold NML writes only the first property, so the speed must be exact.
        let is_same =
            |&speed: &u32| speed >= 0xFD && fine.is_none_or(|fine| self.exprs.constant(fine) == Some(speed.min(0xFF)));
        let same: Vec<u32> = speeds.clone().filter(is_same).collect();
        (!same.is_empty() || self.times_given(rest, rows[1].number) == 1).then_some(())?;
        let best = same.into_iter().max_by_key(|&speed| super::numbers::speed_text(&rows[0], speed).map(|it| it.0));
        let speed = self.exprs.number(best.unwrap_or(*speeds.end()));
        said(self, speed)
    }

    fn road_or_tram(&mut self, given: &Given, rest: &Rest) -> Option<Said> {
        let mut all = self.items.all[&(rest.feature, Some(rest.id))].properties.iter();
        let is_tram = all.any(|it| {
            it.assignment.row.aspect == Some(Aspect::Flags)
                && matches!(it.value, Value::Number(flags) if flags.value & TRAM != 0)
        });
        let (name, table) =
            if is_tram { ("tram_type", crate::spec::Table::Tram) } else { ("road_type", crate::spec::Table::Road) };
        let value = self.number_of(rest.node, given, true)?;
        let label = self.exprs.constant(value).map(|index| self.names.label(table, index));
        Some(Said::Named(name, label.unwrap_or_else(|| self.amount(given.row, value, rest.node))))
    }

    fn visual_effect(&mut self, given: &Given, rest: &Rest) -> Option<Said> {
        const NO_POWER: u32 = 0x80;
        let (name, value) = (given.row.name, self.number_of(rest.node, given, true)?);
        let Some(bits) = self.exprs.constant(value) else {
            return Some(Said::Named(name, self.amount(given.row, value, rest.node)));
        };
        let is_train = rest.feature == Feature::Trains;
        let power = if bits & NO_POWER == 0 { "ENABLE_WAGON_POWER" } else { "DISABLE_WAGON_POWER" };
        let model = rest.feature.properties().find(|row| row.sort == Some(Sort::One(Family::SpawnModel)))?;
        let (spawned, effect) = (
            self.names.constant(Family::SpawnModel, bits & 0x7F),
            self.names.constant(Family::VisualEffect, bits & 0x70),
        );
        let offset = (bits & 0xF) as i32 - 8;
        Some(match (spawned.filter(|_| bits & 0xF != 0), effect) {
            _ if !is_train && bits & NO_POWER != 0 => Said::Named(name, format!("0x{bits:02X}")),
            (Some(spawned), _) if bits & NO_POWER == 0 => Said::Named(model.name, spawned.to_owned()),
            (Some(spawned), _) => Said::Named(model.name, format!("{spawned} | {power}")),
            (_, Some(effect)) if is_train => Said::Named(name, format!("{name}({effect}, {offset}, {power})")),
            (_, Some(effect)) => Said::Named(name, format!("{name}({effect}, {offset})")),
            _ => Said::Named(name, format!("0x{bits:02X}")),
        })
    }
}

fn clears_refit_mask(feature: Feature, row: &Property) -> bool {
    feature.is_vehicle()
        && feature.property(row.name).is_some_and(|rows| rows.iter().any(|row| row.encoding == Encoding::Zero))
}
