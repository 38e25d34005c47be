//! The `grf` block and its settings.

use super::Checker;
use super::names::{Meaning, Rank};
use crate::nml::model::{Header, Located, Setting, Statement, USER_PARAMETERS};
use crate::nml::syntax::tree::{Bracket, ExprId, ExprKind, Field};
use crate::source::{List, Span};
use crate::spec::GRF_VERSIONS;

pub const KEYS: [&str; 7] = ["grfid", "name", "desc", "url", "version", "min_compatible_version", "grf_version"];
pub const SETTING_KEYS: [&str; 8] = ["type", "name", "desc", "min_value", "max_value", "def_value", "bit", "names"];

impl Checker<'_> {
    pub(super) fn header(&mut self, fields: List<Field>, whole: Span) -> Option<Statement> {
        let span = self.keyword(whole);
        if let Some(first) = &self.model.header {
            self.duplicate("the `grf` block is given".to_owned(), span, first.span);
            return None;
        }
        let (keyed, parameters): (Vec<Field>, Vec<Field>) =
            self.tree.fields[fields].iter().partition(|field| self.tree.name(field.key).is_some());
        let given = self.keyed(&keyed, KEYS, "a key of the `grf` block", true);
        // A key that is misspelt, or lost in a syntax error, is not also missing.
        let is_known = |field: &Field| self.tree.word(field.key).is_some_and(|word| KEYS.contains(&word));
        if !self.tree.has_gap(whole) && keyed.iter().all(is_known) {
            self.report_missing_keys(given, span);
        }
        let [grfid, name, description, url, version, min_compatible_version, grf_version] = given;
        let grfid = grfid.and_then(|field| self.grfid(field.value));
        let header = Header {
            span,
            grfid,
            name: self.string_of(name),
            description: self.string_of(description),
            url: self.string_of(url),
            version: self.dword_of(version),
            min_compatible_version: self.dword_of(min_compatible_version),
            grf_version: grf_version.and_then(|field| {
                let known = i32::from(*GRF_VERSIONS.start())..=i32::from(*GRF_VERSIONS.end());
                Some(self.constant_within(field.value, "the GRF version", known)? as u8)
            }),
            settings: self.settings(&parameters),
        };
        self.model.header = Some(header);
        Some(Statement::Header)
    }

    fn report_missing_keys(&mut self, given: [Option<Field>; KEYS.len()], span: Span) {
        for (key, _) in KEYS.into_iter().zip(given).filter(|(_, field)| field.is_none()) {
            match key {
                "url" | "grf_version" => continue,
                "version" | "min_compatible_version" => {
                    let message = format!("the `grf` block has no `{key}`, so it is 0");
                    self.out
                        .warning("missing-version", span, message)
                        .note("the game uses it to tell one release from another")
                }
                _ => self.out.error("missing", span, format!("the `grf` block needs a `{key}`")),
            };
        }
    }

    /// Sorts fields by their keys. Where a repeat is `tolerated`, the last one counts.
    fn keyed<const N: usize>(
        &mut self,
        fields: &[Field],
        keys: [&str; N],
        what: &str,
        tolerated: bool,
    ) -> [Option<Field>; N] {
        let choices: Vec<_> = keys.into_iter().zip(0..).collect();
        let mut given = [None; N];
        for &field in fields {
            self.refuse_unit(field.unit);
            let Some(index) = self.choice(field.key, what, &choices) else { continue };
            let Some(first): Option<Field> = given[index].replace(field) else { continue };
            let (span, first) = (self.tree.span(field.key), self.tree.span(first.key));
            let said = self.duplicate(format!("`{}` is given", keys[index]), span, first);
            if tolerated {
                (said.severity, said.code) = (crate::diagnostics::Severity::Warning, "repeated-key");
                said.label("only this one counts");
            }
        }
        given
    }

    fn grfid(&mut self, expr: ExprId) -> Option<(u32, Span)> {
        let located = self.plain(expr);
        let grfid = self.as_label(located);
        if let Some(symbol) = self.tree.names.get("GRFID") {
            self.names.bind_number(symbol, Rank::Constant, grfid.unwrap_or(0) as i32);
        }
        Some((grfid?, located.span))
    }

    fn string_of(&mut self, field: Option<Field>) -> Option<Located> {
        let located = self.plain(field?.value);
        self.as_string(located)
    }

    fn dword_of(&mut self, field: Option<Field>) -> Option<(u32, Span)> {
        let value = field?.value;
        Some((self.constant(value)? as u32, self.tree.span(value)))
    }

    fn settings(&mut self, blocks: &[Field]) -> Vec<Setting> {
        let mut settings: Vec<Setting> = Vec::new();
        let mut next = 0;
        for block in blocks {
            let ExprKind::Bracketed(Bracket::Parameter, number) = self.tree.exprs[block.key].kind else { continue };
            let last = i32::from(USER_PARAMETERS) - 1;
            let number = match self.tree.arguments[number].first() {
                Some(&number) => self.constant_within(number, "a parameter's number", 0..=last),
                None if next > last => {
                    let message = format!("there is room for {USER_PARAMETERS} parameters, and this is one more");
                    self.out
                        .error("limit", self.tree.span(block.key), message)
                        .note("`bool` settings can share one `param`");
                    None
                }
                None => Some(next),
            };
            let parameter = number.unwrap_or(0) as u8;
            next = number.map_or(next, |number| number + 1);
            for &field in self.tree.map(block.value) {
                let sharing = settings.iter().filter(|other| number.is_some() && other.parameter == parameter);
                let setting = self.setting(field, parameter, &sharing.collect::<Vec<_>>());
                if settings.len() == usize::from(u8::MAX) {
                    self.out.error("limit", self.tree.span(field.key), "there is room for 255 settings");
                }
                settings.extend(setting);
            }
        }
        settings
    }

    /// `sharing` are the settings that are in the same parameter already.
    fn setting(&mut self, field: Field, parameter: u8, sharing: &[&Setting]) -> Option<Setting> {
        let name = self.tree.name(field.key)?;
        let [kind, title, description, min, max, default, bit, names] =
            self.keyed(self.tree.map(field.value), SETTING_KEYS, "a key of a setting", false);
        let types = [("int", false), ("bool", true)];
        let is_bool = kind.map_or(Some(false), |kind| self.choice(kind.value, "a setting's type", &types));
        let (unfitting, other_type) =
            if is_bool == Some(true) { ([min, max], "an `int`") } else { ([bit, None], "a `bool`") };
        for field in unfitting.into_iter().flatten().filter(|_| is_bool.is_some()) {
            let message = format!("only {other_type} setting can have `{}`", self.tree.word(field.key)?);
            self.out.error("wrong-type", self.tree.span(field.key), message);
        }
        let is_bool = is_bool.unwrap_or(bit.is_some() || !sharing.is_empty());
        let mut setting = Setting {
            name,
            parameter,
            bit: is_bool.then(|| self.bit(name, bit, sharing)),
            title: self.string_of(title),
            description: self.string_of(description),
            min: self.dword_of(min),
            max: self.dword_of(max),
            default: self.dword_of(default),
            value_names: Vec::new(),
        };
        if let Some(other) = sharing.iter().find(|other| !is_bool || other.bit.is_none()) {
            let message = format!("`{}` is in parameter {parameter}, which is taken", self.spelling(name));
            self.out
                .error("duplicate", name.span, message)
                .related(other.name.span, "by this setting")
                .note("only `bool` settings can share a parameter");
        }
        if let Some((2.., span)) = setting.default.filter(|_| is_bool) {
            self.out.error("out-of-range", span, "the default of a `bool` setting must be 0 or 1");
        }
        if let Some(names) = names.filter(|names| !matches!(self.tree.exprs[names.value].kind, ExprKind::Map(_))) {
            self.out.error("wrong-type", self.tree.span(names.value), "expected `{ 0: string(NAME); ... }`");
        }
        for &entry in names.map_or(&[][..], |names| self.tree.map(names.value)) {
            let (number, text) = (self.constant(entry.key), self.string_of(Some(entry)));
            setting.value_names.extend(number.map(|number| (number as u32, self.tree.span(entry.key))).zip(text));
        }
        let rank = if is_bool { Rank::GlobalBit } else { Rank::Setting };
        self.names.bind(name.symbol, rank, Meaning::Setting { parameter, bit: setting.bit });
        Some(setting)
    }

    fn bit(&mut self, name: crate::nml::syntax::tree::Name, given: Option<Field>, sharing: &[&Setting]) -> u8 {
        let holder = |bit: u8| sharing.iter().find(|other| other.bit == Some(bit));
        let Some(given) = given else {
            return (0..32).find(|&bit| holder(bit).is_none()).unwrap_or_else(|| {
                self.out.error("limit", name.span, "all 32 bits of this parameter are taken");
                0
            });
        };
        let bit = self.constant_within(given.value, "a bit number", 0..=31).map(|bit| bit as u8);
        if let Some((bit, other)) = bit.and_then(|bit| Some((bit, holder(bit)?))) {
            self.out
                .error("duplicate", self.tree.span(given.value), format!("bit {bit} of this parameter is taken"))
                .related(other.name.span, "by this setting");
        }
        bit.unwrap_or(0)
    }
}
