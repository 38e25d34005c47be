//! `grfc nforenum`: nforenum's command line, files and exit status.

use super::old_tool::Words;
use super::output::{Guard, Outputs};
use super::{Failure, Outcome, report};
use crate::driver::{self, RenumberOptions};
use crate::nfo::commands::{Command, Urgency};
use crate::source::Shown;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

const USAGE: u8 = 1;
const WARNING: u8 = 3;
const ERROR: u8 = 4;
const SYNTAX: u8 = 5;
const BAD_FILE: u8 = 6;

/// Renumbers and checks NFO files in place. With no arguments at all, it is a filter.
#[derive(clap::Parser)]
#[command(args_override_self = true, infer_long_args = true)]
struct Arguments {
    /// Each is looked for as it is, with .nfo added, and then in sprites/
    files: Vec<PathBuf>,
    /// Correct counts and add missing last bytes; twice, also where that is doubtful
    #[arg(short, long, action = clap::ArgAction::Count)]
    auto_correct: u8,
    /// What the comments of messages start with
    #[arg(short, long, value_name = "CHARACTER", value_parser = ["/", ";", "#"], default_value = "/")]
    comments: String,
    /// Take a file that does not look like NFO
    #[arg(short, long)]
    force: bool,
    /// Ignore the settings that the file's comment commands make
    #[arg(long)]
    lock: bool,
    /// Write FILE.new.nfo, and leave FILE alone
    #[arg(short, long, alias = "no-replace")]
    keep_old: bool,
    /// Show no progress
    #[arg(short, long)]
    silent: bool,
    /// As @@DIFF
    #[arg(short, long)]
    diff: bool,
    /// As @@LET
    #[arg(short = 'L', long = "let", value_name = "NAME=VALUE")]
    variables: Vec<String>,
    /// As @@LINT
    #[arg(short, long, value_name = "LEVEL", allow_hyphen_values = true)]
    lint: Option<String>,
    /// As @@PRESERVEMESSAGES
    #[arg(short, long)]
    preserve_messages: bool,
    /// As @@USEOLDSPRITENUMS
    #[arg(short = 'o', long, value_name = "ON|OFF", allow_hyphen_values = true)]
    use_old_nums: Option<String>,
    /// As @@WARNING DISABLE
    #[arg(short, long, value_name = "NUMBERS", value_delimiter = ',')]
    warning_disable: Vec<u16>,
    /// As @@WARNING ENABLE
    #[arg(short = 'W', long, value_name = "NUMBERS", value_delimiter = ',')]
    warning_enable: Vec<u16>,
    /// Accepted; the layout of sprites is always kept
    #[arg(short, long, value_name = "SETTING", allow_hyphen_values = true)]
    beautify: Vec<String>,
    /// Accepted; calculations are always worked out
    #[arg(short, long, value_name = "SETTING")]
    real_sprites: Vec<String>,
    /// Accepted; there are no data files
    #[arg(short = 'D', long, value_name = "DIR", num_args = 0..=1, require_equals = true)]
    data: Option<Option<PathBuf>>,
    /// Accepted; there are no data files
    #[arg(long)]
    write_data: bool,
}

pub fn run(mut words: Words) -> Outcome {
    let is_filter = words.words.is_empty();
    for word in &mut words.words {
        // The folder is optional, so it can only be glued on, which clap takes only with a sign between.
        if let Some(folder) = word.to_str().and_then(|word| word.strip_prefix("-D")).filter(|folder| !folder.is_empty())
        {
            *word = format!("--data={folder}").into();
        }
    }
    let Some(arguments) = words.parse::<Arguments>("NFORenum")? else { return Ok(()) };
    let options = arguments.options().map_err(|failure| failure.with_status(USAGE))?;
    let status = |outcome: Outcome<u8>| match outcome.map_err(|failure| failure.with_status(BAD_FILE)) {
        Ok(status) => status,
        Err(_) => BAD_FILE,
    };
    let worst = match is_filter {
        true => status(arguments.filter(&options)),
        false => arguments.files.iter().map(|file| status(arguments.file(file, &options))).max().unwrap_or(0),
    };
    if worst == 0 { Ok(()) } else { Err(Failure::Reported(worst)) }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    [path.as_os_str(), OsStr::new(suffix)].into_iter().collect::<std::ffi::OsString>().into()
}

impl Arguments {
    fn options(&self) -> Outcome<RenumberOptions> {
        let mut commands = Vec::new();
        for (name, value) in [("LINT", &self.lint), ("USEOLDSPRITENUMS", &self.use_old_nums)] {
            let Some(value) = value else { continue };
            commands.push(
                Command::parse(&format!("{name} {value}"))
                    .ok_or_else(|| format!("`{value}` is no value for @@{name}"))?,
            );
        }
        commands.extend(self.warning_disable.iter().map(|&number| Command::Message(number, Some(false))));
        commands.extend(self.warning_enable.iter().map(|&number| Command::Message(number, Some(true))));
        commands.extend(self.preserve_messages.then_some(Command::PreserveMessages(true)));
        commands.extend(self.diff.then_some(Command::Diff));
        Ok(RenumberOptions {
            commands,
            is_locked: self.lock,
            variables: crate::nfo::assign(&self.variables)?,
            corrections: self.auto_correct,
            opener: [";", "#"].into_iter().find(|opener| *opener == self.comments).unwrap_or("//"),
        })
    }

    fn filter(&self, options: &RenumberOptions) -> Outcome<u8> {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).map_err(|error| format!("cannot read standard input: {error}"))?;
        let (text, status) = self.renumber("<stdin>", bytes, options);
        report::to_stdout(&text.unwrap_or_default()).map(|()| status)
    }

    fn file(&self, given: &Path, options: &RenumberOptions) -> Outcome<u8> {
        let stems = [given.to_owned(), Path::new("sprites").join(given)];
        let mut places = stems.iter().flat_map(|stem| [(stem, stem.clone()), (stem, with_suffix(stem, ".nfo"))]);
        let (stem, path) =
            places.find(|(_, path)| path.is_file()).ok_or_else(|| format!("there is no file {}", given.shown()))?;
        let bytes = super::decompile::read(&path)?;
        if !self.silent && std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            report::to_stderr(format!("renumbering {}\n", path.shown()).as_bytes());
        }
        let (Some(text), status) = self.renumber(&path.to_string_lossy(), bytes.clone(), options) else {
            return Ok(SYNTAX);
        };
        let outputs = Outputs::new(Guard::new([&path]));
        if self.keep_old {
            outputs.add_bytes(&with_suffix(stem, ".new.nfo"), &text)?;
        } else {
            outputs.add_bytes(&with_suffix(&path, ".bak"), &bytes)?;
            outputs.rewrite(&path, &text)?;
        }
        outputs.commit().map(|()| status)
    }

    fn renumber(&self, name: &str, bytes: Vec<u8>, options: &RenumberOptions) -> (Option<Vec<u8>>, u8) {
        let starts_well =
            |first: &u8| first.is_ascii_digit() || first.is_ascii_whitespace() || b"*/;#-".contains(first);
        if !self.force && !bytes.first().is_some_and(starts_well) && encoding_rs::Encoding::for_bom(&bytes).is_none() {
            report::to_stderr(format!("error: {name} does not look like NFO; `--force` takes it anyway\n").as_bytes());
            return (None, SYNTAX);
        }
        let result = driver::renumber(name, bytes, options);
        // The status is worked out below, in nforenum's terms.
        let _ = report::diagnostics(&result.sources, &result.diagnostics);
        let status = match result.urgency {
            _ if result.has_syntax_errors || result.text.is_none() => SYNTAX,
            Some(Urgency::Warning(_)) => WARNING,
            Some(_) => ERROR,
            None => 0,
        };
        (result.text, status)
    }
}
