//! Puts the Action 2s in the order in which they are needed, where the order of the source takes too many ids.
//!
//! An action waits until something names it, unless its meaning depends on its place. A small one is not put on the
//! agenda at all, since it can be written again whenever it has lost its id.

use super::link::{GroupId, Groups};
use super::{Action, Body};
use crate::nml::with_stack;
use crate::source::Arena;

/// The most bytes that are repeated for one use of an action, with all that it leads to.
const MAX_REPEATED: usize = 1024;
/// What an action costs besides its bytes. It also bounds the number of ids that a repetition needs.
const OVERHEAD: usize = 32;

/// Actions that are written together, with all their targets at hand.
pub struct Step {
    /// The index of the [`Body::Opening`] where there is room for more actions.
    pub opening: usize,
    pub groups: Vec<GroupId>,
    /// Whether they stay where they are, after the opening. If not, they are written at the opening.
    pub stay: bool,
}

pub struct Agenda {
    pub steps: Vec<Step>,
    /// For each action, those that it names. Those that need the most ids come first.
    pub targets: Vec<Vec<GroupId>>,
    pub can_move: Vec<bool>,
    pub can_repeat: Vec<bool>,
    is_listed: Vec<bool>,
}

impl Agenda {
    /// `renumbered` has the features whose sprite sets do not keep their numbers throughout the file.
    pub fn new(groups: &Groups, actions: &[Action], bytes: &Arena<u8>, renumbered: &[u8]) -> Agenda {
        let count = groups.ids().len();
        let mut agenda = Agenda {
            steps: Vec::new(),
            targets: Vec::with_capacity(count),
            can_move: vec![false; count],
            can_repeat: vec![false; count],
            is_listed: vec![false; count],
        };
        let (mut in_place, mut is_solid) = (Vec::<Step>::new(), false);
        for (index, action) in actions.iter().enumerate() {
            match (action.body, in_place.last_mut()) {
                (Body::Opening { before_solid }, _) => {
                    in_place.push(Step { opening: index, groups: Vec::new(), stay: true });
                    is_solid = before_solid;
                }
                (Body::Group(id), Some(step)) => {
                    let (group, content) = (&groups[id], &bytes[groups[id].bytes]);
                    let names_old_sets = || content[3] < 0x80 && renumbered.contains(&content[1]);
                    agenda.can_move[id.index()] = group.has_id && !group.is_patched && !is_solid && !names_old_sets();
                    step.groups.extend(Some(id).filter(|id| !agenda.can_move[id.index()]));
                }
                _ => {}
            }
        }
        agenda.weigh(groups);
        for step in in_place.into_iter().filter(|step| !step.groups.is_empty()) {
            step.groups.iter().for_each(|&group| agenda.list_targets(group, step.opening));
            agenda.steps.push(step);
        }
        agenda
    }

    /// An action is made after those that it names, so one pass knows all about them.
    fn weigh(&mut self, groups: &Groups) {
        let (mut sizes, mut ids_needed) = (Vec::<usize>::new(), Vec::<usize>::new());
        for group in groups.ids() {
            let mut targets: Vec<GroupId> = groups.blanks(group).iter().filter_map(|(_, it)| it.group()).collect();
            targets.sort_unstable_by_key(|target| (std::cmp::Reverse(ids_needed[target.index()]), target.index()));
            targets.dedup();
            // While a target is written, the earlier ones hold an id each.
            let needed = targets.iter().enumerate().map(|(earlier, target)| earlier + ids_needed[target.index()]);
            ids_needed.push(needed.max().unwrap_or(1));
            let below: usize = targets.iter().map(|target| sizes[target.index()]).sum();
            let size = OVERHEAD + groups[group].bytes.len() + below;
            let can_repeat = self.can_move[group.index()] && size <= MAX_REPEATED;
            self.can_repeat[group.index()] = can_repeat;
            sizes.push(if can_repeat { size } else { MAX_REPEATED });
            self.targets.push(targets);
        }
    }

    fn list_targets(&mut self, group: GroupId, opening: usize) {
        for position in 0..self.targets[group.index()].len() {
            let target = self.targets[group.index()][position];
            let index = target.index();
            if self.can_move[index] && !self.can_repeat[index] && !std::mem::replace(&mut self.is_listed[index], true) {
                with_stack(|| self.list_targets(target, opening));
                self.steps.push(Step { opening, groups: vec![target], stay: false });
            }
        }
    }
}
