//! The eight NES Sprite Tools.

use super::*;
use insta::assert_snapshot;

/// Four sub-palettes that share only their backdrop.
fn palette_colour(slot: usize) -> Colour {
    if slot.is_multiple_of(4) { [9, 9, 9] } else { [slot as u8 * 16, 100, 50] }
}

fn palettes() -> Image {
    drawn(16, 1, |x, _| palette_colour(x as usize))
}

#[test]
fn the_first_bank_of_a_chr_file_goes_to_a_plain_bmp_and_back() {
    let (folder, data) = (Folder::new(), noise(3, 5000));
    folder.write("in.chr", &data).quietly("tiles chr2bmp in.chr table.bmp");
    let table = folder.load_picture("table.bmp");
    assert_eq!(folder.read("table.bmp").len(), 54 + 128 * 128 * 3);
    assert_eq!(table, drawn(128, 128, |x, y| STANDARD[chr_index(&data, (y / 8 * 16 + x / 8) as u8, x % 8, y % 8)]));
    folder.quietly("tiles bmp2chr table.bmp out.chr");
    assert_eq!(folder.read("out.chr"), data[..4096]);
}

#[test]
fn a_palette_becomes_nbasic_or_bytes() {
    let folder = Folder::new();
    let colours = [[0xFF, 0x15, 0x00], [0xDB, 0x2B, 0x00], [0x51, 0xD9, 0x6A], WHITE];
    folder.save_picture(
        "in.bmp",
        &drawn(16, 2, |x, y| if x % 4 == 0 { BLACK } else { colours[(x / 4 + y) as usize % 4] }),
    );
    let lines = ["in.bmp", "-loopy --safe-black in.bmp", "in.bmp -conte --safe-black"];
    assert_snapshot!(lines.map(|line| folder.tiles(&format!("bmp2palette {line}"))).join("\n"));
    folder.quietly("tiles bmp2palette -covell --safe-black in.bmp out.dat");
    let bytes = folder.read("out.dat");
    assert_eq!((bytes.len(), bytes[0], bytes[1], bytes[13]), (32, 0x0F, 0x16, 0x20));
}

#[test]
fn sprites_are_read_by_column_and_fill_a_table_to_its_last_tile() {
    let folder = Folder::new();
    folder.save_picture("in.png", &drawn(32, 256, |x, y| [(x / 8 * 32 + y / 8) as u8, x as u8 % 8, y as u8 % 8]));
    folder.quietly("tiles bmp2sprite in.png strip.bmp");
    assert_eq!(folder.load_picture("strip.bmp"), drawn(1024, 8, |x, y| [(x / 8) as u8, x as u8 % 8, y as u8]));
    let tile = |x: u32, y: u32| [(y / 8 * 16 + x / 8) as u8 % 128, x as u8 % 8, y as u8 % 8];
    folder.quietly("tiles sprites2chrsprite strip.bmp strip.bmp full.bmp");
    assert_eq!(folder.load_picture("full.bmp"), drawn(128, 128, tile));
    folder.quietly("tiles sprites2chrsprite strip.bmp half.png");
    assert_eq!(folder.load_picture("half.png"), drawn(128, 128, |x, y| if y < 64 { tile(x, y) } else { BLACK }));
}

#[test]
fn merging_fills_only_blank_tiles() {
    let folder = Folder::new();
    let table = |tiles: [u32; 2], ink, paper| {
        drawn(128, 128, |x, y| if y == 3 && tiles.contains(&(x / 8)) { ink } else { paper })
    };
    folder.save_picture("a.bmp", &table([0, 2], RED, GREEN)).save_picture("b.png", &table([1, 2], BLUE, BLACK));
    assert_snapshot!(folder.tiles("bmpmerge a.bmp b.png out.bmp"));
    let merged = folder.load_picture("out.bmp");
    assert_eq!([0, 8, 16, 24].map(|x| at(&merged, x, 3)), [RED, BLUE, RED, GREEN]);
}

#[test]
fn a_table_takes_the_first_sub_palette_that_fits() {
    let folder = Folder::new();
    folder.save_picture("palettes.bmp", &row(&[BLACK, GREEN, RED, RED, BLACK, WHITE, GREEN, BLUE]));
    let tiles = [GREEN, RED, BLUE];
    folder
        .save_picture("in.bmp", &drawn(128, 128, |x, y| if y == 0 && x < 24 { tiles[x as usize / 8] } else { BLACK }));
    assert_snapshot!(folder.tiles("bmp2table in.bmp palettes.bmp out.bmp"));
    let table = folder.load_picture("out.bmp");
    assert_eq!([0, 8, 16, 24].map(|x| at(&table, x, 0)), [1, 2, 3, 0].map(|index| STANDARD[index]));
}

#[test]
fn a_level_has_screens_collision_and_any_number_of_objects() {
    let (folder, mut chr) = (Folder::new(), noise(4, 4096));
    // The last block is the only empty one.
    [238, 239, 254, 255].into_iter().for_each(|tile| chr[tile * 16..][..16].fill(0));
    folder.write("in.chr", &chr).quietly("tiles chr2bmp in.chr pattern.bmp");
    let block = |x: u32, y: u32| (x / 16 + y / 16 * 7) % 64;
    let tile = |x, y| (block(x, y) / 8 * 32 + block(x, y) % 8 * 2 + y / 8 % 2 * 16 + x / 8 % 2) as u8;
    let palette = |x: u32, y: u32| if block(x, y) == 63 { 0 } else { (x / 16 + y / 32) as usize % 4 };
    let map = drawn(512, 240, |x, y| palette_colour(palette(x, y) * 4 + chr_index(&chr, tile(x, y), x % 8, y % 8)));
    folder.save_picture("map.png", &map).save_picture("palette.bmp", &palettes());
    folder.save_picture("solid.png", &drawn(512, 240, |x, _| if x >= 496 { WHITE } else { BLACK }));
    folder.save_picture("special.png", &drawn(512, 240, |x, _| if x < 16 { BLACK } else { GREEN }));
    folder.quietly("tiles bmp2level map.png pattern.bmp palette.bmp solid.png special.png out.dat");

    let data = folder.read("out.dat");
    for (x, y) in (0..64 * 30).map(|cell| (cell % 64 * 8, cell / 64 * 8)) {
        let screen = &data[x as usize / 256 * 1024..];
        assert_eq!(screen[(y / 8 * 32 + x % 256 / 8) as usize], tile(x, y));
        let attributes = screen[(960 + y / 32 * 8 + x % 256 / 32) as usize];
        assert_eq!(usize::from(attributes >> (y / 16 % 2 * 4 + x / 16 % 2 * 2) & 3), palette(x, y));
    }
    assert_eq!(data[2048..2560], (0..512).map(|at| u8::from(at % 32 == 31 && at < 480)).collect::<Vec<_>>());
    let objects = (0..15).flat_map(|y| (1..32).flat_map(move |x| [4, x, y]));
    assert_eq!(data[2560..], objects.chain([0]).collect::<Vec<_>>());
}

#[test]
fn mistakes_name_their_place_and_write_nothing() {
    let folder = Folder::new();
    let speck = |width, height, paper| drawn(width, height, |x, y| if (x, y) == (20, 9) { GREEN } else { paper });
    folder.save_picture("speck.bmp", &speck(128, 128, BLACK)).save_picture("table.bmp", &drawn(128, 128, |_, _| BLACK));
    folder.save_picture("strip.bmp", &speck(1032, 8, RED)).save_picture("odd.bmp", &speck(12, 8, RED));
    folder.save_picture("palette.bmp", &palettes()).save_picture("plain.bmp", &row(&STANDARD));
    folder
        .save_picture("mixed.bmp", &drawn(16, 1, |x, _| if x == 8 { RED } else { BLACK }))
        .write("short.chr", [0; 100]);
    folder
        .save_picture("map.bmp", &speck(256, 240, palette_colour(0)))
        .save_picture("solid.bmp", &speck(256, 240, WHITE));
    folder.save_picture("special.bmp", &drawn(256, 240, |x, y| if x < 16 && y >= 224 { [1, 2, 3] } else { BLACK }));
    let lines = [
        "bmp2chr speck.bmp out",
        "bmp2chr odd.bmp out",
        "chr2bmp short.chr out",
        "bmp2palette mixed.bmp out",
        "bmp2sprite strip.bmp out",
        "bmp2table speck.bmp plain.bmp out",
        "bmpmerge odd.bmp strip.bmp out",
        "sprites2chrsprite odd.bmp out",
        "sprites2chrsprite strip.bmp strip.bmp out",
        "bmp2level map.bmp table.bmp palette.bmp solid.bmp special.bmp out",
    ];
    assert_snapshot!(folder.tiles_refuses(1, &lines) + &folder.tiles_refuses(2, &["bmp2palette -nes mixed.bmp"]));
}
