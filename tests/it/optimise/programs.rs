//! Random NML that gives the optimiser work: few variables and registers, which many switches test and store again.

use fastrand::Rng;

const VARIABLES: [&str; 9] = [
    "cargo_subtype",
    "direction",
    "vehicle_is_flipped",
    "position_in_consist",
    "build_year",
    "extra_callback_info1 & 15",
    "random_bits & 3",
    "other_veh_z_offset(1)",
    "param[0]",
];
/// With a variable in them, the large ones cannot make a constant that is too large to compile.
const EDGES: [&str; 7] =
    ["255", "256", "(32767 + direction)", "(32768 - direction)", "(-1)", "(-5)", "(0x7FFFFFFF - direction)"];
const OPERATORS: [&str; 14] = ["+", "+", "-", "*", "&", "|", "^", "==", "!=", "<", ">=", "&&", "||", ">>>"];
const CALLBACKS: [&str; 5] = ["power", "purchase_power", "cargo_capacity", "running_cost_factor", "colour_mapping"];

struct Generator {
    random: Rng,
    text: String,
    /// How many arguments each switch so far takes.
    switches: Vec<usize>,
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn number(&mut self) -> String {
        match self.random.u8(..12) {
            0 => self.pick(&EDGES).to_owned(),
            _ => self.random.u8(..9).to_string(),
        }
    }

    fn expression(&mut self, depth: u32, arguments: usize) -> String {
        let deeper = |this: &mut Self| this.expression(depth.saturating_sub(1), arguments);
        match self.random.u8(..if depth == 0 { 6 } else { 16 }) {
            0 if arguments > 0 => format!("argument{}", self.random.usize(..arguments)),
            0..=1 => self.number(),
            2..=3 => format!("({})", self.pick(&VARIABLES)),
            4..=5 => format!("LOAD_TEMP({})", self.random.u8(..3)),
            6 => format!("STORE_TEMP({}, {})", deeper(self), self.pick(&["0", "1", "2", "0x100"])),
            7..=8 if !self.switches.is_empty() => {
                let called = self.random.usize(..self.switches.len());
                format!("s{called}({})", Vec::from_iter((0..self.switches[called]).map(|_| deeper(self))).join(", "))
            }
            9 => format!("({} ? {} : {})", deeper(self), deeper(self), deeper(self)),
            10 => format!("{}({}, {})", self.pick(&["min", "max"]), deeper(self), deeper(self)),
            11 => format!("({} {} {})", deeper(self), self.pick(&["/", "%"]), self.random.u8(1..6)),
            _ => match self.pick(&OPERATORS) {
                ">>>" => format!("({} >>> {})", deeper(self), self.random.u8(..5)),
                operator => format!("({} {operator} {})", deeper(self), deeper(self)),
            },
        }
    }

    /// An earlier switch without arguments.
    fn earlier(&mut self) -> Option<String> {
        let plain = Vec::from_iter((0..self.switches.len()).filter(|&index| self.switches[index] == 0));
        self.random.choice(plain).map(|index| format!("s{index}"))
    }

    fn way(&mut self, arguments: usize) -> String {
        match (self.random.u8(..12), self.earlier()) {
            (0, _) => "CB_FAILED".to_owned(),
            (1..=6, Some(switch)) => switch,
            (7..=9, _) => format!("return {} & 0xFFF | direction * 0", self.expression(2, arguments)),
            _ => format!("return {}", self.random.u8(..)),
        }
    }

    fn switch(&mut self, arguments: usize) {
        let mut steps = Vec::new();
        for _ in 0..self.random.u8(..3) {
            steps.push(format!("STORE_TEMP({}, {})", self.expression(1, arguments), self.random.u8(..3)));
        }
        let depth = self.random.u32(..4);
        steps.push(self.expression(depth, arguments));
        let mut ways = String::new();
        for _ in 0..self.random.u8(..4) {
            let low = self.random.u8(..8);
            ways += &format!("{low}..{}: {}; ", low + self.random.u8(..3), self.way(arguments));
        }
        let (default, scope) = (self.way(arguments), self.pick(&["SELF", "SELF", "SELF", "PARENT"]));
        let names: String = (0..arguments).map(|index| format!("argument{index}, ")).collect();
        let (number, steps) = (self.switches.len(), steps.join(", "));
        self.text += &format!("switch (FEAT_TRAINS, {scope}, s{number}, {names}[{steps}]) {{ {ways}{default}; }}\n");
        self.switches.push(arguments);
    }

    fn train(&mut self, id: u32) {
        let answers = CALLBACKS.map(|name| self.earlier().map(|switch| format!("{name}: {switch}; ")));
        let answers: String = answers.into_iter().flatten().collect();
        let properties = "climates_available: ALL_CLIMATES; power: 9 hp; cargo_capacity: 9; default_cargo_type: PASS;";
        let item = format!("item(FEAT_TRAINS, t{id}, {id}) {{ property {{ {properties} }} graphics {{ {answers}}} }}");
        self.text += &if self.random.u8(..4) == 0 { format!("if (level > 1) {{ {item} }}\n") } else { item + "\n" };
    }
}

pub fn program(seed: u64) -> String {
    let text = r#"grf { grfid: "TE\01\01"; name: string(STR_NAME); desc: string(STR_NAME); version: 1; min_compatible_version: 1;
    param { level { type: int; max_value: 3; def_value: 2; } } }
cargotable { PASS }
"#;
    let mut generator = Generator { random: Rng::with_seed(seed), text: text.to_owned(), switches: Vec::new() };
    for id in 200..203 {
        for _ in 0..4 {
            let arguments = generator.random.usize(..5).saturating_sub(2);
            generator.switch(arguments);
        }
        generator.switch(0);
        generator.train(id);
    }
    generator.text
}
