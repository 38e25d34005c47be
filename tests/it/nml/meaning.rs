//! What is compiled computes what was written.

use super::game::Game;
use super::{built, train_with};
use fastrand::Rng;

const INPUTS: [i32; 3] = [5, 0, -3];

/// A random expression over `leaves`, and its value.
fn expression(random: &mut Rng, leaves: &[(String, i32)], depth: u32) -> (String, i32) {
    if depth == 0 || random.u8(..8) == 0 {
        let number = random.i32(0..9);
        return if random.u8(..3) == 0 { (number.to_string(), number) } else { random.choice(leaves).unwrap().clone() };
    }
    let [(a, x), (b, y), (c, z)] = [(); 3].map(|()| expression(random, leaves, depth - 1));
    let bit = random.i32(0..4);
    let choices = [
        (format!("({a} + {b})"), x + y),
        (format!("({a} - {b})"), x - y),
        (format!("({a} * {bit})"), x * bit),
        (format!("(abs({a}) / {})", bit + 1), x.abs() / (bit + 1)),
        (format!("(abs({a}) % {})", bit + 2), x.abs() % (bit + 2)),
        (format!("({a} & {b})"), x & y),
        (format!("({a} | {b})"), x | y),
        (format!("({a} ^ {b})"), x ^ y),
        (format!("({a} << {bit})"), x << bit),
        (format!("(({a} ^ 1) >> {bit})"), (x ^ 1) >> bit),
        (format!("({a} < {b})"), (x < y).into()),
        (format!("({a} > {b})"), (x > y).into()),
        (format!("(abs({a}) <= abs({b}))"), (x.abs() <= y.abs()).into()),
        (format!("(abs({a}) >= abs({b}))"), (x.abs() >= y.abs()).into()),
        (format!("({a} == {b})"), (x == y).into()),
        (format!("({a} != {b})"), (x != y).into()),
        (format!("({a} && {b})"), (x != 0 && y != 0).into()),
        (format!("({a} || {b})"), (x != 0 || y != 0).into()),
        (format!("(!{a})"), (x == 0).into()),
        (format!("(~{a})"), !x),
        (format!("(-{a})"), -x),
        (format!("min({a}, {b})"), x.min(y)),
        (format!("max({a}, {b})"), x.max(y)),
        (format!("hasbit({a} ^ 2, {b} & 3)"), (x ^ 2) >> (y & 3) & 1),
        (format!("({a} ? {b} : {c})"), if x != 0 { y } else { z }),
    ];
    random.choice(choices).unwrap()
}

fn parameters() -> Vec<(String, i32)> {
    (0..).zip(INPUTS).map(|(number, value)| (format!("param[{number}]"), value)).collect()
}

#[test]
fn expressions_have_their_value_when_loading() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let (mut source, mut wanted) = (String::new(), Vec::new());
        for target in 10..40 {
            // The target is an operand too: it must keep its old value for as long as that is needed.
            let leaves = [parameters(), vec![(format!("param[{target}]"), 7)]].concat();
            let (text, value) = expression(random, &leaves, 3);
            source += &format!("param[{target}] = 7; param[{target}] = {text};\n");
            wanted.push((target, text, value));
        }
        let game = Game::load(&built(&source), &INPUTS);
        for (target, text, value) in wanted {
            assert_eq!(game.parameter(target), value, "param[{target}] = {text}");
        }
    }
}

#[test]
fn expressions_have_their_value_in_a_switch() {
    let own =
        [("extra_callback_info1", 12), ("LOAD_TEMP(99)", -40), ("twice(21)", 42), ("twice(twice(2))", 8), ("given", 6)];
    let leaves = [parameters(), own.map(|(text, value)| (text.to_owned(), value)).to_vec()].concat();
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let wanted: Vec<_> = (0..8).map(|_| expression(random, &leaves, 3)).collect();
        let stores: String =
            (0..).zip(&wanted).map(|(register, (text, _))| format!("STORE_TEMP({text}, {register}), ")).collect();
        let switches = format!(
            "switch(FEAT_TRAINS, SELF, twice, number, number * 2) {{ return; }}
             switch(FEAT_TRAINS, SELF, all, given, [STORE_TEMP(-40, 99), {stores}]) {{ return 1; }}"
        );
        let mut game = Game::load(&built(&train_with(&switches, "all(6)")), &INPUTS);
        game.variables.insert(0x10, 12);
        assert_eq!(game.ask(), Some(1));
        for (register, (text, value)) in (0..).zip(wanted) {
            assert_eq!(game.registers[register], value, "{text}");
        }
    }
}

#[test]
fn the_first_true_branch_is_the_only_one_taken() {
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let (mut source, mut wanted) = (String::new(), Vec::new());
        for target in 10..40 {
            let conditions: Vec<_> = (0..4).map(|_| expression(random, &parameters(), 1)).collect();
            for (bit, (text, _)) in conditions.iter().enumerate() {
                source += &format!("if ({text}) {{ param[{target}] = param[{target}] | {}; }} else ", 1 << bit);
            }
            source += &format!("{{ param[{target}] = param[{target}] | 16; }}\n");
            wanted.push((target, 1 << conditions.iter().position(|&(_, value)| value != 0).unwrap_or(4), conditions));
        }
        let game = Game::load(&built(&source), &INPUTS);
        for (target, taken, conditions) in wanted {
            assert_eq!(game.parameter(target), taken, "{conditions:?}");
        }
    }
}

#[test]
fn a_loop_runs_until_its_condition_fails() {
    let long_body = "param[2] = param[2] + 1;".repeat(20);
    // Parameters keep their values from one of the game's passes to the next.
    let source = format!(
        "param[1] = 0; param[2] = 0; i = 0; while (i < param[0]) {{ param[1] = param[1] + i; {long_body} i = i + 1; }} exit; param[1] = 0;"
    );
    let game = Game::load(&built(&source), &[5]);
    assert_eq!((game.parameter(1), game.parameter(2)), (10, 100));
}

#[test]
fn operators_bind_as_in_nmlc() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("-7 / 2", -3),
        ("(-7) / 2", -4),
        ("12 / -2 * 3", -2),
        ("1 << 2 + 1", 8),
        ("6 & 3 == 3", 0),
        ("1 < 2 == 1", 1),
        ("0 ? 1 : 0 ? 2 : 3", 3),
        ("date(2000, 3, 1) - date(2000, 2, 28)", 2),
        ("int(7.5 % 2 * 10) + round(2.5)", 17),
        (r#"str2number(format_string("%s%02X", "A" + "B", 10))"#, i32::from_le_bytes(*b"AB0A")),
    ];
    let source: String = (0..).zip(cases).map(|(target, (text, _))| format!("param[{target}] = {text};")).collect();
    let game = Game::load(&built(&source), &[]);
    for (target, (text, value)) in (0..).zip(cases) {
        assert_eq!(game.parameter(target), value, "{text}");
    }
}
