//! The actions so far, from the draft of each to the records of the program.

mod agenda;
pub mod draft;
mod emit;
mod frugal;
pub mod link;
pub mod operand;
mod records;
mod registers;
mod schedule;
mod shelves;

use super::Options;
use crate::grf::Program;
use crate::grf::actions::encode;
use crate::nml::model::{self, Model};
use crate::source::{Id, List, Span};
use crate::spec::Feature;
use draft::Draft;
use link::{Blank, GroupId, Groups};

/// The number of the action that patches the next.
pub const PATCH: u8 = 0x06;

#[derive(Clone, Copy)]
pub struct Action {
    pub body: Body,
    pub skip: Skip,
}

#[derive(Clone, Copy)]
pub enum Body {
    Bytes(List<u8>),
    /// An action with blanks.
    Group(GroupId),
    Sprite(Id<model::Sprite>),
    /// An Action 1 with its sprites. Later sets of the same size still join it.
    Sets(usize),
    Sound(Id<crate::grf::Sound>),
    TownNames(u8),
    /// A place, not an action: the next sprite must get this number.
    Numbered(i32, Span),
    /// A place, not an action: no skip passes over it, so Action 2s may be put here. If it is before something solid,
    /// the actions up to the next opening must stay where they are.
    Opening {
        before_solid: bool,
    },
}

bitflags::bitflags! {
    /// What a false condition may do with an action. Action 7 is obeyed in fewer loading stages than Action 9.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Skip: u8 {
        /// It has no effect of its own, and may be left to run.
        const NEEDLESS = 1;
        const BY_7 = 2;
        const BY_9 = 4;
        const EITHER = 6;
    }
}

pub struct Emitted {
    pub program: Program,
    pub actions: Vec<Action>,
    pub groups: Groups,
    options: Options,
    spare_drafts: Vec<Draft>,
}

impl Emitted {
    pub fn new(model: &Model, options: Options) -> Emitted {
        // Generous guesses, so that nothing large is copied as it grows.
        let (blocks, entries) = (model.blocks.len(), model.ranges.len() + model.property_values.len());
        let mut program = Program::default();
        program.places.reserve(16 * blocks + 2 * entries);
        program.names.reserve(blocks);
        program.bytes.reserve(200 * blocks + 10 * entries);
        let actions = Vec::with_capacity(4 * blocks);
        Emitted { program, actions, groups: Groups::new(model), options, spare_drafts: Vec::new() }
    }

    pub fn draft(&mut self, start: &[u8]) -> Draft {
        let mut draft = self.spare_drafts.pop().unwrap_or_default();
        draft.all(start).is_marked = self.options.marks;
        draft
    }

    pub fn recycle(&mut self, mut draft: Draft) {
        draft.bytes.clear();
        draft.patches.clear();
        draft.origin = None;
        draft.places.clear();
        draft.marks.clear();
        draft.blanks.clear();
        draft.links.clear();
        draft.owned.clear();
        draft.read.clear();
        draft.exposed.clear();
        (draft.is_prelude, draft.reads_last_result) = (false, false);
        self.spare_drafts.push(draft);
    }

    /// The start of an Action 0, up to its first property.
    pub fn action_0(&mut self, feature: Feature, properties: u8, ids: u8, first_id: u16) -> Draft {
        let mut draft = self.draft(&[0x00, feature.number(), properties, ids]);
        draft.extended(first_id);
        draft
    }

    /// The start of an Action 2, up to its kind.
    pub fn action_2(&mut self, feature: Feature) -> Draft {
        let mut draft = self.draft(&[]);
        encode::start(&mut draft, feature.number().into(), Blank::Own.into());
        draft
    }

    /// `None` for what is not yet a pseudo-sprite.
    pub fn bytes_of(&self, action: &Action) -> Option<List<u8>> {
        match action.body {
            Body::Bytes(bytes) => Some(bytes),
            Body::Group(group) => Some(self.groups[group].bytes),
            _ => None,
        }
    }

    fn keep(&mut self, draft: &Draft, at: Span) -> List<u8> {
        let kept = self.program.bytes.extend(draft.bytes.iter().copied());
        let moved = |&(at, span): &(usize, Span)| ((kept.range().start + at) as u32, span);
        self.program.places.push(moved(&(0, draft.origin.unwrap_or(at))));
        self.program.places.extend(draft.places.iter().map(moved));
        self.program.marks.extend(draft.marks.iter().map(moved));
        kept
    }
}
