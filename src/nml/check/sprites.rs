//! Expands templates into the pictures of each sprite.

use super::Checker;
use super::names::Context;
use super::sprite_forms::Drawn;
use crate::diagnostics::counted;
use crate::grf::{Cut, Depth, Mask, Sheet, SheetId, Zoom};
use crate::nml::model::{self, BlockId, BlockKind, SpritesId, Value};
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{Arguments, Name, Sprite, SpriteKind};
use crate::nml::with_stack;
use crate::source::{Id, List, Span};
use crate::spec;
use rustc_hash::FxHashMap;

/// Fifteen times the largest known NewGRF.
const MAX_SPRITES: usize = 4_000_000;

#[derive(Default)]
pub struct Pictures {
    /// Parallel to the model's `sprite_lists`.
    pub containers: Vec<Container>,
    /// All but sprite sets, which are blocks.
    pub by_name: FxHashMap<Symbol, SpritesId>,
    pub by_statement: FxHashMap<Span, SpritesId>,
    /// Only these are expanded: a block that is not written may name images that do not exist.
    pub wanted: Vec<SpritesId>,
    templates: FxHashMap<Symbol, Template>,
    parameters: Vec<Symbol>,
    pub labels: FxHashMap<SpritesId, FxHashMap<Symbol, (usize, Span)>>,
    /// By the index of the path among the texts.
    sheets: Vec<Option<SheetId>>,
}

pub struct Container {
    pub name: Option<Name>,
    /// `None` after an error.
    pub first: Option<Variant>,
    pub others: Vec<Variant>,
}

/// The sprites for one zoom level and depth.
#[derive(Clone, Copy)]
pub struct Variant {
    pub zoom: Zoom,
    pub depth: Depth,
    pub file: Option<Source>,
    pub mask: Option<Source>,
    pub sprites: List<Sprite>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Source {
    pub path: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy)]
struct Template {
    name: Name,
    parameters: List<Symbol>,
    sprites: List<Sprite>,
    count: usize,
    has_labels: bool,
}

#[derive(Clone, Copy)]
enum Picture {
    Real(Drawn),
    Empty,
    Recolour(Id<[u8; 256]>, Span),
}

struct Expansion {
    variant: Variant,
    locals: Vec<(Symbol, Value)>,
    pictures: Vec<Picture>,
    failed: bool,
}

impl Checker<'_> {
    pub(super) fn declare_template(&mut self, name: Name, parameters: Arguments, sprites: List<Sprite>) {
        let start = self.pictures.parameters.len();
        for &parameter in &self.tree.arguments[parameters] {
            let symbol = self.expect_name(parameter, "a parameter's name").unwrap_or(name).symbol;
            self.pictures.parameters.push(symbol);
        }
        let parameters = List::new(start..self.pictures.parameters.len());
        // A template can use only earlier ones, so none can come round to itself.
        let mut inner = self.tree.sprites[sprites].iter().filter_map(|sprite| match sprite.kind {
            SpriteKind::Template(used, _) => Some(used),
            _ => None,
        });
        let is_sound = inner.all(|used| self.template(used).is_some());
        if sprites.is_empty() && self.tree.gaps.is_empty() {
            self.out.error("missing", name.span, "a template needs at least one sprite");
        }
        let sprites = if is_sound { sprites } else { List::EMPTY };
        let has_labels = self.tree.sprites[sprites].iter().any(|sprite| self.has_labels(sprite));
        let template = Template { name, parameters, sprites, count: self.count(sprites), has_labels };
        if let Some(first) = self.pictures.templates.insert(name.symbol, template) {
            self.duplicate(format!("the template `{}` is defined", self.spelling(name)), name.span, first.name.span);
            self.pictures.templates.insert(name.symbol, first);
        }
    }

    fn template(&mut self, name: Name) -> Option<Template> {
        let found = self.pictures.templates.get(&name.symbol).copied();
        if found.is_none() && !self.tree.names_in_gaps.contains(&name.symbol) {
            let word = self.spelling(name);
            let known = self.pictures.templates.keys().map(|&symbol| &self.tree.names[symbol]);
            self.out
                .error("unknown-name", name.span, format!("there is no template named `{word}` above"))
                .suggest(word, known);
        }
        // An empty one has had its error.
        found.filter(|template| template.count > 0)
    }

    fn used_template(&self, sprite: &Sprite) -> Option<&Template> {
        let SpriteKind::Template(name, _) = sprite.kind else { return None };
        self.pictures.templates.get(&name.symbol)
    }

    fn has_labels(&self, sprite: &Sprite) -> bool {
        sprite.label.is_some() || self.used_template(sprite).is_some_and(|template| template.has_labels)
    }

    fn count(&self, sprites: List<Sprite>) -> usize {
        let each =
            self.tree.sprites[sprites].iter().map(|sprite| self.used_template(sprite).map_or(1, |used| used.count));
        each.fold(0, usize::saturating_add)
    }

    /// 0 after an error.
    pub(super) fn sprite_count(&self, id: SpritesId) -> usize {
        self.pictures.containers[id.index()].first.map_or(0, |variant| self.count(variant.sprites))
    }

    pub(super) fn label_offset(&mut self, set: BlockId, label: Symbol) -> Option<i32> {
        let BlockKind::SpriteSet(id) = self.model.blocks[set].kind else { return None };
        if !self.pictures.labels.contains_key(&id) {
            let Some(variant) = self.pictures.containers[id.index()].first else { return Some(0) };
            let mut labels = FxHashMap::default();
            self.find_labels(variant.sprites, 0, &mut labels);
            self.pictures.labels.insert(id, labels);
        }
        self.pictures.labels[&id].get(&label).map(|&(offset, _)| offset as i32)
    }

    /// Stops at the first label that is given twice.
    fn find_labels(
        &mut self,
        sprites: List<Sprite>,
        mut offset: usize,
        labels: &mut FxHashMap<Symbol, (usize, Span)>,
    ) -> Option<()> {
        for sprite in &self.tree.sprites[sprites] {
            if let Some(label) = sprite.label
                && let Some((_, first)) = labels.insert(label.symbol, (offset, label.span))
            {
                self.duplicate(format!("the label `{}` is in a sprite set", self.spelling(label)), label.span, first);
                return None;
            }
            let template = self.used_template(sprite).copied();
            if let Some(template) = template.filter(|template| template.has_labels) {
                with_stack(|| self.find_labels(template.sprites, offset, labels))?;
            }
            offset = offset.saturating_add(template.map_or(1, |template| template.count));
        }
        Some(())
    }

    pub(super) fn expand_sprites(&mut self) {
        let mut total = 0usize;
        let expected = self
            .pictures
            .wanted
            .iter()
            .map(|&id| self.sprite_count(id))
            .fold(0, usize::saturating_add)
            .min(MAX_SPRITES);
        self.model.sprites.reserve(expected);
        self.model.art.cuts.reserve(expected);
        let mut expansions: Vec<Expansion> = Vec::new();
        for id in std::mem::take(&mut self.pictures.wanted) {
            let container = &self.pictures.containers[id.index()];
            let Some(first) = container.first else { continue };
            let mut variants: Vec<Variant> = std::iter::once(first).chain(container.others.iter().copied()).collect();
            variants.sort_by_key(|variant| (variant.zoom, variant.depth));
            total = variants.iter().map(|variant| self.count(variant.sprites)).fold(total, usize::saturating_add);
            if total > MAX_SPRITES {
                self.out.error(
                    "limit",
                    first.span,
                    format!("this block takes the NewGRF past the limit of {MAX_SPRITES} pictures"),
                );
                return;
            }
            // The buffers are kept from one block to the next.
            for (index, &variant) in variants.iter().enumerate() {
                if index == expansions.len() {
                    expansions.push(Expansion { variant, locals: Vec::new(), pictures: Vec::new(), failed: false });
                }
                let expansion = &mut expansions[index];
                (expansion.variant, expansion.failed) = (variant, false);
                expansion.pictures.clear();
                self.expand(variant.sprites, 0, None, expansion);
            }
            let expansions = &expansions[..variants.len()];
            if !expansions.iter().any(|expansion| expansion.failed) {
                self.model.sprite_lists[id] = self.interleave(expansions).unwrap_or(List::EMPTY);
            }
        }
    }

    /// `frame` is where the innermost template's arguments start among the locals.
    fn expand(&mut self, sprites: List<Sprite>, frame: usize, used_at: Option<Span>, expansion: &mut Expansion) {
        for sprite in &self.tree.sprites[sprites] {
            let context =
                Context { locals: &expansion.locals[frame..], words: spec::SPRITE_FLAGS, ..Default::default() };
            let used_at = used_at.unwrap_or(sprite.span);
            let reported = self.out.0.len();
            let picture = match sprite.kind {
                SpriteKind::Real(parts) if parts.is_empty() => Some(Picture::Empty),
                SpriteKind::Real(parts) => {
                    self.real_sprite(parts, &expansion.variant, [sprite.span, used_at], &context).map(Picture::Real)
                }
                SpriteKind::Recolour(fields) => {
                    self.recolouring(fields, &context).map(|table| Picture::Recolour(table, sprite.span))
                }
                SpriteKind::Template(name, arguments) => {
                    let inner = expansion.locals.len();
                    match self.enter_template(name, arguments, sprite.span, frame, &mut expansion.locals) {
                        Some(template) => with_stack(|| self.expand(template.sprites, inner, Some(used_at), expansion)),
                        None => expansion.failed = true,
                    }
                    expansion.locals.truncate(inner);
                    continue;
                }
            };
            for said in self.out.0[reported..].iter_mut().filter(|_| used_at != sprite.span) {
                said.related(used_at, "in this use of the template");
            }
            expansion.failed |= picture.is_none();
            expansion.pictures.extend(picture);
        }
    }

    fn enter_template(
        &mut self,
        name: Name,
        arguments: Arguments,
        span: Span,
        frame: usize,
        locals: &mut Vec<(Symbol, Value)>,
    ) -> Option<Template> {
        let template = self.template(name)?;
        let wanted = template.parameters.len();
        self.check_arity(self.spelling(name), arguments.len(), wanted..=wanted, span)?;
        let outer = frame..locals.len();
        for (index, &argument) in template.parameters.range().zip(&self.tree.arguments[arguments]) {
            let context = Context { locals: &locals[outer.clone()], words: spec::SPRITE_FLAGS, ..Default::default() };
            let given = self.located(argument, &context);
            let value = match given.value {
                Value::Text(_) => given.value,
                _ => Value::Int(self.as_constant(given)?),
            };
            locals.push((self.pictures.parameters[index], value));
        }
        Some(template)
    }

    /// Brings each sprite's pictures together, from the lists for each zoom level and depth.
    fn interleave(&mut self, expansions: &[Expansion]) -> Option<List<model::Sprite>> {
        let (first, others) = expansions.split_first()?;
        for other in others {
            let recolours = |expansion: &Expansion| {
                expansion.pictures.iter().any(|picture| matches!(picture, Picture::Recolour(..)))
            };
            let (given, wanted) = (other.pictures.len(), first.pictures.len());
            let (message, label) = if given != wanted {
                (format!("this block has {}", counted(given, "sprite")), format!("this one has {wanted}"))
            } else if recolours(first) || recolours(other) {
                ("recolour sprites have no alternatives".to_owned(), "for this block".to_owned())
            } else {
                continue;
            };
            self.out.error("sprite-count", other.variant.span, message).related(first.variant.span, label);
            return None;
        }
        let start = self.model.sprites.len();
        for (index, &picture) in first.pictures.iter().enumerate() {
            let drawn = expansions.iter().filter_map(|expansion| match expansion.pictures[index] {
                Picture::Real(drawn) => Some(drawn),
                _ => None,
            });
            let sprite = match picture {
                Picture::Recolour(table, span) => model::Sprite::Recolour(table, span),
                Picture::Empty => {
                    for Drawn { cut, .. } in drawn {
                        let message =
                            "this picture is dropped, because the sprite that it is an alternative for is empty";
                        self.out.warning("alternative-of-empty-sprite", cut.used_at, message);
                    }
                    model::Sprite::Empty
                }
                Picture::Real(_) => {
                    let first_cut = self.model.art.cuts.len();
                    for Drawn { cut, file, mask } in drawn {
                        let sheet = self.sheet(file);
                        let mask = mask.map(|(mask, x, y)| Mask { sheet: self.sheet(mask), x, y });
                        self.model.art.cuts.push(Cut { sheet, mask, ..cut });
                    }
                    model::Sprite::Real(self.model.art.cuts.since(first_cut))
                }
            };
            self.model.sprites.push(sprite);
        }
        Some(self.model.sprites.since(start))
    }

    fn sheet(&mut self, Source { path, span }: Source) -> SheetId {
        let sheets = &mut self.pictures.sheets;
        sheets.resize(sheets.len().max(path.index() + 1), None);
        *sheets[path.index()].get_or_insert_with(|| {
            self.model.art.sheets.push(Sheet { path: self.model.values.texts[path].to_owned(), span })
        })
    }
}
