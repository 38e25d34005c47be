//! The numbers and the urgencies that nforenum gives to what the rules find.

use crate::diagnostics::Severity;
use crate::lint::{Detail, Finding};
use crate::nfo::commands::Commands;
use crate::nfo::commands::Urgency::{self, Error, Fatal, Warning};

/// By a finding's code and its detail. nforenum has no message for what is not here.
#[rustfmt::skip]
static MESSAGES: &[(&str, Option<Detail>, u16, Urgency)] = {
    use Detail::*;
    &[
        ("action-order",         Some(BeforeIdentity),  68, Error),
        ("action-order",         Some(Override),        85, Error),
        ("duplicate",            Some(Identity),        67, Error),
        ("empty-action",         Some(Properties),      92, Warning(1)),
        ("empty-action",         Some(Items),           93, Warning(1)),
        ("empty-action",         Some(Strings),        185, Warning(1)),
        ("empty-action",         Some(Patches),        104, Warning(1)),
        ("empty-action",         Some(Grfs),           122, Warning(1)),
        ("empty-action",         Some(Sprites),         89, Warning(1)),
        ("faulty-string",        Some(Encoding),       176, Warning(2)),
        ("faulty-string",        Some(Strings),        180, Warning(1)),
        ("faulty-string",        Some(ExtendedCode),   187, Error),
        ("faulty-string",        Some(Code),           143, Warning(3)),
        ("grf-version",          None,                  69, Error),
        ("id-beyond-limit",      None,                 141, Error),
        ("improbable-town-name", None,                 131, Warning(1)),
        ("missing",              Some(BeforeIdentity),  68, Error),
        ("mixed-features",       None,                 189, Warning(1)),
        ("property-order",       None,                 200, Error),
        ("repeated-property",    None,                 109, Warning(2)),
        ("repeated-property",    Some(Cargo),          199, Warning(1)),
        ("reserved-grfid",       Some(BaseSet),        101, Warning(1)),
        ("reversed-range",       None,                  98, Warning(1)),
        ("sprite-count",         None,                  49, Error),
        ("stray-patch",          None,                  88, Error),
        ("stray-patch",          Some(Offset),          87, Error),
        ("stray-sprite",         None,                  51, Error),
        ("stray-sprite",         Some(Sprites),         50, Error),
        ("surplus-bytes",        None,                  99, Warning(2)),
        ("surplus-sprites",      None,                  60, Error),
        ("truncated-action",     None,                  42, Fatal),
        ("undefined-id",         Some(Group),           62, Error),
        ("undefined-id",         Some(Result),          55, Error),
        ("undefined-id",         Some(Sprites),         56, Error),
        ("undefined-id",         Some(Items),          200, Error),
        ("undefined-id",         Some(Strings),        162, Error),
        ("unknown-callback",     None,                 164, Warning(1)),
        ("unknown-name",         None,                  62, Error),
        ("unknown-number",       Some(Action),          46, Fatal),
        ("unknown-number",       Some(Feature),         44, Fatal),
        ("unknown-number",       Some(Type),            45, Fatal),
        ("unknown-number",       Some(Sprites),         44, Error),
        ("unknown-number",       Some(Operator),       117, Error),
        ("unknown-number",       Some(Condition),       72, Error),
        ("unknown-number",       Some(Variable),        73, Error),
        ("unknown-number",       Some(Grfs),            74, Error),
        ("unknown-number",       Some(Severity),       150, Error),
        ("unknown-number",       Some(Message),        152, Fatal),
        ("unknown-number",       Some(Font),           165, Error),
        ("unknown-property",     None,                  47, Fatal),
        ("unknown-variable",     None,                  86, Warning(1)),
        ("unknown-variable",     Some(Operator),       203, Error),
        ("unknown-variable",     Some(Target),         124, Error),
        ("unreachable-range",    None,                  98, Warning(1)),
        ("unterminated-string",  None,                 149, Warning(1)),
        ("unused-id",            Some(Group),           94, Warning(1)),
        ("unused-id",            Some(Sprites),         97, Warning(1)),
        ("unused-id",            Some(Label),          107, Warning(2)),
        ("wild-jump",            Some(Offset),         183, Warning(2)),
        ("wrong-count",          Some(Properties),      63, Error),
        ("wrong-count",          Some(Strings),         79, Error),
        ("wrong-count",          Some(Group),           53, Error),
        ("wrong-count",          Some(Layouts),        208, Error),
        ("wrong-count",          Some(Label),          155, Warning(2)),
        ("wrong-count",          Some(Data),            42, Fatal),
        ("wrong-count",          Some(RandomBits),     129, Error),
        ("zero-divisor",         None,                 171, Error),
    ]
};

pub fn has_messages_for(code: &str) -> bool {
    MESSAGES.iter().any(|row| row.0 == code)
}

pub fn message(finding: &Finding) -> Option<(u16, Urgency)> {
    MESSAGES.iter().find(|row| (row.0, row.1) == (finding.code, finding.detail)).map(|row| (row.2, row.3))
}

/// Within a sprite, the messages on its place and its form come before those on what it says.
pub fn sort(findings: &mut [Finding]) {
    findings.sort_by_key(|finding| {
        let stage = match message(finding) {
            Some((87 | 88, _)) => 0,
            Some((67, _)) => 1,
            Some((63 | 79 | 92 | 93 | 99, _)) => 2,
            Some((49, _)) => 3,
            Some((149, _)) if finding.repair.is_some() => 4,
            Some((68, _)) => 6,
            _ => 5,
        };
        (finding.at.record, finding.noticed, stage)
    });
}

/// Whether the comment commands leave a finding, both where it is and where it came to light.
pub fn is_wanted(finding: &Finding, commands: &Commands) -> bool {
    let usual = if finding.severity == Severity::Error { Error } else { Warning(1) };
    let (number, urgency) = message(finding).map_or((None, usual), |(number, urgency)| (Some(number), urgency));
    [finding.at.record].into_iter().chain(finding.noticed).all(|record| commands.allows(record, number, urgency))
}
