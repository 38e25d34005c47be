//! Action 2s that name each other directly, and no longer by ids that are used again.
//!
//! `N` is the kind of number in them: a `u32` once a game has loaded the file, and otherwise whatever can stand for a
//! number that an Action 6 writes.

use crate::grf::actions::{Field, LayoutSprite, Production};
use crate::source::{Arena, Id, List};
use crate::spec::patchpack::Relative;
use crate::spec::{Feature, Operator, special};

pub type GroupId<N> = Id<Group<N>>;

/// A group leads only to earlier ones, so no chain is endless.
#[derive(Debug)]
pub struct Groups<N> {
    pub all: Arena<Group<N>>,
    pub terms: Arena<Term<N>>,
    pub cases: Arena<Case<N>>,
    pub choices: Arena<Choice<N>>,
    pub parts: Arena<Part>,
    pub productions: Arena<Production>,
}

impl<N> Default for Groups<N> {
    fn default() -> Self {
        Groups {
            all: Arena::default(),
            terms: Arena::default(),
            cases: Arena::default(),
            choices: Arena::default(),
            parts: Arena::default(),
            productions: Arena::default(),
        }
    }
}

impl<N: Copy> Groups<N> {
    /// Whether a switch is what NML writes for `CB_FAILED`: a number for graphics, and graphics for a callback.
    /// `known` gives a number unless an Action 6 decides it.
    pub fn is_failure(&self, switch: &Switch<N>, known: impl Fn(N) -> Option<u32>) -> bool {
        let ([term], [case]) = (&self.terms[switch.terms], &self.cases[switch.cases]) else { return false };
        let Target::Group(default) = switch.default.target else { return false };
        matches!(term, Term { operand: Operand::Variable(special::CALLBACK, _), adjust: None, .. })
            && matches!((known(term.shift), known(term.mask)), (Some(0), Some(0xFFFF | u32::MAX)))
            && [known(case.low), known(case.high)] == [Some(0); 2]
            && matches!(case.choice.target, Target::Result(result) if known(result) == Some(0))
            && match self.all[default].kind {
                Kind::Sets(lists) => !self.have_result(lists),
                Kind::Layout(_) | Kind::Production(_) => true,
                Kind::Switch(_) | Kind::Random(_) => false,
            }
    }

    /// Whether a callback's result stands in the place of some sprite set.
    pub fn have_result(&self, lists: [List<Choice<N>>; 2]) -> bool {
        lists.iter().flat_map(|&list| &self.choices[list]).any(|choice| matches!(choice.target, Target::Result(_)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Group<N> {
    /// The record that it was read from.
    pub record: u32,
    pub feature: Feature,
    pub kind: Kind<N>,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind<N> {
    Switch(Switch<N>),
    Random(Random<N>),
    /// Sprite sets for when it travels or has little cargo, and for when it loads or has lots.
    Sets([List<Choice<N>>; 2]),
    /// The ground comes first.
    Layout(List<Part>),
    Production(Id<Production>),
}

#[derive(Clone, Copy, Debug)]
pub struct Switch<N> {
    pub of_parent: bool,
    /// In JGR's patchpack, the vehicle that it looks at. It then counts as `of_parent` too, for not being this one.
    pub relative: Option<Relative>,
    /// The bytes that it calculates in: 1, 2 or 4.
    pub size: u8,
    pub terms: List<Term<N>>,
    /// Without any, the value is the callback's result, and the default serves only if a variable is unavailable.
    pub cases: List<Case<N>>,
    pub default: Choice<N>,
}

impl Switch<u32> {
    /// Where a value leads. `cases` are its own.
    #[inline]
    pub fn choice_for(&self, value: u32, cases: &[Case<u32>]) -> Choice<u32> {
        match cases.iter().find(|case| (case.low..=case.high).contains(&value)) {
            Some(case) => case.choice,
            None if cases.is_empty() => Choice { target: Target::Computed, ..self.default },
            None => self.default,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Term<N> {
    /// The first term is added to 0. The game takes an unknown operator for `Then`.
    pub operator: Operator,
    pub operand: Operand<N>,
    pub shift: N,
    pub mask: N,
    pub adjust: Option<Adjust<N>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand<N> {
    /// With its parameter, which is 0 if it takes none.
    Variable(u8, N),
    /// `None` if no Action 2 has the id.
    Procedure(Option<GroupId<N>>),
}

/// An addition, and then a division.
#[derive(Clone, Copy, Debug)]
pub struct Adjust<N> {
    pub add: N,
    pub divisor: N,
    pub remainder: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Case<N> {
    pub low: N,
    pub high: N,
    pub choice: Choice<N>,
}

impl Case<Field> {
    /// `None` if an Action 6 writes to one.
    pub fn bounds(&self) -> Option<(u32, u32)> {
        self.low.known().zip(self.high.known())
    }

    /// Where its bounds are written.
    pub fn bytes(&self) -> std::ops::Range<usize> {
        self.low.range().start..self.high.range().end
    }
}

/// The values that the ranges of a switch have taken so far, sorted and joined where they touch.
#[derive(Default)]
pub struct Taken(Vec<(u32, u32)>);

impl Taken {
    pub fn has_all(&self, low: u32, high: u32) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < low)).is_some_and(|range| range.0 <= low && high <= range.1)
    }

    /// Whether the range takes any more.
    pub fn add(&mut self, low: u32, high: u32) -> bool {
        let is_new = !self.has_all(low, high);
        let first = self.0.partition_point(|range| range.1.saturating_add(1) < low);
        let touched = first..self.0.partition_point(|range| range.0 <= high.saturating_add(1));
        let joined = self.0[touched.clone()].iter().fold((low, high), |all, it| (all.0.min(it.0), all.1.max(it.1)));
        self.0.splice(touched, [joined]);
        is_new
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Random<N> {
    pub of_parent: bool,
    /// For a vehicle's bits from elsewhere in the consist: from where to count, and how far.
    pub counting: Option<N>,
    pub triggers: N,
    pub needs_all_triggers: bool,
    pub first_bit: N,
    pub choices: List<Choice<N>>,
}

/// One way out of a group.
#[derive(Clone, Copy, Debug)]
pub struct Choice<N> {
    pub target: Target<N>,
    /// Where in its record it is written.
    pub at: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<N> {
    Group(GroupId<N>),
    Sprites(SpriteSet),
    /// A callback's result.
    Result(N),
    /// The switch's own value is the callback's result.
    Computed,
    /// The callback fails, by choice or because the id or the set does not exist.
    Failed,
}

/// The records of a sprite set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteSet {
    pub first: u32,
    pub count: u16,
    /// The record of its Action 1.
    pub action: u32,
}

/// One sprite of a layout.
#[derive(Clone, Debug)]
pub struct Part {
    pub sprite: LayoutSprite,
    /// `None` for one of the game's sprites, and for a set that does not exist.
    pub set: Option<SpriteSet>,
    pub palette_set: Option<SpriteSet>,
}
