//! What changed in meaning between two dumps, by item and property.
//!
//! Switches and sprite sets are compared by what they hold, following references, so their names never matter.

use super::dump::{self, Dump, Entry, Part};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::VecDeque;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

/// A longer way to a change is shown by its two ends.
const LONGEST_PATH: usize = 8;
/// After this, long lists that have little in common are lined up roughly. The same changes are found, and a few more.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, Default, Serialize)]
pub struct Diff {
    /// Those that differ, in order.
    pub sections: Vec<Section>,
}

#[derive(Debug, Serialize)]
pub struct Section {
    /// `train 116`
    pub title: String,
    /// The item's own name, in quotes.
    pub name: Option<String>,
    pub changes: Vec<Change>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    /// The names that lead to it from the section. Empty for a section that is added or removed.
    pub path: Vec<String>,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Kind {
    Added {
        value: String,
    },
    Removed {
        value: String,
    },
    Changed {
        before: String,
        after: String,
    },
    /// It has another place among its neighbours.
    Moved,
    /// It leads to a change that is shown for this earlier section.
    Shared {
        with: String,
    },
}

impl Diff {
    pub fn new(before: &Dump, after: &Dump) -> Diff {
        Diff::of_sections(&before.sections, &after.sections)
    }

    /// For the texts of two dumps, such as a stored one and a fresh one.
    pub fn of_texts(before: &str, after: &str) -> Diff {
        Diff::of_sections(&dump::parse(before), &dump::parse(after))
    }

    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    fn of_sections<'a>(before: &'a [Entry], after: &'a [Entry]) -> Diff {
        let (shown, waiting, changes, title, steps) = Default::default();
        let deadline = Instant::now() + PATIENCE;
        let mut comparison =
            Comparison { sides: [before, after].map(Side::new), shown, waiting, changes, title, steps, deadline };
        let mut pairs: indexmap::IndexMap<&str, [Option<&Entry>; 2]> = Default::default();
        for (side, sections) in [(1, after), (0, before)] {
            // What no item reaches means nothing to the game.
            for section in sections.iter().filter(|section| section.name != "unused") {
                pairs.entry(&section.name).or_default()[side] = Some(section);
            }
        }
        let section = |(title, pair): (&'a str, [Option<&'a Entry>; 2])| {
            let changes = match pair {
                [Some(before), Some(after)] => comparison.section(before, after),
                [None, _] => vec![Change { path: Vec::new(), kind: Kind::Added { value: String::new() } }],
                [_, None] => vec![Change { path: Vec::new(), kind: Kind::Removed { value: String::new() } }],
            };
            let name =
                pair[1].or(pair[0])?.children.iter().find(|entry| entry.name == "name" || entry.name == "type_name");
            (!changes.is_empty()).then(|| Section {
                title: title.to_owned(),
                name: name.map(|name| name.value.clone()),
                changes,
            })
        };
        Diff { sections: pairs.into_iter().filter_map(section).collect() }
    }
}

/// One of the two dumps.
struct Side<'a> {
    /// Each with its fingerprint, once that has been worked out.
    definitions: FxHashMap<&'a str, (&'a Entry, Option<u64>)>,
}

impl<'a> Side<'a> {
    fn new(sections: &'a [Entry]) -> Side<'a> {
        let definitions = sections.iter().flat_map(|section| &section.children).filter(|entry| entry.is_definition());
        Side { definitions: definitions.map(|entry| (entry.name.as_str(), (entry, None))).collect() }
    }

    /// Of an entry's value and all that is under it or that it refers to.
    fn fingerprint(&mut self, entry: &Entry) -> u64 {
        let mut hasher = DefaultHasher::new();
        for part in dump::parts(&entry.value) {
            match part {
                Part::Text(text) => text.hash(&mut hasher),
                Part::Reference(name) => self.follow(name).map(|(_, fingerprint)| fingerprint).hash(&mut hasher),
            }
        }
        for child in &entry.children {
            (&child.name, self.fingerprint(child)).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn follow(&mut self, name: &str) -> Option<(&'a Entry, u64)> {
        let (entry, known) = self.definitions.get_mut(name)?;
        let entry = *entry;
        if let Some(fingerprint) = *known {
            return Some((entry, fingerprint));
        }
        // Only an edited text can lead back to here.
        *known = Some(0);
        let fingerprint = stacker::maybe_grow(64 << 10, 4 << 20, || self.fingerprint(entry));
        self.definitions.get_mut(name)?.1 = Some(fingerprint);
        Some((entry, fingerprint))
    }
}

struct Comparison<'a> {
    sides: [Side<'a>; 2],
    /// The section under which each pair of definitions has been compared.
    shown: FxHashMap<[u64; 2], &'a str>,
    waiting: VecDeque<(Option<usize>, [&'a Entry; 2])>,
    changes: Vec<Change>,
    title: &'a str,
    /// The names of the paths, each with the index of the one before it.
    steps: Vec<(Option<usize>, &'a str)>,
    deadline: Instant,
}

/// A value without the names in it, which mean nothing outside their own dump.
fn masked(value: &str) -> String {
    dump::parts(value).map(|part| if let Part::Text(text) = part { text } else { "…" }).collect()
}

fn references(value: &str) -> impl Iterator<Item = &str> {
    dump::parts(value).filter_map(|part| if let Part::Reference(name) = part { Some(name) } else { None })
}

impl<'a> Comparison<'a> {
    fn section(&mut self, before: &'a Entry, after: &'a Entry) -> Vec<Change> {
        self.title = &after.name;
        self.waiting.push_back((None, [before, after]));
        while let Some((path, pair)) = self.waiting.pop_front() {
            self.values(path, pair);
            self.children(path, pair);
        }
        self.steps.clear();
        self.changes.dedup_by(|next, one| {
            matches!(one.kind, Kind::Shared { .. }) && (&one.path, &one.kind) == (&next.path, &next.kind)
        });
        std::mem::take(&mut self.changes)
    }

    fn note(&mut self, path: Option<usize>, kind: Kind) {
        let steps = std::iter::successors(path, |&step| self.steps[step].0);
        let mut path: Vec<&str> = steps.map(|step| self.steps[step].1).collect();
        if path.len() > LONGEST_PATH {
            path.splice(LONGEST_PATH / 2..path.len() - LONGEST_PATH / 2, ["…"]);
        }
        self.changes.push(Change { path: path.into_iter().rev().map(str::to_owned).collect(), kind });
    }

    fn step(&mut self, path: Option<usize>, name: &'a str) -> Option<usize> {
        self.steps.push((path, name));
        Some(self.steps.len() - 1)
    }

    fn values(&mut self, path: Option<usize>, [before, after]: [&'a Entry; 2]) {
        let (old, new) = (masked(&before.value), masked(&after.value));
        if old != new {
            self.note(path, Kind::Changed { before: old, after: new });
        }
        for (first, second) in references(&before.value).zip(references(&after.value)) {
            match (self.sides[0].follow(first), self.sides[1].follow(second)) {
                (Some((old, first)), Some((new, second))) if first != second => {
                    match self.shown.get(&[first, second]) {
                        Some(&title) if title == self.title => {}
                        Some(&title) => self.note(path, Kind::Shared { with: title.to_owned() }),
                        None => {
                            self.shown.insert([first, second], self.title);
                            self.waiting.push_back((path, [old, new]));
                        }
                    }
                }
                (Some(_), Some(_)) | (None, None) => {}
                _ => self.note(path, Kind::Changed { before: first.to_owned(), after: second.to_owned() }),
            }
        }
    }

    fn children(&mut self, path: Option<usize>, pair: [&'a Entry; 2]) {
        let lists = pair.map(|entry| entry.children.iter().filter(|child| !child.is_definition()).collect::<Vec<_>>());
        let keys = [0, 1].map(|side| {
            lists[side]
                .iter()
                .map(|child| (child.name.as_str(), self.sides[side].fingerprint(child)))
                .collect::<Vec<_>>()
        });
        let operations =
            similar::capture_diff_slices_deadline(similar::Algorithm::Myers, &keys[0], &keys[1], Some(self.deadline));
        let (mut removed, mut added) = (indexmap::IndexMap::<&str, VecDeque<usize>>::new(), Vec::new());
        for (_, old, new) in
            operations.iter().map(similar::DiffOp::as_tag_tuple).filter(|change| change.0 != similar::DiffTag::Equal)
        {
            old.for_each(|index| removed.entry(keys[0][index].0).or_default().push_back(index));
            added.extend(new);
        }
        for new in added {
            let step = self.step(path, keys[1][new].0);
            match removed.get_mut(keys[1][new].0).and_then(VecDeque::pop_front) {
                Some(old) if keys[0][old] == keys[1][new] => self.note(step, Kind::Moved),
                Some(old) => self.waiting.push_back((step, [lists[0][old], lists[1][new]])),
                None => self.note(step, Kind::Added { value: masked(&lists[1][new].value) }),
            }
        }
        for old in removed.into_values().flatten() {
            let step = self.step(path, keys[0][old].0);
            self.note(step, Kind::Removed { value: masked(&lists[0][old].value) });
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let after =
            |separator: &str, text: &str| if text.is_empty() { String::new() } else { format!("{separator}{text}") };
        for Section { title, name, changes } in &self.sections {
            let title = format!("{title}{}", after(" ", name.as_deref().unwrap_or_default()));
            if changes.iter().any(|change| !change.path.is_empty()) {
                writeln!(out, "{title}")?;
            }
            for Change { path, kind } in changes {
                let (indent, path) = if path.is_empty() { ("", title.clone()) } else { ("  ", path.join(" > ")) };
                match kind {
                    Kind::Added { value } => writeln!(out, "{indent}+ {path}{}", after(": ", value)),
                    Kind::Removed { value } => writeln!(out, "{indent}- {path}{}", after(": ", value)),
                    Kind::Changed { before, after } => writeln!(out, "{indent}{path}: {before} -> {after}"),
                    Kind::Moved => writeln!(out, "{indent}{path}: moved"),
                    Kind::Shared { with } => writeln!(out, "{indent}{path}: changed as in {with}"),
                }?;
            }
        }
        Ok(())
    }
}
