//! Holds a picture against one that was stored.

use super::png::FORMAT;
use super::{MARK, Picture};
use png::{ColorType, Decoder, Transformations};

/// What has changed is red in the picture of a difference.
const CHANGED: [u8; 4] = [255, 0, 0, 255];
/// No picture that grfc draws is larger, or has its origin further away.
const MAX_BYTES: usize = 256 << 20;
const MAX_ORIGIN: u32 = 1 << 22;

pub struct Stored {
    picture: Picture,
    /// A program that makes PNG files smaller may have dropped the text that tells it.
    has_origin: bool,
}

/// Three pictures of one size, in which the same place of the game is the same pixel.
pub struct Difference {
    pub pixels: usize,
    pub before: Picture,
    pub after: Picture,
    /// What is the same is faint.
    pub marked: Picture,
}

impl Stored {
    pub fn read(file: &[u8]) -> Result<Stored, String> {
        let mut decoder = Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
        let text = reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == MARK);
        let numbers = text.map(|text| text.text.split(' ').map_while(|word| word.parse().ok()).collect::<Vec<i32>>());
        let origin = match numbers.as_deref() {
            None => None,
            Some(&[FORMAT, x, y]) if x.unsigned_abs().max(y.unsigned_abs()) < MAX_ORIGIN => Some([x, y]),
            Some(_) => return Err(format!("it is not of format {FORMAT}, so it may need a newer grfc")),
        };
        let size = reader.output_buffer_size().filter(|&size| size <= MAX_BYTES).ok_or("it is too large")?;
        let mut rgba = vec![0; size];
        let frame = reader.next_frame(&mut rgba).map_err(|error| error.to_string())?;
        if frame.color_type == ColorType::GrayscaleAlpha {
            rgba = rgba.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        let (width, height, has_origin) = (frame.width, frame.height, origin.is_some());
        Ok(Stored {
            picture: Picture { width, height, rgba, origin: origin.unwrap_or_default(), ..Picture::default() },
            has_origin,
        })
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// `None` if every pixel is as it was, and where it was.
    pub fn compare(mut self, now: &Picture) -> Result<Option<Difference>, String> {
        if !self.has_origin {
            self.picture.origin = now.origin;
        }
        let both = [&self.picture, now];
        let origin = [0, 1].map(|axis| both[0].origin[axis].max(both[1].origin[axis]));
        let reach = |it: &Picture, axis: usize| origin[axis] - it.origin[axis] + [it.width, it.height][axis] as i32;
        let [width, height] = [0, 1].map(|axis| reach(both[0], axis).max(reach(both[1], axis)));
        if 4 * width as usize * height as usize > MAX_BYTES {
            return Err("the two pictures lie too far apart".to_owned());
        }
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| [x - origin[0], y - origin[1]]));
        let pixels = places().filter(|&place| both[0].at(place) != both[1].at(place)).count();
        let picture = |colour: &dyn Fn([i32; 2]) -> [u8; 4]| Picture {
            width: width as u32,
            height: height as u32,
            rgba: places().flat_map(colour).collect(),
            origin,
            ..Picture::default()
        };
        let marked = |place| match now.at(place) {
            colour if colour != both[0].at(place) => CHANGED,
            [red, green, blue, alpha] => [red, green, blue, alpha / 4],
        };
        Ok((pixels > 0).then(|| Difference {
            pixels,
            before: picture(&|place| both[0].at(place)),
            after: picture(&|place| now.at(place)),
            marked: picture(&marked),
        }))
    }
}

impl Picture {
    /// The pixel at this distance from the origin. All that are invisible are equal.
    pub fn at(&self, [x, y]: [i32; 2]) -> [u8; 4] {
        let [x, y] = [x + self.origin[0], y + self.origin[1]].map(|at| at as u32);
        let pixel = (x < self.width && y < self.height).then(|| self.rgba.as_chunks().0[(y * self.width + x) as usize]);
        pixel.filter(|pixel| pixel[3] > 0).unwrap_or_default()
    }
}
