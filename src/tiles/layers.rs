//! Lists what can be chosen of a layered file.

use super::Job;
use super::picture::read_drawing;
use crate::diagnostics::counted;
use std::fmt::Write;
use std::path::Path;

/// A line for each layer from the top, spelled as a choice names it, and then the frames.
pub fn list(job: &mut Job, path: &Path) -> Option<String> {
    let drawing = read_drawing(job, path)?;
    let (layers, mut text) = (drawing.layers(), String::new());
    let width = layers.iter().map(|layer| layer.spelled().chars().count()).max().unwrap_or(0).min(60);
    for layer in &layers {
        let unapplied = layer.unapplied.as_ref().map(|what| format!("cannot be drawn: it has {what}"));
        let remarks =
            [layer.is_group.then_some("group"), (!layer.is_visible).then_some("hidden"), unapplied.as_deref()];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        let _ = writeln!(text, "{}", format!("{:width$}  {}", layer.spelled(), remarks.join(", ")).trim_end());
    }
    let colours = if drawing.palette().is_empty() { "full colour" } else { "with a palette" };
    let _ = writeln!(text, "{}, {}, {colours}", counted(layers.len(), "layer"), counted(drawing.frames(), "frame"));
    for (tag, frame) in drawing.tags() {
        let _ = writeln!(text, "frame={tag} is frame {frame}");
    }
    Some(text)
}
