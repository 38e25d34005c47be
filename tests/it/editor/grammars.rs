//! Generates the TextMate grammars of `editors/vscode` from the spec, and checks that those stored are current.

use grfc::nml::syntax::KEYWORDS;
use grfc::spec;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

fn any_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: BTreeSet<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
    format!("({})", Vec::from_iter(names).join("|"))
}

fn rule(name: &str, pattern: impl AsRef<str>) -> Value {
    json!({"name": name, "match": pattern.as_ref()})
}

/// What NML and NFO share.
fn comments_and_strings() -> [Value; 4] {
    let directives = "include|define|undef|if|ifdef|ifndef|elif|elifdef|elifndef|else|endif|error|warning|pragma|line|for|endfor|string";
    let escape = rule("constant.character.escape", r"\\([0-9A-Fa-f]{2}|U[0-9A-Fa-f]{4}|.)");
    [
        rule("comment.line.double-slash", "//.*"),
        json!({"name": "comment.block", "begin": r"/\*", "end": r"\*/"}),
        json!({"name": "string.quoted.double", "begin": "\"", "end": "\"|$", "patterns": [escape]}),
        rule("keyword.control.directive", format!(r"^\s*#\s*({directives})\b")),
    ]
}

fn nml() -> Vec<Value> {
    use spec::*;
    let properties =
        Feature::ALL.into_iter().flat_map(Feature::all_properties).filter(|row| row.encoding != Encoding::NfoOnly);
    let callbacks = Feature::ALL.into_iter().flat_map(Feature::all_callbacks).map(|row| row.name);
    let variables = Scope::ALL.into_iter().flat_map(Scope::all_variables).chain(GLOBAL_VARIABLES).map(|row| row.name);
    let numbered = [ZOOM_LEVELS, BIT_DEPTHS, FONT_SIZES, SPRITE_FLAGS, ERROR_SEVERITIES, ERROR_MESSAGES];
    let constants = (all_constants().map(|row| row.name))
        .chain(numbered.into_iter().flatten().map(|&(name, _)| name))
        .chain(Feature::ALL.map(|feature| feature.info().name))
        .chain(Feature::ALL.into_iter().flat_map(|feature| feature.info().random_scopes).map(|scope| scope.name))
        .chain(all_sprite_blocks().map(|block| block.name));
    let own = [
        // A column may be called like a word of NML.
        rule("variable.other.property", r"(?<=\w\.)[A-Za-z_]\w*"),
        rule("keyword.control", format!(r"\b{}\b", any_of(KEYWORDS))),
        rule("keyword.other.unit", format!(r"(?<![A-Za-z_]){}(?!\w)", any_of(UNITS.iter().map(|unit| unit.name)))),
        rule("constant.numeric", r"\b(0[xX][0-9A-Fa-f]+|[0-9]+(\.[0-9]+)?)"),
        rule(
            "support.type.property-name",
            format!(r"\b{}(?=\s*:)", any_of(properties.map(|row| row.name).chain(callbacks))),
        ),
        rule("support.function", format!(r"\b{}(?=\s*\()", any_of(FUNCTIONS.iter().map(|row| row.name)))),
        rule("support.variable", format!(r"\b{}\b", any_of(variables.chain(GLOBALS.iter().map(|row| row.name))))),
        rule("support.constant", format!(r"\b{}\b", any_of(constants))),
        rule("entity.name.function", r"\b[A-Za-z_]\w*(?=\s*\()"),
        rule("keyword.operator", r"[-+*/%&|^~!<>=?]|\.\."),
    ];
    comments_and_strings().into_iter().chain(own).collect()
}

fn strings() -> Vec<Value> {
    let codes = any_of(spec::STRING_CODES.iter().map(|code| code.name));
    let known = rule("support.constant", format!(r"\{{(\d+:)?{codes}(\.\w+)?\}}"));
    let text = [known, rule("constant.other.placeholder", r"\{[^}]*\}")];
    let captures = json!({"1": {"name": "entity.name.tag"}});
    vec![
        rule("keyword.control.directive", r"^##\w+"),
        rule("comment.line.number-sign", "^#.*"),
        json!({"begin": r"^([^\s:]+)\s*:", "beginCaptures": captures, "end": "$", "contentName": "string.unquoted", "patterns": text}),
    ]
}

fn nfo() -> Vec<Value> {
    let own = [
        rule("comment.line", "[#;].*"),
        rule("markup.heading", r"^\s*-?\d+\s*\*(\*|\s*-?\d+)"),
        rule("constant.character.escape", r"\\\S+"),
        rule("constant.numeric", r"(?<!\S)[0-9A-Fa-f]+(?!\S)"),
    ];
    comments_and_strings().into_iter().chain(own).collect()
}

#[test]
fn the_stored_grammars_are_current() {
    for (language, patterns) in [("nml", nml()), ("lng", strings()), ("nfo", nfo())] {
        let grammar = json!({"scopeName": format!("source.{language}"), "patterns": patterns});
        let text = format!("{grammar:#}\n");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("editors/vscode/syntaxes/{language}.json"));
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n") == text;
        assert!(is_current, "{} is stale: run `INSTA_UPDATE=always cargo test grammars`", path.display());
    }
}
