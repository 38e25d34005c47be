//! One round of simplifying. From the Action 3s down, it learns what holds at each node and what is needed after it.
//! From the ends up, it then makes each node anew.

use super::evaluation::evaluate;
use super::facts::{Facts, Subject};
use super::liveness::{self, Registers};
use super::nodes::{Link, Node, Nodes, Other, Role, Source, Switch, Target, Term};
use super::range::Range;
use super::read::Root;
use super::silence;
use crate::spec::Feature;

/// What all the ways to a node have in common.
#[derive(Clone)]
struct Context {
    facts: Facts,
    end: End,
    users: u32,
}

/// What happens once the chain has its answer.
#[derive(Clone, Copy)]
struct End {
    /// The registers that are still needed.
    needs: Registers,
    /// It may be a procedure, whose caller goes on.
    returns: bool,
}

/// `None` for a node that the game never reaches.
struct Contexts(Vec<Option<Context>>);

/// With `joins`, a switch may take in the procedures that it calls and the switch that follows it.
pub fn simplified(old: &Nodes, roots: &mut [Root], joins: bool) -> Nodes {
    let contexts = Contexts::new(old, roots);
    let mut round =
        Round { nodes: Nodes::new(old.version), targets: Vec::with_capacity(old.len()), users: Vec::new(), joins };
    for ((_, node), context) in old.iter().zip(contexts.0) {
        let users = context.as_ref().map_or(0, |context| context.users);
        let target = match (node, context) {
            (_, None) => Target::Failed,
            (Node::Switch(switch), Some(context)) => round.switch(switch, context),
            (Node::Other(other), Some(_)) => round.other(other),
        };
        if let Target::Node(id) = target {
            round.users.resize(round.nodes.len(), 0);
            round.users[id.index()] += users;
        }
        round.targets.push(target);
    }
    for root in roots {
        root.node = round.nodes.as_node(round.targets[root.node.index()], root.feature);
    }
    round.nodes
}

impl Contexts {
    fn new(nodes: &Nodes, roots: &[Root]) -> Contexts {
        let mut contexts = Contexts(vec![None; nodes.len()]);
        for root in roots {
            // A station's layouts stand in a property, and read the registers after whatever answer.
            let needs = if root.feature == Feature::Stations { Registers::ALL } else { Registers::NONE };
            contexts.arrive(Target::Node(root.node), &Facts::default(), End { needs, returns: false });
        }
        for (id, node) in nodes.iter().rev() {
            let Some(Context { mut facts, end, .. }) = contexts.0[id.index()].clone() else { continue };
            match node {
                Node::Switch(switch) if !switch.is_fixed => {
                    contexts.leave(switch, facts, end, nodes);
                    continue;
                }
                Node::Other(Other { role: Role::End | Role::Random { .. }, .. }) => {}
                _ => facts = facts.after_failure(),
            }
            for link in node.links() {
                match link {
                    Link::Way(target) => contexts.arrive(target, &facts, end),
                    Link::Call(target) => contexts.arrive(target, &facts, End { needs: Registers::ALL, returns: true }),
                    Link::Set(_) => {}
                }
            }
        }
        contexts
    }

    fn arrive(&mut self, target: Target, facts: &Facts, end: End) {
        let Target::Node(id) = target else { return };
        match &mut self.0[id.index()] {
            Some(context) => {
                context.facts.join(facts);
                context.end.needs |= end.needs;
                context.end.returns |= end.returns;
                context.users += 1;
            }
            first => *first = Some(Context { facts: facts.clone(), end, users: 1 }),
        }
    }

    fn leave(&mut self, switch: &Switch, mut facts: Facts, end: End, nodes: &Nodes) {
        let mut after_calls = Vec::new();
        liveness::walk_back(nodes, switch, end.needs, |term, needed, _| {
            after_calls.extend(term.called().map(|_| *needed));
            true
        });
        switch.on_failure.into_iter().for_each(|target| self.arrive(target, &facts.after_failure(), end));
        let values = facts.run(&switch.terms, switch.of_parent, nodes, |term, _, facts| {
            if let Some(called) = term.called() {
                self.arrive(called, facts, End { needs: after_calls.pop().unwrap_or(Registers::ALL), returns: true });
            }
        });
        let mut ways: Vec<(Target, Range)> = Vec::new();
        for (values, target) in switch.table.within(values) {
            match ways.iter_mut().find(|way| way.0 == target) {
                Some(way) => way.1 = way.1.join(values),
                None => ways.push((target, values)),
            }
        }
        let subject = Subject::of(&switch.terms, switch.of_parent);
        for (target, values) in ways {
            facts.given(subject, values, |facts| self.arrive(target, facts, end));
        }
    }
}

struct Round {
    nodes: Nodes,
    /// What has become of each old node.
    targets: Vec<Target>,
    /// For each new node.
    users: Vec<u32>,
    joins: bool,
}

impl Round {
    fn target(&self, old: Target) -> Target {
        if let Target::Node(id) = old { self.targets[id.index()] } else { old }
    }

    fn switch(&mut self, old: &Switch, Context { facts, end, .. }: Context) -> Target {
        let term = |term: &Term| match term.called().map(|called| self.target(called)) {
            Some(called @ Target::Node(_)) => Term { source: Source::Call(called), ..*term },
            Some(answer) => {
                let mask = self.nodes.summary(answer).results.low >> term.shift & term.mask;
                Term { source: Source::Constant, shift: 0, mask, ..*term }
            }
            None => *term,
        };
        let least_callback = facts.least_callback();
        let terms = old.terms.iter().map(term).collect();
        let (table, on_failure) = (old.table.map(|it| self.target(it)), old.on_failure.map(|it| self.target(it)));
        let mut switch = Switch { terms, table, on_failure, ..*old };
        if !switch.is_fixed {
            switch = evaluate(&switch, facts.clone(), &mut self.nodes, self.joins.then_some(&self.users));
            if !end.returns {
                silence::cut_ways(&mut switch, &facts, &self.nodes);
            }
            switch.terms = liveness::needed_terms(&self.nodes, &switch, end.needs);
            // A switch that only reads goes the same way whether or not that fails.
            let is_idle = |term: &Term| !self.nodes.effects(term).has_effects;
            if let Some(only) = switch.table.only().filter(|&only| only != Target::Computed)
                && switch.on_failure.is_none_or(|target| target == only)
                && switch.terms.iter().all(is_idle)
            {
                return only;
            }
            switch.of_parent &= switch.terms.iter().any(Term::needs_scope);
            switch.size = least_size(&switch, facts, &self.nodes);
        }
        let target = Target::Node(self.nodes.add(Node::Switch(switch)));
        if end.returns { target } else { silence::cut(target, least_callback, &self.nodes) }
    }

    fn other(&mut self, old: &Other) -> Target {
        let mut other = old.clone();
        for (_, link) in &mut other.links {
            match link {
                Link::Way(target) => *target = self.target(*target),
                Link::Call(target) => {
                    let feature = Feature::from_number(old.bytes[1]).unwrap_or(Feature::Trains);
                    *target = Target::Node(self.nodes.as_node(self.target(*target), feature));
                }
                Link::Set(_) => {}
            }
        }
        match (other.role, other.pinned_at, &other.links[..]) {
            (Role::Random { has_triggers: false }, None, &[(_, first @ Link::Way(only)), ..])
                if other.links.iter().all(|link| link.1 == first) =>
            {
                only
            }
            _ => Target::Node(self.nodes.add(Node::Other(other))),
        }
    }
}

/// The fewest bytes in which a switch gives the same as in four.
fn least_size(switch: &Switch, mut facts: Facts, nodes: &Nodes) -> u8 {
    let is_plain = |term: &Term| term.adjust.is_none() && !matches!(term.source, Source::Loaded(_));
    let mut most = 0;
    facts.run(&switch.terms, switch.of_parent, nodes, |term, handled, _| {
        most = most.max(if is_plain(term) { handled.high } else { u32::MAX });
    });
    // The highest bit is a sign to some operators.
    let room = if switch.terms.len() == 1 { most } else { most.saturating_mul(2) };
    match room {
        ..=0xFF => 1,
        0x100..=0xFFFF => 2,
        _ => 4,
    }
}
