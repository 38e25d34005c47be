//! Houses of several tiles, which are one item in NML and an id for each tile in the file.

use super::graphics::{Entry, Graphics, Key};
use super::{Target, registers};
use crate::graph::{Items, Kind, Operand};
use crate::grf::actions::{Action, Value};
use crate::inspect::recover::Recovery;
use crate::nml::model::Item;
use crate::spec::{Aspect, Feature, HOUSE_ID_BIT, HOUSE_REGISTER, HouseTile, Operator, Role, special};
use std::collections::BTreeMap;

/// The tiles of a house with this `HOUSE_SIZE_` constant.
fn tiles(size: u8) -> &'static [HouseTile] {
    Item { feature: Feature::Houses, name: None, id: 0, size, span: Default::default() }.tiles()
}

/// For the id of each north tile: the house's size, and how many ids it takes.
pub fn large_houses(items: &Items) -> BTreeMap<u32, (u8, u32)> {
    let houses = items.all.range((Feature::Houses, Some(0))..=(Feature::Houses, Some(u32::MAX)));
    let large = houses.filter_map(|(&(_, id), item)| {
        let flags = item.properties.iter().find(|it| it.assignment.row.aspect == Some(Aspect::HouseSize))?;
        let (Value::Number(value), Some(Action::Properties { first, items, .. })) = (flags.value, flags.node.action())
        else {
            return None;
        };
        let size = (2..=4).find(|size| value.value >> size & 1 != 0)?;
        let count = tiles(size).len() as u32;
        ((first.known(), items.value) == (id, count)).then_some((first.value, (size, count)))
    });
    large.collect()
}

impl Recovery<'_> {
    /// The north tile's id, and which tile of its house this id is.
    pub(in crate::inspect::recover) fn house_of(&self, id: u32) -> (u32, HouseTile) {
        let around = self.large_houses.range(..=id).next_back().filter(|(north, house)| id < *north + house.1);
        around.map_or((id, HouseTile::North), |(&north, house)| (north, tiles(house.0)[(id - north) as usize]))
    }

    /// How many terms at the start of a switch only tell a house where it is, as NML will again.
    pub(super) fn house_terms(&self, node: usize, feature: Feature) -> usize {
        let is_moved = self.lessons.shared_registers[feature as usize] & registers::high_bit(HOUSE_REGISTER) != 0;
        let (groups, nodes) = (&self.graph.groups, &self.graph.nodes);
        let (crate::graph::Meaning::Group(group), Some(Action::Graphics { ids, .. }), Feature::Houses, false) =
            (&nodes[node].meaning, nodes.get(node + 1).and_then(|next| next.action()), feature, is_moved)
        else {
            return 0;
        };
        let (Kind::Switch(switch), [id]) = (groups.all[*group].kind, &ids[..]) else { return 0 };
        let [value, store, next, ..] = &groups.terms[switch.terms] else { return 0 };
        let (north, tile) = self.house_of(id.value);
        let place = match tile {
            HouseTile::North => [0, 0, 0, 0],
            HouseTile::East => [0, 1, 1, 0],
            HouseTile::West => [1, 0, 2, 0],
            HouseTile::South => [1, 1, 3, 0],
        };
        let expected = (u32::from_le_bytes(place) | north << HOUSE_ID_BIT, HOUSE_REGISTER.into());
        let is_found =
            [value, store].iter().all(|term| matches!(term.operand, Operand::Variable(special::CONSTANT, _)))
                && (store.operator, next.operator) == (Operator::StoreTemp, Operator::Then)
                && (value.mask.value, store.mask.value) == expected;
        if is_found { 2 } else { 0 }
    }

    /// Makes one `graphics` block of those for the tiles of each large house.
    pub(super) fn join_house_tiles(&mut self, all: &mut Vec<Graphics>) {
        let mut rest = std::mem::take(all).into_iter();
        while let Some(mut north) = rest.next() {
            let (id, _) = self.house_of(north.id);
            if let Some(&(_, count)) = self.large_houses.get(&id).filter(|_| north.feature == Feature::Houses) {
                let others: Vec<Graphics> = rest.by_ref().take(count as usize - 1).collect();
                if self.join(&mut north, &others, id, count).is_none() {
                    self.lessons.houses_by_tile.insert(id);
                }
            }
            all.push(north);
        }
    }

    fn join(&self, north: &mut Graphics, others: &[Graphics], id: u32, count: u32) -> Option<()> {
        let (all, guards) = (|| [&*north].into_iter().chain(others), self.loading.guards[north.node]);
        let row = |entry: &Entry| if let Key::Named(row) = entry.key { Some(row) } else { None };
        let is_default = |entry: &&Entry| row(entry).is_some_and(|row| row.role == Role::Default);
        let common = |tile: &Graphics| {
            let for_all = tile
                .entries
                .iter()
                .filter(|entry| !is_default(entry) && row(entry).is_some_and(|it| it.tile.is_none()));
            Vec::from_iter(for_all.map(|entry| (row(entry).map(|row| row.name), self.blocks.shape(entry.targets[0]))))
        };
        let fits = |tile: &Graphics| {
            (tile.feature, self.loading.guards[tile.node]) == (north.feature, guards) && common(tile) == common(north)
        };
        if !(all().map(|tile| tile.id).eq(id..id + count) && all().all(fits)) {
            return None;
        }
        let drawn =
            |tile: &Graphics| tile.entries.iter().find(is_default).map_or(Target::Fail, |entry| entry.targets[0]);
        let by_tile: Vec<(HouseTile, Target)> = all().map(|tile| (self.house_of(tile.id).1, drawn(tile))).collect();
        north.node = others.last()?.node;
        if by_tile.iter().any(|tile| tile.1 != by_tile[0].1) {
            north.entries.retain(|entry| !is_default(&entry));
            for (tile, target) in by_tile {
                let row =
                    Feature::Houses.callbacks().find(|row| (row.role, row.tile) == (Role::Callback(0), Some(tile)))?;
                north.entries.push(Entry { key: Key::Named(row), targets: vec![target] });
            }
        }
        Some(())
    }
}
