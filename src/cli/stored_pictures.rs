//! The part of `grfc test` that holds pictures against the stored ones.

use super::output::{self, Guard, Outputs};
use super::render::add_picture;
use super::{Failure, Outcome, report};
use crate::diagnostics::counted;
use crate::inspect::render::{Difference, MARK, Picture, Stored};
use crate::source::Shown;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Beside the stored pictures, for what a failure writes.
const FAILED: &str = "failed";
const REMEDY: &str = "`grfc test --accept` stores the new one";

/// One target's.
pub struct StoredPictures {
    pub folder: PathBuf,
    /// All that the target is compiled from.
    pub inputs: Vec<PathBuf>,
    pub accepts: bool,
}

impl StoredPictures {
    /// The `Err` says why the test fails.
    pub fn check(&self, name: &str, now: &Picture) -> Result<(), String> {
        let path = self.folder.join(format!("{name}.png"));
        let shown = path.shown();
        let failed =
            ["before", "after", "difference"].map(|kind| self.folder.join(FAILED).join(format!("{name}-{kind}.png")));
        let compared = match std::fs::read(&path) {
            Ok(file) => Stored::read(&file)
                .and_then(|stored| stored.compare(now))
                .map_err(|it| format!("{shown} cannot be compared: {it}")),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(format!("there is no picture {shown}")),
            Err(error) => return Err(format!("cannot read {shown}: {error}")),
        };
        match compared {
            Ok(None) => {}
            _ if self.accepts => self.write(&[(&path, now)]).map(|()| report::wrote(&path))?,
            Err(fault) => return Err(format!("{fault}\n{REMEDY}")),
            Ok(Some(Difference { pixels, before, after, marked })) => {
                self.write(&[(&failed[0], &before), (&failed[1], &after), (&failed[2], &marked)])?;
                let [before, after, marked] = failed.map(|path| path.shown());
                let pixels = counted(pixels, "pixel");
                return Err(format!(
                    "the picture differs from {shown} in {pixels}\nsee {before}, {after} and {marked}\n{REMEDY}"
                ));
            }
        }
        // What an earlier failure has left would mislead now. The folder goes too once it is empty.
        for path in failed.iter().filter(|path| output::has_mark(path, MARK.as_bytes())) {
            _ = std::fs::remove_file(path).and_then(|()| std::fs::remove_dir(self.folder.join(FAILED)));
        }
        Ok(())
    }

    fn write(&self, pictures: &[(&Path, &Picture)]) -> Result<(), String> {
        let write = || -> Outcome {
            output::make_folder_for(pictures[0].0)?;
            let outputs = Outputs::new(Guard::of_art_tool(&self.inputs));
            pictures.iter().try_for_each(|(path, picture)| add_picture(&outputs, path, picture))?;
            outputs.commit()
        };
        write().map_err(|failure| match failure {
            Failure::Error(message) | Failure::Usage(message) => message,
            Failure::Reported(_) => "the picture cannot be written".to_owned(),
        })
    }
}
