//! All that the game can ask the items of a feature.

use crate::spec::{
    self, CHANGE_PROPERTY, Feature, PURCHASE_SLOT, Purchase, Role, Stage, callback_numbers as cb, special,
};

const LAST_CALLBACK: u16 = 0x1FF;

/// One thing that the game asks.
#[derive(Clone)]
pub struct Ask {
    feature: Feature,
    pub name: String,
    pub number: u16,
    pub role: Role,
    pub mask_bit: Option<u8>,
    pub wants_text: bool,
    /// NML has a name for it.
    pub is_named: bool,
    /// Whether any release of the game may ask it of what is built, and of what is on offer. A comparison must not miss one.
    pub can_be_asked: [bool; 2],
    /// Before GRF version 8, the game asks another callback in its place.
    pub is_since_8: bool,
}

pub fn asks(feature: Feature) -> Vec<Ask> {
    let before_8 = || feature.callbacks().filter_map(|row| feature.callback_in(7, row.name)).flatten();
    let ask = |name: String, number, role, row: Option<&spec::Callback>| Ask {
        name,
        number,
        role,
        is_named: true,
        feature,
        mask_bit: row.and_then(|row| row.mask_bit),
        wants_text: row.is_some_and(|row| row.answer == spec::Answer::Text),
        is_since_8: row.is_some_and(|row| {
            feature.callback_in(7, row.name).is_some_and(|old| old.iter().all(|old| old.role != role))
        }),
        can_be_asked: [Purchase::Only, Purchase::Never].map(|unless| {
            let rows: Vec<_> = feature.callbacks().chain(before_8()).filter(|row| row.role == role).collect();
            rows.is_empty()
                || role == Role::Default
                || feature.callback("purchase").is_none()
                || rows
                    .into_iter()
                    .any(|row| if row.is_answered_needlessly() { Purchase::Only } else { row.purchase } != unless)
        }),
    };
    let mut all = vec![ask("default".to_owned(), cb::GRAPHICS, Role::Default, None)];
    for row in feature.callbacks() {
        let number = match row.role {
            Role::Callback(number @ 1..) => number,
            Role::Property(_) => CHANGE_PROPERTY,
            Role::Production(_) | Role::Rotor => cb::GRAPHICS,
            _ => continue,
        };
        if all.iter().all(|known| known.role != row.role) {
            all.push(ask(row.name.to_owned(), number, row.role, Some(row)));
        }
    }
    let unnamed = (1..=LAST_CALLBACK)
        .filter(|&number| feature.has_callback(number.into(), true) && all.iter().all(|known| known.number != number));
    let old_row = |number| before_8().find(|row| row.role == Role::Callback(number));
    let by_number = |number| {
        let ask = ask(format!("0x{number:02X}"), number, Role::Callback(number), old_row(number));
        let can_be_asked = [0, 1].map(|when| ask.can_be_asked[when] && feature.may_ask_unnamed(number)[when]);
        Ask { is_named: false, can_be_asked, ..ask }
    };
    let unnamed: Vec<Ask> = unnamed.map(by_number).collect();
    all.extend(unnamed);
    // An industry's groups are asked for graphics only to get a production.
    all.retain(|ask| feature != Feature::Industries || ask.role != Role::Default);
    all
}

impl Ask {
    /// Whether today's game does ask it before the thing is built, or afterwards.
    pub fn is_asked(&self, is_offered: bool) -> bool {
        let has_role = |row: &&spec::Callback| {
            row.role == self.role || self.role == Role::Default && row.role == Role::Slot(PURCHASE_SLOT)
        };
        self.feature
            .callbacks()
            .filter(has_role)
            .flat_map(|row| row.stages())
            .any(|&stage| (stage > Stage::Founded) == is_offered)
    }

    /// Whether the question itself says what this variable is.
    pub fn decides(&self, variable: u8) -> bool {
        matches!(
            (self.role, variable),
            (Role::Property(_), special::CALLBACK_INFO_1) | (Role::Production(_), special::CALLBACK_INFO_2)
        )
    }
}
