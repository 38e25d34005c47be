//! The bytes of every kind of Action 2, from the types that the decoder gives.
//!
//! The types are generic in their numbers, so a compiler can leave ids and registers open until it has seen all actions.

use super::groups::{
    COUNT_IN_REGISTER, DIVIDES, LONG_RELATIVE, NEEDS_ALL_TRIGGERS, OF_PARENT, OF_SELF, TAKES_REMAINDER,
};
use super::layouts::{HAS_FLAGS, NO_OFFSET, OWN_SPRITE};
use super::{Case, Field, Group, LayoutSprite, Production, Random, Term};
use crate::spec::patchpack::{EXTENDED_GROUP, Relative};
use crate::spec::special;

/// Where an action is written to.
pub trait Output {
    type Number: Copy;

    fn bytes(&mut self) -> &mut Vec<u8>;

    /// Appends exactly `size` bytes.
    fn put(&mut self, number: Self::Number, size: u8);

    /// Appends a callback's result, or the id of the group to go on with.
    fn way_out(&mut self, target: Self::Number) {
        self.put(target, 2);
    }
}

impl Output for Vec<u8> {
    type Number = Field;

    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }

    fn put(&mut self, number: Field, size: u8) {
        self.extend(&number.value.to_le_bytes()[..size.into()]);
    }
}

/// A whole Action 2, as it was decoded. `None` if its kind is unknown.
pub fn group(feature: Field, id: Field, group: &Group) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let out = &mut bytes;
    start(out, feature, id);
    match group {
        Group::Switch(switch) => {
            let mut terms = match switch.relative {
                Some(relative) => Terms::start_relative(out, relative),
                None => Terms::start(out, switch.of_parent, switch.size),
            };
            switch.terms.iter().for_each(|&term| terms.add(out, term));
            let cases = terms.end(out);
            switch.cases.iter().for_each(|&case| cases.add(out, case));
            cases.end(out, switch.default);
        }
        Group::Random(choices) => random(out, choices),
        Group::Sets(lists) => sets(out, lists.each_ref().map(|list| list.iter().copied())),
        // The basic form has no room for a z offset.
        Group::Layout(sprites) => match &sprites[..] {
            [ground, building] if building.geometry.get(2).is_some_and(|z| z.size == 0) => {
                basic_layout(out, ground, Some(building))
            }
            _ => layout(out, sprites),
        },
        Group::Production(amounts) => production(out, amounts),
        Group::Failure => out.extend([EXTENDED_GROUP, 0]),
        Group::Unknown => return None,
    }
    Some(bytes)
}

/// What all kinds begin with.
#[inline]
pub fn start<O: Output>(out: &mut O, feature: O::Number, id: O::Number) {
    out.bytes().push(0x02);
    out.put(feature, 1);
    out.put(id, 1);
}

/// The first half of a switch. It takes a term at a time, so that a compiler needs no list of them.
pub struct Terms {
    size: u8,
    /// The byte that must say so if another term follows.
    last_shift: Option<usize>,
}

impl Terms {
    /// `size` is the bytes that the switch calculates in: 1, 2 or 4.
    #[inline]
    pub fn start(out: &mut impl Output, of_parent: bool, size: u8) -> Terms {
        out.bytes().push(0x80 | (size / 2) << 2 | if of_parent { OF_PARENT } else { OF_SELF });
        Terms { size, last_shift: None }
    }

    /// For a switch of JGR's patchpack that looks at another vehicle.
    pub fn start_relative(out: &mut impl Output, Relative { start, count }: Relative) -> Terms {
        let start = if count.is_some() { start } else { start | COUNT_IN_REGISTER };
        out.bytes().extend([EXTENDED_GROUP, LONG_RELATIVE, start, count.unwrap_or(0)]);
        Terms { size: 4, last_shift: None }
    }

    pub fn is_empty(&self) -> bool {
        self.last_shift.is_none()
    }

    #[inline(always)]
    pub fn add<O: Output>(&mut self, out: &mut O, term: Term<O::Number>) {
        if let Some(at) = self.last_shift {
            out.bytes()[at] |= special::MORE_FOLLOWS;
        }
        if let Some(operator) = term.operator {
            out.put(operator, 1);
        }
        out.put(term.variable, 1);
        if let Some(parameter) = term.parameter {
            out.put(parameter, 1);
        }
        let shift = out.bytes().len();
        self.last_shift = Some(shift);
        out.put(term.shift, 1);
        out.put(term.mask, self.size);
        if let Some(adjust) = term.adjust {
            out.bytes()[shift] |= if adjust.remainder { TAKES_REMAINDER } else { DIVIDES };
            out.put(adjust.add, self.size);
            out.put(adjust.divisor, self.size);
        }
    }

    pub fn end(self, out: &mut impl Output) -> Cases {
        let count = out.bytes().len();
        out.bytes().push(0);
        Cases { size: self.size, count }
    }
}

/// The second half of a switch. It has room for 255.
pub struct Cases {
    size: u8,
    /// The byte that counts them.
    count: usize,
}

impl Cases {
    #[inline]
    pub fn add<O: Output>(&self, out: &mut O, case: Case<O::Number>) {
        let count = &mut out.bytes()[self.count];
        *count = count.wrapping_add(1);
        out.way_out(case.target);
        out.put(case.low, self.size);
        out.put(case.high, self.size);
    }

    pub fn end<O: Output>(self, out: &mut O, default: O::Number) {
        out.way_out(default);
    }
}

pub fn random<O: Output>(out: &mut O, random: &Random<O::Number>) {
    out.put(random.kind, 1);
    random.counting.into_iter().for_each(|counting| out.put(counting, 1));
    out.put(random.triggers, 1);
    flag_last_byte(out, random.needs_all_triggers, NEEDS_ALL_TRIGGERS);
    out.put(random.first_bit, 1);
    out.put(random.count, 1);
    random.targets.iter().for_each(|&target| out.way_out(target));
}

pub fn sets<O: Output>(out: &mut O, lists: [impl ExactSizeIterator<Item = O::Number>; 2]) {
    out.bytes().extend(lists.each_ref().map(|list| list.len() as u8));
    lists.into_iter().flatten().for_each(|set| out.put(set, 2));
}

pub fn production<O: Output>(out: &mut O, production: &Production<O::Number>) {
    let Production { in_registers, ref amounts, again } = *production;
    // The older forms always have five amounts, none with a cargo.
    let names_cargos = amounts.iter().flatten().all(|(cargo, _)| cargo.is_some());
    out.bytes().push(if names_cargos { 2 } else { in_registers.into() });
    for list in amounts {
        out.bytes().extend(names_cargos.then_some(list.len() as u8));
        for &(cargo, amount) in list {
            cargo.into_iter().for_each(|cargo| out.put(cargo, 1));
            out.put(amount, if in_registers { 1 } else { 2 });
        }
    }
    out.put(again, 1);
}

/// Also for a station's advanced layout. The ground comes first, and all sprites have flags or none has.
pub fn layout<O: Output>(out: &mut O, sprites: &[LayoutSprite<O::Number>]) {
    let Some((ground, others)) = sprites.split_first() else { return };
    if others.is_empty() && ground.flags.is_none() {
        return basic_layout(out, ground, None);
    }
    out.bytes().push(others.len() as u8);
    flag_last_byte(out, ground.flags.is_some(), HAS_FLAGS as u8);
    for sprite in sprites {
        picture(out, sprite);
        sprite.flags.into_iter().for_each(|flags| out.put(flags, 2));
        sprite.geometry.iter().for_each(|&number| out.put(number, 1));
        out.bytes().extend((sprite.geometry.len() == 2).then_some(NO_OFFSET as u8));
        sprite.registers.iter().for_each(|&(_, register)| out.put(register, 1));
    }
}

/// A count of 0 means exactly one building, so a layout with only its ground gets an empty one.
fn basic_layout<O: Output>(out: &mut O, ground: &LayoutSprite<O::Number>, building: Option<&LayoutSprite<O::Number>>) {
    out.bytes().push(0);
    picture(out, ground);
    let Some(building) = building else { return out.bytes().extend([0; 9]) };
    picture(out, building);
    building.geometry[..2].iter().chain(&building.geometry[3..]).for_each(|&number| out.put(number, 1));
}

fn picture<O: Output>(out: &mut O, sprite: &LayoutSprite<O::Number>) {
    out.put(sprite.sprite, 2);
    out.put(sprite.palette, 2);
    flag_last_byte(out, sprite.is_own, (OWN_SPRITE >> 8) as u8);
}

fn flag_last_byte(out: &mut impl Output, is_set: bool, flag: u8) {
    if let Some(byte) = out.bytes().last_mut().filter(|_| is_set) {
        *byte |= flag;
    }
}
