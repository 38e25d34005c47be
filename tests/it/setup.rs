//! The old tools' names, completions and manual pages.

use crate::folder::Folder;
use std::env::consts::EXE_SUFFIX;
use std::process::Command;

fn first_line_of_version(folder: &Folder) -> String {
    let output = Command::new(folder.path(&format!("bin/nmlc{EXE_SUFFIX}"))).arg("--version").output().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().next().unwrap().to_owned()
}

#[test]
fn links_answer_as_the_old_tools() {
    let folder = Folder::new();
    assert_eq!(folder.run("links bin").0, 0);
    assert_eq!(folder.run("links bin").0, 0, "its own links are not in the way");
    assert_eq!(first_line_of_version(&folder), "0.9.0");
    for tool in ["grfcodec", "grfid", "grfstrip"] {
        assert!(folder.path(&format!("bin/{tool}{EXE_SUFFIX}")).is_file(), "{tool}");
    }
}

#[test]
fn links_replace_an_old_tool_only_when_forced() {
    let (folder, theirs) = (Folder::new(), format!("bin/grfid{EXE_SUFFIX}"));
    folder.write(&theirs, "the old tool");
    let (status, said) = folder.run("links bin");
    assert!(status == 1 && said.contains("--force"), "{said}");
    assert_eq!(folder.text(&theirs), "the old tool");
    assert_eq!(folder.path("bin").read_dir().unwrap().count(), 1);
    assert_eq!(folder.run("links bin --force").0, 0);
    assert_eq!(first_line_of_version(&folder), "0.9.0");
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (status, script) = Folder::new().run(&format!("completions {shell}"));
        assert!(status == 0 && script.contains("decompile") && script.contains("watch"), "{shell}");
    }
}

#[test]
fn each_command_has_a_manual_page() {
    let folder = Folder::new();
    assert!(folder.run("man").1.contains(".TH grfc 1"));
    folder.quietly("man -o man1");
    assert!(folder.text("man1/grfc-build.1").contains(r"\-\-watch"));
    assert!(folder.text("man1/grfc-tiles-pack.1").contains("grfc tiles pack"));
}
