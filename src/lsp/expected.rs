//! What kind of value fits at a place in half-typed code.

use super::callbacks::{self, Way};
use super::meaning::BuiltIn;
use super::outline::{Block, Call, Context, Kind, Role, Walker};
use crate::nml::model::SpriteField;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::spec::{
    self, Answer, Arguments, Aspect, Builtin, Callback, Encoding, Family, Input, Notation, Property, Sort, Table,
};

#[derive(Clone, Copy, Default)]
pub struct Expected {
    /// The built-in constants that fit. No others do.
    pub sort: Option<Sort>,
    /// The table whose labels fit.
    pub labels: Option<Table>,
    pub is_quoted: bool,
    pub is_string: bool,
    /// The things of the author's that are likely, the likeliest kind first.
    pub own: &'static [Kind],
    /// Nothing but `own` can stand here.
    pub is_only_own: bool,
}

const DRAWN: &[Kind] = &[Kind::Switch, Kind::Graphics, Kind::SpriteSet];

impl Expected {
    fn sort(sort: Option<Sort>) -> Expected {
        let labels = (sort == Some(Sort::One(Family::Cargo))).then_some(Table::Cargo);
        Expected { sort, labels, ..Expected::default() }
    }

    fn labels(table: Table, is_quoted: bool) -> Expected {
        Expected { labels: Some(table), is_quoted, ..Expected::default() }
    }

    fn own(own: &'static [Kind]) -> Expected {
        Expected { own, ..Expected::default() }
    }

    fn only(own: &'static [Kind]) -> Expected {
        Expected { is_only_own: true, ..Expected::own(own) }
    }

    fn result(callback: &Callback) -> Expected {
        let own: &[Kind] = match callback.answer {
            Answer::Graphics => DRAWN,
            Answer::Production => &[Kind::Produce, Kind::Switch],
            _ if callback.sort == Some(Sort::One(Family::PartResult)) => &[Kind::Switch, Kind::Item],
            _ => &[Kind::Switch],
        };
        Expected { own, is_string: callback.answer == Answer::Text, ..Expected::sort(callback.sort) }
    }

    /// `element` is the index in an array.
    fn property(row: &Property, element: Option<usize>) -> Expected {
        let sort = element.map_or(row.sort, |index| row.sort_of_element(index));
        match (row.encoding, row.notation, row.aspect) {
            (Encoding::IndustryLayouts | Encoding::AirportLayouts, ..) => Expected::only(&[Kind::TileLayout]),
            (Encoding::Badges, ..) => Expected::labels(Table::Badge, true),
            (Encoding::String(_) | Encoding::ItemName | Encoding::StationString(_), ..) => {
                Expected { is_string: true, ..Expected::sort(sort) }
            }
            (_, Notation::Acceptance, _) => Expected::labels(Table::Cargo, false),
            (_, Notation::Index(table), _) => Expected { sort, ..Expected::labels(table, false) },
            (.., Some(Aspect::Variant)) => Expected::own(&[Kind::Item]),
            // One property of the file holds a road vehicle's road type or its tram type.
            (.., Some(Aspect::TrackType)) if row.name == "tram_type" => Expected::labels(Table::Tram, false),
            (.., Some(Aspect::TrackType)) => Expected::labels(Table::Road, false),
            _ => Expected::sort(sort),
        }
    }
}

/// The place that a walker has reached.
pub struct Place<'a> {
    pub walker: &'a Walker<'a>,
    /// Whether a name here would start an entry of its block.
    pub is_at_entry: bool,
    /// The callbacks that lead to the block of this name.
    pub ways_to: &'a dyn Fn(&str) -> Vec<Way>,
}

impl Place<'_> {
    pub fn expected(&self) -> Expected {
        if let Some(operand) = self.walker.compared().filter(|_| !self.is_at_entry) {
            return self.values_of(operand);
        }
        let mut is_in_bitmask = false;
        let mut calls = self.walker.calls().iter().rev();
        let found = calls.find_map(|call| self.argument(call, &mut is_in_bitmask));
        let mut expected = found.unwrap_or_else(|| self.in_block());
        if is_in_bitmask {
            expected = Expected::sort(expected.sort.and_then(Sort::family).map(Sort::One));
        }
        expected
    }

    /// `None` for brackets that only group, or that give on what is in them.
    fn argument(&self, call: &Call, is_in_bitmask: &mut bool) -> Option<Expected> {
        let (head, context) = (self.walker.text(&call.head.1), self.walker.context());
        let nth = |sorts: &[Option<Sort>]| Expected::sort(sorts.get(call.argument).copied().flatten());
        let known = BuiltIn::find(head, Role::Called, context).filter(|_| call.head.0 == Token::Name);
        Some(match (call.head.0, known) {
            _ if call.bracket.0 == Token::OpenBracket && self.walker.first()?.0 == Token::Produce => {
                if self.walker.starts_element() { Expected::labels(Table::Cargo, false) } else { Expected::default() }
            }
            (_, Some(BuiltIn::Function(row))) => match (row.builtin, call.argument) {
                (Builtin::Bitmask, _) => {
                    *is_in_bitmask = true;
                    return None;
                }
                (Builtin::HasBit, 1) => {
                    let mask = self.values_of(self.walker.text(&(call.bracket.1.end..call.argument_start - 1)));
                    Expected::sort(mask.sort.and_then(Sort::family).map(Sort::One))
                }
                (Builtin::TableIndex(table) | Builtin::Available(table), 0) => Expected::labels(table, true),
                (Builtin::AcceptCargo | Builtin::ProduceCargo, 0) => Expected::labels(Table::Cargo, true),
                _ => nth(row.takes),
            },
            (_, Some(BuiltIn::Variable(row))) => match row.arguments {
                Arguments::Label(table) => Expected::labels(table, true),
                arguments => nth(arguments.sorts()),
            },
            (Token::RandomSwitch, _) if call.argument == 3 => {
                Expected::sort(context.feature.and_then(Family::triggers_of).map(Sort::Mask))
            }
            (Token::Item, _) if call.argument == 3 => Expected::sort(Some(Sort::One(Family::HouseSize))),
            (Token::LiveryOverride | Token::Sort, _) => Expected::own(&[Kind::Item]),
            (Token::TownNames, _) if call.argument == 0 => Expected::only(&[Kind::TownNames]),
            (Token::Name, _) if context.block == Block::LayoutSprite => Expected::own(&[Kind::SpriteLabel]),
            (head, _) if head == Token::Name || head.is_keyword() && head != Token::Return => Expected::default(),
            _ => return None,
        })
    }

    fn in_block(&self) -> Expected {
        let Context { block, feature, .. } = self.walker.context();
        let key = self.walker.first().filter(|_| !self.is_at_entry).map(|(_, key)| self.walker.text(key));
        let known = || match block {
            Block::Properties => {
                let array = self.walker.calls().first().filter(|call| call.bracket.0 == Token::OpenBracket);
                Some(Expected::property(feature?.any_property(key?)?.first()?, array.map(|array| array.argument)))
            }
            Block::Callbacks if self.is_at_entry => (feature? <= spec::Feature::Stations)
                .then(|| Expected { own: DRAWN, ..Expected::labels(Table::Cargo, false) }),
            Block::Callbacks => Some(Expected::result(callbacks::of_entry(feature?, key)?)),
            Block::Switch if self.is_at_entry || !self.walker.is_in_value() => {
                // A line starts with a range, or it is the default.
                Some(Expected { own: self.result().own, ..self.values_of(self.walker.subject()?) })
            }
            Block::Switch | Block::RandomSwitch => Some(self.result()),
            Block::Group => Some(Expected::only(&[Kind::SpriteSet])),
            Block::TileLayout => Some(Expected::own(&[Kind::Item])),
            Block::LayoutSprite => {
                let &(_, field) = SpriteField::NAMES.iter().find(|(name, _)| Some(*name) == key)?;
                let own: &[Kind] = if field == SpriteField::Sprite { &[Kind::SpriteSet] } else { &[] };
                Some(Expected { own, ..Expected::sort(field.family().map(Sort::One)) })
            }
            Block::Header | Block::Setting | Block::TownNames => matches!(key?, "name" | "desc" | "url" | "styles")
                .then(|| Expected { is_string: true, ..Expected::default() }),
            _ => None,
        };
        known().unwrap_or_default()
    }

    /// What the switch here should give. It is known if all the callbacks that lead to it want the same.
    fn result(&self) -> Expected {
        let ways = callbacks::ways_at(self.walker, self.ways_to);
        let mut callbacks = ways.iter().filter(|way| way.gives_result).map(|way| way.callback);
        let wish = |callback: &Callback| (callback.answer, callback.sort);
        let agreed = callbacks.next().filter(|first| callbacks.all(|other| wish(other) == wish(first)));
        agreed.map_or(Expected::own(&[Kind::Switch, Kind::Graphics, Kind::SpriteSet, Kind::Produce]), Expected::result)
    }

    /// What an expression can be compared with, if it is one variable or some of its bits.
    fn values_of(&self, expression: &str) -> Expected {
        let context = self.walker.context();
        let is_computed = tokens(expression.as_bytes()).any(|(token, _)| token.is_operator() && token != Token::And);
        let names = tokens(expression.as_bytes()).filter(|(token, _)| *token == Token::Name && !is_computed);
        for (_, name) in names {
            let name = &expression[name];
            if let Some(index) = Input::VARIABLES.iter().position(|input| *input == name) {
                return Expected::sort(
                    callbacks::ways_at(self.walker, self.ways_to)
                        .iter()
                        .find_map(|way| way.callback.inputs[index]?.sort),
                );
            }
            return match BuiltIn::find(name, Role::Called, context)
                .or_else(|| BuiltIn::find(name, Role::Value, context))
            {
                Some(BuiltIn::Function(row)) if row.builtin == Builtin::GetBits => continue,
                Some(BuiltIn::Function(row)) => Expected::sort(row.gives),
                Some(BuiltIn::Global(row)) => Expected::sort(row.sort),
                Some(BuiltIn::Variable(row)) => {
                    let expected = Expected::sort(row.sort);
                    Expected { labels: expected.labels.or(Table::of_variable(context.scope, row)), ..expected }
                }
                _ => break,
            };
        }
        Expected::default()
    }
}
