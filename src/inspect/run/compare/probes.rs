//! Chooses values for the variables that a group has read, so that each of its ways out is likely to be taken.

use crate::game::{Given, Read, Whose};
use crate::graph::{Group, Groups, Kind, Operand, Term};
use crate::spec::special;

/// A group that reads more variables than this has only so many of them changed.
pub const MAX_VARIABLES: usize = 8;
/// How often several variables are changed at once, for conditions that need them all.
const COMBINATIONS: usize = 32;
const RANDOM_VALUES: usize = 3;
/// How many of the steps in one variable's effect are located exactly.
const STEPS_LOCATED: usize = 8;

/// A variable that was read, and the group that read it.
pub type Reading<'g> = (Read, &'g Group<u32>);

/// Changes to the situation in which a group was reached.
pub enum Probe {
    Together(Vec<Given>),
    /// One variable with each of these values, which ascend.
    Sweep(Read, Vec<u32>),
}

impl Probe {
    /// Calls `outcome` for each of its situations.
    pub fn run<T: PartialEq, E>(&self, mut outcome: impl FnMut(&[Given]) -> Result<T, E>) -> Result<(), E> {
        let (read, values) = match self {
            Probe::Together(changes) => return outcome(changes).map(drop),
            Probe::Sweep(read, values) => (read, values),
        };
        let mut at = |value| outcome(&[given(read, value)]);
        let outcomes = values.iter().map(|&value| at(value)).collect::<Result<Vec<T>, E>>()?;
        // A calculation can hide a bound. Where two neighbours differ, halving the gap finds it.
        for index in (1..values.len()).filter(|&index| outcomes[index - 1] != outcomes[index]).take(STEPS_LOCATED) {
            let (mut low, mut high) = (values[index - 1], values[index]);
            while high - low > 1 {
                let middle = low.midpoint(high);
                *if at(middle)? == outcomes[index - 1] { &mut low } else { &mut high } = middle;
            }
        }
        Ok(())
    }
}

pub fn probes(
    groups: &Groups<u32>,
    group: &Group<u32>,
    readings: &[Reading],
    random: &mut fastrand::Rng,
) -> Vec<Probe> {
    let bounds: Vec<u32> = match group.kind {
        Kind::Switch(switch) => groups.cases[switch.cases]
            .iter()
            .flat_map(|case| [case.low, case.high, case.high.wrapping_add(1), case.low.wrapping_sub(1)])
            .collect(),
        Kind::Random(random) => (0..random.choices.len() as u32).collect(),
        // The load, for a vehicle's sets.
        _ => (0..12).map(|power| 1 << power).chain((1..12).map(|power| 3 << power)).collect(),
    };
    let nearby: Vec<Vec<u32>> = readings.iter().map(|reading| constants_after(groups, reading)).collect();
    let mut all = Vec::new();
    for ((read, _), constants) in readings.iter().zip(&nearby) {
        let largest = read.field >> read.field.trailing_zeros().min(31);
        let mut values = vec![0, 1, 2, largest, largest >> 1, largest ^ largest >> 1];
        values.extend((0..RANDOM_VALUES).map(|_| random.u32(..) >> random.u32(..32)));
        values.extend(constants.iter().flat_map(|&constant| around(constant)).chain(bounds.iter().copied()));
        // What the switch adds to the variable, or divides it by, moves the bounds.
        for (&bound, &constant) in
            bounds.iter().take(64).flat_map(|bound| constants.iter().map(move |constant| (bound, constant)))
        {
            let scaled = bound.wrapping_mul(constant);
            values.extend([
                scaled,
                scaled.wrapping_sub(1),
                bound.wrapping_add(constant),
                bound.wrapping_sub(constant),
                bound / constant.max(1),
                bound.wrapping_shl(constant),
            ]);
        }
        values.iter_mut().for_each(|value| *value &= largest);
        values.sort_unstable();
        values.dedup();
        all.push(Probe::Sweep(*read, values));
    }
    for round in 0..if readings.len() > 1 { COMBINATIONS } else { 0 } {
        let mut choose = |((read, _), constants): (&Reading, &Vec<u32>)| match constants.first() {
            Some(&constant) if round < 3 => given(read, around(constant)[round]),
            _ if random.u8(..4) == 0 => given(read, random.u32(..) >> random.u32(..32)),
            _ => {
                let near = random.choice(constants).or(random.choice(&bounds)).map_or(1, |&number| number);
                given(read, around(near)[random.usize(..3)])
            }
        };
        all.push(Probe::Together(readings.iter().zip(&nearby).map(&mut choose).collect()));
    }
    all
}

fn around(number: u32) -> [u32; 3] {
    [number, number.wrapping_add(1), number.wrapping_sub(1)]
}

fn given(read: &Read, value: u32) -> Given {
    Given {
        whose: if read.of_parent { Whose::Parent } else { Whose::Own },
        number: read.number,
        parameter: Some(read.parameter),
        field: read.field,
        bits: value.wrapping_shl(read.field.trailing_zeros()) & read.field,
    }
}

/// The constants that a variable meets first, which are those that it is compared with or scaled by.
fn constants_after(groups: &Groups<u32>, (read, group): &Reading) -> Vec<u32> {
    let Kind::Switch(switch) = group.kind else { return Vec::new() };
    let terms = &groups.terms[switch.terms];
    let reads_it = |term: &Term<u32>| match term.operand {
        Operand::Variable(special::INDIRECT, number) => number == u32::from(read.number),
        Operand::Variable(number, parameter) => {
            (number, parameter, term.mask << term.shift) == (read.number, read.parameter, read.field)
        }
        Operand::Procedure(_) => false,
    };
    let mut constants = Vec::new();
    for start in (0..terms.len()).filter(|&start| reads_it(&terms[start])).take(8) {
        constants.extend(terms[start].adjust.into_iter().flat_map(|adjust| [adjust.divisor, adjust.add]));
        let following = terms[start + 1..]
            .iter()
            .take(2)
            .filter(|term| matches!(term.operand, Operand::Variable(special::CONSTANT, _)));
        constants.extend(following.map(|term| term.mask));
    }
    constants
}
