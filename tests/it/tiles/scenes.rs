//! `tiles render`.

use super::banks::SIDECAR;
use super::*;
use insta::assert_snapshot;
use std::path::Path;

/// `version-1.bank`: tile 0 is a small hook, tile 1 is solid but for a corner. Index 1 is red, or green in palette 1.
fn with_bank() -> Folder {
    let (folder, mut payload) = (Folder::new(), vec![0; 34816]);
    (0..8).for_each(|row| payload[row * 128 + 4..][..4].fill(0x11));
    (payload[0], payload[1], payload[128], payload[4]) = (0x11, 0x20, 0x10, 0x01);
    payload[32768..][..6].copy_from_slice(&[0x1F, 0xF8, 0x00, 0xF8, 0xFF, 0xFF]);
    payload[32800..][..6].copy_from_slice(&[0x1F, 0xF8, 0xE0, 0x07, 0xFF, 0xFF]);
    folder.write("version-1.bank", payload).write("version-1.bank.json", SIDECAR);
    folder
}

fn rendered(folder: &Folder, scene: &str) -> Image {
    folder.write("scene.toml", scene).quietly("tiles render scene.toml -o out.png");
    folder.load_picture("out.png")
}

fn sprite(keys: &str) -> String {
    format!("[[sprite]]\nbank = 'version-1.bank'\ntile = 1\nx = 0\ny = 0\n{keys}\n")
}

#[test]
fn a_scene_of_version_1_is_drawn_as_ever() {
    let folder = with_bank();
    folder.write("version-1.map", include_str!("fixtures/version-1.map"));
    let scene = include_str!("fixtures/version-1.toml");
    let frame = rendered(&folder, scene);
    assert_eq!((frame.width, frame.height), (320, 180));
    assert_eq!(rendered(&folder, &format!("\u{FEFF}{}", scene.lines().collect::<Vec<_>>().join("\r\n"))), frame);
    let mut colours = vec![at(&frame, 0, 179)];
    let mut letter = |colour| {
        colours.extend((!colours.contains(&colour)).then_some(colour));
        char::from(b".ABCDEFG"[colours.iter().position(|&known| known == colour).unwrap()])
    };
    let rows: Vec<String> = (0..26).map(|y| (0..90).map(|x| letter(at(&frame, x, y))).collect()).collect();
    assert_snapshot!(format!("{}\n{colours:02X?}", rows.join("\n")));
}

#[test]
fn depth_goes_by_layer_then_priority_then_order() {
    let folder = with_bank();
    let layer = "[[layer]]\nbank = 'version-1.bank'\ncells = '1'\n";
    let green_on_top = [
        sprite("") + &sprite("palette = 1"),
        sprite("palette = 1\npriority = 1") + &sprite(""),
        sprite("palette = 1\nlayer = 1") + &sprite("layer = 0\npriority = 9"),
        sprite("palette = 1\nlayer = 0") + layer,
        sprite("layer = 0\npriority = 9") + layer + layer + "palette = 1",
        sprite("") + "[hud]\nbank = 'version-1.bank'\ncells = '1:1'",
    ];
    green_on_top.iter().for_each(|scene| assert_eq!(at(&rendered(&folder, scene), 4, 4), GREEN, "{scene}"));
}

#[test]
fn the_scene_fade_spares_the_hud_and_the_hud_fade_does_not() {
    let folder = with_bank();
    let faded = |fade| {
        let frame =
            rendered(&folder, &format!("background = '#FFFFFF'\n{fade}\n[hud]\nbank = 'version-1.bank'\ncells = '1'"));
        [at(&frame, 4, 4), at(&frame, 20, 20)]
    };
    assert_eq!(faded("scene_fade = { level = 31 }"), [RED, WHITE]);
    assert_eq!(faded("scene_fade = { level = 0, colour = '#0000FF' }"), [RED, BLUE]);
    assert_eq!(faded("hud_fade = { level = 16 }"), [[132, 0, 0], [132, 130, 132]]);
}

#[test]
fn the_sample_has_the_bank_that_its_art_gives_and_renders() {
    let (folder, sample) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/tile-scene"));
    for name in ["sheet.png", "palettes.png", "world.bank", "world.bank.json", "ground.map", "scene.toml", "storm.toml"]
    {
        folder.write(&format!("art/{name}"), fs::read(sample.join(name)).unwrap());
    }
    folder.quietly("tiles bank pack art/sheet.png --palettes art/palettes.png --tile-size 16 -o new.bank");
    assert!(folder.read("new.bank") == folder.read("art/world.bank"));
    folder.quietly("tiles render art/scene.toml -o frame.png --scale 2");
    let frame = folder.load_picture("frame.png");
    assert_eq!((frame.width, frame.height, at(&frame, 16, 16)), (640, 360, [0xDE, 0x3C, 0x4A]));
    folder.quietly("tiles render art/storm.toml -o flash.png --frame 50");
    assert_eq!(at(&folder.load_picture("flash.png"), 100, 100), WHITE);
}

#[test]
fn every_mistake_of_a_scene_is_shown_in_its_place() {
    let folder = with_bank();
    let scene = "background = 'blue'\nscene_fade = { level = 32 }\n\
        [[layer]]\nbank = 'version-1.bank'\ncells = '''\n1 1024 1\n1 1:64 1x\n1 1\n'''\n\
        [[layer]]\nbank = 'version-1.bank'\nmap = 'bad.map'\n\
        [[layer]]\nbank = 'version-1.bank'\n\
        [hud]\nbank = 'version-1.bank'\ncells = ' '\nscroll = [1, 1]\n";
    folder.write("bad.toml", scene.to_owned() + &sprite("layer = 4\npalette = -1")).write("bad.map", "1 1\r\n1 1hh");
    folder.write("typo.toml", sprite("flipx = true")).write("new.toml", "version = 2\ncamera = [0, 0]");
    folder.write("crowd.toml", sprite("").repeat(513));
    let lines = ["bad", "typo", "new", "crowd"].map(|name| format!("render {name}.toml -o out.png"));
    assert_snapshot!(folder.tiles_refuses(1, &lines.each_ref().map(String::as_str)));
}

#[test]
fn a_scene_over_time_is_an_animated_png() {
    let folder = with_bank();
    folder
        .write("scene.toml", include_str!("fixtures/version-1-moving.toml"))
        .quietly("tiles render scene.toml -o all.png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("all.png"))).read_info().unwrap();
    assert_eq!(reader.info().animation_control.map(|control| (control.num_frames, control.num_plays)), Some((8, 0)));
    let mut describe = |number: u32| {
        folder.quietly(&format!("tiles render scene.toml -o one.png --frame {number}"));
        let (frame, mut pixels) = (folder.load_picture("one.png"), vec![0; 320 * 180 * 3]);
        reader.next_frame(&mut pixels).unwrap();
        assert!(pixels == frame.pixels && reader.info().frame_control.unwrap().delay_den == 10);
        let edge = (0..16).find(|&x| at(&frame, x, 100) != at(&frame, 0, 100));
        let [layer, sprite, hud] =
            [(1, 100), (3 * number + 7, 10 * number + 4), (52, 4)].map(|(x, y)| at(&frame, x, y));
        format!("{number}: edge {edge:?}, layer {layer:02X?}, sprite {sprite:02X?}, HUD {hud:02X?}\n")
    };
    assert_snapshot!((0..8).map(&mut describe).collect::<String>());
}

#[test]
fn mistakes_in_time_are_named() {
    let folder = with_bank();
    folder.write("long.toml", "frames = 3600").write("none.toml", "frames = 0\nfps = 500");
    let effects = "frames = 4\n[[fade]]\nstart = 4\nlength = 0\nto = 32\n[[swap]]\npalette = 64\nwith = []\n";
    folder.write("wrong.toml", effects.to_owned() + &sprite("speed = [nan, 0]"));
    let usage =
        ["render long.toml -o a.bmp", "render long.toml -o a.png --scale 3", "render long.toml -o a.png --frame 3600"];
    let faults = folder.tiles_refuses(1, &["render none.toml -o a.png", "render wrong.toml -o a.png"]);
    assert_snapshot!(faults + &folder.tiles_refuses(2, &usage));
}
