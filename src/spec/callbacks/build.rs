//! Short ways to write a callback's row.

use crate::spec::{
    Answer, Callback, Departure, Family, HouseTile, Kept, Purchase, Results, Role, Rounds, Sort, Stage, Version,
};

type Text = &'static str;

pub const DEFAULT: Callback =
    row("default", Role::Default, Answer::Graphics, "The graphics, and the answer to whatever has no entry.");
pub const PURCHASE: Callback = slot("purchase", 0xFF, "As default, but before it is built.").asked(&[Stage::Menu]);

pub const fn row(name: Text, role: Role, answer: Answer, help: Text) -> Callback {
    Callback {
        name,
        role,
        mask_bit: None,
        purchase: Purchase::Never,
        tile: None,
        answer,
        sort: None,
        results: Results::ANY,
        kept: Kept::No,
        rounds: None,
        stages: None,
        since: None,
        departure: None,
        help,
    }
}

pub const fn slot(name: Text, slot: u8, help: Text) -> Callback {
    row(name, Role::Slot(slot), Answer::Graphics, help)
}

pub const fn number(name: Text, callback: u16, help: Text) -> Callback {
    row(name, Role::Callback(callback), Answer::Number, help)
}

pub const fn text(name: Text, callback: u16, help: Text) -> Callback {
    row(name, Role::Callback(callback), Answer::Text, help).giving(Results::TEXT)
}

pub const fn property(name: Text, property: u8, help: Text) -> Callback {
    row(name, Role::Property(property), Answer::Number, help)
}

impl Callback {
    pub(super) const fn holding(self, sort: Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    pub(super) const fn one_of(self, family: Family) -> Self {
        self.holding(Sort::One(family))
    }

    pub(super) const fn bits_of(self, family: Family) -> Self {
        self.holding(Sort::Mask(family))
    }

    pub(super) const fn answered_by(self, answer: Answer) -> Self {
        Self { answer, ..self }
    }

    pub(super) const fn giving(self, results: Results) -> Self {
        Self { results, ..self }
    }

    pub(super) const fn kept(self, kept: Kept) -> Self {
        Self { kept, ..self }
    }

    pub(super) const fn rounds(self, last: Option<u16>, variables: &'static [u8], most: u32) -> Self {
        Self { rounds: Some(Rounds { last, variables, most }), ..self }
    }

    pub(super) const fn asked(self, stages: &'static [Stage]) -> Self {
        Self { stages: Some(stages), ..self }
    }

    pub(super) const fn bit(self, bit: u8) -> Self {
        Self { mask_bit: Some(bit), ..self }
    }

    pub(super) const fn purchase(self, purchase: Purchase) -> Self {
        Self { purchase, ..self }
    }

    pub(super) const fn tile(self, tile: HouseTile) -> Self {
        Self { tile: Some(tile), ..self }
    }

    pub(super) const fn departing(self, departure: Departure) -> Self {
        Self { departure: Some(departure), ..self }
    }

    pub(super) const fn since(self, major: u8, minor: u8) -> Self {
        Self { since: Some(Version(major, minor)), ..self }
    }
}
