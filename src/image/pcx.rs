//! PCX files.

use super::reader::{Opened, Rows};
use super::{Image, ImageError, Layout};
use std::io::{self, Cursor};

pub fn open(file: &[u8]) -> Opened<'_> {
    let mut reader = pcx::Reader::from_mem(file).map_err(damaged)?;
    let layout = if reader.is_paletted() { Layout::Indexed } else { Layout::Rgb };
    let mut image = Image::header(reader.width().into(), reader.height().into(), layout)?;
    let mut palette = [[0; 3]; 256];
    if layout == Layout::Indexed {
        let count = reader.get_palette(palette.as_flattened_mut()).map_err(damaged)?;
        image.palette = palette[..count].to_vec();
    }
    Ok((image, Box::new(reader)))
}

impl Rows for pcx::Reader<Cursor<&[u8]>> {
    fn append(&mut self, image: &mut Image) -> Result<(), ImageError> {
        let row = image.add_rows(1)?;
        if self.is_paletted() { self.next_row_paletted(row) } else { self.next_row_rgb(row) }.map_err(damaged)
    }
}

fn damaged(error: io::Error) -> ImageError {
    match error.kind() {
        io::ErrorKind::InvalidData => ImageError::damaged(error),
        _ => ImageError::damaged("it ends too early"),
    }
}
