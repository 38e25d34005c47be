//! `grfc diff --run`.

use super::{awkward, transcript};
use crate::folder::Folder;
use crate::nml::{HEADER, project};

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

/// What `diff --run` says of two sets of switches, of which `first` gives a train's power.
fn switches_compared(old: &str, new: &str) -> (i32, String) {
    let source = |switches: &str| {
        let switches = switches.replace("switch (", "switch (FEAT_TRAINS, SELF, ");
        format!("{HEADER}\n{switches}\nitem(FEAT_TRAINS, engine, 200) {{ graphics {{ power: first; }} }}")
    };
    let folder = project(&source(old));
    folder.write("new.nml", source(new)).quietly("nmlc --quiet --allow all new.nml");
    folder.quietly("nmlc --quiet --allow all test.nml");
    folder.run("diff --run test.grf new.grf")
}

const THROUGH_REGISTER: &str = "
    switch (second, LOAD_TEMP(1)) { 0..9: return 100; 10..19: return 200; return 300; }
    switch (first, STORE_TEMP(current_speed + build_year, 1)) { second; }";

const THROUGH_PROCEDURE: &str = "
    switch (prepare, [STORE_TEMP(current_speed, 4), direction]) { 0: return 1; return 2; }
    switch (first, [prepare(), LOAD_TEMP(4) * 3]) { return; }";

#[test]
fn switches_that_mean_the_same_need_no_questions() {
    for (old, changes) in [
        (THROUGH_REGISTER, &[("LOAD_TEMP(1)", "LOAD_TEMP(7)"), ("year, 1)", "year, 7)")][..]),
        (
            THROUGH_REGISTER,
            &[("0..9: return 100; 10..19: return 200;", "10..19: return 200; 5..9: return 100; 0..4: return 100;")],
        ),
        (THROUGH_REGISTER, &[("return 300;", "25: return 300; return 300;")]),
        (THROUGH_REGISTER, &[("current_speed + build_year", "build_year + current_speed")]),
        (THROUGH_PROCEDURE, &[("speed, 4)", "speed, 5)"), ("LOAD_TEMP(4)", "LOAD_TEMP(5)")]),
        (THROUGH_PROCEDURE, &[("0: return 1;", "0: return 9;")]),
    ] {
        let new = changes.iter().fold(old.to_owned(), |text, change| text.replace(change.0, change.1));
        assert_ne!(old, new);
        let (status, said) = switches_compared(old, &new);
        assert!(status == 0 && !said.contains("situation"), "{new}\n{said}");
    }
}

#[test]
fn switches_that_nearly_mean_the_same_are_told_apart() {
    for (old, from, to) in [
        (THROUGH_REGISTER, "LOAD_TEMP(1)", "LOAD_TEMP(7)"),
        (THROUGH_REGISTER, "current_speed + build_year", "build_year - current_speed"),
        (THROUGH_REGISTER, "10..19: return 200;", "5..19: return 200; 20: return 100;"),
        (THROUGH_REGISTER, "second, LOAD_TEMP(1)", "second, [STORE_TEMP(1, 0x100), LOAD_TEMP(1)]"),
        (THROUGH_PROCEDURE, "speed, 4)", "speed, 5)"),
        (
            THROUGH_PROCEDURE,
            "[prepare(), LOAD_TEMP(4) * 3]",
            "[STORE_TEMP(LOAD_TEMP(4), 5), prepare(), LOAD_TEMP(5) * 3]",
        ),
        // In the purchase list the procedure then ends before its store.
        (
            "switch (prepare, [STORE_TEMP(7, 4), direction]) { 0: return 1; return 2; }
          switch (first, [prepare(), LOAD_TEMP(4)]) { return; }",
            "[STORE_TEMP(7, 4), direction]",
            "[direction, STORE_TEMP(7, 4)]",
        ),
    ] {
        let (status, said) = switches_compared(old, &old.replace(from, to));
        assert!(status == 1 && said.contains("power differs"), "{to}\n{said}");
    }
}
