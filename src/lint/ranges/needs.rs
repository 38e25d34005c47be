//! What each group, with all that it leads to, can look at. The rest of a situation makes no difference to it.

use super::range::{SETTINGS_BIT, variable_bit};
use crate::game::set_bits;
use crate::graph::{Choice, Graph, Kind, Operand, Target, Term};
use crate::grf::actions::Field;
use crate::spec::{Operator, special};

#[derive(Clone, Copy, Default)]
pub(super) struct Registers([u64; 4]);

impl Registers {
    fn insert(&mut self, register: u8) {
        self.0[usize::from(register / 64)] |= 1 << (register % 64);
    }

    pub fn contains(&self, register: u8) -> bool {
        self.0[usize::from(register / 64)] >> (register % 64) & 1 != 0
    }

    fn add(&mut self, more: &Registers, except: &Registers) {
        (0..4).for_each(|word| self.0[word] |= more.0[word] & !except.0[word]);
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..4u8).flat_map(move |word| set_bits(self.0[usize::from(word)]).map(move |bit| word * 64 + bit))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub variables: u64,
    /// Those that it reads before it has stored them.
    pub registers: Registers,
    pub last_result: bool,
    /// Whether it has a number for the graphics, and whether it has a number or a range for any callback.
    pub answers: [bool; 2],
    pub has_graphics: bool,
}

/// By group, and then the registers that carry anything from one group to another.
pub(super) fn needs(graph: &Graph) -> (Vec<Needs>, Registers) {
    let (groups, mut passed) = (&graph.groups, Registers::default());
    let mut all: Vec<Needs> = Vec::with_capacity(groups.all.len());
    for group in groups.all.iter() {
        let (mut needs, mut stored) = (Needs::default(), Registers::default());
        if !graph.node(group.record as usize).fills.is_empty() {
            needs.variables = SETTINGS_BIT;
        }
        let lead_to = |needs: &mut Needs, choice: &Choice<Field>, stored: &Registers| match choice.target {
            Target::Group(next) => {
                let next = &all[next.index()];
                needs.variables |= next.variables;
                needs.has_graphics |= next.has_graphics;
                needs.registers.add(&next.registers, stored);
                needs.last_result |= next.last_result && !matches!(group.kind, Kind::Switch(_));
                needs.answers = [0, 1].map(|asked| needs.answers[asked] | next.answers[asked]);
            }
            Target::Result(_) | Target::Computed => needs.answers = [true; 2],
            Target::Sprites(_) => needs.has_graphics = true,
            Target::Failed => {}
        };
        match &group.kind {
            Kind::Switch(switch) => {
                for term in &groups.terms[switch.terms] {
                    match term.operand {
                        Operand::Variable(special::CONSTANT, _) if term.operator == Operator::StoreTemp => {
                            u8::try_from(term.mask.value).into_iter().for_each(|register| stored.insert(register))
                        }
                        Operand::Variable(special::CONSTANT, _) | Operand::Procedure(None) => {}
                        Operand::Variable(special::TEMPORARY, register) if stored.contains(register.byte()) => {}
                        Operand::Variable(special::TEMPORARY, register) => needs.registers.insert(register.byte()),
                        Operand::Variable(special::LAST_RESULT, _) => needs.last_result = true,
                        Operand::Variable(special::PARAMETER, _) => needs.variables |= SETTINGS_BIT,
                        Operand::Variable(special::INDIRECT, number) => needs.variables |= variable_bit(number.byte()),
                        Operand::Variable(number, _) => needs.variables |= variable_bit(number),
                        Operand::Procedure(Some(called)) => {
                            let called = &all[called.index()];
                            needs.variables |= called.variables;
                            needs.registers.add(&called.registers, &stored);
                            needs.last_result |= called.last_result;
                        }
                    }
                }
                let cases = groups.cases[switch.cases].iter().map(|case| &case.choice);
                cases.chain([&switch.default]).for_each(|choice| lead_to(&mut needs, choice, &stored));
                if switch.cases.is_empty() {
                    needs.answers = [true; 2];
                } else if let [.., Term { operand: Operand::Variable(special::CALLBACK, _), .. }] =
                    groups.terms[switch.terms]
                {
                    // A range for 0 alone is how NML writes `CB_FAILED`, which ends many a chain of graphics.
                    needs.answers[1] = groups.cases[switch.cases].iter().any(|case| case.high.known() != Some(0))
                        || match switch.default.target {
                            Target::Group(next) => all[next.index()].answers[1],
                            target => matches!(target, Target::Result(_) | Target::Computed),
                        };
                }
            }
            Kind::Random(random) => {
                needs.variables |= variable_bit(special::RANDOM_BITS);
                groups.choices[random.choices].iter().for_each(|choice| lead_to(&mut needs, choice, &stored));
            }
            Kind::Sets(lists) => {
                let choices = lists.iter().flat_map(|&list| &groups.choices[list]);
                choices.for_each(|choice| lead_to(&mut needs, choice, &stored));
            }
            Kind::Production(production) => {
                let production = &groups.productions[*production];
                if production.in_registers {
                    needs.registers.insert(production.again.byte());
                }
            }
            Kind::Layout(_) => needs.has_graphics = true,
        }
        passed.add(&needs.registers, &Registers::default());
        all.push(needs);
    }
    (all, passed)
}
