//! The languages of texts in the oldest GRF versions, which have a bit for each in place of an id.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Body;
use crate::nml::lower::strings::GENERIC;
use crate::spec::{DEFAULT_LANGUAGE, LANGUAGE_IDS_SINCE, LANGUAGES_WITH_BITS};

impl Lowerer<'_> {
    /// The default language has all bits already. A language without a bit gets none, and so is never shown.
    pub fn number_old_languages(&mut self) {
        if self.model.grf_version() >= LANGUAGE_IDS_SINCE {
            return;
        }
        for action in &self.out.actions {
            if let Body::Bytes(bytes) = action.body
                && let [0x04 | 0x0B, _, language, ..] = &mut self.out.program.bytes[bytes]
                && let id @ ..DEFAULT_LANGUAGE = *language & !GENERIC
            {
                *language = *language & GENERIC | if id < LANGUAGES_WITH_BITS { 1 << id } else { 0 };
            }
        }
    }
}
