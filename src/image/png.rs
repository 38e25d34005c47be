//! PNG files.

use super::reader::{Opened, Rows};
use super::{Image, ImageError, Layout};
use png::{ColorType, DecodingError, Transformations};
use std::io::Cursor;

pub fn open(file: &[u8]) -> Opened<'_> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = header.size();
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let reader = decoder.read_info().map_err(|error| match error {
        DecodingError::LimitsExceeded => ImageError::TooLarge { width, height },
        error => damaged(error),
    })?;
    let layout = match reader.output_color_type().0 {
        ColorType::Indexed => Layout::Indexed,
        ColorType::Rgb | ColorType::Grayscale => Layout::Rgb,
        ColorType::Rgba | ColorType::GrayscaleAlpha => Layout::Rgba,
    };
    let mut image = Image::header(width, height, layout)?;
    if layout == Layout::Indexed {
        let palette = reader.info().palette.as_deref().ok_or_else(|| ImageError::damaged("its palette is missing"))?;
        image.palette = palette.as_chunks().0.to_vec();
    }
    if reader.info().frame_control.is_some_and(|frame| (frame.width, frame.height) != (width, height)) {
        return Err(ImageError::damaged("its first frame does not fill it"));
    }
    Ok((image, Box::new(reader)))
}

impl Rows for png::Reader<Cursor<&[u8]>> {
    fn append(&mut self, image: &mut Image) -> Result<(), ImageError> {
        let ((colour, depth), interlaced) = (self.output_color_type(), self.info().interlaced);
        let (width, size) = (image.width as usize, image.layout.pixel_size());
        let rows = image.add_rows(if interlaced { image.height } else { 1 })?;
        if interlaced { self.next_frame(rows).map(drop) } else { self.read_row(rows).map(drop) }.map_err(damaged)?;
        if colour.samples() * depth as usize != 8 * size {
            widen(rows, width, size, colour, depth as usize);
        }
        Ok(())
    }

    /// An end that is cut off after the rows that were read loses nothing.
    fn finish(&mut self) -> Result<(), ImageError> {
        match png::Reader::finish(self) {
            Err(error @ DecodingError::Format(_)) => Err(damaged(error)),
            _ => Ok(()),
        }
    }
}

/// The alpha of the first colours of a PNG file's palette. The rest, and those of any other file, are opaque.
pub fn palette_alpha(file: &[u8]) -> Vec<u8> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().ok();
    let info = reader.as_ref().map(png::Reader::info).filter(|info| info.color_type == ColorType::Indexed);
    info.and_then(|info| info.trns.as_deref()).unwrap_or_default().to_vec()
}

/// Spreads the file's narrow pixels over ones of `size` bytes: from the end, so that it can be done in place.
fn widen(rows: &mut [u8], width: usize, size: usize, colour: ColorType, bits: usize) {
    let (line, stride) = ((width * colour.samples() * bits).div_ceil(8), width * size);
    let mut narrow = vec![0; line];
    for row in (0..rows.len() / stride).rev() {
        narrow.copy_from_slice(&rows[row * line..][..line]);
        for (x, pixel) in rows[row * stride..][..stride].chunks_exact_mut(size).enumerate() {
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
