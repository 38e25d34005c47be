//! `--install`: where OpenTTD looks for a player's own NewGRFs.

use super::{Failure, Outcome};
use std::path::PathBuf;

pub fn newgrf_folder() -> Outcome<PathBuf> {
    let personal = if cfg!(any(windows, target_os = "macos")) {
        dirs::document_dir().map(|documents| documents.join("OpenTTD"))
    } else {
        // The game searches both, but a build without XDG support knows only the older one.
        let older = dirs::home_dir().map(|home| home.join(".openttd"));
        older.filter(|older| older.join("openttd.cfg").is_file()).or_else(|| Some(dirs::data_dir()?.join("openttd")))
    };
    let unknown = || Failure::Error("cannot tell where OpenTTD's folder is; name it with `--install=DIR`".to_owned());
    personal.map(|personal| personal.join("newgrf")).ok_or_else(unknown)
}
