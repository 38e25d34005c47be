//! Answers that must agree. Each finding's own `grfc run` line is run, and must show the fault.

use super::project;
use grfc::lint::Example;
use serde_json::Value;

const RULES: [&str; 6] = [
    "purchase-differs",
    "inconsistent-parts",
    "empty-refit",
    "unlisted-cargo",
    "unaccepted-cargo",
    "faulty-production",
];

/// Each message with its line, its command, and the first line of what that prints.
fn findings(source: &str) -> String {
    let (folder, name) = project(Example(source.to_owned().leak()));
    let (_, said) = folder.run(&format!("check --format json --allow all --warn {} {name}", RULES.join(" --warn ")));
    let each = |said: &Value| {
        let command = said["notes"][0].as_str().and_then(|note| note.split('`').nth(1)).expect("it has a command");
        let (_, shown) = folder.run(&command["grfc ".len()..].replace('"', ""));
        let answer = shown.lines().find(|line| line.contains(" = ")).unwrap_or(&shown);
        format!("{}: {} [{}]\n  {command}\n  {answer}\n", said["line"], said["message"], said["code"]).replace('"', "")
    };
    serde_json::from_str::<Vec<Value>>(&said).expect(&said).iter().map(each).collect()
}

#[test]
fn vehicles_that_disagree() {
    insta::assert_snapshot!(findings(include_str!("agreement/vehicles.nml")));
}

#[test]
fn industries_that_disagree() {
    insta::assert_snapshot!(findings(include_str!("agreement/industries.nml")));
}

#[test]
fn what_differs_on_purpose_is_no_fault() {
    assert_eq!(findings(include_str!("agreement/on_purpose.nml")), "");
}
