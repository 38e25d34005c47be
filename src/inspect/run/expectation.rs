//! Holding one answer against what a test expects of it.

use super::amounts::{arguments, plain_number, with_unit};
use super::choices::Game;
use super::reply::{Origin, Production, Reply};
use super::scene::Scene;
use super::table::COLUMNS;
use super::{Understood, suggesting};
use crate::game::{ItemId, Level};
use crate::spec::BASE_COSTS;
use serde_json::Value;
use std::collections::BTreeMap;

/// What a test can expect in place of a value, for a callback that must not answer.
const FAILED: &str = "CB_FAILED";

/// As TOML has it.
pub type Expected = Value;

/// What was found in place of the expected.
pub struct Mismatch {
    /// `= 60`, or `fails`.
    pub found: String,
    /// Indented lines.
    pub way: String,
}

/// A space that does not break is typed as any other.
fn typed(text: &str) -> String {
    text.replace('\u{A0}', " ")
}

impl Game<'_> {
    /// For a test without an item.
    pub(super) fn expect(&self, name: &str, expected: &Expected) -> Understood<Option<Mismatch>> {
        let grf = &self.world.grfs[self.main];
        let numbers = |function, brackets| {
            arguments(name, function, brackets)?.into_iter().map(plain_number).collect::<Option<Vec<_>>>()
        };
        let cost = BASE_COSTS.iter().position(|cost| cost.name == name);
        let found: Value =
            match (name, numbers("param", ['[', ']']).as_deref(), numbers("town_name", ['(', ')']).as_deref(), cost) {
                ("active", ..) => self.is_active().into(),
                ("messages", ..) => {
                    let shown = self
                        .world
                        .messages
                        .iter()
                        .filter(|message| message.grf == self.main && message.level > Level::Logged);
                    shown.map(|message| typed(&message.text)).collect()
                }
                (_, Some(&[number]), ..) => (grf.parameter(number as u32) as i32).into(),
                (_, _, Some(&[random, ref style @ ..]), _) => {
                    let name = grf.town_names.name(style.first().map_or(0, |&style| style as usize), random as u32);
                    name.ok_or("the NewGRF has no such style of town names")?.into()
                }
                (.., Some(cost)) => grf.base_costs.get(&(cost as u8)).copied().unwrap_or(0).into(),
                _ => {
                    let known = BASE_COSTS.iter().map(|cost| cost.name).chain(["active", "messages"]);
                    let hint = "it can expect `active`, `messages`, `param[N]`, `town_name(N)` and base costs";
                    return Err(suggesting(format!("`{name}` needs an `item` in this test"), name, known, hint));
                }
            };
        Ok((found != *expected).then(|| Mismatch { found: format!("= {found}"), way: String::new() }))
    }
}

impl Scene<'_> {
    /// `name` is a callback, a property, a persistent register, `parts`, or a key of the list.
    pub(super) fn expect(&mut self, name: &str, expected: &Expected) -> Understood<Option<Mismatch>> {
        let feature = self.item().feature;
        let is_own = feature.callback(name).is_some() || feature.properties().any(|row| row.name == name);
        if !is_own && let Some(found) = self.other_value(name)? {
            let is_met = match (&found, expected) {
                (Value::Array(found), Value::Array(expected)) if name != "parts" => {
                    found.len() == expected.len() && expected.iter().all(|element| found.contains(element))
                }
                (Value::Number(found), Value::String(expected)) => {
                    found.as_i64() == Some(self.staging.game.number(expected)?)
                }
                _ => found == *expected,
            };
            return Ok((!is_met).then(|| Mismatch { found: format!("= {found}"), way: String::new() }));
        }
        let reply = self.ask(name)?;
        Ok((!self.is_met(&reply, expected)?).then(|| Mismatch { found: reply.summary(), way: reply.way.to_string() }))
    }

    fn other_value(&mut self, name: &str) -> Understood<Option<Value>> {
        let game = self.staging.game;
        if name.contains("LOAD_PERM") {
            let feature = self.item().feature;
            let register = game.given(feature, name, "0")?;
            let is_same = |name: &str| game.given(feature, name, "0").is_ok_and(|other| other == register);
            let stored = self.stored().into_iter().find(|stored| is_same(&stored.name)).map(|stored| stored.value);
            let given = self
                .staging
                .situation
                .given
                .iter()
                .rfind(|given| crate::game::Given { bits: 0, ..**given } == register);
            return Ok(Some(stored.or(given.map(|given| (given.bits as i32).into())).unwrap_or(0).into()));
        }
        if let ("parts", Some((consist, _))) = (name, &self.consist) {
            let named = |id| game.identifier(id).map_or_else(|| game.world.item(id).id.into(), Value::from);
            return Ok(Some(consist.parts.iter().map(|part| named(ItemId::Vehicle(part.vehicle))).collect()));
        }
        if !COLUMNS.contains(&name) {
            return Ok(None);
        }
        let row = game.row(&mut self.runner, self.staging.item, self.staging.language);
        game.ended(&self.runner)?;
        Ok(row.map(|row| serde_json::to_value(row).unwrap_or_default()[name].clone()))
    }

    fn is_met(&self, reply: &Reply, expected: &Expected) -> Understood<bool> {
        let in_unit = |amount, unit| reply.measure.and_then(|measure| measure.is(amount, unit));
        Ok(match expected {
            Value::Bool(truth) => reply.value == Some((*truth).into()),
            Value::Number(number) if number.is_f64() => {
                in_unit(number.as_f64().unwrap_or_default(), None) == Some(true)
            }
            // The game gives 15 bits, in which a negative number is a large one.
            Value::Number(number) => reply.value.zip(number.as_i64()).is_some_and(|(value, number)| {
                value == number
                    || reply.from == Origin::Callback && (-0x4000..0).contains(&number) && value == number + 0x8000
            }),
            Value::String(text) if text == FAILED => reply.from != Origin::Callback,
            Value::String(text) => match (reply.text.as_ref().or(reply.sprites.as_ref()), with_unit(text), reply.value)
            {
                (Some(found), ..) => typed(found) == typed(text),
                (_, Some((amount, unit)), Some(_)) => in_unit(amount, Some(unit))
                    .ok_or(format!("`{}` cannot have the unit {}", reply.callback, unit.name))?,
                // Where a text was expected and a number came, the text is no misspelled constant.
                (_, None, Some(value)) => match self.staging.game.number(text) {
                    Err(complaint) if !text.contains(char::is_lowercase) => return Err(complaint),
                    number => number == Ok(value),
                },
                _ => false,
            },
            Value::Object(parts) => {
                let Some(Production { uses, makes }) = &reply.production else { return Ok(false) };
                let mut is_met = true;
                for (key, amounts) in parts {
                    let found = [("uses", uses), ("makes", makes)].into_iter().find(|part| part.0 == key);
                    let amounts = serde_json::from_value::<BTreeMap<String, i64>>(amounts.clone()).ok();
                    let ((_, found), mut amounts) = found
                        .zip(amounts)
                        .ok_or("a production is written as `{ uses = { WOOD = 8 }, makes = { GOOD = 12 } }`")?;
                    amounts.keys().try_for_each(|label| self.staging.game.cargo_named(label).map(drop))?;
                    amounts.retain(|_, amount| *amount != 0);
                    is_met &= amounts == *found;
                }
                is_met && !parts.is_empty()
            }
            Value::Array(_) | Value::Null => return Err(format!("`{}` gives no list", reply.callback)),
        })
    }
}
