//! The named blocks that a `graphics` block leads to: each that is used becomes an Action 2.

use super::{Located, SpritesId, Value};
use crate::nml::syntax::tree::Name;
use crate::source::{Id, List, Span};
use crate::spec::patchpack::Relative;
use crate::spec::{Family, Feature, RandomScope, Scope};

pub type BlockId = Id<Block>;

#[derive(Clone, Debug)]
pub struct Block {
    pub name: Name,
    pub kind: BlockKind,
    /// The blocks that it names, in order. All but sprite sets are defined before it.
    pub references: List<BlockId>,
    /// The features whose graphics blocks lead here. An unused block has none, and is not written.
    pub users: Features,
    /// Whether it, or a block that it leads to, stores anything.
    pub stores: bool,
    /// Whether it is, or can lead to, graphics or a `produce`.
    pub draws: bool,
}

#[derive(Clone, Debug)]
pub enum BlockKind {
    SpriteSet(SpritesId),
    SpriteGroup(List<View>),
    /// Names mean different things to different features, so there is one for each user but stations.
    SpriteLayout {
        parameters: usize,
        by_feature: Vec<(Feature, Layout)>,
    },
    Switch(Switch),
    RandomSwitch(Box<RandomSwitch>),
    Produce(Box<Produce>),
    /// An Action 2 in an `nfo` block, which is written along with that.
    Nfo(Feature),
    /// Its header has an error.
    Invalid,
}

impl BlockKind {
    pub fn keyword(&self) -> &'static str {
        match self {
            BlockKind::SpriteSet(_) => "spriteset",
            BlockKind::SpriteGroup(_) => "spritegroup",
            BlockKind::SpriteLayout { .. } => "spritelayout",
            BlockKind::Switch(_) => "switch",
            BlockKind::RandomSwitch(_) => "random_switch",
            BlockKind::Produce(_) => "produce",
            BlockKind::Nfo(_) => "nfo",
            BlockKind::Invalid => "block",
        }
    }

    /// The feature that it is written for, if it says.
    pub fn feature(&self) -> Option<Feature> {
        match self {
            BlockKind::Switch(switch) => Some(switch.feature),
            BlockKind::RandomSwitch(random) => Some(random.feature),
            BlockKind::Produce(_) => Some(Feature::Industries),
            BlockKind::Nfo(feature) => Some(*feature),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    pub fn insert(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u8;
    }

    pub fn contains(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = Feature> {
        std::iter::from_fn(move || {
            let lowest = *Feature::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

/// A named argument of a procedure or a layout.
#[derive(Clone, Copy, Debug)]
pub struct Parameter(pub Name);

/// One line of a sprite group.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub name: Name,
    pub sets: List<BlockId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub feature: Feature,
    pub scope: Scope,
    pub of_parent: bool,
    /// In JGR's patchpack, the vehicle that it looks at. It then counts as `of_parent` too, for not being this one.
    pub relative: Option<Relative>,
    pub parameters: List<Parameter>,
    pub value: Located,
    /// Empty also where every range would give the default.
    pub ranges: List<Range>,
    pub default: Option<Outcome>,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: Value,
    pub high: Value,
    /// Of the bounds.
    pub span: Span,
    pub outcome: Outcome,
}

impl Range {
    /// From a negative number to one that is not. The game compares without a sign, so it takes two ranges.
    pub fn crosses_zero(&self) -> bool {
        matches!((self.low, self.high), (Value::Int(..0), Value::Int(0..)))
    }

    /// Up to a number with bit 31 set, as in `1..0xFFFFFFFF`. It is in order only without a sign.
    pub fn passes_the_sign(&self) -> bool {
        matches!((self.low, self.high), (Value::Int(0..), Value::Int(..0)))
    }

    /// `None` unless its bounds are constants.
    pub fn matches(&self, number: i32) -> Option<bool> {
        let (above, below) = (self.low.int()? <= number, number <= self.high.int()?);
        Some(if self.passes_the_sign() { above || below } else { above && below })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// `None` returns the switch's own value.
    pub value: Option<Value>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct RandomSwitch {
    pub feature: Feature,
    /// `None` if the feature has no such scope, which is an error only if the block is used.
    pub scope: Option<&'static RandomScope>,
    pub scope_name: Name,
    /// How far along the consist.
    pub count: Option<Located>,
    pub triggers: u8,
    /// Each with its weight.
    pub choices: Vec<(u32, Located)>,
    pub dependent: Vec<(BlockId, Span)>,
    pub independent: Vec<(BlockId, Span)>,
}

#[derive(Clone, Debug)]
pub struct Produce {
    /// The old form has three inputs and two outputs, and names no cargo.
    pub names_cargos: bool,
    pub inputs: Vec<Amount>,
    pub outputs: Vec<Amount>,
    pub again: Located,
}

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub cargo: Option<Name>,
    pub amount: Located,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub parameters: List<Parameter>,
    pub sprites: Vec<LayoutSprite>,
}

#[derive(Clone, Debug)]
pub struct LayoutSprite {
    pub role: SpriteRole,
    /// In the order written, which is the order in which they get registers.
    pub fields: Vec<(SpriteField, Located)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteRole {
    Ground,
    Building,
    Child,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteField {
    Hide,
    Sprite,
    Palette,
    /// 0 to 2 are x, y and z.
    Offset(u8),
    Extent(u8),
    RecolourMode,
    AlwaysDraw,
}

impl SpriteRole {
    pub const NAMES: [(&str, SpriteRole); 3] =
        [("ground", SpriteRole::Ground), ("building", SpriteRole::Building), ("childsprite", SpriteRole::Child)];
}

impl SpriteField {
    /// The constants that name its values.
    pub fn family(self) -> Option<Family> {
        match self {
            SpriteField::Sprite => Some(Family::Sprite),
            SpriteField::Palette => Some(Family::RecolourSprite),
            SpriteField::RecolourMode => Some(Family::RecolourMode),
            _ => None,
        }
    }

    pub const NAMES: [(&str, SpriteField); 11] = [
        ("sprite", SpriteField::Sprite),
        ("palette", SpriteField::Palette),
        ("recolour_mode", SpriteField::RecolourMode),
        ("always_draw", SpriteField::AlwaysDraw),
        ("hide_sprite", SpriteField::Hide),
        ("xoffset", SpriteField::Offset(0)),
        ("yoffset", SpriteField::Offset(1)),
        ("zoffset", SpriteField::Offset(2)),
        ("xextent", SpriteField::Extent(0)),
        ("yextent", SpriteField::Extent(1)),
        ("zextent", SpriteField::Extent(2)),
    ];
}

/// The values that a switch's ranges have taken so far.
#[derive(Default)]
pub struct Covered(Vec<(i32, i32)>);

impl Covered {
    /// Whether the range can match a value that no earlier one does.
    pub fn add(&mut self, range: &Range) -> bool {
        let (Value::Int(low), Value::Int(high)) = (range.low, range.high) else { return true };
        if self.0.iter().any(|&(from, to)| from <= low && high <= to) {
            return false;
        }
        self.0.insert(self.0.partition_point(|&other| other < (low, high)), (low, high));
        self.0.dedup_by(|next, previous| {
            let touches = i64::from(next.0) <= i64::from(previous.1) + 1;
            if touches {
                previous.1 = previous.1.max(next.1);
            }
            touches
        });
        true
    }
}
