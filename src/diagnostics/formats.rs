//! Diagnostics for programs to read.

use super::{Diagnostic, Label, Severity};
use crate::source::{Shown, Sources, Span, uri_of};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

/// Lines and columns count from 1, in characters. The end is the first place after the span.
#[derive(Serialize)]
struct Position {
    file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

/// Writes diagnostics in the formats other than the terminal's.
pub struct Formatter<'a> {
    pub sources: &'a Sources,
    /// The source's name. What has no place of its own is put at its start.
    pub entry: &'a Path,
    /// Where the sources' names start.
    pub root: &'a Path,
    pub diagnostics: &'a [Diagnostic],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Short,
    Json,
    /// SARIF 2.1.0.
    Sarif,
    Github,
}

/// The diagnostics of any number of compilations, as one text.
pub struct Document {
    format: Format,
    lines: String,
    objects: Vec<Value>,
    codes: BTreeSet<&'static str>,
}

impl Document {
    pub fn new(format: Format) -> Document {
        Document { format, lines: String::new(), objects: Vec::new(), codes: BTreeSet::new() }
    }

    pub fn add(&mut self, more: &Formatter) {
        self.codes.extend(more.diagnostics.iter().map(|said| said.code));
        match self.format {
            Format::Short => self.lines += &more.short(),
            Format::Github => self.lines += &more.github(),
            Format::Json => self.objects.extend(more.objects()),
            Format::Sarif => self.objects.extend(more.sarif_results()),
        }
    }

    /// `describe` gives a code's summary.
    pub fn finish(self, describe: impl Fn(&str) -> Option<&'static str>) -> String {
        match self.format {
            Format::Short | Format::Github => self.lines,
            Format::Json => format!("{:#}\n", Value::from(self.objects)),
            Format::Sarif => {
                let rule = |code| json!({ "id": code, "shortDescription": { "text": describe(code).unwrap_or(code) } });
                let rules: Value = self.codes.into_iter().map(rule).collect();
                let run = json!({
                    "tool": { "driver": { "name": "grfc", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
                    "columnKind": "unicodeCodePoints",
                    "results": self.objects,
                });
                format!("{:#}\n", json!({ "version": "2.1.0", "runs": [run] }))
            }
        }
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

impl Formatter<'_> {
    fn position(&self, span: Span) -> Position {
        let named = |file: &Path| self.root.join(file).shown();
        let Some(start) = self.sources.place(span) else {
            return Position { file: named(self.entry), line: 1, column: 1, end_line: 1, end_column: 1 };
        };
        let end = self.sources.origin(span).end;
        let end = self.sources.place(Span::new(end, end)).filter(|end| end.file == start.file);
        let (line, column) = (start.line, start.column());
        let (end_line, end_column) = end.map_or((line, column), |end| (end.line, end.column())).max((line, column));
        Position { file: named(Path::new(start.file)), line, column, end_line, end_column }
    }

    /// `file:line:column: severity: message [rule]`
    pub fn short(&self) -> String {
        let line = |said: &Diagnostic| {
            let Position { file, line, column, .. } = self.position(said.primary.span);
            let text = format!("{file}:{line}:{column}: {}: {} [{}]", said.severity.name(), said.message, said.code);
            text.replace(char::is_control, " ") + "\n"
        };
        self.diagnostics.iter().map(line).collect()
    }

    /// The workflow commands of GitHub Actions.
    pub fn github(&self) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let line = |said: &Diagnostic| {
            let Position { file, line, column, end_line, end_column } = self.position(said.primary.span);
            let file = data(&file).replace(':', "%3A").replace(',', "%2C");
            // GitHub takes columns only within one line.
            let columns =
                if end_line == line { format!(",col={column},endColumn={end_column}") } else { String::new() };
            let (severity, code, text) = (said.severity.name(), said.code, data(&whole_text(said)));
            format!("::{severity} file={file},line={line},endLine={end_line}{columns},title={code}::{text}\n")
        };
        self.diagnostics.iter().map(line).collect()
    }

    fn objects(&self) -> Vec<Value> {
        let placed = |span, mut object: Value| {
            if let (Some(fields), Value::Object(position)) = (object.as_object_mut(), json!(self.position(span))) {
                fields.extend(position);
            }
            object
        };
        let each = |said: &Diagnostic| {
            let related = said.related.iter().map(|label| placed(label.span, json!({ "message": label.text })));
            let fix = said.fix.as_ref().filter(|fix| fix.applies(self.sources)).map(|fix| {
                let edits = fix.edits.iter().map(|edit| placed(edit.span, json!({ "text": edit.text })));
                json!({ "title": fix.title, "edits": edits.collect::<Value>() })
            });
            let object = json!({
                "severity": said.severity.name(),
                "code": said.code,
                "message": said.message,
                "label": said.primary.text,
                "notes": said.notes,
                "related": related.collect::<Value>(),
                "fix": fix,
            });
            placed(said.primary.span, object)
        };
        self.diagnostics.iter().map(each).collect()
    }

    fn sarif_results(&self) -> Vec<Value> {
        let location = |label: &Label| {
            let Position { file, line, column, end_line, end_column } = self.position(label.span);
            let region =
                json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column });
            let mut location = json!({ "physicalLocation": { "artifactLocation": { "uri": uri_of(Path::new(&file)) }, "region": region } });
            if !label.text.is_empty() {
                location["message"] = json!({ "text": label.text });
            }
            location
        };
        let result = |said: &Diagnostic| {
            json!({
                "ruleId": said.code,
                "level": said.severity.name(),
                "message": { "text": whole_text(said) },
                "locations": [location(&said.primary)],
                "relatedLocations": said.related.iter().map(location).collect::<Value>(),
            })
        };
        self.diagnostics.iter().map(result).collect()
    }
}

/// The message, its label and its notes, a line each.
fn whole_text(said: &Diagnostic) -> String {
    let parts = [&said.message, &said.primary.text].into_iter().chain(&said.notes);
    parts.filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join("\n")
}
