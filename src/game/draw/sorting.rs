//! The order in which the game draws bounding boxes.
//!
//! "Behind" is no true order: boxes can be behind each other in a ring, or neither way. So the result depends on how
//! one goes through them, and a picture is the game's only if that is done in the game's way: in the order in which
//! they came, each after those that are behind it.

use super::Bounds;
use std::collections::{BTreeMap, BTreeSet};

impl Bounds {
    /// The last unit that it covers along each axis. For a size of 0 that lies before the origin.
    fn last(&self) -> [i32; 3] {
        std::array::from_fn(|axis| self.origin[axis] + self.extent[axis] - 1)
    }

    /// Whether it starts before the other one ends, along every axis.
    fn starts_within(&self, other: &Bounds) -> bool {
        self.origin.into_iter().zip(other.last()).all(|(start, end)| start <= end)
    }

    /// Of two boxes that overlap, the one whose centre is further back is behind.
    fn is_behind(&self, other: &Bounds) -> bool {
        let centre = |bounds: &Bounds| bounds.origin.into_iter().chain(bounds.last()).sum::<i32>();
        self.starts_within(other) && (!other.starts_within(self) || centre(self) < centre(other))
    }
}

/// The places of the boxes, from the back to the front.
pub fn drawing_order(boxes: &[Bounds]) -> Vec<usize> {
    let row = |index: usize| (boxes[index].origin[0] + boxes[index].origin[1], index);
    // By their rows, so that the search for those behind a box can stop early.
    let mut waiting: BTreeSet<_> = (0..boxes.len()).map(row).collect();
    // The box with the highest ticket is taken next.
    let mut tickets: Vec<usize> = (0..boxes.len()).rev().collect();
    let mut queue: BTreeMap<usize, usize> = tickets.iter().copied().zip(0..).collect();
    let (mut order, mut next_ticket) = (Vec::with_capacity(boxes.len()), boxes.len());
    while let Some((_, index)) = queue.pop_last() {
        // One that no longer waits has had those behind it drawn.
        if !waiting.remove(&row(index)) {
            order.push(index);
            continue;
        }
        let (this, last) = (&boxes[index], boxes[index].last());
        let front_row = last[0].max(this.origin[0]) + last[1].max(this.origin[1]);
        let near = waiting.range(..(front_row + 1, 0)).map(|entry| entry.1);
        let mut behind: Vec<usize> = near.filter(|&other| boxes[other].is_behind(this)).collect();
        // If it is the only one and ends no further to the front, the game does not ask what is behind that in turn.
        if let [only] = behind[..]
            && boxes[only].last().into_iter().zip(last).all(|(its, own)| its <= own)
        {
            waiting.remove(&row(only));
        }
        behind.sort_by_key(|&other| std::cmp::Reverse(tickets[other]));
        for other in std::iter::once(index).chain(behind) {
            queue.remove(&std::mem::replace(&mut tickets[other], next_ticket));
            queue.insert(next_ticket, other);
            next_ticket += 1;
        }
    }
    order
}
