//! Where tiles and vehicles lie around the point at which the game draws them, in pixels of the normal zoom.

use super::originals::art::{SLOPE_ORDER, slope};

/// A flat tile's sprite. Its top corner is the point.
pub const TILE_WIDTH: i32 = 64;
pub const TILE_HEIGHT: i32 = 31;
pub const TILE_LEFT: i32 = -31;

/// How far a corner rises for each level of height.
pub const LEVEL_HEIGHT: i32 = 8;

/// By how many levels the north and the south corner are raised, for each sprite of a set of ground tiles.
pub fn slope_rises() -> impl Iterator<Item = (i32, i32)> {
    SLOPE_ORDER.into_iter().map(|bits| {
        // The top of a steep slope lies opposite its one low corner.
        let rise = |corner, opposite| {
            i32::from(bits & corner != 0) + i32::from(bits & (slope::STEEP | opposite) == slope::STEEP)
        };
        (rise(slope::NORTH, slope::SOUTH), rise(slope::SOUTH, slope::NORTH))
    })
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
