//! Completes the paths of images, sounds, tables and included files.

use super::offers::Offers;
use crate::image::Format;
use crate::lsp::entry;
use crate::lsp::outline::{Block, Walker, word};
use crate::lsp::target::Cursor;
use crate::nml::format;
use crate::nml::syntax::lexer::Token;
use crate::source::{FileSystem, has_ending};
use gen_lsp_types::CompletionItemKind as Icon;
use std::path::Path;

/// `start` is the offset after the opening quote; `directive` is the line after its `#`, if it has one.
pub fn offer(offers: &mut Offers, walker: &Walker, start: usize, directive: Option<&[u8]>) {
    let Cursor { view, document, offset, .. } = *offers.cursor;
    let call = walker.calls().last().map(|call| (call.head.0, word(&document.text, &call.head.1)));
    let root = view.readers(document).next().map_or_else(|| entry::root_of(document), |found| found.unit.root.clone());
    let (base, is_wanted): (&Path, fn(&Path) -> bool) = match (call, walker.context().block) {
        _ if directive.is_some_and(|line| line.starts_with(b"include")) => {
            (document.path.parent().unwrap_or(&root), format::is_source)
        }
        _ if directive.is_some_and(|line| line.starts_with(b"for")) => {
            (document.path.parent().unwrap_or(&root), |path| {
                has_ending(path, &["csv", "tsv", "toml"]) || crate::preprocess::is_workbook(path)
            })
        }
        (Some((_, "sound")), _) => (&root, |path| has_ending(path, &["wav"])),
        (Some((Token::SpriteSet | Token::AlternativeSprites | Token::Replace | Token::ReplaceNew, _)), _)
        | (Some((Token::BaseGraphics | Token::FontGlyph, _)), _)
        | (Some((Token::Name, _)), Block::Statements)
        | (_, Block::Sprites | Block::Macro) => {
            (&root, |path| path.extension().and_then(|ending| Format::from_ending(ending.to_str()?)).is_some())
        }
        _ => return,
    };
    let typed = word(&document.text, &(start..offset));
    let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    offers.start = start + folder.len();
    for name in view.documents.over(base).list(Path::new(folder)).unwrap_or_default() {
        let (path, name) = (base.join(folder).join(&name), name.to_string_lossy());
        if path.is_dir() && !name.starts_with('.') {
            offers.add(&format!("{name}/"), Icon::Folder);
        } else if is_wanted(&path) && path != document.path {
            offers.add(&name, Icon::File);
        }
    }
}
