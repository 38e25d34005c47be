//! Action 4, and the ids of strings.

use super::Lowerer;
use super::lifting::Limit;
use super::output::{Action, Skip};
use crate::lang::{Argument, Call, Text};
use crate::nml::model::{Node, NodeId, Value};
use crate::source::Span;
use crate::spec::{DEFAULT_LANGUAGE, Departure, Feature, StringRange};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// In a language byte: the id is a word that does not name an item.
pub const GENERIC: u8 = 0x80;

/// What gets an id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    range: StringRange,
    feature: Feature,
    pub call: Call,
    /// A string with a literal among its arguments gets an id for each place that it is written in.
    place: Option<NodeId>,
}

/// What the id of a string is wanted for.
#[derive(Clone, Copy)]
pub enum Use {
    /// Any id will do.
    Id,
    /// A callback's result.
    Result,
    /// The source computes with it.
    Number,
}

#[derive(Default)]
pub struct Strings {
    /// How many of its range came before each.
    indices: FxHashMap<Key, usize>,
    /// Each use of the range for callbacks, with the string's index.
    pub uses: Vec<(usize, Value, Use)>,
    counts: [usize; 2],
    /// Each with the first place that uses it.
    texts: Vec<(u16, Feature, Text, Span)>,
    /// The index of the action after Action 8.
    pub place: Option<usize>,
}

impl Strings {
    pub fn count(&self, range: StringRange) -> usize {
        self.counts[range as usize]
    }

    /// By their indices.
    pub fn callback_keys(&self) -> Vec<&Key> {
        let mut keys: Vec<_> = self.indices.keys().filter(|key| key.range == StringRange::Callback).collect();
        keys.sort_unstable_by_key(|&key| self.indices[key]);
        keys
    }
}

/// In the order of handing out. The oldest games know only the first.
fn blocks(range: StringRange) -> &'static [RangeInclusive<u16>] {
    match range {
        StringRange::Callback => &[0xD000..=0xD3FF; 1],
        // The game loads nothing of an action that reaches FFFF.
        StringRange::Persistent => &[0xDC00..=0xDFFF, 0xD800..=0xDBFF, 0xE000..=0xFFFE],
    }
}

/// When the large range is full, it goes on with the ids that callbacks leave, from the top down.
fn id_at(range: StringRange, index: usize) -> u16 {
    let ids = |range| blocks(range).iter().flat_map(Clone::clone);
    ids(range).chain(ids(StringRange::Callback).rev()).nth(index).unwrap_or(0)
}

pub fn room(range: StringRange) -> usize {
    blocks(range).iter().map(|block| block.len()).sum()
}

pub fn range_name(range: StringRange) -> &'static str {
    match range {
        StringRange::Callback => "strings that callbacks return (D0xx)",
        StringRange::Persistent => "strings in properties and registers (DCxx)",
    }
}

fn has_literal(call: &Call) -> bool {
    call.arguments.iter().any(|argument| match argument {
        Argument::Number(_) => false,
        Argument::Literal(_) => true,
        Argument::String(inner) => has_literal(inner),
    })
}

impl Lowerer<'_> {
    /// `None` after an error.
    pub fn string_call(&mut self, value: Value) -> Option<Call> {
        let Some(Node::String { name, id, arguments, span }) = self.values.node(value) else {
            if value != Value::Invalid {
                self.report.error("wrong-type", "expected `string(NAME)`, from the language files");
            }
            return None;
        };
        let Some(string) = id else {
            let (name, languages) = (&self.names[name], self.languages);
            let is_early = self.report.diagnostics.0.len() < 100;
            let error = self.report.diagnostics.error(
                "unknown-string",
                span,
                format!("the default language has no string `{name}`"),
            );
            match languages.missing_default() {
                Some(path) => error.note(format!("there is no file {}", path.display())),
                None => {
                    error.suggest(name, languages.strings().filter(|_| is_early).map(|other| languages.name(other)))
                }
            };
            return None;
        };
        let each = arguments.ids().map(|argument| match self.values.lists[argument] {
            Value::Int(number) => Some(Argument::Number(number)),
            Value::Text(text) => Some(Argument::Literal(self.values.texts[text].to_owned())),
            Value::Invalid => None,
            inner if matches!(self.values.node(inner), Some(Node::String { .. })) => {
                self.string_call(inner).map(Argument::String)
            }
            _ => {
                self.report
                    .diagnostics
                    .error("not-constant", span, "the arguments of a string must be whole constants or strings")
                    .note("a value that changes goes on the text stack, in registers 256 and up");
                None
            }
        });
        Some(Call { string, arguments: each.collect::<Option<_>>()? })
    }

    pub fn rendered<T>(&mut self, value: Value, result: Result<T, String>) -> Option<T> {
        self.report.diagnostics.accept(result, "bad-string", self.string_span(value))
    }

    fn string_span(&self, value: Value) -> Span {
        if let Some(Node::String { span, .. }) = self.values.node(value) { span } else { self.report.at }
    }

    /// A string in every language that has its own words for it.
    pub fn text(&mut self, value: Value) -> Option<Text> {
        let call = self.string_call(value)?;
        self.in_all_languages(value, &call)
    }

    fn in_all_languages(&mut self, value: Value, call: &Call) -> Option<Text> {
        let text = self.rendered(value, self.languages.render(call))?;
        if let Some(Node::String { span, .. }) = self.values.node(value).filter(|_| text.has_other_plural) {
            self.report.departures.push((Departure::Plural, span));
        }
        Some(text)
    }

    /// `None` after an error.
    pub fn string_key(&mut self, feature: Feature, range: StringRange, value: Value) -> Option<Key> {
        let (Some(call), Value::Node(node)) = (self.string_call(value), value) else { return None };
        Some(Key { range, feature, place: has_literal(&call).then_some(node), call })
    }

    /// An id of this range, or of the large one if others need it more.
    pub fn string_id(&mut self, feature: Feature, range: StringRange, value: Value) -> u16 {
        self.string_id_for(Use::Id, feature, range, value)
    }

    pub fn string_id_for(&mut self, used: Use, feature: Feature, range: StringRange, value: Value) -> u16 {
        let Some(mut key) = self.string_key(feature, range, value) else { return 0 };
        if self.plan.far_texts.contains(&key) {
            key.range = StringRange::Persistent;
        }
        let range = key.range;
        let index = self.strings.indices.get(&key).copied().unwrap_or_else(|| {
            let text = self.in_all_languages(value, &key.call);
            let index = self.add_string(feature, range, text, self.string_span(value));
            self.strings.indices.insert(key, index);
            index
        });
        self.strings.uses.extend((range == StringRange::Callback).then_some((index, value, used)));
        id_at(range, index)
    }

    /// The id of a string that is the compiler's own.
    pub fn own_callback_string(&mut self, text: Text) -> u16 {
        let range = StringRange::Callback;
        id_at(range, self.add_string(Feature::Trains, range, Some(text), self.report.at))
    }

    /// Gives the string's index in its range.
    fn add_string(&mut self, feature: Feature, range: StringRange, text: Option<Text>, span: Span) -> usize {
        let index = self.strings.count(range);
        self.strings.counts[range as usize] += 1;
        let all = room(StringRange::Callback) + room(StringRange::Persistent);
        if self.strings.counts.iter().sum::<usize>() == all + 1 {
            self.report
                .error("limit", format!("the game has {all} ids for strings, and they are all taken"))
                .note("a string takes an id for each different list of arguments");
        }
        if index == room(range) {
            self.fill_range(range);
        }
        self.strings.texts.extend(text.map(|text| (id_at(range, index), feature, text, span)));
        index
    }

    #[cold]
    fn fill_range(&mut self, range: StringRange) {
        match range {
            StringRange::Persistent => self.report.pass(Limit::OtherStrings, self.report.at),
            StringRange::Callback if !self.plan.is_frugal => self.report.pass(Limit::Strings, self.report.at),
            StringRange::Callback => {
                let room = room(range);
                self.report
                    .error("limit", format!("more than {room} strings are used in calculations, and the game has no more ids for such strings"))
                    .note("a string needs no such id if it is only a callback's result, or goes straight into `STORE_TEMP`");
            }
        }
    }

    /// Gives a string straight to an id, in each language. `id` holds the id's bytes.
    pub fn name(&mut self, feature: Feature, flags: u8, id: &[u8], value: Value) {
        let Some(Text { default, mut translations, .. }) = self.text(value) else { return };
        translations.sort_by_key(|&(language, _)| language);
        for (language, text) in [(DEFAULT_LANGUAGE, default)].into_iter().chain(translations) {
            let mut draft = self.out.draft(&[0x04, feature.number(), language | flags, 1]);
            draft.all(id).text(&text);
            self.emit(draft, Skip::BY_7);
        }
    }

    /// The grammar of each language, and all strings that have ids, go right after Action 8.
    pub fn insert_language_actions(&mut self) {
        let Some(place) = self.strings.place else { return };
        self.report.at = Span::NONE;
        let ((), actions): (_, Vec<Action>) = self.detached(|lowerer| {
            for (language, properties) in lowerer.languages.grammars() {
                let mut draft = lowerer.out.action_0(Feature::Globals, properties.len() as u8, 1, language.into());
                for (number, value) in properties.iter() {
                    draft.byte(*number).all(value);
                }
                lowerer.emit(draft, Skip::EITHER);
            }
            lowerer.emit_texts();
        });
        self.out.actions.splice(place..place, actions);
    }

    fn emit_texts(&mut self) {
        let strings = std::mem::take(&mut self.strings.texts);
        let mut texts = Vec::new();
        for (id, feature, text, span) in &strings {
            texts.push((None, *id, *feature, &text.default[..], *span));
            texts.extend(
                text.translations.iter().map(|(language, text)| (Some(*language), *id, *feature, &text[..], *span)),
            );
        }
        texts.sort_by_key(|&(language, id, ..)| (language, id));
        let runs = texts.chunk_by(|one, next| (one.0, u32::from(one.1) + 1, one.2) == (next.0, next.1.into(), next.2));
        for run in runs.flat_map(|run| run.chunks(0xFF)) {
            let (language, first, feature, _, span) = run[0];
            self.report.at = span;
            let mut draft = self.out.draft(&[
                0x04,
                feature.number(),
                language.unwrap_or(DEFAULT_LANGUAGE) | GENERIC,
                run.len() as u8,
            ]);
            draft.word(first);
            for &(.., text, span) in run {
                draft.place(span).text(text);
            }
            self.emit(draft, Skip::BY_7);
        }
    }
}
