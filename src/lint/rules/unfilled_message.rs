//! The rule `unfilled-message`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::text::{self, Piece};
use crate::grf::actions::{Action, Message};
use crate::spec::{CodeForm, StaticArgument};

pub const RULE: Rule = Rule {
    name: "unfilled-message",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "The message of an `error` statement has a code that gets no value of the right kind.",
    page: "The game fills the codes in a fixed order. The first `{STRING}` gets the file's name, and the second gets \
        the message's data. After those, up to two codes for numbers get the values of parameters. Any other code \
        shows a broken text.",
    failing: Example(
        "error(WARNING, string(STR_TOO_HIGH));
-- lang/english.lng --
##grflangid 0x01
STR_NAME     :Example
STR_DESC     :An example
STR_TOO_HIGH :{COMMA} is too high",
    ),
    passing: Example(
        r#"error(WARNING, string(STR_TOO_HIGH), "Seats", param[0]);
-- lang/english.lng --
##grflangid 0x01
STR_NAME     :Example
STR_DESC     :An example
STR_TOO_HIGH :{STRING}: {STRING} cannot be {COMMA}"#,
    ),
    check: Check::Compiled(check),
};

/// The file's name, and the data.
const TEXTS: usize = 2;

fn check(grf: &NewGrf, found: &mut Findings) {
    for node in &grf.graph().nodes {
        let Some(Action::Message(Message { text: Some(text), parameters, .. })) = node.sound_action() else { continue };
        let pieces = || {
            text::pieces(text.bytes)
                .filter_map(|(_, piece)| if let Piece::Code(form, _) = piece { Some(form) } else { None })
        };
        // Each choice of a list starts at the same value, so counting would mislead.
        if pieces().any(|form| form == CodeForm::END_CHOICES) {
            continue;
        }
        let codes =
            pieces().filter_map(text::named).filter(|code| code.size > 0 && code.form != CodeForm::DISCARD_WORD);
        let fault = codes.enumerate().find_map(|(place, code)| {
            let reason = match (place < TEXTS, code.static_argument == Some(StaticArgument::String)) {
                (true, true) => return None,
                (true, false) => "a message's first two values are texts, so its numbers come after two `{STRING}`",
                (false, true) => "a message has only two texts",
                (false, false) if place - TEXTS < parameters.len() => return None,
                (false, false) => "the message names no parameter for it",
            };
            Some((code.name, reason))
        });
        if let Some((name, reason)) = fault {
            found.add(node.record, format!("nothing gives a value to `{{{name}}}` in this message")).note(reason);
        }
    }
}
