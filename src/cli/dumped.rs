//! Gets the dumps for `grfc dump` and `grfc diff`, from .grf files or from sources.

use super::decompile::cannot_read;
use super::jobs::Job;
use super::recipe::Recipe;
use super::said::Said;
use super::savegames::read_release;
use super::{Failure, Outcome};
use crate::driver::Compilation;
use crate::grf::read::Grf;
use crate::inspect::dump::{Dump, ItemKey, Style, Subject};
use crate::source::{Shown, has_ending};
use std::mem::ManuallyDrop;
use std::path::Path;

/// The program is about to end, and freeing a dump takes a while.
type Kept<T> = ManuallyDrop<T>;

struct Input<'p> {
    path: &'p Path,
    bytes: Vec<u8>,
    compilation: Option<Compilation>,
}

/// `None` for a file that is built already.
fn job_for(path: &Path) -> Outcome<Option<(Recipe, Job)>> {
    if !path.is_dir() && !has_ending(path, &["nml", "pnml", "nfo", "pnfo"]) {
        return Ok(None);
    }
    let recipe = Recipe::of(path);
    let Ok([job]) = <[Job; 1]>::try_from(recipe.jobs()?) else {
        return Err(Failure::Usage(format!("{} has several targets; name the source of one", path.shown())));
    };
    Ok(Some((recipe, job)))
}

impl<'p> Input<'p> {
    fn new(path: &'p Path) -> Outcome<Kept<Input<'p>>> {
        let Some((recipe, job)) = job_for(path)? else {
            return Ok(Kept::new(Input { path, bytes: read_release(path)?, compilation: None }));
        };
        let (bytes, compilation) = recipe.compiled(&job, &Said::default())?;
        Ok(Kept::new(Input { path, bytes, compilation: Some(compilation) }))
    }

    fn with<T>(&self, use_it: impl FnOnce(&Subject) -> Outcome<T>) -> Outcome<T> {
        let grf = Kept::new(Grf::read(&self.bytes).map_err(|error| cannot_read(self.path, error))?);
        let source = self.compilation.as_ref().map(|compilation| compilation.runnable(self.path.shown().to_string()));
        use_it(&Kept::new(Subject::new(&grf, source.as_ref()).map_err(|error| cannot_read(self.path, error))?))
    }
}

/// The .grf in a file or a bundle, or that of a source or a project.
pub fn bytes(path: &Path) -> Outcome<Vec<u8>> {
    job_for(path)?.map_or_else(|| read_release(path), |(recipe, job)| Ok(recipe.grf(&job)?.0))
}

/// Without items, it has the whole file.
pub fn one(path: &Path, items: &[String]) -> Outcome<Kept<Dump>> {
    Input::new(path)?.with(|subject| {
        let selected: Vec<ItemKey> = items.iter().map(|name| subject.item_named(name)).collect::<Result<_, _>>()?;
        Ok(Kept::new(subject.dump_of(Style::Words, &selected)))
    })
}

/// A name selects what it means in each file, and may be unknown in one.
pub fn both([before, after]: [&Path; 2], items: &[String]) -> Outcome<[Kept<Dump>; 2]> {
    if items.is_empty() {
        let (before, after) = rayon::join(|| one(before, &[]), || one(after, &[]));
        return Ok([before?, after?]);
    }
    let (before, after) = (Input::new(before)?, Input::new(after)?);
    before.with(|before| {
        after.with(|after| {
            let mut selected = Vec::new();
            for name in items {
                match [before, after].map(|subject| subject.item_named(name)) {
                    [Err(_), Err(complaint)] => return Err(complaint.into()),
                    found => selected.extend(found.into_iter().flatten()),
                }
            }
            Ok([before, after].map(|subject| Kept::new(subject.dump_of(Style::Words, &selected))))
        })
    })
}
