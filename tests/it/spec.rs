//! The laws that the tables of the game's facts must keep.

use std::collections::HashSet;

use grfc::spec::{
    self, Encoding, FUNCTIONS, Feature, GLOBAL_VARIABLES, GLOBALS, Layout, Property, Purchase, Role, Scope, Table,
};

fn assert_unique<'a>(place: &str, names: impl Iterator<Item = &'a str>) {
    let mut seen = HashSet::new();
    for name in names {
        assert!(seen.insert(name), "{name} stands twice in {place}");
    }
}

fn properties() -> impl Iterator<Item = (Feature, &'static Property)> {
    Feature::ALL.into_iter().flat_map(|feature| feature.properties().map(move |row| (feature, row)))
}

/// Every name that has help, with that help.
fn help() -> Vec<(&'static str, &'static str)> {
    let variables = Scope::ALL.into_iter().flat_map(Scope::all_variables).chain(GLOBAL_VARIABLES);
    (Feature::ALL.into_iter().flat_map(Feature::all_properties))
        .map(|row| (row.name, row.help))
        .chain(variables.map(|row| (row.name, row.help)))
        .chain(Feature::ALL.into_iter().flat_map(Feature::all_callbacks).map(|row| (row.name, row.help)))
        .chain(GLOBALS.iter().map(|row| (row.name, row.help)))
        .chain(FUNCTIONS.iter().map(|row| (row.name, row.help)))
        .chain(spec::constants().map(|row| (row.name, row.meaning())))
        .collect()
}

#[test]
fn features_and_tables_stand_at_their_numbers() {
    for (number, feature) in (0..=0x15).zip(Feature::ALL) {
        assert_eq!((feature.number(), Feature::from_number(number)), (number, Some(feature)));
    }
    assert_eq!(Feature::from_number(0x16), None);
    assert_eq!(Feature::RoadStops.info().name, "FEAT_ROADSTOPS");
    assert_eq!(Table::ALL.map(|table| table.info().property), [0x09, 0x18, 0x12, 0x16, 0x17]);
}

#[test]
fn a_name_means_one_thing_in_its_place() {
    for scope in Scope::ALL {
        assert_unique(scope.noun(), scope.all_variables().chain(GLOBAL_VARIABLES).map(|row| row.name));
    }
    assert_unique("constants", spec::all_constants().map(|row| row.name).chain(GLOBALS.iter().map(|row| row.name)));
    assert_unique("functions", FUNCTIONS.iter().map(|row| row.name));
    assert_unique("scopes", Scope::ALL.into_iter().map(Scope::noun));
}

#[test]
fn a_name_finds_all_of_its_rows() {
    for feature in Feature::ALL {
        for row in feature.properties() {
            let found = feature.property(row.name).unwrap_or_default();
            let is_found = found.iter().any(|other| std::ptr::eq(other, row));
            assert_eq!(is_found, row.encoding != Encoding::NfoOnly, "{feature:?} {}", row.name);
        }
        for row in feature.callbacks() {
            let found = feature.callback(row.name).unwrap();
            assert!(found.iter().any(|other| std::ptr::eq(other, row)), "{feature:?} {}", row.name);
        }
    }
}

#[test]
fn every_row_has_a_sentence_of_help() {
    for (name, help) in help() {
        assert!(help.ends_with('.') && help.contains(' '), "{name}: {help}");
    }
}

#[test]
fn help_names_only_constants_that_exist() {
    for (name, help) in help() {
        let words = help.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        for word in words.filter(|word| word.contains('_') && *word == word.to_uppercase()) {
            let is_function = FUNCTIONS.iter().any(|function| function.name == word);
            assert!(
                is_function || spec::all_constants().any(|constant| constant.name.contains(word)),
                "{name}: {word}"
            );
        }
    }
}

#[test]
fn rows_of_one_number_agree_on_its_layout() {
    for (feature, row) in properties() {
        if let Some(number) = row.number {
            let named = feature.property_by_number(number).unwrap();
            assert_eq!(named.layout, row.layout, "{feature:?} {number:02X}");
        }
    }
}

#[test]
fn properties_that_other_tables_name_have_rows_of_the_right_size() {
    let layout = |feature: Feature, number| feature.property_by_number(number).map(|row| row.layout);
    let size = |feature, number| match layout(feature, number) {
        Some(Layout::Byte) => 1,
        Some(Layout::Word) => 2,
        Some(Layout::Label) => 4,
        other => panic!("{feature:?} {number:02X} is {other:?}"),
    };
    for feature in Feature::ALL {
        let info = feature.info();
        for &(number, bytes) in info.callback_mask {
            assert!(feature.property_by_number(number).unwrap().name.starts_with("callback_mask"));
            assert_eq!(size(feature, number), usize::from(bytes));
        }
        for &(number, bytes) in info.disabling.iter().flat_map(|disabling| disabling.properties) {
            assert_eq!(size(feature, number), bytes.len());
        }
        if let Some(number) = info.sort_property {
            assert_eq!(layout(feature, number), Some(Layout::Extended));
        }
    }
    for table in Table::ALL {
        let expected = if table == Table::Badge { Layout::Text } else { Layout::Label };
        assert_eq!(layout(Feature::Globals, table.info().property), Some(expected));
    }
}

#[test]
fn callbacks_refer_to_what_their_feature_has() {
    for feature in Feature::ALL {
        let mask_bits: u8 = feature.info().callback_mask.iter().map(|&(_, bytes)| 8 * bytes).sum();
        for row in feature.callbacks() {
            assert!(row.mask_bit.is_none_or(|bit| bit < mask_bits), "{feature:?} {}", row.name);
            if let Purchase::Unless(name) = row.purchase {
                let other = &feature.callback(name).unwrap()[0];
                assert_eq!((other.role, other.purchase), (row.role, Purchase::Only), "{feature:?} {name}");
            }
            if let Role::Property(number) = row.role {
                let property = feature.property_by_number(number).unwrap();
                assert_eq!(property.name, row.name.trim_start_matches("purchase_"), "{feature:?}");
            }
        }
    }
}

#[test]
fn an_old_name_points_to_a_current_one() {
    for (feature, row) in properties() {
        if let Some(name) = row.replaced_by {
            assert_eq!(feature.property(name).unwrap()[0].replaced_by, None);
        }
    }
    for scope in Scope::ALL {
        for name in scope.variables().filter_map(|row| row.replaced_by) {
            assert!(scope.variables().any(|row| row.name == name && row.replaced_by.is_none()), "{name}");
        }
    }
    for old in spec::constants() {
        if let Some(name) = old.replaced_by {
            let current = spec::constants().find(|constant| constant.name == name).unwrap();
            assert_eq!((current.value, current.replaced_by), (old.value, None), "{}", old.name);
        }
    }
}

#[test]
fn a_variable_lies_within_32_bits() {
    for row in Scope::ALL.into_iter().flat_map(Scope::variables).chain(GLOBAL_VARIABLES) {
        assert!(row.bits > 0 && row.first_bit + row.bits <= 32, "{}", row.name);
    }
}

#[test]
fn only_the_north_tile_of_an_original_house_has_a_size() {
    let sizes = [-1, 0, 7, 8, 20, 23, 24, 74, 75, 109, 110].map(spec::house_size_of_original);
    assert_eq!(sizes, [None, Some(0), Some(3), None, Some(4), None, Some(0), Some(2), None, Some(0), None]);
}
