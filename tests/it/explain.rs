//! `grfc explain` has something to say of every code that a message can show.

use crate::folder::Folder;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn all_source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| all_source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// The strings that are whole arguments of a call. `text` starts after the call's opening bracket.
fn string_arguments(text: &str) -> Vec<&str> {
    let (mut depth, mut found) = (0, Vec::new());
    // Every other part lies between quotes.
    for (index, part) in text.split('"').enumerate() {
        if index % 2 == 1 {
            found.extend((depth == 0).then_some(part));
            continue;
        }
        for character in part.chars() {
            depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
            if depth < 0 {
                return found;
            }
        }
    }
    found
}

/// The codes given to any function that takes one, so that a new way to report is found with no change here.
fn raised_codes(source: &str) -> BTreeSet<&str> {
    let takes_code = |function: &&str| function.split(')').next().unwrap().contains("code: &'static str");
    let names = source.split("fn ").filter(takes_code).map(|function| function.split(['(', '<']).next().unwrap());
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_code = |text: &&str| text.len() > 3 && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let mut codes = BTreeSet::new();
    for name in names.collect::<BTreeSet<_>>() {
        for (at, _) in source.match_indices(name) {
            let (before, after) = (&source[..at], source[at + name.len()..].trim_start_matches("::<()>"));
            let is_meant = if name == "new" { before.ends_with("Diagnostic::") } else { !before.ends_with(is_word) };
            if let Some(arguments) = after.strip_prefix('(').filter(|_| is_meant) {
                codes.extend(string_arguments(arguments).into_iter().find(is_code));
            }
        }
    }
    codes
}

#[test]
fn every_code_that_is_raised_is_explained() {
    let source = all_source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).replace("\\\"", "").replace("'\"'", "");
    let (codes, folder) = (raised_codes(&source), Folder::new());
    let unexplained: Vec<_> = codes.iter().filter(|code| folder.run(&format!("explain {code}")).0 != 0).collect();
    assert!(unexplained.is_empty(), "{unexplained:?}");
    assert!(codes.len() > 70);
    for (code, ..) in grfc::tiles::CODES {
        assert!(codes.contains(code), "nothing raises `{code}`");
    }
}

#[test]
fn a_code_of_the_tile_tools_is_explained_and_suggested() {
    let folder = Folder::new();
    let (status, said) = folder.run("explain [unsafe-black]");
    assert!(status == 0 && said.contains("$0D") && said.ends_with("a warning of `grfc tiles`.\n"), "{said}");
    assert!(folder.run("explain unsafe-blak").1.contains("did you mean `unsafe-black`?"));
}
