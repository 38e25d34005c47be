//! `--watch`, run as a program.

use super::{edit, repository, train};
use crate::folder::Folder;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Starts a command, and gives a way to wait for all that its next round says.
fn watch(folder: &Folder, line: &str) -> (Running, impl Fn() -> String + use<>) {
    let mut grfc = Running(folder.command(line).stderr(Stdio::piped()).spawn().unwrap());
    let (stderr, (sender, lines)) = (BufReader::new(grfc.0.stderr.take().unwrap()), channel());
    std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let round = move || {
        // The limit only turns a hang into a failure.
        let line = || lines.recv_timeout(Duration::from_secs(120)).unwrap();
        std::iter::repeat_with(line).take_while(|line| !line.starts_with("waiting")).collect()
    };
    (grfc, round)
}

#[test]
fn a_check_of_a_source_is_repeated_when_it_or_its_settings_change() {
    let folder = train();
    let (_grfc, check) = watch(&folder, "check train.nml --watch");
    assert_eq!(check(), "");
    edit(&folder, "train.nml", "0..19:", "190..0:");
    assert!(check().contains("reversed-range"));
    edit(&folder, "grfc.toml", "source", "lint.all = 'allow'\nsource");
    assert_eq!(check(), "");
}

#[test]
fn each_kind_of_change_starts_a_build() {
    let folder = train();
    let (_grfc, build) = watch(&folder, "build --watch");
    let mut before = Vec::new();
    let mut builds_anew = || {
        assert!(build().ends_with("wrote train.grf"));
        assert_ne!(std::mem::replace(&mut before, folder.read("train.grf")), before);
    };

    builds_anew();
    edit(&folder, "train.nml", "110 km/h", "90 km/h");
    builds_anew();
    edit(&folder, "lang/english.lng", "Heron", "Kingfisher");
    builds_anew();
    folder.write("lang/german.lng", "##grflangid 0x02\nSTR_COACH :Personenwagen\n");
    builds_anew();
    edit(&folder, "grfc.toml", "source", "corp = true\nsource");
    assert!(build().contains("did you mean `crop`?"));
    edit(&folder, "grfc.toml", "corp =", "crop  =");
    builds_anew();
    std::fs::remove_file(folder.path("train.png")).unwrap();
    assert!(build().contains("train.png"));
    folder.write("train.png", repository("samples/road-vehicle/lorry.png"));
    builds_anew();
}

#[test]
fn a_layered_file_is_followed_through_a_path_that_chooses_layers() {
    let folder = Folder::new();
    folder.write("a.nml", "replace(3981, \"art.xcf#+snow\") { [2, 2, 66, 16, 0, 0] }");
    folder.write("art.xcf", repository("tests/it/tiles/fixtures/modes.xcf"));
    let (_grfc, check) = watch(&folder, "check a.nml --watch --allow all");
    assert!(check().contains("no layer `snow`"));
    folder.write("art.xcf", repository("tests/it/tiles/fixtures/house.xcf"));
    assert_eq!(check(), "");
}
