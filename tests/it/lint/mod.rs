//! The rules, their levels, and the ways in which `grfc check` shows and mends what they find.

mod agreement;
mod answers;
mod command_line;
mod families;
mod kinds;
mod loading;
mod manual;
mod rules;

use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};
use grfc::lint::Example;
use serde_json::Value;

const HEADER: &str =
    r#"grf { grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1; }"#;

/// What the rules' examples take for granted: a `grf` block, a default language and a few images.
fn project(example: Example) -> (Folder, &'static str) {
    let folder = Folder::new();
    let image = |layout, pixel: &[u8]| {
        let palette = if layout == Layout::Indexed { Palette::Dos.colours().to_vec() } else { Vec::new() };
        Image { width: 8, height: 8, layout, palette, pixels: pixel.repeat(64) }.encode(Format::Png).unwrap()
    };
    for (name, index) in [("art.png", 20), ("white.png", 255), ("animated.png", 240)] {
        folder.write(name, image(Layout::Indexed, &[index]));
    }
    folder.write("glass.png", image(Layout::Rgba, &[10, 20, 30, 128]));
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_NAME :Example\nSTR_DESC :An example\n");
    let files = example.files();
    for (name, text) in &files {
        let needs_header = *name == "example.nml" && !text.contains("grf {");
        // On the first line, so that the lines keep their numbers.
        let gap = if text.starts_with(['#', '/']) { "\n" } else { " " };
        folder.write(name, if needs_header { format!("{HEADER}{gap}{text}") } else { text.clone() });
    }
    (folder, files[0].0)
}

/// Each diagnostic of a check, as `severity code`.
#[track_caller]
fn found(folder: &Folder, arguments: &str) -> Vec<String> {
    let (_, said) = folder.run(&format!("check --format json {arguments}"));
    let all: Vec<Value> = serde_json::from_str(&said).expect(&said);
    all.iter()
        .map(|said| format!("{} {}", said["severity"].as_str().unwrap(), said["code"].as_str().unwrap()))
        .collect()
}
