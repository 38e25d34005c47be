//! Runs grfc on generated projects that each grow along one axis, at one and at ten times a size.
//!
//! `cargo bench`, or `cargo bench -- sprites` for one axis. `--tiny` takes a hundredth of each size, to try the axes out.
//! With `NMLC=path/to/nmlc`, nmlc builds the smaller projects of the first table too.

mod editor;
mod projects;

use grfc::driver::{self, Input, Options, Progress};
use grfc::source::Disk;
use projects::{Generator, project};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const GRFC: &str = env!("CARGO_BIN_EXE_grfc");

const BUILDS: [(&str, usize, Generator); 10] = [
    ("grf block", 1, |_, _| String::new()),
    ("items", 5_000, projects::items),
    ("switches", 20_000, projects::switches),
    ("ranges", 20_000, projects::ranges),
    ("sprites", 20_000, projects::sprites),
    ("sheets", 300, projects::sheets),
    ("strings", 1_000, |folder, count| projects::texts(folder, count, 10)),
    ("languages", 12, |folder, count| projects::texts(folder, 1_000, count)),
    ("town names", 1_600, projects::town_names),
    ("pixels", 1_000_000, projects::pixels),
];

/// Does something in a project, and gives the time that counts or else what went wrong.
type Work = fn(&Path) -> Result<Duration, String>;

const LIST_ALL: &str = "check --format short";

const COMMANDS: [(&str, usize, Generator, Work); 18] = [
    ("check --diff", 3_000, projects::fixable, |folder| run(folder, GRFC, "check --diff", 1)),
    ("check --fix", 3_000, projects::fixable, |folder| grfc(folder, "check --fix")),
    ("codeAction", 1_200, projects::fixable, editor::code_actions),
    ("warnings on one line", 2_000, projects::one_line, |folder| grfc(folder, LIST_ALL)),
    ("warnings in a macro", 2_000, projects::in_macro, |folder| grfc(folder, LIST_ALL)),
    (
        "wrong-case files",
        1_000,
        |folder, count| projects::misnamed(folder, count, "Sheet"),
        |folder| grfc(folder, LIST_ALL),
    ),
    (
        "missing files",
        1_000,
        |folder, count| projects::misnamed(folder, count, "gone"),
        |folder| run(folder, GRFC, LIST_ALL, 1),
    ),
    ("run --list", 1_000, projects::fleet, |folder| grfc(folder, "run --list")),
    ("render", 100, projects::fleet, |folder| grfc(folder, "render --base none")),
    ("preview", 1_000, projects::fleet, |folder| grfc(folder, "preview --base none")),
    ("decompile --nml", 500, projects::fleet, |folder| {
        grfc(folder, "build")?;
        grfc(folder, "decompile --nml bench.grf")
    }),
    ("dump", 1_000, projects::fleet, |folder| grfc(folder, "dump bench.nml")),
    ("test --accept", 1_000, projects::fleet, |folder| grfc(folder, "test --accept --allow all")),
    ("diff --run, against -O", 500, projects::fleet, |folder| {
        grfc(folder, "build -o plain.grf")?;
        grfc(folder, "build -O -o optimised.grf")?;
        grfc(folder, "diff --run plain.grf optimised.grf")
    }),
    ("lang status", 1_000, |folder, count| projects::texts(folder, count, 10), |folder| grfc(folder, "lang status")),
    ("#for table", 2_000, projects::table, |folder| grfc(folder, "build")),
    ("build -O, switches", 5_000, projects::switches, |folder| grfc(folder, "build -O")),
    ("build -O, items", 1_000, projects::fleet, |folder| grfc(folder, "build -O")),
];

fn run(folder: &Path, program: &str, line: &str, status: i32) -> Result<Duration, String> {
    let mut command = Command::new(program);
    command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output().map_err(|error| format!("{program}: {error}"))?;
    match output.status.code() == Some(status) {
        true => Ok(start.elapsed()),
        false => Err(format!("`{line}` failed: {}", String::from_utf8_lossy(&output.stderr))),
    }
}

fn grfc(folder: &Path, line: &str) -> Result<Duration, String> {
    run(folder, GRFC, line, 0)
}

/// The least of some runs, in milliseconds.
fn least(runs: usize, once: impl Fn() -> Result<Duration, String>) -> Result<f64, String> {
    (0..runs).try_fold(f64::MAX, |least, _| Ok(least.min(once()?.as_secs_f64() * 1000.0)))
}

fn peak_megabytes(folder: &Path) -> f32 {
    let (files, options) = (Disk { root: folder.to_owned() }, Options::default());
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage_as_mb();
    driver::compile(&files, Input::Path("bench.nml".into()), &options, &Progress::default()).encode(&options);
    HEAP.peak_usage_as_mb() - before
}

fn growth(small: f64, large: f64) -> String {
    format!("{small:>9.1}{large:>9.1}{:>7.1}", large / small)
}

fn build_row(size: usize, generate: Generator) -> Result<String, String> {
    let projects = [size, 10 * size].map(|size| project(generate, size));
    let folders = projects.each_ref().map(|project| project.path());
    let [small, large] = folders.map(|folder| least(5, || grfc(folder, "nmlc -n -c bench.nml")));
    let (small, large) = (small?, large?);
    let [small_heap, large_heap] = folders.map(|folder| peak_megabytes(folder).into());
    let lead = match std::env::var("NMLC") {
        Ok(nmlc) => format!("{:.0}x", least(1, || run(folders[0], &nmlc, "-n -c bench.nml", 0))? / small),
        Err(_) => String::new(),
    };
    Ok(format!("{}{}{lead:>10}", growth(small, large), growth(small_heap, large_heap)))
}

/// Each run gets a new project, since some commands change it.
fn command_row(size: usize, generate: Generator, work: Work) -> Result<String, String> {
    let time = |size| least(3, || work(project(generate, size).path()));
    Ok(growth(time(size)?, time(10 * size)?))
}

fn main() -> ExitCode {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let divisor = if std::env::args().any(|word| word == "--tiny") { 100 } else { 1 };
    let mut status = ExitCode::SUCCESS;
    let mut show = |axis: &str, size: usize, row: &dyn Fn(usize) -> Result<String, String>| {
        if axis.contains(&wanted) {
            let size = size.div_ceil(divisor);
            let row = row(size).inspect_err(|_| status = ExitCode::FAILURE);
            println!("{axis:<21}{size:>9}{}", row.unwrap_or_else(|fault| format!("  {fault}")));
        }
    };
    let times = format!("{:>9}{:>9}{:>9}{:>7}", "size", "ms", "ms x10", "ratio");
    println!("{:<21}{times}{:>9}{:>9}{:>7}{:>10}", "build of", "MB", "MB x10", "ratio", "vs nmlc");
    for (axis, size, generate) in BUILDS {
        show(axis, size, &|size| build_row(size, generate));
    }
    println!("\n{:<21}{times}", "other work");
    for (axis, size, generate, work) in COMMANDS {
        show(axis, size, &|size| command_row(size, generate, work));
    }
    status
}
