//! Encoding an Action 2 gives the bytes that it was decoded from.

use fastrand::Rng;
use grfc::grf::actions::{Action, Group, decode, encode};
use std::collections::BTreeMap;

/// Trains have sprite sets, industry tiles layouts, and industries productions.
const FEATURES: [u8; 3] = [0x00, 0x09, 0x0A];
const KINDS: [u8; 17] = [0, 1, 2, 3, 7, 0x40, 0x41, 0x45, 0x80, 0x83, 0x84, 0x81, 0x82, 0x85, 0x86, 0x89, 0x8A];

/// Any byte, but often one that is a short count or has a meaning of its own.
fn byte(random: &mut Rng) -> u8 {
    match random.u8(..8) {
        0..3 => random.u8(..4),
        3 => random.choice([0x20, 0x21, 0x60, 0x7E, 0x80, 0xA0]).unwrap(),
        _ => random.u8(..),
    }
}

fn kind_of(group: &Group) -> &'static str {
    match group {
        Group::Switch(switch) if switch.terms.len() > 1 && !switch.cases.is_empty() => "long switch",
        Group::Switch(_) => "short switch",
        Group::Random(_) => "random",
        Group::Sets(_) => "sets",
        Group::Layout(sprites) if sprites[0].flags.is_some() => "layout with flags",
        Group::Layout(_) => "layout",
        Group::Production(_) => "production",
        Group::Failure | Group::Unknown => "unknown",
    }
}

#[test]
fn every_kind_of_action_2_survives_a_round_trip() {
    let random = &mut Rng::with_seed(2);
    let mut counts = BTreeMap::new();
    for _ in 0..10_000 {
        let mut bytes = vec![0x02, random.choice(FEATURES).unwrap(), random.u8(..), random.choice(KINDS).unwrap()];
        bytes.extend((0..160).map(|_| byte(random)));
        let decoded = decode(&bytes, 8, &[]);
        let (Action::Group { feature, id, group }, None) = (&decoded.action, decoded.fault) else { continue };
        assert_eq!(encode::group(*feature, *id, group).unwrap(), bytes[..decoded.length], "{group:?}");
        *counts.entry(kind_of(group)).or_insert(0) += 1;
    }
    assert!(counts.len() == 7 && counts.values().all(|&count| count > 200), "{counts:?}");
}
