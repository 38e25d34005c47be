//! Layered files as the sheets of a NewGRF.

use super::layered_files::{HOUSE_PSD, HOUSE_XCF, with_gimps_files};
use super::*;
use grfc::driver::{self, Input, Options, Progress};
use grfc::image::Palette;
use grfc::source::{FileSystem, Memory};
use insta::assert_snapshot;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const BOX: &str = "{ [2, 2, 66, 16, 0, 0] }";

/// Two 8bpp sprites, of which the second also has 32bpp and a mask.
fn source(plain: &str, snowy: &str, colours: &str, mask: &str) -> String {
    format!(
        "replace(3981, \"{plain}\") {BOX}\nreplace snowy(3982, \"{snowy}\") {BOX}\n\
         alternative_sprites(snowy, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, \"{colours}\", \"{mask}\") {BOX}\n"
    )
}

fn built(folder: &Folder, name: &str, source: &str) -> Vec<u8> {
    let (status, said) = folder.write(name, source).run(&format!("build {name} -o out.grf"));
    assert_eq!(status, 0, "{said}");
    folder.read("out.grf")
}

#[test]
fn a_layered_file_gives_the_same_newgrf_as_its_exports() {
    let folder = with_gimps_files();
    folder.quietly("tiles flatten house.psd#+snow -o colours.png");
    folder.quietly("tiles flatten house.xcf#walls -o mask.png");
    let wanted = built(&folder, "a.nml", &source("house.png", "house-snow.png", "colours.png", "mask.png"));
    let from_gimp = source("house.xcf", "house.xcf#+snow", "house.psd#+snow", "house.xcf#walls");
    assert_eq!(built(&folder, "a.nml", &from_gimp), wanted);
    // One choice of a file in full colour serves both depths.
    let from_photoshop = from_gimp.replace("xcf", "psd");
    assert_eq!(built(&folder, "a.nml", &from_photoshop), wanted);

    folder.quietly("nmlc --quiet a.nml --nfo a.nfo --grf a.grf -M --MF a.dep");
    assert_eq!(folder.text("a.dep"), "a.grf: house.psd\n");
    assert!(!folder.text("a.nfo").contains("psd"));
    assert_eq!(built(&folder, "a.nfo", &folder.text("a.nfo")), folder.read("a.grf"));
}

#[test]
fn nfo_names_layers_too_and_finds_them_beside_itself() {
    let folder = with_gimps_files();
    folder.write("art/House.XCF", HOUSE_XCF);
    let nfo = |path: &str| {
        format!(
            "// Automatically generated\n// (Info version 32)\n-1 * 0 00 00 00 00\n-1 * 0 0A 01 01 8D 0F\n-1 {path} 8bpp 2 2 66 16 0 0 normal\n"
        )
    };
    let wanted = built(&folder, "a.nfo", &nfo("house-snow.png"));
    assert_eq!(built(&folder, "art/a.nfo", &nfo("House.XCF#+house/snow,-guides%2C%20old")), wanted);
}

#[test]
fn mistakes_name_the_file_and_a_layered_file_is_never_replaced() {
    let folder = with_gimps_files();
    let sheets = ["house.xcf#snov", "modes.xcf", "modes.xcf#+glow", "gone.psd#snow", "House.psd#house/roof"];
    folder.write("a.nml", sheets.map(|sheet| format!("replace(3981, \"{sheet}\") {BOX}\n")).concat());
    assert_snapshot!(folder.run("build a.nml --allow all --warn path-case").1);

    folder.write("a.nml", source("house.xcf", "house.xcf", "house.psd", "house.xcf")).write("drawing", HOUSE_XCF);
    for line in [
        "build a.nml -o house.xcf",
        "build a.nml -o modes.xcf",
        "build a.nml -o drawing",
        "tiles bank pack house.psd#roof -o modes.xcf",
    ] {
        assert_ne!(folder.run(line).0, 0, "{line}");
    }
    assert_eq!([folder.read("house.xcf"), folder.read("drawing")], [HOUSE_XCF; 2]);
}

/// Notes each file that is read, as `--watch` does.
struct Noted(Memory, Mutex<Vec<PathBuf>>);

impl FileSystem for Noted {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.1.lock().unwrap().push(path.to_owned());
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> std::io::Result<Vec<std::ffi::OsString>> {
        self.0.list(folder)
    }
}

#[test]
fn a_file_is_read_once_under_its_own_name_however_many_choices_use_it() {
    let windows = paletted(Palette::Windows.colours(), drawn(70, 20, |_, _| [20])).encode(Format::Png).unwrap();
    let text = source("art\\\\house.xcf#house/roof", "art/house.xcf#+snow", "house.psd#-roof", "house.psd#walls")
        + &source("windows.png", "./art/house.xcf", "house.psd", "house.psd").replace("snowy", "other");
    let files =
        [("a.nml", text.as_bytes()), ("art/house.xcf", HOUSE_XCF), ("house.psd", HOUSE_PSD), ("windows.png", &windows)];
    let files = Noted(Memory(files.map(|(name, bytes)| (name.into(), bytes.to_vec())).into()), Mutex::default());
    let compilation = driver::compile(&files, Input::Path("a.nml".into()), &Options::default(), &Progress::default());
    assert!(!compilation.has_errors(), "{:?}", compilation.diagnostics);
    assert_eq!(compilation.pictures.palette(), Some(Palette::Dos));
    let mut read = files.1.into_inner().unwrap();
    read.retain(|path| path.to_string_lossy().contains("house"));
    read.sort();
    assert_eq!(read, ["art/house.xcf", "house.psd"].map(PathBuf::from));
}
