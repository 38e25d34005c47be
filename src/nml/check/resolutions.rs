//! What the checker takes each name for, for editors.
//!
//! A build keeps no such record. When an editor asks, the checker runs once more and takes notes.

use super::definitions::{Definition, Kind, label_span};
use super::names::{Context, Rank};
use super::{Checker, Options, run_passes};
use crate::lang::Languages;
use crate::nml::model::{BlockId, BlockKind, Purpose, Value};
use crate::nml::syntax::tree::{Bracket, ExprId, ExprKind, Name, Sprite, SpriteKind, SpritesKeyword, StatementKind};
use crate::nml::syntax::{Symbol, Tree};
use crate::source::{List, Sources, Span};
use crate::spec::{self, Encoding, Feature, Table};
use rustc_hash::FxHashMap;

/// One mention of a name. That in a definition is one too.
#[derive(Clone, Copy)]
pub struct Reference {
    pub span: Span,
    pub referent: Referent,
}

/// Built-in constants and functions mean the same everywhere, and are left out.
#[derive(Clone, Copy)]
pub enum Referent {
    /// With the name's place in its first definition.
    Own(Kind, Span),
    Variable(&'static spec::Variable),
    Property(Feature, &'static spec::Property),
    Callback(Feature, &'static spec::Callback),
}

pub(super) type Notes = Vec<(Span, Sense)>;

/// Where the checker looked a name up.
#[derive(Clone, Copy)]
pub(super) enum Sense {
    Local,
    /// The span is that of an expression which gives the label's text.
    Label(Table),
    Variable(&'static spec::Variable),
    Among(Kind),
    SpriteLabel(BlockId, Symbol),
}

impl Checker<'_> {
    #[inline]
    pub(super) fn note(&mut self, span: Span, sense: Sense) {
        if let Some(notes) = &mut self.notes {
            notes.push((span, sense));
        }
    }

    /// For a name that is looked up among those of the whole file, and then among the labels of a sprite set.
    #[inline]
    pub(super) fn note_lookup(&mut self, name: Name, set: Option<BlockId>) {
        if self.notes.is_none() {
            return;
        }
        let kind = match (self.names.rank(name.symbol), set) {
            (Rank::Constant, _) => Kind::Constant,
            (Rank::GlobalBit | Rank::Setting, _) => Kind::Setting,
            (Rank::NamedParameter, _) => Kind::Parameter,
            (Rank::Label(table), _) => Kind::Label(table),
            (Rank::Item, _) => Kind::Item,
            (Rank::Nothing, Some(set)) => return self.note(name.span, Sense::SpriteLabel(set, name.symbol)),
            // A block that is named before its definition is an error, but it is clear what was meant.
            (Rank::Block | Rank::Nothing, _) => Kind::Switch,
            _ => return,
        };
        self.note(name.span, Sense::Among(kind));
    }

    /// A build looks only at the sprites and layouts that it writes.
    fn read_sprites_and_layouts(&mut self) {
        let unused = self.pending.layouts.keys().filter(|&&block| self.model.blocks[block].users.is_empty());
        for block in unused.copied().collect::<Vec<_>>() {
            self.resolve_layout(block, Feature::Objects);
        }
        let tree = self.tree;
        for statement in tree.statements.iter() {
            match statement.kind {
                StatementKind::Template(_, parameters, sprites) => {
                    self.read_sprites(&tree.arguments[parameters], sprites)
                }
                StatementKind::Sprites { keyword, arguments, sprites, .. } => {
                    let named = tree.arguments[arguments].first().filter(|_| keyword == SpritesKeyword::Alternative);
                    named.into_iter().for_each(|&name| self.note(tree.span(name), Sense::Among(Kind::SpriteSet)));
                    self.read_sprites(&[], sprites);
                }
                _ => {}
            }
        }
    }

    fn read_sprites(&mut self, parameters: &[ExprId], sprites: List<Sprite>) {
        let tree = self.tree;
        let locals: Vec<_> =
            parameters.iter().filter_map(|&name| Some((tree.name(name)?.symbol, Value::Invalid))).collect();
        let context = Context { locals: &locals, words: spec::SPRITE_FLAGS, ..Default::default() };
        for sprite in &tree.sprites[sprites] {
            match sprite.kind {
                SpriteKind::Real(parts) => _ = self.list(parts, &context),
                SpriteKind::Template(name, arguments) => {
                    self.note(name.span, Sense::Among(Kind::Template));
                    self.list(arguments, &context);
                }
                SpriteKind::Recolour(fields) => {
                    let bounds = tree.fields[fields]
                        .iter()
                        .flat_map(|field| [field.key, field.value])
                        .map(|colours| tree.bounds(colours));
                    bounds.flat_map(<[ExprId; 2]>::from).for_each(|colour| _ = self.value(colour, &context));
                }
            }
        }
    }

    /// These are looked up by `lower`: strings, town names, badges and the cargos of a `produce`.
    fn note_what_is_left_open(&mut self) {
        let (tree, mut open) = (self.tree, Vec::new());
        for expr in tree.exprs.iter() {
            let (kind, arguments) = match expr.kind {
                ExprKind::Bracketed(Bracket::String, arguments) => (Kind::String, arguments),
                ExprKind::Bracketed(Bracket::TownNames, arguments) => (Kind::TownNames, arguments),
                _ => continue,
            };
            open.extend(tree.arguments[arguments].first().map(|&name| (tree.span(name), kind)));
        }
        for block in self.model.blocks.iter() {
            if let BlockKind::Produce(produce) = &block.kind {
                let cargos = produce.inputs.iter().chain(&produce.outputs).filter_map(|amount| amount.cargo);
                open.extend(cargos.map(|cargo| (cargo.span, Kind::Label(Table::Cargo))));
            }
        }
        for field in tree.fields.iter() {
            let Some(key) = tree.word(field.key) else { continue };
            let ExprKind::Bracketed(Bracket::Array, elements) = tree.exprs[field.value].kind else { continue };
            if Feature::Trains.property(key).is_some_and(|rows| rows[0].encoding == Encoding::Badges) {
                let labels = tree.arguments[elements].iter().filter_map(|&label| label_span(tree, label));
                open.extend(labels.map(|label| (label, Kind::Label(Table::Badge))));
            }
        }
        open.into_iter().for_each(|(span, kind)| self.note(span, Sense::Among(kind)));
    }

    fn keys_of_items(&self) -> impl Iterator<Item = Reference> {
        let model = &self.model;
        let properties = model.properties.iter().flat_map(|block| {
            let feature = model.items[block.item].feature;
            model.property_values[block.values]
                .iter()
                .map(move |value| Reference { span: value.key, referent: Referent::Property(feature, &value.rows[0]) })
        });
        let callbacks = model.graphics.iter().flat_map(|block| {
            block.entries.iter().filter_map(|entry| {
                let Purpose::Named(rows) = entry.purpose else { return None };
                Some(Reference {
                    span: entry.key,
                    referent: Referent::Callback(model.items[block.item].feature, &rows[0]),
                })
            })
        });
        // A line without a key is the default too.
        let is_spelled_out = |reference: &Reference| match reference.referent {
            Referent::Callback(_, row) => self.sources.bytes(reference.span) == row.name.as_bytes(),
            _ => true,
        };
        properties.chain(callbacks).filter(is_spelled_out)
    }
}

/// In the order of their spans. `definitions` are those of the tree, and of the strings.
pub fn resolve(tree: &Tree, sources: &Sources, languages: &Languages, definitions: &[Definition]) -> Vec<Reference> {
    let mut checker = run_passes(tree, sources, languages, Options::default(), Some(Notes::new()));
    checker.read_sprites_and_layouts();
    checker.note_what_is_left_open();

    let own = |span, first: &Definition| Reference { span, referent: Referent::Own(first.kind, first.name) };
    let local = |span, declared| Reference { span, referent: Referent::Own(Kind::Local, declared) };
    let mut references: Vec<_> = checker.keys_of_items().collect();
    let mut firsts = FxHashMap::default();
    for definition in definitions {
        let name = sources.bytes(definition.name);
        let first = *firsts.entry((definition.kind.space(), name)).or_insert(definition);
        let symbol = str::from_utf8(name).ok().and_then(|name| tree.names.get(name));
        match definition.kind {
            // Each sprite set has labels of its own.
            Kind::SpriteLabel => references.push(own(definition.name, definition)),
            // Assigning to one of the game's values defines nothing.
            Kind::Parameter if symbol.is_some_and(|symbol| checker.names.rank(symbol) < Rank::NamedParameter) => {}
            _ => references.push(own(definition.name, first)),
        }
        references.extend(definition.parameters.iter().map(|&parameter| local(parameter, parameter)));
    }
    let with_parameters: Vec<_> = definitions.iter().filter(|block| !block.parameters.is_empty()).collect();
    let among = |span, kind: Kind| Some(own(span, firsts.get(&(kind.space(), sources.bytes(span)))?));
    let resolve = |&(span, sense): &(Span, Sense)| match sense {
        Sense::Among(kind) => among(span, kind),
        Sense::Label(table) => among(Span::new(span.start + 1, (span.end - 1).max(span.start + 1)), Kind::Label(table)),
        Sense::Variable(row) => Some(Reference {
            span: Span::new(span.start, span.start + row.name.len() as u32),
            referent: Referent::Variable(row),
        }),
        Sense::Local => {
            let block =
                with_parameters[..with_parameters.partition_point(|block| block.extent.start <= span.start)].last()?;
            let declared =
                block.parameters.iter().rfind(|&&declared| sources.bytes(declared) == sources.bytes(span))?;
            Some(local(span, *declared))
        }
        Sense::SpriteLabel(set, label) => {
            let BlockKind::SpriteSet(sprites) = checker.model.blocks[set].kind else { return None };
            let &(_, declared) = checker.pictures.labels.get(&sprites)?.get(&label)?;
            Some(Reference { span, referent: Referent::Own(Kind::SpriteLabel, declared) })
        }
    };
    references.extend(checker.notes.iter().flatten().filter_map(resolve));
    references.sort_by_key(|reference| reference.span);
    references.dedup_by_key(|reference| reference.span);
    references
}
