//! Shows sprites in a hover, side by side in one small image.

use super::hover::Part;
use crate::diagnostics::counted;
use crate::grf::{Area, Cut, Depth};
use crate::image::{Format, Image, Layout, Palette};
use crate::lsp::analysis::Analysis;
use crate::lsp::target::Cursor;
use crate::nml::model::{BlockKind, Sprite};
use crate::source::Locator;

const MAX_SPRITES: usize = 8;
/// A larger sprite is shown with every second, third or further pixel.
const MAX_SIDE: u32 = 160;
const SPACING: u32 = 4;
/// Editors refuse a much longer hover, so a strip that would be larger gets fewer sprites.
const MAX_BYTES: usize = 60_000;

/// For the name of a sprite set, a sprite's line, or a use of a template.
pub fn at_cursor(cursor: &Cursor, name: Option<&str>) -> Option<Part> {
    cursor.view.readers(cursor.document).find_map(|analysis| {
        let named = name.and_then(|name| of_set(analysis.best(), name)).map(|cuts| (analysis.best(), cuts));
        let (analysis, cuts) = named.or_else(|| Some((analysis, at_place(cursor, analysis)?)))?;
        let pictures: Vec<Image> =
            cuts.iter().take(MAX_SPRITES).filter_map(|cut| cut_out(cursor, analysis, cut)).collect();
        let caption = match cuts[..] {
            [Cut { area: Some(area), x_offset, y_offset, .. }] => {
                format!("{} × {} pixels, drawn at {x_offset}, {y_offset}", area.width, area.height)
            }
            _ => counted(cuts.len(), "sprite"),
        };
        Some(Part::Picture { caption, png: strip(&pictures)? })
    })
}

fn of_set<'a>(analysis: &'a Analysis, name: &str) -> Option<Vec<&'a Cut>> {
    let (model, symbol) = (&analysis.compilation.model, analysis.compilation.tree.names.get(name)?);
    let block = model.blocks.iter().find(|block| block.name.symbol == symbol)?;
    let BlockKind::SpriteSet(list) = block.kind else { return None };
    let sprites = model.sprites[model.sprite_lists[list]].iter();
    Some(
        sprites
            .filter_map(|sprite| if let Sprite::Real(cuts) = *sprite { model.art.cuts[cuts].first() } else { None })
            .collect(),
    )
}

/// A line of a template has a picture for each use, and the first is shown.
fn at_place<'a>(cursor: &Cursor, analysis: &'a Analysis) -> Option<Vec<&'a Cut>> {
    let place = cursor.span_in(analysis)?;
    let (sources, cuts) = (&analysis.compilation.sources, &analysis.compilation.art().cuts);
    let holds_cursor = |span| sources.origin(span).contains(place);
    let first = cuts.iter().find(|cut| holds_cursor(cut.span) || holds_cursor(cut.used_at))?;
    Some(if holds_cursor(first.span) {
        vec![first]
    } else {
        cuts.iter().filter(|cut| cut.used_at == first.used_at).collect()
    })
}

fn cut_out(cursor: &Cursor, analysis: &Analysis, cut: &Cut) -> Option<Image> {
    let files = cursor.view.documents.over(&analysis.unit.root);
    let named = &analysis.compilation.art().sheets[cut.sheet];
    let path = Locator::new(&files).locate(named.file()).0;
    let sheet = analysis.unit.options.sheet_memory.as_ref()?.chosen(&files, &path, named.choice()).ok()?.ok()?;
    let whole = (0, 0, sheet.width, sheet.height);
    let area = cut.area.map_or(whole, |Area { x, y, width, height }| (x, y, width.into(), height.into()));
    let mut picture = shrunk(&sheet, area, MAX_SIDE)?;
    if cut.depth == Depth::Paletted {
        // A layered file in full colour has pure blue where a palette would have index 0.
        let pixels = picture.pixels.as_chunks_mut::<4>().0.iter_mut();
        pixels.filter(|pixel| pixel.starts_with(&Palette::TRANSPARENT)).for_each(|pixel| pixel[3] = 0);
    }
    Some(picture)
}

/// True-colour pictures in one PNG, without their empty margins and as large as there is room for.
pub fn fitted(pictures: &[Image]) -> Option<Vec<u8>> {
    [4 * MAX_SIDE, 2 * MAX_SIDE, MAX_SIDE].into_iter().find_map(|side| {
        let smaller = pictures.iter().filter_map(|whole| shrunk(whole, covered_part(whole)?, side));
        strip(&smaller.collect::<Vec<_>>())
    })
}

/// Left, top, width and height of what is not see-through.
fn covered_part(picture: &Image) -> Option<(u32, u32, u32, u32)> {
    let covered = (0..).zip(picture.pixels.as_chunks::<4>().0).filter(|(_, [.., alpha])| *alpha > 0);
    let (columns, rows): (Vec<u32>, Vec<u32>) = covered.map(|(at, _)| (at % picture.width, at / picture.width)).unzip();
    let (left, top) = (*columns.iter().min()?, *rows.first()?);
    Some((left, top, columns.iter().max()? + 1 - left, rows.last()? + 1 - top))
}

/// A part of an image in true colour, with no side longer than `most`.
fn shrunk(sheet: &Image, (left, top, width, height): (u32, u32, u32, u32), most: u32) -> Option<Image> {
    if left.checked_add(width)? > sheet.width || top.checked_add(height)? > sheet.height {
        return None;
    }
    let step = width.max(height).div_ceil(most).max(1);
    let mut picture = Image::filled(width.div_ceil(step), height.div_ceil(step), Layout::Rgba, 0).ok()?;
    let (columns, size) = (picture.width, sheet.layout.pixel_size());
    for (index, pixel) in (0..).zip(picture.pixels.as_chunks_mut::<4>().0) {
        let (x, y) = (left + index % columns * step, top + index / columns * step);
        let ([red, green, blue], alpha) = match sheet.pixels[y as usize * sheet.stride() + x as usize * size..][..size]
        {
            [red, green, blue, alpha] => ([red, green, blue], alpha),
            [red, green, blue] => ([red, green, blue], 255),
            [index @ 1..=255] => (sheet.palette.get(usize::from(index)).copied().unwrap_or_default(), 255),
            _ => continue,
        };
        *pixel = [red, green, blue, alpha];
    }
    Some(picture)
}

/// As many of the pictures as there is room for, as one PNG.
fn strip(pictures: &[Image]) -> Option<Vec<u8>> {
    let mut strips =
        (1..=pictures.len()).rev().filter_map(|count| side_by_side(&pictures[..count])?.encode(Format::Png).ok());
    strips.find(|file| file.len() <= MAX_BYTES)
}

/// Small sprites are doubled, or there would be little to see.
fn side_by_side(pictures: &[Image]) -> Option<Image> {
    let width = pictures.iter().map(|picture| picture.width + SPACING).sum::<u32>() - SPACING;
    let height = pictures.iter().map(|picture| picture.height).max()?;
    let scale = if width <= 256 && height <= 48 { 2 } else { 1 };
    let mut strip = Image::filled(width * scale, height * scale, Layout::Rgba, 0).ok()?;
    let (stride, mut left) = (strip.stride(), 0);
    for picture in pictures {
        for (y, row) in strip.pixels.chunks_exact_mut(stride).take((picture.height * scale) as usize).enumerate() {
            let from = picture.pixels[y / scale as usize * picture.stride()..][..picture.stride()].as_chunks::<4>().0;
            let wide = from.iter().flat_map(|pixel| std::iter::repeat_n(pixel, scale as usize));
            row.as_chunks_mut::<4>().0[left..].iter_mut().zip(wide).for_each(|(to, from)| *to = *from);
        }
        left += ((picture.width + SPACING) * scale) as usize;
    }
    Some(strip)
}
