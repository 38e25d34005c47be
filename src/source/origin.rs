//! The way back from preprocessed text to what the author wrote.

use super::{Arena, File, FileId, Id, Sources, Span};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// Where each byte of an expanded text came from.
#[derive(Default)]
pub struct Origins {
    /// In the order of the text, the first at offset 0. Each reaches to the next.
    pub runs: Vec<Run>,
    /// In the order in which they began. The first is the entry file.
    pub steps: Arena<Step>,
    /// For each step, those whose sites it holds, by where these start. Only a place in a macro's argument needs them.
    children: OnceLock<FxHashMap<Id<Step>, Vec<Child>>>,
}

struct Child {
    step: Id<Step>,
    /// The place in the list of the nearest earlier child whose site ends after this one's.
    enclosing: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The offset within the expanded text.
    pub start: u32,
    pub source: Span,
    /// The file or macro body that holds `source`.
    pub step: Id<Step>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Untouched by any macro.
    Verbatim,
    /// Byte for byte from a macro's body or arguments.
    Copied,
    /// A token put together by `##`, by `#` or across a line's end.
    Made,
}

/// One inclusion of a file, one use of a macro, one round of a loop, or one use of a loop's value.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// The `#include` line, the `#for` line or the use.
    pub site: Span,
    /// The step that holds `site`.
    pub parent: Id<Step>,
    /// How long the expanded text was when the step began.
    pub start: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// A file that is included more than once means something else each time.
    File {
        file: FileId,
        repeated: bool,
    },
    /// `name` is in the `#define`.
    Macro {
        name: Span,
    },
    Round(Round),
    /// A cell, or an item of a list. Only the cells of a spreadsheet have names.
    Value {
        cell: Option<CellName>,
    },
}

/// What a round of a loop is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Row(Span),
    Item(Span),
    Number(i32),
}

/// `C5`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellName {
    /// From 1.
    pub row: u32,
    /// From 0.
    pub column: u16,
}

/// Text that the preprocessor made for the end of another file.
#[derive(Clone, Debug)]
pub struct Addition {
    pub text: String,
    pub source: Span,
    pub kind: StepKind,
    /// The directive that made it.
    pub site: Span,
}

impl StepKind {
    /// Whether its text takes the place of a few tokens within a line.
    pub fn is_replacement(self) -> bool {
        matches!(self, StepKind::Macro { .. } | StepKind::Value { .. })
    }
}

impl std::fmt::Display for CellName {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let places = std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        write!(out, "{}{}", letters.iter().rev().collect::<String>(), self.row)
    }
}

impl Origins {
    fn run_index(&self, offset: u32) -> usize {
        self.runs.partition_point(|run| run.start <= offset).saturating_sub(1)
    }

    /// The source of one byte, or of the place before it if `length` is 0.
    fn trace(&self, offset: u32, length: u32) -> (Span, Id<Step>) {
        let run = self.runs[self.run_index(offset)];
        let at = |offset: u32| run.source.start.saturating_add(offset - run.start).min(run.source.end);
        (if run.form == Form::Made { run.source } else { Span::new(at(offset), at(offset + length)) }, run.step)
    }

    /// The innermost file or macro body that holds both ends of a range, and the range's span in it.
    fn resolve(&self, start: u32, end: u32) -> (Span, Id<Step>) {
        if end <= start {
            return self.trace(start, 0);
        }
        let (mut first, mut last) = (self.trace(start, 1), self.trace(end - 1, 1));
        while first.1 != last.1 {
            let inner = if first.1 > last.1 { &mut first } else { &mut last };
            *inner = (self.steps[inner.1].site, self.steps[inner.1].parent);
        }
        (Span::new(first.0.start.min(last.0.start), first.0.end.max(last.0.end)), first.1)
    }

    fn list_children(&self) -> FxHashMap<Id<Step>, Vec<Child>> {
        let site = |step: Id<Step>| self.steps[step].site;
        let mut steps = Vec::from_iter(self.steps.ids());
        steps.sort_by_key(|&step| site(step).start);
        let mut lists = FxHashMap::<_, Vec<Child>>::default();
        for step in steps {
            let list = lists.entry(self.steps[step].parent).or_default();
            let mut earlier = std::iter::successors(list.len().checked_sub(1), |&place| list[place].enclosing);
            let enclosing = earlier.find(|&place| site(list[place].step).end > site(step).end);
            list.push(Child { step, enclosing });
        }
        lists
    }

    /// The innermost child of a step whose site holds a span, and that had begun at an offset of the expanded text.
    fn child_around(&self, parent: Id<Step>, span: Span, offset: u32) -> Option<&Step> {
        let list = self.children.get_or_init(|| self.list_children()).get(&parent)?;
        let mut place = list.partition_point(|child| self.steps[child.step].site.start <= span.start).checked_sub(1)?;
        loop {
            let step = &self.steps[list[place].step];
            place = match step.site.contains(span) {
                true if step.start <= offset => return Some(step),
                true => place.checked_sub(1)?,
                false => list[place].enclosing?,
            };
        }
    }

    /// The steps that led to a step, itself first, without the entry file.
    pub fn ancestry(&self, step: Id<Step>) -> impl Iterator<Item = &Step> {
        let ids = std::iter::successors(Some(step), |&id| Some(self.steps[id].parent));
        ids.take_while(|id| id.index() > 0).map(|id| &self.steps[id])
    }
}

impl Sources {
    /// For a span of an expanded text: its file's origins, and its offsets in that file.
    fn expanded(&self, span: Span) -> Option<(&Origins, u32, u32)> {
        let file = self.file_at(span)?;
        Some((file.origins.as_ref()?, span.start - file.start, span.end.max(span.start) - file.start))
    }

    /// The span that the author wrote: in an included file, a macro's body or an argument. Other spans stay as they are.
    pub fn origin(&self, span: Span) -> Span {
        self.expanded(span).map_or(span, |(origins, start, end)| origins.resolve(start, end).0)
    }

    /// Whether a span is an unbroken copy of source that no macro touched, so that its origin may be edited.
    pub fn is_verbatim(&self, span: Span) -> bool {
        self.expanded(span).is_none_or(|(origins, start, end)| {
            let run = origins.runs[origins.run_index(start)];
            run.form == Form::Verbatim && end - run.start <= run.source.end - run.source.start
        })
    }

    /// The macro uses and inclusions that brought a span's origin into the text, innermost first.
    pub fn trail(&self, span: Span) -> Vec<&Step> {
        let Some((origins, start, end)) = self.expanded(span) else { return Vec::new() };
        let (origin, step) = origins.resolve(start, end);
        let mut receiver = None;
        if !origins.steps[step].kind.is_replacement() && !self.is_verbatim(span) {
            // An argument belongs to the file, so its macro is found as the innermost use around it.
            let around = origins.child_around(step, origin, start);
            receiver = around.filter(|other| matches!(other.kind, StepKind::Macro { .. }));
        }
        receiver.into_iter().chain(origins.ancestry(step)).collect()
    }

    /// The parts of a span that are values of loops, each with its step.
    pub fn values_in(&self, span: Span) -> Vec<(Span, &Step)> {
        let Some((origins, start, end)) = self.expanded(span).filter(|(_, start, end)| start < end) else {
            return Vec::new();
        };
        let offset = span.start - start;
        let (first, last) = (origins.run_index(start), origins.run_index(end - 1));
        let values = origins.runs[first..=last].chunk_by(|one, next| one.step == next.step).filter_map(|runs| {
            let (step, last) = (&origins.steps[runs[0].step], runs[runs.len() - 1]);
            let part = Span::new(offset + runs[0].start.max(start), offset + last.start.max(start) + 1);
            matches!(step.kind, StepKind::Value { .. }).then_some((part, step))
        });
        values.collect()
    }

    /// Adds a text that is a file followed by some additions. Each part of it leads back to where it came from.
    pub fn add_extended(&mut self, id: FileId, additions: &[Addition]) -> std::io::Result<FileId> {
        let (file, mut origins) = (&self[id], Origins::default());
        let mut bytes = file.bytes.clone();
        let kind = StepKind::File { file: id, repeated: false };
        let parent = origins.steps.push(Step { kind, site: Span::NONE, parent: Id::new(0), start: 0 });
        origins.runs.push(Run { start: 0, source: file.span(0..bytes.len()), step: parent, form: Form::Verbatim });
        bytes.push(b'\n');
        for &Addition { ref text, source, kind, site } in additions {
            let start = bytes.len() as u32;
            let step = origins.steps.push(Step { kind, site, parent, start });
            origins.runs.push(Run { start, source, step, form: Form::Made });
            bytes.extend_from_slice(text.as_bytes());
        }
        self.add_expanded(file.name.clone(), bytes, origins)
    }
}

impl File {
    /// For a text that the preprocessor made.
    pub fn origins(&self) -> Option<&Origins> {
        self.origins.as_ref()
    }
}
