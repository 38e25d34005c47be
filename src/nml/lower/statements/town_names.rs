//! `town_names`: Action F. Each part chooses one piece with some of a town's 32 random bits.

use crate::grf::Program;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::lower::report::Report;
use crate::nml::model::{Model, Statement, TownContent, TownId, TownNames, TownPiece};
use crate::nml::syntax::Symbol;
use crate::source::{List, Span};
use crate::spec::DEFAULT_LANGUAGE;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

pub const IDS: usize = 0x80;
const MAX_PIECES: usize = 0xFF;
const RANDOM_BITS: u32 = 32;

#[derive(Default)]
pub struct Towns {
    /// Ids that the source gives by number, wherever it does.
    reserved: BTreeSet<u8>,
    names: FxHashMap<Symbol, (u8, Span)>,
    blocks: BTreeMap<u8, Block>,
    /// Running out of ids is reported once.
    has_run_out: bool,
}

#[derive(Default)]
struct Block {
    /// The style's name in each language; empty for a block that only others use.
    styles: Vec<u8>,
    parts: Vec<Part>,
    users: Vec<u8>,
    span: Span,
    written: List<u8>,
}

struct Part {
    count: usize,
    pieces: Vec<u8>,
    uses: BTreeSet<u8>,
    first_bit: u32,
    bits: u32,
}

/// A weight, and the bytes that follow it.
enum Piece<'a> {
    Text(u8, &'a [u8]),
    Block(u8, u8),
}

impl Piece<'_> {
    fn weight(&self) -> u32 {
        let (&Piece::Text(weight, _) | &Piece::Block(weight, _)) = self;
        weight.into()
    }
}

fn bits_for(total: u32) -> u32 {
    total.next_power_of_two().ilog2().max(1)
}

impl Part {
    fn new(pieces: &[Piece], bits: Option<u32>) -> Part {
        let (mut draft, mut uses) = (Draft::default(), BTreeSet::new());
        for piece in pieces {
            match *piece {
                Piece::Text(weight, text) => _ = draft.byte(weight).text(text),
                Piece::Block(weight, id) => {
                    draft.byte(weight | 0x80).byte(id);
                    uses.insert(id);
                }
            }
        }
        let bits = bits.unwrap_or_else(|| bits_for(pieces.iter().map(Piece::weight).sum()));
        Part { count: pieces.len(), pieces: draft.bytes, uses, first_bit: 0, bits }
    }
}

/// As much of a part as decides which random bits it gets.
pub struct TownPart {
    pub count: usize,
    pub weight: u32,
    pub uses: BTreeSet<u8>,
}

/// The first bit and the number of bits that each part of these blocks gets. `None` if they would be refused.
pub fn town_name_bits(blocks: Vec<(u8, Vec<TownPart>)>) -> Option<Vec<[u32; 2]>> {
    let (mut towns, ids): (Towns, Vec<u8>) = (Towns::default(), blocks.iter().map(|block| block.0).collect());
    for (id, parts) in blocks {
        let are_known = parts.iter().flat_map(|part| &part.uses).all(|used| towns.blocks.contains_key(used));
        let part = |TownPart { count, weight, uses }| Part {
            count,
            pieces: Vec::new(),
            uses,
            first_bit: 0,
            bits: bits_for(weight),
        };
        let is_new = towns
            .blocks
            .insert(id, Block { parts: parts.into_iter().map(part).collect(), ..Default::default() })
            .is_none();
        (are_known && is_new && towns.assign_bits(id) <= RANDOM_BITS).then_some(())?;
    }
    Some(ids.iter().flat_map(|id| &towns.blocks[id].parts).map(|part| [part.first_bit, part.bits]).collect())
}

impl Towns {
    pub fn new(model: &Model) -> Towns {
        let numbered = model.statements.iter().filter_map(|statement| match statement {
            Statement::TownNames(names) => {
                if let Some(TownId::Numbered(id, _)) = names.id {
                    Some(id)
                } else {
                    None
                }
            }
            _ => None,
        });
        Towns { reserved: numbered.collect(), ..Default::default() }
    }

    pub fn count(&self) -> usize {
        self.blocks.len()
    }

    pub fn written(&self, id: u8) -> List<u8> {
        self.blocks[&id].written
    }

    fn add(&mut self, number: Option<u8>, block: Block, actions: &mut Vec<Action>, report: &mut Report) -> Option<u8> {
        let is_free = |id: &u8| !self.reserved.contains(id) && !self.blocks.contains_key(id);
        let Some(id) = number.or_else(|| (0..IDS as u8).find(is_free)) else {
            if !std::mem::replace(&mut self.has_run_out, true) {
                report.error("limit", format!("there is room for {IDS} blocks of town names, and the ones above have taken it all"))
                    .note(format!("a part with more than {MAX_PIECES} names takes a block for each {MAX_PIECES}, rounded up to a power of two"));
            }
            return None;
        };
        if let Some(first) = self.blocks.get(&id).map(|first| first.span) {
            report
                .error("duplicate", format!("the town names with id {id} are defined twice"))
                .related(first, "first here");
            return None;
        }
        self.blocks.insert(id, block);
        actions.push(Action { body: Body::TownNames(id), skip: Skip::BY_9 });
        let bits = self.assign_bits(id);
        if bits > RANDOM_BITS {
            report.error("limit", format!("these names need {bits} random bits, and a town has {RANDOM_BITS}"));
        }
        Some(id)
    }

    /// A later block can move an earlier one's bits, so all are written at the end.
    pub fn write(&mut self, program: &mut Program) {
        for (&id, block) in &mut self.blocks {
            let mut draft = Draft::default();
            draft
                .byte(0x0F)
                .byte(if block.styles.is_empty() { id } else { id | 0x80 })
                .all(&block.styles)
                .byte(block.parts.len() as u8);
            for part in &block.parts {
                draft.all(&[part.count as u8, part.first_bit as u8, part.bits as u8]).all(&part.pieces);
            }
            block.written = program.bytes.extend(draft.bytes);
            program.places.push((block.written.range().start as u32, block.span));
        }
    }

    /// Moves a block's parts to bits from `first` on, and gives the bit after them. Where `seen` is given,
    /// the blocks that use it move up as well, to stay clear of it.
    fn move_up(&mut self, id: u8, first: u32, mut seen: Option<&mut FxHashSet<(u8, u32)>>) -> u32 {
        let mut next = first;
        for index in 0..self.blocks[&id].parts.len() {
            let Some(block) = self.blocks.get_mut(&id) else { break };
            let part = &mut block.parts[index];
            part.first_bit = part.first_bit.max(next);
            next += if part.count > 1 { part.bits } else { 0 };
            for user in block.users.clone() {
                if next <= RANDOM_BITS && seen.as_mut().is_some_and(|seen| seen.insert((user, next))) {
                    self.move_up(user, next, seen.as_deref_mut());
                }
            }
        }
        next
    }

    /// The blocks that one part chooses among can share bits; different parts cannot.
    fn assign_bits(&mut self, id: u8) -> u32 {
        let mut next = 0;
        let uses: Vec<_> = self.blocks[&id].parts.iter().map(|part| part.uses.clone()).collect();
        for used in uses {
            let first = next;
            for other in used {
                next = next.max(self.move_up(other, first, Some(&mut FxHashSet::default())));
                if let Some(other) = self.blocks.get_mut(&other).filter(|other| !other.users.contains(&id)) {
                    other.users.push(id);
                }
            }
        }
        self.move_up(id, next, None)
    }
}

impl Lowerer<'_> {
    pub fn town_names(&mut self, names: &TownNames) {
        self.report.at = names.span;
        let parts = names.parts.iter().map(|pieces| {
            let pieces: Vec<Piece> = pieces.iter().filter_map(|piece| self.town_piece(piece)).collect();
            Part::new(&if pieces.len() > MAX_PIECES { self.in_blocks_of_their_own(pieces) } else { pieces }, None)
        });
        let parts = parts.collect();
        let mut styles = Draft::default();
        if let Some(mut text) = names.style.and_then(|style| self.text(style.value)) {
            text.translations.sort();
            text.translations.push((DEFAULT_LANGUAGE, text.default));
            for (language, text) in text.translations.iter() {
                styles.byte(*language).text(text);
            }
            styles.byte(0);
        }
        let block = Block { styles: styles.bytes, parts, span: names.span, ..Default::default() };
        let number = if let Some(TownId::Numbered(id, _)) = names.id { Some(id) } else { None };
        let id = self.towns.add(number, block, &mut self.out.actions, &mut self.report);
        if let Some(TownId::Named(name)) = names.id
            && let Some((_, first)) = self.towns.names.insert(name.symbol, (id.unwrap_or(u8::MAX), name.span))
        {
            let message = format!("the town names `{}` are defined twice", &self.names[name.symbol]);
            self.report.diagnostics.error("duplicate", name.span, message).related(first, "first here");
        }
    }

    fn town_piece<'p>(&mut self, piece: &'p TownPiece) -> Option<Piece<'p>> {
        let (id, span) = match piece.content {
            TownContent::Text(ref text) => return Some(Piece::Text(piece.weight, text)),
            TownContent::Names(TownId::Named(name)) => {
                (self.towns.names.get(&name.symbol).map(|&(id, _)| id), name.span)
            }
            TownContent::Names(TownId::Numbered(id, span)) => {
                (Some(id).filter(|id| self.towns.blocks.contains_key(id)), span)
            }
        };
        if id.is_none() {
            self.report.diagnostics.error("unknown-name", span, "no `town_names` block above has this name or id");
        }
        Some(Piece::Block(piece.weight, id.filter(|id| self.towns.blocks.contains_key(id))?))
    }

    /// Deals a long list out to a power of two of blocks, so that all weigh about the same and are chosen evenly.
    fn in_blocks_of_their_own<'p>(&mut self, mut pieces: Vec<Piece<'p>>) -> Vec<Piece<'p>> {
        let count = pieces.len().div_ceil(MAX_PIECES).next_power_of_two();
        let mut lists: Vec<Vec<Piece>> = (0..count).map(|_| Vec::new()).collect();
        // The order in which the heap ends up holding them is the order of the blocks in the file.
        let mut lightest = BinaryHeap::new();
        (0..count).for_each(|index| lightest.push(Reverse((0, index))));
        let mut full = Vec::new();
        pieces.sort_by_key(Piece::weight);
        while !pieces.is_empty()
            && let Some(Reverse((weight, index))) = lightest.pop()
        {
            match pieces.pop_if(|_| lists[index].len() < MAX_PIECES) {
                Some(piece) => {
                    lightest.push(Reverse((weight + piece.weight(), index)));
                    lists[index].push(piece);
                }
                None => full.push((weight, index)),
            }
        }
        full.extend(lightest.into_vec().into_iter().map(|Reverse(list)| list));
        let bits = full.iter().map(|&(weight, _)| bits_for(weight)).max();
        let blocks = full.into_iter().map_while(|(_, index)| {
            let block =
                Block { parts: vec![Part::new(&lists[index], bits)], span: self.report.at, ..Default::default() };
            Some(Piece::Block(1, self.towns.add(None, block, &mut self.out.actions, &mut self.report)?))
        });
        blocks.collect()
    }
}
