//! The lines of real sprites, in their three layouts.

use super::scanner::{Fault, is_blank};
use super::{Parser, version};
use crate::grf::container::info;
use crate::grf::{Area, Cut, CutFlags, Depth, Mask, Record, Sheet, SheetId, Zoom};
use crate::image::{ENDINGS, LAYERED_ENDINGS};
use crate::nfo::text::ZOOM_NAMES;
use crate::source::{List, Span};
use std::ops::RangeInclusive;

const POSITION: RangeInclusive<i64> = 0..=i32::MAX as i64;
const SIDE: RangeInclusive<i64> = 1..=0xFFFF;
const OFFSET: RangeInclusive<i64> = -0x8000..=0x7FFF;

/// A sheet, and the place on this line that names it.
type Named = (SheetId, Span);

impl Parser<'_> {
    /// Reads the name of an image. It may have spaces in it, and ends where the file's ending does.
    pub(super) fn sheet(&mut self) -> Option<Named> {
        let (start, rest) = (self.scanner.at, self.scanner.rest());
        let ends_at = |length: usize| rest.get(length).is_none_or(|&byte| is_blank(byte) || byte == b'\n');
        if let Some((path, sheet)) = self.last_sheet.filter(|(path, _)| rest.starts_with(path) && ends_at(path.len())) {
            self.scanner.at += path.len();
            return Some((sheet, self.scanner.span(start)));
        }
        let end_of_name = |dot: usize| {
            let letters = rest[dot + 1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            let (ending, end) = (&rest[dot + 1..][..letters], dot + 1 + letters);
            let is_in = |endings: &[&str]| endings.iter().any(|known| ending.eq_ignore_ascii_case(known.as_bytes()));
            match rest.get(end) {
                // A choice of layers reaches to the next blank.
                Some(b'#') if is_in(&LAYERED_ENDINGS) => (end..).find(|&end| ends_at(end)),
                _ => (ends_at(end) && (is_in(&ENDINGS) || is_in(&LAYERED_ENDINGS))).then_some(end),
            }
        };
        let mut dots = memchr::memchr2_iter(b'.', b'\n', rest).take_while(|&at| rest[at] == b'.');
        let path = &rest[..dots.find_map(end_of_name)?];
        if path.windows(3).any(|part| is_blank(part[0]) && part[1..] == *b"//") {
            return None;
        }
        self.scanner.at += path.len();
        let span = self.scanner.span(start);
        let sheet = *self.sheets.entry(path).or_insert_with(|| {
            self.document.art.sheets.push(Sheet { path: String::from_utf8_lossy(path).into_owned(), span })
        });
        self.last_sheet = Some((path, sheet));
        Some((sheet, span))
    }

    /// A line that starts with `|`, and adds to the sprite before it.
    pub(super) fn variant(&mut self) -> Result<(), Fault> {
        let start = self.scanner.at;
        self.scanner.at += 1;
        if !matches!(self.document.program.records.last(), Some(Record::Sprite(_))) {
            return Err(self.scanner.fault(start, "`|` adds a picture to a real sprite, but none comes before it"));
        }
        self.scanner.skip_blanks();
        let sheet = self.sheet().ok_or_else(|| self.scanner.expected("the name of a .png, .pcx or .bmp file"))?;
        self.picture(sheet, start)
    }

    /// Reads the fields after a file's name into the last record.
    pub(super) fn picture(&mut self, sheet: Named, start: usize) -> Result<(), Fault> {
        let last = self.document.entries.len() - 1;
        let Record::Sprite(cuts) = self.document.program.records[last] else { unreachable!("a sprite is being read") };
        let read = self.fields(sheet, cuts, start);
        self.document.program.records[last] = Record::Sprite(self.document.art.cuts.since(cuts.range().start));
        self.last_span().end = self.scanner.offset();
        self.document.entries[last].damaged |= read.is_err();
        read?;
        self.scanner.skip_blanks();
        // Older versions have no flags, and let anything follow the numbers.
        match self.scanner.is_at_end_of_code() {
            true => self.comment(),
            false => Ok(()),
        }
    }

    fn fields(&mut self, (sheet, name): Named, earlier: List<Cut>, start: usize) -> Result<(), Fault> {
        self.scanner.skip_blanks();
        let depth = if self.scanner.eat(b"8bpp") {
            Some(Depth::Paletted)
        } else if self.scanner.eat(b"32bpp") {
            Some(Depth::TrueColour)
        } else if self.scanner.eat(b"mask") {
            return self.mask(sheet, earlier, start);
        } else if self.declared == Some(version::DEPTHS) {
            return Err(self.scanner.expected("the depth: `8bpp`, `32bpp` or `mask`"));
        } else {
            None
        };
        let (x, y) = (self.field("x", POSITION)? as u32, self.field("y", POSITION)? as u32);
        let y = y + u32::from(self.declared.is_some_and(|declared| declared < version::TRUE_ROWS));
        // Animated colours need no permission in NFO.
        let (mut zoom, mut flags) = (Zoom::Normal, CutFlags::ANIMATED);
        let [width, height, x_offset, y_offset] = if depth.is_some() {
            self.needs(version::DEPTHS);
            let sizes = [self.field("the width", SIDE)?, self.field("the height", SIDE)?];
            let offsets = self.offsets()?;
            zoom = self.zoom()?;
            flags |= self.flags()?;
            [sizes[0], sizes[1], offsets[0], offsets[1]]
        } else {
            flags.set(CutFlags::NO_CROP, self.byte("the compression byte")? as u8 & info::NO_CROP != 0);
            self.document.has_old_sprites = true;
            self.old_sizes()?
        };
        let (area, span) =
            (Area { x, y, width: width as u16, height: height as u16 }, name.to(self.scanner.span(start)));
        self.document.art.cuts.push(Cut {
            sheet,
            area: Some(area),
            x_offset: x_offset as i16,
            y_offset: y_offset as i16,
            zoom,
            depth: depth.unwrap_or(Depth::Paletted),
            mask: None,
            flags,
            span,
            used_at: span,
        });
        Ok(())
    }

    /// Width, height and offsets. Before version 32 the height comes first, and before version 3 all are raw bytes.
    fn old_sizes(&mut self) -> Result<[i64; 4], Fault> {
        if self.declared.is_none_or(|declared| declared >= version::NAMED_FIELDS) {
            let (height, width) = (self.field("the height", 1..=0xFF)?, self.field("the width", SIDE)?);
            let [x, y] = self.offsets()?;
            return Ok([width, height, x, y]);
        }
        let height = self.byte("the height")?;
        let mut word = |what| Ok::<_, Fault>(self.byte(what)? | self.byte(what)? << 8);
        Ok([word("the width")?, height, word("the x offset")?, word("the y offset")?])
    }

    fn offsets(&mut self) -> Result<[i64; 2], Fault> {
        Ok([self.field("the x offset", OFFSET)?, self.field("the y offset", OFFSET)?])
    }

    fn mask(&mut self, sheet: SheetId, earlier: List<Cut>, start: usize) -> Result<(), Fault> {
        let mask = Mask { sheet, x: self.field("x", POSITION)? as u32, y: self.field("y", POSITION)? as u32 };
        match self.document.art.cuts[earlier].last_mut() {
            Some(cut) if cut.depth == Depth::TrueColour && cut.mask.is_none() => cut.mask = Some(mask),
            _ if self.document.entries.last().is_some_and(|entry| entry.damaged) => {}
            _ => return Err(self.scanner.fault(start, "a mask must come straight after a 32bpp picture")),
        }
        Ok(())
    }

    #[inline(always)]
    fn field(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        self.scanner.skip_blanks();
        let start = self.scanner.at;
        let value = match self.scanner.integer() {
            Some(value) => value,
            None if self.scanner.peek() == b'(' => self.computed()?.into(),
            None => return Err(self.scanner.expected(what)),
        };
        if !range.contains(&value) {
            return Err(self.scanner.fault(start, format!("{what} must be from {} to {}", range.start(), range.end())));
        }
        Ok(value)
    }

    fn byte(&mut self, what: &str) -> Result<i64, Fault> {
        self.scanner.skip_blanks();
        self.scanner.digits(16, 2).ok_or_else(|| self.scanner.expected(what))
    }

    /// Letters and digits, so that a comment may follow without a space.
    fn keyword(&mut self) -> &[u8] {
        self.scanner.take_while(|byte| byte.is_ascii_alphanumeric())
    }

    fn zoom(&mut self) -> Result<Zoom, Fault> {
        self.scanner.skip_blanks();
        let (before, word) = (self.scanner, self.keyword());
        let found = ZOOM_NAMES.iter().position(|name| name.as_bytes() == word).map(|index| Zoom::ALL[index]);
        found.ok_or_else(|| before.expected("the zoom level: `normal`, `zi4`, `zi2`, `zo2`, `zo4` or `zo8`"))
    }

    fn flags(&mut self) -> Result<CutFlags, Fault> {
        let mut flags = CutFlags::empty();
        loop {
            let end = self.scanner.at;
            self.scanner.skip_blanks();
            let before = self.scanner;
            match self.keyword() {
                // The smaller form is chosen whatever is written; the game draws both alike.
                b"chunked" => {}
                b"nocrop" => flags |= CutFlags::NO_CROP,
                b"rtl" => flags |= CutFlags::RIGHT_TO_LEFT,
                _ if before.is_at_end_of_code() || before.peek() == b'/' => {
                    self.scanner.at = end;
                    return Ok(flags);
                }
                _ => return Err(before.expected("a flag: `chunked`, `nocrop` or `rtl`")),
            }
        }
    }
}
