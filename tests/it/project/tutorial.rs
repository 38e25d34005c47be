//! Follows `docs/tutorial.md`: makes the edits of its `diff` blocks, and runs the commands of its `console` blocks.

use super::{edit, repository};
use crate::folder::Folder;

#[test]
fn the_tutorial_works_as_written() {
    let (folder, mut here) = (Folder::new(), String::new());
    let page = String::from_utf8(repository("docs/tutorial.md")).unwrap().replace('\r', "");
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if kind == "diff" {
            let (file, lines) = body.strip_prefix("--- ").unwrap().split_once('\n').unwrap();
            let without =
                |mark| lines.lines().filter(|line| !line.starts_with(mark)).map(|line| &line[1..]).collect::<Vec<_>>();
            let (file, old, new) = (format!("{here}/{file}"), without('+').join("\n"), without('-').join("\n"));
            if old.is_empty() {
                _ = folder.write(&file, new)
            } else {
                edit(&folder, &file, &old, &new)
            }
            continue;
        }
        assert_eq!(kind, "console");
        for step in format!("\n{body}").split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(name) = line.strip_prefix("cd ") {
                here = name.to_owned();
                continue;
            }
            // The real game's folder is left alone.
            let line = line.strip_prefix("grfc ").unwrap().replace("--install", "--install=game");
            let shown = shown.replace("/home/you/.local/share/openttd/newgrf", "game");
            let output = folder.command(&line).current_dir(folder.path(&here)).output().unwrap();
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap().replace('\\', "/");
            let tidy = |text: &str| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
            assert_eq!(tidy(&said), tidy(&shown), "{line}");
            assert_eq!(output.status.success(), !shown.contains("error"), "{line}");
        }
    }
    let dump = folder.run(&format!("dump {here}/game/{here}.grf")).1;
    assert!(dump.contains("Kestrel") && folder.path(&format!("{here}/releases/{here}-v1.tar")).is_file());
}
