//! What the checks can find: the code of each, and what nforenum calls it.

use crate::diagnostics::Severity;
use crate::nfo::commands::Urgency::{self, Error, Fatal, Warning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub code: &'static str,
    /// It is an error if the game refuses the file for it.
    pub severity: Severity,
    /// The number and the urgency of nforenum's message, if it has one for this.
    pub old: Option<(u16, Urgency)>,
}

const fn error(code: &'static str) -> Kind {
    Kind { code, severity: Severity::Error, old: None }
}

const fn warning(code: &'static str) -> Kind {
    Kind { code, severity: Severity::Warning, old: None }
}

impl Kind {
    pub(super) const fn was(self, number: u16, urgency: Urgency) -> Kind {
        Kind { old: Some((number, urgency)), ..self }
    }

    /// A skip may keep the game from ever coming across the fault.
    pub(super) const fn unless_skipped(self, is_skippable: bool) -> Kind {
        if is_skippable { Kind { severity: Severity::Warning, ..self } } else { self }
    }
}

pub const DAMAGED_FILE: Kind = error("damaged-file");
pub const TRUNCATED: Kind = error("truncated-action").was(42, Fatal);
pub const UNKNOWN_PROPERTY: Kind = error("unknown-property").was(47, Fatal);
pub const STRAY_SPRITE: Kind = error("stray-sprite").was(51, Error);
pub const MISSING_SPRITES: Kind = error("sprite-count").was(49, Error);
pub const MISSING: Kind = error("missing");
pub const DUPLICATE: Kind = error("duplicate");
pub const GRF_VERSION: Kind = error("grf-version").was(69, Error);
pub const OUT_OF_RANGE: Kind = error("out-of-range");
pub const UNDEFINED_NAMES: Kind = error("unknown-name").was(62, Error);

pub const SURPLUS_BYTES: Kind = warning("surplus-bytes").was(99, Warning(2));
pub const WRONG_COUNT: Kind = warning("wrong-count");
pub const EMPTY_ACTION: Kind = warning("empty-action");
pub const UNKNOWN_NUMBER: Kind = warning("unknown-number");
pub const UNKNOWN_VARIABLE: Kind = warning("unknown-variable").was(86, Warning(1));
pub const UNKNOWN_CALLBACK: Kind = warning("unknown-callback").was(164, Warning(1));
pub const UNDEFINED_ID: Kind = warning("undefined-id");
pub const UNUSED_ID: Kind = warning("unused-id");
pub const MIXED_FEATURES: Kind = warning("mixed-features").was(189, Warning(1));
pub const ACTION_ORDER: Kind = warning("action-order");
pub const UNTERMINATED: Kind = warning("unterminated-string").was(149, Warning(1));
pub const FAULTY_STRING: Kind = warning("faulty-string");
pub const STRAY_PATCH: Kind = warning("stray-patch");
pub const WILD_JUMP: Kind = warning("wild-jump");
pub const FAULTY_INFO: Kind = warning("faulty-info");

// These are rules for NML too.
pub const REVERSED_RANGE: Kind = warning("reversed-range").was(98, Warning(1));
pub const UNREACHABLE_RANGE: Kind = warning("unreachable-range").was(98, Warning(1));
pub const ZERO_DIVISOR: Kind = warning("zero-divisor").was(171, Error);
pub const REPEATED_PROPERTY: Kind = warning("repeated-property").was(109, Warning(2));
pub const PROPERTY_ORDER: Kind = warning("property-order").was(200, Error);
pub const ID_BEYOND_LIMIT: Kind = warning("id-beyond-limit").was(141, Error);
pub const RESERVED_GRFID: Kind = warning("reserved-grfid").was(101, Warning(1));
pub const IMPROBABLE_NAME: Kind = warning("improbable-town-name").was(131, Warning(1));
pub const SURPLUS_SPRITES: Kind = warning("surplus-sprites");
pub const SETTING_LIMITS: Kind = warning("setting-limits");
pub const COMPATIBLE_VERSION: Kind = warning("compatible-version");
