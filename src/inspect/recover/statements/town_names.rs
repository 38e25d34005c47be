//! Action F. NML deals out the random bits itself, so the names become NML only if it deals them as they were.

use crate::graph::Language;
use crate::grf::actions::{Action, NameChoice, NamePart};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::output::{Kind, Section};
use crate::inspect::recover::texts::spelling::literal;
use crate::inspect::recover::texts::{Versions, put};
use crate::nml::lower::{TownPart, town_name_bits};
use crate::spec::LANGUAGE_IDS_SINCE;
use std::fmt::Write;

fn outline(part: &NamePart) -> Option<TownPart> {
    let weights = || part.choices.iter().map(|choice| choice.0.value & 0x7F);
    let uses = part
        .choices
        .iter()
        .filter_map(|choice| if let NameChoice::Other(id) = choice.1 { Some(id.byte()) } else { None });
    (weights().min()? > 0).then(|| TownPart {
        count: part.choices.len(),
        weight: weights().sum(),
        uses: uses.collect(),
    })
}

impl<'a> Recovery<'a> {
    pub(super) fn town_names(&mut self) {
        let nodes = self.graph.nodes.iter().enumerate().filter(|it| it.1.bytes.first() == Some(&0x0F));
        let nodes: Vec<usize> = nodes.map(|it| it.0).collect();
        if self.have_usual_bits(&nodes) != Some(true) {
            return;
        }
        for node in nodes {
            let Some(Action::TownNames { id, names, parts }) = self.graph.nodes[node].action() else { continue };
            let (mut text, mut style) = (format!("town_names({}) {{\n", id.value & 0x7F), Versions::new());
            names.iter().for_each(|(language, name)| {
                put(&mut style, Language::new(language.byte(), LANGUAGE_IDS_SINCE), name.bytes)
            });
            if !style.is_empty() {
                let _ = writeln!(text, "    styles: {};", self.texts.call(style, "", &mut self.names));
            }
            for part in parts {
                text.push_str("    {\n");
                for (weight, choice) in &part.choices {
                    let _ = match choice {
                        NameChoice::Text(name) => write!(text, "        text({}", literal(name.bytes)),
                        NameChoice::Other(id) => write!(text, "        town_names({}", id.value),
                    };
                    let _ = writeln!(text, ", {}),", weight.value & 0x7F);
                }
                text.push_str("    }\n");
            }
            self.said.insert(node);
            self.say(node, Kind::Plain, Some(Section::Named("town_names")), text + "}\n");
        }
    }

    fn have_usual_bits(&self, nodes: &[usize]) -> Option<bool> {
        let (mut blocks, mut bits) = (Vec::new(), Vec::new());
        for &node in nodes {
            let stored = &self.graph.nodes[node];
            let Action::TownNames { id, parts, .. } = stored.sound_action()? else { return None };
            (self.is_unguarded(node)
                && stored.fills.is_empty()
                && stored.version >= LANGUAGE_IDS_SINCE
                && !parts.is_empty())
            .then_some(())?;
            blocks.push((id.byte() & 0x7F, parts.iter().map(outline).collect::<Option<_>>()?));
            bits.extend(
                parts.iter().map(|part| (part.choices.len() > 1).then_some([part.first_bit.value, part.bits.value])),
            );
        }
        Some(town_name_bits(blocks)?.into_iter().zip(bits).all(|(dealt, had)| had.is_none_or(|had| had == dealt)))
    }
}
