//! Generated projects that each grow along one axis.

use grfc::image::{Format, Image, Layout, Palette};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const HEADER: &str =
    r#"grf { grfid: "BE\01\01"; name: string(STR_0); desc: string(STR_0); version: 1; min_compatible_version: 1; }"#;

/// Writes the other files that a project needs, and gives its source.
pub type Generator = fn(&Path, usize) -> String;

/// A new folder with the source `bench.nml`.
pub fn project(generate: Generator, size: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("lang")).unwrap();
    write("lang/english.lng", "##grflangid 0x01\nSTR_0 :Benchmark\n");
    write("grfc.toml", "[target.bench]\nsource = \"bench.nml\"\n");
    write("bench.nml", &format!("{HEADER}\n{}", generate(folder.path(), size)));
    folder
}

fn repeated(count: usize, each: impl FnMut(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn train(graphics: &str) -> String {
    format!("item(FEAT_TRAINS) {{ graphics {{ {graphics}; }} }}\n")
}

pub fn items(_: &Path, count: usize) -> String {
    repeated(count, |n| {
        let properties = format!("name: string(STR_0); speed: {} km/h; power: {n} hp; weight: 80 ton;", n % 300);
        format!(
            "item(FEAT_TRAINS, engine_{n}) {{ property {{ {properties} }} graphics {{ cost_factor: {}; }} }}\n",
            n % 200
        )
    })
}

pub fn switches(_: &Path, count: usize) -> String {
    let each = |n: usize| {
        let next = n.checked_sub(1).map_or("CB_FAILED".to_owned(), |before| format!("step_{before}"));
        format!(
            "switch(FEAT_TRAINS, SELF, step_{n}, build_year + age_in_days / 365 > {n}) {{ 1: return {}; {next}; }}\n",
            n % 999
        )
    };
    repeated(count, each) + &train(&format!("power: step_{}", count - 1))
}

/// The file has room for 255 ranges, so the others repeat these.
pub fn ranges(_: &Path, count: usize) -> String {
    let ranges = repeated(count, |n| format!("{}: return {};\n", n % 250 * 2, n % 999));
    format!("switch(FEAT_TRAINS, SELF, wide, build_year) {{ {ranges} }}\n") + &train("power: wide")
}

/// Runs of a few colours with gaps between, like drawn art.
fn draw(path: &Path, side: u32, seed: usize) {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let runs = std::iter::repeat_with(|| {
        std::iter::repeat_n(random.u8(16..28) * u8::from(random.u8(..4) > 0), random.usize(1..9))
    });
    let pixels = runs.flatten().take((side * side) as usize).collect();
    let image =
        Image { width: side, height: side, layout: Layout::Indexed, palette: Palette::Dos.colours().to_vec(), pixels };
    fs::write(path, image.encode(Format::Png).unwrap()).unwrap();
}

fn views(number: usize, sheet: &str, x: usize, y: usize) -> String {
    format!("spriteset(views_{number}, \"{sheet}\") {{ row({x}, {y}) }}\n") + &train(&format!("views_{number}"))
}

fn row() -> String {
    format!("template row(x, y) {{ {} }}\n", repeated(8, |n| format!("[x + {}, y, 24, 16, -12, -8]", n * 25)))
}

pub fn sprites(folder: &Path, count: usize) -> String {
    draw(&folder.join("sheet.png"), 512, 0);
    row() + &repeated(count / 8, |n| views(n, "sheet.png", n % 100, n / 100))
}

pub fn sheets(folder: &Path, count: usize) -> String {
    let each = |n| {
        draw(&folder.join(format!("{n}.png")), 256, n);
        views(n, &format!("{n}.png"), 0, 240)
    };
    row() + &repeated(count, each)
}

pub fn texts(folder: &Path, strings: usize, languages: usize) -> String {
    for language in 1..=languages {
        let lines =
            repeated(strings, |n| format!("STR_{n} :{{ORANGE}}Text {n} in language {language}{{}}{{BLACK}}and more\n"));
        let name = if language == 1 { "english".to_owned() } else { language.to_string() };
        fs::write(folder.join(format!("lang/{name}.lng")), format!("##grflangid {language:#04x}\n{lines}")).unwrap();
    }
    repeated(strings, |n| format!("item(FEAT_TRAINS) {{ property {{ name: string(STR_{n}); }} }}\n"))
}

pub fn town_names(_: &Path, count: usize) -> String {
    format!(
        "town_names {{ styles: string(STR_0); {{ {} }} }}",
        repeated(count, |n| format!("text(\"Town {n}\", {}),\n", n % 9 + 1))
    )
}

pub fn pixels(folder: &Path, count: usize) -> String {
    draw(&folder.join("sheet.png"), count.isqrt() as u32, 0);
    "replace(1, \"sheet.png\") { [0, 0] }".to_owned()
}

/// Each switch has a warning with a fix.
pub fn fixable(_: &Path, count: usize) -> String {
    repeated(count, |n| format!("/* é 列車 */ switch(FEAT_TRAINS, SELF, sound_{n}, 1) {{\nreturn SOUND_TRAIN;\n}}\n"))
}

pub fn one_line(folder: &Path, count: usize) -> String {
    fixable(folder, count).replace('\n', " ")
}

/// All warnings are in one argument of a macro, between the uses of another.
pub fn in_macro(folder: &Path, count: usize) -> String {
    let switches = fixable(folder, count).replace("SOUND_TRAIN", "SOUND_TRAIN + ONE + ONE + ONE");
    format!("#define ONE 1\n#define ALL(text) text\nALL({switches})")
}

/// A folder of small sheets named `sheet_N.png`, and a source that calls them `stem_N.png`.
pub fn misnamed(folder: &Path, count: usize, stem: &str) -> String {
    let each = |n| {
        draw(&folder.join(format!("sheet_{n}.png")), 4, n);
        format!("replace(1, \"{stem}_{n}.png\") {{ [0, 0] }}\n")
    };
    repeated(count, each)
}

const FOR_SALE: &str = "name: string(STR_0); climates_available: ALL_CLIMATES; introduction_date: date(1900, 1, 1);";

/// Trains that are for sale. All are drawn by the same switches, which choose among more pictures as the set grows.
pub fn fleet(folder: &Path, count: usize) -> String {
    draw(&folder.join("sheet.png"), 512, 0);
    let livery = |n: usize| {
        let older = n.checked_sub(1).map_or("views_0".to_owned(), |before| format!("livery_{before}"));
        format!("spriteset(views_{n}, \"sheet.png\") {{ row({}, {}) }}\n", n % 100, n / 100)
            + &format!("switch(FEAT_TRAINS, SELF, livery_{n}, cargo_subtype) {{ 0: views_{n}; {older}; }}\n")
    };
    let last = count / 20;
    let engine =
        |n| format!("item(FEAT_TRAINS, engine_{n}) {{ property {{ {FOR_SALE} }} graphics {{ livery_{last}; }} }}\n");
    row() + &repeated(last + 1, livery) + &repeated(count, engine)
}

pub fn table(folder: &Path, count: usize) -> String {
    let rows = repeated(count, |n| format!("engine_{n},{n},{}\n", n % 300));
    fs::write(folder.join("stock.csv"), format!("Id,Power,Speed\n{rows}")).unwrap();
    let properties = format!("{FOR_SALE} power: row.power hp; speed: row.speed km/h;");
    format!("#for row in \"stock.csv\"\nitem(FEAT_TRAINS, row.id) {{ property {{ {properties} }} }}\n#endfor\n")
}
