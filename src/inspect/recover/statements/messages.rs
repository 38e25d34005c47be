//! Action B. One `error` stands for the actions of all its languages.

use crate::graph::Language;
use crate::grf::actions::{Action, Message};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::output::Kind;
use crate::inspect::recover::texts::spelling::literal;
use crate::inspect::recover::texts::{Versions, put};
use crate::inspect::recover::values::print::At;
use crate::spec::{ERROR_MESSAGES, ERROR_SEVERITIES};

/// In a severity: the message is also shown while the game first goes through the file.
const EARLY: u32 = 0x80;

fn named(names: &[(&str, i32)], number: u32) -> String {
    names.iter().find(|name| name.1 == number as i32).map_or_else(|| number.to_string(), |name| name.0.to_owned())
}

impl<'a> Recovery<'a> {
    /// The translations from this node on, and last the message for all other languages.
    fn translations(&self, node: usize) -> Option<Vec<(usize, Language, &'a Message<'a>)>> {
        let mut all: Vec<(usize, Language, &Message)> = Vec::new();
        for index in self.alike_from(node) {
            let stored = &self.graph.nodes[index];
            let Some(Action::Message(message)) = stored.sound_action() else { return None };
            let form =
                |it: &Message| (it.severity.value, it.early, it.kind.value, it.data.is_some(), it.parameters.len());
            let is_fixed = [message.text, message.data].into_iter().flatten().all(|text| !text.patched);
            let language = Language::new(message.language.known()? as u8, stored.version);
            (is_fixed && all.iter().all(|it| form(it.2) == form(message) && it.1 != language)).then_some(())?;
            all.push((index, language, message));
            if language == Language::Default {
                return Some(all);
            }
        }
        None
    }

    pub(super) fn message(&mut self, node: usize) -> Option<()> {
        let all = self.translations(node)?;
        let &(last, _, message) = all.last()?;
        let (mut texts, mut data) = (Versions::new(), Versions::new());
        for &(_, language, message) in &all {
            message.text.into_iter().for_each(|text| put(&mut texts, language, text.bytes));
            message.data.into_iter().for_each(|text| put(&mut data, language, text.bytes));
        }
        let mut arguments = vec![match (message.severity.known(), message.early) {
            (Some(severity), false) => named(ERROR_SEVERITIES, severity),
            (Some(severity), true) => format!("{} | 0x{EARLY:X}", named(ERROR_SEVERITIES, severity)),
            (None, _) => {
                let severity = self.field(last, message.severity);
                self.text(severity, At::node(last))
            }
        }];
        arguments.push(match message.kind.known()? {
            0xFF => self.texts.call(texts, "", &mut self.names),
            kind => named(ERROR_MESSAGES, kind),
        });
        match data[..] {
            [] => {}
            [(_, first), ..] if data.iter().all(|version| version.1 == first) => arguments.push(literal(first)),
            _ => arguments.push(self.texts.call(data, "", &mut self.names)),
        }
        for parameter in message.parameters.iter().take(2) {
            let value = self.loading.fills(last).0.iter().rfind(|fill| fill.range == parameter.range())?.value;
            arguments.push(self.text(value, At::node(last)));
        }
        self.said.extend(all.iter().map(|it| it.0));
        self.say(last, Kind::Plain, None, format!("error({});\n", arguments.join(", ")));
        Some(())
    }
}
