//! The language files.

use super::spelling::{Grammar, Spelled, spell};
use super::{Texts, Versions, main_of};
use crate::spec::{DEFAULT_LANGUAGE, language_code};
use std::collections::BTreeMap;
use std::fmt::Write;

const ENGLISH: u8 = 0x01;
/// Where the texts start, unless a name is longer.
const COLUMN: usize = 40;

impl Texts<'_> {
    /// One string: its default, and its translations.
    fn spelled(&self, versions: &Versions) -> (Spelled, Vec<(u8, Spelled)>) {
        let main = main_of(versions).unwrap_or_default();
        let spell_all = |names_arguments| {
            let others = versions.iter().filter(|&&(id, text)| id < DEFAULT_LANGUAGE && text != main);
            let others = others.map(|&(id, text)| (id, spell(text, self.grammars.get(&id), names_arguments)));
            (spell(main, None, names_arguments), others.collect::<Vec<_>>())
        };
        // NML leaves out a translation whose arguments are not those of the default.
        let (main, others) = spell_all(true);
        if others.iter().all(|other| other.1.arguments == main.arguments) { (main, others) } else { spell_all(false) }
    }

    /// Each with its path.
    pub fn files(&self) -> Vec<(String, String)> {
        let all: Vec<_> = self.all.iter().map(|(name, versions)| (name, self.spelled(versions))).collect();
        let mut files: BTreeMap<u8, String> = self.grammars.keys().map(|&id| (id, String::new())).collect();
        // The default file is the English one too, if the default texts are what NML would make of that.
        let is_english =
            all.iter().all(|(_, (main, others))| others.iter().all(|it| it.0 != ENGLISH || it.1.plain == main.text));
        let mut default = String::new();
        for (name, (main, others)) in &all {
            let english = others.iter().find(|other| other.0 == ENGLISH && is_english);
            write_string(&mut default, name, english.map_or(main, |english| &english.1));
            for (id, spelled) in others {
                write_string(files.entry(*id).or_default(), name, spelled);
            }
        }
        let is_free = |id: &u8| !files.contains_key(id);
        let own = if is_english {
            ENGLISH
        } else {
            [0].into_iter().chain((0..DEFAULT_LANGUAGE).rev()).find(is_free).unwrap_or(0)
        };
        files.insert(own, default);
        let file = |(id, strings): (u8, String)| {
            let name = match language_code(id) {
                _ if id == own => "english".to_owned(),
                Some(code) => code.to_owned(),
                None => format!("language_{id:02X}"),
            };
            let grammar = self.grammars.get(&id).map_or(String::new(), pragmas);
            (format!("lang/{name}.lng"), format!("##grflangid 0x{id:02X}\n{grammar}\n{strings}"))
        };
        files.into_iter().map(file).collect()
    }
}

fn write_string(out: &mut String, name: &str, spelled: &Spelled) {
    let _ = writeln!(out, "{name:COLUMN$}:{}", spelled.text);
    for (case, spelled) in &spelled.cases {
        write_string(out, &format!("{name}.{case}"), spelled);
    }
}

fn pragmas(grammar: &Grammar) -> String {
    let mut out = grammar.plural.map_or(String::new(), |rule| format!("##plural {rule}\n"));
    for (word, all) in
        [("gender", &grammar.genders), ("case", &grammar.cases)].into_iter().filter(|it| !it.1.is_empty())
    {
        let _ = writeln!(out, "##{word} {}", all.iter().map(|names| names[0].as_str()).collect::<Vec<_>>().join(" "));
        for names in all {
            names[1..].iter().for_each(|other| _ = writeln!(out, "##map_{word} {} {other}", names[0]));
        }
    }
    out
}
