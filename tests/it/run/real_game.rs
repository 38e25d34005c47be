//! The model against OpenTTD 15: from its recorded answers, and on request from the game itself.
//!
//! `OPENTTD=path/to/openttd cargo test real_game -- --ignored` asks the game again, which needs a base set of graphics.
//! With `RECORD=1` it stores the answers, and `SEEDS=0..4` gives it other files of 250 random programs.

use super::programs::programs;
use super::repository;
use crate::folder::Folder;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const RECORDED_PROGRAMS: u32 = 60;

/// A game to compare in: its name, what it loads, its climate and its year.
type Case = (&'static str, &'static [&'static str], &'static str, u32);

const CASES: [Case; 6] = [
    ("plain-toyland", &[], "toyland", 2100),
    ("plain-tropic", &[], "tropic", 1960),
    ("samples", &["train", "road-vehicle", "industry", "rail-type"], "temperate", 2100),
    ("samples-arctic", &["train", "road-vehicle", "industry"], "arctic", 1942),
    ("awkward", &["awkward"], "temperate", 1990),
    ("programs", &["programs"], "temperate", 2100),
];

/// A folder with each NewGRF of a case under its name. A case without any gets one that does nothing.
fn prepared(files: &[&str], programs_text: &str, options: &str) -> (Folder, Vec<String>) {
    let folder = Folder::new();
    let files = if files.is_empty() { &["town-names"] } else { files };
    folder.write("programs.nfo", programs_text);
    for &name in files {
        let source = match name {
            "programs" => folder.path("programs.nfo"),
            "awkward" => repository("tests/it/run/awkward"),
            sample => repository(&format!("samples/{sample}")),
        };
        let built = folder.command(&format!("build --allow all {options} -o {name}.grf")).arg(source).output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    }
    (folder, files.iter().map(|name| format!("{name}.grf")).collect())
}

fn ask_the_game(folder: &Folder, files: &[String], climate: &str, year: u32) -> Vec<Value> {
    let mut settings = format!(
        "[version]\nini_version = 2\n[game_creation]\nlandscape = {climate}\nstarting_year = {year}\nmap_x = 6\nmap_y = 6\n\
         [difficulty]\nterrain_type = 0\nindustry_density = 0\n[construction]\ncommand_pause_level = 3\n\
         [vehicle]\nplane_speed = 1\nnever_expire_vehicles = true\nmax_train_length = 64\n\
         [script]\nscript_max_opcode_till_suspend = 250000\n[gui]\nautosave = off\n[game_scripts]\nReporter =\n[newgrf]\n"
    );
    for file in files {
        folder.write(&format!("newgrf/{file}"), folder.read(file));
        settings += &format!("{file} =\n");
    }
    for name in ["info.nut", "main.nut"] {
        folder.write(
            &format!("game/reporter/{name}"),
            std::fs::read(repository("tests/it/run/script").join(name)).unwrap(),
        );
    }
    // A game without a window has no company, unless a computer player starts one.
    folder.write("openttd.cfg", settings).write("scripts/game_start.scr", "start_ai\n");
    let mut game = Command::new(std::env::var("OPENTTD").unwrap_or("openttd".to_owned()));
    game.args("-x -g -G 1 -d script=2 -s null -m null -v null:ticks=2000000 -c".split(' '))
        .arg(folder.path("openttd.cfg"));
    let mut game =
        game.current_dir(folder.path("")).env("HOME", folder.path("")).stderr(Stdio::piped()).spawn().unwrap();
    let (mut rows, mut others) = (Vec::<Value>::new(), String::new());
    let is_whole = BufReader::new(game.stderr.take().unwrap()).lines().map_while(Result::ok).any(|line| {
        match line.split_once("ROW ") {
            Some((_, row)) => rows.push(serde_json::from_str(row).unwrap()),
            None => others += &format!("{line}\n"),
        }
        rows.pop_if(|row| row["kind"] == "end").is_some()
    });
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(is_whole, "{others}");
    rows
}

#[track_caller]
fn assert_model_has(folder: &Folder, files: &[String], climate: &str, year: u32, wanted: &[Value]) {
    let line = format!("run {} --all --format json --climate {climate} --year {year}", files.join(" --with "));
    let rows: Vec<Value> = serde_json::from_slice(&folder.command(&line).output().unwrap().stdout).unwrap();
    let keys = "kind name label accepts produces speed cargo capacity refits cost running_cost power weight bought_length bought_capacity";
    let lines = |rows: &[Value]| {
        let line = |row: &Value| {
            keys.split(' ').filter_map(|key| Some(format!("{key}={} ", row.get(key)?))).collect::<String>() + "\n"
        };
        let mut lines: Vec<String> = rows.iter().filter(|row| row["kind"] != "missing").map(line).collect();
        lines.sort();
        lines.concat()
    };
    let (game, model) = (lines(wanted), lines(&rows));
    assert!(
        game == model,
        "{line}\n{}",
        similar::TextDiff::from_lines(&game, &model).unified_diff().context_radius(0).header("game", "model")
    );
}

#[test]
fn the_model_gives_what_the_real_game_gave() {
    for (name, files, climate, year) in CASES {
        let recorded = std::fs::read_to_string(repository(&format!("tests/it/run/recorded/{name}.jsonl"))).unwrap();
        let wanted: Vec<Value> = recorded.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for options in ["", "-O"] {
            let (folder, files) = prepared(files, &programs(0, RECORDED_PROGRAMS), options);
            assert_model_has(&folder, &files, climate, year, &wanted);
        }
    }
}

#[test]
#[ignore = "needs OpenTTD 15"]
fn the_real_game_still_gives_it() {
    for (name, files, climate, year) in CASES {
        let (folder, files) = prepared(files, &programs(0, RECORDED_PROGRAMS), "");
        let rows = ask_the_game(&folder, &files, climate, year);
        if std::env::var_os("RECORD").is_some() {
            let text: String = rows.iter().map(|row| format!("{row}\n")).collect();
            std::fs::write(repository(&format!("tests/it/run/recorded/{name}.jsonl")), text).unwrap();
        }
        assert_model_has(&folder, &files, climate, year, &rows);
    }
}

#[test]
#[ignore = "needs OpenTTD 15"]
fn a_thousand_random_programs_give_the_same_in_the_real_game() {
    for seed in crate::seeds::seeds(1..5) {
        let (folder, files) = prepared(&["programs"], &programs(seed, 250), "");
        let (climate, year) =
            (["temperate", "arctic", "tropic", "toyland"][seed as usize % 4], 1950 + 37 * (seed as u32 % 6));
        let rows = ask_the_game(&folder, &files, climate, year);
        let count = rows
            .iter()
            .filter(|row| row["name"].as_str().is_some_and(|name| name.starts_with('P') && name.contains(':')))
            .count();
        println!("seed {seed}: the game sells {count} of the programs");
        assert_model_has(&folder, &files, climate, year, &rows);
        let (optimised, _) = prepared(&["programs"], &programs(seed, 250), "-O");
        assert!(ask_the_game(&optimised, &files, climate, year) == rows, "seed {seed} differs under -O");
    }
}
