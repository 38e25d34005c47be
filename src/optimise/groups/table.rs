//! Where a switch goes for each of its values.

use super::nodes::Target;
use super::range::Range;
use crate::spec::Operator::{self, *};

/// A value with no more possibilities than this is tried with each.
const FEW: u32 = 256;
const LEAST_NEGATIVE: u32 = 1 << 31;

/// The first value of each piece, from 0 up. Neighbours have different targets.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table(Vec<(u32, Target)>);

impl Table {
    /// From at least one piece, in order. The first also takes the values below it.
    pub fn new(pieces: impl IntoIterator<Item = (u32, Target)>) -> Table {
        let mut pieces: Vec<_> = pieces.into_iter().collect();
        pieces.dedup_by_key(|piece| piece.1);
        pieces[0].0 = 0;
        Table(pieces)
    }

    /// The first of the ranges that has a value counts.
    pub fn of_ranges(ranges: &[(Range, Target)], default: Target) -> Table {
        let starts = ranges.iter().flat_map(|(range, _)| [range.low, range.high.wrapping_add(1)]);
        Table::sampled(starts.chain([0]).collect(), |value| {
            ranges.iter().find(|(range, _)| (range.low..=range.high).contains(&value)).map_or(default, |it| it.1)
        })
    }

    /// For a function that can change only at these values.
    fn sampled(mut starts: Vec<u32>, target: impl Fn(u32) -> Target) -> Table {
        starts.sort_unstable();
        starts.dedup();
        Table::new(starts.into_iter().map(|start| (start, target(start))))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn at(&self, value: u32) -> Target {
        self.0[self.0.partition_point(|piece| piece.0 <= value) - 1].1
    }

    pub fn only(&self) -> Option<Target> {
        (self.0.len() == 1).then_some(self.0[0].1)
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.0.iter().map(|piece| piece.1)
    }

    pub fn computes(&self) -> bool {
        self.targets().any(|target| target == Target::Computed)
    }

    /// Whether it matters what the switch's value is.
    pub fn needs_value(&self) -> bool {
        self.len() > 1 || self.computes()
    }

    pub fn map(&self, mut change: impl FnMut(Target) -> Target) -> Table {
        Table::new(self.0.iter().map(|&(start, target)| (start, change(target))))
    }

    /// The pieces, as far as they have any of these values.
    pub fn within(&self, values: Range) -> impl Iterator<Item = (Range, Target)> {
        let first = self.0.partition_point(|piece| piece.0 <= values.low) - 1;
        (first..self.len()).map_while(move |index| {
            let high = self.0.get(index + 1).map_or(u32::MAX, |next| next.0 - 1);
            Some((Range { low: self.0[index].0, high }.meet(values)?, self.0[index].1))
        })
    }

    /// The table for the value before a last step with a constant, which makes that step needless.
    pub fn before(&self, operator: Operator, operand: u32, values: Range) -> Option<Table> {
        let own = || self.0.iter().map(|piece| piece.0);
        let turns = [0, operand, operand.wrapping_add(1), LEAST_NEGATIVE];
        let starts = match operator {
            Compare | CompareUnsigned => turns.to_vec(),
            Min | Max | MinUnsigned | MaxUnsigned => own().chain(turns).collect(),
            Add => own().map(|start| start.wrapping_sub(operand)).chain([0]).collect(),
            Subtract => own().map(|start| start.wrapping_add(operand)).chain([0]).collect(),
            _ => values.each(FEW)?.collect(),
        };
        let table = Table::sampled(starts, |value| self.at(operator.apply(value, operand, 4)));
        Some(Table::new(table.within(values).map(|(values, target)| (values.low, target))))
    }
}
