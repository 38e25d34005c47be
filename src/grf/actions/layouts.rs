//! The sprites of a tile, and the tiles of an industry or airport.

use super::Field;
use super::reader::Reader;
use crate::spec::LAYOUT_FLAGS;

/// In the count of a layout's sprites.
const HAS_FLAGS: u32 = 0x40;
/// In place of a z offset, and of the x offset after a station's last sprite.
const NO_OFFSET: u32 = 0x80;
const OWN_PALETTE: u32 = 0x08;
/// The flags whose bytes are values for variable 10, and not registers.
const VARIABLE_10: u32 = 0xC0;

#[derive(Clone, Debug, Default)]
pub struct LayoutSprite {
    /// Its two highest bits say how to recolour it.
    pub sprite: Field,
    pub palette: Field,
    /// The sprite is from the NewGRF, and not one of the game's.
    pub is_own: bool,
    pub flags: Option<Field>,
    /// None for the ground, two for a child sprite, and three with three extents for one with a bounding box.
    pub geometry: Vec<Field>,
    /// Each with the name of the flag that brings it.
    pub registers: Vec<(&'static str, Field)>,
}

impl LayoutSprite {
    /// In an Action 2, the sprite set that it is from.
    pub fn set(&self) -> Option<Field> {
        self.is_own.then_some(Field { value: self.sprite.value & 0x3FFF, ..self.sprite })
    }

    /// How many of `registers`, from the first, are the numbers of registers. The others are values for variable 10.
    pub fn register_count(&self) -> usize {
        self.registers.len() - self.flags.map_or(0, |flags| (flags.value & VARIABLE_10).count_ones() as usize)
    }

    pub fn palette_set(&self) -> Option<Field> {
        let is_own = self.flags.is_some_and(|flags| flags.value & OWN_PALETTE != 0);
        is_own.then_some(Field { value: self.palette.value & 0x3FFF, ..self.palette })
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
            for (_, forms) in LAYOUT_FLAGS.iter().enumerate().filter(|(bit, _)| flags >> bit & 1 != 0) {
                let (name, count) = forms[usize::from(sprite.geometry.len() <= 2)];
                sprite.registers.extend((0..count).map(|_| (name, reader.byte("a register"))));
            }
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
        let is_own = (palette.value & 0x8000 != 0) != inverted;
        LayoutSprite {
            sprite,
            palette: Field { value: palette.value & 0x7FFF, ..palette },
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
