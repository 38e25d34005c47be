//! Paints a sheet: pictures on white, each under its sprite's number.

use super::layout::{self, Cell, DIGIT_WIDTH, LABEL_HEIGHT, Sheet};
use super::{Options, Part};
use crate::grf::Depth;
use crate::grf::read::Grf;
use crate::grf::sprite::{Channels, Shape};
use crate::image::{Colour, Image, ImageError, Layout};
use std::ops::Range;

/// Hexadecimal digits of three by five pixels: an octal digit for each row, from the top.
const DIGITS: [u16; 16] = [
    0o75557, 0o26227, 0o61247, 0o61216, 0o55711, 0o74616, 0o34757, 0o71222, 0o75757, 0o75716, 0o25755, 0o65656,
    0o34443, 0o65556, 0o74647, 0o74644,
];

/// A dark blue that both palettes have at this index.
const INK: u8 = 144;

pub fn paint(grf: &Grf, sheet: &Sheet, colours: &[Colour], options: &Options) -> Result<Part, String> {
    let layout = if sheet.depth == Depth::Paletted { Layout::Indexed } else { Layout::Rgba };
    let failed = |error: ImageError| format!("cannot make the sheet `{}`: {error}", sheet.name);
    let mut header = Image::header(sheet.width, sheet.height, layout).map_err(failed)?;
    if layout == Layout::Indexed {
        header.palette = colours.to_vec();
    }
    let mut pixels = Vec::new();
    let mut paint_shelf = |cells: &[Cell], rows: Range<u32>| {
        let mut band = Image::filled(sheet.width, rows.len() as u32, layout, 0xFF).map_err(failed)?;
        for cell in cells {
            let picture = &grf.pictures[crate::source::Id::new(cell.picture as usize)];
            let mut shape =
                grf.unpack(picture, &mut pixels).map_err(|error| format!("{error} (sprite {})", cell.sprite))?;
            if shape.size() == 0 {
                shape = Shape { channels: shape.channels, ..layout::shape(picture) };
                pixels.resize(shape.size(), 0);
            }
            if let (Some(remap), Layout::Indexed) = (options.remap, layout) {
                remap.apply(&mut pixels, shape.channels.pixel_size());
            }
            let cell = &Cell { y: cell.y - rows.start, ..*cell };
            draw(&mut band, cell, shape, &pixels);
            label(&mut band, cell, if options.hex_labels { 16 } else { 10 });
        }
        Ok(band.pixels)
    };
    let mut painted: Result<(), String> = Ok(());
    let bands =
        sheet.shelves().map_while(|(cells, rows)| paint_shelf(cells, rows).map_err(|error| painted = Err(error)).ok());
    let file = header.encode_bands(options.format_for(sheet.depth), bands);
    painted?;
    Ok(Part { name: sheet.name.clone(), blocks: vec![file.map_err(|error| format!("`{}`: {error}", sheet.name))?] })
}

/// Copies those channels of a picture that belong on this sheet.
fn draw(image: &mut Image, cell: &Cell, shape: Shape, pixels: &[u8]) {
    let (stride, size, from_size) = (image.stride(), image.layout.pixel_size(), shape.channels.pixel_size());
    let rows = image.pixels[cell.y as usize * stride..].chunks_exact_mut(stride);
    for (to, from) in rows.zip(pixels.chunks_exact(shape.row_size())) {
        let to = &mut to[cell.x as usize * size..][..usize::from(shape.width) * size];
        if shape.channels == Channels::INDEX || size == 4 && shape.channels == Channels::RGB | Channels::ALPHA {
            to.copy_from_slice(from);
        } else if size == 1 {
            to.iter_mut().zip(from.chunks_exact(from_size)).for_each(|(to, from)| *to = from[from_size - 1]);
        } else {
            let alpha = |pixel: &[u8]| if shape.channels.contains(Channels::ALPHA) { pixel[3] } else { 0xFF };
            for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.chunks_exact(from_size)) {
                *to = [from[0], from[1], from[2], alpha(from)];
            }
        }
    }
}

fn label(image: &mut Image, cell: &Cell, radix: u32) {
    let (stride, size) = (image.stride(), image.layout.pixel_size());
    let mut rest = cell.sprite;
    for position in (0..=cell.sprite.max(1).ilog(radix)).rev() {
        let corner = (cell.y - LABEL_HEIGHT) as usize * stride + (cell.x + position * DIGIT_WIDTH) as usize * size;
        let digit = DIGITS[(rest % radix) as usize];
        for row in 0..5 {
            let dots = [4, 2, 1].map(|bit| digit >> (12 - 3 * row) & bit != 0);
            let place = &mut image.pixels[corner + row * stride..][..3 * size];
            match size {
                1 => place.copy_from_slice(&dots.map(|dot| if dot { INK } else { 0xFF })),
                _ => {
                    place.copy_from_slice(dots.map(|dot| if dot { [0, 0, 0, 0xFF] } else { [0xFF; 4] }).as_flattened())
                }
            }
        }
        rest /= radix;
    }
}
