//! `spritelayout`: a tile's sprites, with registers for whatever is not constant.

use super::computation::Need;
use super::terms::Computation;
use crate::grf::actions::{Extras, encode};
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::{Blank, GroupId, LinkKind, REGISTERS, Register};
use crate::nml::lower::output::operand::{Content, Operand};
use crate::nml::model::{
    BlockId, BlockKind, Layout, LayoutSprite, Located, Node, Op, SpriteField, SpriteRole, Unary, Value,
};
use crate::source::Span;
use crate::spec::{Drawing, Feature};

/// A station's sprites are numbered from here, whichever set they are in.
const STATION_SPRITES: i32 = 0x42D;

/// The registers of one or more layouts, and the values to put in them.
#[derive(Default)]
pub struct Inputs {
    registers: Vec<(Located, Register)>,
    /// The sets that a station's layouts use; see [`variable_10`].
    pub station_sets: Vec<StationSet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StationSet {
    Named(BlockId),
    Custom(u8),
}

/// The value of variable 10 with which the game asks for a station's nth set. 0 is the default set, and 2 foundations.
pub fn variable_10(index: usize) -> u8 {
    if index == 0 { 1 } else { index as u8 + 2 }
}

/// A sprite's picture or its palette.
#[derive(Clone, Copy)]
struct Picture {
    number: Value,
    from_set: bool,
    offset: Option<Operand>,
    variable_10: Option<u8>,
}

pub struct Sprite {
    role: SpriteRole,
    /// Of its `sprite`.
    span: Span,
    pictures: [Picture; 2],
    /// In the sprite's number.
    flags: i32,
    shown: Option<Operand>,
    offsets: [u8; 3],
    offset_registers: [Option<Operand>; 3],
    extents: [u8; 3],
}

impl Sprite {
    fn new(role: SpriteRole) -> Sprite {
        let pictures = [Picture { number: Value::Int(0), from_set: false, offset: None, variable_10: None }; 2];
        Sprite {
            role,
            span: Span::NONE,
            pictures,
            flags: 0,
            shown: None,
            offsets: [0; 3],
            offset_registers: [None; 3],
            extents: [16; 3],
        }
    }

    /// The registers of a station's sprite, each with the value of variable 10 after whose chain the game reads it.
    pub fn station_reads(&self) -> Vec<(u8, Register)> {
        let [picture, palette] = self.pictures;
        let of_picture = [self.shown, picture.offset].into_iter().chain(self.offset_registers);
        let operands = of_picture.map(|operand| (picture, operand)).chain([(palette, palette.offset)]);
        let mut reads = Vec::new();
        for (Picture { variable_10, .. }, operand) in operands {
            if let Some(Operand { content: Content::Blank(Blank::Register(register)), .. }) = operand {
                reads.push((variable_10.unwrap_or(0), register));
                // One of the station's flags has the game ask for its ground with 1.
                reads.extend((variable_10.is_none() && self.role == SpriteRole::Ground).then_some((1, register)));
            }
        }
        reads
    }

    fn extras(&self) -> Extras<Operand> {
        Extras {
            shown: self.shown,
            added: self.pictures.map(|picture| picture.offset),
            has_own_palette: self.pictures[1].from_set,
            offsets: self.offset_registers,
            variable_10: self.pictures.map(|picture| picture.variable_10.map(Operand::from)),
        }
    }
}

impl Lowerer<'_> {
    pub fn sprite_layout(&mut self, by_feature: &[(Feature, Layout)], feature: Feature) -> Option<GroupId> {
        if feature.info().drawing != Drawing::Layouts && feature != Feature::Stations {
            self.report.error("wrong-feature", format!("{} cannot use a `spritelayout`", feature.info().name));
        }
        let (_, layout) = by_feature.iter().find(|(user, _)| *user == feature)?;
        let fields = layout.sprites.iter().flat_map(|sprite| &sprite.fields);
        let sets: Vec<BlockId> = fields.filter_map(|(_, field)| Some(self.named_set(field.value)?.0)).collect();
        self.place_sets(&sets, feature);

        let mut inputs = Inputs::default();
        let sprites = self.plan_layout(layout, feature, &mut inputs);
        let mut draft = self.out.action_2(feature);
        draft.owned.extend(layout.parameters.ids());
        self.write_layout(&mut draft, &sprites, feature);
        let drawing = self.emit_group(draft);
        if inputs.registers.is_empty() {
            return Some(drawing);
        }
        let mut preparation = self.preparation(feature);
        self.fill_registers(&mut preparation, &inputs);
        Some(self.emit_leading_to(preparation, drawing, LinkKind::Call))
    }

    pub fn empty_layout(&mut self, feature: Feature) -> GroupId {
        let mut draft = self.out.action_2(feature);
        self.write_layout(&mut draft, &[Sprite::new(SpriteRole::Ground)], feature);
        self.emit_group(draft)
    }

    pub fn fill_registers(&mut self, preparation: &mut Computation, inputs: &Inputs) {
        for &(Located { value, span }, register) in &inputs.registers {
            self.report.at = span;
            self.compute_all(preparation, value, Need::All);
            preparation.keep(register);
        }
    }

    /// A sprite set, and the offset into it.
    fn named_set(&self, value: Value) -> Option<(BlockId, Option<Value>)> {
        let (block, offset) = self.values.reference(value)?;
        matches!(self.model.blocks[block].kind, BlockKind::SpriteSet(_))
            .then(|| (block, self.values.lists[offset].first().copied()))
    }

    /// The sprites of a layout, with the ground first.
    pub fn plan_layout(&mut self, layout: &Layout, feature: Feature, inputs: &mut Inputs) -> Vec<Sprite> {
        let mut sprites = Vec::with_capacity(layout.sprites.len() + 1);
        sprites.push(Sprite::new(SpriteRole::Ground));
        for sprite in &layout.sprites {
            let planned = self.plan_sprite(sprite, feature, inputs);
            if sprite.role == SpriteRole::Ground { sprites[0] = planned } else { sprites.push(planned) }
        }
        sprites
    }

    fn plan_sprite(&mut self, written: &LayoutSprite, feature: Feature, inputs: &mut Inputs) -> Sprite {
        let mut sprite = Sprite::new(written.role);
        for &(field, Located { value, span }) in &written.fields {
            self.report.at = span;
            match (field, value) {
                (SpriteField::Sprite, _) => {
                    (sprite.pictures[0], sprite.span) = (self.plan_picture(value, feature, inputs), span)
                }
                (SpriteField::Palette, _) => sprite.pictures[1] = self.plan_picture(value, feature, inputs),
                (SpriteField::Hide, _) => {
                    let hidden = self.values.settle(value);
                    let shown = self.values.unary(Unary::Not, hidden);
                    sprite.shown = Some(self.slot(shown, feature, inputs));
                }
                (SpriteField::RecolourMode, Value::Int(mode)) => sprite.flags |= mode << 14,
                (SpriteField::AlwaysDraw, Value::Int(always)) => sprite.flags |= always << 30,
                (SpriteField::Extent(axis), Value::Int(extent)) => sprite.extents[usize::from(axis)] = extent as u8,
                (SpriteField::Offset(axis), Value::Int(offset)) => sprite.offsets[usize::from(axis)] = offset as u8,
                (SpriteField::Offset(axis), _) => {
                    let axis = usize::from(axis);
                    sprite.offset_registers[axis] = Some(self.slot(value, feature, inputs));
                    // One flag stands for both x and y of a building.
                    if written.role == SpriteRole::Building && axis < 2 && sprite.offset_registers[1 - axis].is_none() {
                        sprite.offset_registers[1 - axis] = Some(self.slot(0.into(), feature, inputs));
                    }
                }
                _ => {}
            }
        }
        sprite
    }

    fn plan_picture(&mut self, value: Value, feature: Feature, inputs: &mut Inputs) -> Picture {
        let (number, station_set, offset) = match (self.named_set(value), self.values.node(value)) {
            (Some((set, offset)), _) if feature == Feature::Stations => {
                (STATION_SPRITES, Some(StationSet::Named(set)), offset)
            }
            (Some((set, offset)), _) => (self.chains.sets.number(set, feature).into(), None, offset),
            (_, Some(Node::StationSprite { custom, offset })) => {
                (STATION_SPRITES, custom.map(StationSet::Custom), offset)
            }
            _ if self.values.is_load_time(value) => {
                return Picture { number: value, from_set: false, offset: None, variable_10: None };
            }
            _ => {
                return Picture {
                    number: 0.into(),
                    from_set: false,
                    offset: Some(self.slot(value, feature, inputs)),
                    variable_10: None,
                };
            }
        };
        let variable_10 = station_set.map(|set| {
            variable_10(inputs.station_sets.iter().position(|&other| other == set).unwrap_or_else(|| {
                if inputs.station_sets.len() == 6 {
                    self.report.error(
                        "limit",
                        "a station's layouts can use six sprite sets besides the default, and this is a seventh",
                    );
                }
                inputs.station_sets.push(set);
                (inputs.station_sets.len() - 1).min(6)
            }))
        });
        let offset = offset.map(|offset| {
            let offset = self.values.settle(offset);
            self.slot(offset, feature, inputs)
        });
        Picture { number: number.into(), from_set: true, offset, variable_10 }
    }

    /// A station's layout is read long after its switches have run, so it cannot rely on the author's registers.
    fn slot(&mut self, value: Value, feature: Feature, inputs: &mut Inputs) -> Operand {
        if let Some(register) = self.values.loaded_register(value).filter(|_| feature != Feature::Stations) {
            return Operand::from(register).at(self.report.at);
        }
        let mut earlier = inputs.registers.iter().take(REGISTERS);
        let register = match earlier.find(|(other, _)| self.values.same(other.value, value)) {
            Some(&(_, register)) => register,
            None => {
                let register = self.out.groups.register();
                inputs.registers.push((Located { value, span: self.report.at }, register));
                register
            }
        };
        Operand::from(Blank::Register(register)).at(self.report.at)
    }

    pub fn write_layout(&mut self, draft: &mut Draft, sprites: &[Sprite], feature: Feature) {
        let has_flags = feature == Feature::Stations || sprites.iter().any(|sprite| !sprite.extras().is_empty());
        let mut typed = std::mem::take(&mut self.chains.lists.sprites);
        typed.resize_with(typed.len().max(sprites.len()), Default::default);
        for (sprite, typed) in sprites.iter().zip(&mut typed) {
            (typed.sprite, typed.palette) = self.picture_words(sprite);
            typed.geometry.clear();
            let count = match sprite.role {
                SpriteRole::Ground => 0,
                SpriteRole::Child => 2,
                SpriteRole::Building => 6,
            };
            typed.geometry.extend(sprite.offsets.into_iter().chain(sprite.extents).take(count).map(Operand::from));
            typed.set_extras(&sprite.extras());
            typed.flags = typed.flags.filter(|_| has_flags);
        }
        encode::layout(draft, &typed[..sprites.len()]);
        self.chains.lists.sprites = typed;
    }

    /// A sprite and its palette are computed as one number with all their flags, so that one patch can write both.
    fn picture_words(&mut self, sprite: &Sprite) -> (Operand, Operand) {
        let [picture, palette] = sprite.pictures.map(|picture| self.values.settle(picture.number));
        let low = self.values.binary(Op::Add, picture, sprite.flags | i32::from(sprite.pictures[0].from_set) << 31);
        let high = self.values.binary(Op::ShiftLeft, palette, 16);
        let both = self.values.binary(Op::Add, high, low);
        (self.operand(both, 4).at(sprite.span), both.int().map_or(0, |both| both >> 16).into())
    }
}
