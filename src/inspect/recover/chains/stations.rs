//! A station's layouts. They are a property in the file, and entries of the `graphics` block in NML.

use super::asking::Ask;
use super::filling::Filling;
use super::graphics::{Entry, Slots};
use super::layouts::{Own, Picture};
use super::registers::{FIRST_HIGH, high_bit, sprites_of};
use super::{BlockId, Body, Effects, Switch, Target, order};
use crate::graph::Property;
use crate::grf::actions::Value;
use crate::inspect::recover::values::{Expr, Node, Op};
use crate::inspect::recover::{Outcome, Recovery};
use crate::spec::{Aspect, Encoding, Feature};

const FEATURE: Feature = Feature::Stations;
/// A station's own sprites are numbered from here.
const FIRST_SPRITE: u32 = 0x42D;
/// The value of variable 10 with which the game asks for foundations.
const FOUNDATIONS: u8 = 2;
/// The general flags that make the game ask for the ground and for foundations apart.
const SEPARATE_GROUND: u32 = 1;
const OWN_FOUNDATIONS: u32 = 1 << 3;
/// NML has room for so many sets besides the default.
const MOST_SETS: usize = 6;
/// nmlc takes a parameter for each sprite that is known only when loading, and has 64.
const MOST_PATCHED: usize = 40;

/// What the start of each slot's chain does for the layouts.
#[derive(Default)]
struct Preparation {
    /// For what is built, and for the purchase list if that has a chain of its own.
    steps: [Option<Vec<Expr>>; 2],
    filling: Filling,
}

impl<'a> Recovery<'a> {
    fn layout_properties(&self, id: u32) -> impl DoubleEndedIterator<Item = &'a Property<'a>> + use<'a> {
        let properties = self.items.all.get(&(FEATURE, Some(id))).into_iter().flat_map(|item| &item.properties);
        properties
            .filter(|it| matches!(it.assignment.row.aspect, Some(Aspect::SpriteLayouts | Aspect::CopiedSpriteLayouts)))
    }

    /// The entries for a station's layouts, if NML can say them. The slots lose what NML will add again.
    pub(super) fn station_entries(&mut self, node: usize, id: u32, slots: &mut Slots) -> Outcome<Vec<Entry>> {
        let guards = self.loading.guards[node];
        let is_beside = |it: &&Property| self.loading.guards[self.node_of(it.node.record)] == guards;
        let record = self.graph.nodes[node].record;
        let before = self.layout_properties(id).filter(is_beside).rfind(|it| it.node.record < record);
        let Some(given) = before.or(self.layout_properties(id).find(is_beside)) else { return Ok(Vec::new()) };
        if self.lessons.layouts_as_nfo.contains(&id) {
            return Ok(Vec::new());
        }
        let (mut source, mut ids) = (given, vec![id]);
        while let Value::Number(other) = source.value
            && let Some(copied) = self.layout_properties(other.value).rfind(|it| it.node.record < source.node.record)
        {
            source = copied;
            ids.push(other.value);
        }
        let mut changed = slots.clone();
        let Some(entries) = self.layout_entries(source, node, id, &mut changed)? else {
            // A copy that stays NFO needs its original to be where it was.
            self.lessons.layouts_as_nfo.extend(ids);
            return Ok(Vec::new());
        };
        *slots = changed;
        self.placed_layouts.insert((given.node.record, id));
        Ok(entries)
    }

    fn layout_entries(
        &mut self,
        source: &Property,
        node: usize,
        id: u32,
        slots: &mut Slots,
    ) -> Outcome<Option<Vec<Entry>>> {
        let Value::List(layouts) = source.value else { return Ok(None) };
        let flags = self.items.all[&(FEATURE, Some(id))].properties.iter().fold(0, |flags, it| match it.value {
            Value::Number(value) if it.assignment.row.encoding == Encoding::StationFlags => flags | value.value,
            _ => flags,
        });
        let registers: Vec<u8> = sprites_of(source.value)
            .flat_map(|sprite| sprite.registers[..sprite.register_count()].iter().map(|it| it.1.byte()))
            .collect();
        let is_patched = sprites_of(source.value).filter(|it| it.sprite.patched || it.palette.patched);
        let is_plain = layouts.len() % 2 == 0 && !layouts.is_empty() && is_patched.count() <= MOST_PATCHED;
        let Some(preparation) = self.preparation(slots, &registers).filter(|_| is_plain) else { return Ok(None) };
        if !self.stops_alike(&preparation.filling, sprites_of(source.value)) {
            let read = registers.iter().filter(|&&register| register >= FIRST_HIGH);
            self.share_registers(FEATURE, read.fold(0, |all, &register| all | high_bit(register)));
        }
        let (mut sources, mut blocks) = (Vec::<(u8, Picture)>::new(), Vec::new());
        let (mut custom, source_node) = (Vec::new(), self.node_of(source.node.record));
        for layout in layouts {
            let Value::Sprites(sprites) = layout else { return Ok(None) };
            let mut parts = Vec::new();
            for sprite in sprites {
                let is_apart = sprite.geometry.is_empty() && flags & SEPARATE_GROUND != 0;
                let mut own = |recovery: &mut Self, own: Own| {
                    let variable_10 = own.variable_10.unwrap_or(is_apart.into());
                    if sources.iter().all(|known| known.0 != variable_10) {
                        sources.push((variable_10, recovery.station_picture(slots, variable_10, &mut custom)?));
                    }
                    let start = own.number.checked_sub(FIRST_SPRITE)?;
                    let offset = own.offset.map(|offset| recovery.exprs.apply(Op::Add, offset, start));
                    let offset = offset.or_else(|| (start > 0).then(|| recovery.exprs.number(start)));
                    match sources.iter().find(|known| known.0 == variable_10)?.1 {
                        Picture::Set(set, _) => recovery.is_in_set(set, offset).then_some(Picture::Set(set, offset)),
                        Picture::Custom(index, _) => Some(Picture::Custom(index, offset)),
                        // The game would ask for this ground as it does for the first of NML's sets.
                        _ => (!is_apart || sources.len() == 1).then_some(Picture::Default(offset)),
                    }
                };
                let Some(part) = self.part(sprite, (source_node, FEATURE), &preparation.filling.registers, &mut own)?
                else {
                    return Ok(None);
                };
                parts.push(part);
            }
            if !(1..=0x40).contains(&parts.len()) {
                return Ok(None);
            }
            let known = self.blocks.station_layouts.get(&parts).copied();
            let block = known.unwrap_or_else(|| self.layout_block(parts.clone(), (node, FEATURE)));
            self.blocks.station_layouts.insert(parts, block);
            blocks.push(Target::of(block));
        }
        let sets = sources.iter().filter(|source| !matches!(source.1, Picture::Default(_))).count();
        if sets > MOST_SETS || blocks.iter().any(|&block| self.blocks.effects(block).parameters != 0) {
            return Ok(None);
        }
        let mut entries = Vec::from_iter(Entry::named(FEATURE, "sprite_layouts", blocks));
        entries.extend(Entry::named(FEATURE, "custom_spritesets", custom).filter(|entry| !entry.targets.is_empty()));
        if flags & OWN_FOUNDATIONS != 0 {
            let Some(foundations) = self.station_source(slots, FOUNDATIONS) else { return Ok(None) };
            entries.extend(foundations.and_then(|target| Entry::named(FEATURE, "foundations", vec![target])));
        }
        let [built, offered] = preparation.steps;
        let offered = offered.filter(|offered| Some(offered) != built.as_ref());
        for (name, steps) in
            [("prepare_layout", built.filter(|it| !it.is_empty())), ("purchase_prepare_layout", offered)]
        {
            let Some(mut steps) = steps else { continue };
            steps.extend(steps.is_empty().then(|| [self.exprs.number(0); 2]).into_iter().flatten());
            let target = match (&steps[..], self.exprs[steps[0]]) {
                ([_], Node::Call(block, arguments, _)) => Target::Block(block, arguments),
                _ => {
                    let body =
                        Body::Switch(Switch { of_parent: false, steps, ranges: Vec::new(), default: Target::Own });
                    Target::of(self.blocks.add((node, FEATURE), body, Effects::default(), &self.exprs))
                }
            };
            entries.extend(Entry::named(FEATURE, name, vec![target]));
        }
        slots.all().for_each(|slot| *slot = self.asked(*slot, Ask { first: Some(0), ..Ask::default() }));
        Ok(Some(entries))
    }

    fn is_in_set(&self, set: BlockId, offset: Option<Expr>) -> bool {
        let offset = offset.and_then(|offset| self.exprs.constant(offset)).unwrap_or(0);
        matches!(self.blocks[set].body, Body::Set(set) if offset < set.count.into())
    }

    /// Takes the steps off the start of each slot. NML reads the layouts' registers right after those, so nothing later
    /// may change them.
    fn preparation(&mut self, slots: &mut Slots, registers: &[u8]) -> Option<Preparation> {
        let (mut preparation, purchase) = (Preparation::default(), slots.purchase.map(|_| slots.cargos.len()));
        let needs_steps = !registers.is_empty();
        for (index, slot) in slots.all().enumerate().filter(|_| needs_steps) {
            let (mut steps, mut filled) = (Vec::new(), Filling::default());
            if let Target::Block(block, _) = *slot
                && let block @ super::Block { body: Body::Switch(switch @ Switch { of_parent: false, .. }), .. } =
                    &self.blocks[block]
                && let Some(last) = switch.steps.iter().rposition(|&step| self.exprs.facts(step).stores)
                && (last + 1 < switch.steps.len() || switch.ranges.is_empty())
                && block.effects.parameters == 0
            {
                let (mut rest, place) = (switch.clone(), (block.node, FEATURE));
                steps = rest.steps.drain(..=last).collect();
                if let Node::Call(procedure, ..) = self.exprs[steps[last]]
                    && let Some(left) = self.blocks.left_behind.get(&procedure)
                {
                    filled.clone_from(left);
                    steps.pop();
                }
                *slot = match rest.ranges.is_empty() && rest.default != Target::Own {
                    true => rest.default,
                    false if rest.steps.is_empty() => return None,
                    false => Target::of(self.blocks.add(place, Body::Switch(rest), Effects::default(), &self.exprs)),
                };
            }
            let read = registers.iter().filter(|&&register| filled.registers.iter().all(|known| known.0 != register));
            let changed = self.blocks.effects(*slot).writes;
            let is_changed = |&it: &u8| it >= FIRST_HIGH || changed & order::written_by(false, Some(it.into())) != 0;
            let known = &mut preparation.steps[usize::from(Some(index) == purchase)];
            if read.clone().any(is_changed)
                || *known.get_or_insert_with(|| steps.clone()) != steps
                || index > 0 && filled.registers != preparation.filling.registers
            {
                return None;
            }
            preparation.filling = filled;
        }
        Some(preparation)
    }

    /// Where the sprites come from that are asked for with this value of variable 10: `Some(None)` if from each slot's own
    /// chain, and `None` if NML cannot say it.
    fn station_source(&mut self, slots: &mut Slots, variable_10: u8) -> Option<Option<Target>> {
        let ask = |first| Ask { first: Some(first), ..Ask::default() };
        let both: Vec<[Target; 2]> =
            slots.all().map(|slot| [0, variable_10].map(|it| self.asked(*slot, ask(it)))).collect();
        if both.iter().all(|&[usual, asked]| self.blocks.are_alike(usual, asked)) {
            return Some(None);
        }
        both.iter().all(|other| self.blocks.are_alike(other[1], both[0][1])).then_some(Some(both[0][1]))
    }

    fn station_picture(&mut self, slots: &mut Slots, variable_10: u8, custom: &mut Vec<Target>) -> Option<Picture> {
        Some(match self.station_source(slots, variable_10)? {
            None => Picture::Default(None),
            Some(Target::Block(set, _)) if matches!(self.blocks[set].body, Body::Set(_)) => Picture::Set(set, None),
            Some(target) => {
                custom.push(target);
                Picture::Custom(custom.len() as u8 - 1, None)
            }
        })
    }
}
