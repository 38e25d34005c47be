//! Decides whether an output may take the place of a file that is there.

use super::{Replacing, cannot_write, is_same_file};
use crate::cli::{Failure, Outcome};
use crate::driver::{Compilation, Project};
use crate::image::{ENDINGS, ImageError, LAYERED_ENDINGS, Reader, is_layered};
use crate::source::{Disk, Shown, has_ending};
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Enough of a file's start to tell its kind.
const HEAD: u64 = 1024;

/// The files that a command must leave alone, even if one is named as its output. The default keeps only a
/// `grfc.toml`.
#[derive(Default)]
pub struct Guard<'a> {
    inputs: Vec<PathBuf>,
    /// Whether images and sounds count as inputs, whoever reads them.
    keeps_art: bool,
    /// Whether language files do, and the texts of a project.
    keeps_texts: bool,
    /// Without one, it is the nearest to the output.
    project: Option<&'a Project>,
}

impl<'a> Guard<'a> {
    /// These files, the texts of the project that an output lies in, and every image, sound and language file. Which of
    /// those a source uses depends on its settings, and is not known at all if it is only preprocessed.
    pub fn new(inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Guard { keeps_art: true, ..Guard::of_art_tool(inputs) }
    }

    /// The same but for images and sounds, for a command whose job is to make those.
    pub fn of_art_tool(inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Guard { keeps_texts: true, ..Guard::default().and(inputs) }
    }

    /// As [`Guard::new`], for all that a compilation read from a disk.
    pub fn of_compilation(compilation: &Compilation, disk: &Disk) -> Self {
        Guard::new(compilation.texts_and_sounds(disk).map(|input| disk.root.join(input)))
    }

    pub fn and(mut self, inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(Into::into));
        self
    }

    /// Names the project whose texts are kept.
    pub fn within(self, project: Option<&'a Project>) -> Self {
        Guard { project, ..self }
    }

    pub(super) fn check(&self, path: &Path, existing: &Metadata, replacing: Replacing) -> Outcome {
        if let Replacing::Nothing(_) = replacing {
            return Ok(());
        }
        let mut head = Vec::new();
        // A file that cannot be read is of no known kind.
        let _ = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
        if let Some(kind) = self.kind_of_input(path, existing, &head) {
            return Err(Failure::Usage(format!("{} is {kind}, and will not be overwritten", path.shown())));
        }
        match replacing {
            Replacing::Marked(mark) if !has_mark(path, mark) => {
                Err(Failure::Error(format!("{} was not made by grfc, so it is kept; move it away", path.shown())))
            }
            Replacing::OwnKind(start) if !head.starts_with(start) => {
                let remedy = "move it, or name the output with `-o`";
                Err(Failure::Error(format!("{} was not made by this command, so it is kept; {remedy}", path.shown())))
            }
            _ => expect_writable(path, existing),
        }
    }

    fn kind_of_input(&self, path: &Path, existing: &Metadata, head: &[u8]) -> Option<&'static str> {
        // Comparing lengths first saves resolving each of a large project's paths.
        let is_it = |input: &PathBuf| {
            fs::metadata(input).is_ok_and(|input| input.len() == existing.len()) && is_same_file(input, path)
        };
        let real = super::real_path(path).unwrap_or_default();
        let ends_in = |endings| has_ending(path, endings) || has_ending(&real, endings);
        let is_project_text = || {
            let nearest = if self.project.is_none() { nearest_project(&real) } else { None };
            // No text includes these, so an ordinary run need not preprocess the other targets.
            let with_includes = !has_ending(&real, &["grf", "html", "tar", "dep"]);
            let texts = self.project.or(nearest.as_ref()).map(|project| project.texts(with_includes));
            texts.iter().flatten().any(is_it)
        };

        if self.inputs.iter().any(is_it) || [path, &real].iter().any(|path| path.ends_with(Project::FILE)) {
            Some("an input")
        } else if ends_in(&LAYERED_ENDINGS) || is_layered(head) {
            Some("an artist's layered file")
        } else if self.keeps_art && (ends_in(&ENDINGS) || is_image(path, head)) {
            Some("an input (an image)")
        } else if self.keeps_art && (ends_in(&["wav", "opus"]) || is_wave(head)) {
            Some("an input (a sound)")
        } else if self.keeps_texts && ends_in(&["lng"]) {
            Some("an input (a language file)")
        } else if self.keeps_texts && !is_preprocessed(head) && is_project_text() {
            Some("an input of the project")
        } else {
            None
        }
    }
}

/// Whether a file has these bytes near its start. In a PNG file, a palette may come before them.
pub fn has_mark(path: &Path, mark: &[u8]) -> bool {
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(2 * HEAD).read_to_end(&mut head)).is_ok();
    is_read && memchr::memmem::find(&head, mark).is_some()
}

fn nearest_project(file: &Path) -> Option<Project> {
    let disk = Disk::default();
    let path = Project::find(&disk, file.parent()?)?;
    Project::load(&disk, &path, &mut Default::default(), &mut Default::default())
}

/// The first bytes alone do not tell: a Makefile rule for `BMW.grf` starts as a BMP file does.
fn is_image(path: &Path, head: &[u8]) -> bool {
    !matches!(Reader::open(head), Err(ImageError::UnknownFormat))
        && fs::read(path).is_ok_and(|file| Reader::open(&file).is_ok())
}

fn is_wave(head: &[u8]) -> bool {
    head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WAVE")
}

/// Whether it starts with a line marker. A target's source may be made by `-E`, and must then be made again.
fn is_preprocessed(head: &[u8]) -> bool {
    let after_number = |rest: &[u8]| rest.iter().skip_while(|byte| byte.is_ascii_digit()).take(2).eq(b" \"");
    head.strip_prefix(b"# ").is_some_and(after_number)
}

/// Replacing a file asks only for the folder's permission, so the system would not object.
pub(super) fn expect_writable(path: &Path, existing: &Metadata) -> Outcome {
    if existing.permissions().readonly() { Err(cannot_write(path, "it is read-only")) } else { Ok(()) }
}
