//! Whole programs from a seed, to compare with nmlc. They steer clear of the faults in `docs/nmlc.md`.
//!
//! `NMLC=path/to/nmlc SEEDS=0..2000 cargo test -- --ignored agrees_with_nmlc --nocapture`

use super::project;
use fastrand::Rng;
use std::process::Command;

/// What an expression may use.
#[derive(Clone, Copy)]
struct Allowed<'a> {
    /// Empty at load time.
    variables: &'a [&'a str],
    /// Each with its number of arguments.
    procedures: &'a [(String, usize)],
    /// Off where nmlc computes the expression more than once.
    shifts: bool,
}

const LOAD_TIME: Allowed = Allowed { variables: &[], procedures: &[], shifts: true };

struct Kind {
    feature: &'static str,
    variables: &'static [&'static str],
    callbacks: &'static [&'static str],
    properties: &'static str,
    /// These may be given any number.
    numbers: &'static [&'static str],
}

#[rustfmt::skip]
const KINDS: [Kind; 6] = [
    Kind { feature: "FEAT_TRAINS", variables: &["build_year", "current_speed", "curv_info_cur_next", "num_vehs_in_consist", "other_veh_x_offset(-1)", "count_veh_id(build_year)", "var[0x47, 8, 0xFF]"],
        callbacks: &["power", "purchase_power", "length", "cargo_capacity", "additional_text", "COAL", "purchase"],
        properties: "name: string(STR_COUNT, 2); refittable_cargo_classes: [1, 2];", numbers: &["speed", "weight", "cost_factor"] },
    Kind { feature: "FEAT_HOUSES", variables: &["age", "house_tile", "same_class_count_town", "nearby_tile_slope(1, -1)", "cargo_accepted_nearby_ever(COAL, 1, age)", "nearest_house_matching_criterion(age, 1)"],
        callbacks: &["anim_speed", "construction_check", "name", "graphics_east"],
        properties: "name: string(STR_OTHER); years_available: [1900, param[2]];", numbers: &["population", "probability", "refresh_multiplier"] },
    Kind { feature: "FEAT_INDUSTRIES", variables: &["production_level", "LOAD_PERM(3)", "industry_count(industry_type(IND_TYPE_OLD, 2))", "industry_layout_count(1, counter)", "incoming_cargo_waiting(\"WOOD\")"],
        callbacks: &["location_check", "extra_text_industry", "colour"],
        properties: "substitute: 0; cargo_types: [accept_cargo(\"COAL\", produce_cargo(\"WOOD\", 0.5))];", numbers: &["map_colour", "spec_flags"] },
    Kind { feature: "FEAT_OBJECTS", variables: &["view", "tile_slope", "nearby_tile_height(view, 0)", "object_count(1)"],
        callbacks: &["tile_check", "colour", "additional_text", "purchase"],
        properties: "class: \"TEST\"; name: string(STR_NAME); climates_available: 15; size: [1, 2];", numbers: &["height", "object_flags"] },
    Kind { feature: "FEAT_STATIONS", variables: &["tile_type", "platform_length(PLATFORM_SAME_STATION)", "cargo_rating(COAL)"],
        callbacks: &["availability", "select_sprite_layout", "anim_speed", "WOOD", "purchase"],
        properties: "class: \"TEST\"; name: string(STR_OTHER); tile_flags: [1, 6];", numbers: &["cargo_threshold", "general_flags"] },
    Kind { feature: "FEAT_AIRCRAFT", variables: &["flight_state", "reliability", "vehicle_is_in_depot"],
        callbacks: &["rotor", "range", "passenger_capacity", "colour_mapping"],
        properties: "aircraft_type: AIRCRAFT_TYPE_SMALL;", numbers: &["range", "retire_early"] },
];

struct Generator {
    random: Rng,
    text: String,
    names: usize,
}

impl Generator {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}_{}", self.names)
    }

    fn several(
        &mut self,
        count: std::ops::RangeInclusive<usize>,
        between: &str,
        mut each: impl FnMut(&mut Self, usize) -> String,
    ) -> String {
        (0..self.random.usize(count)).map(|index| each(self, index)).collect::<Vec<_>>().join(between)
    }

    /// Never a constant.
    fn leaf(&mut self, allowed: Allowed) -> String {
        match self.random.u8(..8) {
            0 if !allowed.procedures.is_empty() => {
                let (name, count) = &allowed.procedures[self.random.usize(..allowed.procedures.len())];
                let procedures = &allowed.procedures[..allowed.procedures.len() - 1];
                format!(
                    "{name}({})",
                    self.several(*count..=*count, ", ", |this, _| this
                        .expression(Allowed { procedures, ..allowed }, 1))
                )
            }
            0..=4 if !allowed.variables.is_empty() => self.pick(allowed.variables).to_owned(),
            _ => {
                self.pick(&["param[2]", "param[3]", "level", "flag", "named", "climate", "dynamic_engines"]).to_owned()
            }
        }
    }

    fn expression(&mut self, allowed: Allowed, depth: u32) -> String {
        if depth == 0 {
            return if self.random.u8(..3) == 0 { self.random.u8(..12).to_string() } else { self.leaf(allowed) };
        }
        let kind = self.random.u8(..14);
        let inner = Allowed { shifts: allowed.shifts && kind != 0, ..allowed };
        let [a, b, c] = [(); 3].map(|()| {
            let depth = self.random.u32(..depth);
            self.expression(inner, depth)
        });
        let small = self.random.u8(1..6);
        match kind {
            0 => format!("abs({a})"),
            1 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            2 => format!("({a} ? {b} : {c})"),
            3 => format!("({}{a})", self.pick(&["!", "~", "-"])),
            4 => format!("({a} {} {small})", self.pick(&["/", "%", "<<"])),
            5 if allowed.shifts => format!("({a} {} {small})", self.pick(&[">>", ">>>"])),
            6 if allowed.shifts => format!("hasbit({a}, {small})"),
            _ => format!(
                "({a} {} {b})",
                self.pick(&["+", "-", "*", "&", "|", "^", "==", "!=", "<", "<=", ">", ">=", "&&", "||"])
            ),
        }
    }

    /// Never a constant, so that it cannot be out of range.
    fn varying(&mut self, allowed: Allowed, depth: u32) -> String {
        format!("({} {} {})", self.leaf(allowed), self.pick(&["+", "^", "-"]), self.expression(allowed, depth))
    }

    fn string(&mut self) -> String {
        let count = format!("string(STR_COUNT, {})", self.random.u8(..3));
        let nested = format!("string(STR_NESTED, {count}, {})", self.pick(&["\"words\"", "string(STR_OTHER)"]));
        self.pick(&["string(STR_OTHER)", &count, &nested]).to_owned()
    }

    fn statements(&mut self, depth: u32) -> String {
        self.several(1..=3, "\n", |this, _| match this.random.u8(..if depth == 0 { 4 } else { 8 }) {
            0 => format!("param[{}] = {};", this.random.u8(10..20), this.expression(LOAD_TIME, 3)),
            1 => format!("error(NOTICE, {}, \"text\", param[2] + {});", this.string(), this.random.u8(..3)),
            2 => format!(
                "basecost {{ PR_BUILD_VEHICLE: {}; PR_TERRAFORM: 2; }}",
                this.varying(Allowed { shifts: false, ..LOAD_TIME }, 1)
            ),
            3 => format!("replace({}, \"sheet.png\") {{ row({}) }}", this.varying(LOAD_TIME, 1), this.random.u8(..20)),
            4 => format!("while ({}) {{ {} }}", this.varying(LOAD_TIME, 1), this.statements(depth - 1)),
            _ => this.conditional(|this| this.statements(depth - 1)),
        })
    }

    fn conditional(&mut self, mut body: impl FnMut(&mut Self) -> String) -> String {
        let first = format!("if ({}) {{ {} }}", self.varying(LOAD_TIME, 2), body(self));
        let first =
            if self.random.bool() { first } else { format!("if ({} >= 2) {{ {} }}", self.leaf(LOAD_TIME), body(self)) };
        let others = self.several(0..=2, "", |this, _| {
            format!(
                " else if ({}) {{ {} }}",
                this.pick(&["level == 2", "flag", "hasbit(level, 1)", "level * climate", "0", "1"]),
                body(this)
            )
        });
        first + &others + &self.several(0..=1, "", |this, _| format!(" else {{ {} }}", body(this)))
    }

    fn sprite_set(&mut self) -> String {
        let (name, rows) =
            (self.name("set"), self.several(1..=2, " ", |this, _| format!("row({})", this.random.u8(..20))));
        self.text += &format!("spriteset({name}, \"sheet.png\") {{ {rows} last: [] }}\n");
        name
    }

    /// A layout with two parameters.
    fn layout(&mut self, kind: &Kind) -> String {
        let (name, set) = (self.name("layout"), self.sprite_set());
        let variables = [kind.variables, &["first", "second", "LOAD_TEMP(1)"]].concat();
        let allowed = Allowed { variables: &variables, procedures: &[], shifts: true };
        let sprites = self.several(0..=3, " ", |this, _| {
            let offset = format!("{set}({})", this.varying(allowed, 1));
            let other = if kind.feature == "FEAT_STATIONS" { "DEFAULT(1)" } else { "named" };
            let sprite = this.pick(&[&set, &offset, &format!("{set}(last)"), other]).to_owned();
            let key = this.pick(&["xoffset", "yoffset", "hide_sprite"]);
            let value = if this.random.bool() {
                this.varying(allowed, 2)
            } else {
                this.pick(&["1", "param[2]", "LOAD_TEMP(2)"]).to_owned()
            };
            let palette = this.pick(&[
                "",
                "recolour_mode: RECOLOUR_REMAP; palette: PALETTE_USE_DEFAULT;",
                "recolour_mode: RECOLOUR_REMAP; palette: first;",
            ]);
            format!("{} {{ sprite: {sprite}; {key}: {value}; {palette} }}", this.pick(&["building", "childsprite"]))
        });
        self.text +=
            &format!("spritelayout {name}(first, second) {{ ground {{ sprite: GROUNDSPRITE_NORMAL; }} {sprites} }}\n");
        format!(
            "{name}({}, {})",
            self.expression(Allowed { variables: kind.variables, shifts: false, ..allowed }, 1),
            self.random.u8(..4)
        )
    }

    /// What a chain of switches ends in.
    fn drawing(&mut self, kind: &Kind) -> String {
        match kind.feature {
            "FEAT_HOUSES" | "FEAT_OBJECTS" => self.layout(kind),
            "FEAT_INDUSTRIES" => {
                let name = self.name("production");
                let [coal, wood] =
                    [(); 2].map(|()| self.expression(Allowed { variables: kind.variables, ..LOAD_TIME }, 2));
                self.text += &format!("produce({name}, [COAL: {coal};], [WOOD: {wood}; COAL: LOAD_TEMP(2);])\n");
                name
            }
            "FEAT_TRAINS" if self.random.bool() => {
                let (name, moving, standing) = (self.name("group"), self.sprite_set(), self.sprite_set());
                self.text +=
                    &format!("spritegroup {name} {{ loaded: [{moving}, {standing}]; loading: {standing}; }}\n");
                name
            }
            _ => self.sprite_set(),
        }
    }

    fn result(&mut self, allowed: Allowed, targets: &[String]) -> String {
        match self.random.u8(..8) {
            0 => format!("return {}", self.string()),
            1 | 2 => format!("return {}", self.varying(allowed, 2)),
            3 => "CB_FAILED".to_owned(),
            4..=6 if !targets.is_empty() => targets[self.random.usize(..targets.len())].clone(),
            _ => format!("return {}", self.random.u8(..5)),
        }
    }

    fn switch(
        &mut self,
        kind: &Kind,
        parameters: &[&str],
        procedures: &[(String, usize)],
        targets: &[String],
    ) -> String {
        let (name, variables) = (self.name("switch"), [kind.variables, parameters].concat());
        let allowed = Allowed { variables: &variables, procedures, shifts: true };
        // Only a switch that is no procedure stores, so that no ternary needs more than 15 bits of a call.
        let stores =
            self.several(0..=if targets.is_empty() { 0 } else { 2 }, "", |this, _| match this.random.u8(..3) {
                0 => format!("{} ? STORE_TEMP({}, 3) : 0, ", this.varying(allowed, 1), this.expression(allowed, 1)),
                1 => format!("STORE_TEMP({}, 0x100), ", this.string()),
                _ => format!("STORE_TEMP({}, {}), ", this.expression(allowed, 3), this.random.u8(..4)),
            });
        let value = self.varying(allowed, 3);
        let value = if stores.is_empty() { value } else { format!("[{stores}{value}]") };
        let ranges = self.several(0..=3, " ", |this, index| {
            let low = if this.random.u8(..6) == 0 { this.leaf(LOAD_TIME) } else { (index * 10).to_string() };
            format!("{low}..{}: {};", index * 10 + this.random.usize(..9), this.result(allowed, targets))
        });
        let default = if self.random.u8(..4) == 0 { "return".to_owned() } else { self.result(allowed, targets) };
        // nmlc makes a procedure call of a switch's only result, if that has arguments.
        let has_arguments = !default.starts_with("return") && default.ends_with(')');
        let ranges = if has_arguments { ranges + " 99: return 7;" } else { ranges };
        let parameters: String = parameters.iter().map(|parameter| format!("{parameter}, ")).collect();
        self.text +=
            &format!("switch({}, SELF, {name}, {parameters}{value}) {{ {ranges} {default}; }}\n", kind.feature);
        name
    }

    fn item(&mut self, kind: &Kind) {
        let mut procedures = Vec::new();
        for _ in 0..self.random.u8(..3) {
            let (name, parameters) = (self.name("procedure"), &["first", "second"][..self.random.usize(..3)]);
            let variables = [kind.variables, parameters].concat();
            let value = self.varying(Allowed { variables: &variables, procedures: &procedures, shifts: true }, 2);
            let header: String = parameters.iter().map(|parameter| format!("{parameter}, ")).collect();
            self.text +=
                &format!("switch({}, SELF, {name}, {header}{value}) {{ 1: return 4; return; }}\n", kind.feature);
            procedures.push((name, parameters.len()));
        }
        let mut targets = vec![self.drawing(kind), self.drawing(kind)];
        let plain = Allowed { variables: kind.variables, procedures: &[], shifts: false };
        for _ in 0..self.random.u8(1..5) {
            let target = match self.random.u8(..5) {
                0 => {
                    let (name, choices) = (
                        self.name("random"),
                        self.several(1..=3, " ", |this, _| {
                            format!("{}: {};", this.random.u8(1..6), this.result(plain, &targets))
                        }),
                    );
                    self.text += &format!("random_switch({}, SELF, {name}) {{ {choices} }}\n", kind.feature);
                    name
                }
                1 => format!("{}({})", self.switch(kind, &["given"], &procedures, &targets), self.expression(plain, 1)),
                _ => self.switch(kind, &[], &procedures, &targets),
            };
            targets.push(target);
        }
        let mut answers = String::new();
        for callback in kind.callbacks {
            if self.random.bool() {
                let result = self.result(plain, &targets[2..]);
                let takes_any = !["length", "rotor", "purchase", "COAL", "WOOD"].contains(callback);
                answers += &format!(
                    "{callback}: {}; ",
                    if takes_any {
                        &result
                    } else if *callback == "length" {
                        "return 6"
                    } else {
                        &targets[0]
                    }
                );
            }
        }
        if kind.feature == "FEAT_STATIONS" {
            answers += &format!("sprite_layouts: [{}, {}]; ", self.layout(kind), self.layout(kind));
        }
        let number = |this: &mut Self| {
            format!(
                "property {{ {}: {}; }}",
                this.pick(kind.numbers),
                this.varying(Allowed { shifts: false, ..LOAD_TIME }, 1)
            )
        };
        let (name, more) = (self.name("item"), self.conditional(number));
        let size = if kind.feature == "FEAT_HOUSES" {
            self.pick(&["", ", -1, HOUSE_SIZE_1X2", ", -1, HOUSE_SIZE_2X2"])
        } else {
            ""
        };
        let graphics = format!("graphics {{ {answers}default: {}; }}", targets[targets.len() - 1]);
        let item = format!(
            "item({}, {name}{size}) {{ property {{ {} }} {more} {graphics} }}\n",
            kind.feature, kind.properties
        );
        self.text += &if self.random.bool() { item } else { format!("if (flag) {{ {item} }}\n") };
    }
}

pub fn program(seed: u64) -> String {
    let text = r#"grf { grfid: "TE\01\01"; name: string(STR_NAME); desc: string(STR_OTHER); version: 1; min_compatible_version: 0;
    param { level { type: int; max_value: 9; } } param { flag { type: bool; name: string(STR_OTHER); } } }
cargotable { COAL, WOOD }
railtypetable { RAIL, FAST: ["HSTR", ELRL] }
template row(x) { [x, 0, 8, 8, -3, x - 2] [x + 9, 2, 5, 9, 0, 0] }
named = level + 1; param[4] = named;
"#;
    let mut generator = Generator { random: Rng::with_seed(seed), text: text.to_owned(), names: 0 };
    for _ in 0..3 {
        let statements = generator.statements(2);
        generator.text += &(statements + "\n");
        let kind = &KINDS[generator.random.usize(..KINDS.len())];
        generator.item(kind);
    }
    generator.text
}

/// The checksums are those of nmlc 0.9.0, but for the faults that `docs/nmlc.md` lists.
#[test]
fn the_first_programs_keep_their_checksums() {
    let checksums = (0..30).map(|seed| {
        let folder = project(&program(seed));
        folder.quietly("nmlc --quiet --allow all -c test.nml --md5 sum");
        format!("{seed:>2} {}", folder.text("sum"))
    });
    insta::assert_snapshot!(checksums.collect::<String>());
}

#[test]
#[ignore = "needs nmlc 0.9.0"]
fn agrees_with_nmlc() {
    let (mut same, mut refused, mut explained, mut different) = (0, 0, 0, Vec::new());
    for seed in crate::seeds::seeds(0..2000) {
        let folder = project(&program(seed));
        let mut nmlc = Command::new(std::env::var("NMLC").unwrap_or("nmlc".to_owned()));
        let theirs = nmlc
            .args(["--quiet", "-n", "-c", "test.nml", "--md5", "theirs"])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let (status, said) =
            folder.run("nmlc --verbosity 1 --allow all --warn differs-from-nmlc -c test.nml --md5 ours");
        match (theirs.status.success(), status == 0) {
            (true, true) if said.is_empty() && folder.read("theirs") == folder.read("ours") => same += 1,
            (_, true) if !said.is_empty() && std::fs::read(folder.path("theirs")).ok() != Some(folder.read("ours")) => {
                explained += 1
            }
            (false, false) => refused += 1,
            _ => {
                let kept = format!("{}/seed-{seed}.nml", env!("CARGO_TARGET_TMPDIR"));
                std::fs::copy(folder.path("test.nml"), &kept).unwrap();
                different.push(format!("{kept} {said} {}", String::from_utf8_lossy(&theirs.stderr)));
            }
        }
    }
    println!(
        "{same} the same, {refused} refused by both, {explained} different where grfc says so, {} otherwise",
        different.len()
    );
    assert!(different.is_empty(), "{}", different.join("\n"));
}
