//! A line of comment for each action, from its first bytes.

use crate::spec::Feature;
use std::fmt::Write;

/// Replaces `caption`. It stays empty for what is not an action: an empty sprite or a recolour table.
pub fn describe(bytes: &[u8], caption: &mut String) {
    caption.clear();
    let (what, feature, id) = match *bytes {
        [0x00] => return,
        [0x00, ..] if bytes.len() == 257 => return,
        [0x00, feature, _, _, 0xFF, low, high, ..] => ("properties", Some(feature), Some([low, high])),
        [0x00, feature, _, _, id, ..] => ("properties", Some(feature), Some([id, 0])),
        [0x01, feature, ..] => ("sprite sets", Some(feature), None),
        [0x02, feature, id, 0x80 | 0x83 | 0x84, ..] => ("random switch", Some(feature), Some([id, 0])),
        [0x02, feature, id, 0x81..=0x8A, ..] => ("switch", Some(feature), Some([id, 0])),
        [0x02, feature, id, ..] => ("group", Some(feature), Some([id, 0])),
        [0x03, feature, ..] => ("graphics", Some(feature), None),
        [0x04, ..] => ("strings", None, None),
        [0x05, ..] => ("replacement of the game's added sprites", None, None),
        [0x06, ..] => ("parameters written into the next sprite", None, None),
        [0x07 | 0x09, ..] => ("conditional skip", None, None),
        [0x08, ..] => ("id, name and description", None, None),
        [0x0A, ..] => ("replacement of base sprites", None, None),
        [0x0B, ..] => ("message", None, None),
        [0x0C, ..] => ("comment", None, None),
        [0x0D, ..] => ("assignment", None, None),
        [0x0E, ..] => ("deactivation of other NewGRFs", None, None),
        [0x0F, ..] => ("town names", None, None),
        [0x10, label, ..] => ("label", None, Some([label, 0])),
        [0x11, ..] => ("sounds", None, None),
        [0x12, ..] => ("font glyphs", None, None),
        [0x13, ..] => ("translations for another NewGRF", None, None),
        [0x14, ..] => ("information and settings", None, None),
        _ => return,
    };
    let _ = write!(caption, "Action {:X}: {what}", bytes[0]);
    if let Some(feature) = feature.and_then(Feature::from_number) {
        caption.extend([", ", feature.info().name]);
    }
    if let Some(id) = id {
        let _ = write!(caption, ", id {:02X}", u16::from_le_bytes(id));
    }
}
