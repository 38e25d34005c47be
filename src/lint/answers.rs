//! What the rules about answers that must agree share: the items to ask, and where an answer comes from.

use super::finding::At;
use super::games::Played;
use super::newgrf::NewGrf;
use crate::game::{Event, ItemId, Purchase, Read, Runner, Situation, Status, Vehicle};
use crate::inspect::run::option;
use crate::spec::{Aspect, special};

/// Once so many vehicles have been bought, the remaining games are left out.
const MAX_PURCHASES: usize = 3000;

/// For each of the first games, the NewGRF's vehicles that are on sale there.
fn buy_all(games: &[&Played]) -> Vec<Vec<Purchase>> {
    let (situation, mut count) = (Situation::default(), 0);
    let each = |played: &&Played| {
        let world = &played.game.world;
        let mut runner = Runner::new(world, &situation);
        let is_sold = |vehicle: &Vehicle| vehicle.item.grf == Some(played.game.main) && vehicle.unsold.is_none();
        let mut sold = world.purchase_order.clone();
        sold.retain(|&id| {
            is_active(played) && is_sold(&world.vehicles[id]) && runner.obstacle(&world.vehicles[id]).is_none()
        });
        let purchases: Vec<_> =
            (count < MAX_PURCHASES).then_some(sold)?.into_iter().map(|id| runner.purchase(id)).collect();
        count += purchases.len();
        Some(if runner.endless.is_none() { purchases } else { Vec::new() })
    };
    games.iter().map_while(each).collect()
}

fn is_active(played: &Played) -> bool {
    played.game.world.grfs[played.game.main].status == Status::Active
}

/// The NewGRF's own industries in a game.
pub(super) fn industries<'p>(played: &'p Played) -> impl Iterator<Item = usize> + 'p {
    let all = played.game.world.industries.iter().enumerate().filter(|_| is_active(played));
    all.filter(|(_, industry)| industry.is_enabled && industry.item.grf == Some(played.game.main))
        .map(|(index, _)| index)
}

/// The options of `grfc run` that ask an item for something.
pub(super) fn asking(played: &Played, item: ItemId, callback: &str) -> String {
    format!("{} {}", option("item", played.game.handle(item)), option("callback", callback))
}

/// What happened on the way to some answers.
pub(super) struct Trace(Vec<Event>);

impl Trace {
    pub fn of<T>(runner: &mut Runner, ask: impl FnOnce(&mut Runner) -> T) -> (T, Trace) {
        runner.trace = Some(Vec::new());
        (ask(runner), Trace(runner.trace.take().unwrap_or_default()))
    }

    /// Where the last question ended.
    pub fn end(&self) -> Option<At> {
        self.0.iter().rev().take_while(|event| !matches!(event, Event::Asked)).find_map(|event| match *event {
            Event::Chose { record, at, depth: 0, .. } => Some((record, at).into()),
            _ => None,
        })
    }

    pub fn reads(&self) -> impl Iterator<Item = &Read> {
        self.0.iter().filter_map(|event| if let Event::Read(read) = event { Some(read) } else { None })
    }

    /// Whether the answers hold for a bought vehicle wherever it goes and whatever it is coupled to.
    pub fn is_fixed(&self, purchase: &Purchase, vehicle: &Vehicle) -> bool {
        let has_parts = !purchase.offer.parts.is_empty();
        vehicle.liveries.is_empty()
            && self.reads().all(|read| match (read.scope, read.number) {
                (None, _) => !read.is_default,
                _ if read.of_parent && vehicle.is_train() => false,
                // The purchase list takes this year for the year of building.
                (_, special::BUILD_YEAR) => true,
                // A set counts the parts of one articulated vehicle by their ids.
                (_, special::POSITION_AMONG_EQUALS) => has_parts || !vehicle.is_train(),
                (_, special::POSITION) => !vehicle.is_train(),
                (_, number) => special::OF_MODEL_AND_CARGO.contains(&number),
            })
    }
}

impl NewGrf<'_> {
    /// Each vehicle that is bought, with its game.
    pub fn purchases(&self) -> impl Iterator<Item = (&Played<'_>, &[Purchase])> {
        let games: Vec<_> = self.games().collect();
        let purchases = self.purchases.get_or_init(|| buy_all(&games));
        games.into_iter().zip(purchases.iter().map(Vec::as_slice))
    }

    /// Where the file sets a property of an item, or else any property of it.
    pub fn property_place(&self, played: &Played, item: ItemId, aspect: Aspect) -> At {
        let (world, item) = (&played.game.world, played.game.world.item(item));
        let known = self.items().all.get(&(item.feature, Some(item.id.into())));
        let reached = &world.grfs[played.game.main].reached;
        let mut properties =
            known.into_iter().flat_map(|known| &known.properties).filter(|property| reached[property.node.record]);
        match properties.clone().rfind(|property| property.assignment.row.aspect == Some(aspect)) {
            Some(property) => (property.node.record, property.assignment.values[0].0.clone()).into(),
            None => properties.next().map_or(0, |property| property.node.record).into(),
        }
    }
}
