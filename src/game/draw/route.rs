//! A stretch of line, and each place that a vehicle passes on it.

use super::canvas::{TILE, plus};
use super::{Axis, Direction};
use crate::spec::originals::art::Piece;

/// Where on its tiles a vehicle runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Middle,
    Left,
    Right,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub place: [i32; 2],
    pub heading: Direction,
    /// Which of the route's tiles it is on.
    pub tile: usize,
}

pub struct Route {
    pub tiles: Vec<([i32; 2], Piece)>,
    /// One unit of a vehicle's length apart.
    pub steps: Vec<Step>,
    /// The step half way through the tile at 0, 0.
    pub middle: usize,
}

impl Route {
    /// It goes on for so many tiles before and after its middle.
    pub fn straight(heading: Direction, lane: Lane, reach: i32) -> Route {
        match heading.axis() {
            Some(_) => Route::new(lane, reach, |_| heading),
            // Roads have no such straight line, so a road vehicle cuts across the bends of a zigzag.
            None => Route::new(Lane::Middle, reach, |tile| heading.turned(if tile % 2 == 0 { 1 } else { -1 })),
        }
    }

    /// From the south-east round to the south-west, which shows the vehicles' backs, their sides and their fronts.
    pub fn curve(lane: Lane, reach: i32) -> Route {
        Route::new(lane, reach, |tile| match tile {
            // A train turns by eighths, and runs westward over three tiles in between.
            0 if lane == Lane::Middle => Direction::SW,
            1 if lane == Lane::Middle => Direction::NW,
            ..=0 => Direction::NW,
            _ => Direction::SW,
        })
    }

    /// `entering` tells where a vehicle heads as it comes onto each tile, counted from the middle one.
    fn new(lane: Lane, reach: i32, entering: impl Fn(i32) -> Direction) -> Route {
        let mut route = Route { tiles: Vec::new(), steps: Vec::new(), middle: 0 };
        let mut place = (1 - reach..=0).fold([0, 0], |place, tile| plus(place, entering(tile).turned(4).step()));
        for tile in -reach..=reach {
            let (first, (from, to)) = (route.steps.len(), (entering(tile), entering(tile + 1)));
            route.cross(place, lane, from, to);
            if tile == 0 {
                route.middle = (first + route.steps.len()) / 2;
            }
            place = plus(place, to.step());
        }
        route
    }

    fn cross(&mut self, tile: [i32; 2], lane: Lane, from: Direction, to: Direction) {
        let between = Direction::ALL.into_iter().find(|between| between.step() == plus(from.step(), to.step()));
        let is_x = |heading: Direction| heading.axis() == Some(Axis::X);
        let piece = match between {
            None => Piece::ALL[usize::from(!is_x(from))],
            // The edges that it joins meet at this corner.
            Some(_) => match plus(from.turned(4).step(), to.step()) {
                [-1, -1] => Piece::North,
                [1, 1] => Piece::South,
                [-1, 1] => Piece::East,
                _ => Piece::West,
            },
        };
        let is_backward = |heading: Direction| heading.step().contains(&-1);
        // How far from the tile's north corner the lane of a heading lies.
        let across = |heading: Direction| match (lane, matches!(heading, Direction::NE | Direction::SE)) {
            (Lane::Middle, _) => TILE / 2 - i32::from(between.is_some() && is_backward(to)),
            (Lane::Left, true) | (Lane::Right, false) => 5,
            _ => 9,
        };
        let (axis, start) = (if is_x(from) { Axis::X } else { Axis::Y }, if is_backward(from) { TILE - 1 } else { 0 });
        let mut place = axis.orient([start, across(from)]);
        // How many steps a road vehicle goes straight on, and how many it then takes to cut the corner.
        let cut = if lane == Lane::Left { 4 } else { 5 };
        let ahead = (across(to) - start).abs() - cut;
        let heading = |count: i32| match between {
            Some(between) if lane == Lane::Middle || (ahead + 1..=ahead + cut).contains(&count) => between,
            _ if count <= ahead => from,
            _ => to,
        };
        for count in 0.. {
            if !place.iter().all(|unit| (0..TILE).contains(unit)) {
                break;
            }
            let whole = plus(tile.map(|tile| tile * TILE), place);
            self.steps.push(Step { place: whole, heading: heading(count), tile: self.tiles.len() });
            // A road vehicle takes a step to turn on the spot.
            if lane != Lane::Middle && heading(count + 1) != heading(count) {
                self.steps.push(Step { place: whole, heading: heading(count + 1), tile: self.tiles.len() });
            }
            place = plus(place, heading(count + 1).step());
        }
        self.tiles.push((tile, piece));
    }
}
