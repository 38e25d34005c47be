//! nmlc's limits, and the plan for a source that passes one.
//!
//! Every source is first lowered as nmlc would do it, which is quick and keeps the checksum. If something runs out,
//! nmlc has no file to agree with, and the source is lowered a second time in a way that needs less of everything.

use super::Lowerer;
use super::chains::far_texts::FarTexts;
use super::loading::lifetimes::Packing;
use crate::nml::model::{Model, Node, Op, Storage, Value};
use crate::source::Span;
use crate::spec::special;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Strings,
    OtherStrings,
    Ids,
    Parameters,
    Registers,
    Ranges,
    Labels,
}

impl Limit {
    /// nmlc's limit, and how grfc gets past it.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Limit::Strings => ("1024 strings that callbacks return", "the others are named in a register"),
            Limit::OtherStrings => ("10239 other strings", "they take the ids that callbacks leave"),
            Limit::Ids => ("256 switch ids at once", "switches are written where they are needed"),
            Limit::Parameters => ("64 named and temporary parameters", "those that are done with are used again"),
            Limit::Registers => ("127 switch registers", "those that are done with are used again"),
            Limit::Ranges => ("255 ranges in a switch", "long switches are split"),
            Limit::Labels => ("240 jump labels", "those that are done with are used again"),
        }
    }
}

/// A limit that a source passes, and where it first does.
#[derive(Clone, Copy, Debug)]
pub struct Lifted {
    pub limit: Limit,
    pub at: Span,
}

/// How a source is lowered. The default is nmlc's way.
#[derive(Default)]
pub struct Plan {
    /// Whether ids, registers, parameters and labels are saved, at the price of other bytes than nmlc's.
    pub is_frugal: bool,
    pub by_number: ByNumber,
    /// The strings that give up their place among the 1,024 that a result can name.
    pub far_texts: FarTexts,
    /// New numbers for the named parameters, if nmlc's are too few.
    pub packing: Option<Packing>,
}

impl Lowerer<'_> {
    /// What the next lowering must do, after this one has run out of something.
    pub fn next_plan(&self) -> Plan {
        let lacks = |limit| self.report.lifted.iter().any(|lifted| lifted.limit == limit);
        let by_number = ByNumber::new(self.model);
        Plan {
            is_frugal: true,
            far_texts: if lacks(Limit::Strings) { self.far_texts() } else { FarTexts::default() },
            packing: lacks(Limit::Parameters)
                .then(|| Packing::new(self.model, &self.parameters.reads, &by_number.parameters)),
            by_number,
        }
    }
}

/// What the source reaches by number, and the compiler must therefore leave alone.
#[derive(Default)]
pub struct ByNumber {
    pub registers: Numbers,
    pub parameters: Numbers,
    /// Whether it reads `last_computed_result`, which every switch that the compiler adds would change.
    pub reads_last_result: bool,
}

impl ByNumber {
    fn new(model: &Model) -> ByNumber {
        let (mut found, values) = (ByNumber::default(), &model.values);
        let named: rustc_hash::FxHashSet<Value> = model.named_values.iter().copied().collect();
        for (value, node) in values.with_nodes() {
            match node {
                Node::Parameter(number) if !named.contains(&value) => found.parameters.note(number.int()),
                Node::Storage(Storage { persistent: false, register, .. })
                | Node::Binary(Op::StoreTemp, _, register) => found.registers.note(register.int()),
                Node::Variable(id) => {
                    let variable = &values.variables[id];
                    let (number, parameter) = match (variable.number, variable.parameter) {
                        (special::INDIRECT, Some(number)) => (number, None),
                        (number, parameter) => (number, parameter.map(i32::from)),
                    };
                    match number {
                        special::TEMPORARY => found.registers.note(parameter),
                        special::PARAMETER => found.parameters.note(parameter),
                        special::LAST_RESULT => found.reads_last_result = true,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        let settings = model.header.iter().flat_map(|header| &header.settings);
        settings.for_each(|setting| found.parameters.insert(setting.parameter));
        // NFO may use anything, whether it is in the source or the source is a part of it.
        if model.header.is_none() || model.has_nfo {
            found.parameters.note(None);
            found.registers.note(None);
            found.reads_last_result |= model.has_nfo;
        }
        found
    }
}

/// A set of registers or of parameters.
#[derive(Clone, Copy, Default)]
pub struct Numbers {
    bits: [u128; 2],
    /// Whether a number is computed, and so can be any of those that are the author's.
    pub has_computed: bool,
}

impl Numbers {
    /// `None` is a computed number.
    fn note(&mut self, number: Option<i32>) {
        match number.map(u8::try_from) {
            Some(Ok(number)) => self.insert(number),
            Some(Err(_)) => {}
            None => self.has_computed = true,
        }
    }

    pub fn insert(&mut self, number: u8) {
        self.bits[usize::from(number >> 7)] |= 1 << (number & 0x7F);
    }

    pub fn add(&mut self, other: Numbers) {
        self.bits = [self.bits[0] | other.bits[0], self.bits[1] | other.bits[1]];
    }

    pub fn contains(&self, number: u8) -> bool {
        self.bits[usize::from(number >> 7)] >> (number & 0x7F) & 1 != 0
    }

    pub fn count(&self) -> usize {
        self.bits.iter().map(|half| half.count_ones() as usize).sum()
    }

    /// The numbers that are not in it, in the order of handing out: the compiler's own, and then the author's.
    pub fn left(&self, own: impl Iterator<Item = u8>, of_author: impl Iterator<Item = u8>) -> Vec<u8> {
        own.chain(of_author.filter(|_| !self.has_computed)).filter(|&number| !self.contains(number)).collect()
    }
}

impl FromIterator<u8> for Numbers {
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Numbers {
        let mut set = Numbers::default();
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}
