//! A release: one .tar with the .grf and the texts that the game shows beside it.

use super::Target;
use crate::source::{FileSystem, Shown, has_ending};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 3] = ["", "docs", "doc"];

pub struct Bundle {
    /// Of the folder in the archive. Up to OpenTTD 13, one archive hides another that has the same paths.
    pub name: String,
    /// By their names in that folder.
    files: BTreeMap<String, Vec<u8>>,
    /// The files that the texts came from.
    pub inputs: Vec<PathBuf>,
    /// The keys of the texts that were not found.
    pub missing: Vec<&'static str>,
}

impl Bundle {
    pub fn new(files: &dyn FileSystem, target: &Target, grf: Vec<u8>, version: u32) -> Result<Bundle, String> {
        let grf_name = format!("{}.grf", target.output.file_stem().unwrap_or_default().to_string_lossy());
        let (name, contents) = (format!("{}-v{version}", target.name), [(grf_name, grf)].into());
        let mut bundle = Bundle { name, files: contents, inputs: Vec::new(), missing: Vec::new() };
        // The key, the file that it names, and the usual names, of which the game knows the first.
        let kinds: [(_, _, &[&str]); 3] = [
            ("readme", &target.documents.readme, &["readme"]),
            ("licence", &target.documents.licence, &["license", "licence", "copying"]),
            ("changelog", &target.documents.changelog, &["changelog", "changes"]),
        ];
        for (key, named, stems) in kinds {
            let Some(path) = named.clone().or_else(|| find(files, stems)) else {
                bundle.missing.push(key);
                continue;
            };
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            for other in texts_in(files, path.parent().unwrap_or(Path::new(""))) {
                let suffix = other.file_stem().and_then(|other| other.to_str()?.strip_prefix(&*stem));
                if let Some(language) = suffix.filter(|suffix| is_language(suffix)) {
                    bundle.add(files, format!("{}{language}", stems[0]), &other)?;
                }
            }
            bundle.add(files, stems[0].to_owned(), &path)?;
        }
        Ok(bundle)
    }

    /// Markdown goes in as .txt too, the one ending that every release of the game looks for.
    fn add(&mut self, files: &dyn FileSystem, stem: String, path: &Path) -> Result<(), String> {
        let bytes = files.read(path).map_err(|error| format!("cannot read {}: {error}", path.shown()))?;
        // The game reads only UTF-8.
        let text = match encoding_rs::Encoding::for_bom(&bytes) {
            Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
            None => bytes,
        };
        self.files.insert(stem + ".txt", text);
        self.inputs.push(path.to_owned());
        Ok(())
    }

    /// The same files give the same bytes: no time, owner or order comes from the machine.
    pub fn write_to(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut archive = tar::Builder::new(out);
        let files = self.files.iter().map(|(name, bytes)| (name.as_str(), tar::EntryType::Regular, 0o644, &bytes[..]));
        for (name, kind, mode, bytes) in [("", tar::EntryType::Directory, 0o755, &[][..])].into_iter().chain(files) {
            // The game cannot read the extensions that other kinds of header use for long names.
            let mut header = tar::Header::new_ustar();
            header.set_path(format!("{}/{name}", self.name))?;
            header.set_entry_type(kind);
            header.set_mode(mode);
            header.set_uid(0);
            header.set_gid(0);
            header.set_size(bytes.len() as u64);
            header.set_cksum();
            archive.append(&header, bytes)?;
        }
        archive.finish()
    }
}

/// Plain text comes after Markdown, and so wins.
fn texts_in(files: &dyn FileSystem, folder: &Path) -> Vec<PathBuf> {
    let paths: Vec<_> = files.list(folder).unwrap_or_default().into_iter().map(|name| folder.join(name)).collect();
    let with = |ending| paths.iter().filter(move |path| has_ending(path, &[ending]));
    ["md", "", "txt"].into_iter().flat_map(with).cloned().collect()
}

fn find(files: &dyn FileSystem, stems: &[&str]) -> Option<PathBuf> {
    let is_meant = |path: &PathBuf| {
        stems.iter().any(|stem| path.file_stem().unwrap_or_default().eq_ignore_ascii_case(stem))
            && files.read(path).is_ok()
    };
    FOLDERS.iter().find_map(|folder| texts_in(files, Path::new(folder)).into_iter().rfind(is_meant))
}

/// `_de` or `_de_DE`.
fn is_language(suffix: &str) -> bool {
    let is_code = |code: &str| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_alphabetic());
    suffix.strip_prefix('_').is_some_and(|codes| codes.len() <= 5 && codes.split('_').all(is_code))
}
