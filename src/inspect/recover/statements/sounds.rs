//! Action 11. Each sound becomes a constant, and NML numbers them in that order.

use crate::grf::actions::{Action, Value};
use crate::grf::read::Content;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::{quoted_label, words_of};
use crate::inspect::recover::output::Kind;
use crate::spec::{FIRST_OWN_SOUND, Feature};
use rustc_hash::FxHashSet;

const FULL_VOLUME: u32 = 0x80;

impl Recovery<'_> {
    pub(super) fn sounds(&mut self) {
        let nodes = self.graph.nodes.iter().enumerate();
        let is_about_sounds =
            |bytes: &[u8]| bytes.first() == Some(&0x11) || bytes.starts_with(&[0x00, Feature::Sounds.number()]);
        let nodes: Vec<usize> = nodes.filter(|it| is_about_sounds(it.1.bytes)).map(|it| it.0).collect();
        let Some(calls) = self.sound_calls(&nodes).filter(|calls| !calls.is_empty()) else { return };
        let mut text = "// The sounds are numbered in this order.\n".to_owned();
        for (wanted, call) in calls {
            let name = self.names.unique(&format!("sound_{wanted}"), "");
            text.push_str(&format!("const {name} = {call};\n"));
            self.names.sounds.push(name);
        }
        self.said.extend(nodes);
        self.say(0, Kind::Opening, None, text);
    }

    /// For each sound, the words of its name and its expression.
    fn sound_calls(&self, nodes: &[usize]) -> Option<Vec<(String, String)>> {
        let is_plain = |&node: &usize| self.is_unguarded(node) && self.graph.nodes[node].fills.is_empty();
        let (&first, others) = nodes.split_first().filter(|_| nodes.iter().all(is_plain))?;
        let records = self.graph.nodes[first].followers.clone();
        let mut volumes = vec![100; records.len()];
        for &node in others {
            let Action::Properties { first, properties, .. } = self.graph.nodes[node].sound_action()? else {
                return None;
            };
            for property in properties {
                for (id, (_, value)) in (first.value.checked_sub(FIRST_OWN_SOUND)? as usize..).zip(&property.values) {
                    let Value::Number(stored) = value else { return None };
                    let percent = (0..=100).find(|percent| percent * FULL_VOLUME / 100 == stored.value);
                    *volumes.get_mut(id)? = percent.filter(|_| property.row.name == "volume")?;
                }
            }
        }
        let (mut calls, mut seen) = (Vec::new(), FxHashSet::default());
        for (record, volume) in records.zip(volumes) {
            let volume = if volume == 100 { String::new() } else { format!(", {volume}") };
            let (words, call) = match self.sheets.grf.records[record].content {
                Content::Sound { name, .. } => {
                    let stem = name.rsplitn(2, |&byte| byte == b'.').last().unwrap_or(name);
                    (words_of(stem), format!("sound(\"{}\"{volume})", self.sheets.sounds.name(record)))
                }
                Content::Pseudo(&[0xFE, 0x00, a, b, c, d, low, high]) => {
                    let (grf, number) =
                        (quoted_label(u32::from_le_bytes([a, b, c, d])), u16::from_le_bytes([low, high]));
                    ("imported".to_owned(), format!("import_sound({grf}, {number}{volume})"))
                }
                _ => return None,
            };
            // NML has each sound once.
            seen.insert(call.clone()).then(|| calls.push((words, call)))?;
        }
        Some(calls)
    }
}
