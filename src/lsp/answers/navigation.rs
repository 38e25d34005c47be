//! From a name to its definition, and to all that mention it.

use super::{Answer, Asked};
use crate::lsp::document::{Document, Language};
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Kind, Mention, Outline, Role, word};
use crate::lsp::protocol::{Location, Range};
use crate::lsp::view::Found;
use crate::nml::format;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something that the author has named.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub name: &'a str,
    pub space: Space,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// With the offset of its declaration.
    Local(usize),
    /// `is_only` says that nothing else has the name, so that a macro's argument can only mean the string.
    String {
        is_only: bool,
    },
    Project,
}

impl<'a> Target<'a> {
    pub fn of(asked: &Asked<'a>, outline: &Outline, mention: &Mention) -> Option<Target<'a>> {
        let name = word(&asked.document.text, &mention.range);
        let namesakes = asked.view.definitions(asked.document, outline).filter(|found| found.name() == name);
        let (strings, others): (Vec<_>, Vec<_>) = namesakes.partition(|found| found.definition.kind == Kind::String);
        let string = Space::String { is_only: others.is_empty() };
        let space = match mention.role {
            Role::Code => return None,
            role if BuiltIn::find(name, role, mention.context).is_some() => return None,
            Role::Local(declared) => Space::Local(declared),
            // A macro can stand for a string's name.
            Role::String if others.iter().any(|found| found.definition.kind == Kind::Macro) => Space::Project,
            Role::String | Role::Defines(Kind::String) => string,
            _ if others.is_empty() && !strings.is_empty() => string,
            _ => Space::Project,
        };
        Some(Target { name, space })
    }

    pub fn at_cursor(asked: &Asked<'a>, outline: &Outline) -> Option<Target<'a>> {
        Target::of(asked, outline, outline.mention_at(asked.offset)?)
    }

    pub fn definitions<'s>(
        self,
        asked: &Asked<'s>,
        outline: &'s Outline,
    ) -> impl Iterator<Item = Found<'s>> + use<'s, 'a> {
        asked.view.definitions(asked.document, outline).filter(move |found| {
            let is_string = found.definition.kind == Kind::String;
            found.name() == self.name && self.space == Space::Project && !is_string
                || found.name() == self.name && is_string && matches!(self.space, Space::String { .. })
        })
    }

    /// Each document that has some, with them.
    pub fn mentions(self, asked: &Asked, outline: &Outline) -> Vec<(Arc<Document>, Vec<Mention>)> {
        let Asked { view, document, .. } = *asked;
        let is_macro = self.definitions(asked, outline).any(|found| found.definition.kind == Kind::Macro);
        let is_meant = |mention: &Mention| match (mention.role, self.space) {
            (Role::Local(declared), space) => space == Space::Local(declared),
            (_, Space::Local(_)) | (Role::Code, _) => false,
            (Role::String | Role::Defines(Kind::String), Space::String { .. }) => true,
            (Role::Defines(Kind::String), _) => false,
            (Role::String, _) => is_macro,
            (_, Space::String { is_only: false }) => false,
            (role, _) => BuiltIn::find(self.name, role, mention.context).is_none(),
        };
        let mut paths = BTreeSet::from([document.path.clone()]);
        for analysis in view.readers(document).filter(|_| !matches!(self.space, Space::Local(_))) {
            paths.extend(analysis.paths().cloned());
            // Every NewGRF of a folder shares its strings, whether or not it is known to the server.
            if self.space != Space::Project && analysis.unit.target.is_empty() {
                sources_below(&analysis.unit.root, &analysis.unit.options.languages.folder, &mut paths);
            }
        }
        let documents = paths.iter().filter_map(|path| view.documents.load(path));
        let likely = documents.filter(|other| memchr::memmem::find(&other.text, self.name.as_bytes()).is_some());
        let found =
            likely.filter(|other| other.language == Language::Nml || self.space != Space::Project).map(|other| {
                let mut mentions = view.outline(&other).mentions;
                mentions.retain(|mention| word(&other.text, &mention.range) == self.name && is_meant(mention));
                (other, mentions)
            });
        found.filter(|(_, mentions)| !mentions.is_empty()).collect()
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

pub fn definition(asked: &Asked) -> Answer {
    let outline = asked.view.outline(asked.document);
    let location = included_file(asked).or_else(|| match Target::at_cursor(asked, &outline)? {
        Target { name, space: Space::Local(declared) } => {
            Some(asked.document.location(declared..declared + name.len()))
        }
        target => {
            // The compiled one comes first: it is in the branch of an `#if` that counts.
            let nothing = Outline::default();
            target
                .definitions(asked, &nothing)
                .chain(target.definitions(asked, &outline))
                .find_map(|found| found.location())
        }
    });
    Ok(json!(location))
}

fn included_file(asked: &Asked) -> Option<Location> {
    asked.view.readers(asked.document).find_map(|analysis| {
        let cursor = analysis.span_at(asked.view.documents, &asked.document.path, asked.offset)?;
        let includes = &analysis.compilation.preprocessed.as_ref()?.includes;
        let &(_, file) = includes.iter().find(|(name, _)| name.contains(cursor))?;
        Some(Location { range: Range::default(), ..analysis.locate(analysis.compilation.sources[file].span(0..0))? })
    })
}

pub fn references(asked: &Asked) -> Answer {
    let outline = asked.view.outline(asked.document);
    let with_definitions = asked.question.context.as_ref().is_none_or(|wishes| wishes.include_declaration);
    let is_wanted = |mention: &&Mention| {
        with_definitions
            || !matches!(mention.role, Role::Defines(_)) && mention.role != Role::Local(mention.range.start)
    };
    let found = Target::at_cursor(asked, &outline).map(|target| target.mentions(asked, &outline)).unwrap_or_default();
    let locations = found.iter().flat_map(|(document, mentions)| {
        mentions.iter().filter(is_wanted).map(|mention| document.location(mention.range.clone()))
    });
    Ok(json!(locations.collect::<Vec<_>>()))
}
