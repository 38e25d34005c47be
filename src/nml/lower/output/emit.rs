//! Finishes a draft: it becomes an action, after the Action 6 that its patches need.

use super::draft::{Draft, Patch};
use super::link::{Blank, GroupId};
use super::{Action, Body, PATCH, Skip};
use crate::nml::lower::Lowerer;
use crate::spec::Departure;

impl Lowerer<'_> {
    pub fn emit_bytes(&mut self, bytes: &[u8], skip: Skip) {
        let draft = self.out.draft(bytes);
        self.emit(draft, skip);
    }

    pub fn emit(&mut self, draft: Draft, skip: Skip) {
        self.emit_patches(&draft.patches, skip);
        let body = Body::Bytes(self.out.keep(&draft, self.report.at));
        self.out.actions.push(Action { body, skip });
        self.out.recycle(draft);
    }

    pub fn emit_group(&mut self, draft: Draft) -> GroupId {
        self.emit_linked(draft, Skip::NEEDLESS)
    }

    /// For any action with blanks.
    pub fn emit_linked(&mut self, draft: Draft, skip: Skip) -> GroupId {
        if self.plan.is_frugal && draft.blanks.iter().any(|(_, blank)| !matches!(blank, Blank::Register(_))) {
            self.out.actions.push(Action::opening(false));
        }
        self.emit_patches(&draft.patches, skip);
        let bytes = self.out.keep(&draft, self.report.at);
        let group = self.out.groups.add(&draft, bytes);
        self.out.actions.push(Action { body: Body::Group(group), skip });
        self.out.recycle(draft);
        group
    }

    /// `next` is how the patched action is skipped: a skip between the two would be patched in its place.
    fn emit_patches(&mut self, patches: &[Patch], next: Skip) {
        if patches.is_empty() {
            return;
        }
        // The game gives up at the first parameter that is not set, and would miss a lower one that follows and is.
        let mut highest = 0;
        for patch in patches.iter().filter(|patch| patch.parameter < crate::spec::parameter::FIRST_VARIABLE) {
            if patch.parameter < highest {
                self.define(highest);
            }
            highest = highest.max(patch.parameter);
        }
        if next == Skip::BY_7 && self.labels.depth > 0 {
            self.report.depart(Departure::ConditionalGraphics);
        }
        let mut draft = self.out.draft(&[PATCH]);
        for &Patch { parameter, size, offset, span } in patches {
            match u16::try_from(offset) {
                Ok(offset) => _ = draft.place(span).byte(parameter).byte(size).extended(offset),
                Err(_) => {
                    _ = self.report.error("limit", "this is too long to hold a value that is known only when loading")
                }
            }
        }
        draft.byte(0xFF);
        self.emit(draft, if next == Skip::BY_7 { next } else { Skip::BY_9 });
    }

    /// Takes the actions that a step writes out of the list, to be put back later.
    pub fn detached<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> (T, Vec<Action>) {
        let start = self.out.actions.len();
        let result = step(self);
        (result, self.out.actions.split_off(start))
    }
}
