//! The layouts of an industry's or an airport's tiles.

use super::Encoder;
use crate::nml::lower::output::draft::Draft;
use crate::nml::model::{Tile, TileLayout, Value};
use crate::source::Id;
use crate::spec::{Departure, Encoding};

const END_OF_LAYOUT: [u8; 2] = [0x00, 0x80];

impl Encoder<'_> {
    pub fn tile_layouts(&mut self, draft: &mut Draft, value: Value, encoding: Encoding) -> Option<()> {
        let indices = self.constants(value, 0..=0xFF, 0..=i32::MAX)?;
        let mut all = Draft::default();
        for &index in &indices {
            let layout = &self.model.tile_layouts[Id::new(index as usize)];
            all.place(layout.name.span);
            if encoding == Encoding::AirportLayouts {
                all.byte(self.rotation(layout)?);
            }
            // An industry's layout that starts with FE is a copy of one of the game's.
            let skipped =
                layout.tiles.iter().position(|&([x, _], _)| x != 0xFE || encoding == Encoding::AirportLayouts);
            let skipped = skipped.unwrap_or(0);
            self.report.departures.extend((skipped > 0).then_some((Departure::FirstTile, layout.name.span)));
            for nth in (skipped..layout.tiles.len()).chain(0..skipped) {
                let (place, tile) = layout.tiles[nth];
                all.place(layout.tile_spans[nth]);
                if let Some(fault) = unwritable(place, tile) {
                    let message = format!("the tile at {}, {} {fault}", place[0] as i8, place[1] as i8);
                    self.report.diagnostics.error("out-of-range", layout.name.span, message);
                }
                match tile {
                    Tile::Original(number) => _ = all.all(&place).byte(number),
                    Tile::Own(id) => _ = all.all(&place).byte(0xFE).word(id),
                    Tile::Unknown(name) => {
                        let (word, items) = (&self.names[name.symbol], self.model.items.iter());
                        let known = items.filter_map(|item| Some(&self.names[item.name?.symbol]));
                        self.report
                            .diagnostics
                            .error("unknown-name", name.span, format!("there is no tile named `{word}`"))
                            .suggest(word, known);
                    }
                }
            }
            all.place(layout.name.span).all(&END_OF_LAYOUT);
        }
        draft.byte(indices.len() as u8).dword(all.bytes.len() as u32).append(&all);
        Some(())
    }

    fn rotation(&mut self, layout: &TileLayout) -> Option<u8> {
        match layout.rotation.map(|rotation| (rotation.value, rotation.span)) {
            Some((Value::Int(direction @ (0 | 2 | 4 | 6)), _)) => return Some(direction as u8),
            Some((Value::Invalid, _)) => {}
            Some((_, span)) => {
                _ = self.report.diagnostics.error("out-of-range", span, "an airport faces north, east, south or west")
            }
            None => {
                _ = self.report.diagnostics.error("missing", layout.name.span, "an airport's layout needs a `rotation`")
            }
        }
        None
    }
}

/// Why the game would read a tile of a layout as something else.
fn unwritable(place: [u8; 2], tile: Tile) -> Option<&'static str> {
    match tile {
        _ if place == END_OF_LAYOUT => Some("would end the layout"),
        Tile::Original(0xFE) => Some("has the number 254, which is none of the game's tiles"),
        Tile::Original(0xFF) => None,
        _ => place.iter().any(|&offset| offset >= 0x80).then_some("must be `clear`, or lie from 0 to 127"),
    }
}
