//! What `grfc test` stores: a line that names the format, and a dump whose sections are stamped.

mod stamps;
mod text;

pub use text::parse;

use super::diff::{Change, Diff, Kind, Section};
use super::dump::{Style, Subject};
use stamps::Stamp;
use text::document;

const MARK: &str = "grfc snapshot ";

/// A change to [`Style::Words`] needs no new format. One to [`Style::Numbers`] or to the titles of sections does.
const FORMAT: &str = "2";
/// The same, but with the mappings for JGR's patchpack followed. Only a file that has some gets it.
const PATCHPACK_FORMAT: &str = "3";

/// The format that a new snapshot of this file gets.
pub fn format_of(subject: &Subject) -> &'static str {
    if subject.is_for_patchpack() { PATCHPACK_FORMAT } else { FORMAT }
}

pub fn write(subject: &Subject) -> String {
    let (words, meanings) = rayon::join(|| subject.dump(Style::Words).to_string(), || stamps::meanings(subject));
    let mut text = format!("{MARK}{}\n", format_of(subject));
    for section in stamps::sections(&words) {
        text.extend(["\n", section.head]);
        if let Some(&meaning) = meanings.get(section.title) {
            let gap = if section.head == section.title { ": " } else { " " };
            text += &format!("{gap}{}", Stamp::new(meaning, section.body));
        }
        text.extend([
            "\n",
            section.body.trim_end_matches('\n'),
            if section.body.trim().is_empty() { "" } else { "\n" },
        ]);
    }
    text
}

pub fn is_snapshot(text: &str) -> bool {
    text.starts_with(MARK)
}

pub struct Snapshot<'t> {
    pub format: &'t str,
    style: Style,
    dump: &'t str,
}

/// A snapshot, or what is wrong with it.
pub fn read(text: &str) -> Result<Snapshot<'_>, String> {
    let (first, dump) = text.split_once('\n').unwrap_or((text, ""));
    let Some(format) = first.strip_prefix(MARK).map(str::trim) else {
        return Err(format!("it does not start with `{MARK}{FORMAT}`"));
    };
    let style = match format {
        FORMAT | PATCHPACK_FORMAT => Style::Words,
        "1.1" => Style::Format1_1,
        "1" => Style::Format1,
        _ => {
            return Err(format!(
                "it has format {format}, and this grfc compares formats 1, 1.1, {FORMAT} and {PATCHPACK_FORMAT}"
            ));
        }
    };
    Ok(Snapshot { format, style, dump })
}

impl Snapshot<'_> {
    /// The changes to all that its format records.
    pub fn compare(&self, now: &Subject) -> Diff {
        // The older formats have mappings as unknown nodes, and what is mapped as bytes that cannot be read.
        let has_unmapped = || ["\n  node \"", "\n  unreadable"].iter().any(|start| self.dump.contains(start));
        let is_unmapped =
            now.is_for_patchpack() && self.format != PATCHPACK_FORMAT && (self.style.is_old() || has_unmapped());
        let unmapped = is_unmapped.then(|| now.unmapped());
        let now = unmapped.as_ref().unwrap_or(now);
        if self.style.is_old() {
            return self.compare_words(now, &|_| true);
        }
        let (meanings, sections) = rayon::join(|| stamps::meanings(now), || stamps::sections(self.dump));
        let (mut same, mut changed) = (rustc_hash::FxHashSet::default(), Vec::new());
        for (section, stamp) in sections.iter().filter_map(|section| Some((section, section.stamp()?))) {
            match meanings.get(section.title) {
                Some(&meaning) if stamp == Stamp::new(meaning, section.body) => _ = same.insert(section.title),
                // Its text has been edited, so its words decide.
                Some(&meaning) if stamp.means(meaning) => {}
                _ => changed.push(section.title),
            }
        }
        let stored = sections.iter().filter(|section| !text::is_appendix(section.title));
        if stored.count() == same.len() && same.len() == meanings.len() {
            return Diff::default();
        }
        let mut diff = self.compare_words(now, &|title| !same.contains(title));
        let told: rustc_hash::FxHashSet<&str> = diff.sections.iter().map(|section| section.title.as_str()).collect();
        changed.retain(|title| !told.contains(title));
        diff.sections.extend(changed.into_iter().map(|title| Section {
            title: title.to_owned(),
            name: None,
            changes: vec![Change { path: Vec::new(), kind: Kind::Unworded }],
        }));
        diff
    }

    fn compare_words(&self, now: &Subject, is_wanted: &dyn Fn(&str) -> bool) -> Diff {
        let fresh = || match (now.dump(self.style), self.style) {
            (dump, Style::Format1) => document(&dump.in_format_1()),
            (dump, _) => document(&dump.sections()),
        };
        let (before, after) = rayon::join(|| document(&parse(self.dump)), fresh);
        Diff::of_documents(&before, &after, is_wanted)
    }
}
