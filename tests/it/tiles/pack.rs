//! `tiles pack`. What it writes is drawn again, as the machine would, and compared with the picture.

use super::*;
use grfc::tiles::System;
use insta::assert_snapshot;

/// The NES colour number that a packed background shows at a pixel of its first row of screens.
fn on_screen([chr, names, palette]: &[Vec<u8>; 3], x: u32, y: u32) -> u8 {
    let (screen, x) = (&names[x as usize / 256 * 1024..], x % 256);
    let index = chr_index(chr, screen[(y / 8 * 32 + x / 8) as usize], x % 8, y % 8);
    let chosen = screen[(960 + y / 32 * 8 + x / 32) as usize] >> (y / 16 % 2 * 4 + x / 16 % 2 * 2) & 3;
    palette[if index == 0 { 0 } else { usize::from(chosen) * 4 + index }]
}

#[test]
fn any_picture_that_the_nes_can_show_is_packed() {
    let (folder, colours) = (Folder::new(), System::Covell.colours());
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Few colours, so that the palettes overlap; and blocks that use only some, so that first choices mislead.
        let palettes: [[u8; 4]; 4] = [(); 4].map(|()| [0x21, random.u8(1..9), random.u8(1..9), random.u8(1..9)]);
        let blocks = [(); 17].map(|()| (random.usize(..4), [(); 3].map(|()| random.usize(..4))));
        let number = |x: u32, y: u32| {
            let (palette, slots) = blocks[x as usize / 16];
            palettes[palette][slots[(x + y) as usize % 3]]
        };
        folder.save_picture("in.png", &drawn(272, 8, |x, y| colours[usize::from(number(x, y))]));
        folder.tiles("pack in.png -o out");
        let files = ["out.chr", "out.nam", "out.pal"].map(|name| folder.read(name));
        assert_eq!(files.each_ref().map(Vec::len), [4096, 2048, 16]);
        assert!((0..272 * 8).all(|at| on_screen(&files, at % 272, at / 272) == number(at % 272, at / 272)), "{seed}");
        assert_eq!(on_screen(&files, 511, 239), files[2][0]);
    }
}

/// A lopsided shape, its three mirror images, an empty tile, and the shape again.
fn mirrors(size: u32) -> Image {
    drawn(6 * size, size, |x, y| {
        let (tile, x) = (x / size, x % size);
        let flipped = |flip, at| if flip { size - 1 - at } else { at };
        match (flipped(matches!(tile, 1 | 3), x), flipped(matches!(tile, 2 | 3), y)) {
            (0..3, 0) if tile != 4 => [255, 0, 0, 255],
            (0, 1) if tile != 4 => [255; 4],
            _ => [0; 4],
        }
    })
}

#[test]
fn mirrored_tiles_are_dropped_only_where_the_target_can_flip() {
    let folder = Folder::new();
    folder.save_picture("in.png", &mirrors(8)).save_picture("large.png", &mirrors(32));
    assert_eq!(folder.tiles("pack in.png -o back"), "5 tiles, 1 sub-palette\n");
    assert_eq!(folder.read("back.nam")[..7], [0, 1, 2, 3, 4, 0, 4]);
    assert_eq!(folder.tiles("pack in.png -o hero.chr --target nes-sprites"), "1 tile, 1 sub-palette\n");
    assert_eq!(folder.read("hero.oam"), [0, 0, 0, 0, 0, 0, 0x40, 8, 0, 0, 0x80, 16, 0, 0, 0xC0, 24, 0, 0, 0, 40]);
    assert_eq!(folder.read("hero.pal")[..4], [0x0F, 0x16, 0x20, 0x0F]);
    folder.tiles("pack large.png -o art --target bank --tile-size 32");
    assert_eq!(folder.text("art.map"), "0:0   0:0h  0:0v  0:0hv .     0:0\n");
}

#[test]
fn given_palettes_keep_their_order() {
    let folder = Folder::new();
    folder.save_picture("in.png", &drawn(16, 16, |x, _| if x == 0 { RED } else { WHITE }));
    folder.save_picture("palettes.png", &row(&[BLACK, BLUE, GREEN, WHITE, BLACK, WHITE, BLUE, RED]));
    folder.tiles("pack in.png -o out --palettes palettes.png");
    let chr = folder.read("out.chr");
    assert_eq!((chr_index(&chr, 0, 0, 0), chr_index(&chr, 0, 1, 0), folder.read("out.nam")[960]), (3, 1, 1));
}

#[test]
fn a_picture_packed_into_a_bank_renders_as_itself() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(5));
    // Colours that RGB565 holds exactly, in many more palettes than one.
    let channel = |five_bits: u32| (five_bits << 3 | five_bits >> 2) as u8;
    let picture = drawn(320, 176, |x, y| [channel(x / 16), 255, channel(y / 96 * 15 + random.u32(..15))]);
    folder.save_picture("in.png", &picture);
    assert_eq!(folder.tiles("pack in.png -o art --target bank --low-nibble-first"), "880 tiles, 40 sub-palettes\n");
    folder
        .write("scene.toml", "[[layer]]\nbank = 'art.bank'\nmap = 'art.map'")
        .quietly("tiles render scene.toml -o out.png");
    assert!(folder.load_picture("out.png").pixels.starts_with(&picture.pixels));
}

#[test]
fn mistakes_name_their_place_and_write_nothing() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(6));
    folder.save_picture(
        "five.png",
        &drawn(32, 16, |x, y| if (x, y) == (25, 9) { GREEN } else { STANDARD[x as usize % 4] }),
    );
    folder.save_picture("many.png", &drawn(80, 16, |x, y| if y < 13 { BLACK } else { [x as u8 / 16, y as u8, 9] }));
    folder.save_picture("busy.png", &drawn(256, 72, |_, _| STANDARD[random.usize(..4)]));
    folder.save_picture("plain.png", &row(&STANDARD));
    let lines = [
        "pack five.png -o out",
        "pack five.png -o out --palettes plain.png",
        "pack many.png -o out",
        "pack busy.png -o out",
        "pack busy.png -o out --target bank --tile-size 16",
    ];
    assert_snapshot!(
        folder.tiles_refuses(1, &lines) + &folder.tiles_refuses(2, &["pack busy.png -o out --tile-size 16"])
    );
    let flood = folder.tiles_refuses(1, &["pack busy.png -o out --target nes-sprites"]);
    assert!(flood.ends_with("only the first 100 are shown\n\n101 errors\n\n"), "{flood}");
}
