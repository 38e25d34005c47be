//! The rule `faulty-string`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::text::{self, Piece};
use crate::spec::{CodeForm, UNNAMED_CODES};

pub const RULE: Rule = Rule {
    name: "faulty-string",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A string has an unknown or unfinished code, or is not the UTF-8 that it claims to be.",
    page: "OpenTTD ends a string at its first 00, even inside the argument of a code, so `9A 03 \\w50` loses the rest \
        of the string. A list of choices that is never closed is lost too.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 FF 01 \wxD000 "Speed: " 9A 03 \w50 84 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 FF 01 \wxD000 "Speed: " 84 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (record, codes) in grf.text_codes() {
        let mut open_list = None;
        for (range, piece) in codes {
            let (detail, message) = match piece {
                Piece::Character(_) => continue,
                Piece::Malformed(byte) => (
                    Some(Detail::Encoding),
                    format!("byte {byte:02X} does not start a complete character, in a UTF-8 string"),
                ),
                Piece::Cut(form) => (
                    (form == CodeForm::INCLUDE).then_some(Detail::Strings),
                    "the string ends inside this code; a 00 ends it even there".to_owned(),
                ),
                Piece::Code(CodeForm::GENDER_CHOICES | CodeForm::CASE_CHOICES | CodeForm::PLURAL_CHOICES, _) => {
                    match open_list.replace(range.clone()) {
                        Some(_) => (None, "a list of choices cannot be inside another".to_owned()),
                        None => continue,
                    }
                }
                Piece::Code(CodeForm::END_CHOICES, _) if open_list.take().is_some() => continue,
                Piece::Code(CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE, _) if open_list.is_some() => continue,
                Piece::Code(CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE | CodeForm::END_CHOICES, _) => {
                    (None, "this code belongs inside a list of choices".to_owned())
                }
                Piece::Code(form, _) if text::named(form).is_some() => continue,
                Piece::Code(form, _) if UNNAMED_CODES.iter().any(|code| code.0 == form) => continue,
                Piece::Code(CodeForm::Extended(byte), _) => {
                    (Some(Detail::ExtendedCode), format!("the game knows no string code 9A {byte:02X}"))
                }
                Piece::Code(..) => (Some(Detail::Code), "the game knows no such string code".to_owned()),
            };
            found.add((record, range), message).detail = detail;
        }
        if let Some(range) = open_list {
            found.add((record, range), "this list of choices is never closed with 9A 12");
        }
    }
}
