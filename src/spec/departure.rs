//! The places where nmlc 0.9.0 writes what the game reads otherwise than the source says, and grfc does not.

use crate::diagnostics::Diagnostics;
use crate::source::Span;

macro_rules! departures {
    ($($kind:ident: $fault:literal,)*) => {
        /// A reason for which grfc's file differs from nmlc's. `docs/nmlc.md` has a row for each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Departure {
            $($kind,)*
        }

        impl Departure {
            pub const ALL: &[Departure] = &[$(Departure::$kind),*];

            /// What nmlc's file does, as the rest of a sentence.
            pub fn fault(self) -> &'static str {
                match self {
                    $(Departure::$kind => $fault,)*
                }
            }
        }
    };
}

departures! {
    NegativeProperty: "rounds a negative property towards zero",
    FastVehicle: "caps a speed that is computed when loading at 127 km/h",
    StationName: "patches the next property in place of the name",
    RemovalCost: "lets the cost of building overwrite the cost of removal",
    FirstTile: "starts a layout with the byte that asks for one of the game's layouts",
    RefitMask: "lacks the bit that makes the game ask `refit`",
    OverrideMask: "switches off either a wagon's own callbacks or those of its override",
    RoadStopAvailability: "does not answer `availability` where the game asks it",
    SkippedFailure: "fails through an action that is skipped with an earlier `if`",
    ConditionalGraphics: "patches the skip in place of the graphics",
    PatchedLabel: "patches a label in place of a switch",
    SpriteSetNumbers: "numbers sprite sets on until the game takes them for callback results",
    StationLayoutParameter: "patches the wrong bytes of a station's layouts",
    StationRegister: "lets a switch overwrite a value of a station's layout",
    NarrowVariable: "reads only the low bits of this variable",
    RoadStopOwner: "mixes up the three kinds of neighbour",
    WideHouseId: "keeps only the low 8 bits of a house's id",
    EarlyShift: "shifts first, and adds or divides afterwards",
    ComputedText: "returns the string's id, which is no valid result",
    RangeAcrossZero: "has a range that matches nothing",
    RangeToTheTop: "drops a range that can be reached",
    ConstantSwitch: "takes the last range that matches, where the game takes the first",
    PassedGraphics: "turns the graphics into a number",
    PatchAfterUnreachable: "patches the wrong bytes of a switch",
    WideTernary: "cuts a branch's value to 15 bits",
    TernaryParameter: "patches a range in place of the result",
    StoreInArguments: "stores whatever the condition",
    TownStorage: "stores for another NewGRF, which the game ignores",
    InputRegister: "overwrites what was stored in register 256 or 257",
    ProcedureId: "calls another block that has the procedure's id",
    ProcedureRegister: "lets a procedure overwrite a register that is in use",
    UnsignedComparison: "compares without a sign",
    ComparisonOverflow: "compares by a difference that overflows",
    UnsetParameter: "ignores a test or a patch while its parameter is not set",
    ElseIfZero: "also runs this branch after an earlier one",
    ElseIfParameter: "sets the parameter to 0 when an earlier branch is taken",
    ChangedCondition: "skips the rest of a block that has changed its own condition",
    SelfAssignment: "overwrites the parameter before it has read it",
    ComputedBit: "tests a bit of the bit's number",
    RepeatedShift: "shifts to the left where the source shifts to the right",
    DateOfYear: "is a day early, except in leap years",
    LastVolume: "loses the last sound's volume",
    Plural: "has another plural than the game would choose",
    MaskWithoutAlpha: "can lack the pixels whose mask is 0",
}

impl Departure {
    /// The rule that shows departures.
    pub const RULE: &str = "differs-from-nmlc";

    pub fn report(self, span: Span, out: &mut Diagnostics) {
        out.warning(Departure::RULE, span, format!("nmlc's file {}", self.fault()));
    }
}
