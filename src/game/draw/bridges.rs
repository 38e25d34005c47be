//! A bridge with its heads and pillars: over flat land, or across a valley if the view gives a size.

use super::canvas::{Anchor, LEVEL, Stack, TILE, project};
use super::{Axis, Bounds, Paint, Painter, Sprite, SpriteId, Terrain};
use crate::game::ItemId;
use crate::spec::originals::art::{self, Piece, part, slope};
use crate::spec::{Aspect, BRIDGE_HEADS, BridgePart, BridgeTrack, NO_FAR_PILLARS, bridge_piece};

/// Enough tiles between the heads to show most kinds of piece.
const USUAL_LENGTH: u32 = 5;
/// How far below the deck, and how far from the tile's far edge, the game places the sprites of the middle.
const BELOW_DECK: i32 = 3;
const NEAR_SIDE: i32 = 12;
const FAR_PILLAR: i32 = 3;
/// The height of the bounding boxes of a bridge's sides, and of each sprite of a pillar.
const SIDE_HEIGHT: i32 = 40;
const PILLAR_HEIGHT: i32 = 6;

/// The tiles are counted along the axis. The northern head is on tile 0.
#[derive(Clone, Copy)]
struct Span {
    bridge: u16,
    track: BridgeTrack,
    axis: Axis,
    /// The tiles between the heads.
    length: i32,
    /// How many levels the land can fall below the two ends. On flat land the heads rise by one level.
    depth: i32,
    terrain: Terrain,
}

impl Span {
    /// The levels of a tile's northern and southern edge.
    fn levels(self, tile: i32) -> [i32; 2] {
        [tile, tile + 1].map(|edge| self.depth - edge.min(self.length + 2 - edge).clamp(0, self.depth))
    }

    fn deck(self) -> i32 {
        self.depth.max(1) * LEVEL
    }

    /// A place in the world, from one along and across a tile.
    fn place(self, tile: i32, [along, across, z]: [i32; 3]) -> [i32; 3] {
        let [x, y] = self.axis.orient([tile * TILE + along, across]);
        [x, y, z]
    }

    fn bounds(self, tile: i32, origin: [i32; 3], extent: [i32; 3]) -> Bounds {
        Bounds { origin: self.place(tile, origin), extent: self.place(0, extent) }
    }

    /// The game's own rail, road, monorail and maglev have these numbers.
    fn track_type(self) -> ItemId {
        [ItemId::Rail(0), ItemId::Road(0), ItemId::Rail(2), ItemId::Rail(3)][self.track as usize]
    }
}

impl Painter<'_> {
    pub(super) fn bridge(&mut self, track: BridgeTrack, axis: Axis) {
        let item = self.world.item(self.model.item);
        let [least, most] = [Aspect::LeastLength, Aspect::MostLength].map(|aspect| item.number(aspect));
        let usual = USUAL_LENGTH.min(most.unwrap_or(u32::MAX)).max(least.unwrap_or(0)).max(1);
        let [depth, length] = self.view.size.map_or([0, usual as i32], |size| size.map(i32::from));
        let terrain = self.view.terrain.filter(|&terrain| terrain != Terrain::Water).unwrap_or(Terrain::Grass);
        let span = Span { bridge: item.id, track, axis, length, depth, terrain };
        for tile in -1..=length + 2 {
            let [north, south] = span.levels(tile);
            let corners = if axis == Axis::X { [north, north, south, south] } else { [north, south, south, north] };
            self.canvas.begin_tile(axis.orient([tile, 0]), corners);
            if tile < 0 || tile > length + 1 {
                self.track(span.track_type(), Piece::ALL[axis as usize], terrain);
                continue;
            }
            let sides = [slope::NORTH, slope::EAST, slope::SOUTH, slope::WEST].into_iter().zip(corners);
            let shape = sides.filter(|side| side.1 > north.min(south)).map(|side| side.0).sum();
            self.canvas.ground(Sprite::of_game(terrain.sprite() + art::slope_sprite(shape)));
            if tile == 0 || tile > length { self.bridge_head(span, tile) } else { self.bridge_middle(span, tile) }
        }
    }

    fn bridge_head(&mut self, span: Span, tile: i32) {
        let (is_rising, is_southern, axis) = (span.depth == 0, tile > 0, span.axis as usize);
        let view = 4 * usize::from(is_rising) + 2 * usize::from(is_southern) + axis;
        let Some(sprite) = self.bridge_sprite(span, BRIDGE_HEADS, BridgePart::Head, view) else { return };
        let ground = self.canvas.tile[2];
        let bounds = span.bounds(tile, [0, 0, ground], [TILE, TILE, if is_rising { 0 } else { LEVEL }]);
        self.canvas.stack([sprite], bounds, [0; 3]);
        // The sloped decks rise to the north-east, south-east, south-west and north-west.
        let rise = [[2, 1], [0, 3]][usize::from(is_southern)][axis];
        self.deck(
            span,
            is_rising.then_some(rise),
            span.place(tile, [0, 0, if is_rising { ground } else { span.deck() }]),
        );
    }

    fn bridge_middle(&mut self, span: Span, tile: i32) {
        let (table, deck) = (bridge_piece(tile as u32, (span.length + 1 - tile) as u32), span.deck());
        let [back, front, pillar] =
            BridgePart::MIDDLE.map(|part| self.bridge_sprite(span, table, part, span.axis as usize));
        let Some(back) = back else { return };
        // This box has no sprite. It makes the pillars come before the deck that covers them.
        let bounds = span.bounds(tile, [0, 0, deck - 1], [TILE, TILE, 1]);
        self.canvas.stacks.push(Stack { bounds, sprites: Vec::new() });
        self.canvas.stack([back], span.bounds(tile, [0, 0, deck], [TILE, 1, SIDE_HEIGHT]), [0, 0, -BELOW_DECK]);
        self.deck(span, None, span.place(tile, [0, 0, deck]));
        let bounds = span.bounds(tile, [0, TILE - 1, deck], [TILE, 1, SIDE_HEIGHT]);
        self.canvas.stack(front, bounds, span.place(0, [0, NEAR_SIDE - (TILE - 1), -BELOW_DECK]));
        let Some(pillar) = pillar else { return };
        self.pillar(span, tile, &pillar, NEAR_SIDE, deck - BELOW_DECK);
        let (flags, far_top) = (self.world.item(self.model.item).number(Aspect::Flags), deck - BELOW_DECK - 2 * LEVEL);
        if flags.unwrap_or(0) >> NO_FAR_PILLARS & 1 == 0 && self.canvas.tile[2] <= far_top {
            self.pillar(span, tile, &pillar, FAR_PILLAR, far_top);
        }
    }

    /// One sprite for each level from `top` down. On a slope, half a sprite more stands on the lower side.
    fn pillar(&mut self, span: Span, tile: i32, sprite: &Sprite, across: i32, top: i32) {
        let [north, south] = span.levels(tile).map(|level| level * LEVEL);
        let mut put = |sprite: Sprite, z: i32| {
            let bounds = span.bounds(tile, [0, across, z + BELOW_DECK - LEVEL], [TILE, 2, PILLAR_HEIGHT]);
            self.canvas.stack([sprite], bounds, [0, 0, LEVEL - BELOW_DECK]);
        };
        let mut z = top;
        while z >= north.max(south) {
            put(sprite.clone(), z);
            z -= LEVEL;
        }
        if north != south {
            let middle = if span.axis == Axis::X { -14 } else { 16 };
            let is_right = (north < south) == (span.axis == Axis::X);
            let columns = if is_right { [middle, i16::MAX] } else { [i16::MIN, middle] };
            put(Sprite { columns: Some(columns), ..sprite.clone() }, z);
        }
    }

    /// Lays the track on the last sprite that has a bounding box.
    fn deck(&mut self, span: Span, rise: Option<u32>, place: [i32; 3]) {
        let (track, is_road) = (span.track_type(), span.track == BridgeTrack::Road);
        let index = rise.map_or(span.axis as u32 ^ u32::from(is_road), |rise| 2 + rise);
        let sprites = match self.has_own_look(track) {
            false => [Some(Sprite::of_game(art::bridge_decks(span.track) + index)), None],
            true => [
                self.track_sprite(track, part::BRIDGE, index, span.terrain),
                is_road
                    .then(|| self.track_sprite(track, part::OVERLAY, art::ROAD_ON_DECK[index as usize], span.terrain))
                    .flatten(),
            ],
        };
        if let Some(stack) = self.canvas.stacks.last_mut() {
            stack.sprites.extend(sprites.into_iter().flatten().map(|sprite| (sprite, Anchor::At(project(place)))));
        }
    }

    fn bridge_sprite(&mut self, span: Span, table: usize, part: BridgePart, view: usize) -> Option<Sprite> {
        let Some(table) = self.world.bridge_table(span.bridge, table) else {
            let kept = if part == BridgePart::Head { "heads" } else { "middle pieces" };
            self.canvas.note(format!("the bridge keeps some of the game's own {kept}, which are left out"));
            return None;
        };
        let entry = table[part.place(span.track, view)];
        let palette = SpriteId::Game(entry.palette());
        let paint = match entry.palette() {
            0 => Paint::Plain,
            _ if entry.is_transparent() => Paint::Transparent(palette),
            _ => Paint::Recoloured(palette),
        };
        (entry.sprite() != 0 || !part.is_optional()).then(|| Sprite { paint, ..Sprite::of_game(entry.sprite()) })
    }
}
