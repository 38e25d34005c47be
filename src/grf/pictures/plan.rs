//! Groups cuts by the sheets that they need, and puts them in order.

use crate::grf::{Art, Cut, Depth, SheetId};
use crate::source::Id;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Work is counted in pixels decoded. Cutting and packing one costs about this many.
const CUT_WORK: u64 = 8;
/// Less work than this is not worth waking another thread for.
pub const BATCH_WORK: u64 = 400_000;

/// The cuts that share a sheet, a depth and a mask sheet.
pub struct Job {
    pub sheet: SheetId,
    pub depth: Depth,
    pub mask: Option<SheetId>,
    pub cuts: Vec<Id<Cut>>,
}

pub struct Plan {
    pub jobs: Vec<Job>,
    /// For each sheet, how many of its rows are needed.
    pub rows: Vec<u32>,
    /// For each sheet, how many jobs need it.
    pub users: Vec<usize>,
    pub parallel: bool,
    /// See [`Packer::hedge`](crate::grf::sprite::Packer::hedge).
    pub hedge: bool,
}

pub fn cut_work(cut: &Cut) -> u64 {
    let pixels = cut.area.map_or(BATCH_WORK / 32, |area| u64::from(area.width) * u64::from(area.height));
    pixels * CUT_WORK * if cut.depth == Depth::Paletted { 1 } else { 4 }
}

fn top_and_height(cut: &Cut) -> (u32, u32) {
    cut.area.map_or((0, u32::MAX), |area| (area.y, area.height.into()))
}

impl Plan {
    pub fn new(art: &Art) -> Plan {
        let mut jobs: Vec<Job> = Vec::new();
        let mut numbers = FxHashMap::default();
        let mut rows = vec![0; art.sheets.len()];
        // Of each family: a sheet, with those that it is the mask of.
        let mut work = vec![0; art.sheets.len()];
        let mut current = 0;
        for (id, cut) in art.cuts.ids().zip(art.cuts.iter()) {
            let key @ (sheet, depth, mask) = (cut.sheet, cut.depth, cut.mask.map(|mask| mask.sheet));
            if jobs.get(current).is_none_or(|job| (job.sheet, job.depth, job.mask) != key) {
                current = *numbers.entry(key).or_insert_with(|| {
                    jobs.push(Job { sheet, depth, mask, cuts: Vec::new() });
                    jobs.len() - 1
                });
            }
            jobs[current].cuts.push(id);
            let (top, height) = top_and_height(cut);
            for (sheet, top) in [(sheet, top)].into_iter().chain(cut.mask.map(|mask| (mask.sheet, mask.y))) {
                rows[sheet.index()] = top.saturating_add(height).max(rows[sheet.index()]);
            }
            work[mask.unwrap_or(sheet).index()] += cut_work(cut);
        }
        // The largest first, so that no thread is left with one at the end; a family together, so that its mask can go.
        jobs.sort_by_key(|job| {
            let family = job.mask.unwrap_or(job.sheet);
            (std::cmp::Reverse(work[family.index()]), family)
        });
        let mut users = vec![0; art.sheets.len()];
        for sheet in jobs.iter().flat_map(|job| job.mask.into_iter().chain([job.sheet])) {
            users[sheet.index()] += 1;
        }
        let opening = BATCH_WORK / 4 * art.sheets.len() as u64;
        let work: u64 = work.iter().sum();
        Plan { jobs, rows, users, parallel: opening + work > 2 * BATCH_WORK, hedge: work < 4 * BATCH_WORK }
    }
}

/// Orders cuts by their last rows, each with the rows from the first that it or a later one needs.
pub fn downwards(cuts: &[&Cut], numbers: Vec<usize>) -> Vec<(usize, Range<u32>)> {
    let rows = |number: usize| {
        let (top, height) = top_and_height(cuts[number]);
        (number, top..top.saturating_add(height))
    };
    let mut order: Vec<_> = numbers.into_iter().map(rows).collect();
    order.sort_by_key(|(_, rows)| rows.end);
    let mut top = u32::MAX;
    for (_, rows) in order.iter_mut().rev() {
        top = top.min(rows.start);
        rows.start = top;
    }
    order
}
