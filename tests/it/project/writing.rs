//! How a file takes its place: links, permissions, files in use, and runs that are killed.

use super::{edit, succeed, train};
use crate::folder::Folder;
use std::fs;

/// For each command that changes a file in place: its line, the file, and a text that it changes.
const REWRITES: [(&str, &str, &str); 3] = [
    ("fmt a.nml", "a.nml", "cargotable   {PASS}\n"),
    ("check --fix a.nfo", "a.nfo", NFO),
    ("nforenum a.nfo", "a.nfo", NFO),
];
const NFO: &str = "// By hand\n// (Info version 32)\n0 * 4 \\d1\n1 * 100 08 08 \"AB\" 01 02 \"Name\" 00 00\n";

fn set_read_only(folder: &Folder, name: &str) {
    let mut permissions = fs::metadata(folder.path(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(name), permissions).unwrap();
}

#[test]
fn a_read_only_file_is_left_alone() {
    for (line, name, text) in REWRITES.into_iter().chain([("build", "train.grf", "a release")]) {
        let folder = train();
        set_read_only(folder.write(name, text), name);
        let (status, said) = folder.run(line);
        assert!(status != 0 && said.contains(&format!("cannot write {name}: it is read-only")), "{line}\n{said}");
        assert_eq!((folder.text(name).as_str(), folder.list("").len()), (text, 5));
    }
}

#[test]
fn a_rewritten_file_keeps_its_hard_links() {
    for (line, name, text) in REWRITES {
        let folder = Folder::new();
        fs::hard_link(folder.write(name, text).path(name), folder.path("twin")).unwrap();
        succeed(&folder, line);
        assert_ne!(folder.text(name), text);
        assert_eq!(folder.text("twin"), folder.text(name), "{line}");
    }
}

#[test]
fn a_build_leaves_a_hard_link_to_its_last_result_as_it_was() {
    let folder = train();
    fs::hard_link(folder.write("train.grf", "a release").path("train.grf"), folder.path("kept.grf")).unwrap();
    succeed(&folder, "build");
    assert_eq!(folder.text("kept.grf"), "a release");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_before_its_file_exists() {
    let folder = train();
    let link = |name, target| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    folder.write("game/other.grf", "");
    link("train.grf", "game/current");
    link("game/current", "v1.grf");
    for _ in 0..2 {
        succeed(&folder, "build");
        assert!(folder.path("train.grf").is_symlink() && folder.path("game/current").is_symlink());
        assert!(folder.read("game/v1.grf").starts_with(b"\0\0GRF"));
    }
    link("circle.grf", "circle.grf");
    assert_eq!(folder.run("build -o circle.grf").1, "error: cannot write circle.grf: its links lead in a circle\n");
    link("source.grf", "train.nml");
    assert!(folder.run("nmlc train.nml --grf source.grf").1.contains("is an input"));
}

#[test]
fn a_file_that_the_game_has_open_is_replaced() {
    let folder = train();
    succeed(&folder, "build");
    let mut options = fs::File::options();
    // As C's `fopen` does, this lets others read and write the file, but not remove it.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 3);
    let _open = options.read(true).open(folder.path("train.grf")).unwrap();
    edit(&folder, "lang/english.lng", "Heron", "H");
    succeed(&folder, "build -o train.grf -o fresh.grf");
    assert_eq!(folder.read("train.grf"), folder.read("fresh.grf"));
    assert_eq!(folder.list("").len(), 6);
}

#[test]
fn only_the_hidden_files_of_a_run_that_has_ended_are_cleared() {
    let folder = train();
    let abandoned = [".grfc-killed000001.1.tmp", ".grfc-killed000001.tmp", ".grfc-killed000002.7.tmp"];
    let others = [".grfc-config", ".grfc-notes.tmp", ".grfc-running00001.1.tmp", ".grfc-running00001.tmp"];
    for name in abandoned.into_iter().chain(others) {
        folder.write(name, "");
    }
    let running = fs::File::open(folder.path(others[3])).unwrap();
    running.lock().unwrap();
    succeed(&folder, "build");
    assert_eq!(folder.list("").into_iter().filter(|name| name.starts_with('.')).collect::<Vec<_>>(), others);
}

#[cfg(unix)]
#[test]
fn the_next_build_clears_up_after_one_that_was_killed() {
    let folder = train();
    let hidden = || folder.list("").iter().filter(|name| name.starts_with('.')).count();
    // Nobody reads the pipe, so the build waits there with its first output staged.
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut stuck = folder.command("build -o a.grf -o pipe").spawn().unwrap();
    while hidden() < 2 && stuck.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let meanwhile = (folder.run("build").0, hidden());
    stuck.kill().and_then(|()| stuck.wait()).unwrap();
    assert_eq!(meanwhile, (0, 2));
    succeed(&folder, "build");
    assert_eq!(hidden(), 0);
}
