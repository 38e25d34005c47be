//! What the name, keyword or sprite under the pointer is.

use super::{Answer, cursor, item, picture};
use crate::lint::guide;
use crate::lint::reference;
use crate::lsp::callbacks::{self, Way};
use crate::lsp::document::Language;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Kind, Plain, word};
use crate::lsp::target::{Cursor, Reading, Target};
use crate::lsp::view::{Found, View};
use crate::nml::check::resolutions::Referent;
use crate::spec::Input;
use base64::Engine;
use gen_lsp_types::{Contents, Hover, HoverParams, MarkupContent, MarkupKind};
use indexmap::IndexMap;
use std::path::Path;

/// Of a longer definition, only the start is shown.
const MAX_LINES: usize = 12;
const MAX_BYTES: usize = 1200;
/// Of the names that a macro makes from what is under the pointer, so many are described.
const MAX_TARGETS: usize = 3;

/// One paragraph of a hover.
pub enum Part {
    /// Our own words. Their only Markdown is what also reads well as it is.
    Text(String),
    /// The author's text, with the name of its language.
    Code(&'static str, String),
    Picture {
        caption: String,
        png: Vec<u8>,
    },
}

impl Part {
    fn written(self, markdown: bool) -> String {
        match self {
            Part::Code(language, text) if markdown => fenced(language, &text),
            Part::Picture { caption, png } if markdown => {
                format!(
                    "{caption}\n\n![](data:image/png;base64,{})",
                    base64::engine::general_purpose::STANDARD.encode(png)
                )
            }
            Part::Text(text) | Part::Code(_, text) | Part::Picture { caption: text, .. } => text,
        }
    }
}

pub fn answer(view: &View, params: HoverParams) -> Answer<Hover> {
    let Some(cursor) = cursor(view, &params.text_document_position_params) else { return Ok(None) };
    let targets = cursor.targets();
    // An editor would refuse a hover with the pictures of several items.
    let first_item = targets.iter().position(|target| target.kind == Kind::Item);
    let shown =
        targets.iter().enumerate().filter(|&(index, target)| target.kind != Kind::Item || Some(index) == first_item);
    let mut parts: Vec<_> =
        shown.map(|(_, target)| target).take(MAX_TARGETS).flat_map(|target| of_own(&cursor, target)).collect();
    if targets.is_empty() {
        parts = of_built_in(&cursor).or_else(|| of_keyword(&cursor)).unwrap_or_default();
    }
    let range = (!parts.is_empty()).then(|| cursor.document.lines().range(cursor.word()));
    let set = targets.iter().find(|target| target.kind == Kind::SpriteSet);
    parts.extend(picture::at_cursor(&cursor, set.map(|set| set.name.as_str())));
    let markdown = view.abilities().markdown;
    let paragraphs: Vec<_> = parts.into_iter().map(|part| part.written(markdown)).collect();
    let kind = if markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = Contents::MarkupContent(MarkupContent { kind, value: paragraphs.join("\n\n") });
    Ok((!paragraphs.is_empty()).then_some(Hover { contents, range }))
}

fn of_own(cursor: &Cursor, target: &Target) -> Vec<Part> {
    let name = target.name.as_str();
    let Some(found) = target.definition(cursor).filter(|_| target.kind != Kind::Local) else {
        return vec![Part::Text(format!("`{name}`, a parameter"))];
    };
    let Found::Compiled(analysis, _) = found else { return vec![excerpt(found)] };
    let compilation = &analysis.compilation;
    let (model, symbol) = (&compilation.model, compilation.tree.names.get(name));
    let facts = match target.kind {
        Kind::String => {
            let languages = &compilation.languages;
            let wordings = languages.files().iter().filter_map(|language| {
                let text = language.text(language.definition(languages.find(name)?)?.text);
                let file = Path::new(&compilation.sources[language.file].name).file_stem()?.to_string_lossy();
                Some(format!("{file}: {text}"))
            });
            return vec![Part::Code("text", wordings.collect::<Vec<_>>().join("\n"))];
        }
        Kind::Item => {
            let item = model.items.iter().find(|item| item.name.is_some_and(|own| Some(own.symbol) == symbol));
            let id = item.map(|item| Part::Text(format!("Id: {}", number(item.id.into()))));
            return item::describe(analysis, name).into_iter().flatten().chain([excerpt(found)]).chain(id).collect();
        }
        Kind::Constant => {
            let constant = model.constants.iter().find(|(own, _)| Some(own.symbol) == symbol);
            constant.map(|&(_, value)| format!("Value: {}", number(value))).into_iter().collect()
        }
        Kind::Label(table) => {
            let index = model.tables[table as usize].as_ref().and_then(|own| own.index.get(name));
            index.map(|index| format!("Number {index} in the `{}`", table.info().keyword)).into_iter().collect()
        }
        Kind::Switch => results(&callbacks::leading_to_block(analysis, name)),
        _ => Vec::new(),
    };
    [excerpt(found)].into_iter().chain(facts.into_iter().map(Part::Text)).collect()
}

fn of_built_in(cursor: &Cursor) -> Option<Vec<Part>> {
    let readings = cursor.readings();
    let known = match readings.first().map(|reading| reading.reference.referent) {
        Some(Referent::Variable(row)) => BuiltIn::Variable(row),
        Some(Referent::Property(feature, row)) => BuiltIn::Property(feature, row),
        Some(Referent::Callback(feature, row)) => BuiltIn::Callback(feature, row),
        _ => cursor
            .mention()
            .and_then(|own| BuiltIn::find(word(&cursor.document.text, &own.range), own.role, own.context))?,
    };
    let mut paragraphs = describe(known)?;
    if let Some(index) = Input::VARIABLES.iter().position(|input| *input == known.name()) {
        paragraphs.splice(2..2, inputs(cursor, &readings, index));
    }
    Some(paragraphs.into_iter().map(Part::Text).collect())
}

/// The guide's section, and for `return` what it should give here.
fn of_keyword(cursor: &Cursor) -> Option<Vec<Part>> {
    let (document, range) = (cursor.document, cursor.word());
    let is_keyword =
        document.language == Language::Nml && cursor.outline().plain.contains(&(Plain::Keyword, range.clone()));
    let keyword = Some(word(&document.text, &range)).filter(|_| is_keyword)?;
    let section = guide::sections().find(|section| section.keywords.contains(&keyword))?;
    let mut paragraphs = Vec::new();
    if keyword == "return" {
        let mut walker = cursor.view.walker(document).without_mentions();
        walker.advance(range.end);
        paragraphs = results(&callbacks::ways_at(&walker, &|block| cursor.view.ways_to(document, block)));
    }
    paragraphs.push(if cursor.view.abilities().markdown { section.markdown() } else { section.plain() });
    Some(paragraphs.into_iter().map(Part::Text).collect())
}

/// What one of the two variables holds in each callback that leads to it.
fn inputs(cursor: &Cursor, readings: &[Reading], index: usize) -> Vec<String> {
    let mut ways = Vec::new();
    for analysis in cursor.view.readers(cursor.document) {
        let own = readings.iter().filter(|reading| std::ptr::eq(reading.analysis, analysis));
        ways.extend(callbacks::leading_to_places(
            analysis,
            &own.map(|reading| reading.reference.span).collect::<Vec<_>>(),
        ));
    }
    let held = grouped(&ways, |way| Some(way.callback.inputs[index].map_or("0", |input| input.help).to_owned()));
    let mut sentences: Vec<_> = held.map(|(names, contents)| format!("In {names}, it holds {contents}.")).collect();
    if sentences.is_empty() {
        sentences.push(format!(
            "No callback leads here yet. `grfc explain {}` lists what it holds in each.",
            Input::VARIABLES[index]
        ));
    }
    sentences
}

fn results(ways: &[Way]) -> Vec<String> {
    let units = grouped(ways, |way| way.gives_result.then(|| reference::result(way.callback).unwrap_or_default()));
    units.map(|(names, unit)| format!("It answers {names}. {unit}").trim_end().to_owned()).collect()
}

/// Each thing that is said of some callbacks, with their names.
fn grouped(ways: &[Way], say: impl Fn(&Way) -> Option<String>) -> impl Iterator<Item = (String, String)> {
    let mut groups = IndexMap::<String, Vec<String>>::new();
    for (way, said) in ways.iter().filter_map(|way| Some((way, say(way)?))) {
        let (names, name) = (groups.entry(said).or_default(), format!("`{}`", way.callback.name));
        names.extend((!names.contains(&name)).then_some(name));
    }
    groups.into_iter().map(|(said, names)| (names.join(", "), said))
}

fn excerpt(found: Found) -> Part {
    let whole = found.text();
    let start = String::from_utf8_lossy(&whole[..whole.len().min(MAX_BYTES)]);
    let is_cut = whole.len() > MAX_BYTES || start.lines().count() > MAX_LINES;
    let lines: Vec<&str> = start.lines().take(MAX_LINES).chain(is_cut.then_some("…")).collect();
    Part::Code("nml", format!("{}{}", if found.kind() == Kind::Macro { "#define " } else { "" }, lines.join("\n")))
}

/// The fence is longer than any in the text, which so stays text.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn number(value: i32) -> String {
    if value > 9 { format!("{value} (0x{value:X})") } else { value.to_string() }
}

/// In the words of `grfc explain`, for the one meaning that the name has here.
fn describe(known: BuiltIn) -> Option<Vec<String>> {
    let name = known.name();
    let entry = match known {
        BuiltIn::Property(feature, _) => reference::property(feature, feature.any_property(name)?),
        BuiltIn::Callback(feature, row) => reference::callback(feature, row),
        BuiltIn::Variable(row) => reference::variable("variables", row),
        BuiltIn::Global(row) => reference::global(row),
        BuiltIn::Function(row) => reference::function(row),
        BuiltIn::Code(row) => reference::string_code(row),
        BuiltIn::Key(_) => reference::base_cost(crate::spec::BASE_COSTS.iter().find(|cost| cost.name == name)?),
        BuiltIn::Constant(row) => reference::constant(row),
        BuiltIn::Word(_) => reference::entries().find(|entry| entry.name == name)?,
    };
    Some([format!("`{name}` · {}", entry.section)].into_iter().chain(entry.paragraphs()).collect())
}
