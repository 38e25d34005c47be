//! NML's built-in names in words: for `grfc explain NAME`, and as `docs/nml-reference.md`.

use crate::diagnostics::counted;
use crate::spec::{
    self, Answer, Arguments, Callback, Encoding, Feature, Input, Layout, Property, Purchase, Role, Scope, Usage,
};
use indexmap::IndexMap;

/// One meaning of a name.
pub struct Entry {
    pub section: String,
    pub name: &'static str,
    pub facts: Vec<String>,
    pub help: &'static str,
    /// Sentences that follow the help.
    pub notes: Vec<String>,
}

impl Entry {
    /// The help, the notes, and last the facts.
    pub fn paragraphs(&self) -> Vec<String> {
        let all = [self.help.to_owned()].into_iter().chain(self.notes.clone()).chain([self.facts.join("; ")]);
        all.filter(|paragraph| !paragraph.is_empty()).collect()
    }
}

/// Everything that a built-in name means. A meaning that several features share is told once.
pub fn describe(name: &str) -> Option<String> {
    let mut meanings = IndexMap::<_, Vec<_>>::new();
    for entry in entries().filter(|entry| entry.name == name) {
        meanings.entry(entry.paragraphs()).or_default().push(entry.section);
    }
    let paragraph = |(lines, sections): (Vec<String>, Vec<String>)| {
        format!("{}\n{}", sections.join(", "), lines.iter().map(|line| format!("  {line}\n")).collect::<String>())
    };
    let paragraphs: Vec<_> = meanings.into_iter().map(paragraph).chain(in_each_callback(name)).collect();
    Some(paragraphs.join("\n")).filter(|text| !text.is_empty())
}

/// For one of the two variables that mean something else in each callback.
fn in_each_callback(variable: &str) -> Option<String> {
    let index = Input::VARIABLES.iter().position(|name| *name == variable)?;
    let mut text = "In each callback that is not listed here, it is 0.\n".to_owned();
    for feature in Feature::ALL {
        let mut by_contents = IndexMap::<_, Vec<_>>::new();
        for (row, input) in feature.callbacks().filter_map(|row| Some((row, row.inputs[index]?))) {
            by_contents.entry(input.help).or_default().push(row.name);
        }
        if !by_contents.is_empty() {
            text += &format!("\n{}\n", feature.info().name);
        }
        text.extend(by_contents.iter().map(|(contents, names)| format!("  {}: {contents}\n", names.join(", "))));
    }
    Some(text)
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    entries().map(|entry| entry.name)
}

pub fn reference_manual() -> String {
    let mut text = "# NML reference\n\n\
        Every built-in name. This page is generated from `src/spec/`; `grfc explain NAME` prints one name's entries.\n\
        The numbers of properties, variables and callbacks are hexadecimal.\n"
        .to_owned();
    let entries: Vec<_> = entries().collect();
    for section in entries.chunk_by(|one, next| one.section == next.section) {
        text += &format!("\n## {}\n\n", section[0].section);
        let has_help = section.iter().any(|entry| !entry.help.is_empty());
        text += if has_help { "| Name | Facts | Meaning |\n|---|---|---|\n" } else { "| Name | Facts |\n|---|---|\n" };
        for Entry { name, facts, help, notes, .. } in section {
            let meaning = notes.iter().fold(help.to_string(), |text, note| text + " " + note);
            let cells = [format!("`{name}`"), facts.join("; ")].into_iter().chain(has_help.then_some(meaning));
            text += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "));
        }
    }
    text
}

fn entry(
    section: &str,
    name: &'static str,
    help: &'static str,
    facts: impl IntoIterator<Item = Option<String>>,
) -> Entry {
    let section = section[..1].to_uppercase() + &section[1..];
    Entry { section, name, facts: facts.into_iter().flatten().collect(), help, notes: Vec::new() }
}

fn fact(holds: bool, text: &str) -> Option<String> {
    holds.then(|| text.to_owned())
}

fn since(version: Option<spec::Version>) -> Option<String> {
    version.map(|version| format!("from OpenTTD {version}"))
}

fn dialect(dialect: spec::Dialect) -> Option<String> {
    let mapped = dialect.mapped_name().map(|name| format!(", mapped as `{name}`")).unwrap_or_default();
    (!dialect.is_plain()).then(|| format!("only in {}{mapped}", spec::patchpack::NAME))
}

fn successor(name: Option<&str>) -> Option<String> {
    name.map(|name| format!("deprecated for `{name}`"))
}

pub fn entries() -> impl Iterator<Item = Entry> {
    let features = Feature::ALL.into_iter().map(|feature| {
        let info = feature.info();
        let ids = info.ids.map(|ids| format!("ids 0 to {}", ids.last_in_game));
        entry(
            "features",
            info.name,
            "",
            [Some(format!("{} ({:02X})", info.noun, feature.number())), ids, since(info.since), dialect(info.dialect)],
        )
    });
    let of_features = Feature::ALL.into_iter().flat_map(|feature| {
        let named = feature.all_properties().filter(|row| row.encoding != Encoding::NfoOnly);
        let properties =
            named.filter_map(move |row| feature.any_property(row.name).filter(|rows| std::ptr::eq(&rows[0], row)));
        let variables = feature.info().own_scope.into_iter().flat_map(scope_variables);
        let callbacks = feature.all_callbacks().map(move |row| callback(feature, row));
        properties.map(move |rows| property(feature, rows)).chain(variables).chain(callbacks)
    });
    let shared = spec::GLOBAL_VARIABLES.iter().map(|row| variable("variables of every switch", row));
    let (globals, functions) = (spec::GLOBALS.iter().map(global), spec::FUNCTIONS.iter().map(function));
    let codes = spec::STRING_CODES.iter().filter(|code| !code.name.is_empty()).map(string_code);
    let costs = spec::BASE_COSTS.iter().map(base_cost);
    let blocks = spec::all_sprite_blocks().map(|block| {
        let count = (block.fit != spec::Fit::Any).then(|| counted(block.count.into(), "sprite"));
        entry(
            "kinds of `replacenew`",
            block.name,
            "",
            [count, fact(block.fit == spec::Fit::Offset, "takes an offset"), dialect(block.dialect)],
        )
    });
    let constants = spec::all_constants().map(constant);
    let in_switches = features.chain(of_features).chain(shared);
    in_switches.chain(globals).chain(functions).chain(codes).chain(costs).chain(blocks).chain(constants)
}

pub fn global(row: &spec::Global) -> Entry {
    entry("global values", row.name, row.help, [fact(row.writable, "writable")])
}

pub fn function(row: &spec::Function) -> Entry {
    entry("functions", row.name, row.help, [Some(format!("`({})`", row.parameters)), dialect(row.dialect)])
}

pub fn string_code(code: &spec::StringCode) -> Entry {
    let size = (code.size > 0).then(|| format!("takes {} of the text stack", counted(code.size.into(), "byte")));
    entry("string codes", code.name, code.help, [size, fact(code.deprecated, "deprecated")])
}

pub fn base_cost(cost: &spec::BaseCost) -> Entry {
    entry("base costs", cost.name, "", [cost.group.map(|group| format!("part of `{group}`"))])
}

pub fn constant(row: &spec::Constant) -> Entry {
    let usage = match row.family.usage() {
        _ if row.is_mask => "a mask, which needs no `bitmask()`".to_owned(),
        Usage::Values => row.family.noun().to_owned(),
        Usage::Bits => format!("{}: the number of a bit, for `bitmask()` and `hasbit()`", row.family.noun()),
        Usage::Both => format!("{}: a value, or the number of a bit for `bitmask()`", row.family.noun()),
    };
    entry(
        "constants",
        row.name,
        row.meaning(),
        [Some(row.value.to_string()), Some(usage), successor(row.replaced_by), dialect(row.dialect)],
    )
}

pub fn property(feature: Feature, rows: &'static [Property]) -> Entry {
    let row = &rows[0];
    let numbers: Vec<_> = rows.iter().filter_map(|row| Some(format!("{:02X}", row.number?))).collect();
    let room = match (row.encoding, row.layout) {
        (Encoding::Number, Layout::Byte) => row.range.or(Some((0, 0xFF))),
        (Encoding::Number, Layout::Word) => row.range.or(Some((0, 0xFFFF))),
        (Encoding::Number | Encoding::LowByte, _) => row.range,
        _ => None,
    };
    let written =
        |stored: i64| (stored as f64 * f64::from(row.scale.1) / f64::from(row.scale.0) * 1000.0).round() / 1000.0;
    let units = spec::UNITS.iter().filter(|unit| unit.quantity.is_some() && unit.quantity == row.quantity);
    let units: Vec<_> = units.map(|unit| unit.name).collect();
    let facts = [
        (!numbers.is_empty()).then(|| format!("property {}", numbers.join(", "))),
        room.filter(|_| row.internal_speed.is_none())
            .map(|(least, most)| format!("{} to {}", written(least), written(most))),
        (!units.is_empty()).then(|| format!("in {}", units.join(", "))),
        fact(row.first, "must come first"),
        fact(row.required || row.expected, "required"),
        since(row.since.filter(|_| !row.is_text_of(0))),
        dialect(row.dialect),
        successor(row.replaced_by),
    ];
    entry(&format!("{} properties", feature.info().noun), row.name, row.help, facts)
}

fn scope_variables(scope: Scope) -> impl Iterator<Item = Entry> {
    scope.all_variables().map(move |row| variable(&format!("{} variables", scope.noun()), row))
}

/// What a variable is called with, if it is called.
pub fn parameters(row: &spec::Variable) -> Option<&'static str> {
    match row.arguments {
        Arguments::None | Arguments::Fixed(_) | Arguments::OwnHouse => None,
        Arguments::Number => Some("number"),
        Arguments::SignedByte => Some("offset"),
        Arguments::SignedOffset | Arguments::UnsignedOffset => Some("x, y"),
        Arguments::Label(_) => Some("label"),
        Arguments::Platform(_) => Some("PLATFORM_SAME_..."),
        Arguments::NearbyCargo => Some("cargo, [x, y]"),
        Arguments::HouseSearch => Some("radius, criterion"),
        Arguments::Type | Arguments::TypeInTown => Some("type, [grfid]"),
        Arguments::TypeAndLayout => Some("type, layout, [grfid]"),
    }
}

pub fn variable(section: &str, row: &spec::Variable) -> Entry {
    let facts = [
        parameters(row).map(|arguments| format!("`({arguments})`")),
        Some(match row.dialect.mapped_name() {
            Some(_) => counted(row.bits.into(), "bit"),
            None => format!("variable {:02X}, {}", row.number, counted(row.bits.into(), "bit")),
        }),
        dialect(row.dialect),
        fact(!row.before_building, "only once built"),
        since(row.since),
        successor(row.replaced_by),
    ];
    entry(section, row.name, row.help, facts)
}

pub fn callback(feature: Feature, row: &Callback) -> Entry {
    let number = match row.role {
        Role::Callback(number @ 1..) => Some(format!("callback {number:02X}")),
        Role::WideCallback(number) => Some(format!("callback {number:02X}")),
        Role::Property(property) => Some(format!("callback 36 for property {property:02X}")),
        _ => None,
    };
    let answer = match row.answer {
        Answer::Graphics => Some("gives graphics"),
        Answer::Production => Some("gives a `produce` block"),
        Answer::Number | Answer::Length => Some("gives a number"),
        Answer::Text => Some("gives a string"),
        Answer::Anything => None,
    };
    let purchase = match row.purchase {
        Purchase::Never => None,
        Purchase::Also | Purchase::Unless(_) => Some("also before it is built"),
        Purchase::Only => Some("only before it is built"),
    };
    let facts =
        [number, answer.map(str::to_owned), purchase.map(str::to_owned), since(row.since), dialect(row.dialect)];
    let inputs = Input::VARIABLES.into_iter().zip(row.inputs);
    let inputs = inputs.filter_map(|(variable, input)| Some(format!("`{variable}` holds {}.", input?.help)));
    let notes = result(row).into_iter().chain(inputs).collect();
    Entry { notes, ..entry(&format!("{} callbacks", feature.info().noun), row.name, row.help, facts) }
}

/// The unit of a callback's result, or else the constants that name it.
pub fn result(row: &Callback) -> Option<String> {
    let by_constants = || {
        let family = row.sort?.family().filter(|_| row.answer == Answer::Number)?;
        Some(format!("{}, such as {}", family.noun(), family.members().next()?.name))
    };
    Some(format!("Result: {}.", row.unit.map(str::to_owned).or_else(by_constants)?))
}
