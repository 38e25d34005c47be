//! Everything that a source gives a name to, for editors.

use crate::nml::model::{BlockKind, Model};
use crate::nml::syntax::Tree;
use crate::nml::syntax::tree::{Arguments, ExprId, ExprKind, SpritesKeyword, Statement, StatementKind};
use crate::source::{List, Span};
use crate::spec::{Feature, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant,
    /// A name that is assigned to.
    Parameter,
    Setting,
    Item,
    TownNames,
    /// A random switch too.
    Switch,
    Produce,
    SpriteSet,
    /// A sprite group or a sprite layout.
    Graphics,
    /// A block that replaces sprites, if it has a name.
    Replacement,
    TileLayout,
    Template,
    SpriteLabel,
    /// An entry of a translation table.
    Label(Table),
    /// A parameter of a switch, a template, a layout or a macro.
    Local,
    Macro,
    String,
}

impl Kind {
    /// Two things of one name are the same thing only if this is the same for both.
    pub fn space(self) -> Kind {
        match self {
            Kind::Produce | Kind::SpriteSet | Kind::Graphics | Kind::Replacement => Kind::Switch,
            other => other,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: Kind,
    /// Of a label in quotes, what stands between them.
    pub name: Span,
    /// The whole statement.
    pub extent: Span,
    pub parameters: Vec<Span>,
    pub feature: Option<Feature>,
}

impl Definition {
    pub fn new(kind: Kind, name: Span, extent: Span) -> Definition {
        Definition { kind, name, extent, parameters: Vec::new(), feature: None }
    }
}

/// An item that has several blocks, or a parameter that is assigned again, stands each time.
pub fn of(tree: &Tree, model: &Model) -> Vec<Definition> {
    let mut finder = Finder { tree, found: Vec::new() };
    finder.statements(tree.top);
    // Only the bytes before a name in an `nfo` block tell that it is defined there.
    for block in model.blocks.iter() {
        if let BlockKind::Nfo(feature) = block.kind {
            let name = block.name.span;
            finder.found.push(Definition { feature: Some(feature), ..Definition::new(Kind::Switch, name, name) });
        }
    }
    finder.found
}

/// The place of a name, or of the text between a literal's quotes.
pub(super) fn label_span(tree: &Tree, expr: ExprId) -> Option<Span> {
    let span = tree.span(expr);
    match tree.exprs[expr].kind {
        ExprKind::Name(_) => Some(span),
        ExprKind::Text => Some(Span::new(span.start + 1, span.end - 1)),
        _ => None,
    }
}

/// The feature that a statement's first argument names.
pub fn feature_of(tree: &Tree, arguments: Arguments) -> Option<Feature> {
    let word = tree.word(*tree.arguments[arguments].first()?)?;
    Feature::ALL.into_iter().find(|feature| feature.info().name == word)
}

struct Finder<'a> {
    tree: &'a Tree,
    found: Vec<Definition>,
}

impl Finder<'_> {
    fn statements(&mut self, statements: List<Statement>) {
        self.tree.statements[statements].iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, &Statement { kind, span }: &Statement) {
        use StatementKind as Is;
        let tree = self.tree;
        let name_of = |expr: &ExprId| Some(tree.name(*expr)?.span);
        let argument = |arguments: Arguments, at: usize| name_of(tree.arguments[arguments].get(at)?);
        let (defined, name) = match kind {
            Is::Constant(name, _) => (Kind::Constant, Some(name.span)),
            Is::Assignment(target, _) => (Kind::Parameter, name_of(&target)),
            Is::Item(arguments, _) => (Kind::Item, argument(arguments, 1)),
            Is::Switch(arguments, _) | Is::RandomSwitch(arguments, _) => (Kind::Switch, argument(arguments, 2)),
            Is::Produce(arguments) => (Kind::Produce, argument(arguments, 0)),
            Is::Template(name, ..) => (Kind::Template, Some(name.span)),
            Is::Sprites { keyword: SpritesKeyword::SpriteSet, arguments, .. } => {
                (Kind::SpriteSet, argument(arguments, 0))
            }
            Is::Sprites { name, .. } => (Kind::Replacement, name.map(|name| name.span)),
            Is::SpriteGroup(name, _) | Is::SpriteLayout(name, ..) => (Kind::Graphics, Some(name.span)),
            Is::TileLayout(name, _) => (Kind::TileLayout, Some(name.span)),
            Is::TownNames(id, _) => (Kind::TownNames, id.as_ref().and_then(name_of)),
            _ => return self.inner(kind),
        };
        let parameters = match kind {
            Is::Template(_, names, _) | Is::SpriteLayout(_, names, _) => &tree.arguments[names],
            Is::Switch(arguments, _) if arguments.len() > 4 => &tree.arguments[arguments][3..arguments.len() - 1],
            _ => &[],
        };
        let feature = match kind {
            Is::Item(arguments, _) | Is::Switch(arguments, _) | Is::RandomSwitch(arguments, _) => {
                feature_of(tree, arguments)
            }
            _ => None,
        };
        let parameters = parameters.iter().filter_map(name_of).collect();
        self.found.extend(name.map(|name| Definition { kind: defined, name, extent: span, parameters, feature }));
        self.inner(kind);
    }

    /// What is defined inside a statement.
    fn inner(&mut self, kind: StatementKind) {
        let tree = self.tree;
        match kind {
            StatementKind::If(branches) => {
                tree.branches[branches].iter().for_each(|branch| self.statements(branch.body))
            }
            StatementKind::While(_, body) | StatementKind::Item(_, body) => self.statements(body),
            StatementKind::Grf(fields) => {
                let settings = tree.fields[fields].iter().flat_map(|block| tree.map(block.value));
                self.found.extend(
                    settings.filter_map(|field| {
                        Some(Definition::new(Kind::Setting, tree.name(field.key)?.span, field.span))
                    }),
                );
            }
            StatementKind::Table(table, entries) => {
                for entry in &tree.table_entries[entries] {
                    let name = label_span(tree, entry.name);
                    self.found
                        .extend(name.map(|name| Definition::new(Kind::Label(table), name, tree.span(entry.name))));
                }
            }
            StatementKind::Template(.., sprites) | StatementKind::Sprites { sprites, .. } => {
                for sprite in &tree.sprites[sprites] {
                    let label = sprite.label.map(|label| label.span);
                    self.found
                        .extend(label.map(|label| Definition::new(Kind::SpriteLabel, label, label.to(sprite.span))));
                }
            }
            _ => {}
        }
    }
}
