//! Each distinct name once, so that later phases compare and index by number.

use crate::source::{Arena, Id};
use hashbrown::HashTable;
use std::hash::BuildHasher;

pub type Symbol = Id<Spelling>;

#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    start: u32,
    end: u32,
    mentions: u32,
}

#[derive(Clone, Default)]
pub struct Interner {
    text: String,
    spellings: Arena<Spelling>,
    /// With half of each hash, so that growing the table reads no text.
    table: HashTable<(u32, Symbol)>,
}

fn hash(name: &[u8]) -> u32 {
    rustc_hash::FxBuildHasher.hash_one(name) as u32
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Interner {
    /// Bytes that are not UTF-8 become U+FFFD.
    pub fn intern(&mut self, name: &[u8]) -> Symbol {
        let hash = hash(name);
        let symbol = self.find(hash, name).unwrap_or_else(|| {
            let start = self.text.len() as u32;
            self.text += &str::from_utf8(name).map_or_else(|_| String::from_utf8_lossy(name), Into::into);
            let symbol = self.spellings.push(Spelling { start, end: self.text.len() as u32, mentions: 0 });
            self.table.insert_unique(widen(hash), (hash, symbol), |&(hash, _)| widen(hash));
            symbol
        });
        self.spellings[symbol].mentions += 1;
        symbol
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.find(hash(name.as_bytes()), name.as_bytes())
    }

    fn find(&self, hash: u32, name: &[u8]) -> Option<Symbol> {
        let is_it = |&(other, symbol): &(u32, Symbol)| {
            other == hash && {
                let Spelling { start, end, .. } = self.spellings[symbol];
                &self.text.as_bytes()[start as usize..end as usize] == name
            }
        };
        self.table.find(widen(hash), is_it).map(|&(_, symbol)| symbol)
    }

    /// How often the name was interned: for a tree, how often the source mentions it.
    pub fn mentions(&self, symbol: Symbol) -> u32 {
        self.spellings[symbol].mentions
    }

    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Symbol> + Clone + use<> {
        self.spellings.ids()
    }
}

impl std::ops::Index<Symbol> for Interner {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        let Spelling { start, end, .. } = self.spellings[symbol];
        &self.text[start as usize..end as usize]
    }
}
