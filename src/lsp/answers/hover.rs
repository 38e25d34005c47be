//! What the name or sprite under the pointer is.

use super::navigation::Target;
use super::{Answer, Asked, picture};
use crate::lint::reference::{self, Entry};
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Kind, Mention, Outline, Role, word};
use crate::lsp::view::Found;
use serde_json::{Value, json};
use std::path::Path;

/// Of a longer definition, only the start is shown.
const MAX_LINES: usize = 12;
const MAX_BYTES: usize = 1200;

pub fn answer(asked: &Asked) -> Answer {
    let outline = asked.view.outline(asked.document);
    let mention = outline.mention_at(asked.offset);
    let mut parts: Vec<String> = mention.map(|mention| of_name(asked, &outline, mention)).unwrap_or_default();
    parts.extend(picture::at_cursor(asked, mention.map(|mention| word(&asked.document.text, &mention.range))));
    if parts.is_empty() {
        return Ok(Value::Null);
    }
    let mut hover = json!({"contents": {"kind": "markdown", "value": parts.join("\n\n")}});
    if let Some(mention) = mention {
        hover["range"] = json!(asked.document.lines().range(mention.range.clone()));
    }
    Ok(hover)
}

fn of_name(asked: &Asked, outline: &Outline, mention: &Mention) -> Vec<String> {
    let name = word(&asked.document.text, &mention.range);
    if let Some(known) = BuiltIn::find(name, mention.role, mention.context) {
        return describe(known).unwrap_or_default();
    } else if let Role::Local(_) = mention.role {
        return vec![format!("`{name}`, a parameter")];
    }
    let target = Target::of(asked, outline, mention);
    let Some(found) = target.and_then(|target| target.definitions(asked, outline).next()) else { return vec![] };
    let analysis = asked.view.readers(asked.document).next().map(|analysis| &analysis.best().compilation);
    let value = analysis.and_then(|compilation| {
        let (model, symbol) = (&compilation.model, compilation.tree.names.get(name)?);
        match found.definition.kind {
            Kind::Constant => model
                .constants
                .iter()
                .find(|(own, _)| own.symbol == symbol)
                .map(|&(_, value)| format!("Value: {}", number(value))),
            Kind::Item => {
                let item = model.items.iter().find(|item| item.name.is_some_and(|own| own.symbol == symbol))?;
                Some(format!("Id: {}", number(item.id.into())))
            }
            _ => None,
        }
    });
    match (found.definition.kind, analysis) {
        (Kind::String, Some(compilation)) => {
            let languages = &compilation.languages;
            let wordings = languages.files().iter().filter_map(|language| {
                let text = language.text(language.definition(languages.find(name)?)?.text);
                let file = Path::new(&compilation.sources[language.file].name).file_stem()?.to_string_lossy();
                Some(format!("{file}: {text}"))
            });
            vec![fenced("text", &wordings.collect::<Vec<_>>().join("\n"))]
        }
        _ => [fenced("nml", &excerpt(found))].into_iter().chain(value).collect(),
    }
}

fn excerpt(found: Found) -> String {
    let whole = &found.text()[found.definition.extent.clone()];
    let start = String::from_utf8_lossy(&whole[..whole.len().min(MAX_BYTES)]);
    let is_cut = whole.len() > MAX_BYTES || start.lines().count() > MAX_LINES;
    let lines: Vec<&str> = start.lines().take(MAX_LINES).chain(is_cut.then_some("…")).collect();
    format!("{}{}", if found.definition.kind == Kind::Macro { "#define " } else { "" }, lines.join("\n"))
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
    let Entry { section, facts, help, notes, .. } = match known {
        BuiltIn::Property(feature, _) => reference::property(feature, feature.property(name)?),
        BuiltIn::Callback(feature, row) => reference::callback(feature, row),
        BuiltIn::Variable(row) => reference::variable("variables", row),
        BuiltIn::Global(row) => reference::global(row),
        BuiltIn::Function(row) => reference::function(row),
        BuiltIn::Code(row) => reference::string_code(row),
        BuiltIn::Key(_) => reference::base_cost(crate::spec::BASE_COSTS.iter().find(|cost| cost.name == name)?),
        BuiltIn::Constant(row) => reference::constant(row),
        BuiltIn::Word(_) => reference::entries().find(|entry| entry.name == name)?,
    };
    let parts = [format!("`{name}` · {section}"), help.to_owned()].into_iter().chain(notes).chain([facts.join("; ")]);
    Some(parts.filter(|part| !part.is_empty()).collect())
}
