//! The games that the rules see a NewGRF in. Each is loaded once, by whichever thread comes to it first.

use crate::game::Level;
use crate::inspect::run::{File, Game, Variant, Variants, quoted};
use crate::spec::Version;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

/// How many records are loaded in all games together, by a build and by a check.
const RECORDS: [usize; 2] = [9_000, 400_000];
/// Setting up a game takes about as long as loading so many records.
const RECORDS_OF_SETUP: usize = 2000;
/// A check sees every climate, however large the file is.
const LEAST_OF_CHECK: usize = 3;

/// One loaded game.
pub(super) struct Played<'a> {
    pub game: Game<'a>,
    /// How it differs from the usual game.
    pub variant: Variant<1>,
}

impl Played<'_> {
    /// The command that starts this game, with more of its options.
    pub fn command(&self, more: &str) -> String {
        let (file, options) = (quoted(&self.game.files[0].name), self.variant.options.iter().map(String::as_str));
        let words = ["grfc run", &file].into_iter().chain(options).chain([more]);
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

pub(super) struct Games<'a> {
    file: &'a File<'a>,
    /// The most games besides the usual one.
    room: usize,
    is_only_properties: bool,
    variants: Mutex<Variants<'a, 1>>,
    usual: OnceLock<Played<'a>>,
    /// Each round is chosen by what the games before it have looked at.
    rounds: [OnceLock<Round<'a>>; 2],
}

struct Round<'a> {
    games: Vec<(Variant<1>, OnceLock<Played<'a>>)>,
    /// The first game that no thread has taken on.
    next: AtomicUsize,
}

impl<'a> Games<'a> {
    pub fn new(file: &'a File<'a>, release: Option<Version>, is_thorough: bool, is_only_properties: bool) -> Self {
        let room = RECORDS[usize::from(is_thorough)] / (file.records.len() + RECORDS_OF_SETUP);
        Games {
            file,
            is_only_properties,
            room: if is_thorough { room.max(LEAST_OF_CHECK) } else { room },
            variants: Mutex::new(Variants::of_players(file, release)),
            usual: OnceLock::new(),
            rounds: Default::default(),
        }
    }

    fn variants(&self) -> std::sync::MutexGuard<'_, Variants<'a, 1>> {
        self.variants.lock().expect("no thread has panicked")
    }

    fn play(&self, mut variant: Variant<1>) -> Played<'a> {
        let setup = &mut variant.choices[0].setup;
        (setup.is_survey, setup.is_only_properties) = (true, self.is_only_properties);
        Played { game: variant.choices[0].load(std::slice::from_ref(self.file)), variant }
    }

    pub fn usual(&self) -> &Played<'a> {
        self.usual.get_or_init(|| {
            let variant = self.variants().usual();
            self.play(variant)
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &Played<'a>> + Clone {
        let (mut all, mut known) = (vec![self.usual()], 0);
        for (index, round) in self.rounds.iter().enumerate() {
            // It takes long to find that a loop does not end, and further games would most likely find the same.
            if all.iter().flat_map(|played| &played.game.world.messages).any(|message| message.level == Level::Endless)
            {
                break;
            }
            let round = round.get_or_init(|| {
                let mut variants = self.variants();
                all[known..].iter().for_each(|played| variants.learn_from([&played.game]));
                let next = || if index == 0 { variants.next_single() } else { variants.next_game() };
                let chosen = std::iter::from_fn(next).take(self.room + 1 - all.len());
                Round { games: chosen.map(|variant| (variant, OnceLock::new())).collect(), next: 0.into() }
            });
            let load = |index: usize| {
                round.games.get(index).map(|(variant, game)| game.get_or_init(|| self.play(variant.clone())))
            };
            let help = || while load(round.next.fetch_add(1, Relaxed)).is_some() {};
            if round.next.load(Relaxed) < round.games.len() {
                rayon::scope(|scope| (0..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| help())));
            }
            known = all.len();
            all.extend((0..round.games.len()).filter_map(load));
        }
        all.into_iter()
    }
}
