//! Container 1, where pictures and sounds stand among the pseudo-sprites and every size is a word.

use super::container::{PSEUDO, info};
use super::sprite::{Packed, Packer, shorten_literals};
use super::{Art, Container, Cut, CutFlags, Depth, Pictures, Program, Record, Sounds, Zoom};
use crate::diagnostics::Diagnostics;
use crate::source::{List, Span};

/// A picture's info byte, height, width and offsets count towards its record's size.
const HEADER: usize = 8;

pub fn file(
    program: &Program,
    art: &Art,
    pictures: &Pictures,
    sounds: &Sounds,
    diagnostics: &mut Diagnostics,
) -> Vec<u8> {
    let mut out = Vec::new();
    for (number, &record) in program.records.iter().enumerate() {
        let span = program.spans.get(number).copied().unwrap_or_default();
        let written = match record {
            Record::Sprite(cuts) => sprite(cuts, art, pictures, &mut out),
            Record::Sound(sound) => pseudo(&sounds[sound], program.sounds[sound].span, &mut out),
            _ => pseudo(&program.pseudo_bytes(record, pictures.palette()).unwrap_or_default(), span, &mut out),
        };
        if let Err((span, reason)) = written {
            diagnostics
                .error("container-limit", span, format!("sprite {number} does not fit container 1: {reason}"))
                .note("container 2 has no such limit");
        }
    }
    // The end, and a checksum that nothing reads.
    out.extend([0; 6]);
    out
}

type Written = Result<(), (Span, &'static str)>;

fn pseudo(bytes: &[u8], span: Span, out: &mut Vec<u8>) -> Written {
    let size = u16::try_from(bytes.len()).map_err(|_| (span, "it has more than 65535 bytes"))?;
    out.extend(size.to_le_bytes());
    out.push(PSEUDO);
    out.extend_from_slice(bytes);
    Ok(())
}

/// Writes the 8bpp picture at normal zoom; the container has no room for the others.
fn sprite(cuts: List<Cut>, art: &Art, pictures: &Pictures, out: &mut Vec<u8>) -> Written {
    let fits = |cut: &Cut| {
        (cut.depth, cut.zoom) == (Depth::Paletted, Zoom::Normal) && !cut.flags.contains(CutFlags::RIGHT_TO_LEFT)
    };
    let Some(id) = cuts.ids().find(|&id| fits(&art.cuts[id])) else {
        let span = art.cuts[cuts].first().map_or(Span::NONE, |cut| cut.used_at);
        return Err((span, "it has no 8bpp picture at normal zoom"));
    };
    let (cut, picture) = (&art.cuts[id], pictures.picture(id));
    let Some(packed) = picture.packed.map(|id| &pictures.packed[id.index()]) else { return Ok(()) };
    let height = u8::try_from(packed.shape.height).map_err(|_| (cut.used_at, "it is higher than 255 pixels"))?;
    let (x, y) = picture.offsets(cut);
    let mut put = |packed: &Packed| {
        let start = out.len();
        out.extend([0, 0, 0, height]);
        out.extend([packed.shape.width, x as u16, y as u16].map(u16::to_le_bytes).as_flattened());
        shorten_literals(&packed.stream, out);
        let (size, form) = match (u16::try_from(HEADER + packed.expanded_size()), packed.chunked) {
            (size, Some(_)) => (size, info::CHUNKED),
            (Ok(size), None) => (Ok(size), 0),
            (Err(_), None) => (u16::try_from(out.len() - start - 2), info::STORED_SIZE),
        };
        match size.map(u16::to_le_bytes) {
            Ok([low, high]) => {
                out[start..start + 3].copy_from_slice(&[low, high, info::TRANSPARENT | form | cut.flags.info_bits()])
            }
            Err(_) => out.truncate(start),
        }
        size.is_ok()
    };
    // The chunks of a wide picture have another layout in container 2.
    let usable = match packed.chunked {
        Some(_) => packed.shape.width <= 256,
        None => HEADER + packed.expanded_size() <= 0xFFFF,
    };
    if usable && put(packed) {
        return Ok(());
    }
    let (mut packer, mut pixels) = (Packer::default(), Vec::new());
    packed.unpack(Container::Two, &mut pixels).map_err(|reason| (cut.used_at, reason))?;
    let mut forms =
        [Some(Container::One), None].into_iter().filter_map(|form| packer.pack_as(packed.shape, &pixels, form));
    if forms.any(|packed| put(&packed)) { Ok(()) } else { Err((cut.used_at, "it has more than 65535 bytes")) }
}
