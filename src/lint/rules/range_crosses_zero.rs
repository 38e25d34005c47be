//! The rule `range-crosses-zero`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::lexer::{Token, tokens};

pub const RULE: Rule = Rule {
    name: "range-crosses-zero",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A range starts below 0 and ends at 0 or above.",
    page: "The game compares negative numbers as if they were very large positive ones. So grfc writes two ranges, and \
        both count towards the limit of 255. nmlc writes one range, which matches nothing, not even 0. Split the range \
        yourself, and both compilers give the same result.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, build_year - 1950) { -5..5: return 40; return 20; }"),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, cost, build_year - 1950) { -5..-1: return 40; 0..5: return 40; return 20; }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for range in subject.model.ranges.iter().filter(|range| range.crosses_zero()) {
        let said = report.add(range.span, "this range crosses zero, and would match nothing if nmlc built it");
        said.note("the game sees negative numbers as very large ones, so grfc writes two ranges");
        // The result is copied, so it must be the same in every build: no macro and no `#if` may have a part in it.
        if let Ok(bounds) = str::from_utf8(subject.sources.bytes(range.span))
            && let Some((_, dots)) = tokens(bounds.as_bytes()).find(|&(token, _)| token == Token::DotDot)
            && subject.sources.is_verbatim(range.span.to(range.outcome.span))
        {
            let result = range.outcome.value.map_or(String::new(), |_| on_one_line(&subject.text(range.outcome.span)));
            let (low, high) = (&bounds[..dots.start], &bounds[dots.end..]);
            said.fix("split it in two", range.span, format!("{low}..-1: return{result}; 0..{high}"));
        }
    }
}

/// Code without its comments and line breaks, and with a space before it.
fn on_one_line(code: &str) -> String {
    let (mut line, mut end) = (String::new(), None);
    for (_, range) in tokens(code.as_bytes()).filter(|(token, _)| !token.is_trivia()) {
        line.extend((end.replace(range.end) != Some(range.start)).then_some(' '));
        line += &String::from_utf8_lossy(&code.as_bytes()[range]);
    }
    line
}
