//! `#include`: finds a file, reads it once, and processes it as often as it is named.

use super::preprocessor::{BYTES_A_TOKEN, Preprocessor, Stop};
use super::text::Cursor;
use super::token::{Kind, Token};
use crate::diagnostics::Severity;
use crate::source::{FileId, FileSystem, Locator, Span, Step, StepKind};
use rustc_hash::FxHashMap;
use std::io;
use std::path::{Path, PathBuf};

const MAX_DEPTH: usize = 200;

/// What finding even an empty file counts for, in tokens.
pub const WORK_AN_INCLUDE: usize = 256;

pub struct Includes<'a> {
    pub files: &'a dyn FileSystem,
    locator: Locator<'a>,
    folders: &'a [PathBuf],
    by_path: FxHashMap<PathBuf, FileId>,
    loaded: FxHashMap<FileId, Loaded>,
    /// The files being processed, outermost first.
    open: Vec<FileId>,
    pub included: Vec<FileId>,
    pub links: Vec<(Span, FileId)>,
}

struct Loaded {
    start: Cursor,
    times_entered: usize,
    /// It has said `#pragma once`.
    sealed: bool,
}

impl<'a> Includes<'a> {
    pub fn new(files: &'a dyn FileSystem, folders: &'a [PathBuf], entry: FileId, name: &str, start: Cursor) -> Self {
        let mut locator = Locator::new(files);
        Includes {
            files,
            by_path: FxHashMap::from_iter([(locator.locate(name).0, entry)]),
            locator,
            folders,
            loaded: FxHashMap::from_iter([(entry, Loaded { start, times_entered: 1, sealed: false })]),
            open: vec![entry],
            included: Vec::new(),
            links: Vec::new(),
        }
    }

    pub fn seal_current(&mut self) {
        if let Some(loaded) = self.open.last().and_then(|file| self.loaded.get_mut(file)) {
            loaded.sealed = true;
        }
    }

    pub fn mark_repeated(&self, steps: &mut [Step]) {
        for step in steps {
            if let StepKind::File { file, repeated } = &mut step.kind {
                *repeated = self.loaded[file].times_entered > 1;
            }
        }
    }
}

impl Preprocessor<'_> {
    pub fn include(&mut self, directive: Token) -> Result<(), Stop> {
        let span = self.queue_line(directive);
        let Some((name, quoted)) = self.within_directive(Self::file_name)? else {
            self.error("bad-directive", span, "`#include` needs a file's name in quotes, or a macro that gives one");
            return Ok(());
        };
        let Some(file) = self.find(&name, quoted, span, Self::load) else { return Ok(()) };
        self.includes.links.push((span, file));
        let site = directive.source.to(span);
        if self.includes.open.len() >= MAX_DEPTH {
            return Err(self.too_deep(file, site));
        }
        let Some(loaded) = self.includes.loaded.get_mut(&file).filter(|loaded| !loaded.sealed) else { return Ok(()) };
        loaded.times_entered += 1;
        let mut start = loaded.start;
        self.spend_on_file(WORK_AN_INCLUDE + (start.end - start.at) / BYTES_A_TOKEN)?;
        start.step = self.begin_step(StepKind::File { file, repeated: false }, site, self.cursor.step);
        let outer = std::mem::replace(&mut self.cursor, start);
        self.includes.open.push(file);
        self.file()?;
        self.includes.open.pop();
        self.cursor = outer;
        Ok(())
    }

    /// The name on the pending line, and whether it stands in quotes rather than in `<>`.
    fn file_name(&mut self) -> Result<Option<(String, bool)>, Stop> {
        let written = self.pending.last().is_some_and(|first| first.kind != Kind::Name);
        let first = self.next_operand()?;
        let mut name = Vec::new();
        match self.text.of(&first) {
            spelling if first.kind == Kind::Cell => name.extend_from_slice(spelling),
            [b'"', inside @ .., b'"'] => name.extend_from_slice(inside),
            b"<" => loop {
                let token = if written { self.next()? } else { self.next_operand()? };
                match self.text.of(&token) {
                    _ if token.kind == Kind::End => return Ok(None),
                    b">" => break,
                    spelling => name.extend(token.space.then_some(&b' ').into_iter().chain(spelling)),
                }
            },
            _ => {}
        }
        Ok((!name.is_empty()).then(|| (String::from_utf8_lossy(&name).into_owned(), first.kind != Kind::Punctuator)))
    }

    /// Looks beside the current file, in the include folders, and then in the working directory.
    pub fn find<T>(
        &mut self,
        name: &str,
        quoted: bool,
        span: Span,
        load: impl Fn(&mut Self, &Path) -> io::Result<T>,
    ) -> Option<T> {
        let Includes { open, folders, locator, .. } = &mut self.includes;
        let beside = Path::new(&self.sources[*open.last()?].name).parent().filter(|_| quoted);
        let folders = beside.into_iter().chain(folders.iter().map(PathBuf::as_path)).chain([Path::new("")]);
        let mut candidates: Vec<_> =
            folders.map(|folder| locator.locate(&folder.join(name).to_string_lossy())).collect();
        candidates.sort_by_key(|&(_, wrong_case)| wrong_case);
        for (path, wrong_case) in &candidates {
            match load(self, path) {
                Ok(file) => {
                    if *wrong_case {
                        let message = format!("on disk this file is spelled `{}`", path.display());
                        self.report(Severity::Warning, "path-case", span, message);
                    }
                    return Some(file);
                }
                Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
                Err(error) => {
                    self.error("unreadable", span, format!("cannot read `{}`: {error}", path.display()));
                    return None;
                }
            }
        }
        let nearest = &candidates[0].0;
        let neighbours = self.includes.files.list(nearest.parent().unwrap_or(nearest)).unwrap_or_default();
        let error = self.error("missing-include", span, format!("there is no file `{}`", nearest.display()));
        error.suggest(&nearest.file_name()?.to_string_lossy(), neighbours.iter().filter_map(|name| name.to_str()));
        None
    }

    fn load(&mut self, path: &Path) -> io::Result<FileId> {
        if let Some(&file) = self.includes.by_path.get(path) {
            return Ok(file);
        }
        let file = self.sources.add(path.to_string_lossy(), self.includes.files.read(path)?)?;
        let start = self.text.load(&self.sources[file]);
        self.includes.loaded.insert(file, Loaded { start, times_entered: 0, sealed: false });
        self.includes.by_path.insert(path.to_owned(), file);
        self.includes.included.push(file);
        Ok(file)
    }

    /// A file may include itself while a condition ends the round, so a cycle shows only by its depth.
    fn too_deep(&mut self, file: FileId, site: Span) -> Stop {
        let open = &self.includes.open;
        let message = match open.iter().rposition(|&other| other == file) {
            Some(first) => {
                let names: Vec<_> = open[first..].iter().chain([&file]).map(|&id| &*self.sources[id].name).collect();
                format!("these files include each other without end: {}", names.join(" > "))
            }
            None => format!("includes are nested beyond the limit of {MAX_DEPTH} files"),
        };
        self.error("limit", site, message)
            .note("`#pragma once` at the top of a file makes sure that it is included only once");
        Stop
    }
}
