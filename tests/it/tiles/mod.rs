//! `grfc tiles`, run as a program on pictures that the tests draw.

mod banks;
mod convert;
mod layered;
mod layered_files;
mod layered_sheets;
mod nes;
mod pack;
mod renders;
mod scenes;
mod sheets;
mod sprite_tools;

use crate::folder::Folder;
use grfc::image::{Colour, Format, Image, Layout};
use std::fs;

const BLACK: Colour = [0, 0, 0];
const WHITE: Colour = [255, 255, 255];
const RED: Colour = [255, 0, 0];
const GREEN: Colour = [0, 255, 0];
const BLUE: Colour = [0, 0, 255];
const STANDARD: [Colour; 4] = [BLACK, WHITE, RED, BLUE];

/// With one channel the picture is indexed, and needs [`paletted`].
fn drawn<const CHANNELS: usize>(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; CHANNELS]) -> Image {
    let pixels = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let layout = [Layout::Indexed, Layout::Rgb, Layout::Rgba].into_iter().find(|kind| kind.pixel_size() == CHANNELS);
    Image { width, height, layout: layout.unwrap(), palette: Vec::new(), pixels }
}

fn paletted(palette: &[Colour], image: Image) -> Image {
    Image { palette: palette.to_vec(), ..image }
}

fn row(colours: &[Colour]) -> Image {
    drawn(colours.len() as u32, 1, |x, _| colours[x as usize])
}

fn at(image: &Image, x: u32, y: u32) -> Colour {
    let start = (y * image.width + x) as usize * image.layout.pixel_size();
    match image.layout {
        Layout::Indexed => image.palette[usize::from(image.pixels[start])],
        _ => *image.pixels[start..].first_chunk().unwrap(),
    }
}

fn noise(seed: u64, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u8(..)).collect()
}

/// As the PPU reads a pattern table.
fn chr_index(chr: &[u8], tile: u8, x: u32, y: u32) -> usize {
    let bit = |plane: usize| usize::from(chr[usize::from(tile) * 16 + plane * 8 + y as usize] >> (7 - x) & 1);
    bit(0) + 2 * bit(1)
}

impl Folder {
    fn save_picture(&self, name: &str, image: &Image) -> &Folder {
        self.write(name, image.encode(Format::from_ending(&name[name.len() - 3..]).unwrap()).unwrap())
    }

    fn load_picture(&self, name: &str) -> Image {
        Image::decode(&self.read(name)).unwrap()
    }

    /// What a `grfc tiles` command that must succeed has printed.
    #[track_caller]
    fn tiles(&self, line: &str) -> String {
        let (status, said) = self.run(&format!("tiles {line}"));
        assert_eq!(status, 0, "{line}: {said}");
        said
    }

    /// The transcript of commands that must each end with this status and write nothing.
    #[track_caller]
    fn tiles_refuses(&self, status: i32, lines: &[&str]) -> String {
        let count = || fs::read_dir(self.path("")).unwrap().count();
        let (before, mut transcript) = (count(), String::new());
        for line in lines {
            let (found, said) = self.run(&format!("tiles {line}"));
            assert_eq!((found, count()), (status, before), "{line}: {said}");
            transcript += &format!("$ {line}\n{said}\n");
        }
        transcript
    }
}
