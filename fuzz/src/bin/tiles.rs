//! The files of the tile tools. The first byte chooses which.

#![no_main]

use grfc::tiles::chr::{Container, Patterns};
use grfc::tiles::{Job, render, scene::Scene};
use std::path::Path;

const NAMES: [&str; 6] = ["scene.toml", "ground.map", "world.bank.json", "world.bank", "a.chr", "a.ppf"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let name = NAMES[usize::from(*choice) % NAMES.len()];
    let files = grfc_fuzz::project(name, bytes);
    let mut job = Job::new(&files);
    match name {
        "a.chr" => drop(Patterns::read(&mut job, Path::new(name), Container::Chr).map(|read| read.to_table())),
        "a.ppf" => drop(Patterns::read(&mut job, Path::new(name), Container::Ppf).map(|read| read.to_table())),
        _ => drop(Scene::read(&mut job, Path::new("scene.toml")).map(|scene| render(&scene, 1))),
    }
    grfc_fuzz::draw(&job.sources, &job.diagnostics);
});
