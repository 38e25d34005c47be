//! A compilation as a NewGRF to run in the model of the game.

use super::Compilation;
use crate::grf::Program;
use crate::grf::actions::Raw;
use crate::image::Palette;
use crate::inspect::run::{File, Places, Source};

impl Compilation {
    /// It must have been compiled with marks, and without errors.
    pub fn runnable(&self, name: String) -> File<'_> {
        let places = match self.document.as_ref().zip(self.entry) {
            Some((document, entry)) => Places::Nfo(document, &self.sources[entry]),
            None => Places::Nml(&self.program),
        };
        let mut file = self.file_of(name, &self.program, places);
        // The header names the palette only once the file is written.
        if self.program.palette_byte.is_some() {
            file.header.is_windows_palette = self.pictures.palette() == Some(Palette::Windows);
        }
        file
    }

    pub(super) fn file_of<'a>(&'a self, name: String, program: &'a Program, places: Places<'a>) -> File<'a> {
        let (model, names) = (&self.model, &self.tree.names);
        let items = model.items.iter().filter_map(|item| Some((&names[item.name?.symbol], item.feature, item.id)));
        let mut items: Vec<_> = items.collect();
        items.sort_by_key(|item| (item.1, item.2));
        items.dedup();
        let source = Source {
            sources: &self.sources,
            places,
            items,
            settings: model
                .header
                .iter()
                .flat_map(|header| &header.settings)
                .map(|setting| &names[setting.name.symbol])
                .collect(),
            parameters: self.parameter_names.iter().map(String::as_str).collect(),
            constants: model.constants.iter().map(|&(name, value)| (&names[name.symbol], value)).collect(),
        };
        File::new(name, Raw::of_program(program), Some(source))
    }
}
