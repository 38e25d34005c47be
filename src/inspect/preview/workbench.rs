//! Answers the workbench's questions about one build in one game.

use super::lines::{self, Assignments};
use super::listing::{Entry, entry, listed};
use super::reach::SpriteReach;
use super::sprites::SpriteRows;
use super::study::Wanted;
use super::{Exhibit, json, pose_in_list};
use crate::game::{Runner, Situation, Status};
use crate::grf::Art;
use crate::inspect::render::Renderer;
use crate::inspect::run::Game;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::json;

/// More messages of the game than this are only counted.
const SHOWN_MESSAGES: usize = 200;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// The list of the items, and all else that the page starts with.
    Overview,
    /// For items, by their keys.
    Thumbnails(Vec<String>),
    Sprites,
    SpritePictures(Vec<usize>),
    Study(Wanted),
}

pub struct Workbench<'a> {
    pub(super) exhibit: &'a Exhibit<'a>,
    pub(super) rows: &'a SpriteRows<'a>,
    /// Of the source; it is empty for a .grf.
    pub(super) art: &'a Art,
    pub(super) renderer: Renderer<'a>,
    pub(super) assignments: Assignments,
    entries: Vec<Entry>,
    places: FxHashMap<String, usize>,
}

impl<'a> Workbench<'a> {
    pub fn new(exhibit: &'a Exhibit, rows: &'a SpriteRows, art: &'a Art, game: &'a Game) -> Result<Self, String> {
        let situation = Situation::default();
        let entry = |id| entry(game, &mut Runner::new(&game.world, &situation), id, exhibit.language);
        let (mut entries, assignments): (Vec<Entry>, _) =
            rayon::join(|| listed(game).into_par_iter().map(entry).collect(), || Assignments::new(game));
        entries.sort_by_cached_key(Entry::order);
        let places = entries.iter().map(|entry| entry.key.clone()).zip(0..).collect();
        Ok(Workbench { exhibit, rows, art, renderer: exhibit.renderer(game)?, assignments, entries, places })
    }

    pub(super) fn entry(&self, key: &str) -> Option<&Entry> {
        self.places.get(key).map(|&place| &self.entries[place])
    }

    pub fn sprite_name(&self, record: u32) -> String {
        lines::sprite_name(self.exhibit.file(), record)
    }

    /// In JSON.
    pub fn answer(&self, question: Question) -> Result<String, String> {
        let (exhibit, renderer, game) = (self.exhibit, &self.renderer, self.renderer.game);
        Ok(match question {
            Question::Overview => {
                let mut messages: Vec<String> = game.messages().collect();
                if let Some(more @ 1..) = messages.len().checked_sub(SHOWN_MESSAGES) {
                    messages.splice(SHOWN_MESSAGES.., [format!("and {more} more")]);
                }
                let index = exhibit.index(game, &self.entries, self.rows.sprite_count(), 0);
                let (controls, is_disabled) =
                    (exhibit.game_controls(), game.world.grfs[game.main].status == Status::Disabled);
                json(&json!({ "index": index, "controls": controls, "messages": messages, "isDisabled": is_disabled }))
            }
            Question::Thumbnails(keys) => {
                let thumbnail = |key: &String| {
                    let id = self.entry(key)?.id;
                    exhibit.picture(renderer, id, pose_in_list(id, &renderer.poses(id))?).ok()?
                };
                json(&keys.par_iter().map(thumbnail).collect::<Vec<_>>())
            }
            Question::Sprites => {
                let reach = SpriteReach::new(game);
                let uses = self.entries.par_iter().map(|entry| reach.of(entry.id));
                json(&self.rows.table(uses.collect()))
            }
            Question::SpritePictures(rows) => {
                json(&rows.par_iter().map(|&row| self.rows.picture(renderer, row)).collect::<Vec<_>>())
            }
            Question::Study(wanted) => json(&self.study(&wanted)?),
        })
    }
}
