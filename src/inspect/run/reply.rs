//! Asks an item for a callback or a property by name, as the game would, and puts the answer into words.

use super::amounts::{Measure, plain_number};
use super::choices::Game;
use super::path::{Assumed, Way};
use super::scene::Scene;
use super::{Understood, suggesting};
use crate::game::{
    Answer, CargoId, Consist, GrfId, Item, ItemId, Produced, Question, Slot, Stored, Subject, Text, Thing,
};
use crate::spec::{self, Aspect, CHANGE_PROPERTY, Callback, Encoding, Feature, HouseTile, Property, Purchase, Role};
use crate::spec::{callback_numbers as cb, constants, special, with_sign};
use serde::Serialize;
use std::collections::BTreeMap;

/// The value of variable 10 with which the game asks a station for its foundations.
const FOUNDATIONS: u32 = 2;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Reply {
    pub item: String,
    pub callback: String,
    /// As the author's switch returns it, or as the property stores it.
    pub value: Option<i64>,
    /// The whole answer in words.
    pub shown: String,
    pub from: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The sprite set or the layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprites: Option<String>,
    #[serde(flatten)]
    pub production: Option<Production>,
    /// The persistent registers that have been written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stored: Vec<Assumed>,
    #[serde(flatten)]
    pub way: Way,
    #[serde(skip)]
    pub measure: Option<Measure>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Callback,
    /// The callback fails, or there is none.
    Property,
    #[default]
    Failed,
}

/// Amounts by the labels of their cargos.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Production {
    pub uses: BTreeMap<String, i64>,
    pub makes: BTreeMap<String, i64>,
}

impl Reply {
    fn number(value: i64, meaning: Option<String>, from: Origin) -> Reply {
        let shown = meaning.map_or_else(|| value.to_string(), |meaning| format!("{value} ({meaning})"));
        Reply { value: Some(value), shown, from, ..Reply::default() }
    }

    fn text(text: String, from: Origin) -> Reply {
        Reply { shown: format!("{:?}", text.replace('\u{A0}', " ")), text: Some(text), from, ..Reply::default() }
    }

    fn failed(why: &str) -> Reply {
        Reply { shown: why.to_owned(), ..Reply::default() }
    }
}

impl Scene<'_> {
    pub(super) fn item(&self) -> &Item {
        self.staging.game.world.item(self.staging.item)
    }

    /// `name` is that of a callback or a property, or the number of a callback.
    pub fn ask(&mut self, name: &str) -> Understood<Reply> {
        let (game, feature) = (self.staging.game, self.item().feature);
        let start = self.runner.trace.as_ref().map_or(0, Vec::len);
        self.runner.last_answer = Answer::Failed;
        let summary = (name == super::SUMMARY).then(|| self.summary()).flatten();
        let consist = self.consist.take();
        let built = consist.as_ref().map(|(consist, position)| (consist, *position));
        let rows = feature.callback(if name == "graphics" { "default" } else { name });
        let property = feature.properties().find(|row| row.name == name);
        let reply = match (rows, property, plain_number(name).and_then(|number| u16::try_from(number).ok())) {
            _ if summary.is_some() => Ok(Reply {
                shown: summary.clone().unwrap_or_default(),
                text: summary,
                from: Origin::Callback,
                ..Reply::default()
            }),
            (Some(rows), ..) => Ok(self.callback(rows, built)),
            (_, Some(row), _) => Ok(self.property(row)),
            (.., Some(number)) => {
                let subject = self.subject(built, self.staging.is_offered);
                let answer = self.put(subject, self.slot(subject), number, [0; 2]);
                Ok(self.answer(answer, number, false))
            }
            _ if feature.any_callback(name).is_some() || feature.any_property(name).is_some() => {
                Err(format!("`{name}` is only in {}, and this game is plain OpenTTD", crate::spec::patchpack::NAME))
            }
            _ => {
                let known = feature.callbacks().map(|row| row.name).chain(feature.properties().map(|row| row.name));
                let complaint = format!("this {} has no callback or property `{name}`", feature.info().noun);
                Err(suggesting(complaint, name, known, "the NML reference lists them"))
            }
        };
        self.consist = consist;
        game.ended(&self.runner)?;
        let way = game.way(&self.runner.trace.as_deref().unwrap_or_default()[start..]);
        Ok(Reply {
            item: game.title(self.staging.item),
            callback: name.to_owned(),
            stored: self.stored(),
            way,
            ..reply?
        })
    }

    pub(super) fn stored(&self) -> Vec<Assumed> {
        let own = self.item().feature.info().own_scope;
        let stored = self.runner.changed.iter().filter(|(key, _)| key.1 == special::PERSISTENT);
        let sorted: BTreeMap<_, _> =
            stored.map(|(&(scope, _, register), &value)| ((Some(scope) != own, register), value)).collect();
        let named = |((of_parent, register), value): ((bool, u32), u32)| Assumed {
            name: format!("{}LOAD_PERM({register})", if of_parent { "parent." } else { "" }),
            value: (value as i32).into(),
        };
        sorted.into_iter().map(named).collect()
    }

    fn subject<'c>(&self, built: Option<(&'c Consist, usize)>, is_offered: bool) -> Subject<'c> {
        match built {
            Some((consist, position)) if is_offered => Subject::Offered(consist.parts[position].vehicle),
            Some((consist, position)) => Subject::Built(consist, position),
            None => Subject::Thing(Thing { item: self.staging.item, is_built: !is_offered }),
        }
    }

    fn slot(&self, subject: Subject) -> Slot {
        match subject {
            Subject::Thing(Thing { is_built: false, .. }) => Slot::Purchase,
            _ => self.staging.cargo.map_or(Slot::NO_CARGO, Slot::Cargo),
        }
    }

    /// `info` is for variables 10 and 18, unless the user has set them.
    fn put(&mut self, subject: Subject, slot: Slot, callback: u16, info: [u32; 2]) -> Answer {
        let info = [0, 1].map(|index| self.staging.info[index].unwrap_or(info[index]));
        match subject {
            Subject::Thing(thing) => self.runner.ask_thing(thing, slot, callback, info),
            vehicle => self.runner.ask_vehicle(vehicle, callback, info),
        }
    }

    fn callback(&mut self, rows: &'static [Callback], built: Option<(&Consist, usize)>) -> Reply {
        // Where one name serves two callbacks, the game's rule for the property covers both.
        let row = rows.iter().find(|row| matches!(row.role, Role::Property(_))).unwrap_or(&rows[0]);
        let (item, feature) = (self.item(), self.item().feature);
        let is_offered = match row.role {
            Role::Slot(slot) => slot == 0xFF,
            Role::Callback(number) if feature == Feature::Industries => cb::BEFORE_INDUSTRY.contains(&number),
            _ => row.purchase == Purchase::Only || row.is_answered_needlessly() || self.staging.is_offered,
        };
        let is_known = self.runner.world.setup.knows(row.since);
        let is_asked = is_known && row.mask_bit.is_none_or(|bit| item.has_callback_bit(bit));
        let subject = self
            .tile_of(row.tile)
            .map_or(self.subject(built, is_offered), |item| Subject::Thing(Thing { item, is_built: true }));
        let (slot, number, info) = match row.role {
            Role::Property(number) if is_known => return self.changed_property(subject, number),
            Role::Callback(number) if !is_asked => {
                return self.without_callback(number, "is not asked: the item has no such callback");
            }
            _ if !is_asked => return Reply::failed("is not asked: the item has no such callback"),
            Role::Production(reason) => return self.production(reason),
            Role::Callback(cb::ATTACH_WAGON) | Role::Rotor => return self.with_other_groups(row, subject),
            Role::Slot(part) if !is_offered => (Slot::Part(part), cb::GRAPHICS, [0; 2]),
            Role::Callback(number) => (self.slot(subject), number, self.usual_info(number)),
            Role::Foundations => (self.slot(subject), cb::GRAPHICS, [FOUNDATIONS, 0]),
            _ => (self.slot(subject), cb::GRAPHICS, [0; 2]),
        };
        let answer = self.put(subject, slot, number, info);
        self.answer(answer, number, row.answer == spec::Answer::Text)
    }

    /// The item for one tile of a large house. They follow the north tile's id.
    fn tile_of(&self, tile: Option<HouseTile>) -> Option<ItemId> {
        const TWO_BY_TWO: u32 = 1 << 4;
        let (world, north) = (self.runner.world, self.item());
        let is_square = matches!(north.property(0x09), Some(Stored::Number(flags)) if flags & TWO_BY_TWO != 0);
        let id = north.id.checked_add(match tile? {
            HouseTile::North => return None,
            HouseTile::East => 1,
            HouseTile::West => 1 + u16::from(is_square),
            HouseTile::South => 3,
        })?;
        world
            .others
            .iter()
            .position(|other| (other.feature, other.grf, other.id) == (north.feature, north.grf, id))
            .map(ItemId::Other)
    }

    fn usual_info(&self, callback: u16) -> [u32; 2] {
        let (world, grf) = (self.runner.world, self.item().grf);
        match self.staging.cargo.zip(grf) {
            _ if callback == cb::ARTICULATED_PART.number => [1, 0],
            Some((cargo, grf)) if callback == cb::REFIT.number => {
                [world.cargos[cargo].classes.into(), world.cargo_number(grf, cargo).into()]
            }
            _ => [0; 2],
        }
    }

    /// An engine's own groups decide on the last wagon of the consist, and a helicopter's override gives its rotor.
    fn with_other_groups(&mut self, row: &Callback, subject: Subject) -> Reply {
        let (ItemId::Vehicle(id), Some(grf)) = (self.staging.item, self.item().grf) else {
            return Reply::failed("fails");
        };
        let vehicle = &self.runner.world.vehicles[id];
        let (root, subject, callback) = match subject {
            Subject::Built(consist, position) if row.role != Role::Rotor => {
                let wagon = self.staging.position.map_or(consist.parts.len() - 1, |_| position);
                let slot = consist.parts[wagon].cargo.map_or(Slot::Default, Slot::Cargo);
                (vehicle.item.root_or_default(slot), Subject::Built(consist, wagon), cb::ATTACH_WAGON)
            }
            _ => (vehicle.livery(Slot::Default, id), subject, cb::GRAPHICS),
        };
        let answer = self.runner.ask(root, &Question { subject, grf, callback, info: [0; 2] });
        self.answer(answer, callback, row.answer == spec::Answer::Text)
    }

    fn without_callback(&self, callback: u16, why: &str) -> Reply {
        match cb::NAMES.contains(&callback) {
            true => {
                Reply::text(self.staging.game.item_text(self.staging.item, self.staging.language), Origin::Property)
            }
            false => Reply::failed(why),
        }
    }

    fn answer(&self, answer: Answer, callback: u16, wants_text: bool) -> Reply {
        let (game, grf) = (self.staging.game, self.item().grf);
        let block = |grf: GrfId, record: u32, otherwise: String| {
            let name = game.file(grf).block_name(record).unwrap_or(otherwise);
            Reply { shown: name.clone(), sprites: Some(name), from: Origin::Callback, ..Reply::default() }
        };
        match (answer, callback == cb::GRAPHICS) {
            (Answer::Sprites(_, set), true) if set.count == 0 => Reply::failed("gives no sprites"),
            (Answer::Sprites(grf, set), true) => {
                block(grf, set.first, format!("sprites {} to {}", set.first, set.first + u32::from(set.count) - 1))
            }
            (Answer::Group(grf, group), true) => {
                let record = game.world.grfs[grf].groups.all[group].record;
                block(grf, record, format!("the layout in sprite {record}"))
            }
            (_, true) => Reply::failed("gives no sprites"),
            (Answer::Number(number), false) => {
                let text =
                    grf.filter(|_| wants_text).and_then(|grf| self.runner.text_of(number, grf, self.staging.language));
                match text {
                    Some(text) => Reply { value: Some(number.into()), ..Reply::text(text, Origin::Callback) },
                    None => Reply::number(number.into(), self.result_name(callback, number), Origin::Callback),
                }
            }
            _ => self.without_callback(callback, "fails"),
        }
    }

    fn result_name(&self, callback: u16, result: u16) -> Option<String> {
        if let (ItemId::Vehicle(head), true) = (self.staging.item, callback == cb::ARTICULATED_PART.number)
            && let Some((part, is_mirrored)) = self.runner.articulated_part(head, result)
        {
            return Some(self.staging.game.title(ItemId::Vehicle(part)) + if is_mirrored { ", reversed" } else { "" });
        }
        let is_meant = |name: &str| cb::result_names(callback).iter().any(|start| name.starts_with(start));
        let named = constants().find(|constant| constant.value == i32::from(result) && is_meant(constant.name));
        named.map(|constant| constant.name.to_owned())
    }

    /// What the game takes for a vehicle's property, of which a callback has the first say.
    fn changed_property(&mut self, subject: Subject, number: u8) -> Reply {
        let feature = self.item().feature;
        let Some(row) = feature.property_by_number(number) else { return Reply::failed("fails") };
        let changed = match row.aspect {
            Some(Aspect::Capacity) => Some(self.runner.capacity(subject).0),
            Some(Aspect::Speed) => Some(self.runner.speed(subject)),
            Some(aspect) => self.runner.changed_property(subject, aspect).map(u32::from),
            None => self.runner.ask_vehicle(subject, CHANGE_PROPERTY, [number.into(), 0]).number().map(u32::from),
        };
        let from = if self.runner.last_answer.number().is_some() { Origin::Callback } else { Origin::Property };
        let stored = match changed {
            // A result has 15 bits.
            Some(changed) if row.is_signed() => (with_sign(changed << 1, 2) / 2).into(),
            Some(changed) => changed.into(),
            None => return self.property_of(self.runner.item_of(subject), subject, row),
        };
        self.measured(row, stored, from)
    }

    fn property(&self, row: &'static Property) -> Reply {
        let subject = match self.staging.item {
            ItemId::Vehicle(id) => Subject::Offered(id),
            item => Subject::Thing(Thing { item, is_built: true }),
        };
        self.property_of(self.item(), subject, row)
    }

    fn property_of(&self, item: &Item, subject: Subject, row: &'static Property) -> Reply {
        let world = self.runner.world;
        let of_vehicle = subject.vehicle().zip(row.aspect).and_then(|(id, aspect)| world.vehicles[id].value(aspect));
        let text = |text| Reply::text(world.text(text, self.staging.language, item.grf, &[]), Origin::Property);
        match (of_vehicle.map(Stored::Number).or(row.number.and_then(|number| item.property(number))), item.grf) {
            _ if row.aspect == Some(Aspect::Name) || row.encoding == Encoding::ItemName => text(item.name),
            (Some(Stored::Number(id)), Some(grf))
                if matches!(row.encoding, Encoding::String(_) | Encoding::StationString(_)) =>
            {
                text(Text::of_id(world.grfs[grf].id, id as u16))
            }
            (Some(Stored::Number(label)), _) if row.layout == spec::Layout::Label => {
                Reply::text(super::label_text(label.to_le_bytes()), Origin::Property)
            }
            (Some(Stored::Number(number)), _) if row.is_signed() => self.measured(
                row,
                with_sign(number, if row.layout == spec::Layout::Byte { 1 } else { 2 }).into(),
                Origin::Property,
            ),
            (Some(Stored::Number(number)), _) => self.measured(row, number.into(), Origin::Property),
            (Some(Stored::Bytes(bytes)), _) => {
                Reply { from: Origin::Property, ..Reply::failed(&format!("the bytes {:02X?}", &world.bytes[bytes])) }
            }
            (None, _) => Reply::failed("is not set"),
        }
    }

    /// A speed is in the finest unit that the feature has for it.
    fn measured(&self, row: &'static Property, stored: i64, from: Origin) -> Reply {
        let fine = self.item().feature.property_for(Aspect::FineSpeed).filter(|_| row.aspect == Some(Aspect::Speed));
        let (value, measure) = match (row.encoding, fine) {
            (Encoding::Length, _) => (8 - stored.min(7), None),
            (Encoding::Remainder, _) => (255 - stored, Some(Measure { stored: 255 - stored, row })),
            (_, Some(row)) => (stored / 4, Some(Measure { stored, row })),
            _ => (stored, Some(Measure { stored, row })),
        };
        Reply { measure, ..Reply::number(value, measure.and_then(Measure::shown), from) }
    }

    fn production(&mut self, reason: u8) -> Reply {
        let ItemId::Industry(index) = self.staging.item else { return Reply::failed("fails") };
        let Some(produced) = self.runner.produce(index, reason, self.staging.info[0].unwrap_or(0)) else {
            return Reply::failed("gives no production");
        };
        let production = self.staging.game.production(&produced);
        let complaint =
            produced.complaint.map_or(String::new(), |complaint| format!("; the game tells players that {complaint}"));
        let ignored = produced.ignored.iter().map(|ignored| self.staging.game.cargo_label(ignored.cargo));
        let ignored: String = ignored.map(|label| format!("; the game ignores its {label}")).collect();
        Reply {
            shown: format!("{production}{ignored}{complaint}"),
            production: Some(production),
            from: Origin::Callback,
            ..Reply::default()
        }
    }
}

impl Game<'_> {
    pub(super) fn production(&self, produced: &Produced) -> Production {
        let labelled = |amounts: &BTreeMap<CargoId, i64>| {
            amounts.iter().map(|(&cargo, &amount)| (self.cargo_label(cargo), amount)).collect()
        };
        Production { uses: labelled(&produced.used), makes: labelled(&produced.made) }
    }
}

impl std::fmt::Display for Production {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [uses, makes] = [&self.uses, &self.makes].map(|amounts| match amounts.len() {
            0 => "nothing".to_owned(),
            _ => amounts.iter().map(|(label, amount)| format!("{amount} {label}")).collect::<Vec<_>>().join(" and "),
        });
        write!(out, "uses {uses}, makes {makes}")
    }
}
