//! More strings for callbacks than the 1,024 that a result can name.
//!
//! The others get ids of the large range, and the id goes into the first register of the text stack. Every release can
//! show it from there through a string that is only `{STRING}`, but some callbacks have no text stack. Those need
//! OpenTTD 15's result 0x40F. So the 1,024 go to the strings that would lose most without them.

use super::computation::INPUT_REGISTER;
use crate::grf::actions::text::{self, Piece};
use crate::lang::Text;
use crate::nml::lower::Lowerer;
use crate::nml::lower::strings::{Key, Use, room};
use crate::nml::model::{BlockKind, Model, Node, Op, Purpose, Storage, Value, Values, Variable};
use crate::nml::with_stack;
use crate::spec::{Answer, Callback, CodeForm, Feature, Role, StringRange, callback_numbers, special};
use rustc_hash::FxHashMap;

/// The registers of the text stack that can move up by one.
const MOVABLE_REGISTERS: usize = 15;

/// Where the result of a switch ends up. Of several, the last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nowhere,
    TextWithStack,
    TextWithoutStack,
    /// The source or the game computes with it.
    Number,
}

/// How much a string needs one of the 1,024.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A property takes any id.
    Property,
    Plain,
    /// Its values must make way for the id, and before OpenTTD 15 its plurals would count the wrong one.
    WithValues,
    WithoutStack,
    /// There is no other way.
    Number,
}

#[derive(Default)]
pub struct FarTexts {
    /// Each with the number of registers that it takes values from.
    registers: FxHashMap<Key, usize>,
    reach: FxHashMap<Value, Reach>,
    /// The result for the string that shows another.
    relay: Option<u16>,
    /// How many can be shown only from OpenTTD 15 on.
    pub too_new: usize,
}

impl FarTexts {
    pub fn contains(&self, key: &Key) -> bool {
        !self.registers.is_empty() && self.registers.contains_key(key)
    }
}

impl Lowerer<'_> {
    /// Chooses the strings that must do without, from what this lowering has seen of their uses.
    pub fn far_texts(&self) -> FarTexts {
        let reach = Reaches::of(self.model);
        let keys = self.strings.callback_keys();
        let registers: Vec<usize> =
            keys.iter().map(|key| self.languages.render(&key.call).map_or(0, |text| registers_of(&text))).collect();
        let mut claims = vec![Claim::Property; keys.len()];
        for &(string, value, used) in &self.strings.uses {
            let claim = match (used, reach.get(&value)) {
                (Use::Id, _) => Claim::Property,
                (Use::Number, _) | (Use::Result, None | Some(Reach::Number)) => Claim::Number,
                (Use::Result, Some(Reach::TextWithoutStack)) => Claim::WithoutStack,
                (Use::Result, _) if registers[string] > 0 => Claim::WithValues,
                (Use::Result, _) => Claim::Plain,
            };
            claims[string] = claims[string].max(claim);
        }
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by_key(|&string| std::cmp::Reverse(claims[string]));
        // One more is left free, for the relay.
        let far = || order.iter().skip(room(StringRange::Callback) - 1).filter(|&&it| claims[it] != Claim::Number);
        FarTexts {
            registers: far().map(|&string| (keys[string].clone(), registers[string])).collect(),
            too_new: far().filter(|&&string| claims[string] == Claim::WithoutStack).count(),
            reach,
            relay: None,
        }
    }

    /// What fills the registers for such a string and gives the result. `None` for one of the 1,024.
    pub fn far_text_result(&mut self, string: Value) -> Option<Value> {
        if self.plan.far_texts.registers.is_empty() {
            return None;
        }
        let key = self.string_key(Feature::Trains, StringRange::Callback, string);
        let Some(key) = key else { return Some(Value::Invalid) };
        let registers = *self.plan.far_texts.registers.get(&key)?;
        let id = i32::from(self.string_id(Feature::Trains, StringRange::Persistent, string));
        let direct = [id, callback_numbers::TEXT_IN_REGISTER.into()];
        let [first, result] = match self.plan.far_texts.reach.get(&string) {
            Some(Reach::TextWithoutStack) => direct.map(Value::Int),
            _ => {
                // The relay takes the upper half, so that the string's own values start at a whole register.
                let relayed = [id << 16, self.relay().into()];
                let is_new = if registers == 0 { Value::Int(0) } else { knows_text_in_register(&mut self.values) };
                [0, 1].map(|part| self.values.ternary(is_new, direct[part].into(), relayed[part].into()))
            }
        };
        let values = &mut self.values;
        let mut rest = store_before(values, first, INPUT_REGISTER, result);
        for register in (INPUT_REGISTER..).take(registers) {
            let content = values.any_register(register);
            rest = store_before(values, content, register + 1, rest);
        }
        Some(rest)
    }

    fn relay(&mut self) -> u16 {
        if self.plan.far_texts.relay.is_none() {
            let codes = [CodeForm::DISCARD_WORD, CodeForm::STRING].into_iter();
            let default = codes.filter_map(|code| if let CodeForm::Control(byte) = code { Some(byte) } else { None });
            let id = self.own_callback_string(Text { default: default.collect(), ..Default::default() });
            self.plan.far_texts.relay = Some(super::texts::as_result(id));
        }
        self.plan.far_texts.relay.unwrap_or_default()
    }
}

fn store_before(values: &mut Values, stored: Value, register: i32, rest: Value) -> Value {
    let storage = Storage { persistent: false, register: register.into(), stored: Some(stored), grfid: None };
    let store = values.add(Node::Storage(storage));
    values.add(Node::Binary(Op::Then, store, rest))
}

fn knows_text_in_register(values: &mut Values) -> Value {
    let release = values.variable(Variable::new(special::RELEASE, -1));
    values.binary(Op::AtLeast, release, callback_numbers::TEXT_IN_REGISTER_SINCE.least_number() as i32)
}

/// How many registers of the text stack a string can read, in any language.
fn registers_of(text: &Text) -> usize {
    let size = |piece| match piece {
        // The other string may take any number.
        Piece::Code(CodeForm::STRING | CodeForm::INCLUDE, _) => 4 * MOVABLE_REGISTERS,
        Piece::Code(CodeForm::ROTATE_WORDS, _) => 8,
        Piece::Code(form, _) => text::named(form).map_or(0, |code| code.size.into()),
        _ => 0,
    };
    let all = text.translations.iter().map(|(_, bytes)| bytes).chain([&text.default]);
    let most = all.map(|bytes| text::pieces(bytes).map(|(_, piece)| size(piece)).sum::<usize>()).max();
    most.unwrap_or(0).div_ceil(4).min(MOVABLE_REGISTERS)
}

struct Reaches<'a> {
    values: &'a Values,
    of_blocks: Vec<Reach>,
    of_strings: FxHashMap<Value, Reach>,
}

impl Reaches<'_> {
    /// For each string that stands as a result.
    fn of(model: &Model) -> FxHashMap<Value, Reach> {
        let of_blocks = vec![Reach::Nowhere; model.blocks.len()];
        let mut found = Reaches { values: &model.values, of_blocks, of_strings: FxHashMap::default() };
        for entry in model.graphics.iter().flat_map(|graphics| &graphics.entries) {
            let reach = match entry.purpose {
                Purpose::Named(rows) => rows.iter().map(reach_of).max(),
                Purpose::Cargo(_) => None,
            };
            found.mark(entry.value.value, reach.unwrap_or(Reach::TextWithoutStack));
        }
        // A block names only earlier ones, so one pass backwards reaches all.
        for block in model.blocks.ids().rev().filter(|&block| !model.blocks[block].users.is_empty()) {
            let reach = found.of_blocks[block.index()];
            match &model.blocks[block].kind {
                BlockKind::Switch(switch) => {
                    let outcomes = model.ranges[switch.ranges].iter().map(|range| range.outcome).chain(switch.default);
                    outcomes.filter_map(|outcome| outcome.value).for_each(|result| found.mark(result, reach));
                    let is_result = switch.ranges.is_empty() && switch.default.is_some_and(|it| it.value.is_none());
                    found.mark(switch.value.value, if is_result { reach } else { Reach::Number });
                }
                BlockKind::RandomSwitch(_) => model.each_value(block, |result| found.mark(result, reach)),
                _ => {}
            }
        }
        found.of_strings
    }

    fn mark(&mut self, value: Value, reach: Reach) {
        let values = self.values;
        if let Some((block, _)) = values.reference(value) {
            self.of_blocks[block.index()] = self.of_blocks[block.index()].max(reach);
        }
        let Some(node) = values.node(value) else { return };
        if matches!(node, Node::String { .. }) {
            let known = self.of_strings.entry(value).or_insert(reach);
            *known = reach.max(*known);
            return;
        }
        let mut position = 0;
        values.each_operand(node, |operand| {
            position += 1;
            let is_result = match node {
                Node::Array(elements) => position == elements.len(),
                // Both branches are computed unless one is known to store, and a procedure is not.
                Node::Ternary(..) => position > 1 && values.reference(operand).is_none(),
                _ => false,
            };
            with_stack(|| self.mark(operand, if is_result { reach } else { Reach::Number }));
        });
    }
}

fn reach_of(row: &Callback) -> Reach {
    match (row.answer, row.role) {
        (Answer::Text, Role::Callback(number)) if callback_numbers::WITH_TEXT_STACK.contains(&number) => {
            Reach::TextWithStack
        }
        // Graphics get every callback that has no entry of its own.
        (Answer::Text | Answer::Graphics, _) => Reach::TextWithoutStack,
        _ => Reach::Number,
    }
}
