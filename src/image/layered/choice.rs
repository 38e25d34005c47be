//! The end of a path that chooses layers and a frame, as in `house.xcf#+snow,-guides`.

use super::LAYERED_ENDINGS;
use super::stack::{Layer, Stack};
use crate::diagnostics::{closest, counted};
use crate::image::ImageError;
use crate::source::has_ending;
use percent_encoding::percent_decode_str;

const FRAME: &str = "frame=";

/// The file's own path, and the choice after its `#`. Anywhere but after a layered file's ending, `#` is part of a name.
pub fn split_choice(path: &str) -> (&str, &str) {
    let mut splits = path.match_indices('#').map(|(at, _)| (&path[..at], &path[at + 1..]));
    splits.find(|(file, _)| has_ending(file, &LAYERED_ENDINGS)).unwrap_or((path, ""))
}

/// The default is the first frame, as it was saved.
#[derive(Default)]
pub struct Choice {
    /// Whether a layer was named without a sign, which hides those that are not named.
    is_exclusive: bool,
    shown: Vec<String>,
    hidden: Vec<String>,
    /// Counted from 0.
    pub frame: usize,
}

/// A layer that shows, and those in it that do.
pub struct Chosen<'a> {
    pub layer: &'a Layer,
    /// The names of its groups and its own, with `/` between them.
    pub path: String,
    pub layers: Vec<Chosen<'a>>,
}

/// A layer as a user is told of it.
pub struct LayerName {
    path: String,
    /// Whether it shows when no layers are chosen.
    pub is_visible: bool,
    pub is_group: bool,
    /// What it has that grfc does not draw.
    pub unapplied: Option<String>,
}

impl LayerName {
    /// The choice that names it.
    pub fn spelled(&self) -> String {
        spelled(&self.path)
    }
}

/// Writes `%` and two digits for what would end the name, or a string of NML, or be taken for a sign.
pub fn spelled(name: &str) -> String {
    let has_escape = percent_decode_str(name).decode_utf8_lossy() != name;
    let spell = |(at, next): (usize, char)| match next {
        ',' | '"' | '\\' | '\0'..' ' => format!("%{:02X}", next as u8),
        '+' | '-' if at == 0 => format!("%{:02X}", next as u8),
        '=' if name[..=at] == *FRAME => "%3D".to_owned(),
        '%' if has_escape => "%25".to_owned(),
        _ => next.to_string(),
    };
    name.char_indices().map(spell).collect()
}

pub fn names(stack: &Stack) -> Vec<LayerName> {
    fn add(layers: &[Layer], group: &str, is_group_visible: bool, names: &mut Vec<LayerName>) {
        for layer in layers.iter().rev() {
            let (path, is_visible) = (path_of(layer, group), is_group_visible && layer.is_visible);
            let unapplied = layer.unapplied.clone();
            names.push(LayerName { path: path.clone(), is_visible, is_group: layer.is_group, unapplied });
            add(&layer.layers, &path, is_visible, names);
        }
    }
    let mut names = Vec::new();
    add(&stack.layers, "", true, &mut names);
    names
}

fn path_of(layer: &Layer, group: &str) -> String {
    if group.is_empty() { layer.name.clone() } else { format!("{group}/{}", layer.name) }
}

/// A name stands for each layer whose path ends in it.
fn stands_for(name: &str, path: &str) -> bool {
    path.strip_suffix(name).is_some_and(|groups| groups.is_empty() || groups.ends_with('/'))
}

impl Choice {
    pub fn parse(text: &str, stack: &Stack) -> Result<Choice, ImageError> {
        let decoded = |name: &str| percent_decode_str(name.trim()).decode_utf8_lossy().into_owned();
        let (mut choice, mut frame) = (Choice::default(), None);
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            if let Some(name) = item.strip_prefix(FRAME) {
                if frame.replace(frame_named(&decoded(name), stack)?).is_some() {
                    return Err(ImageError::BadChoice("only one frame can be chosen".to_owned()));
                }
            } else if let Some(name) = item.strip_prefix('-') {
                choice.hidden.push(decoded(name));
            } else {
                choice.is_exclusive |= !item.starts_with('+');
                choice.shown.push(decoded(item.strip_prefix('+').unwrap_or(item)));
            }
        }
        choice.frame = frame.unwrap_or(0);

        let known = names(stack);
        let is_unknown = |name: &&String| !known.iter().any(|layer| stands_for(name, &layer.path));
        match choice.shown.iter().chain(&choice.hidden).find(is_unknown) {
            Some(name) => {
                let paths = known.iter().map(|layer| &layer.path[..]);
                let candidates = paths.flat_map(|path| [path.rsplit('/').next().unwrap_or(path), path]);
                Err(unknown("layer", name, candidates))
            }
            None => Ok(choice),
        }
    }

    /// From the bottom.
    pub fn layers<'a>(&self, stack: &'a Stack) -> Vec<Chosen<'a>> {
        self.among(&stack.layers, "", !self.is_exclusive)
    }

    /// `as_saved` is whether a layer shows merely because it is visible.
    fn among<'a>(&self, layers: &'a [Layer], group: &str, as_saved: bool) -> Vec<Chosen<'a>> {
        let mut chosen = Vec::new();
        let mut base_shows = true;
        for layer in layers {
            let path = path_of(layer, group);
            let is_in = |names: &[String]| names.iter().any(|name| stands_for(name, &path));
            let is_whole = is_in(&self.shown) || (as_saved && layer.is_visible);
            let inner = self.among(&layer.layers, &path, is_whole);
            let shows = (is_whole || !inner.is_empty()) && !is_in(&self.hidden);
            if !layer.is_clipped {
                base_shows = shows;
            }
            if shows && base_shows {
                chosen.push(Chosen { layer, path, layers: inner });
            }
        }
        chosen
    }
}

/// By a number from 1, as Aseprite shows it, or by a tag.
fn frame_named(name: &str, stack: &Stack) -> Result<usize, ImageError> {
    let tagged = stack.tags.iter().find(|(tag, _)| tag == name).map(|&(_, frame)| frame + 1);
    match name.parse().ok().or(tagged) {
        Some(number) if (1..=stack.frames).contains(&number) => Ok(number - 1),
        Some(number) => {
            let frames = counted(stack.frames, "frame");
            Err(ImageError::BadChoice(format!("it has no frame {number}; it has {frames}, and the first is 1")))
        }
        None => Err(unknown("tag", name, stack.tags.iter().map(|(tag, _)| &tag[..]))),
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> ImageError {
    let similar = closest(name, known).map(|other| format!(", but one called `{}`", spelled(other)));
    ImageError::BadChoice(format!("it has no {kind} `{name}`{}", similar.unwrap_or_default()))
}
