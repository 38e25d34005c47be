//! One NewGRF in grfc's model of the game, with what the compiler's tests ask of it.

use grfc::game::{self, Given, ItemId, NewGrf, Runner, Setup, Situation, Slot, Subject, Thing, Unit, Whose};
use grfc::game::{Event, GrfId, Read, Status, World};
use grfc::graph::Header;
use grfc::grf::actions::Raw;
use grfc::grf::read::Grf;
use grfc::spec::Feature;
use std::collections::HashMap;

const GRF: GrfId = GrfId::new(0);

pub struct Game {
    world: World,
    /// What the variables read as, whoever's they are.
    pub variables: HashMap<u8, i32>,
    /// As the last question left them.
    pub registers: Vec<i32>,
    /// The variables that the last question read.
    pub read: Vec<Read>,
    /// Every action that was not skipped, after any patching.
    pub actions: Vec<Vec<u8>>,
}

impl Game {
    /// Loads a NewGRF whose first parameters have these values.
    #[track_caller]
    pub fn load(file: &[u8], parameters: &[i32]) -> Game {
        Game::load_in(&Setup::default(), file, parameters)
    }

    #[track_caller]
    pub fn load_in(setup: &Setup, file: &[u8], parameters: &[i32]) -> Game {
        let file = Grf::read(file).unwrap();
        let records = Raw::of_file(&file);
        let parameters = parameters.iter().map(|&value| value as u32).collect();
        let files = [NewGrf { name: "test.grf", records: &records, header: &Header::read(&records), parameters }];
        let world = game::load(setup, &files);
        assert_ne!(world.grfs[GRF].status, Status::Disabled, "{:?}", world.messages);
        let reached = (0..).zip(&world.grfs[GRF].reached).filter(|(_, reached)| **reached);
        let actions = reached.map(|(record, _)| world.action_bytes(GRF, &records, record).to_vec()).collect();
        Game { world, variables: HashMap::new(), registers: Vec::new(), read: Vec::new(), actions }
    }

    pub fn parameter(&self, number: u8) -> i32 {
        self.world.grfs[GRF].parameter(number.into()) as i32
    }

    /// What a train's callback makes of its power in the purchase list.
    pub fn power(&self, train: u16) -> Option<u16> {
        self.ask_offered(&mut Runner::new(&self.world, &Situation::default()), train, 0x36, 0x0B)
    }

    /// The text that a train's callback gives.
    pub fn text(&self, train: u16, callback: u16) -> Option<String> {
        let situation = Situation::default();
        let mut runner = Runner::new(&self.world, &situation);
        let result = self.ask_offered(&mut runner, train, callback, 0)?;
        runner.text_of(result, GRF, game::ENGLISH)
    }

    fn ask_offered(&self, runner: &mut Runner, train: u16, callback: u16, info: u32) -> Option<u16> {
        let vehicle = self.world.vehicle_of(GRF, Feature::Trains, train)?;
        runner.ask_vehicle(Subject::Offered(vehicle), callback, [info, 0]).number()
    }

    /// Builds the item that got its graphics last, and asks for them; `None` unless the answer is a number.
    pub fn ask(&mut self) -> Option<u16> {
        let given = self.variables.iter().flat_map(|(&number, &value)| {
            [Whose::Own, Whose::Parent].map(|whose| Given {
                whose,
                number,
                parameter: None,
                field: u32::MAX,
                bits: value as u32,
            })
        });
        let situation = Situation { given: given.collect(), ..Default::default() };
        let info = [0x10, 0x18].map(|number| self.variables.get(&number).map_or(0, |&value| value as u32));
        let record_of = |item| Some((self.world.item(item).root(Slot::Default)?.record, item));
        let (_, item) =
            self.world.items().filter_map(record_of).max_by_key(|found| found.0).expect("an item has graphics");
        let mut runner = Runner::new(&self.world, &situation);
        let consist = if let ItemId::Vehicle(vehicle) = item {
            Some(runner.build(&[Unit { vehicle, cargo: None }]))
        } else {
            None
        };
        runner.trace = Some(Vec::new());
        let answer = match &consist {
            Some(consist) => runner.ask_vehicle(Subject::Built(consist, 0), 0, info),
            None => runner.ask_thing(Thing { item, is_built: true }, Slot::Default, 0, info),
        };
        self.registers = runner.registers.to_vec();
        let read = |event| if let Event::Read(read) = event { Some(read) } else { None };
        self.read = runner.trace.into_iter().flatten().filter_map(read).collect();
        answer.number()
    }
}
