//! Writes images as PNG, PCX or BMP.

use super::{Image, Layout};
use image::ExtendedColorType;
use image::codecs::bmp::BmpEncoder;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Pcx,
    Bmp,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Png, Format::Pcx, Format::Bmp];

    pub fn ending(self) -> &'static str {
        match self {
            Format::Png => "png",
            Format::Pcx => "pcx",
            Format::Bmp => "bmp",
        }
    }

    /// From a file's ending, without its dot and in any case.
    pub fn from_ending(ending: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.ending().eq_ignore_ascii_case(ending))
    }
}

impl Image {
    /// Fails for what the format cannot hold: PCX has no alpha, and no side above 65535.
    pub fn encode(&self, format: Format) -> io::Result<Vec<u8>> {
        self.encode_bands(format, std::iter::once(&self.pixels))
    }

    /// The same with these bands of whole rows for its pixels, so that they need not all be in memory.
    pub fn encode_bands(&self, format: Format, bands: impl Iterator<Item: AsRef<[u8]>>) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        match format {
            Format::Png => self.png(bands, &mut file)?,
            Format::Pcx => self.pcx(bands, &mut file)?,
            Format::Bmp => self.bmp(bands, &mut file).map_err(io::Error::other)?,
        }
        Ok(file)
    }

    fn each_row(
        &self,
        mut bands: impl Iterator<Item: AsRef<[u8]>>,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        bands.try_for_each(|band| band.as_ref().chunks_exact(self.stride()).try_for_each(&mut write))
    }

    fn png_encoder<'a>(&'a self, file: &'a mut Vec<u8>) -> png::Encoder<'a, &'a mut Vec<u8>> {
        let mut encoder = png::Encoder::new(file, self.width, self.height);
        encoder.set_color(match self.layout {
            Layout::Indexed => png::ColorType::Indexed,
            Layout::Rgb => png::ColorType::Rgb,
            Layout::Rgba => png::ColorType::Rgba,
        });
        if self.layout == Layout::Indexed {
            encoder.set_palette(self.palette.as_flattened());
        }
        encoder
    }

    fn png(&self, bands: impl Iterator<Item: AsRef<[u8]>>, file: &mut Vec<u8>) -> Result<(), png::EncodingError> {
        let mut encoder = self.png_encoder(file);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 15)?;
        self.each_row(bands, |row| stream.write_all(row))?;
        stream.finish()?;
        writer.finish()
    }

    fn pcx(&self, bands: impl Iterator<Item: AsRef<[u8]>>, file: &mut Vec<u8>) -> io::Result<()> {
        const DOTS_AN_INCH: (u16, u16) = (72, 72);
        let side =
            |length| u16::try_from(length).map_err(|_| io::Error::other("PCX holds at most 65535 pixels a side"));
        let size = (side(self.width)?, side(self.height)?);
        match self.layout {
            Layout::Indexed => {
                let mut writer = pcx::WriterPaletted::new(file, size, DOTS_AN_INCH)?;
                self.each_row(bands, |row| writer.write_row(row))?;
                writer.write_palette(self.palette.as_flattened())
            }
            Layout::Rgb => {
                let mut writer = pcx::WriterRgb::new(file, size, DOTS_AN_INCH)?;
                self.each_row(bands, |row| writer.write_row(row))?;
                writer.finish()
            }
            Layout::Rgba => Err(io::Error::other("PCX cannot hold transparency in full colour")),
        }
    }

    fn bmp(&self, bands: impl Iterator<Item: AsRef<[u8]>>, file: &mut Vec<u8>) -> image::ImageResult<()> {
        let (kind, palette) = match self.layout {
            Layout::Indexed => (ExtendedColorType::L8, Some(&self.palette[..])),
            Layout::Rgb => (ExtendedColorType::Rgb8, None),
            Layout::Rgba => (ExtendedColorType::Rgba8, None),
        };
        let mut pixels = Vec::new();
        bands.for_each(|band| pixels.extend_from_slice(band.as_ref()));
        BmpEncoder::new(file).encode_with_palette(&pixels, self.width, self.height, kind, palette)
    }
}

/// An animated PNG that repeats for ever, at `rate` frames a second. All frames must have the size and layout of the
/// first.
pub fn encode_animation(mut frames: impl ExactSizeIterator<Item = Image>, rate: u16) -> io::Result<Vec<u8>> {
    let (count, mut file) = (frames.len() as u32, Vec::new());
    let first = frames.next().ok_or_else(|| io::Error::other("there are no frames"))?;
    let mut encoder = first.png_encoder(&mut file);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, rate)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&first.pixels)?;
    frames.try_for_each(|frame| writer.write_image_data(&frame.pixels))?;
    writer.finish()?;
    Ok(file)
}
