//! The properties whose value is one number, with the unit and the names that an author would write.

use super::{Given, Rest};
use crate::graph::spelling::Number;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::quoted_label;
use crate::inspect::recover::texts::{Texts, is_own_id};
use crate::inspect::recover::values::print::At;
use crate::inspect::recover::values::{Expr, Op};
use crate::nml::check::speed_shown_as;
use crate::spec::{self, Aspect, Encoding, Family, Feature, Layout, Notation, Property, Quantity, Sort, Spread, Unit};

/// The flags of a house that say how large it is.
pub const HOUSE_SIZE_FLAGS: u32 = 0b1_1101;
pub const HOUSE_ANIMATED: u32 = 1 << 5;
/// Of a station's flags.
const OWN_FOUNDATIONS: u32 = 1 << 3;
const EXTENDED_FOUNDATIONS: u32 = 1 << 4;

/// The shortest decimal that `stored_as` turns into the stored number.
pub fn decimal(exact: f64, stored: i64, stored_as: impl Fn(f64) -> f64) -> String {
    let mut all = (0..=12).map(|digits| format!("{exact:.digits$}"));
    all.find(|text| text.parse().is_ok_and(|number| stored_as(number) == stored as f64))
        .unwrap_or_else(|| exact.to_string())
}

/// A speed in a unit that gives it back exactly, and how likely it is that the author wrote just that.
pub fn speed_text(row: &Property, stored: u32) -> Option<(u8, String)> {
    let internal = row.internal_speed?;
    let in_unit = |name| {
        let unit = Unit::named(name)?;
        let shown = unit.shown_speed(i64::from(stored) * i64::from(internal.0) / i64::from(internal.1));
        let exact = shown as f64 * f64::from(row.scale.0) * f64::from(unit.per_base.1)
            / f64::from(row.scale.1)
            / f64::from(unit.per_base.0);
        let is_same = speed_shown_as(shown as f64, exact.round() as i32, unit, internal) == stored as i32;
        is_same.then(|| (u8::from(shown % 5 == 0), format!("{shown} {name}")))
    };
    ["mph", "km/h"].into_iter().filter_map(in_unit).max_by_key(|found| found.0)
}

impl Recovery<'_> {
    pub(super) fn house_size(&self, id: u32) -> u8 {
        self.large_houses.get(&id).map_or(0, |house| house.0)
    }

    /// A stored number as the value of its row.
    pub(super) fn amount(&mut self, row: &Property, value: Expr, node: usize) -> String {
        let is_scaled = row.scale != (1, 1);
        let Some(stored) = self.exprs.constant(value) else {
            return self.text(value, At::node(node)) + if is_scaled { " nfo" } else { "" };
        };
        let unused = if row.layout == Layout::Byte { 24 } else { 16 };
        let number = if row.is_signed() { i64::from((stored << unused) as i32 >> unused) } else { stored.into() };
        let scaled = |it: f64| (it * f64::from(row.scale.0) / f64::from(row.scale.1)).round();
        let plain = || decimal(row.written(number), number, scaled);
        match (row.quantity, row.notation) {
            (Some(Quantity::Speed), _) => speed_text(row, stored).map_or_else(|| format!("{stored} nfo"), |it| it.1),
            (Some(Quantity::Power), _) => format!("{} hp", plain()),
            (Some(Quantity::Weight), _) => format!("{} ton", plain()),
            _ if is_scaled || number < 0 => plain(),
            (_, Notation::Index(table)) if row.sort.is_none() && row.layout != Layout::Dword => {
                self.names.label(table, stored)
            }
            (_, Notation::Mask | Notation::Index(_)) if row.sort.is_none() && stored > 9 => format!("0x{stored:X}"),
            _ => match self.sorted(row.sort, stored) {
                // This property has no sign, so a large number must not look negative.
                text if text.starts_with('-') => format!("0x{stored:X}"),
                text => text,
            },
        }
    }

    pub(super) fn single_property(&mut self, given: &Given, rest: &Rest) -> Option<String> {
        let (row, node) = (given.row, rest.node);
        let is_loose =
            matches!(row.encoding, Encoding::Number | Encoding::Length | Encoding::Remainder | Encoding::StationFlags);
        let Some(value) = self.number_of(node, given, is_loose) else { return self.list_property(given, rest) };
        let stored = self.exprs.constant(value);
        let value = match (row.encoding, stored) {
            (Encoding::Label, Some(label)) => return Some(quoted_label(label)),
            (Encoding::String(_) | Encoding::StationString(_), _) => return self.string_property(row, value, rest),
            (Encoding::Number, Some(id)) if row.spread == Spread::Counting && rest.feature == Feature::Houses => {
                (spec::house_size_of_original(id as i32) == Some(self.house_size(rest.id))).then_some(value)?
            }
            (Encoding::Number, Some(sprite)) if row.aspect == Some(Aspect::Sprite) => {
                let named =
                    spec::constants().filter(|it| it.family == Family::VehicleSprite && it.value == sprite as i32);
                let own = named
                    .max_by_key(|it| rest.feature.info().name.contains(it.name.trim_start_matches("SPRITE_ID_NEW")));
                return Some(own.map_or_else(|| sprite.to_string(), |constant| constant.name.to_owned()));
            }
            (Encoding::Number, Some(id)) if row.aspect == Some(Aspect::Variant) => {
                return Some(self.names.item(rest.feature, id));
            }
            // Before version 8 this is one of the game's cargos, and no index of the table.
            (Encoding::Number, Some(slot @ ..0xFF))
                if row.aspect == Some(Aspect::DefaultCargo) && self.header.grf_version < 8 =>
            {
                return Some(slot.to_string());
            }
            (Encoding::Number | Encoding::Label, _) | (Encoding::OnlyElement | Encoding::CopyStation, Some(_)) => value,
            (Encoding::StationFlags, Some(flags))
                if flags & (OWN_FOUNDATIONS | EXTENDED_FOUNDATIONS) == EXTENDED_FOUNDATIONS =>
            {
                return None;
            }
            (Encoding::StationFlags, _) => value,
            (Encoding::Length, Some(8..)) => return None,
            (Encoding::Length, _) => self.taken_from(8, value),
            (Encoding::Remainder, _) => self.taken_from(0xFF, value),
            (Encoding::FromBitOne, Some(bits)) => return Some(crate::inspect::dump::bitmask(bits << 1, |_| None)),
            (Encoding::FromBitOne, None) => self.exprs.apply(Op::ShiftLeft, value, 1),
            _ => return self.packed_property(row, value, node),
        };
        Some(self.amount(row, value, node))
    }

    fn taken_from(&mut self, whole: u32, value: Expr) -> Expr {
        let whole = self.exprs.number(whole);
        let before = self.exprs.operands(value, Op::Subtract).filter(|difference| difference.0 == whole);
        before.map_or_else(|| self.exprs.binary(Op::Subtract, whole, value), |difference| difference.1)
    }

    fn string_property(&mut self, row: &Property, value: Expr, rest: &Rest) -> Option<String> {
        let id = self.exprs.constant(value);
        let wanted = format!("{}_{}", self.names.item(rest.feature, rest.id), row.name);
        let call_for = if rest.feature == Feature::Objects { Texts::call_for_object } else { Texts::call_for };
        if let Some(call) = id.and_then(|id| call_for(&mut self.texts, id, &wanted, &mut self.names)) {
            return Some(call);
        }
        self.texts.is_pinned |= id.is_none_or(is_own_id);
        let named =
            id.map(|id| self.names.constant(Family::String, id).map_or_else(|| format!("0x{id:04X}"), str::to_owned));
        // A station with a low id takes no number for its name.
        (id.is_none() || !row.is_text_of(rest.id as u16))
            .then(|| named.unwrap_or_else(|| self.text(value, At::node(rest.node))))
    }

    /// The properties whose number holds the elements of an array.
    fn packed_property(&mut self, row: &Property, value: Expr, node: usize) -> Option<String> {
        let mut part = |shift: u32, mask: u32| {
            let shifted = self.exprs.apply(Op::ShiftRightUnsigned, value, shift);
            self.exprs.apply(Op::And, shifted, mask)
        };
        let parts = match row.encoding {
            Encoding::Colours => [0, 8, 16, 24].map(|shift| part(shift, 0xFF)).to_vec(),
            Encoding::Padded(length) => (0..length.into()).map(|at: u32| part(8 * at, 0xFF)).collect(),
            Encoding::Availability => {
                let (zones, climates, snow) = (part(0, 0x07FF), part(12, 0xF), part(0, 0x800));
                vec![zones, self.exprs.binary(Op::Or, climates, snow)]
            }
            _ => return self.packed_constant(row, self.exprs.constant(value)?),
        };
        let is_colour = |part: &Expr| self.exprs.constant(*part).is_none_or(|colour| colour < 16);
        (row.encoding != Encoding::Colours || parts.iter().all(is_colour)).then_some(())?;
        Some(self.array(parts, Some(row), node))
    }

    fn packed_constant(&mut self, row: &Property, stored: u32) -> Option<String> {
        let elements: Vec<String> = match row.encoding {
            Encoding::Animation { loop_bit, .. } => {
                let looping = Some(stored >> loop_bit).filter(|&looping| looping < 2)?;
                let frames = (stored & ((1 << loop_bit) - 1)) + 1;
                matches!(row.encoding, Encoding::Animation { max_frames, .. } if frames <= max_frames.into())
                    .then_some(())?;
                vec![self.sorted(Some(Sort::One(Family::Looping)), looping), frames.to_string()]
            }
            Encoding::YearWords => [stored & 0xFFFF, stored >> 16].map(|year| Number(year).to_string()).to_vec(),
            Encoding::Size if stored & 0xF > 0 && stored >> 4 > 0 => {
                [stored & 0xF, stored >> 4].map(|it| it.to_string()).to_vec()
            }
            Encoding::CargoMask => (0..32)
                .filter(|bit| stored >> bit & 1 != 0)
                .map(|bit| self.names.label(spec::Table::Cargo, bit))
                .collect(),
            Encoding::InputMultipliers => [stored & 0xFFFF, stored >> 16].map(super::lists::multiplier).to_vec(),
            _ => return None,
        };
        Some(super::lists::array(elements))
    }
}
