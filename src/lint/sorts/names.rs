//! What each name of a source stands for.

use super::Found;
use crate::lint::Subject;
use crate::nml::syntax::Symbol;
use crate::source::Span;
use crate::spec::{self, Dialect, Function, Scope, Variable};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub found: Option<Found>,
    pub function: Option<&'static Function>,
    /// The value of a `const`.
    pub number: Option<i32>,
    /// Where the author defined it as a `const`, a setting or a parameter.
    pub definition: Option<Span>,
}

pub struct Names {
    /// Most names are those of blocks, and have no entry.
    entries: FxHashMap<Symbol, Entry>,
    variables: FxHashMap<(Scope, Symbol), &'static Variable>,
}

impl Names {
    pub fn new(subject: &Subject) -> Names {
        let (spellings, model) = (&subject.tree.names, subject.model);
        let mut names = Names { entries: FxHashMap::default(), variables: FxHashMap::default() };
        let globals = spec::GLOBALS.iter().filter_map(|row| Some((row.name, row.sort?, None)));
        let is_meant = |name, dialect: Dialect| {
            dialect.is_plain() || spellings.get(name).is_some_and(|symbol| model.patchpack_names.contains(&symbol))
        };
        let constants = spec::all_constants().filter(|row| is_meant(row.name, row.dialect));
        for (name, sort, constant) in constants.map(|row| (row.name, row.sort(), Some(row))).chain(globals) {
            if let Some(symbol) = spellings.get(name) {
                names.entry(symbol).found = Some(Found { sort, constant });
            }
        }
        for function in spec::FUNCTIONS {
            if let Some(symbol) = spellings.get(function.name) {
                names.entry(symbol).function = Some(function);
            }
        }
        for scope in Scope::ALL {
            let rows = scope.all_variables().filter(|row| scope.is_patchpacks() || is_meant(row.name, row.dialect));
            let rows = rows.chain(spec::GLOBAL_VARIABLES);
            names.variables.extend(rows.filter_map(|row| Some(((scope, spellings.get(row.name)?), row))));
        }
        for name in subject.settings().map(|setting| &setting.name).chain(&model.named_parameters) {
            names.entry(name.symbol).definition = Some(name.span);
        }
        for &(name, number) in &model.constants {
            let entry = names.entry(name.symbol);
            (entry.found, entry.number, entry.definition) = (None, Some(number), Some(name.span));
        }
        names
    }

    pub fn entry(&mut self, symbol: Symbol) -> &mut Entry {
        self.entries.entry(symbol).or_default()
    }

    pub fn get(&self, symbol: Symbol) -> Option<&Entry> {
        self.entries.get(&symbol)
    }

    pub fn variable(&self, scope: Option<Scope>, symbol: Symbol) -> Option<&'static Variable> {
        self.variables.get(&(scope?, symbol)).copied()
    }
}
