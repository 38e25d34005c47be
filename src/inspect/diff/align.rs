//! Lines up two lists, in a time that is bounded and with a result that depends on the lists alone.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Up to so many elements, the fewest changes are found. That takes a time that can grow with the square.
const MOST_FOR_BEST: usize = 4000;

/// The indices of the elements of each list that are not in their places in the other.
pub fn unmatched([old, new]: [&[u64]; 2]) -> [Vec<usize>; 2] {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let lists @ [old, new] = [old, new].map(|list| &list[start..list.len() - end]);
    let pairs = if old.len() + new.len() <= MOST_FOR_BEST { best(old, new) } else { by_occurrence(old, new) };
    [0, 1].map(|side| {
        let mut matched = pairs.iter().map(|pair| pair[side]).peekable();
        (0..lists[side].len()).filter(|index| matched.next_if_eq(index).is_none()).map(|index| start + index).collect()
    })
}

fn best(old: &[u64], new: &[u64]) -> Vec<[usize; 2]> {
    let operations = similar::capture_diff_slices(similar::Algorithm::Myers, old, new);
    let equal = operations.iter().map(similar::DiffOp::as_tag_tuple).filter(|run| run.0 == similar::DiffTag::Equal);
    equal.flat_map(|(_, old, new)| old.zip(new).map(<[usize; 2]>::from)).collect()
}

/// Pairs the first of each value with the first, the second with the second, and keeps the most that are in order.
fn by_occurrence(old: &[u64], new: &[u64]) -> Vec<[usize; 2]> {
    let mut places = FxHashMap::<u64, VecDeque<usize>>::default();
    old.iter().enumerate().for_each(|(index, &key)| places.entry(key).or_default().push_back(index));
    let pairs = new.iter().enumerate().filter_map(|(index, key)| Some([places.get_mut(key)?.pop_front()?, index]));
    let pairs: Vec<[usize; 2]> = pairs.collect();
    // For each length, the last pair of the rising run that ends lowest; and for each pair, the one before it in its run.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][0] < pair[0]);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        ends.resize(ends.len().max(length + 1), index);
        ends[length] = index;
    }
    let mut run: Vec<_> =
        std::iter::successors(ends.last().copied(), |&pair| before[pair]).map(|pair| pairs[pair]).collect();
    run.reverse();
    run
}
