//! Works out, from the entries of a bridge's `graphics` block, which sprite stands at each place of its tables.

use crate::diagnostics::counted;
use crate::nml::lower::report::Report;
use crate::nml::model::{BlockKind, BridgeGraphics, Model, Sprite, Value, Values};
use crate::source::{Id, Span};
use crate::spec::{BRIDGE_HEADS, BRIDGE_SPRITE_BITS, BRIDGE_TABLE_SIZE, BridgeEntry, BridgePart, BridgeTrack};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chosen {
    /// One of the NewGRF's sprites, which has no number yet.
    Own(Id<Sprite>),
    Numbered(Value),
}

pub const NO_SPRITE: Chosen = Chosen::Numbered(Value::Int(0));

/// Each place of a table, with the entry that fills it.
pub type Table = [(Chosen, Span); BRIDGE_TABLE_SIZE];

pub struct Tables {
    /// The number of the first. The game keeps its own middle pieces or heads if the block gives none.
    pub first: usize,
    pub tables: Vec<Table>,
    pub palette: (Chosen, Span),
}

pub struct Reader<'a> {
    pub model: &'a Model,
    pub values: &'a Values,
    pub report: &'a mut Report,
}

impl Reader<'_> {
    /// `None` after an error.
    pub fn tables(&mut self, bridge: &BridgeGraphics) -> Option<Tables> {
        let mut tables = vec![[(NO_SPRITE, bridge.span); BRIDGE_TABLE_SIZE]; BRIDGE_HEADS + 1];
        let (mut palette, mut is_sound) = ((NO_SPRITE, bridge.span), true);
        // An entry for one kind of track comes last, to replace that for all.
        let mut entries = bridge.entries.clone();
        entries.sort_by_key(|entry| matches!(entry.0, BridgeEntry::Part(_, Some(_))));
        for (entry, given) in entries {
            self.report.at = given.span;
            let read = match entry {
                BridgeEntry::Palette => self.one(given.value).map(|sprite| palette = (sprite, given.span)),
                BridgeEntry::Part(part, track) => self.fill(&mut tables, part, track, given.value),
            };
            is_sound &= read.is_some();
        }
        self.report.at = bridge.span;
        let has = |parts: &[BridgePart]| {
            bridge.entries.iter().any(|entry| matches!(entry.0, BridgeEntry::Part(part, _) if parts.contains(&part)))
        };
        let first = if has(&BridgePart::MIDDLE) { 0 } else { BRIDGE_HEADS };
        tables.truncate(BRIDGE_HEADS + usize::from(has(&[BridgePart::Head])));
        let tables = Tables { first, tables: tables.split_off(first), palette };
        (is_sound && self.is_complete(&tables)).then_some(tables)
    }

    fn is_complete(&mut self, Tables { first, tables, .. }: &Tables) -> bool {
        if tables.is_empty() {
            self.report.error("missing", "the graphics of a bridge need `back` or `head`");
            return false;
        }
        for (number, table) in (*first..).zip(tables) {
            for &part in BridgePart::of_table(number).iter().filter(|part| !part.is_optional()) {
                let lacks =
                    |&track: &BridgeTrack| (0..part.views()).any(|it| table[part.place(track, it)].0 == NO_SPRITE);
                if let Some(track) = BridgeTrack::ALL.into_iter().find(lacks) {
                    let (part, track) = (part.name(), track.name());
                    self.report
                        .error("missing", format!("this bridge lacks a `{part}` sprite for {track}"))
                        .note(format!("give `{part}` for every kind of track, or `{track}_{part}` for this one"));
                    return false;
                }
            }
        }
        true
    }

    fn fill(&mut self, tables: &mut [Table], part: BridgePart, track: Option<BridgeTrack>, value: Value) -> Option<()> {
        let (tables, by_table) = match part {
            BridgePart::Head => (&mut tables[BRIDGE_HEADS..], vec![self.views(part, value)?]),
            _ => (&mut tables[..BRIDGE_HEADS], self.pieces(part, value)?),
        };
        for (table, views) in tables.iter_mut().zip(by_table) {
            for track in BridgeTrack::ALL.into_iter().filter(|&each| track.is_none_or(|track| track == each)) {
                for (view, &sprite) in views.iter().enumerate() {
                    table[part.place(track, view)] = (sprite, self.report.at);
                }
            }
        }
        Some(())
    }

    /// The views of each middle piece.
    fn pieces(&mut self, part: BridgePart, value: Value) -> Option<Vec<Vec<Chosen>>> {
        if let Some(pieces) = self.values.array(value).filter(|pieces| pieces.len() == BRIDGE_HEADS) {
            return pieces.iter().map(|&piece| self.views(part, piece)).collect();
        }
        if matches!(value, Value::Block(_))
            && let Some(all) = self.set(value).filter(|all| all.len() == BRIDGE_HEADS * part.views())
        {
            return Some(own(all).chunks(part.views()).map(<[Chosen]>::to_vec).collect());
        }
        Some(vec![self.views(part, value)?; BRIDGE_HEADS])
    }

    fn views(&mut self, part: BridgePart, value: Value) -> Option<Vec<Chosen>> {
        let wanted = part.views();
        let found = match (value, self.values.array(value)) {
            (Value::Invalid, _) => return None,
            (Value::Int(0), _) => return Some(vec![NO_SPRITE; wanted]),
            (_, Some(each)) if each.len() == wanted => return each.iter().map(|&view| self.one(view)).collect(),
            (_, Some(each)) => format!("an array of {}", each.len()),
            (Value::Block(_), _) => match self.set(value)? {
                all if all.len() == wanted => return Some(own(all)),
                all => format!("a set of {}", all.len()),
            },
            _ if self.values.reference(value).is_some() => return self.in_set(value, wanted),
            _ => "a single value".to_owned(),
        };
        let forms = match part {
            BridgePart::Head => "give a set of 8, an array of 8, or `set(offset)` for the 8 from there on",
            _ => {
                "give a set of 2, an array of 2, or `set(offset)`; for each piece apart, an array of 6 of these or a set of 12"
            }
        };
        self.report
            .error("sprite-count", format!("`{}` takes {wanted} sprites, but this is {found}", part.name()))
            .note(forms);
        None
    }

    fn one(&mut self, value: Value) -> Option<Chosen> {
        match value {
            Value::Invalid => None,
            Value::Int(number) if !(0..=BRIDGE_SPRITE_BITS.into()).contains(&number) => {
                let message = format!("a bridge can use the sprites up to {BRIDGE_SPRITE_BITS}, but this is {number}");
                self.report.refuse("out-of-range", message)
            }
            Value::Block(_) if let count @ 2.. = self.set(value)?.len() => self.report.refuse(
                "sprite-count",
                format!("one sprite is wanted here, but this set has {count}; write `set(offset)`"),
            ),
            _ if self.values.reference(value).is_some() => Some(self.in_set(value, 1)?[0]),
            _ if self.values.is_load_time(value) => Some(Chosen::Numbered(value)),
            _ => self
                .report
                .refuse("wrong-type", "expected one sprite: `set(offset)`, or the number of one of the game's"),
        }
    }

    /// So many sprites of the set that a value names, from its offset on.
    fn in_set(&mut self, value: Value, count: usize) -> Option<Vec<Chosen>> {
        let (all, (_, arguments)) = (self.set(value)?, self.values.reference(value)?);
        let offset = match self.values.lists[arguments] {
            [] => 0,
            [Value::Int(offset)] => offset,
            [Value::Invalid] => return None,
            _ => return self.report.refuse("not-constant", "expected one offset, which is known when compiling"),
        };
        match usize::try_from(offset).ok().filter(|offset| offset + count <= all.len()) {
            Some(offset) => Some(own(all.start + offset..all.start + offset + count)),
            None => {
                let (wanted, has) = (counted(count, "sprite"), all.len());
                self.report
                    .refuse("sprite-count", format!("this takes {wanted} from offset {offset}, but the set has {has}"))
            }
        }
    }

    /// The places in the model of a set's sprites. `None` if the set has an error.
    fn set(&self, value: Value) -> Option<Range<usize>> {
        let BlockKind::SpriteSet(sprites) = self.model.blocks[self.values.reference(value)?.0].kind else {
            return None;
        };
        Some(self.model.sprite_lists[sprites].range()).filter(|all| !all.is_empty())
    }
}

fn own(sprites: Range<usize>) -> Vec<Chosen> {
    sprites.map(|index| Chosen::Own(Id::new(index))).collect()
}
