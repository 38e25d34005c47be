//! Reads an image file from the top, as far as it is needed.

use super::{Image, ImageError, bmp, layered, pcx, png};

/// What each format's decoder does once it has read the header.
pub(super) trait Rows: Send {
    /// Appends the next row to the pixels; or all rows, if the file does not have them in order.
    fn append(&mut self, image: &mut Image) -> Result<(), ImageError>;

    fn finish(&mut self) -> Result<(), ImageError> {
        Ok(())
    }
}

pub(super) type Opened<'a> = Result<(Image, Box<dyn Rows + 'a>), ImageError>;

/// An image, of which only some rows are at hand. A sheet that is read in bands stays in the processor's cache.
pub struct Reader<'a> {
    image: Image,
    top: u32,
    rows: Box<dyn Rows + 'a>,
}

impl<'a> Reader<'a> {
    /// Reads the header of a PNG, PCX or BMP file, or all of a layered one. The contents tell which, not the name.
    pub fn open(file: &'a [u8]) -> Result<Reader<'a>, ImageError> {
        let (image, rows) = match file {
            [0x89, b'P', b'N', b'G', ..] => png::open(file),
            _ if layered::is_layered(file) => layered::open(file),
            [b'B', b'M', ..] => bmp::open(file),
            [0x0A, 0..=5, 0 | 1, ..] => pcx::open(file),
            _ => Err(ImageError::UnknownFormat),
        }?;
        Ok(Reader { image, top: 0, rows })
    }

    /// The image, and the row at which its pixels start.
    pub fn band(&self) -> (&Image, u32) {
        (&self.image, self.top)
    }

    /// Brings those of the rows that exist to hand. Rows above them may be dropped for good.
    pub fn reach(&mut self, rows: std::ops::Range<u32>) -> Result<(), ImageError> {
        let (stride, wanted) = (self.image.stride(), rows.end.min(self.image.height));
        loop {
            let end = self.top + (self.image.pixels.len() / stride) as u32;
            if end >= wanted {
                return Ok(());
            }
            // No more rows are moved than are dropped, so that tall pictures side by side do not take quadratic time.
            let kept = rows.start.clamp(self.top, end);
            if kept - self.top >= end - kept {
                self.image.pixels.drain(..(kept - self.top) as usize * stride);
                self.top = kept;
            }
            self.image.reserve_rows(wanted.saturating_sub(end.max(rows.start)).max(1))?;
            self.rows.append(&mut self.image)?;
        }
    }

    /// Tests the checksum of what was read, where the format has one.
    pub fn finish(mut self) -> Result<Image, ImageError> {
        if !self.image.pixels.is_empty() {
            self.rows.finish()?;
        }
        Ok(self.image)
    }
}
