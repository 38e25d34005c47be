//! Constants, dates and years in places that take something else.

use super::{HEADER, found, project};
use grfc::lint::Example;

/// Puts a fragment in a whole statement.
type Place<'a> = &'a dyn Fn(&str) -> String;

fn property(text: &str) -> String {
    format!("item(FEAT_TRAINS, a) {{ property {{ {text}; }} }}")
}

fn switch(value: &str, cases: &str) -> String {
    format!("switch(FEAT_TRAINS, SELF, s, {value}) {{ {cases} return 2; }}")
}

fn condition(value: &str) -> String {
    switch(value, "1: return 1;")
}

/// What the rules about families find in a source, and the source after their fixes.
fn checked(source: &str) -> (Vec<String>, String) {
    const RULES: &str = "--allow all --warn bit-for-mask --warn mask-for-bit --warn wrong-family --warn year-or-date \
        --warn hidden-name";
    let (folder, name) = project(Example(source.to_owned().leak()));
    let said = found(&folder, &format!("{RULES} {name}"));
    folder.run(&format!("check --fix {RULES} {name}"));
    (said, folder.text(name).replace(HEADER, "").trim().to_owned())
}

#[test]
#[rustfmt::skip]
fn a_fault_with_one_right_answer_is_mended() {
    let ranges = |cases: &str| switch("current_date", cases);
    let cases: &[(&str, Place, &str, &str)] = &[
        ("bit-for-mask", &property, "climates_available: CLIMATE_TEMPERATE", "climates_available: bitmask(CLIMATE_TEMPERATE)"),
        ("bit-for-mask", &property, "misc_flags: TRAIN_FLAG_MU |\n TRAIN_FLAG_2CC", "misc_flags: bitmask(TRAIN_FLAG_MU,\n TRAIN_FLAG_2CC)"),
        ("bit-for-mask", &property, "refittable_cargo_classes: CC_MAIL + CC_BULK + CC_LIQUID", "refittable_cargo_classes: bitmask(CC_MAIL, CC_BULK, CC_LIQUID)"),
        ("bit-for-mask", &property, "misc_flags: bitmask(TRAIN_FLAG_MU) | TRAIN_FLAG_2CC", "misc_flags: bitmask(TRAIN_FLAG_MU) | bitmask(TRAIN_FLAG_2CC)"),
        ("bit-for-mask", &property, "climates_available: param[0] ? ALL_CLIMATES & ~CLIMATE_TOYLAND : 0", "climates_available: param[0] ? ALL_CLIMATES & ~bitmask(CLIMATE_TOYLAND) : 0"),
        ("bit-for-mask", &condition, "LOAD_TEMP(0) & CC_MAIL", "LOAD_TEMP(0) & bitmask(CC_MAIL)"),
        ("mask-for-bit", &property, "climates_available: bitmask(NO_CLIMATE)", "climates_available: NO_CLIMATE"),
        ("mask-for-bit", &condition, "hasbit(cargo_classes, bitmask(CC_MAIL))", "hasbit(cargo_classes, CC_MAIL)"),
        ("mask-for-bit", &condition, "climate == bitmask(CLIMATE_ARCTIC)", "climate == CLIMATE_ARCTIC"),
        ("wrong-family", &property, "running_cost_base: ENGINE_CLASS_DIESEL", "running_cost_base: RUNNING_COST_DIESEL"),
        ("wrong-family", &property, "visual_effect_and_powered: visual_effect_and_powered(EFFECT_SPRITE_STEAM, 0, DISABLE_WAGON_POWER)", "visual_effect_and_powered: visual_effect_and_powered(VISUAL_EFFECT_STEAM, 0, DISABLE_WAGON_POWER)"),
        ("year-or-date", &property, "introduction_date: 1984 - 2", "introduction_date: date(1984 - 2, 1, 1)"),
        ("year-or-date", &condition, "1950 <= current_date", "date(1950, 1, 1) <= current_date"),
        ("year-or-date", &condition, "date(1950, 1, 1) > build_year", "1950 > build_year"),
        ("year-or-date", &ranges, "0..1950: return 1;", "0..date(1950, 12, 31): return 1;"),
    ];
    for (rule, place, before, after) in cases {
        assert_eq!(checked(&place(before)), (vec![format!("warning {rule}")], place(after)), "{before}");
    }
}

#[test]
#[rustfmt::skip]
fn other_faults_are_left_to_the_author() {
    let graphics = |entry: &str| format!("item(FEAT_TRAINS, a) {{ graphics {{ {entry}; }} }}");
    for (rule, source) in [
        ("bit-for-mask", condition("cargo_classes == CC_MAIL")),
        ("bit-for-mask", switch("cargo_classes", "CC_MAIL: return 1;")),
        ("bit-for-mask", format!("#define BOTH CC_MAIL | CC_BULK\n{}", property("refittable_cargo_classes: BOTH"))),
        ("wrong-family", property("misc_flags: bitmask(TRAIN_FLAG_MU, ROADVEH_FLAG_TRAM)")),
        ("wrong-family", property("extra_flags: bitmask(VEHICLE_FLAG_2CC)")),
        ("wrong-family", property("vehicle_life: CLIMATE_ARCTIC")),
        ("wrong-family", format!("const A = COLOUR_RED; const B = A; {}", property("engine_class: B"))),
        ("wrong-family", switch("company_colour1", "TILETYPE_SNOW: return 1;")),
        ("wrong-family", switch("build_year", "1: return CB_RESULT_NO_TEXT;") + &graphics("articulated_part: s")),
        ("wrong-family", "random_switch(FEAT_TRAINS, SELF, r, bitmask(TRIGGER_HOUSE_TILELOOP)) { 1: return 1; }".to_owned()),
        ("year-or-date", condition("current_date > 1950")),
        ("year-or-date", switch("current_date", "1950: return 1;")),
        ("hidden-name", format!("const reliability = 5; {}", condition("reliability + reliability"))),
        ("hidden-name", format!("direction = param[0]; {}", condition("direction"))),
    ] {
        let (said, after) = checked(&source);
        assert_eq!(said, [format!("warning {rule}")], "{source}");
        assert_eq!(after.split_whitespace().collect::<Vec<_>>(), source.split_whitespace().collect::<Vec<_>>());
    }
}

#[test]
#[rustfmt::skip]
fn lookalikes_are_no_fault() {
    for source in [
        property("climates_available: ALL_CLIMATES ^ 1 << CLIMATE_TOYLAND"),
        property("misc_flags: bitmask(ROADVEH_FLAG_2CC, TRAIN_FLAG_MU)"),
        property("effect_spawn_model_and_powered: EFFECT_SPAWN_MODEL_STEAM | DISABLE_WAGON_POWER"),
        property("introduction_date: date(1950, 1, 1) + 1500"),
        format!("const FLAGS = bitmask(TRAIN_FLAG_MU); {}", property("misc_flags: FLAGS")),
        condition("current_date - date_of_last_service > 1500"),
        condition("hasbit(bitmask(CLIMATE_ARCTIC, CLIMATE_TROPIC), climate)"),
        "item(FEAT_TRAINS, a) { graphics { create_effect: VISUAL_EFFECT_DISABLE; } }".to_owned(),
        condition("company_colour1 << 4 | COLOUR_RED"),
        "const max_speed = 5; switch(FEAT_TRAINS, SELF, s, max_speed, max_speed) { return; }".to_owned(),
        "const colour = 5; switch(FEAT_TRAINS, SELF, s, colour) { return; }".to_owned(),
    ] {
        assert_eq!(checked(&source).0, [""; 0], "{source}");
    }
}
