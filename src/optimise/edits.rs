//! A pass's changes to the records, by their old numbers. Skips are given their new lengths last.

use super::flow;
use crate::graph::{Graph, Meaning};
use crate::grf::actions::{Action, Jump, decode};
use crate::grf::{Program, Record};
use crate::source::List;
use rustc_hash::FxHashMap;

pub struct Edits<'p> {
    program: &'p Program,
    records: Vec<Option<Record>>,
    /// A skip that lands on a record also lands on what is put before it.
    inserted: FxHashMap<usize, Vec<Record>>,
    /// They are to follow those of the program.
    new_bytes: Vec<u8>,
}

impl<'p> Edits<'p> {
    pub fn new(program: &'p Program) -> Self {
        let records = program.records.iter().copied().map(Some).collect();
        Edits { program, records, inserted: FxHashMap::default(), new_bytes: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn is_kept(&self, record: usize) -> bool {
        self.records[record].is_some()
    }

    /// As they are now. Empty unless it is a pseudo-sprite that is kept.
    pub fn bytes(&self, record: usize) -> &[u8] {
        let Some(Record::Pseudo(list)) = self.records[record] else { return &[] };
        match list.range().start.checked_sub(self.program.bytes.len()) {
            Some(start) => &self.new_bytes[start..][..list.len()],
            None => &self.program.bytes[list],
        }
    }

    pub fn remove(&mut self, record: usize) {
        self.records[record] = None;
    }

    pub fn replace(&mut self, record: usize, bytes: &[u8]) {
        self.records[record] = Some(self.pseudo(bytes));
    }

    pub fn insert(&mut self, before: usize, bytes: &[u8]) {
        let record = self.pseudo(bytes);
        self.inserted.entry(before).or_default().push(record);
    }

    fn pseudo(&mut self, bytes: &[u8]) -> Record {
        let start = self.program.bytes.len() + self.new_bytes.len();
        self.new_bytes.extend_from_slice(bytes);
        Record::Pseudo(List::new(start..start + bytes.len()))
    }

    /// Whether nothing is left after a skip and before its landing.
    pub fn is_empty_between(&self, skip: usize, landing: usize) -> bool {
        landing > skip
            && (skip + 1..landing).all(|record| !self.is_kept(record) && !self.inserted.contains_key(&record))
    }

    /// The new records, and the bytes to add for them. `None` if a skip can no longer count its records.
    pub fn finish(mut self, graph: &Graph) -> Option<(Vec<Record>, Vec<u8>)> {
        let counts = |node: &&crate::graph::Node| matches!(node.meaning, Meaning::Skip { jump: Jump::Over(_), .. });
        let count = self.count();
        let skips = || graph.nodes.iter().filter(counts).filter_map(|node| Some((node, flow::landing(node, count)?)));
        for (skip, landing) in skips().rev() {
            // A count of 0 would mean the rest of the file.
            if self.is_empty_between(skip.record, landing) {
                (flow::start(graph, skip.record)..=skip.record).for_each(|record| self.remove(record));
            }
        }
        let mut starts = vec![0];
        for record in 0..count {
            starts.push(
                starts[record] + self.inserted.get(&record).map_or(0, Vec::len) + usize::from(self.is_kept(record)),
            );
        }
        let mut is_label = [false; 256];
        for node in &graph.nodes {
            if let Some(Action::Label(number, _)) = node.action() {
                is_label[usize::from(number.byte())] = true;
            }
        }
        for (skip, landing) in skips() {
            let mut bytes = self.bytes(skip.record).to_vec();
            let Some(Action::Skip(action)) = (!bytes.is_empty()).then(|| decode(&bytes, skip.version, &[]).action)
            else {
                continue;
            };
            let length = u8::try_from(starts[landing] - starts[skip.record + 1]).ok()?;
            if length != action.target.byte() {
                (!is_label[usize::from(length)]).then_some(())?;
                bytes[action.target.at as usize] = length;
                self.replace(skip.record, &bytes);
            }
        }
        if graph.nodes.first().is_some_and(|first| matches!(first.meaning, Meaning::Count)) {
            self.replace(0, &(starts[count] as u32 - 1).to_le_bytes());
        }
        let mut records = Vec::with_capacity(starts[count]);
        for (index, record) in self.records.into_iter().enumerate() {
            records.extend(self.inserted.remove(&index).into_iter().flatten().chain(record));
        }
        Some((records, self.new_bytes))
    }
}
