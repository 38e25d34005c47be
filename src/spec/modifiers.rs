//! Short ways to fill in the fields that the rows of callbacks, properties and variables all have.

use super::{Callback, Family, Property, Sort, Variable, Version};

/// The rows are constants, and a trait cannot have `const` methods, so a macro gives each type its copy.
macro_rules! add_modifiers {
    ($row:ty) => {
        impl $row {
            pub(super) const fn holding(self, sort: Sort) -> Self {
                Self { sort: Some(sort), ..self }
            }

            pub(super) const fn one_of(self, family: Family) -> Self {
                self.holding(Sort::One(family))
            }

            pub(super) const fn bits_of(self, family: Family) -> Self {
                self.holding(Sort::Mask(family))
            }

            pub(super) const fn since(self, major: u8, minor: u8) -> Self {
                Self { since: Some(Version(major, minor)), ..self }
            }
        }
    };
}

add_modifiers!(Callback);
add_modifiers!(Property);
add_modifiers!(Variable);
