//! The errors in NFO or a .grf that belong to no rule: for each of them the game refuses the file.

use super::finding::{Detail, Findings};
use super::newgrf::NewGrf;
use super::views::{Misfit, Undefined};
use crate::diagnostics::counted;
use crate::graph::Kind;
use crate::grf::actions::{Action, Field, LayoutSprite, Production, Value};
use crate::spec::{GRF_VERSIONS, Layout};

/// How many cargos a production can use up, and make.
const MAX_CARGOS: usize = 16;

pub(super) fn check(grf: &NewGrf, found: &mut Findings) {
    lengths(grf, found);
    header(grf, found);
    for (node, group) in grf.groups() {
        let groups = &grf.graph().groups;
        match group.kind {
            Kind::Layout(parts) => {
                flags(node.record, groups.parts[parts].iter().map(|part| &part.sprite), false, found)
            }
            Kind::Production(id) => production(node.record, &groups.productions[id], found),
            _ => {}
        }
    }
    for (record, .., properties) in grf.assignments() {
        let lists = properties.iter().filter(|property| property.row.layout == Layout::AdvancedSpriteLayouts);
        for (_, value) in lists.flat_map(|property| &property.values) {
            let Value::List(layouts) = value else { continue };
            for layout in layouts {
                if let Value::Sprites(sprites) = layout {
                    flags(record, sprites.iter(), true, found);
                }
            }
        }
    }
    for (at, undefined) in &grf.uses().undefined {
        if let Undefined::TownNames(id) = undefined {
            found.error("unknown-name", at.clone(), format!("no Action F before this has the id {id:02X}"));
        }
    }
}

fn lengths(grf: &NewGrf, found: &mut Findings) {
    for &(node, misfit, repair) in &grf.form().misfits {
        if let Misfit::Truncated(what) = misfit {
            let (length, message) = (node.bytes.len(), format!("this Action {:X} ends before {what}", node.bytes[0]));
            found.error("truncated-action", (node.record, length - 1..length), message).mended_by(repair, node);
        }
    }
    for (node, action) in grf.actions().filter(|(node, action)| node.followers.len() < action.followers()) {
        let wanted = counted(action.followers(), if matches!(action, Action::Sounds(_)) { "sound" } else { "sprite" });
        let message = format!("this action needs {wanted} after it, but has {}", node.followers.len());
        found
            .error("sprite-count", node.record, message)
            .note("the game would read the next actions in place of the missing ones");
    }
}

fn header(grf: &NewGrf, found: &mut Findings) {
    if !grf.file.records[0].is_count() {
        found.error("missing", 0_usize, "the first sprite of a NewGRF must have 4 bytes, which count the others");
    }
    let identities: Vec<_> = grf.identities().collect();
    if identities.is_empty() {
        let (early, message) =
            (grf.first_before_identity(), "there is no Action 8, so the game does not list this file");
        found.error("missing", early.unwrap_or(0), message).detail = early.map(|_| Detail::BeforeIdentity);
    }
    for pair in identities.windows(2).filter(|pair| pair.iter().all(|node| !grf.form().is_skippable(node))) {
        found
            .error("duplicate", pair[1].record, "this is a second Action 8")
            .related(pair[0].record, "the first")
            .is(Detail::Identity);
    }
    for (node, action) in grf.actions() {
        if let Action::Identity { version, .. } = *action
            && !version.patched
            && !GRF_VERSIONS.contains(&version.byte())
        {
            let (oldest, newest) = GRF_VERSIONS.into_inner();
            let message = format!("the game loads GRF versions {oldest} to {newest}, not {}", version.value);
            found.error("grf-version", (node.record, version), message);
        }
    }
}

/// Only a station's layout may have the two highest flags.
fn flags<'s>(record: usize, sprites: impl Iterator<Item = &'s LayoutSprite>, is_station: bool, found: &mut Findings) {
    for (index, flags) in sprites.enumerate().filter_map(|(index, sprite)| Some((index, sprite.flags?))) {
        let allowed = if is_station { 0xFF } else { 0x3F } & if index == 0 { !0x30 } else { !0 };
        if flags.value & !allowed != 0 {
            let message = format!("this sprite cannot have the flags {:02X}", flags.value & !allowed);
            found.error("out-of-range", (record, flags), message);
        }
    }
}

fn production(record: usize, production: &Production, found: &mut Findings) {
    for amounts in &production.amounts {
        let cargos: Vec<Field> = amounts.iter().filter_map(|amount| amount.0).collect();
        if let Some(&cargo) = cargos.get(MAX_CARGOS) {
            let message = format!("a production takes at most {MAX_CARGOS} cargos each way");
            found.error("out-of-range", (record, cargo), message);
        }
        let is_repeat = |&(index, cargo): &(usize, &Field)| {
            cargo.known().is_some() && cargos[..index].iter().any(|other| other.known() == cargo.known())
        };
        if let Some((_, &cargo)) = cargos.iter().enumerate().find(is_repeat) {
            found.error("duplicate", (record, cargo), format!("cargo {:02X} is in this list twice", cargo.value));
        }
    }
}
