//! From a name to its definition, and to all that mention it.

use super::{Answer, cursor};
use crate::lsp::target::Cursor;
use crate::lsp::view::View;
use gen_lsp_types::{Definition, DefinitionParams, DefinitionResponse, Location, Range, ReferenceParams};
use indexmap::IndexSet;

/// Of the names that one place in a macro stands for, so many are searched for.
const MAX_TARGETS: usize = 50;

pub fn definition(view: &View, params: DefinitionParams) -> Answer<DefinitionResponse> {
    let Some(cursor) = cursor(view, &params.text_document_position_params) else { return Ok(None) };
    let mut places = included_file(&cursor).map_or_else(|| homes(&cursor), |file| vec![file]);
    Ok(match places.len() {
        0 | 1 => places.pop().map(Definition::Location),
        _ => Some(Definition::LocationList(places)),
    }
    .map(DefinitionResponse::Definition))
}

/// A macro's argument can define one thing and name another, as `tank` does with an item and with `STR_tank`.
/// The definitions that are elsewhere are the ones worth going to.
fn homes(cursor: &Cursor) -> Vec<Location> {
    let (here, targets) = (cursor.document.location(cursor.word()), cursor.targets());
    let all = |is_pasted: bool| {
        targets.iter().filter(move |target| target.is_pasted == is_pasted).flat_map(|target| &target.homes)
    };
    let elsewhere = |is_pasted| {
        Some(all(is_pasted).filter(|&home| *home != here).cloned().collect::<IndexSet<_>>())
            .filter(|homes| !homes.is_empty())
    };
    let homes = elsewhere(false).or_else(|| elsewhere(true));
    homes.map_or_else(|| all(false).chain(all(true)).take(1).cloned().collect(), Vec::from_iter)
}

fn included_file(cursor: &Cursor) -> Option<Location> {
    cursor.view.readers(cursor.document).find_map(|analysis| {
        let place = cursor.span_in(analysis)?;
        let includes = &analysis.compilation.preprocessed.as_ref()?.includes;
        let &(_, file) = includes.iter().find(|(name, _)| name.contains(place))?;
        Some(Location { range: Range::default(), ..analysis.locate(analysis.compilation.sources[file].span(0..0))? })
    })
}

pub fn references(view: &View, params: ReferenceParams) -> Answer<Vec<Location>> {
    let Some(cursor) = cursor(view, &params.text_document_position_params) else { return Ok(None) };
    let mut targets = cursor.targets();
    let has_whole_name = targets.iter().any(|target| !target.is_pasted);
    targets.retain(|target| !target.is_pasted || !has_whole_name);
    targets.truncate(MAX_TARGETS);
    let found = targets.iter().flat_map(|target| target.occurrences(&cursor));
    let wanted = found.filter(|(_, occurrence)| params.context.include_declaration || !occurrence.is_definition);
    Ok(Some(Vec::from_iter(wanted.map(|(place, _)| place).collect::<IndexSet<_>>())))
}
