//! Groups cuts by the sheets that they need, and shares the work between threads.

use super::cutting::{self, Oddity, Source};
use super::memory::Recall;
use super::report::{Finding, Problem};
use super::sheets::Sheets;
use super::store::Store;
use super::{Picture, PictureOptions};
use crate::grf::sprite::{Effort, Packed, Packer};
use crate::grf::{Art, Cut, CutFlags, Depth, SheetId};
use crate::source::Id;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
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
    pixels: Vec<u8>,
    packed: Vec<(Id<Packed>, Packed)>,
}

type Made = Result<(Picture, Vec<Oddity>), Problem>;

fn cut_work(cut: &Cut) -> u64 {
    let pixels = cut.area.map_or(BATCH_WORK / 32, |area| u64::from(area.width) * u64::from(area.height));
    pixels * CUT_WORK * if cut.depth == Depth::Paletted { 1 } else { 4 }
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
            let (top, height) = cut.area.map_or((0, u32::MAX), |area| (area.y, area.height.into()));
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
        let opening = BATCH_WORK / 4 * art.sheets.len() as u64;
        let work: u64 = work.iter().sum();
        Plan { jobs, rows, parallel: opening + work > 2 * BATCH_WORK, hedge: work < 4 * BATCH_WORK }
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
        let one = |job: &Job| match sheets.open(job) {
            Some(source) => run.job(job, &source),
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
    fn job(&self, job: &Job, source: &Source) {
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

        let mut work = 0;
        let batches = distinct.split_inclusive(|cut| {
            work = if work < BATCH_WORK { work } else { 0 } + cut_work(cut);
            work >= BATCH_WORK
        });
        let batches: Vec<_> = batches.collect();
        let batch = |cuts: &&[&Cut]| self.batch(cuts, source);
        let made: Vec<Made> = match self.parallel && batches.len() > 1 {
            true => batches.par_iter().flat_map_iter(batch).collect(),
            false => batches.iter().flat_map(batch).collect(),
        };
        (self.progress)(job.cuts.len() - distinct.len());

        let mut outcome = self.outcome.lock().expect("no holder panics");
        for (&cut, number) in job.cuts.iter().zip(numbers) {
            match &made[number] {
                Ok((picture, oddities)) => {
                    outcome.pictures[cut.index()] = *picture;
                    outcome
                        .findings
                        .extend(oddities.iter().map(|&oddity| Finding { cut, problem: Problem::Odd(oddity) }));
                }
                &Err(problem) => outcome.findings.push(Finding { cut, problem }),
            }
        }
    }

    fn batch(&self, cuts: &[&Cut], source: &Source) -> Vec<Made> {
        let worker = self.idle.lock().expect("no holder panics").pop();
        let mut worker = worker.unwrap_or_default();
        worker.packer.hedge = self.hedge;
        let made = cuts.iter().map(|cut| self.picture(cut, source, &mut worker)).collect();
        self.idle.lock().expect("no holder panics").push(worker);
        (self.progress)(cuts.len());
        made
    }

    fn picture(&self, cut: &Cut, source: &Source, worker: &mut Worker) -> Made {
        let Some(recall) = self.recall else { return self.make(cut, source, worker) };
        recall.finding(cut).map_or_else(|| self.make(cut, source, worker).inspect(|made| recall.keep(cut, made)), Ok)
    }

    fn make(&self, cut: &Cut, source: &Source, worker: &mut Worker) -> Made {
        let crop = self.options.crop && !cut.flags.contains(CutFlags::NO_CROP);
        let (mut picture, shape) = source.cut(cut, crop, self.art.dialect, &mut worker.pixels)?;
        if self.options.effort != Effort::Inspect {
            let (id, first) = self.store.claim(shape, &worker.pixels);
            if first {
                worker.packed.push((id, worker.packer.pack(shape, &mut worker.pixels, self.options.effort)));
            }
            picture.packed = Some(id);
        }
        Ok((picture, cutting::oddities(&worker.pixels, shape, picture, cut.flags, source.palette)))
    }
}
