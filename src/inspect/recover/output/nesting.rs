//! From statements that each have their own conditions to `if`, `else`, `while` and `item` around several.

use super::{Kind, Piece, Section, Statement};
use crate::graph::spelling::Number;
use crate::inspect::recover::values::print::At;
use crate::inspect::recover::values::{Expr, Node};
use crate::inspect::recover::{Comment, Recovery};
use crate::spec::{Family, Feature};

/// A `property` block becomes one action with room for 255 properties, and some names of NML stand for three.
const MOST_PROPERTIES: usize = 80;

pub fn indent(out: &mut String, text: &str, depth: usize) {
    if depth == 0 {
        return out.push_str(text);
    }
    for line in text.split_inclusive('\n') {
        out.extend(std::iter::repeat_n("    ", if line == "\n" { 0 } else { depth }).chain([line]));
    }
}

/// To a preprocessor, a backslash at the end would join the next line to the comment.
pub fn comment_line(text: &str) -> String {
    let text = text.replace(|character: char| character.is_control() && character != '\t', " ");
    format!("// {}", text.trim_end_matches(|it: char| it == '\\' || it.is_whitespace())).trim_end().to_owned() + "\n"
}

struct Writer<'w, 'a> {
    recovery: &'w mut Recovery<'a>,
    /// Those that are still to be written.
    comments: &'w [Comment],
    out: String,
    depth: usize,
    /// The item whose block is open.
    item: Option<(Feature, u32)>,
    nfo_blocks: usize,
    /// The last thing written at this depth took several lines.
    was_tall: bool,
}

impl Recovery<'_> {
    /// The pieces at the top level, and how many `nfo` blocks are in them.
    pub(super) fn nested(&mut self, comments: &[Comment]) -> (Vec<Piece>, usize) {
        let mut statements = std::mem::take(&mut self.statements);
        statements.sort_by_key(|it| (it.kind != Kind::Opening, it.node, it.kind != Kind::Definition));
        gather_items(&mut statements);
        let mut writer = Writer {
            recovery: self,
            comments,
            out: String::new(),
            depth: 0,
            item: None,
            nfo_blocks: 0,
            was_tall: false,
        };
        let (mut pieces, mut rest) = (Vec::new(), &statements[..]);
        while !rest.is_empty() {
            let (taken, later) = rest.split_at(writer.next(rest, 0));
            let item = taken.iter().rev().find_map(|statement| statement.kind.item());
            let item = item.map(|(feature, id)| writer.recovery.names.item(feature, id));
            let section: Option<Section> = taken.iter().find_map(|statement| statement.section);
            pieces.push(Piece { text: std::mem::take(&mut writer.out), section, item });
            rest = later;
        }
        writer.comments_up_to(usize::MAX);
        let (text, nfo_blocks) = (writer.out, writer.nfo_blocks);
        pieces.extend((!text.is_empty()).then_some(Piece { text, section: None, item: None }));
        self.statements = statements;
        (pieces, nfo_blocks)
    }
}

/// Moves the blocks that stand between two parts of one item to before the first.
fn gather_items(statements: &mut [Statement]) {
    // Where the statements of the last item start and end, if only blocks have come since.
    let mut last: Option<(usize, usize)> = None;
    for index in 0..statements.len() {
        let Statement { kind, section, .. } = statements[index];
        last = match (kind.item(), last) {
            (Some(item), Some((start, end))) if statements[start].kind.item() == Some(item) => {
                statements[start..index].rotate_left(end - start);
                Some((start + index - end, index + 1))
            }
            (Some(_), _) => Some((index, index + 1)),
            // A copy of a parameter has no section, and must stay where it is.
            _ => last.filter(|_| kind == Kind::Definition && section.is_some()),
        };
    }
}

impl Writer<'_, '_> {
    fn guards(&self, statement: &Statement) -> &[Expr] {
        &self.recovery.exprs[statement.guards]
    }

    /// How many statements at the start have this condition at this level.
    fn sharing(&self, statements: &[Statement], level: usize, condition: Expr) -> usize {
        statements.iter().take_while(|it| self.guards(it).get(level) == Some(&condition)).count()
    }

    fn line(&mut self, text: &str) {
        indent(&mut self.out, text, self.depth);
    }

    /// Leaves an empty line around whatever takes several.
    fn start(&mut self, is_tall: bool, node: usize) {
        let follows = std::mem::replace(&mut self.was_tall, is_tall) || is_tall;
        if follows && self.item.is_none() && !self.out.ends_with("{\n") {
            self.out.push('\n');
        }
        self.comments_up_to(self.recovery.graph.nodes.get(node).map_or(0, |node| node.followers.end));
    }

    fn comments_up_to(&mut self, end: usize) {
        while let Some((_, text)) = self.comments.first().filter(|comment| comment.0 < end) {
            self.line(&comment_line(text));
            self.comments = &self.comments[1..];
        }
    }

    fn all(&mut self, mut statements: &[Statement], level: usize) {
        self.depth += 1;
        while !statements.is_empty() {
            statements = &statements[crate::nml::with_stack(|| self.next(statements, level))..];
        }
        self.depth -= 1;
        self.was_tall = true;
    }

    /// Writes the first statement with all that shares a block with it, and tells how many that is. They all have the
    /// same conditions before `level`.
    fn next(&mut self, statements: &[Statement], level: usize) -> usize {
        let first = &statements[0];
        let condition = self.guards(first).get(level).copied();
        if let Some(item) = first.kind.item().filter(|_| self.item.is_none()) {
            let count = statements.iter().take_while(|it| it.kind.item() == Some(item)).count();
            // A condition goes inside the item only if it ends there, and is not around all of it.
            let whole = condition.map_or(0, |condition| self.sharing(statements, level, condition));
            let last = self.guards(&statements[count - 1]).get(level).copied();
            let open = last.filter(|&last| self.sharing(&statements[count..], level, last) > 0);
            let is_open = |it: &&Statement| open.is_some() && self.guards(it).get(level).copied() == open;
            let count = count - statements[..count].iter().rev().take_while(is_open).count();
            if whole < count {
                self.item_block(item, &statements[..count], level);
                return count;
            }
        }
        match condition.map(|condition| (condition, self.recovery.exprs[condition])) {
            Some((marker, Node::Loop(start))) => {
                let count = self.sharing(statements, level, marker);
                self.repetition(&statements[..count], level + 1, start);
                count
            }
            Some(_) => {
                self.start(true, first.node);
                self.conditional(statements, level, "if")
            }
            None => self.plain(statements),
        }
    }

    fn plain(&mut self, statements: &[Statement]) -> usize {
        let first = &statements[0];
        let heading = match first.kind {
            Kind::Inside(heading) => heading,
            Kind::Property(..) => "property",
            _ => {
                self.start(first.text.trim_end().contains('\n'), first.node);
                self.line(&first.text);
                return 1;
            }
        };
        let mut entries = 0;
        let joins = |next: &&Statement| {
            entries += if heading == "property" { next.text.matches(";\n").count() } else { 0 };
            (next.kind, next.guards) == (first.kind, first.guards) && entries <= MOST_PROPERTIES
        };
        let count = statements.iter().take_while(joins).count().max(1);
        self.nfo_blocks += usize::from(heading == "nfo");
        self.start(true, first.node);
        self.line(&format!("{heading} {{\n"));
        statements[..count].iter().for_each(|statement| indent(&mut self.out, &statement.text, self.depth + 1));
        self.line("}\n");
        count
    }

    fn item_block(&mut self, item @ (feature, id): (Feature, u32), statements: &[Statement], level: usize) {
        let names = &self.recovery.names;
        let house = self.recovery.large_houses.get(&id).filter(|_| feature == Feature::Houses);
        let size = house.and_then(|house| names.constant(Family::HouseSize, house.0.into()));
        let size = size.map_or(String::new(), |size| format!(", {size}"));
        let heading = format!("item({}, {}, {}{size}) {{\n", feature.info().name, names.item(feature, id), Number(id));
        self.start(true, statements[0].node);
        self.line(&heading);
        self.item = Some(item);
        self.all(statements, level);
        self.item = None;
        self.line("}\n");
    }

    fn condition(&mut self, conditions: &[Expr], node: usize) -> String {
        let all = self.recovery.exprs.all(conditions);
        self.recovery.text(all, At::node(node))
    }

    /// The conditions from this level on that all of these statements have, up to a loop.
    fn common(&self, statements: &[Statement], level: usize) -> Vec<Expr> {
        let own = self.guards(&statements[0])[level..].iter().copied().enumerate();
        let is_common = |&(index, condition): &(usize, Expr)| {
            !matches!(self.recovery.exprs[condition], Node::Loop(_))
                && self.sharing(statements, level + index, condition) == statements.len()
        };
        own.take_while(is_common).map(|(_, condition)| condition).collect()
    }

    /// How many statements the `if` at the start has in its first branch, its conditions, and how many its `else` has.
    fn branches(&mut self, statements: &[Statement], level: usize) -> (usize, Vec<Expr>, usize) {
        let count = self.sharing(statements, level, self.guards(&statements[0])[level]);
        let mut conditions = self.common(&statements[..count], level);
        let next = statements.get(count).and_then(|next| self.guards(next).get(level).copied());
        let exprs = &mut self.recovery.exprs;
        let is_denied = |&length: &usize| {
            let all = exprs.all(&conditions[..length]);
            Some(exprs.not(all)) == next
        };
        let Some((length, opposite)) = (1..=conditions.len()).find(is_denied).zip(next) else {
            return (count, conditions, 0);
        };
        conditions.truncate(length);
        (count, conditions, self.sharing(&statements[count..], level, opposite))
    }

    fn conditional(&mut self, statements: &[Statement], level: usize, keyword: &str) -> usize {
        let (count, conditions, others) = self.branches(statements, level);
        let condition = self.condition(&conditions, statements[0].node);
        self.line(&format!("{keyword} ({condition}) {{\n"));
        self.all(&statements[..count], level + conditions.len());
        let otherwise = &statements[count..count + others];
        let inner = otherwise.first().and_then(|first| self.guards(first).get(level + 1).copied());
        if inner.is_some_and(|inner| !matches!(self.recovery.exprs[inner], Node::Loop(_)))
            && let (first, _, second) = self.branches(otherwise, level + 1)
            && first + second == others
        {
            crate::nml::with_stack(|| self.conditional(otherwise, level + 1, "} else if"));
            return count + others;
        }
        if others > 0 {
            self.line("} else {\n");
            self.all(otherwise, level + 1);
        }
        self.line("}\n");
        count + others
    }

    fn repetition(&mut self, statements: &[Statement], level: usize, start: usize) {
        let Some((&Statement { kind: Kind::Repeat(again), node, .. }, body)) = statements.split_last() else {
            return self.recovery.fail(start, "a loop overlaps another");
        };
        let again = self.recovery.exprs[again].to_vec();
        self.start(true, start);
        // Where all of the loop is under the condition of its last jump, that is tested first.
        let is_tested_first = |it: &Statement| self.guards(it)[level..].starts_with(&again);
        if body.iter().all(is_tested_first) && !again.iter().any(|&it| self.is_later_than(it, start + 1)) {
            let condition = self.condition(&again, start + 1);
            self.line(&format!("while ({condition}) {{\n"));
            self.all(body, level + again.len());
        } else {
            let name = self.recovery.names.unique("again", "");
            self.line(&format!("{name} = 1;\nwhile ({name}) {{\n"));
            self.all(body, level);
            let condition = self.condition(&again, node);
            self.line(&format!("    {name} = {condition};\n"));
        }
        if self.out.ends_with("{\n") {
            self.out.pop();
            self.out.push_str("}\n");
        } else {
            self.line("}\n");
        }
    }

    /// Whether an expression reads an assignment that comes after a node.
    fn is_later_than(&self, expr: Expr, node: usize) -> bool {
        let is_later = |part| matches!(part, Node::Parameter(number, version) if version > self.recovery.loading.version(number, node));
        self.recovery.exprs.contains(expr, is_later)
    }
}
