//! Aseprite's files.
//!
//! `aseprite-loader` reads the chunks that bear on the picture. It is not given the whole file, because it refuses
//! a file in full colour whose palette has more than 256 colours, and can panic on a cel or on user data.

use super::blend::{Arithmetic, Blend, Mode, fraction};
use super::bytes::{Fields, ends_early, inflate};
use super::stack::{Cel, Layer, Order, Patch, Pixel, Rect, Stack, expect_layer_count, nest, pixel};
use crate::image::ImageError;
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_chunk;
use aseprite_loader::binary::chunks::tags::parse_tags_chunk;
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// The numbers of the chunks.
const OLD_PALETTE: u16 = 0x0004;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

/// The flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_MIXED_FIRST: u32 = 2;

/// The flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub fn parse(file: &[u8]) -> Result<Stack, ImageError> {
    let header = read(parse_header(file), "its header")?;
    let stack = Stack::new(header.width.into(), header.height.into())?;
    let channels = header.color_depth.pixel_size().ok_or_else(|| ImageError::damaged("its colour depth is unknown"))?;
    let mut reader =
        Reader { header, channels, alphas: [255; 256], stack, layers: Vec::new(), tilesets: FxHashMap::default() };
    let mut frames = Fields::at(file, 128);
    for frame in 0..usize::from(header.frames) {
        let mut chunks = sized(&mut frames)?;
        let _magic_counts_and_duration = chunks.take(12)?;
        while !chunks.rest().is_empty() {
            let mut chunk = sized(&mut chunks)?;
            reader.chunk(u16::from_le_bytes(chunk.array()?), chunk, frame)?;
        }
    }
    let Reader { mut stack, layers, .. } = reader;
    if header.color_depth == ColorDepth::Indexed && stack.palette(0).is_none() {
        return Err(ImageError::damaged("its palette is missing"));
    }
    stack.frames = header.frames.max(1).into();
    let listed = layers.into_iter().map(|listed| (listed.depth, listed.layer)).collect();
    stack.layers = nest(listed, Order::BottomFirst)?;
    Ok(stack)
}

/// A frame or a chunk, whose length counts itself.
fn sized<'a>(fields: &mut Fields<'a>) -> Result<Fields<'a>, ImageError> {
    let length = u32::from_le_bytes(fields.array()?).checked_sub(4).ok_or_else(ends_early)?;
    fields.part(length as usize)
}

fn read<T>(parsed: ParseResult<T>, what: &str) -> Result<T, ImageError> {
    parsed.map(|(_, value)| value).map_err(|_| ImageError::damaged(format!("{what} cannot be read")))
}

struct Reader {
    header: Header,
    channels: usize,
    /// Of the palette's colours.
    alphas: [u8; 256],
    stack: Stack,
    /// In the file's order, by which cels name them.
    layers: Vec<Listed>,
    tilesets: FxHashMap<u32, Tileset>,
}

struct Listed {
    layer: Layer,
    depth: usize,
    flags: u16,
    tileset: Option<u32>,
}

/// Pixels that are still in the file.
#[derive(Clone)]
struct Stored {
    data: Range<usize>,
    is_compressed: bool,
    count: usize,
    channels: usize,
    /// Of each index, in a file with a palette.
    alphas: Option<[u8; 256]>,
}

/// Its tiles stand one below another.
#[derive(Clone)]
struct Tileset {
    tile: Rect,
    pixels: Stored,
}

impl Reader {
    fn chunk(&mut self, kind: u16, chunk: Fields, frame: usize) -> Result<(), ImageError> {
        let (bytes, end) = (chunk.rest(), chunk.range().end);
        match kind {
            LAYER => {
                self.layers.push(self.layer(read(parse_layer_chunk(bytes), "a layer")?));
                expect_layer_count(self.layers.len())?;
            }
            CEL => self.cel(read(parse_cel_chunk(bytes), "a cel")?, end, frame)?,
            TAGS => {
                let tags = read(parse_tags_chunk(bytes), "its tags")?.tags.into_iter();
                self.stack.tags.extend(tags.map(|tag| (tag.name.trim().to_owned(), usize::from(*tag.frames.start()))));
            }
            TILESET => {
                let set = read(parse_tileset_chunk(bytes), "a tileset")?;
                let tile = Rect::new(0, 0, set.width.into(), set.height.into())?;
                let all = Rect::new(0, 0, tile.area() as u32, set.number_of_tiles)?;
                let stored = set.tiles.map(|tiles| self.stored(end - tiles.data.len()..end, true, all, false));
                self.tilesets.extend(stored.map(|pixels| (set.id, Tileset { tile, pixels })));
            }
            PALETTE if self.header.color_depth == ColorDepth::Indexed => {
                let palette = read(parse_palette_chunk(bytes), "its palette")?;
                let colours =
                    palette.entries.iter().map(|entry| [entry.color.red, entry.color.green, entry.color.blue]);
                self.recolour(frame, (*palette.indices.start()).into(), colours);
                palette
                    .indices
                    .zip(&palette.entries)
                    .for_each(|(index, entry)| self.alphas[usize::from(index)] = entry.color.alpha);
            }
            OLD_PALETTE if self.header.color_depth == ColorDepth::Indexed => {
                let mut next = 0;
                for packet in read(parse_old_palette_chunk(bytes), "its palette")?.packets {
                    next += usize::from(packet.entries_to_skip);
                    self.recolour(
                        frame,
                        next,
                        packet.colors.iter().map(|colour| [colour.red, colour.green, colour.blue]),
                    );
                    next += packet.colors.len();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Changes the palette from this frame on.
    fn recolour(&mut self, frame: usize, first: usize, colours: impl Iterator<Item = [u8; 3]>) {
        let mut palette = self.stack.palette(frame).unwrap_or_default().to_vec();
        for (index, colour) in (first..256).zip(colours) {
            palette.resize(palette.len().max(index + 1), [0; 3]);
            palette[index] = colour;
        }
        self.stack.palettes.insert(frame, palette);
    }

    fn layer(&self, chunk: LayerChunk) -> Listed {
        let flags = chunk.flags.bits();
        let mut layer = Layer::new(chunk.name, Blend::new(Mode::Normal, Arithmetic::Aseprite));
        layer.is_group = chunk.layer_type == LayerType::Group;
        // Aseprite does not export a reference layer, even a visible one.
        layer.is_visible = flags & VISIBLE != 0 && flags & REFERENCE == 0;
        if flags & REFERENCE != 0 {
            layer.refuse("a reference picture in place of pixels");
        }
        if layer.is_group && self.header.flags & GROUPS_ARE_MIXED_FIRST == 0 {
            layer.blend.mode = Mode::PassThrough;
        } else if flags & BACKGROUND == 0 {
            layer.opacity = if self.header.flags & LAYERS_HAVE_OPACITY == 0 { 1.0 } else { fraction(chunk.opacity) };
            match mode_of(chunk.blend_mode) {
                Some(mode) => layer.blend.mode = mode,
                None => layer.refuse(format!("the blend mode {:?}", chunk.blend_mode)),
            }
        }
        Listed { layer, depth: chunk.child_level.into(), flags, tileset: chunk.tileset_index }
    }

    /// A background layer has no transparent index.
    fn stored(&self, data: Range<usize>, is_compressed: bool, rect: Rect, is_background: bool) -> Stored {
        let mut alphas = self.alphas;
        if !is_background {
            alphas[usize::from(self.header.transparent_index)] = 0;
        }
        let alphas = (self.header.color_depth == ColorDepth::Indexed).then_some(alphas);
        Stored { data, is_compressed, count: rect.area(), channels: self.channels, alphas }
    }

    /// Its pixels reach to `end`, where the chunk does.
    fn cel(&mut self, cel: CelChunk, end: usize, frame: usize) -> Result<(), ImageError> {
        let number = usize::from(cel.layer_index);
        let listed = self.layers.get(number).ok_or_else(|| ImageError::damaged("a cel belongs to no layer"))?;
        let placed = |width, height| Rect::new(cel.x.into(), cel.y.into(), width, height);
        let refused = |what: &'static str| Arc::new(Patch::new(self.stack.canvas, move |_| Err(unapplied(what))));
        let patch = match cel.content {
            _ if cel.z_index != 0 => refused("a cel with a z-index"),
            CelContent::Image(image) => {
                let rect = placed(image.width.into(), image.height.into())?;
                let stored =
                    self.stored(end - image.data.len()..end, image.compressed, rect, listed.flags & BACKGROUND != 0);
                Arc::new(Patch::new(rect, move |file| stored.decode(file)))
            }
            CelContent::LinkedCel { frame_position } => {
                let original = listed.layer.cels.get(&frame_position.into());
                original.ok_or_else(|| ImageError::damaged("a cel is linked to an empty frame"))?.patch.clone()
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, bitmask_tile_id, data, .. } => {
                match listed.tileset.and_then(|id| self.tilesets.get(&id)).cloned() {
                    Some(set) => {
                        let side = |tiles: u16, tile: usize| u32::from(tiles) * tile as u32;
                        let rect = placed(side(width, set.tile.width()), side(height, set.tile.height()))?;
                        let (map, cost) = (end - data.len()..end, rect.area() + set.pixels.count);
                        let draw = move |file: &[u8]| set.draw(file, map.clone(), bitmask_tile_id, rect);
                        Arc::new(Patch { cost, ..Patch::new(rect, draw) })
                    }
                    None => refused("tiles from another file"),
                }
            }
            _ => refused("a cel of an unknown kind"),
        };
        self.layers[number].layer.cels.insert(frame, Cel { patch, opacity: fraction(cel.opacity) });
        Ok(())
    }
}

/// The layer's name is filled in where it is drawn.
fn unapplied(what: &str) -> ImageError {
    ImageError::Unapplied { layer: String::new(), what: what.to_owned() }
}

fn mode_of(mode: BlendMode) -> Option<Mode> {
    Some(match mode {
        BlendMode::Normal => Mode::Normal,
        BlendMode::Multiply => Mode::Multiply,
        BlendMode::Screen => Mode::Screen,
        BlendMode::Overlay => Mode::Overlay,
        BlendMode::Darken => Mode::Darken,
        BlendMode::Lighten => Mode::Lighten,
        BlendMode::ColorDodge => Mode::Dodge,
        BlendMode::ColorBurn => Mode::Burn,
        BlendMode::HardLight => Mode::HardLight,
        BlendMode::Difference => Mode::Difference,
        BlendMode::Addition => Mode::Addition,
        BlendMode::Subtract => Mode::Subtract,
        BlendMode::Divide => Mode::Divide,
        _ => return None,
    })
}

impl Stored {
    fn decode(&self, file: &[u8]) -> Result<Vec<Pixel>, ImageError> {
        let (data, length) = (&file[self.data.clone()], self.count * self.channels);
        let bytes =
            if self.is_compressed { &inflate(data, length)? } else { data.get(..length).ok_or_else(ends_early)? };
        let decoded = |channels: &[u8]| match &self.alphas {
            Some(alphas) => pixel(&[channels[0], alphas[usize::from(channels[0])]]),
            None => pixel(channels),
        };
        Ok(bytes.chunks_exact(self.channels).map(decoded).collect())
    }
}

impl Tileset {
    /// `map` has four bytes for each tile. Those of their bits that are not in `number_bits` turn or flip it.
    fn draw(&self, file: &[u8], map: Range<usize>, number_bits: u32, rect: Rect) -> Result<Vec<Pixel>, ImageError> {
        let (width, height) = (self.tile.width(), self.tile.height());
        let (map, tiles) = (inflate(&file[map], rect.area() / self.tile.area() * 4)?, self.pixels.decode(file)?);
        let mut pixels = Vec::with_capacity(rect.area());
        for row in map.as_chunks().0.chunks_exact(rect.width() / width) {
            for (y, &cell) in (0..height).flat_map(|y| row.iter().map(move |cell| (y, cell))) {
                let number = u32::from_le_bytes(cell);
                if number & !number_bits != 0 {
                    return Err(unapplied("flipped tiles"));
                }
                match tiles.chunks_exact(self.tile.area()).nth(number as usize) {
                    Some(tile) => pixels.extend_from_slice(&tile[y * width..][..width]),
                    None => pixels.resize(pixels.len() + width, [0; 4]),
                }
            }
        }
        Ok(pixels)
    }
}
