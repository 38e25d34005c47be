//! From a .grf back to a project in NML, which builds to a NewGRF that behaves the same.
//!
//! `loading/` turns skips and parameters into conditions and variables, `chains/` turns Actions 1 to 3 into blocks, and
//! `statements/` the other actions into text. `output/` nests that and deals it out to files. An action that NML has no
//! words for goes into an `nfo` block; a file whose very structure it cannot say becomes one such block as a whole.

mod chains;
mod comments;
mod loading;
mod names;
mod output;
mod patchpack;
mod statements;
mod summary;
mod texts;
mod values;

pub use comments::{Comment, comments_of};
pub use summary::Summary;

use super::decompile::{self, Part};
use crate::graph::{self, Graph, Header, Items, Meaning};
use crate::grf::actions::{Raw, is_base_set};
use crate::grf::read::Grf;
use crate::spec::{Callback, Feature, special};
use output::sheets::Sheets;
use output::{Project, Statement};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Why NML cannot say a file, not even with `nfo` blocks for single actions.
#[derive(Clone, Copy, Debug)]
struct Unsayable {
    record: Option<usize>,
    what: &'static str,
}

type Outcome<T> = Result<T, Unsayable>;

impl Unsayable {
    fn at(node: &graph::Node, what: &'static str) -> Unsayable {
        Unsayable { record: Some(node.record), what }
    }
}

/// What an attempt has found too late to act on, so that the next one starts with it.
#[derive(Clone, Default, PartialEq)]
struct Lessons {
    /// For each feature, those of NML's own registers that move to free ones.
    shared_registers: [u128; Feature::ALL.len()],
    /// The items whose callbacks stay behind a switch on `current_callback`.
    masks_as_nfo: BTreeSet<(Feature, u32)>,
    /// The stations whose layouts stay a property.
    layouts_as_nfo: BTreeSet<u32>,
    /// The large houses that become an item for each tile.
    houses_by_tile: BTreeSet<u32>,
    /// The reserved sprites that something needs the numbers of, by the parameter and its version.
    numbered_sprites: BTreeSet<(u16, u32)>,
}

/// One attempt at a file.
struct Recovery<'a> {
    graph: &'a Graph<'a>,
    items: &'a Items<'a>,
    header: &'a Header,
    lessons: Lessons,
    exprs: values::Exprs,
    loading: loading::Loading,
    names: names::Names,
    texts: texts::Texts<'a>,
    blocks: chains::Blocks,
    registers: chains::Registers,
    traces: chains::Traces,
    callback_names: FxHashMap<Feature, Rc<[&'static [Callback]]>>,
    large_houses: BTreeMap<u32, (u8, u32)>,
    /// The layouts that have moved to a `graphics` block: the record of their property, and the station.
    placed_layouts: FxHashSet<(usize, u32)>,
    /// Some switch reads the last value of a procedure, which can be wider than its result.
    reads_results_of_calls: bool,
    sheets: Sheets<'a>,
    statements: Vec<Statement>,
    /// The first thing that could not be written.
    failure: Option<Unsayable>,
    /// The nodes that stay NFO.
    as_nfo: BTreeSet<usize>,
    /// The `nfo` blocks that are whole statements by themselves.
    nfo_blocks: usize,
    /// The nodes that a statement for another has said too.
    said: FxHashSet<usize>,
    /// The reserved sprites that have become a sprite set, by the number of the first. Each has its name and its size.
    bridge_sets: FxHashMap<values::Expr, (String, usize)>,
    /// The last vehicle whose speed is computed. NML sets a second property by itself if that comes out high.
    computed_speed: Option<(Feature, u32, values::Expr)>,
}

/// Hands each file of the project to `save`, from any thread. `name` is for its source and its NewGRF.
pub fn recover<Failure: From<String> + Send>(
    grf: &Grf,
    name: &str,
    comments: &[Comment],
    save: impl Fn(Part) -> Result<(), Failure> + Sync,
) -> Result<Summary, Failure> {
    let records = Raw::of_file(grf);
    // The patchpack's mappings are not followed. What it adds is then unknown, and stays as it is.
    let (mut graph, header) = (Graph::with(&records, Default::default(), Default::default()), Header::read(&records));
    // The count of sprites can start as any action does.
    graph.nodes.iter_mut().filter(|node| matches!(node.meaning, Meaning::Count)).for_each(|node| node.bytes = &[]);
    let items = Items::new(&graph);
    let (options, mut summary) = (decompile::Options::new(name), Summary::default());
    let blank = Sheets::new(grf, &graph, &options, &mut summary.warnings)?;
    summary.actions =
        graph.nodes.iter().filter(|node| !matches!(node.meaning, Meaning::Count | Meaning::Loose)).count();
    let (mut lessons, is_sayable) = (Lessons::default(), patchpack::is_sayable(&graph, &records));
    let project = loop {
        let mut recovery = Recovery::new(&graph, &items, &header, lessons.clone(), blank.clone());
        let outcome = is_sayable
            .and_then(|()| if is_base_set(&records) { recovery.base_set() } else { recovery.newgrf(&lessons) });
        let outcome =
            outcome.and_then(|()| (recovery.lessons == lessons).then(|| recovery.sources(comments)).transpose());
        if recovery.lessons != lessons {
            lessons = recovery.lessons;
            continue;
        }
        break outcome.map(|pieces| recovery.project(pieces.unwrap_or_default(), &mut summary)).unwrap_or_else(
            |Unsayable { record, what }| {
                summary.whole = Some(record.map_or(what.to_owned(), |record| format!("{what} (sprite {record})")));
                Project::in_nfo(&graph, blank, comments, &mut summary)
            },
        );
    };
    project.save(&options, &save)?;
    Ok(summary)
}

impl<'a> Recovery<'a> {
    fn new(
        graph: &'a Graph<'a>,
        items: &'a Items<'a>,
        header: &'a Header,
        lessons: Lessons,
        sheets: Sheets<'a>,
    ) -> Self {
        let mut large_houses = chains::large_houses(items);
        large_houses.retain(|id, _| !lessons.houses_by_tile.contains(id));
        let reads_result = |pair: &[graph::Term<_>]| {
            matches!(pair[0].operand, graph::Operand::Procedure(_))
                && matches!(pair[1].operand, graph::Operand::Variable(special::LAST_RESULT, _))
        };
        let reads_results = |group: &graph::Group<_>| matches!(group.kind, graph::Kind::Switch(switch) if graph.groups.terms[switch.terms].windows(2).any(reads_result));
        Recovery {
            graph,
            items,
            header,
            lessons,
            exprs: Default::default(),
            loading: Default::default(),
            names: names::Names::new(),
            texts: Default::default(),
            blocks: Default::default(),
            registers: chains::Registers::new(graph),
            traces: chains::Traces::new(graph),
            callback_names: Default::default(),
            large_houses,
            placed_layouts: Default::default(),
            reads_results_of_calls: graph.groups.all.iter().any(reads_results),
            sheets,
            statements: Vec::new(),
            failure: None,
            as_nfo: BTreeSet::new(),
            nfo_blocks: 0,
            said: Default::default(),
            bridge_sets: Default::default(),
            computed_speed: None,
        }
    }

    /// It stops early if it learns something that was not among the `known`.
    fn newgrf(&mut self, known: &Lessons) -> Outcome<()> {
        self.loading = loading::Loading::new(self.graph, self.header, &mut self.exprs)?;
        self.gather_texts();
        self.label_tables();
        self.name_items();
        let plans = self.plan_graphics()?;
        if self.lessons == *known {
            self.opening()?;
            self.actions()?;
            self.steps();
            self.chains(plans);
        }
        Ok(())
    }

    /// The index of the node of a record.
    fn node_of(&self, record: usize) -> usize {
        self.graph.nodes.partition_point(|node| node.record <= record) - 1
    }

    /// For what shows only while text is written.
    fn fail(&mut self, node: usize, what: &'static str) {
        self.failure.get_or_insert(Unsayable::at(&self.graph.nodes[node], what));
    }
}
