//! `--base`: finds and reads a base set of graphics, which has the game's own sprites.

use super::decompile::cannot_read;
use super::{Failure, Outcome, report};
use crate::inspect::render::BaseSet;
use crate::source::{Shown, has_ending};
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

/// How many folders deep a set is looked for.
const DEPTH: u32 = 4;
const VARIABLE: &str = "GRFC_BASE";
const NONE: &str = "none";
/// The game's own NewGRF, which has the newer sprites that a set lacks.
const GAME_EXTRA: &str = "openttd.grf";

#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct Arguments {
    /// The base set for the game's own sprites: its .obg, its .tar or a folder with it; `none` draws plain ground
    /// [default: $GRFC_BASE, or else the one that OpenTTD has]
    #[arg(long, value_name = "PATH")]
    base: Option<PathBuf>,
}

/// A file on disk, or one in a tar.
struct Entry {
    /// One in a tar has the tar's path before its own.
    path: PathBuf,
    /// The tar, and the offset and the size of the file in it.
    packed: Option<(PathBuf, u64, u64)>,
}

/// A set whose files are all there.
struct Found<'a> {
    name: String,
    is_windows_palette: bool,
    /// Base, logos, the three climates, and extra.
    files: Vec<&'a Entry>,
}

impl Arguments {
    fn given(&self) -> Option<PathBuf> {
        self.base.clone().or_else(|| std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from))
    }

    /// Whether the set is looked for in the game's folders.
    pub fn is_automatic(&self) -> bool {
        self.given().is_none()
    }

    /// `None` if no set is wanted, or none is installed.
    pub fn load(&self) -> Outcome<Option<BaseSet>> {
        match self.given() {
            Some(path) if path == Path::new(NONE) => Ok(None),
            Some(path) => given_set(&path).map(Some),
            None => {
                let (folders, mut entries) = (game_folders(), Vec::new());
                for folder in folders.iter().flat_map(|it| [it.join("baseset"), it.join("content_download/baseset")]) {
                    gather(&folder, DEPTH, &mut entries);
                }
                let sets = entries.iter().filter_map(|entry| found(entry, &entries).ok());
                let loaded = preferred(sets, &folders).map(|set| set.read(&entries)).transpose();
                // Nobody has asked for this set, so a fault in it is no reason to draw nothing.
                Ok(loaded.unwrap_or_else(|reason| {
                    report::to_stderr(format!("warning: {reason}; the ground is drawn plain\n").as_bytes());
                    None
                }))
            }
        }
    }
}

fn given_set(path: &Path) -> Outcome<BaseSet> {
    fs::metadata(path).map_err(|error| cannot_read(path, error))?;
    let (is_description, mut entries) = (has_ending(path, &["obg"]), Vec::new());
    match path.parent().filter(|_| is_description) {
        Some(folder) => gather(&Path::new(".").join(folder), 1, &mut entries),
        None => gather(path, DEPTH, &mut entries),
    }
    let is_meant = |it: &&Entry| {
        if is_description { it.path.file_name() == path.file_name() } else { has_ending(&it.path, &["obg"]) }
    };
    let (sets, faults): (Vec<_>, Vec<_>) =
        entries.iter().filter(is_meant).map(|it| found(it, &entries)).partition(Result::is_ok);
    match (preferred(sets.into_iter().flatten(), &game_folders()), faults.into_iter().find_map(Result::err)) {
        (Some(set), _) => Ok(set.read(&entries)?),
        (None, Some(fault)) => Err(fault.into()),
        (None, None) => Err(Failure::Error(format!(
            "{} has no base set of graphics; name an .obg file, or a .tar or a folder that has one",
            path.shown()
        ))),
    }
}

/// Where OpenTTD keeps its settings and its data, the player's own first.
fn game_folders() -> Vec<PathBuf> {
    let under = |folder: Option<PathBuf>, rest: &str| folder.map(|folder| folder.join(rest));
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let personal = [
        under(dirs::document_dir(), "OpenTTD"),
        under(dirs::config_dir(), "openttd"),
        under(dirs::data_dir(), "openttd"),
        under(dirs::home_dir(), ".openttd"),
        under(dirs::home_dir(), ".var/app/org.openttd.OpenTTD/data/openttd"),
        under(dirs::data_dir(), "Steam/steamapps/common/OpenTTD"),
        under(variable("PUBLIC"), "Documents/OpenTTD"),
        under(variable("ProgramFiles"), "OpenTTD"),
        under(variable("ProgramFiles(x86)"), "Steam/steamapps/common/OpenTTD"),
    ];
    let shared = [
        "/usr/local/share/games/openttd",
        "/usr/share/games/openttd",
        "/usr/share/openttd",
        "/Library/Application Support/OpenTTD",
        "/Applications/OpenTTD.app/Contents/Resources",
    ];
    personal.into_iter().flatten().chain(shared.map(PathBuf::from)).collect()
}

/// The one that the player has chosen, or else OpenGFX, or else the first.
fn preferred<'a>(sets: impl Iterator<Item = Found<'a>>, folders: &[PathBuf]) -> Option<Found<'a>> {
    let settings = folders.iter().find_map(|folder| fs::read(folder.join("openttd.cfg")).ok()).unwrap_or_default();
    let chosen = setting(&settings, "graphicsset", "name").or_else(|| setting(&settings, "misc", "graphicsset"));
    sets.min_by_key(|set| (Some(&set.name) != chosen.as_ref(), set.name != "OpenGFX"))
}

/// The game's settings and a set's description have the same form.
fn setting(file: &[u8], section: &str, key: &str) -> Option<String> {
    let (text, head) = (encoding_rs::UTF_8.decode(file).0, format!("[{section}]"));
    let lines = text.lines().map(str::trim).skip_while(|line| *line != head).skip(1);
    let mut pairs = lines.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    pairs.find(|pair| pair.0.trim() == key).map(|pair| pair.1.trim().trim_matches('"').to_owned())
}

/// Adds the files at or under a path. What cannot be read is passed over, as the game does.
fn gather(path: &Path, depth: u32, entries: &mut Vec<Entry>) {
    if !path.is_file() {
        let listed = fs::read_dir(path).into_iter().flatten().flatten().filter(|_| depth > 0);
        let mut paths: Vec<_> = listed.map(|entry| entry.path()).collect();
        paths.sort();
        paths.iter().for_each(|path| gather(path, depth - 1, entries));
    } else if !has_ending(path, &["tar"]) {
        entries.push(Entry { path: path.to_owned(), packed: None });
    } else if let Ok(mut archive) = File::open(path).map(tar::Archive::new) {
        for file in archive.entries_with_seek().into_iter().flatten().map_while(Result::ok) {
            let packed = Some((path.to_owned(), file.raw_file_position(), file.size()));
            entries.push(Entry { path: path.join(&*String::from_utf8_lossy(&file.path_bytes())), packed });
        }
    }
}

impl Entry {
    fn read(&self) -> Result<Vec<u8>, String> {
        let unpack = |(tar, start, size): &(PathBuf, u64, u64)| {
            let (mut file, mut bytes) = (File::open(tar)?, Vec::new());
            file.seek(io::SeekFrom::Start(*start))?;
            file.take(*size).read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = self.packed.as_ref().map_or_else(|| fs::read(&self.path), unpack);
        bytes.map_err(|error| format!("cannot read {}: {error}", self.path.shown()))
    }

    fn is_called(&self, name: &str) -> bool {
        self.path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }
}

/// The set that an .obg file describes.
fn found<'a>(description: &Entry, entries: &'a [Entry]) -> Result<Found<'a>, String> {
    let shown = description.path.shown();
    let text = if has_ending(&description.path, &["obg"]) { description.read()? } else { Vec::new() };
    let file = |key| {
        let name = setting(&text, "files", key).ok_or_else(|| format!("{shown} names no file for `{key}`"))?;
        let named = entries.iter().filter(|entry| entry.is_called(&name));
        let nearest = named.min_by_key(|entry| entry.path.parent() != description.path.parent());
        nearest.ok_or_else(|| format!("{shown} needs {name}, which is not there"))
    };
    Ok(Found {
        files: ["base", "logos", "arctic", "tropical", "toyland", "extra"]
            .into_iter()
            .map(file)
            .collect::<Result<_, _>>()?,
        name: setting(&text, "metadata", "name").unwrap_or(shown.clone()),
        is_windows_palette: !setting(&text, "metadata", "palette").is_some_and(|it| it.starts_with(['D', 'd'])),
    })
}

impl Found<'_> {
    fn read(self, entries: &[Entry]) -> Result<BaseSet, String> {
        let (file, game_extra) =
            (|at: usize| self.files[at].read(), entries.iter().find(|it| it.is_called(GAME_EXTRA)));
        Ok(BaseSet {
            base: file(0)?,
            logos: file(1)?,
            climates: [file(2)?, file(3)?, file(4)?],
            extras: game_extra.map(Entry::read).into_iter().chain([file(5)]).collect::<Result<_, _>>()?,
            name: self.name,
            is_windows_palette: self.is_windows_palette,
        })
    }
}
