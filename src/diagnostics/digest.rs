//! Cuts a long list of warnings down to what a person would read.

use super::{Diagnostic, Severity, Weight, counted};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// So many different warnings of one rule are shown in full.
const SHOWN_PER_RULE: usize = 5;

/// So many other places are shown for one diagnostic. The formats for programs have them all.
const SHOWN_PLACES: usize = 6;

/// Every error; then of each rule's warnings the first few, the weightiest first, with those that say the same folded
/// into one. What is idle is only counted.
pub fn digest(all: &[Diagnostic]) -> (Vec<Diagnostic>, String) {
    let mut shown: Vec<(&Diagnostic, usize)> = Vec::new();
    let mut by_message = FxHashMap::<_, usize>::default();
    // How many of each rule are shown, and how many are not.
    let mut by_rule = IndexMap::<_, (usize, usize), FxBuildHasher>::default();
    let mut idle = IndexMap::<_, usize, FxBuildHasher>::default();
    for said in all {
        if said.severity == Severity::Error {
            shown.push((said, 0));
            continue;
        } else if said.weight == Weight::Idle {
            *idle.entry(said.code).or_default() += 1;
            continue;
        }
        let (count, left_out) = by_rule.entry(said.code).or_default();
        match by_message.get(&(said.code, &said.message)) {
            Some(&first) => shown[first].1 += 1,
            None if *count == SHOWN_PER_RULE => *left_out += 1,
            None => {
                by_message.insert((said.code, &said.message), shown.len());
                shown.push((said, 0));
                *count += 1;
            }
        }
    }
    shown.sort_by_key(|(said, _)| (said.severity == Severity::Warning).then_some(said.weight));
    let with_count = |(said, others): (&Diagnostic, usize)| {
        let mut said = said.clone();
        said.related.truncate(SHOWN_PLACES);
        if others > 0 {
            said.note(format!("and likewise in {}", counted(others, "other place")));
        }
        said
    };
    let left_out = by_rule.iter().filter(|(_, counts)| counts.1 > 0);
    let mut summary: String =
        left_out.map(|(rule, (_, count))| format!("... and {count} more of `{rule}`\n")).collect();
    let folded: usize = idle.values().sum();
    idle.sort_by(|_, one, _, other| other.cmp(one));
    if let Some((commonest, _)) = idle.first() {
        let counts: Vec<_> = idle.iter().map(|(rule, count)| format!("{count} `{rule}`")).collect();
        summary += &format!("unused or without effect: {}; `--warn {commonest}` shows them", counts.join(", "));
        summary += if folded < all.len() { "\n" } else { "" };
    }
    summary += &totals(all, folded);
    if shown.len() + folded < all.len() {
        summary += "; `grfc check --format short` lists each one";
    }
    (shown.into_iter().map(with_count).collect(), summary)
}

fn totals(all: &[Diagnostic], folded: usize) -> String {
    let errors = all.iter().filter(|said| said.severity == Severity::Error).count();
    let counts =
        [(errors, "error"), (all.len() - errors - folded, "warning")].into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}
