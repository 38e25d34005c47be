//! The workbench's HTTP side. It has three addresses and reads no file; questions go to the thread that compiles.

use crate::inspect::preview::workbench_page;
use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use std::io;
use std::net::TcpListener;
use std::sync::mpsc::Sender;
use tokio::sync::{oneshot, watch};

/// The page may not be shown inside another, where a click on "Apply" could be stolen. No other site may load anything.
const SAFE_HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// How the last compilation went.
#[derive(Default, serde::Serialize)]
pub struct Status {
    /// It differs for each compilation, and is 0 before the first.
    pub id: u32,
    /// The id of the last one without errors.
    pub build: u32,
    pub errors: String,
    pub warnings: String,
}

/// A question in JSON, and the way back for its answer: JSON too, or a sentence about what is wrong.
pub type Asked = (String, oneshot::Sender<Result<String, String>>);

#[derive(Clone)]
struct Shared {
    questions: Sender<Asked>,
    status: watch::Receiver<Status>,
}

/// Serves until the program ends.
pub fn serve(listener: TcpListener, questions: Sender<Asked>, status: watch::Receiver<Status>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let router = Router::new()
        .route("/", get(async || Html(workbench_page())))
        .route("/status/{known}", get(next_status))
        .route("/ask", post(ask))
        .layer(middleware::from_fn_with_state(port, admit))
        .with_state(Shared { questions, status });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.method(), request.headers(), port) {
        return (StatusCode::FORBIDDEN, "grfc answers only its own page, on this computer").into_response();
    }
    let mut response = next.run(request).await;
    let headers = SAFE_HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

/// Any site that the author has open can send requests here, and can make a name of its own lead to this address.
fn is_own(method: &Method, headers: &HeaderMap, port: u16) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text("host") else { return false };
    // Browsers leave the usual port out.
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    // A form on another site cannot send this type, and a script there must first ask, which is refused.
    let is_json = text("content-type").is_some_and(|kind| kind.starts_with("application/json"));
    ["127.0.0.1", "localhost"].contains(&name)
        && given_port == port.to_string()
        && text("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && text("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site))
        && (method != Method::POST || is_json)
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

/// Waits until there is a status other than the one that the page knows.
async fn next_status(State(Shared { mut status, .. }): State<Shared>, Path(known): Path<u32>) -> Response {
    match status.wait_for(|status| status.id != known).await {
        Ok(status) => json(serde_json::to_string(&*status).expect("the status is plain")),
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

async fn ask(State(shared): State<Shared>, question: String) -> Response {
    let (sender, answer) = oneshot::channel();
    // If nobody takes the question, the sender is dropped with it, which ends the wait below.
    let _ = shared.questions.send((question, sender));
    match answer.await {
        Ok(Ok(answer)) => json(answer),
        Ok(Err(reason)) => (StatusCode::UNPROCESSABLE_ENTITY, reason).into_response(),
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
