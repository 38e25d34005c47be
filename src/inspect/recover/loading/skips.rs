//! Actions 7 and 9: the conditions that they put on what follows, and the loops that they close.

use super::{Pass, StepKind};
use crate::graph::{Graph, Meaning};
use crate::grf::actions::{Action, Jump, Skip};
use crate::inspect::recover::values::{Expr, ExprList, Node, Op};
use crate::inspect::recover::{Outcome, Unsayable};
use crate::nml::model::USER_PARAMETERS;
use crate::spec::parameter::{FIRST_VARIABLE, FLAGS, GRF_STATUS};
use crate::spec::{GLOBALS, Source, condition};
use rustc_hash::FxHashMap;

/// Values of `loading_stage`.
pub(super) const FIRST_STAGE: u32 = 0;
pub(super) const LAST_STAGE: u32 = 0x201;
/// NML could not nest so many.
const MOST_ACTIVE: usize = 200;
/// Nor could anybody read a condition with more parts than this.
const LARGEST_CONDITION: u32 = 50_000;

/// A skip that reaches the current node, or a loop around it.
#[derive(Clone, Copy)]
pub(super) struct Active {
    pub node: usize,
    /// It lets the node run if this holds.
    runs: Expr,
    /// It also counts while the game first goes through the file.
    pub is_early: bool,
    /// The first record that it does not reach.
    pub end: usize,
}

/// For the record of each label that is jumped back to, the record of that jump.
pub(super) fn loops(graph: &Graph) -> Outcome<FxHashMap<usize, usize>> {
    let mut loops = FxHashMap::default();
    for node in &graph.nodes {
        if let Meaning::Skip { jump: Jump::Label(label), .. } = node.meaning
            && label < node.record
            && loops.insert(label, node.record).is_some()
        {
            return Err(Unsayable::at(node, "several skips jump back to one label"));
        }
    }
    Ok(loops)
}

impl Pass<'_, '_> {
    /// Ends the skips that do not reach this record.
    pub(super) fn arrive(&mut self, record: usize) -> Outcome<()> {
        if self.active.iter().any(|skip| skip.end <= record) {
            self.active.retain(|skip| skip.end > record);
            self.gather_guards()?;
        }
        Ok(())
    }

    fn gather_guards(&mut self) -> Outcome<()> {
        let conditions: Vec<Expr> = self.active.iter().map(|skip| skip.runs).collect();
        if conditions.len() > MOST_ACTIVE || conditions.iter().any(|&it| self.exprs.facts(it).size > LARGEST_CONDITION)
        {
            return self.unsayable("too many skips overlap");
        }
        self.guards = self.exprs.conditions(&conditions);
        Ok(())
    }

    pub(super) fn is_loop(&self, skip: &Active) -> bool {
        matches!(self.exprs[skip.runs], Node::Loop(_))
    }

    pub(super) fn is_stage(&mut self, wanted: u32) -> Expr {
        let stage = GLOBALS.iter().find(|global| global.name == "loading_stage").map(|global| global.source);
        let Some(Source::Dword(stage)) = stage else { return self.exprs.number(0) };
        let stage = self.current(stage.into());
        self.exprs.apply(Op::Equal, stage, wanted)
    }

    /// The conditions of an action that has a lasting effect in the first stage of loading, where no Action 7 counts.
    pub(super) fn early_guards(&mut self) -> ExprList {
        if self.active.iter().all(|skip| skip.is_early) {
            return self.guards;
        }
        let is_first = self.is_stage(FIRST_STAGE);
        let runs =
            |skip: &Active| if skip.is_early { skip.runs } else { self.exprs.binary(Op::Or, is_first, skip.runs) };
        let conditions: Vec<Expr> = self.active.iter().map(runs).collect();
        self.exprs.conditions(&conditions)
    }

    pub(super) fn start_loop(&mut self, label: usize, last: usize) -> Outcome<()> {
        if self.active.iter().any(|skip| skip.end <= last) {
            return self.unsayable("a skip leads into a loop");
        }
        let graph = self.graph;
        let mut targets = Vec::new();
        for node in graph.nodes[self.node..].iter().take_while(|node| node.record < last) {
            match node.sound_action() {
                Some(Action::Calculate(action)) if action.target.patched => targets.extend(0..USER_PARAMETERS),
                Some(Action::Calculate(action)) => targets.push(action.target.byte()),
                _ => {}
            }
        }
        targets.sort_unstable();
        targets.dedup();
        targets.into_iter().for_each(|target| self.unsettle(target));
        if !self.active.iter().any(|skip| self.is_loop(skip)) {
            let length = graph.nodes[self.node..].partition_point(|node| node.record < last);
            self.result.loops.push((self.node, self.node + length));
        }
        let runs = self.exprs.add(Node::Loop(self.node));
        self.active.push(Active { node: self.node, runs, is_early: true, end: last.max(label) + 1 });
        self.gather_guards()
    }

    pub(super) fn skip(&mut self, skip: &Skip, jump: Jump) -> Outcome<()> {
        let node = &self.graph.nodes[self.node];
        if [skip.parameter, skip.size, skip.condition, skip.target].iter().any(|field| field.patched) {
            return self.unsayable("a parameter decides what a skip tests, or how far it goes");
        }
        let holds = self.test(skip)?;
        match jump {
            Jump::End => {
                let mut conditions = [&self.exprs[self.guards], &[holds]].concat();
                // NML's `exit` also counts in the first stage, the only one that reads town names.
                let has_names = |node: &crate::graph::Node| node.bytes.first() == Some(&0x0F);
                if !skip.early && self.graph.nodes.iter().any(has_names) {
                    let is_first = self.is_stage(FIRST_STAGE);
                    conditions.push(self.exprs.not(is_first));
                }
                let guards = self.exprs.conditions(&conditions);
                self.step(guards, StepKind::Exit);
            }
            Jump::Label(label) if label < node.record => {
                let Some(start) = self.active.iter().rposition(|skip| self.is_loop(skip)) else { return Ok(()) };
                let mut conditions: Vec<Expr> = self.active.iter().map(|skip| skip.runs).collect();
                conditions.push(holds);
                let (outer, inner) = conditions.split_at(start + 1);
                let (guards, again) = (self.exprs.conditions(outer), self.exprs.conditions(inner));
                self.step(guards, StepKind::Repeat(again));
            }
            Jump::Label(end) | Jump::Over(end) => {
                // A skip that ends sooner can pass over this one, which is how an `else` is written.
                let sooner = self.active.iter().filter(|other| other.end < end && !self.is_loop(other));
                let conditions: Vec<Expr> = sooner.map(|other| other.runs).chain([holds]).collect();
                let taken = self.exprs.all(&conditions);
                let runs = self.exprs.not(taken);
                self.active.push(Active { node: self.node, runs, is_early: skip.early, end });
                self.gather_guards()?;
            }
        }
        Ok(())
    }

    /// The condition under which it skips.
    fn test(&mut self, skip: &Skip) -> Outcome<Expr> {
        let (number, test) = (skip.parameter.byte(), skip.condition.byte());
        let fixed = skip.value.known().filter(|_| skip.mask.is_none_or(|mask| !mask.patched));
        let (holds, for_zero) = match (condition::label_test(test), number, fixed) {
            (Some((table, wanted)), _, Some(label)) => (self.leaf(Node::HasLabel(table, label), wanted), true),
            (None, GRF_STATUS, Some(grf)) if skip.is_about_grf() => {
                (self.status(test, grf, skip.mask.map(|mask| mask.value)), true)
            }
            (None, FLAGS, Some(flag)) if test <= condition::BIT_CLEAR => {
                (self.leaf(Node::Flag(flag as u8), test == condition::BIT_SET), true)
            }
            (None, _, _) if test <= condition::GREATER && (number != FLAGS || test > condition::BIT_CLEAR) => {
                let (value, zero) = (self.read(number, self.guards), self.exprs.number(0));
                let for_zero = self.comparison(skip, zero);
                (self.comparison(skip, value), self.exprs.constant(for_zero) != Some(0))
            }
            (_, _, None) => return self.unsayable("a parameter decides which label, flag or NewGRF a skip tests"),
            _ => (self.exprs.number(0), false),
        };
        if !for_zero || number >= FIRST_VARIABLE {
            return Ok(holds);
        }
        let is_set = self.is_set(number, skip.early);
        Ok(self.exprs.all(&[is_set, holds]))
    }

    fn leaf(&mut self, node: Node, is_wanted: bool) -> Expr {
        let leaf = self.exprs.add(node);
        if is_wanted { leaf } else { self.exprs.not(leaf) }
    }

    fn status(&mut self, test: u8, grf: u32, mask: Option<u32>) -> Expr {
        let [now, ever, behind] =
            ["grf_current_status", "grf_future_status", "grf_order_behind"].map(|name| Node::Status(name, grf, mask));
        match test {
            condition::GRF_ACTIVE => self.leaf(now, true),
            // It is never taken for a NewGRF that is absent.
            condition::GRF_INACTIVE => {
                let both = [self.leaf(ever, true), self.leaf(now, false)];
                self.exprs.all(&both)
            }
            condition::GRF_ACTIVE_LATER => self.leaf(behind, false),
            _ => self.leaf(ever, test == condition::GRF_ACTIVE_EVER),
        }
    }

    fn comparison(&mut self, skip: &Skip, value: Expr) -> Expr {
        let (fills, exprs) = (self.result.fills(self.node), &mut *self.exprs);
        let operand = fills.value(skip.value, exprs);
        let width = u32::MAX >> (32 - 8 * u32::from(skip.value.size));
        let mask =
            fills.value(skip.mask.unwrap_or(crate::grf::actions::Field { value: width, ..Default::default() }), exprs);
        let masked = exprs.binary(Op::And, value, mask);
        let holds = match skip.condition.byte() {
            condition::BIT_SET | condition::BIT_CLEAR => exprs.binary(Op::HasBit, value, operand),
            condition::EQUAL | condition::NOT_EQUAL => exprs.binary(Op::Equal, masked, operand),
            condition::LESS => exprs.less_unsigned(masked, operand),
            _ => exprs.less_unsigned(operand, masked),
        };
        let is_denied = matches!(skip.condition.byte(), condition::BIT_CLEAR | condition::NOT_EQUAL);
        if is_denied { exprs.not(holds) } else { holds }
    }
}
