//! How much of each scarce thing a NewGRF uses.

use super::Lowerer;
use super::loading::labels::LABELS;
use super::output::link::{IDS, Peaks};
use super::strings::{range_name, room};
use crate::nml::model::{Sound, USER_PARAMETERS};
use crate::source::Span;
use crate::spec::{Feature, StringRange, Table};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug)]
pub struct Usage {
    pub what: String,
    pub used: usize,
    pub room: usize,
    /// Where the most are needed at once, for what is taken and given back.
    pub peak: Span,
}

#[derive(Clone, Copy, Default)]
pub struct Peak {
    pub count: usize,
    pub at: Span,
}

impl Peak {
    pub fn reach(&mut self, count: usize, at: Span) {
        if count > self.count {
            *self = Peak { count, at };
        }
    }
}

impl Lowerer<'_> {
    pub fn usage(&self, peaks: Peaks) -> Vec<Usage> {
        let mut all = Vec::new();
        let mut add = |what: &str, Peak { count, at }, room| {
            all.extend((count > 0).then(|| Usage { what: what.to_owned(), used: count, room, peak: at }));
        };
        let total = |count| Peak { count, at: Span::NONE };
        let items = self.model.items.iter();
        let ids: FxHashSet<_> = items
            .flat_map(|item| (0..item.tiles().len()).map(|tile| (item.feature, usize::from(item.id) + tile)))
            .collect();
        for (feature, range) in Feature::ALL.into_iter().filter_map(|feature| Some((feature, feature.info().ids?))) {
            let used = ids.iter().filter(|(user, _)| *user == feature).count();
            add(&format!("{} ids", feature.info().noun), total(used), usize::from(range.last - range.first_free) + 1);
        }
        add("town name blocks", total(self.towns.count()), super::statements::town_names::IDS);
        add("jump labels", self.labels.peak, LABELS);
        add("switch ids at once", peaks.ids, IDS);
        add("switch registers at once", peaks.registers, peaks.register_room);
        add("named and temporary parameters at once", self.parameters.peak, self.parameters.room());
        let settings = self.model.header.iter().flat_map(|header| &header.settings);
        add(
            "setting parameters",
            total(settings.map(|setting| usize::from(setting.parameter) + 1).max().unwrap_or(0)),
            USER_PARAMETERS.into(),
        );
        for (table, own) in Table::ALL.into_iter().zip(&self.model.tables) {
            let used = own.as_ref().map_or(0, |own| own.entries.len());
            add(&format!("{} entries", table.info().keyword), total(used), table.info().capacity as usize);
        }
        for range in [StringRange::Callback, StringRange::Persistent] {
            add(range_name(range), total(self.strings.count(range)), room(range));
        }
        let too_new = self.plan.far_texts.too_new;
        add("strings that only OpenTTD 15 can show", total(too_new), room(StringRange::Persistent));
        // An animation callback has seven bits for a sound.
        add("sounds that an animation can play", total(self.model.sounds.len()), 0x80 - Sound::FIRST_ID);
        all
    }
}
