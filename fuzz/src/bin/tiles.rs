//! The files of the tile tools. The first byte chooses which.

#![no_main]

use grfc::tiles::chr::{Container, Patterns};
use grfc::tiles::{Job, System, render, scene::Scene, screen::Screen};
use std::path::Path;

const NAMES: [&str; 9] =
    ["scene.toml", "ground.map", "world.bank.json", "world.bank", "a.chr", "a.ppf", "a.nes", "a.nam", "a.oam"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let name = NAMES[usize::from(*choice) % NAMES.len()];
    let (mut files, path) = (grfc_fuzz::project(name, bytes), Path::new(name));
    files.0.insert("a.pal".into(), (0..32).collect());
    let mut job = Job::new(&files);
    match name {
        "a.chr" | "a.ppf" | "a.nes" => {
            drop(Patterns::read(&mut job, path, Container::of_input(path)).map(|read| read.to_table()))
        }
        "a.nam" | "a.oam" => {
            let (tiles, palette) = (Path::new("world.bank"), Path::new("a.pal"));
            drop(
                Screen { places: path, tiles, palette, system: System::Covell, table: 0, columns: None }.draw(&mut job),
            )
        }
        _ => drop(Scene::read(&mut job, Path::new("scene.toml")).map(|scene| render(&scene, scene.frames() - 1, 1))),
    }
    grfc_fuzz::draw(&job.sources, &job.diagnostics);
});
