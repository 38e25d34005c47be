//! The actions of loading in a form that can be changed, and back.

use crate::graph::{Graph, Node};
use crate::grf::actions::{Action, Calculation, Skip};
use crate::optimise::accesses::{ALL, Accesses, Parameters, always_writes, only};
use crate::optimise::edits::Edits;
use crate::optimise::flow::{self, Flow};
use crate::spec::parameter::{DATA, FIRST_VARIABLE, GRF_STATUS};
use crate::spec::{Operation, condition};

pub struct Step {
    pub record: usize,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Assign {
        target: u8,
        operation: Operation,
        sources: [Source; 2],
    },
    /// `landing` is `None` if it stops the loading. `test` is `None` if an Action 6 writes to it.
    Skip {
        test: Option<Test>,
        is_early: bool,
        landing: Option<usize>,
    },
    /// For the next record, which always follows it.
    Patch(Vec<Patch>),
    /// A label that a loop goes back to.
    Loop,
    /// It stays as it is.
    Other(Accesses),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Number(u32),
    /// Or one of the game's variables.
    Parameter(u8),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub parameter: u8,
    pub size: u8,
    pub condition: u8,
    pub value: u32,
}

/// Up to four bytes of a parameter that is certain to be set, which no other patch of the action touches.
#[derive(Clone, Copy, PartialEq)]
pub struct Patch {
    pub parameter: u8,
    pub size: u8,
    pub offset: u16,
}

pub fn read(graph: &Graph, flow: &Flow, count: usize) -> Vec<Step> {
    let step = |node: &Node| {
        let (is_plain, accesses) = (node.fills.is_empty(), Accesses::of(node));
        let kind = match node.action()? {
            Action::Calculate(action) if is_plain => assignment(action),
            Action::Skip(skip) => {
                let test = Test::new(skip).filter(|_| is_plain);
                Some(Kind::Skip { test, is_early: skip.early, landing: flow::landing(node, count) })
            }
            Action::Patch(_) if is_plain && node.record + 1 < count => patches(node, graph.node(node.record + 1), flow),
            Action::Label(..) if flow[node.record].is_in_loop => Some(Kind::Loop),
            _ => None,
        };
        let other = (accesses != Accesses::default()).then_some(Kind::Other(accesses));
        Some(Step { record: node.record, kind: kind.or(other)? })
    };
    graph.nodes.iter().filter_map(step).collect()
}

fn assignment(action: &Calculation) -> Option<Kind> {
    let operation = Operation::from_number(action.operation.value)?;
    let source = |number| {
        if number == DATA { Source::Number(action.data.map_or(0, |it| it.value)) } else { Source::Parameter(number) }
    };
    let [first, second] = action.sources.map(|field| source(field.byte()));
    let sources = [first, if operation == Operation::Assign { Source::Number(0) } else { second }];
    let is_plain = always_writes(action) && !action.is_special() && action.target.byte() < FIRST_VARIABLE;
    is_plain.then_some(Kind::Assign { target: action.target.byte(), operation, sources })
}

fn patches(node: &Node, next: &Node, flow: &Flow) -> Option<Kind> {
    let Some(Action::Patch(written)) = node.action() else { return None };
    let patch = |it: &crate::grf::actions::Patch| {
        let is_set = it.parameter.byte() < flow[node.record].set_parameters;
        let is_plain = is_set && !it.adds && it.size.value <= 4 && it.range().end <= next.bytes.len();
        is_plain.then_some(Patch {
            parameter: it.parameter.byte(),
            size: it.size.byte(),
            offset: it.offset.value as u16,
        })
    };
    let mut patches: Vec<Patch> = written.iter().map(patch).collect::<Option<_>>()?;
    patches.sort_by_key(|patch| patch.offset);
    let are_apart =
        patches.windows(2).all(|pair| u32::from(pair[0].offset) + u32::from(pair[0].size) <= pair[1].offset.into());
    // Other actions are also read in stages that ignore an Action 6, or are steps themselves.
    let is_late = matches!(next.bytes.first(), Some(0x00 | 0x02 | 0x03));
    (are_apart && is_late && flow[next.record].landings == 0).then_some(Kind::Patch(patches))
}

impl Test {
    fn new(skip: &Skip) -> Option<Test> {
        let (parameter, condition) = (skip.parameter.byte(), skip.condition.byte());
        let size = if condition <= condition::BIT_CLEAR { 1 } else { skip.size.byte() };
        let is_known = condition <= condition::GREATER && parameter != GRF_STATUS || skip.is_about_label();
        (is_known && matches!(size, 1 | 2 | 4)).then_some(Test { parameter, size, condition, value: skip.value.value })
    }

    /// The parameter whose value it tests. A test of a label only needs its parameter to be set.
    pub fn subject(self) -> Option<u8> {
        (self.condition <= condition::GREATER && self.parameter < FIRST_VARIABLE).then_some(self.parameter)
    }

    /// Whether it skips if its subject has this value.
    pub fn holds_for(self, subject: u32) -> Option<bool> {
        let compared = subject & u32::MAX >> (32 - 8 * u32::from(self.size));
        Some(match self.condition {
            condition::BIT_SET => subject.checked_shr(self.value)? & 1 != 0,
            condition::BIT_CLEAR => subject.checked_shr(self.value)? & 1 == 0,
            condition::EQUAL => compared == self.value,
            condition::NOT_EQUAL => compared != self.value,
            condition::LESS => compared < self.value,
            _ => compared > self.value,
        })
    }

    /// It is right only where the parameter is set, since the game never skips on one that is not.
    pub fn opposite(self) -> Option<Test> {
        let condition = match condition::label_test(self.condition) {
            Some((_, is_defined)) => {
                if is_defined {
                    self.condition - 1
                } else {
                    self.condition + 1
                }
            }
            None => {
                (self.condition <= condition::NOT_EQUAL && self.subject().is_some()).then_some(self.condition ^ 1)?
            }
        };
        Some(Test { condition, ..self })
    }
}

impl Source {
    fn parameters(self) -> Parameters {
        if let Source::Parameter(number) = self { only(number) } else { 0 }
    }
}

impl Kind {
    pub fn constant(target: u8, number: u32) -> Kind {
        Kind::Assign { target, operation: Operation::Assign, sources: [Source::Number(number), Source::Number(0)] }
    }

    /// The parameter and the number, if it only assigns one.
    pub fn as_constant(&self) -> Option<(u8, u32)> {
        match *self {
            Kind::Assign { target, operation: Operation::Assign, sources: [Source::Number(number), _] } => {
                Some((target, number))
            }
            _ => None,
        }
    }

    pub fn accesses(&self) -> Accesses {
        let (reads, writes) = match self {
            Kind::Assign { target, sources, .. } => (sources[0].parameters() | sources[1].parameters(), only(*target)),
            Kind::Skip { test, .. } => (test.map_or(ALL, |test| test.subject().map_or(0, only)), 0),
            Kind::Patch(patches) => (patches.iter().fold(0, |all, patch| all | only(patch.parameter)), 0),
            Kind::Loop => (0, 0),
            Kind::Other(accesses) => return *accesses,
        };
        Accesses { reads, writes }
    }
}

impl Step {
    pub fn write(&self, edits: &mut Edits) {
        let (old, mut bytes) = (edits.bytes(self.record), Vec::new());
        match self.kind {
            _ if old.is_empty() => return,
            Kind::Assign { target, operation, sources } => {
                let used = &sources[..if operation == Operation::Assign { 1 } else { 2 }];
                let byte = |source: &Source| if let Source::Parameter(number) = source { *number } else { DATA };
                bytes.extend([0x0D, target, operation as u8, byte(&used[0]), used.get(1).map_or(0, byte)]);
                let number =
                    used.iter().find_map(|it| if let Source::Number(number) = it { Some(number) } else { None });
                bytes.extend(number.into_iter().flat_map(|number| number.to_le_bytes()));
            }
            Kind::Skip { test: Some(test), .. } => {
                let Action::Skip(skip) = crate::grf::actions::decode(old, 8, &[]).action else { return };
                bytes.extend([old[0], test.parameter, test.size, test.condition]);
                bytes.extend(&test.value.to_le_bytes()[..test.size.into()]);
                bytes.push(skip.target.byte());
            }
            Kind::Patch(ref patches) => bytes = action_6(patches),
            _ => return,
        }
        if bytes != old {
            edits.replace(self.record, &bytes);
        }
    }
}

pub fn action_6(patches: &[Patch]) -> Vec<u8> {
    let mut bytes = vec![0x06];
    for patch in patches {
        bytes.extend([patch.parameter, patch.size]);
        bytes.extend(crate::optimise::extended_byte(patch.offset));
    }
    bytes.push(0xFF);
    bytes
}
