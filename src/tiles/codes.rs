//! What each code of the tile tools means, for `grfc explain`. Those that a build raises too are in `lint`.

use crate::diagnostics::Severity::{self, Error, Warning};

#[rustfmt::skip]
pub static CODES: &[(&str, Severity, &str)] = &[
    ("ambiguous-sub-palette", Warning, "Several sub-palettes fit a tile and would number its colours differently. The first is used."),
    ("avoided-colour", Warning, "Pixels have exactly an animated or a company colour, and get the nearest plain one. `--animated` and `--company` keep them."),
    ("bad-cell", Error, "A cell of a map is not a tile's number followed by the marks that a cell can have."),
    ("bad-header", Error, "A PPF or .nes file lacks its header, the header is faulty or promises no tiles, or a file that is named as CHR is something else."),
    ("bad-scene", Error, "A scene is not TOML, has a key that means nothing there, or has a value that its key does not take."),
    ("bad-sidecar", Error, "The JSON file that describes a tile bank is faulty."),
    ("changed-colour", Warning, "A sheet that is repaired has pixels in none of the game's colours. They get the nearest."),
    ("empty-map", Error, "A map has no cells."),
    ("empty-mask", Warning, "A mask or a hue marks no pixel of the render, so nothing takes that company colour."),
    ("extra-colour", Error, "A tile or a picture has more colours than its format holds, or one that is not among those given."),
    ("guessed-colours", Warning, "Nothing says which index each of a picture's colours has, so they are numbered from dark to light. `--colours` gives the order."),
    ("long-file", Error, "A file of tiles is larger than the limit of 16 MiB."),
    ("merged-colours", Warning, "Two colours of a picture are nearest to the same colour of the NES, and will look alike."),
    ("missing-file", Error, "An input, or a file that a scene names, cannot be read."),
    ("mixed-backdrop", Error, "The sub-palettes of a palette picture start with different colours. The NES has one backdrop for all."),
    ("no-boxes", Error, "A sheet has no blue or transparent boxes, or falls into far more pieces than a sheet has."),
    ("no-pattern", Error, "A part of a level's picture is not among its patterns, in any sub-palette."),
    ("no-sub-palette", Error, "No one sub-palette has all the colours of a tile, or there is no room for one that does."),
    ("not-text", Error, "A scene, a map or a bank's JSON file is not UTF-8 text."),
    ("picture-size", Error, "A picture is too large, or does not have the size or the whole number of tiles that the command needs."),
    ("ragged-map", Error, "The rows of a map have different numbers of cells."),
    ("short-file", Error, "A file ends within a tile, or before all that it should hold."),
    ("tile-clash", Warning, "Both tables of a merge draw on the same tile. That of the first is kept."),
    ("too-many-sprites", Warning, "A picture takes more sprites than the NES shows at a time."),
    ("too-many-tiles", Error, "There are more different tiles than the output has room for."),
    ("uneven-block", Error, "A block of a level's picture that must be of one colour has several."),
    ("unsafe-black", Warning, "Black has become the NES's colour $0D, which upsets some televisions. `--safe-black` writes $0F instead."),
    ("wrong-length", Error, "A nametable, a list of sprites or a palette of the NES does not have a length that such a file can have."),
];
