//! What `grfc run` prints about one item.

use super::Understood;
use super::reply::{Origin, Reply};
use super::scene::Scene;
use crate::spec::{Answer, Role};
use std::fmt;

/// One answer with its path, or all that an item gives, a line each.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Replies {
    One(Box<Reply>),
    All(Vec<Reply>),
}

impl Scene<'_> {
    /// Without a name, every callback that the item answers is asked.
    pub fn replies(&mut self, name: Option<&str>) -> Understood<Replies> {
        if let Some(name) = name {
            return Ok(Replies::One(Box::new(self.ask(name)?)));
        }
        let is_plain = |role| {
            !matches!(
                role,
                Role::StationLayouts
                    | Role::PrepareLayout
                    | Role::CustomSpriteSets
                    | Role::Foundations
                    | Role::Bridge(_)
            )
        };
        let rows = self.item().feature.callbacks().filter(|row| {
            row.answer != Answer::Anything
                && (row.tile.is_none() || row.answer != Answer::Graphics)
                && is_plain(row.role)
        });
        let mut names: Vec<&str> = rows.map(|row| row.name).collect();
        names.dedup();
        let mut all = Vec::new();
        for name in names {
            // Each is asked in the same situation, whatever those before it have stored.
            self.runner.changed.clear();
            all.extend(Some(self.ask(name)?).filter(|reply| reply.from == Origin::Callback));
        }
        Ok(Replies::All(all))
    }
}

impl Reply {
    /// `= 90`, or `fails`.
    pub fn summary(&self) -> String {
        match self.from {
            Origin::Callback => format!("= {}", self.shown),
            Origin::Property => format!("= {}, from the property", self.shown),
            Origin::Failed => self.shown.clone(),
        }
    }
}

impl fmt::Display for Replies {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Replies::One(reply) => {
                write!(out, "{}: {} {}\n{}", reply.item, reply.callback, reply.summary(), reply.way)?;
                reply.stored.iter().try_for_each(|stored| writeln!(out, "  leaves {} = {}", stored.name, stored.value))
            }
            Replies::All(all) if all.is_empty() => writeln!(out, "It answers no callback."),
            Replies::All(all) => {
                writeln!(out, "{}", all[0].item)?;
                all.iter().try_for_each(|reply| writeln!(out, "  {} {}", reply.callback, reply.summary()))
            }
        }
    }
}
