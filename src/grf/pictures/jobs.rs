//! Shares a plan's jobs between threads, which cut and pack the pictures.

use super::cutting::{self, Oddity, Source};
use super::plan::{BATCH_WORK, Job, Plan, cut_work, downwards};
use super::recall::{KeptCut, Recall};
use super::report::{Finding, Problem};
use super::sheets::Sheets;
use super::store::{Fingerprint, Store};
use super::{Picture, PictureOptions};
use crate::grf::sprite::{Effort, Packed, Packer, Shape};
use crate::grf::{Art, Cut, CutFlags};
use crate::image::{ImageError, Palette};
use crate::source::Id;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Mutex;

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

impl Plan {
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
        if let Some(recall) = recall.filter(|recall| recall.has_noted()) {
            recall.keep(&run.store.into_fingerprints(), &outcome.packed);
        }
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
        let (mut distinct, mut kept): (Vec<&Cut>, Vec<Option<&KeptCut>>) = Default::default();
        let mut numbers = FxHashMap::with_capacity_and_hasher(job.cuts.len(), Default::default());
        let number = |&id: &Id<Cut>| {
            let cut = &self.art.cuts[id];
            *numbers.entry((cut.area, cut.mask, cut.flags)).or_insert_with(|| {
                distinct.push(cut);
                kept.extend(self.recall.map(|recall| recall.cut(id)));
                distinct.len() - 1
            })
        };
        let numbers: Vec<usize> = job.cuts.iter().map(number).collect();

        let mut made = self.reuse(&kept);
        made.resize(distinct.len(), None);
        let pending: Vec<usize> = (0..made.len()).filter(|&number| made[number].is_none()).collect();
        (self.progress)(job.cuts.len() - pending.len());
        for (number, result) in self.make(&distinct, pending, source)? {
            if let (Some(recall), Ok((picture, oddities))) = (self.recall, &result) {
                recall.note(distinct[number], *picture, oddities);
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

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let worker = self.idle.lock().expect("no holder panics").pop();
        let mut worker = worker.unwrap_or_default();
        worker.packer.hedge = self.hedge;
        let result = work(&mut worker);
        self.idle.lock().expect("no holder panics").push(worker);
        result
    }

    /// The id of a picture. Only the first to ask for it has it packed.
    fn claim(
        &self,
        worker: &mut Worker,
        fingerprint: Fingerprint,
        pack: impl FnOnce(&mut Packer) -> Packed,
    ) -> Id<Packed> {
        let (id, first) = self.store.claim(fingerprint);
        if first {
            worker.packed.push((id, pack(&mut worker.packer)));
        }
        id
    }

    /// Takes over the cuts that an earlier reading has made.
    fn reuse(&self, kept: &[Option<&KeptCut>]) -> Vec<Option<Made>> {
        if kept.is_empty() {
            return Vec::new();
        }
        self.with_worker(|worker| {
            let mut reuse = |KeptCut { picture, oddities, pixels, .. }: &KeptCut| {
                let packed = pixels.as_ref().map(|kept| self.claim(worker, kept.fingerprint, |_| kept.packed.clone()));
                Ok((Picture { packed, ..*picture }, oddities.clone()))
            };
            kept.iter().map(|kept| kept.map(&mut reuse)).collect()
        })
    }

    /// Goes down the sheet once. Threads take turns to decode and cut a batch, and each packs its own.
    fn make(&self, cuts: &[&Cut], pending: Vec<usize>, mut source: Source) -> Result<Vec<(usize, Made)>, ImageError> {
        let work: u64 = pending.iter().map(|&number| cut_work(cuts[number])).sum();
        let (palette, is_matched) = (source.palette, source.is_matched);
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
        let pack = |batch| self.pack(batch, cuts, palette, is_matched);
        let made = match self.parallel && work > BATCH_WORK {
            true => batches.par_bridge().flat_map_iter(pack).collect(),
            false => batches.flat_map(pack).collect(),
        };
        damage.map_or_else(|| source.sheet.finish(), Err).map(|()| made)
    }

    fn pack(&self, batch: Batch, cuts: &[&Cut], palette: Option<Palette>, is_matched: bool) -> Vec<(usize, Made)> {
        let mut rest = &batch.pixels[..];
        let mut pack = |worker: &mut Worker, cut: &Cut, (mut picture, shape): (Picture, Shape)| {
            let pixels;
            (pixels, rest) = rest.split_at(shape.size());
            if self.options.effort != Effort::Inspect {
                let fingerprint = Fingerprint::of(shape, pixels);
                picture.packed = Some(self.claim(worker, fingerprint, |packer| {
                    let kept = self.recall.and_then(|recall| recall.packed(fingerprint));
                    kept.unwrap_or_else(|| packer.pack(shape, pixels, self.options.effort))
                }));
            }
            (picture, cutting::oddities(pixels, shape, picture, cut.flags, palette, is_matched))
        };
        let made = self.with_worker(|worker| {
            batch.cuts.iter().map(|&(number, cut)| (number, cut.map(|cut| pack(worker, cuts[number], cut)))).collect()
        });
        (self.progress)(batch.cuts.len());
        made
    }
}
