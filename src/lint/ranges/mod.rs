//! Puts every question of the game to every item, for all situations at once, and notes what can come of each.
//!
//! A number is followed as a range, along with whether its bounds really come about. The work is bounded by the size
//! of the file. Where a bound is hit, a value becomes unknown, and nothing is reported of an unknown value.

mod needs;
mod questions;
mod range;
mod settings;
mod shared_list;
mod switches;
mod variables;
mod walk;
mod wording;

pub use questions::{Entry, Question};
pub use range::Range;
pub use settings::{Choice, Settings, Wanted};
pub use wording::{Literal, Written};

use crate::graph::{Graph, Header, Items};
use crate::source::{Arena, Id};
use crate::spec::Feature;

/// How many steps may be taken beyond each group's own share: so many in any file, and more for each term.
const SPARE_STEPS: usize = 50_000;
const SPARE_STEPS_OF_TERM: usize = 2;

pub type ReadId = Id<Read>;
type FactId = Id<Fact>;

#[derive(Default)]
pub struct Answers {
    pub endings: Vec<Ending>,
    pub unavailable: Vec<Unavailable>,
    pub unstable: Vec<Unstable>,
    pub reads: Arena<Read>,
    questions: Vec<Question>,
    entries: Vec<Entry>,
    facts: Arena<Fact>,
}

/// An offset in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub record: u32,
    pub at: u32,
}

/// The first way that led to something: which question was put to which item, and what held.
#[derive(Clone, Copy)]
pub struct Way {
    question: u32,
    entry: u32,
    facts: Option<FactId>,
    /// The facts decide the result, and not only which way is taken.
    is_whole: bool,
}

/// An end of a chain. Graphics are noted only where they may not be what is wanted.
pub struct Ending {
    pub way: Way,
    pub place: Place,
    pub end: End,
    pub is_procedure: bool,
    /// Unless it is that of a procedure which is called only for what it stores.
    pub is_used: bool,
    /// Switches have picked the question out by its number. Otherwise it has fallen through defaults.
    pub is_meant: bool,
    /// For a callback that is asked round after round: the next round may take another way.
    pub is_steered: bool,
}

#[derive(Clone, Copy)]
pub enum End {
    /// Before it is cut to 15 bits.
    Number {
        value: Range,
        is_computed: bool,
    },
    Graphics,
    Production {
        again: Range,
    },
}

/// Some bits of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    pub of_parent: bool,
    pub number: u8,
    parameter: u32,
    shift: u8,
    mask: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub place: Place,
    pub bits: Bits,
}

/// A variable that is read where the game does not have it.
pub struct Unavailable {
    pub way: Way,
    pub read: Read,
    /// The switch also answers the same question once the thing is built.
    pub serves_built: bool,
    /// The range that the game then takes starts at 0.
    pub zero_is_first: bool,
}

/// An answer that depends on a variable which changes while the game keeps the answer, or between its rounds.
pub struct Unstable {
    pub way: Way,
    pub read: ReadId,
}

/// That a value is within some bounds.
#[derive(Clone, Copy)]
struct Fact {
    name: u64,
    reads: u64,
    low: i32,
    high: i32,
    about: About,
    /// It holds on one of several ways that lead here, and so serves only to show one.
    is_example: bool,
    earlier: Option<FactId>,
}

impl PartialEq for Fact {
    fn eq(&self, other: &Fact) -> bool {
        (self.name, self.low, self.high, self.is_example) == (other.name, other.low, other.high, other.is_example)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum About {
    Variable(Bits),
    Choice(Choice),
    Calculation,
}

impl Answers {
    pub fn new(graph: &Graph, items: &Items, header: &Header) -> Answers {
        let (mut walker, spare) = (None, SPARE_STEPS + SPARE_STEPS_OF_TERM * graph.groups.terms.len());
        for feature in Feature::ALL {
            let entries = questions::entries(graph, items, feature);
            let questions = if entries.is_empty() { Vec::new() } else { Question::all(feature, header.grf_version) };
            let Some(&first) = questions.first() else { continue };
            let walker = walker.get_or_insert_with(|| walk::Walker::new(graph, header, first));
            let first_entry = walker.answers.entries.len();
            walker.answers.entries.extend(entries);
            walker.spare = spare;
            for (index, &question) in questions.iter().enumerate() {
                // No question may use up what the others need. What one leaves goes to the next.
                let kept_back = walker.spare - walker.spare / (questions.len() - index).min(4);
                walker.spare -= kept_back;
                walker.ask(question, first_entry);
                walker.spare += kept_back;
            }
        }
        walker.map(|walker| walker.answers).unwrap_or_default()
    }

    pub fn question(&self, way: Way) -> &Question {
        &self.questions[way.question as usize]
    }

    pub fn entry(&self, way: Way) -> &Entry {
        &self.entries[way.entry as usize]
    }

    /// The endings that are numbers, each with its question and its value.
    pub fn numbers(&self) -> impl Iterator<Item = (&Ending, &Question, Range)> {
        self.endings.iter().filter_map(|ending| match ending.end {
            End::Number { value, .. } => Some((ending, self.question(ending.way), value)),
            _ => None,
        })
    }

    /// From the latest backwards.
    fn facts_from(&self, latest: Option<FactId>) -> impl Iterator<Item = &Fact> {
        std::iter::successors(latest, |&fact| self.facts[fact].earlier).map(|fact| &self.facts[fact])
    }
}
