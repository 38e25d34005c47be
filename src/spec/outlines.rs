//! Where tiles and vehicles lie around the point at which the game draws them, in pixels of the normal zoom.

use super::originals::art::{SLOPE_ORDER, slope};

/// A flat tile's sprite. Its top corner is the point.
pub const TILE_WIDTH: i32 = 64;
pub const TILE_HEIGHT: i32 = 31;
pub const TILE_LEFT: i32 = -31;

/// How far a corner rises for each level of height.
pub const LEVEL_HEIGHT: i32 = 8;

/// How many levels the north, east, south and west corner of a tile with this slope lie above its lowest.
pub fn corner_levels(shape: u8) -> [i32; 4] {
    let is_raised = |corner: usize| shape & [slope::NORTH, slope::EAST, slope::SOUTH, slope::WEST][corner % 4] != 0;
    let is_peak = |corner| shape & slope::STEEP != 0 && !is_raised(corner + 2);
    std::array::from_fn(|corner| i32::from(is_raised(corner)) + i32::from(is_peak(corner)))
}

/// Those of the north and the south corner, for each sprite of a set of ground tiles.
pub fn slope_rises() -> impl Iterator<Item = (i32, i32)> {
    SLOPE_ORDER.into_iter().map(corner_levels).map(|[north, _, south, _]| (north, south))
}

/// How many of those come before the steep ones.
pub const GENTLE_SLOPES: usize = 15;

/// Of a train's or a road vehicle's part, in eighths.
pub const FULL_LENGTH: i32 = 8;

/// Where a vehicle is heading, in the order of its sprites.
pub const VIEWS: [&str; 8] = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// From the back of a vehicle to its front in this view, for each eighth of its length.
pub fn heading(view: usize) -> (i32, i32) {
    [(0, -2), (2, -1), (4, 0), (2, 1), (0, 2), (-2, 1), (-4, 0), (-2, -1)][view]
}

/// The middle of the ground under a train or a road vehicle. The game places each as if it had the full length, and a
/// shorter one fills the front of that room.
pub fn vehicle_middle(view: usize, length: i32) -> (i32, i32) {
    let (x, y) = [(1, 2), (-4, 4), (0, 2), (4, 4)][view % 4];
    let ((right, down), missing) = (heading(view), FULL_LENGTH - length);
    (x + right * missing / 2, y + down * missing / 2)
}
