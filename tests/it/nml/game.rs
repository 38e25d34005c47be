//! As much of the game as it takes to run what a NewGRF computes: Actions 2, 3, 6, 7, 9, D and 10.

use grfc::grf::read::{Content, Grf};
use std::collections::HashMap;
use std::rc::Rc;

/// A variational Action 2, with the actions that its ids stood for when it was read.
struct Group {
    bytes: Vec<u8>,
    earlier: HashMap<u8, Rc<Group>>,
}

#[derive(Default)]
pub struct Game {
    pub parameters: HashMap<u8, i32>,
    pub variables: HashMap<u8, i32>,
    pub registers: HashMap<i32, i32>,
    /// Every action that was not skipped, after any patching.
    pub actions: Vec<Vec<u8>>,
    /// What the last variable that was read through 7B was given.
    pub indirect_parameter: i32,
    last_value: i32,
    /// The default of the last Action 3.
    entry: Option<(u16, HashMap<u8, Rc<Group>>)>,
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take(&mut self, size: usize) -> i32 {
        self.0.split_off(..size).unwrap().iter().rfold(0, |number, &byte| number << 8 | i32::from(byte))
    }

    fn byte(&mut self) -> u8 {
        self.take(1) as u8
    }

    fn extended(&mut self) -> usize {
        match self.byte() {
            0xFF => self.take(2) as usize,
            byte => byte.into(),
        }
    }
}

impl Game {
    /// Loads a NewGRF whose first parameters have these values.
    pub fn load(file: &[u8], parameters: &[i32]) -> Game {
        let pseudo = |record: &grfc::grf::read::StoredRecord| match record.content {
            Content::Pseudo(bytes) => bytes.to_vec(),
            _ => vec![0xFF],
        };
        let records: Vec<Vec<u8>> = Grf::read(file).unwrap().records.iter().skip(1).map(pseudo).collect();
        let mut game = Game { parameters: (0..).zip(parameters.iter().copied()).collect(), ..Default::default() };
        game.parameters.insert(0x9A, -1);
        let (mut groups, mut patches, mut next) = (HashMap::new(), Vec::new(), 0);
        while let Some(mut action) = records.get(next).cloned() {
            next += 1;
            for (offset, byte) in patches.drain(..) {
                action[offset] = byte;
            }
            let mut reader = Reader(&action[1..]);
            match action[0] {
                0x02 => {
                    _ = groups
                        .insert(action[2], Rc::new(Group { bytes: action[3..].to_vec(), earlier: groups.clone() }))
                }
                0x03 => game.entry = Some((Reader(&action[action.len() - 2..]).take(2) as u16, groups.clone())),
                0x06 => patches = game.patches(&mut reader),
                0x07 | 0x09 if game.holds(&mut reader) => {
                    let target = reader.byte();
                    let label = (next..records.len()).chain(0..next).find(|&at| records[at] == [0x10, target]);
                    next = label.unwrap_or(if target == 0 { records.len() } else { next + usize::from(target) });
                }
                0x0D => game.assign(&mut reader),
                _ => {}
            }
            game.actions.push(action);
        }
        game
    }

    pub fn parameter(&self, number: u8) -> i32 {
        self.parameters.get(&number).copied().unwrap_or(0)
    }

    /// Setting a parameter sets all below it.
    fn is_set(&self, number: u8) -> bool {
        number >= 0x80 || self.parameters.keys().any(|key| (number..0x80).contains(key))
    }

    fn patches(&self, reader: &mut Reader) -> Vec<(usize, u8)> {
        let mut patches = Vec::new();
        while let parameter @ ..=0xFE = reader.byte()
            && self.is_set(parameter)
        {
            let size = reader.byte().into();
            patches.extend((reader.extended()..).zip(self.parameter(parameter).to_le_bytes()).take(size));
        }
        patches
    }

    fn holds(&self, reader: &mut Reader) -> bool {
        if !self.is_set(reader.0[0]) {
            return false;
        }
        let (value, size, condition) = (self.parameter(reader.byte()) as u32, reader.byte(), reader.byte());
        let operand = reader.take(size.into()) as u32;
        match condition {
            0 | 1 => value >> operand & 1 != u32::from(condition),
            2 => value == operand,
            3 => value != operand,
            4 => value < operand,
            5 => value > operand,
            _ => panic!("condition {condition}"),
        }
    }

    fn assign(&mut self, reader: &mut Reader) {
        let [target, operation, first, second] = [(); 4].map(|()| reader.byte());
        let data = if reader.0.is_empty() { 0 } else { reader.take(4) };
        let [a, b] = [first, second].map(|source| if source == 0xFF { data } else { self.parameter(source) });
        let result = match operation {
            0x00 => a,
            0x05 if b < 0 => (a as u32 >> -b) as i32,
            0x06 if b < 0 => a >> -b,
            // The rest are as in a switch, under other numbers.
            _ => operate(
                [0, 0x00, 0x01, 0x0A, 0x0A, 0x14, 0x14, 0x0B, 0x0C, 0xFF, 0x06, 0xFF, 0x07][usize::from(operation)],
                a,
                b,
            ),
        };
        self.parameters.insert(target, result);
    }

    /// Asks the last item for its default; `None` if that ends in graphics.
    pub fn ask(&mut self) -> Option<u16> {
        let (result, groups) = self.entry.clone().unwrap();
        self.follow(result, &groups)
    }

    fn follow(&mut self, result: u16, groups: &HashMap<u8, Rc<Group>>) -> Option<u16> {
        if result & 0x8000 != 0 {
            return Some(result & 0x7FFF);
        }
        let group = &groups[&(result as u8)];
        let mut reader = Reader(&group.bytes);
        if !matches!(reader.byte(), 0x89 | 0x8A) {
            return None;
        }
        let (mut value, mut operator) = (0, Some(0x00));
        while let Some(op) = operator {
            let (operand, more) = self.operand(&mut reader, group, value);
            match op {
                0x0E => _ = self.registers.insert(operand, value),
                0x10 => {}
                _ => value = operate(op, value, operand),
            }
            operator = more.then(|| reader.byte());
        }
        self.last_value = value;
        let ranges: Vec<_> =
            (0..reader.byte()).map(|_| (reader.take(2), reader.take(4) as u32..=reader.take(4) as u32)).collect();
        let default = if ranges.is_empty() { value | 0x8000 } else { reader.take(2) };
        let chosen =
            ranges.iter().find(|(_, range)| range.contains(&(value as u32))).map_or(default, |&(result, _)| result);
        self.follow(chosen as u16, &group.earlier)
    }

    /// A variable's value, and whether another follows.
    fn operand(&mut self, reader: &mut Reader, group: &Group, so_far: i32) -> (i32, bool) {
        let variable = reader.byte();
        let parameter = if (0x60..0x80).contains(&variable) { reader.byte() } else { 0 };
        let raw = match variable {
            0x1A => -1,
            0x1C => self.last_value,
            0x7B if parameter == 0x7D => self.registers.get(&so_far).copied().unwrap_or(0),
            0x7B => {
                self.indirect_parameter = so_far;
                self.variables.get(&parameter).copied().unwrap_or(0)
            }
            0x7D => self.registers.get(&parameter.into()).copied().unwrap_or(0),
            0x7E => self.follow(parameter.into(), &group.earlier).map_or(0xFFFF, i32::from),
            _ => self.variables.get(&variable).copied().unwrap_or(0),
        };
        let shift = reader.byte();
        let mut value = (raw as u32 >> (shift & 0x1F)) as i32 & reader.take(4);
        if shift & 0xC0 != 0 {
            value = operate(
                if shift & 0x40 != 0 { 0x06 } else { 0x07 },
                value.wrapping_add(reader.take(4)),
                reader.take(4),
            );
        }
        (value, shift & 0x20 != 0)
    }
}

fn operate(operator: u8, a: i32, b: i32) -> i32 {
    match operator {
        0x00 => a.wrapping_add(b),
        0x01 => a.wrapping_sub(b),
        0x02 => a.min(b),
        0x03 => a.max(b),
        0x04 => (a as u32).min(b as u32) as i32,
        0x06 => a.checked_div(b).unwrap_or(a),
        0x07 => a.checked_rem(b).unwrap_or(a),
        0x0A => a.wrapping_mul(b),
        0x0B => a & b,
        0x0C => a | b,
        0x0D => a ^ b,
        0x0F => b,
        0x12 => a.cmp(&b) as i32 + 1,
        0x14 => a.wrapping_shl(b as u32),
        0x15 => (a as u32).wrapping_shr(b as u32) as i32,
        0x16 => a.wrapping_shr(b as u32),
        _ => panic!("operator {operator}"),
    }
}
