//! Composes one frame of a scene.

use super::bank::{Bank, Rgb565};
use super::map::Cell;
use super::picture::{Point, draw, points};
use super::scene::{Fade, LAYERS, Layer, Scene, Sprite, UNFADED};
use crate::image::Image;

const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;

/// Each pixel of the screen becomes a square of `scale` pixels.
pub fn render(scene: &Scene, scale: u32) -> Image {
    let mut frame = Frame(vec![scene.background; (WIDTH * HEIGHT) as usize]);
    let mut sprites: Vec<_> = scene.sprites.iter().collect();
    sprites.sort_by_key(|sprite| sprite.priority);
    for depth in 0..LAYERS {
        scene.layers.get(depth).into_iter().for_each(|layer| frame.layer(layer));
        sprites.iter().filter(|sprite| sprite.layer == depth).for_each(|sprite| frame.sprite(sprite));
    }
    frame.fade(scene.scene_fade);
    scene.hud.iter().for_each(|hud| frame.layer(hud));
    frame.fade(scene.hud_fade);
    draw(WIDTH * scale, HEIGHT * scale, |(x, y)| frame.0[(y / scale * WIDTH + x / scale) as usize].widen())
}

struct Frame(Vec<Rgb565>);

impl Frame {
    /// Puts one pixel of a cell on the screen, unless it is transparent.
    fn plot(&mut self, (x, y): Point, bank: &Bank, cell: Cell, within: Point) {
        let index = cell.index(&bank.tiles[cell.tile], bank.tile_size, within);
        if index != 0 {
            self.0[(y * WIDTH + x) as usize] = bank.palettes[usize::from(cell.palette)][usize::from(index)];
        }
    }

    fn layer(&mut self, Layer { bank, map, scroll, wrap }: &Layer) {
        let size = bank.tile_size as usize;
        let in_map = |at: u32, scroll: i32, cells: usize| {
            let (at, end) = (i64::from(at) + i64::from(scroll), (cells * size) as i64);
            (*wrap || (0..end).contains(&at)).then(|| at.rem_euclid(end) as usize)
        };
        for point in points(WIDTH, HEIGHT) {
            if let Some(x) = in_map(point.0, scroll[0], map.columns)
                && let Some(y) = in_map(point.1, scroll[1], map.rows())
                && let Some(cell) = map.cells[y / size * map.columns + x / size]
            {
                self.plot(point, bank, cell, ((x % size) as u32, (y % size) as u32));
            }
        }
    }

    fn sprite(&mut self, Sprite { bank, cell, corner, .. }: &Sprite) {
        for (x, y) in points(bank.tile_size, bank.tile_size) {
            if let Some(point @ (..WIDTH, ..HEIGHT)) =
                x.checked_add_signed(corner[0]).zip(y.checked_add_signed(corner[1]))
            {
                self.plot(point, bank, *cell, (x, y));
            }
        }
    }

    fn fade(&mut self, Fade { colour, level }: Fade) {
        let towards = colour.split().map(u16::from);
        for pixel in &mut self.0 {
            let from = pixel.split().map(u16::from);
            let mix = |channel: usize| (from[channel] * level + towards[channel] * (UNFADED - level)) / UNFADED;
            *pixel = Rgb565::join([0, 1, 2].map(|channel| mix(channel) as u8));
        }
    }
}
