//! Expressions with their names resolved.

use super::layered::Layered;
use super::{BlockId, Parameter};
use crate::lang::StringId;
use crate::nml::syntax::{Interner, Symbol};
use crate::source::{Id, List, Span};
use crate::spec;

/// The common cases need no node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Int(i32),
    /// A literal string, in [`Values::texts`].
    Text(Symbol),
    /// A block, named without brackets.
    Block(BlockId),
    /// `CB_FAILED`
    Fail,
    Node(NodeId),
    /// An error has been reported; nothing more is to be said about this value.
    Invalid,
}

impl Value {
    pub fn int(self) -> Option<i32> {
        if let Value::Int(number) = self { Some(number) } else { None }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Value {
        Value::Int(number)
    }
}

/// A value, and where it was written.
#[derive(Clone, Copy, Debug)]
pub struct Located {
    pub value: Value,
    pub span: Span,
}

pub type NodeId = Id<Slot>;

#[derive(Clone, Copy, Debug)]
pub enum Node {
    Float(f64),
    Array(List<Value>),
    /// `id` is `None` for an unknown name, which is an error only where the string is needed.
    String {
        name: Symbol,
        id: Option<StringId>,
        arguments: List<Value>,
        span: Span,
    },
    Binary(Op, Value, Value),
    Unary(Unary, Value),
    Ternary(Value, Value, Value),

    // Known while the NewGRF loads.
    Parameter(Value),
    ForeignParameter {
        grfid: u32,
        number: Value,
    },
    /// A setting of the game or of this NewGRF.
    Global {
        source: spec::Source,
        writable: bool,
        name: Symbol,
    },
    PatchVariable(u8),
    Test(Test),
    ReserveSprites(u16),

    // Known only while the game runs.
    Variable(Id<Variable>),
    Storage(Storage),
    /// A parameter of a procedure or layout, or a temporary: either way a register that grfc chooses.
    Register(Id<Parameter>),
    /// A block, named with brackets.
    Call(BlockId, List<Value>),

    /// `accept_cargo` or `produce_cargo`.
    Cargo {
        accepted: bool,
        cargo: u8,
        arguments: List<Value>,
    },
    /// `DEFAULT(offset)` or `CUSTOM(index, offset)` in a station's layout.
    StationSprite {
        custom: Option<u8>,
        offset: Option<Value>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// Of 0 or 1.
    Not,
    Complement,
    /// 1 for anything but 0.
    Truth,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    HasBit,
    LacksBit,
    // The game can do the rest only in a switch.
    Rotate,
    /// 0 for less, 1 for equal, 2 for greater.
    Compare,
    CompareUnsigned,
    MinUnsigned,
    StoreTemp,
    StorePerm,
    /// Computes both, and gives the second.
    Then,
}

/// A question that Action 9 can ask the game.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub variable: u8,
    pub condition: u8,
    pub size: u8,
    pub operand: u32,
    /// Written after the operand if `size` is 8.
    pub mask: u32,
    /// Whether the answer is 1 when the condition holds.
    pub positive: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Storage {
    pub persistent: bool,
    pub register: Value,
    /// `None` to load.
    pub stored: Option<Value>,
    pub grfid: Option<u32>,
}

/// `((variable >> shift) & mask) + add`, then divided: what the game computes in one step.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub number: u8,
    pub parameter: Option<u8>,
    pub shift: u8,
    pub mask: Value,
    pub add: Option<Value>,
    /// [`Op::Divide`] or [`Op::Remainder`].
    pub divide: Option<(Op, Value)>,
    /// What must be in registers 100 and 101 (hexadecimal) first.
    pub inputs: [Option<Value>; 2],
    /// The row, if it was read by name.
    pub row: Option<&'static spec::Variable>,
    pub span: Span,
}

impl Variable {
    /// The name by which JGR's patchpack knows it, if it is mapped.
    pub fn mapped_name(&self) -> Option<&'static str> {
        self.row?.dialect.mapped_name()
    }

    pub fn new(number: u8, mask: i32) -> Variable {
        let (mask, span) = (Value::Int(mask), Span::NONE);
        Variable {
            number,
            parameter: None,
            shift: 0,
            mask,
            add: None,
            divide: None,
            inputs: [None; 2],
            row: None,
            span,
        }
    }
}

bitflags::bitflags! {
    /// What is known of a node without walking it.
    #[derive(Clone, Copy, Debug)]
    pub struct Traits: u8 {
        /// Action D can compute it.
        const LOAD_TIME = 1;
        /// It is 0 or 1.
        const BOOLEAN = 2;
        const STORES = 4;
        /// It names a block somewhere.
        const REFERS = 8;
        /// A part of it is not yet folded; see [`Values::settle`].
        const UNSETTLED = 16;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    node: Node,
    traits: Traits,
    steps: u32,
}

#[derive(Clone, Default)]
pub struct Values {
    slots: Layered<Slot>,
    pub lists: Layered<Value>,
    pub variables: Layered<Variable>,
    pub texts: Interner,
    /// Whether JGR's patchpack may put the results of tests into the high bits of two variables.
    pub has_test_bits: bool,
}

impl Values {
    pub fn reserve(&mut self, nodes: usize) {
        self.slots.reserve(nodes);
        self.lists.reserve(nodes);
        self.variables.reserve(nodes / 4);
    }

    /// After this a clone copies next to nothing.
    pub fn share(&mut self) {
        self.slots.share();
        self.lists.share();
        self.variables.share();
    }

    /// How many steps it takes to compute, where an operand that is used twice counts twice.
    pub fn steps(&self, value: Value) -> u32 {
        if let Value::Node(id) = value { self.slots[id].steps } else { 0 }
    }

    pub fn node(&self, value: Value) -> Option<Node> {
        if let Value::Node(id) = value { Some(self.slots[id].node) } else { None }
    }

    /// Every node, for those who look for a kind of expression wherever it stands.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.slots.iter().map(|slot| slot.node)
    }

    /// Every node, with the value that it is.
    pub fn with_nodes(&self) -> impl Iterator<Item = (Value, Node)> {
        self.nodes().enumerate().map(|(index, node)| (Value::Node(Id::new(index)), node))
    }

    /// Changes a value wherever it stands, to a node with the same traits.
    pub fn replace(&mut self, value: Value, node: Node) {
        if let Value::Node(id) = value {
            self.slots.get_mut(id).node = node;
        }
    }

    pub fn traits(&self, value: Value) -> Traits {
        match value {
            Value::Int(0 | 1) => Traits::LOAD_TIME | Traits::BOOLEAN,
            Value::Int(_) | Value::Invalid => Traits::LOAD_TIME,
            Value::Text(_) => Traits::empty(),
            Value::Block(_) | Value::Fail => Traits::REFERS,
            Value::Node(id) => self.slots[id].traits,
        }
    }

    pub fn is_load_time(&self, value: Value) -> bool {
        self.traits(value).contains(Traits::LOAD_TIME)
    }

    pub fn array(&self, value: Value) -> Option<&[Value]> {
        if let Node::Array(elements) = self.node(value)? { Some(&self.lists[elements]) } else { None }
    }

    /// A constant, whole or not.
    pub fn number(&self, value: Value) -> Option<f64> {
        match self.node(value) {
            Some(Node::Float(number)) => Some(number),
            _ => value.int().map(f64::from),
        }
    }

    /// The number of `param[constant]`.
    pub fn parameter_number(&self, value: Value) -> Option<i32> {
        if let Node::Parameter(number) = self.node(value)? { number.int() } else { None }
    }

    /// The register of `LOAD_TEMP(constant)`.
    pub fn loaded_register(&self, value: Value) -> Option<u8> {
        match self.node(value)? {
            Node::Storage(Storage { persistent: false, stored: None, register: Value::Int(number), .. }) => {
                Some(number as u8)
            }
            _ => None,
        }
    }

    /// The block that a value names, with its arguments.
    pub fn reference(&self, value: Value) -> Option<(BlockId, List<Value>)> {
        match (value, self.node(value)) {
            (Value::Block(block), _) => Some((block, List::EMPTY)),
            (_, Some(Node::Call(block, arguments))) => Some((block, arguments)),
            _ => None,
        }
    }

    pub fn variable(&mut self, variable: Variable) -> Value {
        let id = self.variables.push(variable);
        self.add(Node::Variable(id))
    }

    pub fn parameter(&mut self, number: impl Into<Value>) -> Value {
        self.add(Node::Parameter(number.into()))
    }

    /// Adds a node that is as simple as it gets.
    pub fn add(&mut self, node: Node) -> Value {
        self.push(node, Traits::empty())
    }

    /// Adds a node without folding it.
    pub fn unfolded(&mut self, op: Op, left: impl Into<Value>, right: impl Into<Value>) -> Value {
        self.push(Node::Binary(op, left.into(), right.into()), Traits::UNSETTLED)
    }

    fn push(&mut self, node: Node, own: Traits) -> Value {
        let (mut any, mut all, mut steps) = (Traits::empty(), Traits::all(), 1u32);
        self.each_operand(node, |operand| {
            any |= self.traits(operand);
            all &= self.traits(operand);
            steps = steps.saturating_add(self.steps(operand));
        });
        // Action D computes the operand of `abs` three times.
        if matches!(node, Node::Unary(Unary::Abs, _)) && all.contains(Traits::LOAD_TIME) {
            steps = steps.saturating_mul(3);
        }
        let inherited = any & (Traits::STORES | Traits::REFERS | Traits::UNSETTLED);
        let load_time = all & Traits::LOAD_TIME;
        let traits = match node {
            Node::Binary(op, ..) if op.is_run_time_only() => inherited,
            Node::Binary(Op::And | Op::Or | Op::Xor, ..) => inherited | all & (Traits::LOAD_TIME | Traits::BOOLEAN),
            Node::Binary(op, ..) if op.negation().is_some() => inherited | load_time | Traits::BOOLEAN,
            Node::Unary(Unary::Not | Unary::Truth, _) => inherited | load_time | Traits::BOOLEAN,
            Node::Binary(..) | Node::Unary(..) => inherited | load_time,
            Node::Ternary(_, then, otherwise) => {
                inherited | load_time | self.traits(then) & self.traits(otherwise) & Traits::BOOLEAN
            }
            Node::Global { source: spec::Source::Bit(..) | spec::Source::Flag(_), .. } => {
                Traits::LOAD_TIME | Traits::BOOLEAN
            }
            Node::Parameter(_)
            | Node::ForeignParameter { .. }
            | Node::Global { .. }
            | Node::PatchVariable(_)
            | Node::Test(_)
            | Node::ReserveSprites(_) => inherited | Traits::LOAD_TIME,
            Node::Storage(Storage { stored: Some(_), .. }) => inherited | Traits::STORES,
            // Arguments are settled where they are used.
            Node::Call(..) => inherited & Traits::STORES | Traits::REFERS,
            _ => inherited,
        };
        Value::Node(self.slots.push(Slot { node, traits: traits | own, steps }))
    }

    /// Visits a node's direct operands, in the order in which they are written.
    pub fn each_operand(&self, node: Node, mut visit: impl FnMut(Value)) {
        match node {
            Node::Array(list) | Node::Call(_, list) => self.lists[list].iter().copied().for_each(visit),
            Node::String { arguments, .. } | Node::Cargo { arguments, .. } => {
                self.lists[arguments].iter().copied().for_each(visit)
            }
            Node::Binary(_, left, right) => [left, right].into_iter().for_each(visit),
            Node::Ternary(condition, then, otherwise) => [condition, then, otherwise].into_iter().for_each(visit),
            Node::Unary(_, operand) | Node::Parameter(operand) | Node::ForeignParameter { number: operand, .. } => {
                visit(operand)
            }
            Node::Storage(storage) => storage.stored.into_iter().chain([storage.register]).for_each(visit),
            Node::StationSprite { offset, .. } => offset.into_iter().for_each(visit),
            Node::Variable(id) => {
                let Variable { mask, add, divide, inputs: [first, second], .. } = self.variables[id];
                [first, second, Some(mask), add, divide.map(|(_, by)| by)].into_iter().flatten().for_each(visit)
            }
            Node::Float(_)
            | Node::Global { .. }
            | Node::PatchVariable(_)
            | Node::Test(_)
            | Node::ReserveSprites(_)
            | Node::Register(_) => {}
        }
    }

    /// Visits a value and all that it is made of, outside in; `visit` says whether to look inside.
    pub fn walk(&self, value: Value, visit: &mut impl FnMut(Value) -> bool) {
        if visit(value)
            && let Some(node) = self.node(value)
        {
            crate::nml::with_stack(|| self.each_operand(node, |operand| self.walk(operand, visit)));
        }
    }

    /// Visits each block that a value names.
    pub fn each_reference(&self, value: Value, visit: &mut impl FnMut(BlockId, List<Value>)) {
        self.walk(value, &mut |part| {
            if let Some((block, arguments)) = self.reference(part) {
                visit(block, arguments);
            }
            self.traits(part).contains(Traits::REFERS)
        });
    }
}

impl Op {
    pub fn is_run_time_only(self) -> bool {
        use Op::*;
        matches!(self, Rotate | Compare | CompareUnsigned | MinUnsigned | StoreTemp | StorePerm | Then)
    }

    /// For a comparison, the one with the opposite answer.
    pub fn negation(self) -> Option<Op> {
        use Op::*;
        let pairs = [(Equal, NotEqual), (Less, AtLeast), (Greater, AtMost), (HasBit, LacksBit)];
        pairs.into_iter().find_map(|(one, other)| (self == one).then_some(other).or((self == other).then_some(one)))
    }
}
