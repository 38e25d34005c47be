//! Edits that may mend a fault, but that only the author can choose. `grfc check --fix` makes none of them.

use crate::diagnostics::{Code, Diagnostic, Edit, Fix, Guess};
use crate::lsp::analysis::Analysis;
use crate::lsp::expected::Place;
use crate::lsp::outline::{Context, Walker, is_word_byte};
use crate::lsp::written;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::nml::syntax::tree::StatementKind;
use crate::source::{Sources, Span};
use crate::spec::Table;
use std::cell::OnceCell;

pub struct Remedies<'a> {
    analysis: &'a Analysis,
    sources: &'a Sources,
    /// Through the compiled text. Diagnostics come in its order, so it goes through it only once.
    walker: Option<Walker<'a>>,
    /// Of the last string in the default language's file, with the blanks after it.
    name_width: OnceCell<usize>,
    /// For each table, once it is needed.
    table_ends: [Option<Option<TableEnd>>; Table::ALL.len()],
}

/// How to add an entry to a table: its label goes between `before` and `after`, at `at`.
struct TableEnd {
    comma: Option<Span>,
    at: Span,
    before: String,
    after: String,
}

fn point(offset: u32) -> Span {
    Span::new(offset, offset)
}

impl<'a> Remedies<'a> {
    pub fn new(analysis: &'a Analysis) -> Remedies<'a> {
        Remedies {
            analysis,
            sources: &analysis.compilation.sources,
            walker: None,
            name_width: OnceCell::new(),
            table_ends: Default::default(),
        }
    }

    pub fn of(&mut self, said: &Diagnostic) -> Vec<Fix> {
        let span = self.to_end_of_word(said.primary.span);
        let respelt = said.guess.as_deref().and_then(|guess| self.respell(span, guess));
        let added = match &said.lack {
            Some(lack) => Table::ALL
                .into_iter()
                .find(|table| table.info().keyword == lack.table)
                .and_then(|table| self.add_label(table, &lack.label)),
            None if said.is(Code::UnknownString) => self.add_string(self.analysis.text(span)),
            None if said.is(Code::UnknownName) => {
                self.table_for(span).and_then(|table| self.add_label(table, self.analysis.text(span)))
            }
            None => None,
        };
        respelt.into_iter().chain(added).collect()
    }

    /// The span of a fault that is blamed on a cell covers only the start of the cell's value.
    fn to_end_of_word(&self, span: Span) -> Span {
        let Some(file) = self.sources.file_at(span) else { return span };
        let rest = file.bytes.get((span.end - file.start()) as usize..).unwrap_or_default();
        Span::new(span.start, span.end + rest.iter().take_while(|&&byte| is_word_byte(byte)).count() as u32)
    }

    /// A file with line markers is made from another, so an edit to it would not last.
    fn is_editable(&self, span: Span) -> bool {
        self.sources.place(span).is_some_and(|place| !place.is_marked) && !written::is_in_workbook(self.sources, span)
    }

    fn respell(&self, place: Span, Guess { written, meant }: &Guess) -> Option<Fix> {
        let text = self.sources.bytes(place);
        let stands_alone = |&at: &usize| {
            let neighbours = [text[..at].last(), text.get(at + written.len())];
            !neighbours.into_iter().flatten().any(|&byte| is_word_byte(byte))
        };
        let start = place.start + memchr::memmem::find_iter(text, written).find(stands_alone)? as u32;
        let word = Span::new(start, start + written.len() as u32);
        let origin = self.sources.origin(word);
        let (span, text) = if self.sources.bytes(origin) == written.as_bytes() {
            (origin, meant.as_str())
        } else {
            let source = written::of(self.sources, word);
            (source.span, written::new_part(written, source.part?, meant)?)
        };
        self.is_editable(span).then(|| Fix::replacing(format!("write `{meant}`"), span, text))
    }

    /// At the end of the default language's file, with its colon under that of the string above.
    fn add_string(&self, name: &str) -> Option<Fix> {
        let languages = &self.analysis.compilation.languages;
        let file = &self.sources[languages.files().first()?.file];
        let width = *self.name_width.get_or_init(|| {
            let all = languages.strings().filter_map(|string| languages.files()[0].definition(string));
            let last = all.filter(|string| self.sources.is_verbatim(string.name)).last();
            last.map_or(0, |last| (last.text.start - last.name.start) as usize).saturating_sub(" :".len())
        });
        let words = name.strip_prefix("STR_").unwrap_or(name).replace('_', " ").to_lowercase();
        let (first, rest) = words.split_at(words.len().min(1));
        let line_end = line_end_of(&file.bytes);
        let open_line = if file.bytes.last().is_some_and(|&last| last != b'\n') { line_end } else { "" };
        let line = format!("{open_line}{name:width$} :{}{rest}{line_end}", first.to_uppercase());
        Some(Fix::replacing(
            format!("create the string `{name}` in {}", file.name),
            file.span(file.bytes.len()..file.bytes.len()),
            line,
        ))
    }

    /// The table that an unknown name could be a label of.
    fn table_for(&mut self, name: Span) -> Option<Table> {
        let text = self.sources.bytes(name);
        let entry = &self.sources[self.analysis.compilation.entry?];
        if text.len() != 4
            || !text.iter().all(|&byte| is_word_byte(byte) && !byte.is_ascii_lowercase())
            || !entry.span(0..entry.bytes.len()).contains(name)
        {
            return None;
        }
        let offset = (name.start - entry.start()) as usize;
        let walker =
            self.walker.get_or_insert_with(|| Walker::new(&entry.bytes, Context::default()).without_mentions());
        walker.advance(offset);
        let expected = Place { walker, is_at_entry: walker.is_at_entry(offset), ways_to: &|_| Vec::new() }.expected();
        // Where the place does not tell, most such names are cargos.
        let is_open = expected.sort.is_none() && expected.own.is_empty() && !expected.is_string;
        expected.labels.or(is_open.then_some(Table::Cargo)).filter(|_| !expected.is_quoted)
    }

    /// At the table's end, so that the other labels keep their numbers.
    fn add_label(&mut self, table: Table, label: &str) -> Option<Fix> {
        if table != Table::Badge {
            crate::lang::label(label).ok()?;
        }
        if self.table_ends[table as usize].is_none() {
            self.table_ends[table as usize] = Some(self.table_end(table));
        }
        let TableEnd { comma, at, before, after } = self.table_ends[table as usize].as_ref()?.as_ref()?;
        let is_name = table != Table::Badge && tokens(label.as_bytes()).next() == Some((Token::Name, 0..label.len()));
        let entry = if is_name { label.to_owned() } else { format!("\"{label}\"") };
        let comma = comma.map(|span| Edit { span, text: ",".into() });
        let edits = comma.into_iter().chain([Edit { span: *at, text: format!("{before}{entry}{after}") }]).collect();
        Some(Fix { title: format!("add `{label}` to the `{}`", table.info().keyword), edits })
    }

    fn table_end(&self, table: Table) -> Option<TableEnd> {
        let tree = &self.analysis.compilation.tree;
        let statements = || tree.statements[tree.top].iter();
        let end = match statements()
            .find(|statement| matches!(statement.kind, StatementKind::Table(own, _) if own == table))
        {
            Some(statement) => self.after_last_entry(statement.span)?,
            // The table may be in what could not be read.
            None if !tree.gaps.is_empty() => return None,
            None => self.new_table(
                table,
                statements().find(|statement| matches!(statement.kind, StatementKind::Grf(_)))?.span,
            )?,
        };
        self.is_editable(end.at).then_some(end)
    }

    /// The `}` that ends a statement, unless a macro has made it.
    fn closing_brace(&self, statement: Span) -> Option<Span> {
        let brace = Span::new(statement.end - 1, statement.end);
        (self.sources.is_verbatim(brace) && self.sources.bytes(brace) == b"}").then(|| self.sources.origin(brace))
    }

    fn new_table(&self, table: Table, header: Span) -> Option<TableEnd> {
        let (brace, info) = (self.closing_brace(header)?, table.info());
        let line_end = line_end_of(&self.sources.file_at(brace)?.bytes);
        // A source without the table has known these.
        let defaults: String = info.defaults.iter().map(|label| format!("{label}, ")).collect();
        let before = format!("{line_end}{line_end}{} {{ {defaults}", info.keyword);
        Some(TableEnd { comma: None, at: point(brace.end), before, after: " }".into() })
    }

    /// On a line of its own if the `}` has one, and else on the same line.
    fn after_last_entry(&self, statement: Span) -> Option<TableEnd> {
        let brace = self.closing_brace(statement)?;
        let inside = tokens(self.sources.bytes(Span::new(statement.start, statement.end - 1)));
        let (token, last) = inside.filter(|(token, _)| !token.is_trivia()).last()?;
        let last = Span::new(statement.start + last.start as u32, statement.start + last.end as u32);
        let lacks_comma = !matches!(token, Token::Comma | Token::OpenBrace);
        let (file, is_verbatim, last) =
            (self.sources.file_at(brace)?, self.sources.is_verbatim(last), self.sources.origin(last));
        let line_before = |span: Span| {
            let before = &file.bytes[..(span.start - file.start()) as usize];
            &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..]
        };
        let is_near = is_verbatim && file.span(0..file.bytes.len()).contains(last);
        if !line_before(brace).trim_ascii().is_empty() && is_near {
            let before = if lacks_comma { ", " } else { " " }.to_owned();
            return Some(TableEnd { comma: None, at: point(last.end), before, after: String::new() });
        }
        let above = if is_near && token != Token::OpenBrace { line_before(last) } else { b"    " };
        let before = String::from_utf8_lossy(&above[..above.len() - above.trim_ascii_start().len()]).into_owned();
        let after = format!("{}{}", if lacks_comma { "" } else { "," }, line_end_of(&file.bytes));
        let at = point(brace.start - line_before(brace).len() as u32);
        let can_be_added = line_before(brace).trim_ascii().is_empty() && (is_near || !lacks_comma);
        can_be_added.then(|| TableEnd { comma: lacks_comma.then(|| point(last.end)), at, before, after })
    }
}

fn line_end_of(text: &[u8]) -> &'static str {
    if memchr::memchr(b'\n', text).is_some_and(|end| text[..end].ends_with(b"\r")) { "\r\n" } else { "\n" }
}
