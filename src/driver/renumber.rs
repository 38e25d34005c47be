//! The rewriting that nforenum does.

use super::nforenum;
use crate::diagnostics::{Code, Diagnostics, Severity};
use crate::grf::actions::Raw;
use crate::inspect::run::{self, Places};
use crate::lint::{self, Depth, Frames, Level, Origin, RULES};
use crate::nfo::commands::{Command, Commands, Urgency};
use crate::nfo::renumber::{self, Additions};
use crate::nfo::{self, Document, Variables};
use crate::source::{FileId, Sources, Span};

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
    let mut rules = lint::Options { depth: Depth::Everything, ..Default::default() };
    for rule in RULES {
        let level = if nforenum::has_messages_for(rule.name) { Level::Warn } else { Level::Allow };
        rules.levels.set(rule.name, level).expect("it is a rule");
    }
    let compiled = run::File::new(name.to_owned(), records, None);
    let mut findings = lint::check_compiled(&compiled, Origin::Renumbered(&commands.hints), Frames::Unknown, &rules);
    nforenum::sort(&mut findings);
    for finding in findings {
        let repair = finding.repair.filter(|repair| options.corrections > u8::from(repair.is_doubtful));
        if let Some(repair) = repair {
            additions.bytes.push((finding.at.record, repair.at, repair.byte));
            additions
                .messages
                .push((finding.at.record, format!("Corrected: byte {} is now {:02X}", repair.at, repair.byte)));
        } else if let Some((number, urgency)) = nforenum::message(&finding)
            .filter(|_| nforenum::is_wanted(&finding, &commands) && !commands.is_for_diff(finding.at.record))
        {
            let (severity, word) = match urgency {
                Urgency::Fatal => (Severity::Error, "Fatal Error"),
                Urgency::Error => (Severity::Error, "Error"),
                Urgency::Warning(_) => (Severity::Warning, "Warning"),
            };
            let offset = finding.at.bytes.as_ref().map_or(String::new(), |bytes| format!("Offset {}: ", bytes.start));
            additions.messages.push((finding.at.record, format!("{word} ({number}): {offset}{}", finding.message)));
            let said = result.diagnostics.push(finding.placed(|at| at.span(&Places::Nfo(&document, file))));
            said.severity = severity;
            if urgency != Urgency::Fatal {
                said.note(format!("`//@@WARNING DISABLE {number}` silences this"));
            }
            result.urgency = Some(result.urgency.map_or(urgency, |gravest| gravest.min(urgency)));
        }
    }
    commands.report_unknown(&mut result.diagnostics);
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
                let is_hopeless = faults.0.iter().any(|fault| fault.is(Code::InfoVersion));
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
