//! The rule `faulty-info`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::graph::spelling::label;
use crate::grf::actions::NodeContent;
use crate::spec::Tag;

pub const RULE: Rule = Rule {
    name: "faulty-info",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A node of Action 14 is unknown, or has a size or a value that the game does not accept.",
    page: "The game ignores the node. Containers beside `INFO` belong to other programs, and are not checked.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 14 "C" "INFO" "B" "VRSN" \w1 02 00 00
-1 * 0 08 08 "EX01" "A" 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 14 "C" "INFO" "B" "VRSN" \w4 \d2 00 00
-1 * 0 08 08 "EX01" "A" 00 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let mut setting_count = None;
    for (record, node) in grf.info_nodes() {
        let name = || label(node.id.value);
        let Some(tag) = node.tag else {
            // Other programs keep containers of their own beside INFO.
            if node.depth > 0 {
                found.add((record, node.id), format!("the game knows no node {} of this type here", name()));
            }
            continue;
        };
        match (node.content, tag.tag, node.numbers()) {
            (NodeContent::Container, Tag::Setting, _) => {
                if let Some(count) = setting_count.filter(|&count| node.id.value >= count) {
                    let message = format!("the game ignores setting {}, since NPAR gives only {count}", node.id.value);
                    found.add((record, node.id), message);
                }
            }
            (NodeContent::Binary(length, _), _, None) => {
                let (least, most) = tag.sizes;
                let sizes = if least == most { counted(most, "byte") } else { format!("{least} to {most} bytes") };
                found.add((record, length), format!("{} takes {sizes}, not {}", name(), length.value));
            }
            (_, Tag::SettingCount, Some([count, _])) => setting_count = Some(count),
            (NodeContent::Binary(_, data), tag, Some([first, _])) => {
                let message = match tag {
                    Tag::Palette if !b"DWA*".contains(&data[0]) => "the palette is D, W or A",
                    Tag::Blitter if !b"83".contains(&data[0]) => "the blitter is \"8\" or \"3\"",
                    Tag::Type if first > 1 => "the type is 0 for a number or 1 for a switch",
                    _ => continue,
                };
                found.add((record, node.data_range()), message);
            }
            _ => {}
        }
    }
}
