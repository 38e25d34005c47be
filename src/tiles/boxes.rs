//! Finds the rectangles of a sheet's sprites.

use super::picture::{Pixel, Point};
use super::{Job, Picture};
use crate::image::{Palette, distance};
use rustc_hash::{FxHashMap, FxHashSet};

/// A picture with more is noise, or a photograph.
const MAX_BOXES: usize = 20_000;

/// How often a box may lie in a frame or a panel of another colour.
const MAX_PANELS: usize = 3;

/// In pixels, of the rectangle around it.
const LARGEST_LETTER: usize = 400;

/// The right and the bottom are just outside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Rect {
    pub fn new(left: u32, top: u32, width: u32, height: u32) -> Rect {
        Rect { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> u32 {
        self.right - self.left
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top
    }

    fn area(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    fn around(self, other: Rect) -> Rect {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Rect { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    fn overlaps(self, other: Rect) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// Its outermost lines: at the top, the bottom, the left and the right.
    fn edges(self) -> [Rect; 4] {
        let Rect { left, top, right, bottom } = self;
        [
            Rect { bottom: top + 1, ..self },
            Rect { top: bottom - 1, ..self },
            Rect { right: left + 1, ..self },
            Rect { left: right - 1, ..self },
        ]
    }

    /// With one more line at each of its edges in turn, as far as `room` goes.
    fn widenings(self, room: Rect) -> [Rect; 4] {
        [
            Rect { top: self.top.saturating_sub(1).max(room.top), ..self },
            Rect { bottom: room.bottom.min(self.bottom + 1), ..self },
            Rect { left: self.left.saturating_sub(1).max(room.left), ..self },
            Rect { right: room.right.min(self.right + 1), ..self },
        ]
    }

    fn rim(self) -> impl Iterator<Item = Point> {
        self.edges().into_iter().flat_map(Rect::points)
    }
}

/// Pixels that touch.
struct Patch {
    rect: Rect,
    pixels: usize,
    /// Around those that are clear.
    clear: Option<Rect>,
}

/// Whether the game would draw nothing for this pixel.
pub(super) fn is_clear(pixel: Pixel) -> bool {
    pixel.is_none_or(|colour| colour == Palette::TRANSPARENT)
}

/// The boxes in rows from the top, and in each row from the left.
///
/// On a sheet that has a background they are the blue or transparent rectangles, with whatever is drawn in them. On one
/// that is blue or transparent all over they are the smallest rectangles around the drawings.
pub fn find(job: &mut Job, picture: &Picture) -> Option<Vec<Vec<Rect>>> {
    let (sheet, name) = (Sheet(picture), &picture.name);
    let whole = Rect::new(0, 0, picture.width, picture.height);
    let boxes = match sheet.background(whole) {
        Some(background) => sheet.boxes_on(&sheet.look_alikes(background, whole), whole, MAX_PANELS),
        None => {
            sheet.patches(whole, |pixel| !is_clear(pixel), true).map(|patch| patch.rect).take(MAX_BOXES + 1).collect()
        }
    };
    if boxes.len() > MAX_BOXES {
        return job.fail(
            "no-boxes",
            format!("`{name}` falls into more than {MAX_BOXES} pieces, so it is no sheet of sprites"),
        );
    } else if boxes.is_empty() {
        return job
            .fail("no-boxes", format!("`{name}` has no blue or transparent boxes, and no drawings on such a ground"));
    }
    Some(in_rows(joined(boxes)))
}

#[derive(Clone, Copy)]
struct Sheet<'a>(&'a Picture);

impl Sheet<'_> {
    /// The commonest colour at the sheet's edge. Boxes may take most of the edge, so one that is mostly clear has a
    /// background only if that is white.
    fn background(self, whole: Rect) -> Option<Pixel> {
        let mut counts = FxHashMap::<Pixel, usize>::default();
        whole.rim().for_each(|point| *counts.entry(self.0.pixel(point)).or_default() += 1);
        let total: usize = counts.values().sum();
        let opaque = counts.iter().filter(|(pixel, _)| !is_clear(**pixel));
        let commonest = opaque.max_by_key(|&(pixel, count)| (count, pixel));
        match commonest {
            Some((&pixel, &count)) if pixel == Some([255; 3]) || 3 * count > total => Some(pixel),
            // Blue boxes on a transparent ground.
            _ if 2 * counts.get(&None).unwrap_or(&0) > total && self.has_blue(whole) => Some(None),
            _ => None,
        }
    }

    fn has_blue(self, rect: Rect) -> bool {
        let blue = rect.points().filter(|&point| self.0.pixel(point) == Some(Palette::TRANSPARENT)).count();
        let opaque = rect.points().filter(|&point| self.0.pixel(point).is_some()).count();
        10 * blue > opaque
    }

    /// The background, and the colours that cannot be told from it and are used as one too. The palette has two whites.
    fn look_alikes(self, background: Pixel, whole: Rect) -> Vec<Pixel> {
        let is_alike = |&point: &Point| {
            self.0.pixel(point).zip(background).is_some_and(|(one, other)| one != other && distance(one, other) <= 27)
        };
        let census = self.0.census(whole.points().filter(is_alike));
        let common = census.into_iter().filter(|(_, (_, count))| 100 * count > whole.area()).map(|(pixel, _)| pixel);
        let on_rim = self.0.census(whole.rim().filter(is_alike)).into_keys();
        common.chain(on_rim).chain([background]).collect()
    }

    /// How many of these pixels have one of these colours.
    fn count(self, points: impl Iterator<Item = Point>, colours: &[Pixel]) -> usize {
        points.filter(|&point| colours.contains(&self.0.pixel(point))).count()
    }

    fn boxes_on(self, background: &[Pixel], within: Rect, panels: usize) -> Vec<Rect> {
        let (mut boxes, mut full) = (Vec::new(), Vec::new());
        // A line or an empty frame is passed over at once, or each of many nested ones would be searched whole.
        let patches = self.patches(within, |pixel| !background.contains(&pixel), false);
        for Patch { rect, pixels, clear } in patches.filter(|patch| 4 * patch.pixels >= patch.rect.area()) {
            if boxes.len() > MAX_BOXES {
                break;
            }
            let Some(clear) = clear else {
                full.extend((pixels == rect.area() && rect.width().min(rect.height()) >= 4).then_some(rect));
                continue;
            };
            let rect = self.grown(clear, rect, background);
            let frame = self.0.pixel((rect.left, rect.top));
            if panels > 0 && !is_clear(frame) && 10 * self.count(rect.rim(), &[frame]) >= 9 * rect.rim().count() {
                boxes.extend(self.boxes_on(&[frame], rect, panels - 1));
            } else {
                // Lettering may be blue too, but it is thin or full of holes.
                let is_solid = rect.area() > LARGEST_LETTER || 8 * self.count(rect.points(), background) < rect.area();
                boxes.extend((is_solid && rect.width().min(rect.height()) > 1).then_some(rect));
            }
        }
        // A drawing may leave no blue in its box. It is told from a swatch by its colours, and by standing in a row.
        let lines: FxHashSet<_> = boxes.iter().flat_map(|rect| [(rect.top, true), (rect.bottom, false)]).collect();
        let is_in_row = |rect: &Rect| lines.contains(&(rect.top, true)) || lines.contains(&(rect.bottom, false));
        boxes.extend(full.into_iter().filter(is_in_row).filter(|rect| self.0.census(rect.points()).len() > 2));
        boxes
    }

    /// From the clear part of a box to all of it. A line across a label that touches the box is mostly background.
    fn grown(self, mut rect: Rect, room: Rect, background: &[Pixel]) -> Rect {
        for side in [0, 1, 2, 3, 0, 1] {
            while let wider = rect.widenings(room)[side]
                && let line = wider.edges()[side]
                && wider != rect
                && 4 * self.count(line.points(), background) <= line.area()
            {
                rect = wider;
            }
        }
        rect
    }

    /// Of the pixels that belong.
    fn patches(
        self,
        within: Rect,
        belongs: impl Fn(Pixel) -> bool,
        joins_corners: bool,
    ) -> impl Iterator<Item = Patch> {
        let mut is_open: Vec<bool> = within.points().map(|point| belongs(self.0.pixel(point))).collect();
        let mut claim = move |(x, y): Point| {
            let is_within = (within.left..within.right).contains(&x) && (within.top..within.bottom).contains(&y);
            is_within && std::mem::take(&mut is_open[((y - within.top) * within.width() + x - within.left) as usize])
        };
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        within.points().filter_map(move |start| {
            let mut waiting = claim(start).then(|| std::collections::VecDeque::from([start]))?;
            let mut patch = Patch { rect: Rect::new(start.0, start.1, 1, 1), pixels: 0, clear: None };
            while let Some((x, y)) = waiting.pop_front() {
                let own = Rect::new(x, y, 1, 1);
                (patch.rect, patch.pixels) = (patch.rect.around(own), patch.pixels + 1);
                if is_clear(self.0.pixel((x, y))) {
                    patch.clear = Some(patch.clear.unwrap_or(own).around(own));
                }
                let steps = steps.iter().take(if joins_corners { 8 } else { 4 });
                let neighbours =
                    steps.map(|&(right, down)| (x.wrapping_add_signed(right), y.wrapping_add_signed(down)));
                waiting.extend(neighbours.filter(|&point| claim(point)));
            }
            Some(patch)
        })
    }
}

/// Rectangles that overlap are parts of one sprite.
fn joined(boxes: Vec<Rect>) -> Vec<Rect> {
    let mut apart: Vec<Rect> = Vec::new();
    for mut rect in boxes {
        while let Some(other) = apart.iter().rposition(|other| other.overlaps(rect)) {
            rect = rect.around(apart.swap_remove(other));
        }
        apart.push(rect);
    }
    apart
}

/// A box is in a row if it starts above the bottom of all the row's boxes.
fn in_rows(mut boxes: Vec<Rect>) -> Vec<Vec<Rect>> {
    boxes.sort_by_key(|rect| rect.top);
    let (mut rows, mut bottom) = (Vec::<Vec<Rect>>::new(), 0);
    for rect in boxes {
        match rows.last_mut() {
            Some(row) if rect.top < bottom => {
                row.push(rect);
                bottom = bottom.min(rect.bottom);
            }
            _ => {
                rows.push(vec![rect]);
                bottom = rect.bottom;
            }
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by_key(|rect| rect.left));
    rows
}
