//! The options that say how grave each rule is.

use crate::lint::{self, Level, Rule};
use crate::spec::patchpack::Release;

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Do not report this rule, or `all` rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Rule::selector)]
    allow: Vec<&'static str>,
    /// Report this rule, or `all` rules, as a warning
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Rule::selector)]
    warn: Vec<&'static str>,
    /// Make this rule, or `all` warnings, an error
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Rule::selector)]
    deny: Vec<&'static str>,
    /// Warn about anything that this release of the game does not have; `jgrpp` is JGR's patchpack
    #[arg(long, value_name = "VERSION")]
    openttd: Option<Release>,
}

impl Arguments {
    /// A rule that is named wins over `all`, and a graver level over a milder one.
    pub fn apply(&self, options: &mut lint::Options) {
        let given = [(&self.allow, Level::Allow), (&self.warn, Level::Warn), (&self.deny, Level::Deny)];
        let mut settings: Vec<_> =
            given.into_iter().flat_map(|(rules, level)| rules.iter().map(move |&rule| (rule, level))).collect();
        settings.sort_by_key(|&(rule, _)| rule != "all");
        for (rule, level) in settings {
            options.levels.set(rule, level).expect("the names were checked as they were parsed");
        }
        if let Some(release) = self.openttd {
            options.aim_at(release);
        }
    }
}
