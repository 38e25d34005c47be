//! What changed in meaning between two dumps, by item and property.
//!
//! Switches, sprite sets and parameters are compared by what they hold, so their names and numbers never matter.

mod align;
mod lines;
mod side;

pub use lines::unified;

use super::dump::Dump;
use super::dump::outline::{Document, Role};
use super::dump::phrase::{Mark, Piece};
use crate::graph::ValueId;
use crate::graph::spelling::Name;
use rustc_hash::FxHashMap;
use serde::Serialize;
use side::{Shown, Side};
use std::collections::VecDeque;
use std::fmt;

/// A longer way to a change is shown by its two ends.
const LONGEST_PATH: usize = 8;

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
    /// The section has changed, though its words are the same.
    Unworded,
}

impl Diff {
    pub fn new(before: &Dump, after: &Dump) -> Diff {
        Diff::of_documents(&before.document, &after.document, &|_| true)
    }

    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// Of the sections whose titles are wanted.
    pub(super) fn of_documents(before: &Document, after: &Document, is_wanted: &dyn Fn(&str) -> bool) -> Diff {
        let sides: [Side; 2] = rayon::join(|| Side::new(before), || Side::new(after)).into();
        let mut pairs: indexmap::IndexMap<String, [Option<usize>; 2]> = Default::default();
        for (index, side) in sides.iter().enumerate().rev() {
            for section in side.outline().sections().filter(|&line| side.outline().lines[line].role != Role::Appendix) {
                pairs.entry(side.name(section).text).or_default()[index] = Some(section);
            }
        }
        let (shown, waiting, changes, title, steps) = Default::default();
        let mut comparison = Comparison { sides: &sides, shown, waiting, changes, title, steps };
        let sections = pairs.iter().filter(|pair| is_wanted(pair.0)).filter_map(|(title, &pair)| {
            let changes = match pair {
                [Some(before), Some(after)] => comparison.section(title, [before, after]),
                [None, _] => vec![Change { path: Vec::new(), kind: Kind::Added { value: String::new() } }],
                [_, None] => vec![Change { path: Vec::new(), kind: Kind::Removed { value: String::new() } }],
            };
            let (side, section) = sides.iter().zip(pair).rev().find_map(|(side, section)| Some((side, section?)))?;
            (!changes.is_empty()).then(|| {
                let name = side.outline().children(section).find(|&line| side.outline().lines[line].role == Role::Name);
                Section { title: title.clone(), name: name.map(|line| side.value(line).text), changes }
            })
        });
        Diff { sections: sections.collect() }
    }
}

/// The title of each section that counts, and a hash of all that it holds and leads to.
pub(super) fn section_fingerprints(document: &Document) -> FxHashMap<String, u64> {
    let (side, outline) = (Side::new(document), &document.outline);
    let sections = outline.sections().filter(|&line| outline.lines[line].role != Role::Appendix);
    sections.map(move |line| (side.name(line).text, side.section_fingerprint(line))).collect()
}

/// Something of each side that is to be compared.
#[derive(Clone, Copy)]
enum Pair {
    Lines([usize; 2]),
    /// Lines that were paired by their names, whose parameters may still differ.
    NamedLines([usize; 2]),
    Values([ValueId; 2]),
}

/// The index of a path's last step.
type Path = Option<usize>;

struct Comparison<'a> {
    sides: &'a [Side<'a>; 2],
    /// By their fingerprints, the section under which each pair of definitions or values has been compared.
    shown: FxHashMap<[u64; 2], &'a str>,
    waiting: VecDeque<(Path, Pair)>,
    changes: Vec<Change>,
    title: &'a str,
    /// The names of the paths, each with the path before it.
    steps: Vec<(Path, String)>,
}

impl<'a> Comparison<'a> {
    /// The same of each side.
    fn both<T: Copy, U>(&self, pair: [T; 2], of: impl Fn(&Side, T) -> U) -> [U; 2] {
        [0, 1].map(|side| of(&self.sides[side], pair[side]))
    }

    fn section(&mut self, title: &'a str, lines: [usize; 2]) -> Vec<Change> {
        self.title = title;
        // What follows a title is a name or a stamp, and no part of the meaning.
        self.children(None, lines);
        let differs = !self.waiting.is_empty();
        while let Some((path, pair)) = self.waiting.pop_front() {
            if let Pair::NamedLines(lines) = pair {
                self.phrases(path, self.both(lines, |side, line| side.name(line)));
            }
            match pair {
                Pair::Lines(lines) | Pair::NamedLines(lines) => {
                    self.phrases(path, self.both(lines, |side, line| side.value(line)));
                    self.children(path, lines);
                }
                Pair::Values(values) => {
                    let show = |side: &Side, id| side.show([Piece::Mark(Mark::Value(side.document.values[id]))]);
                    self.phrases(path, self.both(values, show));
                }
            }
        }
        if differs && self.changes.is_empty() {
            self.note(None, Kind::Unworded);
        }
        self.steps.clear();
        self.changes.dedup_by(|next, one| {
            matches!(one.kind, Kind::Shared { .. }) && (&one.path, &one.kind) == (&next.path, &next.kind)
        });
        std::mem::take(&mut self.changes)
    }

    fn note(&mut self, path: Path, kind: Kind) {
        let steps = std::iter::successors(path, |&step| self.steps[step].0);
        let mut path: Vec<&str> = steps.map(|step| self.steps[step].1.as_str()).collect();
        if path.len() > LONGEST_PATH {
            path.splice(LONGEST_PATH / 2..path.len() - LONGEST_PATH / 2, ["…"]);
        }
        self.changes.push(Change { path: path.into_iter().rev().map(str::to_owned).collect(), kind });
    }

    fn step(&mut self, path: Path, name: String) -> Path {
        self.steps.push((path, name));
        Some(self.steps.len() - 1)
    }

    /// Compares two names or two values, and then what they lead to.
    fn phrases(&mut self, path: Path, [old, new]: [Shown; 2]) {
        if old.text != new.text {
            self.note(
                path,
                Kind::Changed { before: self.sides[0].describe(&old), after: self.sides[1].describe(&new) },
            );
        } else if old.detailed != new.detailed {
            self.note(path, Kind::Changed { before: old.detailed, after: new.detailed });
        } else {
            // Only in like texts do the parameters belong together.
            for ((number, first), (_, second)) in old.values.into_iter().zip(new.values) {
                let step = number.map_or(path, |number| self.step(path, Name(number).to_string()));
                let fingerprints = self.both([first, second], |side, id| side.values.of_id(id));
                self.follow(step, fingerprints, Pair::Values([first, second]));
            }
        }
        let references = old.references.into_iter().zip(new.references).filter(|(old, new)| old.1 || new.1);
        for pair in references.map(|(old, new)| [old.0, new.0]) {
            match self.both(pair, |side, definition| side.follow(definition)) {
                [Some((old, first)), Some((new, second))] => {
                    // A name without a number is the author's.
                    let name = (first != second).then(|| self.sides[1].document.names.name(pair[1]).to_string());
                    let step = name.filter(|name| !name.contains('.')).map_or(path, |name| self.step(path, name));
                    self.follow(step, [first, second], Pair::Lines([old, new]))
                }
                [None, None] => {}
                _ => {
                    let [before, after] =
                        self.both(pair, |side, definition| side.document.names.name(definition).to_string());
                    self.note(path, Kind::Changed { before, after });
                }
            }
        }
    }

    /// Two things that differ are compared once, however many lead to them.
    fn follow(&mut self, path: Path, fingerprints: [u64; 2], pair: Pair) {
        match self.shown.get(&fingerprints) {
            _ if fingerprints[0] == fingerprints[1] => {}
            Some(&title) if title == self.title => {}
            Some(&title) => self.note(path, Kind::Shared { with: title.to_owned() }),
            None => {
                self.shown.insert(fingerprints, self.title);
                self.waiting.push_back((path, pair));
            }
        }
    }

    fn children(&mut self, path: Path, lines: [usize; 2]) {
        let ([before, after], lists) = (self.sides, self.both(lines, |side, line| side.children(line)));
        let keys = self
            .both(lists.each_ref(), |side, list| list.iter().map(|&line| side.fingerprint(line)).collect::<Vec<_>>());
        let [gone, come] = align::unmatched([&keys[0], &keys[1]]);
        let mut removed = indexmap::IndexMap::<String, VecDeque<usize>>::new();
        gone.into_iter().for_each(|old| removed.entry(before.name(lists[0][old]).text).or_default().push_back(old));
        for new in come {
            let (line, name) = (lists[1][new], after.name(lists[1][new]).text);
            let (old, step) = (removed.get_mut(&name).and_then(VecDeque::pop_front), self.step(path, name));
            match old {
                Some(old) if keys[0][old] == keys[1][new] => self.note(step, Kind::Moved),
                Some(old) => self.waiting.push_back((step, Pair::NamedLines([lists[0][old], line]))),
                None => self.note(step, Kind::Added { value: after.describe(&after.value(line)) }),
            }
        }
        for (name, old) in removed.iter().flat_map(|(name, all)| all.iter().map(move |&old| (name, old))) {
            let step = self.step(path, name.clone());
            self.note(step, Kind::Removed { value: before.describe(&before.value(lists[0][old])) });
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
                    Kind::Unworded => writeln!(out, "{indent}{path}: changed in a number that is not shown here"),
                    Kind::Moved => writeln!(out, "{indent}{path}: moved"),
                    Kind::Shared { with } => writeln!(out, "{indent}{path}: changed as in {with}"),
                }?;
            }
        }
        Ok(())
    }
}
