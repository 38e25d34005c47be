//! Whether each action is as long as its counts say, and so can be read as it stands.

use crate::graph::{Graph, Node};
use crate::grf::actions::{Action, Decoded, FaultKind, Field, Group, Mappings, Selector, decode_with};
use crate::spec::Feature;

/// The most sprites that a skip can count.
const LONGEST_SKIP: usize = 255;

#[derive(Default)]
pub struct Form<'a> {
    pub misfits: Vec<(&'a Node<'a>, Misfit, Option<Repair>)>,
    pub(super) readable: Vec<(&'a Node<'a>, &'a Action<'a>)>,
    /// Sorted records.
    unreadable: Vec<usize>,
    /// The records of the skips whose count an Action 6 writes, sorted.
    unknown_skips: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Misfit {
    Unknown(Selector, Field),
    UnknownProperty(Feature, Field),
    /// The sprite ends before this.
    Truncated(&'static str),
    /// A count that promises more than the action has, how many it has, and of what.
    Shortfall(Field, usize, &'static str),
    /// The action ends before the sprite does.
    EndsAt(usize),
}

/// A byte that would make an action whole. At the action's length, it is added.
#[derive(Clone, Copy, Debug)]
pub struct Repair {
    pub at: usize,
    pub byte: u8,
    /// It is as likely to hide another fault as to mend this one.
    pub is_doubtful: bool,
}

fn shortfall(action: &Action) -> Option<Misfit> {
    let (promised, actual, noun) = match action {
        Action::Properties { promised, properties, .. } => (*promised, properties.len(), "properties"),
        Action::Strings { strings, .. } | Action::Translations { strings, .. } => {
            (strings.promised, strings.texts.len(), "strings")
        }
        _ => return None,
    };
    (promised.value as usize > actual).then_some(Misfit::Shortfall(promised, actual, noun))
}

/// The one value of one of its counts with which the action fits its bytes exactly, or a missing last byte.
fn repair(node: &Node, decoded: &Decoded, mappings: &Mappings) -> Option<Repair> {
    let fits = |bytes: &[u8]| {
        let decoded = decode_with(bytes, node.version, &[], mappings);
        decoded.fault.is_none() && decoded.length == bytes.len() && shortfall(&decoded.action).is_none()
    };
    let end = |field: Field| field.range().end;
    let counts = match &decoded.action {
        Action::Patch(_) => {
            let repair = Repair { at: node.bytes.len(), byte: 0xFF, is_doubtful: false };
            return fits(&[node.bytes, &[0xFF]].concat()).then_some(repair);
        }
        Action::Properties { promised, .. } if promised.value == 1 => vec![2, 3],
        Action::Properties { .. } | Action::Skip(_) => vec![2],
        Action::Group { group: Group::Switch(switch), .. } => {
            vec![switch.terms.last().map(|term| end(term.adjust.map_or(term.mask, |adjust| adjust.divisor)))?]
        }
        Action::Group { group: Group::Random(random), .. } => vec![random.count.at as usize],
        Action::Group { group: Group::Layout(_), .. } | Action::Strings { .. } => vec![3],
        Action::Graphics { ids, .. } => vec![ids.last().map_or(3, |&id| end(id))],
        Action::ReplaceBase(_) | Action::Deactivate(_) | Action::Glyphs(_) => vec![1],
        _ => return None,
    };
    let mut bytes = node.bytes.to_vec();
    counts.into_iter().filter(|&at| at < node.bytes.len()).find_map(|at| {
        let fitting: Vec<u8> = (0..=255)
            .filter(|&byte| {
                bytes[at] = byte;
                fits(&bytes)
            })
            .collect();
        bytes[at] = node.bytes[at];
        let [byte] = fitting[..] else { return None };
        let is_doubtful = match decoded.action {
            Action::Properties { .. } => at == 2 && (byte < 2 || node.bytes[at].saturating_sub(byte) > 2),
            Action::Group { group: Group::Random(_), .. } => !byte.is_power_of_two(),
            _ => matches!(decoded.action, Action::Graphics { .. }),
        };
        Some(Repair { at, byte, is_doubtful })
    })
}

fn misfit(node: &Node, decoded: &Decoded) -> Option<Misfit> {
    let length = node.bytes.len();
    match decoded.fault.map(|fault| (fault.kind, fault.field)) {
        Some((FaultKind::Unknown(what), field)) => Some(Misfit::Unknown(what, field)),
        Some((FaultKind::UnknownProperty(feature), field)) => Some(Misfit::UnknownProperty(feature, field)),
        Some((FaultKind::Missing(what), _)) => Some(Misfit::Truncated(what)),
        None => shortfall(&decoded.action).or_else(|| {
            // An Action D may have a part of the data that it does not use. A cut string is a fault of its own.
            let is_excused =
                || matches!(decoded.action, Action::Calculate(_) if length < 9) || decoded.has_cut_string();
            (decoded.length < length && !is_excused()).then_some(Misfit::EndsAt(decoded.length))
        }),
    }
}

impl<'a> Form<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Form<'a> {
        let mut form = Form::default();
        for (node, decoded) in graph.nodes.iter().filter_map(|node| Some((node, node.decoded.as_deref()?))) {
            let misfit = (!decoded.uncertain).then(|| misfit(node, decoded)).flatten();
            let can_be_mended =
                matches!(misfit, Some(Misfit::Truncated(_) | Misfit::Shortfall(..) | Misfit::EndsAt(_)));
            let repair = can_be_mended.then(|| repair(node, decoded, &graph.mappings)).flatten();
            form.misfits.extend(misfit.map(|misfit| (node, misfit, repair)));
            // With a wrong count, what it seems to say is not what was meant.
            if decoded.uncertain || decoded.fault.is_some() || repair.is_some() {
                form.unreadable.push(node.record);
                continue;
            }
            form.readable.push((node, &decoded.action));
            if matches!(&decoded.action, Action::Skip(skip) if skip.target.patched) {
                form.unknown_skips.push(node.record);
            }
        }
        form
    }

    pub fn is_readable(&self, node: &Node) -> bool {
        node.decoded.is_none() || self.unreadable.binary_search(&node.record).is_err()
    }

    /// Whether a skip may keep the game from ever coming to it.
    pub fn is_skippable(&self, node: &Node) -> bool {
        let last = self.unknown_skips[..self.unknown_skips.partition_point(|&skip| skip < node.record)].last();
        node.guards.is_some() || last.is_some_and(|skip| node.record <= skip + LONGEST_SKIP)
    }
}
