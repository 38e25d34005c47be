//! `nfo { ... }`: its sprites go into the file as they are, with the values of their links filled in.

use crate::grf::actions::encode::Output;
use crate::nml::lower::Lowerer;
use crate::nml::lower::chains::outcomes::Target;
use crate::nml::lower::chains::sprite_sets::sprites_of;
use crate::nml::lower::loading::labels::FIRST_LABEL;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::{Blank, Link, LinkKind};
use crate::nml::lower::output::operand::Operand;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::lower::strings::Use;
use crate::nml::model::{NfoAction, NfoLink, NfoRecord, NfoValue, Node, Value};
use crate::spec::{Feature, StringRange};

impl Lowerer<'_> {
    /// Action 9 can pass over anything, and the block must stay in one piece for the sake of its own skips.
    pub fn nfo_block(&mut self, records: &[NfoRecord]) {
        for record in records {
            let body = match record {
                NfoRecord::Action(action) => {
                    self.with_temporaries(|lowerer| lowerer.nfo_action(action));
                    continue;
                }
                NfoRecord::Sprite(sprite) => Body::Sprite(*sprite),
                NfoRecord::Sound(sound) => Body::Sound(self.out.program.sounds.push(sound.clone())),
            };
            self.out.actions.push(Action { body, skip: Skip::BY_9 });
        }
    }

    fn nfo_action(&mut self, NfoAction { bytes, links, span }: &NfoAction) {
        (self.report.at, self.out.groups.origin) = (*span, *span);
        let feature = bytes.get(1).and_then(|&number| Feature::from_number(number));
        match (&bytes[..], feature) {
            ([0x01, ..], Some(feature)) => self.chains.sets.start_again(feature),
            (&[0x10, ..FIRST_LABEL, ..], _) if self.model.header.is_some() => {
                self.report
                    .error("limit", "beside NML, a label must be 10 or higher")
                    .note("the game would take the number of sprites that an `if` skips for this label");
            }
            _ => {}
        }
        let (mut draft, mut written) = (self.out.draft(&[]), 0);
        draft.origin = Some(*span);
        let mut computed = Vec::new();
        for link in links {
            draft.place(*span).all(&bytes[written..link.at]);
            self.report.at = link.span;
            let operand = match link.value {
                // Equal values share a parameter, of which there are few.
                NfoValue::Value(value @ Value::Node(_))
                    if self.values.is_load_time(value) && self.values.number(value).is_none() =>
                {
                    let value = self.values.settle(value);
                    Operand::patched(self.shared_temporary(&mut computed, value), link.size)
                }
                _ => self.nfo_operand(&mut draft, link, bytes[0], feature.unwrap_or(Feature::Trains)),
            };
            draft.put(operand.at(link.span), link.size);
            written = link.at + usize::from(link.size);
        }
        draft.place(*span).all(&bytes[written..]);
        let group = self.emit_linked(draft, Skip::BY_9);
        if let [0x0D, target, ..] = bytes[..] {
            let is_spelt_out = links.iter().all(|link| link.at != 1);
            self.note_write(is_spelt_out.then_some(i32::from(target).into()), None);
        }
        if let Some((NfoValue::Own(block), feature)) = links.first().map(|link| link.value).zip(feature) {
            self.out.groups.bind(block, feature, group);
        }
    }

    fn nfo_operand(&mut self, draft: &mut Draft, link: &NfoLink, action: u8, feature: Feature) -> Operand {
        match link.value {
            NfoValue::Own(_) => Blank::Own.into(),
            NfoValue::Block(block) => {
                if sprites_of(self.model, block).is_some() {
                    self.direct_sprite_set(block, feature);
                }
                let Some(target) = self.out.groups.of(block, feature) else { return 0.into() };
                // Only a procedure's id has one byte.
                draft.links.push(Link { target, kind: if link.size == 1 { LinkKind::Call } else { LinkKind::Jump } });
                Blank::Group(target).into()
            }
            NfoValue::Value(Value::Fail) => self.outcome(draft, feature, Target::unplaced(Value::Fail)),
            NfoValue::Value(value) if let Some(Node::String { .. }) = self.values.node(value) => {
                let id = match action {
                    0x02 => self.string_id_for(Use::Number, Feature::Trains, StringRange::Callback, value),
                    _ => self.string_id(feature, StringRange::Persistent, value),
                };
                self.operand(i32::from(id).into(), link.size)
            }
            NfoValue::Value(value) => {
                let value = self.values.settle(value);
                self.operand(value, link.size)
            }
        }
    }
}
