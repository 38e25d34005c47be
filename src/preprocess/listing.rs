//! The expanded text as other tools take it, with line markers in place of the map of origins.

use crate::source::{FileId, Sources};

/// A gap of up to this many lines is filled with empty ones rather than marked.
const MAX_GAP: usize = 4;

/// The text with `# 12 "file"` before each line that does not follow from the one above.
pub fn with_line_markers(sources: &Sources, expanded: FileId) -> Vec<u8> {
    let file = &sources[expanded];
    let mut out = Vec::with_capacity(file.bytes.len());
    let (mut name, mut number) = ("", 0);
    let mut offset = 0;
    for line in file.bytes.split_inclusive(|&byte| byte == b'\n') {
        let first = offset + line.len() - line.trim_ascii_start().len();
        offset += line.len();
        number += 1;
        if first < offset {
            let span = file.span(first..first + 1);
            let uses = sources.trail(span).into_iter().take_while(|step| step.kind.is_replacement());
            if let Some(place) = sources.place(uses.last().map_or(span, |step| step.site)) {
                match place.line.checked_sub(number).filter(|&gap| gap <= MAX_GAP && place.file == name) {
                    Some(gap) => out.resize(out.len() + gap, b'\n'),
                    None => {
                        let escaped = place.file.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
                        out.extend_from_slice(format!("# {} \"{escaped}\"\n", place.line).as_bytes());
                    }
                }
                (name, number) = (place.file, place.line);
            }
        }
        out.extend_from_slice(line);
    }
    out
}
