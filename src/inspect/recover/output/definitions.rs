//! The text of each kind of block.

use super::blocks::Usage;
use super::{Kind, Section};
use crate::graph::spelling::Number;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::chains::layouts::{Part, Picture};
use crate::inspect::recover::chains::{Block, BlockId, Body, Link, Produce, Random, Switch, Target};
use crate::inspect::recover::values::print::{At, Level};
use crate::inspect::recover::values::{Expr, Node};
use crate::nml::model::{SpriteField, SpriteRole};
use crate::spec::{
    Answer, Callback, FIRST_OWN_STRING, Family, Feature, IS_NUMBER, RandomScope, Results, Role, Sort, Table, special,
};
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// The steps of a switch share a line up to this length.
const LONGEST_LINE: usize = 70;
/// In an articulated part's number, from GRF version 8 on.
const REVERSED: u32 = 0x4000;

/// The feature of a block, and the callback whose results it gives.
type Purpose = (Feature, Option<&'static Callback>);

/// For the bits of a random switch, as its first bit and its number of choices: the last one written that uses them.
type BitUsers = FxHashMap<(Feature, u8, usize), BlockId>;

impl Recovery<'_> {
    pub(super) fn definitions(&mut self, usage: &[Usage], owners: &[String]) {
        let is_written = |&index: &usize| usage[index].count > 0 && !usage[index].is_inlined;
        let mut order: Vec<usize> = (0..usage.len()).filter(is_written).collect();
        order.sort_by_key(|&index| self.blocks.all[index].node);
        let mut bit_users = BitUsers::default();
        for index in order {
            let Block { node, feature, body, .. } = self.blocks.all[index].clone();
            let (id, purpose) = (BlockId(index as u32), (feature, usage[index].purpose));
            let at = At { node: self.loading.outside_loops(node), scope: feature.info().own_scope, stored: None };
            let name = self.names.blocks[index].clone();
            let text = match body {
                Body::Switch(switch) => self.switch_text(id, &switch, purpose, at, usage),
                Body::Random(random) => self.random_text(id, &random, purpose, at, usage, &mut bit_users),
                Body::Set(set) => {
                    let records = set.first as usize..set.first as usize + usize::from(set.count);
                    self.sprite_set_text(&name, records, &owners[index]).unwrap_or_else(|| {
                        self.fail(node, "a sprite set has sprites that NML cannot put together");
                        String::new()
                    })
                }
                Body::Sets(lists) => self.group_text(&name, &lists, feature),
                Body::Layout(parts) => self.layout_text(id, &parts, at),
                Body::Produce(produce) => self.produce_text(&name, &produce, at),
                Body::Nfo(mut links) => {
                    links.push((self.graph.nodes[node].group_id(), Link::Block(id)));
                    let mut bytes = self.graph.nodes[node].bytes.to_vec();
                    bytes[1] = feature.number();
                    let line = self.nfo_line(node, &bytes, 0..bytes.len(), links, at);
                    self.nfo_definition(node, "NML cannot say this switch.", &line)
                }
            };
            self.say(node, Kind::Definition, Some(Section::Of(feature)), text);
        }
    }

    fn parameter_list(&self, id: BlockId) -> Vec<String> {
        self.blocks.parameters(id).map(|register| format!("arg_{}", register - 0x7F)).collect()
    }

    fn switch_text(&mut self, id: BlockId, switch: &Switch, purpose: Purpose, at: At, usage: &[Usage]) -> String {
        let info = purpose.0.info();
        let (word, scope) = if switch.of_parent { ("PARENT", info.parent_scope) } else { ("SELF", info.own_scope) };
        let at = At { scope, ..at };
        let mut out = format!("switch ({}, {word}, {}, ", info.name, self.names.blocks[id.0 as usize]);
        self.parameter_list(id).iter().for_each(|parameter| out.extend([parameter, ", "]));
        let is_computed = switch.ranges.is_empty() && switch.default == Target::Own;
        let mut steps: Vec<String> =
            switch.steps[..switch.steps.len() - 1].iter().map(|&step| self.text(step, at)).collect();
        let mut value = String::new();
        match is_computed {
            true => self.write_computed(&mut value, switch.value(), purpose, at),
            false => self.write(&mut value, switch.value(), at, Level::Any),
        }
        steps.push(value);
        // NML would call a switch's only way out as a procedure, if that has arguments.
        let stores = switch.steps.iter().any(|&step| self.exprs.facts(step).stores);
        let has_arguments = |target| matches!(target, Target::Block(_, arguments) if !self.exprs[arguments].is_empty());
        let is_call = switch.ranges.is_empty() && has_arguments(switch.default) && !stores;
        // NML would pass over a switch on a lone constant. It would then make such a call, or lose a value that is needed.
        let must_stay =
            |target| has_arguments(target) || target == Target::Own || self.blocks.effects(target).reads_last;
        if steps.len() == 1
            && self.exprs.constant(switch.value()).is_some()
            && (is_call || !switch.ranges.is_empty() && switch.targets().any(must_stay))
        {
            steps.insert(0, "0".to_owned());
        }
        let _ = match &steps[..] {
            [value] => writeln!(out, "{value}) {{"),
            _ if steps.iter().map(String::len).sum::<usize>() <= LONGEST_LINE => {
                writeln!(out, "[{}]) {{", steps.join(", "))
            }
            _ => writeln!(out, "[\n    {},\n]) {{", steps.join(",\n    ")),
        };
        self.texts.is_pinned |=
            is_text(purpose) && !is_computed && switch.targets().any(|target| target == Target::Own);
        let goes_on = |one: &(Expr, Expr, Target), next: &(Expr, Expr, Target)| {
            let bounds =
                [one.0, one.1, next.0, next.1].map(|bound| self.exprs.constant(bound).filter(|&it| it < 1 << 31));
            let is_named = self.is_named_value(one.0, switch.value(), at);
            one.2 == next.2
                && !is_named
                && matches!(bounds, [Some(a), Some(b), Some(c), Some(d)] if a <= b && b + 1 == c && c <= d)
        };
        let mut ranges: Vec<_> =
            switch.ranges.chunk_by(goes_on).map(|run| (run[0].0, run[run.len() - 1].1, run[0].2)).collect();
        // A switch without ranges gets one from NML, which fails where a variable is unavailable. But NML passes over such a
        // switch if it stores nothing and is not called.
        let gets_range = (stores || usage[id.0 as usize].is_called) && switch.default != Target::Own;
        let [one, zero] = [1, 0].map(|bound| self.exprs.number(bound));
        if gets_range && stores && ranges == [(one, zero, Target::Fail)] {
            ranges.clear();
        } else if is_call
            || gets_range && ranges.is_empty() && switch.default != Target::Fail && self.can_fail(&switch.steps)
        {
            ranges = self.lasting_ranges(switch.default);
        }
        for (low, high, target) in ranges {
            let (mut first, mut last) = (String::new(), String::new());
            self.write_compared(&mut first, low, switch.value(), at);
            match self.exprs.constant(low).zip(self.exprs.constant(high)) {
                _ if low == high => {}
                Some((..=0x7FFF_FFFF, high @ 0x8000_0000..)) => last = format!("0x{high:X}"),
                _ => self.write_compared(&mut last, high, switch.value(), at),
            }
            let beside = [first.rsplit([' ', '-']).next(), last.split(' ').next()];
            let is_number = |word: &str| word.starts_with(|it: char| it.is_ascii_digit()) && !word.ends_with(')');
            let dots = if beside.into_iter().flatten().all(is_number) { ".." } else { " .. " };
            out.extend(["    ", &first, if last.is_empty() { "" } else { dots }, &last, ": "]);
            self.write_target(&mut out, target, purpose, at, usage);
            out.push_str(";\n");
        }
        out.push_str("    ");
        self.write_target(&mut out, switch.default, purpose, at, usage);
        out + ";\n}\n"
    }

    pub(super) fn write_target(&mut self, out: &mut String, target: Target, purpose: Purpose, at: At, usage: &[Usage]) {
        match target {
            Target::Fail => out.push_str("CB_FAILED"),
            Target::Own => out.push_str("return"),
            Target::Result(value) => {
                out.push_str("return ");
                self.write_result(out, value, purpose, at);
            }
            Target::Block(block, _)
                if let (true, Body::Switch(switch)) =
                    (usage[block.0 as usize].is_inlined, &self.blocks[block].body) =>
            {
                let (value, next) = (switch.value(), switch.default);
                if next != Target::Own {
                    return self.write_target(out, next, purpose, at, usage);
                }
                out.push_str("return ");
                self.write_computed(out, value, purpose, at);
            }
            Target::Block(block, arguments) => {
                out.push_str(&self.names.blocks[block.0 as usize]);
                // nmlc knows the switch that prepares a layout only as a call.
                if !self.exprs[arguments].is_empty() || purpose.1.is_some_and(|row| row.role == Role::PrepareLayout) {
                    self.write_arguments(out, arguments, at);
                }
            }
        }
    }

    /// A value that a switch computes and returns. NML would make a result of a string's id there.
    fn write_computed(&mut self, out: &mut String, value: Expr, purpose: Purpose, at: At) {
        match self.exprs[value] {
            Node::Choice(condition, then, otherwise) if !self.exprs.facts(value).is_load_time => {
                self.write_condition(out, condition, at, Level::Or);
                for (sign, branch) in [(" ? ", then), (" : ", otherwise)] {
                    let is_nested = matches!(self.exprs[branch], Node::Choice(..)) && sign == " ? ";
                    out.extend([sign, if is_nested { "(" } else { "" }]);
                    crate::nml::with_stack(|| self.write_computed(out, branch, purpose, at));
                    out.push_str(if is_nested { ")" } else { "" });
                }
            }
            Node::Text(id) => {
                self.texts.is_pinned = true;
                let _ = write!(out, "{}", Number(id.into()));
            }
            Node::Number(_) if !is_text(purpose) => self.write_result(out, value, purpose, at),
            _ => {
                self.texts.is_pinned |= is_text(purpose) && !self.is_moved_text(value);
                self.write(out, value, at, Level::Any);
            }
        }
    }

    /// Whether a result is a string's id and constants, which is right whatever that id is.
    fn is_moved_text(&self, value: Expr) -> bool {
        let is_constant = |node| matches!(node, Node::Number(_) | Node::Text(_) | Node::Binary(..));
        self.exprs.contains(value, |node| matches!(node, Node::Text(_)))
            && !self.exprs.contains(value, |node| !is_constant(node))
    }

    fn write_result(&mut self, out: &mut String, value: Expr, purpose @ (feature, row): Purpose, at: At) {
        let (Some(number), Some(row)) = (self.exprs.constant(value), row) else {
            self.texts.is_pinned |= is_text(purpose);
            return self.write(out, value, at, Level::Any);
        };
        // The constants for results are those of the latest GRF version.
        let is_old = self.header.grf_version < 8
            && (row.results.before_8.is_some() || row.sort == Some(Sort::One(Family::PartResult)));
        let is_special = self.header.grf_version < 8 && (0xFD..=0xFF).contains(&number);
        let string =
            u16::try_from(number).ok().and_then(|result| Results::TEXT.string(result).or(row.results.string(result)));
        let text = match row.sort {
            _ if let Some(index) = string.filter(|_| is_text(purpose) && !is_special) => {
                self.texts.define(FIRST_OWN_STRING + u32::from(index));
                let call = self.texts.call_for(FIRST_OWN_STRING + u32::from(index), "", &mut self.names);
                self.texts.is_pinned |= call.is_none();
                match (call, number - u32::from(index)) {
                    (Some(call), 0) => call,
                    (Some(call), run) => format!("0x{run:X} + {call} - 0x{FIRST_OWN_STRING:X}"),
                    (None, _) => Number(number).to_string(),
                }
            }
            Some(Sort::One(Family::PartResult)) if number < if is_old { 0x80 } else { REVERSED } => {
                self.names.item(feature, number)
            }
            Some(Sort::One(Family::PartResult)) if !is_old && number < Results::MOST.into() => {
                format!("{} + {}", self.names.item(feature, number - REVERSED), self.sorted(row.sort, REVERSED))
            }
            _ if row.results.is_signed && (REVERSED..=Results::MOST.into()).contains(&number) => {
                Number(number | !u32::from(Results::MOST)).to_string()
            }
            _ if is_old && number > 0x7F => format!("0x{number:X}"),
            _ if is_old => number.to_string(),
            // The names of some families are only flags in a result.
            Some(Sort::One(Family::VisualEffect)) => format!("0x{number:02X}"),
            sort => self.sorted(sort, number),
        };
        out.push_str(&text);
    }

    /// NML takes the lowest bits that are not those of the switches which it is told to be independent of.
    fn bit_relations(
        &self,
        random: &Random,
        (feature, scope): (Feature, &RandomScope),
        users: &BitUsers,
    ) -> Option<Vec<(&'static str, BlockId)>> {
        let (first, count) = (random.first_bit, random.choices.len());
        let fits = first >= scope.first_bit && u32::from(first - scope.first_bit) + count.ilog2() <= scope.bits.into();
        if !fits || count > 0x80 || random.triggers != 0 && !scope.has_triggers {
            return None;
        } else if let Some(&same) = users.get(&(feature, first, count)).filter(|_| first > scope.first_bit) {
            return Some(vec![("dependent", same)]);
        }
        let (mut below, mut relations) = (first, Vec::new());
        while below > scope.first_bit && count > 1 {
            let mut widths = (1..=(below - scope.first_bit).min(7)).rev();
            let (width, &other) =
                widths.find_map(|width| Some((width, users.get(&(feature, below - width, 1 << width))?)))?;
            relations.push(("independent", other));
            below -= width;
        }
        Some(relations)
    }

    fn random_text(
        &mut self,
        id: BlockId,
        random: &Random,
        purpose: Purpose,
        at: At,
        usage: &[Usage],
        users: &mut BitUsers,
    ) -> String {
        let (feature, name) = (purpose.0, self.names.blocks[id.0 as usize].clone());
        let from = random.counting.map(|counting| counting.0);
        let scopes = feature
            .info()
            .random_scopes
            .iter()
            .filter(|scope| (scope.of_parent, scope.counting) == (random.of_parent, from));
        let found =
            scopes.into_iter().find_map(|scope| Some((scope, self.bit_relations(random, (feature, scope), users)?)));
        let Some((scope, relations)) = found.filter(|_| random.counting.is_none_or(|counting| counting.1.is_some()))
        else {
            return self.random_otherwise(id, random, purpose, at, usage);
        };
        users.insert((feature, random.first_bit, random.choices.len()), id);
        let mut out = format!("random_switch ({}, {}", feature.info().name, scope.name);
        if let Some(count) = random.counting.and_then(|counting| counting.1) {
            self.write_call(&mut out, "", &[count], at);
        }
        let family = Family::triggers_of(feature).map(Sort::Mask);
        let triggers = (random.triggers != 0).then(|| format!(", {}", self.sorted(family, random.triggers.into())));
        let _ = writeln!(out, ", {name}{}) {{", triggers.unwrap_or_default());
        for (word, other) in relations {
            let _ = writeln!(out, "    {word}: {};", self.names.blocks[other.0 as usize]);
        }
        let at = At { scope: if random.of_parent { feature.info().parent_scope } else { at.scope }, ..at };
        let runs: Vec<&[Target]> = random.choices.chunk_by(|one, next| one == next).collect();
        // NML would leave out a switch with one choice, whose bits another may depend on.
        let runs =
            if runs.len() == 1 { random.choices.chunks(random.choices.len().div_ceil(2)).collect() } else { runs };
        for run in runs {
            let _ = write!(out, "    {}: ", run.len());
            self.write_target(&mut out, run[0], purpose, at, usage);
            out.push_str(";\n");
        }
        out + "}\n"
    }

    /// For bits that NML's `random_switch` cannot be made to take.
    fn random_otherwise(&mut self, id: BlockId, random: &Random, purpose: Purpose, at: At, usage: &[Usage]) -> String {
        let (feature, count) = (purpose.0, random.choices.len() as u32);
        let has_scope = !random.of_parent || feature.info().parent_scope.is_some();
        if (random.triggers, random.counting) == (0, None)
            && has_scope
            && u32::from(random.first_bit) + count.ilog2() <= 24
        {
            let (mut ranges, mut first) = (Vec::new(), 0);
            for run in random.choices.chunk_by(|one, next| one == next) {
                let last = first + run.len() as u32 - 1;
                ranges.push((self.exprs.number(first), self.exprs.number(last), run[0]));
                first = last + 1;
            }
            let default = ranges.pop().map_or(Target::Fail, |range| range.2);
            let steps = vec![self.variable_bits(special::RANDOM_BITS, 8 + random.first_bit, count - 1)];
            return self.switch_text(
                id,
                &Switch { of_parent: random.of_parent, steps, ranges, default },
                purpose,
                at,
                usage,
            );
        }
        let node = self.blocks[id].node;
        let distance = random
            .counting
            .and_then(|it| it.1)
            .map(|distance| self.exprs.constant(distance).filter(|it| (1..16).contains(it)));
        if distance == Some(None) || count > 0x80 {
            self.fail(node, "a random switch takes its bits from a vehicle that NML cannot name");
        }
        let kind = random.counting.map_or(if random.of_parent { "83" } else { "80" }.to_owned(), |(from, _)| {
            format!("84 {:02X}", u32::from(from) | distance.flatten().unwrap_or(0))
        });
        let (name, Random { triggers, first_bit, .. }) = (&self.names.blocks[id.0 as usize], random);
        let mut line = format!(
            "-1 * 0 02 {:02X} \\b{{{name}}} {kind} {triggers:02X} {first_bit:02X} {count:02X}\n",
            feature.number()
        );
        for &choice in &random.choices {
            let _ = match choice {
                Target::Block(block, _) => writeln!(line, "    \\w{{{}}}", self.names.blocks[block.0 as usize]),
                Target::Result(value) => {
                    writeln!(line, "    \\w{{0x{IS_NUMBER:X} | ({}) & 0x7FFF}}", self.text(value, at))
                }
                Target::Fail | Target::Own => writeln!(line, "    \\w{{CB_FAILED}}"),
            };
        }
        self.nfo_definition(node, "NML cannot choose these random bits.", &line)
    }

    fn group_text(&self, name: &str, lists: &[Vec<BlockId>; 2], feature: Feature) -> String {
        let mut out = format!("spritegroup {name} {{\n");
        let states = if feature == Feature::Stations { ["little", "lots"] } else { ["loaded", "loading"] };
        for (state, sets) in states.into_iter().zip(lists).filter(|(_, sets)| !sets.is_empty()) {
            let sets: Vec<&str> = sets.iter().map(|set| self.names.blocks[set.0 as usize].as_str()).collect();
            let _ = writeln!(out, "    {state}: [{}];", sets.join(", "));
        }
        out + "}\n"
    }

    fn picture_text(&mut self, picture: Picture, family: Family, at: At) -> String {
        let (name, index, offset) = match picture {
            Picture::Number(number) => {
                return self
                    .exprs
                    .constant(number)
                    .map(|it| self.sorted(Some(Sort::One(family)), it))
                    .unwrap_or_else(|| self.text(number, at));
            }
            Picture::Set(set, None) => return self.names.blocks[set.0 as usize].clone(),
            Picture::Set(set, offset) => (self.names.blocks[set.0 as usize].clone(), None, offset),
            Picture::Default(offset) => ("DEFAULT".to_owned(), None, offset),
            Picture::Custom(index, offset) => ("CUSTOM".to_owned(), Some(self.exprs.number(index.into())), offset),
        };
        let mut out = String::new();
        self.write_call(&mut out, &name, &Vec::from_iter(index.into_iter().chain(offset)), at);
        out
    }

    fn layout_text(&mut self, id: BlockId, parts: &[Part], at: At) -> String {
        let parameters = Some(self.parameter_list(id)).filter(|list| !list.is_empty());
        let parameters = parameters.map_or(String::new(), |list| format!("({})", list.join(", ")));
        let mut out = format!("spritelayout {}{parameters} {{\n", self.names.blocks[id.0 as usize]);
        for part in parts {
            let mut fields = vec![(SpriteField::Sprite, self.picture_text(part.sprite, Family::Sprite, at))];
            if let Some((mode, palette)) = part.palette {
                fields.push((SpriteField::RecolourMode, self.sorted(Some(Sort::One(Family::RecolourMode)), mode)));
                fields.push((SpriteField::Palette, self.picture_text(palette, Family::RecolourSprite, at)));
            }
            fields.extend(part.is_always_drawn.then(|| (SpriteField::AlwaysDraw, "1".to_owned())));
            fields.extend(part.hidden.map(|hidden| (SpriteField::Hide, self.text(hidden, at))));
            for (axis, &value) in (0..).zip(&part.geometry) {
                let (field, usual) =
                    if axis < 3 { (SpriteField::Offset(axis), 0) } else { (SpriteField::Extent(axis - 3), 16) };
                fields.extend((self.exprs.constant(value) != Some(usual)).then(|| (field, self.text(value, at))));
            }
            let role = match part.geometry.len() {
                0 => SpriteRole::Ground,
                2 => SpriteRole::Child,
                _ => SpriteRole::Building,
            };
            let _ = writeln!(out, "    {} {{", SpriteRole::NAMES.iter().find(|it| it.1 == role).map_or("", |it| it.0));
            for (field, value) in fields {
                let _ = writeln!(
                    out,
                    "        {}: {value};",
                    SpriteField::NAMES.iter().find(|it| it.1 == field).map_or("", |it| it.0)
                );
            }
            out.push_str("    }\n");
        }
        out + "}\n"
    }

    fn produce_text(&mut self, name: &str, produce: &Produce, at: At) -> String {
        let mut arguments = vec![name.to_owned()];
        let names_cargos = produce.amounts.iter().flatten().all(|amount| amount.0.is_some());
        for list in &produce.amounts {
            let amounts = list.iter().map(|&(cargo, amount)| match cargo {
                Some(cargo) => format!("{}: {};", self.names.label(Table::Cargo, cargo.into()), self.text(amount, at)),
                None => self.text(amount, at),
            });
            let amounts: Vec<String> = amounts.collect();
            arguments.push(if names_cargos { format!("[{}]", amounts.join(" ")) } else { amounts.join(", ") });
        }
        arguments.extend((self.exprs.constant(produce.again) != Some(0)).then(|| self.text(produce.again, at)));
        format!("produce({})\n", arguments.join(", "))
    }
}

fn is_text((_, row): Purpose) -> bool {
    row.is_some_and(|row| row.answer == Answer::Text)
}
