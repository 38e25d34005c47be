//! The table of a NewGRF's single sprites.

use super::Picture;
use crate::grf::read::{Content, Grf, StoredPicture};
use crate::grf::sprite::Channels;
use crate::grf::{Depth, Zoom};
use crate::inspect::render::{Renderer, View, ZOOMS};
use indexmap::IndexSet;
use serde::Serialize;

/// Each stored picture with the number of its sprite, in the order of the file. The page knows a picture by its row.
pub struct SpriteRows<'a>(pub Vec<(u32, &'a StoredPicture<'a>)>);

/// In columns, which a browser reads much faster than a quarter of a million objects.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sprites {
    numbers: Vec<u32>,
    widths: Vec<u16>,
    heights: Vec<u16>,
    xs: Vec<i16>,
    ys: Vec<i16>,
    /// Places in `kind_names`.
    kinds: Vec<usize>,
    kind_names: Vec<Kind>,
    /// For each item, the runs of sprites that it can show.
    uses: Vec<Vec<[u32; 2]>>,
}

#[derive(Serialize)]
struct Kind {
    name: String,
    magnification: f32,
}

/// How many pixels of a zoom level make one at normal zoom.
pub fn magnification(zoom: Zoom) -> f32 {
    (1 << Zoom::Normal.halvings()) as f32 / (1 << zoom.halvings()) as f32
}

pub fn zoom_name(zoom: Zoom) -> &'static str {
    ZOOMS.iter().find(|named| named.1 == zoom).map_or("", |named| named.0)
}

impl<'a> SpriteRows<'a> {
    pub fn new(grf: &'a Grf<'a>) -> Self {
        let rows = (0..).zip(&grf.records).flat_map(|(number, record)| {
            let pictures = if let Content::Sprite(pictures) = record.content { &grf.pictures[pictures] } else { &[] };
            pictures.iter().filter(|picture| !picture.right_to_left).map(move |picture| (number, picture))
        });
        SpriteRows(rows.collect())
    }

    pub(super) fn sprite_count(&self) -> usize {
        self.0.chunk_by(|one, next| one.0 == next.0).count()
    }

    pub fn find(&self, record: u32, zoom: Zoom, depth: Depth) -> Option<usize> {
        let first = self.0.partition_point(|row| row.0 < record);
        let mut own = self.0[first..].iter().take_while(|row| row.0 == record);
        Some(first + own.position(|row| (row.1.zoom, row.1.depth()) == (zoom, depth))?)
    }

    /// In the colours of its sheet. `None` if there is nothing to see.
    pub(super) fn picture(&self, renderer: &Renderer, row: usize) -> Option<Picture> {
        let &(record, stored) = self.0.get(row)?;
        let view = View { zoom: stored.zoom, depth: stored.depth(), ..View::default() };
        Picture::unless_blank(&renderer.sprite(record, &view).ok()?)
    }

    pub(super) fn table(&self, uses: Vec<Vec<[u32; 2]>>) -> Sprites {
        let (pictures, mut kinds) = (|| self.0.iter().map(|row| row.1), IndexSet::new());
        let kind = |(zoom, channels): (Zoom, Channels)| {
            let depth = match channels {
                Channels::INDEX => "8bpp",
                _ if channels.contains(Channels::INDEX) => "32bpp masked",
                _ => "32bpp",
            };
            let zoom_word = match zoom_name(zoom).trim_end_matches('x') {
                "1" => "normal".to_owned(),
                factor => format!("{factor}x"),
            };
            Kind { name: format!("{zoom_word} {depth}"), magnification: magnification(zoom) }
        };
        Sprites {
            numbers: self.0.iter().map(|row| row.0).collect(),
            widths: pictures().map(|it| it.packed.shape.width).collect(),
            heights: pictures().map(|it| it.packed.shape.height).collect(),
            xs: pictures().map(|it| it.x_offset).collect(),
            ys: pictures().map(|it| it.y_offset).collect(),
            kinds: pictures().map(|it| kinds.insert_full((it.zoom, it.packed.shape.channels)).0).collect(),
            kind_names: kinds.into_iter().map(kind).collect(),
            uses,
        }
    }
}
