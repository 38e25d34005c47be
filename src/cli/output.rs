//! Writes results so that each appears whole or not at all.

use super::{Failure, Outcome};
use crate::driver::Project;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Files that are written but not yet in place, so that a failure leaves every earlier one as it was.
#[derive(Default)]
pub struct Outputs(Vec<(tempfile::TempPath, PathBuf)>);

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    Failure::Error(format!("cannot write {}: {error}", path.display()))
}

impl Outputs {
    /// A device or a pipe is written to at once, and never replaced.
    pub fn add(&mut self, path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        self.add_with_room(path, 0, write)
    }

    /// For a file of exactly this size that can be made again. Without room taken beforehand, ext4 starts writing a file
    /// to the disk before it lets it replace another. That guards a rewritten source against a power cut, but takes a
    /// twentieth of a build's time.
    pub fn add_with_room(
        &mut self,
        path: &Path,
        room: usize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome {
        let fill = |file: &File| {
            let mut buffered = BufWriter::with_capacity(1 << 15, file);
            write(&mut buffered).and_then(|()| buffered.flush())
        };
        let written = match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => File::options().write(true).open(path).and_then(|file| fill(&file)),
            // A link keeps pointing at the result.
            Ok(existing) => {
                path.canonicalize().and_then(|real| self.stage(real, Some(existing.permissions()), room, fill))
            }
            Err(_) => self.stage(path.to_owned(), None, room, fill),
        };
        written.map_err(|error| cannot_write(path, error))
    }

    fn stage(
        &mut self,
        path: PathBuf,
        permissions: Option<fs::Permissions>,
        room: usize,
        fill: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        // Made by hand, it gets the permissions of any new file rather than those of a secret.
        let staged = tempfile::Builder::new().prefix(".grfc-").make_in(folder, |path| File::create_new(path))?;
        if room > 0 {
            // Not every file system can, and a full disk also fails the writing.
            let _ = fs4::FileExt::allocate(staged.as_file(), room as u64);
        }
        fill(staged.as_file())?;
        permissions.map_or(Ok(()), |permissions| staged.as_file().set_permissions(permissions))?;
        self.0.push((staged.into_temp_path(), path));
        Ok(())
    }

    pub fn add_bytes(&mut self, path: &Path, bytes: &[u8]) -> Outcome {
        self.add(path, |out| out.write_all(bytes))
    }

    pub fn commit(self) -> Outcome {
        self.0
            .into_iter()
            .try_for_each(|(staged, path)| staged.persist(&path).map_err(|failed| cannot_write(&path, failed.error)))
    }
}

/// Refuses an output that would overwrite one of the inputs.
pub fn guard<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    guard_in(Path::new(""), output, inputs)
}

/// The same, for inputs whose paths start at `root`. The project file there counts as one.
pub fn guard_in<'a>(root: &Path, output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    let Some(real) = output.canonicalize().ok().filter(|real| real.is_file()) else { return Ok(()) };
    // Resolving each of thousands of images would show in the build time.
    let endings = [ending(output), ending(&real)];
    let could_be = |input: &&Path| endings.contains(&ending(input));
    match inputs
        .into_iter()
        .chain([Path::new(Project::FILE)])
        .filter(could_be)
        .find(|input| root.join(input).canonicalize().is_ok_and(|input| input == real))
    {
        Some(input) => Err(Failure::Usage(format!("{} is an input, and will not be overwritten", input.display()))),
        None => Ok(()),
    }
}

/// Makes the folder that a file is to be written in.
pub fn make_folder_for(path: &Path) -> Outcome {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|error| Failure::Error(format!("cannot make {}: {error}", folder.display())))
}

/// A path's ending, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
