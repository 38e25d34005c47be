//! Which image files grfcodec reads as grfc does.

use super::{Image, Layout, Palette};
use crate::source::has_ending;
use std::path::Path;

/// `header` is what [`Image::decode_top`] makes of the file. grfcodec tells the format by the name.
pub fn suits_grfcodec(path: &Path, file: &[u8], header: &Image) -> bool {
    let has_known_palette = || {
        let is_it = |own: Palette| header.palette == own.colours()[..] || header.palette == own.toyland_colours()[..];
        is_it(Palette::Dos) || is_it(Palette::Windows) || Palette::is_historic(&header.palette)
    };
    let has_fit_pixels = match file {
        // Eight bits a channel, with a palette or with four channels.
        [0x89, ..] => has_ending(path, &["png"]) && matches!(file.get(24..26), Some([8, 3 | 6])),
        // Run-length coded, with eight bits a pixel.
        [0x0A, _, 1, 8, ..] => {
            has_ending(path, &["pcx"]) && header.layout == Layout::Indexed && keeps_to_rows(file, header)
        }
        _ => false,
    };
    has_fit_pixels && (header.layout != Layout::Indexed || has_known_palette())
}

/// Whether each run of a PCX file ends with its row. grfcodec loses the colour of one that goes on in the next.
fn keeps_to_rows(file: &[u8], header: &Image) -> bool {
    let Some((head, coded)) = file.split_first_chunk::<128>() else { return false };
    let (row_length, mut coded) = (u32::from(u16::from_le_bytes([head[66], head[67]])), coded.iter());
    (0..header.height).all(|_| {
        let mut length = 0;
        while length < row_length {
            length += match coded.next() {
                Some(&lead) if lead >= 0xC0 && coded.next().is_some() => u32::from(lead & 0x3F),
                Some(_) => 1,
                None => return false,
            };
        }
        length == row_length
    })
}
