//! `grfc preview --serve`. One thread speaks HTTP. This one compiles, watches the files and answers the questions.

mod align;
mod builder;
mod http;

use super::preview::Common;
use super::{Failure, Outcome, report};
use crate::inspect::preview::{Exhibit, GameChoices, Question, SpriteRows, Workbench};
use builder::{Build, Builder};
use http::Asked;
use serde::Deserialize;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use tokio::sync::{oneshot, watch};

const USUAL_PORT: u16 = 8642;

#[derive(Deserialize)]
struct Request {
    /// The one that the page is showing.
    #[serde(default)]
    build: u32,
    #[serde(default)]
    game: GameChoices,
    question: Wish,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Wish {
    Align(align::Nudge),
    #[serde(untagged)]
    Question(Question),
}

type Reply = oneshot::Sender<Result<String, String>>;

enum Event {
    Request(Box<Request>, Reply),
    Built(Box<Build>),
}

struct Server<'a> {
    builder: Builder<'a>,
    questions: Receiver<Asked>,
}

/// Ends only if the command line is wrong, or the port cannot be had.
pub fn run(common: &Common, port: Option<u16>) -> Outcome {
    if common.recipe.selection.is_piped() {
        return Err(Failure::Usage("`--serve` needs a file, not standard input".to_owned()));
    }
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let listener = listener.and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) = listener.map_err(|error| format!("cannot listen on that port: {error}"))?;

    let ((asker, questions), (teller, status)) = (mpsc::channel(), watch::channel(Default::default()));
    let (builder, mut build) = Builder::start(common, teller)?;
    std::thread::spawn(move || {
        http::serve(listener, asker, status).unwrap_or_else(|error| _ = Failure::Error(error.to_string()).show())
    });
    report::to_stdout(format!("the workbench is at http://{address}/ (Ctrl+C stops it)\n").as_bytes())?;

    let mut server = Server { builder, questions };
    loop {
        build = Some(match &build {
            Some(build) => common.with_exhibit(&build.job, &build.runnables, |it| server.show(build, it))?,
            None => server.wait_for_build()?,
        });
    }
}

/// A page that has gone away needs no answer.
fn send(reply: Reply, answer: Result<String, String>) {
    let _ = reply.send(answer);
}

impl Server<'_> {
    fn next(&mut self) -> Outcome<Event> {
        loop {
            if let Some(build) = self.builder.poll() {
                return Ok(Event::Built(Box::new(build)));
            }
            match self.questions.recv_timeout(self.builder.pause()) {
                Ok((text, reply)) => match serde_json::from_str(&text) {
                    Ok(request) => return Ok(Event::Request(request, reply)),
                    Err(error) => send(reply, Err(format!("this is no question of the workbench: {error}"))),
                },
                Err(RecvTimeoutError::Timeout) => {}
                // The other thread has said why it stopped.
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Reported(1)),
            }
        }
    }

    fn wait_for_build(&mut self) -> Outcome<Build> {
        loop {
            match self.next()? {
                Event::Request(_, reply) => send(reply, Err("no build has succeeded yet".to_owned())),
                Event::Built(build) => return Ok(*build),
            }
        }
    }

    /// Answers from one build, until there is a newer one without errors.
    fn show(&mut self, build: &Build, exhibit: &Exhibit) -> Outcome<Build> {
        let (rows, no_art) = (SpriteRows::new(&exhibit.grfs[exhibit.choices.main]), Default::default());
        let art = build.compilation().map_or(&no_art, |compilation| compilation.art());
        let mut event = self.next()?;
        loop {
            let wanted = match event {
                Event::Request(ref request, _) => request.game.clone(),
                Event::Built(build) => return Ok(*build),
            };
            // A game is loaded once, and serves until a request asks for another.
            let game = exhibit.choices_with(&wanted).map(|choices| choices.load(exhibit.files));
            let bench = game.as_ref().map_err(String::clone).and_then(|game| Workbench::new(exhibit, &rows, art, game));
            loop {
                match event {
                    Event::Request(request, reply) if request.game == wanted => {
                        let answer = bench.as_ref().map_err(String::clone).and_then(|bench| match request.question {
                            Wish::Question(question) => bench.answer(question),
                            Wish::Align(_) if request.build != self.builder.newest() => Err(align::CHANGED.to_owned()),
                            Wish::Align(nudge) => nudge.answer(build, &rows, bench),
                        });
                        send(reply, answer);
                        event = self.next()?;
                    }
                    _ => break,
                }
            }
        }
    }
}
