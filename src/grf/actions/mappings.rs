//! What a file's Action 14s tell JGR's patchpack: its feature tests, and the numbers that it gives to named things.

use super::{Action, Field, Node, NodeContent, Raw, Text, decode, trees};
use crate::spec::patchpack::{MAPPING_BITS, TEST_BITS, TEST_VALUES, test};
use crate::spec::{Feature, Property, SpriteBlock, all_sprite_blocks};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The default has none, and so reads a file as plain OpenTTD does.
#[derive(Clone, Debug, Default)]
pub struct Mappings {
    /// In the order of the file.
    pub all: Vec<Mapping>,
    /// The index of the one that counts for each subject.
    by_subject: FxHashMap<Subject, usize>,
    /// The same by a variable, and the bit or the value that tells of success there.
    by_answer: FxHashMap<(u8, u32), usize>,
    has_signal_graphics: bool,
    has_extended_groups: bool,
}

pub(super) static NO_MAPPINGS: Mappings = Mappings {
    all: Vec::new(),
    by_subject: FxHashMap::with_hasher(rustc_hash::FxBuildHasher),
    by_answer: FxHashMap::with_hasher(rustc_hash::FxBuildHasher),
    has_signal_graphics: false,
    has_extended_groups: false,
};

/// One container of an Action 14.
#[derive(Clone, Debug)]
pub struct Mapping {
    pub record: usize,
    pub name: String,
    pub name_bytes: Range<usize>,
    pub subject: Subject,
    /// The bit of a variable that is set if the patchpack knows the name.
    pub bit: Option<u8>,
    /// The value that an Action 7 or 9 can then find.
    pub value: Option<u32>,
    /// What an unknown name does: 0 is nothing, 1 is an error where it is used, and 2 is an error at once.
    pub fallback: u8,
    /// For a variable, what is read in place of the written term.
    pub reading: Reading,
}

/// What a name is given to. A feature is `None` if its own number is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// With the least and the most version.
    Test([u16; 2]),
    Feature(u8),
    Property(Option<Feature>, u8),
    /// With the shift and the mask of the terms that stand for it.
    Variable(Option<Feature>, u8, u32),
    Sprites(u8),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub shift: u8,
    pub mask: u32,
    pub parameter: u32,
}

impl Node<'_> {
    /// Whether it is the container of a test or a mapping.
    pub fn is_mapping(&self) -> bool {
        let is_container = self.depth == 0 && matches!(self.content, NodeContent::Container);
        is_container && [b"FTST", b"FIDM", b"A0PM", b"A2VM", b"A5TM"].contains(&&self.id.value.to_le_bytes())
    }
}

/// The nodes inside one container.
struct Contents<'n, 'a>(&'n [Node<'a>]);

impl<'a> Contents<'_, 'a> {
    /// A later node replaces an earlier one.
    fn named(&self, id: &[u8; 4]) -> impl Iterator<Item = NodeContent<'a>> {
        let is_meant = move |node: &&Node| node.depth == 1 && node.id.value.to_le_bytes() == *id;
        self.0.iter().rev().filter(is_meant).map(|node| node.content)
    }

    fn name(&self) -> Option<Text<'a>> {
        self.named(b"NAME").find_map(|content| if let NodeContent::Text(_, text) = content { Some(text) } else { None })
    }

    /// The patchpack ignores data of another size.
    fn data<const SIZE: usize>(&self, id: &[u8; 4]) -> Option<[u8; SIZE]> {
        self.named(id).find_map(|content| match content {
            NodeContent::Binary(_, data) => data.try_into().ok(),
            _ => None,
        })
    }

    fn byte(&self, id: &[u8; 4]) -> Option<u8> {
        self.data(id).map(u8::from_le_bytes)
    }

    fn word(&self, id: &[u8; 4]) -> Option<u16> {
        self.data(id).map(u16::from_le_bytes)
    }

    fn dword(&self, id: &[u8; 4]) -> Option<u32> {
        self.data(id).map(u32::from_le_bytes)
    }
}

impl Mappings {
    /// The patchpack reads them in its first pass through a file, so each holds for the whole file.
    pub fn read(records: &[Raw]) -> Mappings {
        let mut mappings = Mappings::default();
        for (record, raw) in records.iter().enumerate() {
            match *raw {
                Raw::Pseudo(bytes @ [0x14, ..]) => {
                    let Action::Info(nodes) = decode(bytes, 0, &[]).action else { continue };
                    for tree in trees(&nodes).filter(|tree| tree[0].is_mapping()) {
                        mappings.add(record, tree[0].id, &Contents(&tree[1..]));
                    }
                }
                // These are the one addition that needs no Action 14.
                Raw::Pseudo(&[0x02, feature, _, ..0x80, _, ..]) if feature == Feature::Signals.number() => {
                    mappings.has_signal_graphics = true
                }
                _ => {}
            }
        }
        mappings
    }

    /// Leaves out one that lacks a part, as the patchpack does.
    fn add(&mut self, record: usize, id: Field, contents: &Contents) -> Option<()> {
        let feature = || contents.byte(b"FEAT").map(|number| self.feature(number));
        let (byte, dword) = (|id| contents.byte(id).unwrap_or(0), |id| contents.dword(id).unwrap_or(0));
        let subject = match &id.value.to_le_bytes() {
            b"FTST" => Subject::Test([contents.word(b"MINV").unwrap_or(1), contents.word(b"MAXV").unwrap_or(u16::MAX)]),
            b"FIDM" => Subject::Feature(contents.byte(b"FTID")?),
            b"A0PM" => Subject::Property(feature()?, contents.byte(b"PROP")?),
            b"A2VM" => Subject::Variable(feature()?, byte(b"RSFT"), dword(b"RMSK")),
            _ => Subject::Sprites(contents.byte(b"TYPE")?),
        };
        let (text, is_test) = (contents.name()?, matches!(subject, Subject::Test(_)));
        let name = String::from_utf8_lossy(text.bytes).into_owned();
        self.has_extended_groups |= is_test && name == test::EXTENDED_GROUPS;
        if matches!(subject, Subject::Variable(..)) {
            self.by_subject.entry(subject).or_insert(self.all.len());
        } else {
            self.by_subject.insert(subject, self.all.len());
        }
        let (bit, value) = (contents.byte(if is_test { b"SETP" } else { b"SETT" }), contents.dword(b"SVAL"));
        let bits = if is_test { TEST_BITS } else { MAPPING_BITS };
        let answers = [bit.map(|bit| (bits, bit.into())), value.map(|value| (TEST_VALUES, value))];
        self.by_answer.extend(answers.into_iter().flatten().map(|answer| (answer, self.all.len())));
        self.all.push(Mapping {
            record,
            name,
            name_bytes: text.range(),
            subject,
            bit,
            value,
            fallback: byte(b"FLBK"),
            reading: Reading { shift: byte(b"VSFT") & 0x1F, mask: dword(b"VMSK"), parameter: dword(b"VPRM") },
        });
        Some(())
    }

    /// Whether the file has anything that only the patchpack reads.
    pub fn is_for_patchpack(&self) -> bool {
        !self.all.is_empty() || self.has_signal_graphics
    }

    /// Whether the file has asked for Action 2s of type 87.
    pub(super) fn has_extended_groups(&self) -> bool {
        self.has_extended_groups
    }

    /// An index of `all`.
    pub fn index_of(&self, subject: Subject) -> Option<usize> {
        if self.all.is_empty() { None } else { self.by_subject.get(&subject).copied() }
    }

    pub fn of(&self, subject: Subject) -> Option<&Mapping> {
        self.index_of(subject).map(|index| &self.all[index])
    }

    /// The index of the one that sets this bit of a variable, or that gives it this value.
    pub fn answering(&self, variable: u8, number: u32) -> Option<usize> {
        self.by_answer.get(&(variable, number)).copied()
    }

    /// The feature that this file means by a number.
    #[inline]
    pub fn feature(&self, number: u8) -> Option<Feature> {
        self.of(Subject::Feature(number)).and_then(Mapping::feature).or(Feature::from_number(number))
    }

    pub fn property(&self, feature: Feature, number: u8) -> Option<&Mapping> {
        self.of(Subject::Property(Some(feature), number))
    }
}

/// These three give `None` if the patchpack has nothing of that kind by the mapping's name.
impl Mapping {
    pub fn feature(&self) -> Option<Feature> {
        Feature::ALL.into_iter().find(|feature| feature.mapped_name() == Some(&self.name))
    }

    pub fn property(&self) -> Option<&'static Property> {
        let Subject::Property(feature, _) = self.subject else { return None };
        feature?.mapped_properties().find(|(name, _)| *name == self.name).map(|(_, row)| row)
    }

    pub fn sprites(&self) -> Option<&'static SpriteBlock> {
        all_sprite_blocks().find(|block| block.mapped == Some(&self.name))
    }
}
