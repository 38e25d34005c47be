//! Follows each entry of a `graphics` block through the switches, to learn what is asked of each result.
//!
//! A block names only earlier ones, so one pass backwards sees every way into a block before the block itself.

use crate::nml::model::{
    BlockId, BlockKind, Graphics, GraphicsEntry, Located, Model, Node, Op, Purpose, Storage, Traits, Value,
};
use crate::source::Span;
use crate::spec::{self, Answer, Feature, Role};

const CALLBACK_NUMBER: u8 = 0x0C;
/// The registers from here up carry a string's arguments, and count as one.
const TEXT_STACK: usize = 0x100;

#[derive(Default)]
pub struct Flow {
    /// The results that end a chain.
    pub endings: Vec<Ending>,
    /// Each register that is read although no way there stores it.
    pub unset: Vec<(u8, Span)>,
}

pub struct Ending {
    pub result: Located,
    pub wants_text: bool,
    /// How many sprites the game draws from, where that is fixed.
    pub sprites: u8,
    pub has_text_stack: bool,
}

#[derive(Clone, Copy, Default)]
struct Registers([u64; TEXT_STACK / 64 + 1]);

impl Registers {
    const ALL: Registers = Registers([u64::MAX; _]);

    fn insert(&mut self, register: Value) {
        match register.int().map(|number| (number as usize).min(TEXT_STACK)) {
            Some(number) => self.0[number / 64] |= 1 << (number % 64),
            None => *self = Registers::ALL,
        }
    }

    fn contains(&self, number: usize) -> bool {
        self.0[number / 64] & 1 << (number % 64) != 0
    }

    fn join(&mut self, other: &Registers) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }
}

/// What holds on at least one of the ways into a block.
#[derive(Clone, Copy, Default)]
struct Arrival {
    wants_text: bool,
    sprites: u8,
    stored: Registers,
}

impl Arrival {
    fn join(&mut self, other: &Arrival) {
        self.wants_text |= other.wants_text;
        self.sprites = self.sprites.max(other.sprites);
        self.stored.join(&other.stored);
    }

    fn at_entry(feature: Feature, entry: &GraphicsEntry) -> Arrival {
        // A station's `prepare_layout` runs ahead of its other entries.
        let stored = if feature == Feature::Stations { Registers::ALL } else { Registers::default() };
        let Purpose::Named(rows) = entry.purpose else {
            return Arrival { stored, ..Default::default() };
        };
        let sprites = spec::track_sprites(feature, rows[0].name).unwrap_or(0);
        Arrival { wants_text: rows[0].answer == Answer::Text, sprites, stored }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Operand,
    Result,
}

fn each_value(model: &Model, block: BlockId, mut visit: impl FnMut(Located, Position)) {
    match &model.blocks[block].kind {
        BlockKind::Switch(switch) => {
            visit(switch.value, Position::Operand);
            for outcome in model.ranges[switch.ranges].iter().map(|range| range.outcome).chain(switch.default) {
                if let Some(value) = outcome.value {
                    visit(Located { value, span: outcome.span }, Position::Result);
                }
            }
        }
        BlockKind::RandomSwitch(random) => {
            random.count.into_iter().for_each(|count| visit(count, Position::Operand));
            random.choices.iter().for_each(|&(_, choice)| visit(choice, Position::Result));
        }
        BlockKind::Produce(produce) => {
            let amounts = produce.inputs.iter().chain(&produce.outputs).map(|amount| amount.amount);
            amounts.chain([produce.again]).for_each(|amount| visit(amount, Position::Operand));
        }
        BlockKind::SpriteLayout { by_feature, .. } => {
            let sprites = by_feature.iter().flat_map(|(_, layout)| &layout.sprites);
            sprites.flat_map(|sprite| &sprite.fields).for_each(|&(_, field)| visit(field, Position::Operand));
        }
        _ => {}
    }
}

fn stored_register(node: Node) -> Option<Value> {
    match node {
        Node::Storage(Storage { persistent: false, stored: Some(_), register, .. })
        | Node::Binary(Op::StoreTemp, _, register) => Some(register),
        _ => None,
    }
}

struct Tracer<'a> {
    model: &'a Model,
    flow: Flow,
    /// For each block, its place in `arrivals` once something leads there.
    reached: Vec<Option<u32>>,
    arrivals: Vec<Arrival>,
    /// What a block that stores anything, or one that it leads to, may store.
    effects: rustc_hash::FxHashMap<BlockId, Registers>,
    results: Vec<Located>,
    calls: Vec<BlockId>,
    loads: Vec<(u8, Span)>,
}

impl Flow {
    pub fn trace<'a>(model: &'a Model, graphics: impl Iterator<Item = &'a Graphics>) -> Flow {
        let (flow, arrivals, effects, results, calls, loads) = Default::default();
        let reached = vec![None; model.blocks.len()];
        let mut tracer = Tracer { model, flow, reached, arrivals, effects, results, calls, loads };
        model.blocks.ids().filter(|&block| model.blocks[block].stores).for_each(|block| tracer.find_effects(block));
        for graphics in graphics {
            let feature = model.items[graphics.item].feature;
            // Layouts and sprite sets in an array are not results.
            for entry in graphics.entries.iter().filter(|entry| !is_list(entry)) {
                let mut arrival = Arrival::at_entry(feature, entry);
                tracer.read(entry.value, Position::Result, &mut arrival);
                tracer.leave(arrival);
            }
        }
        for block in model.blocks.ids().rev() {
            if let Some(index) = tracer.reached[block.index()] {
                let mut arrival = tracer.arrivals[index as usize];
                each_value(model, block, |value, position| tracer.read(value, position, &mut arrival));
                tracer.note_own_value(block, &arrival);
                tracer.leave(arrival);
            }
        }
        tracer.flow
    }
}

fn is_list(entry: &GraphicsEntry) -> bool {
    matches!(entry.purpose, Purpose::Named([row, ..]) if matches!(row.role, Role::StationLayouts | Role::CustomSpriteSets))
}

impl Tracer<'_> {
    fn find_effects(&mut self, block: BlockId) {
        let (values, mut effects) = (&self.model.values, Registers::default());
        each_value(self.model, block, |located, _| {
            values.walk(located.value, &mut |part| {
                if let Some(register) = values.node(part).and_then(stored_register) {
                    effects.insert(register);
                }
                values.traits(part).contains(Traits::STORES)
            })
        });
        let onward = self.model.references[self.model.blocks[block].references].iter();
        onward.filter_map(|other| self.effects.get(other)).for_each(|other| effects.join(other));
        self.effects.insert(block, effects);
    }

    fn read(&mut self, located: Located, position: Position, arrival: &mut Arrival) {
        let values = &self.model.values;
        if position == Position::Result {
            self.results.push(located);
        }
        values.walk(located.value, &mut |part| {
            let is_jump = position == Position::Result && part == located.value;
            self.calls.extend(values.reference(part).filter(|_| !is_jump).map(|(block, _)| block));
            let Some(node) = values.node(part) else { return false };
            if let Some(register) = stored_register(node) {
                arrival.stored.insert(register);
            }
            if let Node::Storage(Storage { register: Value::Int(0..0x100), .. }) = node {
                self.loads.extend(values.loaded_register(part).map(|register| (register, located.span)));
            }
            // Such a switch sends each question its own way, and the ways are not told apart here.
            if let (Node::Variable(id), Position::Operand) = (node, position) {
                arrival.wants_text &= values.variables[id].number != CALLBACK_NUMBER;
            }
            !values.is_load_time(part)
        });
    }

    /// Passes on what holds after the values that have been read.
    fn leave(&mut self, mut arrival: Arrival) {
        self.calls.iter().filter_map(|call| self.effects.get(call)).for_each(|effects| arrival.stored.join(effects));
        let unset = self.loads.drain(..).filter(|&(register, _)| !arrival.stored.contains(register.into()));
        self.flow.unset.extend(unset);
        while let Some(call) = self.calls.pop() {
            self.enter(call, &Arrival { wants_text: false, sprites: 0, ..arrival });
        }
        while let Some(result) = self.results.pop() {
            let next = self.model.values.reference(result.value).map(|(block, _)| block);
            if let Some(block) = next {
                self.enter(block, &arrival);
            }
            let goes_on = |block: BlockId| {
                matches!(self.model.blocks[block].kind, BlockKind::Switch(_) | BlockKind::RandomSwitch(_))
            };
            if !next.is_some_and(goes_on) {
                let Arrival { wants_text, sprites, stored } = arrival;
                self.flow.endings.push(Ending {
                    result,
                    wants_text,
                    sprites,
                    has_text_stack: stored.contains(TEXT_STACK),
                });
            }
        }
    }

    /// A bare `return` ends the chain with the switch's value.
    fn note_own_value(&mut self, block: BlockId, arrival: &Arrival) {
        let BlockKind::Switch(switch) = &self.model.blocks[block].kind else { return };
        if switch.ranges.is_empty()
            && switch.default.is_some_and(|default| default.value.is_none())
            && self.model.values.reference(switch.value.value).is_none()
        {
            self.flow.endings.push(Ending {
                result: switch.value,
                wants_text: arrival.wants_text,
                sprites: 0,
                has_text_stack: true,
            });
        }
    }

    fn enter(&mut self, block: BlockId, arrival: &Arrival) {
        match (&self.model.blocks[block].kind, self.reached[block.index()]) {
            (BlockKind::SpriteSet(_) | BlockKind::SpriteGroup(_), _) => {}
            (_, Some(index)) => self.arrivals[index as usize].join(arrival),
            (_, None) => {
                self.reached[block.index()] = Some(self.arrivals.len() as u32);
                self.arrivals.push(*arrival);
            }
        }
    }
}
