//! The list of what can be written at the cursor.

use super::matches_typed;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Kind, word};
use crate::lsp::target::Cursor;
use crate::lsp::view::Found;
use gen_lsp_types::{CompletionItem, CompletionItemKind as Icon, CompletionList, Documentation, TextEdit};
use rustc_hash::FxHashSet;

/// The editor asks again as the word grows.
const MAX_OFFERS: usize = 1000;

pub struct Offers<'a> {
    pub cursor: &'a Cursor<'a>,
    /// Where the text that an offer replaces starts.
    pub start: usize,
    seen: FxHashSet<String>,
    items: Vec<CompletionItem>,
    /// Something is held back, which a longer word may bring out.
    pub is_incomplete: bool,
}

impl<'a> Offers<'a> {
    pub fn new(cursor: &'a Cursor<'a>) -> Offers<'a> {
        Offers {
            cursor,
            start: cursor.word().start,
            seen: FxHashSet::default(),
            items: Vec::new(),
            is_incomplete: false,
        }
    }

    pub fn finish(self) -> CompletionList {
        CompletionList {
            is_incomplete: self.is_incomplete || self.items.len() == MAX_OFFERS,
            items: self.items,
            ..Default::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Nothing of this name will be offered from now on.
    pub fn hide(&mut self, label: &str) {
        self.seen.insert(label.to_owned());
    }

    /// Earlier offers are the likelier ones, and hide later ones of the same name.
    pub fn add(&mut self, label: &str, icon: Icon) -> Option<&mut CompletionItem> {
        let Cursor { view, document, offset, .. } = *self.cursor;
        let is_wanted =
            self.items.len() < MAX_OFFERS && matches_typed(label, word(&document.text, &(self.start..offset)));
        if !is_wanted || !self.seen.insert(label.to_owned()) {
            return None;
        }
        let kind = match icon {
            Icon::Folder if !view.abilities().all_offer_kinds => Icon::File,
            Icon::Constant if !view.abilities().all_offer_kinds => Icon::Value,
            icon => icon,
        };
        let edit = TextEdit { range: document.lines().range(self.start..offset), new_text: label.to_owned() };
        self.items.push(CompletionItem {
            label: label.to_owned(),
            kind: Some(kind),
            text_edit: Some(edit.into()),
            sort_text: Some(format!("{:04}", self.items.len())),
            ..Default::default()
        });
        self.items.last_mut()
    }

    pub fn words<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, icon: Icon) {
        words.into_iter().for_each(|label| _ = self.add(label, icon));
    }

    pub fn choices(&mut self, numbered: &[(&str, i32)]) {
        self.words(numbered.iter().map(|&(name, _)| name), Icon::Constant);
    }

    pub fn built_in(&mut self, known: impl IntoIterator<Item = BuiltIn>) {
        for known in known.into_iter().filter(|known| !known.is_deprecated()) {
            let (icon, detail) = match known {
                BuiltIn::Property(..) | BuiltIn::Key(_) => (Icon::Property, None),
                BuiltIn::Callback(..) => (Icon::Method, None),
                BuiltIn::Variable(_) | BuiltIn::Global(_) => (Icon::Variable, None),
                BuiltIn::Function(row) => (Icon::Function, Some(format!("({})", row.parameters))),
                BuiltIn::Constant(row) => (Icon::Constant, Some(row.value.to_string())),
                BuiltIn::Code(_) | BuiltIn::Word(_) => (Icon::Constant, None),
            };
            if let Some(item) = self.add(known.name(), icon) {
                item.detail = detail;
                item.documentation = known.help().map(|help| Documentation::String(help.to_owned()));
            }
        }
    }

    /// Names that the author has defined.
    pub fn own<'f>(&mut self, definitions: impl IntoIterator<Item = Found<'f>>) {
        for found in definitions {
            let icon = match found.kind() {
                Kind::Constant | Kind::Label(_) | Kind::SpriteLabel | Kind::Macro => Icon::Constant,
                Kind::Parameter | Kind::Setting | Kind::Local => Icon::Variable,
                Kind::Item | Kind::TownNames | Kind::TileLayout => Icon::Class,
                Kind::SpriteSet | Kind::Graphics | Kind::Replacement => Icon::Class,
                Kind::Switch | Kind::Produce | Kind::Template => Icon::Function,
                Kind::String => Icon::Value,
            };
            if let Some(item) = self.add(found.name(), icon).filter(|_| found.kind() == Kind::String) {
                item.detail = String::from_utf8_lossy(found.text()).split_once(':').map(|(_, text)| text.to_owned());
            }
        }
    }
}
