//! The page that holds all that it shows. Its data lie in batches, which the browser reads only when they are wanted.

use super::facts::{Details, Fact, details};
use super::listing::{Entry, entry, is_unsold, key_of, listed};
use super::page::catalogue_page;
use super::reach::SpriteReach;
use super::sprites::SpriteRows;
use super::{Exhibit, Picture, controls, json, pose_in_list};
use crate::game::{ItemId, Runner, Situation};
use crate::grf::actions::{self, Action, Role};
use crate::inspect::render::Renderer;
use crate::inspect::run::Game;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde_json::json;

/// How many items, or how many pictures, a batch has.
const BATCH_LENGTH: usize = 32;
/// The items' own sprites are in the page if they are no more than this many, and take no more of the .grf.
const MAX_SPRITES: usize = 20_000;
const MAX_SPRITE_BYTES: usize = 4 << 20;
/// In a set of more items than this, a variant has only its picture from the purchase list.
const MANY_ITEMS: usize = 2000;
/// An item gets no further views once its pictures take this much.
const ITEM_BYTES: usize = 64 << 10;

/// All that the page has of one item.
struct Card {
    entry: Entry,
    details: Details,
    thumbnail: Option<Picture>,
    views: Vec<(String, Picture)>,
    more_views: usize,
    sprites: Vec<[u32; 2]>,
    /// The other games that have it, if the usual one does not.
    games: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sheet {
    #[serde(flatten)]
    details: Details,
    /// The title and the number of each picture.
    views: Vec<(String, usize)>,
    more_views: usize,
}

/// The page, in parts. `game` is that of the exhibit's own choices. It fails only for a damaged base set.
pub fn catalogue(exhibit: &Exhibit, game: &Game, has_all_sprites: bool) -> Result<Vec<String>, String> {
    let (renderer, items) = (exhibit.renderer(game)?, listed(game));
    let mut rows = SpriteRows::new(&exhibit.grfs[exhibit.choices.main]);
    let sprite_count = rows.sprite_count();
    if !has_all_sprites && !items.is_empty() {
        exhibit.thin_out(&mut rows);
    }
    let left_out = sprite_count - rows.sprite_count();
    let maker = Maker { exhibit, is_large: items.len() > MANY_ITEMS, wants_sprites: left_out == 0 };
    let cards = maker.all_cards(&renderer, &items)?;

    let mut pictures = IndexSet::<Picture, FxBuildHasher>::default();
    let mut keep = |picture| pictures.insert_full(picture).0;
    // The pictures of the list lie together, so that opening the page reads few batches.
    let thumbnails: Vec<_> = cards.iter().map(|card| card.thumbnail.clone().map(&mut keep)).collect();
    let (mut entries, mut sheets, mut uses) = (Vec::new(), Vec::new(), Vec::new());
    for Card { entry, details, views, more_views, sprites, .. } in cards {
        let views = views.into_iter().map(|(title, picture)| (title, keep(picture))).collect();
        entries.push(entry);
        sheets.push(Sheet { details, views, more_views });
        uses.push(sprites);
    }
    let drawn: Vec<_> = (0..rows.0.len()).into_par_iter().map(|row| rows.picture(&renderer, row)).collect();
    let of_rows: Vec<_> = drawn.into_iter().map(|picture| picture.map(&mut keep)).collect();

    let index = exhibit.index(game, &entries, rows.sprite_count(), left_out);
    let mut held = vec![
        ("front", packed(&json!({ "index": index, "thumbnails": thumbnails, "batchLength": BATCH_LENGTH }))),
        ("sprites", packed(&json!({ "sprites": rows.table(uses), "pictures": of_rows }))),
    ];
    held.par_extend(sheets.par_chunks(BATCH_LENGTH).map(|batch| ("sheets", packed(&batch))));
    held.extend(Vec::from_iter(pictures).chunks(BATCH_LENGTH).map(|batch| ("pictures", json(&batch))));
    Ok(catalogue_page(&index.name, held))
}

/// JSON, deflated and in Base64. No text in there can end the element that holds it.
fn packed(value: &impl Serialize) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let deflated = std::io::Write::write_all(&mut encoder, json(value).as_bytes()).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(deflated.expect("writing to memory cannot fail"))
}

impl Exhibit<'_> {
    /// Takes the sprites of sprite sets out if they are too many. What replaces the game's own sprites stays.
    fn thin_out(&self, rows: &mut SpriteRows) {
        let bytes: usize = rows.0.iter().map(|row| row.1.range.len()).sum();
        if rows.0.len() <= MAX_SPRITES && bytes <= MAX_SPRITE_BYTES {
            return;
        }
        let mut is_in_set = vec![false; self.file().records.len()];
        for step in actions::walk(&self.file().records) {
            if let Role::Action(decoded, count) = step.role
                && matches!(decoded.action, Action::SpriteSets { .. })
            {
                is_in_set[step.record + 1..][..count].fill(true);
            }
        }
        rows.0.retain(|row| !is_in_set[row.0 as usize]);
    }
}

struct Maker<'a> {
    exhibit: &'a Exhibit<'a>,
    is_large: bool,
    wants_sprites: bool,
}

impl Maker<'_> {
    /// What the usual game lacks or never sells is taken from the first other game that has it.
    fn all_cards(&self, renderer: &Renderer, items: &[ItemId]) -> Result<Vec<Card>, String> {
        let keyed = |cards: Vec<Card>| cards.into_iter().map(|card| (card.entry.key.clone(), card));
        let mut cards: IndexMap<String, Card> = keyed(self.cards(renderer, items)).collect();
        let usual = items.iter().filter(|&&id| renderer.game.is_active() && !is_unsold(renderer.game, id));
        let usual: IndexSet<String> = usual.map(|&id| key_of(renderer.game, id)).collect();
        let neighbours = Vec::from_iter(self.exhibit.neighbours()).into_par_iter();
        let games: Vec<_> = neighbours.map(|(choices, words)| (choices.load(self.exhibit.files), words)).collect();
        for (game, words) in games {
            let mut further = listed(&game);
            further.retain(|&id| game.is_active() && !is_unsold(&game, id) && !usual.contains(&key_of(&game, id)));
            let is_new = |&id: &ItemId| cards.get(&key_of(&game, id)).is_none_or(|card| card.games.is_empty());
            let new: Vec<ItemId> = further.iter().copied().filter(is_new).collect();
            if !new.is_empty() {
                cards.extend(keyed(self.cards(&self.exhibit.renderer(&game)?, &new)));
            }
            further.into_iter().for_each(|id| cards[&key_of(&game, id)].games.push(words.clone()));
        }
        let mut cards: Vec<Card> = cards.into_values().collect();
        for Card { entry, games, .. } in cards.iter_mut().filter(|card| !card.games.is_empty()) {
            entry.condition = Some(format!("Available {}.", games.join(", or ")));
        }
        cards.sort_by_cached_key(|card| card.entry.order());
        Ok(cards)
    }

    fn cards(&self, renderer: &Renderer, items: &[ItemId]) -> Vec<Card> {
        let reach = self.wants_sprites.then(|| SpriteReach::new(renderer.game));
        items.par_iter().map(|&id| self.card(renderer, reach.as_ref(), id)).collect()
    }

    fn card(&self, renderer: &Renderer, reach: Option<&SpriteReach>, id: ItemId) -> Card {
        let (game, language, situation) = (renderer.game, self.exhibit.language, Situation::default());
        let runner = &mut Runner::new(&game.world, &situation);
        let (entry, mut details) = (entry(game, runner, id, language), details(game, runner, id, language));
        let (mut fault, mut poses) = (game.ended(runner).err(), renderer.poses(id));
        let mut draw = |pose| self.exhibit.picture(renderer, id, pose).map_err(|it| fault = Some(it)).ok().flatten();
        let in_list = pose_in_list(id, &poses);
        let thumbnail = in_list.and_then(&mut draw);
        let (mut views, mut bytes, mut more_views) = (Vec::new(), 0, 0);
        if self.is_large && entry.parent.is_some() {
            more_views = poses.len().saturating_sub(1);
            poses = in_list.into_iter().collect();
        }
        for pose in poses {
            if bytes > ITEM_BYTES {
                more_views += 1;
            } else if let Some(picture) = if Some(pose) == in_list { thumbnail.clone() } else { draw(pose) } {
                bytes += picture.src.len();
                views.push((controls::pose_title(entry.feature, pose), picture));
            }
        }
        details.facts.extend(fault.map(|fault| Fact::new("Fault", fault)));
        let sprites = reach.map_or(Vec::new(), |reach| reach.of(id));
        Card { entry, details, thumbnail, views, more_views, sprites, games: Vec::new() }
    }
}
