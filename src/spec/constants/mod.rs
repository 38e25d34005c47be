//! The numbers that NML has names for.

mod callbacks;
mod economy;
mod family;
mod graphics;
mod patchpack;
mod sounds;
mod stations;
mod strings;
mod vehicles;
mod world;

pub use family::{Family, Sort, Usage};

use super::{Constant, Dialect};

/// Those that NML has for plain OpenTTD.
pub fn constants() -> impl Iterator<Item = &'static Constant> {
    [
        callbacks::ROWS,
        economy::ROWS,
        graphics::ROWS,
        sounds::ROWS,
        stations::ROWS,
        strings::ROWS,
        vehicles::ROWS,
        world::ROWS,
    ]
    .into_iter()
    .flatten()
}

/// Those for JGR's patchpack. They give way to any name that a source defines itself.
pub fn patchpack_constants() -> &'static [Constant] {
    patchpack::ROWS
}

pub fn all_constants() -> impl Iterator<Item = &'static Constant> {
    constants().chain(patchpack_constants())
}

const fn constant(family: Family, name: &'static str, value: i32) -> Constant {
    Constant { name, value, family, is_mask: false, replaced_by: None, dialect: Dialect::Plain, help: "" }
}

impl Constant {
    const fn means(self, help: &'static str) -> Constant {
        Constant { help, ..self }
    }

    /// What it stands for. A deprecated name means what its successor does.
    pub fn meaning(&self) -> &'static str {
        let successor = self.replaced_by.and_then(|name| all_constants().find(|other| other.name == name));
        match successor.unwrap_or(self).help {
            "" => self.family.help(),
            help => help,
        }
    }
}

const fn mask(family: Family, name: &'static str, value: i32) -> Constant {
    Constant { is_mask: true, ..constant(family, name, value) }
}

const fn old(family: Family, name: &'static str, value: i32, replaced_by: &'static str) -> Constant {
    Constant { replaced_by: Some(replaced_by), ..constant(family, name, value) }
}

/// How grave an `error` is.
pub static ERROR_SEVERITIES: &[(&str, i32)] = &[("NOTICE", 0), ("WARNING", 1), ("ERROR", 2), ("FATAL", 3)];

/// The messages that the game has built in for `error`.
pub static ERROR_MESSAGES: &[(&str, i32)] = &[
    ("REQUIRES_TTDPATCH", 0),
    ("REQUIRES_DOS_WINDOWS", 1),
    ("USED_WITH", 2),
    ("INVALID_PARAMETER", 3),
    ("MUST_LOAD_BEFORE", 4),
    ("MUST_LOAD_AFTER", 5),
    ("REQUIRES_OPENTTD", 6),
];

/// The `HOUSE_SIZE_` value of the game's house whose north tile has this id.
pub fn house_size_of_original(id: i32) -> Option<u8> {
    match id {
        74 | 76 | 87 => Some(2),
        7 | 66 | 68 | 99 => Some(3),
        20 | 32 | 40 => Some(4),
        // The other tiles of those.
        75 | 77 | 88 | 8 | 67 | 69 | 100 | 21..=23 | 33..=35 | 41..=43 => None,
        0..110 => Some(0),
        _ => None,
    }
}
