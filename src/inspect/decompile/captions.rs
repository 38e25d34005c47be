//! A line of comment for each action, from its first bytes.

use crate::spec::{ACTIONS, Feature};
use std::fmt::Write;

/// Replaces `caption`. It stays empty for what is not an action: an empty sprite or a recolour table.
pub fn describe(bytes: &[u8], caption: &mut String) {
    caption.clear();
    let (what, feature, id) = match *bytes {
        [0x00] => return,
        [0x00, ..] if bytes.len() == 257 => return,
        [0x00, feature, _, _, 0xFF, low, high, ..] => (None, Some(feature), Some([low, high])),
        [0x00, feature, _, _, id, ..] => (None, Some(feature), Some([id, 0])),
        [0x01, feature, ..] => (None, Some(feature), None),
        [0x02, feature, id, 0x80 | 0x83 | 0x84, ..] => (Some("random switch"), Some(feature), Some([id, 0])),
        [0x02, feature, id, 0x81..=0x8A, ..] => (Some("switch"), Some(feature), Some([id, 0])),
        [0x02, feature, id, ..] => (Some("group"), Some(feature), Some([id, 0])),
        [0x03, feature, ..] => (None, Some(feature), None),
        [0x10, label, ..] => (None, None, Some([label, 0])),
        [0x04..=0x14, ..] => (None, None, None),
        _ => return,
    };
    let what = what.unwrap_or(ACTIONS[usize::from(bytes[0])]);
    let _ = write!(caption, "Action {:X}: {what}", bytes[0]);
    if let Some(feature) = feature.and_then(Feature::from_number) {
        caption.extend([", ", feature.info().name]);
    }
    if let Some(id) = id {
        let _ = write!(caption, ", id {:02X}", u16::from_le_bytes(id));
    }
}
