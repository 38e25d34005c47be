//! The pictures that `grfc test` keeps.

use super::{copy, read_picture, visible};
use crate::folder::Folder;

const STORED: &str = "tests/pictures/post/red.png";

/// A project with a test and its picture of format 1. These files are never changed.
fn fixture() -> Folder {
    let folder = Folder::new();
    copy(&folder, "tests/it/render/format-1", ".");
    folder
}

#[test]
fn a_picture_of_format_1_still_passes_whatever_the_base_set() {
    let output = fixture().command("test").env("GRFC_BASE", "nowhere").output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"post: 2 of 2 tests passed\n"), "{output:?}");
}

#[test]
fn a_moved_sprite_fails_with_three_pictures_until_it_is_accepted() {
    let folder = fixture();
    let stored = folder.read(STORED);
    folder.write("post.nml", folder.text("post.nml").replace("-31, -32]", "-30, -32]"));
    let (status, said) = folder.run("test");
    insta::assert_snapshot!(said);
    let failed = |kind| read_picture(&folder.read(&format!("tests/pictures/post/failed/red-{kind}.png")));
    let [before, after, difference] = ["before", "after", "difference"].map(failed);
    assert!(status == 1 && folder.read(STORED) == stored && visible(&before) == visible(&read_picture(&stored)));
    for [x, y] in visible(&difference) {
        assert_eq!(after.at([x, y]), before.at([x - 1, y]));
        assert_eq!(difference.at([x, y]) == [255, 0, 0, 255], after.at([x, y]) != before.at([x, y]));
    }
    assert_eq!(folder.run("test --accept").0, 0);
    assert_eq!(folder.list("tests/pictures/post"), ["far.png", "red.png"]);
    assert!(folder.run("test").0 == 0 && folder.read(STORED) != stored);
}

#[test]
fn mistakes_with_pictures_are_shown_where_they_are_written() {
    let tested = |tests: &str| {
        let folder = fixture();
        folder.write("tests/pictures.toml", tests).write("tests/pictures/post/text.png", "no image");
        folder.run("test").1
    };
    let unreadable = "[[test]]\nitem = 'post'\npicture = { name = 'a', zom = '2x', stage = 9 }\n\
                      [[test]]\nitem = 'post'\npicture = '../up'\n[[test]]\npicture = 'A'\n";
    let failing = "[[test]]\nitem = 'post'\npicture = 'new'\n[[test]]\nitem = 'post'\npicture = 'text'\n\
                   [[test]]\nitem = 'post'\npicture = { name = 'red', view = 'curve' }\n";
    insta::assert_snapshot!(tested(unreadable) + &tested(failing));
}
