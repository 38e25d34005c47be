//! Random programs in NFO, many to a file. Each is a vehicle whose every number comes from the same switches.
//!
//! They use every operator at every size, procedures, registers, patches, skips, and variables that the purchase list
//! lacks. They leave out what the real game draws by lot, and the one division that crashes it.

use fastrand::Rng;
use std::fmt::Write;

const CONSTANT: u8 = 0x1A;
const LOW_15_BITS: u32 = 0x7FFF;

/// The numbers of a feature's properties and callbacks.
struct Kind {
    feature: u8,
    capacity: (u8, usize),
    classes: u8,
    flags: u8,
    callback_masks: [u8; 2],
    /// In callback 36.
    length: Option<u8>,
}

const KINDS: [Kind; 4] = [
    Kind {
        feature: 0,
        capacity: (0x14, 1),
        classes: 0x28,
        flags: 0x27,
        callback_masks: [0x1E, 0x31],
        length: Some(0x21),
    },
    Kind {
        feature: 1,
        capacity: (0x0F, 1),
        classes: 0x1D,
        flags: 0x1C,
        callback_masks: [0x17, 0x28],
        length: Some(0x23),
    },
    Kind { feature: 2, capacity: (0x0D, 2), classes: 0x18, flags: 0x17, callback_masks: [0x12, 0x22], length: None },
    Kind { feature: 3, capacity: (0x0F, 2), classes: 0x18, flags: 0x17, callback_masks: [0x14, 0x22], length: None },
];

const ALWAYS: [u8; 22] = [
    0x00, 0x01, 0x02, 0x03, 0x06, 0x0B, 0x0C, 0x10, 0x10, 0x12, 0x18, 0x1B, 0x1D, 0x21, 0x23, 0x24, 0x47, 0x49, 0x4B,
    0xC4, 0xC6, 0xF2,
];
const ONCE_BUILT: [u8; 15] = [0x25, 0x40, 0x41, 0x42, 0x45, 0x4D, 0x80, 0xB4, 0xB9, 0xBA, 0xBB, 0xBC, 0xC0, 0xE2, 0x3F];

struct Writer {
    random: Rng,
    actions: Vec<Vec<u8>>,
}

fn put(action: &mut Vec<u8>, number: u32, size: usize) {
    action.extend(&number.to_le_bytes()[..size]);
}

impl Writer {
    /// Small more often than large.
    fn number(&mut self) -> u32 {
        let number = self.random.u32(..) >> self.random.u32(..32);
        if self.random.u8(..5) == 0 { !number } else { number }
    }

    fn calculations(&mut self) {
        for _ in 0..self.random.u8(1..5) {
            if self.random.bool() {
                let (size, condition) = (1 << self.random.u8(..3), self.random.u8(..6));
                let mut skip = vec![self.random.choice([7, 9]).unwrap(), self.random.u8(..8), size, condition];
                let value = if condition < 2 { self.random.u32(..32) } else { self.number() };
                put(&mut skip, value, if condition < 2 { 1 } else { size.into() });
                self.actions.push([skip, vec![1]].concat());
            }
            let operation = self.random.u8(..13);
            let source = self.random.choice([0, 1, 2, 3, 4, 5, 0x83, 0x84, 0xA4, 0xFF]).unwrap();
            let (second, data) = match operation {
                5 | 6 => (0xFF, self.random.i32(-31..32) as u32),
                10 | 12 => (0xFF, self.random.choice([0, 3, 7, -2, -9]).unwrap() as u32),
                _ => (self.random.choice([0, 1, 2, 0xFF]).unwrap(), self.number()),
            };
            let mut action = vec![0x0D, self.random.u8(..6), operation, source, second];
            put(&mut action, data, 4);
            self.actions.push(action);
        }
    }

    fn term(&mut self, action: &mut Vec<u8>, size: usize, operator: u8, earlier: u8, has_more: bool) {
        let (variable, mask) = match (operator, self.random.u8(..12)) {
            // A store goes to one of the first four registers.
            (0x0E, _) => (vec![CONSTANT], self.random.u32(..4)),
            (0x06 | 0x07, _) => (vec![CONSTANT], self.random.choice([0, 2, 5, 11, -3, -8]).unwrap() as u32),
            (_, 0..=2) => (vec![CONSTANT], self.number()),
            (_, 3) => (vec![0x7D, self.random.u8(..4)], u32::MAX),
            (_, 4) => (vec![0x7F, self.random.u8(..8)], u32::MAX),
            (_, 5) if earlier > 0 => (vec![0x7E, self.random.u8(..earlier)], u32::MAX),
            (_, 6) => (self.random.choice([vec![0x1C], vec![0x7B, 0x7D], vec![0x7B, 0x7F]]).unwrap(), u32::MAX),
            (_, 7) if self.random.u8(..3) == 0 => (vec![self.random.choice(ONCE_BUILT).unwrap()], u32::MAX),
            _ => (vec![self.random.choice(ALWAYS).unwrap()], self.number() | 0xFF),
        };
        let is_plain = matches!(operator, 0x06 | 0x07 | 0x0E) || self.random.u8(..3) > 0;
        let (shift, adjust) = if is_plain { (0, 0) } else { (self.random.u8(..12), self.random.u8(..3)) };
        action.extend(variable);
        action.push(shift | u8::from(has_more) << 5 | adjust << 6);
        put(action, mask, size);
        if adjust > 0 {
            put(action, self.number(), size);
            put(action, self.random.choice([0, 1, 3, 10, 100, -4]).unwrap() as u32, size);
        }
    }

    fn target(&mut self, earlier: u8) -> u32 {
        match self.random.u8(..12) {
            0 => 0x7FFF,
            1..=3 => 0x7FFE,
            4..=9 if earlier > 0 => self.random.u32(..u32::from(earlier)),
            _ => 0x8000 | self.random.u32(..500),
        }
    }

    /// A switch with the id `id`, which can name those below it.
    fn switch(&mut self, feature: u8, id: u8) {
        let (kind, size) = self.random.choice([(0x81, 1), (0x85, 2), (0x89, 4), (0x89, 4)]).unwrap();
        let mut action = vec![0x02, feature, id, kind + self.random.u8(..2)];
        let terms = self.random.u8(1..7);
        for index in 0..terms {
            let operator = if index == 0 { 0 } else { self.random.u8(..0x17) };
            action.extend((index > 0).then_some(operator));
            self.term(&mut action, size, operator, id, index + 1 < terms);
        }
        let ranges = self.random.u8(..4);
        action.push(ranges);
        let mut patch = vec![0x06];
        for _ in 0..ranges {
            put(&mut action, self.target(id), 2);
            let bounds = [self.number(), self.number()];
            if self.random.u8(..6) == 0 {
                patch.extend([self.random.u8(..8), size as u8 | self.random.u8(..2) << 7, action.len() as u8]);
            }
            bounds.into_iter().for_each(|bound| put(&mut action, bound, size));
        }
        put(&mut action, self.target(id), 2);
        if patch.len() > 1 {
            self.actions.push([patch, vec![0xFF]].concat());
        }
        self.actions.push(action);
    }

    /// A switch of double words, each of whose terms is an operator, a variable with its parameter, and a mask.
    fn fixed(&mut self, [feature, id]: [u8; 2], terms: &[(u8, &[u8], u32)], ranges: &[(u32, u32)], default: u32) {
        let mut action = vec![0x02, feature, id, 0x89];
        for (index, &(operator, variable, mask)) in terms.iter().enumerate() {
            action.extend((index > 0).then_some(operator));
            action.extend(variable);
            action.push(u8::from(index + 1 < terms.len()) << 5);
            put(&mut action, mask, 4);
        }
        action.push(ranges.len() as u8);
        for &(value, target) in ranges {
            [(target, 2), (value, 4), (value, 4)].into_iter().for_each(|(number, size)| put(&mut action, number, size));
        }
        put(&mut action, default, 2);
        self.actions.push(action);
    }

    fn program(&mut self, number: u32) {
        let kind = &KINDS[self.random.choice([0, 0, 0, 0, 1, 1, 2, 3]).unwrap()];
        let (feature, [low, high, ..]) = (kind.feature, (200 + number).to_le_bytes());
        self.calculations();
        let count = self.random.u8(2..6);
        (0..count).for_each(|id| self.switch(feature, id));
        let (main, call) = (u32::from(count - 1), &[0x7E, count - 1][..]);

        // Its name shows what the switches leave in the first registers, with all 32 bits.
        let mut shown = vec![
            (0, call, u32::MAX),
            (0x0E, &[CONSTANT][..], 0x101),
            (0x0F, &[CONSTANT], number),
            (0x0E, &[CONSTANT], 0x100),
        ];
        for (register, variable) in
            [(0x102, &[0x7D, 0][..]), (0x103, &[0x7D, 1]), (0x104, &[0x7F, 0]), (0x105, &[0x7F, 1])]
        {
            shown.extend([(0x0F, variable, u32::MAX), (0x0E, &[CONSTANT], register)]);
        }
        self.fixed([feature, 0x10], &shown, &[(0, 0x8000)], 0x8000);
        self.fixed([feature, 0x11], &[(0, call, 7)], &[], 0);
        let lengths = Vec::from_iter(kind.length.map(|property| (property.into(), 0x11)));
        self.fixed([feature, 0x12], &[(0, &[0x10], 0xFF)], &[&lengths[..], &[(0xFF, main)]].concat(), main);
        // Its parts are itself, or the vehicle of the program before, if that is of its kind.
        let parts = Vec::from_iter(
            (1..self.random.u32(1..4)).map(|index| (index, 0x8000 | (200 + number - self.random.u32(..2)))),
        );
        self.fixed([feature, 0x13], &[(0, &[0x10], 0xFF)], &[&parts[..], &[(0, 0)]].concat(), 0x8000 | LOW_15_BITS);
        self.fixed([feature, 0x14], &[(0, &[0x0C], 0xFFFF)], &[(0x161, 0x10), (0x36, 0x12), (0x16, 0x13)], main);

        let mut properties =
            vec![0x00, feature, 7, 1, 0xFF, low, high, 0x06, 0x0F, 0x03, self.random.u8(..), kind.capacity.0];
        put(&mut properties, self.random.u32(..60), kind.capacity.1);
        properties.extend([kind.classes, self.random.u8(1..), 0, kind.flags, self.random.u8(..2) << 5]);
        properties.extend([kind.callback_masks[0], self.random.u8(..4) << 3, kind.callback_masks[1], 1]);
        if feature == 0 {
            properties[2] += 2;
            properties.extend([0x0B, self.random.u8(..3), 0, 0x13, u8::from(self.random.u8(..8) == 0)]);
        }
        self.actions.extend([properties, vec![0x03, feature, 1, 0xFF, low, high, 0, 0x14, 0]]);
    }
}

/// The NFO for so many programs.
pub fn programs(seed: u64, count: u32) -> String {
    let name = [&[0x04, 0x00, 0xFF, 1, 0x00, 0xD0][..], b"P\x7B: \x7B \x7B \x7B \x7B \x7B\0"].concat();
    let mut writer = Writer { random: Rng::with_seed(seed), actions: vec![b"\x08\x08RNDMRandom\0\0".to_vec(), name] };
    (0..count).for_each(|number| writer.program(number));
    let mut text = String::from("// Automatically generated\n// (Info version 32)\n// Format: spritenum imagefile\n");
    for (number, action) in
        [(writer.actions.len() as u32).to_le_bytes().to_vec()].iter().chain(&writer.actions).enumerate()
    {
        let bytes: Vec<String> = action.iter().map(|byte| format!("{byte:02X}")).collect();
        writeln!(text, "{number} * {} {}", action.len(), bytes.join(" ")).unwrap();
    }
    text
}
