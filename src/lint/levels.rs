//! How grave each rule's findings are.

use super::{RULES, Rule};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    /// An error: nothing is written.
    Deny,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Allow, Level::Warn, Level::Deny];

    pub fn name(self) -> &'static str {
        match self {
            Level::Allow => "allow",
            Level::Warn => "warn",
            Level::Deny => "deny",
        }
    }
}

/// The levels that differ from the rules' own.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    changed: FxHashMap<&'static str, Level>,
    /// The rules, or `all`, that the user has set to warn.
    asked_for: Vec<&'static str>,
}

impl Levels {
    /// Sets one rule or `all`; a later call wins. Denying `all` leaves the rules that are allowed as they are.
    pub fn set(&mut self, rule: &str, level: Level) -> Result<(), String> {
        let rule = Rule::selector(rule)?;
        self.asked_for.extend((level == Level::Warn).then_some(rule));
        if rule == "all" {
            self.change(|old| if (old, level) == (Level::Allow, Level::Deny) { old } else { level });
        } else {
            self.changed.insert(rule, level);
        }
        Ok(())
    }

    /// Leaves only the rules that are errors.
    pub fn hide_warnings(&mut self) {
        self.change(|old| if old == Level::Warn { Level::Allow } else { old });
    }

    /// Whether the user wants to see this rule's warnings, beyond leaving them on.
    pub fn is_asked_for(&self, rule: &str) -> bool {
        self.asked_for.iter().any(|&asked| asked == rule || asked == "all")
    }

    pub fn of(&self, rule: &str) -> Level {
        self.changed.get(rule).copied().or_else(|| Some(Rule::find(rule)?.level)).unwrap_or(Level::Warn)
    }

    fn change(&mut self, new: impl Fn(Level) -> Level) {
        self.changed = RULES.iter().map(|rule| (rule.name, new(self.of(rule.name)))).collect();
    }
}
