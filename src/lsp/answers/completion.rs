//! What can be written at the cursor. What fits the place comes first.

use super::offers::Offers;
use super::{Answer, cursor, paths};
use crate::lsp::document::Language;
use crate::lsp::expected::{Expected, Place};
use crate::lsp::meaning::{self, BuiltIn};
use crate::lsp::outline::{Block, Kind, Outline, Walker, is_word_byte, word};
use crate::lsp::target::Cursor;
use crate::lsp::view::{Found, View};
use crate::nml::syntax::KEYWORDS;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::preprocess;
use crate::spec::{self, Feature, Sort, Table};
use gen_lsp_types::{CompletionItemKind as Icon, CompletionParams, CompletionResponse};
use rustc_hash::FxHashSet;

const DIRECTIVES: [&str; 14] = [
    "include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "for", "endfor", "string", "error",
    "warning",
];
const IN_ITEMS: [&str; 5] = ["property", "graphics", "livery_override", "if", "else"];
const IN_BLOCKS: [&str; 7] = ["property", "graphics", "livery_override", "recolour_sprite", "return", "string", "var"];

/// What can stand in any expression.
const NUMBERS: &[Kind] = &[Kind::Constant, Kind::Parameter, Kind::Setting, Kind::Macro];

pub fn answer(view: &View, params: CompletionParams) -> Answer<CompletionResponse> {
    let Some(cursor) = cursor(view, &params.text_document_position_params) else { return Ok(None) };
    let mut offers = Offers::new(&cursor);
    let before = &cursor.document.text[..cursor.offset];
    let line = &before[before.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1)..];
    match cursor.document.language {
        Language::Nml => in_source(&mut offers, line),
        Language::Strings => in_strings(&mut offers, line),
        Language::Nfo | Language::Other => {}
    }
    Ok(Some(CompletionResponse::CompletionList(offers.finish())))
}

fn in_strings(offers: &mut Offers, line: &[u8]) {
    let last_brace = line.iter().rfind(|byte| matches!(byte, b'{' | b'}'));
    if line.starts_with(b"#") {
        let pragmas = ["grflangid", "plural", "gender", "case", "map_gender", "map_case"];
        offers.words(pragmas.into_iter().filter(|_| line.starts_with(b"##") && !line.contains(&b' ')), Icon::Keyword);
    } else if last_brace == Some(&b'{') {
        offers.built_in(meaning::codes());
    } else if !line.contains(&b':') {
        // Only the strings that this file still lacks.
        let (cursor @ &Cursor { view, document, .. }, start) = (offers.cursor, offers.start);
        let given = cursor.outline().definitions.iter().filter(|given| given.name.start != start);
        given.for_each(|given| offers.hide(word(&document.text, &given.name)));
        offers.own(view.definitions(document, cursor.outline()).filter(|found| found.kind() == Kind::String));
    }
}

fn in_source(offers: &mut Offers, line: &[u8]) {
    let Cursor { view, document, offset, .. } = *offers.cursor;
    let text = &document.text;
    let word_start = offers.start;
    // A unit may touch its number, and have a slash in it.
    offers.start += text[offers.start..offset].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_number = offers.start == offset && line.last().is_some_and(u8::is_ascii_digit);
    let unit = ["km/", "m/"].into_iter().find(|unit| text[..offers.start].ends_with(unit.as_bytes()));
    let unit = unit
        .map(|unit| offers.start - unit.len())
        .filter(|&start| !text[..start].last().is_some_and(u8::is_ascii_alphabetic));
    offers.start = unit.unwrap_or(offers.start);

    let mut walker = view.walker(document).without_mentions();
    let directive = line.trim_ascii_start().strip_prefix(b"#").map(<[u8]>::trim_ascii_start);
    let quote = match walker.advance(offers.start) {
        Some((_, around)) if text[around.start] == b'"' => Some(around.start),
        Some((Token::Comment | Token::Invalid | Token::NfoBlock, _)) => return,
        _ => None,
    };
    let is_unasked = offers.start == offset && matches!(line.last(), Some(b'{' | b'/' | b'"' | b'.'));
    if directive.is_some_and(|rest| rest.iter().all(|&byte| is_word_byte(byte))) {
        return offers.words(DIRECTIVES, Icon::Keyword);
    } else if let Some(row) = preprocess::name_before_point(&text[..word_start]).filter(|_| quote.is_none()) {
        offers.start = word_start;
        for compilation in view.readers(document).map(|analysis| &analysis.compilation) {
            let loops = compilation.preprocessed.iter().flat_map(|output| &output.columns);
            let columns = loops.filter(|(name, _)| compilation.sources.bytes(*name) == row).flat_map(|it| &it.1);
            offers.words(columns.map(String::as_str), Icon::Field);
        }
        return;
    } else if quote.is_none() && (is_number || is_unasked || walker.is_at_new_name()) {
        return;
    }
    let ways_to = |block: &str| view.ways_to(document, block);
    let is_at_entry = quote.is_none() && walker.is_at_entry(offers.start);
    let expected = Place { walker: &walker, is_at_entry, ways_to: &ways_to }.expected();
    let outline = walker.clone().finish();
    let later = later_blocks(&walker, &outline, offset);
    let mut code = InCode { offers, walker: &walker, outline: &outline, later: &later, expected };
    match (quote, expected.labels) {
        (Some(quote), Some(table)) => {
            code.offers.start = quote + 1;
            code.labels(table, |label| Some(label.to_owned()));
        }
        (Some(quote), None) => paths::offer(offers, &walker, quote + 1, directive),
        (None, _) => code.complete(is_at_entry),
    }
}

/// The blocks that cannot be named here: the one that the cursor is in, and those below it. A macro can be used anywhere.
fn later_blocks<'a>(walker: &Walker<'a>, outline: &Outline, cursor: usize) -> FxHashSet<&'a str> {
    let blocks =
        outline.definitions.iter().filter(|own| matches!(own.kind, Kind::Switch | Kind::Produce | Kind::Graphics));
    let later = blocks.filter(|own| own.name.start > cursor && !walker.is_in_directive());
    later.map(|own| walker.text(&own.name)).chain(walker.defining()).collect()
}

/// Outside of comments and of paths.
struct InCode<'a, 'o> {
    offers: &'a mut Offers<'o>,
    /// It stands at the cursor.
    walker: &'a Walker<'a>,
    outline: &'a Outline,
    later: &'a FxHashSet<&'a str>,
    expected: Expected,
}

impl<'a, 'o: 'a> InCode<'a, 'o> {
    fn complete(&mut self, is_at_entry: bool) {
        let block = self.walker.context().block;
        if is_at_entry {
            self.entry();
            if !matches!(block, Block::Switch | Block::RandomSwitch | Block::Macro | Block::Other) {
                return self.own(&[Kind::Macro]);
            }
        } else if self.walker.follows_operand() {
            return self.units();
        } else if self.fixed_argument() {
            return self.own(&[Kind::Macro]);
        }
        self.what_fits();
        if self.expected.is_only_own || self.expected.is_quoted {
            self.locals();
            return self.own(&[Kind::Macro]);
        }
        self.any_value();
    }

    /// What a line of this block can start with.
    fn entry(&mut self) {
        let context = self.walker.context();
        if context.block == Block::Switch {
            self.fitting_constants();
        }
        self.offers.built_in(meaning::keys(context));
        match context.block {
            Block::Item => self.offers.words(IN_ITEMS, Icon::Keyword),
            Block::Statements | Block::Macro => {
                self.offers.words(KEYWORDS.into_iter().filter(|keyword| !IN_BLOCKS.contains(keyword)), Icon::Keyword);
                self.own(&[Kind::Parameter]);
            }
            Block::Header => self.offers.words(["param"], Icon::Keyword),
            Block::Callbacks => self.what_fits(),
            Block::Sprites => {
                self.own(&[Kind::Template]);
                self.offers.words(["recolour_sprite"], Icon::Keyword);
            }
            Block::TownNames => self.offers.words(["text", "town_names"], Icon::Keyword),
            _ => {}
        }
    }

    fn what_fits(&mut self) {
        self.offers.words(self.expected.is_string.then_some("string"), Icon::Keyword);
        // The author's sprites are likelier than any of the base set's.
        if self.expected.own == [Kind::SpriteSet] {
            self.own(self.expected.own);
        }
        self.fitting_constants();
        self.own(self.expected.own);
    }

    fn fitting_constants(&mut self) {
        let Expected { sort, labels, is_quoted, .. } = self.expected;
        if let Some(table) = labels {
            let is_name = |label: &str| tokens(label.as_bytes()).next() == Some((Token::Name, 0..label.len()));
            self.labels(table, |label| {
                if is_quoted { Some(format!("\"{label}\"")) } else { is_name(label).then(|| label.to_owned()) }
            });
        }
        let function = match sort {
            Some(Sort::Mask(_)) => "bitmask",
            Some(Sort::Date) => "date",
            _ => "",
        };
        self.offers.built_in(meaning::functions().filter(|known| known.name() == function));
        let Some(family) = sort.and_then(Sort::family) else { return };
        // A place for a mask gets whole masks before the bits for `bitmask`. A place for one member gets no mask.
        let mut members: Vec<_> =
            spec::all_constants().filter(|row| family.admits(row) && (!row.is_mask || function == "bitmask")).collect();
        members.sort_by_key(|row| (row.family != family, !row.is_mask));
        self.offers.built_in(members.into_iter().map(BuiltIn::Constant));
    }

    fn locals(&mut self) {
        let parameters = self.walker.locals().map(|local| self.walker.text(local));
        self.offers.words(parameters.chain(self.walker.loop_names()), Icon::Variable);
    }

    fn any_value(&mut self) {
        let context = self.walker.context();
        self.locals();
        if context.block == Block::Sprites {
            self.offers.choices(spec::SPRITE_FLAGS);
        }
        if matches!(context.block, Block::Switch | Block::RandomSwitch | Block::Callbacks) {
            self.offers.words(["return", meaning::FAILURE], Icon::Keyword);
        }
        self.own(NUMBERS);
        self.offers.built_in(meaning::variables(context));
        self.offers.words(["string", "param", "var"], Icon::Keyword);
        self.offers.built_in(meaning::functions());
        let others = self
            .definitions()
            .filter(|found| !matches!(found.kind(), Kind::String | Kind::Template | Kind::Label(Table::Badge)));
        self.offers.own(others);
        // A constant of another family is seldom right, so it is offered only once nothing else matches.
        if self.expected.sort.is_none() && self.expected.labels.is_none() || self.offers.is_empty() {
            self.offers.built_in(meaning::constants());
        } else {
            self.offers.is_incomplete = true;
        }
    }

    /// But for the blocks that cannot be used here.
    fn definitions(&self) -> impl Iterator<Item = Found<'a>> + use<'a, 'o> {
        let (Cursor { view, document, .. }, feature) = (self.offers.cursor, self.walker.context().feature);
        let is_foreign = move |found: &Found| found.feature().zip(feature).is_some_and(|(own, here)| own != here);
        let later = self.later;
        view.definitions(document, self.outline).filter(move |found| {
            found.kind().space() != Kind::Switch || !is_foreign(found) && !later.contains(found.name())
        })
    }

    /// First those above the cursor, the nearest first, since a block is mostly used right below itself.
    fn own(&mut self, kinds: &[Kind]) {
        let start = self.offers.start;
        let mut fitting: Vec<_> = self.definitions().filter(|found| kinds.contains(&found.kind())).collect();
        fitting.sort_by_key(|found| {
            let distance = if let Found::Typed(_, own) = found { start.checked_sub(own.name.start) } else { None };
            (kinds.iter().position(|&kind| kind == found.kind()), distance.unwrap_or(usize::MAX))
        });
        self.offers.own(fitting);
    }

    /// `spell` gives the text to offer for a label.
    fn labels(&mut self, table: Table, spell: impl Fn(&str) -> Option<String>) {
        let own: Vec<_> =
            self.definitions().filter(|found| found.kind() == Kind::Label(table)).map(Found::name).collect();
        for label in if own.is_empty() { table.info().defaults } else { &own }.iter().filter_map(|label| spell(label)) {
            self.offers.add(&label, Icon::Constant);
        }
    }

    /// After a property's value, only the units of what it measures.
    fn units(&mut self) {
        let walker = self.walker;
        let context = walker.context();
        let key = walker.first().map(|(_, key)| walker.text(key));
        let property = context.feature.zip(key).and_then(|(feature, key)| feature.any_property(key)?.first());
        let is_wanted = |unit: &&spec::Unit| match property.filter(|_| context.block == Block::Properties) {
            Some(property) => {
                property.quantity.is_some() && (unit.quantity.is_none() || unit.quantity == property.quantity)
            }
            None => walker.calls().is_empty() && !matches!(context.block, Block::Statements | Block::Item),
        };
        self.offers.words(spec::UNITS.iter().filter(is_wanted).map(|unit| unit.name), Icon::Unit);
    }

    /// Whether the cursor is where only a few words can stand.
    fn fixed_argument(&mut self) -> bool {
        use Token::*;
        let walker = self.walker;
        let context = walker.context();
        let Some(call) = walker.calls().last() else {
            let key = walker.first().map(|(_, key)| walker.text(key));
            let is_type = context.block == Block::Setting && key == Some("type");
            self.offers.words(["int", "bool"].into_iter().filter(|_| is_type), Icon::Keyword);
            return is_type;
        };
        match (call.head.0, call.argument) {
            (String, 0) => self.own(&[Kind::String]),
            (Item | Switch | RandomSwitch | DisableItem | Sort, 0) => {
                self.offers.words(Feature::ALL.map(|feature| feature.info().name), Icon::Constant)
            }
            (Switch, 1) => self.offers.words(meaning::SWITCH_SCOPES, Icon::Constant),
            (RandomSwitch, 1) => {
                let scopes = context.feature.iter().flat_map(|feature| feature.info().random_scopes);
                self.offers.words(scopes.map(|scope| scope.name), Icon::Constant)
            }
            (AlternativeSprites, 0) => self.own(&[Kind::SpriteSet, Kind::Replacement]),
            (AlternativeSprites | SpriteSet, 1) => self.offers.choices(spec::ZOOM_LEVELS),
            (AlternativeSprites | SpriteSet, 2) => self.offers.choices(spec::BIT_DEPTHS),
            (ReplaceNew, 0) => self.offers.words(spec::all_sprite_blocks().map(|block| block.name), Icon::Constant),
            (FontGlyph, 0) => self.offers.choices(spec::FONT_SIZES),
            (Error, 0) => self.offers.choices(spec::ERROR_SEVERITIES),
            (Error, 1) => {
                self.offers.choices(spec::ERROR_MESSAGES);
                self.offers.words(["string"], Icon::Keyword)
            }
            _ => return false,
        }
        true
    }
}
