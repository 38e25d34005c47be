//! `tiles bank pack` and `tiles bank unpack`.

use super::*;
use insta::assert_snapshot;

/// As the first release wrote it. Every later one must read it.
pub const SIDECAR: &str = include_str!("fixtures/version-1.bank.json");

#[test]
fn a_bank_is_one_sheet_of_nibbles_and_then_its_palettes() {
    let folder = Folder::new();
    // The second row of tiles follows the first in the bank's wider sheet.
    let sheet = drawn(8, 16, |x, y| [if y % 8 == 1 && x < 2 { (1 + x + y / 8) as u8 } else { 0 }]);
    folder.save_picture("sheet.png", &paletted(&[BLACK, RED, [7, 255, 7], [0x12, 0x34, 0x56]], sheet));
    let mut wanted = vec![0; 34816];
    wanted[32768..][..8].copy_from_slice(&[0, 0, 0x00, 0xF8, 0xE0, 0x07, 0xAA, 0x11]);
    for (option, pairs) in [("--low-nibble-first", (0x21, 0x32)), ("", (0x12, 0x23))] {
        folder.quietly(&format!("tiles bank pack sheet.png -o out.bank {option}"));
        (wanted[128], wanted[132]) = pairs;
        assert!(folder.read("out.bank") == wanted, "{option}");
    }
    assert!(folder.text("out.bank.json").lines().eq(SIDECAR.lines()));
}

#[test]
fn any_bank_survives_unpacking_and_packing() {
    let (folder, payload) = (Folder::new(), noise(7, 34816));
    for size in ["8", "16", "32"] {
        folder.write("in.bank", &payload).write("in.bank.json", SIDECAR.replace(": 8,", &format!(": {size},")));
        folder.quietly("tiles bank unpack in.bank -o sheet.png --palettes palettes.bmp --palette 63");
        assert_eq!(folder.load_picture("sheet.png").palette[5], at(&folder.load_picture("palettes.bmp"), 5, 63));
        folder.quietly(&format!("tiles bank pack sheet.png --palettes palettes.bmp --tile-size {size} -o out.bank"));
        assert!(folder.read("out.bank") == payload, "{size}");
    }
}

#[test]
fn a_sheet_in_full_colour_keeps_opaque_black_apart_from_transparency() {
    let folder = Folder::new();
    folder.save_picture("sheet.png", &drawn(8, 8, |x, _| [0, 0, 0, if x == 0 { 0 } else { 255 }]));
    folder.save_picture("palettes.png", &drawn(16, 1, |x, _| if x % 5 == 0 { BLACK } else { RED }));
    for (option, pair) in [("", 0x01), ("--palettes palettes.png", 0x05)] {
        folder.quietly(&format!("tiles bank pack sheet.png -o out.bank {option}"));
        assert_eq!(folder.read("out.bank")[0], pair);
    }
}

#[test]
fn mistakes_name_their_place_and_write_nothing() {
    let folder = Folder::new();
    folder
        .save_picture("deep.png", &paletted(&[RED; 20], drawn(16, 8, |x, y| [if (x, y) == (9, 2) { 16 } else { 0 }])));
    folder.save_picture("large.png", &drawn(264, 256, |_, _| RED)).save_picture("long.png", &drawn(16, 65, |_, _| RED));
    folder.write("short.bank", [0; 100]).write("short.bank.json", SIDECAR);
    folder.write("new.bank", "").write("new.bank.json", r#"{"version": 2, "tile_size": [8, 8]}"#);
    folder.write("odd.bank", "").write("odd.bank.json", SIDECAR.replace(": 8,", ": 0,"));
    let lines = [
        "bank pack deep.png -o out.bank",
        "bank pack large.png --palettes long.png -o out.bank",
        "bank unpack short.bank -o out.png",
        "bank unpack new.bank -o out.png",
        "bank unpack odd.bank -o out.png",
    ];
    assert_snapshot!(folder.tiles_refuses(1, &lines));
}
