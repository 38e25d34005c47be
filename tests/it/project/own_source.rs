//! A source that is named inside a project.

use super::settings::stored_project;
use super::{edit, succeed, train};

#[test]
fn a_targets_source_gets_that_targets_settings() {
    let folder = stored_project();
    succeed(&folder, "build");
    folder.quietly("check set.pnml");
    folder.quietly("build set.pnml");
    assert_eq!(folder.read("set.grf"), folder.read("full.grf"));
    succeed(&folder, "build set.pnml --target lite");
    assert_eq!(folder.read("set.grf"), folder.read("build/small.grf"));
}

#[test]
fn it_does_so_from_any_folder() {
    let (folder, elsewhere) = (stored_project(), train());
    succeed(&folder, "build");
    let runs = [(folder.path("parts/shared"), "../../set.pnml".into()), (elsewhere.path(""), folder.path("set.pnml"))];
    for (place, source) in runs {
        assert!(folder.command("build").arg(source).current_dir(place).status().unwrap().success());
        assert_eq!(folder.read("set.grf"), folder.read("full.grf"));
        std::fs::remove_file(folder.path("set.grf")).unwrap();
    }
}

#[test]
fn of_several_targets_it_is_the_one_whose_output_is_written() {
    let folder = train();
    folder.write(
        "grfc.toml",
        "[target.small]\nsource = 'train.nml'\ncrop = true\n[target.train]\nsource = 'train.nml'\n",
    );
    succeed(&folder, "build --target train -o wanted.grf");
    folder.quietly("build train.nml");
    assert_eq!(folder.read("train.grf"), folder.read("wanted.grf"));
}

#[test]
fn a_mistake_in_the_project_stops_only_its_own_sources() {
    let folder = train();
    edit(&folder, "grfc.toml", "source", "corp = true\nsource");
    assert!(folder.run("check train.nml").1.contains("did you mean `crop`?"));
    folder.write("other.nml", folder.read("train.nml")).quietly("check other.nml");
}

#[test]
fn check_takes_the_options_of_build() {
    let folder = train();
    folder.quietly("check -c -O train.nml");
    assert_eq!(folder.list("").len(), 4);
}
