//! Pictures of a NewGRF's items as the game would draw them, with the lines of the source that chose each sprite.

mod options;
mod png;
mod snapshot;

pub use crate::game::draw::{Axis, BaseSet, Bounds, Direction, Origin, Picture, Placed, Pose, Terrain, View};
pub use options::{OPTIONS, ZOOMS, choose};
pub use png::{MARK, png};
pub use snapshot::{Difference, Stored};

use super::run::{Game, Staging, Way};
use crate::game::draw::{Canvas, Library, Sprite, SpriteId};
use crate::game::{Event, ItemId};
use crate::grf::read::Grf;
use indexmap::{IndexMap, IndexSet};

/// Draws the items of one game. It keeps the sprites that it has decoded, and any number of threads can share it.
pub struct Renderer<'a> {
    pub game: &'a Game<'a>,
    library: Library<'a>,
}

impl<'a> Renderer<'a> {
    /// `files` has the .grf of each of the game's files, in their order. For a source that is what it compiles to.
    /// Without a base set, land and track are plain drawings of our own.
    pub fn new(game: &'a Game<'a>, files: &[&'a Grf<'a>], base: Option<&'a BaseSet>) -> Result<Self, String> {
        Ok(Renderer { game, library: Library::new(&game.world, files, base)? })
    }

    /// The main file's items that have a picture. Vehicles that the game never sells, such as parts, are left out.
    pub fn items(&self) -> Vec<ItemId> {
        let world = &self.game.world;
        let is_unsold = |id| matches!(id, ItemId::Vehicle(id) if world.vehicles[id].unsold.is_some());
        // A track type that only has its lists changed looks as it always did.
        let is_unchanged = |id| matches!(id, ItemId::Rail(_) | ItemId::Road(_)) && world.item(id).roots.is_empty();
        let own = world.items().filter(|&id| world.item(id).grf == Some(self.game.main));
        own.filter(|&id| !is_unsold(id) && !is_unchanged(id) && !self.poses(id).is_empty()).collect()
    }

    /// The usual one comes first. It is empty for an item that cannot be drawn.
    pub fn poses(&self, item: ItemId) -> Vec<Pose> {
        self.game.world.poses(item)
    }

    /// `None` asks for the usual one.
    pub fn pose_named(&self, item: ItemId, name: Option<&str>) -> Result<Pose, String> {
        let (poses, title) = (self.poses(item), self.game.title(item));
        let is_meant = |pose: &&Pose| name.is_none_or(|name| pose.to_string().eq_ignore_ascii_case(name.trim()));
        poses.iter().find(is_meant).copied().ok_or_else(|| match name.filter(|_| !poses.is_empty()) {
            Some(name) => {
                let names: Vec<String> = poses.iter().map(Pose::to_string).collect();
                format!("{title} has no view `{name}`; it has {}", names.join(", "))
            }
            None => format!("{title} has no picture of its own"),
        })
    }

    /// Give the staging its variables with [`Staging::set_drawn`].
    pub fn picture(&self, staging: &Staging, view: &View) -> Result<Picture, String> {
        let pose = match view.pose.or(staging.is_offered.then_some(Pose::Purchase)) {
            Some(pose) if self.poses(staging.item).contains(&pose) => pose,
            other => self.pose_named(staging.item, other.map(|pose| pose.to_string()).as_deref())?,
        };
        let canvas = staging.draw(view, pose)?;
        self.library.paint(canvas, view).map_err(|reason| format!("{}: {reason}", self.game.title(staging.item)))
    }

    /// One record of the main file alone, in the view's zoom level and depth, and its company colours if it has any.
    pub fn sprite(&self, record: u32, view: &View) -> Result<Picture, String> {
        let (mut canvas, sprite) = (Canvas::default(), Sprite::new(SpriteId::Own(self.game.main, record)));
        canvas.flat(if view.colours.is_some() { sprite.recoloured(view.company_table(true)) } else { sprite }, [0; 2]);
        self.library.paint(canvas, view)
    }

    /// The lines that chose a sprite. It is empty unless the view [is traced](View::is_traced).
    pub fn way(&self, picture: &Picture, sprite: &Placed) -> Way {
        self.game.way(&picture.trace[sprite.cause.clone()])
    }

    /// What was read for a traced picture, by the names that [`Staging::set_drawn`] takes. Each has the value of its
    /// first reading, unless it is unavailable.
    pub fn variables(&self, picture: &Picture) -> IndexMap<String, Option<i64>> {
        let reads =
            picture.trace.iter().filter_map(|event| if let Event::Read(read) = event { Some(read) } else { None });
        let mut variables = IndexMap::new();
        for (name, value) in IndexSet::<_>::from_iter(reads).into_iter().map(|read| self.game.name_of(read)) {
            variables.entry(name).or_insert(value);
        }
        variables
    }
}
