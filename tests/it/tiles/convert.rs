//! `tiles index` and `tiles convert`.

use super::*;
use grfc::image::Palette;
use insta::assert_snapshot;

const PPF: &[u8] = b"PPFv\x01\0\0\0";

#[test]
fn index_keeps_plain_colours_and_avoids_those_with_a_meaning() {
    for (name, palette) in [("dos", Palette::Dos), ("windows", Palette::Windows)] {
        let (folder, colours) = (Folder::new(), palette.colours());
        folder.save_picture("in.png", &row(colours));
        let said = folder.tiles(&format!("index in.png -o plain.png --palette {name}"));
        assert!(said.contains("16 pixels in exactly a company colour, the first at 80,0"), "{said}");
        folder.quietly(&format!("tiles index in.png -o all.bmp --palette {name} --animated --company --white"));
        let (plain, all) = (folder.load_picture("plain.png"), folder.load_picture("all.bmp"));
        assert_eq!(Palette::recognise(&plain.palette).unwrap().palette, palette);
        let is_pink = |index: u8| matches!(colours[usize::from(index)], [red @ 0xE0..=0xFF, 0, blue] if red == blue);
        let special = |index| matches!(index, 80..=87 | 198..=205 | 255) || palette.animated().contains(&index);
        for index in 0..=255 {
            let (plain, all) = (plain.pixels[usize::from(index)], all.pixels[usize::from(index)]);
            assert!(!special(plain) && !is_pink(plain) && !is_pink(all), "{name} {index}");
            assert!(is_pink(index) || all == index, "{name} {index}");
            assert!(is_pink(index) || special(index) || plain == index, "{name} {index}");
        }
    }
}

#[test]
fn index_takes_transparency_from_alpha_or_from_a_palette() {
    let folder = Folder::new();
    let pixels = [[9, 9, 9, 127], [17, 15, 16, 128], [0, 0, 254, 255], [0, 0, 0, 255]];
    folder.save_picture("alpha.png", &drawn(4, 1, |x, _| pixels[x as usize]));
    folder.quietly("tiles index alpha.png -o out.png");
    assert!(matches!(folder.load_picture("out.png").pixels[..], [0, 1, 1..=255, 1]));
    folder.quietly("tiles index alpha.png -o out.png --palette loopy");
    assert_eq!(folder.load_picture("out.png").pixels, [0x0F, 0x0D, 0x02, 0x0D]);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[16, 16, 16, 32, 32, 32][..]);
    encoder.set_trns(&[255, 0][..]);
    encoder.write_header().unwrap().write_image_data(&[0, 1]).unwrap();
    folder.write("keyed.png", file).quietly("tiles index keyed.png -o out.png");
    assert_eq!(folder.load_picture("out.png").pixels, [1, 0]);
}

#[test]
fn index_makes_pure_blue_transparent_whatever_else_is() {
    let folder = Folder::new();
    for (palette, alpha) in [("dos", 255), ("dos", 0), ("windows", 0)] {
        let pixels = [[0, 0, 255, 255], [16, 16, 16, 255], [16, 16, 16, alpha]];
        folder.save_picture("in.png", &drawn(3, 1, |x, _| pixels[x as usize]));
        folder.quietly(&format!("tiles index in.png -o out.png --palette {palette}"));
        let is_transparent: Vec<_> = folder.load_picture("out.png").pixels.iter().map(|&index| index == 0).collect();
        assert_eq!(is_transparent, [true, false, alpha == 0], "{palette}");
    }
}

#[test]
fn a_tile_is_its_low_plane_and_then_its_high_plane() {
    let folder = Folder::new();
    folder.save_picture("in.bmp", &drawn(8, 8, |x, y| if y == 1 && x < 4 { STANDARD[x as usize] } else { BLACK }));
    folder.quietly("tiles convert in.bmp out.ppf");
    assert_eq!(folder.read("out.ppf"), [PPF, &[0, 0x50, 0, 0, 0, 0, 0, 0, 0, 0x30, 0, 0, 0, 0, 0, 0]].concat());
}

#[test]
fn tiles_survive_a_round_trip_in_any_colours_and_format() {
    let (folder, data) = (Folder::new(), noise(1, 8192));
    folder.write("in.chr", &data);
    for (picture, options) in [("a.png", ""), ("b.bmp", "--colours E0F8D0,88C070,346856,081820"), ("c.pcx", "")] {
        folder.quietly(&format!("tiles convert in.chr {picture} {options}"));
        folder.quietly(&format!("tiles convert {picture} out.chr"));
        assert_eq!(folder.read("out.chr"), data, "{picture}");
    }
}

#[test]
fn the_half_tile_that_ends_a_ppf_file_is_kept() {
    let (folder, file) = (Folder::new(), [PPF, &noise(2, 8184)].concat());
    folder.write("in.ppf", &file).quietly("tiles convert in.ppf sheet.png");
    folder.quietly("tiles convert sheet.png whole.ppf");
    assert_eq!(folder.read("whole.ppf"), [&file[..], &[0; 8]].concat());
    folder.quietly("tiles convert sheet.png same.ppf --size 8192");
    assert_eq!(folder.read("same.ppf"), file);
}

#[test]
fn other_colours_are_numbered_as_told_or_from_dark_to_light() {
    let folder = Folder::new();
    folder.save_picture("in.png", &drawn(8, 8, |x, _| [WHITE, GREEN, BLUE, BLUE][x as usize / 2]));
    assert_snapshot!(folder.tiles("convert in.png guessed.chr"));
    folder.quietly("tiles convert in.png told.chr --colours FFFFFF,000000,0000FF,00FF00");
    let indices = |name| [0, 2, 4].map(|x| chr_index(&folder.read(name), 0, x, 0));
    assert_eq!((indices("guessed.chr"), indices("told.chr")), ([2, 1, 0], [0, 3, 2]));
}

#[test]
fn mistakes_name_their_place_and_write_nothing() {
    let folder = Folder::new();
    let slip = |x, y| if (x, y) == (9, 10) { GREEN } else { STANDARD[x as usize % 4] };
    folder.save_picture("five.png", &drawn(16, 16, slip)).save_picture("odd.png", &drawn(12, 8, slip));
    folder.save_picture("past.png", &paletted(&STANDARD, drawn(8, 8, |x, _| [x as u8])));
    folder.write("short.chr", [1; 40]).write("empty.chr", "").write("two.chr", [1; 32]).write("text.png", "text");
    folder.write("bare.ppf", [0; 24]).write("new.ppf", b"PPFv\x02\0\0\0").write("cut.ppf", [PPF, &[1; 19]].concat());
    let names =
        ["five.png", "odd.png", "past.png", "text.png", "short.chr", "empty.chr", "bare.ppf", "new.ppf", "cut.ppf"];
    let mut lines = names.map(|name| format!("convert {name} out.ppf")).to_vec();
    lines.push("convert two.chr out.ppf --size 32".to_owned());
    let faults = folder.tiles_refuses(1, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let usage =
        ["convert two.chr two.chr", "convert odd.png out.bmp", "convert two.chr out.gif", "index odd.png -o odd.png"];
    assert_snapshot!(faults + &folder.tiles_refuses(2, &usage));
}
