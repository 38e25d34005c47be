//! `grfc preview`.

use super::jobs::{self, Job};
use super::output::{self, Outputs, Replacing};
use super::recipe::Recipe;
use super::run::{GameArguments, show_messages};
use super::runnable::Runnable;
use super::{Failure, Outcome, base, report, serve};
use crate::grf::read::Grf;
use crate::image::Palette;
use crate::inspect::preview::{Exhibit, PAGE_START, catalogue};
use crate::inspect::render::{self, BaseSet, View};
use crate::inspect::run::File;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help("A .grf, a source, or a project's folder [default: the nearest grfc.toml]")))]
#[command(mut_arg("palette", |it| it.help("The palette of a .grf, or of the result [default: the one that it names]")))]
pub struct Arguments {
    /// The page to write [default: the name of the .grf, with .html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put every single sprite in the page, however large that makes it
    #[arg(long)]
    all_sprites: bool,
    /// Write nothing, and serve a workbench on this computer that follows the files as they are saved
    #[arg(long, conflicts_with_all = ["output", "all_sprites"])]
    serve: bool,
    /// The workbench's port; 0 picks a free one [default: 8642, or a free one if that is in use]
    #[arg(long, requires = "serve")]
    port: Option<u16>,
    /// The company's one or two colours, as in `red` or `dark_green,cream` [default: dark_blue]
    #[arg(long, alias = "colors", value_name = "NAMES")]
    colours: Option<String>,
    /// The zoom level of the pictures: 4x, 2x, 1x, 1/2, 1/4 or 1/8 [default: 1x]
    #[arg(long)]
    zoom: Option<String>,
    #[command(flatten)]
    base: base::Arguments,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten, next_help_heading = "The game")]
    game: GameArguments,
}

/// What the command line says for every page, and for every build of the workbench.
pub struct Common {
    pub recipe: Recipe,
    pub game: GameArguments,
    base: Option<BaseSet>,
    view: View,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { output, all_sprites, serve, port, colours, zoom, base, game, recipe } = arguments;
    let mut view = View::default();
    for (option, value) in [("colours", colours), ("zoom", zoom)] {
        value.iter().try_for_each(|value| render::choose(&mut view, option, value)).map_err(Failure::Usage)?;
    }
    let common = Common { recipe, game, base: base.load()?, view };
    if serve {
        return serve::run(&common, port);
    }
    common.recipe.selection.needs_output(output.is_some())?;
    let jobs = common.recipe.jobs()?;
    if output.is_some() {
        jobs::expect_one(&jobs, "-o")?;
    }
    let path = |job: &Job| output.clone().unwrap_or_else(|| job.path(&job.target.output).with_extension("html"));
    let replacing = if output.is_some() { Replacing::Anything } else { Replacing::OwnKind(PAGE_START.as_bytes()) };
    jobs::expect_distinct(&jobs, |job| [path(job)])?;
    jobs::each(jobs, |job| common.write(&path(&job), job, replacing, all_sprites))
}

impl Common {
    fn write(&self, path: &Path, mut job: Job, replacing: Replacing, all_sprites: bool) -> Outcome {
        let runnables = self.game.around(Runnable::with_pictures(&mut job, &self.recipe)?)?;
        let page = self.with_exhibit(&job, &runnables, |exhibit| {
            let game = exhibit.choices.load(exhibit.files);
            // A base set is no NewGRF to the game, which is no news to its author.
            if exhibit.files[exhibit.choices.main].header.grfid.is_some() {
                show_messages(&game);
            }
            Ok(catalogue(exhibit, &game, all_sprites)?)
        })?;
        let inputs = runnables.iter().flat_map(|runnable| runnable.inputs(&job.disk));
        let outputs = Outputs::new(job.guard(&Default::default()).and(inputs));
        output::make_folder_for(path)?;
        outputs.add(path, replacing, 0, |out| page.iter().try_for_each(|part| out.write_all(part.as_bytes())))?;
        outputs.commit().map(|()| report::wrote(path))
    }

    /// `runnables` are all NewGRFs of the game.
    pub fn with_exhibit<T>(
        &self,
        job: &Job,
        runnables: &[Runnable],
        work: impl FnOnce(&Exhibit) -> Outcome<T>,
    ) -> Outcome<T> {
        let (grfs, mut files): (Vec<Grf>, Vec<File>) =
            runnables.iter().map(Runnable::drawable).collect::<Outcome<_>>()?;
        let choices = self.game.choices(&files, &Default::default(), job.target.options.lint.openttd)?;
        let header = &mut files[choices.main].header;
        let given = job.target.options.pictures.and_then(|pictures| pictures.palette);
        // A base set's palette is named in its .obg file, and is usually that of its sheets or of DOS.
        let of_base_set = header.grfid.is_none().then(|| match &runnables[choices.main] {
            Runnable::Compiled(_, compilation, _) => compilation.pictures.palette().unwrap_or(Palette::Dos),
            Runnable::Built(..) => Palette::Dos,
        });
        if let Some(palette) = given.or(of_base_set) {
            header.is_windows_palette = palette == Palette::Windows;
        }
        let (name, base, language) = (&job.target.name, self.base.as_ref(), self.game.language);
        work(&Exhibit { name, files: &files, grfs: &grfs, base, choices, language, view: self.view.clone() })
    }
}
