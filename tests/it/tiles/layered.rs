//! What the layers of Aseprite's, GIMP's and Photoshop's files come to, by `tiles flatten` and `tiles layers`.

use super::layered_files::aseprite::{self, BACKGROUND, REFERENCE, VISIBLE, cel, layer};
use super::layered_files::{HOUSE_PSD, HOUSE_XCF, MODES, MODES_XCF, PsdLayer, psd, with_gimps_files};
use super::*;
use grfc::image::{Drawing, Palette};
use insta::assert_snapshot;

const CLEAR: [u8; 4] = [0; 4];
const SOLID_RED: [u8; 4] = [255, 0, 0, 255];
const SOLID_GREEN: [u8; 4] = [0, 255, 0, 255];
const SOLID_GREY: [u8; 4] = [128, 128, 128, 255];

#[track_caller]
fn flattened(folder: &Folder, path: &str) -> Image {
    folder.quietly(&format!("tiles flatten {path} -o out.png"));
    folder.load_picture("out.png")
}

#[track_caller]
fn pixels(folder: &Folder, path: &str) -> Vec<[u8; 4]> {
    flattened(folder, path).pixels.as_chunks().0.to_vec()
}

#[test]
fn layers_come_to_what_gimp_exports() {
    let folder = with_gimps_files();
    let same = [("", "house.png"), ("#+snow", "house-snow.png"), ("#ground,house,house/snow", "house-snow.png")];
    for (choice, export) in same.into_iter().chain([("#ground,walls,roof", "house.png"), ("#+snow,-snow", "house.png")])
    {
        let export = folder.load_picture(export);
        assert_eq!(flattened(&folder, &format!("house.xcf{choice}")), export, "{choice}");
        assert_eq!(flattened(&folder, &format!("house.psd{choice}")).in_palette(Palette::Dos), export, "{choice}");
    }
    let alone = flattened(&folder, "house.xcf#guides%2C%20old");
    assert_eq!(alone.pixels[..11], [184, 0, 0, 0, 0, 0, 0, 0, 0, 0, 184]);
}

#[test]
fn modes_masks_and_groups_are_mixed_as_in_gimp() {
    let folder = with_gimps_files();
    let exports = folder.load_picture("modes.png");
    for (mode, export) in MODES.iter().zip(exports.pixels.chunks(20 * exports.stride())) {
        let own = flattened(&folder, &format!("modes.xcf#+{mode}")).pixels;
        // GIMP's curve of light is an approximation, which tips a rounding now and then.
        let misses: Vec<_> =
            own.iter().zip(export).map(|(own, export)| own.abs_diff(*export)).filter(|&miss| miss > 0).collect();
        assert!(
            own.len() == export.len() && misses.len() <= 2 && misses.iter().all(|&miss| miss == 1),
            "{mode}: {misses:?}"
        );
    }
}

fn animation() -> Vec<u8> {
    let first = vec![
        aseprite::palette(&[GREEN; 300]),
        layer("body", VISIBLE, 0, 0, 0, 255),
        layer("extras", 0, 1, 0, 0, 0),
        layer("shade", VISIBLE, 0, 1, 1, 255),
        layer("glass", 0, 0, 1, 0, 128),
        layer("photo", VISIBLE | REFERENCE, 0, 0, 0, 255),
        layer("tint", 0, 0, 0, 12, 255),
        aseprite::tag("open", 1),
        cel(0, -1, &[SOLID_GREEN, SOLID_RED, SOLID_RED]),
        cel(2, 1, &[SOLID_GREY; 2]),
        cel(3, 0, &[SOLID_GREEN]),
        cel(4, 0, &[SOLID_GREEN; 4]),
        cel(5, 0, &[SOLID_GREEN; 4]),
    ];
    aseprite::file(32, 0, &[first, vec![cel(0, 3, &[SOLID_GREEN; 2])], vec![aseprite::linked_cel(0, 0)]])
}

#[test]
fn aseprite_has_frames_tags_groups_and_modes() {
    let folder = Folder::new();
    folder.write("a.aseprite", animation());
    let first = [SOLID_RED, SOLID_RED, CLEAR, CLEAR];
    assert_eq!(pixels(&folder, "a.aseprite"), first);
    assert_eq!(pixels(&folder, "a.aseprite#frame=3"), first);
    assert_eq!(pixels(&folder, "a.aseprite#frame=open"), [CLEAR, CLEAR, CLEAR, SOLID_GREEN]);
    assert_eq!(pixels(&folder, "a.aseprite#+extras"), [SOLID_RED, [128, 0, 0, 255], SOLID_GREY, CLEAR]);
    assert_eq!(pixels(&folder, "a.aseprite#+glass"), [[127, 128, 0, 255], SOLID_RED, CLEAR, CLEAR]);
    assert_eq!(pixels(&folder, "a.aseprite#glass"), [[0, 255, 0, 128], CLEAR, CLEAR, CLEAR]);
}

#[test]
fn aseprite_has_palettes_greys_and_maps_of_tiles() {
    let (folder, game) = (Folder::new(), Palette::Dos.colours());
    let indexed = |colours: &[Colour], flags| {
        let chunks =
            vec![aseprite::palette(colours), layer("a", flags, 0, 0, 0, 255), cel(0, 0, &[[0], [1], [2], [3]])];
        folder.write("a.ase", aseprite::file(8, 2, &[chunks]));
        flattened(&folder, "a.ase")
    };
    assert_eq!(indexed(game, VISIBLE).pixels, [0, 1, 0, 3]);
    assert_eq!(indexed(game, VISIBLE | BACKGROUND).pixels, [0, 1, 2, 3]);
    // In another palette, index 0 is a colour like any other.
    assert_eq!(indexed(&[RED, GREEN, WHITE, RED], VISIBLE).pixels, [SOLID_RED, SOLID_GREEN, CLEAR, SOLID_RED].concat());

    folder.write(
        "a.ase",
        aseprite::file(16, 0, &[vec![layer("a", VISIBLE, 0, 0, 0, 255), cel(0, 0, &[[128, 255], [9, 9]])]]),
    );
    assert_eq!(pixels(&folder, "a.ase"), [SOLID_GREY, [9; 4], CLEAR, CLEAR]);
    folder.write("a.ase", tile_map(&[1, 0]));
    assert_eq!(pixels(&folder, "a.ase"), [SOLID_RED, SOLID_GREEN, CLEAR, CLEAR]);
}

fn tile_map(tiles: &[u32]) -> Vec<u8> {
    let tileset = aseprite::tileset(&[CLEAR, CLEAR, SOLID_RED, SOLID_GREEN]);
    aseprite::file(32, 0, &[vec![tileset, layer("map", VISIBLE, 2, 0, 0, 255), aseprite::tile_map(0, tiles)]])
}

fn clipped() -> Vec<u8> {
    psd(&[
        PsdLayer { opacity: 51, ..PsdLayer::new("base", [SOLID_RED, SOLID_RED, CLEAR, SOLID_RED]) },
        PsdLayer { is_clipped: true, mask: Some([0, 255]), ..PsdLayer::new("paint", [SOLID_GREEN; 4]) },
        PsdLayer { is_clipped: true, mode: b"mul ", ..PsdLayer::new("shade", [CLEAR, CLEAR, SOLID_GREY, SOLID_GREY]) },
    ])
}

#[test]
fn photoshop_has_clipping_masks_and_fill() {
    let folder = Folder::new();
    folder.write("a.psd", clipped());
    assert_eq!(pixels(&folder, "a.psd"), [[255, 0, 0, 51], [0, 255, 0, 51], CLEAR, [0, 128, 0, 51]]);
    assert_eq!(pixels(&folder, "a.psd#-base"), [CLEAR; 4]);

    let with = |block| {
        folder.write(
            "a.psd",
            psd(&[PsdLayer { block: Some(block), mode: b"diss", ..PsdLayer::new("a", [SOLID_RED; 4]) }]),
        );
        pixels(&folder, "a.psd")[0]
    };
    assert_eq!(with((b"iOpa", &[0; 4])), CLEAR);
    assert_eq!(with((b"lfx2", b"enabbool\0")), SOLID_RED);
    assert_eq!(with((b"lfx2", b"masterFXSwitchbool\0enabbool\x01")), SOLID_RED);
}

#[test]
fn the_layers_are_listed_as_a_choice_spells_them() {
    let folder = with_gimps_files();
    folder.write("a.ase", animation());
    assert_snapshot!(
        ["house.xcf", "house.psd", "a.ase"].map(|file| folder.tiles(&format!("layers {file}"))).join("\n")
    );
}

#[test]
fn what_cannot_be_drawn_or_chosen_is_named() {
    let folder = with_gimps_files();
    let red = || PsdLayer::new("lamp", [SOLID_RED; 4]);
    folder.write("a.ase", animation()).write("flipped.ase", tile_map(&[1 << 31 | 1]));
    let faint = vec![aseprite::palette(&STANDARD), layer("glass", VISIBLE, 0, 0, 0, 99), cel(0, 1, &[[1]])];
    folder.write("faint.ase", aseprite::file(8, 0, &[faint]));
    folder.write("glow.psd", psd(&[PsdLayer { opacity: 0, block: Some((b"lfx2", b"enabbool\x01")), ..red() }]));
    folder.write("levels.psd", psd(&[PsdLayer { block: Some((b"levl", b"")), ..red() }]));
    folder.write("mode.psd", psd(&[red(), PsdLayer { mode: b"sLit", ..red() }]));
    folder.write("scatter.psd", psd(&[PsdLayer { mode: b"diss", opacity: 99, ..red() }]));
    let edited = |file: &[u8], at: usize, bytes: &[u8]| [&file[..at], bytes, &file[at + bytes.len()..]].concat();
    folder.write("deep.psd", edited(HOUSE_PSD, 23, &[16])).write("deep.xcf", edited(MODES_XCF, 29, &[250]));
    folder
        .write("huge.xcf", edited(HOUSE_XCF, 14, &[0, 1, 0, 0, 0, 1, 0, 0]))
        .write("new.xcf", edited(HOUSE_XCF, 10, b"099"));
    folder.write("cut.xcf", &HOUSE_XCF[..HOUSE_XCF.len() - 300]).write("flat.psd", folder.read("house.png"));
    let groups = (0..40).map(|depth| layer("g", VISIBLE, 1, depth, 0, 255));
    folder.write("nested.ase", aseprite::file(32, 0, &[groups.collect()]));
    let paths = "house.xcf#snov house.xcf#-roof/house house.xcf#frame=2 a.ase#frame=0 a.ase#frame=opem a.ase#frame=1,frame=2 \
                 modes.xcf#+glow a.ase#tint a.ase#photo flipped.ase faint.ase glow.psd levels.psd mode.psd scatter.psd \
                 deep.psd deep.xcf huge.xcf new.xcf cut.xcf nested.ase flat.psd#snow absent.xcf#snow";
    let lines: Vec<_> = paths.split_whitespace().map(|path| format!("flatten {path} -o out.png")).collect();
    let said = folder.tiles_refuses(1, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let errors: Vec<_> = said.lines().filter(|line| line.starts_with("error")).collect();
    assert!(errors[errors.len() - 1].contains("cannot read `absent.xcf`"));
    assert_snapshot!(errors[..errors.len() - 1].join("\n"));
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let mut random = fastrand::Rng::with_seed(22);
    let files = [HOUSE_XCF, HOUSE_PSD, MODES_XCF, &animation(), &tile_map(&[1, 0]), &clipped()].map(<[u8]>::to_vec);
    let mut refused = 0;
    for (round, file) in files.iter().cycle().take(1200).enumerate() {
        let mut file = file.clone();
        if round % 7 == 0 {
            file.truncate(random.usize(..file.len()));
        } else {
            // The size of the canvas is left alone, since a large one takes long to fill.
            (0..3).for_each(|_| *random.choice(&mut file[26..]).unwrap() = [0, 255, random.u8(..)][random.usize(..3)]);
        }
        refused += usize::from(Drawing::parse(file).and_then(|drawing| drawing.flatten("")).is_err());
    }
    assert!((200..1000).contains(&refused), "{refused}");
}
