//! Whenever the model of the game tells a changed NewGRF from the original, `diff` and `test` do too.
//!
//! `GRFC_MUTATIONS` is the number of changes to each file, and `GRFC_SEED` chooses others. `GRFC_MUTATE` names .grf
//! files, parted as in `PATH`, which are taken in place of the samples.

use super::{EVERY_ACTION, build, folder};
use grfc::driver::SAMPLES;
use grfc::grf::actions::Raw;
use grfc::grf::read::{Content, Grf};
use grfc::inspect::diff::Diff;
use grfc::inspect::dump::{Style, Subject};
use grfc::inspect::run::{self, File, Side};
use grfc::inspect::snapshot;
use rayon::prelude::*;

fn variable(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

fn files() -> Vec<(String, Vec<u8>)> {
    if let Some(paths) = std::env::var_os("GRFC_MUTATE") {
        let read = |path: std::path::PathBuf| (path.display().to_string(), std::fs::read(path).unwrap());
        return std::env::split_paths(&paths).map(read).collect();
    }
    let folder = folder();
    let samples = SAMPLES.iter().map(|sample| {
        let source = format!("{}/samples/{}", env!("CARGO_MANIFEST_DIR"), sample.kind);
        assert!(folder.command("build -o a.grf").arg(source).output().unwrap().status.success());
        (sample.kind.to_owned(), folder.read("a.grf"))
    });
    let others = [EVERY_ACTION, include_str!("stored/loading.nfo"), include_str!("halts.nfo")];
    samples.chain((1..).zip(others).map(|(index, nfo)| (format!("NFO {index}"), build(&folder, "a", nfo)))).collect()
}

/// Changes a byte, or leaves out, repeats or moves a record. Tells what it did.
fn mutate<'a>(grf: &mut Grf<'a>, changed: &'a mut Vec<u8>, random: &mut fastrand::Rng) -> String {
    // Each kind of action is as likely as the others, however rare it is in the file.
    let mut kinds = std::collections::BTreeMap::<Option<u8>, Vec<usize>>::new();
    for (record, raw) in Raw::of_file(grf).into_iter().enumerate().skip(1) {
        let kind = if let Raw::Pseudo(bytes) = raw { bytes.first().copied() } else { None };
        kinds.entry(kind).or_default().push(record);
    }
    let records = &mut grf.records;
    let is_by_kind = random.bool();
    let of_kind = random.choice(kinds.values()).unwrap();
    let record = if is_by_kind { of_kind[random.usize(..of_kind.len())] } else { random.usize(1..records.len()) };
    match (random.u8(..10), records[record].content) {
        (..6, Content::Pseudo(bytes @ [_, ..])) => {
            let reach = if random.bool() { bytes.len() } else { bytes.len().min(12) };
            let at = random.usize(..reach);
            let (old, any, bit) = (bytes[at], random.u8(..), 1 << random.u8(..8));
            let new = [old ^ bit, old ^ bit, old.wrapping_add(1), old.wrapping_sub(1), any, 0, 0xFF][random.usize(..7)];
            changed.extend(bytes);
            changed[at] = if new == old { old ^ bit } else { new };
            let said =
                format!("byte {at} of sprite {record} to {:02X} in {:02X?}", changed[at], &bytes[..reach.min(40)]);
            records[record].content = Content::Pseudo(changed);
            said
        }
        (0 | 6, _) => {
            records.remove(record);
            format!("sprite {record} left out")
        }
        (way, _) => {
            let near = record.saturating_sub(4).max(1)..records.len().min(record + 4);
            let to = if random.bool() { random.usize(near) } else { random.usize(1..records.len()) };
            let moved = if way == 7 { records[record] } else { records.remove(record) };
            records.insert(to, moved);
            format!("sprite {record} {} to {to}", if way == 7 { "copied" } else { "moved" })
        }
    }
}

/// Sprite 0 goes on counting the others, so that it does not give the change away.
fn recount<'a>(grf: &mut Grf<'a>, count: &'a mut [u8; 4]) {
    *count = (grf.records.len() as u32 - 1).to_le_bytes();
    grf.records[0].content = Content::Pseudo(count);
}

fn side<'a>(grf: &'a Grf<'a>) -> Side<'a> {
    Side { file: [File::new("a.grf".to_owned(), Raw::of_file(grf), None)], grf }
}

#[test]
fn no_change_that_the_game_sees_is_missed() {
    let (count, seed) = (variable("GRFC_MUTATIONS", 25), variable("GRFC_SEED", 0));
    let mut missed = Vec::new();
    for (name, bytes) in files() {
        let original = Grf::read(&bytes).unwrap();
        let subject = Subject::new(&original, None).unwrap();
        let (dump, stored) = (subject.dump(Style::Words), snapshot::write(&subject));
        let stored = snapshot::read(&stored).unwrap();
        assert!(stored.compare(&subject).is_empty());
        // Gives whether both saw the change, or else what the game sees of it.
        let attempt = |index: u64| {
            let (mut changed, mut count) = (Vec::new(), [0; 4]);
            let mut grf = Grf::read(&bytes).unwrap();
            let mutation = mutate(&mut grf, &mut changed, &mut fastrand::Rng::with_seed(seed << 32 | index));
            recount(&mut grf, &mut count);
            let subject = Subject::new(&grf, None).unwrap();
            let blind = match Diff::new(&dump, &subject.dump(Style::Words)).is_empty() {
                true => "diff",
                false if stored.compare(&subject).is_empty() => "test",
                false => return Ok(true),
            };
            match run::compare([&side(&original), &side(&grf)], index) {
                Ok(comparison) if comparison.same => Ok(false),
                Ok(comparison) => Err(format!("{name}: `{blind}` misses {mutation}: {comparison}")),
                Err(trouble) => Err(format!("{name}: `{blind}` misses {mutation}: {trouble}")),
            }
        };
        let outcomes: Vec<_> = (0..count).into_par_iter().map(attempt).collect();
        let [seen, harmless] = [true, false].map(|seen| outcomes.iter().filter(|it| **it == Ok(seen)).count());
        println!("{name}: {count} changes, {seen} seen, {harmless} without effect");
        assert!(seen > 0);
        missed.extend(outcomes.into_iter().filter_map(Result::err));
    }
    assert!(missed.is_empty(), "{} missed:\n{}", missed.len(), missed.join("\n"));
}
