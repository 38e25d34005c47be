//! Numbers as an author writes them: with units, as dates, and by name.

use super::file::File;
use super::{Understood, suggesting};
use crate::spec::{Aspect, Date, Property, Quantity, UNITS, Unit, constants};

/// Decimal or hexadecimal, with a sign.
pub fn plain_number(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let number = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    Some(sign * i64::from(number.ok()?))
}

/// What stands in the brackets of `name(a, b)`.
pub fn arguments<'t>(text: &'t str, name: &str, [open, close]: [char; 2]) -> Option<Vec<&'t str>> {
    let inner = text.strip_prefix(name)?.trim_start().strip_prefix(open)?.strip_suffix(close)?;
    Some(
        inner
            .split(',')
            .map(|argument| argument.trim().trim_matches('"'))
            .filter(|argument| !argument.is_empty())
            .collect(),
    )
}

/// `120 km/h`, `64t`
pub fn with_unit(text: &str) -> Option<(f64, &'static Unit)> {
    let (number, unit) = text.trim().split_at(text.trim().find(|c: char| !c.is_ascii_digit() && !".-".contains(c))?);
    let unit = if unit.trim() == "t" { "ton" } else { unit.trim() };
    Some((number.parse().ok()?, UNITS.iter().find(|known| known.name == unit && known.quantity.is_some())?))
}

impl File<'_> {
    /// A number, a truth value, a date, a constant, the identifier of an item, or a `bitmask` of such.
    pub(super) fn number(&self, text: &str) -> Understood<i64> {
        let text = text.trim();
        if let Some(bits) = arguments(text, "bitmask", ['(', ')']) {
            return bits.into_iter().try_fold(0, |mask, bit| Ok(mask | 1 << (self.number(bit)? & 31)));
        }
        let parts = arguments(text, "date", ['(', ')']).unwrap_or_else(|| text.split('-').collect());
        if let Some(&[year, month, day]) =
            parts.iter().map(|part| plain_number(part)).collect::<Option<Vec<_>>>().as_deref()
        {
            return Date { year, month, day }.days().ok_or(format!("there is no day {text}"));
        }
        let own = self.source.iter().flat_map(|source| {
            let items = source.items.iter().map(|item| (item.0, item.2.into()));
            source.constants.iter().copied().chain(items)
        });
        let words = [("false", 0), ("true", 1), ("off", 0), ("on", 1)];
        let mut names = words.into_iter().chain(constants().map(|constant| (constant.name, constant.value))).chain(own);
        plain_number(text).or_else(|| names.find(|name| name.0 == text).map(|name| name.1.into())).ok_or_else(|| {
            let complaint = format!("`{text}` is not a whole number, a date or a constant");
            suggesting(complaint, text, constants().map(|constant| constant.name), "")
        })
    }
}

/// A number as a property stores it.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub stored: i64,
    pub row: &'static Property,
}

impl Measure {
    /// Without a unit it is the number that an author would give the property. `None` if the unit does not fit.
    fn in_unit(self, stored: i64, unit: Option<&Unit>) -> Option<f64> {
        let plain = stored as f64 * f64::from(self.row.scale.1) / f64::from(self.row.scale.0);
        match (unit, self.row.internal_speed) {
            (None, _) => Some(plain),
            (Some(unit), _) if unit.quantity != self.row.quantity => None,
            (Some(unit), Some((multiplier, divisor))) => {
                Some(unit.shown_speed(stored * i64::from(multiplier) / i64::from(divisor)) as f64)
            }
            (Some(unit), None) => Some(plain * f64::from(unit.per_base.0) / f64::from(unit.per_base.1)),
        }
    }

    /// Whether no other stored number comes nearer to an amount. `None` if the unit does not fit.
    pub fn is(self, wanted: f64, unit: Option<&Unit>) -> Option<bool> {
        let [below, own, above] = [-1, 0, 1].map(|step| self.in_unit(self.stored + step, unit));
        let (below, own, above) = (below?, own?, above?);
        // An amount halfway between two is stored as either.
        Some((below + own) / 2.0 - 1e-9 <= wanted && wanted <= (own + above) / 2.0 + 1e-9)
    }

    /// `None` where that would only repeat the stored number.
    pub fn shown(self) -> Option<String> {
        let rounded = |number: f64| format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').to_owned();
        let plain = rounded(self.in_unit(self.stored, None)?);
        match self.row.quantity {
            Some(Quantity::Speed) => {
                let unit = Unit::KILOMETRES_AN_HOUR;
                Some(format!("{} {}", self.in_unit(self.stored, Some(&unit))?, unit.name))
            }
            Some(Quantity::Power) => Some(format!("{plain} hp")),
            Some(Quantity::Weight) => Some(format!("{plain} t")),
            _ if self.row.aspect == Some(Aspect::Introduction) => Some(Date::from_days(self.stored).to_string()),
            _ if self.row.scale != (1, 1) => Some(plain),
            _ => {
                let (family, are_bits) = self.row.named_by()?;
                let name = |value: i64| family.members().find(|constant| i64::from(constant.value) == value);
                if !are_bits {
                    return Some(name(self.stored)?.name.to_owned());
                }
                let bits = crate::game::set_bits(self.stored as u64);
                let bits: Vec<_> = bits
                    .map(|bit| name(bit.into()).map_or(bit.to_string(), |constant| constant.name.to_owned()))
                    .collect();
                Some(format!("bitmask({})", bits.join(", ")))
            }
        }
    }
}
