//! Image files and the game's palettes.

mod bmp;
mod encode;
mod exact;
mod grfcodec;
mod layered;
mod palette;
mod palette_file;
mod pcx;
mod png;
mod reader;

pub use encode::{Format, encode_animation};
pub use grfcodec::suits_grfcodec;
pub use layered::{Drawing, LAYERED_ENDINGS, LayerName, is_layered, split_choice};
pub use palette::{Colour, DOS_TO_WINDOWS, Palette, Recognised, WINDOWS_TO_DOS, colour, distance};
pub use palette_file::read_palette_file;
pub use png::palette_alpha;
pub use reader::Reader;

use std::fmt;

/// Of the files that hold a single picture.
pub const ENDINGS: [&str; 3] = ["png", "pcx", "bmp"];

/// The most that the pixels of one image may take. Real sheets stay below a tenth of it.
pub const MAX_BYTES: u64 = 1 << 30;

/// Eight bits a channel, whatever the file had. Grey is widened to colour, and a colour key to alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Indexed,
    Rgb,
    Rgba,
}

impl Layout {
    pub fn pixel_size(self) -> usize {
        match self {
            Layout::Indexed => 1,
            Layout::Rgb => 3,
            Layout::Rgba => 4,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub layout: Layout,
    /// Empty unless the layout is indexed. It may have fewer than 256 colours.
    pub palette: Vec<Colour>,
    /// Rows from the top, with nothing between them.
    pub pixels: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageError {
    UnknownFormat,
    TooLarge {
        width: u32,
        height: u32,
    },
    Damaged(String),
    /// A layered file has too much of something.
    OverLimit(String),
    /// A layered file was saved in a way that grfc does not read.
    Unsupported(String),
    /// A path names a layer or a frame that its file lacks.
    BadChoice(String),
    /// A layer that shows has something that grfc does not draw.
    Unapplied {
        layer: String,
        what: String,
    },
}

impl fmt::Display for ImageError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ImageError::UnknownFormat => write!(out, "it is not a PNG, PCX, BMP, Aseprite, XCF or PSD image"),
            ImageError::TooLarge { width, height } => {
                write!(out, "{width} by {height} pixels need more memory than there is, or than the limit of 1 GiB")
            }
            ImageError::Damaged(reason) => write!(out, "it is damaged: {reason}"),
            ImageError::OverLimit(reason) | ImageError::Unsupported(reason) | ImageError::BadChoice(reason) => {
                out.write_str(reason)
            }
            ImageError::Unapplied { layer, what } => {
                write!(out, "grfc cannot draw the layer `{layer}`, which has {what}")
            }
        }
    }
}

impl std::error::Error for ImageError {}

impl ImageError {
    fn damaged(reason: impl fmt::Display) -> ImageError {
        ImageError::Damaged(reason.to_string().trim_end_matches('.').to_owned())
    }

    /// Of the diagnostic that reports it.
    pub fn code(&self) -> &'static str {
        if matches!(self, ImageError::BadChoice(_) | ImageError::Unapplied { .. }) {
            "image-layer"
        } else {
            "bad-image"
        }
    }

    /// What the author can do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            ImageError::UnknownFormat => "export it as PNG from an image editor; a new file ending is not enough",
            ImageError::TooLarge { .. } | ImageError::OverLimit(_) => "split it into several images",
            ImageError::Damaged(_) => "open it in an image editor and save it again",
            ImageError::Unsupported(_) => "save it as an ordinary file with 8 bits a channel, or export it as PNG",
            ImageError::BadChoice(_) => "`grfc tiles layers FILE` lists the layers and frames of a file",
            ImageError::Unapplied { .. } => "merge the layer down or hide it, or export the picture as PNG",
        }
    }
}

impl Image {
    /// Reads a PNG, PCX or BMP file, or the visible layers of a [`Drawing`].
    pub fn decode(file: &[u8]) -> Result<Image, ImageError> {
        Image::decode_top(file, u32::MAX)
    }

    /// Like [`decode`](Image::decode), but `pixels` may end after this many rows. With none, only the header is read.
    pub fn decode_top(file: &[u8], rows: u32) -> Result<Image, ImageError> {
        let mut reader = Reader::open(file)?;
        reader.reach(0..rows)?;
        reader.finish()
    }

    /// An image whose every byte is `value`, and whose palette is still empty.
    pub fn filled(width: u32, height: u32, layout: Layout, value: u8) -> Result<Image, ImageError> {
        let mut image = Image::header(width, height, layout)?;
        image.reserve_rows(height)?;
        image.pixels.resize(image.stride() * height as usize, value);
        Ok(image)
    }

    /// Its size, layout and palette.
    pub fn without_pixels(&self) -> Image {
        Image { palette: self.palette.clone(), pixels: Vec::new(), ..*self }
    }

    /// The bytes from one row to the next.
    pub fn stride(&self) -> usize {
        self.width as usize * self.layout.pixel_size()
    }

    /// An image without rows. This is where a header's claims are checked.
    pub fn header(width: u32, height: u32, layout: Layout) -> Result<Image, ImageError> {
        if width == 0 || height == 0 {
            Err(ImageError::damaged("it has no pixels"))
        } else if u64::from(width) * u64::from(height) > MAX_BYTES / layout.pixel_size() as u64 {
            Err(ImageError::TooLarge { width, height })
        } else {
            Ok(Image { width, height, layout, palette: Vec::new(), pixels: Vec::new() })
        }
    }

    fn reserve_rows(&mut self, rows: u32) -> Result<(), ImageError> {
        let too_large = ImageError::TooLarge { width: self.width, height: self.height };
        self.pixels.try_reserve(self.stride() * rows as usize).or(Err(too_large))
    }

    /// Appends rows of zeros, for a decoder to fill.
    fn add_rows(&mut self, rows: u32) -> Result<&mut [u8], ImageError> {
        self.reserve_rows(rows)?;
        let start = self.pixels.len();
        self.pixels.resize(start + self.stride() * rows as usize, 0);
        Ok(&mut self.pixels[start..])
    }
}
