//! The actions, and the numbers that steer them.

/// What each action is for, by its number.
#[rustfmt::skip]
pub static ACTIONS: [&str; 0x15] = [
    "properties", "sprite sets", "switches and groups", "graphics", "strings", "replacement of the game's added sprites",
    "parameters written into the next sprite", "conditional skip", "id, name and description", "conditional skip",
    "replacement of base sprites", "message", "comment", "assignment", "deactivation of other NewGRFs", "town names",
    "label", "sounds", "font glyphs", "translations for another NewGRF", "information and settings",
];

/// The versions that an Action 8 may name.
pub const GRF_VERSIONS: std::ops::RangeInclusive<u8> = 2..=8;

/// A date in a word counts from the start of 1920, and one in a double word from that of year 0.
pub const DAYS_BEFORE_1920: i64 = 701_265;

/// A NewGRF's own sounds are numbered after the game's.
pub const FIRST_OWN_SOUND: u32 = 73;

/// The ids from here up are a NewGRF's own strings. A callback's result counts from here.
pub const FIRST_OWN_STRING: u32 = 0xD000;

/// In place of a feature, an Action 4 has this to replace the game's own strings.
pub const ORIGINAL_STRINGS: u8 = 0x48;

/// The callback that changes the property named by variable 10.
pub const CHANGE_PROPERTY: u16 = 0x36;

/// Set where an Action 2 gives a callback's result in place of an id.
pub const IS_NUMBER: u16 = 0x8000;

/// The conditions of Actions 7 and 9, which skip when theirs holds.
pub mod condition {
    pub const BIT_SET: u8 = 0x00;
    pub const BIT_CLEAR: u8 = 0x01;
    pub const EQUAL: u8 = 0x02;
    pub const NOT_EQUAL: u8 = 0x03;
    pub const LESS: u8 = 0x04;
    pub const GREATER: u8 = 0x05;
    pub const GRF_ACTIVE: u8 = 0x06;
    pub const GRF_INACTIVE: u8 = 0x07;
    pub const GRF_ACTIVE_LATER: u8 = 0x08;
    pub const GRF_ACTIVE_EVER: u8 = 0x09;
    pub const GRF_NEVER_ACTIVE: u8 = 0x0A;

    /// For the tests of labels: the table, and whether the condition holds for a label that is defined.
    pub fn label_test(number: u8) -> Option<(super::super::Table, bool)> {
        super::super::Table::ALL.into_iter().find_map(|table| {
            let step = number.checked_sub(table.info().missing_test?)?;
            (step < 2).then_some((table, step == 1))
        })
    }
}

/// What Actions 6, 7, 9 and D can name besides the NewGRF's own parameters.
pub mod parameter {
    /// From here up are the global variables of switches, and those below.
    pub const FIRST_VARIABLE: u8 = 0x80;
    pub const LOADING_STAGE: u8 = 0x84;
    pub const FLAGS: u8 = 0x85;
    pub const GRF_STATUS: u8 = 0x88;
    pub const ALL_ONES: u8 = 0x9A;
    /// As Action D's second source: the data say what to do.
    pub const SPECIAL: u8 = 0xFE;
    /// As a source of Action D: the data themselves.
    pub const DATA: u8 = 0xFF;
    /// The data with which a special Action D reads a patch variable.
    pub const PATCH_VARIABLES: u32 = 0xFFFF;
    /// What `decompile --nml` gives a parameter that the player has not set. No setting is likely to have this value.
    pub const UNSET: u32 = 0x8000_0001;
    /// The variables that Action D may set. OpenTTD ignores all but 8E, 8F and 9E.
    pub const WRITABLE: &[u8] = &[0x8E, 0x8F, 0x93, 0x94, 0x95, 0x96, 0x97, 0x99, 0x9E, 0x9F];
}

/// The variables of switches that mean the same for every feature.
pub mod special {
    /// These are a vehicle's.
    pub const POSITION: u8 = 0x40;
    pub const POSITION_AMONG_EQUALS: u8 = 0x41;
    /// Its low byte is the cargo.
    pub const CARGO: u8 = 0x47;
    pub const BUILD_YEAR: u8 = 0x49;
    pub const CARGO_SUBTYPE: u8 = 0xF2;
    /// Its NewGRF, its cargo, its place among its own parts, its badges, its short year of building and its id.
    pub const OF_MODEL_AND_CARGO: [u8; 6] = [0x25, CARGO, 0x4D, 0x7A, 0xC4, 0xC6];
    /// How much of an accepted cargo waits at an industry.
    pub const CARGO_WAITING: u8 = 0x6F;

    pub const CALLBACK: u8 = 0x0C;
    pub const CALLBACK_INFO_1: u8 = 0x10;
    pub const CALLBACK_INFO_2: u8 = 0x18;
    /// All ones, so that its mask is its value.
    pub const CONSTANT: u8 = 0x1A;
    pub const LAST_RESULT: u8 = 0x1C;
    /// The version of OpenTTD.
    pub const RELEASE: u8 = 0x21;
    pub const RANDOM_BITS: u8 = 0x5F;
    /// The variable that its parameter names, with the value so far as that one's parameter.
    pub const INDIRECT: u8 = 0x7B;
    pub const PERSISTENT: u8 = 0x7C;
    pub const TEMPORARY: u8 = 0x7D;
    pub const PROCEDURE: u8 = 0x7E;
    pub const PARAMETER: u8 = 0x7F;
    /// The variables that have a parameter byte.
    pub const WITH_PARAMETER: std::ops::RangeInclusive<u8> = 0x60..=0x7F;
    /// In a shift byte.
    pub const MORE_FOLLOWS: u8 = 0x20;
}

/// In an Action 3, the "cargo" that stands for the purchase list or the building menu.
pub const PURCHASE_SLOT: u8 = 0xFF;

/// Defines an enum whose variants are numbered from 0, each with its spelling.
macro_rules! numbered {
    ($(#[$help:meta])* $name:ident { $($variant:ident $spelling:literal),* $(,)? }) => {
        $(#[$help])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            pub fn from_number(number: u32) -> Option<$name> {
                [$($name::$variant),*].get(number as usize).copied()
            }

            /// A sign that stands between the operands, or the name of a function.
            pub fn spelling(self) -> &'static str {
                [$($spelling),*][self as usize]
            }
        }
    };
}

numbered! {
    /// How a switch combines the value so far with its next variable.
    Operator {
        Add "+", Subtract "-", Min "min", Max "max", MinUnsigned "min_unsigned", MaxUnsigned "max_unsigned",
        Divide "/", Remainder "%", DivideUnsigned "divide_unsigned", RemainderUnsigned "remainder_unsigned",
        Multiply "*", And "&", Or "|", Xor "^", StoreTemp "STORE_TEMP", Then "then", StorePerm "STORE_PERM",
        Rotate "rotate", Compare "CMP", CompareUnsigned "UCMP", ShiftLeft "<<", ShiftRightUnsigned ">>>", ShiftRight ">>",
    }
}

numbered! {
    /// What an Action D calculates. Both shifts go left for a positive count, and right for a negative one.
    Operation {
        Assign "=", Add "+", Subtract "-", MultiplyUnsigned "multiply_unsigned", Multiply "*",
        ShiftUnsigned "shift_unsigned", Shift "<<", And "&", Or "|", DivideUnsigned "divide_unsigned", Divide "/",
        RemainderUnsigned "remainder_unsigned", Remainder "%",
    }
}

numbered! {
    /// What an Action D asks of the game's stock of ids and sprites.
    Resource {
        Reserve "reserve", Find "find", Check "check", Mark "mark", TryFind "try_find", TryCheck "try_check",
        Owner "owner",
    }
}

/// The flags of a sprite in a layout, from the lowest bit: what each is called, and how many registers follow for a
/// sprite with a bounding box and for one without.
#[rustfmt::skip]
pub static LAYOUT_FLAGS: [[(&str, u8); 2]; 8] = [
    [("shown", 1); 2],
    [("sprite_offset", 1); 2],
    [("palette_offset", 1); 2],
    [("own_palette", 0); 2],
    [("xy_offset", 2), ("x_offset", 1)],
    [("z_offset", 1), ("y_offset", 1)],
    [("sprite_var10", 1); 2],
    [("palette_var10", 1); 2],
];

/// A node of Action 14 that the game knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Tag {
    Info, Name, Description, Url, SettingCount, Palette, Blitter, Version, MinVersion, Settings,
    Setting, SettingName, SettingDescription, Type, Limits, Mask, ValueNames, ValueName, Default,
}

#[derive(Debug)]
pub struct TagInfo {
    pub tag: Tag,
    pub parent: Option<Tag>,
    /// None where the id is a number.
    pub id: Option<&'static [u8; 4]>,
    /// `C` for a container, `T` for text, `B` for binary data.
    pub kind: u8,
    /// The least and most bytes of binary data.
    pub sizes: (usize, usize),
    pub name: &'static str,
}

const fn node(tag: Tag, parent: Tag, id: &'static [u8; 4], kind: u8, size: usize, name: &'static str) -> TagInfo {
    TagInfo { tag, parent: Some(parent), id: Some(id), kind, sizes: (size, size), name }
}

#[rustfmt::skip]
pub static TAGS: &[TagInfo] = &[
    TagInfo { parent: None, ..node(Tag::Info, Tag::Info, b"INFO", b'C', 0, "information") },
    node(Tag::Name, Tag::Info, b"NAME", b'T', 0, "name"),
    node(Tag::Description, Tag::Info, b"DESC", b'T', 0, "description"),
    node(Tag::Url, Tag::Info, b"URL_", b'T', 0, "url"),
    node(Tag::SettingCount, Tag::Info, b"NPAR", b'B', 1, "settings"),
    node(Tag::Palette, Tag::Info, b"PALS", b'B', 1, "palette"),
    node(Tag::Blitter, Tag::Info, b"BLTR", b'B', 1, "blitter"),
    node(Tag::Version, Tag::Info, b"VRSN", b'B', 4, "version"),
    node(Tag::MinVersion, Tag::Info, b"MINV", b'B', 4, "min_compatible_version"),
    node(Tag::Settings, Tag::Info, b"PARA", b'C', 0, "settings"),
    TagInfo { id: None, ..node(Tag::Setting, Tag::Settings, b"    ", b'C', 0, "setting") },
    node(Tag::SettingName, Tag::Setting, b"NAME", b'T', 0, "name"),
    node(Tag::SettingDescription, Tag::Setting, b"DESC", b'T', 0, "description"),
    node(Tag::Type, Tag::Setting, b"TYPE", b'B', 1, "type"),
    node(Tag::Limits, Tag::Setting, b"LIMI", b'B', 8, "limits"),
    TagInfo { sizes: (1, 3), ..node(Tag::Mask, Tag::Setting, b"MASK", b'B', 0, "stored_in") },
    node(Tag::ValueNames, Tag::Setting, b"VALU", b'C', 0, "names"),
    TagInfo { id: None, ..node(Tag::ValueName, Tag::ValueNames, b"    ", b'T', 0, "value") },
    node(Tag::Default, Tag::Setting, b"DFLT", b'B', 4, "default"),
];

/// The registers from here up carry further results, such as the text stack.
pub const RESULT_REGISTERS: usize = 0x100;
/// In a layout, the bits that number a sprite, a palette or a set. The bits above say how it is drawn.
pub const LAYOUT_NUMBER_BITS: u32 = 0x3FFF;
/// What a procedure gives if it ends in anything but a number.
pub const FAILED_PROCEDURE: u32 = 0xFFFF;
