//! The rule `missing-translation`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::diagnostics::counted;

pub const RULE: Rule = Rule {
    name: "missing-translation",
    topic: Topic::Strings,
    level: Level::Allow,
    summary: "A language lacks some of the strings that are used.",
    page: "Players see these strings in the default language. There is one message for each file, and with `--format \
        json` it names every missing string. `grfc lang update` adds them to the file for a translator.",
    failing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :Beispiel",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :Beispiel
STR_DESC :Ein Beispiel",
    ),
    check: Check::IfComplete(check),
};

const NAMED: usize = 5;

fn check(subject: &Subject, report: &mut Report) {
    let languages = subject.languages;
    let used: Vec<_> =
        languages.strings().filter(|&string| subject.tree.names.get(languages.name(string)).is_some()).collect();
    for language in languages.files().iter().skip(1) {
        let missing: Vec<_> = used.iter().filter(|&&string| language.definition(string).is_none()).collect();
        if missing.is_empty() {
            continue;
        }
        let file = &subject.sources[language.file];
        let names: Vec<_> = missing.iter().take(NAMED).map(|&&string| languages.name(string)).collect();
        let finding = report.add(file.span(0..0), format!("{} lacks {}", file.name, counted(missing.len(), "string")));
        finding.note(names.join(", ") + if missing.len() > NAMED { ", ..." } else { "" });
        for &string in missing {
            finding.related(languages.definition(string), languages.name(string));
        }
    }
}
