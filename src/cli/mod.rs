//! The command line: the only code, besides the language server, that prints or writes files.

mod base;
mod behaviour;
mod build;
mod bundle;
mod check;
mod compile;
mod decompile;
mod dumped;
mod expand;
mod explain;
mod fmt;
mod grfcodec;
mod grfid;
mod grfstrip;
mod inspect;
mod install;
mod jobs;
mod lang;
mod levels;
mod listing;
mod lsp;
mod new;
mod nforenum;
mod nmlc;
mod old_tool;
mod output;
mod preview;
mod recipe;
mod recover;
mod render;
mod report;
mod run;
mod runnable;
mod said;
mod savegames;
mod serve;
mod setup;
mod stored_pictures;
mod test;
mod tiles;
mod usage;
mod watch;

use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

#[derive(Parser)]
#[command(
    name = "grfc",
    version,
    about = "Compiles, checks and inspects OpenTTD NewGRFs",
    arg_required_else_help = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Compile a source, or a project, to a .grf
    Build(build::Arguments),
    /// Report the same errors and warnings as a build, but write no file
    Check(check::Arguments),
    /// Tell what a rule, an error or a built-in name means
    Explain(explain::Arguments),
    /// Show a .grf's id, version, settings, languages and sizes
    Info(inspect::OneFile),
    /// Start a project from a sample
    New(new::Arguments),
    /// Show how a NewGRF behaves in the game: its purchase list, or what a callback answers
    Run(run::Arguments),
    /// Draw the items as the game would, into PNG files
    Render(Box<render::Arguments>),
    /// Compare each target with its stored snapshot, and run the tests of its behaviour
    Test(test::Arguments),
    /// Make a catalogue of the items as a web page, or serve a live workbench for them
    Preview(preview::Arguments),
    /// Pack the .grf with its readme, licence and changelog, for a release
    Bundle(bundle::Arguments),
    /// Show what a .grf means, by item
    Dump(inspect::Dumping),
    /// Show what changed in meaning between two NewGRFs
    Diff(inspect::TwoFiles),
    /// Format NML sources in the standard style
    Fmt(fmt::Arguments),
    /// Show the state of the translations, or update them
    #[command(subcommand)]
    Lang(lang::Command),
    /// Run the language server for an editor, over standard input and output
    Lsp(lsp::Arguments),
    /// Take a .grf apart into NFO or NML, sheets and sounds
    Decompile(decompile::Arguments),
    /// Convert indexed art: the game's palettes, NES CHR, PPF and tile banks
    #[command(subcommand)]
    Tiles(tiles::Command),
    /// Make links named after the tools that grfc replaces, so that old scripts run grfc
    Links(setup::LinksArguments),
    /// Print a shell's completion script
    Completions(setup::CompletionsArguments),
    /// Print the manual page
    Man(setup::ManArguments),
    /// Work as nmlc, with its options
    Nmlc(nmlc::Arguments),
    /// Work as grfcodec, with its options
    Grfcodec(old_tool::Words),
    /// Work as nforenum, with its options
    Nforenum(old_tool::Words),
    /// Work as grfid, with its options
    Grfid(old_tool::Words),
    /// Work as grfstrip, with its options
    Grfstrip(old_tool::Words),
}

/// The commands that are also chosen by the program's own file name.
const OLD_TOOLS: [&str; 5] = ["nmlc", "grfcodec", "nforenum", "grfid", "grfstrip"];

/// Why a command did not do its job.
enum Failure {
    /// The reasons have been shown; this is the exit status.
    Reported(u8),
    /// Something went wrong that has no place in a source.
    Error(String),
    Usage(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Error(message)
    }
}

impl Failure {
    /// Shows the reason, and gives the exit status.
    fn show(self) -> u8 {
        let (message, status) = match self {
            Failure::Reported(status) => return status,
            Failure::Error(message) => (message, 1),
            Failure::Usage(message) => (message, 2),
        };
        report::to_stderr(format!("error: {message}\n").as_bytes());
        status
    }

    /// Shows the reason now, for an old tool that has its own exit status for it.
    fn with_status(self, status: u8) -> Failure {
        self.show();
        Failure::Reported(status)
    }
}

type Outcome<T = ()> = Result<T, Failure>;

pub fn main(mut words: Vec<OsString>) -> ExitCode {
    let called = words.first().and_then(|program| Path::new(program).file_stem()?.to_str());
    if let Some(tool) =
        OLD_TOOLS.into_iter().find(|tool| called.is_some_and(|called| called.eq_ignore_ascii_case(tool)))
    {
        words.splice(..1, ["grfc".into(), tool.into()]);
    }
    let outcome = match Arguments::parse_from(words).command {
        Command::Build(arguments) => build::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Info(arguments) => inspect::info(arguments),
        Command::Diff(arguments) => inspect::diff(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Render(arguments) => render::run(*arguments),
        Command::Test(arguments) => test::run(arguments),
        Command::Preview(arguments) => preview::run(arguments),
        Command::Bundle(arguments) => bundle::run(arguments),
        Command::Dump(arguments) => inspect::dump(arguments),
        Command::Fmt(arguments) => fmt::run(arguments),
        Command::Lang(command) => lang::run(command),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Decompile(arguments) => decompile::run(arguments),
        Command::Tiles(command) => tiles::run(command),
        Command::Links(arguments) => setup::links(arguments),
        Command::Completions(arguments) => setup::completions(arguments),
        Command::Man(arguments) => setup::man(arguments),
        Command::Nmlc(arguments) => nmlc::run(arguments),
        Command::Grfcodec(words) => grfcodec::run(words),
        Command::Nforenum(words) => nforenum::run(words),
        Command::Grfid(words) => grfid::run(words),
        Command::Grfstrip(words) => grfstrip::run(words),
    };
    outcome.map_or_else(|failure| failure.show().into(), |()| ExitCode::SUCCESS)
}
