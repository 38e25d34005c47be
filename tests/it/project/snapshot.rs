//! `grfc test`.

use super::{edit, repository, settings, succeed, train};
use insta::assert_snapshot;

#[test]
fn a_change_fails_until_it_is_accepted() {
    let folder = train();
    let mut said = vec![folder.run("test"), folder.run("test --accept"), folder.run("test")];
    let stored = folder.read("tests/train.txt");
    edit(&folder, "train.nml", "1200 hp", "1500 hp");
    edit(&folder, "lang/english.lng", "Branch Line", "Main Line");
    said.push(folder.run("test"));
    assert_eq!(folder.read("tests/train.txt"), stored);
    succeed(&folder, "test --accept");
    said.push(folder.run("test"));
    assert!(!folder.path("train.grf").exists());
    assert_snapshot!(
        said.iter().map(|(status, said)| format!("{said}exit {status}\n\n")).collect::<String>().replace('\\', "/")
    );
}

#[test]
fn pixels_count_and_compression_and_line_ends_do_not() {
    let folder = train();
    succeed(&folder, "test --accept");
    edit(&folder, "tests/train.txt", "\n", "\r\n");
    assert_eq!(succeed(&folder, "test -O"), "train: ok\n");
    folder.write("train.png", repository("samples/road-vehicle/lorry.png"));
    assert_eq!(folder.run("test").0, 1);
}

#[test]
fn stored_snapshots_of_format_1_still_match() {
    let folder = settings::stored_project();
    folder.write("tests/full.txt", include_str!("stored/format-1-full.txt"));
    folder.write("expected/small.txt", include_str!("stored/format-1-lite.txt"));
    let said = succeed(&folder, "test --allow redefined-tag");
    assert!(said.starts_with("full: ok\nlite: ok\n") && said.matches("has format 1;").count() == 2, "{said}");
    succeed(&folder, "test --allow redefined-tag --accept");
    assert_eq!(succeed(&folder, "test --allow redefined-tag"), "full: ok\nlite: ok\n");
}

#[test]
fn another_format_is_named_and_another_file_is_kept() {
    let folder = train();
    let (status, said) = folder.write("tests/train.txt", "grfc snapshot 999\n").run("test");
    assert!(status == 1 && said.contains("it has format 999"), "{said}");
    succeed(&folder, "test --accept");
    assert_eq!(folder.write("tests/train.txt", "My notes\n").run("test --accept").0, 1);
    assert_eq!(folder.text("tests/train.txt"), "My notes\n");
}

#[test]
fn a_source_with_an_error_is_not_accepted() {
    let folder = train();
    edit(&folder, "train.nml", "power:", "powr:");
    assert_eq!(folder.run("test --accept").0, 1);
    assert!(!folder.path("tests").exists());
}
