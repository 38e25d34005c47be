//! The project: its statements in order, nested and dealt out to files.

mod blocks;
mod definitions;
mod nesting;
pub mod nfo;
pub mod sheets;
mod sprites;

pub use nesting::{comment_line, indent};

use super::values::print::At;
use super::values::{ExprList, Node};
use super::{Comment, Outcome, Recovery, Summary};
use crate::graph::Graph;
use crate::image::Palette;
use crate::inspect::decompile::{Options, Part};
use crate::spec::{ACTIONS, Feature, GRF_VERSIONS};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use sheets::Sheets;
use std::fmt::Write;

/// A section with more bytes than this gets a folder, with a file for each item or for a few small ones.
const LONGEST_FILE: usize = 100_000;
const SHORTEST_FILE: usize = 10_000;

pub struct Statement {
    /// The index of the node in whose place it stands.
    pub node: usize,
    pub guards: ExprList,
    pub kind: Kind,
    /// Whole lines, without the indentation of what is around them.
    pub text: String,
    /// The files that it belongs in.
    pub section: Option<Section>,
}

/// Of two statements in the place of one node, the lesser kind comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It comes before all else.
    Opening,
    /// A block that only defines a name.
    Definition,
    Plain,
    /// Lines of a block with this heading, which the next statement of the same kind may share.
    Inside(&'static str),
    /// Lines of an item's `property` block.
    Property(Feature, u32),
    Graphics(Feature, u32),
    /// The end of a loop, which goes round again if these hold.
    Repeat(ExprList),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Of(Feature),
    Named(&'static str),
}

/// A statement at the top level, with all that is inside it.
pub struct Piece {
    text: String,
    section: Option<Section>,
    /// The name of the last item in it.
    item: Option<String>,
}

pub struct Project<'a> {
    /// The source that includes the others.
    main: String,
    files: Vec<(String, String)>,
    sheets: Sheets<'a>,
}

impl Kind {
    fn item(self) -> Option<(Feature, u32)> {
        if let Kind::Property(feature, id) | Kind::Graphics(feature, id) = self { Some((feature, id)) } else { None }
    }
}

impl Section {
    pub fn name(self) -> String {
        match self {
            Section::Of(feature) => {
                format!("{}s", feature.info().noun.replace(' ', "_")).replace("ys", "ies").replace("crafts", "craft")
            }
            Section::Named(name) => name.to_owned(),
        }
    }
}

impl<'a> Recovery<'a> {
    /// Adds a statement in the place of a node, and under its conditions unless it only defines something.
    pub(super) fn say(&mut self, node: usize, kind: Kind, section: Option<Section>, text: String) {
        let (node, guards) = match kind {
            Kind::Opening => (0, ExprList::default()),
            Kind::Definition => (self.loading.outside_loops(node), ExprList::default()),
            _ => (node, self.loading.guards.get(node).copied().unwrap_or_default()),
        };
        let section = section.or(kind.item().map(|(feature, _)| Section::Of(feature)));
        self.statements.push(Statement { node, guards, kind, text, section });
    }

    /// All statements as text.
    pub(super) fn sources(&mut self, comments: &[Comment]) -> Outcome<Vec<Piece>> {
        self.pin_texts();
        self.declare_other_items();
        let mut copied = FxHashSet::default();
        // A copy interrupts the conditions around it, so that those are read again and may need copies too.
        let (pieces, nfo_blocks) = loop {
            let wanted: Vec<_> = self.names.copies.clone().into_iter().filter(|copy| copied.insert(copy.0)).collect();
            wanted.into_iter().for_each(|((number, version), name)| self.copy_parameter(number, version, &name));
            let nested = self.nested(comments);
            if self.names.copies.len() == copied.len() {
                break nested;
            }
        };
        self.nfo_blocks += nfo_blocks;
        self.failure.map_or(Ok(pieces), Err)
    }

    pub(super) fn project(mut self, pieces: Vec<Piece>, summary: &mut Summary) -> Project<'a> {
        summary.nfo_blocks = self.nfo_blocks;
        summary.unused = self.unused_actions();
        summary.old_version = Some(self.header.grf_version).filter(|it| (1..*GRF_VERSIONS.end()).contains(it));
        for &node in &self.as_nfo {
            *summary.as_nfo.entry(kind_of_action(self.graph.nodes[node].bytes)).or_default() += 1;
        }
        let (mut main, mut files) = deal_out(pieces);
        if !self.sheets.templates.is_empty() {
            main.insert_str(0, "#include \"src/templates.pnml\"\n\n");
            files.push(("src/templates.pnml".to_owned(), std::mem::take(&mut self.sheets.templates)));
        }
        files.extend(self.texts.files());
        Project { main, files, sheets: self.sheets }
    }

    /// Keeps a parameter's value, just before the assignment that ends this version of it.
    fn copy_parameter(&mut self, number: u16, version: u32, name: &str) {
        let node = self.loading.changes[&number][version as usize];
        let around = &self.exprs[self.loading.guards[node]];
        let in_loops = around.iter().rposition(|&it| matches!(self.exprs[it], Node::Loop(start) if start != node));
        let guards = around[..in_loops.map_or(0, |last| last + 1)].to_vec();
        let value = self.exprs.add(Node::Parameter(number, version));
        let text = format!("{name} = {};\n", self.text(value, At::node(node)));
        let guards = self.exprs.list(&guards);
        self.statements.push(Statement { node, guards, kind: Kind::Definition, text, section: None });
    }

    /// An item that has only NFO still has a name, which others may use.
    fn declare_other_items(&mut self) {
        let declared: FxHashSet<_> = self.statements.iter().filter_map(|statement| statement.kind.item()).collect();
        let mut others: Vec<_> = self.names.items.iter().filter(|item| !declared.contains(item.0)).collect();
        others.sort();
        let line = |(&(feature, id), name): (&(Feature, u32), &String)| {
            format!("item({}, {name}, {id}) {{}}\n", feature.info().name)
        };
        let text: String = others.into_iter().map(line).collect();
        if !text.is_empty() {
            self.say(0, Kind::Opening, None, text);
        }
    }
}

fn kind_of_action(bytes: &[u8]) -> &'static str {
    bytes.first().and_then(|&number| ACTIONS.get(usize::from(number))).copied().unwrap_or("other sprites")
}

/// The main source and the files that it includes. Pieces keep their order.
fn deal_out(mut pieces: Vec<Piece>) -> (String, Vec<(String, String)>) {
    // What stands between two pieces of a section belongs to that too.
    let mut last: Option<(usize, Section)> = None;
    for index in 0..pieces.len() {
        let Some(section) = pieces[index].section else { continue };
        if let Some((before, _)) = last.replace((index, section)).filter(|last| last.1 == section) {
            pieces[before..index].iter_mut().for_each(|piece| piece.section = Some(section));
        }
    }
    let runs = || pieces.chunk_by(|one, next| one.section == next.section);
    let mut counts = FxHashMap::<_, usize>::default();
    runs().for_each(|run| *counts.entry(run[0].section).or_default() += 1);
    let (mut main, mut files, mut taken) = (String::new(), Vec::new(), FxHashSet::default());
    let joined =
        |pieces: &[Piece]| pieces.iter().map(|piece| piece.text.as_str()).collect::<String>().trim().to_owned() + "\n";
    for run in runs() {
        let after_include = main.lines().next_back().is_some_and(|line| line.starts_with("#include"));
        main.push_str(if main.is_empty() || after_include && run[0].section.is_some() { "" } else { "\n" });
        let Some(section) = run[0].section.map(Section::name) else {
            main.push_str(&joined(run));
            continue;
        };
        let is_whole =
            counts[&run[0].section] == 1 && run.iter().map(|piece| piece.text.len()).sum::<usize>() <= LONGEST_FILE;
        let mut size = 0;
        let is_last = |piece: &Piece| {
            size += piece.text.len();
            let is_last = !is_whole && size >= if piece.item.is_some() { SHORTEST_FILE } else { 10 * LONGEST_FILE };
            size = if is_last { 0 } else { size };
            is_last
        };
        for part in run.split_inclusive(is_last) {
            let item = part.iter().find_map(|piece| piece.item.as_deref()).unwrap_or(&section);
            let stem = if is_whole { section.clone() } else { format!("{section}/{}", sheets::file_name(item)) };
            let path = format!("src/{}.pnml", sheets::unique_path(&stem, &mut taken));
            let _ = writeln!(main, "#include \"{path}\"");
            files.push((path, joined(part)));
        }
    }
    (main, files)
}

impl<'a> Project<'a> {
    /// The whole file as one `nfo` block.
    pub fn in_nfo(graph: &Graph, mut sheets: Sheets<'a>, comments: &[Comment], summary: &mut Summary) -> Project<'a> {
        let (mut lines, mut comments) = (String::new(), comments.iter().peekable());
        for node in &graph.nodes {
            while let Some((_, comment)) = comments.next_if(|comment| comment.0 < node.followers.end) {
                lines.push_str(&nesting::comment_line(comment));
            }
            lines.push_str(&sheets.nfo_records(node.record..node.followers.end));
            if node.decoded.is_some() || matches!(node.meaning, crate::graph::Meaning::Group(_)) {
                *summary.as_nfo.entry(kind_of_action(node.bytes)).or_default() += 1;
            }
        }
        summary.nfo_blocks = 1;
        let mut main = "nfo {\n".to_owned();
        nesting::indent(&mut main, &lines, 1);
        Project { main: main + "}\n", files: Vec::new(), sheets }
    }

    pub fn save<Failure: From<String> + Send>(
        mut self,
        options: &Options,
        save: &(impl Fn(Part) -> Result<(), Failure> + Sync),
    ) -> Result<(), Failure> {
        let name = sheets::file_name(&options.name);
        let palette = if self.sheets.palette == Palette::Dos { "dos" } else { "windows" };
        let settings = format!(
            "format = 1\npalette = \"{palette}\"\n\n\
             # The sprites have just the pixels that the NewGRF had.\n[lint]\nanimated-pixels = \"allow\"\nwhite-pixels = \"allow\"\n\n\
             [target.{name}]\nsource = \"{name}.pnml\"\n"
        );
        self.files.extend([("grfc.toml".to_owned(), settings), (format!("{name}.pnml"), self.main)]);
        let text = |(name, text): (String, String)| save(Part { name, blocks: vec![text.into_bytes()] });
        let (texts, pictures) =
            rayon::join(|| self.files.into_par_iter().try_for_each(text), || self.sheets.save(options, save));
        texts.and(pictures)
    }
}
