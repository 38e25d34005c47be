//! Brings the notes in a translation up to date. Only comments are added, so the NewGRF stays the same.

use super::notes::{BEFORE, FORMAT, FORMAT_MARK, Known, Notes, SOURCE, TODO};
use crate::lang::Languages;
use crate::spec;

const INSTRUCTIONS: [&str; 3] = [
    "# To translate a string, delete \"# todo \" at the start of its line and replace the text after the colon.",
    "# Leave the \"source\" lines as they are. A \"before\" line means that the original text has changed.",
    "# Delete that line when the translation fits the new text.",
];

pub struct Updated {
    pub text: String,
    /// How many strings wait for a translation, and how many for a look at theirs.
    pub missing: usize,
    pub outdated: usize,
}

/// The name and first lines of a file for one of the game's languages, with its grammar as the game has it.
pub fn new_file(id: u8) -> Option<(String, String)> {
    let (name, plural) = spec::language_file(id)?;
    let lists = ["gender", "case"].into_iter().zip(spec::grammar(id)).filter(|(_, names)| !names.is_empty());
    let lists: String = lists.map(|(pragma, names)| format!("##{pragma} {names}\n")).collect();
    Some((format!("{name}.lng"), format!("##grflangid 0x{id:02X}\n##plural {plural}\n{lists}")))
}

/// Changes to a file's lines.
struct Edits {
    /// The new lines above each old one, and at the end.
    above: Vec<Vec<String>>,
    is_removed: Vec<bool>,
}

pub fn update(languages: &Languages, text: &str) -> Result<Updated, String> {
    let notes = Notes::read(text)?;
    let count = notes.lines.len();
    let mut edits = Edits { above: vec![Vec::new(); count + 1], is_removed: vec![false; count] };
    // A new string goes after the one that it follows in the default file.
    let (mut next, mut missing, mut outdated) = (notes.head, 0, 0);
    let mut additions = Vec::new();
    for (name, default) in languages.default_texts() {
        let known = notes.strings.get(name).copied();
        let note = |mark: &str, text: &str| format!("{mark}{name} :{text}");
        missing += usize::from(known.is_none_or(|known| known.entry.is_none()));
        let Some(known) = known.filter(|known| known.entry.or(known.todo.map(|todo| todo.line)).is_some()) else {
            known.into_iter().for_each(|known| edits.remove_notes(&known));
            additions.push((next, [note(SOURCE, default), note(TODO, default)]));
            continue;
        };
        next = known.last + 1;
        let unbegun = known.todo.filter(|_| is_untouched(&known));
        if let Some(todo) = unbegun.filter(|todo| known.entry.is_some() || todo.text != default) {
            edits.replace(todo.line, known.entry.is_none().then(|| note(TODO, default)));
        }
        let is_begun = known.entry.is_some() || unbegun.is_none();
        let old = known.translated_from().filter(|&old| is_begun && old != default);
        outdated += usize::from(old.is_some() && known.entry.is_some());

        let first = known.entry.or(known.todo.map(|todo| todo.line)).unwrap_or_default();
        // A comment that allows a warning is about the line right below it.
        let allowing =
            notes.lines[..first].iter().rev().take_while(|line| line.starts_with('#') && line.contains("grfc:"));
        let place = known.source.map_or(first - allowing.count(), |source| source.line);
        match (known.before, old) {
            (None, Some(old)) => edits.above[place].push(note(BEFORE, old)),
            (Some(before), None) => edits.is_removed[before.line] = true,
            _ => {}
        }
        match known.source {
            Some(source) if source.text == default => {}
            Some(source) => edits.replace(source.line, Some(note(SOURCE, default))),
            None => edits.above[place].push(note(SOURCE, default)),
        }
    }
    for (name, known) in &notes.strings {
        if languages.find(name).is_none() && known.entry.is_none() && is_untouched(known) {
            edits.remove_notes(known);
        }
    }
    Ok(Updated { text: edits.apply(&notes, additions), missing, outdated })
}

/// Whether a string has a `todo` line that is still as it was written.
fn is_untouched(known: &Known) -> bool {
    known.todo.zip(known.source).is_some_and(|(todo, source)| todo.text == source.text)
}

impl Edits {
    fn replace(&mut self, line: usize, new: Option<String>) {
        self.is_removed[line] = true;
        self.above[line].extend(new);
    }

    fn remove_notes(&mut self, known: &Known) {
        [known.before, known.source, known.todo]
            .into_iter()
            .flatten()
            .for_each(|note| self.is_removed[note.line] = true);
    }

    /// `additions` are the lines of new strings, each with the line that they go above.
    fn apply(mut self, notes: &Notes, additions: Vec<(usize, [String; 2])>) -> String {
        // They belong to the string above, and must not come between the next one and its notes.
        let mut first = vec![Vec::new(); self.above.len()];
        if !notes.has_format_line {
            first[notes.head].push(format!("{FORMAT_MARK}{FORMAT}"));
            first[notes.head].extend(INSTRUCTIONS.map(str::to_owned));
            first[notes.head]
                .extend(notes.lines.get(notes.head).is_none_or(|line| !line.trim().is_empty()).then(String::new));
        }
        additions.into_iter().for_each(|(line, new)| first[line].extend(new));

        let line_end = if notes.lines.first().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" };
        let mut text = String::new();
        for (index, first) in first.into_iter().enumerate() {
            for new in first.into_iter().chain(std::mem::take(&mut self.above[index])) {
                let is_open = !text.is_empty() && !text.ends_with(['\n', '\r']);
                text.extend([if is_open { line_end } else { "" }, &new, line_end]);
            }
            text.extend(notes.lines.get(index).copied().filter(|_| !self.is_removed[index]));
        }
        text
    }
}
