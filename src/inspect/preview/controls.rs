//! The choices that the workbench offers for a game and for an item, and the words for them.

use super::Exhibit;
use super::listing::{capitalised, one_line};
use super::sprites::zoom_name;
use crate::game::{ItemId, Runner, Situation, set_bits};
use crate::grf::Depth;
use crate::inspect::render::{Axis, Direction, Pose, View, ZOOMS};
use crate::inspect::run::Game;
use crate::spec::originals::CLIMATES;
use crate::spec::originals::art::{SLOPE_ORDER, slope};
use crate::spec::{COMPANY_COLOURS, Date, Feature};
use serde::Serialize;

/// Without options, it is a number from 0 to `most`.
#[derive(Serialize)]
pub struct Control {
    /// What the address calls it.
    pub name: &'static str,
    label: &'static str,
    /// The value and the text of each.
    options: Vec<(String, String)>,
    most: u32,
    usual: String,
}

impl Control {
    /// The first option is the usual one.
    fn choice<V: ToString, T: ToString>(
        name: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = (V, T)>,
    ) -> Control {
        let options: Vec<_> = options.into_iter().map(|(value, text)| (value.to_string(), text.to_string())).collect();
        Control {
            name,
            label,
            usual: options.first().map(|first| first.0.clone()).unwrap_or_default(),
            options,
            most: 0,
        }
    }

    fn number(name: &'static str, label: &'static str, most: u32) -> Control {
        Control { name, label, options: Vec::new(), most, usual: String::new() }
    }

    fn usually(self, usual: impl ToString) -> Control {
        Control { usual: usual.to_string(), ..self }
    }

    /// A number's range is checked by whoever takes it.
    pub fn offers(&self, value: &str) -> bool {
        self.options.is_empty() || self.options.iter().any(|option| option.0 == value)
    }
}

pub fn pose_title(feature: Feature, pose: Pose) -> String {
    const DIRECTIONS: [&str; Direction::ALL.len()] =
        ["North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west"];
    match pose {
        Pose::Heading(direction) => DIRECTIONS[direction as usize].to_owned(),
        Pose::Purchase if feature.is_vehicle() => "Purchase list".to_owned(),
        Pose::Purchase => "Build window".to_owned(),
        Pose::Along(Axis::X) => "North-east to south-west".to_owned(),
        Pose::Along(Axis::Y) => "North-west to south-east".to_owned(),
        Pose::Numbered(number) if feature == Feature::Objects => format!("View {}", number + 1),
        Pose::Numbered(number) => format!("Layout {number}"),
        other => capitalised(&other.to_string()),
    }
}

fn slope_title(shape: u8) -> String {
    let corners = [(slope::NORTH, "N"), (slope::EAST, "E"), (slope::SOUTH, "S"), (slope::WEST, "W")];
    let raised: Vec<_> = corners.iter().filter(|corner| shape & corner.0 != 0).map(|corner| corner.1).collect();
    match shape {
        0 => "Flat".to_owned(),
        _ => format!("{} raised{}", raised.join(", "), if shape & slope::STEEP == 0 { "" } else { ", steep" }),
    }
}

impl Exhibit<'_> {
    pub(super) fn game_controls(&self) -> [Control; 2] {
        let (setup, climates) = (&self.choices.setup, CLIMATES.map(|name| (name, capitalised(name))));
        [
            Control::choice("climate", "Climate", climates).usually(CLIMATES[usize::from(setup.climate)]),
            Control::number("year", "Year", Date::LAST_YEAR as u32).usually(setup.year),
        ]
    }

    /// Only those that can make a difference to an item of its kind, or to the train that it is in.
    pub(super) fn item_controls(&self, game: &Game, id: ItemId, train: impl Iterator<Item = ItemId>) -> Vec<Control> {
        use Feature::*;
        let (feature, poses) = (game.world.item(id).feature, game.world.poses(id));
        if poses.is_empty() {
            return Vec::new();
        }
        let cargos: Vec<_> = match id {
            ItemId::Vehicle(_) => {
                let situation = Situation::default();
                let mut runner = Runner::new(&game.world, &situation);
                let of_one = |id| if let ItemId::Vehicle(id) = id { runner.offer(id).cargos } else { 0 };
                set_bits(train.chain([id]).map(of_one).fold(0, |all, cargos| all | cargos)).collect()
            }
            _ if matches!(feature, Stations | RoadStops) => game.world.cargos.ids().collect(),
            _ => Vec::new(),
        };
        let has_cargo = !cargos.is_empty();
        let cargo = |cargo| (game.cargo_label(cargo), one_line(&game.item_text(ItemId::Cargo(cargo), self.language)));
        let cargos = [(String::new(), "Default".to_owned())].into_iter().chain(cargos.into_iter().map(cargo));
        let (zooms, colours) = (ZOOMS.map(|zoom| (zoom.0, zoom.0)), || (0..).zip(COMPANY_COLOURS.map(|it| it.0)));
        let [first, second] = self.view.colours.unwrap_or_default();
        let views = poses.iter().map(|&pose| (pose, pose_title(feature, pose)));
        let stages = (0..=View::FINISHED).rev().map(|stage| (stage, format!("{stage} of {}", View::FINISHED)));
        let terrains =
            [("", "Default"), ("grass", "Grass"), ("snow", "Snow"), ("desert", "Desert"), ("water", "Water")];
        let sizes = ["1x1", "1x3", "1x5", "2x3", "2x5", "3x3", "4x5", "7x7"].map(|size| (size, size));
        let is_building = matches!(feature, Houses | Industries | Objects | Stations | RoadStops | Airports);
        let controls = [
            (poses.len() > 1, Control::choice("view", "View", views)),
            (has_cargo, Control::choice("cargo", "Cargo", cargos)),
            (has_cargo, Control::number("load", "Load in %", 100)),
            (feature.is_vehicle(), Control::choice("loading", "It is", [("", "Travelling"), ("1", "Loading")])),
            (
                feature == Stations,
                Control::choice("size", "Platforms × length", [("", "Default")].into_iter().chain(sizes)),
            ),
            (matches!(feature, Houses | Industries), Control::choice("stage", "Building stage", stages)),
            (feature != Cargos, Control::number("frame", "Animation frame", u8::MAX.into())),
            (feature != Cargos, Control::choice("terrain", "Terrain", terrains)),
            (is_building, Control::choice("slope", "Slope", SLOPE_ORDER.map(|shape| (shape, slope_title(shape))))),
            (true, Control::choice("colour", "Company colour", colours()).usually(first)),
            (true, Control::choice("second", "Second colour", colours()).usually(second)),
            (true, Control::choice("zoom", "Zoom level", zooms).usually(zoom_name(self.view.zoom))),
            (true, Control::choice("overlay", "Overlay zoom", [("", "None")].into_iter().chain(zooms))),
            (
                self.view.depth == Depth::TrueColour,
                Control::choice("depth", "Sprites", [(32, "32bpp if any"), (8, "8bpp")]),
            ),
        ];
        controls.into_iter().filter_map(|(applies, control)| applies.then_some(control)).collect()
    }
}
