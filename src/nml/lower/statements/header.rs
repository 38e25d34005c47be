//! The `grf` block: Action 14, a tree of what the game shows before loading, and Action 8.

use crate::lang::Text;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::model::{Located, Setting};
use crate::source::{Id, Span};
use crate::spec::DEFAULT_LANGUAGE;

/// A longer tree is cut into several actions, so that container 1 could hold them.
const MAX_SIZE: usize = 0xFFFF;

type Tag = [u8; 4];

pub enum Chunk {
    Branch(Tag, Span, Vec<Chunk>),
    Leaf(Vec<u8>),
}

/// Which palette the sprites use is filled in when they have been read.
const ANY_PALETTE: &[u8] = b"BPALS\x01\x00A";

impl Chunk {
    pub fn binary(tag: &Tag, data: &[u8]) -> Chunk {
        Chunk::Leaf([b"B", &tag[..], &(data.len() as u16).to_le_bytes(), data].concat())
    }

    pub fn texts<'a>(tag: Tag, texts: impl Iterator<Item = (u8, &'a Vec<u8>)>) -> Chunk {
        Chunk::Leaf(texts.flat_map(|(language, text)| [b"T", &tag[..], &[language], text, &[0]].concat()).collect())
    }

    fn size(&self) -> usize {
        match self {
            Chunk::Branch(.., children) => 6 + children.iter().map(Chunk::size).sum::<usize>(),
            Chunk::Leaf(bytes) => bytes.len(),
        }
    }

    /// As much as fits in `room`, and the rest. With `must`, at least one leaf is taken.
    fn split(self, room: usize, must: bool) -> (Option<Chunk>, Option<Chunk>) {
        let fits = self.size() <= room;
        let (tag, span, children) = match self {
            Chunk::Branch(tag, span, children) if !fits => (tag, span, children),
            whole if fits || must => return (Some(whole), None),
            leaf => return (None, Some(leaf)),
        };
        let (mut taken, mut rest) = (Vec::new(), Vec::new());
        let mut room = room.saturating_sub(6);
        for child in children {
            let (head, tail) =
                if rest.is_empty() { child.split(room, must && taken.is_empty()) } else { (None, Some(child)) };
            room = room.saturating_sub(head.as_ref().map_or(0, Chunk::size));
            taken.extend(head);
            rest.extend(tail);
        }
        let branch = |children: Vec<Chunk>| (!children.is_empty()).then_some(Chunk::Branch(tag, span, children));
        (branch(taken), branch(rest))
    }

    /// Gives the place of the palette's byte, if it is in here.
    pub fn write(&self, draft: &mut Draft) -> Option<usize> {
        match self {
            Chunk::Leaf(bytes) => {
                Some(draft.all(bytes).bytes.len()).filter(|_| bytes == ANY_PALETTE).map(|end| end - 1)
            }
            Chunk::Branch(tag, span, children) => {
                draft.place(*span).byte(b'C').all(tag);
                let palette = children.iter().fold(None, |found, child| child.write(draft.place(*span)).or(found));
                draft.byte(0).place(Span::NONE);
                palette
            }
        }
    }
}

fn translations(text: &Text) -> impl Iterator<Item = (u8, &Vec<u8>)> {
    text.translations.iter().map(|(language, text)| (*language, text))
}

impl Lowerer<'_> {
    pub fn header(&mut self) {
        let Some(header) = &self.model.header else { return };
        self.report.at = header.span;
        let [name, description] = [header.name, header.description].map(|given| self.text(given?.value));
        let mut info = Vec::new();
        // Their default texts are in Action 8.
        for (tag, text) in [(b"NAME", &name), (b"DESC", &description)] {
            info.extend(text.as_ref().map(|text| Chunk::texts(*tag, translations(text))));
        }
        info.extend(self.text_chunk(*b"URL_", header.url));
        for (tag, version) in [(b"VRSN", header.version), (b"MINV", header.min_compatible_version)] {
            info.push(Chunk::binary(tag, &version.map_or(0, |(number, _)| number).to_le_bytes()));
        }
        // An `nfo` block above may have described the settings.
        let is_info = |action: &Action| matches!(action.body, Body::Bytes(bytes) if self.out.program.bytes[bytes].starts_with(&[0x14]));
        if !(header.settings.is_empty() && self.out.actions.iter().any(is_info)) {
            info.push(Chunk::binary(b"NPAR", &[header.settings.len() as u8]));
        }
        if !header.settings.is_empty() {
            let settings = (0u32..)
                .zip(&header.settings)
                .map(|(index, setting)| Chunk::Branch(index.to_le_bytes(), setting.name.span, self.setting(setting)));
            info.push(Chunk::Branch(*b"PARA", Span::NONE, settings.collect()));
        }
        info.push(Chunk::Leaf(ANY_PALETTE.to_vec()));
        info.push(Chunk::binary(b"BLTR", if self.model.true_colour { b"3" } else { b"8" }));

        let mut rest = Some(Chunk::Branch(*b"INFO", Span::NONE, info));
        while let Some((Some(part), later)) = rest.map(|tree| tree.split(MAX_SIZE, true)) {
            let mut draft = self.out.draft(&[0x14]);
            if let Some(offset) = part.write(&mut draft) {
                self.out.program.palette_byte = Some(Id::new(self.out.program.bytes.len() + offset));
            }
            draft.byte(0);
            self.emit(draft, Skip::BY_9);
            rest = later;
        }

        self.mappings.place = Some(self.out.actions.len());
        let mut draft = self.out.draft(&[0x08, self.model.grf_version()]);
        let (grfid, span) = header.grfid.unwrap_or_default();
        draft.place(span).dword(grfid).place(Span::NONE);
        for text in [name, description].into_iter().flatten() {
            draft.text(&text.default);
        }
        self.emit(draft, Skip::BY_9);
        self.strings.place = Some(self.out.actions.len());
    }

    fn text_chunk(&mut self, tag: Tag, given: Option<Located>) -> Option<Chunk> {
        let text = self.text(given?.value)?;
        Some(Chunk::texts(tag, [(DEFAULT_LANGUAGE, &text.default)].into_iter().chain(translations(&text))))
    }

    fn setting(&mut self, setting: &Setting) -> Vec<Chunk> {
        let mut chunks: Vec<Chunk> = self.text_chunk(*b"NAME", setting.title).into_iter().collect();
        chunks.extend(self.text_chunk(*b"DESC", setting.description));
        if let Some(bit) = setting.bit {
            chunks.extend([Chunk::binary(b"TYPE", &[1]), Chunk::binary(b"MASK", &[setting.parameter, bit, 1])]);
        } else {
            let (min, max) = setting.limits().unwrap_or((0, u32::MAX));
            chunks.push(Chunk::binary(b"MASK", &[setting.parameter]));
            chunks.push(Chunk::binary(b"LIMI", [min, max].map(u32::to_le_bytes).as_flattened()));
            if !setting.value_names.is_empty() {
                let names = setting
                    .value_names
                    .iter()
                    .filter_map(|&((value, _), name)| self.text_chunk(value.to_le_bytes(), Some(name)));
                chunks.push(Chunk::Branch(*b"VALU", setting.name.span, names.collect()));
            }
        }
        chunks.extend(setting.default.map(|(default, _)| Chunk::binary(b"DFLT", &default.to_le_bytes())));
        chunks
    }
}
