//! What is left of a chain of switches once it is known what the game asks. That is an entry of a `graphics` block.

use super::order::PERMANENT;
use super::{BlockId, Body, Effects, Random, Switch, Target};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::values::{Expr, ExprList, Exprs, Node, Op, Read};
use crate::spec::{Answer, CHANGE_PROPERTY, Callback, FAILED_PROCEDURE, Results, Role, callback_numbers, special};

/// The variables that tell what is asked. Each has the bit of its index in [`Effects::asks`].
const VARIABLES: [u8; 3] = [special::CALLBACK, special::CALLBACK_INFO_1, special::CALLBACK_INFO_2];
/// The length of a full vehicle. NML writes a length, and the file what that lacks of this.
const FULL_LENGTH: u32 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ask {
    pub callback: u16,
    /// Variable 10, if it is known.
    pub first: Option<u8>,
    /// The low byte of variable 18.
    pub second: Option<u8>,
    pub is_length: bool,
}

impl Ask {
    pub fn of(row: &Callback) -> Option<Ask> {
        let ask = Ask { is_length: row.answer == Answer::Length, ..Ask::default() };
        match row.role {
            Role::Callback(callback @ 1..) => Some(Ask { callback, ..ask }),
            Role::Property(number) => Some(Ask { callback: CHANGE_PROPERTY, first: Some(number), ..ask }),
            Role::Production(reason) => Some(Ask { second: Some(reason), ..ask }),
            _ => None,
        }
    }

    fn known(self) -> u8 {
        1 | u8::from(self.first.is_some()) << 1 | u8::from(self.second.is_some()) << 2
    }

    fn value(self, expr: Expr, exprs: &Exprs) -> Option<u32> {
        let Node::Variable(Read { number, shift, mask, .. }) = exprs[expr] else { return None };
        let whole = match number {
            special::CALLBACK => self.callback.into(),
            special::CALLBACK_INFO_1 => self.first?.into(),
            special::CALLBACK_INFO_2 if mask << shift <= 0xFF => u32::from(self.second?),
            _ => return None,
        };
        Some(whole >> shift & mask)
    }
}

pub fn asked_by(value: Expr, exprs: &Exprs) -> u8 {
    let Node::Variable(read) = exprs[value] else { return 0 };
    VARIABLES.iter().position(|&variable| variable == read.number).map_or(0, |index| 1 << index)
}

impl Recovery<'_> {
    /// Whether nothing that the game takes from a callback can come of a target.
    fn is_mute(&self, target: Target, ask: Ask) -> bool {
        let effects = self.blocks.effects(target);
        match ask.callback {
            callback_numbers::GRAPHICS => target == Target::Fail,
            callback_numbers::RANDOM_TRIGGER => !effects.has_triggers && effects.writes & PERMANENT == 0,
            _ => !effects.answers && effects.writes & PERMANENT == 0,
        }
    }

    pub(super) fn answer_alike(&self, one: Target, other: Target, ask: Ask) -> bool {
        self.is_mute(one, ask) && self.is_mute(other, ask) || self.blocks.are_alike(one, other)
    }

    pub(super) fn asked(&mut self, target: Target, ask: Ask) -> Target {
        let (block, arguments) = match target {
            Target::Result(value) if ask.is_length => return Target::Result(self.length_of(value)),
            Target::Block(..) if self.is_mute(target, ask) => return Target::Fail,
            Target::Block(block, arguments) => (block, arguments),
            _ => return target,
        };
        let effects = self.blocks[block].effects;
        if effects.asks & ask.known() == 0 && !ask.is_length {
            return target;
        }
        if let Body::Switch(switch) = &self.blocks[block].body
            && (switch.steps.len(), effects.parameters) == (1, 0)
            && let Some(next) = self.chosen(switch, ask).filter(|&next| self.can_stand_alone(next))
        {
            return crate::nml::with_stack(|| self.asked(next, ask));
        }
        let left = self.blocks.asked.get(&(block, ask)).copied().unwrap_or_else(|| {
            let left = crate::nml::with_stack(|| self.asked_anew(block, ask));
            self.blocks.asked.insert((block, ask), left);
            left
        });
        match left {
            Target::Block(left, _) if self.blocks[left].effects.parameters & effects.parameters != 0 => {
                Target::Block(left, arguments)
            }
            _ => left,
        }
    }

    /// Whether a way out means the same without the switch that it is from.
    fn can_stand_alone(&self, target: Target) -> bool {
        match target {
            Target::Block(block, arguments) => {
                arguments == ExprList::default() && !self.blocks[block].effects.reads_last
            }
            Target::Result(value) => self.exprs.facts(value).is_load_time,
            Target::Fail => true,
            Target::Own => false,
        }
    }

    /// The way out of a switch that the question decides.
    pub(super) fn chosen(&self, switch: &Switch, ask: Ask) -> Option<Target> {
        let value = ask.value(switch.value(), &self.exprs)?;
        for &(low, high, target) in &switch.ranges {
            if (self.exprs.constant(low)?..=self.exprs.constant(high)?).contains(&value) {
                return Some(target);
            }
        }
        Some(switch.default)
    }

    fn length_of(&mut self, result: Expr) -> Expr {
        // A result has 15 bits, and one near the top is negative.
        let result = self.exprs.constant(result).map_or(result, |it| {
            let is_negative = it > u32::from(Results::MOST / 2) + FULL_LENGTH;
            self.exprs.number(if is_negative { it | !u32::from(Results::MOST) } else { it })
        });
        let full = self.exprs.number(FULL_LENGTH);
        match self.exprs.operands(result, Op::Subtract) {
            Some((from, length)) if from == full => length,
            _ => self.exprs.binary(Op::Subtract, full, result),
        }
    }

    fn asked_anew(&mut self, id: BlockId, ask: Ask) -> Target {
        let block = self.blocks[id].clone();
        let Effects { parameters, reads_last, .. } = block.effects;
        let own = Effects { parameters, reads_last, ..Effects::default() };
        let body = match block.body {
            Body::Switch(switch) => match self.asked_switch(switch, ask, own.parameters) {
                Ok(switch) => Body::Switch(switch),
                Err(target) => return target,
            },
            Body::Random(random) => {
                let choices: Vec<Target> = random.choices.iter().map(|&choice| self.asked(choice, ask)).collect();
                let has_triggers = random.triggers != 0 && ask.callback <= callback_numbers::RANDOM_TRIGGER;
                if !has_triggers && choices.iter().all(|&choice| self.blocks.are_alike(choice, choices[0])) {
                    return choices[0];
                }
                Body::Random(Random { choices, ..random })
            }
            Body::Nfo(_) if ask.is_length => {
                let (failed, last) =
                    (self.exprs.number(FAILED_PROCEDURE), self.variable_bits(special::LAST_RESULT, 0, u32::MAX));
                let (ranges, default) = (vec![(failed, failed, Target::Fail)], Target::Result(self.length_of(last)));
                let steps = vec![self.exprs.add(Node::Call(id, ExprList::default(), 0))];
                Body::Switch(Switch { of_parent: false, steps, ranges, default })
            }
            _ => return Target::of(id),
        };
        let left = self.blocks.add((block.node, block.feature), body, own, &self.exprs);
        Target::of(if self.blocks[left].shape == block.shape { id } else { left })
    }

    /// The switch that is left, or else the only way out of it.
    fn asked_switch(&mut self, mut switch: Switch, ask: Ask, parameters: u128) -> Result<Switch, Target> {
        if let Some(called) = self.called_for_length(&switch).filter(|_| ask.is_length) {
            let passage = Switch { steps: vec![self.exprs.number(0)], ranges: Vec::new(), default: called, ..switch };
            return if parameters == 0 && self.can_stand_alone(called) { Err(called) } else { Ok(passage) };
        }
        if let Some(next) = self.chosen(&switch, ask) {
            let on_failure = switch.ranges.first().filter(|_| self.can_fail(&switch.steps));
            let [one, zero] = [1, 0].map(|bound| self.exprs.number(bound));
            (switch.ranges, switch.default) = (Vec::from_iter(on_failure.map(|first| (one, zero, first.2))), next);
        }
        let is_computed = switch.ranges.is_empty() && switch.default == Target::Own;
        for target in switch.ranges.iter_mut().map(|range| &mut range.2).chain([&mut switch.default]) {
            *target = match *target {
                Target::Own if ask.is_length && !is_computed => {
                    let last = self.variable_bits(special::LAST_RESULT, 0, u32::MAX);
                    Target::Result(self.length_of(last))
                }
                other => self.asked(other, ask),
            };
        }
        if let Some(last) = switch.steps.last_mut().filter(|_| ask.is_length && is_computed) {
            *last = self.length_of(*last);
        }
        let default = switch.default;
        if !switch.targets().all(|target| self.blocks.are_alike(target, default)) {
            return Ok(switch);
        }
        switch.ranges.clear();
        let stores = switch.steps.iter().any(|&step| self.exprs.facts(step).stores);
        if !stores && self.can_stand_alone(default) {
            return Err(default);
        }
        switch.ranges = self.ranges_that_keep(default);
        Ok(switch)
    }

    /// The switch that NML calls for a length, before it works out what the game wants.
    fn called_for_length(&self, switch: &Switch) -> Option<Target> {
        let (&[step], &[(low, high, Target::Fail)]) = (&switch.steps[..], &switch.ranges[..]) else { return None };
        let (Node::Call(called, arguments, _), Target::Block(next, _)) = (self.exprs[step], switch.default) else {
            return None;
        };
        let Body::Switch(next @ Switch { default: Target::Own, .. }) = &self.blocks[next].body else { return None };
        let (full, last) = self.exprs.operands(next.value(), Op::Subtract)?;
        let constants = [low, high, full].map(|constant| self.exprs.constant(constant));
        let is_last = matches!(self.exprs[last], Node::Variable(Read { number: special::LAST_RESULT, .. }));
        (constants == [FAILED_PROCEDURE, FAILED_PROCEDURE, FULL_LENGTH].map(Some) && is_last && next.ranges.is_empty())
            .then_some(Target::Block(called, arguments))
    }

    pub(in crate::inspect::recover) fn variable_bits(&mut self, number: u8, shift: u8, mask: u32) -> Expr {
        let inputs = ExprList::default();
        self.exprs.add(Node::Variable(Read { number, parameter: None, shift, mask, inputs, order: 0 }))
    }
}
