//! The texts that the editor has open, and the disk as it looks with them laid over it.

use super::lines::Lines;
use super::seen::{self, Seen};
use crate::driver::{Progress, is_nfo};
use crate::source::{Disk, FileSystem, Sources, Stamp, normalise, path_of, uri_of};
use gen_lsp_types::{Location, Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Nml,
    Strings,
    Nfo,
    /// Settings and tables, which only the compiler reads.
    Other,
}

impl Language {
    pub fn of(path: &Path) -> Language {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "lng" => Language::Strings,
            "toml" | "txt" | "csv" | "tsv" => Language::Other,
            _ if crate::preprocess::is_workbook(path) => Language::Other,
            ending if ending == "tnfo" || is_nfo(&path.to_string_lossy()) => Language::Nfo,
            _ => Language::Nml,
        }
    }
}

/// One version of a text.
pub struct Document {
    pub uri: Uri,
    pub path: PathBuf,
    pub language: Language,
    pub version: Option<i32>,
    pub text: Vec<u8>,
    lines: OnceLock<Lines>,
}

impl Document {
    fn new(uri: Uri, path: PathBuf, version: Option<i32>, text: Vec<u8>) -> Document {
        Document { uri, language: Language::of(&path), path, version, text, lines: OnceLock::new() }
    }

    /// A buffer without a file gets a path in a folder of its own that does not exist.
    pub fn opened(TextDocumentItem { uri, version, language_id, text }: TextDocumentItem) -> Arc<Document> {
        let unsaved = || {
            let word = |text: &str| text.replace(|character: char| !character.is_alphanumeric(), "-");
            Path::new("/.unsaved").join(word(&uri.0)).join("untitled").with_extension(word(&String::from(language_id)))
        };
        let path = path_of(&uri.0).unwrap_or_else(unsaved);
        Arc::new(Document::new(uri, path, Some(version), text.into_bytes()))
    }

    pub fn edited(&self, change: TextDocumentContentChangeEvent, version: i32) -> Document {
        use TextDocumentContentChangeEvent::*;
        let text = match change {
            TextDocumentContentChangeWholeDocument(whole) => whole.text.into_bytes(),
            TextDocumentContentChangePartial(part) => {
                let (start, end) = (self.offset(part.range.start), self.offset(part.range.end));
                [&self.text[..start], part.text.as_bytes(), &self.text[end.max(start)..]].concat()
            }
        };
        self.with_text(text, Some(version))
    }

    pub fn with_text(&self, text: Vec<u8>, version: Option<i32>) -> Document {
        Document::new(self.uri.clone(), self.path.clone(), version, text)
    }

    pub fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }

    pub fn offset(&self, position: Position) -> usize {
        self.lines().offset(&self.text, position)
    }

    pub fn location(&self, bytes: std::ops::Range<usize>) -> Location {
        Location { uri: self.uri.clone(), range: self.lines().range(bytes) }
    }

    /// The length of a byte-order mark, which the compiler's offsets leave out.
    pub fn mark(&self) -> usize {
        if self.text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 }
    }
}

#[derive(Clone, Default)]
pub struct Documents(BTreeMap<PathBuf, Arc<Document>>);

impl Documents {
    pub fn insert(&mut self, document: Arc<Document>) {
        self.0.insert(document.path.clone(), document);
    }

    pub fn remove(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn get(&self, path: &Path) -> Option<&Arc<Document>> {
        self.0.get(path)
    }

    pub fn by_uri(&self, uri: &Uri) -> Option<&Arc<Document>> {
        self.all().find(|document| document.uri == *uri).or_else(|| self.get(&path_of(&uri.0)?))
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.0.values()
    }

    pub fn load_uri(&self, uri: &Uri) -> Option<Arc<Document>> {
        self.by_uri(uri).cloned().or_else(|| self.load(&path_of(&uri.0)?))
    }

    /// The open document, or else the file.
    pub fn load(&self, path: &Path) -> Option<Arc<Document>> {
        self.get(path).cloned().or_else(|| {
            let mut sources = Sources::default();
            let file = self.over(Path::new("")).read(path).and_then(|bytes| sources.add("", bytes)).ok()?;
            Some(Arc::new(Document::new(uri_of(path).into(), path.to_owned(), None, sources[file].bytes.clone())))
        })
    }

    pub fn over(&self, root: &Path) -> Overlay<'_> {
        Overlay { documents: self, disk: Disk { root: root.to_owned() }, progress: None, seen: None }
    }
}

pub struct Overlay<'a> {
    documents: &'a Documents,
    disk: Disk,
    /// Once this is cancelled nothing can be read, which cuts the longest phases short.
    pub progress: Option<&'a Progress>,
    pub seen: Option<&'a Seen>,
}

impl Overlay<'_> {
    fn note(&self, path: &Path) {
        self.seen.iter().for_each(|seen| seen.add(self.disk.root.join(path)));
    }
}

impl FileSystem for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, usize::MAX)
    }

    fn read_at_most(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let whole = self.disk.root.join(path);
        let open = self.documents.get(&normalise(&whole));
        if open.is_none() {
            self.note(path);
        }
        match open {
            _ if self.progress.is_some_and(Progress::is_cancelled) => Err(io::ErrorKind::Interrupted.into()),
            Some(document) => Ok(document.text.clone()),
            // A pipe or a device may never end.
            None if !whole.metadata()?.is_file() && !whole.is_dir() => Err(io::Error::other("it is not a file")),
            None => self.disk.read_at_most(path, length),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let whole = normalise(&self.disk.root.join(folder));
        self.note(folder);
        let mut names = self.disk.list(folder)?;
        let unsaved = self.documents.0.keys().filter(|path| path.parent() == Some(&whole));
        names.extend(unsaved.filter_map(|path| path.file_name()).map(OsString::from));
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.note(path);
        seen::stamp(&self.disk.root.join(path)).filter(Stamp::is_reliable)
    }
}
