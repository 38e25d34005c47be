//! What the name at the cursor stands for, and where else that is mentioned.
//!
//! The compiler's own resolutions decide. It has none for text that it did not read: a branch of `#if` that is not
//! taken, a macro that is not used, a line with a syntax error, a translation. There the spelling decides, or a rename
//! would break the next build with other options.

use super::analysis::Analysis;
use super::document::{Document, Language};
use super::meaning::BuiltIn;
use super::outline::{Kind, Mention, Outline, Plain, Role, word, word_around};
use super::view::{Found, View};
use super::written;
use crate::nml::check::resolutions::{Reference, Referent};
use crate::nml::format;
use crate::source::{Span, StepKind};
use gen_lsp_types::Location;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A place in an open document.
pub struct Cursor<'a> {
    pub view: &'a View,
    pub document: &'a Document,
    pub offset: usize,
    outline: OnceCell<Outline>,
}

/// A name at the cursor, as one compilation read it.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub analysis: &'a Analysis,
    pub reference: Reference,
    /// What is at the cursor is only a part of it.
    pub is_pasted: bool,
}

/// Something that the author has named.
pub struct Target {
    pub name: String,
    pub kind: Kind,
    /// Where it is defined. A macro's body can define several things of one name, as parameters of its switches.
    pub homes: Vec<Location>,
    /// What is at the cursor is only a part of its name.
    pub is_pasted: bool,
}

/// One place that mentions a target.
pub struct Occurrence {
    pub is_definition: bool,
    /// See [`written::Written`].
    pub part: Option<Range<usize>>,
}

impl<'a> Cursor<'a> {
    pub fn new(view: &'a View, document: &'a Document, offset: usize) -> Cursor<'a> {
        Cursor { view, document, offset, outline: OnceCell::new() }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| self.view.outline(self.document))
    }

    pub fn mention(&self) -> Option<&Mention> {
        self.outline().mention_at(self.offset)
    }

    pub fn word(&self) -> Range<usize> {
        word_around(&self.document.text, self.offset)
    }

    pub fn span_in(&self, analysis: &Analysis) -> Option<Span> {
        analysis.span_of(&self.view.documents, self.document, self.offset..self.offset)
    }

    fn is_at_value_of_loop(&self) -> bool {
        let is_around = |range: &Range<usize>| (range.start..=range.end).contains(&self.offset);
        self.outline().plain.iter().any(|(kind, range)| *kind == Plain::LoopValue && is_around(range))
    }

    /// In a macro, in a loop, or in a file that is included twice, there is one for each use.
    pub fn readings(&self) -> Vec<Reading<'a>> {
        let typed = word(&self.document.text, &self.word());
        let mut readings = Vec::new();
        for analysis in self.view.readers(self.document).filter(|_| !typed.is_empty()) {
            let (sources, Some(cursor)) = (&analysis.compilation.sources, self.span_in(analysis)) else { continue };
            // A name that has no cell in it has the word at the cursor, which is far quicker to ask than its place.
            let has_loops = analysis.compilation.preprocessed.as_ref().is_some_and(|output| output.has_loops);
            let finder = memchr::memmem::Finder::new(if has_loops && self.is_at_value_of_loop() { "" } else { typed });
            for &reference in analysis.references() {
                let name = sources.bytes(reference.span);
                if finder.find(name).is_none() {
                    continue;
                }
                let (origin, written) = (sources.origin(reference.span), written::of(sources, reference.span));
                let places = [
                    Some(origin),
                    written.part.is_some().then_some(written.span),
                    written::use_of_cell(sources, reference.span),
                ];
                if places.into_iter().flatten().any(|place| place.contains(cursor)) {
                    let is_pasted = written.part != Some(0..name.len()) || !written.span.contains(cursor);
                    readings.push(Reading { analysis, reference, is_pasted });
                }
            }
        }
        readings
    }

    /// Those whose whole name is at the cursor come first.
    pub fn targets(&self) -> Vec<Target> {
        let mut readings = self.readings();
        readings.sort_by_key(|reading| reading.is_pasted);
        // In `STR_##n`, the `n` is the macro's parameter.
        let is_parameter = || self.mention().is_some_and(|mention| matches!(mention.role, Role::Local(_)));
        if readings.first().is_none_or(|first| first.is_pasted && is_parameter()) {
            return self.mention().and_then(|mention| self.guess(mention)).into_iter().collect();
        }
        let (mut targets, mut seen) = (IndexMap::new(), FxHashSet::default());
        for Reading { analysis, reference, is_pasted } in readings {
            let Referent::Own(kind, definition) = reference.referent else { continue };
            let name = analysis.text(definition);
            let new = || Target { name: name.to_owned(), kind, homes: Vec::new(), is_pasted };
            let target = targets.entry((name, kind.space())).or_insert_with(new);
            target
                .homes
                .extend(written::location(analysis, definition).filter(|home| seen.insert((name, home.clone()))));
        }
        targets.into_values().collect()
    }

    /// For a name that the compiler has not read.
    fn guess(&self, mention: &Mention) -> Option<Target> {
        let name = word(&self.document.text, &mention.range);
        let namesakes = || self.view.definitions(self.document, self.outline()).filter(|found| found.name() == name);
        let of_kind = |kind| namesakes().find(|found| found.kind() == kind);
        let found = match mention.role {
            Role::Code => return None,
            Role::Local(declared) => {
                let homes = vec![self.document.location(declared..declared + name.len())];
                return Some(Target { name: name.to_owned(), kind: Kind::Local, homes, is_pasted: false });
            }
            role if BuiltIn::find(name, role, mention.context).is_some() => return None,
            // A macro can stand for a string's name.
            Role::String => of_kind(Kind::Macro).or_else(|| of_kind(Kind::String)),
            Role::Defines(kind) => of_kind(kind),
            _ => namesakes()
                .filter(|found| mention.can_name(found.kind()))
                .min_by_key(|found| found.kind() == Kind::String),
        }?;
        Some(Target {
            name: name.to_owned(),
            kind: found.kind(),
            homes: found.location().into_iter().collect(),
            is_pasted: false,
        })
    }
}

impl Target {
    /// Whether other things of its kind can have its name.
    fn is_scoped(&self) -> bool {
        matches!(self.kind, Kind::Local | Kind::SpriteLabel)
    }

    /// The compiled one is preferred: it is in the branch of an `#if` that counts.
    pub fn definition<'c>(&self, cursor: &'c Cursor) -> Option<Found<'c>> {
        static NOTHING: Outline = Outline::EMPTY;
        let is_it = |found: &Found| found.kind().space() == self.kind.space() && found.name() == self.name;
        let among = |own| cursor.view.definitions(cursor.document, own).filter(is_it);
        let at_home = among(&NOTHING).find(|found| found.location().is_some_and(|place| self.homes.contains(&place)));
        at_home.or_else(|| among(&NOTHING).next()).or_else(|| among(cursor.outline()).next())
    }

    /// The analyses that can mention it. Every NewGRF of a folder shares the strings.
    pub fn users<'a>(&self, cursor: &Cursor<'a>) -> Vec<&'a Analysis> {
        let readers: Vec<_> = cursor.view.readers(cursor.document).collect();
        let is_beside = |other: &&Analysis| readers.iter().any(|reader| reader.unit.root == other.unit.root);
        match self.kind {
            Kind::String => cursor.view.analyses.iter().map(|other| &**other).filter(is_beside).collect(),
            _ => readers,
        }
    }

    /// In the order of the files and their lines.
    pub fn occurrences(&self, cursor: &Cursor) -> IndexMap<Location, Occurrence> {
        let users = self.users(cursor);
        let homes: FxHashSet<_> = self.homes.iter().collect();
        let (mut found, mut resolved) = (IndexMap::new(), FxHashSet::default());
        for analysis in &users {
            let sources = &analysis.compilation.sources;
            for &Reference { span, referent } in analysis.references() {
                let definition = match referent {
                    Referent::Own(kind, definition) if kind.space() == self.kind.space() => Some(definition),
                    _ => None,
                };
                if sources.bytes(definition.unwrap_or(span)) != self.name.as_bytes() {
                    continue;
                }
                let written = written::of(sources, span);
                let Some(place) = analysis.locate(written.span) else { continue };
                let is_home =
                    |definition| written::location(analysis, definition).is_some_and(|home| homes.contains(&home));
                if let Some(definition) = definition.filter(|&definition| !self.is_scoped() || is_home(definition)) {
                    // A macro whose own name was put together leaves no trace of how.
                    let part = written.part.filter(|_| sources.bytes(span) == self.name.as_bytes());
                    found.insert(place.clone(), Occurrence { is_definition: definition == span, part });
                }
                resolved.insert(place);
            }
        }
        self.add_by_spelling(cursor, &users, &resolved, &mut found);
        found.sort_by(|one, _, other, _| (&one.uri.0, one.range).cmp(&(&other.uri.0, other.range)));
        found
    }

    fn add_by_spelling(
        &self,
        cursor: &Cursor,
        users: &[&Analysis],
        resolved: &FxHashSet<Location>,
        found: &mut IndexMap<Location, Occurrence>,
    ) {
        let Cursor { view, document, .. } = *cursor;
        let mut paths = BTreeSet::from([document.path.clone()]);
        for analysis in users.iter().filter(|_| self.kind != Kind::Local) {
            paths.extend(analysis.paths().cloned());
            // The other NewGRFs of the folder may not be known to the server.
            if self.kind == Kind::String && analysis.unit.target.is_empty() {
                sources_below(&analysis.unit.root, &analysis.unit.options.languages.folder, &mut paths);
            }
        }
        let is_namesake = |other: Found| other.name() == self.name && other.kind() != Kind::String;
        let is_only_string =
            self.kind == Kind::String && !view.definitions(document, cursor.outline()).any(is_namesake);
        let arguments = MacroUses::in_sound(users);
        for other in paths.iter().filter_map(|path| view.documents.load(path)) {
            let can_have_it = other.language == Language::Nml || self.kind == Kind::String;
            if !can_have_it || memchr::memmem::find(&other.text, self.name.as_bytes()).is_none() {
                continue;
            }
            let own = (other.path != document.path).then(|| view.outline(&other));
            for mention @ Mention { range, role, context } in &own.as_ref().unwrap_or_else(|| cursor.outline()).mentions
            {
                let is_meant = || match (*role, self.kind) {
                    (Role::Local(declared), kind) => {
                        kind == Kind::Local && self.homes.contains(&other.location(declared..declared + range.len()))
                    }
                    (_, Kind::Local) | (Role::Code, _) => false,
                    (Role::String, kind) => matches!(kind, Kind::String | Kind::Macro),
                    (Role::Defines(defined), kind) => defined.space() == kind.space(),
                    (_, Kind::String) if !is_only_string => false,
                    (_, kind) if !mention.can_name(kind) => false,
                    (role, _) => {
                        BuiltIn::find(&self.name, role, *context).is_none() && !arguments.hold(view, &other, range)
                    }
                };
                if word(&other.text, range) == self.name
                    && !resolved.contains(&other.location(range.clone()))
                    && is_meant()
                {
                    let is_definition = matches!(role, Role::Defines(_)) || *role == Role::Local(range.start);
                    found.insert(
                        other.location(range.clone()),
                        Occurrence { is_definition, part: Some(0..range.len()) },
                    );
                }
            }
        }
    }
}

/// The uses of macros in the analyses that have no error. An argument there for which the checker has no resolution
/// was not passed over: it went into another name, or was dropped.
struct MacroUses<'a>(Vec<(&'a Analysis, Vec<Span>)>);

impl<'a> MacroUses<'a> {
    fn in_sound(analyses: &[&'a Analysis]) -> MacroUses<'a> {
        let each = |&analysis: &&'a Analysis| {
            let compilation = Some(&analysis.compilation).filter(|compilation| !compilation.has_errors())?;
            let steps = compilation.sources[compilation.entry?].origins()?.steps.iter();
            let mut sites: Vec<_> =
                steps.filter(|step| matches!(step.kind, StepKind::Macro { .. })).map(|step| step.site).collect();
            sites.sort_unstable_by_key(|site| (site.start, std::cmp::Reverse(site.end)));
            sites.dedup_by(|inner, outer| outer.contains(*inner));
            Some((analysis, sites))
        };
        MacroUses(analyses.iter().filter_map(each).collect())
    }

    fn hold(&self, view: &View, document: &Document, name: &Range<usize>) -> bool {
        self.0.iter().any(|(analysis, sites)| {
            analysis.span_of(&view.documents, document, name.clone()).is_some_and(|name| {
                sites[..sites.partition_point(|site| site.start <= name.start)]
                    .last()
                    .is_some_and(|site| site.contains(name))
            })
        })
    }
}

/// A folder with language files of its own is another project.
fn sources_below(folder: &Path, languages: &Path, found: &mut BTreeSet<PathBuf>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if !entry.file_name().as_encoded_bytes().starts_with(b".") && !path.join(languages).is_dir() {
                sources_below(&path, languages, found);
            }
        } else if format::is_source(&path) {
            found.insert(path);
        }
    }
}
