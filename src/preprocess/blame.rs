//! Tells, for a fault in a loop's text, which row and which cell it comes from.

use crate::diagnostics::{Code, Diagnostics, Label};
use crate::source::{Round, Sources, Span, Step, StepKind};
use rustc_hash::FxHashMap;

/// A longer text is a whole statement, whose fault is not that of the values in it.
const MAX_BLAMED_BYTES: usize = 200;

const MAX_LABELS: usize = 3;

/// For something whose place is `origin`: where its cell is used, and the rounds that it belongs to.
pub fn labels<'a>(steps: impl IntoIterator<Item = &'a Step>, origin: Span) -> impl Iterator<Item = Label> {
    let mut is_of_cell = false;
    let label = move |step: &Step| {
        is_of_cell |= matches!(step.kind, StepKind::Value { cell: Some(_) });
        let (span, text) = match step.kind {
            StepKind::Value { cell: Some(cell) } => (step.site, format!("cell {cell} is used here")),
            StepKind::Value { cell: None } => (step.site, "the value is used here".to_owned()),
            StepKind::Round(Round::Row(row)) => (row, "for this row".to_owned()),
            // A faulty cell is faulty in every round of the loops within its row.
            StepKind::Round(_) if is_of_cell => return None,
            StepKind::Round(Round::Item(item)) => (item, "for this item".to_owned()),
            StepKind::Round(Round::Number(number)) => (step.site, format!("in the round for {number}")),
            _ => return None,
        };
        (!span.contains(origin)).then_some(Label { span, text })
    };
    steps.into_iter().filter_map(label).take(MAX_LABELS)
}

/// Moves a fault in a text such as `row.power hp` to the cell, and adds the labels of each fault's loops.
pub fn blame_cells(diagnostics: &mut Diagnostics, sources: &Sources) {
    let values_in = |span: Span| {
        let text = sources.bytes(span);
        let is_one_value = text.len() <= MAX_BLAMED_BYTES && !text.contains(&b'{');
        if is_one_value { sources.values_in(span) } else { Vec::new() }
    };
    let values: Vec<_> = diagnostics.0.iter().map(|said| values_in(said.primary.span)).collect();
    // How often each use of a value is faulty, and how often it stands in the text.
    let mut counts = FxHashMap::<_, FxHashMap<_, usize>>::default();
    for (said, values) in diagnostics.0.iter().zip(&values) {
        if let [(_, step)] = values[..] {
            *counts.entry(step.site).or_default().entry(said.code).or_default() += 1;
        }
    }
    let mut uses = FxHashMap::<_, usize>::default();
    let steps = sources.files().iter().filter_map(|file| file.origins()).flat_map(|origins| origins.steps.iter());
    for step in steps.take_while(|_| !counts.is_empty()).filter(|step| matches!(step.kind, StepKind::Value { .. })) {
        *uses.entry(step.site).or_default() += 1;
    }

    for (said, values) in diagnostics.0.iter_mut().zip(values) {
        // What goes wrong for every one of many rows is more likely a fault of the line.
        let is_of_line = |site| uses[&site] > 2 && counts[&site][said.code] >= uses[&site];
        match values[..] {
            [(span, step)] if !is_of_line(step.site) => said.primary.span = span,
            _ => {}
        }
        let origin = sources.origin(said.primary.span);
        if said.is(Code::UnknownString) && !sources.values_in(said.primary.span).is_empty() {
            said.note("a line such as `#string STR_##row.id row.name` takes a string's text from its row");
        }
        // Of two things that clash, both may come from one line, and differ only in their rows.
        let twin = said.related.iter().find(|label| sources.origin(label.span) == origin).map(|label| label.span);
        for span in twin.into_iter().chain([said.primary.span]) {
            let new: Vec<_> = labels(sources.trail(span), origin).filter(|new| !said.related.contains(new)).collect();
            said.related.extend(new);
        }
    }
}
