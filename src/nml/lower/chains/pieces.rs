//! Splits a switch that is too much for one action.
//!
//! An action has room for 255 ranges. Besides, all that it names must have an id at once, and all that is patched into
//! it must be in a parameter at once.

use super::terms::Computation;
use crate::nml::lower::Lowerer;
use crate::nml::model::{Range, Value};
use crate::spec::special;
use rustc_hash::FxHashSet;

pub const MAX_RANGES: usize = 0xFF;
/// The most other actions that the terms of a piece name, and likewise its ranges. Both together leave some ids over.
const MAX_NAMED: usize = 96;

impl Lowerer<'_> {
    /// The ranges of each piece; there is always a first. Each leaves the values that it does not match to the next.
    pub fn pieces<'r>(&self, ranges: &'r [Range]) -> Vec<&'r [Range]> {
        let mut pieces = Vec::new();
        let (mut start, mut cases, mut patches, mut named) = (0, 0, 0, FxHashSet::default());
        for (index, range) in ranges.iter().enumerate() {
            let is_patched = |value: Value| value.int().is_none() && self.values.is_load_time(value);
            let parts = 1 + usize::from(range.crosses_zero());
            let bounds = [range.low, range.high].into_iter().filter(|&bound| is_patched(bound)).count();
            // A result that gets no parameter is given an action of its own, but a bound cannot be.
            let lacks_parameters = bounds > 0 && patches + bounds > self.parameters.to_spare();
            if index > start && (cases + parts > MAX_RANGES || named.len() >= MAX_NAMED || lacks_parameters) {
                pieces.push(&ranges[start..index]);
                (start, cases, patches) = (index, 0, 0);
                named.clear();
            }
            let result = range.outcome.value.filter(|result| result.int().is_none());
            cases += parts;
            patches += bounds + parts * usize::from(result.is_some_and(is_patched));
            named.extend(result);
        }
        pieces.push(&ranges[start..]);
        pieces
    }

    /// If a computation holds too many ids or parameters, ends it as a procedure, and goes on in one that calls that.
    pub fn make_room(&mut self, into: &mut Computation) {
        let links = &mut into.draft.links;
        let holds_ids = links.len() >= MAX_NAMED && {
            links.sort_unstable_by_key(|link| link.target.index());
            links.dedup_by_key(|link| link.target);
            // Without a margin, a computation that stays just below the most would be sorted at every step.
            links.len() >= MAX_NAMED * 3 / 4
        };
        if into.is_empty() || !(holds_ids || self.must_give_back(into.first_temporary)) {
            return;
        }
        let operator = into.operator.take();
        let kept = self.spill(into);
        // Ending on the last result leaves that as the author expects it.
        into.read(special::LAST_RESULT, -1);
        let rest = self.computation(into.subject);
        let prelude = into.go_on_in(rest);
        let prelude = self.emit_returning(prelude);
        self.parameters.taken = into.first_temporary;
        into.draft.place(self.report.at);
        into.call(prelude);
        into.load(kept).operator = operator;
    }
}
