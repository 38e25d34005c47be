//! The arguments of the statement, function, template or macro whose brackets the cursor is in.

use super::{Answer, Asked};
use crate::lint::reference;
use crate::lsp::document::Language;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Block, Call, Kind, Role, Walker, word};
use crate::nml::check::forms;
use crate::nml::syntax::lexer::Token;
use serde_json::{Value, json};

const SPRITE: &str = "[left, top, width, height, x_offset, y_offset, [flags], [file], [mask]]";

pub fn answer(asked: &Asked) -> Answer {
    let mut walker = asked.view.walker(asked.document).without_mentions();
    walker.advance(asked.offset);
    let mut calls = walker.calls().iter().rev().filter(|_| asked.document.language == Language::Nml);
    let Some((call, (label, help))) = calls.find_map(|call| Some((call, form(asked, &walker, call)?))) else {
        return Ok(Value::Null);
    };
    let open = label.find(['(', '[']).unwrap_or(0) + 1;
    let mut parameters = Vec::new();
    let mut start = open;
    for part in label[open..label.len() - 1].split(',') {
        let name = part.trim_matches([' ', '[', ']']);
        let first = start + part.find(name).unwrap_or(0);
        parameters.extend((!name.is_empty()).then(|| json!({"label": [first, first + name.len()]})));
        start += part.len() + 1;
    }
    let repeats = label.contains("...");
    let active = if repeats { call.argument.min(parameters.len().saturating_sub(1)) } else { call.argument };
    let mut signature = json!({"label": label, "parameters": parameters});
    help.into_iter().for_each(|help| signature["documentation"] = json!(help));
    Ok(json!({"signatures": [signature], "activeSignature": 0, "activeParameter": active}))
}

/// How the call is written, and what it does.
fn form(asked: &Asked, walker: &Walker, call: &Call) -> Option<(String, Option<&'static str>)> {
    let Asked { view, document, .. } = *asked;
    let (name, context) = (word(&document.text, &call.head.1), walker.context());
    if call.bracket.0 == Token::OpenBracket {
        let is_sprite = context.block == Block::Sprites && walker.calls()[0].bracket == call.bracket;
        return is_sprite.then(|| (SPRITE.to_owned(), None));
    }
    let statement = forms::ALL.iter().find(|form| form.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')));
    let (parameters, help) = match (call.head.0, statement, BuiltIn::find(name, Role::Called, context)) {
        (Token::TownNames, ..) if context.block != Block::TownNames => return None,
        (_, Some(form), _) => return Some((form.to_string(), None)),
        (Token::String, ..) => ("name, [argument ...]", None),
        (_, _, Some(BuiltIn::Function(row))) => (row.parameters, Some(row.help)),
        (_, _, Some(BuiltIn::Variable(row))) => (reference::parameters(row)?, Some(row.help)),
        _ => {
            let outline = view.walker(document).without_mentions().finish();
            let found = view
                .definitions(document, &outline)
                .find(|found| found.name() == name && found.definition.kind != Kind::String)?;
            let parameters: Vec<_> =
                found.definition.parameters.iter().map(|range| word(found.text(), range)).collect();
            return Some((format!("{name}({})", parameters.join(", ")), None));
        }
    };
    Some((format!("{name}({parameters})"), help))
}
