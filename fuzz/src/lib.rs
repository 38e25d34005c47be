//! What the fuzz targets share: a small project in memory, and a build that also draws its diagnostics.

use codespan_reporting::term::termcolor::NoColor;
use grfc::diagnostics::{Diagnostics, render};
use grfc::driver::{self, Input, Options, Progress};
use grfc::source::{Memory, Sources};

/// The train and tile samples, and `bytes` under `name`.
pub fn project(name: &str, bytes: &[u8]) -> Memory {
    // Waking other threads would take longer than the work.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().ok();
    macro_rules! files {
        ($($sample:literal / $name:literal),*) => {
            [$(($name, &include_bytes!(concat!("../../samples/", $sample, "/", $name))[..])),*]
        };
    }
    let samples = files![
        "train" / "train.nml",
        "train" / "train.png",
        "train" / "lang/english.lng",
        "tile-scene" / "scene.toml",
        "tile-scene" / "ground.map",
        "tile-scene" / "world.bank",
        "tile-scene" / "world.bank.json"
    ];
    Memory(samples.into_iter().chain([(name, bytes)]).map(|(name, bytes)| (name.into(), bytes.to_vec())).collect())
}

/// Drawing finds a span that lies outside its file.
pub fn draw(sources: &Sources, diagnostics: &Diagnostics) {
    for diagnostic in diagnostics.0.iter().take(10) {
        render(&mut NoColor::new(std::io::sink()), sources, diagnostic).unwrap();
    }
}

/// Whatever is built must read back.
pub fn build(files: &Memory, entry: &str, options: &Options) {
    let mut compilation = driver::compile(files, Input::Path(entry.into()), options, &Progress::default());
    let is_whole = !compilation.has_errors() && options.expansion != driver::Expansion::Only;
    if let Some(encoded) = is_whole.then(|| compilation.encode(options)).flatten() {
        let mut bytes = Vec::new();
        encoded.write_to(&mut bytes).unwrap();
        grfc::inspect::dump::dump(&bytes).ok();
        compilation.listing(files, options, "copies".as_ref()).ok();
    }
    draw(&compilation.sources, &compilation.diagnostics);
}

/// Every check, and no time spent on compression.
pub fn options() -> Options {
    let mut options = Options::default();
    options.pack(grfc::grf::Effort::Stored);
    options.lint.depth = grfc::lint::Depth::Everything;
    options
}
