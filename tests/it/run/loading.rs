//! Loading: several NewGRFs, the passes, other releases, and files that the game rejects or would hang on.

use super::{nfo, transcript};
use crate::folder::Folder;

/// A train of 100 hp with the id 200, which is sold everywhere.
const TRAIN: &str = "00 00 02 01 FF \\w200 06 0F 0B \\w100";

fn with_files(files: &[(&str, &str, &[&str])]) -> Folder {
    let folder = Folder::new();
    for (name, id, actions) in files {
        folder.write(&format!("{name}.nfo"), nfo(id, actions));
        let (status, said) = folder.run(&format!("build --allow all {name}.nfo"));
        assert_eq!(status, 0, "{said}");
    }
    folder
}

#[test]
fn what_the_game_rejects_is_said_at_its_place() {
    let folder = with_files(&[
        ("property", "TST1", &[TRAIN, "00 00 01 01 00 7A 00"]),
        ("short", "TST1", &["00 00 01 01 00 0B 00"]),
        ("fatal", "TST1", &["0B 01 7F FF \"Mind \" 80 \" and \" 80 00 \"this\" 00", "0B 03 7F 06 \"16\" 00", TRAIN]),
        ("station", "TST1", &["00 04 01 01 00 0C 01"]),
        ("group", "TST1", &[TRAIN, "03 00 01 FF \\w200 00 05 00"]),
        ("badges", "TST1", &[TRAIN, "00 00 01 01 FF \\w200 33 \\w0"]),
    ]);
    insta::assert_snapshot!(transcript(
        &folder,
        &[
            "run property.nfo",
            "run short.grf",
            "run fatal.nfo",
            "run station.nfo",
            "run group.nfo",
            "run badges.nfo --openttd 14.1"
        ]
    ));
}

#[test]
fn newgrfs_see_and_change_each_other() {
    let folder = with_files(&[
        ("base", "BASE", &[TRAIN]),
        // It takes the other's first parameter for the power of the other's train.
        (
            "patch",
            "PTCH",
            &[
                "00 08 01 01 00 11 \"PTCH\" \"BASE\"",
                "0D 00 00 00 FE \"BASE\"",
                "06 00 02 08 FF",
                "00 00 01 01 FF \\w200 0B \\w0",
            ],
        ),
        ("rival", "RIVL", &["0E 01 \"BASE\""]),
        ("shy", "SHY_", &["07 88 04 06 \"BASE\" 01", TRAIN]),
    ]);
    insta::assert_snapshot!(transcript(
        &folder,
        &[
            "run base.grf --params 777 --with patch.grf",
            "run base.grf --with rival.grf",
            "run shy.grf --with base.grf",
            "run shy.grf --after base.grf"
        ]
    ));
}

#[test]
fn a_patch_that_adds_does_so_in_each_pass() {
    let folder = with_files(&[("adds", "TST1", &["06 00 82 0A FF", TRAIN])]);
    assert!(folder.run("run adds.grf --params 5 --item 200 --callback power").1.contains("power = 115 "));
}

#[test]
fn what_would_hang_the_game_is_an_error() {
    // Each procedure calls the one before it three times.
    let calls = (1..40).map(|id| {
        format!("02 00 {id:02X} 81 7E {0:02X} 20 FF 00 7E {0:02X} 20 FF 00 7E {0:02X} 00 FF 00 00 80", id - 1)
    });
    let calls: Vec<String> = ["02 00 00 81 1A 00 01 00 00 80".to_owned()].into_iter().chain(calls).collect();
    let calls: Vec<&str> = calls.iter().map(String::as_str).chain([TRAIN, "03 00 01 FF \\w200 00 27 00"]).collect();
    let endless = format!("0C {}", "00 ".repeat(500));
    let folder = with_files(&[("loop", "TST1", &["10 11", &endless, "09 9A 01 00 00 11"]), ("calls", "TST1", &calls)]);
    insta::assert_snapshot!(transcript(
        &folder,
        &["run loop.nfo", "run calls.grf", "run calls.grf --item 200", "diff --run loop.grf calls.grf"]
    ));
}

#[test]
fn a_damaged_file_is_never_a_panic() {
    let folder = super::awkward();
    assert_eq!(folder.run("build --allow all").0, 0);
    let (whole, mut random) = (folder.read("awkward.grf"), fastrand::Rng::with_seed(1));
    for round in 0..60 {
        let mut damaged = whole.clone();
        (0..=round % 6).for_each(|_| damaged[random.usize(15..whole.len())] = random.u8(..));
        folder.write("damaged.grf", damaged);
        let line = ["run damaged.grf", "run damaged.grf --item 201", "run damaged.grf --item industry:0"][round % 3];
        let (status, said) = folder.run(line);
        assert!(status <= 1, "round {round}: {said}");
    }
}
