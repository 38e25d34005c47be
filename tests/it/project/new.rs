//! The samples, and `grfc new`.

use super::succeed;
use crate::folder::Folder;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The folders in `samples/` that hold a source of their own name, with that name.
fn samples() -> Vec<(PathBuf, String)> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")).unwrap().map(Result::unwrap);
    let named = folders.map(|entry| (entry.path(), entry.file_name().into_string().unwrap()));
    let samples: Vec<_> = named.filter(|(path, kind)| path.join(format!("{kind}.nml")).is_file()).collect();
    assert_eq!(samples.len(), grfc::driver::SAMPLES.len());
    samples
}

#[test]
fn every_sample_builds_without_a_diagnostic() {
    let folder = Folder::new();
    for (path, kind) in samples() {
        let output = folder.command("build -o sample.grf").arg(path).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "wrote sample.grf\n", "{kind}");
        insta::assert_snapshot!(kind, folder.run("dump sample.grf").1);
    }
}

#[test]
fn a_new_project_of_each_kind_builds_checks_and_tests_clean() {
    let (folder, mut ids) = (Folder::new(), BTreeSet::new());
    for (path, kind) in samples() {
        succeed(&folder, &format!("new {kind} --kind {kind}"));
        assert_eq!(succeed(&folder, &format!("build {kind}")), format!("wrote {kind}/{kind}.grf\n"));
        folder.quietly(&format!("check {kind}"));
        assert_eq!(succeed(&folder, &format!("test {kind}")), format!("{kind}: ok\n"));
        let languages = |project: PathBuf| fs::read_dir(project.join("lang")).unwrap().count();
        assert_eq!(languages(folder.path(&kind)), languages(path.clone()));
        for source in [folder.path(&kind), path].map(|project| project.join(format!("{kind}.nml"))) {
            let text = fs::read_to_string(source).unwrap();
            assert!(ids.insert(text.lines().find(|line| line.contains("grfid:")).unwrap().to_owned()));
        }
    }
}

#[test]
fn any_folder_name_gives_a_project() {
    let folder = Folder::new();
    for (name, target) in [("My {RED} set 1.0", "my-red-set-1-0"), ("Züge", "züge"), ("+++", "train")] {
        assert!(folder.command("new").arg(name).output().unwrap().status.success());
        let output = folder.command("test").arg(name).output().unwrap();
        assert_eq!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), format!("{target}: ok\n"));
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::new();
    folder.write("set/lang/english.lng", "mine").write("other/notes.txt", "mine");
    let (status, said) = folder.run("new set");
    assert!(status == 1 && said.contains("english.lng"), "{said}");
    assert_eq!(folder.text("set/lang/english.lng"), "mine");
    assert_eq!(fs::read_dir(folder.path("set")).unwrap().count(), 1);
    succeed(&folder, "new other");
    assert_eq!(folder.text("other/notes.txt"), "mine");
}
