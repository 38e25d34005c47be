//! Images, the sprite codec, the containers and NFO. NFO is the shortest way to say which pictures are wanted.

mod codec;
mod commands;
mod containers;
mod decompiling;
mod images;
mod listing;
mod nfo;
mod pictures;

use codespan_reporting::term::termcolor::NoColor;
use grfc::diagnostics::{Diagnostics, render};
use grfc::grf::read::{Content, Grf};
use grfc::grf::{Dialect, PictureOptions, Pictures, WriteOptions};
use grfc::image::{Format, Image, Layout, Palette};
use grfc::nfo::Document;
use grfc::source::{Memory, Sources};
use std::fmt::Write;

fn indexed(palette: Palette, width: u32, pixels: &[u8]) -> Image {
    let height = pixels.len() as u32 / width;
    Image { width, height, layout: Layout::Indexed, palette: palette.colours().to_vec(), pixels: pixels.to_vec() }
}

fn coloured(layout: Layout, width: u32, pixels: &[u8]) -> Image {
    let height = (pixels.len() / layout.pixel_size()) as u32 / width;
    Image { width, height, layout, palette: Vec::new(), pixels: pixels.to_vec() }
}

/// Ordinary colours, with about half of the pixels invisible.
fn noise(seed: u64, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let runs = std::iter::repeat_with(|| vec![random.u8(10..30) * u8::from(random.bool()); random.usize(1..24)]);
    runs.flatten().take(count).collect()
}

fn shown(sources: &Sources, diagnostics: &Diagnostics) -> String {
    let mut out = NoColor::new(Vec::new());
    diagnostics.0.iter().for_each(|diagnostic| render(&mut out, sources, diagnostic).unwrap());
    String::from_utf8(out.into_inner()).unwrap()
}

#[derive(Clone, Default)]
struct Project {
    files: Memory,
    /// Treat pictures as NML does.
    nml: bool,
    pictures: PictureOptions,
    write: WriteOptions,
}

struct Built {
    file: Vec<u8>,
    document: Document,
    pictures: Pictures,
    diagnostics: String,
}

impl Project {
    fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Project {
        self.files.0.insert(path.into(), bytes.into());
        self
    }

    fn image(self, path: &str, image: Image) -> Project {
        self.file(path, image.encode(Format::from_ending(&path[path.len() - 3..]).unwrap()).unwrap())
    }

    fn build(&self, nfo: impl AsRef<[u8]>) -> Built {
        self.build_changed(nfo, |_| {})
    }

    /// `change` adds what NFO cannot say.
    fn build_changed(&self, nfo: impl AsRef<[u8]>, change: impl FnOnce(&mut Document)) -> Built {
        let mut sources = Sources::default();
        let source = sources.add("test.nfo", nfo.as_ref().to_vec()).unwrap();
        let (mut document, mut diagnostics) = grfc::nfo::parse(&sources[source]);
        document.check_counts(&mut diagnostics);
        if self.nml {
            document.art.dialect = Dialect::Nml;
        }
        change(&mut document);
        let (pictures, found) = Pictures::read(&self.files, &document.art, &self.pictures, &|_| {});
        diagnostics.append(found);
        diagnostics.append(grfc::grf::check_recolouring(&document.program, &pictures));
        let (sounds, found) = grfc::grf::Sounds::read(&self.files, &document.program);
        diagnostics.append(found);
        let mut file = Vec::new();
        match grfc::grf::write(&document.program, &document.art, &pictures, &sounds, &self.write) {
            Ok(encoded) if !diagnostics.has_errors() => {
                encoded.write_to(&mut file).unwrap();
                assert_eq!((file.len(), Grf::read(&file).unwrap().checksum()), (encoded.len(), encoded.checksum()));
            }
            Ok(_) => {}
            Err(errors) => diagnostics.append(errors),
        }
        Built { file, document, pictures, diagnostics: shown(&sources, &diagnostics) }
    }
}

impl Built {
    /// All that the file means to the game, a line for each record or picture.
    fn meaning(&self) -> String {
        assert!(!self.file.is_empty(), "{}", self.diagnostics);
        let (grf, mut text, mut pixels) = (Grf::read(&self.file).unwrap(), String::new(), Vec::new());
        for (number, record) in grf.records.iter().enumerate() {
            match record.content {
                Content::Pseudo(bytes) => writeln!(text, "{number}: {bytes:02X?}").unwrap(),
                Content::Sound { name, data } => writeln!(text, "{number}: {} {data:?}", name.escape_ascii()).unwrap(),
                Content::Sprite(pictures) => {
                    for picture in &grf.pictures[pictures] {
                        let shape = grf.unpack(picture, &mut pixels).unwrap();
                        let (zoom, x, y) = (picture.zoom, picture.x_offset, picture.y_offset);
                        let flags = [(picture.no_crop, " nocrop"), (picture.right_to_left, " rtl")];
                        let flags: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
                        writeln!(
                            text,
                            "{number}: {zoom:?} {}x{} at {x},{y}{flags} {pixels:?}",
                            shape.width, shape.height
                        )
                        .unwrap();
                    }
                }
            }
        }
        text
    }
}
