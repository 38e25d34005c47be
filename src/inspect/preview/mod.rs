//! One self-contained web page that shows a .grf's settings, items and sprites.
//!
//! All that comes from the file goes into the page as JSON, and the script only ever sets it as an element's text.

mod pixels;

use super::dump::{Dump, Entry, Setting};
use crate::graph::Header;
use crate::grf::actions::Raw;
use crate::grf::read::{Content, Grf, ReadError};
use crate::image::{Colour, Palette, WINDOWS_TO_DOS};
use crate::spec::COMPANY_COLOURS;
use serde::Serialize;

const PAGE: &str = concat!(include_str!("page.html"), "<style>\n", include_str!("page.css"), "</style>\n");
const SCRIPT: &str = concat!(
    "<script>\n'use strict';\n",
    include_str!("pictures.js"),
    include_str!("widgets.js"),
    include_str!("settings.js"),
    include_str!("page.js"),
    "</script>\n"
);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    name: &'a str,
    description: &'a str,
    facts: Vec<Entry>,
    settings: &'a [Setting],
    items: Vec<Item<'a>>,
    /// The sprite's number, its first picture and how many it has.
    sprites: Vec<[usize; 3]>,
    /// The bitmap, the zoom level and the offsets.
    pictures: Vec<(usize, u8, i16, i16)>,
    bitmaps: &'a [pixels::Bitmap],
    is_windows: bool,
    colours: &'a [Colour],
    windows_to_dos: &'a [u8],
    company_indices: [u8; 2],
    company_colours: &'a [(&'a str, [u8; 8])],
}

#[derive(Serialize)]
struct Item<'a> {
    title: String,
    name: Option<&'a str>,
    properties: Vec<Entry>,
    /// The first sprite number of each set, and the one after its last.
    sets: Vec<[usize; 2]>,
}

/// The page, in parts. `file_name` is its title if the file has no name of its own.
pub fn preview(grf: &Grf, file_name: &str) -> Result<Vec<String>, ReadError> {
    let (dump, pixels) = rayon::join(|| Dump::new(grf), || pixels::gather(grf));
    let (dump, pixels) = (dump?, pixels?);
    let header = Header::read(&Raw::of_file(grf));
    let items = dump.items.iter().map(|item| Item {
        title: item.title(),
        name: item.name.as_deref(),
        properties: dump.properties(item),
        sets: dump.sprite_sets(item).into_iter().map(|set| [set.start, set.end]).collect(),
    });
    let sprites = grf.records.iter().enumerate().filter_map(|(number, record)| match record.content {
        Content::Sprite(pictures) if !pictures.is_empty() => Some([number, pictures.range().start, pictures.len()]),
        _ => None,
    });
    let pictures = grf.pictures.iter().zip(pixels.of_picture);
    let data = Data {
        name: dump.about.name.as_deref().unwrap_or(file_name),
        description: dump.about.description.as_deref().unwrap_or_default(),
        facts: dump.facts(),
        settings: &dump.settings,
        items: items.collect(),
        sprites: sprites.collect(),
        pictures: pictures.map(|(it, bitmap)| (bitmap, it.zoom as u8, it.x_offset, it.y_offset)).collect(),
        bitmaps: &pixels.bitmaps,
        // A base set's palette is named in its .obg file.
        is_windows: header.grfid.is_some() && header.is_windows_palette,
        colours: Palette::Dos.colours(),
        windows_to_dos: &WINDOWS_TO_DOS,
        company_indices: Palette::COMPANY.map(|indices| *indices.start()),
        company_colours: &COMPANY_COLOURS,
    };
    // Without a `<`, no text can end the element that holds it.
    let json = serde_json::to_string(&data).expect("the data are plain").replace('<', "\\u003c");
    let holder =
        |class: &str, text: String| [format!("<script type=text/plain class={class}>"), text, "</script>\n".into()];
    let batches = pixels.batches.into_iter().flat_map(|batch| holder("batch", batch));
    Ok([PAGE.to_owned()].into_iter().chain(holder("data", json)).chain(batches).chain([SCRIPT.to_owned()]).collect())
}
