//! The arguments of the statement, function, template or macro whose brackets the cursor is in.

use super::{Answer, cursor};
use crate::lint::reference;
use crate::lsp::document::Language;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Block, Call, Kind, Role, Walker, word};
use crate::lsp::target::Cursor;
use crate::lsp::view::View;
use crate::nml::check::forms;
use crate::nml::syntax::lexer::Token;
use gen_lsp_types::{
    ActiveParameter, Documentation, ParameterInformation, ParameterInformationLabel, SignatureHelp,
    SignatureHelpParams, SignatureInformation,
};

const SPRITE: &str = "[left, top, width, height, x_offset, y_offset, [flags], [file], [mask]]";

pub fn answer(view: &View, params: SignatureHelpParams) -> Answer<SignatureHelp> {
    let cursor = cursor(view, &params.text_document_position_params);
    Ok(cursor.filter(|cursor| cursor.document.language == Language::Nml).as_ref().and_then(help))
}

fn help(cursor: &Cursor) -> Option<SignatureHelp> {
    let mut walker = cursor.view.walker(cursor.document).without_mentions();
    walker.advance(cursor.offset);
    let (call, (label, help)) =
        walker.calls().iter().rev().find_map(|call| Some((call, form(cursor, &walker, call)?)))?;
    let open = label.find(['(', '[']).unwrap_or(0) + 1;
    let mut parameters = Vec::new();
    let mut start = open;
    for part in label[open..label.len() - 1].split(',') {
        let name = part.trim_matches([' ', '[', ']']);
        let first = (start + part.find(name).unwrap_or(0)) as u32;
        let label = match cursor.view.abilities().label_offsets {
            true => ParameterInformationLabel::Tuple((first, first + name.len() as u32)),
            false => ParameterInformationLabel::String(name.to_owned()),
        };
        parameters.extend((!name.is_empty()).then_some(ParameterInformation { label, documentation: None }));
        start += part.len() + 1;
    }
    let repeats = label.contains("...");
    let active = if repeats { call.argument.min(parameters.len().saturating_sub(1)) } else { call.argument };
    let documentation = help.map(|help| Documentation::String(help.to_owned()));
    Some(SignatureHelp {
        signatures: vec![SignatureInformation {
            label,
            documentation,
            parameters: Some(parameters),
            active_parameter: None,
        }],
        active_signature: Some(0),
        active_parameter: Some(ActiveParameter::Int(active as u32)),
    })
}

/// How the call is written, and what it does.
fn form(cursor: &Cursor, walker: &Walker, call: &Call) -> Option<(String, Option<&'static str>)> {
    let Cursor { view, document, .. } = *cursor;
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
                .find(|found| found.name() == name && found.kind() != Kind::String)?;
            return Some((format!("{name}({})", found.parameters().join(", ")), None));
        }
    };
    Some((format!("{name}({parameters})"), help))
}
