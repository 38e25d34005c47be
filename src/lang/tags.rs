//! The custom tags file: `NAME:text` lines that language files use as `{NAME}`.

use super::lines;
use crate::diagnostics::Diagnostics;
use crate::source::{File, Span};
use crate::spec::StringCode;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub struct Tags(IndexMap<String, (String, Span), FxBuildHasher>);

impl Tags {
    pub fn parse(file: &File, diagnostics: &mut Diagnostics) -> Tags {
        let mut tags = Tags::default();
        for line in lines::split(file, &lines::decode(file, diagnostics)) {
            let text = line.text.trim();
            if text.starts_with('#') {
                continue;
            }
            let Some((name, value)) = text.split_once(':') else {
                diagnostics.error("language-syntax", line.span(text), "a tag needs a `:` between its name and text");
                continue;
            };
            let name = name.trim_end();
            let span = line.span(name);
            if let Some((_, earlier)) = tags.0.insert(name.to_owned(), (value.to_owned(), span)) {
                let message = format!("the tag `{name}` is given again");
                diagnostics.warning("redefined-tag", span, message).related(earlier, "this text is not used");
            } else if StringCode::find(name).is_some() {
                diagnostics.warning("redefined-tag", span, format!("this tag hides the string code `{{{name}}}`"));
            }
        }
        tags
    }

    pub fn set(&mut self, name: &str, text: &str) {
        self.0.insert(name.to_owned(), (text.to_owned(), Span::NONE));
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.get_index_of(name)
    }

    pub fn text(&self, tag: usize) -> &str {
        &self.0[tag].0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
