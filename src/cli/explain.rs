//! `grfc explain`.

use super::{Failure, Outcome, report};
use crate::diagnostics::{Severity, closest};
use crate::lint::{self, ERRORS, RULES};
use crate::tiles;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule, the code of a message, or a keyword or built-in name of NML [default: list the rules]
    name: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Some(name) = &arguments.name else { return report::to_stdout(lint::rule_list().as_bytes()) };
    // As it is copied from a diagnostic or a language file.
    let name = name.trim_matches(['[', ']', '{', '}', '`']);
    let texts: Vec<_> = [lint::page(name), lint::guide::page(name), page_of_tile_code(name), lint::describe(name)]
        .into_iter()
        .flatten()
        .collect();
    if texts.is_empty() {
        let codes = RULES.iter().map(|rule| rule.name).chain(ERRORS.iter().map(|&(code, _)| code));
        let codes = codes.chain(tiles::CODES.iter().map(|&(code, ..)| code));
        let keywords = lint::guide::sections().flat_map(|section| section.keywords);
        let help = match closest(name, codes.chain(keywords).chain(lint::built_in_names())) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`grfc explain` lists the rules".to_owned(),
        };
        return Err(Failure::Error(format!("`{name}` is neither a rule nor a built-in name; {help}")));
    }
    report::to_stdout(texts.join("\n").as_bytes())
}

fn page_of_tile_code(name: &str) -> Option<String> {
    let &(_, severity, meaning) = tiles::CODES.iter().find(|&&(code, ..)| code == name)?;
    let kind = if severity == Severity::Error { "an error" } else { "a warning" };
    Some(format!("{meaning}\n\nThis is {kind} of `grfc tiles`.\n"))
}
