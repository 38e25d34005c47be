//! Decides whether an output may take the place of a file that is there.

use super::{Replacing, cannot_write, is_same_file};
use crate::cli::{Failure, Outcome};
use crate::driver::{Compilation, Project};
use crate::image::{ImageError, Reader};
use crate::source::{Disk, Shown, has_ending};
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Enough of a file's start to tell its kind.
const HEAD: u64 = 1024;

/// The files that a command must leave alone, even if one is named as its output.
#[derive(Default)]
pub struct Guard<'a> {
    inputs: Vec<PathBuf>,
    /// Whether images, sounds and language files count as inputs, whoever reads them.
    keeps_material: bool,
    project: Option<&'a Project>,
}

impl<'a> Guard<'a> {
    /// For a command whose results are images or sounds: only the files that it read.
    pub fn of_art_tool(inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Guard { inputs: inputs.into_iter().map(Into::into).collect(), ..Default::default() }
    }

    /// These files, and every image, sound and language file. Which of those a source uses depends on its settings, and
    /// is not known at all if it is only preprocessed.
    pub fn new(inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Guard { keeps_material: true, ..Guard::of_art_tool(inputs) }
    }

    /// The same, for all that a compilation read from a disk.
    pub fn of_compilation(compilation: &Compilation, disk: &Disk) -> Self {
        Guard::new(compilation.texts_and_sounds(disk).map(|input| disk.root.join(input)))
    }

    pub fn and(mut self, inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(Into::into));
        self
    }

    /// Also what any target of this project reads.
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
        let is_material = |endings| self.keeps_material && (has_ending(path, endings) || has_ending(&real, endings));
        let is_image = || !matches!(Reader::open(head), Err(ImageError::UnknownFormat));
        // One target's source may be the preprocessed text of another file, which starts with a line marker.
        let is_expanded = matches!(head, [b'#', b' ', b'1'..=b'9', ..]) && {
            let after_number = head[2..].iter().skip_while(|byte| byte.is_ascii_digit());
            after_number.take(2).eq(b" \"")
        };
        let of_project = |project: &Project| {
            // No text includes a .grf, so an ordinary build need not preprocess the other targets.
            project.texts(!has_ending(&real, &["grf"])).iter().any(is_it)
        };

        if self.inputs.iter().any(is_it) || [path, &real].iter().any(|path| path.ends_with(Project::FILE)) {
            Some("an input")
        } else if is_material(&["png", "pcx", "bmp"]) || self.keeps_material && is_image() {
            Some("an input (an image)")
        } else if is_material(&["wav", "opus"]) || self.keeps_material && head.starts_with(b"RIFF") {
            Some("an input (a sound)")
        } else if is_material(&["lng"]) {
            Some("an input (a language file)")
        } else if !is_expanded && self.project.is_some_and(of_project) {
            Some("an input of the project")
        } else {
            None
        }
    }
}

/// Replacing a file asks only for the folder's permission, so the system would not object.
pub(super) fn expect_writable(path: &Path, existing: &Metadata) -> Outcome {
    if existing.permissions().readonly() { Err(cannot_write(path, "it is read-only")) } else { Ok(()) }
}
