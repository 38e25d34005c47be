//! All that the game takes from one answer, in a form that does not depend on which file gave it.

use super::Side;
use super::layouts::{self, Source};
use super::loaded::in_language;
use crate::game::{Answer, ENGLISH, GrfId, Produced, RESULT_REGISTERS, Runner, Text};
use crate::graph::{Kind, SpriteSet};
use crate::grf::read::{Content, Grf};
use crate::inspect::dump::describe_record;
use crate::inspect::run::choices::Game;
use crate::spec::{FIRST_OWN_STRING, callback_numbers as cb, special};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;

/// The last two registers only pass arguments to a variable.
const LAST_RESULT_REGISTER: usize = 0x10D;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seen {
    Number(u16),
    Text(u8, String),
    Sprites(SpriteSet),
    /// One sprite of a layout: the game's sprite, how it is recoloured and with what, its kind, offsets and extents.
    Placement([i32; 10]),
    Register(usize, i32),
    Stored(u32, i32),
    Reseeded(u32),
    Produced(Produced),
}

/// The answer to a callback, with what it left in registers and storage.
pub fn seen(runner: &Runner, answer: Answer, callback: u16, text: Option<(GrfId, &[u8])>) -> Vec<Seen> {
    let mut all = Vec::new();
    match (answer, callback) {
        (_, cb::RANDOM_TRIGGER) => all.extend((runner.reseeded != 0).then_some(Seen::Reseeded(runner.reseeded))),
        (Answer::Sprites(_, set), cb::GRAPHICS) if set.count > 0 => all.push(Seen::Sprites(set)),
        (Answer::Group(grf, group), cb::GRAPHICS) => {
            let groups = &runner.world.grfs[grf].groups;
            let parts = if let Kind::Layout(parts) = groups.all[group].kind { &groups.parts[parts] } else { &[] };
            for part in parts {
                let source =
                    |set: Option<SpriteSet>| Source { registers: &runner.registers, set: set.map(|set| (set, None)) };
                layouts::place(&mut all, &part.sprite, [part.set, part.palette_set].map(source));
            }
        }
        (Answer::Number(number), 1..) => {
            let texts =
                text.into_iter().flat_map(|(grf, languages)| languages.iter().map(move |&language| (grf, language)));
            all.extend(
                texts.filter_map(|(grf, language)| Some(Seen::Text(language, runner.text_of(number, grf, language)?))),
            );
            if all.is_empty() {
                all.push(Seen::Number(number));
            }
        }
        _ => {}
    }
    if matches!(all.first(), Some(Seen::Number(_) | Seen::Sprites(_))) {
        let registers = (RESULT_REGISTERS..=LAST_RESULT_REGISTER).filter(|&register| runner.registers[register] != 0);
        all.extend(registers.map(|register| {
            // Two files can number their strings differently.
            let (world, value) = (runner.world, runner.registers[register]);
            let texts = world.grfs.iter().map(|grf| Text::Own(grf.id, value as u32));
            let text = texts.filter(|_| value >= FIRST_OWN_STRING as i32).find(|&text| world.strings.has(text));
            text.map_or(Seen::Register(register, value), |text| {
                Seen::Text(ENGLISH, world.text(text, ENGLISH, None, &[]))
            })
        }));
    }
    all.extend(stored(runner));
    all
}

pub fn stored(runner: &Runner) -> Vec<Seen> {
    let mut stored: Vec<_> = runner.changed.iter().filter(|(key, _)| key.1 == special::PERSISTENT).collect();
    stored.sort_by_key(|(key, _)| (key.0 as u8, key.2));
    stored.into_iter().map(|(key, &value)| Seen::Stored(key.2, value as i32)).collect()
}

/// Tells whether a record of one file shows what a record of the other does.
pub struct Pictures<'a> {
    grfs: [&'a Grf<'a>; 2],
    /// For each record, a hash: of its bytes as they are stored if both files have these, else of its pixels.
    pub stored: [Vec<u64>; 2],
    decoded: Mutex<FxHashMap<[u32; 2], bool>>,
}

impl<'a> Pictures<'a> {
    pub fn new(sides: [&'a Side<'a>; 2]) -> Self {
        let (before, after) = rayon::join(|| hashes(sides[0].grf), || hashes(sides[1].grf));
        let (grfs, mut stored) = (sides.map(|side| side.grf), [before, after]);
        let known = stored.each_ref().map(|hashes| FxHashSet::from_iter(hashes.iter().copied()));
        for side in 0..2 {
            stored[side].par_iter_mut().enumerate().for_each(|(record, hash)| {
                if matches!(grfs[side].records[record].content, Content::Sprite(_))
                    && !known[1 - side].contains(hash)
                    && let Ok(pixels) = describe_record(grfs[side], record)
                {
                    *hash = FxBuildHasher.hash_one(pixels);
                }
            });
        }
        Pictures { grfs, stored, decoded: Default::default() }
    }

    pub fn are_same(&self, records: [u32; 2]) -> bool {
        let [before, after] = [0, 1].map(|side| self.stored[side].get(records[side] as usize));
        let grfs = self.grfs;
        let decode = |side: usize| describe_record(grfs[side], records[side] as usize);
        let decoded = || self.decoded.lock().expect("no thread panics");
        before == after
            || before.and(after).is_some() && *decoded().entry(records).or_insert_with(|| decode(0) == decode(1))
    }

    pub fn are_all_same(&self) -> bool {
        let count = self.stored[0].len() as u32;
        self.stored[1].len() == self.stored[0].len() && (0..count).all(|record| self.are_same([record; 2]))
    }

    /// The place of the first thing in which two answers differ.
    pub fn difference(&self, [before, after]: &[Vec<Seen>; 2]) -> Option<usize> {
        (0..before.len().max(after.len())).find(|&index| match (before.get(index), after.get(index)) {
            (Some(Seen::Sprites(before)), Some(Seen::Sprites(after))) => {
                before.count != after.count
                    || (0..before.count.into())
                        .any(|offset: u32| !self.are_same([before.first + offset, after.first + offset]))
            }
            (before, after) => before != after,
        })
    }
}

fn hashes(grf: &Grf) -> Vec<u64> {
    let of_bytes = |bytes: &[u8]| twox_hash::XxHash3_128::oneshot(bytes) as u64;
    let hash = |content| match content {
        Content::Pseudo(bytes) | Content::Sound { data: bytes, .. } => of_bytes(bytes),
        Content::Sprite(pictures) => {
            let mut hasher = std::hash::DefaultHasher::new();
            for picture in &grf.pictures[pictures] {
                // In container 2 a picture starts with its id, which is no part of what it shows.
                let skipped = if grf.container == crate::grf::Container::One { 0 } else { 4 };
                of_bytes(&grf.bytes[picture.range.start + skipped..picture.range.end]).hash(&mut hasher);
            }
            hasher.finish()
        }
    };
    grf.records.iter().map(|record| hash(record.content)).collect()
}

impl Seen {
    pub fn shown(&self, game: &Game) -> String {
        match self {
            Seen::Number(number) => number.to_string(),
            Seen::Text(language, text) => in_language(*language, text),
            Seen::Sprites(set) => (game.files[0].block_name(set.first)).unwrap_or_else(|| {
                format!("the pictures of sprites {} to {}", set.first, set.first + u32::from(set.count.max(1)) - 1)
            }),
            Seen::Placement(numbers) => format!("a layout's sprite with {numbers:?}"),
            Seen::Register(register, value) => format!("{value} in register 0x{register:X}"),
            Seen::Stored(register, value) => format!("{value} in LOAD_PERM({register})"),
            Seen::Reseeded(bits) => format!("new random bits 0x{bits:X}"),
            Seen::Produced(produced) => game.production(produced).to_string(),
        }
    }
}
