//! What grfcodec, nforenum, grfid and grfstrip have in common: wrong usage exits with 1, and `-v` gives the version.

use super::{Failure, Outcome, report};
use std::ffi::OsString;

/// The release of those tools whose features grfc has, and then its own.
const VERSION: &str = concat!("6.2.0 (grfc ", env!("CARGO_PKG_VERSION"), ")");

// A command line that is not parsed yet. clap would show a doc comment as the help of each command that takes it.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Words {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    pub words: Vec<OsString>,
}

impl Words {
    /// `name` is the tool's as it spells it in its version. None if there is nothing more to do.
    pub fn parse<Arguments: clap::Parser>(self, name: &str) -> Outcome<Option<Arguments>> {
        let asks_version = clap::Arg::new("version").short('v').long("version").action(clap::ArgAction::Version);
        let command = Arguments::command().display_name(name).version(VERSION).disable_version_flag(true);
        let words = [name.to_lowercase().into()].into_iter().chain(self.words);
        let matches = command.arg(asks_version.help("Print the version")).try_get_matches_from(words);
        match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
            Ok(arguments) => Ok(Some(arguments)),
            Err(error) if !error.use_stderr() => report::to_stdout(error.to_string().as_bytes()).map(|()| None),
            Err(error) => {
                report::to_stderr(error.to_string().as_bytes());
                Err(Failure::Reported(1))
            }
        }
    }
}
