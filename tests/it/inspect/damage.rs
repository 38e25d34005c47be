//! Files that are cut or changed at random are refused or shown, and never cause a panic.

use super::{EVERY_ACTION, build, folder};
use grfc::diagnostics::Diagnostics;
use grfc::driver::{RenumberOptions, check_grf, renumber};
use grfc::grf::actions::Raw;
use grfc::grf::read::Grf;
use grfc::inspect::diff::Diff;
use grfc::inspect::dump::Dump;
use grfc::inspect::info::Info;
use grfc::inspect::run::File;
use grfc::inspect::snapshot::parse;
use grfc::lint::{self, Depth, Frames, Origin};
use grfc::source::Sources;

/// More for a long run by hand.
fn rounds() -> usize {
    std::env::var("GRFC_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap())
}

fn every_rule() -> lint::Options {
    lint::Options { depth: Depth::Everything, ..Default::default() }
}

fn check(bytes: &[u8]) -> Diagnostics {
    check_grf("a.grf", bytes, &mut Sources::default(), &every_rule())
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    let bytes = build(&folder(), "all", EVERY_ACTION);
    for length in 0..bytes.len() {
        assert!(check(&bytes[..length]).has_errors(), "{length}");
    }
}

#[test]
fn an_action_cut_anywhere_is_noticed_unless_its_end_is_optional() {
    let bytes = build(&folder(), "all", EVERY_ACTION);
    let whole = Raw::of_file(&Grf::read(&bytes).unwrap());
    for (record, &raw) in whole.iter().enumerate() {
        let Raw::Pseudo(action @ [0x00..=0x0A | 0x0E | 0x0F | 0x11..=0x14, ..]) = raw else { continue };
        // A long run tries every length.
        let step = if rounds() > 200 { 1 } else { 1 + action.len() / 8 };
        for length in (1..action.len()).rev().step_by(step) {
            let mut records = whole.clone();
            records[record] = Raw::Pseudo(&action[..length]);
            // A station's sizes may end with the sprite.
            let is_optional = action.starts_with(&[0, 4]) && [2, 6].contains(&(action.len() - length));
            let found = lint::check_compiled(
                &File::new(String::new(), records, None),
                Origin::Grf,
                Frames::Unknown,
                &every_rule(),
            );
            assert!(is_optional || !found.is_empty(), "sprite {record} at {length}");
        }
    }
}

#[test]
fn changed_actions_are_dumped_checked_and_compared() {
    let original = build(&folder(), "all", EVERY_ACTION);
    let grf = Grf::read(&original).unwrap();
    let (before, mut random) = (Dump::new(&grf).unwrap(), fastrand::Rng::with_seed(6));
    let actions =
        Raw::of_file(&grf).into_iter().filter_map(|raw| if let Raw::Pseudo(bytes) = raw { Some(bytes) } else { None });
    let places: Vec<usize> = actions.flat_map(|bytes| (grf.offset_of(bytes)..).take(bytes.len())).collect();
    for _ in 0..rounds() {
        let mut bytes = original.clone();
        for _ in 0..random.usize(1..30) {
            let values = [random.u8(..), random.u8(..0x16), random.u8(..3), 0x80, 0xFE, 0xFF];
            bytes[places[random.usize(..places.len())]] = values[random.usize(..values.len())];
        }
        check(&bytes);
        let grf = Grf::read(&bytes).unwrap();
        let after = Dump::new(&grf).unwrap();
        assert_eq!(parse(&after.to_string()), after.sections());
        assert!(Diff::new(&after, &after).is_empty());
        assert!(Diff::new(&before, &after).to_string().len() < 1 << 20);
        assert_eq!(Info::new(&grf).parts.iter().map(|share| share.bytes).sum::<usize>(), bytes.len());
    }
}

#[test]
fn changed_nfo_is_renumbered_to_text_that_parses() {
    let (mut random, options) =
        (fastrand::Rng::with_seed(6), RenumberOptions { corrections: 2, opener: "//", ..Default::default() });
    let pieces = [
        "\n",
        " ",
        "*",
        "(",
        "|",
        "//",
        "0",
        "FF",
        "\\b(1 2 +)",
        "//@@DIFF\n",
        "//@@VERSIONCHECK 020A0276 41\n",
        "//!!\n",
    ];
    for _ in 0..rounds() / 2 {
        let mut bytes = EVERY_ACTION.as_bytes().to_vec();
        for _ in 0..random.usize(1..6) {
            let start = random.usize(..bytes.len());
            bytes.splice(
                start..bytes.len().min(start + random.usize(..4)),
                pieces[random.usize(..pieces.len())].bytes(),
            );
        }
        let source = String::from_utf8_lossy(&bytes).into_owned();
        if let Some(text) = renumber("a.nfo", bytes, &options).text {
            assert!(!renumber("a.nfo", text, &options).has_syntax_errors, "{source}");
        }
    }
}
