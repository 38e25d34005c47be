//! `tiles blank`, `tiles boxes` and `tiles repair`.

use super::*;
use grfc::image::Palette;
use insta::assert_snapshot;

/// The six numbers of each sprite of a template.
fn sprites(template: &str) -> Vec<Vec<i32>> {
    let lines = template.lines().filter_map(|line| line.split_once('[')?.1.split_once(']'));
    lines.map(|(numbers, _)| numbers.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()).collect()
}

/// Later rectangles are painted over earlier ones.
fn painted(ground: [u8; 4], rectangles: &[([u32; 4], Colour)]) -> Image {
    drawn(120, 60, |x, y| {
        let holds = |&&([left, top, width, height], _): &&([u32; 4], Colour)| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        rectangles.iter().rfind(holds).map_or(ground, |&(_, [red, green, blue])| [red, green, blue, 255])
    })
}

#[test]
fn the_templates_of_blank_sheets() {
    let folder = Folder::new();
    let lines = [
        "-o bus.png",
        "vehicle --length 3 --rows 2 -o 3-wheeler.png",
        "tile --height 40 --zoom 4x -o item.png",
        "slopes -o land.pcx",
    ];
    assert_snapshot!(lines.map(|line| folder.tiles(&format!("blank {line}"))).join("\n"));
}

#[test]
fn boxes_finds_what_blank_draws_and_the_template_builds() {
    let folder = Folder::new();
    let subjects = [
        "vehicle --guides",
        "vehicle --length 1",
        "vehicle --length 5 --height 30",
        "tile --guides --height 9",
        "slopes --height 8",
    ];
    for (number, subject) in subjects.iter().enumerate() {
        for zoom in ["4x", "2x", "1x"] {
            let name = format!("s{number}_{zoom}");
            let template = folder.tiles(&format!("blank {subject} --zoom {zoom} -o {name}.png"));
            assert_eq!(folder.tiles(&format!("boxes {name}.png --zoom {zoom}")), template);
            folder.write("a.nml", format!("{template}replace(3981, \"{name}.png\") {{ {name}(0, 0) }}"));
            folder.quietly("nmlc a.nml --quiet");
        }
    }
    for zoom in ["1/2", "1/4", "1/8"] {
        let template = folder.tiles(&format!("blank --length 1 --zoom {zoom} -o {}.png", &zoom[2..]));
        assert!(sprites(&template).iter().all(|sprite| sprite[2] > 0 && sprite[3] > 0), "{template}");
    }
    // The ground of a tile is 1024 pixels, so that tiles meet without a gap.
    assert_eq!(
        folder.load_picture("s3_1x.png").pixels.iter().filter(|&&index| !matches!(index, 0 | 255)).count(),
        1024
    );
}

#[test]
fn a_blank_sheet_never_replaces_a_drawing() {
    let folder = Folder::new();
    folder.save_picture("bus.png", &row(&[RED])).save_picture("white.png", &row(&[WHITE; 2]));
    let said = folder.tiles_refuses(1, &["blank -o bus.png", "boxes white.png"]);
    assert_eq!(folder.load_picture("bus.png"), row(&[RED]));
    assert_snapshot!(said + &folder.tiles_refuses(2, &["blank tile --length 4 -o a.png", "blank --zoom 3x -o a.png"]));
}

#[test]
fn boxes_are_found_on_untidy_sheets() {
    let folder = Folder::new();
    let found = |ground, rectangles: &[_], options: &str| {
        folder.save_picture("a.png", &painted(ground, rectangles));
        sprites(&folder.tiles(&format!("boxes a.png {options}")))
            .into_iter()
            .map(|sprite| sprite[..4].to_vec())
            .collect::<Vec<_>>()
    };
    let sheet = [
        ([0, 54, 120, 6], [252; 3]),
        // A drawing that cuts its box in two and fills its bottom line, and a label that touches the box.
        ([0, 0, 20, 16], BLUE),
        ([8, 0, 3, 16], RED),
        ([0, 15, 20, 1], RED),
        ([20, 4, 9, 2], BLACK),
        // A drawing that leaves no blue, and a swatch that is no drawing.
        ([40, 0, 8, 18], RED),
        ([42, 2, 2, 2], GREEN),
        ([42, 6, 2, 2], BLACK),
        ([60, 0, 8, 8], GREEN),
        // A blue letter.
        ([80, 0, 2, 9], BLUE),
        ([80, 7, 7, 2], BLUE),
        // Two boxes in one frame.
        ([4, 30, 43, 22], BLACK),
        ([5, 31, 20, 20], BLUE),
        ([26, 31, 20, 20], BLUE),
        ([90, 34, 10, 20], BLUE),
    ];
    let rows = [vec![[0, 0, 20, 16], [40, 0, 8, 18]], vec![[5, 31, 20, 20], [26, 31, 20, 20], [90, 34, 10, 20]]];
    assert_eq!(found([255; 4], &sheet, ""), rows.concat());
    assert_eq!(found([255; 4], &sheet, "--row 2"), rows[1]);

    let drawings = [([50, 9, 5, 5], RED), ([55, 14, 2, 2], GREEN), ([0, 10, 3, 4], RED)];
    for ground in [[0; 4], [0, 0, 255, 255]] {
        assert_eq!(found(ground, &drawings, ""), [[0, 10, 3, 4], [50, 9, 7, 7]]);
    }
    assert_eq!(found([0; 4], &[([5, 5, 30, 20], BLUE), ([9, 9, 4, 4], RED)], ""), [[5, 5, 30, 20]]);
}

#[test]
fn the_views_of_a_vehicle_are_told_by_their_sizes() {
    let folder = Folder::new();
    let boxes = [[1, 1, 8, 24], [12, 1, 20, 16], [35, 1, 28, 12], [66, 1, 20, 16], [90, 1, 29, 12]];
    folder.save_picture("wagon.png", &painted([255; 4], &boxes.map(|rectangle| (rectangle, BLUE))));
    assert_snapshot!(
        ["", "--length 6", "--kind other"].map(|options| folder.tiles(&format!("boxes wagon.png {options}"))).concat()
    );
}

#[test]
fn repair_restores_every_index_of_a_spoilt_palette() {
    let folder = Folder::new();
    for (palette, option) in [(Palette::Dos, ""), (Palette::Windows, "--palette windows")] {
        let colours = palette.colours();
        let whole = paletted(colours, drawn(256, 1, |x, _| [x as u8]));
        let reversed: Vec<_> = colours.iter().rev().copied().collect();
        let mut recoloured = *colours;
        recoloured[0] = BLACK;
        let spoilt = [
            (paletted(&reversed, drawn(256, 1, |x, _| [255 - x as u8])), option),
            (row(colours), option),
            (paletted(&recoloured, whole.clone()), ""),
            (paletted(&colours.map(|colour| colour.map(|channel| channel | channel >> 6)), whole.clone()), ""),
        ];
        for (sheet, option) in spoilt {
            folder.save_picture("a.png", &sheet).quietly(&format!("tiles repair a.png -o a.png {option}"));
            assert_eq!(folder.load_picture("a.png"), whole);
        }
    }
}

#[test]
fn the_compiler_names_repair_and_a_repair_that_loses_colours_keeps_the_sheet() {
    let (folder, indices) = (Folder::new(), [255, 0, 200, 82, 240, 15]);
    let mut cut = indices.map(|index| Palette::Dos.colours()[usize::from(index)]).to_vec();
    folder.save_picture("a.png", &paletted(&cut, drawn(6, 1, |x, _| [x as u8])));
    folder.write("a.nml", "replace(3981, \"a.png\") { [0, 0, 6, 1, 0, 0, WHITE | ANIM] }");
    assert!(folder.run("build a.nml").1.contains("`grfc tiles repair a.png -o a.png`"));
    folder.quietly("tiles repair a.png -o a.png");
    folder.quietly("nmlc a.nml --quiet");
    assert_eq!(folder.load_picture("a.png").pixels, indices);

    cut.push([40, 90, 10]);
    folder.save_picture("b.png", &row(&cut));
    assert_snapshot!(folder.tiles_refuses(2, &["repair b.png -o b.png"]));
    folder.tiles("repair b.png -o c.png");
    let repaired = folder.load_picture("c.png").pixels;
    assert!(repaired[..6] == indices && !Palette::COMPANY[1].contains(&repaired[6]));
}
