//! Actions 8 and 14, which become the `grf` block, and what parameters hold before anything reads them.

use crate::graph::spelling::Number;
use crate::graph::{Setting, Texts};
use crate::grf::actions::Action;
use crate::inspect::recover::names::{quoted_label, words_of};
use crate::inspect::recover::output::{Kind, indent};
use crate::inspect::recover::texts::{Versions, main_of};
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::nfo::text::hexadecimal;
use crate::nml::model::USER_PARAMETERS;
use crate::spec::GRF_VERSIONS;
use crate::spec::parameter::UNSET;
use std::fmt::Write;

fn versions(texts: &Texts) -> Versions<'_> {
    texts.iter().map(|(language, text)| (*language, &text[..])).collect()
}

/// NML's settings are whole parameters, or single bits.
fn are_sayable(settings: &[Setting]) -> bool {
    let fits = |setting: &Setting| {
        let width = if setting.is_switch { 1 } else { 32 };
        let mut sharing = settings.iter().filter(|it| it.parameter == setting.parameter && it.number != setting.number);
        setting.parameter < USER_PARAMETERS
            && (setting.bits == width || setting.bits == 32)
            && sharing.all(|other| setting.bits == 1 && other.first_bit != setting.first_bit)
    };
    settings.iter().all(fits)
}

impl<'a> Recovery<'a> {
    pub(super) fn header_block(&mut self) -> Outcome<()> {
        let (header, nodes) = (self.header, &self.graph.nodes);
        let identity = nodes.iter().position(|node| node.bytes.first() == Some(&0x08));
        let (Some(identity), Some(grfid)) = (identity, header.grfid) else {
            return Err(Unsayable { record: None, what: "it has no Action 8" });
        };
        if !(self.is_unguarded(identity)
            && nodes[identity].fills.is_empty()
            && GRF_VERSIONS.contains(&header.grf_version))
        {
            return Err(Unsayable::at(&nodes[identity], "its Action 8 is not as NML would write it"));
        }
        let has_settings = are_sayable(&header.settings);
        self.said.insert(identity);
        for (index, node) in nodes[..identity].iter().enumerate().filter(|it| it.1.bytes.first() == Some(&0x14)) {
            let is_known =
                matches!(node.sound_action(), Some(Action::Info(all)) if all.iter().all(|it| it.tag.is_some()));
            self.said.insert(index);
            if !(is_known && has_settings) {
                self.as_nfo.insert(index);
                let action = self.sheets.nfo_records(node.record..node.record + 1);
                self.opening_nfo("The `grf` block cannot say all of this.", &action);
            }
        }
        let mut body = format!("grfid: {};\n", quoted_label(grfid));
        for (key, texts, name) in [("name", &header.name, "grf_name"), ("desc", &header.description, "grf_description")]
        {
            let _ = writeln!(body, "{key}: {};", self.texts.call(versions(texts), name, &mut self.names));
        }
        body.push_str(&self.text_line("url", &header.url, "grf_url"));
        let oldest = header.min_compatible_version.unwrap_or(header.version);
        // A build gives other bytes than the input has. Of two files with one version, the game lists only one.
        let next = header.version.saturating_add(1);
        let _ = writeln!(body, "version: {next}; // The original has version {}.", header.version);
        let _ = writeln!(body, "min_compatible_version: {oldest};");
        if header.grf_version < *GRF_VERSIONS.end() {
            let _ = writeln!(body, "grf_version: {};", header.grf_version);
        }
        if has_settings {
            body.push_str(&self.settings());
        }
        let mut text = "grf {\n".to_owned();
        indent(&mut text, &body, 1);
        self.say(0, Kind::Opening, None, text + "}\n");
        Ok(())
    }

    fn opening_nfo(&mut self, reason: &str, lines: &str) {
        let text = self.nfo_block(reason, lines);
        self.say(0, Kind::Opening, None, text);
    }

    fn text_line(&mut self, key: &str, texts: &'a Texts, name: &str) -> String {
        match texts[..] {
            [] => String::new(),
            _ => format!("{key}: {};\n", self.texts.call(versions(texts), name, &mut self.names)),
        }
    }

    fn settings(&mut self) -> String {
        let (header, mut out) = (self.header, String::new());
        for sharing in header.settings.chunk_by(|one, next| one.parameter == next.parameter) {
            let _ = writeln!(out, "param {} {{", sharing[0].parameter);
            sharing.iter().for_each(|setting| indent(&mut out, &self.setting(setting), 1));
            out.push_str("}\n");
        }
        // Players can set a parameter that the file says nothing about.
        for number in (0..USER_PARAMETERS).filter(|&number| u32::from(number) < header.setting_count) {
            let is_described = |it: &Setting| it.parameter == number || it.number == u32::from(number);
            if self.loading.given >> number & 1 != 0 && !header.settings.iter().any(is_described) {
                let name = self.names.unique(&format!("parameter_{number}"), "");
                let _ = writeln!(out, "param {number} {{\n    {name} {{\n        type: int;\n    }}\n}}");
                self.names.parameters.insert(number.into(), name);
            }
        }
        out
    }

    fn setting(&mut self, setting: &'a Setting) -> String {
        let title = words_of(main_of(&versions(&setting.name)).unwrap_or_default());
        let name = self.names.unique(&title, "setting");
        let mut body = format!("type: {};\n", if setting.is_switch { "bool" } else { "int" });
        body.push_str(&self.text_line("name", &setting.name, &format!("{name}_name")));
        body.push_str(&self.text_line("desc", &setting.description, &format!("{name}_description")));
        let [least, most] = setting.bounds();
        if setting.is_switch {
            self.names.bits.insert((setting.parameter.into(), setting.first_bit.into()), name.clone());
            let _ = writeln!(body, "bit: {};", setting.first_bit);
        } else {
            self.names.parameters.insert(setting.parameter.into(), name.clone());
            let _ = writeln!(body, "min_value: {};", Number(least));
            body.extend((most < u32::MAX).then(|| format!("max_value: {};\n", Number(most))));
        }
        if !self.header.default_parameters().is_empty() {
            let _ = writeln!(body, "def_value: {};", Number(setting.default.clamp(least, most)));
        }
        if !setting.is_switch && !setting.value_names.is_empty() {
            body.push_str("names: {\n");
            for (value, texts) in &setting.value_names {
                indent(&mut body, &self.text_line(&value.to_string(), texts, &format!("{name}_{value}")), 1);
            }
            body.push_str("};\n");
        }
        let mut text = format!("{name} {{\n");
        indent(&mut text, &body, 1);
        text + "}\n"
    }

    /// NML cannot ask whether the player has set a parameter, and by using its own it sets them all.
    pub(super) fn parameter_defaults(&mut self) {
        let mut lines = String::new();
        for node in self.loading.defaults.clone() {
            self.as_nfo.insert(node);
            let _ = writeln!(lines, "-1 * 0 {}", hexadecimal(self.graph.nodes[node].bytes));
        }
        for number in (0..USER_PARAMETERS).filter(|number| self.loading.marked >> number & 1 != 0) {
            let _ = writeln!(lines, "-1 * 0 0D {number:02X} 80 FF FF \\dx{UNSET:08X}");
        }
        if !lines.is_empty() {
            self.opening_nfo("These parameters get a value if the player has given them none.", &lines);
        }
    }
}
