//! What differs between systems: the spelling of paths, and line ends.

use super::{succeed, train};
use crate::folder::Folder;
use grfc::driver::SAMPLES;

#[test]
fn paths_are_printed_with_slashes() {
    let folder = train();
    folder.write("deep/er/file", "").write("lang/german.lng", "STR_COACH :Wagen\n");
    let output = folder.command("build").current_dir(folder.path("deep/er")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("lang/german.lng:1:1") && said.ends_with("wrote ../../train.grf\n"), "{said}");
}

#[test]
fn absolute_paths_are_taken_as_the_system_spells_them() {
    let (folder, elsewhere) = (train(), Folder::new());
    folder.write("lang/german.lng", "STR_COACH :Wagen\n");
    let run = |line: &str| {
        let output = elsewhere.command(line).arg(folder.path("")).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let root = folder.path("").to_str().unwrap().replace('\\', "/");
    assert!(run("build").ends_with(&format!("wrote {root}train.grf\n")));
    assert!(run("check --format short").starts_with(&format!("{root}lang/german.lng:1:1: ")));
    let sarif: serde_json::Value = serde_json::from_str(&run("check --format sarif")).unwrap();
    let uri = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(grfc::source::path_of(uri.as_str().unwrap()), Some(folder.path("lang/german.lng")));
}

#[test]
fn a_project_that_git_checked_out_with_crlf_gives_the_same_file() {
    for sample in SAMPLES {
        let folder = Folder::new();
        succeed(&folder, &format!("new k --kind {}", sample.kind));
        succeed(&folder, "build k -o before.grf");
        for name in ["k/grfc.toml", "k/k.nml", "k/lang/english.lng", "k/tests/k.txt"] {
            folder.write(name, folder.text(name).replace('\n', "\r\n"));
        }
        succeed(&folder, "build k -o after.grf");
        assert_eq!(folder.read("after.grf"), folder.read("before.grf"));
        assert_eq!(succeed(&folder, "test k"), "k: ok\n");
    }
}
