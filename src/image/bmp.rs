//! BMP files.

use super::reader::{Opened, Rows};
use super::{Image, ImageError, Layout};
use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use std::io::Cursor;

type Decoder<'a> = BmpDecoder<Cursor<&'a [u8]>>;

/// A file whose colours are numbered, if it has a palette.
struct Bitmap(Vec<u8>);

fn decoder(file: &[u8]) -> Result<(Image, Decoder<'_>), ImageError> {
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(ImageError::damaged)?;
    let (width, height) = decoder.dimensions();
    let layout = if decoder.color_type().has_alpha() { Layout::Rgba } else { Layout::Rgb };
    Ok((Image::header(width, height, layout)?, decoder))
}

pub fn open(file: &[u8]) -> Opened<'_> {
    let (mut image, decoder) = decoder(file)?;
    let mut numbered = file.to_vec();
    if let Some(palette) = decoder.get_palette() {
        image.palette = palette[..number_colours(&mut numbered).min(palette.len())].to_vec();
        image.layout = Layout::Indexed;
    }
    Ok((image, Box::new(Bitmap(numbered))))
}

impl Rows for Bitmap {
    fn append(&mut self, image: &mut Image) -> Result<(), ImageError> {
        let (mut colours, decoder) = decoder(&self.0)?;
        decoder.read_image(colours.add_rows(image.height)?).map_err(ImageError::damaged)?;
        image.pixels = match image.layout {
            Layout::Indexed => colours.pixels.into_iter().step_by(colours.layout.pixel_size()).collect(),
            _ => colours.pixels,
        };
        Ok(())
    }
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
