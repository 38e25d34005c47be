//! The samples, built into the program, and a new project made from one.

use super::{Project, is_target_name};
use std::path::PathBuf;

pub struct Sample {
    pub kind: &'static str,
    source: &'static str,
    strings: &'static str,
    others: &'static [(&'static str, &'static [u8])],
}

macro_rules! sample {
    ($kind:literal $(, $other:literal)*) => {
        Sample {
            kind: $kind,
            source: include_str!(concat!("../../../samples/", $kind, "/", $kind, ".nml")),
            strings: include_str!(concat!("../../../samples/", $kind, "/lang/english.lng")),
            others: &[$(($other, include_bytes!(concat!("../../../samples/", $kind, "/", $other)))),*],
        }
    };
}

pub static SAMPLES: &[Sample] = &[
    sample!("train", "train.png"),
    sample!("train-table", "stock.csv", "gfx/green.png", "gfx/red.png", "gfx/grey.png"),
    sample!("road-vehicle", "lorry.png"),
    sample!("house", "cottage.png"),
    sample!("industry", "workshop.png"),
    sample!("object", "water-tower.png"),
    sample!("station", "platforms.png"),
    sample!("rail-type", "track.png"),
    sample!("bridge", "truss.png"),
    sample!("town-names"),
    sample!("parameters", "lighthouse.png", "lang/german.lng"),
];

/// What a new project's grfc.toml has above its target.
const SETTINGS: &str =
    "format = 1\ncrop = true\n\n[lint]\n# Savegames know items by their ids.\nunpinned-id = \"warn\"\n";

impl Sample {
    /// The files of a project in a folder called `title`. The GRF id is made from `random`.
    pub fn project(&self, title: &str, random: u32) -> Vec<(PathBuf, Vec<u8>)> {
        let words: Vec<_> = title.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = Some(words.join("-").to_lowercase()).filter(|name| is_target_name(name));
        let (name, title) = name.map_or((self.kind.to_owned(), self.kind.to_owned()), |name| (name, words.join(" ")));
        // A letter first keeps it clear of the ids that the game reserves, which start with 00 or FF.
        let [first, rest @ ..] = random.to_le_bytes();
        let id = rest.iter().fold(char::from(b'A' + first % 26).to_string(), |id, byte| format!("{id}\\{byte:02X}"));
        let key = if name.is_ascii() { name.clone() } else { format!("\"{name}\"") };

        let texts = [
            (Project::FILE.to_owned(), format!("{SETTINGS}\n[target.{key}]\nsource = \"{name}.nml\"\n")),
            (".github/workflows/grfc.yml".to_owned(), include_str!("workflow.yml").to_owned()),
            (format!("{name}.nml"), with_line(self.source, "grfid:", &format!(" \"{id}\";"))),
            ("lang/english.lng".to_owned(), with_line(self.strings, "STR_GRF_NAME", &title)),
            (
                "readme.txt".to_owned(),
                format!("{title}\n\nTell players here what this NewGRF does, and who made it.\n"),
            ),
            ("changelog.txt".to_owned(), "Version 1\n- The first release.\n".to_owned()),
            (".gitignore".to_owned(), format!("/{name}.grf\n/{name}.html\n/{name}-v*.tar\n/tests/pictures/*/failed\n")),
        ];
        let texts = texts.into_iter().map(|(path, text)| (path.into(), text.into_bytes()));
        texts.chain(self.others.iter().map(|&(path, bytes)| (path.into(), bytes.to_vec()))).collect()
    }
}

/// Replaces what follows the colon, in the line that starts with `key`.
fn with_line(text: &str, key: &str, value: &str) -> String {
    let line = |line: &str| match line.split_once(':') {
        Some((head, _)) if line.trim_start().starts_with(key) => format!("{head}:{value}\n"),
        _ => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}
