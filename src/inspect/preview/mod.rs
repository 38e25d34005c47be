//! The two pages of `grfc preview`: a catalogue that holds all that it shows, and a workbench that asks a server.
//!
//! All pictures are drawn here, and the script in `web/` only places them. All that comes from a NewGRF reaches the
//! page as JSON, and the script only ever sets it as an element's text.

mod about;
mod catalogue;
mod controls;
mod facts;
mod games;
mod lines;
mod listing;
mod page;
mod reach;
mod sprites;
mod study;
mod workbench;

pub use catalogue::catalogue;
pub use games::GameChoices;
pub use page::{PAGE_START, workbench_page};
pub use sprites::SpriteRows;
pub use workbench::{Question, Workbench};

use super::render::{self, BaseSet, Renderer, View};
use super::run::{Choices, File, Game, Staging};
use crate::game::ItemId;
use crate::game::draw::Pose;
use crate::grf::read::Grf;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

/// The NewGRF that a page is about, in the game that the command line describes.
pub struct Exhibit<'a> {
    /// The page's title if the NewGRF has no name of its own.
    pub name: &'a str,
    pub files: &'a [File<'a>],
    /// The same files, with their pictures.
    pub grfs: &'a [Grf<'a>],
    pub base: Option<&'a BaseSet>,
    pub choices: Choices,
    pub language: u8,
    pub view: View,
}

impl<'a> Exhibit<'a> {
    fn file(&self) -> &'a File<'a> {
        &self.files[self.choices.main]
    }

    fn renderer<'g>(&'g self, game: &'g Game<'g>) -> Result<Renderer<'g>, String> {
        Renderer::new(game, &Vec::from_iter(self.grfs), self.base)
    }

    /// `None` if it has nothing to see.
    fn picture(&self, renderer: &Renderer, item: ItemId, pose: Pose) -> Result<Option<Picture>, String> {
        let view = View { pose: Some(pose), ..self.view.clone() };
        Ok(Picture::unless_blank(&renderer.picture(&Staging::new(renderer.game, item), &view)?))
    }
}

/// Players know a vehicle by its picture in the purchase list.
fn pose_in_list(item: ItemId, poses: &[Pose]) -> Option<Pose> {
    poses.first().map(|&usual| if matches!(item, ItemId::Vehicle(_)) { Pose::Purchase } else { usual })
}

/// A picture as the page takes it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Picture {
    /// A PNG file, as a data URL.
    src: String,
    width: u32,
    height: u32,
    origin: [i32; 2],
}

impl Picture {
    fn new(drawn: &render::Picture) -> Picture {
        let mut src = "data:image/png;base64,".to_owned();
        BASE64_STANDARD.encode_string(render::png(drawn), &mut src);
        Picture { src, width: drawn.width, height: drawn.height, origin: drawn.origin }
    }

    fn unless_blank(drawn: &render::Picture) -> Option<Picture> {
        drawn.rgba.as_chunks().0.iter().any(|[_, _, _, alpha]: &[u8; 4]| *alpha > 0).then(|| Picture::new(drawn))
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the data are plain")
}
