//! Builds generated projects that each grow along one axis, at one and at ten times a size.
//!
//! `cargo bench`, or `cargo bench -- sprites` for one axis. With `NMLC=path/to/nmlc`, nmlc builds the smaller one too.

use grfc::driver::{self, Input, Options, Progress};
use grfc::image::{Format, Image, Layout, Palette};
use grfc::source::Disk;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const HEADER: &str =
    r#"grf { grfid: "BE\01\01"; name: string(STR_0); desc: string(STR_0); version: 1; min_compatible_version: 1; }"#;

/// Writes the other files that a project needs, and gives its source.
type Generator = fn(&Path, usize) -> String;

const AXES: [(&str, usize, Generator); 10] = [
    ("grf block", 1, |_, _| String::new()),
    ("items", 5_000, items),
    ("switches", 20_000, switches),
    ("ranges", 20_000, ranges),
    ("sprites", 20_000, sprites),
    ("sheets", 300, sheets),
    ("strings", 1_000, |folder, count| texts(folder, count, 10)),
    ("languages", 12, |folder, count| texts(folder, 1_000, count)),
    ("town names", 1_600, town_names),
    ("pixels", 1_000_000, pixels),
];

fn repeated(count: usize, each: impl FnMut(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn train(graphics: &str) -> String {
    format!("item(FEAT_TRAINS) {{ graphics {{ {graphics}; }} }}\n")
}

fn items(_: &Path, count: usize) -> String {
    repeated(count, |n| {
        let properties = format!("name: string(STR_0); speed: {} km/h; power: {n} hp; weight: 80 ton;", n % 300);
        format!(
            "item(FEAT_TRAINS, engine_{n}) {{ property {{ {properties} }} graphics {{ cost_factor: {}; }} }}\n",
            n % 200
        )
    })
}

fn switches(_: &Path, count: usize) -> String {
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
fn ranges(_: &Path, count: usize) -> String {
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

fn sprites(folder: &Path, count: usize) -> String {
    draw(&folder.join("sheet.png"), 512, 0);
    row() + &repeated(count / 8, |n| views(n, "sheet.png", n % 100, n / 100))
}

fn sheets(folder: &Path, count: usize) -> String {
    let each = |n| {
        draw(&folder.join(format!("{n}.png")), 256, n);
        views(n, &format!("{n}.png"), 0, 240)
    };
    row() + &repeated(count, each)
}

fn texts(folder: &Path, strings: usize, languages: usize) -> String {
    for language in 1..=languages {
        let lines =
            repeated(strings, |n| format!("STR_{n} :{{ORANGE}}Text {n} in language {language}{{}}{{BLACK}}and more\n"));
        let name = if language == 1 { "english".to_owned() } else { language.to_string() };
        fs::write(folder.join(format!("lang/{name}.lng")), format!("##grflangid {language:#04x}\n{lines}")).unwrap();
    }
    repeated(strings, |n| format!("item(FEAT_TRAINS) {{ property {{ name: string(STR_{n}); }} }}\n"))
}

fn town_names(_: &Path, count: usize) -> String {
    format!(
        "town_names {{ styles: string(STR_0); {{ {} }} }}",
        repeated(count, |n| format!("text(\"Town {n}\", {}),\n", n % 9 + 1))
    )
}

fn pixels(folder: &Path, count: usize) -> String {
    draw(&folder.join("sheet.png"), count.isqrt() as u32, 0);
    "replace(1, \"sheet.png\") { [0, 0] }".to_owned()
}

/// The least of some runs, in milliseconds.
fn time(folder: &Path, program: &str, first_arguments: &[&str], runs: usize) -> f64 {
    let once = |_| {
        let mut command = Command::new(program);
        command
            .args(first_arguments)
            .args(["-n", "-c", "bench.nml"])
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let start = Instant::now();
        assert!(command.status().unwrap().success(), "{program} failed in {}", folder.display());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..runs).map(once).fold(f64::MAX, f64::min)
}

fn peak_megabytes(folder: &Path) -> f32 {
    let (files, options) = (Disk { root: folder.to_owned() }, Options::default());
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage_as_mb();
    driver::compile(&files, Input::Path("bench.nml".into()), &options, &Progress::default()).encode(&options);
    HEAP.peak_usage_as_mb() - before
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!(
        "{:<11}{:>9}{:>9}{:>9}{:>7}{:>9}{:>9}{:>7}{:>10}",
        "axis", "size", "ms", "ms x10", "ratio", "MB", "MB x10", "ratio", "vs nmlc"
    );
    for (axis, size, generate) in AXES.into_iter().filter(|(axis, ..)| axis.contains(&wanted)) {
        let projects = [size, 10 * size].map(|size| {
            let folder = tempfile::tempdir().unwrap();
            fs::create_dir(folder.path().join("lang")).unwrap();
            fs::write(folder.path().join("lang/english.lng"), "##grflangid 0x01\nSTR_0 :Benchmark\n").unwrap();
            fs::write(folder.path().join("bench.nml"), format!("{HEADER}\n{}", generate(folder.path(), size))).unwrap();
            folder
        });
        let [ms, ms_10] =
            projects.each_ref().map(|folder| time(folder.path(), env!("CARGO_BIN_EXE_grfc"), &["nmlc"], 5));
        let [mb, mb_10] = projects.each_ref().map(|folder| peak_megabytes(folder.path()));
        let nmlc = std::env::var("NMLC").map(|nmlc| format!("{:.0}x", time(projects[0].path(), &nmlc, &[], 1) / ms));
        let (growth, swelling) = (ms_10 / ms, mb_10 / mb);
        println!(
            "{axis:<11}{size:>9}{ms:>9.1}{ms_10:>9.1}{growth:>7.1}{mb:>9.1}{mb_10:>9.1}{swelling:>7.1}{:>10}",
            nmlc.unwrap_or_default()
        );
    }
}
