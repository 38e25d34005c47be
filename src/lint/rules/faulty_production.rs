//! The rule `faulty-production`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Given, Industry, ItemId, Runner, Side, Situation, Whose};
use crate::inspect::run::option;
use crate::lint::answers::{asking, industries};
use crate::lint::games::Played;
use crate::spec::{Callback, Feature, Role, special};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "faulty-production",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A `produce` block uses or makes a cargo that its industry lacks, or repeats without end.",
    page: "The game ignores an amount of a cargo that is not in the industry's `cargo_types`. It shows players an \
        error if the cargo does not exist at all, or if the block asks to run again 65,536 times. grfc tries each \
        industry with no cargo waiting, and with some of each cargo that it accepts.",
    failing: Example(
        "cargotable { COAL, WOOD }\n\
         produce(dig, [], [WOOD: 8;])\n\
         item(FEAT_INDUSTRIES, mine) { property { substitute: 0; } graphics { produce_256_ticks: dig; } }",
    ),
    passing: Example(
        "cargotable { COAL, WOOD }\n\
         produce(dig, [], [COAL: 8;])\n\
         item(FEAT_INDUSTRIES, mine) { property { substitute: 0; } graphics { produce_256_ticks: dig; } }",
    ),
    check: Check::Compiled(check),
};

/// How much of each cargo waits in the second try.
const STOCK: u32 = 120;

fn check(grf: &NewGrf, found: &mut Findings) {
    // A production that does not end takes long to ask, so one finding is enough for a callback of an industry.
    let mut done = FxHashSet::default();
    let rows: Vec<_> = Feature::Industries.callbacks().filter(|row| matches!(row.role, Role::Production(_))).collect();
    for played in grf.games() {
        for index in industries(played) {
            let Industry { item, accepted, produced, .. } = &played.game.world.industries[index];
            // Where the game has none of its cargos, it is not meant for this climate or these settings.
            if accepted.iter().chain(produced).all(Option::is_none) && !std::ptr::eq(played, grf.game()) {
                continue;
            }
            for row in rows.iter().filter(|row| row.mask_bit.is_some_and(|bit| item.has_callback_bit(bit))) {
                if !done.contains(&(item.id, row.name))
                    && [0, STOCK].into_iter().any(|stock| ask(found, played, index, row, stock))
                {
                    done.insert((item.id, row.name));
                }
            }
        }
    }
}

/// Whether it has found anything.
fn ask(found: &mut Findings, played: &Played, index: usize, row: &Callback, stock: u32) -> bool {
    let (game, item) = (&played.game, ItemId::Industry(index));
    let stocked = game.world.industries[index].accepted.iter().copied().flatten().filter(|_| stock > 0);
    let waiting = |cargo| {
        let parameter = Some(game.world.cargo_number(game.main, cargo).into());
        Given { whose: Whose::Own, number: special::CARGO_WAITING, parameter, field: u32::MAX, bits: stock }
    };
    let situation = Situation { given: stocked.clone().map(waiting).collect(), ..Situation::default() };
    let Role::Production(reason) = row.role else { return false };
    let Some(produced) = Runner::new(&game.world, &situation).produce(index, reason, 0) else { return false };
    let mut options = asking(played, item, row.name);
    for cargo in stocked {
        options +=
            &format!(" {}", option("set", format!("incoming_cargo_waiting({})={stock}", game.cargo_label(cargo))));
    }
    let (title, before) = (game.title(item), found.all.len());
    let ignored = produced.ignored.iter().map(|ignored| {
        let (verb, other) = if ignored.side == Side::Input { ("uses", "accept") } else { ("makes", "produce") };
        let message = format!("this {verb} {}, which {title} does not {other}", game.cargo_label(ignored.cargo));
        (ignored.record, message, "the game ignores that amount")
    });
    let complaint = produced.complaint.map(|complaint| {
        (produced.last_record, format!("{title} fails because {complaint}"), "the game shows players an error")
    });
    for (record, message, label) in ignored.chain(complaint) {
        let said = found.add(record, message).label(label);
        if !situation.given.is_empty() {
            said.when(format!("with {stock} of each cargo waiting"));
        }
        said.seen_in(played, &options);
    }
    found.all.len() > before
}
