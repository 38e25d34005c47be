//! What the game shows or logs while loading: its own complaints, and Actions B and E.

use super::{Loader, Stage};
use crate::game::{Complaint, ENGLISH, Fault, GrfId, Level, Message, Place, Status, plain_text};
use crate::grf::actions;
use crate::spec::{DEFAULT_LANGUAGE, Feature, LANGUAGE_IDS_SINCE, Version};
use std::ops::Range;

impl Loader<'_> {
    /// Each record is heard once, though several passes come to it.
    pub(super) fn report(&mut self, level: Level, text: String) {
        if self.reported.insert((self.grf, self.record, level)) {
            self.world.messages.push(Message { grf: self.grf, record: self.record as u32, level, text });
        }
    }

    /// Says which bytes of the record the next complaint is about.
    pub(super) fn at(&mut self, bytes: Range<usize>) -> &mut Self {
        self.part = bytes;
        self
    }

    pub(super) fn place(&self) -> Place {
        Place { record: self.record, bytes: self.part.clone() }
    }

    /// For a complaint that comes only once all is loaded.
    pub(super) fn back_at(&mut self, grf: GrfId, place: Place) -> &mut Self {
        (self.grf, self.record) = (grf, place.record);
        self.at(place.bytes)
    }

    fn complain(&mut self, fault: Fault, is_fatal: bool, text: String) {
        if self.complained.insert((self.grf, self.place(), fault)) {
            self.world.complaints.push(Complaint { fault, grf: self.grf, place: self.place(), is_fatal, text });
        }
    }

    /// For a fault that the game passes over in silence.
    #[cold]
    pub(super) fn notice(&mut self, fault: Fault, text: impl Into<String>) {
        self.complain(fault, false, text.into());
    }

    #[cold]
    pub(super) fn log(&mut self, fault: Fault, text: impl Into<String>) {
        let text = text.into();
        self.report(Level::Logged, text.clone());
        self.notice(fault, text);
    }

    /// A survey goes on if the rest can still be read, so that one fault does not hide the others.
    #[cold]
    pub(super) fn disable(&mut self, fault: Fault, text: impl Into<String>) {
        let text = text.into();
        if self.current().status != Status::Disabled {
            self.complain(fault, true, text.clone());
        }
        if !self.world.setup.is_survey || fault == Fault::Malformed {
            self.switch_off(text);
        }
    }

    /// Disables the NewGRF, which need be no fault of its own. What it has defined so far stays in the game.
    #[cold]
    pub(super) fn switch_off(&mut self, text: impl Into<String>) {
        if self.current().status != Status::Disabled {
            self.report(Level::Fatal, text.into());
            self.current_mut().status = Status::Disabled;
        }
    }

    /// If the game is older than `since`, the words that say so of something.
    pub(super) fn too_new(&self, since: Option<Version>, what: impl FnOnce() -> String) -> Option<String> {
        let release = self.world.setup.release;
        since.filter(|&since| since > release).map(|since| since.missed_in(release, &what()))
    }

    /// Whether this is the first use of an item that does not exist. A complaint about it must then follow.
    pub(super) fn is_newly_missed(&mut self, feature: Feature, id: u16) -> bool {
        let next = self.world.complaints.len();
        let is_new = !self.undefined.contains_key(&(self.grf, feature, id));
        self.undefined.entry((self.grf, feature, id)).or_insert(next);
        is_new
    }

    /// `what` is meant for an item that does not exist.
    pub(super) fn miss_item(&mut self, feature: Feature, id: u16, what: &str) {
        if self.is_newly_missed(feature, id) {
            let noun = feature.info().noun;
            self.log(Fault::UndefinedItem, format!("{noun} {id} is not defined here, so the game drops {what}"));
        }
    }

    pub(super) fn message(&mut self, message: &actions::Message) {
        let is_english = match message.language.byte() {
            languages if self.current().grf_version < LANGUAGE_IDS_SINCE => languages & 0b11 != 0,
            language => [ENGLISH, DEFAULT_LANGUAGE].contains(&language),
        };
        if !is_english || self.stage == Stage::Init && !message.early {
            return;
        }
        message.text.into_iter().chain(message.data).for_each(|text| self.check_text(text));
        let file = self.files[self.grf.index()].name.to_owned();
        let data = message.data.map_or(String::new(), |data| plain_text(data.bytes));
        let numbers = message.parameters.iter().map(|number| self.current().parameter(number.value) as i32);
        let numbers: Vec<i32> = numbers.collect();
        let text = match (message.text, message.kind.value) {
            (Some(text), _) => self.world.message_text(text.bytes, [file, data], &numbers),
            (_, 0) => format!("it needs TTDPatch {data}"),
            (_, 1) => format!("it is made for the {data} version of the original game"),
            (_, 2) => format!("it needs {data}"),
            (_, 3) => format!("its parameter {data} cannot be {}", numbers.first().unwrap_or(&0)),
            (_, 4) => format!("it must come before {data} in the list"),
            (_, 5) => format!("it must come after {data} in the list"),
            (_, 6) => format!("it needs OpenTTD {data} or later"),
            _ => "it gives no reason".to_owned(),
        };
        match message.severity.value {
            0 => self.report(Level::Notice, text),
            1 => self.report(Level::Warning, text),
            3 => self.switch_off(text),
            _ => self.report(Level::Error, text),
        }
    }

    pub(super) fn deactivate(&mut self, grfid: u32) {
        let is_other = |&other: &GrfId| other != self.grf && self.world.grfs[other].status != Status::Disabled;
        if let Some(other) = self.world.grf_with_id(grfid).filter(is_other) {
            self.world.grfs[other].status = Status::Disabled;
            let text = format!("{} deactivates it", self.files[self.grf.index()].name);
            self.world.messages.push(Message { grf: other, record: 0, level: Level::Fatal, text });
        }
    }
}
