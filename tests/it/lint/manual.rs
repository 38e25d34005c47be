//! `grfc explain`, and the pages that are generated from the same text.

use crate::folder::Folder;
use grfc::lint::{self, RULES};
use std::fs;
use std::path::Path;

#[test]
fn the_generated_pages_are_current() {
    for (name, text) in [("rules.md", lint::rules_manual()), ("nml-reference.md", lint::reference_manual())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            fs::write(&path, &text).unwrap();
        }
        let is_current = fs::read_to_string(path).is_ok_and(|saved| saved.lines().eq(text.lines()));
        assert!(is_current, "docs/{name} is stale: run `INSTA_UPDATE=always cargo test generated_pages`");
    }
}

#[test]
fn every_rule_is_listed() {
    let (status, list) = Folder::new().run("explain");
    assert_eq!(status, 0);
    for rule in RULES {
        assert_eq!(list.matches(&format!("  {} ", rule.name)).count(), 1, "{}", rule.name);
    }
}

#[test]
fn rules_errors_and_names_are_explained() {
    let names =
        ["[reversed-range]", "bad-image", "weight", "position_in_consist", "hasbit", "{COMMA}", "CC_MAIL", "wieght"];
    let explained = names.map(|name| {
        let (status, said) = Folder::new().run(&format!("explain {name}"));
        format!("$ {name}: {status}\n{said}")
    });
    insta::assert_snapshot!(explained.join("\n"));
}
