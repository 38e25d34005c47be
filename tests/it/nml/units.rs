//! Results with units.

use super::{HEADER, project, refused};
use insta::assert_snapshot;

#[test]
fn a_result_is_converted_to_what_its_callback_takes() {
    let folder = project(&format!(
        "{HEADER}
switch(FEAT_TRAINS, SELF, by_year, build_year) {{ 0..1999: return 100 mph; return param[0] + 100 km/h; }}
random_switch(FEAT_TRAINS, SELF, by_chance) {{ 1: return 80000 kg; }}
item(FEAT_TRAINS, train, 0) {{
    graphics {{ speed: by_year; purchase_speed: return 160 km/h; power: 1000 kW; weight: by_chance; }}
}}
item(FEAT_ROADVEHS, bus, 0) {{
    graphics {{ speed: return build_year > 1999 ? 160 : 80 km/h; power: return 250 hp; weight: return 12.5 ton; }}
}}
item(FEAT_SHIPS, ship, 0) {{ graphics {{ speed: return 40 km/h; purchase_speed: return 40 nfo; }} }}
item(FEAT_AIRCRAFT, plane, 0) {{ graphics {{ speed: return 400 mph; }} }}"
    ));
    let answers = [
        "train --callback speed --year 1990",
        "train --callback speed --year 2000 --params 20",
        "train --callback speed --purchase",
        "train --callback power",
        "train --callback weight",
        "bus --callback speed --year 1990",
        "bus --callback speed --year 2000",
        "bus --callback power",
        "bus --callback weight",
        "ship --callback speed",
        "ship --callback speed --purchase",
        "plane --callback speed",
    ]
    .map(|question| {
        let (status, said) = folder.run(&format!("run test.nml --item {question}"));
        assert_eq!(status, 0, "{said}");
        format!("{question}: {}", said.lines().find(|line| line.contains(" = ")).unwrap().trim())
    });
    assert_snapshot!(answers.join("\n"));
}

#[test]
fn a_unit_must_be_that_of_the_callback() {
    assert_snapshot!(refused(
        "switch(FEAT_TRAINS, SELF, fast, build_year) { return 160 km/h; }
switch(FEAT_TRAINS, SELF, either, build_year) { 0: fast; return 100 hp; }
item(FEAT_TRAINS) { graphics {
    power: either;
    cost_factor: return 5 ton;
    speed: return string(STR_NAME) mph;
} }
item(FEAT_SHIPS) { graphics { speed: return 100 hp; } }"
    ));
}
