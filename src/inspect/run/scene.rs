//! One item in one situation: its variables, and for a vehicle its consist and cargo.

use super::choices::Game;
use super::variables::is_variable;
use super::{File, Understood};
use crate::game::draw::{self, Canvas, Model, Pose, View};
use crate::game::{CargoId, Consist, ENGLISH, ItemId, MAX_PARTS, Runner, Situation, Unit, VehicleId, tile_feature};
use crate::spec::special;

/// A scene while it is being described.
#[derive(Clone)]
pub struct Staging<'a> {
    pub game: &'a Game<'a>,
    pub item: ItemId,
    /// Ask as the purchase list or the build menu does.
    pub is_offered: bool,
    pub language: u8,
    /// Which part of the consist is asked, from 0. Otherwise it is the first that is the item.
    pub position: Option<usize>,
    pub(super) cargo: Option<CargoId>,
    pub(super) situation: Situation,
    /// For the tiles of an industry or an airport, while it is drawn.
    tile_situation: Situation,
    /// Variables 10 and 18, where they are given.
    pub(super) info: [Option<u32>; 2],
    units: Vec<Unit>,
}

pub struct Scene<'a> {
    pub(super) staging: &'a Staging<'a>,
    pub(super) runner: Runner<'a>,
    /// For a vehicle, with the position of the part that is asked.
    pub(super) consist: Option<(Consist, usize)>,
}

impl File<'_> {
    /// Whether a name that is to be set means a setting, which must be known before the game starts.
    pub fn means_setting(&self, name: &str) -> bool {
        self.has_setting(name)
            && (!is_variable(name) || crate::spec::GLOBALS.iter().any(|global| global.name == name && global.writable))
    }
}

impl Game<'_> {
    /// The item, the count and the cargo of `coach`, `3*coach`, `coach*3` or `hopper:COAL`.
    pub fn unit_named(&self, text: &str) -> Understood<(ItemId, usize, Option<CargoId>)> {
        let count = |word: &str| word.trim().parse::<usize>().ok();
        let (count, name) = match text.split_once('*').map(|(left, right)| (count(left), left, count(right), right)) {
            Some((_, name, Some(count), _) | (Some(count), _, None, name)) => (count, name),
            _ => (1, text),
        };
        let (name, cargo) = match (self.item_named(name), name.rsplit_once(':')) {
            (Err(_), Some((name, cargo))) => (name, Some(self.cargo_named(cargo.trim())?)),
            _ => (name, None),
        };
        Ok((self.item_named(name)?, count, cargo))
    }
}

impl<'a> Staging<'a> {
    pub fn new(game: &'a Game<'a>, item: ItemId) -> Self {
        let situation = Situation::default();
        Staging {
            game,
            item,
            is_offered: false,
            language: ENGLISH,
            position: None,
            cargo: None,
            situation,
            tile_situation: Situation::default(),
            info: [None; 2],
            units: vec![],
        }
    }

    pub fn set(&mut self, name: &str, value: &str) -> Understood<()> {
        let feature = self.game.world.item(self.item).feature;
        let given = self.game.given(feature, name, value)?;
        match given.number {
            special::CALLBACK_INFO_1 => self.info[0] = Some(given.bits),
            special::CALLBACK_INFO_2 => self.info[1] = Some(given.bits),
            // A vehicle's groups and capacity follow from its cargo, so this is a refit.
            special::CARGO if feature.is_vehicle() && given.field == 0xFF => {
                let cargo = self.game.world.cargo_of(self.game.main, given.bits as u8);
                self.cargo = Some(cargo.ok_or(format!("this game has no cargo `{value}`"))?);
            }
            _ => self.situation.given.push(given),
        }
        Ok(())
    }

    /// As [`set`](Self::set), but an industry or an airport also takes the variables of its tiles.
    pub fn set_drawn(&mut self, name: &str, value: &str) -> Understood<()> {
        let (feature, own) = (self.game.world.item(self.item).feature, self.set(name, value));
        if tile_feature(feature) == feature {
            return own;
        }
        let of_tiles = self.game.given(tile_feature(feature), name, value);
        own.or(of_tiles.map(|given| self.tile_situation.given.push(given)))
    }

    /// A vehicle is refitted to it, and a station has it waiting.
    pub fn choose_cargo(&mut self, name: &str) -> Understood<()> {
        self.game.cargo_named(name).map(|cargo| self.cargo = Some(cargo))
    }

    pub fn stand_at_station(&mut self, is_loading: bool) {
        self.situation.is_loading = is_loading;
    }

    /// Adds `coach`, `3*coach`, `coach*3` or `hopper:COAL` to the consist.
    pub fn attach(&mut self, text: &str) -> Understood<()> {
        let (own, (vehicle, count, cargo)) = (self.vehicle()?, self.game.unit_named(text)?);
        let vehicles = &self.game.world.vehicles;
        let vehicle = match vehicle {
            ItemId::Vehicle(vehicle) if vehicles[vehicle].item.feature == vehicles[own].item.feature => vehicle,
            _ => {
                return Err(format!("`{}` is no {}", self.game.title(vehicle), vehicles[own].item.feature.info().noun));
            }
        };
        let (length, most) =
            (self.units.len().saturating_add(count), if vehicles[own].is_train() { MAX_PARTS } else { 1 });
        if length > most {
            return Err(format!(
                "this consist can have {}, not {length}",
                crate::diagnostics::counted(most, "vehicle")
            ));
        }
        self.units.resize(length, Unit { vehicle, cargo });
        Ok(())
    }

    fn vehicle(&self) -> Understood<VehicleId> {
        match self.item {
            ItemId::Vehicle(vehicle) => Ok(vehicle),
            other => Err(format!("only a vehicle has a consist, and {} is not a vehicle", self.game.title(other))),
        }
    }

    /// Buys the consist, if the item is a vehicle.
    pub fn scene(&'a self) -> Understood<Scene<'a>> {
        let mut runner = Runner::new(&self.game.world, &self.situation);
        runner.trace = Some(Vec::new());
        let consist = match (self.item, self.position) {
            (ItemId::Vehicle(_), _) | (_, Some(_)) => Some(self.build(&mut runner, self.vehicle()?)?),
            _ => None,
        };
        Ok(Scene { staging: self, runner, consist })
    }

    /// Which sprites go where in a picture of it.
    pub fn draw(&self, view: &View, pose: Pose) -> Understood<Canvas> {
        let consist = self.bought()?;
        let model = Model {
            item: self.item,
            consist: consist.as_ref(),
            cargo: self.cargo.or(self.units.iter().find_map(|unit| unit.cargo)),
            situation: &self.situation,
            tile_situation: &self.tile_situation,
        };
        let endless = |(grf, record)| self.game.placed(grf, record, crate::game::ENDLESS_CALLBACK);
        draw::draw(&self.game.world, &model, view, pose).map_err(endless)
    }

    /// Fails if a cargo is chosen that the item has no use for.
    pub fn check_refits(&self) -> Understood<()> {
        use crate::spec::Feature::{RoadStops, Stations};
        match (self.cargo, self.item) {
            (None, _) => Ok(()),
            (_, ItemId::Vehicle(_)) => self.bought().map(drop),
            _ if matches!(self.game.world.item(self.item).feature, Stations | RoadStops) => Ok(()),
            _ => Err(format!("only vehicles and stations show a cargo, and {} is neither", self.game.title(self.item))),
        }
    }

    fn bought(&self) -> Understood<Option<Consist>> {
        let ItemId::Vehicle(vehicle) = self.item else { return Ok(None) };
        Ok(Some(self.build(&mut Runner::new(&self.game.world, &self.situation), vehicle)?.0))
    }

    fn build(&self, runner: &mut Runner, vehicle: VehicleId) -> Understood<(Consist, usize)> {
        let alone = [Unit { vehicle, cargo: None }];
        let units = if self.units.is_empty() { &alone[..] } else { &self.units };
        let refitted: Vec<Unit> = units.iter().map(|unit| Unit { cargo: unit.cargo.or(self.cargo), ..*unit }).collect();
        let (consist, title) = (runner.build(&refitted), self.game.title(self.item));
        self.game.ended(runner)?;
        let wanted = self.units.iter().filter_map(|unit| unit.cargo).chain(self.cargo.filter(|_| !self.is_offered));
        if let Some(cargo) =
            wanted.into_iter().find(|&cargo| consist.parts.iter().all(|part| part.cargo != Some(cargo)))
        {
            return Err(format!("nothing in this consist can be refitted to {}", self.game.cargo_label(cargo)));
        }
        let position = self.position.or(consist.parts.iter().position(|part| part.vehicle == vehicle));
        match position.ok_or(format!("the consist does not have {title}"))? {
            position if position < consist.parts.len() => Ok((consist, position)),
            position => Err(format!("the consist has the positions 0 to {}, not {position}", consist.parts.len() - 1)),
        }
    }
}
