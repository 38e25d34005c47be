//! The order in which the game draws bounding boxes.
//!
//! "Behind" is no true order: boxes can be behind each other in a ring, or neither way. So the result depends on how
//! one goes through them, and a picture is the game's only if that is done in the game's way: in the order in which
//! they came, each after those that are behind it.

use super::Bounds;
use std::collections::BTreeSet;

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

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    /// It is drawn as soon as those that were found behind it are.
    Examined,
    Drawn,
}

/// The places of the boxes, from the back to the front.
pub fn drawing_order(boxes: &[Bounds]) -> Vec<usize> {
    let row = |index: usize| (boxes[index].origin[0] + boxes[index].origin[1], index);
    // By their rows, so that the search for those behind a box can stop early.
    let mut waiting: BTreeSet<_> = (0..boxes.len()).map(row).collect();
    let mut states = vec![State::Waiting; boxes.len()];
    // The last is taken next. A box can be in it several times, and `queued` counts up with each.
    let mut queue: Vec<usize> = (0..boxes.len()).rev().collect();
    let (mut queued, mut count) = (queue.clone(), boxes.len());
    let mut order = Vec::with_capacity(boxes.len());
    while let Some(index) = queue.pop() {
        match states[index] {
            State::Drawn => continue,
            State::Examined => {
                states[index] = State::Drawn;
                order.push(index);
                continue;
            }
            State::Waiting => states[index] = State::Examined,
        }
        waiting.remove(&row(index));
        queue.push(index);
        let (this, last) = (&boxes[index], boxes[index].last());
        let front_row = last[0].max(this.origin[0]) + last[1].max(this.origin[1]);
        let near = waiting.range(..(front_row + 1, 0)).map(|entry| entry.1);
        let mut behind: Vec<usize> = near.filter(|&other| boxes[other].is_behind(this)).collect();
        // If it is the only one and ends no further to the front, the game does not ask what is behind that in turn.
        if let [only] = behind[..]
            && boxes[only].last().into_iter().zip(last).all(|(its, own)| its <= own)
        {
            waiting.remove(&row(only));
            states[only] = State::Examined;
        }
        behind.sort_by_key(|&other| std::cmp::Reverse(queued[other]));
        for other in behind {
            (queued[other], count) = (count, count + 1);
            queue.push(other);
        }
    }
    order
}
