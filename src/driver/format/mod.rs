//! Formats files as parts of their projects, since a macro of one file can give a meaning to white space in another.

mod proof;
mod surroundings;

use crate::diagnostics::Diagnostics;
use crate::nml::format::{Macros, format_among, is_source};
use crate::nml::syntax;
use crate::source::{File, FileSystem, Locator};
use proof::{Expansion, Overlay};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use surroundings::{Build, Surroundings};

/// A file's text in the standard layout, or why it is better left as it is.
pub type Layout = Result<Vec<u8>, Diagnostics>;

/// The layout of each draft. Their names are paths from `here`, which is absolute; they need not be saved.
pub fn format(files: &dyn FileSystem, here: &Path, drafts: &[&File]) -> Vec<Layout> {
    let mut locator = Locator::new(files);
    let paths: Vec<_> =
        drafts.iter().map(|draft| locator.locate(&here.join(&draft.name).to_string_lossy()).0).collect();
    let mut projects = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (path, &draft) in paths.iter().zip(drafts) {
        projects.entry(surroundings::root_of(files, path)).or_default().insert(path.as_path(), draft);
    }
    let mut layouts = BTreeMap::new();
    for (&root, drafts) in &projects {
        let found = format_project(files, root, here, drafts);
        layouts.extend(found.into_iter().map(|(path, layout)| (path, (drafts[path], layout))));
    }
    // Odd names can come to one path, and a file must never get another's text.
    let layout = |(path, &draft): (&PathBuf, &&File)| match &layouts[path.as_path()] {
        (laid_out, layout) if laid_out.bytes == draft.bytes => layout.clone(),
        _ => format_among(draft, &Macros::defined_in([&draft.bytes[..]])),
    };
    paths.iter().zip(drafts).map(layout).collect()
}

fn format_project<'a>(
    files: &dyn FileSystem,
    root: Option<&Path>,
    here: &Path,
    drafts: &BTreeMap<&'a Path, &File>,
) -> BTreeMap<&'a Path, Layout> {
    let files = Overlay { below: files, texts: drafts.iter().map(|(&path, draft)| (path, &draft.bytes[..])).collect() };
    let mut around = Surroundings::find(&files, root, here, &drafts.keys().copied().collect::<Vec<_>>());
    let mut builds: Vec<(Build, BTreeSet<PathBuf>)> = Vec::new();
    for build in std::mem::take(&mut around.builds) {
        let Some(expansion) = Expansion::of(&files, &build) else { continue };
        // Only a run shows where a computed `#include` leads.
        expansion.inputs().for_each(|(path, text)| _ = around.texts.entry(path).or_insert_with(|| text.to_vec()));
        builds.push((build, expansion.inputs().map(|(path, _)| path).collect()));
    }
    let options = builds.iter().flat_map(|(build, _)| &build.options.defines);
    let options: String = options.map(|option| format!("#define {}\n", option.replacen('=', " ", 1))).collect();
    let macros = Macros::defined_in(around.texts.values().map(Vec::as_slice).chain([options.as_bytes()]));

    let built: BTreeSet<PathBuf> = builds.iter().flat_map(|(_, inputs)| inputs.clone()).collect();
    let mut layouts = BTreeMap::new();
    for (&path, draft) in drafts {
        let is_built = built.contains(path);
        let is_nml =
            is_source(path) || path.extension().is_none() || is_built || around.is_included(path) || parses(draft);
        let layout = match is_nml {
            true => format_among(draft, &macros),
            false => Err(refusal(draft, "this is not NML by its name or its text, and no NML source includes it")),
        };
        if !is_built && layout.is_ok() {
            builds.push((Build::guessed(path.to_owned(), root.unwrap_or(here)), BTreeSet::from([path.to_owned()])));
        }
        layouts.insert(path, layout);
    }
    for (build, inputs) in &builds {
        let changed = inputs.iter().filter_map(|path| {
            let (&path, layout) = layouts.get_key_value(path.as_path())?;
            Some((path, layout.as_deref().ok().filter(|&text| text != drafts[path].bytes)?))
        });
        let changed: Vec<_> = changed.collect();
        for path in if changed.is_empty() { Vec::new() } else { proof::culprits(&files, build, &changed) } {
            let source = build.source.file_name().unwrap_or_default().display();
            let reason = format!("another layout would change what the preprocessor makes of `{source}`");
            layouts.insert(path, Err(refusal(drafts[path], &reason)));
        }
    }
    layouts
}

fn parses(file: &File) -> bool {
    let mut found = Diagnostics::default();
    syntax::parse(file, &mut found);
    !found.has_errors()
}

fn refusal(file: &File, reason: &str) -> Diagnostics {
    let mut refusal = Diagnostics::default();
    refusal.error("not-formatted", file.span(0..0), reason);
    refusal
}
