//! The mapped properties of a `property` block, in Action 0s that other games skip.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::output::draft::Draft;
use crate::nml::model::{Item, Located, Op, PropertyValue, Token, Value};
use crate::spec::patchpack::test;
use crate::spec::{Encoding, Layout, StringRange};

/// Each value that is computed while loading holds a parameter until its action is over. Styles and station names
/// can be any number, so a longer list of such values is cut into several actions.
const MOST_COMPUTED: usize = 32;

impl Lowerer<'_> {
    pub fn mapped_properties(&mut self, item: Item, all: &[PropertyValue]) {
        let mapped: Vec<&PropertyValue> = all.iter().filter(|value| !value.rows[0].dialect.is_plain()).collect();
        let runs = mapped.chunk_by(|one, next| one.rows[0].needs == next.rows[0].needs);
        let room = |run: &[&PropertyValue]| match run.iter().filter(|it| self.is_computed(it.value.value)).count() {
            0..=MOST_COMPUTED => u8::MAX.into(),
            _ => MOST_COMPUTED,
        };
        for run in runs.flat_map(|run| run.chunks(room(run))).collect::<Vec<_>>() {
            let start = self.out.actions.len();
            self.with_temporaries(|lowerer| lowerer.mapped_run(item, run));
            let needs =
                run[0].rows[0].needs.map(|(name, least)| self.mappings.test(name, [least, u16::MAX], run[0].key));
            let is_mapped_feature = item.feature.info().dialect.mapped_name().is_some();
            let feature = is_mapped_feature.then(|| Token::of_mechanism(test::FEATURE_MAPPING));
            for token in [needs, Some(Token::of_mechanism(test::PROPERTY_MAPPING)), feature].into_iter().flatten() {
                self.guard_since(start, token.question(false));
            }
        }
    }

    fn is_computed(&self, value: Value) -> bool {
        let parts = self.values.array(value).unwrap_or(std::slice::from_ref(&value));
        parts.iter().any(|&part| part.int().is_none() && self.values.is_load_time(part))
    }

    fn mapped_run(&mut self, item: Item, run: &[&PropertyValue]) {
        let mut draft = self.out.action_0(item.feature, run.len() as u8, 1, item.id);
        for property in run {
            self.report.at = property.value.span;
            self.mapped_property(&mut draft, item, property);
        }
        self.report.at = run[0].key;
        self.emit(draft, Skip::BY_9);
    }

    fn mapped_property(&mut self, draft: &mut Draft, item: Item, property: &PropertyValue) -> Option<()> {
        let (row, mut given) = (&property.rows[0], property.value);
        if row.encoding == Encoding::FlaggedString {
            given.value = self.flagged_string(item, given)?;
        }
        let number = self.mappings.property(item.feature, row.dialect.mapped_name()?, property.key);
        let length = match row.layout {
            Layout::Byte => 1,
            Layout::Word => 2,
            Layout::Bytes(count) => count as u8,
            _ => 4,
        };
        self.property(draft.place(property.key), &[number, length], row, item, given)
    }

    /// `[string, flags]` as one number.
    fn flagged_string(&mut self, item: Item, given: Located) -> Option<Value> {
        let &[string, flags] = self.values.array(given.value).unwrap_or_default() else {
            return self.report.refuse("wrong-type", "expected `[string(NAME), flags]`");
        };
        let id = self.string_id(item.feature, StringRange::Persistent, string);
        let flags = self.encoder().whole_within(flags, "the flags", 0..=0xFFFF)?;
        Some(self.values.chain(flags, [(Op::ShiftLeft, 16), (Op::Or, id.into())]))
    }
}
