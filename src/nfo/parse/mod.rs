//! Reads NFO line by line. It takes what grfcodec takes, and what nforenum would first have repaired or calculated.

mod commands;
mod dates;
mod escapes;
mod pseudo;
mod real;
mod rpn;
mod scanner;

pub(super) use escapes::Escapes;
pub(super) use escapes::{EscapeKind, escape_name};
pub use rpn::Variables;

use super::{Declared, Document, Entry, Piece};
use crate::diagnostics::{Code, Diagnostic, Diagnostics};
use crate::grf::{Dialect, Record, SheetId, Sound};
use crate::source::{File, Sources, Span};
use rustc_hash::FxHashMap;
use scanner::{Fault, Scanner};

/// A file with more syntax errors than this is not NFO, and reading it stops.
const MAX_ERRORS: usize = 1000;

/// The info versions that brought something new.
mod version {
    pub const NAMED_FIELDS: u32 = 3;
    pub const TRUE_ROWS: u32 = 4;
    pub const STRINGS: u32 = 5;
    pub const INCLUDES: u32 = 6;
    pub const ESCAPES: u32 = 7;
    pub const DEPTHS: u32 = 32;
}

/// Always gives a document. The diagnostics are syntax errors; [`Document::check_counts`] has the warnings.
pub fn parse(file: &File) -> (Document, Diagnostics) {
    parse_with(file, Variables::default())
}

/// As [`parse`], with variables that are set before the first `@@LET`.
pub fn parse_with(file: &File, variables: Variables) -> (Document, Diagnostics) {
    let mut parser = Parser::new(file, variables);
    parser.header();
    parser.lines();
    (parser.document, parser.diagnostics)
}

/// The inside of an `nfo` block of NML, which has every form of the latest info version.
pub fn parse_block(file: &File, inside: Span) -> (Document, Diagnostics) {
    let mut parser = Parser::within(file, inside);
    (parser.is_in_nml, parser.document.escapes.allowed) = (true, true);
    parser.lines();
    (parser.document, parser.diagnostics)
}

/// The variables that these arguments of `@@LET` set, in turn.
pub fn assign(assignments: &[String]) -> Result<Variables, String> {
    let (text, mut sources) = (assignments.iter().map(|text| format!("//@@LET {text}\n")), Sources::default());
    let file = sources.add("", text.collect::<String>().into_bytes()).map_err(|error| error.to_string())?;
    let mut parser = Parser::new(&sources[file], Variables::default());
    parser.lines();
    parser.diagnostics.0.first().map_or(Ok(parser.variables), |fault| Err(fault.message.clone()))
}

pub(super) fn pieces(file: &File, document: &Document, body: Span) -> Vec<Piece> {
    let mut parser = Parser::within(file, body);
    parser.document.escapes = document.escapes.clone();
    parser.known = &document.computed;
    let mut pieces = Vec::new();
    while !parser.scanner.is_finished() {
        let before = (pieces.len(), parser.document.program.bytes.len());
        // The faults were reported the first time. A stray line gives no bytes, though it may start with digits.
        if let Ok(false) = parser.pseudo_line(&mut |span, bytes| pieces.push(Piece { span, bytes })) {
            pieces.truncate(before.0);
            parser.document.program.bytes.truncate(before.1);
        }
        parser.scanner.next_line();
    }
    pieces
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    document: Document,
    diagnostics: Diagnostics,
    variables: Variables,
    /// The values of calculations, when a sprite is read for the second time.
    known: &'a [(Span, i32)],
    /// The header's info version.
    declared: Option<u32>,
    /// Where the bytes of the last record start, while it is a pseudo-sprite that further lines may add to.
    open: Option<usize>,
    /// The line being read is one of the open pseudo-sprite's, which a fault in it therefore damages.
    is_in_pseudo: bool,
    /// An escape can have an expression in braces in place of its number.
    is_in_nml: bool,
    sheets: FxHashMap<&'a [u8], SheetId>,
    last_sheet: Option<(&'a [u8], SheetId)>,
}

impl<'a> Parser<'a> {
    fn new(file: &'a File, variables: Variables) -> Parser<'a> {
        let mut document = Document { version: version::TRUE_ROWS, ..Document::default() };
        document.art.dialect = Dialect::Nfo(None);
        Parser {
            scanner: Scanner { text: &file.bytes, at: 0, base: file.start() },
            document,
            diagnostics: Diagnostics::default(),
            variables,
            known: &[],
            declared: None,
            open: None,
            is_in_pseudo: false,
            is_in_nml: false,
            sheets: FxHashMap::default(),
            last_sheet: None,
        }
    }

    fn within(file: &'a File, part: Span) -> Parser<'a> {
        let mut parser = Parser::new(file, Variables::default());
        parser.scanner.text = &file.bytes[..(part.end - file.start()) as usize];
        parser.scanner.at = (part.start - file.start()) as usize;
        parser
    }

    /// Looks at the header's lines, and leaves them to be read as the comments that they are.
    fn header(&mut self) {
        let mut scanner = self.scanner;
        if !scanner.eat(b"//") {
            return;
        }
        scanner.next_line();
        let Some(number) = scanner.eat(b"// (Info version ").then(|| scanner.declared()).flatten() else { return };
        let declared = number.value as u32;
        if !matches!(declared, 1..=version::ESCAPES | version::DEPTHS) {
            self.diagnostics
                .error(Code::InfoVersion.name(), number.span, format!("info version {} is unknown", number.value))
                .note("the versions are 1 to 7 and 32");
        }
        (self.declared, self.document.version) = (Some(declared), declared);
        self.document.old_version = Some(declared).filter(|&declared| declared < version::TRUE_ROWS);
        self.document.escapes.allowed = declared >= version::ESCAPES;
        scanner.rest_of_line();
        self.document.header = Some(scanner.span(0));
        scanner.next_line();
        while scanner.eat(b"//") {
            let line = scanner.rest_of_line();
            if let Some(names) = line.strip_prefix(b" Escapes: ") {
                self.document.escapes.define(names);
            } else if line.starts_with(b" Format:") {
                self.document.header = Some(scanner.span(0));
                break;
            }
            scanner.next_line();
        }
    }

    fn lines(&mut self) {
        while !self.scanner.is_finished() {
            if let Err(fault) = self.line() {
                self.report(*fault);
                if self.diagnostics.0.len() >= MAX_ERRORS {
                    let message = format!("reading stops here, after {MAX_ERRORS} errors");
                    self.diagnostics.error(Code::Syntax.name(), self.scanner.span(self.scanner.at), message);
                    break;
                }
            }
            self.scanner.next_line();
        }
        self.close();
    }

    fn report(&mut self, fault: Diagnostic) {
        // A sprite that has no bytes so far would otherwise be reported as empty too.
        let damages = self.open.is_some_and(|start| self.is_in_pseudo || start == self.document.program.bytes.len());
        if let Some(entry) = self.document.entries.last_mut().filter(|_| damages) {
            entry.damaged = true;
        }
        self.diagnostics.push(fault);
    }

    /// Reads up to the line's end, or to its first fault.
    fn line(&mut self) -> Result<(), Fault> {
        self.is_in_pseudo = false;
        self.scanner.skip_blanks();
        let start = self.scanner.at;
        if self.scanner.is_at_end_of_code() {
            return self.comment();
        }
        let number = self.scanner.declared();
        let spaced = self.scanner.skip_blanks();
        match self.scanner.peek() {
            b'*' => return self.starred(start, number),
            b'|' => return self.variant(),
            _ => {}
        }
        let after_number = self.scanner.at;
        let mut fault = None;
        if self.open.is_some() {
            let (bytes, end) = (self.document.program.bytes.len(), self.last_span().end);
            self.scanner.at = start;
            let line = self.scanner;
            let read = self.more_bytes();
            self.is_in_pseudo = !matches!(read, Ok(false)) || line.has_shape_of_bytes();
            match read {
                Ok(true) => return self.comment(),
                // Hexadecimal digits and then something else: that is how a file's name can start.
                Ok(false) => fault = Some(Ok(self.scanner)),
                // So can the name of a folder such as `2cc`, with a backslash after it.
                Err(found) if !self.scanner.text[start..self.scanner.at].contains(&b'"') => fault = Some(Err(found)),
                Err(fault) => return Err(fault),
            }
            self.document.program.bytes.truncate(bytes);
            self.last_span().end = end;
        }
        let number = number.filter(|_| spaced);
        self.scanner.at = if number.is_some() { after_number } else { start };
        let body = self.scanner.offset();
        let Some(sheet) = self.sheet() else {
            return Err(match fault {
                Some(Ok(place)) => self.unexpected_in_pseudo(place),
                Some(Err(found)) => found,
                None => self.stray_line(start),
            });
        };
        self.close();
        let cuts = self.document.art.cuts.len();
        self.push(
            Record::Sprite(self.document.art.cuts.since(cuts)),
            start,
            Entry { number, body, ..Entry::default() },
        );
        self.picture(sheet, start)
    }

    fn stray_line(&mut self, start: usize) -> Fault {
        self.scanner.rest_of_line();
        let mut fault = self.scanner.fault(start, "this line is not a sprite");
        fault.note("a pseudo-sprite starts like `-1 * 0`, and a real sprite names a .png, .pcx or .bmp file");
        fault
    }

    /// A pseudo-sprite or an included file.
    fn starred(&mut self, start: usize, number: Option<Declared>) -> Result<(), Fault> {
        self.close();
        let included = self.scanner.eat(b"**") || !self.scanner.eat(b"*");
        self.scanner.skip_blanks();
        if included {
            self.needs(version::INCLUDES);
            let (from, body) = (self.scanner.at, self.scanner.offset());
            let path = String::from_utf8_lossy(self.scanner.rest_of_line()).into_owned();
            if path.is_empty() {
                return Err(self.scanner.fault(start, "`**` needs the name of a file"));
            }
            let sound = self.document.program.sounds.push(Sound { path, span: self.scanner.span(from) });
            self.push(Record::Sound(sound), start, Entry { number, body, ..Entry::default() });
            return Ok(());
        }
        let length = self.scanner.declared();
        let bytes = self.document.program.bytes.len();
        let entry = Entry { number, length, body: self.scanner.offset(), ..Entry::default() };
        self.push(Record::Pseudo(self.document.program.bytes.since(bytes)), start, entry);
        (self.open, self.is_in_pseudo) = (Some(bytes), true);
        if self.more_bytes()? { self.comment() } else { Err(self.unexpected_in_pseudo(self.scanner)) }
    }

    /// Adds the rest of the line to the open pseudo-sprite. False at a stray character with only digits before it.
    fn more_bytes(&mut self) -> Result<bool, Fault> {
        let mut end = 0;
        let complete = self.pseudo_line(&mut |span, _| end = span.end);
        // A string's last piece is inside its quotes.
        let closing = end > 0 && self.scanner.text.get((end - self.scanner.base) as usize) == Some(&b'"');
        let span = self.last_span();
        span.end = span.end.max(end + u32::from(closing));
        complete
    }

    /// Takes the comment that the scanner is at, if any, and obeys it if it is a command.
    fn comment(&mut self) -> Result<(), Fault> {
        if matches!(self.scanner.peek(), b'\n') {
            return Ok(());
        }
        let start = self.scanner.at;
        let text = self.scanner.rest_of_line();
        self.document.comments.push(self.scanner.span(start));
        match text.iter().position(|byte| !matches!(byte, b'/' | b'#' | b';' | b' ' | b'\t')) {
            Some(skipped) if text[skipped..].starts_with(b"@@") => self.command(start, start + skipped + 2),
            _ => Ok(()),
        }
    }

    fn push(&mut self, record: Record, start: usize, entry: Entry) {
        self.document.program.records.push(record);
        self.document.program.spans.push(self.scanner.span(start));
        self.document.entries.push(entry);
    }

    fn last_span(&mut self) -> &mut Span {
        self.document.program.spans.last_mut().expect("a record is being read")
    }

    /// Ends the open pseudo-sprite.
    fn close(&mut self) {
        let Some(start) = self.open.take() else { return };
        let (program, last) = (&mut self.document.program, self.document.entries.len() - 1);
        let bytes = program.bytes.since(start);
        program.records[last] = Record::Pseudo(bytes);
        if bytes.is_empty() && !std::mem::replace(&mut self.document.entries[last].damaged, true) {
            self.diagnostics
                .error(Code::EmptySprite.name(), program.spans[last], "this pseudo-sprite has no bytes")
                .note("the game would take it for the end of the file");
        }
    }

    fn needs(&mut self, version: u32) {
        self.document.version = self.document.version.max(version);
    }
}
