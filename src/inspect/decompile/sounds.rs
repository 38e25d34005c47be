//! Gives each sound a file. The names come from the .grf, so none is used as it is unless it is harmless everywhere.

use super::Part;
use crate::grf::read::{Content, Grf};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Sounds {
    pub files: Vec<Part>,
    /// For each sprite that is a sound, the index of its file.
    by_sprite: FxHashMap<usize, usize>,
}

impl Sounds {
    pub fn new<'a>(
        grf: &Grf,
        folder: &str,
        taken: impl Iterator<Item = &'a str>,
        warnings: &mut Vec<String>,
    ) -> Sounds {
        let mut sounds = Sounds { files: Vec::new(), by_sprite: FxHashMap::default() };
        // In lower case, because some file systems ignore case.
        let mut taken: FxHashSet<String> = taken.map(str::to_lowercase).collect();
        let mut known = FxHashMap::default();
        for (sprite, record) in grf.records.iter().enumerate() {
            let Content::Sound { name: stored, data } = record.content else { continue };
            let index = *known.entry((stored, data)).or_insert_with(|| {
                let safe = harmless(stored);
                if safe.as_bytes() != stored {
                    warnings
                        .push(format!("the sound `{}` of sprite {sprite} is renamed `{safe}`", stored.escape_ascii()));
                }
                // The name is part of the NewGRF, so a second sound of that name gets a folder. No name has a `#`.
                let mut name = format!("{folder}{safe}");
                if !taken.insert(name.to_lowercase()) {
                    name = format!("{folder}sprite#{sprite}/{safe}");
                }
                sounds.files.push(Part { name, blocks: vec![data.to_vec()] });
                sounds.files.len() - 1
            });
            sounds.by_sprite.insert(sprite, index);
        }
        sounds
    }

    pub fn name(&self, sprite: usize) -> &str {
        &self.files[self.by_sprite[&sprite]].name
    }
}

/// A name that is one visible file on every system, and that survives a line of NFO.
pub fn harmless(name: &[u8]) -> String {
    let allowed = |c: char| c.is_alphanumeric() || " .-_+,=()[]&'!@~".contains(c);
    let name = String::from_utf8_lossy(name).replace(|c| !allowed(c), "_");
    let name = name.trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let device =
        matches!(stem.as_bytes(), b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', _] | [b'L', b'P', b'T', _]);
    if device || name.is_empty() { format!("_{name}") } else { name.to_owned() }
}
