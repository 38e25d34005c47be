//! The licences that BaNaNaS has texts of its own for.

/// The name in its upload form, and the SPDX identifier.
const STANDARD: [(&str, &str); 8] = [
    ("GPL v2", "GPL-2.0"),
    ("GPL v3", "GPL-3.0"),
    ("LGPL v2.1", "LGPL-2.1"),
    ("CC-0 v1.0", "CC0-1.0"),
    ("CC-BY v3.0", "CC-BY-3.0"),
    ("CC-BY-SA v3.0", "CC-BY-SA-3.0"),
    ("CC-BY-NC-SA v3.0", "CC-BY-NC-SA-3.0"),
    ("CC-BY-NC-ND v3.0", "CC-BY-NC-ND-3.0"),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    STANDARD.iter().map(|licence| licence.0)
}

/// BaNaNaS's name for a licence, however its letters and punctuation are typed.
pub fn named(name: &str) -> Option<&'static str> {
    let plain = |name: &str| {
        let name = name.to_ascii_lowercase();
        name.trim_end_matches("-only")
            .trim_end_matches("-or-later")
            .replace([' ', '-', '_', 'v', '+'], "")
            .replace(".0", "")
    };
    let wanted = plain(name);
    let wanted = if wanted == "cc0" { "cc01" } else { &wanted };
    STANDARD
        .iter()
        .find(|licence| [licence.0, licence.1].map(plain).iter().any(|known| known == wanted))
        .map(|licence| licence.0)
}
