//! Action 4, and the properties that tell a language's grammar.

use crate::graph::Text;
use crate::grf::actions::{Action, Assignment, Field, Strings, Value};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::output::Kind;
use crate::inspect::recover::texts::spelling::Grammar;
use crate::inspect::recover::texts::{is_own_id, versions};
use crate::lang::plural::FORM_COUNTS;
use crate::spec::{Aspect, DEFAULT_LANGUAGE, Encoding, Feature};

/// The names of each gender or case, if a language file can say them.
fn numbered_names(value: &Value) -> Option<Vec<Vec<String>>> {
    let (Value::List(entries), mut all) = (value, Vec::<Vec<String>>::new()) else { return None };
    for entry in entries {
        let Value::Numbered(id, name) = entry else { return None };
        let Value::Text(name) = **name else { return None };
        let name = str::from_utf8(name.bytes.strip_prefix("Þ".as_bytes()).unwrap_or(name.bytes)).ok()?;
        let is_plain = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let is_new = all.iter().flatten().all(|other| other != name);
        all.resize(all.len().max(id[0].value as usize), Vec::new());
        (is_plain && is_new).then(|| all[id[0].value as usize - 1].push(name.to_owned()))?;
    }
    all.iter().all(|names| !names.is_empty()).then_some(all)
}

fn add_to(grammar: &mut Grammar, property: &Assignment) -> Option<()> {
    let [(_, value)] = &property.values[..] else { return None };
    match (property.row.aspect?, value) {
        (Aspect::Genders, _) if grammar.genders.is_empty() => grammar.genders = numbered_names(value)?,
        (Aspect::Cases, _) if grammar.cases.is_empty() => grammar.cases = numbered_names(value)?,
        (Aspect::PluralRule, Value::Number(rule)) if (rule.value as usize) < FORM_COUNTS.len() => {
            grammar.plural = Some(rule.byte())
        }
        _ => return None,
    }
    Some(())
}

impl<'a> Recovery<'a> {
    pub(super) fn grammars(&mut self) {
        for stored in self.items.globals.iter().filter(|node| node.fills.is_empty()) {
            let Some(Action::Properties { first, properties, .. }) = stored.sound_action() else { continue };
            let (node, language) = (self.node_of(stored.record), first.byte());
            let mut grammar = self.texts.grammars.get(&language).cloned().unwrap_or_default();
            let is_plain = first.value < DEFAULT_LANGUAGE.into() && self.is_unguarded(node) && !properties.is_empty();
            if is_plain && properties.iter().all(|property| add_to(&mut grammar, property).is_some()) {
                self.texts.grammars.insert(language, grammar);
                self.said.insert(node);
            }
        }
    }

    pub(super) fn strings(&mut self, node: usize, feature: Field, generic: bool, strings: &Strings) -> Option<()> {
        let ids = strings.first.value..strings.first.value + strings.texts.len() as u32;
        self.loading.fills(node).is_empty().then_some(())?;
        if generic && ids.clone().all(is_own_id) {
            let is_plain = self.is_unguarded(node) || !ids.into_iter().any(|id| self.is_text_replaced(id));
            return is_plain.then_some(());
        }
        let feature = if generic { Feature::Stations } else { feature.feature()? };
        let named = |id: u32| {
            let encoding = if generic { Encoding::StationString((id >> 8) as u8) } else { Encoding::ItemName };
            let (row, id) =
                (feature.properties().find(|row| row.encoding == encoding)?, if generic { id & 0xFF } else { id });
            self.names.items.contains_key(&(feature, id)).then_some((row, id))
        };
        for (row, id) in ids.map(named).collect::<Option<Vec<_>>>()? {
            let item = &self.items.all[&(feature, Some(id))];
            let texts = if generic && row.aspect != Some(Aspect::Name) { &item.class_name } else { &item.name };
            let guards = |text: &Text| self.loading.guards[self.node_of(text.node.record)];
            let is_here = |text: &Text| guards(text) == self.loading.guards[node];
            // The first action under each condition speaks for all languages.
            let Some(first) = texts.iter().position(is_here).filter(|&it| self.node_of(texts[it].node.record) == node)
            else {
                continue;
            };
            let counts =
                |(index, text): &(usize, &Text)| is_here(text) || *index < first && self.exprs[guards(text)].is_empty();
            let texts: Vec<Text<'a>> = texts.iter().enumerate().filter(counts).map(|it| *it.1).collect();
            let wanted = format!("{}_{}", self.names.item(feature, id), row.name);
            let call = self.texts.call(versions(&texts), &wanted, &mut self.names);
            self.say(node, Kind::Property(feature, id), None, format!("{}: {call};\n", row.name));
        }
        Some(())
    }
}
