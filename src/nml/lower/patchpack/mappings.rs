//! The numbers that this NewGRF gives to things of the patchpack, and the Action 14s that say so.
//!
//! The numbers and their order are those of the patchpack's fork of nmlc, so that both often give one checksum.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::statements::header::Chunk;
use crate::nml::model::{ANY_VERSION, FeatureTest, FeatureTests, Model, Token, Variable};
use crate::source::Span;
use crate::spec::patchpack::{MAPPED_VARIABLE, test};
use crate::spec::{Feature, Scope, SpriteBlock};
use indexmap::IndexSet;

/// Numbers are handed out downwards from these, far from those that the game has.
const FIRST_PROPERTY: u8 = 0xEF;
const FIRST_SPRITE_BLOCK: u8 = 0x6F;

/// A scope, a name, a shift, a mask and a parameter.
type Reading = (Scope, &'static str, u8, i32, u8);

#[derive(Default)]
pub struct Mappings {
    /// The index of Action 8, before which they go.
    pub place: Option<usize>,
    /// The one label that all guards share.
    pub(super) label: Option<u8>,
    tests: FeatureTests,
    properties: IndexSet<(Feature, &'static str)>,
    sprite_blocks: Vec<(&'static str, u8)>,
    /// The index of each is the mask that stands for it.
    variables: IndexSet<Reading>,
    /// For the tests, properties and sprite blocks, in the order of their first use.
    chunks: Vec<Chunk>,
    variable_chunks: Vec<Chunk>,
}

fn container(tag: &[u8; 4], name: &str, span: Span, numbers: impl IntoIterator<Item = Chunk>) -> Chunk {
    let name = Chunk::texts(*b"NAME", [(0, &name.as_bytes().to_vec())].into_iter());
    Chunk::Branch(*tag, span, [name].into_iter().chain(numbers).collect())
}

fn test_chunk((name, versions): &FeatureTest, token: Token, span: Span) -> Chunk {
    let bounds = [b"MINV", b"MAXV"].into_iter().zip(versions).zip(ANY_VERSION);
    let bounds = bounds.filter(|&((_, &given), usual)| given != usual);
    let token = match token {
        Token::Bit(bit) => Chunk::binary(b"SETP", &[bit]),
        Token::Value(value) => Chunk::binary(b"SVAL", &value.to_le_bytes()),
    };
    container(
        b"FTST",
        name,
        span,
        bounds.map(|((tag, given), _)| Chunk::binary(tag, &given.to_le_bytes())).chain([token]),
    )
}

impl Mappings {
    pub fn new(model: &Model) -> Mappings {
        let tests = &model.feature_tests;
        let chunks = tests.all.iter().map(|(test, &(token, span))| test_chunk(test, token, span)).collect();
        Mappings { tests: tests.clone(), chunks, ..Default::default() }
    }

    pub fn test(&mut self, name: &str, versions: [u16; 2], span: Span) -> Token {
        let (test, count) = ((name.to_owned(), versions), self.tests.all.len());
        let token = self.tests.token(test.clone(), name == test::EXTENDED_GROUPS, span);
        self.chunks.extend((self.tests.all.len() > count).then(|| test_chunk(&test, token, span)));
        token
    }

    pub(super) fn property(&mut self, feature: Feature, name: &'static str, span: Span) -> u8 {
        let (index, is_new) = self.properties.insert_full((feature, name));
        let number = FIRST_PROPERTY - self.properties[..index].iter().filter(|other| other.0 == feature).count() as u8;
        let numbers = [Chunk::binary(b"FEAT", &[feature.number()]), Chunk::binary(b"PROP", &[number])];
        self.chunks.extend(is_new.then(|| container(b"A0PM", name, span, numbers)));
        number
    }

    /// The type byte of a block's Action 5. One that OpenTTD has taken over keeps that number in the patchpack too.
    pub fn sprite_block(&mut self, block: &SpriteBlock, span: Span) -> u8 {
        let Some(name) = block.mapped else { return block.kind };
        if let Some(&(_, kind)) = self.sprite_blocks.iter().find(|other| other.0 == name) {
            return kind;
        }
        let is_free = |kind: &u8| self.sprite_blocks.iter().all(|other| other.1 != *kind);
        let free = (0..=FIRST_SPRITE_BLOCK).rev().find(is_free).filter(|_| !block.dialect.is_plain());
        let kind = free.unwrap_or(block.kind);
        self.sprite_blocks.push((name, kind));
        self.chunks.push(container(b"A5TM", name, span, [Chunk::binary(b"TYPE", &[kind])]));
        kind
    }

    /// What is read in place of a variable. Only a mapped one differs.
    #[inline]
    pub fn stand_in(&mut self, scope: Option<Scope>, variable: Variable) -> Variable {
        match (variable.mapped_name(), scope) {
            (Some(name), Some(scope)) => self.map_variable(scope, name, variable),
            _ => variable,
        }
    }

    fn map_variable(&mut self, scope: Scope, name: &'static str, variable: Variable) -> Variable {
        // An indirect reading keeps the stand-in's number as its parameter, and gets its own from the value so far.
        let is_direct = variable.number == MAPPED_VARIABLE;
        let (mask, parameter) =
            (variable.mask.int().unwrap_or(0), variable.parameter.filter(|_| is_direct).unwrap_or(0));
        let (index, is_new) = self.variables.insert_full((scope, name, variable.shift, mask, parameter));
        if is_new {
            let numbers = [
                Chunk::binary(b"FEAT", &[scope.feature().number()]),
                Chunk::binary(b"RMSK", &(index as u32).to_le_bytes()),
                Chunk::binary(b"VSFT", &[variable.shift]),
                Chunk::binary(b"VMSK", &mask.to_le_bytes()),
            ];
            let parameter = (parameter != 0).then(|| Chunk::binary(b"VPRM", &u32::from(parameter).to_le_bytes()));
            self.variable_chunks.push(container(b"A2VM", name, variable.span, numbers.into_iter().chain(parameter)));
        }
        let parameter = variable.parameter.filter(|_| !is_direct);
        Variable { shift: 0, mask: (index as i32).into(), parameter, ..variable }
    }
}

impl Lowerer<'_> {
    /// Each test and mapping gets an Action 14 of its own, just before Action 8.
    pub fn insert_mappings(&mut self) {
        let Some(place) = self.mappings.place.filter(|_| self.model.uses_patchpack) else { return };
        let Mappings { properties, sprite_blocks, variables, chunks, variable_chunks, .. } =
            std::mem::take(&mut self.mappings);
        let used = self.model.items.iter().map(|item| item.feature);
        let used: IndexSet<Feature> = used.chain(variables.iter().map(|variable| variable.0.feature())).collect();
        let features = used.into_iter().filter_map(|feature| {
            Some(container(b"FIDM", feature.mapped_name()?, Span::NONE, [Chunk::binary(b"FTID", &[feature.number()])]))
        });
        let features: Vec<Chunk> = features.collect();
        let counts = [properties.len(), sprite_blocks.len(), features.len()];
        let mechanisms = test::MECHANISMS.into_iter().zip(counts).filter(|&(_, count)| count > 0);
        let mechanisms = mechanisms
            .map(|(name, _)| test_chunk(&(name.to_owned(), ANY_VERSION), Token::of_mechanism(name), Span::NONE));
        self.report.at = self.model.header.as_ref().map_or(Span::NONE, |header| header.span);
        let ((), actions) = self.detached(|lowerer| {
            for chunk in mechanisms.chain(features).chain(chunks).chain(variable_chunks) {
                let mut draft = lowerer.out.draft(&[0x14]);
                chunk.write(&mut draft);
                draft.byte(0);
                lowerer.emit(draft, Skip::BY_9);
            }
        });
        self.out.actions.splice(place..place, actions);
    }
}
