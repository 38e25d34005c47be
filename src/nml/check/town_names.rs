//! `town_names`.

use super::{Checker, forms};
use crate::lang;
use crate::nml::model::{Statement, TownContent, TownId, TownNames, TownPiece};
use crate::nml::syntax::tree::{Bracket, Expr, ExprId, ExprKind, TownEntry};
use crate::source::{List, Span};

impl Checker<'_> {
    pub(super) fn town_names(
        &mut self,
        id: Option<ExprId>,
        entries: List<TownEntry>,
        whole: Span,
    ) -> Option<Statement> {
        let id = id.and_then(|id| self.town_id(id));
        let mut names = TownNames { id, style: None, parts: Vec::new(), span: self.keyword(whole) };
        for &entry in &self.tree.town_entries[entries] {
            match entry {
                TownEntry::Setting(key, _) if self.spelling(key) != "styles" => {
                    self.out.error("unknown-name", key.span, "the only key of `town_names` is `styles`");
                }
                TownEntry::Setting(key, value) => {
                    if let Some(first) = names.style {
                        self.duplicate("`styles` is given".to_owned(), key.span, first.span);
                    }
                    let style = self.plain(value);
                    names.style = self.as_string(style);
                }
                TownEntry::Part(pieces, span) => {
                    let reported = self.out.0.len();
                    let pieces = self.tree.arguments[pieces].iter().filter_map(|&piece| self.town_piece(piece));
                    let part: Vec<_> = pieces.filter(|piece| piece.weight > 0).collect();
                    if part.is_empty() && self.out.0.len() == reported && !self.tree.has_gap(span) {
                        self.out.error("missing", span, "this part needs a name with a probability above 0");
                    }
                    names.parts.push(part);
                }
            }
        }
        if !(1..=0xFF).contains(&names.parts.len()) && !self.tree.has_gap(whole) {
            self.out.error("missing", names.span, "`town_names` needs 1 to 255 parts, each in braces");
        }
        Some(Statement::TownNames(Box::new(names)))
    }

    fn town_id(&mut self, expr: ExprId) -> Option<TownId> {
        Some(match self.tree.name(expr) {
            Some(name) => TownId::Named(name),
            None => TownId::Numbered(self.constant_within(expr, "the id", 0..=0x7F)? as u8, self.tree.span(expr)),
        })
    }

    fn town_piece(&mut self, expr: ExprId) -> Option<TownPiece> {
        let span = self.tree.span(expr);
        let (content, weight) = match self.tree.exprs[expr].kind {
            ExprKind::Bracketed(Bracket::TownNames, arguments) => {
                let given = self.arguments(arguments, forms::TOWN_NAMES, span)?;
                (TownContent::Names(self.town_id(given[0])?), given[1])
            }
            ExprKind::Call(word, arguments) if &self.tree.names[word] == "text" => {
                let given = self.arguments(arguments, forms::TEXT, span)?;
                let Expr { kind, span } = self.tree.exprs[given[0]];
                // Nearly every name is one literal, which is not worth interning.
                let text = if let ExprKind::Text = kind {
                    self.quoted(span)?
                } else {
                    let value = self.plain(given[0]);
                    let text = self.as_text(value, "a name")?;
                    &self.model.values.texts[text]
                };
                let bytes = self.out.accept(lang::encode_literal(text), "bad-string", span)?;
                (TownContent::Text(bytes), given[1])
            }
            _ => {
                self.out.error("unknown-name", span, "expected `text(...)` or `town_names(...)`");
                return None;
            }
        };
        Some(TownPiece { weight: self.constant_within(weight, "a probability", 0..=0x7F)? as u8, content })
    }
}
