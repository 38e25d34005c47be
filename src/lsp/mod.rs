//! The language server.
//!
//! This thread keeps the open documents, and answers at once what needs no more than their text and the last
//! compilation. The worker compiles, publishes diagnostics, and has the other requests answered when it is ready.

mod abilities;
mod analysis;
mod answers;
mod callbacks;
mod carried;
mod diagnostics;
mod document;
mod entry;
mod expected;
mod glance;
mod lines;
mod meaning;
mod outline;
mod rounds;
mod seen;
mod target;
mod view;
mod worker;
mod written;

use crate::driver::Progress;
use abilities::Abilities;
use answers::Needs;
use document::{Document, Documents, Language};
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesRegistrationOptions, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, FileSystemWatcher, GlobPattern, InitializeResult, LogMessageNotification,
    LogMessageParams, LspNotificationMethod, LspRequestMethod, MessageType, Registration, RegistrationParams,
    ServerInfo,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, from_value, json};
use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use view::View;
use worker::{Job, Question, Shared, Worker};

/// As much as the command line compiles with.
const STACK_BYTES: usize = 8 << 20;

/// The way to the editor.
#[derive(Clone)]
struct Client(Sender<Message>);

impl Client {
    fn send(&self, message: impl Into<Message>) {
        // The editor has gone, which the reading will notice.
        let _ = self.0.send(message.into());
    }

    fn notify<N: gen_lsp_types::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.into(), params));
    }

    fn refuse(&self, request: RequestId, code: ErrorCode, why: &str) {
        self.send(Response::new_err(request, code as i32, why.into()));
    }

    fn log(&self, message: String) {
        self.notify::<LogMessageNotification>(LogMessageParams { kind: MessageType::Error, message });
    }
}

/// Serves one editor, and tells whether it took its leave properly.
pub fn serve(input: &mut impl BufRead, mut output: impl Write + Send + 'static) -> io::Result<bool> {
    // Writing has its own thread, so that an editor that is busy sending never blocks the reading.
    let (client, outgoing) = channel::<Message>();
    let writer = std::thread::spawn(move || outgoing.iter().try_for_each(|message| message.write(&mut output)));
    let client = Client(client);
    // There is a server from `initialize` to `shutdown`.
    let (mut server, mut is_shut_down) = (None::<Server>, false);
    loop {
        match (Message::read(input), &mut server) {
            (Ok(Some(Message::Notification(notice))), _) if notice.method == "exit" => break,
            (Ok(Some(Message::Notification(notice))), Some(server)) => server.take_note(notice),
            (Ok(Some(Message::Request(request))), Some(_)) if request.method == "shutdown" => {
                server.take().into_iter().for_each(Server::stop);
                is_shut_down = true;
                client.send(Response::new_ok(request.id, ()));
            }
            (Ok(Some(Message::Request(request))), Some(server)) => server.answer(request),
            (Ok(Some(Message::Request(request))), None) if is_shut_down => {
                client.refuse(request.id, ErrorCode::InvalidRequest, "the server is shut down")
            }
            (Ok(Some(Message::Request(request))), None) if request.method == "initialize" => {
                server = Some(Server::start(client.clone(), request)?)
            }
            (Ok(Some(Message::Request(request))), None) => {
                client.refuse(request.id, ErrorCode::ServerNotInitialized, "`initialize` must come first")
            }
            (Ok(Some(_)), _) => {}
            (Err(error), server) if error.kind() == io::ErrorKind::InvalidData => {
                server.iter().for_each(|server| server.client.log("a message could not be read".into()))
            }
            (Ok(None) | Err(_), _) => break,
        }
    }
    server.into_iter().for_each(Server::stop);
    drop(client);
    let _ = writer.join();
    Ok(is_shut_down)
}

struct Server {
    client: Client,
    jobs: Sender<Job>,
    worker: JoinHandle<()>,
    shared: Arc<Shared>,
    documents: Documents,
    running: Arc<Progress>,
    /// For each request that the worker has, the flag that cancels it.
    waiting: FxHashMap<RequestId, Weak<AtomicBool>>,
}

/// What may be different after a notification.
#[derive(PartialEq)]
enum Change {
    /// The text of an open source.
    Text,
    /// Any file, and so also what belongs to which project.
    Disk,
}

#[derive(Deserialize)]
struct Cancellation {
    id: RequestId,
}

impl Server {
    fn start(client: Client, initialize: Request) -> io::Result<Server> {
        let shared = Arc::new(Shared::new(Abilities::read(&initialize.params)));
        let server_info = Some(ServerInfo { name: "grfc".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        let capabilities = answers::capabilities(&shared.abilities);
        client.send(Response::new_ok(initialize.id, InitializeResult { capabilities, server_info }));
        let (jobs, worker) = Worker::start(client.clone(), shared.clone())?;
        let (documents, running, waiting) = Default::default();
        Ok(Server { client, jobs, worker, shared, documents, running, waiting })
    }

    /// The requests that still wait are answered first.
    fn stop(self) {
        self.running.cancel();
        let _ = (self.jobs.send(Job::Stop), self.worker.join());
    }

    fn answer(&mut self, request: Request) {
        match answers::find(&request.method) {
            Some(method) if method.needs == Needs::Text => {
                self.client.send(method.answer(&View::new(&self.documents, &self.shared), request))
            }
            Some(method) => {
                let is_cancelled = Arc::default();
                self.waiting.retain(|_, flag| flag.strong_count() > 0);
                self.waiting.insert(request.id.clone(), Arc::downgrade(&is_cancelled));
                let _ = self.jobs.send(Job::Answer(Question { method, request, is_cancelled }));
            }
            None if request.method == "initialize" => {
                self.client.refuse(request.id, ErrorCode::InvalidRequest, "the server is initialised already")
            }
            None => self.client.refuse(request.id, ErrorCode::MethodNotFound, "grfc does not know this request"),
        }
    }

    fn take_note(&mut self, Notification { method, params }: Notification) {
        match self.apply(LspNotificationMethod::from(method.as_str()), params) {
            Ok(Some(change)) => {
                std::mem::take(&mut self.running).cancel();
                let _ =
                    self.jobs.send(Job::Compile(self.documents.clone(), change == Change::Disk, self.running.clone()));
                // The diagnostics and the next edit will need these, and this thread has nothing else to do.
                self.documents.all().for_each(|document| _ = document.lines());
            }
            Ok(None) => {}
            Err(why) => self.client.log(format!("{method}: {why}")),
        }
    }

    fn apply(&mut self, method: LspNotificationMethod, params: Value) -> serde_json::Result<Option<Change>> {
        use LspNotificationMethod::*;
        match method {
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => {}
            TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document } = from_value(params)?;
                self.documents.insert(Document::opened(text_document));
            }
            TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document: named, content_changes } = from_value(params)?;
                let Some(old) = self.documents.by_uri(&named.text_document_identifier.uri) else { return Ok(None) };
                let edit = |old: Arc<Document>, change| Arc::new(old.edited(change, named.version));
                let document = content_changes.into_iter().fold(old.clone(), edit);
                let change = if document.language == Language::Other { Change::Disk } else { Change::Text };
                self.documents.insert(document);
                return Ok(Some(change));
            }
            TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                let Some(document) = self.documents.by_uri(&text_document.uri).cloned() else { return Ok(None) };
                self.documents.remove(&document.path);
            }
            CancelRequest => {
                let flag = self.waiting.remove(&from_value::<Cancellation>(params)?.id).and_then(|flag| flag.upgrade());
                flag.into_iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
                return Ok(None);
            }
            Initialized if self.shared.abilities.watches_files => {
                self.watch_files();
                return Ok(None);
            }
            _ => return Ok(None),
        }
        Ok(Some(Change::Disk))
    }

    fn watch_files(&self) {
        let files = "**/*.{nml,pnml,tnml,nfo,pnfo,tnfo,lng,toml,txt,csv,CSV,tsv,xlsx,xlsm,ods,\
                     png,PNG,pcx,PCX,bmp,BMP,aseprite,ase,xcf,XCF,psd,PSD,wav}";
        let watchers = vec![FileSystemWatcher { glob_pattern: GlobPattern::Pattern(files.into()), kind: None }];
        let watch = Registration {
            id: "files".into(),
            method: LspNotificationMethod::WorkspaceDidChangeWatchedFiles.into(),
            register_options: Some(json!(DidChangeWatchedFilesRegistrationOptions { watchers })),
        };
        let method = LspRequestMethod::ClientRegisterCapability.into();
        self.client.send(Request::new(0.into(), method, RegistrationParams { registrations: vec![watch] }));
    }
}
