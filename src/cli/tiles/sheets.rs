//! Runs the commands of `grfc tiles` that lead from a drawing to the game's sprites.

use super::sheet_arguments::{self as arguments, SheetCommand};
use super::{Product, Products, expect_name, picture_to, usage};
use crate::cli::{Outcome, output};
use crate::diagnostics::counted;
use crate::grf::Zoom;
use crate::image::Format;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::source::Shown;
use crate::tiles::blank::{Blank, Subject};
use crate::tiles::sprite::{self, Recipe};
use crate::tiles::{Job, Marking, Picture, boxes, file_and_choice, layers, offsets, repair, template, zoom};
use std::path::{Path, PathBuf};

/// With less, the side view of a vehicle would not reach above the ground.
const LOWEST_VEHICLE: i32 = 4;

pub fn run(job: &mut Job, command: SheetCommand) -> Outcome<Products> {
    Ok(match command {
        SheetCommand::Blank(arguments) => Some(blank(arguments)?),
        SheetCommand::Boxes { sheet, row, contents } => {
            let Some(mut rows) = Picture::read(job, &sheet).and_then(|picture| boxes::find(job, &picture)) else {
                return Ok(None);
            };
            match row.map(|row| row as usize) {
                Some(row) if row > rows.len() => {
                    return usage(format!("{} has {} of boxes", sheet.shown(), counted(rows.len(), "row")));
                }
                Some(row) => rows = vec![rows.swap_remove(row - 1)],
                None => {}
            }
            Some(vec![Product::Text(template::text(&name_after(&sheet), &offsets::place(&rows, contents.hints())))])
        }
        SheetCommand::Layers { file } => layers::list(job, &file).map(|text| vec![Product::Text(text)]),
        SheetCommand::Flatten { file, output } => {
            let save = picture_to(output)?;
            Picture::read(job, &file).map(|picture| vec![save(picture.into_image())])
        }
        SheetCommand::Sprite(arguments) => sprites(job, arguments)?,
        SheetCommand::Repair { sheet, output, palette } => {
            let save = picture_to(output)?;
            Picture::read(job, &sheet).map(|picture| {
                let repaired = repair::repair(job, &picture, palette.map(|name| name.palette()));
                if repaired.is_exact {
                    // Nothing of the sheet is lost, so it may be named as the output.
                    job.inputs.clear();
                }
                vec![save(repaired.image)]
            })
        }
    })
}

fn name_after(path: &Path) -> String {
    let is_name = |word: &str| tokens(word.as_bytes()).map(|(token, _)| token).eq([Token::Name]);
    template::name_after(file_and_choice(path).0, is_name)
}

fn blank(arguments: arguments::Blank) -> Outcome<Vec<Product>> {
    let arguments::Blank { subject, output, length, height, zoom, rows, guides, palette } = arguments;
    let subject = match subject {
        arguments::Subject::Vehicle if height.is_some_and(|height| height < LOWEST_VEHICLE) => {
            return usage(format!("a vehicle's --height is at least {LOWEST_VEHICLE}"));
        }
        arguments::Subject::Vehicle => Subject::Vehicle { length: length.unwrap_or(8), height: height.unwrap_or(16) },
        _ if length.is_some() => return usage("--length is for a vehicle"),
        arguments::Subject::Tile => Subject::Tile { height: height.unwrap_or(0) },
        arguments::Subject::Slopes if guides => return usage("--guides is for a vehicle or a flat tile"),
        arguments::Subject::Slopes => Subject::Slopes { height: height.unwrap_or(0) },
    };
    let (name, save) = (name_after(&output), picture_to(output)?);
    let sheet = Blank { subject, zoom, palette: palette.palette(), rows, has_guides: guides }.draw();
    let mut text = template::text(&name, &sheet.sprites);
    if rows > 1 {
        text += &format!("// The second row is {name}(0, {}), and each further one is as much lower.\n", sheet.step);
    }
    Ok(vec![save(sheet.image).only_new(), Product::Text(text)])
}

fn sprites(job: &mut Job, arguments: arguments::Sprite) -> Outcome<Products> {
    let arguments::Sprite { render, mut output, mask, second_mask, hue, second_hue, hue_range, .. } = arguments;
    let (hints, smallest) = (arguments.contents.hints(), arguments.smallest);
    if !(zoom::level(hints.zoom)..=zoom::level(smallest)).contains(&zoom::level(Zoom::Normal)) {
        return usage("every sprite needs the zoom 1x, so --zoom cannot be smaller than that, nor --smallest larger");
    }
    expect_name(&output)?;
    if output::ending(&output) == "png" {
        output.set_extension("");
    }
    let mut marking = |mask: Option<PathBuf>, hue: Option<f32>| match mask {
        Some(mask) => Picture::read(job, &mask).map(|mask| Some(Marking::Picture(mask))),
        None => Some(hue.map(|hue| Marking::Hue { hue, range: hue_range.into() })),
    };
    let markings = marking(mask, hue).zip(marking(second_mask, second_hue));
    Ok(Picture::read(job, &render).zip(markings).and_then(|(render, markings)| {
        let recipe =
            Recipe { hints, smallest, markings: markings.into(), has_boxes: arguments.boxes, dither: arguments.dither };
        let levels = sprite::levels(job, &render, &recipe)?;
        let in_string = output.shown().replace('\\', "\\\\").replace('"', "\\\"");
        let text = sprite::nml(&name_after(&output.with_added_extension("png")), &in_string, &levels);
        let sheets = levels.into_iter().flat_map(sprite::Level::into_sheets).map(|(ending, image)| {
            let mut path = output.clone().into_os_string();
            path.push(ending);
            Product::Picture(path.into(), Format::Png, image)
        });
        Some(sheets.chain([Product::Text(text)]).collect())
    }))
}
