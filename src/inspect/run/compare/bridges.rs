//! Compares the sprites of two bridges by what they show, whichever numbers each file has reserved for them.

use super::seen::Pictures;
use super::{Disagreement, Stop};
use crate::game::{BridgeSprite, ItemId};
use crate::inspect::run::choices::Game;
use crate::spec::{BASE_SPRITES, BRIDGE_TABLES, BRIDGES, BridgePart, BridgeTrack};
use rustc_hash::FxHashSet;

pub fn compare(games: [&Game; 2], pair: [ItemId; 2], pictures: &Pictures) -> Result<(), Stop> {
    let bridge = games[0].world.item(pair[0]).id;
    for (number, name) in BRIDGE_TABLES.into_iter().enumerate() {
        let differ = |about: String, shown| Err(Disagreement::new(Some(games[0].title(pair[0])), &about, shown).into());
        let tables = games.map(|game| game.world.bridge_table(bridge, number));
        let [Some(before), Some(after)] = tables else {
            if tables[0].is_some() == tables[1].is_some() {
                continue;
            }
            let whose = tables.map(|table| if table.is_some() { "its own" } else { "the game's" }.to_owned());
            return differ(format!("its sprites for the {name}"), whose);
        };
        for (&part, track) in BridgePart::of_table(number).iter().flat_map(|part| BridgeTrack::ALL.map(|it| (part, it)))
        {
            for place in (0..part.views()).map(|view| part.place(track, view)) {
                let entries = [before[place], after[place]];
                if !look_alike(games, entries, pictures) {
                    let about = format!("its `{}_{}` for the {name}", track.name(), part.name());
                    return differ(about, [0, 1].map(|side| shown(games[side], entries[side])));
                }
            }
        }
    }
    Ok(())
}

/// The record of the main file that is in the place of a reserved sprite.
fn own_record(game: &Game, number: u32) -> Option<u32> {
    let (grf, record) = game.world.replacement(number).filter(|_| number >= BASE_SPRITES)?;
    (grf == game.main).then_some(record)
}

fn look_alike(games: [&Game; 2], entries: [BridgeSprite; 2], pictures: &Pictures) -> bool {
    let are_same = |numbers: [u32; 2]| match [0, 1].map(|side| own_record(games[side], numbers[side])) {
        [Some(before), Some(after)] => pictures.are_same([before, after]),
        [None, None] => numbers[0] == numbers[1],
        _ => false,
    };
    // The game recolours by any palette, whether or not the bit for that is set.
    let [before, after] = entries.map(|entry| (entry.is_transparent(), entry.is_always_drawn()));
    are_same(entries.map(BridgeSprite::sprite))
        && (entries[0].sprite() == 0 || before == after && are_same(entries.map(BridgeSprite::palette)))
}

fn shown(game: &Game, entry: BridgeSprite) -> String {
    let name =
        |number| own_record(game, number).map_or(format!("the game's sprite {number}"), |it| format!("sprite {it}"));
    match (entry.sprite(), entry.palette()) {
        (0, _) => "none".to_owned(),
        (sprite, 0) => name(sprite),
        (sprite, palette) => format!("{} through {}", name(sprite), name(palette)),
    }
}

/// The records that the bridges show. The actions that bring them are compared through the bridges.
pub fn used_records(game: &Game) -> FxHashSet<u32> {
    let tables = (0..BRIDGES as u16).flat_map(|bridge| (0..BRIDGE_TABLES.len()).map(move |number| (bridge, number)));
    let entries = tables.filter_map(|(bridge, number)| game.world.bridge_table(bridge, number)).flatten();
    entries.flat_map(|entry| [entry.sprite(), entry.palette()]).filter_map(|number| own_record(game, number)).collect()
}
