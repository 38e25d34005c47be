//! Messages about the input, as data. Only `cli` and `lsp` show them.

mod code;
mod digest;
mod formats;
mod render;
mod suggest;
mod trail;

pub use code::Code;
pub use digest::digest;
pub use formats::{Document, Format, Formatter};
pub use render::render;
pub use suggest::closest;
pub use trail::trail_labels;

use crate::source::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The file loads, but does not do what was written.
    Warning,
    /// It cannot be encoded as written, or the game rejects it. Nothing is written.
    Error,
}

/// How much a warning matters to players. People are shown the first kind first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Weight {
    #[default]
    Breaking,
    Slight,
    /// Something is merely unused or has no effect. These are only counted.
    Idle,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// Edits that mend a fault without a decision by the author.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Fix {
    pub fn replacing(title: impl Into<String>, span: Span, text: impl Into<String>) -> Fix {
        Fix { title: title.into(), edits: vec![Edit { span, text: text.into() }] }
    }

    /// Whether the edits are to text that the author wrote: not to what a macro made, nor to a generated file.
    pub fn applies(&self, sources: &Sources) -> bool {
        let is_written = |span| sources.is_verbatim(span) && sources.place(span).is_some_and(|place| !place.is_marked);
        self.edits.iter().all(|edit| is_written(edit.span))
    }
}

/// What a misspelt word may have been meant to be. Unlike a [`Fix`], only the author can choose to apply it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guess {
    /// It stands somewhere in the diagnostic's own place.
    pub written: String,
    pub meant: String,
}

/// A label that the source uses, and the keyword of the table that it is not in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lack {
    pub label: String,
    pub table: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub weight: Weight,
    /// The kind of fault, in kebab case. For a warning it is the name of a lint rule.
    pub code: &'static str,
    pub message: String,
    /// Where the fault is.
    pub primary: Label,
    /// Other places that explain it.
    pub related: Vec<Label>,
    pub notes: Vec<String>,
    pub fix: Option<Fix>,
    pub guess: Option<Box<Guess>>,
    pub lack: Option<Box<Lack>>,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        let primary = Label { span, text: String::new() };
        Diagnostic {
            severity,
            weight: Weight::default(),
            code,
            message: message.into(),
            primary,
            related: vec![],
            notes: vec![],
            fix: None,
            guess: None,
            lack: None,
        }
    }

    pub fn label(&mut self, text: impl Into<String>) -> &mut Self {
        self.primary.text = text.into();
        self
    }

    pub fn related(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.related.push(Label { span, text: text.into() });
        self
    }

    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    /// Offers to put `text` in place of `span`.
    pub fn fix(&mut self, title: impl Into<String>, span: Span, text: impl Into<String>) -> &mut Self {
        self.fix = Some(Fix::replacing(title, span, text));
        self
    }

    /// Labels the fault with the candidate nearest to a misspelled name, if one is near.
    pub fn suggest<'a>(&mut self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> &mut Self {
        match closest(name, candidates) {
            Some(meant) => self.guess(name, meant),
            None => self,
        }
    }

    pub fn lacks(&mut self, label: &str, table: &'static str) -> &mut Self {
        self.lack = Some(Box::new(Lack { label: label.to_owned(), table }));
        self
    }

    pub fn guess(&mut self, written: &str, meant: &str) -> &mut Self {
        self.guess = Some(Box::new(Guess { written: written.to_owned(), meant: meant.to_owned() }));
        self.label(format!("did you mean `{meant}`?"))
    }
}

/// What a phase has to say, in the order found.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        let index = self.0.len();
        self.0.push(diagnostic);
        &mut self.0[index]
    }

    #[cold]
    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Error, code, span, message))
    }

    #[cold]
    pub fn warning(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Warning, code, span, message))
    }

    /// A result's value, or else its message as an error.
    pub fn accept<T>(&mut self, result: Result<T, String>, code: &'static str, span: Span) -> Option<T> {
        result.map_err(|message| self.error(code, span, message)).ok()
    }

    pub fn append(&mut self, mut other: Diagnostics) {
        self.0.append(&mut other.0);
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// `1 sprite`, `2 sprites`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
