//! Bridges: their properties, and the tables that their `graphics` blocks fill.

use super::game::Game;
use super::{HEADER, built, project, refused};
use insta::assert_snapshot;

/// A sprite set of so many different sprites.
fn set(name: &str, count: usize) -> String {
    let sprites: Vec<_> = (0..count).map(|left| format!("[{left}, 0, 8, 8, 0, 0]")).collect();
    format!("spriteset({name}, \"sheet.png\") {{ {} }}\n", sprites.join(" "))
}

fn bridge(sets: &[(&str, usize)], graphics: &str) -> String {
    let sets: String = sets.iter().map(|&(name, count)| set(name, count)).collect();
    format!("{sets}item(FEAT_BRIDGES, span, 3) {{ graphics {{ {graphics} }} }}")
}

fn dumped(source: &str) -> String {
    let (status, said) = project(&format!("{HEADER}\n{source}")).run("dump test.nml --item span");
    assert_eq!(status, 0, "{said}");
    said
}

/// The sprite and the palette at each place of the tables, as the game has them after loading.
fn loaded(source: &str, parameters: &[i32]) -> (Vec<[u16; 2]>, u16) {
    let game = Game::load(&built(source), parameters);
    let action = |start: &[u8]| game.actions.iter().rfind(|action| action.starts_with(start));
    let first_own = action(&[0x0A]).map_or(0, |replace| u16::from_le_bytes([replace[3], replace[4]]));
    let places = action(&[0x00, 0x06]).map_or(&[][..], |tables| &tables[10..]).as_chunks().0.iter();
    (places.map(|&[a, b, c, d]| [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])]).collect(), first_own)
}

#[test]
fn every_property_is_written() {
    assert_snapshot!(dumped(
        "const EDGES = bitmask(BRIDGE_PILLAR_EDGE_NW, BRIDGE_PILLAR_EDGE_SE);
        item(FEAT_BRIDGES, span, 12) { property {
            name: string(STR_NAME); rail_name: string(STR_OTHER); road_name: string(STR_NAME);
            year_available: 1830; min_length: 1; max_length: 9; speed_limit: 50 mph; cost_factor: 300;
            flags: bitmask(BRIDGE_FLAG_NO_FAR_PILLARS);
            pillars: [[EDGES, 0], [0, EDGES], [0, 0], [0, 0], [bitmask(BRIDGE_PILLAR_CORNER_N), 1], [0, 0]];
        } }"
    ));
}

#[test]
fn sprites_go_by_piece_direction_and_track() {
    let sets = [("deck", 2), ("arches", 12), ("many", 20)];
    let graphics = "road_back: [2548, 2547]; back: deck; front: arches; head: many(4); maglev_head: many(12);
        pillars: [many(0), 0, 0, 0, [many(1), 0], deck];";
    assert_snapshot!(dumped(&bridge(&sets, graphics)));
}

#[test]
fn the_game_finds_the_sprites_that_were_put_in_its_reserved_numbers() {
    let graphics = "back: deck; monorail_front: rails(2); head: ramps; palette: PALETTE_STRUCT_RED;";
    let (places, first) = loaded(&bridge(&[("deck", 2), ("rails", 4), ("ramps", 8)], graphics), &[]);
    assert!(first > 4895, "{first} is one of the game's own");
    // The two rails that nothing names are left out, so the ramps start at 4.
    let red = |offset: u16| [(first + offset) | 0x8000, 798];
    assert_eq!(places.len(), 7 * 32);
    assert_eq!(places[..8], [red(0), [0, 0], [0, 0], [0, 0], red(1), [0, 0], [0, 0], [0, 0]]);
    assert_eq!(places[5 * 32 + 16..][..6], [red(0), red(2), [0, 0], [0, 0], red(1), red(3)]);
    assert_eq!(places[6 * 32 + 24..], (4..12).map(red).collect::<Vec<_>>());
}

#[test]
fn a_setting_can_choose_sprites_and_a_palette() {
    let source = bridge(&[], "back: [2546, 2545]; pillars: [param[0], param[0] + 1]; palette: 795 + param[1];");
    assert_eq!(loaded(&source, &[2551, 2]).0[2], [2551 | 0x8000, 797]);
    assert_eq!(loaded(&source, &[2551, 2]).0[6], [2552 | 0x8000, 797]);
    assert_eq!(loaded(&source, &[0, 0]).0[2][0], 0);
}

#[test]
fn a_condition_that_holds_only_in_the_last_stage_of_loading_still_gets_reserved_sprites() {
    let item = "item(FEAT_BRIDGES, span, 3) { graphics { head: ramps; } }";
    let source = format!("{}if (loading_stage == LOADING_STAGE_ACTIVATE && param[0]) {{ {item} }}", set("ramps", 8));
    let (places, first) = loaded(&source, &[1]);
    assert!(first > 4895, "{first} is one of the game's own");
    assert_eq!((places.len(), places[7]), (32, [first + 7, 0]));
    assert_eq!(loaded(&source, &[0]), (Vec::new(), 0));
}

#[test]
fn mistakes_are_named() {
    let blocks = [
        "",
        "front: two;",
        "rail_back: two;",
        "back: [two, two, two, 0, two, two];",
        "back: three; head: two;",
        "back: [two, two, two];",
        "back: 2545; front: [two, two(1)];",
        "back: three(2); front: two(param[0]);",
        "back: [20000, \"deck\"];",
        "back: choice;",
        "bak: two; default: two;",
    ];
    let items = blocks.map(|block| format!("item(FEAT_BRIDGES) {{ graphics {{ {block} }} }}\n")).concat();
    let others = "item(FEAT_BRIDGES) { property { pillars: [[1, 2]]; } while (param[0]) { graphics { back: two; } } }";
    let sets = set("two", 2) + &set("three", 3) + "switch (FEAT_TRAINS, SELF, choice, cargo_count) { 0: two; three; }";
    assert_snapshot!(refused(&format!("{HEADER}\n{sets}\n{items}{others}")));
}

#[test]
fn running_two_files_compares_the_pictures_and_not_their_numbers() {
    let compared = |sets: &[(&str, usize)], graphics: &str| {
        let folder = project("");
        folder.write("a.grf", built(&bridge(&[("deck", 2), ("ramps", 8)], "back: deck; head: ramps;")));
        folder.write("b.grf", built(&bridge(sets, graphics))).run("diff --run a.grf b.grf")
    };
    // Every set here starts with the same sprites.
    assert_eq!(compared(&[("all", 8)], "back: all(0); head: all;").0, 0);
    assert_snapshot!(compared(&[("all", 8)], "back: all(0); road_back: all(1); head: all;").1);
}
