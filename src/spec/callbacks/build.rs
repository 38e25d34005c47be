//! Short ways to write a callback's row.

use crate::spec::{
    Answer, Callback, Departure, Dialect, HouseTile, Input, Kept, Purchase, Results, Role, Rounds, Sort, Stage,
};

type Text = &'static str;

pub const RANDOM: Text = "random bits";
pub const RANDOM_IF_FLAGGED: Text = "random bits if it has the flag for random animation, and else 0";
pub const YES_OR_NO: Text = "1 for yes and 0 for no";
pub const FRAME: Text = "a frame's number, or a constant; bits 8 to 14 can name a sound to play";
pub const FRAME_TIME: Text = "0 to 16, for 2 to that power in ticks; a day has 74 ticks";
pub const EIGHTHS: Text = "three amounts in eighths, in bits 0 to 3, 4 to 7 and 8 to 11";
pub const THREE_CARGOS: Text = "three cargos of the cargotable, in bits 0 to 4, 5 to 9 and 10 to 14";

pub const DEFAULT: Callback =
    row("default", Role::Default, Answer::Graphics, "The graphics, and the answer to whatever has no entry.");
pub const PURCHASE: Callback =
    slot("purchase", crate::spec::PURCHASE_SLOT, "As default, but before it is built.").asked(&[Stage::Menu]);

pub const fn row(name: Text, role: Role, answer: Answer, help: Text) -> Callback {
    Callback {
        name,
        role,
        mask_bit: None,
        purchase: Purchase::Never,
        tile: None,
        answer,
        sort: None,
        unit: None,
        inputs: [None; 2],
        results: Results::ANY,
        kept: Kept::No,
        rounds: None,
        stages: None,
        since: None,
        departure: None,
        dialect: Dialect::Plain,
        enabled_by: None,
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
    row(name, Role::Property(property), Answer::Number, help).first("the number of the property")
}

impl Callback {
    pub(super) const fn unit(self, unit: Text) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// What `extra_callback_info1` holds.
    pub(super) const fn first(self, help: Text) -> Self {
        self.input(0, help, None)
    }

    /// What `extra_callback_info2` holds.
    pub(super) const fn second(self, help: Text) -> Self {
        self.input(1, help, None)
    }

    pub(super) const fn first_of(self, sort: Sort, help: Text) -> Self {
        self.input(0, help, Some(sort))
    }

    pub(super) const fn second_of(self, sort: Sort, help: Text) -> Self {
        self.input(1, help, Some(sort))
    }

    const fn input(mut self, index: usize, help: Text, sort: Option<Sort>) -> Self {
        self.inputs[index] = Some(Input { help, sort });
        self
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
}
