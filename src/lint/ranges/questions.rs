//! What the game asks of each feature, and where each item's answers start.

use crate::graph::{Choice, Graph, Items, Meaning};
use crate::grf::actions::{Action, Field, Value};
use crate::spec::{
    Answer, Aspect, CHANGE_PROPERTY, Callback, Drawing, Feature, PURCHASE_SLOT, Role, Scope, Stage, callback_numbers,
};

#[derive(Clone, Copy)]
pub struct Question {
    pub feature: Feature,
    pub row: &'static Callback,
    pub stage: Stage,
}

/// Where one of an item's chains starts.
#[derive(Clone, Copy)]
pub struct Entry {
    pub id: u32,
    /// `None` for the default.
    pub cargo: Option<u8>,
    pub record: u32,
    pub choice: Choice<Field>,
    /// Whether any way from here ends in sprites or a layout.
    pub has_graphics: bool,
    /// A vehicle that is sold in no climate exists only as a part of another, or as the heading of its variants.
    pub(super) is_unsold: bool,
    callback_mask: u32,
    is_override: bool,
    /// It is the default, and the purchase list has no chain of its own.
    stands_in: bool,
}

impl Question {
    /// Graphics and production come first, and then articulated parts. Each question about what is not built
    /// comes just after the same about what is.
    pub(super) fn all(feature: Feature, grf_version: u8) -> Vec<Question> {
        let mut all: Vec<Question> = Vec::new();
        let rows = feature.callbacks().chain(feature.old_callback().filter(|_| grf_version < 8));
        let is_asked = |row: &&Callback| match row.role {
            Role::Default => feature.info().drawing != Drawing::Production,
            Role::Slot(slot) => slot == PURCHASE_SLOT || slot == 0 && !feature.reads_default(),
            Role::Callback(number) => number != callback_numbers::GRAPHICS,
            Role::Property(_) | Role::Production(_) => true,
            _ => false,
        };
        for row in rows.filter(is_asked) {
            for &stage in row.stages() {
                if !all.iter().any(|other| other.row.role == row.role && other.stage == stage) {
                    all.push(Question { feature, row, stage });
                }
            }
        }
        all.sort_by_key(|it| {
            (it.callback() != 0, it.is_graphics() && it.stage != Stage::Built, it.row.rounds.is_none())
        });
        all
    }

    pub fn is_graphics(&self) -> bool {
        self.row.answer == Answer::Graphics
    }

    pub fn callback(&self) -> u16 {
        match self.row.role {
            Role::Callback(number) => number,
            Role::Property(_) => CHANGE_PROPERTY,
            _ => callback_numbers::GRAPHICS,
        }
    }

    /// How many switches it takes to pick it out: one on the callback, and one on the property.
    pub(super) fn pickings(&self) -> u8 {
        u8::from(self.callback() != callback_numbers::GRAPHICS) + u8::from(matches!(self.row.role, Role::Property(_)))
    }

    pub fn scope(&self, of_parent: bool) -> Option<Scope> {
        if of_parent { self.feature.info().parent_scope } else { self.feature.info().own_scope }
    }

    pub(super) fn has(&self, scope: Scope, number: u8) -> bool {
        // Without a tile, the game still finds a town for these two.
        let finds_town = scope == Scope::Towns && matches!(self.feature, Feature::Objects | Feature::RoadStops);
        finds_town || scope.gives(number, self.stage, self.callback())
    }

    /// For variables 10 and 18: the bits that the question decides, and their values.
    pub(super) fn info(&self) -> [(u32, u32); 2] {
        match (self.row.role, self.stage) {
            (Role::Property(property), _) => [(u32::MAX, property.into()), (u32::MAX, 0)],
            (Role::Production(reason), _) => [(0, 0), (0xFF, reason.into())],
            (Role::Slot(PURCHASE_SLOT), _) if self.feature.is_vehicle() => [(0xFE, 0x20), (0, 0)],
            (Role::Callback(callback_numbers::CARGO_SUFFIX), Stage::Menu) => [(u32::MAX, 0), (0xFF00, 0)],
            (Role::Callback(number), _) if callback_numbers::WITHOUT_INFO_1.contains(&number) => {
                [(u32::MAX, 0), (0, 0)]
            }
            _ => [(0, 0); 2],
        }
    }

    pub(super) fn is_put_to(&self, entry: &Entry) -> bool {
        let is_purchase = entry.cargo == Some(PURCHASE_SLOT);
        // An override counts only for a wagon in a train.
        if entry.is_override && self.stage != Stage::Built {
            return false;
        }
        let has_slot = match self.stage {
            Stage::Built | Stage::Founded => !is_purchase,
            // The default graphics are drawn in menus too, and are written for that to take each first range.
            Stage::Menu | Stage::Site => is_purchase || entry.stands_in && !self.is_graphics(),
        };
        has_slot && self.row.mask_bit.is_none_or(|bit| entry.callback_mask >> bit & 1 != 0)
    }
}

/// The entries of a feature's items, under any settings.
pub(super) fn entries(graph: &Graph, items: &Items, feature: Feature) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (&(_, id), item) in items.all.range((feature, Some(0))..=(feature, Some(u32::MAX))) {
        let (mut callback_mask, mut shift) = (0, 0);
        for &(number, size) in feature.info().callback_mask {
            for property in item.properties.iter().filter(|property| property.assignment.number.byte() == number) {
                if let Value::Number(field) = property.value {
                    callback_mask |= field.known().unwrap_or((1 << (8 * size)) - 1) << shift;
                }
            }
            shift += 8 * size;
        }
        let mut climates =
            item.properties.iter().filter(|it| it.assignment.row.aspect == Some(Aspect::Climates)).peekable();
        let is_unsold = climates.peek().is_some()
            && climates.all(|it| matches!(it.value, Value::Number(field) if field.known() == Some(0)));
        let first = entries.len();
        for node in &item.graphics {
            let (Some(Action::Graphics { is_override, cargos, .. }), Meaning::Graphics { choices, .. }) =
                (node.action(), &node.meaning)
            else {
                continue;
            };
            let cargos = cargos.iter().map(|cargo| Some(cargo.0.byte())).chain(feature.reads_default().then_some(None));
            entries.extend(cargos.zip(&graph.groups.choices[*choices]).map(|(cargo, &choice)| Entry {
                id: id.unwrap_or(0),
                cargo,
                record: node.record as u32,
                choice,
                callback_mask,
                has_graphics: false,
                is_unsold,
                is_override: *is_override,
                stands_in: cargo.is_none(),
            }));
        }
        if entries[first..].iter().any(|entry| entry.cargo == Some(PURCHASE_SLOT) && !entry.is_override) {
            entries[first..].iter_mut().for_each(|entry| entry.stands_in = false);
        }
    }
    entries
}
