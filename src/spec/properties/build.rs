//! Short ways to write a property's row.

use crate::spec::{
    Aspect, Dialect, Encoding, Family, Layout, Notation, Property, Quantity, Sort, Spread, StringRange, Table,
};

pub const BYTE_LIST: Layout = Layout::List { count: &Layout::Byte, element: &Layout::Byte };
pub const LONG_BYTE_LIST: Layout = Layout::List { count: &Layout::Extended, element: &Layout::Byte };
pub const LABEL_LIST: Layout = Layout::List { count: &Layout::Byte, element: &Layout::Label };

type Text = &'static str;

pub const fn row(name: Text, number: u8, layout: Layout, encoding: Encoding, help: Text) -> Property {
    Property {
        name,
        number: Some(number),
        layout,
        encoding,
        quantity: None,
        scale: (1, 1),
        internal_speed: None,
        range: None,
        sort: None,
        aspect: None,
        notation: Notation::Plain,
        spread: Spread::Same,
        first: false,
        required: false,
        expected: false,
        filled_by_game: false,
        overwrites: None,
        replaced_by: None,
        since: None,
        dialect: Dialect::Plain,
        needs: None,
        help,
    }
}

/// A property that NML has no name for, or writes by itself.
pub const fn nfo(name: Text, number: u8, layout: Layout, help: Text) -> Property {
    row(name, number, layout, Encoding::NfoOnly, help)
}

pub const fn callback_mask(number: u8, layout: Layout) -> Property {
    nfo("callback_mask", number, layout, "The callbacks that the game is to run, a bit for each.")
        .is(Aspect::CallbackMask(0))
        .shown(Notation::Mask)
}

pub const fn callback_mask_high(number: u8) -> Property {
    nfo("callback_mask_high", number, Layout::Byte, "Bits 8 to 15 of the callback mask.")
        .is(Aspect::CallbackMask(8))
        .shown(Notation::Mask)
}

pub const fn byte(name: Text, number: u8, help: Text) -> Property {
    row(name, number, Layout::Byte, Encoding::Number, help)
}

pub const fn word(name: Text, number: u8, help: Text) -> Property {
    row(name, number, Layout::Word, Encoding::Number, help)
}

pub const fn dword(name: Text, number: u8, help: Text) -> Property {
    row(name, number, Layout::Dword, Encoding::Number, help)
}

pub const fn label(name: Text, number: u8, help: Text) -> Property {
    row(name, number, Layout::Label, Encoding::Label, help)
}

pub const fn labels(name: Text, number: u8, help: Text) -> Property {
    row(name, number, LABEL_LIST, Encoding::Labels, help)
}

pub const fn string(name: Text, number: u8, help: Text) -> Property {
    row(name, number, Layout::Word, Encoding::String(StringRange::Persistent), help).one_of(Family::String)
}

pub const fn array(name: Text, number: u8, help: Text) -> Property {
    row(name, number, BYTE_LIST, Encoding::Array, help)
}

pub const fn item_name(help: Text) -> Property {
    Property { number: None, ..row("name", 0, Layout::Text, Encoding::ItemName, help) }
}

pub const fn badges(number: u8) -> Property {
    let layout = Layout::List { count: &Layout::Word, element: &Layout::Word };
    row("badges", number, layout, Encoding::Badges, "The badges it carries, as labels from the badge table.")
        .is(Aspect::Badges)
        .since(15, 0)
}

pub const fn accepted_cargos(number: u8) -> Property {
    let layout = Layout::List { count: &Layout::Byte, element: &Layout::Bytes(2) };
    let help = "Up to 16 pairs of a cargo and how many eighths of acceptance the tile adds.";
    row("accepted_cargos", number, layout, Encoding::Acceptance, help).shown(Notation::Acceptance).since(1, 9)
}

pub const fn introduction_date(number: u8) -> Property {
    dword("introduction_date", number, "The day from which it can be built, as date(year, month, day).")
        .is(Aspect::Introduction)
        .holding(Sort::Date)
        .shown(Notation::Date)
}

pub const fn animation_info(number: u8) -> Property {
    let encoding = Encoding::Animation { loop_bit: 8, max_frames: 253 };
    row("animation_info", number, Layout::Word, encoding, "Whether the animation loops, and how many frames it has.")
}

pub const fn animation_speed(number: u8) -> Property {
    byte("animation_speed", number, "Each frame lasts 2 to the power of this many ticks.").range(0, 16)
}

pub const fn animation_triggers(number: u8, layout: Layout, family: Family) -> Property {
    let help = "The events that run the anim_control callback, as a bitmask of ANIM_TRIGGER_ constants.";
    row("animation_triggers", number, layout, Encoding::Number, help).bits_of(family).is(Aspect::AnimationTriggers)
}

impl Property {
    pub(super) const fn is(self, aspect: Aspect) -> Self {
        Self { aspect: Some(aspect), ..self }
    }

    pub(super) const fn shown(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Its numbers are indices of the cargo table.
    pub(super) const fn cargos(self) -> Self {
        self.shown(Notation::Index(Table::Cargo))
    }

    pub(super) const fn encoded(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    pub(super) const fn named(self) -> Self {
        self.shown(Notation::Named)
    }

    pub(super) const fn scaled(self, multiplier: u32, divisor: u32) -> Self {
        Self { scale: (multiplier, divisor), ..self }
    }

    pub(super) const fn power(self) -> Self {
        Self { quantity: Some(Quantity::Power), ..self }
    }

    pub(super) const fn weight(self) -> Self {
        Self { quantity: Some(Quantity::Weight), ..self }
    }

    const fn speed(self, scale: (u32, u32), internal: (u32, u32)) -> Self {
        Self { quantity: Some(Quantity::Speed), scale, internal_speed: Some(internal), ..self }
    }

    /// In 1.6ths of a mile an hour.
    pub(super) const fn rail_speed(self) -> Self {
        self.speed((5000, 1397), (1, 1))
    }

    /// In 3.2ths of a mile an hour.
    pub(super) const fn road_or_water_speed(self) -> Self {
        self.speed((10000, 1397), (1, 2))
    }

    /// In steps of 8 miles an hour.
    pub(super) const fn air_speed(self) -> Self {
        self.speed((701, 2507), (128, 10))
    }

    pub(super) const fn spread(self, spread: Spread) -> Self {
        Self { spread, ..self }
    }

    pub(super) const fn north_only(self) -> Self {
        self.spread(Spread::Fixed(0))
    }

    pub(super) const fn first(self) -> Self {
        Self { first: true, ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(super) const fn replaced_by(self, name: Text) -> Self {
        Self { replaced_by: Some(name), ..self }
    }

    pub(super) const fn overwriting(self, number: u8) -> Self {
        Self { overwrites: Some(number), ..self }
    }

    pub(super) const fn expected(self) -> Self {
        Self { expected: true, ..self }
    }

    pub(super) const fn filled_by_game(self) -> Self {
        Self { filled_by_game: true, ..self }
    }

    pub(super) const fn range(self, least: i64, most: i64) -> Self {
        Self { range: Some((least, most)), ..self }
    }
}
