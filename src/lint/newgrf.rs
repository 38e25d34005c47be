//! What the rules about the game look at: a compiled NewGRF, the same from NML, NFO or a .grf.

use super::frames::Frames;
use super::games::{Games, Played};
use super::ranges::{Answers, Written};
use super::views::{Form, Uses};
use super::{Depth, Level, Options, RULES, Subject};
use crate::game::Purchase;
use crate::graph::{Graph, Group, Items, Kind, Node, Switch};
use crate::grf::actions::Field;
use crate::inspect::run::File;
use crate::nfo::commands::Hint;
use crate::spec::Version;
use std::sync::OnceLock;

/// Each view of it is made when a rule first asks, and is then shared.
///
/// Nothing that fills a `OnceLock` here may use rayon: a thread that waits for its helpers takes up other rules in
/// the meantime, and one of those could wait for the same lock.
pub(super) struct NewGrf<'a> {
    /// Its records, its header, and the names and places of its source.
    pub file: &'a File<'a>,
    /// The source, if that is NML.
    pub nml: Option<&'a Subject<'a>>,
    /// The oldest release that it should work in.
    pub openttd: Option<Version>,
    pub is_only_for_patchpack: bool,
    /// What the comment commands of NFO say about ids, sorted by the record that each stands before.
    pub hints: &'a [(usize, Hint)],
    pub frames: Frames<'a>,
    form: OnceLock<Form<'a>>,
    uses: OnceLock<Uses>,
    graph: &'a OnceLock<Graph<'a>>,
    items: OnceLock<Items<'a>>,
    answers: OnceLock<Answers>,
    written: OnceLock<Written>,
    games: Games<'a>,
    /// For each game.
    pub(super) purchases: OnceLock<Vec<Vec<Purchase>>>,
}

impl<'a> NewGrf<'a> {
    /// The graph is kept outside, so that the other views can borrow from it.
    pub fn new(
        file: &'a File<'a>,
        nml: Option<&'a Subject<'a>>,
        hints: &'a [(usize, Hint)],
        frames: Frames<'a>,
        graph: &'a OnceLock<Graph<'a>>,
        options: &Options,
    ) -> Self {
        // The compiler writes no switch, graphics or text that the rules which are errors by default would find.
        let is_usual_build = options.depth == Depth::Errors
            && RULES
                .iter()
                .all(|rule| rule.level == Level::Deny || rule.check_of_compiled(true).is_none() || !options.runs(rule));
        let games =
            Games::new(file, options.openttd, options.depth == Depth::Everything, is_usual_build && nml.is_some());
        NewGrf {
            file,
            nml,
            openttd: options.openttd,
            is_only_for_patchpack: options.is_only_for_patchpack,
            hints,
            frames,
            form: OnceLock::new(),
            purchases: OnceLock::new(),
            uses: OnceLock::new(),
            graph,
            items: OnceLock::new(),
            answers: OnceLock::new(),
            written: OnceLock::new(),
            games,
        }
    }

    pub fn graph(&self) -> &'a Graph<'a> {
        self.graph.get_or_init(|| Graph::new(&self.file.records))
    }

    pub fn items(&self) -> &Items<'a> {
        self.items.get_or_init(|| Items::new(self.graph()))
    }

    /// What can come of each question that the game puts to an item.
    pub fn answers(&self) -> &Answers {
        self.answers.get_or_init(|| Answers::new(self.graph(), self.items(), &self.file.header))
    }

    pub fn written(&self) -> &Written {
        self.written.get_or_init(|| Written::new(self))
    }

    pub fn form(&self) -> &Form<'a> {
        self.form.get_or_init(|| Form::new(self.graph()))
    }

    pub fn uses(&self) -> &Uses {
        self.uses.get_or_init(|| Uses::new(self))
    }

    /// The game of a player who changes nothing, in the release that `--openttd` names.
    pub fn game(&self) -> &Played<'a> {
        self.games.usual()
    }

    /// That game, and then those that a player can choose instead. A large file gets fewer, and so does a build.
    pub fn games(&self) -> impl Iterator<Item = &Played<'a>> + Clone {
        self.games.all()
    }

    /// Each variational Action 2 that can be read as it stands.
    pub fn switches(&self) -> impl Iterator<Item = (&'a Node<'a>, &'a Group<Field>, &'a Switch<Field>)> {
        self.groups().filter_map(|(node, group)| match &group.kind {
            Kind::Switch(switch) => Some((node, group, switch)),
            _ => None,
        })
    }
}
