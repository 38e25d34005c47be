//! The files in which paint programs keep a palette.

use super::Colour;

/// The 256 colours of a Paint Shop Pro or GIMP palette, or of 768 raw bytes. The contents tell which.
pub fn read_palette_file(file: &[u8]) -> Option<Vec<Colour>> {
    let colours: Vec<Colour> = if file.starts_with(b"JASC-PAL") || file.starts_with(b"GIMP Palette") {
        let colour = |line: &str| {
            let mut numbers = line.split_whitespace().map(|number| number.parse().ok());
            Some([numbers.next()??, numbers.next()??, numbers.next()??])
        };
        // No line of either header starts with three numbers.
        String::from_utf8_lossy(file).lines().filter_map(colour).collect()
    } else {
        file.as_chunks().0.iter().take(256).copied().collect()
    };
    (colours.len() == 256).then_some(colours)
}
