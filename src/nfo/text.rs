//! The pieces of NFO text that listings and decompiled files share.

use crate::grf::{Area, Depth, Zoom};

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

/// NFO of info version 32 under construction.
#[derive(Default)]
pub struct Text(pub Vec<u8>);

impl Text {
    pub fn header(&mut self) {
        self.put("// Written by grfc.\n// (Info version 32)\n");
        self.put("// Format: spritenum imagefile depth xpos ypos xsize ysize xrel yrel zoom flags\n\n");
    }

    #[inline]
    pub fn put(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    pub fn comment(&mut self, text: &str) {
        for line in text.split(['\n', '\r']) {
            self.put("// ");
            // To nforenum, a comment that starts with `@@` is a command.
            self.put(line.trim_start_matches(['@', ' ']));
            self.put("\n");
        }
    }

    pub fn number(&mut self, number: impl Into<i64>) {
        let number: i64 = number.into();
        if number < 0 {
            self.0.push(b'-');
        }
        let (mut digits, mut start, mut rest) = ([0; 40], 20, number.unsigned_abs());
        loop {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
        let end = self.0.len() + 20 - start;
        self.0.extend_from_slice(&digits[start..start + 20]);
        self.0.truncate(end);
    }

    fn numbers<const COUNT: usize>(&mut self, numbers: [i64; COUNT]) {
        for number in numbers {
            self.0.push(b' ');
            self.number(number);
        }
    }

    /// What follows a pseudo-sprite's number, to the end of its last line. With `quote`, text is shown as text.
    pub fn pseudo(&mut self, bytes: &[u8], quote: bool) {
        self.put(" * ");
        self.number(bytes.len() as i64);
        self.put("\t");
        // Only actions that hold strings: elsewhere a printable run is an accident.
        if quote && matches!(bytes.first(), Some(0x04 | 0x08 | 0x0B | 0x0C | 0x0E | 0x0F | 0x13 | 0x14)) {
            self.quoted(bytes);
        } else {
            self.hex(bytes);
        }
        self.put("\n");
    }

    fn hex(&mut self, bytes: &[u8]) {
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

    fn quoted(&mut self, bytes: &[u8]) {
        let printable = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        let (mut line, mut written, mut at) = (self.0.len(), 0, 0);
        for run in bytes.chunk_by(|a, b| printable(a) == printable(b)) {
            at += run.len();
            if run.len() < SHORTEST_TEXT || !printable(&run[0]) {
                continue;
            }
            self.hex(&bytes[written..at - run.len()]);
            if self.0.len() - line > 2 * BYTES_A_LINE {
                self.put("\n\t");
                line = self.0.len();
            }
            self.put(" \"");
            self.0.extend_from_slice(run);
            self.put("\"");
            written = at;
        }
        self.hex(&bytes[written..]);
    }

    /// One picture of a real sprite, after the sprite's number or a `|`, without its flags and the line's end.
    pub fn picture(&mut self, path: &str, depth: Depth, area: Area, (x, y): (i16, i16), zoom: Zoom) {
        self.put(" ");
        self.put(path);
        self.put(if depth == Depth::Paletted { " 8bpp" } else { " 32bpp" });
        self.numbers([area.x.into(), area.y.into(), area.width.into(), area.height.into(), x.into(), y.into()]);
        self.put(" ");
        self.put(ZOOM_NAMES[zoom as usize]);
    }

    /// The whole line that gives the picture before it a mask.
    pub fn mask(&mut self, path: &str, x: u32, y: u32) {
        self.put("| ");
        self.put(path);
        self.put(" mask");
        self.numbers([x.into(), y.into()]);
        self.put("\n");
    }
}
