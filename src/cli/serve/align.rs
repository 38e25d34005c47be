//! Tells what a nudge would change in the source, and changes it on request.

use super::builder::Build;
use crate::cli::Failure;
use crate::cli::check::save_mended;
use crate::cli::output::Outputs;
use crate::driver::{Alignment, SpritePicture};
use crate::inspect::preview::{SpriteRows, Workbench};
use serde_json::json;

pub const CHANGED: &str = "The files have changed since this picture was drawn, so nothing is written.";

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Nudge {
    /// Of the stored picture.
    row: usize,
    by: [i16; 2],
    is_applied: bool,
}

impl Nudge {
    pub fn answer(&self, build: &Build, rows: &SpriteRows, bench: &Workbench) -> Result<String, String> {
        let (job, &(record, stored)) = (&build.job, rows.0.get(self.row).ok_or("There is no such sprite.")?);
        let Some(compilation) = build.compilation() else {
            let [x, y] = [stored.x_offset.saturating_add(self.by[0]), stored.y_offset.saturating_add(self.by[1])];
            return Err(format!("A .grf has no source to change. The offsets of sprite {record} would be {x}, {y}."));
        };
        let picture = SpritePicture { record: record as usize, zoom: stored.zoom, depth: stored.depth() };
        let Alignment { files, lines, others } =
            compilation.align((&job.disk, &job.target.source, &job.target.options), picture, self.by)?;
        if self.is_applied {
            let outputs = Outputs::default();
            let staged = files.iter().try_for_each(|(path, mended)| save_mended(&outputs, &job.path(path), mended));
            if let Err(Failure::Error(reason) | Failure::Usage(reason)) = staged.and_then(|()| outputs.commit()) {
                return Err(reason);
            }
        }
        let others = others.into_iter().map(|(SpritePicture { record, zoom, depth }, [x, y])| {
            let (row, name) = (rows.find(record as u32, zoom, depth), bench.sprite_name(record as u32));
            json!({ "row": row, "name": name, "x": x, "y": y })
        });
        Ok(json!({ "lines": lines, "others": Vec::from_iter(others) }).to_string())
    }
}
