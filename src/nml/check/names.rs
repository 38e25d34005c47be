//! What each name means. One name can be several things; the one of the lowest rank wins.

use super::Checker;
use super::resolutions::Sense;
use crate::nml::model::{BlockId, Node, Value};
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{Name, Tree};
use crate::source::Span;
use crate::spec::{self, Scope, Source, Table};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Constant,
    Global,
    /// Also the NewGRF's own `bool` settings.
    GlobalBit,
    PatchVariable,
    NamedParameter,
    Label(Table),
    Item,
    Setting,
    GameFlag,
    Block,
    SpriteKind,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Value(Value),
    Deprecated(&'static spec::Constant),
    Global(&'static spec::Global),
    Setting { parameter: u8, bit: Option<u8> },
}

#[derive(Clone, Copy)]
struct Entry {
    rank: Rank,
    meaning: Meaning,
    /// Kept apart, since a block's name must be unique even where something else hides it.
    block: Option<BlockId>,
    function: Option<u8>,
    is_variable: bool,
}

pub struct Names {
    entries: Vec<Entry>,
    variables: FxHashMap<(Scope, Symbol), &'static spec::Variable>,
    /// Where the author defined a constant.
    pub constants: FxHashMap<Symbol, Span>,
    pub parameters: FxHashMap<Symbol, Value>,
    /// Each suggestion compares against every name, so only the first few unknown names get one.
    suggestions_left: u32,
}

impl Names {
    /// Only the built-in names that the source mentions are entered.
    pub fn new(tree: &Tree) -> Names {
        let meaning = Meaning::Value(Value::Invalid);
        let blank = Entry { rank: Rank::Nothing, meaning, block: None, function: None, is_variable: false };
        let mut names = Names {
            entries: vec![blank; tree.names.symbols().len()],
            variables: FxHashMap::default(),
            constants: FxHashMap::default(),
            parameters: FxHashMap::default(),
            suggestions_left: 100,
        };
        let mut bind = |name: &str, rank, meaning| tree.names.get(name).map(|symbol| names.bind(symbol, rank, meaning));
        for constant in spec::constants() {
            let plain = Meaning::Value(Value::Int(constant.value));
            bind(constant.name, Rank::Constant, constant.replaced_by.map_or(plain, |_| Meaning::Deprecated(constant)));
        }
        for global in spec::GLOBALS {
            let rank = match global.source {
                Source::Dword(_) | Source::Byte(_) | Source::SignedByte(_) => Rank::Global,
                Source::Bit(..) => Rank::GlobalBit,
                Source::Patch { .. } => Rank::PatchVariable,
                Source::Flag(_) | Source::FlagPair(_) => Rank::GameFlag,
            };
            bind(global.name, rank, Meaning::Global(global));
        }
        for &(name, number) in spec::ZOOM_LEVELS.iter().chain(spec::BIT_DEPTHS) {
            bind(name, Rank::SpriteKind, Meaning::Value(Value::Int(number)));
        }
        bind("CB_FAILED", Rank::Block, Meaning::Value(Value::Fail));
        for (index, function) in spec::FUNCTIONS.iter().enumerate().filter(|(_, row)| row.dialect.is_plain()) {
            if let Some(symbol) = tree.names.get(function.name) {
                names.entries[symbol.index()].function = Some(index as u8);
            }
        }
        for scope in Scope::ALL {
            // The global ones come last, to hide a scope's own of the same name.
            for variable in scope
                .all_variables()
                .filter(|row| scope.is_patchpacks() || row.dialect.is_plain())
                .chain(spec::GLOBAL_VARIABLES)
            {
                if let Some(symbol) = tree.names.get(variable.name) {
                    names.entries[symbol.index()].is_variable = true;
                    names.variables.insert((scope, symbol), variable);
                }
            }
        }
        names
    }

    pub fn bind(&mut self, symbol: Symbol, rank: Rank, meaning: Meaning) {
        let entry = &mut self.entries[symbol.index()];
        if rank <= entry.rank {
            (entry.rank, entry.meaning) = (rank, meaning);
        }
    }

    pub fn bind_number(&mut self, symbol: Symbol, rank: Rank, number: i32) {
        self.bind(symbol, rank, Meaning::Value(Value::Int(number)));
    }

    pub fn bind_block(&mut self, symbol: Symbol, block: BlockId) {
        self.entries[symbol.index()].block = Some(block);
        self.bind(symbol, Rank::Block, Meaning::Value(Value::Block(block)));
    }

    pub fn rank(&self, symbol: Symbol) -> Rank {
        self.entries[symbol.index()].rank
    }

    pub fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        let entry = &self.entries[symbol.index()];
        (entry.rank != Rank::Nothing).then_some(entry.meaning)
    }

    pub fn block(&self, symbol: Symbol) -> Option<BlockId> {
        self.entries[symbol.index()].block
    }

    pub fn function(&self, symbol: Symbol) -> Option<&'static spec::Function> {
        self.entries[symbol.index()].function.map(|index| &spec::FUNCTIONS[usize::from(index)])
    }

    pub fn variable(&self, scope: Option<Scope>, symbol: Symbol) -> Option<&'static spec::Variable> {
        let scope = scope.filter(|_| self.entries[symbol.index()].is_variable)?;
        self.variables.get(&(scope, symbol)).copied()
    }
}

/// The names that only some places know.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The parameters of a template, procedure or layout.
    pub locals: &'a [(Symbol, Value)],
    pub words: &'static [(&'static str, i32)],
    /// Whose variables can be read.
    pub scope: Option<Scope>,
    /// Whose callbacks a result can answer.
    pub feature: Option<spec::Feature>,
    /// The sprite set whose labels are meant.
    pub labels: Option<BlockId>,
    /// Whether `DEFAULT` and `CUSTOM` exist.
    pub station_layout: bool,
}

impl Checker<'_> {
    #[inline]
    pub(super) fn look_up(&mut self, name: Name, context: &Context) -> Value {
        match context.locals.iter().rfind(|(symbol, _)| *symbol == name.symbol) {
            Some(&(_, value)) => {
                self.note(name.span, Sense::Local);
                value
            }
            None => self.look_up_outside(name, context),
        }
    }

    fn look_up_outside(&mut self, name: Name, context: &Context) -> Value {
        if let Some(&(_, number)) = context.words.iter().find(|(word, _)| *word == self.spelling(name)) {
            return Value::Int(number);
        }
        if let Some(variable) = self.names.variable(context.scope, name.symbol) {
            return self.read_variable(variable, None, name.span);
        }
        let global = |source, writable| Node::Global { source, writable, name: name.symbol };
        self.note_lookup(name, context.labels);
        match self.names.meaning(name.symbol) {
            Some(Meaning::Value(Value::Block(block))) => self.shortcut(block),
            Some(Meaning::Value(value)) => value,
            Some(Meaning::Deprecated(constant)) => self.built_in_constant(constant, name, context),
            Some(Meaning::Global(row)) => self.model.values.add(global(row.source, row.writable)),
            Some(Meaning::Setting { parameter, bit }) => {
                let source = bit.map_or(Source::Dword(parameter), |bit| Source::Bit(parameter, bit));
                self.model.values.add(global(source, false))
            }
            None => match context.labels.and_then(|set| self.label_offset(set, name.symbol)) {
                Some(offset) => Value::Int(offset),
                None if let Some(row) = self.patchpack_variable(context.scope, name) => {
                    self.read_variable(row, None, name.span)
                }
                None if let Some(row) = self.patchpack_constant(name) => self.built_in_constant(row, name, context),
                None => self.unknown_name(name, context),
            },
        }
    }

    fn built_in_constant(&mut self, constant: &spec::Constant, name: Name, context: &Context) -> Value {
        let successor = constant.replaced_by.and_then(|new| self.tree.names.get(new));
        let is_hidden = context.locals.iter().any(|&(symbol, _)| Some(symbol) == successor);
        self.deprecated(constant.name, constant.replaced_by, name.span, !is_hidden);
        Value::Int(constant.value)
    }

    /// `is_alias` says that the new name can stand in place of the old one as it is.
    pub(super) fn deprecated(&mut self, old: &str, new: Option<&str>, span: Span, is_alias: bool) {
        if let Some(new) = new {
            let warning = self.out.warning("deprecated", span, format!("`{old}` is deprecated in favour of `{new}`"));
            if is_alias {
                warning.fix(format!("write `{new}`"), span, new);
            }
        }
    }

    #[cold]
    pub(super) fn unknown_name(&mut self, name: Name, context: &Context) -> Value {
        let (tree, spelling) = (self.tree, self.spelling(name));
        if tree.names_in_gaps.contains(&name.symbol) {
            return Value::Invalid;
        }
        let is_variable = self.names.entries[name.symbol.index()].is_variable
            || Scope::ALL.into_iter().flat_map(Scope::patchpack_variables).any(|row| row.name == spelling);
        let is_function = self.names.function(name.symbol).or(self.patchpack_function(name)).is_some();
        let error = self.out.error("unknown-name", name.span, format!("`{spelling}` is not defined"));
        if is_variable {
            error.message = match context.scope {
                Some(scope) => format!("`{spelling}` is not a variable of this switch's scope ({})", scope.noun()),
                None => format!("`{spelling}` can be read only in a switch"),
            };
        } else if is_function {
            error.message = format!("`{spelling}` is a function, and needs its arguments in brackets");
        } else if self.names.suggestions_left > 0 {
            self.names.suggestions_left -= 1;
            if let Some(later) = super::switches::later_definition(tree, name) {
                error.message = format!("`{spelling}` is used before its definition");
                error.related(later, "defined here").note("a block can name only the blocks above it");
                return Value::Invalid;
            }
            let variables =
                context.scope.into_iter().flat_map(|scope| scope.all_variables().chain(spec::GLOBAL_VARIABLES));
            let own = tree.names.symbols().filter(|&symbol| self.names.entries[symbol.index()].rank != Rank::Nothing);
            let candidates = (context.locals.iter().map(|&(symbol, _)| &tree.names[symbol]))
                .chain(context.words.iter().map(|&(word, _)| word))
                .chain(variables.map(|variable| variable.name))
                .chain(spec::FUNCTIONS.iter().map(|function| function.name))
                .chain(spec::GLOBALS.iter().map(|global| global.name))
                .chain(spec::all_constants().map(|constant| constant.name))
                .chain(own.map(|symbol| &tree.names[symbol]));
            error.suggest(spelling, candidates);
        }
        Value::Invalid
    }
}
