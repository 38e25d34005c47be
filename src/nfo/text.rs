//! The pieces of NFO text that listings and decompiled files share.

use crate::grf::container::info;
use crate::grf::{Area, CutFlags, Depth, Zoom};
use rayon::prelude::*;
use std::ops::Range;

/// In the order of [`Zoom::ALL`].
pub const ZOOM_NAMES: [&str; 6] = ["normal", "zi4", "zi2", "zo2", "zo4", "zo8"];

const BYTES_A_LINE: usize = 32;
/// Shorter runs of printable bytes are more likely numbers than text.
const SHORTEST_TEXT: usize = 4;

/// A space and two digits for each byte, padded so that one store writes them.
static HEX: [[u8; 4]; 256] = {
    let digits = b"0123456789ABCDEF";
    let mut table = [[0; 4]; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = [b' ', digits[byte >> 4], digits[byte & 15], b' '];
        byte += 1;
    }
    table
};

pub const HEADER: &str = "// Written by grfc.\n// (Info version 32)\n\
    // Format: number sheet depth x y width height xrel yrel zoom flags\n";

pub const OLD_HEADER: &str = "// Written by grfc.\n// (Info version 6)\n\
    // Format: number sheet x y compression height width xrel yrel\n";

/// Two digits for each byte, with spaces between.
pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().flat_map(|&byte| &HEX[usize::from(byte)][..3]).skip(1).map(|&digit| char::from(digit)).collect()
}

/// How many records one thread takes at a time.
const BLOCK: usize = 8192;

/// A whole file in pieces, made in parallel. `write` is given a range of the `count` records.
pub fn blocks(header: &str, count: usize, write: impl Fn(Range<usize>, &mut Text) + Sync) -> Vec<Vec<u8>> {
    let block = |block: usize| {
        let mut text = Text::default();
        text.put(if block == 0 { header } else { "" });
        write(block * BLOCK..count.min((block + 1) * BLOCK), &mut text);
        text.0
    };
    if count <= BLOCK { vec![block(0)] } else { (0..count.div_ceil(BLOCK)).into_par_iter().map(block).collect() }
}

/// One picture of a real sprite.
pub struct Line<'a> {
    pub path: &'a str,
    pub depth: Depth,
    pub area: Area,
    pub offsets: (i16, i16),
    pub zoom: Zoom,
    pub flags: CutFlags,
    pub chunked: bool,
    pub mask: Option<(&'a str, u32, u32)>,
}

/// NFO under construction.
#[derive(Default)]
pub struct Text(Vec<u8>);

impl Text {
    #[inline]
    pub(super) fn put(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    pub fn into_string(self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }

    pub fn comment(&mut self, text: &str) {
        for line in text.split(['\n', '\r']) {
            self.put("// ");
            // To nforenum, a comment that starts with `@@` is a command.
            self.put(line.trim_start_matches(['@', ' ']));
            self.put("\n");
        }
    }

    /// Of at most 16 digits.
    pub fn number(&mut self, number: i64) {
        if number < 0 {
            self.0.push(b'-');
        }
        // The digits gather in one word, first digit lowest: reading back single bytes as a block would stall.
        let (mut digits, mut count, mut rest) = (0u128, 0, number.unsigned_abs());
        while count == 0 || rest > 0 {
            digits = digits << 8 | u128::from(b'0' + (rest % 10) as u8);
            (count, rest) = (count + 1, rest / 10);
        }
        let end = self.0.len() + count;
        self.0.extend_from_slice(&digits.to_le_bytes());
        self.0.truncate(end);
    }

    fn numbers<const COUNT: usize>(&mut self, numbers: [i64; COUNT]) {
        for number in numbers {
            self.0.push(b' ');
            self.number(number);
        }
    }

    pub(super) fn length(&mut self, length: usize) {
        self.put(" * ");
        self.number(length as i64);
        self.put("\t");
    }

    /// Gives the next picture or sound this id in container 2.
    pub fn sprite_id(&mut self, id: u32) {
        self.put("//@@SPRITEID ");
        self.number(id.into());
        self.put("\n");
    }

    /// What follows a pseudo-sprite's number, to the end of its last line. With `quote`, text is shown as text.
    pub fn pseudo(&mut self, bytes: &[u8], quote: bool) {
        self.length(bytes.len());
        // Only actions that hold strings: elsewhere a printable run is an accident.
        if quote && matches!(bytes.first(), Some(0x04 | 0x08 | 0x0B | 0x0C | 0x0E | 0x0F | 0x13 | 0x14)) {
            self.quoted(bytes, SHORTEST_TEXT);
        } else {
            self.hex(bytes);
        }
        self.put("\n");
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) {
        for (index, line) in bytes.chunks(BYTES_A_LINE).enumerate() {
            if index > 0 {
                self.put("\n\t");
            }
            let start = self.0.len();
            self.0.resize(start + 3 * line.len() + 1, 0);
            let out = &mut self.0[start..];
            for (index, &byte) in line.iter().enumerate() {
                out[3 * index..][..4].copy_from_slice(&HEX[usize::from(byte)]);
            }
            self.0.pop();
        }
    }

    /// Two digits for each byte, without spaces.
    pub(super) fn digits(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0.extend_from_slice(&HEX[usize::from(byte)][1..3]));
    }

    /// Runs of at least `shortest` printable bytes become strings.
    pub(super) fn quoted(&mut self, bytes: &[u8], shortest: usize) {
        // Not the game's control codes, nor characters that do not show.
        let hidden =
            |c: char| c.is_control() || matches!(c, '"' | '\\' | '\u{2000}'..='\u{206F}' | '\u{E000}'..='\u{FEFF}');
        let runs = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().split(hidden));
        let (mut line, mut written) = (self.0.len(), 0);
        for run in runs.filter(|run| run.len() >= shortest) {
            let start = run.as_ptr().addr() - bytes.as_ptr().addr();
            self.hex(&bytes[written..start]);
            if self.0.len() - line > 2 * BYTES_A_LINE {
                self.put("\n\t");
                line = self.0.len();
            }
            self.put(" \"");
            self.put(run);
            self.put("\"");
            written = start + run.len();
        }
        self.hex(&bytes[written..]);
    }

    pub fn include(&mut self, path: &str) {
        self.put(" ** ");
        self.put(path);
        self.put("\n");
    }

    /// A sprite's pictures are counted from 0; the first follows the sprite's number.
    pub fn picture(&mut self, variant: usize, line: &Line) {
        let Line { area, offsets: (x, y), .. } = *line;
        self.put(if variant == 0 { " " } else { "| " });
        self.put(line.path);
        self.put(if line.depth == Depth::Paletted { " 8bpp" } else { " 32bpp" });
        self.numbers([area.x.into(), area.y.into(), area.width.into(), area.height.into(), x.into(), y.into()]);
        self.put(" ");
        self.put(ZOOM_NAMES[line.zoom as usize]);
        let (no_crop, right_to_left) =
            (line.flags.contains(CutFlags::NO_CROP), line.flags.contains(CutFlags::RIGHT_TO_LEFT));
        for (set, name) in [(line.chunked, " chunked"), (no_crop, " nocrop"), (right_to_left, " rtl")] {
            if set {
                self.put(name);
            }
        }
        if let Some((path, x, y)) = line.mask {
            self.put("\n| ");
            self.put(path);
            self.put(" mask");
            self.numbers([x.into(), y.into()]);
        }
        self.put("\n");
    }

    /// As info versions 3 to 7 have it.
    pub fn old_picture(&mut self, line: &Line) {
        let Line { area, offsets: (x, y), .. } = *line;
        self.put(" ");
        self.put(line.path);
        self.numbers([area.x.into(), area.y.into()]);
        self.hex(&[info::TRANSPARENT | line.flags.info_bits() | if line.chunked { info::CHUNKED } else { 0 }]);
        self.numbers([area.height.into(), area.width.into(), x.into(), y.into()]);
        self.put("\n");
    }
}
