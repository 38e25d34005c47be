//! PNG files.

use super::{Image, ImageError, Layout};
use png::{ColorType, DecodingError, Transformations};
use std::io::Cursor;

pub fn decode(file: &[u8], rows: u32) -> Result<Image, ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = header.size();
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(|error| match error {
        DecodingError::LimitsExceeded => ImageError::TooLarge { width, height },
        error => damaged(error),
    })?;
    let (colour, depth) = reader.output_color_type();
    let layout = match colour {
        ColorType::Indexed => Layout::Indexed,
        ColorType::Rgb | ColorType::Grayscale => Layout::Rgb,
        ColorType::Rgba | ColorType::GrayscaleAlpha => Layout::Rgba,
    };
    let interlaced = reader.info().interlaced;
    let rows = if interlaced && rows > 0 { height } else { rows.min(height) };
    let mut image = Image::with_room(width, height, layout, rows)?;
    if layout == Layout::Indexed {
        let palette = reader.info().palette.as_deref().ok_or_else(|| ImageError::damaged("its palette is missing"))?;
        image.palette = palette.as_chunks().0.to_vec();
    }
    if rows == 0 {
        return Ok(image);
    }
    if reader.info().frame_control.is_some_and(|frame| (frame.width, frame.height) != (width, height)) {
        return Err(ImageError::damaged("its first frame does not fill it"));
    }

    let stride = image.stride();
    let line = (width as usize * colour.samples() * depth as usize).div_ceil(8);
    if interlaced {
        image.pixels.resize(line * height as usize, 0);
        reader.next_frame(&mut image.pixels).map_err(damaged)?;
    } else {
        for row in 0..rows as usize {
            image.pixels.resize((row + 1) * line, 0);
            reader.read_row(&mut image.pixels[row * line..]).map_err(damaged)?;
        }
        // This tests the checksum of the rows that were read. An end that is cut off after them loses nothing.
        if let Err(error @ DecodingError::Format(_)) = reader.finish() {
            return Err(damaged(error));
        }
    }
    if line != stride {
        widen(&mut image, line, colour, depth as usize);
    }
    Ok(image)
}

/// The alpha of the first colours of a PNG file's palette. The rest, and those of any other file, are opaque.
pub fn palette_alpha(file: &[u8]) -> Vec<u8> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().ok();
    let info = reader.as_ref().map(png::Reader::info).filter(|info| info.color_type == ColorType::Indexed);
    info.and_then(|info| info.trns.as_deref()).unwrap_or_default().to_vec()
}

/// Spreads rows of `line` bytes over the image's own layout: from the end, so that it can be done in place.
fn widen(image: &mut Image, line: usize, colour: ColorType, bits: usize) {
    let (rows, stride) = (image.pixels.len() / line, image.stride());
    image.pixels.resize(rows * stride, 0);
    let mut narrow = vec![0; line];
    for row in (0..rows).rev() {
        narrow.copy_from_slice(&image.pixels[row * line..][..line]);
        let wide = image.pixels[row * stride..][..stride].chunks_exact_mut(image.layout.pixel_size());
        for (x, pixel) in wide.enumerate() {
            match colour {
                ColorType::Indexed => pixel[0] = narrow[x * bits / 8] << (x * bits % 8) >> (8 - bits),
                ColorType::Grayscale => pixel.fill(narrow[x]),
                _ => {
                    pixel.fill(narrow[2 * x]);
                    pixel[3] = narrow[2 * x + 1];
                }
            }
        }
    }
}

fn damaged(error: DecodingError) -> ImageError {
    match error {
        DecodingError::IoError(_) => ImageError::damaged("it ends too early"),
        error => ImageError::damaged(error),
    }
}
