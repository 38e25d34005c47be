//! Writes sprites as a template of NML.

use super::offsets::Sprite;
use std::fmt::Write;
use std::path::Path;

/// A name for NML, after a file's. `is_name` tells a word that can be one from a keyword or a number.
pub fn name_after(file: &Path, is_name: impl Fn(&str) -> bool) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name: String = stem.chars().map(|next| if next.is_ascii_alphanumeric() { next } else { '_' }).collect();
    if is_name(&name) { name } else { format!("sheet_{name}") }
}

/// With 0 for `x` and `y`, the sprites are where they were found.
pub fn text(name: &str, sprites: &[Sprite]) -> String {
    let numbers = |Sprite { rect, offset, .. }: &Sprite| {
        [
            rect.left.into(),
            rect.top.into(),
            rect.width().into(),
            rect.height().into(),
            offset.0.into(),
            i64::from(offset.1),
        ]
        .map(|number| number.to_string())
    };
    let rows: Vec<[String; 6]> = sprites.iter().map(numbers).collect();
    let widths: [usize; 6] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut text = format!("template {name}(x, y) {{\n    // left, top, width, height, x offset, y offset\n");
    for (row, sprite) in rows.iter().zip(sprites) {
        let [left, top, rest @ ..]: [String; 6] = std::array::from_fn(|at| format!("{:>1$}", row[at], widths[at]));
        let _ = writeln!(text, "    [x + {left}, y + {top}, {}] // {}", rest.join(", "), sprite.comment);
    }
    text + "}\n"
}
