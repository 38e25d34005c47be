//! `random_switch`: a table of outcomes that some random bits index.
//!
//! The choice of bits and the sharing of spare entries follow nmlc's decisions, because the checksum depends on them.

use super::computation::{INPUT_REGISTER, Need};
use super::outcomes::Target;
use super::terms::Subject;
use crate::grf::actions::{Random, encode};
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::link::{GroupId, LinkKind};
use crate::nml::lower::report::Report;
use crate::nml::model::{BlockId, Op, RandomSwitch, Value};
use crate::spec::RandomScope;

/// The table's length is a power of two in one byte.
const MAX_ENTRIES: u32 = 0x80;

/// The random bits that a switch looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bits {
    first: u8,
    entries: u32,
}

impl Bits {
    fn mask(self) -> u64 {
        u64::from(self.entries - 1) << self.first
    }
}

/// The bits of each random switch that has been written.
#[derive(Default)]
pub struct RandomBits(rustc_hash::FxHashMap<BlockId, Bits>);

impl RandomBits {
    fn choose(&self, random: &RandomSwitch, scope: &RandomScope, entries: u32, report: &mut Report) -> Option<Bits> {
        // Switches that are not written have no bits to share or to avoid.
        let written = |others: &[(BlockId, _)]| -> Vec<_> {
            others.iter().filter_map(|&(other, span)| Some((*self.0.get(&other)?, span))).collect()
        };
        let (dependent, independent) = (written(&random.dependent), written(&random.independent));
        let available = ((1u64 << scope.bits) - 1) << scope.first_bit;
        let allowed = independent.iter().fold(available, |allowed, (other, _)| allowed & !other.mask());
        let fits = |bits: &Bits| bits.mask() & !allowed == 0;
        let (span, message) = match dependent.first() {
            None => {
                match (scope.first_bit..scope.first_bit + scope.bits).map(|first| Bits { first, entries }).find(fits) {
                    None => (report.at, "too few random bits are left to be independent of all these switches"),
                    found => return found,
                }
            }
            Some(&(shared, span)) => match dependent.iter().find(|(other, _)| *other != shared) {
                Some(&(_, span)) => (span, "this switch uses other random bits than the one named before it"),
                None if entries > shared.entries => (span, "this switch uses fewer random bits than are needed here"),
                None if !fits(&shared) => (span, "this switch uses random bits that are ruled out here"),
                None => return Some(shared),
            },
        };
        report.diagnostics.error("random-bits", span, message);
        None
    }
}

impl Lowerer<'_> {
    pub fn random_switch(&mut self, id: BlockId, random: &RandomSwitch) -> Option<GroupId> {
        let feature = random.feature;
        self.direct_sprite_sets(self.model.blocks[id].references, feature);
        let scope = self.random_scope(random)?;
        let total: u64 = random.choices.iter().map(|&(weight, _)| u64::from(weight)).sum();
        let most = MAX_ENTRIES.min(1 << scope.bits);
        if total > most.into() {
            self.report.error("limit", format!("the probabilities may add up to {most}, but these make {total}"));
            return None;
        }
        let bits =
            self.chains.random_bits.choose(random, scope, (total as u32).next_power_of_two(), &mut self.report)?;
        self.chains.random_bits.0.insert(id, bits);

        // A small constant count fits in the action; 0 means that it is in a register.
        let near = random.count.and_then(|count| count.value.int()).filter(|count| (1..=15).contains(count));
        let mut draft = self.out.action_2(feature);
        let subject = Subject { feature, of_parent: scope.of_parent, relative: None };
        let mut targets = std::mem::take(&mut self.chains.lists.targets);
        targets.clear();
        for (&(_, choice), share) in random.choices.iter().zip(shares(random, bits.entries)) {
            let target = self.outcome(&mut draft, subject, Target::Value(choice));
            targets.extend(std::iter::repeat_n(target, share as usize));
        }
        let typed = Random {
            kind: scope.kind.into(),
            counting: scope.counting.map(|from| (from | near.unwrap_or(0) as u8).into()),
            // The author's number has this flag in it.
            triggers: random.triggers.into(),
            needs_all_triggers: false,
            first_bit: bits.first.into(),
            count: bits.entries.into(),
            targets,
        };
        encode::random(&mut draft, &typed);
        self.chains.lists.targets = typed.targets;
        let table = self.emit_group(draft);

        let Some(count) = random.count.filter(|_| near.is_none()) else { return Some(table) };
        self.report.at = count.span;
        let mut preparation = self.preparation(feature);
        let stored: Value = self.values.unfolded(Op::StoreTemp, count.value, INPUT_REGISTER);
        self.compute_all(&mut preparation, stored, Need::Nothing);
        Some(self.emit_leading_to(preparation, table, LinkKind::Jump))
    }

    fn random_scope(&mut self, random: &RandomSwitch) -> Option<&'static RandomScope> {
        let (name, info) = (&self.names[random.scope_name.symbol], random.feature.info());
        let message = match random.scope {
            None => format!("{} has no random bits for `{name}`", info.name),
            Some(scope) if scope.counting.is_some() && random.count.is_none() => {
                format!("`{name}` needs a count, as in `{name}(1)`")
            }
            Some(scope) if scope.counting.is_none() && random.count.is_some() => format!("`{name}` takes no count"),
            Some(scope) if random.triggers != 0 && !scope.has_triggers => {
                format!("`{name}` of {} has no triggers", info.name)
            }
            scope => return scope,
        };
        let error = self.report.diagnostics.error("wrong-feature", random.scope_name.span, message);
        if random.scope.is_none() {
            error.suggest(name, info.random_scopes.iter().map(|scope| scope.name));
        }
        None
    }
}

/// How many entries each choice gets. The spare ones go, one by one, to the choice that they distort least.
fn shares(random: &RandomSwitch, entries: u32) -> Vec<u32> {
    let weights: Vec<u32> = random.choices.iter().map(|&(weight, _)| weight).collect();
    let mut shares = weights.clone();
    for _ in weights.iter().sum::<u32>()..entries {
        let is_better =
            |one: usize, other: usize| weights[one] * (shares[other] + 1) > weights[other] * (shares[one] + 1);
        let best = (1..shares.len()).fold(0, |best, next| if is_better(next, best) { next } else { best });
        shares[best] += 1;
    }
    shares
}
