//! `grfc run`.

use super::jobs::{self, Selection};
use super::runnable::Runnable;
use super::{Failure, Outcome, compile, report};
use crate::inspect::run::{self, Choices, File, Game, Staging};
use crate::spec::Version;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

/// More messages of the game than this are only counted.
const SHOWN_MESSAGES: usize = 20;
const SHOWN_COSTS: usize = 20;

#[derive(clap::Args)]
#[command(mut_args(|it| match it.get_id().as_str() {
    "consist" | "cargo" | "purchase" | "loading" => it.requires("item"),
    _ => it,
}))]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Show the vehicles, cargos and industries as players will see them [default without --item]
    #[arg(long, conflicts_with = "item")]
    list: bool,
    /// Also list the items that the NewGRFs do not change
    #[arg(long, conflicts_with = "item")]
    all: bool,
    /// Show the callbacks that take the game the most steps; with --all, every one
    #[arg(long, conflicts_with_all = ["list", "callback", "consist", "cargo", "purchase", "loading", "position"])]
    cost: bool,
    /// Ask this item. Give its identifier, label, name or id, as in `116` or `ship 3`
    #[arg(long, value_name = "ITEM")]
    item: Option<String>,
    /// The callback or property to ask for; `default` is the graphics [default: every callback that it answers]
    #[arg(long, value_name = "NAME", requires = "item")]
    callback: Option<String>,
    #[command(flatten)]
    scene: SceneArguments,
    /// Ask the part at this position in the consist, from 0
    #[arg(long, value_name = "N", requires = "item")]
    position: Option<usize>,
    #[command(flatten, next_help_heading = "The game")]
    game: GameArguments,
    #[arg(long, value_enum, default_value_t, help_heading = None)]
    format: Format,
    #[command(flatten, next_help_heading = "Compiling a source")]
    compile: compile::Arguments,
}

// The moment at which an item is asked or drawn. A doc comment would take the place of each command's own help.
#[derive(clap::Args, Clone, Default)]
pub struct SceneArguments {
    /// Give a variable a value, as in `age_in_days=9000` or `parent.population=500`
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// The train that the item is in, as in `engine,3*coach,hopper:COAL`
    #[arg(long, value_name = "ITEMS", value_delimiter = ',')]
    pub consist: Vec<String>,
    /// Refit the vehicle to this cargo, or have it wait at the station
    #[arg(long, value_name = "LABEL")]
    cargo: Option<String>,
    /// Use the item as it is in the purchase list or the build menu, before it is built
    #[arg(long)]
    purchase: bool,
    /// The vehicle is loading at a station
    #[arg(long)]
    loading: bool,
}

#[derive(clap::Args, Clone)]
pub struct GameArguments {
    /// The NewGRF's parameters, as in "1 0 5" [default: those of its settings]
    #[arg(long, value_name = "NUMBERS", allow_hyphen_values = true)]
    params: Option<String>,
    /// Choose one of the NewGRF's settings by its identifier or title, or an option of the game
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    setting: Vec<(String, String)>,
    /// The climate: temperate, arctic, tropic or toyland
    #[arg(long, default_value = "temperate", value_parser = run::climate_named)]
    climate: u8,
    /// The game starts on 1 January of this year
    #[arg(long, default_value_t = 2100)]
    year: u32,
    /// Also load this NewGRF, after yours; `FILE.grf=1 0 5` gives it parameters
    #[arg(long, value_name = "FILE.grf")]
    with: Vec<String>,
    /// Also load this NewGRF, before yours
    #[arg(long, value_name = "FILE.grf")]
    after: Vec<String>,
    /// The language of texts, as in `de` or `pt_BR`
    #[arg(long, default_value = "en", value_parser = run::language_named)]
    pub language: u8,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// Only for the list
    Csv,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs `=` and a value")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// A file's path, and any parameters after it.
fn other_file(text: &str) -> (PathBuf, Option<Vec<u32>>) {
    match text.rsplit_once('=').map(|(path, parameters)| (path, run::parameter_list(parameters))) {
        Some((path, Ok(parameters))) => (path.trim_end().into(), Some(parameters)),
        _ => (text.into(), None),
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.format == Format::Csv && (arguments.item.is_some() || arguments.cost) {
        return Err(Failure::Usage("CSV is for the list; answers and costs come as text or JSON".to_owned()));
    }
    let mut jobs = arguments.selection.jobs(&arguments.compile)?;
    jobs::expect_one(&jobs, "grfc run")?;
    let (job, given) = (jobs.remove(0), &arguments.game);
    let release = job.target.options.lint.openttd;
    let runnables = given.around(Runnable::of_job(job, &arguments.compile)?)?;
    let files = ManuallyDrop::new(runnables.iter().map(Runnable::file).collect::<Outcome<Vec<_>>>()?);
    let game = ManuallyDrop::new(given.choices(&files, &arguments.scene, release)?.start(&files)?);
    show_messages(&game);
    report::to_stdout(&match &arguments.item {
        _ if arguments.cost => arguments.costs(&game)?,
        Some(item) => arguments.ask(&game, item)?,
        None => arguments.list(&game)?,
    })?;
    if game.is_active() { Ok(()) } else { Err(Failure::Reported(1)) }
}

pub fn show_messages(game: &Game) {
    let mut messages = game.messages();
    let mut text: String = messages.by_ref().take(SHOWN_MESSAGES).map(|message| message + "\n").collect();
    match messages.count() {
        0 => {}
        count => text += &format!("and {count} more\n"),
    }
    report::to_stderr(text.as_bytes());
}

fn json(value: &impl serde::Serialize) -> Outcome<Vec<u8>> {
    Ok((serde_json::to_string_pretty(value).map_err(|error| error.to_string())? + "\n").into_bytes())
}

impl GameArguments {
    pub fn other_files(&self) -> impl Iterator<Item = PathBuf> {
        self.after.iter().chain(&self.with).map(|text| other_file(text).0)
    }

    /// All NewGRFs of the game, in their order.
    pub fn around(&self, main: Runnable) -> Outcome<Vec<Runnable>> {
        let others = self.other_files().map(|path| Runnable::read(&path));
        let mut runnables = others.collect::<Outcome<Vec<_>>>()?;
        runnables.insert(self.after.len(), main);
        Ok(runnables)
    }

    /// `files` are those of [`around`](Self::around). The scene counts for the settings that it sets.
    pub fn choices(&self, files: &[File], scene: &SceneArguments, release: Option<Version>) -> Outcome<Choices> {
        let main = self.after.len();
        let mut choices = Choices::new(files, main);
        choices.setup.climate = self.climate;
        choices.start_in(self.year.into())?;
        if let Some(parameters) = &self.params {
            choices.parameters[main] = run::parameter_list(parameters)?;
        }
        let also_settings = scene.set.iter().filter(|set| files[main].means_setting(&set.0));
        self.setting.iter().chain(also_settings).try_for_each(|(name, value)| choices.choose(files, name, value))?;
        choices.setup.release = release.unwrap_or(choices.setup.release);
        for (index, text) in (0..files.len()).filter(|&index| index != main).zip(self.after.iter().chain(&self.with)) {
            other_file(text).1.into_iter().for_each(|list| choices.parameters[index] = list);
        }
        Ok(choices)
    }
}

impl SceneArguments {
    /// What `--set` names that is no setting.
    fn variables(&self, game: &Game) -> impl Iterator<Item = &(String, String)> {
        self.set.iter().filter(|set| !game.file(game.main).means_setting(&set.0))
    }

    /// `set` gives the staging each variable.
    pub fn stage<'a>(
        &self,
        staging: &mut Staging<'a>,
        set: fn(&mut Staging<'a>, &str, &str) -> Result<(), String>,
    ) -> Result<(), String> {
        staging.is_offered = self.purchase;
        staging.stand_at_station(self.loading);
        self.cargo.iter().try_for_each(|cargo| staging.choose_cargo(cargo))?;
        self.consist.iter().try_for_each(|unit| staging.attach(unit))?;
        self.variables(staging.game).try_for_each(|(name, value)| set(staging, name, value))
    }
}

impl Arguments {
    fn refuse_variables(&self, game: &Game, reason: &str) -> Outcome {
        let first = self.scene.variables(game).next();
        first.map_or(Ok(()), |(name, _)| Err(Failure::Usage(format!("`{name}` is not a setting, and {reason}"))))
    }

    fn costs(&self, game: &Game) -> Outcome<Vec<u8>> {
        self.refuse_variables(game, "`--cost` takes no variables")?;
        let costs = run::costs(game, self.item.as_deref().map(|item| game.item_named(item)).transpose()?)?;
        if self.format == Format::Json {
            return json(&costs);
        }
        let (shown, others) = costs.split_at(if self.all { costs.len() } else { costs.len().min(SHOWN_COSTS) });
        let more =
            if others.is_empty() { String::new() } else { format!("and {} more; `--all` shows them\n", others.len()) };
        Ok((run::cost_table(shown) + &more).into_bytes())
    }

    fn list(&self, game: &Game) -> Outcome<Vec<u8>> {
        self.refuse_variables(game, "a variable needs `--item`")?;
        let rows = run::rows(game, self.game.language, self.all)?;
        match self.format {
            Format::Text => Ok(run::table(&rows).into_bytes()),
            Format::Json => json(&rows),
            Format::Csv => Ok(run::csv(&rows)),
        }
    }

    fn ask(&self, game: &Game, item: &str) -> Outcome<Vec<u8>> {
        let mut staging = Staging::new(game, game.item_named(item)?);
        (staging.position, staging.language) = (self.position, self.game.language);
        self.scene.stage(&mut staging, Staging::set)?;
        let replies = staging.scene()?.replies(self.callback.as_deref())?;
        if self.format == Format::Json { json(&replies) } else { Ok(replies.to_string().into_bytes()) }
    }
}
