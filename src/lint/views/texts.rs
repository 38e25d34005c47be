//! The strings and the languages in all kinds of action.

use crate::grf::actions::text::{self, Piece};
use crate::grf::actions::{Action, Field, NameChoice, NodeContent, Text};
use crate::lint::newgrf::NewGrf;
use crate::spec::LANGUAGE_IDS_SINCE;
use std::ops::Range;

impl<'a> NewGrf<'a> {
    /// Each string that can have codes, with its record.
    pub fn texts(&self) -> Vec<(usize, Text<'a>)> {
        let mut all = Vec::new();
        for (node, action) in self.actions() {
            let mut add = |text: &Text<'a>| all.push((node.record, *text));
            match action {
                Action::Strings { strings, .. } | Action::Translations { strings, .. } => {
                    strings.texts.iter().for_each(add)
                }
                Action::Identity { name, description, .. } => [name].into_iter().chain(description).for_each(add),
                Action::Message(message) => message.text.iter().chain(&message.data).for_each(add),
                Action::TownNames { names, parts, .. } => {
                    names.iter().for_each(|name| add(&name.1));
                    for (_, choice) in parts.iter().flat_map(|part| &part.choices) {
                        if let NameChoice::Text(text) = choice {
                            add(text);
                        }
                    }
                }
                _ => {}
            }
        }
        all.extend(self.info_nodes().filter_map(|(record, node)| match node.content {
            NodeContent::Text(_, text) if node.tag.is_some() => Some((record, text)),
            _ => None,
        }));
        all
    }

    /// The codes and the faulty bytes of all strings, a list for each that has any, with their offsets in the record.
    pub fn text_codes(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = (Range<usize>, Piece)>)> {
        let is_plain = |text: &Text| text.bytes.iter().all(|byte| (b' '..=b'z').contains(byte));
        self.texts().into_iter().filter(move |(_, text)| !text.patched && !is_plain(text)).map(|(record, text)| {
            let codes = text::pieces(text.bytes).filter(|(_, piece)| !matches!(piece, Piece::Character(_)));
            let at = text.at as usize;
            (record, codes.map(move |(range, piece)| (at + range.start..at + range.end, piece)))
        })
    }

    /// Each place that has the id of a language, in the order of the file. Old GRF versions have bits instead.
    pub fn languages(&self) -> Vec<(usize, Field)> {
        let mut all = Vec::new();
        for (node, action) in self.actions().filter(|(node, _)| node.version >= LANGUAGE_IDS_SINCE) {
            let mut add = |language: Field| all.push((node.record, language));
            match action {
                Action::Strings { strings, .. } | Action::Translations { strings, .. } => add(strings.language),
                Action::Message(message) => add(message.language),
                Action::TownNames { names, .. } => names.iter().for_each(|name| add(name.0)),
                _ => {}
            }
        }
        all.extend(self.info_nodes().filter_map(|(record, node)| match node.content {
            NodeContent::Text(language, _) if node.tag.is_some() => Some((record, language)),
            _ => None,
        }));
        all.sort_by_key(|&(record, _)| record);
        all
    }
}
