//! The lines of a source that stand behind a value or a sprite.

use crate::game::Item;
use crate::grf::actions::{Action, decode};
use crate::grf::{Art, Depth, Record, Zoom};
use crate::inspect::run::{File, Game, Places, Source, Spot, Way};
use crate::spec::Feature;
use rustc_hash::FxHashMap;
use serde::Serialize;

#[derive(PartialEq, Serialize)]
pub struct Line {
    #[serde(flatten)]
    spot: Spot,
    /// Of the switch that it belongs to.
    value: Option<i32>,
    /// How many procedures deep it is.
    depth: u32,
    read: Vec<String>,
}

impl From<Spot> for Line {
    fn from(spot: Spot) -> Line {
        Line { spot, value: None, depth: 0, read: Vec::new() }
    }
}

pub fn of_way(way: Way) -> Vec<Line> {
    way.path.into_iter().map(|it| Line { spot: it.spot, value: it.value, depth: it.depth, read: it.read }).collect()
}

/// For each item, the properties that a game has set, in that order.
pub struct Assignments(FxHashMap<(Feature, u32), Vec<Assignment>>);

struct Assignment {
    number: u8,
    record: u32,
    /// The offset of its value in the record.
    at: u32,
}

impl Assignments {
    pub fn new(game: &Game) -> Assignments {
        let (grf, records) = (&game.world.grfs[game.main], &game.file(game.main).records);
        let mut all = Assignments(FxHashMap::default());
        for record in (1..records.len() as u32).filter(|&record| grf.reached[record as usize]) {
            let bytes @ [0x00, ..] = game.world.action_bytes(game.main, records, record) else { continue };
            let Action::Properties { feature, first, properties, .. } = decode(bytes, grf.grf_version, &[]).action
            else {
                continue;
            };
            let Some(feature) = feature.feature() else { continue };
            for property in properties {
                for (id, (value, _)) in (first.value..).zip(&property.values) {
                    let (number, at) = (property.number.byte(), value.start as u32);
                    all.0.entry((feature, id)).or_default().push(Assignment { number, record, at });
                }
            }
        }
        all
    }

    /// Where a property of this name was set last.
    pub fn line(&self, game: &Game, item: &Item, name: &str) -> Option<Line> {
        let is_meant = |number| item.feature.properties().any(|row| row.name == name && row.number == Some(number));
        let set = self.0.get(&(item.feature, item.id.into()))?.iter().rfind(|set| is_meant(set.number))?;
        game.file(game.main).byte(set.record, set.at).map(Line::from)
    }
}

/// The use of a template that leads to one of a sprite's pictures, if any does, and the line with its numbers.
pub fn of_picture(file: &File, art: &Art, record: u32, kind: (Zoom, Depth)) -> Vec<Line> {
    let program = match file.source.as_ref().map(|source| &source.places) {
        Some(Places::Nml(program)) => program,
        Some(Places::Nfo(document, _)) => &document.program,
        None => return Vec::new(),
    };
    let Some(&Record::Sprite(cuts)) = program.records.get(record as usize) else { return Vec::new() };
    let mut spans: Vec<_> = art.cuts[cuts]
        .iter()
        .filter(|cut| (cut.zoom, cut.depth) == kind)
        .flat_map(|cut| [cut.used_at, cut.span])
        .collect();
    spans.dedup();
    spans.into_iter().filter_map(|span| file.spot(record, |_| Some(span))).map(Line::from).collect()
}

/// Such as `engine_sprites(3)` for the fourth of a sprite set, and otherwise `sprite 117`.
pub fn sprite_name(file: &File, record: u32) -> String {
    let in_set = || {
        let Source { places: Places::Nml(program), .. } = file.source.as_ref()? else { return None };
        let &(first, _) = program.names[..program.names.partition_point(|name| name.0 <= record)].last()?;
        let is_set = file.records[first as usize..record as usize].iter().all(|raw| raw.is_drawable());
        Some(format!("{}({})", file.block_name(first).filter(|_| is_set)?, record - first))
    };
    in_set().unwrap_or_else(|| format!("sprite {record}"))
}
