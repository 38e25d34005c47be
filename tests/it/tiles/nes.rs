//! Cartridges, and `tiles screen`.

use super::*;
use insta::assert_snapshot;

fn cartridge(header: [u8; 6], before: usize, tiles: &[u8]) -> Vec<u8> {
    [b"NES\x1A", &header[..], &[0; 6], &noise(9, before), tiles].concat()
}

#[test]
fn the_tiles_of_a_cartridge_or_a_ppf_file_are_those_of_the_bare_data() {
    let (folder, tiles) = (Folder::new(), noise(1, 8192));
    folder.write("a.chr", &tiles).quietly("tiles chr2bmp a.chr wanted.bmp");
    let cartridges = [
        cartridge([2, 1, 0, 0, 0, 0], 32768, &tiles),
        // With a trainer; with an old tool's signature in the header; and with NES 2.0's size of 3 times 2^10.
        cartridge([1, 1, 4, 0, 0, 0], 16384 + 512, &tiles),
        cartridge([1, 1, 0, b'D', b'i', b's'], 16384, &tiles),
        cartridge([10 << 2 | 1, 1, 0, 8, 0, 0x0F], 3072, &tiles),
    ];
    for file in cartridges {
        folder.write("a.nes", file).quietly("tiles convert a.nes b.chr");
        folder.quietly("tiles chr2bmp a.nes got.bmp");
        assert_eq!([folder.read("b.chr"), folder.read("got.bmp")], [tiles.clone(), folder.read("wanted.bmp")]);
    }
    folder.quietly("tiles convert a.chr a.ppf");
    folder.quietly("tiles chr2bmp a.ppf got.bmp");
    assert_eq!(folder.read("got.bmp"), folder.read("wanted.bmp"));
}

#[test]
fn a_screen_shows_what_was_packed() {
    let folder = Folder::new();
    let numbers = [[0x0D, 0x01, 0x16, 0x2A], [0x0D, 0x20, 0x13, 0x28], [0x0D, 0x0A, 0x21, 0x24]];
    let colours = grfc::tiles::System::Loopy.colours();
    let indices = noise(3, 64 * 5);
    let index =
        |x: u32, y: u32| usize::from(indices[((x / 8 + 2 * (y / 8)) % 5 * 64 + y % 8 * 8 + x % 8) as usize] % 4);
    let colour = |x: u32, y: u32| colours[numbers[((x / 16 + y / 16 * 2) % 3) as usize][index(x, y)]];
    let picture = drawn(512, 480, colour);
    folder.save_picture("a.png", &picture).tiles("pack a.png -o a --system loopy");
    folder.quietly("tiles screen a.nam -o out.png --system loopy --columns 2");
    assert!(folder.load_picture("out.png") == picture);

    // The right half mirrors the left.
    let sprites = drawn(32, 16, |x, y| {
        let x = x.min(31 - x);
        let [red, green, blue] = colour(x, y);
        if index(x, y) == 0 { [0; 4] } else { [red, green, blue, 255] }
    });
    folder.save_picture("b.png", &sprites).tiles("pack b.png -o b --system loopy --target nes-sprites");
    folder.write("game.nes", cartridge([1, 1, 0, 0, 0, 0], 16384, &[noise(2, 4096), folder.read("b.chr")].concat()));
    folder.write("all.pal", [noise(4, 16), folder.read("b.pal")].concat());
    folder.quietly("tiles screen b.oam -o out.png --system loopy --chr game.nes --table 1 --pal all.pal");
    assert_eq!(folder.load_picture("out.png"), sprites);
}

#[test]
fn faulty_files_of_the_nes_are_named() {
    let folder = Folder::new();
    folder
        .write("ram.nes", cartridge([1, 0, 0, 0, 0, 0], 16384, &[]))
        .write("cut.nes", cartridge([1, 1, 0, 0, 0, 0], 99, &[]));
    folder.write("other.nes", noise(1, 9000)).save_picture("picture.bmp", &drawn(64, 64, |_, _| RED));
    folder.write("a.nam", [7; 1024]).write("a.chr", [0; 4096]).write("a.pal", [0; 16]);
    folder.write("short.nam", [0; 1000]).write("few.chr", [0; 32]).write("rgb.pal", [0; 192]).write("a.oam", [0; 5]);
    assert_snapshot!(folder.tiles_refuses(
        1,
        &[
            "convert ram.nes out.png",
            "chr2bmp cut.nes out.bmp",
            "chr2bmp other.nes out.bmp",
            "chr2bmp picture.bmp out.bmp",
            "screen short.nam --chr a.chr --pal a.pal -o out.png",
            "screen a.nam --chr few.chr -o out.png",
            "screen a.nam --pal rgb.pal --table 1 -o out.png",
            "screen a.oam -o out.png",
        ]
    ));
}
