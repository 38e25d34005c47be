//! What the game shows or logs while loading: its own complaints, and Actions B and E.

use super::{Loader, Stage};
use crate::game::{ENGLISH, GrfId, Level, Message, Status, plain_text};
use crate::grf::actions;
use crate::spec::{DEFAULT_LANGUAGE, Feature, LANGUAGE_IDS_SINCE};

impl Loader<'_> {
    /// Each record is heard once, though several passes come to it.
    pub(super) fn report(&mut self, level: Level, text: String) {
        if self.reported.insert((self.grf, self.record, level)) {
            self.world.messages.push(Message { grf: self.grf, record: self.record as u32, level, text });
        }
    }

    #[cold]
    pub(super) fn log(&mut self, text: impl Into<String>) {
        self.report(Level::Logged, text.into());
    }

    /// What the NewGRF has defined so far stays in the game.
    #[cold]
    pub(super) fn disable(&mut self, text: impl Into<String>) {
        if self.current().status != Status::Disabled {
            self.report(Level::Fatal, text.into());
            self.current_mut().status = Status::Disabled;
        }
    }

    pub(super) fn unknown_property(&mut self, feature: Feature, number: u8) {
        let (release, noun) = (self.world.setup.release, feature.info().noun);
        self.disable(format!("OpenTTD {release} knows no {noun} property 0x{number:02X}"));
    }

    pub(super) fn message(&mut self, message: &actions::Message) {
        let is_english = match message.language.byte() {
            languages if self.current().grf_version < LANGUAGE_IDS_SINCE => languages & 0b11 != 0,
            language => [ENGLISH, DEFAULT_LANGUAGE].contains(&language),
        };
        if !is_english || self.stage == Stage::Init && !message.early {
            return;
        }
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
            3 => self.disable(text),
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
