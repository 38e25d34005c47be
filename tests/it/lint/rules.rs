//! What holds for every rule.

use super::{found, project};
use grfc::lint::{ERRORS, RULES, Rule};
use std::fs;
use std::path::Path;

/// The examples are fragments, so their blocks need not be used.
fn arguments(rule: &Rule, source: &str) -> String {
    let unused = if rule.name == "unused-block" { "" } else { "--allow unused-block " };
    format!("--openttd 13 {unused}--warn {} {source}", rule.name)
}

#[test]
fn each_failing_example_breaks_its_rule_and_can_be_allowed() {
    for rule in RULES {
        let (folder, source) = project(rule.failing);
        let said = found(&folder, &arguments(rule, source));
        assert!(said.contains(&format!("warning {}", rule.name)), "{}: {said:?}", rule.name);
        assert_eq!(found(&folder, &format!("--allow all {source}")), [""; 0], "{}", rule.name);
    }
}

#[test]
fn each_passing_example_passes() {
    for rule in RULES {
        let (folder, source) = project(rule.passing);
        let said = found(&folder, &arguments(rule, source));
        let is_fault = |said: &String| said.starts_with("error") || said.ends_with(&format!(" {}", rule.name));
        assert!(!said.iter().any(is_fault), "{}: {said:?}", rule.name);
    }
}

#[test]
fn each_fix_settles_and_adds_no_error() {
    let mut mended = Vec::new();
    for rule in RULES {
        let (folder, source) = project(rule.failing);
        let (before, line) = (folder.read(source), format!("check --fix {}", arguments(rule, source)));
        folder.run(&line);
        let after = folder.read(source);
        if after != before {
            let (status, said) = folder.run(&line);
            assert!(status == 0 && !said.contains(&format!("[{}]", rule.name)), "{}: {said}", rule.name);
            assert_eq!(folder.read(source), after, "{}", rule.name);
            mended.push(format!("{}\n{}", rule.name, String::from_utf8(after).unwrap().replace(super::HEADER, "")));
        }
    }
    insta::assert_snapshot!(mended.join("\n"));
}

#[test]
fn the_messages_of_the_examples() {
    let message = |rule: &Rule| {
        let (folder, source) = project(rule.failing);
        let (_, said) = folder.run(&format!("check --format short {}", arguments(rule, source)));
        let own = said.lines().filter(|line| line.ends_with(&format!("[{}]", rule.name)));
        own.map(|line| format!("{line}\n")).collect::<String>()
    };
    insta::assert_snapshot!(RULES.iter().map(message).collect::<String>());
}

fn all_source(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { all_source(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

/// The codes that stand first in the source after one of these texts.
fn codes_after(source: &str, openers: &[&str]) -> Vec<String> {
    let after = openers.iter().flat_map(|opener| source.split(opener).skip(1));
    let quoted = after.filter_map(|rest| Some(rest.trim_start().strip_prefix('"')?.split_once('"')?.0));
    quoted.filter(|code| code.chars().all(|c| c.is_ascii_lowercase() || c == '-')).map(str::to_owned).collect()
}

#[test]
fn every_code_in_the_source_is_explained() {
    let source = all_source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let warnings = codes_after(&source, &[".warning(", "Severity::Warning,", "Severity::Warning => ("]);
    let errors = codes_after(&source, &[".error(", ".refuse(", ".invalid(", "Severity::Error,"]);
    assert!(warnings.len() > 20 && errors.len() > 100);
    let unknown: Vec<_> = warnings.iter().filter(|code| Rule::find(code).is_none()).collect();
    assert!(unknown.is_empty(), "each of these needs a file in src/lint/rules: {unknown:?}");
    let unknown: Vec<_> = errors.iter().filter(|code| grfc::lint::summary(code).is_none()).collect();
    assert!(unknown.is_empty(), "each of these needs a line in src/lint/errors.rs: {unknown:?}");
    for (code, _) in ERRORS {
        assert!(source.matches(&format!("\"{code}\"")).count() > 1, "nothing raises `{code}`");
    }
}
