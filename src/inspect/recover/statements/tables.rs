//! The translation tables, whose labels become names.

use crate::grf::actions::{Action, Value};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::{Label, is_word, quoted_label};
use crate::inspect::recover::output::Kind;
use crate::inspect::recover::texts::spelling::literal;
use crate::inspect::recover::values::{Expr, Node};
use crate::spec::Table;
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// The labels of an entry, without quotes. Of several, the first that the game has counts.
type Entry = Vec<String>;

fn unquoted(quoted: &str) -> String {
    quoted[1..quoted.len() - 1].to_owned()
}

fn written(label: &str) -> String {
    if is_word(label) { label.to_owned() } else { format!("\"{label}\"") }
}

impl Recovery<'_> {
    pub(in crate::inspect::recover) fn label_tables(&mut self) {
        let found = Table::ALL.map(|table| self.table_entries(table));
        // A label names a number only if no other table has it too.
        let mut tables_with = FxHashMap::<&str, u8>::default();
        for (table, found) in found.iter().enumerate() {
            for entry in found.iter().flat_map(|it| &it.1).filter(|entry| entry.len() == 1) {
                *tables_with.entry(&entry[0]).or_default() |= 1 << table;
            }
        }
        tables_with.retain(|label, tables| self.names.take(label) && tables.is_power_of_two());
        for (table, found) in Table::ALL.into_iter().zip(&found) {
            let Some((nodes, entries)) = found else { continue };
            let (mut labels, mut text) = (Vec::new(), format!("{} {{\n", table.info().keyword));
            for entry in entries {
                let name = match &entry[..] {
                    [only] => only.clone(),
                    _ => self.names.unique(&entry[0].replace(|it: char| !it.is_ascii_alphanumeric(), "_"), "track"),
                };
                let list = entry.iter().map(|label| written(label)).collect::<Vec<_>>().join(", ");
                let _ = if entry.len() > 1 {
                    writeln!(text, "    {name}: [{list}],")
                } else {
                    writeln!(text, "    {list},")
                };
                labels.push(Label {
                    is_word: entry.len() > 1 || tables_with.contains_key(&name[..]),
                    text: name,
                    found_at: 0,
                });
            }
            let mut places = FxHashMap::default();
            for (index, label) in (0..).zip(&labels) {
                let place = places.entry(label.text.clone()).or_insert(index);
                *place = if matches!(table, Table::Cargo | Table::Badge) { *place } else { index };
            }
            labels.iter_mut().for_each(|label| label.found_at = places[&label.text]);
            self.names.tables[table as usize] = labels;
            self.said.extend(nodes);
            nodes.first().into_iter().for_each(|&node| self.say(node, Kind::Plain, None, format!("{text}}}\n")));
        }
    }

    /// The nodes and the entries of a table, or the labels that the game has in its place. `None` if it stays NFO.
    fn table_entries(&mut self, table: Table) -> Option<(Vec<usize>, Vec<Entry>)> {
        let (mut nodes, mut entries) = (Vec::new(), Vec::new());
        for stored in &self.items.globals {
            let Some(Action::Properties { first, properties, .. }) = stored.action() else { continue };
            let Some(own) = properties.iter().find(|it| it.number.byte() == table.info().property) else { continue };
            let node = self.node_of(stored.record);
            let goes_on = first.known() == Some(entries.len() as u32) && (nodes.is_empty() || table == Table::Badge);
            (goes_on && properties.len() == 1 && stored.sound_action().is_some() && self.is_unguarded(node))
                .then_some(())?;
            for (_, value) in &own.values {
                entries.push(match *value {
                    Value::Label(label) => {
                        let label = self.field(node, label);
                        self.fallbacks(label).filter(|all| all.len() == 1 || table != Table::Cargo)?
                    }
                    Value::Text(text) if !text.patched && text.bytes.is_ascii() => vec![unquoted(&literal(text.bytes))],
                    _ => return None,
                });
            }
            nodes.push(node);
        }
        if nodes.is_empty() {
            return Some((nodes, table.info().defaults.iter().map(|&label| vec![label.to_owned()]).collect()));
        }
        (1..=table.info().capacity as usize).contains(&entries.len()).then_some((nodes, entries))
    }

    fn fallbacks(&mut self, mut value: Expr) -> Option<Entry> {
        let mut labels = Vec::new();
        while let Node::Choice(condition, then, otherwise) = self.exprs[value] {
            let opposite = self.exprs.not(condition);
            let (label, chosen, rest) = match (self.exprs[condition], self.exprs[opposite]) {
                (Node::HasLabel(_, label), _) => (label, then, otherwise),
                (_, Node::HasLabel(_, label)) => (label, otherwise, then),
                _ => return None,
            };
            labels.push(self.exprs.constant(chosen).filter(|&chosen| chosen == label)?);
            value = rest;
        }
        labels.push(self.exprs.constant(value)?);
        Some(labels.into_iter().map(|label| unquoted(&quoted_label(label))).collect())
    }
}
