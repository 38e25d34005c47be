//! The state of one run, its limits, and the walk through a file.

use super::define::Macro;
use super::directive::Conditional;
use super::include::Includes;
use super::loops::{Loops, MAX_FAULTS_A_PLACE, MORE_FAULTS};
use super::references::may_start_reference;
use super::scan::scan;
use super::text::{Cursor, Meaning, Text};
use super::token::{Kind, Token};
use super::writer::Writer;
use super::{Mention, Options, Output};
use crate::diagnostics::{Diagnostic, Diagnostics, Severity};
use crate::source::{Addition, Arena, FileId, FileSystem, Form, Id, Run, Sources, Span, Step, StepKind};
use rustc_hash::FxHashSet;

/// Work is counted in tokens handled; this many bytes of text count as one.
pub const BYTES_A_TOKEN: usize = 16;
pub const MAX_WORK: usize = 32_000_000;
const MAX_WORK_A_USE: usize = 4_000_000;

/// A limit was passed and reported, and the run ends.
pub struct Stop;

pub struct Preprocessor<'a> {
    pub sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    /// A faulty body would otherwise be reported at each use.
    reported: FxHashSet<(Span, String)>,
    /// Takes what is said of a fault that has been reported already.
    muted: Option<Diagnostic>,
    has_error: bool,
    entry: FileId,
    pub includes: Includes<'a>,
    pub text: Text,
    pub cursor: Cursor,
    pub writer: Writer,
    /// The open `#if`s of the current file.
    pub conditionals: Vec<Conditional>,
    pub loops: Loops,
    /// The lines that `#string` has made.
    pub strings: Vec<Addition>,
    pub macros: Vec<Macro>,
    pub bodies: Arena<Token>,
    /// The tokens of the stretches in `bodies`.
    pub plain: Vec<Token>,
    pub mentions: Vec<Mention>,
    /// Tokens to be read before the file goes on, the next one last.
    pub pending: Vec<Token>,
    /// Arguments and replacements under construction; each user removes what it added.
    pub scratch: Vec<Token>,
    pub arguments: Vec<super::expand::Argument>,
    pub in_directive: bool,
    /// How deep arguments or parentheses are nested at present.
    pub depth: usize,
    pub counter: usize,
    work: usize,
    work_limit: usize,
    /// The macro in the file's own text whose expansion is under way.
    pub outermost: Token,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        files: &'a dyn FileSystem,
        sources: &'a mut Sources,
        entry: FileId,
        options: &'a Options,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let mut text = Text::default();
        for (name, meaning) in
            [("__FILE__", Meaning::File), ("__LINE__", Meaning::Line), ("__COUNTER__", Meaning::Counter)]
        {
            let mut name = text.make(Kind::Name, name.as_bytes(), Token::END);
            text.intern(&mut name).meaning = meaning;
        }
        let cursor = text.load(&sources[entry]);
        let mut writer = Writer::default();
        let kind = StepKind::File { file: entry, repeated: false };
        let step = writer.origins.steps.push(Step { kind, site: Span::NONE, parent: Id::new(0), start: 0 });
        writer.origins.runs.push(Run { start: 0, source: sources[entry].span(0..0), step, form: Form::Verbatim });
        Preprocessor {
            includes: Includes::new(files, &options.include_folders, entry, &sources[entry].name, cursor),
            sources,
            diagnostics,
            reported: FxHashSet::default(),
            muted: None,
            has_error: false,
            entry,
            text,
            cursor,
            writer,
            conditionals: Vec::new(),
            loops: Loops::default(),
            strings: Vec::new(),
            macros: Vec::new(),
            bodies: Arena::default(),
            plain: Vec::new(),
            mentions: Vec::new(),
            pending: Vec::new(),
            scratch: Vec::new(),
            arguments: Vec::new(),
            in_directive: false,
            depth: 0,
            counter: 0,
            work: 0,
            work_limit: MAX_WORK,
            outermost: Token::END,
        }
    }

    pub fn run(mut self, defines: &[String]) -> Output {
        let entry = self.cursor;
        defines.iter().for_each(|define| self.define_from_option(define));
        self.cursor = entry;
        if self.file().is_err() {
            self.writer.end_line();
        }
        let Writer { bytes, mut origins, .. } = self.writer;
        self.includes.mark_repeated(&mut origins.steps);
        let has_loops = self.loops.has_started();
        let name = self.sources[self.entry].name.clone();
        let file = self.sources.add_expanded(name, bytes, origins).unwrap_or_else(|error| {
            self.diagnostics.error("limit", Span::NONE, error.to_string());
            self.entry
        });
        let definitions = self.macros.iter().map(|defined| defined.definition).collect();
        let Includes { included, links, .. } = self.includes;
        let (tables, strings, mentions) = (self.loops.tables.paths(), self.strings, self.mentions);
        let columns = self.loops.columns.into_iter().collect();
        Output { file, included, includes: links, definitions, tables, columns, strings, has_loops, mentions }
    }

    /// Processes the file or the loop's body under the cursor to its end.
    pub fn file(&mut self) -> Result<(), Stop> {
        let outer = std::mem::take(&mut self.conditionals);
        let mut copied = self.cursor;
        let mut at_line_start = true;
        let in_loop = self.loops.is_open();
        let pass_plain_text = if in_loop { Self::pass_plain_text::<true> } else { Self::pass_plain_text::<false> };
        while let Some(last) = pass_plain_text(self, at_line_start) {
            self.writer.copy(&self.text, copied, self.cursor.at, last);
            let mut token = self.lex_by_place();
            at_line_start = token.kind == Kind::Hash;
            if at_line_start {
                self.directive(token, false)?;
            } else if in_loop && token.kind != Kind::End {
                self.begin_use(token);
                self.queue_filled(token)?;
                self.write_pending()?;
            } else if token.kind == Kind::Name {
                token.value = self.text.find(self.text.of(&token));
                self.begin_use(token);
                self.pending.push(token);
                self.write_pending()?;
            }
            copied = self.cursor;
        }
        self.writer.copy(&self.text, copied, self.cursor.end, None);
        self.writer.end_line();
        for conditional in std::mem::replace(&mut self.conditionals, outer) {
            let message = format!("this has no `#endif` in its {}", self.extent());
            self.error("unbalanced-conditional", conditional.span, message);
        }
        Ok(())
    }

    /// What a conditional must begin and end in.
    pub fn extent(&self) -> &'static str {
        if matches!(self.writer.origins.steps[self.cursor.step].kind, StepKind::Round(_)) { "loop" } else { "file" }
    }

    /// Moves to the next directive, macro or unclosed comment, and tells of the token that touches it, if any.
    fn pass_plain_text<const IN_LOOP: bool>(&mut self, mut at_line_start: bool) -> Option<Option<(Kind, usize)>> {
        let mut rest = &self.text.bytes[self.cursor.at..self.cursor.end];
        let mut last = None;
        while !rest.is_empty() {
            let (kind, length) = scan(rest);
            match kind {
                Kind::Name if self.text.meaning(self.text.find(&rest[..length])) != Meaning::None => break,
                _ if IN_LOOP && may_start_reference(rest, kind, length) => break,
                Kind::Hash if at_line_start => break,
                Kind::UnclosedComment => break,
                Kind::Blank | Kind::Comment => last = None,
                Kind::Newline => (last, at_line_start) = (None, true),
                _ => (last, at_line_start) = (Some((kind, length)), false),
            }
            rest = &rest[length..];
        }
        self.cursor.at = self.cursor.end - rest.len();
        (!rest.is_empty()).then_some(last)
    }

    /// Writes all that comes of a macro's or a loop's name in the file's own text, which is pending.
    fn write_pending(&mut self) -> Result<(), Stop> {
        while let Some(top) = self.pending.last_mut() {
            let length = self.writer.bytes.len();
            if top.kind == Kind::Stretch {
                top.start += self.writer.write_plain(&self.text, &self.plain[top.range()], top.step) as u32;
            }
            if top.kind == Kind::Stretch && top.range().is_empty() {
                self.pending.pop();
            } else {
                let token = self.next_expanded()?;
                self.writer.write(&self.text, &token);
            }
            self.spend((self.writer.bytes.len() - length) / BYTES_A_TOKEN)?;
        }
        let rest = &self.text.bytes[self.cursor.at..self.cursor.end];
        match (!rest.is_empty()).then(|| scan(rest)) {
            None | Some((Kind::Blank | Kind::Newline, _)) => {}
            Some((Kind::Name, length)) if self.text.meaning(self.text.find(&rest[..length])) != Meaning::None => {}
            Some((kind, length)) => {
                let space = matches!(kind, Kind::Comment | Kind::UnclosedComment);
                self.writer.part_from(&Token { kind, space, ..Token::END }, &rest[..length]);
            }
        }
        Ok(())
    }

    /// The file's next token. Names are not looked up.
    #[inline(always)]
    pub fn lex(&mut self) -> Token {
        if let Some(filled) = self.loops.line.pop() {
            return filled;
        }
        let token = self.text.token(&mut self.cursor);
        if token.kind == Kind::UnclosedComment {
            let opening = Span::new(token.source.start, token.source.start + 2);
            self.error("unclosed-comment", opening, "this comment is never closed");
            return token.with(Kind::End);
        }
        token
    }

    /// The same, by the rule for numbers that holds where the cursor is.
    #[inline(always)]
    pub fn lex_by_place(&mut self) -> Token {
        if self.loops.is_open() { self.lex_in_loop() } else { self.lex() }
    }

    pub fn begin_use(&mut self, place: Token) {
        self.outermost = place;
        self.work_limit = MAX_WORK.min(self.work + MAX_WORK_A_USE);
    }

    #[inline]
    pub fn spend(&mut self, tokens: usize) -> Result<(), Stop> {
        self.work += tokens;
        if self.work > self.work_limit { Err(self.run_away()) } else { Ok(()) }
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// Counts work that belongs to no one macro.
    pub fn spend_on_file(&mut self, tokens: usize) -> Result<(), Stop> {
        self.work_limit = MAX_WORK;
        self.spend(tokens)
    }

    #[cold]
    fn run_away(&mut self) -> Stop {
        let (what, limit) = match self.work_limit {
            MAX_WORK if self.loops.is_open() => ("the project's loops and macros grow", MAX_WORK),
            MAX_WORK => ("the project's macros and includes grow", MAX_WORK),
            _ => ("this expansion grows", MAX_WORK_A_USE),
        };
        let message = format!("{what} beyond the limit of {} million tokens", limit / 1_000_000);
        self.error("limit", self.outermost.source, message);
        Stop
    }

    #[cold]
    pub fn report(&mut self, severity: Severity, code: &'static str, span: Span, message: String) -> &mut Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, code, span, &message);
        let count = if self.loops.is_open() { self.count_fault(span) } else { 0 };
        // The only error of a run is never left out.
        if count > MAX_FAULTS_A_PLACE && (severity == Severity::Warning || self.has_error) {
            return self.muted.insert(diagnostic);
        }
        self.has_error |= severity == Severity::Error;
        diagnostic.notes.extend((count == MAX_FAULTS_A_PLACE).then(|| MORE_FAULTS.to_owned()));
        if self.loops.is_open() {
            diagnostic.related.extend(super::blame::labels(self.writer.origins.ancestry(self.cursor.step), span));
        }
        match self.reported.insert((span, message)) {
            true => self.diagnostics.push(diagnostic),
            false => self.muted.insert(diagnostic),
        }
    }

    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Error, code, span, message.into())
    }

    /// An error at a token that may have come from a macro's body.
    pub fn error_at(&mut self, code: &'static str, token: &Token, message: impl Into<String>) -> &mut Diagnostic {
        let site = self.site_in_file(token);
        let step = self.writer.origins.steps[token.step];
        let error = self.error(code, token.source, message);
        if let StepKind::Value { .. } = step.kind {
            error.related.splice(..0, super::blame::labels([&step], token.source));
        } else if site != token.source {
            error.related(site, "in this use of a macro");
        }
        error
    }

    /// The token itself, or else the outermost use of the macros or the value that gave it.
    pub fn site_in_file(&self, token: &Token) -> Span {
        let uses = self.writer.origins.ancestry(token.step).take_while(|step| step.kind.is_replacement());
        uses.last().map_or(token.source, |step| step.site)
    }

    pub fn begin_step(&mut self, kind: StepKind, site: Span, parent: Id<Step>) -> Id<Step> {
        self.writer.origins.steps.push(Step { kind, site, parent, start: self.writer.bytes.len() as u32 })
    }

    pub fn mention(&mut self, name: &Token) -> Meaning {
        let meaning = self.text.meaning(name.value);
        if let (Meaning::Macro(definition), false) = (meaning, name.made) {
            self.mentions.push(Mention { name: name.source, definition });
        }
        meaning
    }
}
