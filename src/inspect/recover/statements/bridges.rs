//! The tables of a bridge's sprites, which become one `graphics` block however many actions they came in.

use crate::graph::Property;
use crate::grf::actions::Field;
use crate::grf::actions::{Action, Value};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::loading::{Step, StepKind};
use crate::inspect::recover::output::{Kind, Section};
use crate::inspect::recover::values::print::At;
use crate::inspect::recover::values::{Expr, Node, Op};
use crate::spec::{Aspect, BRIDGE_HEADS, BRIDGE_RECOLOURED, BRIDGE_SPRITE_BITS, BridgePart, BridgeTrack, Feature};
use std::fmt::Write;

/// For each table, the sprite in each place.
type Tables = [Vec<Expr>; BRIDGE_HEADS + 1];

impl Recovery<'_> {
    /// Takes each reservation that one Action A fills for a sprite set. Whatever then writes its number ends the attempt.
    pub(super) fn bridge_sets(&mut self) {
        let has_bridges = self.names.items.keys().any(|item| item.0 == Feature::Bridges);
        let nodes = self.graph.nodes.iter().enumerate().filter(|_| has_bridges);
        for (node, stored) in nodes.collect::<Vec<_>>() {
            let Some(Action::ReplaceBase(runs)) = stored.sound_action() else { continue };
            let [(_, first)] = runs[..] else { continue };
            let first = self.loading.fills(node).loose(first, &mut self.exprs);
            let Node::Parameter(number, version @ 1..) = self.exprs[first] else { continue };
            let assigned = self.loading.changes[&number][version as usize - 1];
            let is_request = |step: &Step| {
                step.node == assigned
                    && matches!(step.kind, StepKind::Assign(_, value) if matches!(self.exprs[value], Node::Reserve(_)))
            };
            let Some(step) = self.loading.steps.iter().position(is_request) else { continue };
            let is_sure = self.exprs.missing(self.loading.guards[node], self.loading.guards[assigned]).is_empty();
            if !is_sure || self.lessons.numbered_sprites.contains(&(number, version)) {
                continue;
            }
            let mut later = self.graph.nodes[node..].iter().filter_map(|it| match it.action()? {
                Action::Properties { feature, first, .. } if feature.feature() == Some(Feature::Bridges) => {
                    Some(first.value)
                }
                _ => None,
            });
            let Some(owner) = later.next().and_then(|id| self.names.items.get(&(Feature::Bridges, id)).cloned()) else {
                continue;
            };
            let name = self.names.unique(&format!("{owner}_sprites"), "");
            let Some(text) = self.sprite_set_text(&name, stored.followers.clone(), &owner) else { continue };
            self.say(node, Kind::Definition, Some(Section::Of(Feature::Bridges)), text);
            self.said.insert(node);
            self.loading.steps.remove(step);
            self.bridge_sets.insert(first, (name, stored.followers.len()));
        }
    }

    /// The set that a sprite is in, and its place there.
    fn in_bridge_set(&self, sprite: Expr) -> Option<(&str, u32)> {
        let sum = self
            .exprs
            .operands(sprite, Op::Add)
            .and_then(|(first, offset)| Some((first, self.exprs.constant(offset)?)));
        let (first, offset) = sum.unwrap_or((sprite, 0));
        self.bridge_sets.get(&first).filter(|set| (offset as usize) < set.1).map(|set| (set.0.as_str(), offset))
    }

    fn sprite_text(&mut self, sprite: Expr, node: usize) -> String {
        let in_set = self.in_bridge_set(sprite).map(|(set, offset)| format!("{set}({offset})"));
        in_set.unwrap_or_else(|| self.text(sprite, At::node(node)))
    }

    /// The last of the actions with tables under the same conditions says them all.
    pub(super) fn bridge_tables(&mut self, node: usize, id: u32) -> Option<()> {
        let is_beside = |it: &&Property| {
            it.assignment.row.aspect == Some(Aspect::BridgeTables)
                && self.loading.guards[self.node_of(it.node.record)] == self.loading.guards[node]
        };
        let given: Vec<&Property> =
            self.items.all[&(Feature::Bridges, Some(id))].properties.iter().filter(is_beside).collect();
        let (tables, palette) = self.gathered_tables(&given)?;
        let middle = tables[..BRIDGE_HEADS].iter().filter(|table| !table.is_empty()).count();
        let mut parts = if middle == 0 { Vec::new() } else { BridgePart::MIDDLE.to_vec() };
        parts.extend((!tables[BRIDGE_HEADS].is_empty()).then_some(BridgePart::Head));
        (middle % BRIDGE_HEADS == 0 && !parts.is_empty()).then_some(())?;
        let zero = self.exprs.number(0);
        let pieces = |part: BridgePart, track| -> Vec<Vec<Expr>> {
            let own = if part == BridgePart::Head { &tables[BRIDGE_HEADS..] } else { &tables[..BRIDGE_HEADS] };
            own.iter().map(|table| (0..part.views()).map(|view| table[part.place(track, view)]).collect()).collect()
        };
        let lacks =
            |part: &BridgePart| BridgeTrack::ALL.into_iter().any(|track| pieces(*part, track).concat().contains(&zero));
        (!parts.iter().filter(|part| !part.is_optional()).any(lacks)).then_some(())?;
        if self.node_of(given.last()?.node.record) != node {
            return Some(());
        }
        let mut text = "graphics {\n".to_owned();
        for part in parts {
            let usual = pieces(part, BridgeTrack::Rail);
            for track in BridgeTrack::ALL {
                let (own, is_first) = (pieces(part, track), track == BridgeTrack::Rail);
                if if is_first { own.concat().iter().any(|&sprite| sprite != zero) } else { own != usual } {
                    let prefix = if is_first { String::new() } else { format!("{}_", track.name()) };
                    let _ = writeln!(text, "    {prefix}{}: {};", part.name(), self.pieces_text(&own, node));
                }
            }
        }
        if palette != zero {
            let _ = writeln!(text, "    palette: {};", self.sprite_text(palette, node));
        }
        self.say(node, Kind::Graphics(Feature::Bridges, id), None, text + "}\n");
        Some(())
    }

    /// The tables, and the palette that all their sprites have.
    fn gathered_tables(&mut self, given: &[&Property]) -> Option<(Tables, Expr)> {
        let (mut tables, mut shared, zero) = (Tables::default(), None, self.exprs.number(0));
        for property in given {
            let (Value::List(all), node) = (property.value, self.node_of(property.node.record)) else { return None };
            for table in all {
                let Value::Numbered(number, places) = table else { return None };
                let (Value::List(places), mut sprites) = (&**places, Vec::new()) else { return None };
                for place in places {
                    let &Value::Number(Field { value, at, patched, .. }) = place else { return None };
                    let [sprite, palette] = [0, 1].map(|half| {
                        let field = Field { value: value >> (16 * half) & 0xFFFF, at: at + 2 * half, size: 2, patched };
                        self.loading.fills(node).loose(field, &mut self.exprs)
                    });
                    (sprite == zero || *shared.get_or_insert(palette) == palette).then_some(())?;
                    sprites.push(if sprite == zero { zero } else { self.without_flag(sprite, palette != zero)? });
                }
                *tables.get_mut(number[0].known()? as usize)? = sprites;
            }
        }
        let palette = shared.unwrap_or(zero);
        self.without_flag(palette, false).map(|_| (tables, palette))
    }

    /// NML sets the flag that recolours a sprite exactly if there is a palette.
    fn without_flag(&mut self, sprite: Expr, is_recoloured: bool) -> Option<Expr> {
        let (start, offset) = self.exprs.operands(sprite, Op::Add).map_or((None, sprite), |sum| (Some(sum.0), sum.1));
        let Some(offset) = self.exprs.constant(offset) else { return Some(sprite).filter(|_| !is_recoloured) };
        let flag = if is_recoloured { BRIDGE_RECOLOURED } else { 0 };
        let offset = Some(offset ^ u32::from(flag)).filter(|&offset| offset <= BRIDGE_SPRITE_BITS.into())?;
        Some(match start {
            Some(start) => self.exprs.apply(Op::Add, start, offset),
            None => self.exprs.number(offset),
        })
    }

    fn pieces_text(&mut self, pieces: &[Vec<Expr>], node: usize) -> String {
        let mut views = |views: &Vec<Expr>| {
            let mut all: Vec<String> = views.iter().map(|&sprite| self.sprite_text(sprite, node)).collect();
            let is_run = self.in_bridge_set(views[0]).is_some_and(|(set, first)| {
                (first..).zip(views).all(|(offset, &sprite)| self.in_bridge_set(sprite) == Some((set, offset)))
            });
            if is_run || all.iter().all(|sprite| sprite == "0") {
                all.swap_remove(0)
            } else {
                format!("[{}]", all.join(", "))
            }
        };
        match pieces.iter().all(|piece| *piece == pieces[0]) {
            true => views(&pieces[0]),
            false => format!(
                "[\n{}    ]",
                pieces.iter().map(|piece| format!("        {},\n", views(piece))).collect::<String>()
            ),
        }
    }
}
