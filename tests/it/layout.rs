//! The house rules of `docs/architecture.md`. One package has no crate borders to keep them.

use std::fs;
use std::path::{Path, PathBuf};

const FLOORS: [&[&str]; 9] = [
    &["source", "diagnostics"],
    &["spec", "image"],
    &["grf", "lang", "preprocess"],
    &["graph"],
    &["nml", "nfo", "tiles", "game", "optimise"],
    &["inspect"],
    &["lint"],
    &["driver"],
    &["cli", "lsp"],
];

/// The only imports within a floor.
const SIDEWAYS: [(&str, &str); 3] = [("diagnostics", "source"), ("nml", "nfo"), ("cli", "lsp")];

/// Each file of `src/` that is in a folder: the folder's name, the path and the text.
fn sources() -> Vec<(String, PathBuf, String)> {
    fn collect(path: &Path, files: &mut Vec<PathBuf>) {
        match fs::read_dir(path) {
            Ok(entries) => entries.for_each(|entry| collect(&entry.unwrap().path(), files)),
            Err(_) => files.extend(path.extension().is_some_and(|ending| ending == "rs").then(|| path.to_owned())),
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    collect(&root, &mut files);
    let in_folders = files.into_iter().filter(|path| path.parent() != Some(&root));
    let folder = |path: &Path| path.strip_prefix(&root).unwrap().iter().next().unwrap().to_string_lossy().into_owned();
    in_folders.map(|path| (folder(&path), path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn floor(folder: &str) -> Option<usize> {
    FLOORS.iter().position(|folders| folders.contains(&folder))
}

#[test]
fn a_folder_imports_only_from_the_floors_below_it() {
    let mut faults = Vec::new();
    for (folder, path, text) in sources() {
        let own = floor(&folder).unwrap_or_else(|| panic!("{folder} is on no floor"));
        for rest in text.split("crate::").skip(1) {
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let named = match rest.strip_prefix('{') {
                Some(group) => group.split(';').next().unwrap(),
                None => rest.split(|c| !is_word(c)).next().unwrap(),
            };
            let is_allowed = |other: &str| other == folder || SIDEWAYS.contains(&(&folder, other));
            let above = named.split(|c| !is_word(c)).filter(|other| floor(other) >= Some(own) && !is_allowed(other));
            faults.extend(above.map(|other| format!("{} imports {other}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_top_floor_prints_exits_or_touches_the_disk() {
    let mut faults = Vec::new();
    for (folder, path, text) in sources() {
        if floor(&folder) != Some(FLOORS.len() - 1) && !path.ends_with("source/file_system.rs") {
            let found = ["println!", "print!", "process::exit", "std::fs", "stdout()", "stderr()", "static mut"];
            faults.extend(
                found.iter().filter(|word| text.contains(*word)).map(|word| format!("{} has {word}", path.display())),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_file_says_what_it_is_for() {
    let silent: Vec<_> =
        sources().into_iter().filter(|(.., text)| !text.starts_with("//!")).map(|(_, path, _)| path).collect();
    assert!(silent.is_empty(), "{silent:#?}");
}
