//! The rule `unused-block`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::{SpritesKeyword, StatementKind};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "unused-block",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A switch, sprite set or other block is never used.",
    page: "It is left out of the file, together with the blocks that only it uses. Often a `graphics` block names \
        another block by mistake.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 0..1949: return 10; return 20; }"),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, cost, build_year) { 0..1949: return 10; return 20; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let (tree, model) = (subject.tree, subject.model);
    // Giving a set more pictures is not a use of it.
    let mut alternatives = FxHashMap::<_, u32>::default();
    for statement in tree.statements.iter() {
        if let StatementKind::Sprites { keyword: SpritesKeyword::Alternative, arguments, .. } = statement.kind
            && let Some(name) = tree.arguments[arguments].first().and_then(|&name| tree.name(name))
        {
            *alternatives.entry(name.symbol).or_default() += 1;
        }
    }
    let blocks =
        model.blocks.iter().filter(|block| block.users.is_empty()).map(|block| (block.kind.keyword(), block.name));
    for (keyword, name) in blocks.chain(model.tile_layouts.iter().map(|layout| ("tilelayout", layout.name))) {
        if tree.names.mentions(name.symbol) == 1 + alternatives.get(&name.symbol).unwrap_or(&0) {
            report.add(name.span, format!("the {keyword} `{}` is not used", subject.spelling(name)));
        }
    }
}
