//! The model of the game, through `grfc run`, `grfc test` and `grfc diff --run`.

mod asking;
mod behaviour;
mod comparing;
mod loading;
pub mod programs;
mod real_game;

use crate::folder::Folder;
use std::path::{Path, PathBuf};

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A copy of the project in `awkward/`.
fn awkward() -> Folder {
    let folder = Folder::new();
    for name in ["grfc.toml", "awkward.nml", "lang/english.lng", "lang/polish.lng"] {
        folder.write(name, std::fs::read(repository("tests/it/run/awkward").join(name)).unwrap());
    }
    folder
}

/// Each command line, what it printed, and its status unless that is 0. A `~` stands for a space within an argument.
fn transcript(folder: &Folder, lines: &[&str]) -> String {
    let run = |line: &&str| {
        let output = folder.command("").args(line.split(' ').map(|word| word.replace('~', " "))).output().unwrap();
        let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        let status = output.status.code().filter(|&status| status != 0).map(|status| format!("[{status}]\n"));
        format!("$ grfc {line}\n{said}{}\n", status.unwrap_or_default())
    };
    lines.iter().map(run).collect()
}

/// An NFO file of these actions, each given as its bytes, after the count and an Action 8.
fn nfo(id: &str, actions: &[&str]) -> String {
    let identity = format!("08 08 \"{id}\" \"Test\" 00 00");
    let lines: String = [identity.as_str()].iter().chain(actions).map(|action| format!("-1 * 0 {action}\n")).collect();
    format!(
        "// Automatically generated\n// (Info version 32)\n// Format: spritenum imagefile\n0 * 4 \\d{}\n{lines}",
        actions.len() + 1
    )
}
