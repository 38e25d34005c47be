//! A picture as a PNG file.

use super::Picture;
use indexmap::IndexSet;
use png::{ColorType, Compression, Encoder, EncodingError, Filter};
use rustc_hash::FxBuildHasher;

/// The keyword of the text that each file has near its start, by which it is told from an author's own art.
pub const MARK: &str = "grfc picture";

/// Of that text. Format 1 is `1 X Y`, with the picture's origin.
pub(super) const FORMAT: i32 = 1;

pub fn png(picture: &Picture) -> Vec<u8> {
    let mut file = Vec::new();
    write(picture, &mut file).expect("a picture has pixels, and writing to memory cannot fail");
    file
}

fn write(picture: &Picture, file: &mut Vec<u8>) -> Result<(), EncodingError> {
    let mut encoder = Encoder::new(file, picture.width, picture.height);
    encoder.set_compression(Compression::Fast);
    encoder.add_text_chunk(MARK.to_owned(), format!("{FORMAT} {} {}", picture.origin[0], picture.origin[1]))?;
    // Most pictures have few colours, and take a third of the room with a palette.
    let mut colours = IndexSet::<[u8; 4], FxBuildHasher>::default();
    let mut runs = picture.rgba.as_chunks().0.chunk_by(|one, next| one == next);
    let indices = runs.try_fold(Vec::with_capacity(picture.rgba.len() / 4), |mut indices, run| {
        indices.extend(std::iter::repeat_n(u8::try_from(colours.insert_full(run[0]).0).ok()?, run.len()));
        Some(indices)
    });
    encoder.set_color(if indices.is_some() { ColorType::Indexed } else { ColorType::Rgba });
    if indices.is_some() {
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(Filter::NoFilter);
        encoder.set_palette(Vec::from_iter(colours.iter().flat_map(|colour| &colour[..3]).copied()));
        encoder.set_trns(Vec::from_iter(colours.iter().map(|colour| colour[3])));
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(indices.as_ref().unwrap_or(&picture.rgba))?;
    writer.finish()
}
