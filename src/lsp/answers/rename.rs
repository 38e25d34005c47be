//! Renames, unless that would break the project.

use super::fixes::workspace_edit;
use super::{Answer, cursor};
use crate::diagnostics::Severity;
use crate::driver::Compilation;
use crate::grf::actions::Raw;
use crate::lsp::document::Documents;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Block, Context, Kind, Role, word};
use crate::lsp::target::{Cursor, Target};
use crate::lsp::view::View;
use crate::lsp::written;
use crate::nml::syntax::lexer::{Token, tokens};
use gen_lsp_types::{
    Location, PrepareRenameParams, PrepareRenamePlaceholder, PrepareRenameResult, RenameParams, WorkspaceEdit,
};
use std::sync::Arc;

fn target(cursor: &Cursor) -> Result<Target, String> {
    let mut targets = cursor.targets().into_iter();
    let Some(target) = targets.next() else {
        let mention = cursor.mention().ok_or("there is no name here")?;
        let name = word(&cursor.document.text, &mention.range);
        let is_built_in = BuiltIn::find(name, mention.role, mention.context).is_some() || !cursor.readings().is_empty();
        return Err(format!("`{name}` is {}", if is_built_in { "built in" } else { "not defined" }));
    };
    let name = &target.name;
    if let Some(other) = targets.find(|other| other.is_pasted == target.is_pasted && other.name != *name) {
        return Err(format!("a macro makes several names of this, such as `{name}` and `{}`", other.name));
    }
    // An entry with a list of labels has a name of the author's choice.
    let has_a_list = || {
        let mut trees = cursor.view.readers(cursor.document).map(|analysis| &analysis.compilation.tree);
        trees.any(|tree| {
            tree.table_entries.iter().any(|entry| entry.fallbacks.is_some() && tree.word(entry.name) == Some(name))
        })
    };
    if matches!(target.kind, Kind::Label(_)) && !has_a_list() {
        return Err(format!("`{name}` is a label, by which the game knows what is meant"));
    }
    Ok(target)
}

pub fn prepare(view: &View, params: PrepareRenameParams) -> Answer<PrepareRenameResult> {
    let Some(cursor) = cursor(view, &params.text_document_position_params) else { return Ok(None) };
    let (target, range) = (target(&cursor)?, cursor.document.lines().range(cursor.word()));
    Ok(Some(match target.is_pasted {
        true => PrepareRenamePlaceholder { range, placeholder: target.name }.into(),
        false => range.into(),
    }))
}

pub fn answer(view: &View, params: RenameParams) -> Answer<WorkspaceEdit> {
    let Some(cursor) = cursor(view, &params.text_document_position_params) else { return Ok(None) };
    let (target, new) = (target(&cursor)?, params.new_name.as_str());
    let old = target.name.as_str();
    if tokens(new.as_bytes()).next() != Some((Token::Name, 0..new.len())) {
        return Err(format!("`{new}` cannot be a name"));
    } else if new != old && is_taken(&cursor, &target, new) {
        return Err(format!("`{new}` already means something else"));
    }
    let mut edits = Vec::new();
    for (place, occurrence) in target.occurrences(&cursor) {
        let Some(text) = occurrence.part.and_then(|part| written::new_part(old, part, new)) else {
            let (file, line) = (place.uri.0.rsplit('/').next().unwrap_or_default(), place.range.start.line + 1);
            return Err(format!("a macro puts `{old}` together at {file}:{line}, and cannot make `{new}` there"));
        };
        edits.push((place, text.to_owned()));
    }
    let renamed = with_edits(&view.documents, &edits);
    let changes_an_argument = edits.iter().any(|(_, text)| text != new);
    for analysis in target.users(&cursor) {
        let compile = |documents| analysis.unit.compile(documents, |options| options.pictures = None);
        if let Some((before, after)) = compile(&view.documents).zip(compile(&renamed)) {
            refuse_new_errors(&before, &after)?;
            if changes_an_argument && !has_same_result(&before, &after) {
                return Err(format!("a macro uses the part of `{old}` that would change for something else too"));
            }
        }
    }
    Ok(Some(workspace_edit(edits)))
}

fn is_taken(cursor: &Cursor, target: &Target, new: &str) -> bool {
    let Cursor { view, document, .. } = *cursor;
    if target.kind == Kind::Local {
        // It would hide whatever its block calls so.
        return target.homes.iter().any(|home| {
            let Some(document) = view.documents.load_uri(&home.uri) else { return false };
            let (outline, declared) = (view.outline(&document), document.offset(home.range.start));
            let block = outline.definitions.iter().rfind(|block| block.extent.contains(&declared));
            let within = outline
                .mentions
                .iter()
                .filter(|other| block.is_some_and(|block| block.extent.contains(&other.range.start)));
            within.filter(|other| other.role != Role::Key).any(|other| word(&document.text, &other.range) == new)
        });
    }
    let is_string = target.kind == Kind::String;
    let anywhere = Context { block: Block::Macro, ..Context::default() };
    view.definitions(document, cursor.outline())
        .any(|other| other.name() == new && (other.kind() == Kind::String) == is_string)
        || !is_string
            && [Role::Value, Role::Called].into_iter().any(|role| BuiltIn::find(new, role, anywhere).is_some())
}

/// The edits are in the order of their files and lines.
fn with_edits(documents: &Documents, edits: &[(Location, String)]) -> Documents {
    let mut edited = documents.clone();
    for edits in edits.chunk_by(|one, next| one.0.uri == next.0.uri) {
        let Some(document) = documents.load_uri(&edits[0].0.uri) else { continue };
        let (mut text, mut done) = (Vec::new(), 0);
        for (place, new) in edits {
            text.extend([&document.text[done..document.offset(place.range.start).max(done)], new.as_bytes()].concat());
            done = document.offset(place.range.end).max(done);
        }
        text.extend(&document.text[done..]);
        edited.insert(Arc::new(document.with_text(text, document.version)));
    }
    edited
}

fn refuse_new_errors(before: &Compilation, after: &Compilation) -> Result<(), String> {
    fn errors(compilation: &Compilation) -> Vec<&String> {
        let errors = compilation.diagnostics.0.iter().filter(|said| said.severity == Severity::Error);
        errors.map(|said| &said.message).collect()
    }
    let (before, after) = (errors(before), errors(after));
    if after.len() <= before.len() {
        return Ok(());
    }
    let first = after.iter().find(|message| !before.contains(message)).unwrap_or(&after[0]);
    Err(format!("renaming would cause an error, perhaps in what a macro makes: {first}"))
}

/// An argument that goes into a name can also be an id, or a part of an image's path.
fn has_same_result(before: &Compilation, after: &Compilation) -> bool {
    Raw::of_program(&before.program) == Raw::of_program(&after.program) && before.images().eq(after.images())
}
