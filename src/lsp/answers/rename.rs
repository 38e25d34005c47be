//! Renames, unless that would break the project.

use super::navigation::{Space, Target};
use super::{Answer, Asked};
use crate::diagnostics::{Diagnostics, Severity};
use crate::driver::Progress;
use crate::lsp::analysis::Unit;
use crate::lsp::document::Documents;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Kind, Mention, Outline, Role, word};
use crate::nml::syntax::lexer::{Token, tokens};
use serde_json::{Map, json};
use std::sync::Arc;

fn target<'a, 'o>(asked: &Asked<'a>, outline: &'o Outline) -> Result<(Target<'a>, &'o Mention), String> {
    let mention = outline.mention_at(asked.offset).ok_or("there is no name here")?;
    let name = word(&asked.document.text, &mention.range);
    let target = Target::of(asked, outline, mention).ok_or_else(|| format!("`{name}` is built in"))?;
    match target.definitions(asked, outline).next().map(|found| found.definition.kind) {
        Some(Kind::Label) => Err(format!("`{name}` is a label, by which the game knows what is meant")),
        None if !matches!(target.space, Space::Local(_)) => Err(format!("`{name}` is not defined")),
        _ => Ok((target, mention)),
    }
}

pub fn prepare(asked: &Asked) -> Answer {
    let outline = asked.view.outline(asked.document);
    let (_, mention) = target(asked, &outline)?;
    Ok(json!(asked.document.lines().range(mention.range.clone())))
}

pub fn answer(asked: &Asked) -> Answer {
    let outline = asked.view.outline(asked.document);
    let (target, _) = target(asked, &outline)?;
    let new = asked.question.new_name.as_str();
    if tokens(new.as_bytes()).next() != Some((Token::Name, 0..new.len())) {
        return Err(format!("`{new}` cannot be a name"));
    }
    let found = target.mentions(asked, &outline);
    let mentions = || found.iter().flat_map(|(_, mentions)| mentions);
    let is_taken = match target.space {
        // It would hide whatever its block calls so.
        Space::Local(declared) => {
            let end = mentions().map(|mention| mention.range.end).max().unwrap_or(declared);
            let block = outline.definitions.iter().rfind(|block| block.extent.contains(&declared));
            let reach = block.map_or(declared..end, |block| block.extent.clone());
            let within = outline.mentions.iter().filter(|other| reach.contains(&other.range.start));
            within.filter(|other| other.role != Role::Key).any(|other| word(&asked.document.text, &other.range) == new)
        }
        _ => {
            Target { name: new, ..target }.definitions(asked, &outline).next().is_some()
                || mentions().any(|mention| BuiltIn::find(new, mention.role, mention.context).is_some())
        }
    };
    if is_taken && new != target.name {
        return Err(format!("`{new}` already means something else"));
    }

    let mut renamed = asked.view.documents.clone();
    let mut changes = Map::new();
    for (document, mentions) in &found {
        let edit = |mention: &Mention| json!({"range": document.lines().range(mention.range.clone()), "newText": new});
        changes.insert(document.uri.clone(), mentions.iter().map(edit).collect());
        let (mut text, mut done) = (Vec::new(), 0);
        for mention in mentions {
            text.extend([&document.text[done..mention.range.start], new.as_bytes()].concat());
            done = mention.range.end;
        }
        text.extend(&document.text[done..]);
        renamed.insert(Arc::new(document.with_text(text, document.version)));
    }
    // A macro may put the name together from parts, where no edit reaches it.
    for analysis in asked.view.readers(asked.document) {
        let (before, after) = (compile(&analysis.unit, asked.view.documents), compile(&analysis.unit, &renamed));
        if after.len() > before.len() {
            let first = after.iter().find(|message| !before.contains(message)).unwrap_or(&after[0]);
            return Err(format!("renaming would cause an error, perhaps in what a macro makes: {first}"));
        }
    }
    Ok(json!({"changes": changes}))
}

/// The messages of the errors, without those about images.
fn compile(unit: &Unit, documents: &Documents) -> Vec<String> {
    let mut unit = unit.clone();
    unit.options.pictures = None;
    let Diagnostics(all) = unit.compile(documents, &Progress::default()).diagnostics;
    all.into_iter().filter(|said| said.severity == Severity::Error).map(|said| said.message).collect()
}
