//! `grfc bundle`.

use super::{settings, succeed, train};
use crate::folder::Folder;
use std::io::Read;

/// Each entry's path, with the text of those that are text.
fn listing(folder: &Folder, name: &str) -> Vec<String> {
    let bytes = folder.read(name);
    let mut archive = tar::Archive::new(&bytes[..]);
    let line = |entry: std::io::Result<tar::Entry<_>>| {
        let (mut entry, mut text) = (entry.unwrap(), String::new());
        assert_eq!((entry.header().mtime().unwrap(), entry.header().uid().unwrap()), (0, 0));
        let path = String::from_utf8(entry.path_bytes().into()).unwrap();
        if path.ends_with(".txt") {
            entry.read_to_string(&mut text).unwrap();
        }
        format!("{path} {text}").trim_end().to_owned()
    };
    archive.entries().unwrap().map(line).collect()
}

#[test]
fn texts_are_found_and_take_the_names_that_the_game_knows() {
    let folder = train();
    folder
        .write("README.md", "about")
        .write("README_de.md", "über")
        .write("README_old.md", "no")
        .write("COPYING", "terms");
    folder.write("docs/changelog.txt", "\u{FEFF}news".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(succeed(&folder, "bundle"), "wrote train-v1.tar\non BaNaNaS, choose the licence \"Custom\"\n");
    let names = ["", "changelog.txt news", "license.txt terms", "readme.txt about", "readme_de.txt über", "train.grf"];
    assert_eq!(listing(&folder, "train-v1.tar"), names.map(|name| format!("train-v1/{name}")));

    succeed(&folder, "build");
    let (archive, grf) = (folder.read("train-v1.tar"), folder.read("train.grf"));
    assert!(archive.windows(grf.len()).any(|part| part == grf));
    succeed(folder.write("COPYING", "terms"), "bundle -j 1 -o again.tar");
    assert_eq!(folder.read("again.tar"), archive);
}

#[test]
fn a_text_that_is_named_must_exist() {
    let folder = settings::stored_project();
    let (status, said) = folder.run("bundle --target full");
    assert!(status == 1 && said.contains("cannot read about.txt"), "{said}");
    folder.write("about.txt", "a").write("terms.txt", "b").write("news.txt", "c").write("readme.txt", "no");
    succeed(&folder, "bundle");
    let names = ["", "changelog.txt c", "license.txt b", "readme.txt a", "small.grf"];
    assert_eq!(listing(&folder, "build/lite-v16.tar"), names.map(|name| format!("lite-v16/{name}")));
    assert_eq!(folder.run("bundle --target full -o news.txt").0, 2);
}

#[test]
fn a_missing_text_is_a_warning() {
    let said = succeed(train().write("readme.txt", "").write("changelog.txt", ""), "bundle");
    assert!(said.starts_with("warning: train-v1 has no licence;") && said.lines().count() == 2, "{said}");
}

#[test]
fn a_standard_licence_s_text_goes_only_into_a_download() {
    for name in ["GPL v2", "gpl-2.0-or-later", "GPLv2"] {
        let folder = train();
        folder.write("grfc.toml", format!("licence = \"{name}\"\n{}", folder.text("grfc.toml")));
        folder.write("readme.txt", "a").write("readme_PT-br.txt", "b").write("changelog.txt", "c");
        folder.write("LICENSE", "terms").write("LICENSE_de.txt", "Regeln");
        assert_eq!(succeed(&folder, "bundle"), "wrote train-v1.tar\non BaNaNaS, choose the licence \"GPL v2\"\n");
        let mut names = vec!["", "changelog.txt c", "readme.txt a", "readme_pt_BR.txt b", "train.grf"];
        let paths = |names: &[&str]| Vec::from_iter(names.iter().map(|name| format!("train-v1/{name}")));
        assert_eq!(listing(&folder, "train-v1.tar"), paths(&names));

        assert_eq!(succeed(&folder, "bundle --for download"), "wrote train-v1-download.tar\n");
        names.splice(2..2, ["license.txt terms", "license_de.txt Regeln"]);
        assert_eq!(listing(&folder, "train-v1-download.tar"), paths(&names));
    }
}

#[test]
fn what_bananas_would_refuse_is_said() {
    let folder = train();
    folder.write("changelog.txt", "").write("licence.txt", "terms").write("licence_de.txt", "Regeln");
    let mut said = folder.write("readme.txt", b"Trains\r\nby Ren\xE9").run("bundle").1;
    said += &folder.write("readme.txt", "").run("bundle").1;
    assert!(listing(&folder, "train-v1.tar").iter().all(|entry| !entry.contains("_de")));
    said += &folder.write("train.nml", "param[0] = 1;").run("bundle --allow all").1;
    insta::assert_snapshot!(said);
}
