//! The kinds of place in a source, and which keyword leads to which.

use super::Kind;
use crate::nml::syntax::lexer::Token;
use crate::spec::{Feature, Scope, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    pub block: Block,
    pub feature: Option<Feature>,
    /// Whose variables can be read, if that is known.
    pub scope: Option<Scope>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Block {
    #[default]
    Statements,
    /// A macro's body, which may be used in any block.
    Macro,
    Item,
    Header,
    Parameter,
    Setting,
    Properties,
    Callbacks,
    Switch,
    RandomSwitch,
    Sprites,
    Group,
    Layout,
    LayoutSprite,
    TileLayout,
    Table(Table),
    BaseCosts,
    TownNames,
    Other,
}

impl Block {
    /// The block that a brace opens in this one, after an entry that started so.
    pub(super) fn inner(self, first: Option<Token>) -> Block {
        use Token::*;
        match (self, first) {
            (Block::Item, Some(If | Else | While)) => Block::Item,
            (_, Some(If | Else | While)) => Block::Statements,
            (_, Some(Item)) => Block::Item,
            (_, Some(Grf)) => Block::Header,
            (_, Some(Param)) => Block::Parameter,
            (_, Some(Property)) => Block::Properties,
            (_, Some(Graphics | LiveryOverride)) => Block::Callbacks,
            (_, Some(Switch)) => Block::Switch,
            (_, Some(RandomSwitch)) => Block::RandomSwitch,
            (_, Some(SpriteGroup)) => Block::Group,
            (_, Some(SpriteLayout)) => Block::Layout,
            (_, Some(BaseCost)) => Block::BaseCosts,
            (_, Some(TileLayout)) => Block::TileLayout,
            (_, Some(CargoTable)) => Block::Table(Table::Cargo),
            (_, Some(BadgeTable)) => Block::Table(Table::Badge),
            (_, Some(RailTypeTable)) => Block::Table(Table::Rail),
            (_, Some(RoadTypeTable)) => Block::Table(Table::Road),
            (_, Some(TramTypeTable)) => Block::Table(Table::Tram),
            (_, Some(TownNames)) | (Block::TownNames, _) => Block::TownNames,
            (_, Some(Template | SpriteSet | AlternativeSprites | Replace | ReplaceNew)) => Block::Sprites,
            (_, Some(BaseGraphics | FontGlyph)) => Block::Sprites,
            (Block::Parameter, _) => Block::Setting,
            (Block::Layout, _) => Block::LayoutSprite,
            _ => Block::Other,
        }
    }

    /// Whether each entry starts with one of a few known words.
    pub fn has_only_keys(self) -> bool {
        use Block::*;
        matches!(self, Header | Setting | Properties | Group | Layout | LayoutSprite | BaseCosts)
    }

    pub fn holds_statements(self) -> bool {
        matches!(self, Block::Statements | Block::Macro | Block::Item)
    }

    /// Whether a keyword can only be the start of an entry here.
    pub(super) fn starts_entry(self, keyword: Token) -> bool {
        match keyword {
            Token::String | Token::Var | Token::Return => false,
            Token::Param => self == Block::Header,
            Token::TownNames => self != Block::TownNames,
            _ => keyword.is_keyword(),
        }
    }
}

/// What a name defines right after this keyword.
pub(super) fn defined_after(keyword: Token) -> Option<Kind> {
    use Token::*;
    match keyword {
        Const => Some(Kind::Constant),
        Template => Some(Kind::Template),
        SpriteGroup | SpriteLayout => Some(Kind::Graphics),
        TileLayout => Some(Kind::TileLayout),
        Replace | ReplaceNew | BaseGraphics | FontGlyph => Some(Kind::Replacement),
        _ => None,
    }
}

/// What a name defines as this argument of a statement.
pub(super) fn defined_as(keyword: Token, argument: usize) -> Option<Kind> {
    match (keyword, argument) {
        (Token::Item, 1) => Some(Kind::Item),
        (Token::TownNames, 0) => Some(Kind::TownNames),
        (Token::Switch | Token::RandomSwitch, 2) => Some(Kind::Switch),
        (Token::Produce, 0) => Some(Kind::Produce),
        (Token::SpriteSet, 0) => Some(Kind::SpriteSet),
        _ => None,
    }
}
