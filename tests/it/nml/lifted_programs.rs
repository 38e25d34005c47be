//! Programs from a seed that pass nmlc's limits, held against the values that their sources mean.
//!
//! `SEEDS=0..500 cargo test lifted_programs` tries more.

use super::game::Game;
use super::{HEADER, project};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

const TRAINS: i32 = 300;
const SETTINGS: [i32; 2] = [3, 20];
/// A switch that takes more steps than this is named only by a train.
const MAX_COST: usize = 3000;

/// What the game knows while it runs a switch.
#[derive(Clone, Copy)]
struct Frame<'a> {
    train: i32,
    arguments: &'a [i32],
}

/// A piece of source, with its value and about how many steps that takes.
#[derive(Clone)]
struct Piece {
    text: String,
    value: Rc<dyn Fn(Frame) -> i32>,
    cost: usize,
}

impl Piece {
    fn new(text: impl ToString, cost: usize, value: impl Fn(Frame) -> i32 + 'static) -> Piece {
        Piece { text: text.to_string(), value: Rc::new(value), cost }
    }

    fn known(text: impl ToString, value: i32) -> Piece {
        Piece::new(text, 1, move |_| value)
    }

    fn when_loading(&self) -> i32 {
        (self.value)(Frame { train: 0, arguments: &[] })
    }

    /// `form` has a `#` for each operand.
    fn of<const N: usize>(form: &str, operands: [Piece; N], compute: fn([i32; N]) -> i32) -> Piece {
        let text = operands.iter().fold(form.to_owned(), |text, operand| text.replacen('#', &operand.text, 1));
        let cost = 1 + operands.iter().map(|operand| operand.cost).sum::<usize>();
        let values = operands.map(|operand| operand.value);
        Piece::new(text, cost, move |frame| compute(values.each_ref().map(|value| value(frame))))
    }
}

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Loading,
    /// In a switch with so many parameters.
    Switch(usize),
}

struct Writer {
    rng: Rng,
    source: String,
    /// Each named parameter's value at this point of the source.
    named: Vec<i32>,
    /// Each with its number of parameters.
    switches: Vec<(Piece, usize)>,
    /// Out of 100, how often a switch reads a named parameter, which holds it in its place.
    patching: u8,
}

impl Writer {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    /// Only the latest names are used, so that the earlier ones can give up their parameters.
    fn recent_name(&mut self) -> usize {
        self.rng.usize(self.named.len().saturating_sub(12)..self.named.len())
    }

    fn leaf(&mut self, place: Place) -> Piece {
        match place {
            Place::Switch(parameters) if !self.chance(self.patching) => match self.rng.usize(..=parameters) {
                0 => Piece::new("vehicle_type_id", 1, |frame| frame.train),
                index => Piece::new(format!("a{}", index - 1), 1, move |frame| frame.arguments[index - 1]),
            },
            _ if self.named.is_empty() || self.chance(20) => {
                let index = self.rng.usize(..SETTINGS.len());
                Piece::known(format!("param[{index}]"), SETTINGS[index])
            }
            _ => {
                let name = self.recent_name();
                Piece::known(format!("n{name}"), self.named[name])
            }
        }
    }

    fn expression(&mut self, place: Place, depth: usize) -> Piece {
        if depth == 0 {
            return self.leaf(place);
        }
        if place != Place::Loading
            && self.chance(20)
            && let Some(call) = self.call(place, depth - 1)
        {
            return call;
        }
        let (left, number) = (self.expression(place, depth - 1), self.rng.i32(1..50));
        let lower = self.rng.usize(..depth);
        let right = if self.chance(30) { Piece::known(number, number) } else { self.expression(place, lower) };
        match self.rng.u8(..7) {
            0 => Piece::of("(# + #)", [left, right], |[a, b]| a.wrapping_add(b)),
            1 => Piece::of("(# - #)", [left, right], |[a, b]| a.wrapping_sub(b)),
            2 => Piece::of("((# * #) & 0xFFF)", [left, right], |[a, b]| a.wrapping_mul(b) & 0xFFF),
            3 => Piece::of("(# ^ #)", [left, right], |[a, b]| a ^ b),
            4 => Piece::of("min(#, #)", [left, right], |[a, b]| a.min(b)),
            5 => Piece::of("abs(# - #)", [left, right], |[a, b]| a.wrapping_sub(b).wrapping_abs()),
            _ => {
                let other = self.expression(place, lower);
                Piece::of("((# & 1) ? # : #)", [left, right, other], |[a, b, c]| if a & 1 == 1 { b } else { c })
            }
        }
    }

    /// Hundreds of terms without brackets.
    fn long_sum(&mut self, place: Place) -> Piece {
        let first = self.leaf(place);
        (0..self.rng.usize(150..400)).fold(first, |sum, _| match [sum, self.expression(place, 1)] {
            both if self.rng.bool() => Piece::of("# + #", both, |[a, b]| a.wrapping_add(b)),
            both => Piece::of("# - #", both, |[a, b]| a.wrapping_sub(b)),
        })
    }

    /// Any earlier switch, so that hundreds are alive at once.
    fn call(&mut self, place: Place, depth: usize) -> Option<Piece> {
        let switch = self.rng.choice(&self.switches).filter(|it| it.0.cost < MAX_COST)?.clone();
        Some(self.call_of(switch, place, depth))
    }

    fn call_of(&mut self, (switch, parameters): (Piece, usize), place: Place, depth: usize) -> Piece {
        let arguments: Vec<Piece> = (0..parameters).map(|_| self.expression(place, depth)).collect();
        let texts: Vec<&str> = arguments.iter().map(|argument| argument.text.as_str()).collect();
        let cost = switch.cost + arguments.iter().map(|argument| argument.cost).sum::<usize>();
        Piece::new(format!("{}({})", switch.text, texts.join(", ")), cost, move |frame| {
            let arguments: Vec<i32> = arguments.iter().map(|argument| (argument.value)(frame)).collect();
            (switch.value)(Frame { arguments: &arguments, ..frame }) & 0x7FFF
        })
    }

    fn result(&mut self, place: Place) -> Piece {
        let number = self.rng.i32(..) & 0xFFF;
        match self.rng.u8(..4) {
            0 | 1 if let Some(jump) = self.call(place, 1) => jump,
            2 => self.expression(place, 1),
            _ => Piece::known(number, number),
        }
    }

    fn switch(&mut self) {
        let parameters = self.rng.usize(..6).saturating_sub(2);
        let place = Place::Switch(parameters);
        let value = if self.chance(1) { self.long_sum(place) } else { self.expression(place, 2) };
        let count = if self.chance(1) { self.rng.i32(256..700) } else { self.rng.i32(1..4) };
        let results: Vec<Piece> = (0..count).map(|_| self.result(place)).collect();
        let names: String = (0..parameters).map(|index| format!("a{index}, ")).collect();
        let (name, modulus) = (format!("s{}", self.switches.len()), count + 1);
        _ = writeln!(
            self.source,
            "switch(FEAT_TRAINS, SELF, {name}, {names}(({}) & 0xFFF) % {modulus}) {{",
            value.text
        );
        for (index, result) in results.iter().enumerate() {
            let bound = if self.chance(self.patching) { format!("param[0] + {index} - 3") } else { index.to_string() };
            _ = writeln!(self.source, "    {bound}: return {};", result.text);
        }
        self.source += "    return;\n}\n";
        let cost = value.cost + results.iter().map(|result| result.cost).max().unwrap_or(0);
        let meaning = move |frame: Frame| {
            let chosen = ((value.value)(frame) & 0xFFF) % modulus;
            results.get(chosen as usize).map_or(chosen, |result| (result.value)(frame))
        };
        self.switches.push((Piece::new(name, cost, meaning), parameters));
    }

    fn number(&mut self) -> Piece {
        let value = if self.chance(2) { self.long_sum(Place::Loading) } else { self.expression(Place::Loading, 2) };
        Piece::of("(#) & 0xFFF", [value], |[a]| a & 0xFFF)
    }

    fn assignment(&mut self) {
        let [condition, one, other] = [(); 3].map(|()| self.number());
        let [holds, one_value, other_value] = [&condition, &one, &other].map(Piece::when_loading);
        let (holds, new) = (holds & 2 != 0, self.named.len());
        let [condition, one, other] = [format!("hasbit({}, 1)", condition.text), one.text, other.text];
        let (name, text, value) = match self.rng.u8(..20) {
            0..3 if new > 0
                && let old = self.recent_name()
                && old % 3 != 0 =>
            {
                (
                    old,
                    format!("if ({condition}) {{ n{old} = {one}; }}"),
                    if holds { one_value } else { self.named[old] },
                )
            }
            3..7 => {
                let text = format!("if ({condition}) {{ n{new} = {one}; }} else {{ n{new} = {other}; }}");
                (new, text, if holds { one_value } else { other_value })
            }
            // This one relies on starting at 0 in each stage of loading, so it is never assigned again.
            7 if new % 3 == 0 => (new, format!("if ({condition}) {{ n{new} = {one}; }}"), i32::from(holds) * one_value),
            8 => {
                let body = format!("step{new} = {one}; n{new} = n{new} + step{new}; turn{new} = turn{new} + 1;");
                (new, format!("n{new} = 0; turn{new} = 0; while (turn{new} < 3) {{ {body} }}"), 3 * one_value)
            }
            _ => (new, format!("n{new} = {one};"), one_value),
        };
        self.named.resize(new.max(name + 1), 0);
        self.named[name] = value;
        _ = writeln!(self.source, "{text}");
    }

    /// Gives the power that the train is to have, unless its block is skipped.
    fn train(&mut self, id: i32) -> Option<u16> {
        let answer = match self.switches.iter().filter(|it| it.0.cost >= MAX_COST).nth(id as usize) {
            Some(costly) => self.call_of(costly.clone(), Place::Switch(0), 1),
            None => self.result(Place::Switch(0)),
        };
        let properties = "property { climates_available: ALL_CLIMATES; power: 1; }";
        let graphics = format!("graphics {{ purchase_power: return {}; }}", answer.text);
        let (graphics, is_reached) = match self.rng.u8(..10) {
            0 => (format!("if (param[0] + 1 == 5) {{ {graphics} }}"), false),
            1 => (format!("if (param[0] + 1 == 4) {{ {graphics} }}"), true),
            _ => (graphics, true),
        };
        _ = writeln!(self.source, "item(FEAT_TRAINS, t{id}, {id}) {{ {properties} {graphics} }}");
        is_reached.then(|| (answer.value)(Frame { train: id, arguments: &[] }) as u16 & 0x7FFF)
    }
}

/// The source, and the power of each train.
fn program(seed: u64) -> (String, Vec<Option<u16>>) {
    let patching = [0, 10, 60][seed as usize % 3];
    let mut writer =
        Writer { rng: Rng::with_seed(seed), source: format!("{HEADER}\n"), named: vec![], switches: vec![], patching };
    for _ in 0..900 {
        if writer.chance(20) { writer.assignment() } else { writer.switch() }
    }
    let powers = (0..TRAINS).map(|id| writer.train(id)).collect();
    (writer.source, powers)
}

#[test]
fn lifted_programs_give_the_values_of_their_sources() {
    let mut lifted = BTreeSet::new();
    for seed in crate::seeds::seeds(0..3) {
        let (source, powers) = program(seed);
        let folder = project(&source);
        let (status, said) = folder.run("build --allow all --verbosity 2 test.nml");
        assert_eq!(status, 0, "seed {seed}: {said}");
        lifted.extend(
            said.lines().filter_map(|line| Some(line.split_once("limit of ")?.1.split(' ').next()?.to_owned())),
        );
        let game = Game::load(&folder.read("test.grf"), &SETTINGS);
        for (train, power) in (0..).zip(powers) {
            assert_eq!(game.power(train), power, "seed {seed}, train {train}");
        }
    }
    assert_eq!(Vec::from_iter(lifted), ["127", "255", "256", "64"], "the limits that the programs pass");
}
