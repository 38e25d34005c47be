//! What several rules about actions want to know of a NewGRF.
//!
//! A number that an Action 6 writes to is never judged, and neither is a sprite whose form depends on one.

mod form;
mod texts;
mod uses;

pub use form::Repair;
pub(super) use form::{Form, Misfit};
pub(super) use uses::{Undefined, Unused, Uses};

use super::newgrf::NewGrf;
use crate::graph::{Group, Meaning, Node};
use crate::grf::actions::{self, Action, Assignment, Field};
use crate::spec::Feature;

impl<'a> NewGrf<'a> {
    /// The actions that can be read as they stand. Of the Action 2s, [`Self::groups`] has all.
    pub fn actions(&self) -> impl Iterator<Item = (&'a Node<'a>, &'a Action<'a>)> + Clone {
        self.form().readable.iter().copied()
    }

    /// The Action 2s that can be read as they stand.
    pub fn groups(&self) -> impl Iterator<Item = (&'a Node<'a>, &'a Group<Field>)> + Clone {
        let (graph, form) = (self.graph(), self.form());
        let all = graph.groups.all.iter().map(|group| (graph.node(group.record as usize), group));
        all.filter(|(node, _)| form.is_readable(node))
    }

    /// The properties of each Action 0, with its feature and its first id.
    pub fn assignments(&self) -> impl Iterator<Item = (usize, Feature, Field, &'a [Assignment<'a>])> {
        self.actions().filter_map(|(node, action)| match action {
            Action::Properties { feature, first, properties, .. } => {
                Some((node.record, feature.feature()?, *first, &properties[..]))
            }
            _ => None,
        })
    }

    /// The nodes of each Action 14, but for those inside a container that the game does not know.
    pub fn info_nodes(&self) -> impl Iterator<Item = (usize, &'a actions::Node<'a>)> {
        self.actions().flat_map(|(node, action)| {
            let mut unknown_depth = usize::MAX;
            let is_read = move |inner: &&actions::Node| {
                let is_read = inner.depth <= unknown_depth;
                if is_read {
                    unknown_depth = if inner.tag.is_none() { inner.depth } else { usize::MAX };
                }
                is_read
            };
            let nodes = if let Action::Info(nodes) = action { &nodes[..] } else { &[] };
            nodes.iter().filter(is_read).map(|inner| (node.record, inner))
        })
    }

    /// Each Action 8, whole or not.
    pub fn identities(&self) -> impl Iterator<Item = &'a Node<'a>> {
        self.graph().nodes.iter().filter(|node| matches!(node.action(), Some(Action::Identity { .. })))
    }

    /// The first action that needs an Action 8 before it, if none is.
    pub fn first_before_identity(&self) -> Option<usize> {
        let needs_it = |node: &&Node| match node.action() {
            Some(Action::Info(_) | Action::Skip(_) | Action::Message(_) | Action::Comment(_)) => false,
            Some(Action::Calculate(_) | Action::Patch(_) | Action::Label(..) | Action::Unknown) => false,
            Some(_) => true,
            None => matches!(node.meaning, Meaning::Group(_)),
        };
        let first = self.graph().nodes.iter().find(needs_it)?;
        (!matches!(first.action(), Some(Action::Identity { .. }))).then_some(first.record)
    }
}
