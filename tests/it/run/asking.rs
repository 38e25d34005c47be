//! `grfc run`: the list, and one item's answers.

use super::{awkward, transcript};
use serde_json::{Value, json};

#[test]
fn the_list_shows_what_is_sold_and_why_the_rest_is_not() {
    insta::assert_snapshot!(transcript(&awkward(), &["run --list --year 1990"]));
}

#[test]
fn csv_keeps_names_as_text() {
    let (_, csv) = awkward().run("run --format csv");
    let line = |wanted: &str| csv.lines().find(|line| line.contains(wanted)).unwrap().to_owned();
    insta::assert_snapshot!([line("kind,"), line("hopper"), line("flask"), line("pit")].join("\n"));
}

#[test]
fn a_setting_is_chosen_by_identifier_title_or_number() {
    let folder = awkward();
    assert_eq!(folder.run("build --allow all").0, 0);
    for choice in ["--setting level=2", "--set level=High", "--params 2", "awkward.grf --setting level~of~detail=high"]
    {
        let said = transcript(&folder, &[&format!("run {choice} --item 210 --callback power")]);
        assert!(said.contains("power = 100 (100 hp), from the property"), "{said}");
    }
}

#[test]
fn a_vehicle_answers_from_its_place_in_the_consist() {
    insta::assert_snapshot!(transcript(
        &awkward(),
        &[
            "run --item unit",
            "run --item unit --callback power",
            "run --item unit --callback power --consist unit,4*coach",
            "run --item unit --callback power --purchase",
            "run --item unit --callback articulated_part",
            "run --item unit --callback can_attach_wagon --consist unit,coach",
            "run --item unit --callback can_attach_wagon --consist unit,hopper",
            "run --item coach --callback cargo_capacity --consist unit,coach*2 --position 4",
            "run --item coach --callback loading_speed --consist twin,coach --set current_speed=100km/h",
            "run --item coach --callback loading_speed --consist unit,coach --set parent.current_speed=100km/h",
            "run --item coach --callback default --consist twin,coach",
            "run --item tram --callback length",
            "run --item tram --callback speed",
        ]
    ));
}

#[test]
fn cargo_load_and_random_bits_choose_the_sprites() {
    insta::assert_snapshot!(transcript(
        &awkward(),
        &[
            "run --item hopper --callback default",
            "run --item hopper --callback default --set cargo_count=10",
            "run --item hopper --callback default --loading",
            "run --item hopper --callback default --set random_bits=3",
            "run --item hopper --callback default --set cargo_type_in_veh=SAND",
            "run --item hopper --callback cargo_capacity --cargo Sand",
        ]
    ));
}

#[test]
fn texts_take_their_stack_and_their_language_s_grammar() {
    let folder = awkward();
    let text = |line: &str| {
        serde_json::from_str::<Value>(&folder.run(&format!("run --format json --callback name {line}")).1).unwrap()["text"].clone()
    };
    let lines = [
        "--item unit",
        "--item unit --params 1",
        "--item unit --params 1 --language pl",
        "--item unit --params 4 --language pl_PL",
    ];
    let all = lines.into_iter().chain(["--item van", "--item van --language pl", "--item coach --language pl"]);
    insta::assert_snapshot!(all.map(|line| format!("{line}: {}\n", text(line))).collect::<String>());
}

#[test]
fn an_industry_produces_stores_and_sees_its_town() {
    insta::assert_snapshot!(transcript(
        &awkward(),
        &[
            "run --item pit --callback produce_256_ticks --set incoming_cargo_waiting(COAL)=7 --set LOAD_PERM(1)=10",
            "run --item Sand~Pit --callback monthly_prod_change",
            "run --item industry:0 --callback monthly_prod_change --set population=80",
        ]
    ));
}

#[test]
fn json_has_the_value_and_the_path_in_a_source_and_in_a_file() {
    let folder = awkward();
    assert_eq!(folder.run("build --allow all -o awkward.grf -o awkward.nfo").0, 0);
    let ask = |file: &str| -> Value {
        serde_json::from_str(
            &folder.run(&format!("run {file} --item 201 --callback power --set num_vehs_in_consist=5 --format json")).1,
        )
        .unwrap()
    };
    let places = |reply: &Value| {
        Vec::from_iter(
            reply["path"].as_array().unwrap().iter().map(|step| (step["file"].clone(), step["line"].clone())),
        )
    };
    let source = ask("awkward.nml");
    assert_eq!(places(&source), [89, 52, 50, 54].map(|line| (json!("awkward.nml"), json!(line))));
    assert_eq!(source["path"][1]["value"], 10);
    for file in ["awkward.nml", "awkward.nfo", "awkward.grf"] {
        let reply = ask(file);
        assert!(
            reply["value"] == 1200 && places(&reply).len() > 3 && places(&reply).iter().all(|place| place.0 == file),
            "{reply}"
        );
    }
}

#[test]
fn mistakes_get_a_suggestion() {
    insta::assert_snapshot!(transcript(
        &awkward(),
        &[
            "run --item unti",
            "run --item extra",
            "run --item 0",
            "run --item 20",
            "run --item unit --callback powr",
            "run --item unit --set age_in_day=3",
            "run --item unit --set age_in_days=old",
            "run --item unit --set age_in_days=70000",
            "run --item unit --set current_callback=1",
            "run --item unit --cargo COAL",
            "run --item unit --cargo SND",
            "run --item unit --consist coach",
            "run --item unit --consist unit,tram",
            "run --item unit --consist unit*99999",
            "run --item unit --position 3",
            "run --item pit --set incoming_cargo_waiting(COL)=1",
            "run --setting levl=1",
            "run --setting level=3",
            "run --setting level=Middle",
            "run --setting map_x_edge=100",
            "run --set age_in_days=1",
            "run --params 1,x",
            "run --year 6000000",
        ]
    ));
}

#[test]
fn another_newgrf_that_is_missing_is_named() {
    let (status, said) = awkward().run("run --with missing.grf");
    assert!(status == 1 && said.starts_with("error: cannot read missing.grf: "), "{said}");
}
