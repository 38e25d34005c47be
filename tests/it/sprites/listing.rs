//! A listing assembles to the pixels of the .grf, and names only files that grfcodec can read.

use super::commands::pixels;
use super::images::png;
use super::{coloured, indexed};
use crate::folder::Folder;
use grfc::image::{Format, Layout, Palette, WINDOWS_TO_DOS};
use png::{BitDepth, ColorType};

const HEADER: &str =
    "grf { grfid: \"LIST\"; name: string(NAME); desc: string(NAME); version: 1; min_compatible_version: 1; }\n";

fn project(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("lang/english.lng", "##grflangid 0x01\nNAME :Name\n").write("a.nml", format!("{HEADER}{body}"));
    folder
}

fn sheet(palette: Palette, format: Format) -> Vec<u8> {
    indexed(palette, 2, &[1, 2, 3, 40]).encode(format).unwrap()
}

/// Builds, and assembles the listing. Gives the paths in the listing, with `HASH` for the part that the contents decide.
#[track_caller]
fn round_trip(folder: &Folder) -> Vec<String> {
    folder.write("out/other", "").quietly("build --allow all a.nml -o a.grf -o out/a.nfo");
    folder.quietly("build out/a.nfo -o again.grf");
    let listing = folder.text("out/a.nfo");
    let path = |line: &str| {
        let path =
            [" 8bpp ", " 32bpp ", " mask "].iter().find_map(|depth| line.split_once(depth))?.0.split_once(' ')?.1;
        Some(path.rsplit_once('-').map_or(path.to_owned(), |(start, _)| format!("{start}-HASH.png")))
    };
    listing.lines().filter_map(path).collect()
}

#[test]
fn windows_sheets_in_a_dos_file_are_converted() {
    let folder = project(
        "replace(1, \"dos.png\") { [0, 0, 2, 2, 0, 0] }\nreplace b(2, \"win.png\") { [0, 0, 2, 2, 0, 0] }\n\
         alternative_sprites(b, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, \"full.png\", \"win.png\") { [0, 1, 2, 1, 0, 0] }",
    );
    folder.write("dos.png", sheet(Palette::Dos, Format::Png)).write("win.png", sheet(Palette::Windows, Format::Png));
    folder.write("full.png", coloured(Layout::Rgba, 2, &[9; 16]).encode(Format::Png).unwrap());
    assert_eq!(round_trip(&folder), ["dos.png", "out/a-nfo/win-HASH.png", "full.png", "out/a-nfo/win-HASH.png"]);
    assert_eq!(pixels(&folder, "again.grf")[1], [1, 2, 3, 40].map(|index| WINDOWS_TO_DOS[index]));
    assert_eq!(folder.read("again.grf"), folder.read("a.grf"));
}

#[test]
fn every_name_and_kind_of_sheet_survives() {
    let (plain, pcx) = (sheet(Palette::Dos, Format::Png), sheet(Palette::Dos, Format::Pcx));
    // One run fills both rows.
    let across_rows = [&pcx[..128], &[0xC4, 40], &pcx[pcx.len() - 769..]].concat();
    let cases = [
        ("a#b.png", plain.clone(), "./a#b.png"),
        ("1 ;b.png", plain.clone(), "./1 ;b.png"),
        ("with space.PNG", plain.clone(), "with space.PNG"),
        ("a.png b.png", plain.clone(), "out/a-nfo/a_png_b-HASH.png"),
        ("x.png.d/b.png", plain.clone(), "out/a-nfo/b-HASH.png"),
        ("sheet.img", plain.clone(), "out/a-nfo/sheet-HASH.png"),
        ("png.pcx", plain, "out/a-nfo/png-HASH.png"),
        ("a.pcx", pcx, "a.pcx"),
        ("runs.pcx", across_rows, "out/a-nfo/runs-HASH.png"),
        ("a.bmp", sheet(Palette::Dos, Format::Bmp), "out/a-nfo/a-HASH.png"),
        ("few.png", png((2, 2), ColorType::Indexed, BitDepth::Four, &[], &[0x12, 0x34]), "out/a-nfo/few-HASH.png"),
    ];
    for (name, file, listed) in cases {
        let folder = project(&format!("replace(1, \"{name}\") {{ [0, 0, 2, 2, 0, 0] [1, 1, 1, 1, 0, 0] }}"));
        assert_eq!(round_trip(folder.write(name, file)), [listed; 2]);
        assert_eq!(folder.read("again.grf"), folder.read("a.grf"), "{name}");
    }
}

#[test]
fn full_colour_gets_the_alpha_that_grfcodec_needs() {
    let folder = project(
        "replace b(1, \"dos.png\") { [0, 0, 2, 2, 0, 0] }\n\
         alternative_sprites(b, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, \"rgb.png\") { [0, 0, 1, 1, 0, 0] }",
    );
    folder.write("dos.png", sheet(Palette::Dos, Format::Png));
    folder.write("rgb.png", coloured(Layout::Rgb, 1, &[7, 8, 9, 1, 2, 3]).encode(Format::Png).unwrap());
    assert_eq!(round_trip(&folder), ["dos.png", "out/a-nfo/rgb-HASH.png"]);
    assert_eq!(pixels(&folder, "again.grf")[1], [7, 8, 9, 255]);
}

#[test]
fn a_sound_is_listed_as_the_disk_spells_it_and_keeps_its_name() {
    let folder = Folder::new();
    folder.write("sfx/horn.wav", "toot").write("sfx/bell.wav", "ding");
    folder.write("a.nfo", "0 * 4 \\d3\n1 * 0 11 02 00\n2 ** SFX\\horn.wav\n3 ** sfx/Bell.wav\n");
    folder.quietly("build a.nfo -o a.grf -o b.nfo");
    folder.quietly("build b.nfo");
    assert_eq!(folder.read("b.grf"), folder.read("a.grf"));
    let copy = format!("b-nfo/{}/Bell.wav", folder.list("b-nfo")[0]);
    assert!(folder.text("b.nfo").ends_with(&format!("2 ** sfx/horn.wav\n3 ** {copy}\n")));
    assert_eq!(folder.text(&copy), "ding");
}

#[test]
fn outdated_copies_go_unless_they_were_edited() {
    let folder = project("replace(1, \"a.bmp\") { [0, 0, 1, 1, 0, 0] }");
    let build_with = |index| {
        folder.write("a.bmp", indexed(Palette::Dos, 1, &[index]).encode(Format::Bmp).unwrap());
        (folder.run("build --allow all a.nml -o a.nfo").0, folder.list("a-nfo"))
    };
    let (first, second) = (build_with(1).1, build_with(2).1);
    assert!(first != second && second.len() == 1);
    assert_eq!(build_with(2), (0, second.clone()));
    let repainted = format!("a-nfo/{}", second[0]);
    folder.write(&repainted, "repainted");
    assert_eq!(build_with(2).0, 1);
    assert_eq!(build_with(3).1.len(), 2);
    assert_eq!(folder.text(&repainted), "repainted");
}
