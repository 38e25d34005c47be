//! The procedure that fills the registers of a station's layouts.
//!
//! It stops at the first variable that is unavailable, and the rest of the registers stay empty. So its expressions can
//! move into the layouts only if NML's own procedure would stop at the same register.

use crate::grf::actions::LayoutSprite;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::values::{Expr, Node};
use crate::spec::Scope;

/// The registers of a sprite, in the order in which NML computes the fields that are written for them.
const FIELDS: [&str; 7] = ["sprite_offset", "palette_offset", "shown", "xy_offset", "x_offset", "y_offset", "z_offset"];
/// The variables of a station whose parameter is a cargo.
const OF_CARGO: [u8; 7] = [0x60, 0x61, 0x62, 0x63, 0x64, 0x65, 0x69];

/// What must be there for a variable to be available.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Station,
    Cargo(Option<Expr>),
}

#[derive(Clone, Default)]
pub struct Filling {
    pub registers: Vec<(u8, Expr)>,
    /// In the order in which the procedure comes to them.
    pub needs: Vec<Need>,
    /// For each store, its register and how many needs come before it.
    pub needed: Vec<(u8, usize)>,
}

impl Recovery<'_> {
    /// Adds those needs of an expression that are new.
    pub(super) fn add_needs(&self, expr: Expr, needs: &mut Vec<Need>) {
        self.exprs.walk(expr, &mut |node| {
            let Node::Variable(read) = node else { return };
            let rows = || Scope::Stations.variables().filter(|row| row.number == read.number);
            let station = (rows().next().is_some() && rows().all(|row| !row.before_building)).then_some(Need::Station);
            let cargo = OF_CARGO.contains(&read.number).then_some(Need::Cargo(read.parameter));
            for need in station.into_iter().chain(cargo) {
                needs.extend((!needs.contains(&need)).then_some(need));
            }
        });
    }

    pub(super) fn stops_alike<'s>(&self, filling: &Filling, sprites: impl Iterator<Item = &'s LayoutSprite>) -> bool {
        let mut needs = Vec::new();
        for sprite in sprites {
            for (name, field) in FIELDS.iter().flat_map(|name| sprite.registers.iter().filter(move |it| it.0 == *name))
            {
                let value = filling.registers.iter().find(|known| known.0 == field.byte());
                let needed = filling.needed.iter().rfind(|known| known.0 == field.byte());
                let (Some(&(_, value)), Some(&(_, count))) = (value, needed) else { continue };
                if self.exprs.constant(value) == Some(0) {
                    continue;
                }
                self.add_needs(value, &mut needs);
                // NML writes some values into the layout itself, where they count whatever happens.
                let is_written = match *name {
                    "sprite_offset" => !sprite.is_own && self.exprs.facts(value).is_load_time,
                    "palette_offset" => sprite.palette_set().is_none() && self.exprs.facts(value).is_load_time,
                    _ => self.exprs.constant(value).is_some(),
                };
                let (before, now) = (&filling.needs[..count], if is_written { &[] } else { &needs[..] });
                if before.len() != now.len() || before.iter().any(|need| !now.contains(need)) {
                    return false;
                }
            }
        }
        true
    }
}
