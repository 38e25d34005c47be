//! The comment commands that change the result: nforenum's `@@LET` and `@@VERSIONCHECK`, and our own `@@SPRITEID`.

use super::scanner::Fault;
use super::{Parser, rpn};
use crate::grf::Record;
use crate::nfo::Entry;

impl Parser<'_> {
    /// The scanner is at the end of a comment that starts at `comment`, and has a command's name at `name`.
    pub(super) fn command(&mut self, comment: usize, name: usize) -> Result<(), Fault> {
        let end = std::mem::replace(&mut self.scanner.at, name);
        let name = rpn::name(&mut self.scanner);
        self.scanner.skip_blanks();
        if name.eq_ignore_ascii_case("LET") {
            self.assign()
        } else if name.eq_ignore_ascii_case("VERSIONCHECK") {
            self.version_check(comment, end)
        } else if name.eq_ignore_ascii_case("SPRITEID") {
            self.sprite_id()
        } else {
            Ok(())
        }
    }

    fn sprite_id(&mut self) -> Result<(), Fault> {
        let before = self.scanner;
        let id = self.scanner.integer().and_then(|id| u32::try_from(id).ok()).filter(|&id| id > 0);
        let id = id.ok_or_else(|| before.expected("an id from 1 to 4294967295"))?;
        let program = &mut self.document.program;
        program.sprite_ids.push((program.records.len(), id));
        Ok(())
    }

    fn assign(&mut self) -> Result<(), Fault> {
        let name = rpn::name(&mut self.scanner);
        if name.is_empty() {
            return Err(self.scanner.expected("the name of a variable"));
        }
        self.scanner.take_while(|byte| matches!(byte, b' ' | b'\t' | b'='));
        let value = match self.scanner.peek() {
            b'(' => rpn::evaluate(&mut self.scanner, &self.variables),
            _ => self.scanner.integer().map(|value| value as i32).ok_or_else(|| self.scanner.expected("a number")),
        };
        // Set even after a fault, so that its uses bring no more errors.
        self.variables.insert(name.to_owned(), *value.as_ref().unwrap_or(&1));
        value.map(drop)
    }

    /// Three sprites that stop an older TTDPatch with a message that names the version needed.
    fn version_check(&mut self, comment: usize, end: usize) -> Result<(), Fault> {
        self.close();
        let before = self.scanner;
        let version = str::from_utf8(self.scanner.word()).ok().and_then(patch_version);
        let version =
            version.ok_or_else(|| before.expected("a version such as `2.0.10.630`, `020A0276` or `2.5r1210`"))?;
        let first = self.document.program.bytes.len();
        if !self.pseudo_line(&mut |_, _| {})? || self.document.program.bytes.len() == first {
            return Err(self.scanner.expected("the version's name, as a string"));
        }
        let name = self.document.program.bytes[self.document.program.bytes.since(first)].to_vec();
        self.document.program.bytes.truncate(first);
        self.scanner.at = end;
        let skip_if_newer = [&[0x09, 0x8B, 4, 5][..], &version.wrapping_sub(1).to_le_bytes(), &[1]].concat();
        let message = [&[0x0B, 3, 0x1F, 0][..], &name, &[0]].concat();
        let stop_if_older = [&[0x09, 0x8B, 4, 4][..], &version.to_le_bytes(), &[0]].concat();
        for bytes in [skip_if_newer, message, stop_if_older] {
            let record = Record::Pseudo(self.document.program.bytes.extend(bytes));
            self.push(record, comment, Entry { generated: true, body: self.scanner.offset(), ..Entry::default() });
        }
        Ok(())
    }
}

/// TTDPatch's number for a version: a byte, two nibbles and a word.
fn patch_version(text: &str) -> Option<u32> {
    let after = |prefixes: [&str; 2]| prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))?.parse::<u16>().ok();
    if let (8, Ok(number)) = (text.len(), u32::from_str_radix(text, 16)) {
        Some(number)
    } else if let Some(alpha) = after(["201a", "2.0.1a"]) {
        Some(0x020A_0000 | u32::from(alpha.checked_mul(10)?))
    } else if let Some(beta) = after(["25b", "2.5b"]) {
        // From the sixth on, a beta is known by its revision.
        Some(0x0250_0000 | [0, 10, 20, 30, 40, 50, 472, 1585, 1921, 4464].get(usize::from(beta))?)
    } else if let Some((minor, revision)) = text.strip_prefix('2').and_then(|rest| rest.split_once('r')) {
        let minor = minor.trim_start_matches('.').parse::<u32>().ok().filter(|&minor| minor < 16)?;
        Some(0x0200_0000 | minor << 20 | u32::from(u16::from_str_radix(revision, 16).ok()?))
    } else {
        let parts = text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>()?;
        let [major @ ..256, minor @ ..16, revision @ ..16, build @ ..65536] = parts[..] else { return None };
        Some(major << 24 | minor << 20 | revision << 16 | build)
    }
}
