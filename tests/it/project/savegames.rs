//! `grfc diff --compat`, a project's last release, and pinning ids.

use super::succeed;
use crate::folder::Folder;

/// A new project of a kind, built as `old.grf`.
fn released(kind: &str) -> Folder {
    let folder = Folder::new();
    succeed(&folder, &format!("new set --kind {kind}"));
    succeed(&folder, "build set -o old.grf");
    folder
}

/// Replaces the first of each text, in the source or else in the strings.
fn edit(folder: &Folder, edits: &[(&str, &str)]) {
    for (old, new) in edits {
        let file = ["set/set.nml", "set/lang/english.lng"].into_iter().find(|file| folder.text(file).contains(old));
        let file = file.unwrap_or_else(|| panic!("no file has {old}"));
        folder.write(file, folder.text(file).replacen(old, new, 1));
    }
}

const NEXT_VERSION: (&str, &str) = (" version: 1;", " version: 2;");

/// `before` makes the old release from the sample, and `after` the next from that.
fn verdict(kind: &str, before: &[(&str, &str)], after: &[(&str, &str)]) -> String {
    let folder = released(kind);
    for (edits, name) in [(before, "old"), (&[after, &[NEXT_VERSION]].concat(), "new")] {
        edit(&folder, edits);
        succeed(&folder, &format!("build set --allow all -o {name}.grf"));
    }
    let (status, said) = folder.run("diff --compat old.grf new.grf");
    let changes = Vec::from_iter(after.iter().map(|(old, new)| format!("{old} -> {new}")));
    format!("{kind}: {}\n{said}[{status}]\n\n", changes.join(" | ").replace('\n', " "))
}

const ENGINE: &str = "item(FEAT_TRAINS, engine, 116)";
const COACH: &str = "item(FEAT_TRAINS, coach, 117)";
const UNPINNED: [(&str, &str); 2] = [(ENGINE, "item(FEAT_TRAINS, engine)"), (COACH, "item(FEAT_TRAINS, coach)")];
const SECOND_ENGINE: &str = "item(FEAT_TRAINS, second) { property { name: string(STR_GRF_NAME); climates_available: ALL_CLIMATES; \
    power: 900 hp; } } item(FEAT_TRAINS, coach";

const NAMESAKE: &str =
    "item(FEAT_TRAINS, namesake, 200) { property { name: string(STR_ENGINE); } } item(FEAT_TRAINS, coach, 117)";

#[test]
fn prices_texts_sprites_and_added_items_pass() {
    let changes: [(&str, &[(&str, &str)]); 8] = [
        ("train", &[("STR_ENGINE)", "STR_GRF_NAME)"), ("return 90", "return 95"), (COACH, NAMESAKE)]),
        ("train", &[("power: 1200 hp", "power: 1300 hp"), ("return 90", "return 95")]),
        ("train", &[("Heron (Diesel)", "Egret"), ("default: coach_sprites", "default: engine_sprites")]),
        (
            "train",
            &[(COACH, "item(FEAT_TRAINS, second, 200) { property { power: 900 hp; } } item(FEAT_TRAINS, coach, 117)")],
        ),
        ("train", &[("climates_available: ALL_CLIMATES", "climates_available: NO_CLIMATE")]),
        ("rail-type", &[("slab_track, 0", "slab_track, 5")]),
        ("parameters", &[("max_value: 4", "max_value: 5"), ("def_value: 0", "def_value: 1")]),
        ("parameters", &[("Striped", "Banded")]),
    ];
    for (kind, edits) in changes {
        let said = verdict(kind, &[], edits);
        assert!(said.ends_with("\nGames saved with version 1 can go on.\n[0]\n\n"), "{said}");
    }
}

#[test]
fn what_would_break_a_game_is_listed() {
    let parts =
        "graphics { articulated_part: return extra_callback_info1 == 1 ? coach : CB_RESULT_NO_MORE_ARTICULATED_PARTS;";
    let stores = "switch (FEAT_INDUSTRIES, SELF, month, [STORE_PERM(current_year, 0), STORE_PERM(LOAD_PERM(1) + 1, 1), LOAD_PERM(0)]) \
        { 1950: return 1; return 0; }\n";
    let storing = [
        ("item(FEAT_INDUSTRYTILES, hall", &*format!("{stores}item(FEAT_INDUSTRYTILES, hall")),
        ("produce_cargo_arrival:", "monthly_prod_change: month; produce_cargo_arrival:"),
    ];
    let cargo = "item(FEAT_CARGOS, sand, 20) { property { number: 20; cargo_label: \"SAND\"; } }\nitem(FEAT_INDUSTRYTILES, hall";
    let with_cargo = [("item(FEAT_INDUSTRYTILES, hall", cargo)];
    let all = [
        verdict("train", &UNPINNED, &[("item(FEAT_TRAINS, coach", SECOND_ENGINE)]),
        verdict("train", &[], &[("coach, 117", "coach, 130")]),
        verdict(
            "train",
            &[],
            &[
                (COACH, "if (climate != CLIMATE_ARCTIC) { item(FEAT_TRAINS, coach, 117)"),
                ("default: coach_sprites;", "default: coach_sprites; }"),
            ],
        ),
        verdict("train", &[], &[("power: 1200 hp", "power: 0 hp")]),
        verdict("train", &[], &[("power: 1200 hp", "power: 1200 hp; length: 6")]),
        verdict("train", &[], &[("graphics {", parts)]),
        verdict("train", &[], &[("engine_class: ENGINE_CLASS_DIESEL", "engine_class: ENGINE_CLASS_ELECTRIC")]),
        verdict(
            "train",
            &[],
            &[(ENGINE, "if (param[5] == 0) { error(FATAL, USED_WITH, \"x\"); } item(FEAT_TRAINS, engine, 116)")],
        ),
        verdict("object", &[], &[("size: [1, 1]", "size: [2, 1]")]),
        verdict("house", &[], &[("cottage, 0", "cottage, 1")]),
        verdict("rail-type", &[], &[("label: \"SLAB\"", "label: \"SLB2\"")]),
        verdict("industry", &[], &[("hall, 0", "hall, 1"), ("yard, 1", "yard, 0")]),
        verdict("industry", &[], &[("0, 1: yard", "0, 3: yard")]),
        verdict("industry", &[], &[("accept_cargo(\"WOOD\"", "accept_cargo(\"GOOD\"")]),
        verdict("industry", &with_cargo, &[("sand, 20", "sand, 21")]),
        verdict("industry", &storing, &[("current_year, 0", "current_year, 2"), ("LOAD_PERM(0)]", "LOAD_PERM(2)]")]),
        verdict("industry", &storing, &[("STORE_PERM(current_year", "STORE_PERM(production_level")]),
        verdict("parameters", &[], &[("param 2 {", "param 5 {")]),
        verdict(
            "parameters",
            &[],
            &[("0: string(STR_HALF)", "0: string(STR_DOUBLE)"), ("2: string(STR_DOUBLE)", "2: string(STR_HALF)")],
        ),
        verdict("parameters", &[], &[("max_value: 4", "max_value: 3")]),
    ];
    insta::assert_snapshot!(all.concat());
}

#[test]
fn the_versions_decide_the_status() {
    let folder = released("train");
    let mut said = String::new();
    for edits in [
        &[][..],
        &[("return 90", "return 95")],
        &[("coach, 117", "coach, 118")],
        &[NEXT_VERSION],
        &[("min_compatible_version: 1", "min_compatible_version: 2")],
    ] {
        edit(&folder, edits);
        succeed(&folder, "build set -o new.grf");
        let (status, text) = folder.run("diff --compat old.grf new.grf");
        said += &format!("{edits:?}\n{text}[{status}]\n\n");
    }
    said += &folder.run("diff --compat old.grf new.grf --format json").1;
    insta::assert_snapshot!(said);
    assert_eq!(folder.run("diff --compat old.grf set/missing.grf").0, 2);
}

#[test]
fn test_and_bundle_hold_a_project_against_its_last_release() {
    let folder = released("train");
    succeed(&folder, "bundle set -o set/first.tar");
    folder.write("set/grfc.toml", folder.text("set/grfc.toml") + "last-release = \"first.tar\"\n");
    assert_eq!(succeed(&folder, "test set"), "set: ok\nset: Nothing has changed since version 1.\n");
    assert_eq!(folder.run("bundle set -o set/first.tar").0, 2);

    edit(&folder, &[("coach, 117", "coach, 118"), NEXT_VERSION]);
    for command in ["test --accept set", "bundle set"] {
        let (status, said) = folder.run(command);
        assert!(status == 1 && said.contains("it has moved to the id 118"), "{said}");
    }
    let json = folder.command("test set --format json").output().unwrap().stdout;
    let json = String::from_utf8(json).unwrap();
    assert!(json.starts_with(['[', '{']) && json.contains("it cannot safely replace"), "{json}");
    assert!(!folder.path("set/set-v2.tar").exists());
    edit(&folder, &[("min_compatible_version: 1", "min_compatible_version: 2")]);
    succeed(&folder, "bundle set");
}

#[test]
fn pinning_changes_no_byte() {
    let folder = released("train");
    let more = "item(FEAT_TRAINS, coach) { property { weight: 9 ton; } }
item(FEAT_ROADVEHS) { property { power: 90 hp; } }
item(FEAT_HOUSES, hall, -1, HOUSE_SIZE_2X2) { property { substitute: 20; } }
item(FEAT_HOUSES, hut /* small */ ) { property { substitute: 2; } }\n";
    edit(&folder, &UNPINNED);
    edit(
        &folder,
        &[(
            "min_compatible_version: 1;",
            "min_compatible_version: 1; param 3 { a { type: bool; } } param { b { type: bool; } }",
        )],
    );
    folder.write("set/set.nml", folder.text("set/set.nml") + more);
    succeed(&folder, "build set --allow all -o old.grf");
    succeed(&folder, "check set --allow all --warn unpinned-id --fix");
    succeed(&folder, "build set --allow all --deny unpinned-id -o new.grf");
    assert!(folder.read("old.grf") == folder.read("new.grf"));
    let source = folder.text("set/set.nml");
    insta::assert_snapshot!(
        Vec::from_iter(source.lines().filter(|line| line.contains("item(") || line.contains("param "))).join("\n")
    );
}
