//! The blocks that hold sprites, and their templates.

use super::nesting::indent;
use super::sheets::{Look, Variant, arrange};
use crate::grf::read::Content;
use crate::grf::{DOS_ONLY, Depth, Zoom, recolour_table};
use crate::image::{DOS_TO_WINDOWS, Palette, WINDOWS_TO_DOS};
use crate::inspect::recover::Recovery;
use crate::spec::{BIT_DEPTHS, ZOOM_LEVELS};
use std::fmt::Write;
use std::ops::Range;

const USUAL: Variant = (Zoom::Normal, Depth::Paletted);

/// The sprites of a block in one zoom level and depth.
pub struct Listed {
    /// The arguments that name the zoom level, the depth and the files.
    variant: String,
    /// In quotes. It is empty for a block without pictures.
    pub file: String,
    /// From the opening brace on.
    pub body: String,
}

impl Recovery<'_> {
    pub(in crate::inspect::recover) fn sprite_set_text(
        &mut self,
        name: &str,
        records: Range<usize>,
        owner: &str,
    ) -> Option<String> {
        let is_usual = self.sheets.variants(records.clone()).first().is_none_or(|&first| first == USUAL);
        let (first, others) = self.listed(name, records, owner)?;
        let arguments = if is_usual { first.file } else { first.variant };
        let comma = if arguments.is_empty() { "" } else { ", " };
        Some(format!("spriteset({name}{comma}{arguments}) {}{others}", first.body))
    }

    /// For a block that replaces the game's sprites, whose own must be the usual ones. `arguments` gets its file.
    pub(in crate::inspect::recover) fn replacement_text(
        &mut self,
        keyword: &str,
        owner: &str,
        records: Range<usize>,
        arguments: impl FnOnce(&str) -> String,
    ) -> Option<String> {
        let variants = self.sheets.variants(records.clone());
        if variants.first().is_some_and(|&first| first != USUAL) {
            return None;
        }
        let name = if variants.len() > 1 { self.names.unique(owner, "sprites") } else { String::new() };
        let (first, others) = self.listed(&name, records, owner)?;
        let space = if name.is_empty() { "" } else { " " };
        Some(format!("{keyword}{space}{name}({}) {}{others}", arguments(&first.file), first.body))
    }

    /// The first variant of some records, and an `alternative_sprites` block for each other. `None` if NML cannot say them.
    fn listed(&mut self, name: &str, records: Range<usize>, owner: &str) -> Option<(Listed, String)> {
        let mut variants = self.sheets.variants(records.clone());
        variants.extend(variants.is_empty().then_some(USUAL));
        for record in records.clone() {
            let pictures = || self.sheets.pictures(record).map(|picture| picture.1);
            let is_plain = match self.sheets.grf.records[record].content {
                Content::Pseudo([_, _, ..]) => variants.len() == 1 && self.recolouring(record).is_some(),
                Content::Pseudo(_) => true,
                Content::Sound { .. } => false,
                // NML drops the alternatives of a sprite that is empty in its first variant.
                Content::Sprite(_) => {
                    pictures().next().is_none()
                        || self.sheets.picture(record, variants[0]).is_some() && pictures().all(|it| !it.right_to_left)
                }
            };
            is_plain.then_some(())?;
        }
        let (first, mut others) = (self.in_variant(records.clone(), variants[0], owner), String::new());
        for &variant in &variants[1..] {
            let Listed { variant, body, .. } = self.in_variant(records.clone(), variant, owner);
            let _ = write!(others, "alternative_sprites({name}, {variant}) {body}");
        }
        Some((first, others))
    }

    fn in_variant(&mut self, records: Range<usize>, variant @ (zoom, depth): Variant, owner: &str) -> Listed {
        let looks = self.sheets.looks(records.clone(), variant);
        let pictures: Vec<_> = records.map(|record| Some(self.sheets.picture(record, variant)?.0)).collect();
        let row = pictures.iter().any(Option::is_some).then(|| self.sheets.place(&pictures, &looks, depth, owner));
        let quoted = |sheet: usize| format!("\"{}\"", self.sheets.all[sheet].name);
        let file = row.map_or(String::new(), |row| quoted(row.sheet));
        let mask = row.and_then(|row| row.mask).map_or(String::new(), |mask| format!(", {}", quoted(mask)));
        let variant = format!("{}, {}, {file}{mask}", ZOOM_LEVELS[zoom as usize].0, BIT_DEPTHS[depth as usize].0);
        let body = match (row, self.sheets.arrangements.get(&looks).filter(|known| known.0 > 1 && looks.len() > 1)) {
            (Some(row), Some((_, name))) => {
                let name = name.clone().unwrap_or_else(|| self.template(&looks, owner));
                format!("{{ {name}({}, {}) }}\n", row.x, row.y)
            }
            _ => self.sprite_list(&looks, Some(row.map_or([0; 2], |row| [row.x, row.y]))),
        };
        Listed { variant, file, body }
    }

    fn template(&mut self, looks: &[Look], owner: &str) -> String {
        let name = self.names.unique(&format!("{owner}_template"), "sprites");
        let (gap, body) = (if self.sheets.templates.is_empty() { "" } else { "\n" }, self.sprite_list(looks, None));
        let _ = write!(self.sheets.templates, "{gap}template {name}(x, y) {body}");
        self.sheets.arrangements.entry(looks.to_vec()).or_default().1 = Some(name.clone());
        name
    }

    /// Without a place for the first sprite, that is at `x` and `y`.
    fn sprite_list(&self, looks: &[Look], start: Option<[u32; 2]>) -> String {
        let any_mask = looks.iter().any(|look| matches!(look, Look::Picture { has_mask: true, .. }));
        let mut lines = String::new();
        for (look, place) in looks.iter().zip(arrange(looks).0) {
            let Look::Picture { size: [width, height], offsets: [left, top], no_crop, has_mask } = *look else {
                let table = if let &Look::Recolour(record) = look { self.recolouring(record) } else { None };
                lines.push_str(table.as_deref().unwrap_or("[]\n"));
                continue;
            };
            lines.push('[');
            for (axis, name) in ["x", "y"].into_iter().enumerate() {
                let _ = match (start, place[axis]) {
                    (Some(start), offset) => write!(lines, "{}, ", start[axis] + offset),
                    (None, 0) => write!(lines, "{name}, "),
                    (None, offset) => write!(lines, "{name} + {offset}, "),
                };
            }
            let (flags, mask) =
                (if no_crop { ", NOCROP" } else { "" }, if any_mask && !has_mask { ", []" } else { "" });
            let _ = writeln!(lines, "{width}, {height}, {left}, {top}{flags}{mask}]");
        }
        if lines.trim_end().contains('\n') {
            let mut body = "{\n".to_owned();
            indent(&mut body, &lines, 1);
            return body + "}\n";
        }
        format!("{{ {} }}\n", lines.trim_end())
    }

    /// NML has the colours of the DOS palette, whichever the file has. `None` if it cannot say the table.
    fn recolouring(&self, record: usize) -> Option<String> {
        let Content::Pseudo([0, table @ ..]) = self.sheets.grf.records[record].content else { return None };
        let table: &[u8; 256] = table.try_into().ok()?;
        let colour = |from: u8| match self.sheets.palette {
            Palette::Dos => table[usize::from(from)],
            Palette::Windows if DOS_ONLY.contains(&from.into()) => from,
            // A colour that the Windows palette lacks shares its index there with another.
            Palette::Windows => match DOS_TO_WINDOWS[usize::from(from)] {
                index if table[usize::from(index)] == index || WINDOWS_TO_DOS[usize::from(index)] != from => from,
                index => WINDOWS_TO_DOS[usize::from(table[usize::from(index)])],
            },
        };
        let colours = Vec::from_iter((0..=u8::MAX).map(colour));
        (recolour_table(&colours, Some(self.sheets.palette))[1..] == *table).then_some(())?;
        let changes: Vec<(u8, u8)> = (0..=u8::MAX).zip(colours).filter(|(from, to)| from != to).collect();
        let follows = |one: &(u8, u8), next: &(u8, u8)| (next.0 - one.0, next.1.checked_sub(one.1)) == (1, Some(1));
        let mut text = "recolour_sprite {\n".to_owned();
        for run in changes.chunk_by(follows) {
            let _ = match (run[0], run[run.len() - 1]) {
                ((from, to), _) if run.len() == 1 => writeln!(text, "    0x{from:02X}: 0x{to:02X};"),
                ((from, to), (last, end)) => writeln!(text, "    0x{from:02X}..0x{last:02X}: 0x{to:02X}..0x{end:02X};"),
            };
        }
        Some(if changes.is_empty() { "recolour_sprite {}\n".to_owned() } else { text + "}\n" })
    }
}
