//! What grfcodec, nforenum, grfid and grfstrip have in common: wrong usage exits with 1, and `-v` gives the version.

use super::{Failure, Outcome, report};
use std::ffi::OsString;

/// The release of those tools whose features grfc has.
const MATCHED_VERSION: &str = "6.2.0";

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
        if self.words.first().is_some_and(|first| first == "-v") {
            let version = format!("{name} {MATCHED_VERSION} (grfc {})\n", env!("CARGO_PKG_VERSION"));
            return report::to_stdout(version.as_bytes()).map(|()| None);
        }
        match Arguments::try_parse_from([name.to_lowercase().into()].into_iter().chain(self.words)) {
            Ok(arguments) => Ok(Some(arguments)),
            Err(error) if !error.use_stderr() => report::to_stdout(error.to_string().as_bytes()).map(|()| None),
            Err(error) => {
                report::to_stderr(error.to_string().as_bytes());
                Err(Failure::Reported(1))
            }
        }
    }
}
