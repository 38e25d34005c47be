//! The sprites of a bridge. Its tables can name only sprites with fixed numbers, so the NewGRF reserves some numbers,
//! puts its sprites there with an Action A, and has an Action 6 add the first number to the tables.

use super::bridge_tables::{Chosen, NO_SPRITE, Reader, Tables};
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::model::{BridgeGraphics, Located, Node, Op, Sprite, Value};
use crate::source::Id;
use crate::spec::{BRIDGE_RECOLOURED, Feature, Layout};
use rustc_hash::FxHashMap;

/// In the size of an Action 6, it asks for a sum in place of a replacement.
const ADD: u8 = 0x80;

/// The NewGRF's sprites that one bridge uses, in the order of the source.
struct Reserved {
    sprites: Vec<Id<Sprite>>,
    /// It holds the number of the first.
    parameter: u8,
}

impl Lowerer<'_> {
    pub fn bridge(&mut self, bridge: &BridgeGraphics) {
        let mut reader = Reader { model: self.model, values: &self.values, report: &mut self.report };
        let Some(tables) = reader.tables(bridge) else { return };
        let reserved = self.reserve_for_bridge(&tables);
        let row = Feature::Bridges.properties().find(|row| row.layout == Layout::BridgeTables);
        let mut draft = self.out.action_0(Feature::Bridges, 1, 1, self.model.items[bridge.item].id);
        draft.all(&[row.and_then(|row| row.number).unwrap_or(0), tables.first as u8, tables.tables.len() as u8]);
        let flag = if tables.palette.0 == NO_SPRITE { 0 } else { BRIDGE_RECOLOURED };
        let mut computed = FxHashMap::default();
        for &(sprite, span) in tables.tables.iter().flatten() {
            let palette = if sprite == NO_SPRITE { (NO_SPRITE, span) } else { tables.palette };
            for ((chosen, span), flag) in [((sprite, span), flag), (palette, 0)] {
                self.report.at = span;
                self.bridge_sprite(draft.place(span), chosen, flag, &reserved, &mut computed);
            }
        }
        self.report.at = bridge.span;
        self.emit(draft, Skip::EITHER);
    }

    fn reserve_for_bridge(&mut self, tables: &Tables) -> Reserved {
        let chosen = tables.tables.iter().flatten().chain([&tables.palette]);
        let mut sprites: Vec<_> =
            chosen.filter_map(|place| if let Chosen::Own(sprite) = place.0 { Some(sprite) } else { None }).collect();
        sprites.sort_unstable();
        sprites.dedup();
        if sprites.is_empty() {
            return Reserved { sprites, parameter: 0 };
        }
        let request = self.values.add(Node::ReserveSprites(sprites.len() as u16));
        let (parameter, actions) = self.detached(|lowerer| lowerer.temporary(request));
        // The game reserves in an earlier stage of loading than it reads sprites, and a condition can differ between
        // the two. A request that was skipped there would give 0, and the bridge would replace the game's first sprites.
        self.out.actions.extend(actions.into_iter().map(|action| Action { skip: Skip::NEEDLESS, ..action }));
        let first = Located { value: self.values.parameter(i32::from(parameter)), span: self.report.at };
        self.replace_original(first, sprites.len());
        self.out.actions.extend(sprites.iter().map(|&it| Action { body: Body::Sprite(it), skip: Skip::EITHER }));
        Reserved { sprites, parameter }
    }

    /// Writes a sprite's or a palette's number. `computed` has the numbers that are in a parameter already.
    fn bridge_sprite(
        &mut self,
        draft: &mut Draft,
        chosen: Chosen,
        flag: u16,
        reserved: &Reserved,
        computed: &mut FxHashMap<(Value, u16), u8>,
    ) {
        match chosen {
            Chosen::Own(sprite) => {
                let offset = reserved.sprites.partition_point(|&other| other < sprite) as u16 | flag;
                draft.patch(reserved.parameter, if offset == 0 { 2 } else { 2 | ADD }).word(offset);
            }
            Chosen::Numbered(Value::Int(0)) => _ = draft.word(0),
            Chosen::Numbered(Value::Int(number)) => _ = draft.word(number as u16 | flag),
            Chosen::Numbered(number) => {
                let parameter = *computed.entry((number, flag)).or_insert_with(|| {
                    let number = self.values.settle(number);
                    if flag == 0 {
                        return self.in_parameter(number);
                    }
                    // Sprite 0 must stay 0, to mean none.
                    let is_some = self.values.binary(Op::NotEqual, number, 0);
                    let flagged = self.values.binary(Op::Or, number, i32::from(flag));
                    let value = self.values.ternary(is_some, flagged, 0.into());
                    self.temporary(value)
                });
                draft.patch(parameter, 2).word(0);
            }
        }
    }
}
