//! The rule `bit-for-mask`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::diagnostics::{Edit, Fix};
use crate::lint::sorts::Fault;
use crate::source::Span;

pub const RULE: Rule = Rule {
    name: "bit-for-mask",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "The number of a bit is used where a bit mask is needed.",
    page: "Flags, cargo classes, climates and triggers are the numbers of bits, and `bitmask` makes a mask of them. \
        Without `bitmask`, `CLIMATE_TEMPERATE` is 0, which means no climate at all. And `TRAIN_FLAG_MU | \
        TRAIN_FLAG_2CC` is 3, which sets the flags for tilt and two colours. To test one bit, write \
        `hasbit(cargo_classes, CC_MAIL)`.",
    failing: Example("item(FEAT_TRAINS, engine) { property { misc_flags: TRAIN_FLAG_MU | TRAIN_FLAG_2CC; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { misc_flags: bitmask(TRAIN_FLAG_MU, TRAIN_FLAG_2CC); } }"),
    check: Check::Costly(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for mismatch in subject.mismatches() {
        let Fault::BitForMask { family, ref bits, is_mendable } = mismatch.fault else { continue };
        let span = subject.tree.span(mismatch.expr);
        let said = match bits.len() {
            1 => {
                report.add(span, format!("`{}` is the number of a bit, but a mask is needed here", subject.text(span)))
            }
            _ => report.add(span, "this combines the numbers of bits, which does not make a mask of them"),
        };
        said.label(format!("{} becomes a mask only in `bitmask(...)`", family.noun()));
        if !is_mendable {
            said.note("`hasbit(mask, bit)` tests whether a mask has one bit");
            continue;
        }
        let spans: Vec<_> = bits.iter().map(|&bit| subject.tree.span(bit)).collect();
        let gaps = spans.windows(2).map(|pair| Span::new(pair[0].end, pair[1].start));
        let separator = |gap: Span| {
            // Line breaks stay. With a comment in the gap, it is not plain which character is the operator.
            let text = subject.text(gap);
            let (before, after) = text.split_once(['|', '+']).filter(|_| text.trim().len() == 1)?;
            let space = [before, after].into_iter().find(|space| space.contains('\n')).unwrap_or(" ");
            Some(format!(",{space}"))
        };
        let ends = gaps.map(separator).chain([Some(")".to_owned())]);
        let parts = spans.iter().zip(ends).map(|(&bit, end)| Some(subject.text(bit).into_owned() + &end?));
        said.fix = parts.collect::<Option<String>>().map(|list| Fix {
            title: "write `bitmask(...)`".to_owned(),
            edits: vec![Edit { span, text: format!("bitmask({list}") }],
        });
    }
}
