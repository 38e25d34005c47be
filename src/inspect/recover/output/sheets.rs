//! The sheets and the sounds. The sprites of a block stand in a row, so that one template serves all blocks like it.

use crate::graph::Graph;
use crate::grf::read::{Content, Grf, StoredPicture};
use crate::grf::sprite::Channels;
use crate::grf::{Area, CutFlags, Depth, Zoom};
use crate::image::Palette;
use crate::inspect::decompile::layout::{self, ABOVE_PICTURE, Cell, DIGIT_WIDTH, MARGIN, Sheet};
use crate::inspect::decompile::sounds::{Sounds, harmless};
use crate::inspect::decompile::{Options, Part, sheets, stated_palette};
use crate::nfo::text::{self, Line};
use crate::source::Id;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::sync::Arc;
use twox_hash::XxHash3_128;

/// A row is broken at this width, unless its pictures are so large that eight would not fit.
const WIDTH: u32 = 800;
/// A sheet that is this high takes no sprites of another item. It is more in a file with many pictures.
const ENOUGH: u32 = 100;
const HIGHEST: u32 = 2000;

pub type Picture<'a> = Id<StoredPicture<'a>>;
pub type Variant = (Zoom, Depth);

/// All that a template says of one sprite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    Empty,
    /// With its record.
    Recolour(usize),
    Picture {
        size: [u16; 2],
        offsets: [i16; 2],
        no_crop: bool,
        has_mask: bool,
    },
}

/// Where the first sprite of a row is.
#[derive(Clone, Copy)]
pub struct Row {
    pub sheet: usize,
    /// The sheet with the masks, in the same places.
    pub mask: Option<usize>,
    pub x: u32,
    pub y: u32,
}

#[derive(Clone)]
struct Pen {
    next: Row,
    owner: String,
}

#[derive(Clone)]
pub struct Sheets<'a> {
    pub grf: &'a Grf<'a>,
    pub palette: Palette,
    pub sounds: Arc<Sounds>,
    pub all: Vec<Sheet>,
    /// For each arrangement of sprites, how often the file has it, and the name of its template once that is written.
    pub arrangements: FxHashMap<Vec<Look>, (u32, Option<String>)>,
    pub templates: String,
    /// For paletted pictures, for those in full colour, and for those with masks.
    pens: [Option<Pen>; 3],
    /// By the hashes of their pictures.
    rows: FxHashMap<Vec<u128>, Row>,
    paths: FxHashSet<String>,
}

/// Letters, digits and `_`, which also make a file's name on every system.
pub fn file_name(name: &str) -> String {
    let plain = |character: char| if character.is_ascii_alphanumeric() || character == '-' { character } else { '_' };
    harmless(name.chars().map(plain).take(60).collect::<String>().as_bytes())
}

pub fn unique_path(stem: &str, taken: &mut FxHashSet<String>) -> String {
    let first = if taken.contains(stem) && taken.contains(&format!("{stem}_9")) { taken.len() } else { 2 };
    let mut paths = [stem.to_owned()].into_iter().chain((first..).map(|number| format!("{stem}_{number}")));
    paths.find(|path| taken.insert(path.clone())).expect("there is no end")
}

/// The place of each sprite from the first's, and the size of them all with their labels.
pub fn arrange(looks: &[Look]) -> (Vec<[u32; 2]>, [u32; 2]) {
    let size = |look: &Look| if let Look::Picture { size, .. } = look { size.map(u32::from) } else { [0; 2] };
    let room = looks.iter().map(|look| 8 * (size(look)[0] + MARGIN)).fold(WIDTH, u32::max);
    let (mut places, [mut x, mut y], mut whole) = (Vec::with_capacity(looks.len()), [0; 2], [0; 2]);
    for (index, [width, height]) in looks.iter().map(size).enumerate() {
        let label = DIGIT_WIDTH * (index.max(1).ilog10() + 1);
        let width = if width == 0 { 0 } else { width.max(label) + MARGIN };
        if x + width > room {
            (x, y) = (0, whole[1]);
        }
        places.push([x, y]);
        x += width;
        whole = [whole[0].max(x), whole[1].max(y + height + ABOVE_PICTURE + MARGIN / 2)];
    }
    (places, whole)
}

impl<'a> Sheets<'a> {
    /// Fails for a picture that no sheet can hold.
    pub fn new(grf: &'a Grf<'a>, graph: &Graph, options: &Options, warnings: &mut Vec<String>) -> Result<Self, String> {
        for (sprite, record) in grf.records.iter().enumerate() {
            let Content::Sprite(pictures) = record.content else { continue };
            let check = |picture| layout::check(picture, pictures.len(), options);
            grf.pictures[pictures].iter().try_for_each(check).map_err(|reason| format!("sprite {sprite} {reason}"))?;
        }
        let mut sheets = Sheets {
            grf,
            palette: stated_palette(grf).unwrap_or(Palette::Windows),
            sounds: Arc::new(Sounds::new(grf, options.sound_folder, [].into_iter(), warnings)),
            all: Vec::new(),
            arrangements: Default::default(),
            templates: String::new(),
            pens: Default::default(),
            rows: Default::default(),
            paths: Default::default(),
        };
        for node in graph.nodes.iter().filter(|node| !node.followers.is_empty()) {
            let sets = node.sets().map(|(_, set)| {
                set.first as usize..node.followers.end.min(set.first as usize + usize::from(set.count))
            });
            for records in sets.chain((node.bytes[0] != 0x01).then(|| node.followers.clone())) {
                for variant in sheets.variants(records.clone()) {
                    let looks = sheets.looks(records.clone(), variant);
                    sheets.arrangements.entry(looks).or_default().0 += 1;
                }
            }
        }
        Ok(sheets)
    }

    pub fn pictures(&self, record: usize) -> impl Iterator<Item = (Picture<'a>, &'a StoredPicture<'a>)> + use<'a> {
        let grf = self.grf;
        let pictures =
            if let Content::Sprite(pictures) = grf.records[record].content { pictures } else { Default::default() };
        pictures.ids().map(|id| (id, &grf.pictures[id]))
    }

    /// The zoom levels and depths that some of these records have, in NML's order.
    pub fn variants(&self, records: Range<usize>) -> Vec<Variant> {
        let mut variants = Vec::new();
        for (_, picture) in records.flat_map(|record| self.pictures(record)) {
            variants.extend(Some((picture.zoom, picture.depth())).filter(|variant| !variants.contains(variant)));
        }
        variants.sort_unstable();
        variants
    }

    pub fn picture(&self, record: usize, variant: Variant) -> Option<(Picture<'a>, &'a StoredPicture<'a>)> {
        self.pictures(record).find(|(_, picture)| (picture.zoom, picture.depth()) == variant)
    }

    pub fn looks(&self, records: Range<usize>, variant: Variant) -> Vec<Look> {
        let look = |record| match (self.picture(record, variant), self.grf.records[record].content) {
            (Some((_, picture)), _) => look_of(picture),
            (None, Content::Pseudo([_, _, ..])) => Look::Recolour(record),
            (None, _) => Look::Empty,
        };
        records.map(look).collect()
    }

    /// Puts pictures on a sheet, unless the same ones are there already. `owner` names the sheet if it is a new one.
    pub fn place(&mut self, pictures: &[Option<Picture<'a>>], looks: &[Look], depth: Depth, owner: &str) -> Row {
        let hash = |picture: &Option<Picture>| {
            let packed = picture.map(|picture| &self.grf.pictures[picture].packed);
            packed.map_or(0, |it| {
                let form = u64::from(it.shape.width) << 32
                    | u64::from(it.shape.height) << 16
                    | u64::from(it.shape.channels.bits());
                XxHash3_128::oneshot_with_seed(form << 1 | u64::from(it.chunked.is_some()), it.stream)
            })
        };
        let hashes: Vec<u128> = pictures.iter().map(hash).collect();
        if let Some(&row) = self.rows.get(&hashes) {
            return row;
        }
        let has_mask = |look: &Look| matches!(look, Look::Picture { has_mask: true, .. });
        let (places, [width, height]) = arrange(looks);
        let kind = depth as usize + usize::from(looks.iter().any(has_mask));
        let enough = ENOUGH.max(self.grf.pictures.len() as u32 / 200);
        let has_room = |pen: &Pen| self.all[pen.next.sheet].height < if pen.owner == owner { HIGHEST } else { enough };
        let mut row = match self.pens[kind].take().filter(has_room) {
            Some(pen) => pen.next,
            None => self.new_sheet(owner, depth, kind == 2),
        };
        let is_one_line = places.last().is_some_and(|last| last[1] == 0);
        if row.x + width > WIDTH || !is_one_line {
            (row.x, row.y) = (MARGIN / 2, self.all[row.sheet].height + ABOVE_PICTURE);
        }
        for (index, is_mask) in
            [(Some(row.sheet), false), (row.mask, true)].into_iter().filter_map(|it| Some((it.0?, it.1)))
        {
            let sheet = &mut self.all[index];
            sheet.width = sheet.width.max(row.x + width);
            sheet.height = sheet.height.max(row.y - ABOVE_PICTURE + height);
            for (sprite, ((picture, look), [x, y])) in (0..).zip(pictures.iter().zip(looks).zip(&places)) {
                // A sheet is painted from its first picture on.
                let picture = picture.filter(|_| !is_mask || has_mask(look) || sheet.cells.is_empty());
                sheet.cells.extend(picture.map(|it| Cell {
                    picture: it.index() as u32,
                    sprite,
                    x: row.x + x,
                    y: row.y + y,
                }));
            }
        }
        let x = if is_one_line { row.x + width + 4 * MARGIN } else { WIDTH };
        self.pens[kind] = Some(Pen { next: Row { x, ..row }, owner: owner.to_owned() });
        self.rows.insert(hashes, row);
        row
    }

    fn new_sheet(&mut self, owner: &str, depth: Depth, has_mask: bool) -> Row {
        let suffix = if depth == Depth::Paletted { "" } else { "_32bpp" };
        let stem = unique_path(&format!("{}{suffix}", file_name(owner)), &mut self.paths);
        let mut add = |name, depth| {
            self.all.push(Sheet { name, depth, width: 0, height: 0, cells: Vec::new() });
            self.all.len() - 1
        };
        let sheet = add(format!("gfx/{stem}.png"), depth);
        let mask = has_mask.then(|| add(format!("gfx/{stem}.mask.png"), Depth::Paletted));
        Row { sheet, mask, x: MARGIN / 2, y: ABOVE_PICTURE }
    }

    /// The lines of NFO for some records.
    pub fn nfo_records(&mut self, records: Range<usize>) -> String {
        let mut out = text::Text::default();
        for record in records {
            out.number(-1);
            match self.grf.records[record].content {
                Content::Pseudo(bytes) => out.pseudo(bytes, record > 0),
                Content::Sound { .. } => out.include(self.sounds.name(record)),
                Content::Sprite(pictures) if pictures.is_empty() => out.pseudo(&[0], false),
                Content::Sprite(_) => {
                    for (variant, (id, picture)) in self.pictures(record).enumerate() {
                        let Row { sheet, mask, x, y } =
                            self.place(&[Some(id)], &[look_of(picture)], picture.depth(), "sprites");
                        let (shape, mut flags) = (layout::shape(picture), CutFlags::empty());
                        flags.set(CutFlags::NO_CROP, picture.no_crop);
                        flags.set(CutFlags::RIGHT_TO_LEFT, picture.right_to_left);
                        let line = Line {
                            path: &self.all[sheet].name,
                            depth: picture.depth(),
                            area: Area { x, y, width: shape.width, height: shape.height },
                            offsets: (picture.x_offset, picture.y_offset),
                            zoom: picture.zoom,
                            flags,
                            chunked: false,
                            mask: mask.map(|mask| (self.all[mask].name.as_str(), x, y)),
                        };
                        out.picture(variant, &line);
                    }
                }
            }
        }
        out.into_string().replace('\t', " ").replace("\n  ", "\n    ")
    }

    pub fn save<Failure: From<String> + Send>(
        &self,
        options: &Options,
        save: &(impl Fn(Part) -> Result<(), Failure> + Sync),
    ) -> Result<(), Failure> {
        let colours = self.palette.colours();
        self.all
            .par_iter()
            .with_max_len(1)
            .try_for_each(|sheet| save(sheets::paint(self.grf, sheet, colours, options)?))?;
        self.sounds
            .files
            .iter()
            .try_for_each(|Part { name, blocks }| save(Part { name: name.clone(), blocks: blocks.clone() }))
    }
}

fn look_of(picture: &StoredPicture) -> Look {
    let shape = layout::shape(picture);
    Look::Picture {
        size: [shape.width, shape.height],
        offsets: [picture.x_offset, picture.y_offset],
        no_crop: picture.no_crop,
        has_mask: shape.channels.contains(Channels::RGB | Channels::INDEX),
    }
}
