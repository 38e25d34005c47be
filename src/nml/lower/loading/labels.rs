//! The pool of labels that skips go to.

use crate::nml::lower::lifting::Numbers;
use crate::nml::lower::report::Report;
use crate::nml::lower::usage::Peak;

/// Smaller numbers in a skip are counts of sprites.
pub const FIRST_LABEL: u8 = 0x10;
pub const LABELS: usize = 0x100 - FIRST_LABEL as usize;

/// The labels of Action 10. A skip goes to the next label of its number, so most can be used again.
pub struct Labels {
    /// The next is last.
    free: Vec<u8>,
    /// Taken within the outermost statement.
    taken: Vec<u8>,
    /// Free, but used only when `free` runs out.
    resting: Vec<u8>,
    /// After an `if` that is always true, nmlc takes no label back.
    pub rests: bool,
    ever_used: [bool; 256],
    /// Running out is reported once.
    has_run_out: bool,
    /// How many conditions are around what is being lowered.
    pub depth: usize,
    pub peak: Peak,
}

impl Labels {
    pub fn new(model: &crate::nml::model::Model) -> Self {
        let free = (FIRST_LABEL..=0xFF).rev().filter(|&label| !model.nfo_numbers.takes_label(label)).collect();
        Labels {
            free,
            taken: vec![],
            resting: vec![],
            rests: false,
            ever_used: [false; 256],
            has_run_out: false,
            depth: 0,
            peak: Peak::default(),
        }
    }

    pub fn has_none_free(&self) -> bool {
        self.free.is_empty() && self.resting.is_empty()
    }

    /// One that the outermost statement has used already, other than these.
    pub fn again(&self, others: Numbers) -> Option<u8> {
        self.taken.iter().copied().find(|&label| !others.contains(label))
    }

    /// A loop jumps back, so its label must be one that nothing else has.
    pub fn take(&mut self, for_loop: bool, report: &mut Report) -> u8 {
        let found = if for_loop {
            self.free.iter().rposition(|&label| !self.ever_used[usize::from(label)]).map(|at| self.free.remove(at))
        } else {
            self.free.pop().or_else(|| self.resting.pop()).inspect(|&label| self.taken.push(label))
        };
        let Some(label) = found else {
            if !std::mem::replace(&mut self.has_run_out, true) {
                report
                    .error("limit", format!("all {LABELS} labels that the game has for jumps are taken"))
                    .note("each `while` keeps one, and each long `if` around this needs one");
            }
            return FIRST_LABEL;
        };
        if !std::mem::replace(&mut self.ever_used[usize::from(label)], true) {
            self.peak.reach(self.peak.count + 1, report.at);
        }
        label
    }

    /// For the end of a condition. The labels come back once the outermost ends.
    pub fn leave(&mut self) {
        self.depth -= 1;
        if self.depth == 0 {
            if self.rests { &mut self.resting } else { &mut self.free }.extend(self.taken.drain(..).rev());
        }
    }
}
