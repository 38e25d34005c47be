//! The keys of `grfc.toml`. People keep these files: a key, once released, keeps its name and its meaning.

use super::values::{Entry, Reader, integer};
use super::{Target, is_target_name, licence, usual_snapshot};
use crate::diagnostics::Diagnostics;
use crate::image::Palette;
use crate::lint::Level;
use crate::source::{File, Shown, normalise};
use std::path::Path;
use toml::de::DeTable;

/// Raised only when a file that is valid today would have to mean something else.
const FORMAT: i64 = 1;

type Setting = (&'static str, fn(&mut Reader, Entry, &mut Target));

/// What only a target can say.
const OWN: &[Setting] = &[
    ("source", |reader, entry, target| target.source = reader.path(entry)),
    ("output", |reader, entry, target| target.output = reader.path(entry)),
    ("snapshot", |reader, entry, target| target.snapshot = reader.path(entry)),
    ("last-release", |reader, entry, target| target.last_release = Some(reader.path(entry))),
];

/// What the top of the file says for all targets, and each may say otherwise.
const SHARED: &[Setting] = &[
    ("lang-dir", |reader, entry, target| target.options.languages.folder = reader.path(entry)),
    ("default-lang", |reader, entry, target| target.options.languages.default_file = reader.path(entry).shown()),
    ("custom-tags", |reader, entry, target| target.options.languages.tags_file = reader.path(entry)),
    ("include-dirs", |reader, entry, target| target.options.preprocess.include_folders = reader.paths(entry)),
    ("crop", |reader, entry, target| target.options.pictures.get_or_insert_default().crop = reader.flag(entry)),
    ("optimise", |reader, entry, target| target.options.optimise(reader.flag(entry))),
    ("palette", |reader, entry, target| {
        let choices = [("dos", Some(Palette::Dos)), ("windows", Some(Palette::Windows)), ("any", None)];
        target.options.pictures.get_or_insert_default().palette = reader.choice(entry, &choices).flatten()
    }),
    ("32bpp", |reader, entry, target| target.options.check.no_true_colour = !reader.flag(entry)),
    ("extra-zoom", |reader, entry, target| target.options.check.no_extra_zoom = !reader.flag(entry)),
    ("readme", |reader, entry, target| target.documents.readme = Some(reader.path(entry))),
    ("licence", |reader, entry, target| {
        let path = reader.path(entry);
        target.documents.standard_licence = licence::named(&path.shown());
        target.documents.licence = Some(path);
    }),
    ("changelog", |reader, entry, target| target.documents.changelog = Some(reader.path(entry))),
    ("openttd", |reader, entry, target| match reader.text(entry).parse() {
        Ok(release) => target.options.lint.aim_at(release),
        Err(_) if !entry.value.get_ref().is_str() => {}
        Err(_) => _ = reader.bad_value(entry, "a release of OpenTTD, such as \"14.1\", or \"jgrpp\""),
    }),
    ("tags", tags),
    ("defines", defines),
    ("lint", lint),
];

pub fn read(file: &File, diagnostics: &mut Diagnostics) -> Vec<Target> {
    let mut reader = Reader { file, diagnostics };
    reader.document().map_or(Vec::new(), |table| targets(&mut reader, table.get_ref()))
}

fn targets(reader: &mut Reader, table: &DeTable) -> Vec<Target> {
    let entries = reader.entries(table);
    let find = |key| entries.iter().copied().find(|entry| entry.key == key);
    // In a later format the other keys may mean anything, so nothing is said of them.
    if let Some(format) = find("format").filter(|format| integer(format.value.get_ref()) != Some(FORMAT)) {
        reader.bad_value(format, &FORMAT.to_string()).note("a higher format needs a newer grfc");
        return Vec::new();
    }
    let mut shared = Target::default();
    apply(reader, &entries, &[SHARED], &["format", "target"], &mut shared);

    let mut targets = Vec::new();
    for entry in find("target").map(|all| reader.table(all)).unwrap_or_default() {
        let target = target(reader, entry, &shared);
        if let Some(other) = targets.iter().find(|other| clash(other, &target)) {
            let message = format!("`{}` and `{}` would write the same file", other.name, target.name);
            reader.diagnostics.error("project-value", entry.span, message);
        }
        targets.push(target);
    }
    if targets.is_empty() {
        reader
            .diagnostics
            .error("missing", reader.file.span(0..0), "this project has no target")
            .note("add a line `[target.NAME]`, and below it `source = \"FILE\"`");
    }
    targets
}

fn target(reader: &mut Reader, entry: Entry, shared: &Target) -> Target {
    let name = entry.key;
    if !is_target_name(name) {
        reader
            .diagnostics
            .error("project-key", entry.span, format!("`{name}` cannot be a target's name"))
            .note("it becomes a file's name: use up to 64 letters, digits, `-`, `_` and `.`");
    }
    let (output, snapshot) = (format!("{name}.grf").into(), usual_snapshot(name));
    let mut target = Target { name: name.to_owned(), output, snapshot, ..shared.clone() };
    if !entry.value.get_ref().is_table() {
        reader.diagnostics.error("project-key", entry.span, "a target needs a name").note("write `[target.NAME]`");
        return target;
    }
    let entries = reader.table(entry);
    if apply(reader, &entries, &[OWN, SHARED], &[], &mut target) && entries.iter().all(|entry| entry.key != "source") {
        reader.diagnostics.error("missing", entry.span, format!("the target `{name}` has no `source`"));
    }
    target
}

/// Some systems do not tell file names apart by case.
fn clash(one: &Target, other: &Target) -> bool {
    let is_one = |one: &Path, other: &Path| normalise(one).as_os_str().eq_ignore_ascii_case(normalise(other));
    [&one.output, &one.snapshot].iter().any(|one| is_one(one, &other.output) || is_one(one, &other.snapshot))
}

/// Tells whether every key was known. The caller reads the `others`.
fn apply(
    reader: &mut Reader,
    entries: &[Entry],
    settings: &[&[Setting]],
    others: &[&str],
    target: &mut Target,
) -> bool {
    let settings = settings.iter().copied().flatten();
    let mut all_known = true;
    for &entry in entries.iter().filter(|entry| !others.contains(&entry.key)) {
        match settings.clone().find(|(key, _)| *key == entry.key) {
            Some((_, set)) => set(reader, entry, target),
            None => {
                reader.unknown_key(entry, others.iter().copied().chain(settings.clone().map(|row| row.0)));
                all_known = false;
            }
        }
    }
    all_known
}

fn tags(reader: &mut Reader, table: Entry, target: &mut Target) {
    for entry in reader.table(table) {
        target.options.languages.tags.push((entry.key.to_owned(), reader.text(entry)));
    }
}

fn defines(reader: &mut Reader, table: Entry, target: &mut Target) {
    for entry in reader.table(table) {
        match entry.value.get_ref().as_bool() {
            Some(true) => target.options.define(entry.key.to_owned()),
            Some(false) => target.options.undefine(entry.key),
            None => target.options.define(format!("{}={}", entry.key, reader.text(entry))),
        }
    }
}

fn lint(reader: &mut Reader, table: Entry, target: &mut Target) {
    let mut entries = reader.table(table);
    // A rule that is named wins over `all`.
    entries.sort_by_key(|entry| entry.key != "all");
    for entry in entries {
        let Some(level) = reader.choice(entry, &Level::ALL.map(|level| (level.name(), level))) else { continue };
        if let Err(message) = target.options.lint.levels.set(entry.key, level) {
            reader.diagnostics.error("unknown-name", entry.span, message);
        }
    }
}
