//! Groups cuts by the sheets that they need, and shares the work between threads.

use super::cutting::{self, Oddity, Source};
use super::memory::Recall;
use super::report::{Finding, Problem};
use super::sheets::Sheets;
use super::store::Store;
use super::{Picture, PictureOptions};
use crate::grf::sprite::{Effort, Packed, Packer, Shape};
use crate::grf::{Art, Cut, CutFlags, Depth, SheetId};
use crate::image::{ImageError, Palette};
use crate::source::Id;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Mutex;

/// Work is counted in pixels decoded. Cutting and packing one costs about this many.
const CUT_WORK: u64 = 8;
/// Less work than this is not worth waking another thread for.
const BATCH_WORK: u64 = 400_000;

/// The cuts that share a sheet, a depth and a mask sheet.
pub struct Job {
    pub sheet: SheetId,
    pub depth: Depth,
    pub mask: Option<SheetId>,
    cuts: Vec<Id<Cut>>,
}

pub struct Plan {
    pub jobs: Vec<Job>,
    /// For each sheet, how many of its rows are needed.
    pub rows: Vec<u32>,
    /// For each sheet, how many jobs need it.
    pub users: Vec<usize>,
    parallel: bool,
    hedge: bool,
}

pub struct Outcome {
    /// One for each cut.
    pub pictures: Vec<Picture>,
    pub packed: Vec<Packed>,
    pub findings: Vec<Finding>,
}

/// What one thread needs, and what it has made so far.
#[derive(Default)]
struct Worker {
    packer: Packer,
    packed: Vec<(Id<Packed>, Packed)>,
}

/// Cuts by their numbers in a job, and their pixels one after another.
#[derive(Default)]
struct Batch {
    cuts: Vec<(usize, Taken)>,
    pixels: Vec<u8>,
}

type Taken = Result<(Picture, Shape), Problem>;
type Made = Result<(Picture, Vec<Oddity>), Problem>;

fn cut_work(cut: &Cut) -> u64 {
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

    pub fn run(
        &self,
        art: &Art,
        options: &PictureOptions,
        sheets: &Sheets,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Outcome {
        let outcome = Outcome { pictures: vec![Picture::default(); art.cuts.len()], packed: vec![], findings: vec![] };
        let (store, idle, outcome) = (Store::default(), Mutex::default(), Mutex::new(outcome));
        let recall = sheets.recall.as_ref();
        let run =
            Run { art, options, recall, parallel: self.parallel, hedge: self.hedge, progress, store, idle, outcome };
        let one = |job: &Job| match sheets.open(job, &mut Vec::new()) {
            Some(source) => run.job(job, source).unwrap_or_else(|error| sheets.reject(job.sheet, error)),
            None => progress(job.cuts.len()),
        };
        if self.parallel {
            self.jobs.iter().par_bridge().for_each(one)
        } else {
            self.jobs.iter().for_each(one)
        }

        let mut outcome = run.outcome.into_inner().expect("no holder panics");
        let workers = run.idle.into_inner().expect("no holder panics");
        let mut packed: Vec<_> = workers.into_iter().flat_map(|worker| worker.packed).collect();
        packed.sort_by_key(|&(id, _)| id);
        outcome.packed = packed.into_iter().map(|(_, packed)| packed).collect();
        outcome
    }
}

struct Run<'a> {
    art: &'a Art,
    options: &'a PictureOptions,
    recall: Option<&'a Recall<'a>>,
    parallel: bool,
    hedge: bool,
    progress: &'a (dyn Fn(usize) + Sync),
    store: Store,
    idle: Mutex<Vec<Worker>>,
    outcome: Mutex<Outcome>,
}

impl Run<'_> {
    fn job(&self, job: &Job, source: Source) -> Result<(), ImageError> {
        let mut distinct: Vec<&Cut> = Vec::new();
        let mut numbers = FxHashMap::with_capacity_and_hasher(job.cuts.len(), Default::default());
        let number = |&id: &Id<Cut>| {
            let cut = &self.art.cuts[id];
            *numbers.entry((cut.area, cut.mask, cut.flags)).or_insert_with(|| {
                distinct.push(cut);
                distinct.len() - 1
            })
        };
        let numbers: Vec<usize> = job.cuts.iter().map(number).collect();

        let mut made: Vec<Option<Made>> = distinct.iter().map(|cut| self.recall?.finding(cut).map(Ok)).collect();
        let pending: Vec<usize> = (0..made.len()).filter(|&number| made[number].is_none()).collect();
        (self.progress)(job.cuts.len() - pending.len());
        for (number, result) in self.make(&distinct, pending, source)? {
            if let (Some(recall), Ok(finding)) = (self.recall, &result) {
                recall.keep(distinct[number], finding);
            }
            made[number] = Some(result);
        }

        let mut outcome = self.outcome.lock().expect("no holder panics");
        for (&cut, number) in job.cuts.iter().zip(numbers) {
            match made[number].as_ref().expect("recalled or made") {
                Ok((picture, oddities)) => {
                    outcome.pictures[cut.index()] = *picture;
                    outcome
                        .findings
                        .extend(oddities.iter().map(|&oddity| Finding { cut, problem: Problem::Odd(oddity) }));
                }
                &Err(problem) => outcome.findings.push(Finding { cut, problem }),
            }
        }
        Ok(())
    }

    /// Goes down the sheet once. Threads take turns to decode and cut a batch, and each packs its own.
    fn make(&self, cuts: &[&Cut], pending: Vec<usize>, mut source: Source) -> Result<Vec<(usize, Made)>, ImageError> {
        let work: u64 = pending.iter().map(|&number| cut_work(cuts[number])).sum();
        let palette = source.palette;
        let mut downwards = downwards(cuts, pending).into_iter();
        let mut damage = None;
        let batches = std::iter::from_fn(|| {
            let (mut batch, mut work) = (Batch::default(), 0);
            while work < BATCH_WORK
                && damage.is_none()
                && let Some((number, rows)) = downwards.next()
            {
                let cut = cuts[number];
                let crop = self.options.crop && !cut.flags.contains(CutFlags::NO_CROP);
                match source.sheet.reach(rows) {
                    Ok(()) => batch.cuts.push((number, source.cut(cut, crop, self.art.dialect, &mut batch.pixels))),
                    Err(error) => damage = Some(error),
                }
                work += cut_work(cut);
            }
            (!batch.cuts.is_empty()).then_some(batch)
        });
        let pack = |batch| self.pack(batch, cuts, palette);
        let made = match self.parallel && work > BATCH_WORK {
            true => batches.par_bridge().flat_map_iter(pack).collect(),
            false => batches.flat_map(pack).collect(),
        };
        damage.map_or_else(|| source.sheet.finish(), Err).map(|()| made)
    }

    fn pack(&self, batch: Batch, cuts: &[&Cut], palette: Option<Palette>) -> Vec<(usize, Made)> {
        let worker = self.idle.lock().expect("no holder panics").pop();
        let mut worker = worker.unwrap_or_default();
        worker.packer.hedge = self.hedge;
        let mut rest = &batch.pixels[..];
        let mut pack = |cut: &Cut, (mut picture, shape): (Picture, Shape)| {
            let pixels;
            (pixels, rest) = rest.split_at(shape.size());
            if self.options.effort != Effort::Inspect {
                let (id, first) = self.store.claim(shape, pixels);
                if first {
                    worker.packed.push((id, worker.packer.pack(shape, pixels, self.options.effort)));
                }
                picture.packed = Some(id);
            }
            (picture, cutting::oddities(pixels, shape, picture, cut.flags, palette))
        };
        let made = batch.cuts.iter().map(|&(number, cut)| (number, cut.map(|cut| pack(cuts[number], cut)))).collect();
        self.idle.lock().expect("no holder panics").push(worker);
        (self.progress)(batch.cuts.len());
        made
    }
}

/// Orders cuts by their last rows, each with the rows from the first that it or a later one needs.
fn downwards(cuts: &[&Cut], numbers: Vec<usize>) -> Vec<(usize, Range<u32>)> {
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
