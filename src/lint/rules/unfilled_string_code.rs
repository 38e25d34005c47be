//! The rule `unfilled-string-code`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::{Node, Statement, Value};

pub const RULE: Rule = Rule {
    name: "unfilled-string-code",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A string has a code that nothing gives a value to.",
    page: "A code such as `{STRING}` or `{COMMA}` takes its value from the arguments of `string(...)`, or, in a \
        callback's text, from registers 0x100 and up. With neither, the player sees a broken text. The few properties \
        that the game fills in itself are not reported.",
    failing: Example(
        "item(FEAT_TRAINS, engine) { property { name: string(STR_CLASS); } }
-- lang/english.lng --
##grflangid 0x01
STR_NAME  :Example
STR_DESC  :An example
STR_CLASS :Class {COMMA}",
    ),
    passing: Example(
        "item(FEAT_TRAINS, engine) { property { name: string(STR_CLASS, 47); } }
-- lang/english.lng --
##grflangid 0x01
STR_NAME  :Example
STR_DESC  :An example
STR_CLASS :Class {COMMA}",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let header = subject.model.header.iter().flat_map(|header| [header.name, header.description, header.url]);
    let settings = subject.settings().flat_map(|setting| {
        [setting.title, setting.description].into_iter().chain(setting.value_names.iter().map(|&(_, name)| Some(name)))
    });
    let styles = subject
        .acts()
        .iter()
        .map(|act| if let Statement::TownNames(names) = act.statement { names.style } else { None });
    let properties = subject.properties().filter(|(_, property)| !property.rows[0].filled_by_game);
    let results = subject.flow().endings.iter().filter(|ending| ending.wants_text && !ending.has_text_stack);
    let shown = header.chain(settings).chain(styles).flatten();
    for text in shown.chain(properties.map(|(_, property)| property.value)).chain(results.map(|ending| ending.result)) {
        check_string(subject, text.value, report);
    }
}

fn check_string(subject: &Subject, value: Value, report: &mut Report) {
    let (values, languages) = (&subject.model.values, subject.languages);
    let Some(Node::String { id: Some(id), arguments, span, .. }) = values.node(value) else { return };
    // Such a text puts its own values on the stack.
    let pushes =
        || languages.files()[0].definition(id).is_some_and(|string| subject.text(string.text).contains("{PUSH_WORD"));
    if let Some(slot) = languages.slots(id).get(arguments.len()).filter(|_| !pushes()) {
        report
            .add(span, format!("nothing gives a value to `{{{}}}` in `{}`", slot.code.name, languages.name(id)))
            .related(slot.span, "this code");
    }
    values.lists[arguments].iter().for_each(|&inner| check_string(subject, inner, report));
}
