//! `#string NAME text`: a string of the default language that stands in the source or in a table.

use super::preprocessor::{Preprocessor, Stop};
use super::references::Purpose;
use super::token::{Kind, Token};
use super::values::escaped;
use crate::source::{Addition, Span, StepKind};

impl Preprocessor<'_> {
    /// Adds the line that a language file would have for it.
    pub fn string(&mut self, directive: Token) -> Result<(), Stop> {
        self.fill_line(directive, Purpose::Wording)?;
        let span = self.queue_line(directive);
        let tokens = self.within_directive(Self::rest_of_line)?;
        let is_name = |spelling: &[u8]| spelling.is_ascii() && Self::kind_of_word(spelling) == Some(Kind::Name);
        let (name, pieces) = match &tokens[..] {
            [name, pieces @ ..] if !pieces.is_empty() && is_name(self.text.of(name)) => (name, pieces),
            _ => {
                let error = self.error("bad-directive", span, "`#string` needs a name and a text");
                error.note("such as `#string STR_##row.id row.name`, or `#string STR_NOTE \"Built in {row.town}\"`");
                return Ok(());
            }
        };
        if let [only] = pieces
            && self.is_filled_cell(only) == Some(false)
        {
            self.accept::<()>(&self.operand(only).clone(), Err("is empty, but a text is needed".to_owned()));
        }
        let mut text = String::new();
        for piece in pieces {
            text += &match piece.kind {
                Kind::String | Kind::Wording => self.inside_quotes(piece, Purpose::Wording),
                Kind::Cell => self.as_part(&self.operand(piece).clone(), true, Purpose::Wording),
                Kind::Number => escaped(&self.unquoted(piece), Purpose::Wording),
                _ => {
                    self.error_at("bad-directive", piece, "a string's text must be a cell, or be in quotes");
                    return Ok(());
                }
            };
        }
        let name = self.addition(format!("{} :", self.unquoted(name)), std::slice::from_ref(name), span);
        let text = self.addition(text + "\n", pieces, span);
        self.strings.extend([name, text]);
        Ok(())
    }

    /// Its place is the cell that it comes from, or else its tokens in the directive's `line`.
    fn addition(&self, text: String, tokens: &[Token], line: Span) -> Addition {
        let steps = &self.writer.origins.steps;
        let (source, kind) = match tokens {
            [only] if self.is_value(only) => (only.source, steps[only.step].kind),
            _ => {
                let span = self.site_in_file(&tokens[0]).to(self.site_in_file(&tokens[tokens.len() - 1]));
                (span, StepKind::Value { cell: None })
            }
        };
        Addition { text, source, kind, site: line }
    }
}
