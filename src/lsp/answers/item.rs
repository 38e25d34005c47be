//! An item as the model of the game has it: its picture, and the values that players will see.

use super::hover::Part;
use super::picture;
use crate::game::{ENGLISH, ItemId, Runner, Situation};
use crate::grf::read::Grf;
use crate::image::{Image, Layout};
use crate::inspect::render::{Direction, Pose, Renderer, View};
use crate::inspect::run::{self, Choices, File, Game, Staging};
use crate::lsp::analysis::Analysis;
use crate::spec::originals::CLIMATES;

/// A vehicle is shown from the side and at an angle, where it has these.
const VEHICLE_POSES: [Pose; 2] = [Pose::Heading(Direction::W), Pose::Heading(Direction::SW)];

/// `None` while the project has errors. It is shown in the first climate that has it, with the default settings.
pub fn describe(analysis: &Analysis, name: &str) -> Option<Vec<Part>> {
    let built = analysis.built()?;
    let (grf, files) = (Grf::read(&built.bytes).ok()?, [built.compilation.runnable(built.compilation.name.clone())]);
    let is_sold = |game: &Game, item| !matches!(item, ItemId::Vehicle(id) if game.world.vehicles[id].unsold.is_some());
    let mut games = (0..CLIMATES.len()).map(|climate| (climate, with_item(&files, climate, name)));
    let usual = games.next()?;
    let has_it = |(_, found): &(usize, Result<(Game, ItemId), String>)| {
        found.as_ref().is_ok_and(|(game, item)| is_sold(game, *item))
    };
    let (climate, found) = if has_it(&usual) { usual } else { games.find(has_it).unwrap_or(usual) };
    let (game, item) = match found {
        Ok(found) => found,
        Err(reason) => return Some(vec![Part::Code("text", reason)]),
    };
    let situation = Situation::default();
    let values = match game.row(&mut Runner::new(&game.world, &situation), item, ENGLISH) {
        Some(row) => run::card(&row),
        None => game.item_text(item, ENGLISH),
    };
    let caption = format!("In the {} climate, with the default settings:", CLIMATES[climate]);
    let heading = match pictures(&game, &grf, item).and_then(|pictures| picture::fitted(&pictures)) {
        Some(png) => Part::Picture { caption, png },
        None if values.is_empty() => return Some(Vec::new()),
        None => Part::Text(caption),
    };
    Some([heading].into_iter().chain((!values.is_empty()).then_some(Part::Code("text", values))).collect())
}

fn with_item<'a>(files: &'a [File<'a>], climate: usize, name: &str) -> Result<(Game<'a>, ItemId), String> {
    let mut choices = Choices::new(files, 0);
    choices.setup.climate = climate as u8;
    let game = choices.start(files)?;
    game.item_named(name).map(|item| (game, item))
}

fn pictures<'a>(game: &'a Game<'a>, grf: &'a Grf<'a>, item: ItemId) -> Option<Vec<Image>> {
    let (renderer, staging) = (Renderer::new(game, &[grf], None).ok()?, Staging::new(game, item));
    let all = renderer.poses(item);
    let poses = if matches!(item, ItemId::Vehicle(_)) { &VEHICLE_POSES[..] } else { all.get(..1)? };
    let draw = |&pose| {
        let is_bare = matches!(item, ItemId::Vehicle(_));
        let picture = renderer.picture(&staging, &View { pose: Some(pose), is_bare, ..View::default() }).ok()?;
        let blank = Image::filled(picture.width, picture.height, Layout::Rgba, 0).ok()?;
        (!picture.sprites.is_empty()).then_some(Image { pixels: picture.rgba, ..blank })
    };
    Some(poses.iter().filter_map(draw).collect())
}
