//! Action 11 with its sounds, and their volumes.

use crate::grf;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::model::{Sound, SoundSource};
use crate::spec::{Departure, Feature};

const SOUND_VOLUME: u8 = 0x08;

impl Lowerer<'_> {
    pub fn sounds(&mut self) {
        let sounds = &self.model.sounds;
        if sounds.is_empty() {
            return;
        }
        self.report.at = sounds[0].span;
        let mut draft = self.out.draft(&[0x11]);
        draft.word(sounds.len() as u16);
        self.emit(draft, Skip::EITHER);
        for sound in sounds {
            self.report.at = sound.span;
            match &sound.source {
                SoundSource::File(path) => {
                    let body =
                        Body::Sound(self.out.program.sounds.push(grf::Sound { path: path.clone(), span: sound.span }));
                    self.out.actions.push(Action { body, skip: Skip::EITHER });
                }
                &SoundSource::Import { grfid, number } => {
                    let mut draft = self.out.draft(&[0xFE, 0x00]);
                    draft.dword(grfid).word(number);
                    self.emit(draft, Skip::EITHER);
                }
            }
        }
        let quieter: Vec<_> = (Sound::FIRST_ID..).zip(sounds).filter(|(_, sound)| sound.volume != 100).collect();
        if let [.., (before, _), (last, sound)] = quieter[..]
            && before + 1 != last
        {
            self.report.departures.push((Departure::LastVolume, sound.span));
        }
        for run in quieter.chunk_by(|one, next| one.0 + 1 == next.0).flat_map(|run| run.chunks(0xFF)) {
            self.report.at = run[0].1.span;
            let mut draft = self.one_property(Feature::Sounds, SOUND_VOLUME, run[0].0 as u16, run.len());
            draft.bytes.extend(run.iter().map(|(_, sound)| (u32::from(sound.volume) * 0x80 / 100) as u8));
            self.emit(draft, Skip::EITHER);
        }
    }
}
