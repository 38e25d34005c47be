//! The rule `mask-for-bit`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::sorts::Fault;
use crate::nml::syntax::tree::ExprKind;

pub const RULE: Rule = Rule {
    name: "mask-for-bit",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A bit mask is used where a single value or the number of a bit is needed.",
    page: "`bitmask` and `hasbit` take the numbers of bits, and variables such as `climate` hold one value. The result \
        of `bitmask` is a mask already, and so are `ALL_CLIMATES`, `ALL_TOWNZONES` and the slopes.",
    failing: Example("item(FEAT_TRAINS, engine) { property { climates_available: bitmask(NO_CLIMATE); } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { climates_available: NO_CLIMATE; } }"),
    check: Check::Costly(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    for mismatch in subject.mismatches() {
        let Fault::MaskForBit { family, bitmask } = mismatch.fault else { continue };
        let span = tree.span(mismatch.expr);
        let said =
            report.add(span, format!("`{}` is a mask, but {} is needed here", subject.text(span), family.noun()));
        // Either a `bitmask` around it or its own is one too many.
        let call = bitmask.unwrap_or(mismatch.expr);
        if let ExprKind::Call(symbol, arguments) = tree.exprs[call].kind
            && let ("bitmask", &[only]) = (&tree.names[symbol], &tree.arguments[arguments])
        {
            let inner = subject.text(tree.span(only));
            let text = if is_atom(tree.exprs[only].kind) { inner.into_owned() } else { format!("({inner})") };
            said.fix("leave out `bitmask`", tree.span(call), text);
        }
    }
}

fn is_atom(kind: ExprKind) -> bool {
    matches!(kind, ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Parenthesised(_))
}
