//! Lengths at the game's zoom levels.

use crate::grf::Zoom;

/// From the largest pictures to the smallest. Each is half of the one before it.
pub const LEVELS: [Zoom; 6] = [Zoom::In4x, Zoom::In2x, Zoom::Normal, Zoom::Out2x, Zoom::Out4x, Zoom::Out8x];

/// Its place among the [`LEVELS`].
pub fn level(zoom: Zoom) -> usize {
    LEVELS.iter().position(|&level| level == zoom).expect("every zoom is listed")
}

/// A length or an offset of the normal zoom, at another. It is rounded away from zero, so that nothing gets too small.
pub fn scaled(length: i32, zoom: Zoom) -> i32 {
    length.signum() * (length.unsigned_abs() * 4).div_ceil(1 << level(zoom)) as i32
}

/// How NML spells it.
pub fn constant(zoom: Zoom) -> &'static str {
    let named = crate::spec::ZOOM_LEVELS.iter().find(|&&(_, number)| number == zoom as i32);
    named.expect("every zoom has a name").0
}

/// For the names of files and templates.
pub fn suffix(zoom: Zoom) -> &'static str {
    ["4x", "2x", "1x", "half", "quarter", "eighth"][level(zoom)]
}
