//! The layouts of an industry's or an airport's tiles, which become `tilelayout` blocks.

use super::Rest;
use crate::grf::actions::{Tile, TileLayout};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::output::{Kind, Section};
use crate::spec::{Family, Feature, Sort};
use std::fmt::Write;

impl Recovery<'_> {
    pub(super) fn tile_layouts(&mut self, layouts: &[TileLayout], rest: &Rest) -> Option<String> {
        let of_tiles = if rest.feature == Feature::Airports { Feature::AirportTiles } else { Feature::IndustryTiles };
        let bodies: Vec<String> =
            layouts.iter().map(|layout| self.tile_layout(layout, of_tiles)).collect::<Option<_>>()?;
        let names = bodies.into_iter().map(|body| {
            self.names.tile_layouts.get(&body).cloned().unwrap_or_else(|| {
                let name = self.names.unique(&format!("{}_layout", self.names.item(rest.feature, rest.id)), "");
                self.say(
                    rest.node,
                    Kind::Definition,
                    Some(Section::Of(rest.feature)),
                    format!("tilelayout {name} {{\n{body}}}\n"),
                );
                self.names.tile_layouts.insert(body, name.clone());
                name
            })
        });
        Some(super::lists::array(names))
    }

    fn tile_layout(&self, layout: &TileLayout, of_tiles: Feature) -> Option<String> {
        let TileLayout::Tiles { rotation, tiles } = layout else { return None };
        let mut body = String::new();
        if let Some(rotation) = rotation {
            let direction = Some(rotation.value).filter(|it| matches!(it, 0 | 2 | 4 | 6))?;
            let _ = writeln!(body, "    rotation: {};", self.sorted(Some(Sort::One(Family::Direction)), direction));
        }
        for &(x, y, tile) in tiles {
            let place = [x, y].map(|it| it.byte() as i8);
            let tile = match tile {
                Tile::Clear => "clear".to_owned(),
                _ if place.iter().any(|&offset| offset < 0) => return None,
                Tile::Original(number) => number.value.to_string(),
                Tile::Own(id) => self.names.items.get(&(of_tiles, id.value))?.clone(),
            };
            let _ = writeln!(body, "    {}, {}: {tile};", place[0], place[1]);
        }
        (!tiles.is_empty()).then_some(body)
    }
}
