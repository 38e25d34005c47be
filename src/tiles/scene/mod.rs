//! Reads and checks a scene file, with the banks and maps that it names.

mod timeline;

use super::bank::{Bank, Rgb565};
use super::map::{Cell, Map, below, palette_number, tile_number};
use super::{Job, all, parse_colour};
use crate::source::{FileId, Span};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::Path;
use std::rc::Rc;
use timeline::{Speed, Timeline, WrittenRamp, WrittenSpeed, WrittenSwap};
use toml::Spanned;

/// Raise it when a key changes its meaning, and go on reading the older ones.
const VERSION: i64 = 1;

pub(super) const LAYERS: usize = 4;
const BANKS: usize = 16;
const SPRITES: usize = 512;

/// The level of a fade that changes nothing.
pub(super) const UNFADED: u16 = 31;

pub struct Scene {
    pub(super) background: Rgb565,
    pub(super) layers: Vec<Layer>,
    pub(super) sprites: Vec<Sprite>,
    pub(super) hud: Option<Layer>,
    pub(super) scene_fade: Fade,
    pub(super) hud_fade: Fade,
    pub(super) timeline: Timeline,
}

pub(super) struct Layer {
    pub bank: Rc<Bank>,
    pub map: Map,
    pub scroll: [i32; 2],
    pub speed: Speed,
    pub wrap: bool,
}

pub(super) struct Sprite {
    pub bank: Rc<Bank>,
    pub cell: Cell,
    pub corner: [i32; 2],
    pub speed: Speed,
    pub layer: usize,
    pub priority: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Fade {
    pub colour: Rgb565,
    pub level: u16,
}

type Number = Option<Spanned<i64>>;
type Text = Option<Spanned<String>>;

#[derive(Deserialize)]
struct Versioned {
    version: Number,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenScene {
    #[serde(rename = "version")]
    _version: Number,
    background: Text,
    layer: Vec<Spanned<WrittenLayer>>,
    sprite: Vec<Spanned<WrittenSprite>>,
    hud: Option<WrittenLayer>,
    scene_fade: Option<WrittenFade>,
    hud_fade: Option<WrittenFade>,
    frames: Number,
    fps: Number,
    fade: Vec<Spanned<WrittenRamp>>,
    flash: Vec<Spanned<WrittenRamp>>,
    swap: Vec<Spanned<WrittenSwap>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLayer {
    bank: Spanned<String>,
    map: Text,
    cells: Text,
    palette: Number,
    scroll: Option<Spanned<(i32, i32)>>,
    speed: WrittenSpeed,
    wrap: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSprite {
    bank: Spanned<String>,
    tile: Spanned<i64>,
    x: i32,
    y: i32,
    speed: WrittenSpeed,
    palette: Number,
    layer: Number,
    #[serde(default)]
    priority: i32,
    #[serde(default)]
    flip_x: bool,
    #[serde(default)]
    flip_y: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenFade {
    colour: Text,
    level: Spanned<i64>,
}

impl Scene {
    pub fn read(job: &mut Job, path: &Path) -> Option<Scene> {
        let (file, text) = job.read_text(path, Span::NONE)?;
        let mut reader = Reader { job, file, folder: path.parent().unwrap_or(path), banks: IndexMap::new() };
        let Versioned { version } = reader.parse(&text)?;
        reader.checked(version.as_ref(), (), |&version| match version {
            VERSION => Ok(()),
            _ => Err(format!("the scene has version {version}, and this grfc reads version {VERSION}")),
        })?;
        let written: WrittenScene = reader.parse(&text)?;

        let background = reader.colour(&written.background);
        let counts =
            [reader.limit(&written.layer, LAYERS, "layers"), reader.limit(&written.sprite, SPRITES, "sprites")];
        let layers = all(written.layer.iter().map(|layer| reader.layer(layer.get_ref())));
        let sprites = all(written.sprite.iter().map(|sprite| reader.sprite(sprite.get_ref())));
        let hud = written.hud.as_ref().map_or(Some(None), |hud| reader.hud(hud).map(Some));
        let [scene_fade, hud_fade] = [&written.scene_fade, &written.hud_fade].map(|fade| reader.fade(fade));
        let timeline = reader.timeline(&written);
        all(counts.into_iter())?;
        Some(Scene {
            background: background?,
            layers: layers?,
            sprites: sprites?,
            hud: hud?,
            scene_fade: scene_fade?,
            hud_fade: hud_fade?,
            timeline: timeline?,
        })
    }

    pub fn frames(&self) -> u32 {
        self.timeline.frames
    }
}

struct Reader<'a, 'job> {
    job: &'a mut Job<'job>,
    file: FileId,
    /// Where the scene's paths start.
    folder: &'a Path,
    /// A bank that cannot be read is remembered too, so that it is reported once.
    banks: IndexMap<String, Option<Rc<Bank>>>,
}

impl Reader<'_, '_> {
    fn span<T>(&self, value: &Spanned<T>) -> Span {
        self.job.sources[self.file].span(value.span())
    }

    fn refuse<T, U>(&mut self, value: &Spanned<T>, message: impl Into<String>) -> Option<U> {
        self.job.fail_at("bad-scene", self.span(value), message.into())
    }

    fn parse<T: DeserializeOwned>(&mut self, text: &str) -> Option<T> {
        toml::from_str(text)
            .map_or_else(|error| self.refuse(&Spanned::new(error.span().unwrap_or(0..0), ()), error.message()), Some)
    }

    fn checked<T, U>(
        &mut self,
        value: Option<&Spanned<T>>,
        default: U,
        check: impl FnOnce(&T) -> Result<U, String>,
    ) -> Option<U> {
        let Some(value) = value else { return Some(default) };
        self.job.accept(check(value.get_ref()), "bad-scene", self.span(value))
    }

    fn limit<T>(&mut self, items: &[Spanned<T>], most: usize, what: &str) -> Option<()> {
        items.get(most).map_or(Some(()), |extra| self.refuse(extra, format!("a scene has at most {most} {what}")))
    }

    fn colour(&mut self, text: &Text) -> Option<Rgb565> {
        self.checked(text.as_ref(), Rgb565::default(), |text| parse_colour(text).map(Rgb565::narrow))
    }

    fn palette(&mut self, number: &Number) -> Option<u8> {
        self.checked(number.as_ref(), 0, |&number| palette_number(number))
    }

    fn bank(&mut self, name: &Spanned<String>) -> Option<Rc<Bank>> {
        if let Some(known) = self.banks.get(name.get_ref()) {
            return known.clone();
        }
        let span = self.span(name);
        let bank = match self.banks.len() {
            ..BANKS => Bank::read(self.job, &self.folder.join(name.get_ref()), span).map(Rc::new),
            _ => self.refuse(name, format!("a scene has at most {BANKS} banks")),
        };
        self.banks.insert(name.get_ref().clone(), bank.clone());
        bank
    }

    fn layer(&mut self, written: &WrittenLayer) -> Option<Layer> {
        let (bank, palette) = (self.bank(&written.bank), self.palette(&written.palette));
        let (text, span) = match (&written.map, &written.cells) {
            (None, Some(cells)) => (cells.get_ref().clone(), self.span(cells)),
            (Some(name), None) => {
                let (file, text) = self.job.read_text(&self.folder.join(name.get_ref()), self.span(name))?;
                let span = self.job.sources[file].span(0..text.len());
                (text, span)
            }
            _ => return self.refuse(&written.bank, "a layer needs either `map`, a file's name, or `cells`"),
        };
        let map = Map::parse(self.job, &text, span, palette.unwrap_or(0), tile_size(&bank));
        let scroll = written.scroll.as_ref().map_or([0, 0], |scroll| (*scroll.get_ref()).into());
        let wrap = written.wrap.as_ref().is_some_and(|wrap| *wrap.get_ref());
        let speed = self.speed(&written.speed);
        palette.and(Some(Layer { bank: bank?, map: map?, scroll, speed: speed?, wrap }))
    }

    fn hud(&mut self, written: &WrittenLayer) -> Option<Layer> {
        let scroll = self.checked(written.scroll.as_ref(), (), |_| Err("the HUD is fixed, and cannot scroll".into()));
        let wrap = self.checked(written.wrap.as_ref(), (), |_| Err("the HUD is fixed, and cannot wrap".into()));
        let speed = self.checked(written.speed.as_ref(), (), |_| Err("the HUD is fixed, and cannot move".into()));
        scroll.and(wrap).and(speed).and(self.layer(written))
    }

    fn sprite(&mut self, written: &WrittenSprite) -> Option<Sprite> {
        let &WrittenSprite { x, y, priority, flip_x, flip_y, .. } = written;
        let bank = self.bank(&written.bank);
        let tile = self.checked(Some(&written.tile), 0, |&tile| tile_number(tile, tile_size(&bank)));
        let palette = self.palette(&written.palette);
        let layer = self.checked(written.layer.as_ref(), LAYERS - 1, |&layer| below(layer, LAYERS, "layer"));
        let speed = self.speed(&written.speed);
        let cell = Cell { tile: tile?, palette: palette?, flip_x, flip_y };
        Some(Sprite { bank: bank?, cell, corner: [x, y], speed: speed?, layer: layer?, priority })
    }

    fn fade(&mut self, written: &Option<WrittenFade>) -> Option<Fade> {
        let colour = self.colour(written.as_ref().map_or(&None, |fade| &fade.colour));
        let level = self.level(written.as_ref().map(|fade| &fade.level), UNFADED);
        Some(Fade { colour: colour?, level: level? })
    }

    fn level(&mut self, level: Option<&Spanned<i64>>, default: u16) -> Option<u16> {
        self.checked(level, default, |&level| below(level, usize::from(UNFADED) + 1, "level").map(|level| level as u16))
    }
}

/// Without the bank, the size that allows the most tiles, so that no error follows from its absence.
fn tile_size(bank: &Option<Rc<Bank>>) -> u32 {
    bank.as_ref().map_or(8, |bank| bank.tile_size)
}
