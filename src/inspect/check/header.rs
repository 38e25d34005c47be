//! Actions 8 and 14, and their place in the file.

use super::{Checker, kinds::*};
use crate::diagnostics::counted;
use crate::graph::spelling::label;
use crate::grf::actions::{Action, Field, Node, NodeContent, Text};
use crate::nfo::commands::Urgency::{Error, Warning};
use crate::spec::{GRF_VERSIONS, Tag};

#[derive(Default)]
pub struct Header {
    /// The last Action 8, and whether it can be skipped.
    identity: Option<(usize, bool)>,
    /// The first action that needed one before it.
    early: Option<usize>,
    version: u32,
    setting_count: Option<u32>,
}

impl Checker<'_, '_> {
    pub(super) fn order(&mut self, action: &Action) {
        match (action, self.header.identity) {
            (Action::Identity { .. }, earlier) => {
                self.header.identity = Some((self.record, self.is_skippable()));
                if let Some((first, false)) = earlier.filter(|_| !self.is_skippable()) {
                    self.report_in(DUPLICATE.was(67, Error), self.record, None, "this is a second Action 8".to_owned())
                        .related(first, "the first");
                }
                if let Some(early) = self.header.early.take() {
                    self.report_in(
                        ACTION_ORDER.was(68, Error),
                        early,
                        None,
                        "this action comes before the Action 8".to_owned(),
                    )
                    .note("until then the game does not know the GRF version, and reads actions by the oldest rules");
                }
            }
            (Action::Info(_), Some((identity, _))) => {
                self.report_in(
                    ACTION_ORDER,
                    self.record,
                    None,
                    "the game ignores an Action 14 after the Action 8".to_owned(),
                )
                .related(identity, "it stops looking here");
            }
            (Action::Info(_) | Action::Skip(_) | Action::Message(_) | Action::Comment(_), _) | (_, Some(_)) => {}
            (Action::Calculate(_) | Action::Patch(_) | Action::Label(..) | Action::Unknown, _) => {}
            (_, None) => self.needs_identity(),
        }
    }

    /// For an action that should come after the Action 8.
    pub(super) fn needs_identity(&mut self) {
        if self.header.identity.is_none() {
            self.header.early.get_or_insert(self.record);
        }
    }

    pub(super) fn identity(&mut self, version: Field, id: Field, name: Text, description: Option<Text>) {
        if !version.patched && !GRF_VERSIONS.contains(&version.byte()) {
            let (oldest, newest) = GRF_VERSIONS.into_inner();
            self.report(
                GRF_VERSION,
                version,
                format!("the game loads GRF versions {oldest} to {newest}, not {}", version.value),
            );
        }
        match id.known() {
            Some(0) => {
                _ = self.report(Kind { old: None, ..RESERVED_GRFID }, id, "the game ignores a NewGRF whose id is 0")
            }
            Some(_) if id.byte() == 0xFF => {
                self.report(
                    RESERVED_GRFID,
                    id,
                    "an id that starts with FF is for base sets, and hides the NewGRF from the list",
                );
            }
            _ => {}
        }
        [name].into_iter().chain(description).for_each(|text| self.text(text));
        if description.is_none() && name.terminated {
            let end = name.range().end;
            self.report_bytes(
                UNTERMINATED.was(149, Warning(1)),
                end..end + 1,
                "the description is missing after the name",
            )
            .note("for an empty one, write another 00");
        }
    }

    pub(super) fn finish_header(&mut self) {
        if !self.records[0].is_count() {
            self.report_in(
                MISSING,
                0,
                None,
                "the first sprite of a NewGRF must have 4 bytes, which count the others".to_owned(),
            );
        }
        if self.header.identity.is_none() {
            let kind = if self.header.early.is_some() { MISSING.was(68, Error) } else { MISSING };
            self.report_in(
                kind,
                self.header.early.unwrap_or(0),
                None,
                "there is no Action 8, so the game does not list this file".to_owned(),
            );
        }
    }

    pub(super) fn info(&mut self, nodes: &[Node]) {
        let (mut unknown_depth, mut limits, mut default) = (usize::MAX, None, None);
        for node in nodes {
            if node.depth > unknown_depth {
                continue;
            }
            unknown_depth = if node.tag.is_none() { node.depth } else { usize::MAX };
            let Some(tag) = node.tag else {
                // Other programs keep containers of their own beside INFO.
                if node.depth > 0 {
                    let message = format!("the game knows no node {} of this type here", label(node.id.value));
                    self.report(FAULTY_INFO, node.id, message);
                }
                continue;
            };
            match (node.content, tag.tag, node.numbers()) {
                (NodeContent::Text(language, text), ..) => {
                    self.language_id(language);
                    self.text(text);
                }
                (NodeContent::Container, Tag::Setting, _) => {
                    (limits, default) = (None, None);
                    if let Some(count) = self.header.setting_count.filter(|&count| node.id.value >= count) {
                        let message =
                            format!("the game ignores setting {}, since NPAR gives only {count}", node.id.value);
                        self.report(FAULTY_INFO, node.id, message);
                    }
                }
                (NodeContent::Container, ..) => {}
                (NodeContent::Binary(length, _), _, None) => {
                    let (least, most) = tag.sizes;
                    let sizes = if least == most { counted(most, "byte") } else { format!("{least} to {most} bytes") };
                    self.report(
                        FAULTY_INFO,
                        length,
                        format!("{} takes {sizes}, not {}", label(node.id.value), length.value),
                    );
                }
                (NodeContent::Binary(length, data), tag, Some([first, second])) => {
                    let bytes = length.range().end..length.range().end + data.len();
                    let mut fault = None;
                    match tag {
                        Tag::Version => self.header.version = first,
                        Tag::SettingCount => self.header.setting_count = Some(first),
                        Tag::MinVersion if first > self.header.version => {
                            fault = Some((
                                COMPATIBLE_VERSION,
                                format!("this is above the version given so far, {}", self.header.version),
                            ));
                        }
                        Tag::Palette if !b"DWA*".contains(&data[0]) => {
                            fault = Some((FAULTY_INFO, "the palette is D, W or A".to_owned()))
                        }
                        Tag::Blitter if !b"83".contains(&data[0]) => {
                            fault = Some((FAULTY_INFO, "the blitter is \"8\" or \"3\"".to_owned()))
                        }
                        Tag::Type if first > 1 => {
                            fault = Some((FAULTY_INFO, "the type is 0 for a number or 1 for a switch".to_owned()))
                        }
                        Tag::Limits if first > second => {
                            fault = Some((SETTING_LIMITS, format!("the least value, {first}, is above the greatest")))
                        }
                        Tag::Limits => limits = Some(first..=second),
                        Tag::Default => default = Some(first),
                        _ => {}
                    }
                    if let Some(default) =
                        default.take_if(|default| limits.as_ref().is_some_and(|limits| !limits.contains(default)))
                    {
                        fault = Some((SETTING_LIMITS, format!("the default, {default}, is outside the limits")));
                    }
                    if let Some((kind, message)) = fault {
                        self.report_bytes(kind, bytes, message);
                    }
                }
            }
        }
    }
}
