//! `#for`, its tables and `#string`, through the real program.

mod faults;
pub mod files;
mod loops;
mod strings;

use crate::folder::Folder;

const HEADER: &str = "grf { grfid: \"TB\\01\\01\"; name: string(STR_SET); desc: string(STR_SET); version: 1; min_compatible_version: 1; }\n";

/// A folder with `a.nml` and one table.
fn with_table(source: &str, name: &str, table: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("a.nml", source).write(name, table);
    folder
}

/// The same for a whole NewGRF, whose table is `t.csv`.
fn project(body: &str, table: &str) -> Folder {
    let folder = with_table(&format!("{HEADER}{body}"), "t.csv", table);
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_SET :A set");
    folder
}

/// What the preprocessor makes of `a.nml`, with ` / ` between its lines; or else its messages.
fn expanded(folder: &Folder) -> String {
    let (status, text) = folder.run("build -E a.nml");
    if status != 0 {
        return text;
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# "));
    lines.collect::<Vec<_>>().join(" / ")
}
