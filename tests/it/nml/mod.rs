//! NML: a source goes in, and a NewGRF or diagnostics come out.

mod bridges;
mod command_line;
mod decompiling;
mod departures;
mod differences;
mod errors;
mod game;
mod lifted;
mod lifted_programs;
mod limits;
mod meaning;
mod patchpack;
mod places;
pub mod random_programs;
mod readings;
mod units;

use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};

pub const HEADER: &str = r#"grf { grfid: "TE\01\01"; name: string(STR_NAME); desc: string(STR_NAME); version: 1; min_compatible_version: 1; }"#;

const ENGLISH: &str = "##grflangid 0x01
##plural 0
STR_NAME   :Test
STR_OTHER  :{ORANGE}Other
STR_COUNT  :{COMMA} wagon{P \"\" s}
STR_NESTED :{STRING} and {STRING}
";

/// A folder with two languages and `sheet.png`, 64 by 16 pixels.
pub fn project(source: &str) -> Folder {
    let pixels = (0..64 * 16).map(|at| if at % 7 < 2 { 0 } else { (at % 61 + 16) as u8 }).collect();
    let sheet =
        Image { width: 64, height: 16, layout: Layout::Indexed, palette: Palette::Dos.colours().to_vec(), pixels };
    let folder = Folder::new();
    folder.write("test.nml", source).write("sheet.png", sheet.encode(Format::Png).unwrap());
    folder.write("lang/english.lng", ENGLISH);
    folder.write("lang/german.lng", "##grflangid 0x02\n##plural 0\nSTR_OTHER :{ORANGE}Übrige\n");
    folder
}

/// The .grf of a source, which gets a `grf` block.
#[track_caller]
fn built(source: &str) -> Vec<u8> {
    let folder = project(&format!("{HEADER}\n{source}"));
    let (status, said) = folder.run("build --allow all test.nml");
    assert_eq!(status, 0, "{source}\n{said}");
    folder.read("test.grf")
}

/// The errors of a source that has some. Lint rules have their own tests.
#[track_caller]
fn refused(source: &str) -> String {
    let (status, said) = project(source).run("check --allow all test.nml");
    assert_eq!(status, 1, "{said}");
    said
}

/// A train whose graphics are this switch.
fn train_with(switches: &str, result: &str) -> String {
    format!("{switches}\nitem(FEAT_TRAINS, engine) {{ graphics {{ default: {result}; }} }}")
}
