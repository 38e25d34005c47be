//! The files of Aseprite, GIMP and Photoshop, whose layers are put together into one image.
//!
//! Each format is read into the same [`Stack`] of layers. That touches no pixels: a layer is decoded only when it shows.

mod aseprite;
mod blend;
mod bytes;
mod choice;
mod flatten;
mod psd;
mod stack;
mod xcf;

pub use choice::{LayerName, split_choice};

use super::reader::{Opened, Rows};
use super::{Colour, Image, ImageError};
use choice::Choice;
use flatten::LayerCache;
use stack::Stack;

/// Without their dots.
pub const LAYERED_ENDINGS: [&str; 4] = ["aseprite", "ase", "xcf", "psd"];

type Parser = fn(&[u8]) -> Result<Stack, ImageError>;

fn parser(file: &[u8]) -> Option<Parser> {
    match file {
        _ if file.starts_with(xcf::MAGIC) => Some(xcf::parse),
        _ if file.starts_with(psd::MAGIC) => Some(psd::parse),
        // The marks of the header and of the first frame.
        [_, _, _, _, 0xE0, 0xA5, ..] if file.get(132..134) == Some(&[0xFA, 0xF1]) => Some(aseprite::parse),
        _ => None,
    }
}

/// Whether a file starts as one of the three formats does.
pub fn is_layered(file: &[u8]) -> bool {
    parser(file).is_some()
}

/// An image file of any format, from which many choices of layers can be taken.
pub struct Drawing {
    file: Vec<u8>,
    /// None for a PNG, PCX or BMP file.
    stack: Option<Stack>,
    cache: LayerCache,
}

impl Drawing {
    pub fn parse(file: Vec<u8>) -> Result<Drawing, ImageError> {
        let stack = parser(&file).map(|parse| parse(&file)).transpose()?;
        Ok(Drawing { file, stack, cache: LayerCache::with_room(0) })
    }

    /// Lets the choices that are taken from now on share their decoded layers.
    pub fn shared(self) -> Drawing {
        Drawing { cache: LayerCache::with_room(LayerCache::USUAL_PIXELS), ..self }
    }

    /// `choice` is what follows the `#` in a path. The empty one gives the image as it was saved.
    ///
    /// A file with a palette keeps its indices, and has index 0 where no layer covers it. Any other gives RGBA.
    pub fn flatten(&self, choice: &str) -> Result<Image, ImageError> {
        match &self.stack {
            Some(stack) => flatten::flatten(stack, &self.file, &Choice::parse(choice, stack)?, &self.cache),
            None if choice.is_empty() => Image::decode(&self.file),
            None => Err(ImageError::BadChoice("it has no layers to choose from".to_owned())),
        }
    }

    /// Empty for a file in full colour.
    pub fn palette(&self) -> Vec<Colour> {
        match &self.stack {
            Some(stack) => stack.palette(0).unwrap_or_default().to_vec(),
            None => Image::decode_top(&self.file, 0).map(|header| header.palette).unwrap_or_default(),
        }
    }

    /// From the top, each group before its layers.
    pub fn layers(&self) -> Vec<LayerName> {
        self.stack.as_ref().map(choice::names).unwrap_or_default()
    }

    pub fn frames(&self) -> usize {
        self.stack.as_ref().map_or(1, |stack| stack.frames)
    }

    /// The names of runs of frames, as a choice spells them, each with its first frame, counted from 1.
    pub fn tags(&self) -> impl Iterator<Item = (String, usize)> {
        self.stack.iter().flat_map(|stack| &stack.tags).map(|(name, frame)| (choice::spelled(name), frame + 1))
    }
}

/// The layers that were visible when the file was saved.
pub(super) fn open(file: &[u8]) -> Opened<'_> {
    let stack = parser(file).ok_or(ImageError::UnknownFormat)?(file)?;
    let mut image = flatten::flatten(&stack, file, &Choice::default(), &LayerCache::with_room(0))?;
    let pixels = std::mem::take(&mut image.pixels);
    Ok((image, Box::new(Flattened(pixels))))
}

struct Flattened(Vec<u8>);

impl Rows for Flattened {
    fn append(&mut self, image: &mut Image) -> Result<(), ImageError> {
        image.pixels = std::mem::take(&mut self.0);
        Ok(())
    }
}
