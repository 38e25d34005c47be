//! The checks of actions, for NFO and for a finished .grf, and the rewriting that nforenum does.

use super::{Compilation, Options};
use crate::diagnostics::{Diagnostics, Severity};
use crate::grf::actions::Raw;
use crate::inspect::check::{self, Finding};
use crate::inspect::run::{self, Places};
use crate::lint;
use crate::nfo::commands::{Command, Commands, Urgency};
use crate::nfo::renumber::{self, Additions};
use crate::nfo::{self, Document, Variables};
use crate::source::{File, FileId, FileSystem, Shown, Sources, Span, has_ending};
use std::path::Path;

pub fn is_grf(path: &Path) -> bool {
    has_ending(path, &["grf"])
}

/// Whether the comment commands leave a finding, both where it is and where it came to light.
fn is_wanted(finding: &Finding, commands: &Commands) -> bool {
    let usual = if finding.kind.severity == Severity::Error { Urgency::Error } else { Urgency::Warning(1) };
    let (number, urgency) = finding.kind.old.map_or((None, usual), |(number, urgency)| (Some(number), urgency));
    [finding.record, finding.noticed].into_iter().all(|record| commands.allows(record, number, urgency))
}

fn is_ported(code: &str) -> bool {
    lint::Rule::find(code).is_some_and(lint::Rule::is_on_compiled)
}

fn unknown_commands(commands: &Commands, diagnostics: &mut Diagnostics) {
    for &(span, _) in commands.written.iter().filter(|(_, command)| command.is_none()) {
        diagnostics.warning("unknown-command", span, "this comment command is unknown, or lacks a part");
    }
}

impl Compilation {
    /// For a document without syntax errors. Its comment commands silence warnings, but not errors.
    pub(super) fn check_nfo(&self, file: &File, document: &Document, options: &Options) -> Diagnostics {
        let compiled = self.file_of(self.name.clone(), &document.program, Places::Nfo(document, file));
        let findings = lint::check_compiled(&compiled, None, &options.lint);
        let mut diagnostics = lint::in_source(&findings, &Places::Nfo(document, file));
        if options.lint.depth != lint::Depth::Everything {
            return diagnostics;
        }
        let commands = Commands::find(file, document, &[], false);
        let findings = check::check(&compiled.records, &commands.hints);
        let wanted =
            findings.iter().filter(|finding| finding.kind.severity == Severity::Error || is_wanted(finding, &commands));
        let wanted = wanted.filter(|finding| !is_ported(finding.kind.code));
        diagnostics.0.extend(wanted.map(|finding| check::in_nfo(finding, file, document)));
        unknown_commands(&commands, &mut diagnostics);
        diagnostics
    }

    pub(super) fn check_grf(&mut self, files: &dyn FileSystem, path: &Path, options: &Options) {
        let name = path.shown();
        let bytes = files.read(path).map_err(|error| format!("cannot read {name}: {error}"));
        if let Some(bytes) = self.diagnostics.accept(bytes, "unreadable", Span::NONE) {
            self.diagnostics.append(check::in_file(&name, &bytes, &mut self.sources));
            self.diagnostics.0.retain(|said| !is_ported(said.code));
            if let Ok(grf) = crate::grf::read::Grf::read(&bytes) {
                let file = run::File::new(name.clone(), Raw::of_file(&grf), None);
                let findings = lint::check_compiled(&file, None, &options.lint);
                self.diagnostics.append(lint::in_grf(&findings, &name, &grf, &mut self.sources));
            }
        }
        self.timings.lap("check");
    }
}

#[derive(Clone, Debug, Default)]
pub struct RenumberOptions {
    /// They count as written at the top of the file.
    pub commands: Vec<Command>,
    /// The file's own commands change no setting.
    pub is_locked: bool,
    pub variables: Variables,
    /// 1 corrects counts and adds last bytes; 2 does so even where that is doubtful.
    pub corrections: u8,
    /// What the comments of messages start with.
    pub opener: &'static str,
}

#[derive(Default)]
pub struct Renumbered {
    /// None if the file cannot be made whole.
    pub text: Option<Vec<u8>>,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    pub has_syntax_errors: bool,
    /// Of the gravest message.
    pub urgency: Option<Urgency>,
}

/// Only the faults that nforenum has a message for are reported, so that a build that it passes is not stopped.
pub fn renumber(name: &str, bytes: Vec<u8>, options: &RenumberOptions) -> Renumbered {
    let mut result = Renumbered::default();
    let Some((file, document)) = result.read(name, bytes, options) else { return result };
    let file = &result.sources[file];
    let commands = Commands::find(file, &document, &options.commands, options.is_locked);
    let mut records = Raw::of_program(&document.program);
    if renumber::has_count(&document) {
        records[0] = Raw::Pseudo(&[0; 4]);
    }
    let mut additions = Additions { opener: options.opener, ..Additions::default() };
    for finding in check::check(&records, &commands.hints) {
        let repair = finding.repair.filter(|repair| options.corrections > u8::from(repair.is_doubtful));
        if let Some(repair) = repair {
            additions.bytes.push((finding.record, repair.at, repair.byte));
            additions
                .messages
                .push((finding.record, format!("Corrected: byte {} is now {:02X}", repair.at, repair.byte)));
        } else if let Some((number, urgency)) =
            finding.kind.old.filter(|_| is_wanted(&finding, &commands) && !commands.is_for_diff(finding.record))
        {
            let (severity, word) = match urgency {
                Urgency::Fatal => (Severity::Error, "Fatal Error"),
                Urgency::Error => (Severity::Error, "Error"),
                Urgency::Warning(_) => (Severity::Warning, "Warning"),
            };
            let offset = finding.bytes.as_ref().map_or(String::new(), |bytes| format!("Offset {}: ", bytes.start));
            additions.messages.push((finding.record, format!("{word} ({number}): {offset}{}", finding.message)));
            let said = result.diagnostics.push(check::in_nfo(&finding, file, &document));
            said.severity = severity;
            if urgency != Urgency::Fatal {
                said.note(format!("`//@@WARNING DISABLE {number}` silences this"));
            }
            result.urgency = Some(result.urgency.map_or(urgency, |gravest| gravest.min(urgency)));
        }
    }
    unknown_commands(&commands, &mut result.diagnostics);
    result.text = Some(renumber::renumber(file, &document, &commands, &additions));
    result
}

impl Renumbered {
    /// Parses the file, after making comments of its faulty sprites and giving it a sprite 0 if it needs those.
    fn read(&mut self, name: &str, mut bytes: Vec<u8>, options: &RenumberOptions) -> Option<(FileId, Document)> {
        loop {
            let added = self.sources.add(name, bytes).map_err(|error| format!("cannot read {name}: {error}"));
            let id = self.diagnostics.accept(added, "unreadable", Span::NONE)?;
            let file = &self.sources[id];
            let (document, mut faults) = nfo::parse_with(file, options.variables.clone());
            renumber::excuse_empty_count(&document, &mut faults);
            if let Some(text) = renumber::with_one_layout(file, &document) {
                bytes = text;
            } else if faults.has_errors() {
                if std::mem::replace(&mut self.has_syntax_errors, true) {
                    return None;
                }
                bytes = renumber::without_faults(file, &document, &faults);
                let is_hopeless = faults.0.iter().any(|fault| fault.code == "info-version");
                self.diagnostics.append(faults);
                if is_hopeless {
                    return None;
                }
            } else if renumber::lacks_count(&document) {
                bytes = renumber::with_count(file, &document);
            } else {
                return Some((id, document));
            }
        }
    }
}
