//! nforenum's comment commands that steer its messages and its rewriting. The parser obeys those that make content.

use super::Document;
use crate::diagnostics::Diagnostics;
use crate::source::{File, Span};
use rustc_hash::FxHashMap;

/// How grave nforenum takes a message to be. The gravest is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Fatal,
    Error,
    Warning(u8),
}

/// What an author tells the checks about ids that an Action 6 or another file provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A feature and an id.
    Define(u8, u8),
    Use(u8),
    Test(u8),
    UseSet(u8),
    ClearGroups,
    ClearTownNames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint(Hint),
    /// The least grave messages that are still given, if any.
    Lint(Option<Urgency>),
    /// Always or never give this message, or go by the level again.
    Message(u16, Option<bool>),
    PreserveMessages(bool),
    OldNumbers(bool),
    Diff,
    /// It is known, but changes nothing here.
    Other,
}

impl Command {
    /// From the text after `@@`, or from an option of the command line with the command's name before it.
    pub fn parse(text: &str) -> Option<Command> {
        let text = text.to_ascii_uppercase();
        let words: Vec<_> =
            text.split([' ', '\t', '=']).filter(|word| !word.is_empty() && *word != "NOPRESERVE").collect();
        let byte = |word: &str| u8::from_str_radix(word, 16).ok();
        let hint = |hint| Some(Command::Hint(hint));
        // The feature before an id may be left out, and words may follow it.
        let id = |words: &[&str]| words.iter().take(2).map_while(|word| byte(word)).last();
        match words[..] {
            ["LINT" | "SANITY", level, ..] => Some(Command::Lint(match level {
                "OFF" | "-" | "NONE" => None,
                "FATAL" => Some(Urgency::Fatal),
                "ERROR" => Some(Urgency::Error),
                _ => Some(Urgency::Warning(level.strip_prefix("WARNING")?.parse().ok()?)),
            })),
            ["WARNING", "ENABLE", number, ..] => Some(Command::Message(number.parse().ok()?, Some(true))),
            ["WARNING", "DISABLE", number, ..] => Some(Command::Message(number.parse().ok()?, Some(false))),
            ["WARNING", "DEFAULT", number, ..] => Some(Command::Message(number.parse().ok()?, None)),
            ["PRESERVEMESSAGES", ..] => Some(Command::PreserveMessages(true)),
            ["REMOVEMESSAGES", ..] => Some(Command::PreserveMessages(false)),
            ["USEOLDSPRITENUMS", "ON" | "+", ..] => Some(Command::OldNumbers(true)),
            ["USEOLDSPRITENUMS", "OFF" | "-", ..] => Some(Command::OldNumbers(false)),
            ["DIFF", ..] => Some(Command::Diff),
            ["DEFINEID2", feature, id, ..] => hint(Hint::Define(byte(feature)?, byte(id)?)),
            ["USEID2", ref rest @ ..] => hint(Hint::Use(id(rest)?)),
            ["TESTID2", ref rest @ ..] => hint(Hint::Test(id(rest)?)),
            ["USESET", set, ..] => hint(Hint::UseSet(byte(set)?)),
            ["CLEARACTION2", ..] => hint(Hint::ClearGroups),
            ["CLEARACTIONF", ..] => hint(Hint::ClearTownNames),
            ["BEAUTIFY" | "REALSPRITES" | "LOCATEID2" | "LET" | "VERSIONCHECK" | "SPRITEID", ..] => {
                Some(Command::Other)
            }
            _ => None,
        }
    }
}

/// A comment's text without the marks and blanks that start it.
pub(super) fn comment_body(comment: &[u8]) -> &[u8] {
    &comment[comment.iter().take_while(|byte| b"/#; \t".contains(byte)).count()..]
}

/// A file's commands, and what they have set by each record.
#[derive(Clone, Debug, Default)]
pub struct Commands {
    pub hints: Vec<(usize, Hint)>,
    /// The comments that are commands, each with its meaning if it has one.
    pub written: Vec<(Span, Option<Command>)>,
    levels: Changes<Option<Urgency>>,
    messages: FxHashMap<u16, Changes<Option<bool>>>,
    preserve: Changes<bool>,
    old_numbers: Changes<bool>,
    diff: Changes<bool>,
}

/// A setting's values, each with the first record that it holds for.
type Changes<T> = Vec<(usize, T)>;

fn at<T: Copy>(changes: &Changes<T>, record: usize) -> Option<T> {
    changes[..changes.partition_point(|change| change.0 <= record)].last().map(|change| change.1)
}

impl Commands {
    /// `first` count as written at the top. If `is_locked`, the file's own settings do not count.
    pub fn find(file: &File, document: &Document, first: &[Command], is_locked: bool) -> Commands {
        let mut commands = Commands::default();
        first.iter().for_each(|&command| commands.obey(0, command));
        for &span in &document.comments {
            let Some(text) = comment_body(file.slice(span)).strip_prefix(b"@@") else { continue };
            let command = Command::parse(&String::from_utf8_lossy(text));
            commands.written.push((span, command));
            if let Some(command) = command.filter(|command| !is_locked || matches!(command, Command::Hint(_))) {
                commands.obey(document.record_after(span), command);
            }
        }
        commands
    }

    pub fn report_unknown(&self, diagnostics: &mut Diagnostics) {
        for &(span, _) in self.written.iter().filter(|(_, command)| command.is_none()) {
            diagnostics.warning("unknown-command", span, "this comment command is unknown, or lacks a part");
        }
    }

    fn obey(&mut self, record: usize, command: Command) {
        match command {
            Command::Hint(hint) => self.hints.push((record, hint)),
            Command::Lint(level) => self.levels.push((record, level)),
            Command::Message(number, state) => self.messages.entry(number).or_default().push((record, state)),
            Command::PreserveMessages(on) => self.preserve.push((record, on)),
            Command::OldNumbers(on) => self.old_numbers.push((record, on)),
            Command::Diff => self.diff.push((record, true)),
            Command::Other => {}
        }
    }

    /// Whether a message is wanted at a record. One that nforenum does not have goes by the level alone.
    pub fn allows(&self, record: usize, number: Option<u16>, urgency: Urgency) -> bool {
        let by_level =
            at(&self.levels, record).unwrap_or(Some(Urgency::Warning(3))).is_some_and(|level| urgency <= level);
        match number.and_then(|number| at(self.messages.get(&number)?, record)?) {
            Some(is_enabled) => is_enabled || urgency == Urgency::Fatal && by_level,
            None => by_level,
        }
    }

    pub fn preserves_messages(&self, record: usize) -> bool {
        at(&self.preserve, record).unwrap_or(false) && !self.is_for_diff(record)
    }

    pub fn keeps_numbers(&self, record: usize) -> bool {
        at(&self.old_numbers, record).unwrap_or(false)
    }

    /// Whether numbers, lengths and messages are left out from here on, so that versions of the file compare well.
    pub fn is_for_diff(&self, record: usize) -> bool {
        at(&self.diff, record).is_some()
    }
}
