//! One item on the workbench: its picture and its values in the situation that the controls describe.

use super::controls::Control;
use super::facts::{Details, Fact, details};
use super::lines::{self, Line};
use super::reach;
use super::sprites::magnification;
use super::{Picture, Workbench};
use crate::game::{ItemId, Runner, Situation};
use crate::inspect::render::{self, Origin, View};
use crate::inspect::run::{self, Replies, Staging};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    item: String,
    /// The values of controls, by their names. They may have been meant for another item.
    looks: BTreeMap<String, String>,
    variables: Vec<(String, String)>,
    /// The key of each vehicle of a train, and the label of its cargo or nothing.
    consist: Vec<(String, String)>,
    /// The selected sprite's place in the order of drawing.
    picked: Option<usize>,
    /// The row of a stored picture, and how far it is to be moved along x and y.
    nudges: Vec<(usize, i16, i16)>,
    /// A pixel of the picture that has been clicked.
    point: Option<[i16; 2]>,
}

impl Wanted {
    /// A vehicle that is not in the train is shown alone.
    fn train(&self) -> &[(String, String)] {
        if self.consist.iter().any(|unit| unit.0 == self.item) { &self.consist } else { &[] }
    }
}

#[derive(Default, Serialize)]
pub struct Study {
    details: Details,
    callbacks: Vec<Fact>,
    drawing: Option<Drawing>,
    overlay: Option<Drawing>,
    /// What chose the selected sprite.
    way: Vec<Line>,
    /// The places of the NewGRF's sprites that cover the clicked pixel, from the top.
    hits: Vec<usize>,
    controls: Vec<Control>,
    /// Those that were read, with their values.
    variables: Vec<(String, i64)>,
    /// All that it can read.
    readable: BTreeSet<String>,
    couples: bool,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Drawing {
    picture: Picture,
    magnification: f32,
    placed: Vec<Placed>,
    tiles: Vec<[[i32; 2]; 4]>,
    boxes: Vec<[[i32; 2]; 8]>,
}

#[derive(Serialize)]
struct Placed {
    name: String,
    /// Of its stored picture, if it is the NewGRF's own.
    row: Option<usize>,
    /// Left, top, width and height.
    area: [i32; 4],
}

impl Workbench<'_> {
    /// What cannot be done as it is wanted becomes a note, so that the controls are still there to change it.
    pub(super) fn study(&self, wanted: &Wanted) -> Result<Study, String> {
        let game = self.renderer.game;
        let id = self.entry(&wanted.item).ok_or(format!("this game has no item `{}`", wanted.item))?.id;
        let train = wanted.train().iter().filter_map(|unit| Some(self.entry(&unit.0)?.id));
        let controls = self.exhibit.item_controls(game, id, train);
        let is_offered =
            |(name, value): &(&String, &String)| controls.iter().any(|it| it.name == *name && it.offers(value));
        let looks: BTreeMap<&str, &str> =
            wanted.looks.iter().filter(is_offered).map(|it| (&it.0[..], &it.1[..])).collect();
        let couples = matches!(id, ItemId::Vehicle(id) if game.world.vehicles[id].is_train());
        let mut study = Study { details: self.offered(id), controls, couples, ..Study::default() };
        let staging = self.staging(id, wanted, &looks, &mut study.notes);

        let mut read = IndexMap::new();
        let drawn =
            if study.controls.is_empty() { Ok(()) } else { self.draw(&staging, wanted, &looks, &mut study, &mut read) };
        study.notes.extend(drawn.err());
        match staging.scene().and_then(|mut scene| scene.replies(None)) {
            Ok(Replies::All(replies)) => {
                for mut reply in replies {
                    for assumed in std::mem::take(&mut reply.way.defaults) {
                        read.entry(assumed.name).or_insert(Some(assumed.value));
                    }
                    study
                        .callbacks
                        .push(Fact { way: lines::of_way(reply.way), ..Fact::new(&reply.callback, reply.shown) });
                }
            }
            other => study.notes.extend(other.err()),
        }
        study.notes.dedup();
        let can_be_set = |name: &str| Staging::new(game, id).set_drawn(name, "0").is_ok();
        study.variables = read
            .into_iter()
            .filter_map(|(name, value)| value.filter(|_| can_be_set(&name)).map(|it| (name, it)))
            .collect();
        study.readable = reach::variables(game, id);
        Ok(study)
    }

    /// What the purchase list or the build menu tells of it, each with the lines that it comes from.
    fn offered(&self, id: ItemId) -> Details {
        let (game, situation) = (self.renderer.game, Situation::default());
        let mut details = details(game, &mut Runner::new(&game.world, &situation), id, self.exhibit.language);
        let mut staging = Staging::new(game, id);
        staging.is_offered = matches!(id, ItemId::Vehicle(_));
        let Ok(mut scene) = staging.scene() else { return details };
        for Fact { causes, way, .. } in &mut details.facts {
            for &cause in causes.iter() {
                match scene.ask(cause) {
                    Ok(reply) if reply.from == run::Origin::Callback => way.extend(lines::of_way(reply.way)),
                    _ => way.extend(self.assignments.line(game, game.world.item(id), cause)),
                }
            }
            way.dedup();
        }
        details
    }

    fn staging(
        &self,
        id: ItemId,
        wanted: &Wanted,
        looks: &BTreeMap<&str, &str>,
        notes: &mut Vec<String>,
    ) -> Staging<'_> {
        let mut staging = Staging::new(self.renderer.game, id);
        staging.language = self.exhibit.language;
        staging.stand_at_station(looks.contains_key("loading"));
        notes.extend(looks.get("cargo").and_then(|cargo| staging.choose_cargo(cargo).err()));
        for (key, cargo) in wanted.train() {
            notes.extend(staging.attach(&if cargo.is_empty() { key.clone() } else { format!("{key}:{cargo}") }).err());
        }
        notes.extend(wanted.variables.iter().filter_map(|(name, value)| staging.set_drawn(name, value).err()));
        staging
    }

    fn view(&self, id: ItemId, wanted: &Wanted, looks: &BTreeMap<&str, &str>) -> Result<View, String> {
        let mut view = View { is_traced: true, ..self.exhibit.view.clone() };
        view.pose = Some(self.renderer.pose_named(id, looks.get("view").copied())?);
        for (name, value) in looks.iter().filter(|look| render::OPTIONS.contains(look.0)) {
            render::choose(&mut view, name, value)?;
        }
        for (place, name) in ["colour", "second"].into_iter().enumerate() {
            if let Some(colour) = looks.get(name).and_then(|colour| colour.parse().ok()) {
                view.colours.get_or_insert_default()[place] = colour;
            }
        }
        for &(row, x, y) in &wanted.nudges {
            let key = self.rows.0.get(row).map(|&(record, stored)| (self.renderer.game.main, record, stored.zoom));
            view.nudges.extend(key.map(|key| (key, [x, y])));
        }
        Ok(view)
    }

    fn draw(
        &self,
        staging: &Staging,
        wanted: &Wanted,
        looks: &BTreeMap<&str, &str>,
        study: &mut Study,
        read: &mut IndexMap<String, Option<i64>>,
    ) -> Result<(), String> {
        let mut view = self.view(staging.item, wanted, looks)?;
        let picture = self.renderer.picture(staging, &view)?;
        *read = self.renderer.variables(&picture);
        if let Some(sprite) = wanted.picked.and_then(|place| picture.sprites.get(place)) {
            study.way = lines::of_way(self.renderer.way(&picture, sprite));
            if let Some(record) = self.own_record(sprite) {
                study.way.extend(lines::of_picture(self.exhibit.file(), self.art, record, (sprite.zoom, sprite.depth)));
            }
        }
        if let Some(point) = wanted.point {
            let covers = |sprite: &render::Placed| {
                let alone = self.renderer.sprite(self.own_record(sprite)?, &view).ok()?;
                Some(alone.at([0, 1].map(|axis| i32::from(point[axis]) - sprite.anchor[axis]))[3] > 0)
            };
            study.hits =
                (0..picture.sprites.len()).rev().filter(|&at| covers(&picture.sprites[at]) == Some(true)).collect();
        }
        study.notes.extend_from_slice(&picture.notes);
        study.drawing = Some(self.drawing(&picture, &view));
        if let Some(zoom) = looks.get("overlay") {
            render::choose(&mut view, "zoom", zoom)?;
            (view.is_bare, view.is_traced) = (true, false);
            study.overlay = Some(self.drawing(&self.renderer.picture(staging, &view)?, &view));
        }
        Ok(())
    }

    fn own_record(&self, sprite: &render::Placed) -> Option<u32> {
        match sprite.origin {
            Origin::NewGrf(grf, record) if grf == self.renderer.game.main => Some(record),
            _ => None,
        }
    }

    fn drawing(&self, picture: &render::Picture, view: &View) -> Drawing {
        let placed = |sprite: &render::Placed| {
            let name = match sprite.origin {
                Origin::NewGrf(grf, record) => lines::sprite_name(self.renderer.game.file(grf), record),
                Origin::BaseSet(number) | Origin::Plain(number) => format!("the game's sprite {number}"),
            };
            let row = self.own_record(sprite).and_then(|record| self.rows.find(record, sprite.zoom, sprite.depth));
            Placed { name, row, area: [sprite.corner[0], sprite.corner[1], sprite.size[0], sprite.size[1]] }
        };
        Drawing {
            picture: Picture::new(picture),
            magnification: magnification(view.zoom),
            placed: picture.sprites.iter().map(placed).collect(),
            tiles: picture.tiles.clone(),
            boxes: picture.sprites.iter().filter_map(|sprite| sprite.outline).collect(),
        }
    }
}
