//! PCX files.

use super::{Image, ImageError, Layout};
use std::io;

pub fn decode(file: &[u8], rows: u32) -> Result<Image, ImageError> {
    let mut reader = pcx::Reader::from_mem(file).map_err(damaged)?;
    let layout = if reader.is_paletted() { Layout::Indexed } else { Layout::Rgb };
    let mut image = Image::with_room(reader.width().into(), reader.height().into(), layout, rows)?;
    let mut palette = [[0; 3]; 256];
    if layout == Layout::Indexed {
        let count = reader.get_palette(palette.as_flattened_mut()).map_err(damaged)?;
        image.palette = palette[..count].to_vec();
    }
    let stride = image.stride();
    for row in 0..rows.min(image.height) as usize {
        image.pixels.resize((row + 1) * stride, 0);
        let row = &mut image.pixels[row * stride..];
        if layout == Layout::Indexed { reader.next_row_paletted(row) } else { reader.next_row_rgb(row) }
            .map_err(damaged)?;
    }
    Ok(image)
}

fn damaged(error: io::Error) -> ImageError {
    match error.kind() {
        io::ErrorKind::InvalidData => ImageError::damaged(error),
        _ => ImageError::damaged("it ends too early"),
    }
}
