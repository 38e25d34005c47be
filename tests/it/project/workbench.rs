//! The server of `grfc preview --serve`: whom it answers, and what it writes. `tests/browser` drives its page.

use super::watch::Running;
use super::{edit, train};
use crate::folder::Folder;
use insta::assert_snapshot;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

struct Server {
    _grfc: Running,
    address: String,
}

impl Server {
    fn start(folder: &Folder, source: &str) -> Server {
        let mut command = folder.command(&format!("preview {source} --serve --port 0 --base none"));
        let (mut grfc, mut line) =
            (Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()), String::new());
        BufReader::new(grfc.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Server { _grfc: grfc, address }
    }

    /// The status and the body of the answer. `headers` are whole lines.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), String::new());
        // The limit only turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let head = format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn own_headers(&self) -> String {
        format!("Host: {}\r\nContent-Type: application/json\r\n", self.address)
    }

    /// Waits for a status other than this one.
    fn status_after(&self, known: &Value) -> Value {
        let request = format!("GET /status/{}", known["id"].as_u64().unwrap_or(0));
        serde_json::from_str(&self.send(&request, &self.own_headers(), "").1).unwrap()
    }

    fn apply_to(&self, status: &Value, row: usize, by: [i32; 2]) -> Result<Value, String> {
        let request =
            json!({ "build": status["build"], "question": { "align": { "row": row, "by": by, "isApplied": true } } });
        match self.send("POST /ask", &self.own_headers(), &request.to_string()) {
            (200, answer) => Ok(serde_json::from_str(&answer).unwrap()),
            (_, reason) => Err(reason),
        }
    }
}

/// Moves a sprite of a source, and gives the reason for a refusal, or else the new source and what else has moved.
fn moved(name: &str, source: impl AsRef<[u8]>, row: usize, by: [i32; 2]) -> Result<(Vec<u8>, Vec<String>), String> {
    let folder = train();
    let server = Server::start(folder.write(name, &source), name);
    let status = server.status_after(&Value::Null);
    assert_eq!(status["errors"], "");
    let answer = server.apply_to(&status, row, by).inspect_err(|_| assert_eq!(folder.read(name), source.as_ref()))?;
    let others = answer["others"].as_array().unwrap().iter().map(|other| other["name"].as_str().unwrap().to_owned());
    Ok((folder.read(name), others.collect()))
}

fn replacing(before: &str, sprites: &str) -> String {
    format!("{before}\nreplace(100, \"train.png\") {{ {sprites} }}\n")
}

#[test]
fn only_its_own_page_is_answered_and_no_file_is_served() {
    let folder = train();
    let server = Server::start(&folder, "");
    let (own, port) = (server.own_headers(), server.address.split(':').nth(1).unwrap());
    let ask = |headers: &str| server.send("POST /ask", headers, r#"{"question":"overview"}"#).0;
    assert_eq!(ask(&format!("{own}Origin: http://{}\r\nSec-Fetch-Site: same-origin\r\n", server.address)), 200);
    assert_eq!(server.send("GET /", &format!("Host: localhost:{port}\r\n"), "").0, 200);
    for foreign in
        ["Origin: http://other.example", "Origin: null", "Origin: http://127.0.0.1:1", "Sec-Fetch-Site: cross-site"]
    {
        assert_eq!(ask(&format!("{own}{foreign}\r\n")), 403, "{foreign}");
    }
    for host in [format!("other.example:{port}"), format!("localhost.example:{port}"), "127.0.0.1".to_owned()] {
        assert_eq!(server.send("GET /", &format!("Host: {host}\r\n"), "").0, 403, "{host}");
    }
    assert_eq!(ask(&own.replace("application/json", "text/plain")), 403);
    for path in ["/train.nml", "/../grfc.toml"] {
        assert_eq!(server.send(&format!("GET {path}"), &own, "").0, 404);
    }
    assert_eq!(server.send("POST /ask", &own, "{").0, 422);
}

#[test]
fn only_the_numbers_of_the_offsets_change() {
    let nested = "template one(left, top) { [2, 2, 8, 8, left, -top] }\ntemplate two(x) { one(x, 4) one(7 - x, 4) }";
    let cases = [
        ("", "[2, 2, 8, 8,  0, /* -1 */ -1]", 0, ["0, /* -1 */ -1", "-2, /* -1 */ 2"], 0),
        ("", "[-4, 0x10]", 0, ["-4, 0x10", "-6, 19"], 0),
        ("const H = 8;", "[2, 2, 8, 8, H + 1, -(H - 2)]", 0, ["H + 1, -(H - 2)", "H - 1, -(H - 5)"], 0),
        ("template t(x) { [x, 2, 8, 8, x - 3, 1] }", "t(2) t(4) t(6)", 1, ["x - 3, 1", "x - 5, 4"], 2),
        (nested, "two(1) two(2)", 1, ["7 - x, 4", "5 - x, 1"], 1),
        ("template t(x, y) { [2, 2, 8, 8, x, y] }", "t(1, 2) t(3, 4)", 1, ["t(3, 4)", "t(1, 7)"], 0),
    ];
    for (before, sprites, row, [old, new], sharers) in cases {
        let source = replacing(before, sprites);
        let (after, others) = moved("a.nml", &source, row, [-2, 3]).unwrap();
        assert_eq!((String::from_utf8(after).unwrap(), others.len()), (source.replace(old, new), sharers));
    }
    let nfo = "// Automatically generated by GRFCODEC. Do not modify!\n// (Info version 32)\n\
        0 * 4 02 00 00 00\n1 * 5 0A 01 01 64 00\n2 train.png 8bpp 2 2 8 8  -4 -5 normal nocrop // 1 2\n";
    assert_eq!(moved("a.nfo", nfo, 0, [1, 5]).unwrap().0, nfo.replace("-4 -5", "-3 0").as_bytes());
}

#[test]
fn line_ends_and_the_encoding_are_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| ["\u{FEFF}", &text.replace('\n', "\r\n")].concat().into_bytes(),
        |text| text.replace('\n', "\r").into_bytes(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|character| character as u8).collect(),
    ];
    let source = replacing("#define LEFT 2\n// Größe", "[LEFT, 2, 8, 8, -4, -5]");
    for encoded in encodings {
        assert_eq!(moved("a.pnml", encoded(&source), 0, [1, 0]).unwrap().0, encoded(&source.replace("-4", "-3")));
    }
}

#[test]
fn what_cannot_be_edited_rightly_is_refused() {
    let cases = [
        ("const ZOOM = 2;", "[2, 2, 8, 8, 0, -4 * ZOOM]"),
        ("#define UP -4", "[2, 2, 8, 8, 0, UP]"),
        ("template t(height) { [2, 2, 8, height, 0, -height] }", "t(8)"),
        ("template t(both) { [2, 2, 8, 8, both, both] }", "t(8)"),
        ("# 1 \"sprites.pnml\"", "[2, 2, 8, 8, 0, -4]"),
    ];
    let reasons = cases.map(|(before, sprites)| moved("a.nml", replacing(before, sprites), 0, [0, 1]).unwrap_err());
    assert_snapshot!(reasons.join("\n"));
}

#[test]
fn nothing_is_written_to_a_file_that_has_changed_or_is_read_only() {
    let folder = train();
    let server = Server::start(&folder, "");
    let first = server.status_after(&Value::Null);
    edit(&folder, "train.nml", "110 km/h", "90 km/h");
    let edited = folder.read("train.nml");
    // Both before and after the server has noticed.
    assert!(server.apply_to(&first, 0, [1, 0]).unwrap_err().contains("changed"));
    let second = server.status_after(&first);
    assert!(server.apply_to(&first, 0, [1, 0]).unwrap_err().contains("changed"));

    let mut permissions = std::fs::metadata(folder.path("train.nml")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("train.nml"), permissions).unwrap();
    assert!(server.apply_to(&second, 0, [1, 0]).unwrap_err().contains("read-only"));
    assert_eq!(folder.read("train.nml"), edited);
}

#[test]
fn it_starts_on_a_project_with_errors_and_waits_for_them_to_be_mended() {
    let folder = train();
    edit(&folder, "grfc.toml", "source", "corp = true\nsource");
    let server = Server::start(&folder, "");
    let first = server.status_after(&Value::Null);
    assert!(first["errors"].as_str().unwrap().contains("did you mean `crop`?") && first["build"] == 0);
    edit(&folder, "grfc.toml", "corp = true\n", "");
    assert_eq!(server.status_after(&first)["errors"], "");
}
