//! An action while it is written, and once it is.

use super::Lowerer;
use super::link::{Blank, GroupId, Link, Register};
use crate::grf::actions::{LayoutSprite, encode};
use crate::nml::model;
use crate::source::{Id, List, Span};
use crate::spec::{Departure, Feature};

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

/// Has an Action 6 put a parameter's value into the next action.
#[derive(Clone, Copy)]
pub struct Patch {
    pub parameter: u8,
    pub size: u8,
    pub offset: usize,
    pub span: Span,
}

/// A number for the encoder of Action 2, which need not be known yet.
#[derive(Clone, Copy, Default)]
pub struct Operand {
    pub content: Content,
    /// Where it is written. Without a place it shares that of the bytes before it.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Content {
    Number(u32),
    /// An Action 6 writes `size` bytes of a parameter over the placeholder.
    Patched {
        parameter: u8,
        size: u8,
        placeholder: u16,
    },
    /// Its lowest byte is known only when linking.
    Blank(Blank),
}

impl Default for Content {
    fn default() -> Content {
        Content::Number(0)
    }
}

impl Operand {
    pub fn patched(parameter: u8, size: u8) -> Operand {
        Content::Patched { parameter, size, placeholder: 0 }.into()
    }

    pub fn at(self, span: Span) -> Operand {
        Operand { span, ..self }
    }

    pub fn is_patched(self) -> bool {
        matches!(self.content, Content::Patched { .. })
    }
}

impl From<Content> for Operand {
    fn from(content: Content) -> Operand {
        Operand { content, span: Span::NONE }
    }
}

impl From<Blank> for Operand {
    fn from(blank: Blank) -> Operand {
        Content::Blank(blank).into()
    }
}

macro_rules! operand_from {
    ($($number:ty),*) => {$(
        impl From<$number> for Operand {
            fn from(number: $number) -> Operand {
                Content::Number(number as u32).into()
            }
        }
    )*};
}

operand_from!(u8, u16, u32, i32);

#[derive(Default)]
pub struct Draft {
    pub bytes: Vec<u8>,
    pub patches: Vec<Patch>,
    /// Where the action as a whole is written, if that is not what is being lowered when it ends.
    pub origin: Option<Span>,
    /// What in the source the bytes from each offset on come from.
    pub places: Vec<(usize, Span)>,
    // The rest is for the actions that need linking.
    /// Where each way out is written.
    pub marks: Vec<(usize, Span)>,
    /// Whether anybody will read `marks`.
    pub is_marked: bool,
    pub blanks: Vec<(usize, Blank)>,
    pub links: Vec<Link>,
    /// The registers that it must be given, in the order of giving.
    pub owned: Vec<Register>,
    /// The parameters of procedures and layouts that it reads.
    pub read: Vec<Register>,
    /// Each register that must survive an uncounted call, with the procedure.
    pub exposed: Vec<(Register, GroupId)>,
}

impl Draft {
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes.push(byte);
        self
    }

    pub fn word(&mut self, word: u16) -> &mut Self {
        self.all(&word.to_le_bytes())
    }

    pub fn dword(&mut self, dword: u32) -> &mut Self {
        self.all(&dword.to_le_bytes())
    }

    /// An extended byte, in its long form.
    pub fn extended(&mut self, word: u16) -> &mut Self {
        self.byte(0xFF).word(word)
    }

    /// An extended byte, in the shorter form that holds it.
    pub fn short_extended(&mut self, word: u16) -> &mut Self {
        if word < 0xFF { self.byte(word as u8) } else { self.extended(word) }
    }

    /// A number's low bytes.
    pub fn number(&mut self, number: i32, size: u8) -> &mut Self {
        self.all(&number.to_le_bytes()[..size.into()])
    }

    pub fn text(&mut self, text: &[u8]) -> &mut Self {
        self.all(text).byte(0)
    }

    pub fn all(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// Says that the bytes which are written from now on come from this part of the source.
    pub fn place(&mut self, span: Span) -> &mut Self {
        let at = self.bytes.len();
        match self.places.last_mut() {
            Some(last) if last.1 == span => {}
            Some(last) if last.0 == at => last.1 = span,
            None if span == Span::NONE => {}
            _ => self.places.push((at, span)),
        }
        self
    }

    /// Appends bytes that have their own places.
    pub fn append(&mut self, part: &Draft) -> &mut Self {
        let start = self.bytes.len();
        self.places.extend(part.places.iter().map(|&(at, span)| (start + at, span)));
        self.all(&part.bytes)
    }

    /// Has the bytes that are written next replaced by a parameter's.
    pub fn patch(&mut self, parameter: u8, size: u8) -> &mut Self {
        let span = self.places.last().map_or(Span::NONE, |place| place.1);
        self.patches.push(Patch { parameter, size, offset: self.bytes.len(), span });
        self
    }

    /// Says where the way out that is written next stands in the source, unless that is known already.
    pub fn mark(&mut self, span: Span) -> &mut Self {
        let at = self.bytes.len();
        if self.is_marked && span != Span::NONE && self.marks.last().is_none_or(|last| last.0 != at) {
            self.marks.push((at, span));
        }
        self
    }
}

impl encode::Output for Draft {
    type Number = Operand;

    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    #[inline(always)]
    fn put(&mut self, Operand { content, span }: Operand, size: u8) {
        if span != Span::NONE {
            self.place(span);
        }
        let number = match content {
            Content::Number(number) => number,
            Content::Patched { parameter, size, placeholder } => {
                self.patch(parameter, size);
                placeholder.into()
            }
            Content::Blank(blank) => {
                self.blanks.push((self.bytes.len(), blank));
                0
            }
        };
        // Copying all four bytes and dropping some is quicker than a copy of varying length.
        let end = self.bytes.len() + usize::from(size);
        self.dword(number).bytes.truncate(end);
    }

    fn way_out(&mut self, target: Operand) {
        self.mark(target.span).put(target, 2);
    }
}

/// The lists of the typed Action 2s, kept from one to the next so that none is allocated again.
#[derive(Default)]
pub struct Lists {
    pub targets: Vec<Operand>,
    pub amounts: [Vec<(Option<Operand>, Operand)>; 2],
    pub sprites: Vec<LayoutSprite<Operand>>,
}

impl Lowerer<'_> {
    pub(super) fn draft(&mut self, start: &[u8]) -> Draft {
        let mut draft = self.spare_drafts.pop().unwrap_or_default();
        draft.all(start).is_marked = self.options.marks;
        draft
    }

    pub(super) fn recycle(&mut self, mut draft: Draft) {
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
        self.spare_drafts.push(draft);
    }

    /// The start of an Action 0, up to its first property.
    pub(super) fn action_0(&mut self, feature: Feature, properties: u8, ids: u8, first_id: u16) -> Draft {
        let mut draft = self.draft(&[0x00, feature.number(), properties, ids]);
        draft.extended(first_id);
        draft
    }

    /// The start of an Action 2, up to its kind.
    pub(super) fn action_2(&mut self, feature: Feature) -> Draft {
        let mut draft = self.draft(&[]);
        encode::start(&mut draft, feature.number().into(), Blank::Own.into());
        draft
    }

    pub(super) fn emit_bytes(&mut self, bytes: &[u8], skip: Skip) {
        let draft = self.draft(bytes);
        self.emit(draft, skip);
    }

    fn keep(&mut self, draft: &Draft) -> List<u8> {
        let kept = self.program.bytes.extend(draft.bytes.iter().copied());
        let moved = |&(at, span): &(usize, Span)| ((kept.range().start + at) as u32, span);
        self.program.places.push(moved(&(0, draft.origin.unwrap_or(self.at))));
        self.program.places.extend(draft.places.iter().map(moved));
        self.program.marks.extend(draft.marks.iter().map(moved));
        kept
    }

    pub(super) fn emit(&mut self, draft: Draft, skip: Skip) {
        self.emit_patches(&draft.patches, skip);
        let body = Body::Bytes(self.keep(&draft));
        self.actions.push(Action { body, skip });
        self.recycle(draft);
    }

    pub(super) fn emit_group(&mut self, draft: Draft) -> GroupId {
        self.emit_linked(draft, Skip::NEEDLESS)
    }

    /// For any action with blanks.
    pub(super) fn emit_linked(&mut self, draft: Draft, skip: Skip) -> GroupId {
        self.emit_patches(&draft.patches, skip);
        let bytes = self.keep(&draft);
        let group = self.groups.add(&draft, bytes);
        self.actions.push(Action { body: Body::Group(group), skip });
        self.recycle(draft);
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
            self.depart(Departure::ConditionalGraphics);
        }
        let mut draft = self.draft(&[PATCH]);
        for &Patch { parameter, size, offset, span } in patches {
            match u16::try_from(offset) {
                Ok(offset) => _ = draft.place(span).byte(parameter).byte(size).extended(offset),
                Err(_) => _ = self.error("limit", "this is too long to hold a value that is known only when loading"),
            }
        }
        draft.byte(0xFF);
        self.emit(draft, if next == Skip::BY_7 { next } else { Skip::BY_9 });
    }

    /// Takes the actions that a step writes out of the list, to be put back later.
    pub(super) fn detached<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> (T, Vec<Action>) {
        let start = self.actions.len();
        let result = step(self);
        (result, self.actions.split_off(start))
    }
}
