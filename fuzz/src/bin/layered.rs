//! The files of Aseprite, GIMP and Photoshop. Those in `tests/it/tiles/fixtures` make a good start for the corpus.

#![no_main]

use grfc::image::Drawing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(drawing) = Drawing::parse(bytes.to_vec()).map(Drawing::shared) else { return };
    let all: Vec<_> = drawing.layers().iter().take(50).map(|layer| format!("+{}", layer.spelled())).collect();
    for choice in [String::new(), all.join(","), format!("frame={}", drawing.frames())] {
        if let Ok(image) = drawing.flatten(&choice) {
            assert_eq!(image.pixels.len(), image.stride() * image.height as usize);
        }
    }
});
