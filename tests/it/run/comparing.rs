//! `grfc diff --run`.

use super::{awkward, transcript};
use crate::folder::Folder;

/// `old.grf` is the project, and `new.grf` has one text of a file replaced.
fn changed(file: &str, old: &str, new: &str) -> Folder {
    let folder = awkward();
    assert_eq!(folder.run("build --allow all -o old.grf").0, 0);
    assert!(folder.text(file).contains(old), "{old}");
    let (status, said) =
        folder.write(file, folder.text(file).replacen(old, new, 1)).run("build --allow all -o new.grf");
    assert_eq!(status, 0, "{said}");
    folder
}

#[test]
fn another_way_to_say_the_same_is_no_disagreement() {
    for (old, new) in [
        ("number * 2", "number + number"),
        ("0..6: return 900;\n    7..12: return 1200;", "4..6: return 900; 7..12: return 1200; 0..3: return 900;"),
        ("if (level == 2)", "if (level > 1)"),
        ("spriteset(plain) { [] }", "spriteset(unused) { [] } spriteset(plain) { [] }"),
    ] {
        let folder = changed("awkward.nml", old, new);
        let (status, said) = folder.run("diff --run old.grf new.grf");
        assert!(status == 0 && said.starts_with("They agree"), "{new}: {said}");
    }
}

#[test]
fn a_source_or_a_project_can_stand_for_its_file() {
    let folder = changed("awkward.nml", "0..499", "0..500");
    for (line, status) in [("--run new.grf awkward.nml", 0), ("--run old.grf .", 1), ("--compat . new.grf", 0)] {
        assert_eq!(folder.run(&format!("diff {line}")).0, status, "{line}");
    }
}

#[test]
fn the_first_disagreement_is_shown_with_its_situation() {
    let changes = [
        ("awkward.nml", "7..12", "7..13"),
        ("awkward.nml", "7..12", "7..14"),
        ("awkward.nml", "current_speed > 20", "current_speed > 21"),
        ("awkward.nml", "PARENT, coach_seats", "SELF, coach_seats"),
        ("awkward.nml", "level == 2", "level >= 1"),
        ("awkward.nml", "if (level == 2)", "if (level == 2 && year_loaded != 1987)"),
        ("awkward.nml", "loading: [heaped]", "loading: [painted]"),
        ("awkward.nml", "SAND: heaped", "SAND: plain"),
        ("awkward.nml", "default: painted", "default: plain"),
        ("awkward.nml", "0..499", "0..500"),
        ("awkward.nml", "LOAD_PERM(0) + 1", "LOAD_PERM(0) + 2"),
        ("awkward.nml", "weight: 300 ton", "weight: 44 ton"),
        ("awkward.nml", "[hopper, unit, coach]", "[unit, hopper, coach]"),
        ("lang/polish.lng", ":Zespół", ":Skład"),
        ("lang/english.lng", "car{P", "wagon{P"),
    ];
    let outcome = |(file, old, new): (&str, &str, &str)| {
        let said = transcript(&changed(file, old, new), &["diff --run old.grf new.grf"]);
        let lines = said.lines().skip(1).filter(|line| !line.starts_with("  "));
        format!("{old} -> {new}\n{}\n", lines.collect::<Vec<_>>().join("\n"))
    };
    insta::assert_snapshot!(changes.map(outcome).concat());
}

#[test]
fn the_situation_shown_can_be_run_again() {
    let folder = changed("awkward.nml", "7..12", "7..14");
    let found: serde_json::Value =
        serde_json::from_str(&folder.run("diff --run old.grf new.grf --format json --seed 7").1).unwrap();
    let options = found["disagreement"]["options"].as_array().unwrap().iter().map(|option| option.as_str().unwrap());
    let options: Vec<String> =
        options.map(|option| option.replacen(' ', "=", 1).replace(' ', "~").replace('"', "")).collect();
    for (file, side) in [("old.grf", "before"), ("new.grf", "after")] {
        let said = transcript(&folder, &[&format!("run {file} {}", options.join(" "))]);
        assert!(
            said.contains(&format!("power = {} ", found["disagreement"][side]["shown"].as_str().unwrap())),
            "{said}"
        );
    }
    assert_eq!(folder.run("diff --run old.grf missing.grf").0, 2);
}
