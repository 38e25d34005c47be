//! No command replaces an input, another target's result, or a user's file that it was not told to write.

use super::{edit, succeed, train};
use crate::folder::Folder;
use insta::assert_snapshot;

/// Runs a command that must fail and leave a file as it is, and gives the last thing that it said.
#[track_caller]
fn keeps(folder: &Folder, name: &str, line: &str) -> String {
    let before = folder.read(name);
    let (status, said) = folder.run(line);
    assert!(status != 0 && folder.read(name) == before, "{line}\n{said}");
    said.lines().last().unwrap().to_owned()
}

#[test]
fn no_input_of_the_project_is_replaced_even_if_it_is_named() {
    let folder = train();
    let other = "[target.other]\nsource = 'other.pnml'\ncustom-tags = 'tags.txt'\nreadme = 'about.txt'\n";
    folder.write("grfc.toml", folder.text("grfc.toml") + other).write("other.pnml", "#include \"part.inc\"\n");
    folder.write("sheet.data", folder.read("train.png"));
    let others = ["part.inc", "tags.txt", "custom_tags.txt", "about.txt", "horn.wav", "lang/draft.lng"];
    for name in others {
        folder.write(name, "\n");
    }
    let inputs = ["train.nml", "train.png", "sheet.data", "lang/english.lng", "grfc.toml", "other.pnml"];
    for input in inputs.into_iter().chain(others) {
        for command in ["build", "build -E", "preview", "bundle"] {
            for what in ["--target train", "train.nml"] {
                let said = keeps(&folder, input, &format!("{command} {what} -o lang/../{input}"));
                assert!(said.contains("is an input"), "{said}");
            }
        }
    }
}

#[test]
fn a_path_that_leads_nowhere_does_not_get_past_the_guard() {
    let folder = train();
    for output in ["absent/../train.nml", "train.nml/", "train.nml/."] {
        keeps(&folder, "train.nml", &format!("build -o {output}"));
    }
    assert_eq!((folder.run("build -o absent/").0, folder.list("").len()), (1, 4));
}

#[test]
fn the_old_tools_replace_no_input_either() {
    let folder = train();
    succeed(&folder, "build");
    for input in ["train.nml", "train.png", "lang/english.lng", "grfc.toml"] {
        for option in ["--grf", "--nfo", "--nml", "--grf a.grf --md5", "-M --MF"] {
            assert!(keeps(&folder, input, &format!("nmlc train.nml {option} {input}")).contains("is an input"));
        }
    }
    for input in ["train.grf", "train.png", "train.nml"] {
        assert!(keeps(&folder, input, &format!("grfstrip train.grf {input}")).contains("is an input"));
    }
    keeps(&folder, "train.png", "tiles index train.png -o ./train.png");
    folder.write("other.nml", folder.read("train.nml"));
    assert!(keeps(&folder, "train.nml", "nmlc other.nml --nfo train.nml").contains("an input of the project"));
}

#[test]
fn a_result_that_starts_as_an_image_does_is_made_again() {
    let folder = train();
    for _ in 0..2 {
        folder.quietly("nmlc train.nml -M --MT BMW.grf");
    }
}

#[test]
fn a_sound_is_kept_however_the_source_spells_it() {
    let folder = Folder::new();
    folder.write("data/horn.bin", "toot").write("a.nfo", "0 * 4 \\d2\n1 * 0 11 01 00\n2 ** DATA\\Horn.bin\n");
    assert!(keeps(&folder, "data/horn.bin", "build a.nfo -o data/horn.bin").contains("is an input"));
}

#[test]
fn any_other_file_that_is_named_is_replaced() {
    let folder = train();
    folder.write("notes.txt", "old").write("page.html", "old");
    succeed(&folder, "build -E -o notes.txt");
    succeed(&folder, "preview -o page.html");
    assert!(folder.text("notes.txt").contains("FEAT_TRAINS") && folder.text("page.html").contains("<script"));
}

#[test]
fn a_source_that_was_made_by_preprocessing_can_be_made_again() {
    let folder = train();
    folder.write("all.pnml", "#include \"train.nml\"\n").write("grfc.toml", "[target.a]\nsource = 'all.nml'\n");
    folder.quietly("build all.pnml -E -o all.nml");
    edit(&folder, "train.nml", "110 km/h", "95 km/h");
    folder.quietly("build all.pnml -E -o all.nml");
    assert!(folder.text("all.nml").contains("95 km/h"));
}

#[test]
fn a_name_that_grfc_chose_replaces_only_its_own_kind() {
    let folder = train();
    let said = [("preview", "train.html"), ("bundle", "train-v1.tar")].map(|(command, name)| {
        succeed(&folder, command);
        let first = folder.read(name);
        edit(&folder, "train.nml", "speed: ", "speed: 1");
        succeed(&folder, command);
        assert_ne!(folder.read(name), first);
        keeps(folder.write(name, "<!doctype html>\n<p>My own page"), name, command)
    });
    assert_snapshot!(said.join("\n"), @r"
    error: train.html was not made by this command, so it is kept; move it, or name the output with `-o`
    error: train-v1.tar was not made by this command, so it is kept; move it, or name the output with `-o`
    ");
}

#[test]
fn two_targets_cannot_write_one_file() {
    let folder = train();
    let with = |one: &str, other: &str| {
        folder.write(
            "grfc.toml",
            format!("[target.a]\nsource = 'train.nml'\n{one}\n[target.b]\nsource = 'train.nml'\n{other}\n"),
        )
    };
    for other in ["output = './x.grf'", "output = 'lang/../X.grf'", "snapshot = 'x.grf'"] {
        let (status, said) = with("output = 'x.grf'", other).run("build");
        assert!(status == 1 && said.contains("would write the same file"), "{said}");
    }
    let absolute = format!("output = '{}'", folder.path("x.grf").display());
    assert!(with("output = 'x.grf'", &absolute).run("build").1.contains("would both write"));
    assert!(with("output = 'x.grf'", "output = 'x.nfo'").run("preview").1.contains("would both write x.html"));

    let (status, said) = with("output = 'full/x.grf'", "output = 'lite/x.grf'").run("build --install=game");
    assert_snapshot!(said, @"error: `a` and `b` would both write game/x.grf; give them other names, or choose one with `--target`");
    assert_eq!((status, folder.list("").len()), (1, 4));
    succeed(&folder, "build --install=game --target b");
}

#[test]
fn two_outputs_share_a_file_only_if_they_are_the_same() {
    let folder = train();
    assert_eq!(
        folder.run("nmlc train.nml --grf x --nfo ./x"),
        (2, "error: two outputs would be written to ./x\n".into())
    );
    assert!(!folder.path("x").exists());
    succeed(&folder, "build --install=.");
}
