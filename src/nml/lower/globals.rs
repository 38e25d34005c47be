//! The statements that act on the game as a whole: mostly Action 0 of feature 8.

use super::Lowerer;
use super::draft::{Action, Body, Draft, Skip};
use crate::nml::model::{DAYS_IN_MONTH, Located, Message, Op, Snowline, Sound, SoundSource, Test, Value};
use crate::source::Span;
use crate::spec::{DEFAULT_LANGUAGE, Departure, Feature, Table};
use crate::{grf, lang};

const BASE_COST: u8 = 0x08;
const SNOW_LINE: u8 = 0x10;
const ENGINE_OVERRIDE: u8 = 0x11;
const SOUND_VOLUME: u8 = 0x08;
const DAYS: usize = 365;

impl Lowerer<'_> {
    fn one_property(&mut self, feature: Feature, property: u8, first_id: u16, ids: usize) -> Draft {
        let ids = self.count(ids, "entries");
        let mut draft = self.action_0(feature, 1, ids, first_id);
        draft.byte(property);
        draft
    }

    pub(super) fn table(&mut self, table: Table) {
        let Some(own) = &self.model.tables[table as usize] else { return };
        self.at = own.span;
        // Only a badge table can be given in parts.
        let size = if table == Table::Badge { 250 } else { usize::MAX };
        for (index, entries) in own.entries.chunks(size).enumerate() {
            let mut draft =
                self.one_property(Feature::Globals, table.info().property, (index * size) as u16, entries.len());
            for entry in entries {
                draft.place(entry.span);
                match entry.labels[..] {
                    [] => draft.text(&lang::ascii_literal(&entry.name).unwrap_or_default()),
                    [label] => draft.dword(label),
                    [ref preferred @ .., last] => draft.patch(self.first_existing(table, preferred, last), 4).dword(0),
                };
            }
            self.emit(draft, Skip::EITHER);
        }
    }

    fn first_existing(&mut self, table: Table, preferred: &[u32], last: u32) -> u8 {
        let parameter = self.temporary((last as i32).into());
        let condition = table.info().missing_test.unwrap_or_default();
        for &label in preferred.iter().rev() {
            self.skip(9, Test { variable: 0, condition, size: 4, operand: label, mask: 0, positive: false }, 1);
            let mut draft = self.draft(&[0x0D, parameter, 0x00, 0xFF, 0xFF]);
            draft.dword(label);
            self.emit(draft, Skip::BY_9);
        }
        parameter
    }

    /// A value's parameter, shared with equal values.
    fn shared_temporary(&mut self, known: &mut Vec<(Value, u8)>, value: Value) -> u8 {
        known
            .iter()
            .find(|&&(other, _)| self.values.same(other, value))
            .map(|&(_, parameter)| parameter)
            .unwrap_or_else(|| {
                let parameter = self.temporary(value);
                known.push((value, parameter));
                parameter
            })
    }

    pub(super) fn base_costs(&mut self, costs: &[(Located, Located)]) {
        let mut known = Vec::new();
        let follows = |one: &(Located, _), next: &(Located, _)| {
            one.0.value.int().is_some_and(|number| next.0.value == Value::Int(number + 1))
        };
        for run in costs.chunk_by(follows) {
            self.at = run[0].0.span;
            let mut draft = self.draft(&[0x00, Feature::Globals.number(), 1, run.len() as u8, 0xFF]);
            self.write(&mut draft, run[0].0.value, 2);
            draft.byte(BASE_COST);
            for &(_, Located { value, span }) in run {
                self.at = span;
                draft.place(span);
                match value {
                    Value::Int(exponent) => draft.byte(exponent as u8),
                    _ => draft.patch(self.shared_temporary(&mut known, value), 1).byte(0),
                };
            }
            self.emit(draft, Skip::EITHER);
        }
    }

    /// The game's table has 32 days for each month.
    pub(super) fn snowline(&mut self, snowline: &Snowline) {
        self.at = snowline.span;
        let mut days = heights_by_day(snowline).into_iter().map(|height| self.values.settle(height));
        let mut table = Vec::new();
        for length in DAYS_IN_MONTH {
            table.extend(days.by_ref().take(length as usize));
            table.resize(table.len().next_multiple_of(32), table[table.len() - 1]);
        }
        let mut draft = self.one_property(Feature::Globals, SNOW_LINE, 0, 1);
        let mut known = Vec::new();
        let mut rest = &table[..];
        while let Some(&first) = rest.first() {
            let size = if first.int().is_none() && rest.len() >= 4 { 4 } else { 1 };
            match first {
                Value::Int(height) => draft.byte(height as u8),
                _ if size == 1 => draft.patch(self.temporary(first), 1).byte(0),
                _ => {
                    let four_days = (1..4).fold(first, |packed, day| {
                        let shifted = self.values.binary(Op::ShiftLeft, rest[day], 8 * day as i32);
                        self.values.binary(Op::Or, packed, shifted)
                    });
                    draft.patch(self.shared_temporary(&mut known, four_days), 4).dword(0)
                }
            };
            rest = &rest[size..];
        }
        self.emit(draft, Skip::EITHER);
    }

    pub(super) fn disable(&mut self, feature: Feature, first: u16, count: usize) {
        let Some(disabling) = feature.info().disabling else { return };
        for start in (0..count).step_by(0xFF) {
            let ids = (count - start).min(0xFF);
            let mut draft = self.action_0(feature, disabling.properties.len() as u8, ids as u8, first + start as u16);
            for (number, value) in disabling.properties.iter() {
                draft.byte(*number).all(&value.repeat(ids));
            }
            self.emit(draft, Skip::EITHER);
        }
    }

    pub(super) fn engine_override(&mut self, source: u32, target: u32) {
        let mut draft = self.one_property(Feature::Globals, ENGINE_OVERRIDE, 0, 1);
        draft.dword(source).dword(target);
        self.emit(draft, Skip::EITHER);
    }

    /// The last vehicle is put before the first, and then each other one before its successor.
    pub(super) fn sort(&mut self, feature: Feature, ids: &[u16]) {
        let Some(property) = feature.info().sort_property.filter(|_| ids.len() > 1) else { return };
        for (index, &id) in ids.iter().enumerate().rev() {
            let mut draft = self.one_property(feature, property, id, 1);
            draft.extended(ids[(index + 1) % ids.len()]);
            self.emit(draft, Skip::EITHER);
        }
    }

    pub(super) fn deactivate(&mut self, grfids: &[u32], span: Span) {
        self.at = span;
        let count = self.count(grfids.len(), "NewGRFs");
        let mut draft = self.draft(&[0x0E, count]);
        for &grfid in grfids.iter() {
            draft.dword(grfid);
        }
        self.emit(draft, Skip::EITHER);
    }

    /// An Action B for each language. The game shows the first that suits, so the default comes last.
    pub(super) fn message(&mut self, message: &Message) {
        self.at = message.severity.span;
        let mut start = self.draft(&[0x0B]);
        self.write(&mut start, message.severity.value, 1);
        let parameters = message.parameters.iter().map(|parameter| {
            self.at = parameter.span;
            self.in_parameter(parameter.value)
        });
        let parameters: Vec<u8> = parameters.collect();
        let parts = || [message.text].into_iter().chain(message.data);
        let mut languages = vec![DEFAULT_LANGUAGE];
        for part in parts().filter(|part| matches!(part.value, Value::Node(_))) {
            let Some(text) = self.text(part.value) else { return };
            languages.extend(text.translations.into_iter().map(|(language, _)| language));
        }
        languages.sort_unstable();
        languages.dedup();
        for language in languages {
            let mut draft = self.draft(&start.bytes);
            draft.patches.extend(&start.patches);
            draft.origin = Some(message.severity.span);
            draft
                .byte(language)
                .place(message.text.span)
                .byte(message.text.value.int().map_or(0xFF, |built_in| built_in as u8));
            for Located { value, span } in parts().filter(|part| part.value.int().is_none()) {
                self.at = span;
                let text = match value {
                    Value::Text(text) => lang::encode_literal(&self.values.texts[text]),
                    _ => {
                        self.string_call(value).map_or(Ok(Vec::new()), |call| self.languages.render_in(&call, language))
                    }
                };
                draft.place(span).text(&self.rendered(value, text).unwrap_or_default());
            }
            if message.data.is_some() {
                for (given, &number) in message.parameters.iter().zip(&parameters) {
                    draft.place(given.span).byte(number);
                }
            }
            self.emit(draft, Skip::BY_9);
        }
    }

    pub(super) fn sounds(&mut self) {
        let sounds = &self.model.sounds;
        if sounds.is_empty() {
            return;
        }
        self.at = sounds[0].span;
        let mut draft = self.draft(&[0x11]);
        draft.word(sounds.len() as u16);
        self.emit(draft, Skip::EITHER);
        for sound in sounds {
            self.at = sound.span;
            match &sound.source {
                SoundSource::File(path) => {
                    let body =
                        Body::Sound(self.program.sounds.push(grf::Sound { path: path.clone(), span: sound.span }));
                    self.actions.push(Action { body, skip: Skip::EITHER });
                }
                &SoundSource::Import { grfid, number } => {
                    let mut draft = self.draft(&[0xFE, 0x00]);
                    draft.dword(grfid).word(number);
                    self.emit(draft, Skip::EITHER);
                }
            }
        }
        let quieter: Vec<_> = (Sound::FIRST_ID..).zip(sounds).filter(|(_, sound)| sound.volume != 100).collect();
        if let [.., (before, _), (last, sound)] = quieter[..]
            && before + 1 != last
        {
            self.departures.push((Departure::LastVolume, sound.span));
        }
        for run in quieter.chunk_by(|one, next| one.0 + 1 == next.0).flat_map(|run| run.chunks(0xFF)) {
            self.at = run[0].1.span;
            let mut draft = self.one_property(Feature::Sounds, SOUND_VOLUME, run[0].0 as u16, run.len());
            draft.bytes.extend(run.iter().map(|(_, sound)| (u32::from(sound.volume) * 0x80 / 100) as u8));
            self.emit(draft, Skip::EITHER);
        }
    }
}

/// Each height holds until, or slopes towards, the next, round the end of the year.
fn heights_by_day(snowline: &Snowline) -> [Value; DAYS] {
    let given: std::collections::BTreeMap<usize, Value> =
        snowline.heights.iter().map(|&(day, height)| (day.into(), height)).collect();
    let mut heights = [Value::Invalid; DAYS];
    for ((&day, &from), (&next_day, &to)) in given.iter().zip(given.iter().cycle().skip(1)) {
        let length = (next_day + DAYS - day - 1) % DAYS + 1;
        for step in 0..length {
            heights[(day + step) % DAYS] = match (from, to) {
                (Value::Int(from), Value::Int(to)) if snowline.linear => {
                    Value::Int(from + (f64::from(to - from) / length as f64 * step as f64).round_ties_even() as i32)
                }
                _ => from,
            };
        }
    }
    heights
}
