//! The way to an answer, as lines of the source.

use super::choices::Game;
use super::file::Spot;
use crate::game::Event;
use crate::graph::Kind;
use indexmap::IndexMap;
use serde::Serialize;
use std::fmt::{self, Write};

/// A production can go round thousands of times.
const MAX_STEPS: usize = 500;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Way {
    pub path: Vec<Step>,
    /// The variables that were read and left at their defaults.
    pub defaults: Vec<Assumed>,
    /// The variables that the game does not have here.
    pub unavailable: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    #[serde(flatten)]
    pub spot: Spot,
    /// The value of the switch that this is the head or a range of.
    pub value: Option<i32>,
    /// How many procedures deep it is.
    pub depth: u32,
    /// What the switch read, on its head.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<String>,
    #[serde(skip)]
    is_head: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Assumed {
    pub name: String,
    pub value: i64,
}

impl Game<'_> {
    /// Of the last question among the events.
    pub fn way(&self, events: &[Event]) -> Way {
        let start = events.iter().rposition(|event| matches!(event, Event::Asked)).unwrap_or(events.len());
        let (mut path, mut names) = (Vec::<Step>::new(), IndexMap::new());
        // For each group that has not yet chosen, the step of its head.
        let mut open: Vec<Option<usize>> = Vec::new();
        for event in &events[start..] {
            match *event {
                Event::Asked => {}
                Event::Entered { grf, group, depth } => {
                    let group = &self.world.grfs[grf].groups.all[group];
                    let (spot, is_end) = (
                        self.file(grf).block(group.record),
                        matches!(group.kind, Kind::Layout(_) | Kind::Production(_)),
                    );
                    open.truncate(depth as usize);
                    let same_block = |step: &Step| {
                        step.depth == depth
                            && spot
                                .as_ref()
                                .is_some_and(|spot| spot.span == step.spot.span && spot.line == step.spot.line)
                    };
                    match path
                        .iter()
                        .rposition(|step| step.depth <= depth)
                        .filter(|&last| same_block(&path[last]) && is_end)
                    {
                        // The switch before it only filled its registers.
                        Some(last) => path[last].value = None,
                        None => {
                            open.push(spot.is_some().then_some(path.len()));
                            path.extend(spot.map(|spot| Step {
                                spot,
                                value: None,
                                depth,
                                read: vec![],
                                is_head: true,
                            }));
                        }
                    }
                }
                Event::Chose { grf, record, at, value, depth } => {
                    let head = open.get(depth as usize).copied().flatten();
                    open.truncate(depth as usize);
                    // The value of a switch that the compiler has added means nothing to the author.
                    let value = value.filter(|_| head.is_some()).map(|value| value as i32);
                    let spot = self.file(grf).choice(record, at);
                    let is_repeated = |spot: &Spot| {
                        path.last().is_some_and(|last| last.spot.file == spot.file && last.spot.line == spot.line)
                    };
                    let spot = spot.filter(|spot| !is_repeated(spot));
                    path.extend(spot.map(|spot| Step { spot, value, depth, read: vec![], is_head: false }));
                    head.into_iter().for_each(|head| path[head].value = value);
                }
                Event::Read(read) => {
                    let (name, value) = names.entry(read).or_insert_with(|| self.name_of(&read)).clone();
                    let text =
                        value.map_or_else(|| format!("{name} is unavailable"), |value| format!("{name} = {value}"));
                    if let Some(head) = open.last().copied().flatten().filter(|&head| !path[head].read.contains(&text))
                    {
                        path[head].read.push(text);
                    }
                }
            }
            if path.len() >= MAX_STEPS {
                break;
            }
        }
        let mut way = Way { path, ..Way::default() };
        for (read, (name, value)) in names {
            match value {
                None if !way.unavailable.contains(&name) => way.unavailable.push(name),
                Some(value) if read.is_default && way.defaults.iter().all(|known| known.name != name) => {
                    way.defaults.push(Assumed { name, value })
                }
                _ => {}
            }
        }
        way
    }
}

/// Indented lines.
impl fmt::Display for Way {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.path.iter().map(|step| step.spot.to_string().chars().count()).max().unwrap_or(0);
        for Step { spot, value, depth, read, is_head } in &self.path {
            let mut line =
                format!("  {:width$}  {}{}", spot.to_string(), "  ".repeat((*depth).min(16) as usize), spot.text);
            if let Some(value) = value.filter(|_| *is_head) {
                write!(line, "  -> {value}")?;
            }
            if !read.is_empty() {
                write!(line, "  ({})", read.join(", "))?;
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        if !self.defaults.is_empty() {
            let all: Vec<String> =
                self.defaults.iter().map(|Assumed { name, value }| format!("{name} = {value}")).collect();
            writeln!(out, "  left at a default: {}", all.join(", "))?;
        }
        if !self.unavailable.is_empty() {
            writeln!(
                out,
                "  unavailable here, so that its switch takes the first range: {}",
                self.unavailable.join(", ")
            )?;
        }
        Ok(())
    }
}
