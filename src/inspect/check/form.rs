//! Whether an action is as long as its counts say, and has as many sprites after it.

use super::{Checker, kinds::*};
use crate::diagnostics::counted;
use crate::graph::Node;
use crate::grf::actions::{Action, Decoded, FaultKind, Field, Group, Raw, Selector, Value, decode};
use crate::nfo::commands::Urgency::{Error, Fatal, Warning};
use crate::spec::ACTIONS;

/// A byte that would make an action whole. At the action's length, it is added.
#[derive(Clone, Copy, Debug)]
pub struct Repair {
    pub at: usize,
    pub byte: u8,
    /// It is as likely to hide another fault as to mend this one.
    pub is_doubtful: bool,
}

/// A count that promises more than the action has, how many it has, and of what.
fn shortfall(action: &Action) -> Option<(Field, usize, &'static str)> {
    let (promised, actual, noun) = match action {
        Action::Properties { promised, properties, .. } => (*promised, properties.len(), "properties"),
        Action::Strings { strings, .. } | Action::Translations { strings, .. } => {
            (strings.promised, strings.texts.len(), "strings")
        }
        _ => return None,
    };
    (promised.value as usize > actual).then_some((promised, actual, noun))
}

/// The one value of one of its counts with which the action fits its bytes exactly, or a missing last byte.
fn repair(node: &Node, decoded: &Decoded) -> Option<Repair> {
    let fits = |bytes: &[u8]| {
        let decoded = decode(bytes, node.version, &[]);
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

impl Checker<'_, '_> {
    /// Whether the action can be read as it stands.
    pub(super) fn form(&mut self, node: &Node, decoded: &Decoded) -> bool {
        if decoded.uncertain {
            return false;
        }
        let (length, number) = (node.bytes.len(), node.bytes[0]);
        let is_skippable = self.is_skippable();
        let finding = match (decoded.fault.map(|fault| (fault.kind, fault.field)), shortfall(&decoded.action)) {
            (Some((FaultKind::Unknown(what), field)), _) => {
                let old = match what {
                    Selector::Action => 46,
                    Selector::Feature => 44,
                    _ => 45,
                };
                let message = format!("the game knows no {what} {:02X}", field.value);
                self.report(UNKNOWN_NUMBER.was(old, Fatal), field, message);
                return false;
            }
            (Some((FaultKind::UnknownProperty(feature), field)), _) => {
                let message = format!("there is no {} property {:02X}", feature.info().noun, field.value);
                let finding = self.report(UNKNOWN_PROPERTY.unless_skipped(is_skippable), field, message);
                if let Action::Properties { properties, .. } = &decoded.action
                    && let Some((last, (bytes, _))) =
                        properties.last().and_then(|last| Some((last, last.values.last()?)))
                {
                    let size = counted(bytes.len(), "byte");
                    finding.note(format!(
                        "the property before it, {:02X} ({}), takes {size}",
                        last.number.value, last.row.name
                    ));
                }
                return false;
            }
            (Some((FaultKind::Missing(what), _)), _) => {
                self.report_bytes(TRUNCATED, length - 1..length, format!("this Action {number:X} ends before {what}"))
            }
            (None, Some((promised, actual, noun))) => {
                let kind = WRONG_COUNT.was(if number == 0 { 63 } else { 79 }, Error);
                self.report(kind, promised, format!("the number of {noun} is {actual}, not {}", promised.value))
            }
            // The check of the string tells why.
            (None, None) if decoded.length < length && decoded.has_cut_string() => return true,
            // An Action D may leave out data that it does not use, or have a part of them.
            (None, None)
                if decoded.length < length && !matches!(decoded.action, Action::Calculate(_) if length < 9) =>
            {
                let message = format!(
                    "the game ignores {} after this Action {number:X}",
                    counted(length - decoded.length, "byte")
                );
                self.report_bytes(SURPLUS_BYTES, decoded.length..length, message)
            }
            (None, None) => {
                self.emptiness(&decoded.action, number);
                return true;
            }
        };
        finding.repair = repair(node, decoded);
        if let Some(Repair { at, byte, .. }) = finding.repair {
            finding.note(format!(
                "it would be whole with {byte:02X} {}",
                if at == length { "at its end".to_owned() } else { format!("as byte {at}") }
            ));
        }
        // With a wrong count, what it seems to say is not what was meant.
        decoded.fault.is_none() && finding.repair.is_none()
    }

    fn emptiness(&mut self, action: &Action, number: u8) {
        let old = match action {
            Action::Properties { promised, .. } if promised.value == 0 => 92,
            Action::Properties { items, .. } if items.value == 0 => 93,
            Action::Strings { strings, .. } if strings.promised.value == 0 => 185,
            Action::Patch(patches) if patches.is_empty() => 104,
            Action::Deactivate(ids) if ids.is_empty() => 122,
            Action::ReplaceBase(runs) if runs.is_empty() => 89,
            Action::Glyphs(runs) if runs.is_empty() => 89,
            _ => return,
        };
        let message = format!("this Action {number:X} ({}) does nothing", ACTIONS[usize::from(number)]);
        self.report_in(EMPTY_ACTION.was(old, Warning(1)), self.record, None, message);
    }

    pub(super) fn followers(&mut self, action: &Action, actual: usize) {
        let wanted = action.followers();
        if wanted == 0 {
            return;
        }
        self.flow.blocks.push(self.record..self.record + 1 + actual);
        let is_sounds = matches!(action, Action::Sounds(_));
        if actual < wanted {
            let wanted = counted(wanted, if is_sounds { "sound" } else { "sprite" });
            let message = format!("this action needs {wanted} after it, but has {actual}");
            self.report_in(MISSING_SPRITES, self.record, None, message)
                .note("the game would take the next actions for them");
        }
    }

    /// A run of sprites that no action asks for is one fault.
    pub(super) fn loose(&mut self) {
        let is_loose = |record: &&Raw| !matches!(record, Raw::Pseudo(_));
        if std::mem::replace(&mut self.flow.after_loose, self.record + 1) == self.record
            || !is_loose(&&self.records[self.record])
        {
            return;
        }
        let count = self.records[self.record..].iter().take_while(is_loose).count();
        let noun = if self.records[self.record] == Raw::Sound { "sound" } else { "sprite" };
        let message = if count == 1 {
            format!("no action asks for this {noun}")
        } else {
            format!("no action asks for these {count} {noun}s")
        };
        let owner = self.flow.blocks.last().filter(|block| block.end == self.record).map(|block| block.start);
        let kind = STRAY_SPRITE.unless_skipped(self.is_skippable());
        let finding = self.report_in(kind, self.record, None, message);
        if let Some(owner) = owner {
            finding.kind = kind.was(50, Error);
            finding.related(owner, "this asks for those before");
        }
    }

    /// The size that an industry's or airport's layouts claim.
    pub(super) fn layouts_size(&mut self, value: &Value, end: usize) {
        let Value::Tiles(size, _) = value else { return };
        let actual = end - size.range().end;
        if size.known().is_some_and(|size| (size as usize) < actual) {
            self.report(
                WRONG_COUNT.was(208, Error),
                *size,
                format!("these layouts take {actual} bytes, not {}", size.value),
            );
        }
    }
}
