//! `grfc render`.

use super::jobs::{self, Job};
use super::output::{self, Guard, Outputs, Replacing};
use super::recipe::Recipe;
use super::run::{GameArguments, SceneArguments, show_messages};
use super::runnable::Runnable;
use super::{Failure, Outcome, base, report};
use crate::diagnostics::counted;
use crate::game::{ENGLISH, ItemId};
use crate::inspect::render::{self, BaseSet, MARK, Picture, Pose, Renderer, View};
use crate::inspect::run::Staging;
use crate::source::Shown;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const FOLDER: &str = "pictures";
/// In place of the name of a view.
const ALL: &str = "all";
const USUAL: &str = "usual";
/// How much of an item's name its files get.
const NAME_CHARACTERS: usize = 40;
/// More kinds of note than this are only counted.
const SHOWN_NOTES: usize = 10;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help("A .grf, a source, or a project's folder [default: the nearest grfc.toml]")))]
pub struct Arguments {
    /// The folder to write the pictures into [default: pictures, beside the .grf]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Draw this item. Give its identifier, label, name or id, as in `116` or `ship 3` [default: every item]
    #[arg(long, value_name = "ITEM")]
    item: Vec<String>,
    /// The view to draw: n, ne, e, se, s, sw, w, nw, curve, purchase, x, y, a layout's or a view's number,
    /// `usual` or `all` [default: all for items that are named, and otherwise the usual one]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    view: Vec<String>,
    #[command(flatten)]
    scene: SceneArguments,
    #[command(flatten, next_help_heading = "The picture")]
    picture: PictureArguments,
    #[command(flatten)]
    base: base::Arguments,
    #[command(flatten, next_help_heading = "The game")]
    game: GameArguments,
    #[command(flatten, next_help_heading = "Compiling a source")]
    recipe: Recipe,
}

#[derive(clap::Args)]
struct PictureArguments {
    /// The zoom level: 4x, 2x, 1x, 1/2, 1/4 or 1/8
    #[arg(long, default_value = "1x")]
    zoom: String,
    /// The colour depth; 8 leaves out the 32bpp sprites
    #[arg(long, value_name = "BITS", default_value = "32")]
    depth: String,
    /// The company's one or two colours, as in `red` or `dark_green,cream` [default: dark_blue]
    #[arg(long, alias = "colors", value_name = "NAMES")]
    colours: Option<String>,
    /// How full the vehicles or the station are [default: 100 with --cargo, and otherwise 0]
    #[arg(long, value_name = "PERCENT")]
    load: Option<String>,
    /// The stage of building, from 0 to 3
    #[arg(long, value_name = "N", default_value = "3")]
    stage: String,
    /// The frame of the animation; a vehicle has moved this many steps [default: the one that it starts with]
    #[arg(long, value_name = "N")]
    frame: Option<String>,
    /// The same as `--terrain snow`
    #[arg(long, conflicts_with = "terrain")]
    snow: bool,
    /// The ground: grass, snow, desert or water [default: water for what is built on it, and otherwise grass]
    #[arg(long, value_name = "KIND")]
    terrain: Option<String>,
    /// The raised corners of the land under a building, as in `n`, `sw` or `steep_e`
    #[arg(long, value_name = "CORNERS")]
    slope: Option<String>,
    /// A station's number of platforms and their length [default: 2x3]
    #[arg(long, value_name = "NxN")]
    size: Option<String>,
    /// Draw only the NewGRF's own sprites, without the game's land and track
    #[arg(long)]
    bare: bool,
}

impl PictureArguments {
    fn view(&self) -> Outcome<View> {
        let (mut view, snow) = (View { is_bare: self.bare, ..View::default() }, self.snow.to_string());
        let options = [
            ("zoom", Some(&self.zoom)),
            ("depth", Some(&self.depth)),
            ("colours", self.colours.as_ref()),
            ("load", self.load.as_ref()),
            ("stage", Some(&self.stage)),
            ("frame", self.frame.as_ref()),
            ("snow", Some(&snow)),
            ("terrain", self.terrain.as_ref()),
            ("slope", self.slope.as_ref()),
            ("size", self.size.as_ref()),
        ];
        for (option, value) in options {
            value.iter().try_for_each(|value| render::choose(&mut view, option, value)).map_err(Failure::Usage)?;
        }
        Ok(view)
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let (view, jobs) = (arguments.picture.view()?, arguments.recipe.jobs()?);
    if !arguments.item.is_empty() || !arguments.scene.consist.is_empty() {
        jobs::expect_one(&jobs, if arguments.item.is_empty() { "--consist" } else { "--item" })?;
    }
    let (base, has_several) = (arguments.base.load()?, jobs.len() > 1);
    if base.is_none() && arguments.base.is_automatic() && !view.is_bare {
        report::to_stderr(b"note: no base set was found, so the ground is plain; `--base PATH` names one\n");
    }
    jobs::each(jobs, |job| {
        let folder = arguments.output.clone().unwrap_or_else(|| job.path(&job.target.output).with_file_name(FOLDER));
        let folder = if has_several { folder.join(&job.target.name) } else { folder };
        arguments.render(job, &folder, base.as_ref(), &view)
    })
}

/// Adds a picture to the outputs. It replaces only what grfc has drawn, so that no sheet of the author's is lost.
pub fn add_picture(outputs: &Outputs, path: &Path, picture: &Picture) -> Outcome {
    let bytes = render::png(picture);
    outputs.add(path, Replacing::Marked(MARK.as_bytes()), bytes.len(), |out| out.write_all(&bytes))
}

/// One item, ready to be drawn in each of these poses.
struct Order<'a> {
    item: ItemId,
    staging: Staging<'a>,
    poses: Vec<Pose>,
}

impl Arguments {
    fn render(&self, mut job: Job, folder: &Path, base: Option<&BaseSet>, view: &View) -> Outcome {
        let runnables = self.game.around(Runnable::with_pictures(&mut job, &self.recipe)?)?;
        let (grfs, files): (Vec<_>, Vec<_>) = runnables.iter().map(Runnable::drawable).collect::<Outcome<_>>()?;
        let game = self.game.choices(&files, &self.scene, job.target.options.lint.openttd)?.start(&files)?;
        show_messages(&game);
        if !game.is_active() {
            return Err(Failure::Reported(1));
        }
        let renderer = Renderer::new(&game, &Vec::from_iter(&grfs), base)?;
        let orders = self.orders(&renderer)?;
        if orders.is_empty() {
            return Err(format!("{} has no item with a picture in this game", files[game.main.index()].name).into());
        }
        let mut pictures = Vec::new();
        for (order, name) in orders.iter().zip(file_names(&renderer, &orders)) {
            let named = |pose| if pose == Pose::Whole { format!("{name}.png") } else { format!("{name}-{pose}.png") };
            pictures.extend(order.poses.iter().map(|&pose| (order, pose, folder.join(named(pose)))));
        }
        output::make_folder_for(&pictures[0].2)?;
        let outputs = Outputs::new(Guard::of_art_tool(runnables.iter().flat_map(|it| it.inputs(&job.disk))));
        let draw = |(order, pose, path): &(&Order, Pose, PathBuf)| {
            let picture = renderer.picture(&order.staging, &View { pose: Some(*pose), ..view.clone() })?;
            add_picture(&outputs, path, &picture).map(|()| picture.notes)
        };
        let drawn: Vec<Outcome<Vec<String>>> = pictures.par_iter().map(draw).collect();
        let mut notes = IndexMap::<String, IndexSet<ItemId>>::new();
        for (picture, drawn) in pictures.iter().zip(drawn) {
            drawn?.into_iter().for_each(|note| _ = notes.entry(note).or_default().insert(picture.0.item));
        }
        outputs.commit()?;
        show_notes(&renderer, &notes);
        if let [(.., only)] = &pictures[..] {
            report::wrote(only);
        } else {
            report::to_stderr(format!("wrote {} pictures into {}\n", pictures.len(), folder.shown()).as_bytes());
        }
        Ok(())
    }

    /// Where no item is named, those that the options do not fit are left out, unless that is all of them.
    fn orders<'a>(&self, renderer: &Renderer<'a>) -> Result<Vec<Order<'a>>, String> {
        let named = self.item.iter().map(|name| renderer.game.item_named(name));
        let first_unit = self.scene.consist.first().filter(|_| self.item.is_empty());
        let named = named.chain(first_unit.map(|unit| renderer.game.unit_named(unit).map(|unit| unit.0)));
        let named: IndexSet<ItemId> = named.collect::<Result<_, _>>()?;
        if !named.is_empty() {
            return named.into_iter().map(|item| self.order(renderer, item, ALL)).collect();
        }
        let orders: Vec<_> = renderer.items().into_par_iter().map(|item| self.order(renderer, item, USUAL)).collect();
        match orders.iter().any(Result::is_ok) {
            true => Ok(orders.into_iter().flatten().collect()),
            false => orders.into_iter().collect(),
        }
    }

    fn order<'a>(&self, renderer: &Renderer<'a>, item: ItemId, otherwise: &str) -> Result<Order<'a>, String> {
        let mut staging = Staging::new(renderer.game, item);
        self.scene.stage(&mut staging, Staging::set_drawn)?;
        staging.check_refits()?;
        let otherwise = [if staging.is_offered { Pose::Purchase.to_string() } else { otherwise.to_owned() }];
        let (usual, mut poses, mut unknown) = (renderer.pose_named(item, None)?, IndexSet::new(), None);
        for name in if self.view.is_empty() { &otherwise[..] } else { &self.view } {
            match (name.as_str(), renderer.pose_named(item, Some(name))) {
                (ALL, _) => poses.extend(renderer.poses(item)),
                (USUAL, _) => _ = poses.insert(usual),
                (_, Ok(pose)) => _ = poses.insert(pose),
                (_, Err(complaint)) => unknown = Some(complaint),
            }
        }
        match unknown.filter(|_| poses.is_empty() || self.item.len() == 1) {
            Some(complaint) => Err(complaint),
            None => Ok(Order { item, staging, poses: poses.into_iter().collect() }),
        }
    }
}

/// An item's identifier, or else its kind, its id and its name. These differ in more than their case, as some disks need.
fn file_names(renderer: &Renderer, orders: &[Order]) -> Vec<String> {
    let mut taken = IndexSet::new();
    let name = |order: &Order| {
        let (game, item) = (renderer.game, order.item);
        let text =
            if game.identifier(item).is_some() { String::new() } else { game.item_text(item, ENGLISH).to_lowercase() };
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.flat_map(|word| "_".chars().chain(word.chars())).take(NAME_CHARACTERS);
        let plain = game.handle(item).replace(':', "_") + &String::from_iter(words);
        let mut names = std::iter::once(plain.clone()).chain((2..).map(|count| format!("{plain}.{count}")));
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    orders.iter().map(name).collect()
}

fn show_notes(renderer: &Renderer, notes: &IndexMap<String, IndexSet<ItemId>>) {
    let mut text = String::new();
    for (note, items) in notes.iter().take(SHOWN_NOTES) {
        let others =
            if items.len() > 1 { format!(" and {}", counted(items.len() - 1, "other item")) } else { String::new() };
        text += &format!("note: {}{others}: {note}\n", renderer.game.title(items[0]));
    }
    if let Some(more @ 1..) = notes.len().checked_sub(SHOWN_NOTES) {
        text += &format!("and {}\n", counted(more, "more note"));
    }
    report::to_stderr(text.as_bytes());
}
