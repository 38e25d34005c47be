//! Decides when to compile, to publish and to answer.
//!
//! The worker itself runs the rounds. Two helpers keep it free for the next keystroke: one answers requests, and one
//! finishes the analyses of large projects.

use super::abilities::Abilities;
use super::analysis::Analysis;
use super::answers::{Method, Needs};
use super::diagnostics::Publisher;
use super::document::Documents;
use super::rounds::{Cancelled, Rounds};
use super::view::View;
use super::{Client, STACK_BYTES};
use crate::driver::Progress;
use lsp_server::{ErrorCode, Request};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

/// Checking a large project cannot be stopped at once, and would hold up the glance at the next keystroke.
/// So it waits until the author has paused for this long.
const PAUSE: Duration = Duration::from_millis(300);

/// While nothing else happens, the files that were read are looked at this often.
const LOOK_AT_DISK: Duration = Duration::from_secs(1);

pub enum Job {
    /// With whether anything on disk may be different, and with what the next change will cancel.
    Compile(Documents, bool, Arc<Progress>),
    Answer(Question),
    /// An analysis has got its late diagnostics.
    Publish,
    /// Finishing an analysis has met a fault of grfc's.
    Fail,
    Stop,
}

pub struct Question {
    pub method: &'static Method,
    pub request: Request,
    pub is_cancelled: Arc<AtomicBool>,
}

impl Question {
    /// Editors send the others by themselves, after each keystroke.
    fn is_from_the_author(&self) -> bool {
        self.method.needs == Needs::ExactNames && !self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// What all threads read.
pub struct Shared {
    pub abilities: Abilities,
    analyses: Mutex<Vec<Arc<Analysis>>>,
}

impl Shared {
    pub fn new(abilities: Abilities) -> Shared {
        Shared { abilities, analyses: Mutex::default() }
    }

    /// Those of the last round.
    pub fn analyses(&self) -> Vec<Arc<Analysis>> {
        self.analyses.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

type Unfinished = (Vec<Arc<Analysis>>, Arc<Progress>);

/// When the next round is to run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Due {
    /// The documents have not changed since the last one.
    No,
    Now,
    At(Instant),
}

pub struct Worker {
    shared: Arc<Shared>,
    publisher: Publisher,
    rounds: Rounds,
    due: Due,
    /// They are about the documents as `rounds` has them.
    questions: Vec<Question>,
    answerer: Sender<(Question, View)>,
    finisher: Sender<Unfinished>,
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Builder::new().stack_size(STACK_BYTES).spawn(work)
}

impl Worker {
    pub(super) fn start(client: Client, shared: Arc<Shared>) -> io::Result<(Sender<Job>, JoinHandle<()>)> {
        let ((jobs, waiting), (answerer, asked), (finisher, unfinished)) = (channel(), channel(), channel());
        let publisher = Publisher::new(client.clone(), shared.abilities.related_places);
        let worker = jobs.clone();
        spawn(move || finish_all(unfinished, worker))?;
        let answering = spawn(move || answer_all(asked, client))?;
        let (rounds, questions) = Default::default();
        let worker = Worker { shared, publisher, rounds, due: Due::No, questions, answerer, finisher };
        let thread = spawn(move || {
            worker.run(waiting);
            let _ = answering.join();
        })?;
        Ok((jobs, thread))
    }

    fn run(mut self, jobs: Receiver<Job>) {
        loop {
            let first = match self.due {
                Due::At(time) => jobs.recv_timeout(time.saturating_duration_since(Instant::now())).ok(),
                _ => jobs.recv_timeout(LOOK_AT_DISK).ok(),
            };
            if first.is_none() && self.due == Due::No && self.rounds.notice_changes_on_disk() {
                self.due = Due::Now;
            }
            for job in first.into_iter().chain(jobs.try_iter()) {
                match job {
                    Job::Answer(question) => self.questions.push(question),
                    Job::Compile(documents, is_new_epoch, progress) => {
                        self.answer_before_a_change();
                        (self.rounds.documents, self.rounds.progress) = (documents, progress);
                        self.rounds.epoch += u64::from(is_new_epoch);
                        self.due = Due::Now;
                    }
                    Job::Publish if self.due != Due::No => {}
                    Job::Publish => self.publish(&self.shared.analyses()),
                    Job::Fail => self.publisher.give_up(),
                    Job::Stop => return self.answer_before_a_change(),
                }
            }
            if self.due == Due::Now {
                self.glance();
            }
            let is_urgent = self.questions.iter().any(Question::is_from_the_author);
            match self.due {
                Due::At(time) if time > Instant::now() && !is_urgent => {}
                Due::At(_) | Due::Now => self.round(),
                Due::No => {}
            }
            if self.due == Due::No {
                let is_finished = self.publisher.has_sent_everything();
                self.answer(|question| is_finished || question.method.needs != Needs::Diagnostics);
            }
        }
    }

    fn publish(&mut self, analyses: &[Arc<Analysis>]) {
        if catch_unwind(AssertUnwindSafe(|| self.publisher.publish(analyses, &self.rounds.documents))).is_err() {
            self.publisher.give_up();
        }
    }

    fn glance(&mut self) {
        if let Ok(Some(analyses)) = catch_unwind(AssertUnwindSafe(|| self.rounds.glance())) {
            self.publish(&analyses);
            self.due = Due::At(Instant::now() + PAUSE);
        }
    }

    fn round(&mut self) {
        match catch_unwind(AssertUnwindSafe(|| self.rounds.run())) {
            // The change that has cancelled it is on its way.
            Ok(Err(Cancelled)) => return self.due = Due::Now,
            Ok(Ok(analyses)) => {
                self.publish(&analyses);
                self.shared.analyses.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&analyses);
                if !self.publisher.has_sent_everything() {
                    let _ = self.finisher.send((analyses, self.rounds.progress.clone()));
                }
                self.rounds.forget_earlier();
            }
            Err(_) => self.publisher.give_up(),
        }
        self.due = Due::No;
    }

    /// A request is about the text as it was when it came, so that text is compiled even though it is out of date.
    /// In a large project, that is done only for what the author has asked for.
    fn answer_before_a_change(&mut self) {
        let is_large = self.shared.analyses().iter().any(|analysis| analysis.is_large());
        let is_worth_it = |question: &Question| !is_large || question.is_from_the_author();
        if self.due != Due::No && self.questions.iter().any(is_worth_it) {
            self.rounds.progress = Arc::default();
            self.round();
            self.rounds.progress.cancel();
        }
        self.answer(|_| true);
    }

    fn answer(&mut self, mut is_ready: impl FnMut(&Question) -> bool) {
        for question in self.questions.extract_if(.., |question| is_ready(question)) {
            let _ = self.answerer.send((question, View::new(&self.rounds.documents, &self.shared)));
        }
    }
}

fn answer_all(asked: Receiver<(Question, View)>, client: Client) {
    for (Question { method, request, is_cancelled }, view) in asked {
        if is_cancelled.load(Ordering::Relaxed) {
            client.refuse(request.id, ErrorCode::RequestCanceled, "the request was cancelled");
        } else {
            client.send(method.answer(&view, request));
        }
    }
}

fn finish_all(unfinished: Receiver<Unfinished>, worker: Sender<Job>) {
    // In the pool of the rounds, this work would keep the next one waiting for a thread.
    let pool = std::cell::LazyCell::new(|| rayon::ThreadPoolBuilder::new().build());
    for (analyses, progress) in unfinished {
        let finish = || analyses.iter().for_each(|analysis| analysis.finish(&progress));
        let work = || pool.as_ref().map_or_else(|_| finish(), |pool| pool.install(finish));
        let _ = worker.send(catch_unwind(AssertUnwindSafe(work)).map_or(Job::Fail, |()| Job::Publish));
    }
}
