//! Finds the blocks that the `graphics` blocks lead to, names each after its item and callback, and writes the former.

use super::{Kind, Section};
use crate::graph::{self, Meaning};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::chains::graphics::{Graphics, Key, Plans};
use crate::inspect::recover::chains::{BlockId, Body, Link, Switch, Target};
use crate::inspect::recover::values::Node;
use crate::inspect::recover::values::print::At;
use crate::spec::{Answer, Callback, Role, Table};
use rustc_hash::FxHashSet;
use std::fmt::Write;

/// What is known of a block from those that lead to it.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub count: u32,
    /// The callback whose results it gives, if it is only one.
    pub purpose: Option<&'static Callback>,
    /// It is called, or named where nothing else can stand, or named from another scope.
    pub needs_name: bool,
    /// It is called as a procedure.
    pub is_called: bool,
    /// Its text stands in the place of its name.
    pub is_inlined: bool,
}

/// A block's first user, after which it is named.
#[derive(Clone, Copy)]
struct Owner<'o> {
    item: &'o str,
    entry: &'o str,
}

impl Recovery<'_> {
    pub(in crate::inspect::recover) fn chains(&mut self, plans: Plans) {
        let usage = self.usage(&plans);
        self.names.blocks = vec![String::new(); usage.len()];
        let mut owners = vec![String::new(); usage.len()];
        for plan in &plans.graphics {
            let wagon = plan.wagon.map(|wagon| format!("_{}", self.names.item(plan.feature, wagon)));
            let item = self.names.item(plan.feature, plan.id) + &wagon.unwrap_or_default();
            for entry in &plan.entries {
                let key = self.key(entry.key).to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
                let owner = Owner { item: &item, entry: if key == "default" { "" } else { key.trim_end_matches('_') } };
                entry.targets.iter().for_each(|&target| self.name_target(target, owner, &usage, &mut owners));
            }
        }
        for target in plans.nfo.iter().flat_map(|plan| &plan.1).filter_map(|link| linked(link.1)) {
            self.name_target(target, Owner { item: "shared", entry: "" }, &usage, &mut owners);
        }
        self.definitions(&usage, &owners);
        let mut rest = plans.graphics.iter().peekable();
        while let Some(plan) = rest.next() {
            // A helicopter's rotor is an override for itself.
            let is_rotor = |next: &&Graphics| {
                (next.wagon, next.id, plan.wagon) == (Some(plan.id), plan.id, None)
                    && next.feature.callback("rotor").is_some()
                    && self.loading.guards[next.node] == self.loading.guards[plan.node]
            };
            let rotor = rest.next_if(is_rotor);
            self.graphics_block(plan, rotor, &usage);
        }
        for (node, links) in plans.nfo {
            self.keep_as_nfo(node, links, "NML cannot say for which items or cargos these graphics are.");
        }
    }

    fn usage(&mut self, plans: &Plans) -> Vec<Usage> {
        let mut all = vec![Usage::default(); self.blocks.all.len()];
        let mut is_pinned = false;
        let mut note = |all: &mut [Usage], block: BlockId, purpose: Option<&'static Callback>, needs_name: bool| {
            let usage = &mut all[block.0 as usize];
            let is_text = |purpose: Option<&Callback>| purpose.is_some_and(|row| row.answer == Answer::Text);
            let is_same = usage.purpose.map(|row| (row.sort, row.answer)) == purpose.map(|row| (row.sort, row.answer));
            // Results that are strings to one user and numbers to another must keep their numbers.
            is_pinned |= usage.count > 0 && !is_same && (is_text(usage.purpose) || is_text(purpose));
            usage.purpose = purpose.filter(|_| usage.count == 0 || is_same);
            usage.count += 1;
            usage.needs_name |= needs_name;
        };
        let (exprs, blocks) = (&self.exprs, &self.blocks);
        let mut lead = |all: &mut [Usage], target: Target, purpose, of_parent: Option<bool>| {
            let Target::Block(block, arguments) = target else { return };
            let is_passed_on = exprs[arguments]
                .iter()
                .zip(blocks.parameters(block))
                .all(|(&it, register)| exprs[it] == Node::Argument(register));
            let is_in_scope =
                matches!(&blocks[block].body, Body::Switch(switch) if Some(switch.of_parent) == of_parent);
            note(all, block, purpose, !(is_passed_on && is_in_scope));
        };
        let mut called = Vec::new();
        let mut calls = |expr, each: &mut dyn FnMut(Target)| {
            exprs.walk(expr, &mut |node| {
                if let Node::Call(block, ..) = node {
                    called.push(block);
                    each(Target::of(block));
                }
            })
        };
        let mut answers_by_default = false;
        for entry in plans.graphics.iter().flat_map(|plan| &plan.entries) {
            let row = if let Key::Named(row) = entry.key { Some(row) } else { None };
            let is_callback = row.is_some_and(|row| matches!(row.role, Role::Callback(1..) | Role::Property(_)));
            for &target in &entry.targets {
                // Only a callback's entry is sure to get a switch of the compiler's before it, which a result needs.
                let only_passes = matches!(target, Target::Block(block, _)
                    if matches!(blocks[block].body, Body::Switch(Switch { default: Target::Block(..), .. })));
                lead(&mut all, target, row.filter(|_| is_callback), (is_callback || only_passes).then_some(false));
                answers_by_default |= row.is_none_or(|row| row.answer == Answer::Graphics) && blocks.answers(target);
                if let Target::Block(_, arguments) = target {
                    exprs[arguments].iter().for_each(|&it| calls(it, &mut |called| lead(&mut all, called, None, None)));
                }
            }
        }
        for target in plans.nfo.iter().flat_map(|plan| &plan.1).filter_map(|link| linked(link.1)) {
            lead(&mut all, target, None, None);
            answers_by_default |= blocks.answers(target);
        }
        for (index, block) in blocks.all.iter().enumerate().rev() {
            let Usage { count: 1.., purpose, needs_name, .. } = all[index] else { continue };
            all[index].is_inlined = all[index].count == 1 && !needs_name && self.can_be_inlined(&block.body);
            let of_parent = match &block.body {
                // NML would turn a switch with only a call for its way out into one that computes that.
                Body::Switch(switch) if !switch.ranges.is_empty() => Some(switch.of_parent),
                Body::Random(random) if random.triggers == 0 && random.first_bit == 0 => Some(random.of_parent),
                _ => None,
            };
            let purpose = purpose.filter(|_| !matches!(block.body, Body::Nfo(_)));
            block.body.each_target(|target| lead(&mut all, target, purpose, of_parent));
            block.body.each_expr(exprs, |expr| calls(expr, &mut |called| lead(&mut all, called, None, None)));
        }
        called.into_iter().for_each(|block| all[block.0 as usize].is_called = true);
        self.texts.is_pinned |= is_pinned || answers_by_default && self.texts.has_results();
        all
    }

    /// Whether it is what NML makes of `return value;`, or of a block with arguments.
    fn can_be_inlined(&self, body: &Body) -> bool {
        let Body::Switch(switch) = body else { return false };
        match (&switch.steps[..], &switch.ranges[..], switch.default) {
            (&[value], [], Target::Own) => {
                !self.exprs.facts(value).is_load_time && !matches!(self.exprs[value], Node::Call(..) | Node::Text(_))
            }
            (&[value], [], Target::Block(..)) => self.exprs.constant(value).is_some(),
            _ => false,
        }
    }

    fn name_target(&mut self, target: Target, owner: Owner, usage: &[Usage], owners: &mut [String]) {
        let Target::Block(id, _) = target else { return };
        let (index, body) = (id.0 as usize, &self.blocks[id].body);
        if !owners[index].is_empty() {
            return;
        }
        owners[index] = owner.item.to_owned();
        let noun = match body {
            Body::Set(_) => "sprites",
            Body::Sets(_) => "loads",
            Body::Layout(_) => "layout",
            Body::Produce(_) => "production",
            Body::Random(_) => "random",
            Body::Switch(_) | Body::Nfo(_) if owner.entry.is_empty() => "graphics",
            Body::Switch(_) | Body::Nfo(_) => "",
        };
        let mut next = Vec::new();
        body.each_target(|target| next.push(target));
        body.each_expr(&self.exprs, |expr| {
            self.exprs.walk(expr, &mut |node| {
                next.extend(if let Node::Call(block, ..) = node { Some(Target::of(block)) } else { None })
            })
        });
        if !usage[index].is_inlined {
            let entry = if owner.entry.contains(noun) && !noun.is_empty() { "" } else { owner.entry };
            let words: Vec<&str> = [owner.item, entry, noun].into_iter().filter(|word| !word.is_empty()).collect();
            self.names.blocks[index] = self.names.unique(&words.join("_"), "item");
        }
        crate::nml::with_stack(|| next.into_iter().for_each(|target| self.name_target(target, owner, usage, owners)));
    }

    fn key(&self, key: Key) -> String {
        match key {
            Key::Named(row) => row.name.to_owned(),
            // nmlc takes only a name or a number here.
            Key::Cargo(cargo) => {
                self.names.label_word(Table::Cargo, cargo.into()).map_or(cargo.to_string(), str::to_owned)
            }
        }
    }

    fn graphics_block(&mut self, plan: &Graphics, rotor: Option<&Graphics>, usage: &[Usage]) {
        let node = rotor.map_or(plan.node, |rotor| rotor.node);
        let at = At { node, scope: plan.feature.info().own_scope, stored: None };
        let mut text = match plan.wagon {
            Some(wagon) => format!("livery_override({}) {{\n", self.names.item(plan.feature, wagon)),
            None => "graphics {\n".to_owned(),
        };
        let is_default = |key| matches!(key, Key::Named(row) if row.role == Role::Default);
        let rotors = rotor.iter().flat_map(|rotor| &rotor.entries).filter(|entry| is_default(entry.key));
        for (key, entry) in
            plan.entries.iter().map(|entry| (None, entry)).chain(rotors.map(|entry| (Some("rotor"), entry)))
        {
            let row = if let Key::Named(row) = entry.key { Some(row) } else { None };
            let is_list = row.is_some_and(|row| matches!(row.role, Role::StationLayouts | Role::CustomSpriteSets));
            let _ = write!(text, "    {}: ", key.map_or_else(|| self.key(entry.key), str::to_owned));
            text.push_str(if is_list { "[\n" } else { "" });
            for &target in &entry.targets {
                text.push_str(if is_list { "        " } else { "" });
                self.write_target(&mut text, target, (plan.feature, row), at, usage);
                text.push_str(if is_list { ",\n" } else { "" });
            }
            text.push_str(if is_list { "    ];\n" } else { ";\n" });
        }
        self.say(node, Kind::Graphics(plan.feature, plan.id), Some(Section::Of(plan.feature)), text + "}\n");
    }

    /// How many Action 1s and 2s nothing leads to.
    pub(super) fn unused_actions(&self) -> usize {
        let (graph, mut used) = (self.graph, FxHashSet::default());
        used.extend(
            self.blocks.all.iter().filter_map(|it| if let Body::Set(set) = it.body { Some(set.action) } else { None }),
        );
        let mut unused = 0;
        for node in graph.nodes.iter().rev() {
            let is_used = used.remove(&(node.record as u32));
            match node.meaning {
                // What NML writes for `CB_FAILED` is not looked into.
                Meaning::Group(group) if is_used || self.blocks.is_lifted(group) => {
                    graph.references(&graph.groups.all[group], |reference| match reference.target {
                        Some(graph::Target::Group(next)) if !self.blocks.is_lifted(next) => {
                            used.insert(graph.groups.all[next].record);
                        }
                        Some(graph::Target::Sprites(set)) => _ = used.insert(set.action),
                        _ => {}
                    })
                }
                Meaning::Group(_) | Meaning::SpriteSets { .. } => unused += usize::from(!is_used),
                _ => {}
            }
        }
        unused
    }
}

fn linked(link: Link) -> Option<Target> {
    if let Link::Block(block) = link { Some(Target::of(block)) } else { None }
}
