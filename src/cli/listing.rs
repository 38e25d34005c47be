//! Writes an NFO listing, and keeps the folder of the copies that it needs.

use super::Outcome;
use super::output::{self, Outputs, Replacing};
use crate::driver::{Compilation, Listing, Options};
use crate::source::{Disk, relative};
use std::fs;
use std::path::{Path, PathBuf};

/// The folder of a listing's copies, and the files in it that the listing names.
pub struct Copies {
    folder: PathBuf,
    needed: Vec<PathBuf>,
}

pub fn add(
    outputs: &Outputs,
    path: &Path,
    compilation: &Compilation,
    disk: &Disk,
    options: &Options,
) -> Outcome<Copies> {
    let real = |path: &Path| output::real_path(path).map_err(|error| format!("cannot place the listing: {error}"));
    let (root, file) = (real(&Path::new(".").join(&disk.root))?, real(path)?);
    let name = Listing::folder_name(&file);
    // A pipe or a device has no folder of its own to put files in.
    let is_stream = fs::metadata(path).is_ok_and(|existing| !existing.is_file());
    let real_folder = if is_stream { root.join(name) } else { file.with_file_name(name) };
    let from_root = relative(&real_folder, &root);
    let folder = disk.root.join(&from_root);

    let Listing { text, copies } = compilation.listing(disk, options, &from_root)?;
    outputs.add_bytes(path, &text)?;
    // A source may have taken to using a copy itself.
    let sheets = compilation.art().sheets.ids().map(|sheet| compilation.pictures.path(sheet).to_owned());
    let inputs = sheets.chain(compilation.texts_and_sounds(disk));
    let mut needed: Vec<_> = match folder.is_dir() {
        true => inputs
            .filter_map(|input| Some(real(&root.join(input)).ok()?.strip_prefix(&real_folder).ok()?.to_owned()))
            .collect(),
        false => Vec::new(),
    };
    for (within, bytes) in copies {
        let copy = folder.join(&within);
        output::make_folder_for(&copy)?;
        let replacing = Replacing::Nothing("the listing needs that name for a copy, so move the file away");
        outputs.add(&copy, replacing, bytes.len(), |out| out.write_all(&bytes))?;
        needed.push(within);
    }
    Ok(Copies { folder, needed })
}

impl Copies {
    /// Removes those of earlier builds, unless they were edited. What cannot be removed does no harm.
    pub fn clear_outdated(&self) {
        self.clear(Path::new(""));
    }

    fn clear(&self, within: &Path) {
        let mut has_removed = false;
        for entry in fs::read_dir(self.folder.join(within)).into_iter().flatten().flatten() {
            let (within, path) = (within.join(entry.file_name()), entry.path());
            let is_outdated = || {
                !self.needed.contains(&within)
                    && fs::read(&path).is_ok_and(|bytes| Listing::is_untouched_copy(&within, &bytes))
            };
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => self.clear(&within),
                Ok(kind) if kind.is_file() && is_outdated() => has_removed |= fs::remove_file(&path).is_ok(),
                _ => {}
            }
        }
        if has_removed {
            // This fails unless it is empty.
            let _ = fs::remove_dir(self.folder.join(within));
        }
    }
}
