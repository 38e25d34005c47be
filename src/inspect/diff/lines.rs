//! The change to a text, as a unified diff.

use super::align::unmatched;
use rustc_hash::FxHashMap;
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffableStr};
use std::ops::Range;

/// How many unchanged lines are shown around a change.
const CONTEXT: usize = 3;

/// It is empty if the texts are equal.
pub fn unified(name: &str, before: &str, after: &str) -> String {
    let lines = [before, after].map(str::tokenize_lines);
    let mut text = String::new();
    for hunk in similar::group_diff_ops(operations(&lines), CONTEXT) {
        text += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&lines[0], &lines[1])) {
            let remark = if change.missing_newline() { "\n\\ No newline at end of file\n" } else { "" };
            text += &format!("{}{}{remark}", change.tag(), change.value());
        }
    }
    if text.is_empty() { text } else { format!("--- {name}\n+++ {name}\n{text}") }
}

fn operations(lines: &[Vec<&str>; 2]) -> Vec<DiffOp> {
    let (mut operations, mut next) = (Vec::new(), [0, 0]);
    let ends = lines.each_ref().map(Vec::len);
    for pair @ [old, new] in equal_lines(lines).into_iter().chain([ends]) {
        if pair != next {
            let [old_index, new_index] = next;
            let (old_len, new_len) = (old - old_index, new - new_index);
            operations.push(DiffOp::Replace { old_index, old_len, new_index, new_len });
        }
        match operations.last_mut() {
            _ if pair == ends => {}
            Some(DiffOp::Equal { len, .. }) => *len += 1,
            _ => operations.push(DiffOp::Equal { old_index: old, new_index: new, len: 1 }),
        }
        next = [old + 1, new + 1];
    }
    operations
}

/// A search for the fewest changes takes too long when there are thousands. So the lines that each text has exactly
/// once are lined up first, and then the short stretches between them.
fn equal_lines(lines: &[Vec<&str>; 2]) -> Vec<[usize; 2]> {
    // Each distinct line has a number, and a count for each text.
    let mut known = FxHashMap::<&str, (u64, [usize; 2])>::default();
    for side in [0, 1] {
        for line in &lines[side] {
            let fresh = known.len() as u64;
            known.entry(line).or_insert((fresh, [0, 0])).1[side] += 1;
        }
    }
    let line_up = |ranges: [Range<usize>; 2], counts_if: fn([usize; 2]) -> bool| {
        let [old, new] = [0, 1].map(|side| {
            let facts = ranges[side].clone().map(|index| (index, known[lines[side][index]]));
            let counted = facts.filter(|&(_, (_, counts))| counts_if(counts));
            counted.map(|(index, (number, _))| (index, number)).collect::<(Vec<_>, Vec<_>)>()
        });
        let left_over = unmatched([&old.1, &new.1]);
        let matched = |indices: Vec<usize>, side: usize| {
            let left_over = &left_over[side];
            let places = indices.into_iter().enumerate();
            places.filter(move |(place, _)| left_over.binary_search(place).is_err()).map(|(_, index)| index)
        };
        matched(old.0, 0).zip(matched(new.0, 1)).map(<[usize; 2]>::from).collect::<Vec<_>>()
    };
    let (mut pairs, mut next, ends) = (Vec::new(), [0, 0], lines.each_ref().map(Vec::len));
    for [old, new] in line_up([0..ends[0], 0..ends[1]], |counts| counts == [1, 1]).into_iter().chain([ends]) {
        if old > next[0] && new > next[1] {
            pairs.extend(line_up([next[0]..old, next[1]..new], |counts| !counts.contains(&0)));
        }
        pairs.extend(([old, new] != ends).then_some([old, new]));
        next = [old + 1, new + 1];
    }
    pairs
}
