//! Finds the written number that an offset comes from, in NFO or through the templates of NML.

use crate::diagnostics::Edit;
use crate::driver::Compilation;
use crate::grf::Cut;
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{Arguments, ExprId, ExprKind, Infix, Prefix, Sprite, SpriteKind, StatementKind, Tree};
use crate::nml::with_stack;
use crate::source::{Id, List, Sources, Span};
use rustc_hash::FxHashMap;

/// The edit that adds `by` to an offset. The error goes on from "Its x offset".
pub fn edit(compilation: &Compilation, cut: Id<Cut>, axis: usize, by: i64) -> Result<Edit, String> {
    match compilation.document {
        Some(_) => in_nfo(&compilation.sources, compilation.art().cuts[cut].span, axis, by),
        None => in_nml(compilation, cut, axis, by),
    }
}

/// The offsets are the last numbers of a line, and only words follow them.
fn in_nfo(sources: &Sources, line: Span, axis: usize, by: i64) -> Result<Edit, String> {
    let mut start = line.start;
    let mut fields = Vec::new();
    for field in sources.bytes(line).split(u8::is_ascii_whitespace) {
        if field.first().is_some_and(|first| !first.is_ascii_alphabetic()) {
            let number = str::from_utf8(field).ok().and_then(|text| text.parse::<i32>().ok());
            fields.push((Span::new(start, start + field.len() as u32), number));
        }
        start += field.len() as u32 + 1;
    }
    match fields.last_chunk::<2>().map(|offsets| offsets[axis]) {
        Some((span, Some(number))) => Ok(Edit { span, text: (i64::from(number) + by).to_string() }),
        _ => Err("is no plain number".to_owned()),
    }
}

/// A number in the sprite's own line is taken first. Failing that, a template's parameter leads to its argument.
fn in_nml(compilation: &Compilation, id: Id<Cut>, axis: usize, mut by: i64) -> Result<Edit, String> {
    let (tree, sources) = (&compilation.tree, &compilation.sources);
    let (parts, mut uses) = Search::line_of(compilation, id).ok_or("cannot be found in the source")?;
    let first_offset = if parts.len() >= 6 { 4 } else { 0 };
    let mut expr = tree.arguments[parts][first_offset + axis];
    loop {
        let terms = terms_of(tree, expr);
        if let Some(edit) = terms.iter().find_map(|term| term.edit(tree, sources, by)) {
            return Ok(edit);
        }
        let argument =
            uses.pop().and_then(|used| terms.iter().find_map(|term| Some((used.argument(tree, term.expr)?, term))));
        let Some((argument, term)) = argument else {
            let text = String::from_utf8_lossy(sources.bytes(tree.span(expr)));
            return Err(format!("is `{text}`, in which no number is simply added"));
        };
        (expr, by) = (argument, by * term.sign);
    }
}

/// Something that an expression adds or subtracts.
struct Term {
    expr: ExprId,
    /// 1 if the expression grows with it, and otherwise -1.
    sign: i64,
    /// Where to look for its `+` or `-`, if one stands before it.
    after: Option<u32>,
}

/// From the last to the first.
fn terms_of(tree: &Tree, expr: ExprId) -> Vec<Term> {
    let (mut terms, mut waiting) = (Vec::new(), vec![Term { expr, sign: 1, after: None }]);
    while let Some(term @ Term { sign, .. }) = waiting.pop() {
        match tree.exprs[term.expr].kind {
            ExprKind::Parenthesised(expr) => waiting.push(Term { expr, sign, after: None }),
            ExprKind::Prefix(Prefix::Minus, expr) if literal(tree, expr).is_none() => {
                waiting.push(Term { expr, sign: -sign, after: None })
            }
            ExprKind::Infix(operator @ (Infix::Add | Infix::Subtract), left, right) => {
                let right_sign = if operator == Infix::Add { sign } else { -sign };
                waiting.push(Term { expr: left, sign, after: None });
                waiting.push(Term { expr: right, sign: right_sign, after: Some(tree.span(left).end) });
            }
            _ => terms.push(term),
        }
    }
    terms
}

fn literal(tree: &Tree, expr: ExprId) -> Option<i64> {
    match tree.exprs[expr].kind {
        ExprKind::Integer(number) => number.map(i64::from),
        _ => None,
    }
}

impl Term {
    /// `None` unless it is a number.
    fn edit(&self, tree: &Tree, sources: &Sources, by: i64) -> Option<Edit> {
        let old = match tree.exprs[self.expr].kind {
            ExprKind::Prefix(Prefix::Minus, expr) => -literal(tree, expr)?,
            _ => literal(tree, self.expr)?,
        };
        let (span, new) = (tree.span(self.expr), old + by * self.sign);
        // `x - 1` becomes `x + 1` rather than `x - -1`.
        if let Some(start) = self.after.filter(|_| new < 0 && old >= 0) {
            let between = String::from_utf8_lossy(sources.bytes(Span::new(start, span.start)));
            let signs = [("+", "-"), ("-", "+")];
            if let Some((sign, opposite)) = signs.into_iter().find(|(sign, _)| between.trim() == *sign) {
                let text = format!("{}{}", between.replace(sign, opposite), -new);
                return Some(Edit { span: Span::new(start, span.end), text });
            }
        }
        Some(Edit { span, text: new.to_string() })
    }
}

/// One use of a template.
struct Use {
    parameters: Arguments,
    arguments: Arguments,
}

impl Use {
    /// What is given for an expression that is one of the parameters.
    fn argument(&self, tree: &Tree, expr: ExprId) -> Option<ExprId> {
        let name = tree.word(expr)?;
        let place = tree.arguments[self.parameters].iter().position(|&parameter| tree.word(parameter) == Some(name))?;
        tree.arguments[self.arguments].get(place).copied()
    }
}

/// Goes through a template as its expansion does, until it comes to a line.
struct Search<'a> {
    tree: &'a Tree,
    templates: FxHashMap<Symbol, (Arguments, List<Sprite>)>,
    line: Span,
    /// How often it has yet to pass the line, since a template can use another several times.
    earlier: usize,
    uses: Vec<Use>,
}

impl Search<'_> {
    /// The values in a cut's line, and the uses of templates that lead there, the outermost first.
    fn line_of(compilation: &Compilation, id: Id<Cut>) -> Option<(Arguments, Vec<Use>)> {
        let (tree, cuts) = (&compilation.tree, &compilation.art().cuts);
        let Cut { span, used_at, .. } = cuts[id];
        let templates = tree.statements.iter().filter_map(|statement| match statement.kind {
            StatementKind::Template(name, parameters, sprites) => Some((name.symbol, (parameters, sprites))),
            _ => None,
        });
        let earlier = cuts.iter().take(id.index()).filter(|cut| (cut.span, cut.used_at) == (span, used_at)).count();
        let mut search = Search { tree, templates: templates.collect(), line: span, earlier, uses: Vec::new() };
        let parts = search.within(tree.sprites.iter().find(|sprite| sprite.span == used_at)?)?;
        Some((parts, search.uses))
    }

    fn within(&mut self, sprite: &Sprite) -> Option<Arguments> {
        match sprite.kind {
            SpriteKind::Real(parts) if sprite.span == self.line && self.earlier == 0 => return Some(parts),
            SpriteKind::Real(_) if sprite.span == self.line => self.earlier -= 1,
            SpriteKind::Template(name, arguments) => {
                let (tree, &(parameters, sprites)) = (self.tree, self.templates.get(&name.symbol)?);
                self.uses.push(Use { parameters, arguments });
                if let Some(parts) = tree.sprites[sprites].iter().find_map(|inner| with_stack(|| self.within(inner))) {
                    return Some(parts);
                }
                self.uses.pop();
            }
            _ => {}
        }
        None
    }
}
