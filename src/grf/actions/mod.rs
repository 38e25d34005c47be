//! From the bytes of pseudo-sprites to actions, in which every number knows its place.
//!
//! [`walk`] goes through a whole file. Decoding never fails: it gives what it could read, and the fault that stopped it.
//! [`encode`] goes the other way for Action 2.

mod decode;
pub mod encode;
mod groups;
mod info;
mod layouts;
pub mod mappings;
mod properties;
mod reader;
pub mod text;
mod walk;

pub use decode::{Decoded, LoadingStep, decode, decode_step, decode_with};
pub use groups::{Adjust, Case, Group, Production, Random, Switch, Term};
pub use info::{Node, NodeContent, trees};
pub use layouts::{Extras, LayoutSprite, Tile, TileLayout};
pub use mappings::Mappings;
pub use properties::{Assignment, Value, Values};
pub use reader::{Fault, FaultKind, Field, Selector, Text};
pub use walk::{Jump, Labels, Raw, Role, Step, is_base_set, walk, walk_with};

use crate::spec::{Operation, condition, parameter};

#[derive(Clone, Debug)]
pub enum Action<'a> {
    /// 00. `promised` is how many properties it says that it has.
    Properties {
        feature: Field,
        promised: Field,
        items: Field,
        first: Field,
        properties: Vec<Assignment<'a>>,
    },
    /// 01
    SpriteSets {
        feature: Field,
        first: u32,
        sets: Field,
        size: Field,
    },
    /// 02
    Group {
        feature: Field,
        id: Field,
        group: Group,
    },
    /// 03. Without ids it is for the feature as a whole. An override is for wagons behind the engines of the last one.
    Graphics {
        feature: Field,
        is_override: bool,
        ids: Vec<Field>,
        cargos: Vec<(Field, Field)>,
        default: Field,
    },
    /// 04. Generic strings have ids of their own; the others are the names of items.
    Strings {
        feature: Field,
        generic: bool,
        strings: Strings<'a>,
    },
    /// 05
    ReplaceAdded {
        kind: Field,
        count: Field,
        offset: Option<Field>,
    },
    /// 06
    Patch(Vec<Patch>),
    /// 07 and 09
    Skip(Skip),
    /// 08
    Identity {
        version: Field,
        id: Field,
        name: Text<'a>,
        description: Option<Text<'a>>,
    },
    /// 0A: runs of a count and a first sprite.
    ReplaceBase(Vec<(Field, Field)>),
    /// 0B
    Message(Message<'a>),
    /// 0C
    Comment(&'a [u8]),
    /// 0D
    Calculate(Calculation),
    /// 0E
    Deactivate(Vec<Field>),
    /// 0F. Only a style that players can choose has names, each with its language.
    TownNames {
        id: Field,
        names: Vec<(Field, Text<'a>)>,
        parts: Vec<NamePart<'a>>,
    },
    /// 10, and its comment.
    Label(Field, &'a [u8]),
    /// 11
    Sounds(Field),
    /// 12
    Glyphs(Vec<Glyphs>),
    /// 13
    Translations {
        grf: Field,
        strings: Strings<'a>,
    },
    /// 14, with each container before its contents.
    Info(Vec<Node<'a>>),
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Strings<'a> {
    pub language: Field,
    pub promised: Field,
    pub first: Field,
    pub texts: Vec<Text<'a>>,
}

/// Bytes of a parameter that go into the next sprite.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub parameter: Field,
    pub size: Field,
    /// They are added to what is there.
    pub adds: bool,
    pub offset: Field,
}

impl Patch {
    pub fn range(&self) -> std::ops::Range<usize> {
        self.offset.value as usize..(self.offset.value + self.size.value) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Skip {
    /// Action 9, which also counts while the game first goes through the file.
    pub early: bool,
    pub parameter: Field,
    pub size: Field,
    pub condition: Field,
    pub value: Field,
    pub mask: Option<Field>,
    /// A label if there is one of this number; else a count of sprites, where 0 is all.
    pub target: Field,
}

impl Skip {
    /// Whether it tests what has become of another NewGRF.
    pub fn is_about_grf(&self) -> bool {
        (condition::GRF_ACTIVE..=condition::GRF_NEVER_ACTIVE).contains(&self.condition.byte())
    }

    /// Whether it tests for the label of a cargo or a track type, and reads no parameter.
    pub fn is_about_label(&self) -> bool {
        condition::label_test(self.condition.byte()).is_some()
    }
}

#[derive(Clone, Debug)]
pub struct Message<'a> {
    pub severity: Field,
    /// It is also shown while the game first goes through the file.
    pub early: bool,
    pub language: Field,
    /// One of the game's messages, or FF for `text`.
    pub kind: Field,
    pub text: Option<Text<'a>>,
    pub data: Option<Text<'a>>,
    pub parameters: Vec<Field>,
}

#[derive(Clone, Copy, Debug)]
pub struct Calculation {
    pub target: Field,
    pub operation: Field,
    /// It does nothing if the target has a value.
    pub only_if_unset: bool,
    pub sources: [Field; 2],
    pub data: Option<Field>,
}

impl Calculation {
    /// Whether it asks the game or another NewGRF for something, which its data name.
    pub fn is_special(&self) -> bool {
        self.sources[1].byte() == parameter::SPECIAL
    }

    /// The sources that it looks at.
    pub fn read(&self) -> &[Field] {
        let is_copy = Operation::from_number(self.operation.value) == Some(Operation::Assign) && !self.is_special();
        &self.sources[..if is_copy { 1 } else { 2 }]
    }
}

#[derive(Clone, Debug)]
pub struct NamePart<'a> {
    pub count: Field,
    pub first_bit: Field,
    pub bits: Field,
    /// Each with its probability.
    pub choices: Vec<(Field, NameChoice<'a>)>,
}

#[derive(Clone, Copy, Debug)]
pub enum NameChoice<'a> {
    Text(Text<'a>),
    /// The id of an earlier Action F.
    Other(Field),
}

#[derive(Clone, Copy, Debug)]
pub struct Glyphs {
    pub font: Field,
    pub count: Field,
    pub first: Field,
}

impl Action<'_> {
    /// The numbers that tell how many sprites or sounds follow it.
    fn sprite_counts(&self) -> impl Iterator<Item = Field> {
        let (own, base, glyphs): (_, &[(Field, Field)], &[Glyphs]) = match self {
            Action::SpriteSets { sets, size, .. } => ([Some(*sets), Some(*size)], &[], &[]),
            Action::ReplaceAdded { count, .. } | Action::Sounds(count) => ([Some(*count), None], &[], &[]),
            Action::ReplaceBase(runs) => ([None; 2], runs, &[]),
            Action::Glyphs(runs) => ([None; 2], &[], runs),
            _ => ([None; 2], &[], &[]),
        };
        own.into_iter().flatten().chain(base.iter().map(|run| run.0)).chain(glyphs.iter().map(|run| run.count))
    }

    /// How many of the following records are its sprites or sounds.
    #[inline]
    pub fn followers(&self) -> usize {
        let counts = || self.sprite_counts().map(|count| count.value as usize);
        match self {
            Action::SpriteSets { .. } => counts().product(),
            Action::ReplaceAdded { .. } | Action::Sounds(_) | Action::ReplaceBase(_) | Action::Glyphs(_) => {
                counts().sum()
            }
            _ => 0,
        }
    }
}
