//! The rule `zoom-mismatch`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::Zoom;
use crate::lint::frames::Frame;

pub const RULE: Rule = Rule {
    name: "zoom-mismatch",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A sprite's picture for one zoom level has a size or offsets that fit another zoom level.",
    page: "The game draws each picture as it is, so the sprite shrinks, grows or jumps when the player zooms. Sizes \
        and offsets are counted in the picture's own pixels, so at 4x they are four times those of the normal picture. \
        Margins may differ, and are not reported.",
    failing: Example(
        r#"replace mouse(0, "art.png") { [0, 0, 4, 4, -8, -8] }
alternative_sprites(mouse, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 8, 8, -8, -8] }"#,
    ),
    passing: Example(
        r#"replace mouse(0, "art.png") { [0, 0, 4, 4, -8, -8] }
alternative_sprites(mouse, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 8, 8, -16, -16] }"#,
    ),
    check: Check::Compiled(check),
};

/// Each level's name, and the pixels that it has for 8 at the normal one.
const LEVELS: [(Zoom, &str, i32); 6] = [
    (Zoom::Normal, "normal", 8),
    (Zoom::In4x, "4x", 32),
    (Zoom::In2x, "2x", 16),
    (Zoom::Out2x, "1/2", 4),
    (Zoom::Out4x, "1/4", 2),
    (Zoom::Out8x, "1/8", 1),
];
/// Fewer pixels than this are a placeholder, or a matter of rounding.
const TELLING: i32 = 4;

fn check(grf: &NewGrf, found: &mut Findings) {
    for record in 0..grf.file.records.len() {
        let frames = grf.frames.alternatives(record);
        let Some(base) = frames.iter().find(|frame| frame.zoom == Zoom::Normal) else { continue };
        for frame in frames.iter().filter(|frame| frame.zoom != Zoom::Normal) {
            if let Some((message, note)) = mismatch(base, frame) {
                let finding = found.add(record, message).note(note);
                frame.span.into_iter().for_each(|span| _ = finding.shown_at(span));
            }
        }
    }
}

fn mismatch(base: &Frame, frame: &Frame) -> Option<(String, String)> {
    let &(_, name, scale) = LEVELS.iter().find(|level| level.0 == frame.zoom)?;
    let scaled = |pair: [i32; 2], scale: i32| pair.map(|length| length * scale / 8);
    // The other level for which these numbers would be exactly right.
    let meant = |normal: [i32; 2], own: [i32; 2]| {
        let is_off = (0..2).any(|axis| (scaled(normal, scale)[axis] - own[axis]).abs() * 8 >= TELLING * scale.max(8));
        LEVELS.iter().find(|level| is_off && scaled(normal, level.2) == own)
    };
    if base.size.iter().chain(&frame.size).any(|&length| length < TELLING) {
        return None;
    }
    let ([width, height], [x, y]) = (scaled(base.size, scale), scaled(base.offset, scale));
    let note = format!("the normal picture, enlarged or reduced to {name}, is {width} by {height} at {x}, {y}");
    let message = match (meant(base.size, frame.size), meant(base.offset, frame.offset)) {
        // A picture that is too large may only have wide margins, unless its offsets have grown with it.
        (Some(size), offset) if size.2 < scale || offset == Some(size) => {
            format!("this picture is for the zoom level {name}, but has the size of one for {}", size.1)
        }
        (_, Some(offset)) if frame.size == [width, height] => {
            format!("this picture is for the zoom level {name}, but has the offsets of one for {}", offset.1)
        }
        _ => {
            let (start, length) = ([x, y], [width, height]);
            let is_apart = |axis: usize| {
                let shared = (start[axis] + length[axis]).min(frame.offset[axis] + frame.size[axis])
                    - start[axis].max(frame.offset[axis]);
                4 * shared < length[axis].min(frame.size[axis])
            };
            (0..2)
                .any(is_apart)
                .then(|| format!("this picture for the zoom level {name} is drawn beside the normal one"))?
        }
    };
    Some((message, note))
}
