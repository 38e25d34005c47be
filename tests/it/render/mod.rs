//! Pictures: `grfc render`, base sets, and the pictures that `grfc test` keeps.

mod base_sets;
mod command;
mod placing;
mod real_game;
mod screenshot;
mod stored;

use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};
use grfc::inspect::render::{Picture, Stored};
use std::path::{Path, PathBuf};

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Copies what is in a folder of the repository.
fn copy(folder: &Folder, from: &str, to: &str) {
    for entry in std::fs::read_dir(repository(from)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let (from, to) = (format!("{from}/{name}"), format!("{to}/{name}"));
        match repository(&from).is_dir() {
            true => copy(folder, &from, &to),
            false => _ = folder.write(&to, std::fs::read(repository(&from)).unwrap()),
        }
    }
}

/// A sample, or the project `tricky`.
fn project(name: &str) -> Folder {
    let folder = Folder::new();
    if name != "tricky" {
        copy(&folder, &format!("samples/{name}"), ".");
        return folder;
    }
    copy(&folder, "tests/it/render/tricky", ".");
    for sheet in ["train/train.png", "road-vehicle/lorry.png", "house/cottage.png", "object/water-tower.png"] {
        folder.write(sheet.split_once('/').unwrap().1, std::fs::read(repository("samples").join(sheet)).unwrap());
    }
    // From dark to too bright from left to right, and more see-through downwards, with holes.
    let alpha = |x: u8, y: u8| if (x + y).is_multiple_of(7) { 0 } else { 255 - 10 * y.saturating_sub(10) };
    folder.write("glow.png", sheet(Layout::Rgba, |x, y| vec![5 * x, 4 * y, 40, alpha(x, y)]));
    folder.write(
        "glow-mask.png",
        sheet(Layout::Indexed, |x, y| vec![[0, 198 + x % 8, 80 + x % 8][usize::from(y / 2 % 3)]]),
    );
    folder.write("grfc.toml", "[target.tricky]\nsource = \"tricky.nml\"\n");
    folder
}

/// A PNG file of 48 by 32 pixels.
fn sheet(layout: Layout, pixel: impl Fn(u8, u8) -> Vec<u8>) -> Vec<u8> {
    let pixels = (0..32).flat_map(|y| (0..48).map(move |x| (x, y))).flat_map(|(x, y)| pixel(x, y)).collect();
    let image = Image { pixels, palette: Palette::Dos.colours().to_vec(), ..Image::header(48, 32, layout).unwrap() };
    image.encode(Format::Png).unwrap()
}

fn read_picture(file: &[u8]) -> Picture {
    Stored::read(file).unwrap().picture().clone()
}

/// The places of a picture's visible pixels, from its origin.
fn visible(picture: &Picture) -> Vec<[i32; 2]> {
    let places = (0..picture.height as i32).flat_map(|y| (0..picture.width as i32).map(move |x| [x, y]));
    let places = places.map(|[x, y]| [x - picture.origin[0], y - picture.origin[1]]);
    places.filter(|&place| picture.at(place)[3] > 0).collect()
}

/// The one picture that these options give. The ground is plain unless they name a base set.
#[track_caller]
fn drawn(folder: &Folder, options: &str) -> Picture {
    _ = std::fs::remove_dir_all(folder.path("out"));
    let output = folder.command(&format!("render -o out {options}")).env("GRFC_BASE", "none").output().unwrap();
    assert!(output.status.success(), "{options}: {}", String::from_utf8_lossy(&output.stderr));
    let [name] = &folder.list("out")[..] else { panic!("{options} gives several pictures") };
    read_picture(&folder.read(&format!("out/{name}")))
}
