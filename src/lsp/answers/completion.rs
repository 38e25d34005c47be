//! What can be written at the cursor.

use super::{Answer, Asked, matches_typed, paths};
use crate::lsp::document::Language;
use crate::lsp::meaning::{self, BuiltIn};
use crate::lsp::outline::{Block, Kind, Outline, Walker, is_word_byte, word};
use crate::nml::syntax::KEYWORDS;
use crate::nml::syntax::lexer::Token;
use crate::spec::{self, Feature};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

/// The editor asks again as the word grows.
const MAX_OFFERS: usize = 1000;

const DIRECTIVES: [&str; 11] =
    ["include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "warning"];
const IN_ITEMS: [&str; 5] = ["property", "graphics", "livery_override", "if", "else"];
const IN_BLOCKS: [&str; 7] = ["property", "graphics", "livery_override", "recolour_sprite", "return", "string", "var"];

/// The protocol's kinds of offer.
#[derive(Clone, Copy)]
pub enum Icon {
    Method = 2,
    Function = 3,
    Variable = 6,
    Class = 7,
    Property = 10,
    Unit = 11,
    Value = 12,
    Keyword = 14,
    File = 17,
    Folder = 19,
    Constant = 21,
}

pub struct Offers<'a> {
    pub asked: &'a Asked<'a>,
    /// Where the text that an offer replaces starts.
    pub start: usize,
    seen: FxHashSet<String>,
    items: Vec<Value>,
}

pub fn answer(asked: &Asked) -> Answer {
    let before = &asked.document.text[..asked.offset];
    let start = before.len() - before.iter().rev().take_while(|&&byte| is_word_byte(byte)).count();
    let mut offers = Offers { asked, start, seen: FxHashSet::default(), items: Vec::new() };
    let line = &before[before.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1)..];
    match asked.document.language {
        Language::Nml => offers.in_source(line),
        Language::Strings => offers.in_strings(line),
        Language::Nfo | Language::Other => {}
    }
    Ok(json!({"isIncomplete": offers.items.len() == MAX_OFFERS, "items": offers.items}))
}

impl Offers<'_> {
    /// Earlier offers are the likelier ones, and hide later ones of the same name.
    pub fn add(&mut self, label: &str, icon: Icon) -> Option<&mut Value> {
        let Asked { document, offset, .. } = *self.asked;
        let is_wanted =
            self.items.len() < MAX_OFFERS && matches_typed(label, word(&document.text, &(self.start..offset)));
        if !is_wanted || !self.seen.insert(label.to_owned()) {
            return None;
        }
        let edit = json!({"range": document.lines().range(self.start..offset), "newText": label});
        let rank = format!("{:04}", self.items.len());
        self.items.push(json!({"label": label, "kind": icon as u8, "textEdit": edit, "sortText": rank}));
        self.items.last_mut()
    }

    fn words<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, icon: Icon) {
        words.into_iter().for_each(|label| _ = self.add(label, icon));
    }

    fn choices(&mut self, numbered: &[(&str, i32)]) {
        self.words(numbered.iter().map(|&(name, _)| name), Icon::Constant);
    }

    fn built_in(&mut self, known: impl IntoIterator<Item = BuiltIn>) {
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
                detail.into_iter().for_each(|detail| item["detail"] = json!(detail));
                known.help().into_iter().for_each(|help| item["documentation"] = json!(help));
            }
        }
    }

    /// The names that the author has defined.
    fn own(&mut self, outline: &Outline, is_wanted: impl Fn(Kind) -> bool) {
        let Asked { view, document, .. } = *self.asked;
        for found in view.definitions(document, outline).filter(|found| is_wanted(found.definition.kind)) {
            let icon = match found.definition.kind {
                Kind::Constant | Kind::Label | Kind::SpriteLabel | Kind::Macro => Icon::Constant,
                Kind::Parameter => Icon::Variable,
                Kind::Item | Kind::Graphics => Icon::Class,
                Kind::Switch | Kind::Template => Icon::Function,
                Kind::String => Icon::Value,
            };
            if let Some(item) = self.add(found.name(), icon).filter(|_| found.definition.kind == Kind::String) {
                let rest = &found.text()[found.definition.name.end..found.definition.extent.end];
                item["detail"] = json!(String::from_utf8_lossy(rest).split_once(':').map_or("", |(_, text)| text));
            }
        }
    }

    fn in_strings(&mut self, line: &[u8]) {
        let last_brace = line.iter().rfind(|byte| matches!(byte, b'{' | b'}'));
        if line.starts_with(b"#") {
            self.words(
                ["grflangid", "plural", "gender", "case", "map_gender", "map_case"]
                    .into_iter()
                    .filter(|_| line.starts_with(b"##") && !line.contains(&b' ')),
                Icon::Keyword,
            );
        } else if last_brace == Some(&b'{') {
            self.built_in(meaning::codes());
        } else if !line.contains(&b':') {
            // Only the strings that this file still lacks.
            let Asked { view, document, .. } = *self.asked;
            let outline = view.outline(document);
            let given = outline.definitions.iter().filter(|given| given.name.start != self.start);
            self.seen = given.map(|given| word(&document.text, &given.name).to_owned()).collect();
            self.own(&outline, |kind| kind == Kind::String);
        }
    }

    fn in_source(&mut self, line: &[u8]) {
        let Asked { view, document, offset, .. } = *self.asked;
        let text = &document.text;
        // A unit may touch its number, and have a slash in it.
        self.start += text[self.start..offset].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_number = self.start == offset && line.last().is_some_and(u8::is_ascii_digit);
        let unit = ["km/", "m/"].into_iter().find(|unit| text[..self.start].ends_with(unit.as_bytes()));
        let unit = unit
            .map(|unit| self.start - unit.len())
            .filter(|&start| !text[..start].last().is_some_and(u8::is_ascii_alphabetic));
        self.start = unit.unwrap_or(self.start);

        let mut walker = view.walker(document).without_mentions();
        let directive = line.trim_ascii_start().strip_prefix(b"#").map(<[u8]>::trim_ascii_start);
        match walker.advance(self.start) {
            Some((_, around)) if text[around.start] == b'"' => {
                return paths::offer(self, &walker, around.start + 1, directive);
            }
            Some((Token::Comment | Token::Invalid, _)) => return,
            _ => {}
        }
        if directive.is_some_and(|rest| rest.iter().all(|&byte| is_word_byte(byte))) {
            self.words(DIRECTIVES, Icon::Keyword);
        } else if !is_number && !walker.is_at_new_name() {
            let outline = view.walker(document).without_mentions().finish();
            if self.start < offset || !matches!(line.last(), Some(b'{' | b'/' | b'"')) {
                self.in_code(&walker, &outline);
            }
        }
    }

    fn in_code(&mut self, walker: &Walker, outline: &Outline) {
        let context = walker.context();
        let is_at_entry = walker.is_at_entry(self.start);
        if is_at_entry {
            self.built_in(meaning::keys(context));
            match context.block {
                Block::Item => self.words(IN_ITEMS, Icon::Keyword),
                Block::Statements | Block::Macro => {
                    self.words(KEYWORDS.into_iter().filter(|keyword| !IN_BLOCKS.contains(keyword)), Icon::Keyword);
                    self.own(outline, |kind| kind == Kind::Parameter);
                }
                Block::Header => self.words(["param"], Icon::Keyword),
                Block::Callbacks => {
                    self.own(outline, |kind| matches!(kind, Kind::Label | Kind::Switch | Kind::Graphics))
                }
                Block::Sprites => {
                    self.own(outline, |kind| kind == Kind::Template);
                    self.words(["recolour_sprite"], Icon::Keyword);
                }
                Block::TownNames => self.words(["text", "town_names"], Icon::Keyword),
                _ => {}
            }
            if !matches!(context.block, Block::Switch | Block::RandomSwitch | Block::Macro | Block::Other) {
                return self.own(outline, |kind| kind == Kind::Macro);
            }
        } else if walker.follows_operand() {
            return self.units(walker);
        } else if self.fixed_argument(walker, outline) {
            return self.own(outline, |kind| kind == Kind::Macro);
        }
        let text = &self.asked.document.text;
        self.words(walker.locals().map(|local| word(text, local)), Icon::Variable);
        if context.block == Block::Sprites {
            self.choices(spec::SPRITE_FLAGS);
        }
        let gives_results = matches!(context.block, Block::Switch | Block::RandomSwitch | Block::Callbacks);
        if gives_results {
            self.words(["return", meaning::FAILURE], Icon::Keyword);
        }
        self.built_in(meaning::variables(context));
        self.own(outline, |kind| !matches!(kind, Kind::String | Kind::Template));
        self.words(["string", "param", "var"], Icon::Keyword);
        self.built_in(meaning::functions().chain(meaning::constants()));
    }

    /// After a property's value, only the units of what it measures.
    fn units(&mut self, walker: &Walker) {
        let context = walker.context();
        let key = walker.first().map(|(_, key)| word(&self.asked.document.text, key));
        let property = context.feature.zip(key).and_then(|(feature, key)| feature.property(key)?.first());
        let is_wanted = |unit: &&spec::Unit| match property.filter(|_| context.block == Block::Properties) {
            Some(property) => {
                property.quantity.is_some() && (unit.quantity.is_none() || unit.quantity == property.quantity)
            }
            None => walker.calls().is_empty() && !matches!(context.block, Block::Statements | Block::Item),
        };
        self.words(spec::UNITS.iter().filter(is_wanted).map(|unit| unit.name), Icon::Unit);
    }

    /// Whether the cursor is where only a few words can stand.
    fn fixed_argument(&mut self, walker: &Walker, outline: &Outline) -> bool {
        use Token::*;
        let context = walker.context();
        let Some(call) = walker.calls().last() else {
            let key = walker.first().map(|(_, key)| word(&self.asked.document.text, key));
            let is_type = context.block == Block::Setting && key == Some("type");
            self.words(["int", "bool"].into_iter().filter(|_| is_type), Icon::Keyword);
            return is_type;
        };
        match (call.head.0, call.argument) {
            (String, 0) => self.own(outline, |kind| kind == Kind::String),
            (Item | Switch | RandomSwitch | DisableItem | Sort, 0) => {
                self.words(Feature::ALL.map(|feature| feature.info().name), Icon::Constant)
            }
            (Switch, 1) => self.words(meaning::SWITCH_SCOPES, Icon::Constant),
            (RandomSwitch, 1) => {
                let scopes = context.feature.iter().flat_map(|feature| feature.info().random_scopes);
                self.words(scopes.map(|scope| scope.name), Icon::Constant)
            }
            (AlternativeSprites, 0) => self.own(outline, |kind| kind == Kind::Graphics),
            (AlternativeSprites | SpriteSet, 1) => self.choices(spec::ZOOM_LEVELS),
            (AlternativeSprites | SpriteSet, 2) => self.choices(spec::BIT_DEPTHS),
            (ReplaceNew, 0) => self.words(spec::SPRITE_BLOCKS.iter().map(|block| block.name), Icon::Constant),
            (FontGlyph, 0) => self.choices(spec::FONT_SIZES),
            (Error, 0) => self.choices(spec::ERROR_SEVERITIES),
            (Error, 1) => {
                self.choices(spec::ERROR_MESSAGES);
                self.words(["string"], Icon::Keyword)
            }
            _ => return false,
        }
        true
    }
}
