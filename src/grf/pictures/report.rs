//! Turns what was found in single cuts into diagnostics: one for each use of a template, sheet and kind of fault.

use super::area_of;
use super::cutting::{OddKind, Oddity};
use super::sheets::SheetFacts;
use crate::diagnostics::{Diagnostic, Diagnostics, Severity, counted};
use crate::grf::sprite::MAX_SIDE;
use crate::grf::{Area, Art, Cut, Dialect, SheetId};
use crate::source::Id;
use crate::spec::Departure;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug)]
pub enum Problem {
    Empty,
    TooLarge,
    /// Of the cut's own sheet, or of its mask's.
    Outside(SheetId, Area),
    Odd(Oddity),
}

pub struct Finding {
    pub cut: Id<Cut>,
    pub problem: Problem,
}

impl Problem {
    fn code(self) -> &'static str {
        match self {
            Problem::Empty | Problem::TooLarge => "sprite-size",
            Problem::Outside(..) => "sprite-outside-sheet",
            Problem::Odd(Oddity { kind: OddKind::White, .. }) => "white-pixels",
            Problem::Odd(Oddity { kind: OddKind::Animated, .. }) => "animated-pixels",
            Problem::Odd(Oddity { kind: OddKind::SemiTransparent, .. }) => "semi-transparent-pixels",
            Problem::Odd(Oddity { kind: OddKind::Unmasked, .. }) => Departure::RULE,
            Problem::Odd(Oddity { kind: OddKind::Foreign, .. }) => "foreign-colour",
        }
    }
}

pub fn findings(art: &Art, sheets: &[SheetFacts], mut findings: Vec<Finding>, diagnostics: &mut Diagnostics) {
    findings.sort_by_key(|finding| finding.cut);
    let mut groups = IndexMap::<_, _, FxBuildHasher>::default();
    for Finding { cut, problem } in findings {
        let cut = &art.cuts[cut];
        let (_, _, sprites, pixels) =
            groups.entry((cut.used_at, cut.sheet, problem.code())).or_insert((cut, problem, 0, 0));
        *sprites += 1;
        if let Problem::Odd(oddity) = problem {
            *pixels += oddity.count;
        }
    }
    for (cut, problem, sprites, pixels) in groups.into_values() {
        let (code, at) = (problem.code(), cut.used_at);
        let diagnostic = match problem {
            Problem::Empty => diagnostics.error(code, at, "a sprite must be at least one pixel wide and high"),
            Problem::TooLarge => diagnostics
                .error(code, at, "this sprite is too large for the game")
                .note(format!("the limits are {MAX_SIDE} pixels a side and 64 MiB in all")),
            Problem::Outside(sheet, Area { x, y, width, height }) => {
                let (path, facts) = (&art.sheets[sheet].path, &sheets[sheet.index()]);
                let subject = if sprites == 1 { "a sprite reaches".into() } else { format!("{sprites} sprites reach") };
                let message =
                    format!("{subject} outside `{path}`, which is {} by {} pixels", facts.width, facts.height);
                let (right, bottom) = (u64::from(x) + u64::from(width), u64::from(y) + u64::from(height));
                let which = if sprites == 1 { "it" } else { "the first" };
                diagnostics
                    .error(code, at, message)
                    .label(format!("{which} starts at x {x}, y {y} and needs {right} by {bottom}"))
            }
            Problem::Odd(Oddity { kind, x, y, .. }) => {
                let own = &sheets[cut.sheet.index()];
                let area = area_of(cut, own.width, own.height);
                let mask = cut.mask.filter(|_| kind != OddKind::SemiTransparent);
                let (sheet, left, top) = mask.map_or((cut.sheet, area.x, area.y), |mask| (mask.sheet, mask.x, mask.y));
                let (noun, note) = match kind {
                    OddKind::Unmasked => {
                        if matches!(art.dialect, Dialect::Nml) {
                            Departure::MaskWithoutAlpha.report(at, diagnostics);
                        }
                        continue;
                    }
                    OddKind::White if matches!(art.dialect, Dialect::Nfo(_)) => {
                        ("pure white pixel", "white is often the sheet's background")
                    }
                    OddKind::White => (
                        "pure white pixel",
                        "white is often the sheet's background; if it is meant, add the flag WHITE",
                    ),
                    OddKind::Animated => {
                        ("animated pixel", "these colours flash in the game; if that is meant, add the flag ANIM")
                    }
                    OddKind::SemiTransparent => {
                        ("semi-transparent pixel", "the flag NOALPHA says that there should be none")
                    }
                    OddKind::Foreign => (
                        "foreign pixel",
                        "an 8bpp sprite or a mask from a file in full colour may have only the game's colours, fully opaque; \
                         `grfc tiles index` makes a sheet with the nearest ones",
                    ),
                };
                let (pixels, sprites) = (counted(pixels, noun), counted(sprites, "sprite"));
                let severity = if kind == OddKind::Foreign { Severity::Error } else { Severity::Warning };
                let message = format!("{pixels} in {sprites} of `{}`", art.sheets[sheet].path);
                diagnostics
                    .push(Diagnostic::new(severity, code, at, message))
                    .label(format!("the first is at x {}, y {}", left + x, top + y))
                    .note(note)
            }
        };
        if cut.span != cut.used_at {
            diagnostic.related(cut.span, "in this sprite");
        }
    }
}
