//! What Actions 0 and 3 say of items, and the actions that replace the game's sprites.

use super::{Checker, kinds::*};
use crate::graph::{Meaning, Node};
use crate::grf::actions::{Assignment, Field, Glyphs, Value};
use crate::nfo::commands::Urgency::{Error, Warning};
use crate::spec::{Encoding, FONT_SIZES, Feature, Fit, Layout, SPRITE_BLOCKS, Scope};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Items {
    /// Those that have had the property that brings them into being.
    defined: FxHashSet<(Feature, u32)>,
    /// The features for which an Action 6 has chosen such an id.
    unknown: FxHashSet<Feature>,
    has_engines: bool,
    variables: FxHashMap<(Option<Scope>, u8), bool>,
}

impl Items {
    pub fn define(&mut self, feature: Field, first: Field, count: u32) {
        let Some(feature) = feature.feature() else { return };
        self.defined.extend((first.value..first.value + count).map(|id| (feature, id)));
        self.unknown.extend(first.patched.then_some(feature));
    }

    /// Whether an item needs a first property, and is known not to have had it.
    fn lacks(&self, feature: Feature, id: Field) -> bool {
        let is_needed = !feature.is_vehicle() && feature.properties().any(|row| row.first);
        is_needed && !id.patched && !self.defined.contains(&(feature, id.value)) && !self.unknown.contains(&feature)
    }

    pub fn has_variable(&mut self, scope: Option<Scope>, number: u8) -> bool {
        *self.variables.entry((scope, number)).or_insert_with(|| crate::spec::has_variable(scope, number))
    }
}

impl Checker<'_, '_> {
    pub(super) fn properties(&mut self, number: Field, first: Field, properties: &[Assignment]) {
        let (Some(feature), Some(count)) =
            (number.feature(), properties.first().map(|first| first.values.len() as u32))
        else {
            return;
        };
        let (info, last) = (feature.info(), Field { value: (first.value + count).saturating_sub(1), ..first });
        self.id_limit(feature, last);
        for (index, property) in properties.iter().enumerate() {
            let row = property.row;
            if row.first {
                self.items.define(number, first, count);
            } else if let Some(id) =
                [first, last].into_iter().find(|&id| index == 0 && count > 0 && self.items.lacks(feature, id))
            {
                self.report(
                    PROPERTY_ORDER,
                    property.number,
                    format!("{} {} does not exist until it has property 08", info.noun, id.value),
                );
            }
            // These add to what is there.
            let is_cumulative = matches!(row.layout, Layout::Platforms | Layout::BridgeTables | Layout::NumberedNames)
                || row.encoding == Encoding::Labels
                || Some(property.number.byte()) == info.sort_property;
            let same = properties[..index].iter().rfind(|other| other.number.value == property.number.value);
            if same.is_some_and(|same| !is_cumulative && self.bytes_of(same) != self.bytes_of(property)) {
                let message =
                    format!("this action has already set property {:02X} ({})", property.number.value, row.name);
                self.report(REPEATED_PROPERTY, property.number, message);
            }
            for (bytes, value) in &property.values {
                self.layouts_size(value, bytes.end);
                match value {
                    Value::Number(id) if matches!(row.encoding, Encoding::String(_)) => {
                        self.strings.refer(self.record, *id)
                    }
                    Value::Text(text) => self.terminator(*text),
                    Value::List(layouts) if row.layout == Layout::AdvancedSpriteLayouts => {
                        let sprites = layouts.iter().filter_map(|layout| {
                            if let Value::Sprites(sprites) = layout { Some(sprites) } else { None }
                        });
                        sprites.for_each(|sprites| self.layout(sprites.iter(), true));
                    }
                    _ => {}
                }
            }
        }
    }

    fn bytes_of(&self, property: &Assignment) -> Option<&[u8]> {
        let crate::grf::actions::Raw::Pseudo(bytes) = self.records[self.record] else { return None };
        bytes.get(property.values.first()?.0.start..property.values.last()?.0.end)
    }

    fn id_limit(&mut self, feature: Feature, id: Field) {
        let info = feature.info();
        if let Some(ids) = info.ids.filter(|ids| id.known().is_some_and(|id| id > ids.last.into())) {
            self.report(
                ID_BEYOND_LIMIT,
                id,
                format!("{} ids end at {}, and this reaches {}", info.noun, ids.last, id.value),
            );
        }
    }

    pub(super) fn graphics(
        &mut self,
        node: &Node,
        number: Field,
        is_override: bool,
        ids: &[Field],
        cargos: &[(Field, Field)],
    ) {
        let (Some(feature), &Meaning::Graphics { choices, .. }) = (number.feature(), &node.meaning) else { return };
        let choices = &self.graph.groups.choices[choices];
        if is_override && !self.items.has_engines {
            self.report(
                ACTION_ORDER.was(85, Error),
                number,
                "no Action 3 for engines comes before this one for their wagons",
            );
        }
        self.items.has_engines |= feature.is_vehicle() && !is_override;
        for &id in ids {
            if self.items.lacks(feature, id) {
                let message = format!("{} {} does not exist until it has property 08", feature.info().noun, id.value);
                self.report(UNDEFINED_ID.was(200, Error), id, message);
            }
        }
        for (index, &(cargo, _)) in cargos.iter().enumerate() {
            if !cargo.patched && cargos[..index].iter().any(|other| other.0.known() == cargo.known()) {
                self.report(
                    REPEATED_PROPERTY.was(199, Warning(1)),
                    cargo,
                    format!("this action already has cargo {:02X}", cargo.value),
                );
            }
            self.refer_to_group(node.reference(choices[index]), feature);
        }
        let default = node.reference(choices[cargos.len()]);
        // The game never looks at a track type's default, and 0 is the usual way to say that there is none.
        if !cargos.is_empty() && (default.field.value == 0 || !feature.reads_default()) {
            self.use_group(default, None);
        } else {
            self.refer_to_group(default, feature);
        }
    }

    pub(super) fn added_sprites(&mut self, kind: Field, count: Field, offset: Option<Field>) {
        let blocks = SPRITE_BLOCKS.iter().filter(|block| block.kind == kind.byte());
        let Some(block) = blocks.max_by_key(|block| block.count) else {
            self.report(
                UNKNOWN_NUMBER.was(44, Error),
                kind,
                format!("the game knows no type of sprites {:02X}", kind.value),
            );
            return;
        };
        let offset = offset.unwrap_or_default();
        let end = offset.value + count.value;
        if block.fit != Fit::Any && !offset.patched && !count.patched && end > block.count.into() {
            let message = format!("{} has {} sprites, and this reaches {end}", block.name, block.count);
            self.report(SURPLUS_SPRITES.was(60, Error), count, message);
        }
    }

    pub(super) fn glyphs(&mut self, runs: &[Glyphs]) {
        for run in runs.iter().filter(|run| run.font.known().is_some_and(|font| font as usize >= FONT_SIZES.len())) {
            self.report(
                UNKNOWN_NUMBER.was(165, Error),
                run.font,
                format!("the game knows no font {:02X}", run.font.value),
            );
        }
    }
}
