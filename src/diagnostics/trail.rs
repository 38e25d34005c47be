//! Labels that tell how macros and includes brought a fault to its place.

use super::Label;
use crate::source::{Sources, Span, Step, StepKind};

/// Of a longer trail, the innermost steps and the outermost one are shown.
const MAX_LABELS: usize = 4;

/// For a span of preprocessed text: the innermost macro's definition, each use, and the includes that matter.
pub fn trail_labels(sources: &Sources, span: Span) -> Vec<Label> {
    let origin = sources.origin(span);
    let trail = sources.trail(span);
    let quoted = |name| format!("`{}`", String::from_utf8_lossy(sources.bytes(name)));
    let mut labels = Vec::new();
    if let Some(&&Step { kind: StepKind::Macro { name }, .. }) = trail.first() {
        labels.push(Label { span: name, text: format!("the macro {} is defined here", quoted(name)) });
    }
    for step in trail.into_iter().filter(|step| !step.site.contains(origin)) {
        let text = match step.kind {
            StepKind::Macro { name } => format!("in this use of {}", quoted(name)),
            StepKind::File { repeated: true, .. } => "in the file included here".to_owned(),
            // The labels of loops are among each diagnostic's own.
            StepKind::File { repeated: false, .. } | StepKind::Round(_) | StepKind::Value { .. } => continue,
        };
        labels.truncate(MAX_LABELS - 1);
        labels.push(Label { span: step.site, text });
    }
    labels
}
