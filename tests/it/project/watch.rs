//! `build --watch`, run as a program.

use super::{edit, repository, train};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn each_kind_of_change_starts_a_build() {
    let folder = train();
    let mut grfc = Running(folder.command("build --watch").stderr(Stdio::piped()).spawn().unwrap());
    let (stderr, (sender, lines)) = (BufReader::new(grfc.0.stderr.take().unwrap()), channel());
    std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    // The limit only turns a hang into a failure.
    let line = || lines.recv_timeout(Duration::from_secs(120)).unwrap();
    let build = || std::iter::repeat_with(line).take_while(|line| !line.starts_with("waiting")).collect::<String>();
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
