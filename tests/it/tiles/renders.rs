//! `tiles sprite`, and what `tiles index` does with a render.

use super::layered_files::{PsdLayer, psd};
use super::*;
use grfc::image::Palette;
use insta::assert_snapshot;

const DOOR: [u8; 4] = [40, 100, 10, 255];
const MAGENTA: [u8; 4] = [200, 0, 200, 255];
const CYAN: [u8; 4] = [0, 120, 120, 255];

/// For each pixel: 1 or 2 for a company colour, and otherwise 0.
fn companies(image: &Image) -> Vec<usize> {
    let company = |index| Palette::COMPANY.iter().position(|range| range.contains(index)).map_or(0, |at| at + 1);
    image.pixels.iter().map(company).collect()
}

#[test]
fn only_exact_colours_are_kept_as_special_ones() {
    let (folder, colours) = (Folder::new(), Palette::Dos.colours());
    folder.save_picture(
        "a.png",
        &row(&[[40, 100, 10], [30, 70, 140], [255, 2, 2], [254; 3], colours[83], colours[240], WHITE]),
    );
    for dither in ["", "--dither"] {
        folder.quietly(&format!("tiles index a.png -o out.png --company --animated --white {dither}"));
        let sheet = folder.load_picture("out.png");
        assert_eq!(companies(&sheet), [0, 0, 0, 0, 2, 0, 0]);
        assert!(sheet.pixels[..4].iter().all(|&index| index < 215) && sheet.pixels[4..] == [83, 240, 255]);
    }
}

#[test]
fn dithering_keeps_the_mean_colour() {
    let folder = Folder::new();
    folder.save_picture("a.png", &drawn(32, 32, |_, _| [40; 3]));
    let mean = |line: &str, output| {
        folder.tiles(line);
        let image = folder.load_picture(output);
        (0..1024).map(|at| u32::from(super::at(&image, at % 32, at / 32)[1])).sum::<u32>().div_ceil(1024)
    };
    assert_eq!(mean("index a.png -o b.png", "b.png").abs_diff(40), 8);
    assert!(mean("index a.png -o b.png --dither", "b.png").abs_diff(40) <= 1);
    assert!(mean("sprite a.png -o b --dither", "b-1x-8bpp.png").abs_diff(40) <= 1);
}

#[test]
fn a_hue_a_picture_or_a_layer_marks_each_company_colour() {
    let (folder, clear) = (Folder::new(), [0; 4]);
    let layers = [
        PsdLayer::new("body", [DOOR, DOOR, DOOR, clear]),
        PsdLayer::new("livery", [clear, MAGENTA, clear, clear]),
        PsdLayer::new("stripe", [clear, clear, CYAN, clear]),
    ];
    folder.write("bus.psd", psd(&layers));
    folder
        .save_picture("first.png", &row(&[BLACK, WHITE, BLACK, WHITE]))
        .save_picture("second.png", &row(&[BLUE, BLUE, RED, BLUE]));
    folder.save_picture(
        "both.png",
        &paletted(Palette::Dos.colours(), drawn(4, 1, |x, _| [[255, 198, 87, 0][x as usize]])),
    );
    let cases = [
        ("--hue FF00FF --second-hue 180", [0, 1, 2, 0]),
        ("--mask first.png --second-mask second.png", [0, 1, 2, 0]),
        ("--mask both.png", [0, 1, 2, 0]),
        ("--mask bus.psd#livery --second-mask bus.psd#stripe", [0, 1, 2, 0]),
        ("--second-hue 290", [0, 2, 0, 0]),
        ("--hue 140 --hue-range 45", [1, 0, 1, 0]),
    ];
    for (options, wanted) in cases {
        folder.tiles(&format!("sprite bus.psd -o bus {options}"));
        let (mask, sprite) = (folder.load_picture("bus-1x-mask.png"), folder.load_picture("bus-1x-8bpp.png"));
        assert_eq!([companies(&mask), companies(&sprite)], [wanted; 2], "{options}");
        assert!(mask.pixels.iter().zip(wanted).all(|(&index, company)| (index == 0) == (company == 0)));
    }
}

#[test]
fn the_game_shows_a_masked_pixel_as_light_as_the_render_has_it() {
    let folder = Folder::new();
    let ramp = drawn(49, 1, |x, _| [15 + 5 * x as u8, 0, 15 + 5 * x as u8]);
    folder.save_picture("a.png", &ramp).tiles("sprite a.png -o a --hue 300");
    let (mask, colours) = (folder.load_picture("a-1x-mask.png"), folder.load_picture("a-1x-32bpp.png"));
    let light = |colour: Colour| u32::from(*colour.iter().min().unwrap()) + u32::from(*colour.iter().max().unwrap());
    for x in 0..49 {
        let shown = light(at(&mask, x, 0)) * u32::from(*at(&colours, x, 0).iter().max().unwrap()) / 128;
        assert!(shown.abs_diff(light(at(&ramp, x, 0))) <= 3, "{x}");
    }
    assert!(mask.pixels.is_sorted() && mask.pixels[0] == 198 && mask.pixels[48] == 203);
}

#[test]
fn smaller_levels_mix_neither_transparency_nor_livery_into_the_colours() {
    let folder = Folder::new();
    let hidden = [255, 255, 255, 0];
    let columns = [
        DOOR, DOOR, DOOR, hidden, MAGENTA, MAGENTA, MAGENTA, DOOR, DOOR, DOOR, DOOR, MAGENTA, hidden, hidden, hidden,
        DOOR,
    ];
    folder.save_picture("a.png", &drawn(16, 4, |x, _| columns[x as usize]));
    let nml = folder.tiles("sprite a.png -o bus --zoom 4x --hue 300 --smallest 1/2");
    let small = folder.load_picture("bus-1x-32bpp.png").pixels;
    assert_eq!([&small[..4], &small[8..12], &small[12..]], [[40, 100, 10, 191], DOOR, [40, 100, 10, 64]]);
    assert_eq!(companies(&folder.load_picture("bus-1x-mask.png")), [0, 1, 0, 0]);
    assert_eq!(folder.load_picture("bus-1x-8bpp.png").pixels[3], 0);
    assert_eq!(folder.list("").len(), 1 + 4 * 3);
    assert_snapshot!(nml);
}

#[test]
fn a_large_sheet_becomes_the_small_one_and_its_nml_builds() {
    let folder = Folder::new();
    let numbers = |text: &str| text.lines().filter(|line| line.contains('[')).map(str::to_owned).collect::<Vec<_>>();
    let small = folder.tiles("blank --guides -o small.png");
    folder.tiles("blank --guides --zoom 4x -o large.png");
    let nml = folder.tiles("sprite large.png -o bus --zoom 4x --boxes");
    assert_eq!(numbers(&nml)[16..], numbers(&small));
    let item = "item(FEAT_ROADVEHS, bus) { graphics { default: bus_sprites; } }";
    folder.write("a.nml", nml + item).quietly("nmlc a.nml --quiet");
}

#[test]
fn mistakes_with_renders_are_named() {
    let folder = Folder::new();
    folder.save_picture("a.png", &row(&[RED; 2])).save_picture("mask.png", &row(&[WHITE]));
    let usage = ["sprite a.png -o a --zoom 1/2", "sprite a.png -o a --hue 808080", "sprite a.png -o a/"];
    let said = folder.tiles_refuses(1, &["sprite a.png -o a --mask mask.png"]) + &folder.tiles_refuses(2, &usage);
    assert_snapshot!(said + folder.tiles("sprite a.png -o a --second-hue 120").split("warning").nth(1).unwrap());
}
