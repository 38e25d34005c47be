//! BMP files.

use super::{Image, ImageError, Layout};
use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use std::io::Cursor;

pub fn decode(file: &[u8], rows: u32) -> Result<Image, ImageError> {
    let open = |file| BmpDecoder::new(Cursor::new(file)).map_err(ImageError::damaged);
    let decoder = open(file)?;
    let (width, height) = decoder.dimensions();
    let layout = if decoder.color_type().has_alpha() { Layout::Rgba } else { Layout::Rgb };
    let mut image = Image::with_room(width, height, layout, if rows == 0 { 0 } else { height })?;
    let mut numbered = file.to_vec();
    if let Some(palette) = decoder.get_palette() {
        image.palette = palette[..number_colours(&mut numbered).min(palette.len())].to_vec();
    }
    if rows > 0 {
        image.pixels.resize(image.stride() * height as usize, 0);
        open(&numbered)?.read_image(&mut image.pixels).map_err(ImageError::damaged)?;
    }
    if decoder.get_palette().is_some() {
        image.pixels = image.pixels.into_iter().step_by(layout.pixel_size()).collect();
        image.layout = Layout::Indexed;
    }
    Ok(image)
}

/// Replaces each colour of the palette by its own index, and counts them. The decoder yields indices only for plain
/// 8-bit files; this way it does for packed and run-length ones too.
fn number_colours(file: &mut [u8]) -> usize {
    let field = |at: usize| file[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes) as usize);
    let (pixels_at, header) = (field(10), field(14));
    let (entry, declared) = if header == 12 { (3, 0) } else { (4, field(46)) };
    let end = pixels_at.min(file.len());
    let entries = file.get_mut(14 + header..end).unwrap_or_default().chunks_exact_mut(entry);
    let entries = entries.take(if declared == 0 { 256 } else { declared.min(256) });
    let count = entries.len();
    entries.enumerate().for_each(|(index, colour)| colour.fill(index as u8));
    count
}
