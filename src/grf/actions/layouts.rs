//! The sprites of a tile, and the tiles of an industry or airport.

use super::Field;
use super::reader::Reader;
use crate::spec::{LAYOUT_FLAGS, LAYOUT_NUMBER_BITS};

/// In the count of a layout's sprites.
pub(super) const HAS_FLAGS: u32 = 0x40;
/// In place of a z offset, and of the x offset after a station's last sprite.
pub(super) const NO_OFFSET: u32 = 0x80;
/// In a sprite's palette.
pub(super) const OWN_SPRITE: u32 = 0x8000;
const OWN_PALETTE: u32 = 0x08;
/// The flags whose bytes are values for variable 10, and not registers.
const VARIABLE_10: u32 = 0xC0;

#[derive(Clone, Debug, Default)]
pub struct LayoutSprite<N = Field> {
    /// Its two highest bits say how to recolour it.
    pub sprite: N,
    pub palette: N,
    /// The sprite is from the NewGRF, and not one of the game's.
    pub is_own: bool,
    pub flags: Option<N>,
    /// None for the ground, two for a child sprite, and three with three extents for one with a bounding box.
    pub geometry: Vec<N>,
    /// Each with the name of the flag that brings it.
    pub registers: Vec<(&'static str, N)>,
}

/// What a sprite's flags can ask for. The numbers are registers, except those for variable 10.
#[derive(Clone, Copy, Default)]
pub struct Extras<N> {
    pub shown: Option<N>,
    /// To add to the sprite, and to its palette.
    pub added: [Option<N>; 2],
    pub has_own_palette: bool,
    /// A sprite with a bounding box has both of x and y or neither, and a child sprite has no z.
    pub offsets: [Option<N>; 3],
    /// For the sprite, and for its palette.
    pub variable_10: [Option<N>; 2],
}

impl<N> Extras<N> {
    pub fn is_empty(&self) -> bool {
        !self.has_own_palette && self.numbers().next().is_none()
    }

    /// In the order of the file.
    fn numbers(&self) -> impl Iterator<Item = &N> {
        [&self.shown].into_iter().chain(&self.added).chain(&self.offsets).chain(&self.variable_10).flatten()
    }
}

impl<N> LayoutSprite<N> {
    /// Gives it the flags and the registers for these. It must have its geometry already.
    pub fn set_extras(&mut self, extras: &Extras<N>)
    where
        N: Copy + From<u32>,
    {
        let Extras { shown, added, has_own_palette, offsets: [x, y, z], variable_10 } = *extras;
        let flags = [
            shown.is_some(),
            added[0].is_some(),
            added[1].is_some(),
            has_own_palette,
            x.is_some(),
            if self.geometry.len() > 2 { z } else { y }.is_some(),
            variable_10[0].is_some(),
            variable_10[1].is_some(),
        ];
        let flags = flags.into_iter().rfold(0, |bits, flag| bits << 1 | u32::from(flag));
        self.flags = Some(flags.into());
        self.registers.clear();
        self.registers.extend(self.register_names(flags).zip(extras.numbers().copied()));
    }

    /// A name for each byte that these flags bring.
    fn register_names(&self, flags: u32) -> impl Iterator<Item = &'static str> + use<N> {
        let form = usize::from(self.geometry.len() <= 2);
        let set = LAYOUT_FLAGS.iter().enumerate().filter(move |(bit, _)| flags >> bit & 1 != 0);
        set.flat_map(move |(_, forms)| std::iter::repeat_n(forms[form].0, forms[form].1.into()))
    }
}

impl LayoutSprite {
    /// In an Action 2, the sprite set that it is from.
    pub fn set(&self) -> Option<Field> {
        self.is_own.then_some(Field { value: self.sprite.value & LAYOUT_NUMBER_BITS, ..self.sprite })
    }

    /// How many of `registers`, from the first, are the numbers of registers. The others are values for variable 10.
    pub fn register_count(&self) -> usize {
        self.registers.len() - self.flags.map_or(0, |flags| (flags.value & VARIABLE_10).count_ones() as usize)
    }

    pub fn palette_set(&self) -> Option<Field> {
        let is_own = self.flags.is_some_and(|flags| flags.value & OWN_PALETTE != 0);
        is_own.then_some(Field { value: self.palette.value & LAYOUT_NUMBER_BITS, ..self.palette })
    }
}

#[derive(Clone, Debug)]
pub enum TileLayout {
    /// Only an airport's has a rotation.
    Tiles { rotation: Option<Field>, tiles: Vec<(Field, Field, Tile)> },
    /// A layout of one of the game's industries.
    Copy { industry: Field, layout: Field },
}

#[derive(Clone, Copy, Debug)]
pub enum Tile {
    Original(Field),
    Own(Field),
    /// Nothing is built, but the land must be clear.
    Clear,
}

impl Reader<'_, '_> {
    /// The layout of an Action 2, or a station's advanced one. A flat one has no z offset.
    pub(super) fn layout(&mut self, count: u32, flat: bool) -> Vec<LayoutSprite> {
        let mut is_ground = true;
        self.list((count & !HAS_FLAGS) + 1, |reader| {
            let mut sprite = reader.layout_sprite(false);
            sprite.flags = (count & HAS_FLAGS != 0).then(|| reader.word("a sprite's flags"));
            if !std::mem::take(&mut is_ground) {
                sprite.geometry = reader.geometry(flat);
                if sprite.geometry.get(2).is_some_and(|z| z.value == NO_OFFSET) {
                    sprite.geometry.truncate(2);
                } else {
                    sprite.geometry.extend(reader.extents());
                }
            }
            let flags = sprite.flags.map_or(0, |flags| reader.decides(flags).value);
            sprite.registers.extend(sprite.register_names(flags).map(|name| (name, reader.byte("a register"))));
            sprite
        })
    }

    /// A station's simple layout. It is empty if it asks for the game's own.
    pub(super) fn station_layout(&mut self) -> Vec<LayoutSprite> {
        let ground = self.layout_sprite(false);
        if ground.sprite.value == 0 && ground.palette.value == 0 && !ground.is_own {
            return Vec::new();
        }
        let mut sprites = self.until(|reader| {
            if reader.peek().is_none_or(|byte| u32::from(byte) == NO_OFFSET) {
                reader.byte("the 80 that ends a layout");
                return None;
            }
            let mut geometry = reader.geometry(false);
            geometry.extend(reader.extents());
            if geometry[2].value == NO_OFFSET {
                geometry.truncate(2);
            }
            Some(LayoutSprite { geometry, ..reader.layout_sprite(true) })
        });
        sprites.insert(0, ground);
        sprites
    }

    fn layout_sprite(&mut self, inverted: bool) -> LayoutSprite {
        let (sprite, palette) = (self.word("a sprite"), self.word("a sprite's palette"));
        let is_own = (palette.value & OWN_SPRITE != 0) != inverted;
        LayoutSprite {
            sprite,
            palette: Field { value: palette.value & !OWN_SPRITE, ..palette },
            is_own,
            ..Default::default()
        }
    }

    fn geometry(&mut self, flat: bool) -> Vec<Field> {
        let (x, y) = (self.byte("an x offset"), self.byte("a y offset"));
        vec![x, y, if flat { Field::default() } else { self.byte("a z offset") }]
    }

    fn extents(&mut self) -> [Field; 3] {
        [(); 3].map(|()| self.byte("the size of a bounding box"))
    }

    pub(super) fn tile_layout(&mut self, is_airport: bool) -> TileLayout {
        let rotation = is_airport.then(|| self.byte("a rotation"));
        if !is_airport && self.peek() == Some(0xFE) {
            self.byte("a layout");
            return TileLayout::Copy { industry: self.byte("an industry"), layout: self.byte("a layout's number") };
        }
        let tiles = self.until(|reader| {
            let [x, y] = [(); 2].map(|()| reader.byte("a tile, or the 00 80 that ends a layout"));
            let tile = ((x.value, y.value) != (0, NO_OFFSET)).then(|| reader.shape("a tile"))?;
            Some(match tile.value {
                0xFE => (x, y, Tile::Own(reader.word("a tile's id"))),
                0xFF => (x, y, Tile::Clear),
                _ => (x, y, Tile::Original(tile)),
            })
        });
        TileLayout::Tiles { rotation, tiles }
    }
}
