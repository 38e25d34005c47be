//! The source as it is written, in flat arenas.

use super::{Interner, Symbol};
use crate::source::{Arena, Id, List, Span};
use crate::spec::Table;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Tree {
    pub names: Interner,
    pub top: List<Statement>,
    pub statements: Arena<Statement>,
    pub branches: Arena<Branch>,
    pub fields: Arena<Field>,
    pub cases: Arena<Case>,
    pub sprites: Arena<Sprite>,
    pub table_entries: Arena<TableEntry>,
    pub town_entries: Arena<TownEntry>,
    pub exprs: Arena<Expr>,
    pub arguments: Arena<ExprId>,
    /// What the parser could not read, in order and without overlap.
    pub gaps: Vec<Span>,
    /// The names in the gaps: any of them may have been defined there.
    pub names_in_gaps: FxHashSet<Symbol>,
}

impl Tree {
    /// Whether a part of the span is missing from the tree.
    pub fn has_gap(&self, span: Span) -> bool {
        let next = self.gaps.partition_point(|gap| gap.end <= span.start);
        self.gaps.get(next).is_some_and(|gap| gap.start < span.end)
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.exprs[expr].span
    }

    /// The expression, if it is a bare name.
    pub fn name(&self, expr: ExprId) -> Option<Name> {
        match self.exprs[expr] {
            Expr { kind: ExprKind::Name(symbol), span } => Some(Name { symbol, span }),
            _ => None,
        }
    }

    /// The spelling of an expression that is a bare name.
    pub fn word(&self, expr: ExprId) -> Option<&str> {
        self.name(expr).map(|name| &self.names[name.symbol])
    }

    /// The fields of a nested block; none for another kind of expression.
    pub fn map(&self, expr: ExprId) -> &[Field] {
        match self.exprs[expr].kind {
            ExprKind::Map(fields) => &self.fields[fields],
            _ => &[],
        }
    }

    /// The unit that a result ends in.
    pub fn unit(&self, expr: ExprId) -> Option<Name> {
        let Expr { kind: ExprKind::Measured(_, symbol), span } = self.exprs[expr] else { return None };
        Some(Name { symbol, span: Span::new(span.end - self.names[symbol].len() as u32, span.end) })
    }

    /// Both ends of `low..high`; a single value is both.
    pub fn bounds(&self, expr: ExprId) -> (ExprId, ExprId) {
        match self.exprs[expr].kind {
            ExprKind::Range(low, high) => (low, high),
            _ => (expr, expr),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

impl Name {
    pub(super) fn new(start: u32, symbol: u32, end: u32) -> Name {
        Name { symbol: Symbol::new(symbol as usize), span: Span::new(start, end) }
    }
}

pub type Arguments = List<ExprId>;

#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StatementKind {
    /// A `param` block is a field whose key is a [`Bracket::Parameter`] and whose value maps names to settings.
    Grf(List<Field>),
    Constant(Name, ExprId),
    Table(Table, List<TableEntry>),
    Assignment(ExprId, ExprId),
    If(List<Branch>),
    While(ExprId, List<Statement>),
    Exit,
    Command(Command, Arguments),
    Item(Arguments, List<Statement>),
    Property(List<Field>),
    Graphics(List<Case>),
    LiveryOverride(ExprId, List<Case>),
    Switch(Arguments, List<Case>),
    RandomSwitch(Arguments, List<Case>),
    Produce(Arguments),
    Template(Name, Arguments, List<Sprite>),
    Sprites {
        keyword: SpritesKeyword,
        name: Option<Name>,
        arguments: Arguments,
        sprites: List<Sprite>,
    },
    SpriteGroup(Name, List<Field>),
    /// Each field maps `ground`, `building` or `childsprite` to that sprite's fields.
    SpriteLayout(Name, Arguments, List<Field>),
    /// A tile's key is an array of its two coordinates.
    TileLayout(Name, List<Field>),
    TownNames(Option<ExprId>, List<TownEntry>),
    Snowline(Name, List<Field>),
    BaseCost(List<Field>),
    /// The expressions that stand in braces among its bytes.
    Nfo(Arguments),
}

/// The statements that look like a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Error,
    Deactivate,
    DisableItem,
    EngineOverride,
    Sort,
}

/// The blocks that hold real sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpritesKeyword {
    SpriteSet,
    Alternative,
    Replace,
    ReplaceNew,
    BaseGraphics,
    FontGlyph,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// Where its keyword stands.
    pub start: u32,
    /// `None` for the final `else`.
    pub condition: Option<ExprId>,
    pub body: List<Statement>,
}

/// `key: value unit;`
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: ExprId,
    pub value: ExprId,
    pub unit: Option<Name>,
    pub span: Span,
}

impl Field {
    pub(super) fn new(start: u32, key: ExprId, value: ExprId, end: u32) -> Field {
        Field { key, value, unit: None, span: Span::new(start, end) }
    }
}

/// A line of a switch, a random switch or a graphics block.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// `None` for a bare result, which is the default.
    pub key: Option<ExprId>,
    pub unit: Option<Name>,
    /// `None` for a bare `return`.
    pub value: Option<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub label: Option<Name>,
    pub kind: SpriteKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum SpriteKind {
    Real(Arguments),
    Template(Name, Arguments),
    Recolour(List<Field>),
}

#[derive(Clone, Copy, Debug)]
pub struct TableEntry {
    /// A name or a literal string.
    pub name: ExprId,
    /// Labels of which the first that exists is meant.
    pub fallbacks: Option<Arguments>,
}

#[derive(Clone, Copy, Debug)]
pub enum TownEntry {
    Setting(Name, ExprId),
    Part(Arguments, Span),
}

pub type ExprId = Id<Expr>;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// `None` if it needs more than 32 bits.
    Integer(Option<u32>),
    /// The digits are in the source.
    Float,
    /// The text is in the source, between the quotes.
    Text,
    Name(Symbol),
    Call(Symbol, Arguments),
    Bracketed(Bracket, Arguments),
    Parenthesised(ExprId),
    Prefix(Prefix, ExprId),
    Infix(Infix, ExprId, ExprId),
    Ternary(ExprId, ExprId, ExprId),
    Range(ExprId, ExprId),
    /// A result with a unit after it.
    Measured(ExprId, Symbol),
    Map(List<Field>),
}

/// What stands before a list of expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Array,
    String,
    Parameter,
    Variable,
    TownNames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    LogicalOr,
    LogicalAnd,
    Or,
    Xor,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Infix {
    /// Higher binds tighter. Unlike in C, all comparisons share a level.
    pub fn precedence(self) -> u8 {
        use Infix::*;
        match self {
            LogicalOr => 1,
            LogicalAnd => 2,
            Or => 3,
            Xor => 4,
            And => 5,
            Equal | NotEqual | Less | AtMost | Greater | AtLeast => 6,
            ShiftLeft | ShiftRight | ShiftRightUnsigned => 7,
            Add | Subtract => 8,
            Multiply | Divide | Remainder => 9,
        }
    }
}

impl Prefix {
    /// A minus sign binds like a subtraction: `-a / b` is `-(a / b)`.
    pub fn precedence(self) -> u8 {
        match self {
            Prefix::Minus => Infix::Subtract.precedence(),
            Prefix::Not | Prefix::Complement => 10,
        }
    }
}
