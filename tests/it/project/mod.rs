//! Projects: `grfc.toml`, the samples, and the commands that take a NewGRF from nothing to a release.

mod bundle;
mod guard;
mod new;
mod own_source;
mod portable;
mod preview;
mod savegames;
mod settings;
mod snapshot;
mod tutorial;
mod watch;
mod workbench;
mod writing;

use crate::folder::Folder;
use std::path::Path;

fn repository(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The train sample, as a project with one target.
fn train() -> Folder {
    let folder = Folder::new();
    for name in ["train.nml", "train.png", "lang/english.lng"] {
        folder.write(name, repository(&format!("samples/train/{name}")));
    }
    folder.write("grfc.toml", "[target.train]\nsource = \"train.nml\"\n");
    folder
}

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = folder.text(name);
    assert!(text.contains(old), "{name} lacks {old}");
    folder.write(name, text.replace(old, new));
}

/// Runs a command that must succeed, and gives all that it printed.
#[track_caller]
fn succeed(folder: &Folder, line: &str) -> String {
    let (status, said) = folder.run(line);
    assert_eq!(status, 0, "{line}\n{said}");
    said
}
