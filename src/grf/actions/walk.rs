//! Goes through a file's records in order, and tells what each is to the game.

use super::{Action, Decoded, Mappings, Patch, Skip, decode_with};
use crate::grf::read::{Content, Grf};
use crate::grf::{Program, Record};
use crate::spec::GRF_VERSIONS;
use std::borrow::Borrow;

/// A record of a .grf or of NFO.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Raw<'a> {
    Pseudo(&'a [u8]),
    Sprite,
    Sound,
}

impl<'a> Raw<'a> {
    pub fn of_file(grf: &Grf<'a>) -> Vec<Raw<'a>> {
        let raw = |content| match content {
            Content::Pseudo(bytes) => Raw::Pseudo(bytes),
            Content::Sprite(_) => Raw::Sprite,
            Content::Sound { .. } => Raw::Sound,
        };
        grf.records.iter().map(|record| raw(record.content)).collect()
    }

    pub fn of_program(program: &'a Program) -> Vec<Raw<'a>> {
        let raw = |record: &Record| match *record {
            Record::Pseudo(bytes) => Raw::Pseudo(&program.bytes[bytes]),
            Record::Sprite(_) | Record::Recolour(..) => Raw::Sprite,
            Record::Sound(_) => Raw::Sound,
        };
        program.records.iter().map(raw).collect()
    }

    /// Whether it can stand where the game loads a sprite: a picture, a recolour table, or the 00 that is neither.
    pub fn is_drawable(self) -> bool {
        match self {
            Raw::Pseudo(bytes) => bytes.len() == 1 || bytes.len() == 257 && bytes[0] == 0,
            other => other == Raw::Sprite,
        }
    }

    /// The NewGRF's id and the sound's number, if it takes a sound from another NewGRF.
    pub fn imported_sound(self) -> Option<(u32, u16)> {
        let Raw::Pseudo(&[0xFE, 0, a, b, c, d, low, high]) = self else { return None };
        Some((u32::from_le_bytes([a, b, c, d]), u16::from_le_bytes([low, high])))
    }

    /// Whether it has the form of the first record, which counts the others.
    pub fn is_count(self) -> bool {
        matches!(self, Raw::Pseudo([_, _, _, _]))
    }
}

/// A base set's files hold nothing but sprites, and the game takes each by its position.
pub fn is_base_set(records: &[Raw]) -> bool {
    let counted = records.first().is_some_and(|first| first.is_count());
    records[usize::from(counted)..].iter().all(|record| record.is_drawable()) && records.contains(&Raw::Sprite)
}

pub struct Step<'a> {
    pub record: usize,
    /// Empty unless it is a pseudo-sprite.
    pub bytes: &'a [u8],
    /// The GRF version.
    pub version: u8,
    /// What an Action 6 just before writes into it.
    pub patches: Vec<Patch>,
    pub role: Role<'a>,
}

pub enum Role<'a> {
    /// The first record.
    Count,
    /// With how many of the next records are its sprites or sounds. Those are no steps of their own.
    /// They are fewer than it asks for if something else comes first.
    Action(Decoded<'a>, usize),
    /// A sprite or a sound that no action asks for. All of a base set's are so.
    Loose,
}

/// Follows the file's own mappings for JGR's patchpack, if it has any.
pub fn walk<'a>(records: &[Raw<'a>]) -> impl Iterator<Item = Step<'a>> {
    walk_with(records, Mappings::read(records))
}

pub fn walk_with<'a>(records: &[Raw<'a>], mappings: impl Borrow<Mappings>) -> impl Iterator<Item = Step<'a>> {
    let is_base_set = is_base_set(records);
    let (mut next, mut version, mut pending) = (0, *GRF_VERSIONS.end(), Vec::new());
    std::iter::from_fn(move || {
        let (record, raw, patches) = (next, *records.get(next)?, std::mem::take(&mut pending));
        next += 1;
        let bytes = if let Raw::Pseudo(bytes) = raw { bytes } else { &[] };
        let role = if record == 0 && raw.is_count() && !starts_without_count(records) {
            Role::Count
        } else if bytes.is_empty() || is_base_set {
            Role::Loose
        } else {
            let decoded = decode_with(bytes, version, &patches, mappings.borrow());
            let fits = |record: &&Raw| match decoded.action {
                Action::Sounds(_) => matches!(record, Raw::Sound | Raw::Pseudo([0xFE | 0xFF, ..])),
                _ => record.is_drawable() || matches!(record, Raw::Pseudo([0, ..]) if is_data(records, next, &decoded)),
            };
            let followers = records[next..].iter().take(decoded.action.followers()).take_while(fits).count();
            next += followers;
            match &decoded.action {
                Action::Patch(patches) => pending.clone_from(patches),
                Action::Identity { version: stated, .. } => version = stated.byte(),
                _ => {}
            }
            Role::Action(decoded, followers)
        };
        Some(Step { record, bytes, version, patches, role })
    })
}

/// A fragment without Action 8 may start with an Action 1 of four bytes, whose sprites then follow.
fn starts_without_count(records: &[Raw]) -> bool {
    matches!(records, [Raw::Pseudo([0x01, ..]), Raw::Sprite, ..])
}

/// Whether the odd pseudo-sprites among an action's sprites are meant as such, since the last is where it should be.
fn is_data(records: &[Raw], first: usize, decoded: &Decoded) -> bool {
    let end = first + decoded.action.followers();
    records.get(end - 1).is_some_and(|last| last.is_drawable()) && records.get(end) != Some(&Raw::Sprite)
}

/// Where a skip leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// The record of a label, which may be an earlier one.
    Label(usize),
    /// The first record that is not skipped, which may be past the last.
    Over(usize),
    End,
}

/// The records of each label.
pub struct Labels(Vec<Vec<usize>>);

impl Labels {
    pub fn new(records: &[Raw]) -> Labels {
        let mut labels = vec![Vec::new(); 256];
        for (record, raw) in records.iter().enumerate().filter(|&(record, raw)| record > 0 || !raw.is_count()) {
            if let Raw::Pseudo([0x10, label, ..]) = raw {
                labels[usize::from(*label)].push(record);
            }
        }
        Labels(labels)
    }

    /// The game takes the next label of that number, or else the first.
    pub fn jump(&self, record: usize, skip: &Skip) -> Jump {
        let places = &self.0[usize::from(skip.target.byte())];
        match places.get(places.partition_point(|&place| place < record)).or(places.first()) {
            Some(&place) => Jump::Label(place),
            None if skip.target.value == 0 => Jump::End,
            None => Jump::Over(record + 1 + skip.target.value as usize),
        }
    }
}
