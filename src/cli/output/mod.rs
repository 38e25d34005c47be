//! The one way in which commands write files: each appears whole or not at all, and none takes the place of a user's work.

mod guard;
mod place;
mod staging;

pub use guard::{Guard, has_mark};
pub use place::{expect_distinct, is_same_file, real_path};

use super::{Failure, Outcome};
use crate::source::Shown;
use staging::Stage;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::TempPath;

/// Which file that is already there an output may take the place of. An input it never may.
#[derive(Clone, Copy)]
pub enum Replacing<'a> {
    /// Any: the user named this output, or its ending is one that only a program writes.
    Anything,
    /// For a name that grfc chose: a file that starts with these bytes, as earlier results of this kind do.
    OwnKind(&'a [u8]),
    /// For a name that grfc chose, in a format that starts with other things: a file with these bytes near its start.
    Marked(&'a [u8]),
    /// For results that users go on to edit: none, unless it is the same already. The text tells what to do about it.
    Nothing(&'a str),
}

/// Files that are written but not yet in place, so that a failure leaves every earlier one as it was.
/// Several threads may add to it.
#[derive(Default)]
pub struct Outputs<'a> {
    guard: Guard<'a>,
    // The files come first, so that they are gone before the stage that vouches for them.
    pending: Mutex<Vec<Pending>>,
    stage: Stage,
}

struct Pending {
    staged: TempPath,
    /// As the user knows it.
    path: PathBuf,
    real: PathBuf,
    /// The file has other names, which must show the change too.
    in_place: bool,
}

fn cannot_write(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::Error(format!("cannot write {}: {reason}", path.shown()))
}

impl<'a> Outputs<'a> {
    pub fn new(guard: Guard<'a>) -> Self {
        Outputs { guard, ..Default::default() }
    }

    /// An output that the user named.
    pub fn add_bytes(&self, path: &Path, bytes: &[u8]) -> Outcome {
        self.add(path, Replacing::Anything, bytes.len(), |out| out.write_all(bytes))
    }

    /// A device or a pipe is written to at once, and never replaced.
    ///
    /// `size` is the exact size, or 0 if that is not known. Without room taken beforehand, ext4 starts writing a file to
    /// the disk before it lets it replace another, which takes a twentieth of a build's time.
    pub fn add(
        &self,
        path: &Path,
        replacing: Replacing,
        size: usize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome {
        let failed = |error| cannot_write(path, error);
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(existing) if !existing.is_file() => {
                return File::options().write(true).open(path).and_then(|file| fill(&file, write)).map_err(failed);
            }
            Some(existing) => self.guard.check(path, existing, replacing)?,
            None => {}
        }
        let pending = self.stage(path, existing.as_ref(), size, write).map_err(failed)?;
        match replacing {
            Replacing::Nothing(remedy) if existing.is_some() => match same_contents(&pending.staged, path) {
                true => Ok(()),
                false => Err(Failure::Error(format!("{} exists and differs, so it is kept; {remedy}", path.shown()))),
            },
            _ => self.hold(pending),
        }
    }

    /// New contents for a file of the user's own, which keeps its hard links.
    pub fn rewrite(&self, path: &Path, bytes: &[u8]) -> Outcome {
        let failed = |error| cannot_write(path, error);
        let existing = fs::metadata(path).map_err(failed)?;
        if !existing.is_file() {
            return Err(cannot_write(path, "it is not an ordinary file"));
        }
        guard::expect_writable(path, &existing)?;
        let names = File::options().write(true).open(path).and_then(|file| count_names(&file)).map_err(failed)?;
        // No room is taken, so that the system guards the text against a power cut.
        let pending = self.stage(path, Some(&existing), 0, |out| out.write_all(bytes)).map_err(failed)?;
        self.hold(Pending { in_place: names > 1, ..pending })
    }

    fn stage(
        &self,
        path: &Path,
        existing: Option<&Metadata>,
        size: usize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Pending> {
        let real = real_path(path)?;
        // `absent/../a.nml` and `a.nml/` resolve to a file that the system does not find by them, so no guard has seen it.
        if existing.is_none() && (real.exists() || path.to_string_lossy().ends_with(std::path::is_separator)) {
            fs::metadata(path)?;
        }
        let (file, staged) = self.stage.file_beside(&real)?.into_parts();
        if size > 0 {
            // Not every file system can, and a full disk also fails the writing.
            let _ = fs4::FileExt::allocate(&file, size as u64);
        }
        fill(&file, write)?;
        existing.map_or(Ok(()), |existing| inherit(&file, existing))?;
        Ok(Pending { staged, path: path.to_owned(), real, in_place: false })
    }

    fn hold(&self, new: Pending) -> Outcome {
        let mut pending = self.pending.lock().expect("no holder panics");
        match pending.iter().find(|earlier| place::is_one_place(&earlier.real, &new.real)) {
            Some(earlier) if same_contents(&earlier.staged, &new.staged) => {}
            Some(_) => return Err(Failure::Usage(format!("two outputs would be written to {}", new.path.shown()))),
            None => pending.push(new),
        }
        Ok(())
    }

    pub fn commit(self) -> Outcome {
        let pending = self.pending.into_inner().expect("no holder panics");
        pending.into_iter().try_for_each(|Pending { staged, path, real, in_place }| {
            let done = match in_place {
                true => overwrite(&real, &staged),
                // Windows lets no file replace one that the game has open, but does let it be written to.
                false => staged.persist(&real).or_else(|refused| overwrite(&real, &refused.path)),
            };
            done.map_err(|error| cannot_write(&path, error))
        })
    }
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 15, file);
    write(&mut buffered).and_then(|()| buffered.flush())
}

pub fn same_contents(one: &Path, other: &Path) -> bool {
    fs::read(one).is_ok_and(|one| fs::read(other).is_ok_and(|other| one == other))
}

/// If the disk fills up on the way, the old contents are put back in the room that they had.
fn overwrite(path: &Path, staged: &Path) -> io::Result<()> {
    let (new, mut old) = (fs::read(staged)?, Vec::new());
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.read_to_end(&mut old)?;
    let mut put = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)
    };
    put(&new).inspect_err(|_| drop(put(&old)))
}

/// Gives a file the permissions of the one that it replaces, and the owner too where the system allows that.
fn inherit(file: &File, existing: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(existing.uid()), Some(existing.gid()));
    }
    file.set_permissions(existing.permissions())
}

#[cfg(unix)]
fn count_names(file: &File) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?))
}

#[cfg(windows)]
fn count_names(file: &File) -> io::Result<u64> {
    Ok(winapi_util::file::information(file)?.number_of_links())
}

/// Makes the folder that a file is to be written in.
pub fn make_folder_for(path: &Path) -> Outcome {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|error| Failure::Error(format!("cannot make {}: {error}", folder.shown())))
}

/// A path's ending, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
