//! A savegame keeps the parameters as numbers, so each setting must stay where it is and keep its meaning.

use super::{Breaks, Harm};
use crate::graph::{Setting, Texts};
use crate::inspect::run::File;
use crate::inspect::run::choices::default_text;

pub fn compare([old, new]: [&File; 2], breaks: &mut Breaks) {
    let settings = [old, new].map(|file| &file.header.settings);
    for before in settings[0] {
        let title = text(&before.name);
        let is_here = |other: &&Setting| place(other) == place(before);
        let namesakes = || settings[1].iter().filter(|after| !title.is_empty() && text(&after.name) == title);
        let harm = match namesakes().find(is_here).or(namesakes().next()).or(settings[1].iter().find(is_here)) {
            // The choice of a setting that is gone is ignored. What follows from that shows in the items.
            None => None,
            Some(after) if place(after) != place(before) => {
                Some(format!("it has moved from {} to {}", place(before), place(after)))
            }
            Some(after) if text(&after.name) != title && is_another(before, after, settings[0]) => {
                Some(format!("its saved value now counts for \"{}\"", new.setting_name(after)))
            }
            Some(after) => changed_value(before, after),
        };
        if let Some(message) = harm {
            breaks.add(format!("setting \"{}\"", old.setting_name(before)), Harm::Setting, message);
        }
    }
}

fn text(texts: &Texts) -> String {
    default_text(texts).unwrap_or_default()
}

fn place(setting: &Setting) -> String {
    match setting.first_bit {
        0 => format!("param[{}]", setting.parameter),
        bit => format!("bit {bit} of param[{}]", setting.parameter),
    }
}

/// A new title alone is a change of text. It takes more to show that the place holds another setting.
fn is_another(before: &Setting, after: &Setting, old_settings: &[Setting]) -> bool {
    let has_moved_here = old_settings.iter().any(|other| text(&other.name) == text(&after.name));
    let shares_a_value =
        before.value_names.values().any(|name| after.value_names.values().any(|other| text(name) == text(other)));
    let shares_a_text =
        shares_a_value || !before.description.is_empty() && text(&before.description) == text(&after.description);
    has_moved_here || !shares_a_text && (before.bounds() != after.bounds() || before.default != after.default)
}

fn changed_value(before: &Setting, after: &Setting) -> Option<String> {
    let value_named =
        |name: &Texts| after.value_names.iter().find(|other| text(other.1) == text(name)).map(|other| *other.0);
    let moved = before.value_names.iter().find_map(|(&value, name)| {
        let has_stayed = after.value_names.get(&value).is_some_and(|now| text(now) == text(name));
        value_named(name)
            .filter(|_| !has_stayed)
            .map(|now| format!("\"{}\" was the value {value}, and is now {now}", text(name)))
    });
    let [[least, most], [new_least, new_most]] = [before, after].map(Setting::bounds);
    let narrowed = || format!("it could be {least} to {most}, and can now be {new_least} to {new_most}");
    moved.or_else(|| (new_least > least || new_most < most).then(narrowed))
}
