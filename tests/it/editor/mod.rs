//! The language server, driven through the real program, and the files for editors.

mod client;
mod completion;
mod diagnostics;
mod fixes;
mod grammars;
mod names;
mod protocol;
mod reading;
mod tables;

use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};

const MAIN: &str = r#"#include "src/header.pnml"
#include "src/sprites.pnml"
#include "src/engine.pnml"
"#;

const HEADER: &str = r#"/* The set's
   header */
grf {
    grfid: "ED\01\01";
    name: string(STR_NAME);
    desc: string(STR_NAME);
    version: 1;
    min_compatible_version: 1;
}
const TOP = 40 * 4;
#define SCALED(value, factor) (value * factor)
"#;

const SPRITES: &str = r#"template views(x, y) {
    [x, y, 2, 2, -1, -1]
    [x + 2, y, 2, 2, -1, -1]
}
spriteset(body, "gfx/sheet.png") { views(0, 0) }
"#;

const ENGINE: &str = r#"switch (FEAT_TRAINS, SELF, speed, current_year) {
    0: return SCALED(TOP, 2);
    return TOP;
}
item(FEAT_TRAINS, engine, 200) {
    property {
        name: string(STR_ENGINE);
        climates_available: ALL_CLIMATES;
        speed: TOP km/h;
        sprite_id: SPRITE_ID_NEW_TRAIN;
    }
    graphics {
        purchase_speed: speed;
        default: body;
    }
}
"#;

/// A sheet of 8 by 2 pixels of one colour.
fn sheet(index: u8) -> Vec<u8> {
    let blank = Image::filled(8, 2, Layout::Indexed, index).unwrap();
    Image { palette: Palette::Dos.colours().to_vec(), ..blank }.encode(Format::Png).unwrap()
}

/// A project of several files that has no `grfc.toml`, and no fault.
fn project() -> Folder {
    let folder = Folder::new();
    folder.write("set.pnml", MAIN).write("src/header.pnml", HEADER).write("src/sprites.pnml", SPRITES);
    folder.write("src/engine.pnml", ENGINE).write("gfx/sheet.png", sheet(1));
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_NAME   :A set\nSTR_ENGINE :{BLACK}Engine\n");
    folder.write("lang/japanese.lng", "##grflangid 0x39\nSTR_ENGINE :{BLACK}機関車\n");
    folder
}
