//! The language server.
//!
//! This thread keeps the open documents, and answers at once what needs no more than their text and the last
//! compilation. The worker compiles, publishes diagnostics, and answers what needs the whole project as it is now.

mod analysis;
mod answers;
mod diagnostics;
mod document;
mod entry;
mod lines;
mod meaning;
mod outline;
mod protocol;
mod view;
mod worker;

use crate::driver::Progress;
use document::{Document, Documents, Language};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use protocol::{Change, DocumentEvent, FromValue};
use serde_json::{Value, json};
use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use view::View;
use worker::{Job, Shared, Worker};

/// As much as the command line compiles with.
const STACK_BYTES: usize = 8 << 20;

/// Serves one editor, and tells whether it took its leave properly.
pub fn serve(input: &mut impl BufRead, mut output: impl Write + Send + 'static) -> io::Result<bool> {
    // Writing has its own thread, so that an editor that is busy sending never blocks the reading.
    let (client, outgoing) = channel::<Message>();
    let writer = std::thread::spawn(move || outgoing.iter().try_for_each(|message| message.write(&mut output)));
    let (jobs, waiting) = channel();
    let shared = Arc::new(Shared::default());
    let worker = Worker::new(client.clone(), shared.clone());
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || worker.run(waiting))?;

    let mut server = Server {
        client,
        jobs,
        shared,
        documents: Documents::default(),
        epoch: 0,
        running: Arc::default(),
        can_watch: false,
        is_shut_down: false,
    };
    loop {
        match Message::read(input) {
            Ok(Some(Message::Notification(notice))) if notice.method == "exit" => break,
            Ok(Some(Message::Notification(notice))) => server.take_note(notice),
            Ok(Some(Message::Request(request))) => server.answer(request),
            Ok(Some(Message::Response(_))) => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => server.log("a message could not be read"),
            Ok(None) | Err(_) => break,
        }
    }
    server.running.cancel();
    let is_shut_down = server.is_shut_down;
    drop(server);
    let _ = (worker.join(), writer.join());
    Ok(is_shut_down)
}

struct Server {
    client: Sender<Message>,
    jobs: Sender<Job>,
    shared: Arc<Shared>,
    documents: Documents,
    /// Counts the events after which anything on disk may be different.
    epoch: u64,
    running: Arc<Progress>,
    can_watch: bool,
    is_shut_down: bool,
}

impl Server {
    fn send(&self, message: impl Into<Message>) {
        // The editor has gone, which the reading will notice.
        let _ = self.client.send(message.into());
    }

    fn log(&self, message: &str) {
        self.send(Notification::new("window/logMessage".into(), json!({"type": 1, "message": message})));
    }

    fn answer(&mut self, request: Request) {
        let refuse = |code: ErrorCode, why: &str| Response::new_err(request.id.clone(), code as i32, why.into());
        let response = match (request.method.as_str(), answers::find(&request.method)) {
            _ if self.is_shut_down => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            ("initialize", _) => {
                let watching =
                    request.params.pointer("/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration");
                self.can_watch = watching == Some(&Value::Bool(true));
                let about = json!({"name": "grfc", "version": env!("CARGO_PKG_VERSION")});
                Response::new_ok(request.id, json!({"capabilities": answers::capabilities(), "serverInfo": about}))
            }
            ("shutdown", _) => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            (_, Some(method)) if method.needs_project => return drop(self.jobs.send(Job::Answer(method, request))),
            (_, Some(method)) => method.answer(&View::new(&self.documents, &self.shared), request),
            (_, None) => refuse(ErrorCode::MethodNotFound, "grfc does not know this request"),
        };
        self.send(response);
    }

    fn take_note(&mut self, Notification { method, params }: Notification) {
        match method.as_str() {
            "initialized" if self.can_watch => return self.watch_files(),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.epoch += 1,
            "textDocument/didOpen" | "textDocument/didChange" | "textDocument/didClose" => {
                match DocumentEvent::from_value(params) {
                    Ok(event) => self.apply(&method, event),
                    Err(why) => return self.log(&format!("{method}: {why}")),
                }
            }
            _ => return,
        }
        std::mem::take(&mut self.running).cancel();
        let _ = self.jobs.send(Job::Compile(self.documents.clone(), self.epoch, self.running.clone()));
    }

    fn apply(&mut self, method: &str, DocumentEvent { text_document: named, content_changes }: DocumentEvent) {
        let old = self.documents.by_uri(&named.uri).cloned();
        match (method, old) {
            ("textDocument/didOpen", _) => {
                self.epoch += 1;
                self.documents.insert(Document::opened(named));
            }
            ("textDocument/didChange", Some(mut document)) => {
                self.epoch += u64::from(document.language == Language::Other);
                for Change { range, text } in content_changes {
                    document = Arc::new(document.edited(range, &text, named.version));
                }
                self.documents.insert(document);
            }
            (_, Some(document)) => {
                self.epoch += 1;
                self.documents.remove(&document.path);
            }
            (_, None) => {}
        }
    }

    fn watch_files(&self) {
        let files = "**/*.{nml,pnml,tnml,nfo,pnfo,tnfo,lng,toml,txt,png,PNG,pcx,PCX,bmp,BMP,wav}";
        let options = json!({"watchers": [{"globPattern": files}]});
        let watch = json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
        self.send(Request::new(0.into(), "client/registerCapability".into(), json!({"registrations": [watch]})));
    }
}
