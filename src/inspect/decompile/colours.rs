//! Tells the palette of a file that does not name one, by the colours that its pictures use.

use crate::grf::Depth;
use crate::grf::read::Grf;
use crate::image::Palette;
use rayon::prelude::*;

/// Each palette has some indices without a colour. Of the two, the one that lacks fewer of the file's pixels.
/// The game takes Windows where a NewGRF does not say, so that wins a tie.
pub fn likeliest_palette(grf: &Grf) -> Palette {
    let paletted = grf.pictures.par_iter().filter(|picture| picture.depth() == Depth::Paletted);
    let lacking = paletted.map_init(Vec::new, |pixels, picture| {
        // A damaged picture is reported when it is painted.
        let pixels = if grf.unpack(picture, pixels).is_ok() { &pixels[..] } else { &[] };
        [Palette::Dos, Palette::Windows].map(|palette| {
            pixels.iter().filter(|index| palette.unused().iter().any(|unused| unused.contains(index))).count()
        })
    });
    let [dos, windows] = lacking.reduce(|| [0; 2], |one, other| [one[0] + other[0], one[1] + other[1]]);
    if dos < windows { Palette::Dos } else { Palette::Windows }
}
