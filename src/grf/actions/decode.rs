//! One pseudo-sprite to one action, read as the game reads it.

use super::mappings::NO_MAPPINGS;
use super::reader::{Reader, patched_bytes};
use super::*;
use crate::spec::{DEFAULT_LANGUAGE, Feature, ORIGINAL_STRINGS, condition};

#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    /// After a fault, its numbers from there on are zero and its lists are short.
    pub action: Action<'a>,
    /// How many bytes were read. The game ignores any others.
    pub length: usize,
    pub fault: Option<Fault>,
    /// An Action 6 writes to a count or a type, so the game may read the sprite in another way.
    pub uncertain: bool,
}

impl Decoded<'_> {
    /// Whether a 00 in the argument of a code has ended one of its strings, as it does in OpenTTD but not in TTDPatch.
    pub fn has_cut_string(&self) -> bool {
        let (Action::Strings { strings, .. } | Action::Translations { strings, .. }) = &self.action else {
            return false;
        };
        strings
            .texts
            .iter()
            .any(|string| text::pieces(string.bytes).any(|(_, piece)| matches!(piece, text::Piece::Cut(_))))
    }
}

pub enum LoadingStep {
    Skip(Skip),
    Calculate(Calculation),
}

/// As plain OpenTTD reads it. `version` is Action 8's, and `patches` are those of an Action 6 just before.
pub fn decode<'a>(bytes: &'a [u8], version: u8, patches: &[Patch]) -> Decoded<'a> {
    decode_with(bytes, version, patches, &NO_MAPPINGS)
}

/// An Action 7, 9 or D without a fault, and otherwise `None`. These are half of a large file and the game reads them in
/// each of its passes, so they have a way that is quicker than [`decode`].
#[inline]
pub fn decode_step(bytes: &[u8]) -> Option<LoadingStep> {
    let mut reader = Reader::new(bytes, &[], &NO_MAPPINGS);
    let step = match reader.byte("the action").value {
        number @ (0x07 | 0x09) => LoadingStep::Skip(reader.skip(number == 0x09)),
        0x0D => LoadingStep::Calculate(reader.calculation()),
        _ => return None,
    };
    reader.is_sound().then_some(step)
}

/// As JGR's patchpack reads it in a file with these mappings.
pub fn decode_with<'a>(bytes: &'a [u8], version: u8, patches: &[Patch], mappings: &Mappings) -> Decoded<'a> {
    let patched = patched_bytes(patches, bytes.len());
    let mut reader = Reader::new(bytes, &patched, mappings);
    let action = reader.action(version);
    reader.uncertain |= !patched.is_empty() && action.sprite_counts().any(|count| count.patched);
    Decoded { action, length: reader.at, fault: reader.fault, uncertain: reader.uncertain }
}

impl<'a> Reader<'a, '_> {
    fn action(&mut self, version: u8) -> Action<'a> {
        let number = self.shape("the action");
        match number.value {
            0x00 => self.properties(),
            0x01 => self.sprite_sets(),
            0x02 => self.group(),
            0x03 => self.graphics(),
            0x04 => self.item_strings(),
            0x05 => {
                let (kind, has_offset) = self.shape("the type of sprites").split_flag();
                let count = self.extended("the number of sprites");
                Action::ReplaceAdded { kind, count, offset: has_offset.then(|| self.extended("the offset")) }
            }
            0x06 => Action::Patch(self.until(Self::patch)),
            0x07 | 0x09 => Action::Skip(self.skip(number.value == 0x09)),
            0x08 => Action::Identity {
                version: self.byte("the GRF version"),
                id: self.dword("the NewGRF's id"),
                name: self.text("the name"),
                description: self.optional_text(),
            },
            0x0A => Action::ReplaceBase(self.counted("the number of runs", |reader| {
                (reader.byte("the number of sprites"), reader.word("the first sprite"))
            })),
            0x0B => Action::Message(self.message()),
            0x0C => Action::Comment(self.rest()),
            0x0D => Action::Calculate(self.calculation()),
            0x0E => Action::Deactivate(self.counted("the number of NewGRFs", |reader| reader.dword("a NewGRF's id"))),
            0x0F => self.town_names(),
            0x10 => Action::Label(self.byte("the label"), self.rest()),
            0x11 => Action::Sounds(self.word("the number of sounds")),
            0x12 => Action::Glyphs(self.counted("the number of runs", |reader| Glyphs {
                font: reader.byte("the font"),
                count: reader.byte("the number of glyphs"),
                first: reader.word("the first character"),
            })),
            0x13 => {
                let (grf, implied) = (self.dword("the NewGRF's id"), DEFAULT_LANGUAGE.into());
                let language =
                    if version >= 8 { self.byte("the language") } else { Field { value: implied, ..number } };
                let (promised, first) = (self.shape("the number of strings"), self.word("the first id"));
                Action::Translations { grf, strings: self.strings(language, promised, first) }
            }
            0x14 => Action::Info(self.nodes()),
            _ => {
                self.fail(FaultKind::Unknown(Selector::Action), number);
                Action::Unknown
            }
        }
    }

    pub(super) fn feature(&mut self) -> Field {
        let feature = self.shape("the feature");
        let feature = self.as_mapped(feature);
        if feature.feature().is_none() {
            self.fail(FaultKind::Unknown(Selector::Feature), feature);
        }
        feature
    }

    #[inline]
    fn as_mapped(&self, written: Field) -> Field {
        let meant = self.mappings.feature(written.byte()).filter(|&meant| Some(meant) != written.feature());
        meant.map_or(written, |meant| written.mapped_to(meant as usize))
    }

    fn sprite_sets(&mut self) -> Action<'a> {
        // The sprites of an unknown feature are still counted.
        let (feature, mut first, mut sets) = (self.byte("the feature"), 0, self.byte("the number of sets"));
        if sets.value == 0 && self.left() >= 3 {
            first = self.extended("the first set").value;
            sets = self.extended("the number of sets");
        }
        Action::SpriteSets {
            feature: self.as_mapped(feature),
            first,
            sets,
            size: self.extended("the number of sprites in a set"),
        }
    }

    fn graphics(&mut self) -> Action<'a> {
        let (feature, count) = (self.feature(), self.shape("the number of ids"));
        let is_vehicle = feature.feature().is_some_and(Feature::is_vehicle);
        let (count, is_override) = if is_vehicle { count.split_flag() } else { (count, false) };
        let ids = self.list(count.value, |reader| reader.extended("an id"));
        let cargos = self.shape("the number of cargos").value;
        // For a whole feature the game reads no cargos, whatever their number.
        let cargos = if count.value == 0 && !is_override { 0 } else { cargos };
        let cargos = self.list(cargos, |reader| (reader.byte("a cargo"), reader.word("a cargo's Action 2")));
        Action::Graphics { feature, is_override, ids, cargos, default: self.word("the default Action 2") }
    }

    fn item_strings(&mut self) -> Action<'a> {
        let feature = if self.peek() == Some(ORIGINAL_STRINGS) { self.byte("the feature") } else { self.feature() };
        let (language, generic) = self.shape("the language").split_flag();
        let promised = self.shape("the number of strings");
        let first = match feature.feature() {
            _ if generic => self.word("the first id"),
            Some(feature) if feature.is_vehicle() || feature == Feature::Badges => self.extended("the first id"),
            _ => self.byte("the first id"),
        };
        Action::Strings { feature, generic, strings: self.strings(language, promised, first) }
    }

    fn strings(&mut self, language: Field, promised: Field, first: Field) -> Strings<'a> {
        Strings { language, promised, first, texts: (0..promised.value).map_while(|_| self.optional_text()).collect() }
    }

    fn patch(&mut self) -> Option<Patch> {
        let parameter = Some(self.byte("the closing FF")).filter(|parameter| parameter.value != 0xFF)?;
        let (size, adds) = self.byte("the number of bytes").split_flag();
        Some(Patch { parameter, size, adds, offset: self.extended("the offset") })
    }

    #[inline(always)]
    fn calculation(&mut self) -> Calculation {
        let (target, (operation, only_if_unset)) = (self.byte("the target"), self.byte("the operation").split_flag());
        let sources = [self.byte("the first source"), self.byte("the second source")];
        let data = (self.left() >= 4).then(|| self.dword("the data"));
        Calculation { target, operation, only_if_unset, sources, data }
    }

    #[inline(always)]
    fn skip(&mut self, early: bool) -> Skip {
        let (parameter, size, condition) =
            (self.byte("the parameter"), self.shape("the size"), self.shape("the condition"));
        let width = match size.byte() {
            _ if condition.byte() <= condition::BIT_CLEAR => 1,
            width @ (1 | 2 | 4 | 8) => width,
            _ => {
                self.fail(FaultKind::Unknown(Selector::ValueSize), size);
                0
            }
        };
        let value = self.number(width.min(4), "the value");
        let mask = (width == 8).then(|| self.dword("the mask"));
        Skip { early, parameter, size, condition, value, mask, target: self.byte("the number of sprites to skip") }
    }

    fn message(&mut self) -> Message<'a> {
        let (severity, early) = self.byte("the severity").split_flag();
        let (language, kind) = (self.byte("the language"), self.shape("the message's number"));
        let text = if kind.value == 0xFF { self.optional_text() } else { None };
        let data = self.optional_text();
        let parameters = self.list(self.left().min(2) as u32, |reader| reader.byte("a parameter"));
        Message { severity, early, language, kind, text, data, parameters }
    }

    fn town_names(&mut self) -> Action<'a> {
        let (id, is_style) = self.shape("the id").split_flag();
        // The first language may be 0, which after that ends the list.
        let mut first = true;
        let names = self.until(|reader| {
            let language = is_style.then(|| reader.byte("a language, or the 00 after the last"))?;
            (std::mem::take(&mut first) || language.value != 0)
                .then(|| (language.split_flag().0, reader.text("the style's name")))
        });
        let parts = self.counted("the number of parts", |reader| {
            let count = reader.shape("the number of texts");
            let (first_bit, bits) = (reader.byte("the first random bit"), reader.byte("the number of random bits"));
            let choices = reader.list(count.value, |reader| match reader.byte("a probability").split_flag() {
                (probability, true) => (probability, NameChoice::Other(reader.byte("the id of other town names"))),
                (probability, false) => (probability, NameChoice::Text(reader.text("a text"))),
            });
            NamePart { count, first_bit, bits, choices }
        });
        Action::TownNames { id, names, parts }
    }
}
