//! The names that NML and the game bring, and where each can stand.

use super::outline::{Block, Context, Role};
use crate::nml::check::{HEADER_KEYS, SETTING_KEYS};
use crate::nml::model::{SpriteField, SpriteRole};
use crate::spec::{self, Feature, Scope};

#[derive(Clone, Copy)]
pub enum BuiltIn {
    Property(Feature, &'static spec::Property),
    Callback(Feature, &'static spec::Callback),
    Variable(&'static spec::Variable),
    Global(&'static spec::Global),
    Function(&'static spec::Function),
    Constant(&'static spec::Constant),
    Code(&'static spec::StringCode),
    /// A key of one of NML's own blocks.
    Key(&'static str),
    /// A word that some statement takes as an argument.
    Word(&'static str),
}

impl BuiltIn {
    pub fn name(self) -> &'static str {
        match self {
            BuiltIn::Property(_, row) => row.name,
            BuiltIn::Callback(_, row) => row.name,
            BuiltIn::Variable(row) => row.name,
            BuiltIn::Global(row) => row.name,
            BuiltIn::Function(row) => row.name,
            BuiltIn::Constant(row) => row.name,
            BuiltIn::Code(row) => row.name,
            BuiltIn::Key(name) | BuiltIn::Word(name) => name,
        }
    }

    pub fn help(self) -> Option<&'static str> {
        match self {
            BuiltIn::Property(_, row) => Some(row.help),
            BuiltIn::Callback(_, row) => Some(row.help),
            BuiltIn::Variable(row) => Some(row.help),
            BuiltIn::Global(row) => Some(row.help),
            BuiltIn::Function(row) => Some(row.help),
            BuiltIn::Code(row) => Some(row.help),
            BuiltIn::Constant(row) => Some(row.meaning()),
            BuiltIn::Key(_) | BuiltIn::Word(_) => None,
        }
    }

    pub fn is_deprecated(self) -> bool {
        match self {
            BuiltIn::Property(_, row) => row.replaced_by.is_some(),
            BuiltIn::Variable(row) => row.replaced_by.is_some(),
            BuiltIn::Constant(row) => row.replaced_by.is_some(),
            BuiltIn::Code(row) => row.deprecated,
            _ => false,
        }
    }

    /// None for a name that the author defines.
    pub fn find(name: &str, role: Role, context: Context) -> Option<BuiltIn> {
        let named = |known: &BuiltIn| known.name() == name;
        let value = || variables(context).chain(constants()).chain(words()).find(named);
        match role {
            Role::Key => keys(context).into_iter().find(named).or_else(value),
            Role::Called => functions().chain(variables(context)).chain([BuiltIn::Word("text")]).find(named),
            Role::Value => value(),
            Role::Code => codes().find(named),
            Role::Defines(_) => spec::GLOBALS.iter().filter(|row| row.writable).map(BuiltIn::Global).find(named),
            Role::Local(_) | Role::String => None,
        }
    }
}

/// Where a macro hides the feature, those of all features.
pub fn keys(context: Context) -> Vec<BuiltIn> {
    let features = Feature::ALL.into_iter().filter(|&feature| context.feature.is_none_or(|own| own == feature));
    let properties = features.clone().flat_map(|feature| {
        let named = feature.all_properties().filter(|row| row.encoding != spec::Encoding::NfoOnly);
        named.map(move |row| BuiltIn::Property(feature, row))
    });
    let callbacks =
        features.flat_map(|feature| feature.all_callbacks().map(move |row| BuiltIn::Callback(feature, row)));
    let fixed = |names: &[&'static str]| names.iter().copied().map(BuiltIn::Key).collect();
    match context.block {
        Block::Properties => properties.collect(),
        Block::Callbacks => callbacks.collect(),
        Block::Macro | Block::Other => properties.chain(callbacks).collect(),
        Block::Header => fixed(&HEADER_KEYS),
        Block::Setting => fixed(&SETTING_KEYS),
        Block::Switch => fixed(&["default"]),
        Block::RandomSwitch => fixed(&["dependent", "independent"]),
        Block::Group => fixed(&["loading", "loaded"]),
        Block::Layout => fixed(&SpriteRole::NAMES.map(|(name, _)| name)),
        Block::LayoutSprite => fixed(&SpriteField::NAMES.map(|(name, _)| name)),
        Block::TownNames => fixed(&["styles"]),
        Block::BaseCosts => {
            let names = spec::BASE_COSTS.iter().flat_map(|cost| cost.group.into_iter().chain([cost.name]));
            names.map(BuiltIn::Key).collect()
        }
        Block::Statements | Block::Item | Block::Parameter | Block::Sprites | Block::Table(_) => Vec::new(),
        Block::TileLayout => fixed(&["rotation"]),
    }
}

/// A layout does not say its feature, nor does a switch whose heading a macro makes: they get those of all.
pub fn variables(context: Context) -> impl Iterator<Item = BuiltIn> {
    use Block::*;
    let is_open =
        context.feature.is_none() && matches!(context.block, LayoutSprite | Switch | Callbacks | Macro | Other);
    let scopes = Scope::ALL.into_iter().filter(move |&scope| context.scope.map_or(is_open, |own| own == scope));
    let global = spec::GLOBAL_VARIABLES.iter().filter(move |_| is_open || context.scope.is_some());
    let variables = global.chain(scopes.flat_map(Scope::all_variables)).map(BuiltIn::Variable);
    variables.chain(spec::GLOBALS.iter().map(BuiltIn::Global))
}

pub fn functions() -> impl Iterator<Item = BuiltIn> {
    spec::FUNCTIONS.iter().map(BuiltIn::Function)
}

pub fn constants() -> impl Iterator<Item = BuiltIn> {
    spec::all_constants().map(BuiltIn::Constant)
}

pub fn codes() -> impl Iterator<Item = BuiltIn> {
    spec::STRING_CODES.iter().filter(|code| !code.name.is_empty()).map(BuiltIn::Code)
}

pub const SWITCH_SCOPES: [&str; 2] = ["SELF", "PARENT"];
pub const FAILURE: &str = "CB_FAILED";

fn words() -> impl Iterator<Item = BuiltIn> {
    use spec::*;
    let numbered = [ZOOM_LEVELS, BIT_DEPTHS, FONT_SIZES, SPRITE_FLAGS, ERROR_SEVERITIES, ERROR_MESSAGES];
    let features = Feature::ALL.into_iter().map(Feature::info);
    (numbered.into_iter().flatten().map(|&(name, _)| name))
        .chain(features.flat_map(|info| info.random_scopes.iter().map(|scope| scope.name).chain([info.name])))
        .chain(all_sprite_blocks().map(|block| block.name))
        .chain(SWITCH_SCOPES)
        .chain([FAILURE])
        .map(BuiltIn::Word)
}
