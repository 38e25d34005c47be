//! The protocol's types, as far as the server reads them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    /// In UTF-16 units.
    pub character: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Location {
    pub uri: String,
    pub range: Range,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct TextDocument {
    pub uri: String,
    pub version: Option<i64>,
    pub language_id: String,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DocumentEvent {
    pub text_document: TextDocument,
    #[serde(default)]
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Change {
    /// None for the whole text.
    pub range: Option<Range>,
    pub text: String,
}

/// The parameters of any request; each has some of them.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Question {
    pub text_document: TextDocument,
    pub position: Position,
    pub range: Range,
    pub new_name: String,
    pub query: String,
    pub context: Option<Wishes>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Wishes {
    pub include_declaration: bool,
}

pub trait FromValue: serde::de::DeserializeOwned {
    fn from_value(value: Value) -> Result<Self, String> {
        serde_json::from_value(value).map_err(|error| error.to_string())
    }
}

impl FromValue for DocumentEvent {}
impl FromValue for Question {}
