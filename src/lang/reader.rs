//! Reads a language file line by line, and holds a translation against the default file.

use super::language::{Body, Case, Entry, Slot};
use super::lines::{self, Line};
use super::tags::Tags;
use super::{Language, StringId};
use crate::diagnostics::Diagnostics;
use crate::source::{File, FileId, Span};

/// Parses a translation of `master`, or without one the default file. Faults are errors in both.
pub fn parse(file: FileId, source: &File, tags: &Tags, master: Option<&Language>) -> (Language, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let text = lines::decode(source, &mut diagnostics);
    let mut language = Language::new(file, source, &text);
    language.entries.resize(master.map_or(0, |master| master.entries.len()), None);
    let mut reader = Reader { language, master, tags, diagnostics, numbered_slots: Vec::new() };
    for line in lines::split(source, &text) {
        match line.text.as_bytes() {
            [b'#', b'#', third, ..] if *third != b'#' => reader.language.grammar.read(line, &mut reader.diagnostics),
            [b'#', ..] => {}
            _ => reader.definition(line),
        }
    }
    (reader.language, reader.diagnostics)
}

pub fn is_name(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub struct Reader<'a> {
    pub language: Language,
    master: Option<&'a Language>,
    pub tags: &'a Tags,
    pub diagnostics: Diagnostics,
    /// The slots of the string being read, with their positions.
    pub numbered_slots: Vec<(u8, Slot)>,
}

impl Reader<'_> {
    fn master(&self) -> &Language {
        self.master.unwrap_or(&self.language)
    }

    fn definition(&mut self, line: Line) {
        let Some((head, text)) = line.text.split_once(':') else {
            return self.missing_colon(line);
        };
        let head = head.trim_end();
        let (written, case) = head.rsplit_once('.').map_or((head, None), |(name, case)| (name, Some(case)));
        let name = written.trim();
        if !is_name(name) {
            let message = "a string's name is made of letters, digits and `_`";
            self.diagnostics.error("language-syntax", line.span(written), message);
            return;
        }
        let span = line.span(name);
        if name.len() != written.len() {
            let error = self.diagnostics.error("language-syntax", line.span(written), "this name has blanks around it");
            error.fix("remove the blanks", line.span(written), name);
        }
        if case == Some("") {
            self.diagnostics.error("language-syntax", line.span(head), "the name of a case must follow the `.`");
            return;
        }
        match (self.master().find(name), case) {
            (Some(id), Some(case)) => self.case(id, line, case, text),
            (Some(id), None) => self.translation(id, span, line, text),
            (None, None) if self.master.is_none() => {
                let body = self.body(line, text);
                self.language.define(Entry { name: span, body, cases: Vec::new() });
            }
            (None, Some(case)) if self.master.is_none() => self.case_without_string(line.span(case)),
            (None, _) => {
                self.diagnostics.warning("stale-translation", span, format!("the default language has no `{name}`"));
            }
        }
    }

    fn missing_colon(&mut self, line: Line) {
        self.diagnostics.error("language-syntax", line.whole(), "a string needs a `:` between its name and text");
        // The first word is likely a name, whose uses should not be errors too.
        let name = line.text.split_whitespace().next().unwrap_or(line.text);
        if self.master.is_none() && self.language.find(name).is_none() && name.contains('_') {
            let name = line.span(name);
            self.language.define(Entry { name, body: Body::faulty(name), cases: Vec::new() });
        }
    }

    fn translation(&mut self, id: StringId, name: Span, line: Line, text: &str) {
        if let Some(first) = self.language.entry(id) {
            return self.duplicate(name, first.name);
        }
        let body = self.body(line, text);
        if self.matches_master(id, body) {
            self.language.entries[id.index()] = Some(Entry { name, body, cases: Vec::new() });
        }
    }

    fn case(&mut self, id: StringId, line: Line, case: &str, text: &str) {
        let name = line.span(case);
        let body = self.body(line, text);
        if !self.matches_master(id, body) {
            return;
        }
        let Some(entry) = self.language.entry(id) else {
            return self.case_without_string(name);
        };
        let Some(number) = self.language.grammar.cases.as_ref().and_then(|cases| cases.number(case)) else {
            return self.leave_out(name, format!("`{case}` is not in the `##case` line"));
        };
        match entry.cases.binary_search_by(|other| self.language.text(other.name).cmp(case)) {
            Ok(index) => self.duplicate(name, entry.cases[index].name),
            Err(_) if body.gender.is_some() => self.leave_out(body.span, "a case cannot have a gender of its own"),
            Err(index) => {
                if let Some(entry) = &mut self.language.entries[id.index()] {
                    entry.cases.insert(index, Case { name, number, body });
                }
            }
        }
    }

    fn case_without_string(&mut self, case: Span) {
        self.leave_out(case, "the same string without a case must come before this line");
    }

    fn leave_out(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.warning("faulty-translation", span, message).note("this line is left out");
    }

    fn duplicate(&mut self, span: Span, first: Span) {
        let message = format!("`{}` is given twice", self.language.text(span));
        self.diagnostics.error("duplicate-string", span, message).related(first, "first given here");
    }

    /// Whether a text takes the same bytes from the text stack as the default one. Warns if not.
    fn matches_master(&mut self, id: StringId, body: Body) -> bool {
        let master = self.master();
        let original = master.master_entry(id).body;
        let (wanted, given) = (&master.slots[original.slots], &self.language.slots[body.slots]);
        let size = |slot: &Slot| slot.code.size;
        if body.faulty || original.faulty || wanted.iter().map(size).eq(given.iter().map(size)) {
            return true;
        }
        let takes = |slots: &[Slot]| match slots {
            [] => "takes no arguments".to_owned(),
            _ => slots.iter().fold("takes".to_owned(), |list, slot| format!("{list} {{{}}}", slot.code.name)),
        };
        let message =
            format!("this text does not have the same arguments as `{}`", master.text(master.master_entry(id).name));
        let (wanted, given) = (takes(wanted), takes(given));
        let warning = self.diagnostics.warning("mismatched-translation", body.span, message);
        warning.label(given).related(original.span, wanted).note("this line is left out");
        false
    }
}
