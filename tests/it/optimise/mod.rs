//! `-O` must change nothing that the game can see. `SEEDS=0..700 cargo test optimise::random` tries more programs.

mod programs;

use crate::folder::Folder;
use crate::nml::{HEADER, project, random_programs};
use crate::seeds::seeds;

/// Builds `plain.grf` and `optimised.grf`, and runs them against each other.
#[track_caller]
fn assert_same(folder: &Folder, source: &str) {
    for options in ["-o plain.grf", "-O -o optimised.grf"] {
        let (status, said) = folder.run(&format!("build --allow all {source} {options}"));
        assert_eq!(status, 0, "{}\n{said}", folder.text(source));
    }
    let (status, said) = folder.run("diff --run plain.grf optimised.grf");
    // A random `while` may never end, and then there is nothing to compare with.
    let hangs = said.starts_with("error: plain.grf") && said.contains("does not end");
    assert!(hangs || status == 0 && said.starts_with("They agree"), "{}\n{said}", folder.text(source));
}

/// What `dump` shows of the optimised file.
#[track_caller]
fn optimised(source: &str) -> String {
    let folder = project(&format!("{HEADER}\n{source}"));
    assert_same(&folder, "test.nml");
    folder.run("dump optimised.grf").1
}

#[test]
fn random_switches_keep_their_answers() {
    seeds(0..12).for_each(|seed| assert_same(&project(&programs::program(seed)), "test.nml"));
}

#[test]
fn random_items_of_each_kind_keep_their_answers() {
    seeds(0..6).for_each(|seed| assert_same(&project(&random_programs::program(seed)), "test.nml"));
}

#[test]
fn random_nfo_keeps_its_answers() {
    for seed in seeds(0..2) {
        assert_same(Folder::new().write("test.nfo", crate::run::programs::programs(seed, 1)), "test.nfo");
    }
}

#[test]
fn procedures_are_worked_out_and_dead_stores_and_ranges_go() {
    insta::assert_snapshot!(optimised(
        "switch (FEAT_TRAINS, SELF, doubled, number, number * 2) { return; }
         switch (FEAT_TRAINS, SELF, again, direction) { 0: return 1; 1: return doubled(21); 5..7: return 3; return 4; }
         switch (FEAT_TRAINS, SELF, first, [STORE_TEMP(current_speed, 3), direction]) { 0..1: again; return 9; }
         item(FEAT_TRAINS, engine, 200) { graphics { power: first; } }"
    ));
}

#[test]
fn equal_sprite_sets_are_shared_and_properties_joined() {
    let folder = project(&format!(
        r#"{HEADER}
        spriteset(one, "sheet.png") {{ [0, 0, 8, 8, 0, 0] }}
        item(FEAT_SHIPS, first, 20) {{ property {{ speed: 20 km/h; }} property {{ cost_factor: 3; }} graphics {{ one; }} }}
        spriteset(other, "sheet.png") {{ [0, 0, 8, 8, 0, 0] }}
        item(FEAT_SHIPS, second, 21) {{ graphics {{ other; }} }}"#
    ));
    assert_same(&folder, "test.nml");
    folder.run("decompile optimised.grf -o out");
    insta::assert_snapshot!(folder.text("out/optimised.nfo"));
}

#[test]
fn the_cost_of_each_callback_is_counted_in_steps() {
    let folder = project(&format!(
        "{HEADER}
        switch (FEAT_TRAINS, SELF, scaled, number, number * 3 + 1) {{ return; }}
        switch (FEAT_TRAINS, SELF, strength, scaled(4) * scaled(5)) {{ return; }}
        item(FEAT_TRAINS, engine, 200) {{ property {{ name: string(STR_NAME); }} graphics {{ power: strength; }} }}"
    ));
    assert_same(&folder, "test.nml");
    let cost = |file| folder.run(&format!("run {file} --cost")).1;
    insta::assert_snapshot!(cost("test.nml"));
    let costs: Vec<serde_json::Value> = serde_json::from_str(&cost("optimised.grf --format json")).unwrap();
    assert_eq!(costs.iter().find(|cost| cost["callback"] == "power").unwrap()["steps"], 4);
}

#[test]
fn an_optimised_release_is_not_taken_for_a_change() {
    let folder = project(&format!(
        "{HEADER}
        switch (FEAT_TRAINS, SELF, scaled, number, number * 3) {{ return; }}
        item(FEAT_TRAINS, engine, 200) {{ graphics {{ power: return scaled(4); }} }}"
    ));
    let settings = "optimise = true\n[target.test]\nsource = \"test.nml\"\n";
    assert_eq!(folder.write("grfc.toml", settings).run("build --allow all -o released.grf").0, 0);
    folder.write("grfc.toml", format!("{settings}last-release = \"released.grf\"\n"));
    for line in ["test --allow all --accept", "diff --compat released.grf ."] {
        let (status, said) = folder.run(line);
        assert!(status == 0 && said.contains("Nothing has changed"), "{line}: {said}");
    }
}

#[test]
fn a_trigger_runs_through_an_industry_tile_only_if_a_random_switch_waits_for_it() {
    let steps = |triggers: &str| {
        let folder = project(&format!(
            "{HEADER}
            spritelayout grass {{ ground {{ sprite: GROUNDSPRITE_NORMAL; }} }}
            spritelayout concrete {{ ground {{ sprite: GROUNDSPRITE_CONCRETE; }} }}
            random_switch (FEAT_INDUSTRYTILES, SELF, either{triggers}) {{ 1: grass; 1: concrete; }}
            switch (FEAT_INDUSTRYTILES, SELF, by_frame, animation_frame) {{ 0: either; grass; }}
            item(FEAT_INDUSTRYTILES, tile) {{ property {{ substitute: 0; }} graphics {{ anim_speed: return 2; by_frame; }} }}"
        ));
        assert_same(&folder, "test.nml");
        let costs = folder.run("run optimised.grf --cost --format json").1;
        let costs: Vec<serde_json::Value> = serde_json::from_str(&costs).unwrap();
        costs.iter().find(|cost| cost["callback"] == "random_trigger").unwrap()["steps"].as_u64().unwrap()
    };
    assert_eq!([steps(""), steps(", bitmask(TRIGGER_INDUSTRYTILE_TILELOOP)")], [2, 6]);
}
