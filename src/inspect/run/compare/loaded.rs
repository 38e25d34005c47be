//! Compares what two games hold once they are loaded: messages, items, properties and the purchase list.

use super::seen::Pictures;
use super::{Disagreement, Stop, bridges};
use crate::game::{ENGLISH, Item, ItemId, Level, Stored, Text, set_bits};
use crate::grf::actions::{Action, Raw, decode};
use crate::inspect::run::choices::Game;
use crate::inspect::run::label_text;
use crate::spec::{Aspect, BASE_SPRITES, Encoding, Feature, Property, language_code};
use std::collections::{BTreeMap, BTreeSet};

fn agree<T: PartialEq>(
    values: [T; 2],
    item: impl FnOnce() -> Option<String>,
    about: &str,
    show: impl Fn(&T) -> String,
) -> Result<(), Stop> {
    if values[0] == values[1] {
        Ok(())
    } else {
        Err(Disagreement::new(item(), about, values.each_ref().map(show)).into())
    }
}

/// Gives the items of both, in pairs.
pub fn compare(games: &[Game; 2], pictures: &Pictures) -> Result<Vec<[ItemId; 2]>, Stop> {
    let games = games.each_ref();
    let or_none = |list: &Vec<String>| if list.is_empty() { "nothing".to_owned() } else { list.join("; ") };
    agree(games.map(shown_messages), || None, "what the game says while loading", or_none)?;
    agree(games.map(|game| game.is_active()), || None, "whether it is active", bool::to_string)?;
    let costs = games.map(|game| BTreeMap::from_iter(&game.world.grfs[game.main].base_costs));
    agree(costs, || None, "the base costs", |costs| format!("{costs:?}"))?;

    let pairs = pairs(games)?;
    let has_same_tables = have_same_tables(games);
    let languages = languages(games);
    for &pair in pairs.iter().filter(|pair| games[0].world.item(pair[0]).grf.is_some()) {
        compare_item(games, pair, &languages, has_same_tables)?;
        if games[0].world.item(pair[0]).feature == Feature::Bridges {
            bridges::compare(games, pair, pictures)?;
        }
    }
    let order =
        games.map(|game| Vec::from_iter(game.world.purchase_order.iter().map(|&id| game.world.vehicles[id].item.id)));
    if let Some(place) = order[0].iter().zip(&order[1]).position(|(before, after)| before != after) {
        let shown = games.map(|game| {
            format!("has {} in place {}", game.title(ItemId::Vehicle(game.world.purchase_order[place])), place + 1)
        });
        return Err(Disagreement::new(None, "the order of the purchase list", shown).into());
    }
    compare_replacements(games, pictures)?;
    Ok(pairs)
}

/// In the order of their features and ids.
fn pairs(games: [&Game; 2]) -> Result<Vec<[ItemId; 2]>, Stop> {
    let items = games.map(|game| {
        let key = |id| (game.world.item(id).feature, game.world.item(id).grf.is_some(), game.world.item(id).id);
        let mut items = Vec::from_iter(game.world.items().map(|id| (key(id), id)));
        items.sort_by_key(|item| item.0);
        items.dedup_by_key(|item| item.0);
        items
    });
    let has_same_keys = items[0].iter().map(|item| item.0).eq(items[1].iter().map(|item| item.0));
    for (side, other) in [(0, 1), (1, 0)].into_iter().filter(|_| !has_same_keys) {
        let is_lacking = |key| items[other].binary_search_by_key(key, |item| item.0).is_err();
        if let Some(&(_, id)) = items[side].iter().rfind(|(key, _)| is_lacking(key) && (key.1 || side == 0)) {
            let shown = [0, 1]
                .map(|index| if index == side { "has it" } else { "lacks it, or leaves it to the game" }.to_owned());
            return Err(Disagreement::new(Some(games[side].title(id)), "whether it exists", shown).into());
        }
    }
    agree(items.each_ref().map(Vec::len), || None, "the number of the game's own items", usize::to_string)?;
    Ok(items[0].iter().zip(&items[1]).map(|(before, after)| [before.1, after.1]).collect())
}

/// Whether a number stands for the same cargo, track type or badge in both.
fn have_same_tables(games: [&Game; 2]) -> bool {
    let [before, after] = games.map(|game| {
        let world = &game.world;
        let cargos = Vec::from_iter(world.cargos.ids().map(|id| (id, world.cargos[id].label)));
        let tracks = [&world.rails, &world.roads].map(|all| Vec::from_iter(all.ids().map(|id| (id, all[id].label))));
        (cargos, tracks, Vec::from_iter(world.badges.labels()))
    });
    before == after
}

fn shown_messages(game: &Game) -> Vec<String> {
    let shown = game.world.messages.iter().filter(|message| message.level > Level::Logged);
    shown
        .map(|message| format!("{:?}: {}", message.level, message.text.replace(&game.files[0].name, "the NewGRF")))
        .collect()
}

/// English first, and then each language that either has a text in.
pub fn languages(games: [&Game; 2]) -> Vec<u8> {
    let all = ascending(games.iter().flat_map(|game| game.world.strings.each()).map(|string| string.1));
    [ENGLISH].into_iter().chain(all.filter(|&language| language != ENGLISH)).collect()
}

/// Each of the numbers once.
fn ascending(numbers: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    let mut words = [0u64; 4];
    numbers.for_each(|number| words[usize::from(number / 64)] |= 1 << (number % 64));
    (0..4).flat_map(move |word| set_bits(words[usize::from(word)]).map(move |bit| 64 * word + bit))
}

pub fn in_language(language: u8, text: &str) -> String {
    match language_code(language).filter(|_| language != ENGLISH) {
        Some(code) => format!("{text:?} in {code}"),
        None => format!("{text:?}"),
    }
}

fn compare_item(games: [&Game; 2], pair: [ItemId; 2], languages: &[u8], has_same_tables: bool) -> Result<(), Stop> {
    let (sides, title) =
        ([0, 1].map(|side| (games[side], games[side].world.item(pair[side]))), || Some(games[0].title(pair[0])));
    let texts = |about: &str, texts: [Text; 2]| {
        if texts[0] == texts[1] && games[0].world.strings.is_same(texts[0], &games[1].world.strings) {
            return Ok(());
        }
        languages.iter().try_for_each(|&language| {
            let written = [0, 1].map(|side| games[side].world.text(texts[side], language, sides[side].1.grf, &[]));
            agree(written, title, about, |text| in_language(language, text))
        })
    };
    texts("its name", sides.map(|side| side.1.name))?;
    if !(has_same_tables && have_same_numbers(games, pair)) {
        let [before, after] = [0, 1].map(|side| derived(games[side], pair[side]));
        for (before, after) in before.iter().zip(&after) {
            agree([&before.1, &after.1], title, before.0, ToString::to_string)?;
        }
    }
    let feature = sides[0].1.feature;
    let numbers = ascending(sides.iter().flat_map(|side| &side.1.properties).map(|property| property.0));
    for row in numbers.filter_map(|number| feature.property_by_number(number)).filter(|row| !is_derived(row)) {
        let values = [0, 1].map(|side| stored(games[side], pair[side], sides[side].1, row));
        match (row.encoding, &values) {
            (Encoding::String(_) | Encoding::StationString(_), [Some(Ok(before)), Some(Ok(after))]) => {
                let ids = [*before, *after];
                texts(
                    row.name,
                    [0, 1].map(|side| Text::of_id(games[side].world.grfs[games[side].main].id, ids[side] as u16)),
                )?;
            }
            _ => agree(values, title, row.name, |value| match value {
                Some(Ok(number)) => number.to_string(),
                Some(Err(bytes)) => format!("{bytes:02X?}"),
                None => "not set".to_owned(),
            })?,
        }
    }
    Ok(())
}

/// A property's number, or else its bytes.
fn stored<'g>(game: &'g Game, id: ItemId, item: &Item, row: &Property) -> Option<Result<u32, &'g [u8]>> {
    if let (ItemId::Vehicle(id), Some(aspect)) = (id, row.aspect) {
        // A speed and a weight are each spread over several properties, and count as a whole.
        let aspect = match aspect {
            Aspect::Speed => Aspect::FineSpeed,
            Aspect::WeightHighByte => Aspect::Weight,
            Aspect::ShortIntroduction => Aspect::Introduction,
            other => other,
        };
        if let Some(value) = game.world.vehicles[id].value(aspect) {
            return Some(Ok(value));
        }
    }
    Some(match item.property(row.number?)? {
        Stored::Number(number) => Ok(number),
        // Layouts start with their count and a size, which the game does not go by.
        Stored::Bytes(bytes) if row.aspect == Some(Aspect::TileLayouts) => {
            Err(game.world.bytes[bytes].get(5..).unwrap_or_default())
        }
        Stored::Bytes(bytes) => Err(&game.world.bytes[bytes]),
    })
}

/// Whether a property holds places in a table or the like, so that only what follows from it can be compared.
fn is_derived(row: &Property) -> bool {
    use Aspect::*;
    matches!(
        row.aspect,
        Some(
            Name | CallbackMask(_)
                | Badges
                | BridgeTables
                | TrackType
                | TrackTypes
                | DefaultCargo
                | RefitMask
                | AllowedCargos
                | ForbiddenCargos
                | Produced
                | Accepted
                | SortBefore
                | SpriteLayouts
                | CopiedSpriteLayouts
        )
    )
}

/// Whether two vehicles have the same numbers for all that [`derived`] would spell out, which takes much longer.
fn have_same_numbers(games: [&Game; 2], pair: [ItemId; 2]) -> bool {
    let [before, after] = [0, 1].map(|side| {
        let ItemId::Vehicle(id) = pair[side] else { return None };
        let vehicle = &games[side].world.vehicles[id];
        Some((&vehicle.item.badges, &vehicle.unsold, vehicle.cargo, vehicle.refits, vehicle.tracks))
    });
    before.is_some() && before == after
}

/// What follows from those properties, by labels.
fn derived(game: &Game, id: ItemId) -> Vec<(&'static str, String)> {
    let (world, item) = (&game.world, game.world.item(id));
    let cargos = |cargos: &mut dyn Iterator<Item = u8>| {
        format!("{:?}", Vec::from_iter(cargos.map(|cargo| game.cargo_label(cargo))))
    };
    let badges =
        BTreeSet::from_iter(item.badges.iter().map(|&badge| String::from_utf8_lossy(world.badges.label(badge))));
    let mut all = vec![("its badges", format!("{badges:?}"))];
    match id {
        ItemId::Vehicle(id) => {
            let vehicle = &world.vehicles[id];
            let tracks = set_bits(vehicle.tracks).map(|track| label_text(world.tracks(item.feature)[track].label));
            all.extend([
                (
                    "whether it is sold",
                    vehicle.unsold.as_ref().map_or("it is".to_owned(), |unsold| game.why_unsold(vehicle, unsold)),
                ),
                ("its default cargo", cargos(&mut vehicle.cargo.into_iter())),
                ("what it can be refitted to", cargos(&mut set_bits(vehicle.refits))),
                ("its track type", format!("{:?}", Vec::from_iter(tracks))),
            ]);
        }
        ItemId::Industry(index) => {
            let industry = &world.industries[index];
            all.push(("what it accepts", cargos(&mut industry.accepted.iter().flatten().copied())));
            all.push(("what it produces", cargos(&mut industry.produced.iter().flatten().copied())));
        }
        _ => {}
    }
    all
}

/// What an action that the model does not follow gives: its kind and two numbers.
type Replaced = (u8, u32, u32);

/// For each replaced sprite, glyph and sound its record, and for each Action F also its bytes.
fn replacements(game: &Game) -> BTreeMap<Replaced, (u32, Vec<u8>)> {
    let (grf, records, mut all) = (&game.world.grfs[game.main], &game.files[0].records, BTreeMap::new());
    for (record, raw) in (0..).zip(records).filter(|&(record, _)| grf.reached[record as usize]) {
        let &Raw::Pseudo(&[kind @ (0x05 | 0x0A | 0x0F | 0x11 | 0x12), ..]) = raw else { continue };
        let bytes = game.world.action_bytes(game.main, records, record);
        // Each with what it replaces, the first number and the count.
        let runs = match decode(bytes, grf.grf_version, &[]).action {
            Action::ReplaceBase(runs) => runs.iter().map(|(count, first)| (0, first.value, count.value)).collect(),
            Action::Glyphs(runs) => runs.iter().map(|run| (run.font.value, run.first.value, run.count.value)).collect(),
            Action::ReplaceAdded { kind, count, offset } => {
                vec![(kind.value & 0x7F, offset.map_or(0, |it| it.value), count.value)]
            }
            Action::Sounds(count) => vec![(0, all.range((kind, 0, 0)..(kind + 1, 0, 0)).count() as u32, count.value)],
            Action::TownNames { id, names, parts } => {
                let mut bytes = bytes.to_vec();
                // The game ignores the highest bit of a language.
                names.iter().for_each(|(language, _)| bytes[language.at as usize] &= 0x7F);
                // It makes no difference which random bits choose from a single name.
                let needless =
                    parts.iter().filter(|part| part.choices.len() == 1).flat_map(|part| [part.first_bit, part.bits]);
                needless.for_each(|field| bytes[field.at as usize] = 0);
                all.insert((kind, 0, id.value & 0x7F), (record, bytes));
                continue;
            }
            _ => continue,
        };
        let replaced =
            runs.into_iter().flat_map(|(what, first, count)| (first..first + count).map(move |it| (kind, what, it)));
        all.extend(replaced.zip((record + 1..).map(|sprite| (sprite, Vec::new()))));
    }
    // Those that bridges can show are compared through the bridges.
    let has_bridges = !bridges::used_records(game).is_empty();
    all.retain(|&(kind, _, number), _| !has_bridges || kind != 0x0A || number < BASE_SPRITES);
    all
}

fn compare_replacements(games: [&Game; 2], pictures: &Pictures) -> Result<(), Stop> {
    let all = games.map(replacements);
    for key in all[0].keys().chain(all[1].keys().filter(|key| !all[0].contains_key(key))) {
        let found = all.each_ref().map(|all| all.get(key));
        let is_same = match found {
            [Some(before), Some(after)] if before.1.is_empty() => pictures.are_same([before.0, after.0]),
            [Some(before), Some(after)] => before.1 == after.1,
            _ => false,
        };
        if !is_same {
            let shown =
                found.map(|found| found.map_or("has no more".to_owned(), |found| format!("see sprite {}", found.0)));
            return Err(Disagreement::new(None, "a replaced sprite, a sound or a town name", shown).into());
        }
    }
    Ok(())
}
