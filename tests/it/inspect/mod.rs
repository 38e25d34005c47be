//! The action decoder through its users: `dump`, `diff`, `info`, `check` and `nforenum`.

mod changes;
mod check;
mod damage;
mod dump;
mod encoding;
mod mutations;
mod nforenum;
mod patchpack;
mod wording;

use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};

/// A sound NewGRF that has each of the actions.
const EVERY_ACTION: &str = include_str!("every_action.nfo");

const HEADER: &str = "0 * 4 \\d0\n-1 * 0 08 08 \"EX01\" \"A\" 00 00\n";

fn folder() -> Folder {
    let (folder, palette) = (Folder::new(), Palette::Dos.colours().to_vec());
    let image = Image { width: 8, height: 8, layout: Layout::Indexed, palette, pixels: (10..74).collect() };
    folder.write("art.png", image.encode(Format::Png).unwrap()).write("horn.wav", "RIFF");
    folder
}

/// Builds NAME.grf.
#[track_caller]
fn build(folder: &Folder, name: &str, nfo: &str) -> Vec<u8> {
    folder.write(&format!("{name}.nfo"), nfo).quietly(&format!("build {name}.nfo -o {name}.grf"));
    folder.read(&format!("{name}.grf"))
}

/// `EVERY_ACTION` with some of its text replaced.
#[track_caller]
fn changed(replacements: &[(&str, &str)]) -> String {
    replacements.iter().fold(EVERY_ACTION.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    })
}
