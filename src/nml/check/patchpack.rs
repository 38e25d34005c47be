//! The names that JGR's patchpack adds to NML.
//!
//! They are looked up only after all others, so that a source which has its own use for one keeps its meaning.

use super::Checker;
use super::names::Meaning;
use crate::nml::model::{ANY_VERSION, Located, Node, Op, Token, Value};
use crate::nml::syntax::tree::{ExprId, ExprKind, Name};
use crate::source::Span;
use crate::spec::patchpack::{GENERIC_CALLBACK, Relative, TEST_BITS, test};
use crate::spec::{self, Callback, Dialect, Feature, Scope};

impl Checker<'_> {
    pub(super) fn note_dialect(&mut self, dialect: Dialect) {
        self.model.uses_patchpack |= !dialect.is_plain();
    }

    pub(super) fn patchpack_variable(&mut self, scope: Option<Scope>, name: Name) -> Option<&'static spec::Variable> {
        let row = scope?.patchpack_variables().find(|row| row.name == self.spelling(name))?;
        self.model.patchpack_names.insert(name.symbol);
        Some(row)
    }

    pub(super) fn patchpack_constant(&mut self, name: Name) -> Option<&'static spec::Constant> {
        let row = spec::patchpack_constants().iter().find(|row| row.name == self.spelling(name))?;
        self.model.patchpack_names.insert(name.symbol);
        Some(row)
    }

    pub(super) fn patchpack_function(&self, name: Name) -> Option<&'static spec::Function> {
        spec::FUNCTIONS.iter().find(|row| !row.dialect.is_plain() && row.name == self.spelling(name))
    }

    /// The rows of a key in a `graphics` block. A key that is a number in this source still stands for a cargo.
    pub(super) fn callback_rows(&mut self, feature: Feature, key: Name) -> Option<&'static [Callback]> {
        let word = self.spelling(key);
        let rows = feature.callback_in(self.model.grf_version(), word).or_else(|| feature.any_callback(word))?;
        let is_number = matches!(self.names.meaning(key.symbol), Some(Meaning::Value(Value::Int(_))));
        if is_number && feature.is_vehicle() && !rows[0].dialect.is_plain() {
            return None;
        }
        self.note_dialect(rows[0].dialect);
        Some(rows)
    }

    /// `extended_feature_test(name, least, most)`
    pub(super) fn feature_test(&mut self, given: &[Located]) -> Option<Value> {
        let name = self.as_text(given[0], "the name of an addition")?;
        let (name, mut versions) = (self.model.values.texts[name].to_owned(), ANY_VERSION);
        for (version, &given) in versions.iter_mut().zip(&given[1..]) {
            *version = self.within(given, "a version", 0..=0xFFFF)? as u16;
        }
        if name == test::MORE_GROUP_IDS {
            self.out
                .error("misplaced", given[0].span, "this test would make the patchpack misread every switch")
                .note("grfc needs no more ids than plain OpenTTD has, so leave the test out");
            return None;
        }
        if name.contains('\0') {
            self.out.error("bad-label", given[0].span, "the name of an addition cannot hold a zero byte");
            return None;
        }
        self.model.uses_patchpack = true;
        let values = &mut self.model.values;
        Some(match self.model.feature_tests.token((name, versions), false, given[0].span) {
            Token::Bit(bit) => {
                let bits = values.parameter(i32::from(TEST_BITS));
                values.binary(Op::HasBit, bits, i32::from(bit))
            }
            token => values.add(Node::Test(token.question(true))),
        })
    }

    /// A switch's scope: whether it is not the thing itself, and which vehicle it is if that is counted out.
    pub(super) fn switch_scope(&mut self, feature: Option<Feature>, expr: ExprId) -> Option<(bool, Option<Relative>)> {
        let ExprKind::Call(symbol, arguments) = self.tree.exprs[expr].kind else {
            return Some((self.choice(expr, "a scope", &[("SELF", false), ("PARENT", true)])?, None));
        };
        let (word, span) = (&self.tree.names[symbol], self.tree.span(expr));
        let Some(start) = Relative::STARTS.iter().position(|name| *name == word) else {
            self.out.error("unknown-name", span, format!("`{word}` is not a scope")).suggest(word, Relative::STARTS);
            return None;
        };
        if !feature?.is_vehicle() {
            self.out.error("wrong-feature", span, "only a vehicle's switch can look at other vehicles of its consist");
            return None;
        }
        self.check_arity(word, arguments.len(), 1..=1, span)?;
        let count = self.constant_within(self.tree.arguments[arguments][0], "the number of vehicles", 0..=0xFF)?;
        Some(match (word, count) {
            // Plain OpenTTD has these too.
            ("BACKWARD_SELF" | "FORWARD_SELF", 0) => (false, None),
            ("BACKWARD_ENGINE", 0) => (true, None),
            _ => {
                self.model.uses_patchpack = true;
                (true, Some(Relative { start: start as u8, count: Some(count as u8) }))
            }
        })
    }

    /// Checks the id of an item whose feature has only one.
    pub(super) fn only_id(&mut self, feature: Feature, id: Option<ExprId>, heading: Span) -> Option<()> {
        self.model.uses_patchpack = true;
        let (wanted, word) =
            if feature == Feature::Towns { (GENERIC_CALLBACK, "`GENERIC_CALLBACK`") } else { (0, "0") };
        if ![wanted, -1].contains(&id.map_or(Some(-1), |id| self.constant(id))?) {
            let message = format!("the id of an item of {} can only be {word}", feature.info().name);
            self.out.error("out-of-range", id.map_or(heading, |id| self.tree.span(id)), message);
            return None;
        }
        Some(())
    }
}
