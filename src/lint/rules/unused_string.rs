//! The rule `unused-string`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "unused-string",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A string of the default language is never used.",
    page: "It is not written, but translators still spend time on it. Under `grfc nmlc` this rule is on only with \
        `--list-unused-strings`.",
    failing: Example(
        "param[0] = 1;
-- lang/english.lng --
##grflangid 0x01
STR_NAME  :Example
STR_DESC  :An example
STR_SPARE :Not needed",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/english.lng --
##grflangid 0x01
STR_NAME  :Example
STR_DESC  :An example",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let languages = subject.languages;
    for string in languages.strings().filter(|&string| subject.tree.names.get(languages.name(string)).is_none()) {
        report.add(languages.definition(string), format!("the string `{}` is not used", languages.name(string)));
    }
}
