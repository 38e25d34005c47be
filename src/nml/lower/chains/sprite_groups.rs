//! The Action 2s that simply choose among sprite sets.

use super::sprite_sets::{Run, sprites_of};
use crate::grf::actions::encode;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::output::link::GroupId;
use crate::nml::model::{BlockId, View};
use crate::source::List;
use crate::spec::{Drawing, Feature};

/// When a line of a sprite group is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Loaded,
    Loading,
    Little,
    Lots,
    Default,
    /// The features with only one state take any name for it.
    Other,
}

impl State {
    fn named(name: &str) -> State {
        match name {
            "loaded" => State::Loaded,
            "loading" => State::Loading,
            "little" => State::Little,
            "lots" => State::Lots,
            "default" => State::Default,
            _ => State::Other,
        }
    }
}

impl Lowerer<'_> {
    /// Gives an Action 2 to each sprite set that a block names as a result.
    pub fn direct_sprite_sets(&mut self, references: List<BlockId>, feature: Feature) {
        for &block in &self.model.references[references] {
            if sprites_of(self.model, block).is_some() {
                self.direct_sprite_set(block, feature);
            }
        }
    }

    pub fn direct_sprite_set(&mut self, set: BlockId, feature: Feature) {
        if feature.info().drawing != Drawing::SpriteSets {
            let message =
                format!("{} cannot be given the sprite set `{}` directly", feature.info().name, self.block_name(set));
            self.report
                .error("wrong-feature", message)
                .note("houses, objects, road stops and tiles are drawn with a `spritelayout`");
        } else if self.out.groups.of(set, feature).is_none() {
            self.place_sets(&[set], feature);
            let group = self.only_set(feature, self.chains.sets.number(set, feature));
            self.out.groups.bind(set, feature, group);
        }
    }

    fn only_set(&mut self, feature: Feature, number: u16) -> GroupId {
        let [moving, loading] =
            [feature != Feature::Stations, feature <= Feature::Stations].map(|has| has.then_some(number));
        self.emit_set_lists(feature, moving.as_slice(), loading.as_slice())
    }

    fn emit_set_lists(&mut self, feature: Feature, first: &[u16], second: &[u16]) -> GroupId {
        let mut draft = self.out.action_2(feature);
        encode::sets(&mut draft, [first, second].map(|list| list.iter().map(|&number| number.into())));
        self.emit_group(draft)
    }

    /// Graphics that are never drawn still need a set to name. `skip` is for the Action 1, if it takes a new one.
    pub fn empty_sprite_set(&mut self, feature: Feature, skip: Skip) -> GroupId {
        if !self.chains.sets.has_any(feature) {
            let draft = Run::empty(feature).header();
            self.emit(draft, skip);
        }
        self.only_set(feature, 0)
    }

    pub fn sprite_group(&mut self, views: &[View], feature: Feature) -> Option<GroupId> {
        let names = self.names;
        let state_of = |view: &View| State::named(&names[view.name.symbol]);
        let mut states: Vec<State> = views.iter().map(state_of).collect();
        states.sort_unstable();
        let wanted = match feature {
            _ if feature.info().drawing != Drawing::SpriteSets => {
                self.report.error("wrong-feature", format!("{} cannot use a `spritegroup`", feature.info().name));
                return None;
            }
            _ if feature.is_vehicle() => {
                (states != [State::Loaded, State::Loading]).then_some("`loaded` and `loading`")
            }
            Feature::Stations => (states.last() != Some(&State::Lots)
                || states.iter().any(|state| !matches!(state, State::Little | State::Lots)))
            .then_some("`lots`, and may have `little`"),
            Feature::Canals | Feature::Cargos | Feature::Airports | Feature::RailTypes => {
                (states != [State::Default]).then_some("only `default`")
            }
            _ => None,
        };
        if let Some(wanted) = wanted {
            self.report.error("missing", format!("a sprite group for {} needs {wanted}", feature.info().name));
        }
        let sets: Vec<BlockId> = views.iter().flat_map(|view| &self.model.references[view.sets]).copied().collect();
        self.place_sets(&sets, feature);
        let [first, second] = [false, true].map(|second| {
            let views = views.iter().filter(|view| matches!(state_of(view), State::Loading | State::Lots) == second);
            views
                .flat_map(|view| &self.model.references[view.sets])
                .map(|&set| self.chains.sets.number(set, feature))
                .collect::<Vec<_>>()
        });
        // From 0x80 on, the first count would be read as another kind of action.
        if first.len() > 0x7F || second.len() > 0xFE {
            self.report.error(
                "limit",
                "a sprite group has room for 127 `loaded` or `little` sets, and 254 `loading` or `lots`",
            );
        }
        Some(self.emit_set_lists(feature, &first, &second))
    }
}
