//! Composes the frames of a scene.

use super::bank::{Bank, Rgb565};
use super::map::Cell;
use super::picture::{Point, points};
use super::scene::{Fade, LAYERS, Layer, Scene, Sprite, UNFADED};
use crate::image::{Image, Layout, encode_animation};

const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;

/// One frame, counted from 0. Each pixel of the screen becomes a square of `scale` pixels.
pub fn render(scene: &Scene, number: u32, scale: u32) -> Image {
    let mut frame = Frame { scene, number, pixels: vec![scene.background; (WIDTH * HEIGHT) as usize] };
    let mut sprites: Vec<_> = scene.sprites.iter().collect();
    sprites.sort_by_key(|sprite| sprite.priority);
    for depth in 0..LAYERS {
        scene.layers.get(depth).into_iter().for_each(|layer| frame.layer(layer));
        sprites.iter().filter(|sprite| sprite.layer == depth).for_each(|sprite| frame.sprite(sprite));
    }
    scene.timeline.fades(number, false, scene.scene_fade).for_each(|fade| frame.fade(fade));
    scene.hud.iter().for_each(|hud| frame.layer(hud));
    scene.timeline.fades(number, true, scene.hud_fade).for_each(|fade| frame.fade(fade));
    let rows = frame.pixels.chunks(WIDTH as usize).map(|row| {
        let wide: Vec<_> = row.iter().flat_map(|pixel| std::iter::repeat_n(pixel.widen(), scale as usize)).collect();
        wide.as_flattened().repeat(scale as usize)
    });
    let pixels = rows.collect::<Vec<_>>().concat();
    Image { width: WIDTH * scale, height: HEIGHT * scale, layout: Layout::Rgb, palette: Vec::new(), pixels }
}

/// All frames, as an animated PNG.
pub fn animate(scene: &Scene, scale: u32) -> std::io::Result<Vec<u8>> {
    encode_animation((0..scene.frames()).map(|number| render(scene, number, scale)), scene.timeline.rate)
}

struct Frame<'a> {
    scene: &'a Scene,
    number: u32,
    pixels: Vec<Rgb565>,
}

impl Frame<'_> {
    /// Puts one pixel of a cell on the screen, unless it is transparent.
    fn plot(&mut self, (x, y): Point, bank: &Bank, cell: Cell, within: Point) {
        let index = cell.index(&bank.tiles[cell.tile], bank.tile_size, within);
        if index != 0 {
            self.pixels[(y * WIDTH + x) as usize] = bank.palettes[usize::from(cell.palette)][usize::from(index)];
        }
    }

    fn layer(&mut self, Layer { bank, map, scroll, speed, wrap }: &Layer) {
        let (scroll, palettes) = (speed.moved(*scroll, self.number), self.scene.timeline.palettes(self.number, bank));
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
                let cell = Cell { palette: palettes[usize::from(cell.palette)], ..cell };
                self.plot(point, bank, cell, ((x % size) as u32, (y % size) as u32));
            }
        }
    }

    fn sprite(&mut self, Sprite { bank, cell, corner, speed, .. }: &Sprite) {
        let corner = speed.moved(*corner, self.number);
        let cell =
            Cell { palette: self.scene.timeline.palettes(self.number, bank)[usize::from(cell.palette)], ..*cell };
        for (x, y) in points(bank.tile_size, bank.tile_size) {
            if let Some(point @ (..WIDTH, ..HEIGHT)) =
                x.checked_add_signed(corner[0]).zip(y.checked_add_signed(corner[1]))
            {
                self.plot(point, bank, cell, (x, y));
            }
        }
    }

    fn fade(&mut self, Fade { colour, level }: Fade) {
        if level == UNFADED {
            return;
        }
        let towards = colour.split().map(u16::from);
        for pixel in &mut self.pixels {
            let from = pixel.split().map(u16::from);
            let mix = |channel: usize| (from[channel] * level + towards[channel] * (UNFADED - level)) / UNFADED;
            *pixel = Rgb565::join([0, 1, 2].map(|channel| mix(channel) as u8));
        }
    }
}
