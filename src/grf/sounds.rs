//! Reads the sound files that a program names.

use super::{Program, Sound};
use crate::diagnostics::Diagnostics;
use crate::source::{FileSystem, Id, Locator};
use std::io;
use std::sync::Arc;

/// Each sound as a .grf holds it. The encoded file holds on to these instead of copying them.
#[derive(Clone, Debug, Default)]
pub struct Sounds(Arc<Vec<Vec<u8>>>);

impl Sounds {
    pub fn read(files: &dyn FileSystem, program: &Program) -> (Sounds, Diagnostics) {
        let (mut locator, mut diagnostics) = (Locator::new(files), Diagnostics::default());
        let read = |sound: &Sound| {
            entry(files, &mut locator, &sound.path).unwrap_or_else(|(code, message)| {
                diagnostics.error(code, sound.span, message);
                Vec::new()
            })
        };
        (Sounds(Arc::new(program.sounds.iter().map(read).collect())), diagnostics)
    }
}

impl std::ops::Index<Id<Sound>> for Sounds {
    type Output = [u8];

    fn index(&self, sound: Id<Sound>) -> &[u8] {
        &self.0[sound.index()]
    }
}

fn entry(files: &dyn FileSystem, locator: &mut Locator, path: &str) -> Result<Vec<u8>, (&'static str, String)> {
    let mut file = files.read(&locator.locate(path).0).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ("missing-sound", format!("there is no sound `{path}`")),
        _ => ("missing-sound", format!("cannot read `{path}`: {error}")),
    })?;
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match u8::try_from(name.len()) {
        _ if file.is_empty() => Err(("bad-sound", format!("the sound `{path}` is empty"))),
        Ok(length) => {
            let header = [&[0xFF, length], name.as_bytes(), &[0]].concat();
            file.reserve_exact(header.len());
            file.splice(..0, header);
            Ok(file)
        }
        Err(_) => Err(("bad-sound", format!("the name of `{path}` is longer than the limit of 255 bytes"))),
    }
}
