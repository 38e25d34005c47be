//! The text of `grfc explain` for diagnostics, and of `docs/rules.md`. It is Markdown that reads well as it is.

use super::{ERRORS, Example, Level, RULES, Rule, Topic};

/// How wide a paragraph is laid out.
const WIDTH: usize = 100;

const TOPICS: [(Topic, &str); 9] = [
    (Topic::Header, "The grf block"),
    (Topic::Loading, "Parameters, tables and conditions"),
    (Topic::Items, "Items"),
    (Topic::Switches, "Switches"),
    (Topic::Sprites, "Sprites"),
    (Topic::Strings, "Strings"),
    (Topic::Unused, "What is unused or has no effect"),
    (Topic::Source, "Source files"),
    (Topic::Nfo, "NFO"),
];

/// The page of a rule, or of an error's code.
pub fn page(code: &str) -> Option<String> {
    let of_error = || {
        Some(format!("{}\n\nThis is always an error. `--allow` cannot turn it off.\n", wrapped(super::summary(code)?)))
    };
    Rule::find(code).map(Rule::text).or_else(of_error)
}

/// Each rule in a line, by topic.
pub fn rule_list() -> String {
    let width = RULES.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    let line = |rule: &Rule| format!("  {:width$}  {:5}  {}\n", rule.name, rule.level.name(), rule.summary);
    let topic = |&(topic, title): &(Topic, &str)| format!("{title}\n{}", of_topic(topic).map(line).collect::<String>());
    TOPICS.iter().map(topic).collect::<Vec<_>>().join("\n")
}

pub fn rules_manual() -> String {
    let mut text = "# Rules\n\n\
        This page is generated from `src/lint/`; `grfc explain RULE` prints one entry. [Checking](lint.md) says how to\n\
        change a rule's level. Most examples leave out the `grf` block and the default language file, to stay short.\n"
        .to_owned();
    for (topic, title) in TOPICS {
        text += &format!("\n## {title}\n\n| Rule | Level | Finds |\n|---|---|---|\n");
        for Rule { name, level, summary, .. } in of_topic(topic) {
            text += &format!("| [`{name}`](#{name}) | {} | {summary} |\n", level.name());
        }
        text.extend(of_topic(topic).map(|rule| format!("\n### {}\n\n{}", rule.name, rule.text())));
    }
    text +=
        "\n## Errors\n\nThese are always errors. `--allow` cannot turn them off.\n\n| Code | Meaning |\n|---|---|\n";
    text.extend(ERRORS.iter().map(|(code, meaning)| format!("| `{code}` | {meaning} |\n")));
    text
}

fn of_topic(topic: Topic) -> impl Iterator<Item = &'static Rule> {
    RULES.iter().filter(move |rule| rule.topic == topic)
}

impl Rule {
    fn text(&self) -> String {
        let level = match self.level {
            Level::Allow => "It is off by default.",
            Level::Warn => "It is a warning by default.",
            Level::Deny => "It is an error by default.",
        };
        let (summary, page) = (wrapped(&format!("{} {level}", self.summary)), wrapped(self.page));
        format!(
            "{summary}\n\n{page}\n\nReported:\n\n{}\nNot reported:\n\n{}",
            indented(self.failing),
            indented(self.passing)
        )
    }
}

fn indented(example: Example) -> String {
    example.0.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
