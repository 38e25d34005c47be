//! Turns the linked actions into the program's records.

use super::link::Group;
use super::{Body, Emitted};
use crate::grf::Record;
use crate::nml::lower::chains::sprite_sets::Sets;
use crate::nml::lower::report::Report;
use crate::nml::lower::statements::town_names::Towns;
use crate::nml::model::{self, Model};
use crate::source::{Id, List, Sources, Span};

impl Emitted {
    pub fn write_records(&mut self, model: &Model, sources: &Sources, sets: &Sets, towns: &Towns, report: &mut Report) {
        let has_count = model.header.is_some();
        let count = self.program.bytes.extend([0; 4]);
        self.program.records.reserve(self.actions.len() + model.sprites.len());
        self.program.records.extend(has_count.then_some(Record::Pseudo(count)));
        let empty = self.program.bytes.extend([0]);
        let mut last_origin = Span::NONE;
        for action in std::mem::take(&mut self.actions) {
            match action.body {
                Body::Bytes(bytes) => self.program.records.push(Record::Pseudo(bytes)),
                Body::Group(group) => {
                    let Group { bytes, origin, is_block, .. } = self.groups[group];
                    self.program.names.extend(is_block.then_some((self.program.records.len() as u32, origin)));
                    if self.options.captions && std::mem::replace(&mut last_origin, origin) != origin {
                        let name = String::from_utf8_lossy(sources.bytes(origin)).into_owned();
                        self.program.captions.push((self.program.records.len(), name));
                    }
                    self.program.records.push(Record::Pseudo(bytes));
                }
                Body::Sprite(sprite) => self.write_sprite(model, sprite, empty),
                Body::Sets(run) => {
                    let header = self.program.bytes.extend(sets.runs[run].header().bytes);
                    self.program.records.push(Record::Pseudo(header));
                    let sets = &sets.runs[run].sets;
                    self.program.places.extend(sets.first().map(|&(_, name)| (header.range().start as u32, name)));
                    for &(sprites, name) in sets {
                        if !sprites.is_empty() {
                            self.program.names.push((self.program.records.len() as u32, name));
                        }
                        sprites.ids().for_each(|sprite| self.write_sprite(model, sprite, empty));
                    }
                }
                Body::Sound(sound) => self.program.records.push(Record::Sound(sound)),
                Body::TownNames(id) => self.program.records.push(Record::Pseudo(towns.written(id))),
                Body::Opening { .. } => {}
                Body::Numbered(wanted, span) => {
                    let number = self.program.records.len() as i64 + i64::from(self.options.first_sprite);
                    if number != i64::from(wanted) {
                        report.diagnostics.error(
                            "sprite-count",
                            span,
                            format!("this block starts at sprite {number}, not at {wanted}"),
                        );
                    }
                }
            }
        }
        let others = self.program.records.len().saturating_sub(1) as u32;
        self.program.bytes[count].copy_from_slice(&others.to_le_bytes());
    }

    fn write_sprite(&mut self, model: &Model, sprite: Id<model::Sprite>, empty: List<u8>) {
        self.program.records.push(match model.sprites[sprite] {
            model::Sprite::Real(cuts) => Record::Sprite(cuts),
            model::Sprite::Empty => Record::Pseudo(empty),
            model::Sprite::Recolour(table, span) => {
                Record::Recolour(self.program.bytes.extend(model.recolourings[table]), span)
            }
        });
    }
}
