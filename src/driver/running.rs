//! A compilation as a NewGRF to run in the model of the game.

use super::Compilation;
use crate::grf::actions::Raw;
use crate::image::Palette;
use crate::inspect::run::{File, Places, Source};

impl Compilation {
    /// It must have been compiled with marks, and without errors.
    pub fn runnable(&self, name: String) -> File<'_> {
        let (model, names) = (&self.model, &self.tree.names);
        let items = model.items.iter().filter_map(|item| Some((&names[item.name?.symbol], item.feature, item.id)));
        let mut items: Vec<_> = items.collect();
        items.sort_by_key(|item| (item.1, item.2));
        items.dedup();
        let source = Source {
            sources: &self.sources,
            places: match self.document.as_ref().zip(self.entry) {
                Some((document, entry)) => Places::Nfo(document, &self.sources[entry]),
                None => Places::Nml(&self.program),
            },
            items,
            settings: model
                .header
                .iter()
                .flat_map(|header| &header.settings)
                .map(|setting| &names[setting.name.symbol])
                .collect(),
            constants: model.constants.iter().map(|&(name, value)| (&names[name.symbol], value)).collect(),
        };
        let mut file = File::new(name, Raw::of_program(&self.program), Some(source));
        // The header names the palette only once the file is written.
        if self.program.palette_byte.is_some() {
            file.header.is_windows_palette = self.pictures.palette() == Some(Palette::Windows);
        }
        file
    }
}
