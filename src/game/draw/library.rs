//! Finds the pixels of sprites: in the NewGRFs, in a base set, or in our own plain drawings.

use super::bitmap::{Bitmap, Frame, Pixel, source_for};
use super::colour::Table;
use super::{SpriteId, View, plain};
use crate::game::plans::Replacement;
use crate::game::{GrfId, NewGrf, Setup, World, load};
use crate::graph::Header;
use crate::grf::actions::Raw;
use crate::grf::read::{Content, Grf, StoredPicture};
use crate::grf::{Depth, Zoom};
use crate::image::{Colour, DOS_TO_WINDOWS, Palette, WINDOWS_TO_DOS, colour};
use crate::spec::originals::art;
use rustc_hash::FxHashMap;
use std::sync::{Arc, RwLock};

/// Once the decoded sprites have this many pixels, they are forgotten.
const KEPT_PIXELS: usize = 32 << 20;

const TROPIC: u8 = 2;
const TOYLAND: u8 = 3;

/// The files of a base set of graphics.
#[derive(Default)]
pub struct BaseSet {
    pub name: String,
    pub is_windows_palette: bool,
    pub base: Vec<u8>,
    pub logos: Vec<u8>,
    /// For the arctic, the tropics and toyland.
    pub climates: [Vec<u8>; 3],
    /// NewGRFs with the sprites that came after the original game, in the order of loading.
    pub extras: Vec<Vec<u8>>,
}

/// Where a sprite's pixels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A record of a NewGRF.
    NewGrf(GrfId, u32),
    /// These have the game's number for it.
    BaseSet(u32),
    Plain(u32),
}

/// The sprites of one game. It decodes each when it is first needed, and any number of threads can share it.
pub struct Library<'a> {
    newgrfs: Vec<(&'a Grf<'a>, Palette)>,
    base_files: Vec<(Grf<'a>, Palette)>,
    /// By the game's numbers: a NewGRF and its record, and one of `base_files` and its record.
    replaced: FxHashMap<u32, (GrfId, u32)>,
    base: FxHashMap<u32, (usize, u32)>,
    pub(super) palette: [Colour; 256],
    climate: u8,
    decoded: RwLock<Decoded>,
}

#[derive(Default)]
struct Decoded {
    bitmaps: FxHashMap<(Origin, Zoom, Depth), Option<Arc<Bitmap>>>,
    pixels: usize,
}

fn palette(is_windows: bool) -> Palette {
    if is_windows { Palette::Windows } else { Palette::Dos }
}

fn screen_colours(climate: u8) -> [Colour; 256] {
    let (mut colours, more) = match climate {
        TOYLAND => (*Palette::Dos.toyland_colours(), art::TOYLAND_SCREEN_COLOURS),
        _ => (*Palette::Dos.colours(), &[][..]),
    };
    art::SCREEN_COLOURS.iter().chain(more).for_each(|&(index, shown)| colours[usize::from(index)] = colour(shown));
    colours
}

fn replaced_in(world: &World) -> impl Iterator<Item = (u32, (GrfId, u32))> {
    let each = |it: &Replacement| it.sprites.clone().zip(std::iter::repeat(it.grf).zip(it.record..));
    world.replacements.iter().flat_map(each)
}

impl<'a> Library<'a> {
    /// `files` are those of the world's NewGRFs, in their order. The `Err` tells what is wrong with the base set.
    pub fn new(world: &World, files: &[&'a Grf<'a>], base: Option<&'a BaseSet>) -> Result<Library<'a>, String> {
        let newgrfs = files.iter().zip(world.grfs.iter()).map(|(&file, grf)| (file, palette(grf.is_windows_palette)));
        let mut library = Library {
            newgrfs: newgrfs.collect(),
            base_files: Vec::new(),
            replaced: replaced_in(world).collect(),
            base: FxHashMap::default(),
            palette: screen_colours(world.setup.climate),
            climate: world.setup.climate,
            decoded: RwLock::default(),
        };
        if let Some(base) = base {
            let damaged = |error| format!("a file of the base set {} is damaged {error}", base.name);
            library.add_base(base, &world.setup).map_err(damaged)?;
        }
        Ok(library)
    }

    fn add_base(&mut self, set: &'a BaseSet, setup: &Setup) -> Result<(), crate::grf::read::ReadError> {
        let mut files = vec![(&set.base, &[(0, art::LOGOS - 1)][..]), (&set.logos, &[(art::LOGOS, u32::MAX)])];
        if let Some(climate) = usize::from(setup.climate).checked_sub(1) {
            files.push((&set.climates[climate], art::CLIMATE_SPRITES[climate]));
        }
        for (bytes, runs) in files {
            let (file, index) = (Grf::read(bytes)?, self.base_files.len());
            let numbers = runs.iter().flat_map(|&(first, last)| first..=last);
            self.base.extend(numbers.zip((0..file.records.len() as u32).map(|record| (index, record))));
            self.base_files.push((file, palette(set.is_windows_palette)));
        }
        for bytes in &set.extras {
            let (file, index) = (Grf::read(bytes)?, self.base_files.len());
            let records = &Raw::of_file(&file);
            let header = &Header::read(records);
            let world =
                load(setup, &[NewGrf { name: &set.name, records, header, parameters: header.default_parameters() }]);
            self.base.extend(replaced_in(&world).map(|(number, (_, record))| (number, (index, record))));
            self.base_files.push((file, palette(header.is_windows_palette)));
        }
        Ok(())
    }

    pub(super) fn origin(&self, id: SpriteId) -> Origin {
        match id {
            SpriteId::Own(grf, record) => Origin::NewGrf(grf, record),
            SpriteId::Game(number) if let Some(&(grf, record)) = self.replaced.get(&number) => {
                Origin::NewGrf(grf, record)
            }
            SpriteId::Game(number) if self.base.contains_key(&number) => Origin::BaseSet(number),
            SpriteId::Game(number) => Origin::Plain(number),
        }
    }

    fn stored(&self, origin: Origin) -> Option<(&Grf<'a>, Palette, Content<'a>)> {
        let (file, palette, record) = match origin {
            Origin::NewGrf(grf, record) => {
                self.newgrfs.get(grf.index()).map(|&(file, palette)| (file, palette, record))?
            }
            Origin::BaseSet(number) => {
                let &(index, record) = self.base.get(&number)?;
                (&self.base_files[index].0, self.base_files[index].1, record)
            }
            Origin::Plain(_) => return None,
        };
        Some((file, palette, file.records.get(record as usize)?.content))
    }

    /// `None` if the sprite is no recolour table.
    pub(super) fn table(&self, id: SpriteId) -> Option<Table> {
        let origin = self.origin(id);
        if let Origin::Plain(number) = origin {
            return plain::table(number);
        }
        let (_, palette, Content::Pseudo(bytes)) = self.stored(origin)? else { return None };
        let table: &Table = bytes.get(1..)?.first_chunk()?;
        let from_windows = |index: u8| WINDOWS_TO_DOS[usize::from(table[usize::from(index)])];
        Some(if palette == Palette::Windows { DOS_TO_WINDOWS.map(from_windows) } else { *table })
    }

    /// `None` if there is no such picture, or if it is damaged.
    pub(super) fn bitmap(&self, origin: Origin, view: &View) -> Option<Arc<Bitmap>> {
        if view.nudges.iter().any(|&((grf, record, _), _)| origin == Origin::NewGrf(grf, record)) {
            return self.decode(origin, view).map(Arc::new);
        }
        let key = (origin, view.zoom, view.depth);
        if let Some(known) = self.decoded.read().ok()?.bitmaps.get(&key) {
            return known.clone();
        }
        let bitmap = self.decode(origin, view).map(Arc::new);
        let mut decoded = self.decoded.write().ok()?;
        if decoded.pixels > KEPT_PIXELS {
            *decoded = Decoded::default();
        }
        decoded.pixels += bitmap.as_ref().map_or(0, |bitmap| bitmap.pixels.len());
        decoded.bitmaps.insert(key, bitmap.clone());
        bitmap
    }

    fn decode(&self, origin: Origin, view: &View) -> Option<Bitmap> {
        if let Origin::Plain(number) = origin {
            let (frame, pixels) = plain::sprite(number, self.climate == TROPIC)?;
            return Bitmap::new(&[frame], frame, pixels, Depth::Paletted, view.zoom);
        }
        let (file, palette, Content::Sprite(pictures)) = self.stored(origin)? else { return None };
        let pictures = || file.pictures[pictures].iter().filter(|picture| !picture.right_to_left);
        // The game never mixes depths: one 32bpp picture hides the 8bpp ones of every zoom level.
        let depth = pictures().map(StoredPicture::depth).max_by_key(|&depth| depth == view.depth)?;
        let pictures: Vec<_> = pictures().filter(|picture| picture.depth() == depth).collect();
        let frame = |picture: &&StoredPicture| {
            let is_meant = |(grf, record, zoom)| (Origin::NewGrf(grf, record), zoom) == (origin, picture.zoom);
            let [x, y] = view.nudges.iter().find(|nudge| is_meant(nudge.0)).map_or([0; 2], |nudge| nudge.1);
            let offset = [picture.x_offset.saturating_add(x), picture.y_offset.saturating_add(y)];
            Frame::new(picture.zoom, offset.map(i32::from), picture.packed.shape)
        };
        let frames: Vec<Frame> = pictures.iter().map(frame).collect();
        let (source, mut bytes) = (source_for(&frames, view.zoom)?, Vec::new());
        let channels = file.unpack(pictures[source], &mut bytes).ok()?.channels;
        let pixel = |bytes| match (Pixel::read(bytes, channels), palette) {
            (pixel, Palette::Windows) => Pixel { index: WINDOWS_TO_DOS[usize::from(pixel.index)], ..pixel },
            (pixel, Palette::Dos) => pixel,
        };
        let pixels = bytes.chunks_exact(channels.pixel_size()).map(pixel).collect();
        Bitmap::new(&frames, frames[source], pixels, depth, view.zoom)
    }
}
