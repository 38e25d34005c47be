//! The switches that must stay as they are, because another could tell them from their NML.
//!
//! NML computes the same value with other steps. That leaves other traces: values in spare registers, and another last
//! result after a call. Hardly any switch looks at those.

use crate::graph::{Graph, Group, GroupId, Kind, Meaning, Operand, Switch, Target, Term};
use crate::grf::actions::Field;
use crate::spec::{Operator, can_be_lacking, special};

/// What is known of a group, with all that it calls and leads to.
#[derive(Clone, Copy, Default)]
pub struct Trace {
    /// It can read the value of the switch before it.
    pub reads_last: bool,
    /// It calculates which register to read.
    reads_any_register: bool,
    /// It is part of a procedure that must leave the same last result.
    keeps_result: bool,
    /// It runs before a switch that can read any register.
    keeps_registers: bool,
    pub stays_nfo: bool,
}

/// By the index of the group.
pub struct Traces(Vec<Trace>);

fn is_last_result(term: &Term<Field>) -> bool {
    matches!(term.operand, Operand::Variable(special::LAST_RESULT, _))
}

fn reads_any(term: &Term<Field>) -> bool {
    matches!(term.operand, Operand::Variable(special::INDIRECT, read) if read.byte() == special::TEMPORARY)
}

fn called(term: &Term<Field>) -> Option<GroupId<Field>> {
    if let Operand::Procedure(called) = term.operand { called } else { None }
}

fn can_fail(term: &Term<Field>) -> bool {
    match term.operand {
        Operand::Variable(special::INDIRECT, read) => can_be_lacking(read.byte()),
        Operand::Variable(number, _) => can_be_lacking(number),
        Operand::Procedure(_) => false,
    }
}

/// The groups that one calls or leads to.
fn next_groups(graph: &Graph, group: &Group<Field>) -> Vec<usize> {
    let mut all = Vec::new();
    if matches!(group.kind, Kind::Switch(_) | Kind::Random(_)) {
        graph.references(group, |reference| {
            if let Some(Target::Group(next)) = reference.target {
                all.push(next.index());
            }
        });
    }
    all
}

impl Traces {
    pub fn new(graph: &Graph) -> Traces {
        let groups = &graph.groups;
        let mut traces = Traces(vec![Trace::default(); groups.all.len()]);
        if !groups.terms.iter().any(|term| reads_any(term) || is_last_result(term)) {
            return traces;
        }
        // A group names only earlier ones.
        let all: Vec<&Group<Field>> = groups.all.iter().collect();
        for (index, group) in all.iter().enumerate() {
            let next = next_groups(graph, group);
            let mut trace = Trace {
                reads_any_register: next.iter().any(|&next| traces.0[next].reads_any_register),
                ..Trace::default()
            };
            if let Kind::Switch(switch) = &group.kind {
                trace.reads_any_register |= groups.terms[switch.terms].iter().any(reads_any);
                (trace.reads_last, trace.stays_nfo) = traces.readings_of_last(graph, switch);
            } else {
                trace.reads_last = next.iter().any(|&next| traces.0[next].reads_last);
            }
            traces.0[index] = trace;
        }
        for (index, group) in all.iter().enumerate().rev() {
            let trace = traces.0[index];
            for next in next_groups(graph, group) {
                traces.0[next].keeps_result |= trace.keeps_result;
                traces.0[next].keeps_registers |= trace.keeps_registers;
            }
            let Kind::Switch(switch) = &group.kind else { continue };
            let terms = &groups.terms[switch.terms];
            for called in terms.iter().filter_map(called) {
                traces.0[called.index()].keeps_result |= trace.stays_nfo;
                traces.0[called.index()].keeps_registers |= trace.reads_any_register;
            }
            // NML needs no register for a single term.
            let shows_registers = (trace.keeps_registers || trace.reads_any_register) && terms.len() > 1;
            traces.0[index].stays_nfo |= trace.keeps_result || shows_registers;
        }
        traces
    }

    /// Whether a switch can read the value of the one before it, and whether it can read what one of its calls has left.
    fn readings_of_last(&self, graph: &Graph, switch: &Switch<Field>) -> (bool, bool) {
        let groups = &graph.groups;
        let terms = &groups.terms[switch.terms];
        // A switch that fails has no value, so its first range finds an earlier one. NML's `return;` does that too.
        let on_failure = groups.cases[switch.cases].first().map_or(switch.default, |case| case.choice).target;
        let is_read_on_failure = matches!(on_failure, Target::Group(next)
            if self.0[next.index()].reads_last && !only_returns_last(graph, &groups.all[next]));
        let (mut is_read, mut is_read_after_call, mut has_called) = (false, false, false);
        for (index, term) in terms.iter().enumerate() {
            // This is NML's own way to get all bits of a procedure's value.
            let widens_call =
                index > 0 && called(&terms[index - 1]).is_some() && (term.operator, switch.size) == (Operator::Then, 4);
            let reads = is_last_result(term) && !widens_call
                || called(term).is_some_and(|called| self.0[called.index()].reads_last)
                || is_read_on_failure && can_fail(term);
            is_read |= reads;
            is_read_after_call |= reads && has_called;
            has_called |= called(term).is_some();
        }
        (is_read, is_read_after_call)
    }

    pub fn of_node(&self, graph: &Graph, node: usize) -> Trace {
        if let Meaning::Group(group) = graph.nodes[node].meaning { self.0[group.index()] } else { Trace::default() }
    }
}

fn only_returns_last(graph: &Graph, group: &Group<Field>) -> bool {
    matches!(&group.kind, Kind::Switch(switch)
        if switch.cases.is_empty() && matches!(&graph.groups.terms[switch.terms], [term] if is_last_result(term)))
}
