//! The translation tables, which number cargos, badges and kinds of track.

use super::Checker;
use super::names::Rank;
use super::resolutions::Sense;
use crate::lang;
use crate::nml::model::{LabelTable, Located, TableEntry};
use crate::nml::syntax::tree::{self, ExprId, StatementKind};
use crate::source::{List, Span};
use crate::spec::Table;

impl Checker<'_> {
    /// Without a table of its own, a NewGRF knows the game's tracks by their labels.
    pub(super) fn declare_default_labels(&mut self) {
        let mut own = [false; Table::ALL.len()];
        for statement in &self.tree.statements[self.tree.top] {
            if let StatementKind::Table(table, _) = statement.kind {
                own[table as usize] = true;
            }
        }
        for table in Table::ALL.into_iter().filter(|&table| !own[table as usize]) {
            let keyword = table.info().keyword.as_bytes();
            if self.tree.gaps.iter().any(|&gap| memchr::memmem::find(self.sources.bytes(gap), keyword).is_some()) {
                self.model.lost_tables.push(table);
            }
            for (index, label) in table.info().defaults.iter().enumerate() {
                self.bind_label(table, label, index as u16);
            }
        }
    }

    fn bind_label(&mut self, table: Table, name: &str, index: u16) {
        if let Some(symbol) = self.tree.names.get(name) {
            self.names.bind_number(symbol, Rank::Label(table), index.into());
        }
    }

    pub(super) fn declare_table(&mut self, table: Table, entries: List<tree::TableEntry>, span: Span) {
        let (info, span) = (table.info(), self.keyword(span));
        if let Some(first) = &self.model.tables[table as usize] {
            self.duplicate(format!("`{}` is given", info.keyword), span, first.span);
            return;
        }
        let mut own = LabelTable { span, ..Default::default() };
        for (index, entry) in self.tree.table_entries[entries].iter().enumerate() {
            let span = self.tree.span(entry.name);
            if index == info.capacity as usize {
                self.out.error("limit", span, format!("`{}` has room for {index} entries", info.keyword));
                break;
            }
            let Some(name) = self.label_text(entry.name) else { continue };
            let labels = self.labels(table, entry, &name);
            // Of two entries with one name, the first counts for cargos and badges, but the last for tracks.
            if !matches!(table, Table::Cargo | Table::Badge) || !own.index.contains_key(&name) {
                own.index.insert(name.clone(), index as u16);
                self.bind_label(table, &name, index as u16);
            }
            own.entries.push(TableEntry { name, labels, span });
        }
        self.model.tables[table as usize] = Some(own);
    }

    fn labels(&mut self, table: Table, entry: &tree::TableEntry, name: &str) -> Vec<u32> {
        let span = self.tree.span(entry.name);
        let complaint = match entry.fallbacks {
            Some(_) if matches!(table, Table::Cargo | Table::Badge) => {
                "only kinds of track can have a list of labels".to_owned()
            }
            Some(list) if list.is_empty() => "this list needs at least one label".to_owned(),
            Some(list) => return self.tree.arguments[list].iter().map(|&label| self.label(label)).collect(),
            None if table == Table::Badge => match lang::ascii_literal(name) {
                Ok(_) => return Vec::new(),
                Err(message) => message,
            },
            None => return vec![self.label(entry.name)],
        };
        self.out.error("bad-label", span, complaint);
        vec![0]
    }

    /// In a table, a label needs no quotes.
    fn label_text(&mut self, expr: ExprId) -> Option<String> {
        if let Some(word) = self.tree.word(expr) {
            return Some(word.to_owned());
        }
        let located = self.plain(expr);
        self.as_text(located, "a label").map(|text| self.model.values.texts[text].to_owned())
    }

    fn label(&mut self, expr: ExprId) -> u32 {
        let label = self.label_text(expr).map_or(Ok(0), |text| lang::label(&text));
        self.out.accept(label, "bad-label", self.tree.span(expr)).unwrap_or(0)
    }

    pub(super) fn table_index(&mut self, table: Table, label: Located) -> Option<u16> {
        let text = self.as_text(label, "a label")?;
        self.note(label.span, Sense::Label(table));
        self.model.find_label(table, &self.model.values.texts[text], label.span, &mut self.out)
    }
}
