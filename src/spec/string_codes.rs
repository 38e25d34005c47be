//! The codes that stand between braces in a language file, and the bytes that the game knows them by.

use super::Version;

/// How a code is written in a GRF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeForm {
    /// This byte, in every string.
    Byte(u8),
    /// This byte in an 8-bit string; U+E000 plus the byte in a UTF-8 string.
    Control(u8),
    /// The control code [`EXTENDED_CODE`], then this byte.
    Extended(u8),
    /// A character that the game's 8-bit set has under its Latin-1 number.
    Latin1(u8),
    /// A character whose number means something else in an 8-bit string.
    Unicode(char),
}

/// The control code that opens every [`CodeForm::Extended`].
pub const EXTENDED_CODE: u8 = 0x9A;

/// A string that starts with this is in UTF-8.
pub const UTF8_MARK: &[u8] = "\u{DE}".as_bytes();

/// What may be given for a code in `string(NAME, ...)`, to be written into the text at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaticArgument {
    Decimal,
    Hexadecimal,
    String,
}

#[derive(Debug, PartialEq, Eq)]
pub struct StringCode {
    /// Without the braces.
    pub name: &'static str,
    pub form: CodeForm,
    /// The bytes that it takes from the text stack; 0 if it counts as no argument of the string.
    pub size: u8,
    pub static_argument: Option<StaticArgument>,
    pub deprecated: bool,
    pub since: Option<Version>,
    pub help: &'static str,
}

impl StringCode {
    pub fn find(name: &str) -> Option<&'static StringCode> {
        STRING_CODES.iter().find(|code| code.name == name)
    }

    /// The current code that gives the same bytes as this deprecated one.
    pub fn successor(&self) -> Option<&'static StringCode> {
        STRING_CODES.iter().find(|code| self.deprecated && !code.deprecated && code.form == self.form)
    }

    const fn filled_by(self, argument: StaticArgument) -> StringCode {
        StringCode { static_argument: Some(argument), ..self }
    }

    const fn since(self, major: u8, minor: u8) -> StringCode {
        StringCode { since: Some(Version(major, minor)), ..self }
    }

    const fn deprecated(self) -> StringCode {
        StringCode { deprecated: true, ..self }
    }
}

const fn code(name: &'static str, form: CodeForm, size: u8, help: &'static str) -> StringCode {
    StringCode { name, form, size, static_argument: None, deprecated: false, since: None, help }
}

/// Codes that give a string its structure. Authors get them through `{P}`, `{G}`, cases and argument order.
impl CodeForm {
    /// Shows the string whose id is on the text stack.
    pub const STRING: CodeForm = Control(0x80);
    pub const DISCARD_WORD: CodeForm = Control(0x85);
    /// Brings the fourth word of the text stack to the top.
    pub const ROTATE_WORDS: CodeForm = Control(0x86);
    /// Followed by the word.
    pub const PUSH_WORD: CodeForm = Extended(0x03);
    /// Followed by the gender's number.
    pub const SET_GENDER: CodeForm = Extended(0x0E);
    /// Followed by the number of the case that the next substring takes.
    pub const SELECT_CASE: CodeForm = Extended(0x0F);
    /// Followed by the choice's number.
    pub const CHOICE: CodeForm = Extended(0x10);
    pub const DEFAULT_CHOICE: CodeForm = Extended(0x11);
    pub const END_CHOICES: CodeForm = Extended(0x12);
    /// Followed by 0x80 plus the argument's position.
    pub const GENDER_CHOICES: CodeForm = Extended(0x13);
    pub const CASE_CHOICES: CodeForm = Extended(0x14);
    /// Followed by 0x80 plus the argument's position.
    pub const PLURAL_CHOICES: CodeForm = Extended(0x15);
    /// Followed by the id of a string to put in its place.
    pub const INCLUDE: CodeForm = Control(0x81);

    /// What a byte of an 8-bit string is: a code, or else a character.
    pub fn of_byte(byte: u8) -> Result<CodeForm, char> {
        match byte {
            ..0x20 => Ok(Byte(byte)),
            0x9E => Err('€'),
            0x9F => Err('Ÿ'),
            0x7B..=0xA0 | 0xAA | 0xAC | 0xAD | 0xAF | 0xB4..=0xB9 | 0xBC | 0xBD => Ok(Control(byte)),
            _ => Err(byte.into()),
        }
    }

    /// How many bytes of the string follow it as its argument.
    pub fn argument_size(self) -> usize {
        UNNAMED_CODES.iter().find(|code| code.0 == self).map_or(0, |code| code.2)
    }
}

/// The codes that a language file has no plain name for: a name to show each by, and the bytes of its argument.
pub static UNNAMED_CODES: &[(CodeForm, &str, usize)] = &[
    (Byte(0x01), "SETX", 1),
    (Byte(0x0A), "LINE_FEED", 0),
    (Byte(0x1F), "SETXY", 2),
    (CodeForm::INCLUDE, "INCLUDE", 2),
    (CodeForm::ROTATE_WORDS, "ROTATE_WORDS", 0),
    (Control(0xA0), "UP_ARROW", 0),
    (Control(0xAA), "DOWN_ARROW", 0),
    (Control(0xAC), "CHECKMARK", 0),
    (Control(0xAD), "CROSS", 0),
    (Control(0xAF), "RIGHT_ARROW", 0),
    (Control(0xB9), "SUPERSCRIPT_MINUS_ONE", 0),
    (Control(0xBC), "SMALL_UP_ARROW", 0),
    (Control(0xBD), "SMALL_DOWN_ARROW", 0),
    (CodeForm::PUSH_WORD, "PUSH_WORD", 2),
    (Extended(0x04), "UNPRINT", 1),
    (CodeForm::SET_GENDER, "SET_GENDER", 1),
    (CodeForm::SELECT_CASE, "SELECT_CASE", 1),
    (CodeForm::CHOICE, "CHOICE", 1),
    (CodeForm::DEFAULT_CHOICE, "DEFAULT_CHOICE", 0),
    (CodeForm::END_CHOICES, "END_CHOICES", 0),
    (CodeForm::GENDER_CHOICES, "GENDER_CHOICES", 1),
    (CodeForm::CASE_CHOICES, "CASE_CHOICES", 0),
    (CodeForm::PLURAL_CHOICES, "PLURAL_CHOICES", 1),
];

use CodeForm::{Byte, Control, Extended, Latin1, Unicode};
use StaticArgument::{Decimal, Hexadecimal};

/// Of two codes with one form, the current one comes first.
pub static STRING_CODES: &[StringCode] = &[
    code("", Byte(0x0D), 0, "Starts a new line."),
    code("{", Unicode('{'), 0, "An opening brace."),
    code("NBSP", Unicode('\u{A0}'), 0, "A space at which the line never breaks."),
    code("COPYRIGHT", Latin1(0xA9), 0, "The copyright sign."),
    code("TRAIN", Control(0xB4), 0, "A small picture of a train."),
    code("LORRY", Control(0xB5), 0, "A small picture of a lorry."),
    code("BUS", Control(0xB6), 0, "A small picture of a bus."),
    code("PLANE", Control(0xB7), 0, "A small picture of an aeroplane."),
    code("SHIP", Control(0xB8), 0, "A small picture of a ship."),
    code("TINYFONT", Byte(0x0E), 0, "Draws what follows in the small font."),
    code("BIGFONT", Byte(0x0F), 0, "Draws what follows in the large font."),
    code("COMMA", Control(0x7B), 4, "A signed 32-bit number, its digits in groups.").filled_by(Decimal),
    code("SIGNED_WORD", Control(0x7C), 2, "A number from -32768 to 32767.").filled_by(Decimal),
    code("UNSIGNED_WORD", Control(0x7E), 2, "A number from 0 to 65535.").filled_by(Decimal),
    code("HEX", Extended(0x08), 4, "A 32-bit number in hexadecimal.").filled_by(Hexadecimal),
    code("STRING", CodeForm::STRING, 2, "Another string; `{STRING.name}` picks a case.")
        .filled_by(StaticArgument::String),
    code("CURRENCY", Control(0x7F), 4, "A sum in pounds, shown in the player's currency."),
    code("DATE1920_LONG", Control(0x82), 2, "Day, month and year, from a count of days since 1920."),
    code("DATE1920_SHORT", Control(0x83), 2, "Month and year, from a count of days since 1920."),
    code("DATE_LONG", Extended(0x16), 4, "Day, month and year, from a count of days since the year 0."),
    code("DATE_SHORT", Extended(0x17), 4, "Month and year, from a count of days since the year 0."),
    code("VELOCITY", Control(0x84), 2, "A speed, shown in the player's unit."),
    code("SKIP", CodeForm::DISCARD_WORD, 2, "Passes over two bytes of the text stack and shows nothing."),
    code("VOLUME", Control(0x87), 2, "A volume in litres, shown in the player's unit."),
    code("VOLUME_SHORT", Extended(0x19), 2, "A volume in litres, shown with the symbol of the player's unit."),
    code("WEIGHT", Extended(0x0D), 2, "A weight in tonnes, shown in the player's unit."),
    code("WEIGHT_SHORT", Extended(0x1A), 2, "A weight in tonnes, shown with the symbol of the player's unit."),
    code("POWER", Extended(0x18), 2, "A power in horsepower, shown in the player's unit."),
    code("FORCE", Extended(0x21), 4, "A force in newtons, shown in the player's unit.").since(14, 0),
    code("STATION", Extended(0x0C), 2, "The name of the station with this id."),
    code("CARGO_LONG", Extended(0x1B), 4, "An amount with its unit and cargo; takes a cargo word and an amount word.")
        .since(1, 4),
    code("CARGO_SHORT", Extended(0x1C), 4, "An amount with its unit; takes a cargo word and an amount word.")
        .since(1, 4),
    code("CARGO_TINY", Extended(0x1D), 4, "A bare amount; takes a cargo word and an amount word.").since(1, 4),
    code("CARGO_NAME", Extended(0x1E), 2, "The name of a cargo.").since(1, 7),
    code("BLUE", Control(0x88), 0, "Draws what follows in blue."),
    code("SILVER", Control(0x89), 0, "Draws what follows in silver."),
    code("GOLD", Control(0x8A), 0, "Draws what follows in gold."),
    code("RED", Control(0x8B), 0, "Draws what follows in red."),
    code("PURPLE", Control(0x8C), 0, "Draws what follows in purple."),
    code("LTBROWN", Control(0x8D), 0, "Draws what follows in light brown."),
    code("ORANGE", Control(0x8E), 0, "Draws what follows in orange."),
    code("GREEN", Control(0x8F), 0, "Draws what follows in green."),
    code("YELLOW", Control(0x90), 0, "Draws what follows in yellow."),
    code("DKGREEN", Control(0x91), 0, "Draws what follows in dark green."),
    code("CREAM", Control(0x92), 0, "Draws what follows in cream."),
    code("BROWN", Control(0x93), 0, "Draws what follows in brown."),
    code("WHITE", Control(0x94), 0, "Draws what follows in white."),
    code("LTBLUE", Control(0x95), 0, "Draws what follows in light blue."),
    code("GRAY", Control(0x96), 0, "Draws what follows in grey."),
    code("DKBLUE", Control(0x97), 0, "Draws what follows in dark blue."),
    code("BLACK", Control(0x98), 0, "Draws what follows in black."),
    code("PUSH_COLOUR", Extended(0x1F), 0, "Remembers the colour in use, for `{POP_COLOUR}`.").since(1, 9),
    code("POP_COLOUR", Extended(0x20), 0, "Returns to the colour that `{PUSH_COLOUR}` remembered.").since(1, 9),
    code("DWORD_S", Control(0x7B), 4, "An old name for `{COMMA}`.").deprecated(),
    code("PARAM", Control(0x7B), 4, "An old name for `{COMMA}`.").deprecated(),
    code("WORD_S", Control(0x7C), 2, "An old name for `{SIGNED_WORD}`.").deprecated(),
    code("WORD_U", Control(0x7E), 2, "An old name for `{UNSIGNED_WORD}`.").deprecated(),
    code("POP_WORD", CodeForm::DISCARD_WORD, 2, "An old name for `{SKIP}`.").deprecated(),
    code("DWORD_HEX", Extended(0x08), 4, "An old name for `{HEX}`.").deprecated(),
    code("WORD_S_TONNES", Extended(0x0D), 2, "An old name for `{WEIGHT}`.").deprecated(),
    code("BYTE_S", Control(0x7D), 0, "A number from -128 to 127.").deprecated(),
    code("CURRENCY_QWORD", Extended(0x01), 0, "A 64-bit sum in pounds, shown in the player's currency.").deprecated(),
    code("PUSH_WORD", CodeForm::PUSH_WORD, 0, "Puts the next two bytes of the text on the text stack.").deprecated(),
    code("UNPRINT", Extended(0x04), 0, "Takes back as many characters as the next byte says.").deprecated(),
    code("BYTE_HEX", Extended(0x06), 0, "An 8-bit number in hexadecimal.").deprecated(),
    code("WORD_HEX", Extended(0x07), 2, "A 16-bit number in hexadecimal.").deprecated(),
    code("QWORD_HEX", Extended(0x0B), 0, "A 64-bit number in hexadecimal.").deprecated(),
];
