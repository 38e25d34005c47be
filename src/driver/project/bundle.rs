//! A release: one .tar with the .grf and the texts that the game shows beside it.

use super::{Target, licence};
use crate::source::{FileSystem, Shown, has_ending};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 3] = ["", "docs", "doc"];
const LICENCE_FILES: &[&str] = &["license", "licence", "copying"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Purpose {
    /// The upload to BaNaNaS, which adds the text of a standard licence itself
    #[default]
    Bananas,
    /// A download from anywhere else, with the licence's text and its translations
    Download,
}

pub struct Bundle {
    /// Of the folder in the archive. Up to OpenTTD 13, one archive hides another that has the same paths.
    pub name: String,
    /// By their names in that folder.
    files: BTreeMap<String, Vec<u8>>,
    /// The files that the texts came from.
    pub inputs: Vec<PathBuf>,
    /// What the author should know or change, a sentence each.
    pub warnings: Vec<String>,
}

impl Bundle {
    pub fn new(
        files: &dyn FileSystem,
        target: &Target,
        grf: Vec<u8>,
        version: u32,
        purpose: Purpose,
    ) -> Result<Bundle, String> {
        let grf_name = format!("{}.grf", target.output.file_stem().unwrap_or_default().to_string_lossy());
        let (name, contents) = (format!("{}-v{version}", target.name), [(grf_name, grf)].into());
        let mut bundle = Bundle { name, files: contents, inputs: Vec::new(), warnings: Vec::new() };
        bundle.add_kind(files, "readme", &target.documents.readme, &["readme"], true)?;
        bundle.add_licence(files, target, purpose)?;
        bundle.add_kind(files, "changelog", &target.documents.changelog, &["changelog", "changes"], true)?;
        Ok(bundle)
    }

    /// BaNaNaS takes a licence's text only for its choice "Custom", and never a translation of it.
    fn add_licence(&mut self, files: &dyn FileSystem, target: &Target, purpose: Purpose) -> Result<(), String> {
        let (named, standard) = (&target.documents.licence, target.documents.standard_licence);
        let named = named.clone().filter(|path| standard.is_none() || files.read(path).is_ok());
        match (purpose, standard) {
            (Purpose::Bananas, Some(_)) => {}
            (Purpose::Bananas, None) if named.is_none() && find(files, LICENCE_FILES).is_none() => {
                let names = Vec::from_iter(licence::names()).join(", ");
                let help = format!("set `licence` in grfc.toml to a file with your own terms, or to one of {names}");
                self.warnings.push(format!("{} has no licence; {help}", self.name));
            }
            _ => self.add_kind(files, "licence", &named, LICENCE_FILES, purpose == Purpose::Download)?,
        }
        Ok(())
    }

    /// What to choose for its licence in BaNaNaS's form, if that is settled.
    pub fn licence_choice(&self, target: &Target) -> Option<&'static str> {
        if self.files.contains_key("license.txt") { Some("Custom") } else { target.documents.standard_licence }
    }

    /// `stems` are the usual names of the text that `key` can name. The game knows the first.
    fn add_kind(
        &mut self,
        files: &dyn FileSystem,
        key: &str,
        named: &Option<PathBuf>,
        stems: &[&str],
        takes_translations: bool,
    ) -> Result<(), String> {
        let Some(path) = named.clone().or_else(|| find(files, stems)) else {
            self.warnings
                .push(format!("{} has no {key}; add {key}.txt, or name the file with `{key}` in grfc.toml", self.name));
            return Ok(());
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        for other in texts_in(files, path.parent().unwrap_or(Path::new(""))) {
            let suffix = other.file_stem().and_then(|other| other.to_str()?.strip_prefix(&*stem));
            match suffix.and_then(language) {
                Some(language) if takes_translations => self.add(files, format!("{}{language}", stems[0]), &other)?,
                Some(_) => self.warnings.push(format!(
                    "{} is left out, as BaNaNaS takes no translated {key}; `--for download` keeps it",
                    other.shown()
                )),
                None => {}
            }
        }
        self.add(files, stems[0].to_owned(), &path)
    }

    /// The .grf in a bundle.
    pub fn grf_in(archive: &[u8]) -> io::Result<Vec<u8>> {
        let mut found = Vec::new();
        for entry in tar::Archive::new(archive).entries()? {
            let mut entry = entry?;
            if has_ending(&*entry.path()?, &["grf"]) {
                let mut bytes = Vec::new();
                entry.read_to_end(&mut bytes)?;
                found.push(bytes);
            }
        }
        let [bytes] = found
            .try_into()
            .map_err(|all: Vec<_>| io::Error::other(format!("it holds {} .grf files, not one", all.len())))?;
        Ok(bytes)
    }

    /// Markdown goes in as .txt too, the one ending that every release of the game looks for.
    fn add(&mut self, files: &dyn FileSystem, stem: String, path: &Path) -> Result<(), String> {
        let bytes = files.read(path).map_err(|error| format!("cannot read {}: {error}", path.shown()))?;
        // The game and BaNaNaS read only UTF-8. Without a byte-order mark there is no telling what else a text is.
        let (text, _, is_faulty) = encoding_rs::UTF_8.decode(&bytes);
        if is_faulty {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
            return Err(format!(
                "{}:{line}: this is not UTF-8, which the game and BaNaNaS need; save it as UTF-8",
                path.shown()
            ));
        }
        self.files.insert(stem + ".txt", text.into_owned().into_bytes());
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

/// A file name's ending such as `_de` or `_pt-br`, as the game and BaNaNaS spell it: `_de`, `_pt_BR`.
fn language(suffix: &str) -> Option<String> {
    let codes = Vec::from_iter(suffix.strip_prefix('_')?.split(['_', '-']));
    match codes[..] {
        _ if !codes.iter().all(|code| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_alphabetic())) => None,
        [language] => Some(format!("_{}", language.to_lowercase())),
        [language, country] => Some(format!("_{}_{}", language.to_lowercase(), country.to_uppercase())),
        _ => None,
    }
}
