//! From sheets to pictures: cropping, masks, palettes, and what is said about them.

use super::{Project, coloured, indexed, noise};
use grfc::grf::{CutFlags, Effort, Record};
use grfc::image::{Format, Layout, Palette};
use grfc::nfo::Document;
use grfc::source::{FileSystem, Id, Memory, Span};
use insta::assert_snapshot;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

fn cropping() -> Project {
    let mut project = Project::default();
    project.pictures.crop = true;
    project
}

#[test]
fn cropping_keeps_exactly_what_is_visible() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let (width, height, size) = (random.usize(1..30), random.usize(1..6), [1, 4][round % 2]);
        let dots = [(); 2].map(|()| (random.usize(..width), random.usize(..height)));
        // The sheet has a visible column on the left, which is also what follows each row.
        let visible =
            |at: usize| at.is_multiple_of(width + 1) || dots.contains(&(at % (width + 1) - 1, at / (width + 1)));
        let pixels =
            (0..(width + 1) * height).flat_map(|at| [9, 9, 9, 20 * u8::from(visible(at))][4 - size..].to_vec());
        let (pixels, stride) = (pixels.collect::<Vec<u8>>(), width as u32 + 1);
        let image =
            if size == 1 { indexed(Palette::Dos, stride, &pixels) } else { coloured(Layout::Rgba, stride, &pixels) };
        let built =
            cropping().image("a.png", image).build(format!("a.png {}bpp 1 0 {width} {height} 0 0 normal", 8 * size));
        let [(x, y), (other_x, other_y)] = dots;
        let place = format!(
            "{}x{} at {},{} ",
            x.abs_diff(other_x) + 1,
            y.abs_diff(other_y) + 1,
            x.min(other_x),
            y.min(other_y)
        );
        assert!(built.meaning().contains(&place), "{place}: {}", built.meaning());
    }
}

#[test]
fn a_blank_keeps_the_pixel_that_each_language_keeps() {
    let project = cropping().image("a.png", indexed(Palette::Dos, 3, &[0; 6]));
    let nfo = "a.png 8bpp 0 0 3 2 10 20 normal\na.png 8bpp 0 0 2 1 10 20 normal nocrop";
    assert_eq!(project.build(nfo).meaning(), "0: Normal 1x1 at 10,20 [0]\n1: Normal 2x1 at 10,20 nocrop [0, 0]\n");
    assert!(Project { nml: true, ..project }.build(nfo).meaning().starts_with("0: Normal 1x1 at 12,21 [0]\n"));
}

#[test]
fn masks_follow_their_pixels_and_never_hide_one() {
    let project = cropping()
        .image("rgba.png", coloured(Layout::Rgba, 3, &[1, 1, 1, 0, 2, 2, 2, 128, 3, 3, 3, 255]))
        .image("rgb.bmp", coloured(Layout::Rgb, 2, &[4, 4, 4, 5, 5, 5]))
        .image("mask.pcx", indexed(Palette::Dos, 4, &[0, 11, 12, 13]));
    let built = project.build(
        "rgba.png 32bpp 0 0 3 1 0 0 zi2\n| mask.pcx mask 1 0\n| rgb.bmp 32bpp 0 0 2 1 0 0 zi4\n| mask.pcx mask 0 0",
    );
    assert_snapshot!(built.meaning(), @"
    0: In2x 2x1 at 1,0 [2, 2, 2, 128, 12, 3, 3, 3, 255, 13]
    0: In4x 2x1 at 0,0 [4, 4, 4, 0, 5, 5, 5, 11]
    ");
}

#[test]
fn windows_sheets_are_converted_only_for_a_dos_file() {
    let project = Project { nml: true, ..Project::default() }
        .image("dos.png", indexed(Palette::Dos, 1, &[32]))
        .image("win.png", indexed(Palette::Windows, 1, &[32]));
    let build = |project: &Project, sheets: &[&str]| {
        let lines: String = sheets.iter().map(|sheet| format!("{sheet}.png 8bpp 0 0 1 1 0 0 normal\n")).collect();
        let built =
            project.build_changed(format!("* 1 00\n{lines}"), |nfo| nfo.program.palette_byte = Some(Id::new(0)));
        built.meaning().lines().map(|line| line.split_once('[').unwrap().1).collect::<String>()
    };
    assert_eq!(build(&project, &[]), "41]");
    assert_eq!(build(&project, &["win"]), "57]32]");
    assert_eq!(build(&project, &["win", "dos"]), "44]6]32]");
    assert_eq!(build(&Project { nml: false, ..project.clone() }, &["win", "dos"]), "44]32]32]");
    let mut forced = project.clone();
    forced.pictures.palette = Some(Palette::Dos);
    assert_eq!(build(&forced, &["win"]), "44]6]");
    let mut unchecked = project;
    unchecked.pictures.check_palettes = false;
    assert_eq!(build(&unchecked, &["win", "dos"]), "41]32]32]");
}

#[test]
fn recolour_tables_follow_the_palette() {
    let build = |palette, from: usize| {
        let mut project = Project::default();
        project.pictures.palette = palette;
        project.build_changed("* 1 00", |nfo: &mut Document| {
            let colours =
                nfo.program.bytes.extend((0..=255).map(|index| if usize::from(index) == from { 2 } else { index }));
            nfo.program.records[0] = Record::Recolour(colours, Span::NONE);
        })
    };
    let entry = |palette, index: usize| build(Some(palette), 1).file[21 + index];
    assert_eq!((entry(Palette::Dos, 1), entry(Palette::Windows, 215)), (2, 216));
    assert!(build(None, 1).diagnostics.contains("--palette"));
    assert!(build(Some(Palette::Windows), 0xD7).diagnostics.contains("no colour 0xD7"));
}

#[test]
fn each_fault_of_a_sheet_is_reported_once() {
    let mut foreign = indexed(Palette::Dos, 1, &[255]);
    foreign.palette[3] = [1, 2, 3];
    let mut project = Project::default()
        .image("foreign.png", foreign)
        .image("rgb.png", coloured(Layout::Rgb, 1, &[0; 3]))
        .image("dos.png", indexed(Palette::Dos, 1, &[0]))
        .image("Art/Win.png", indexed(Palette::Windows, 1, &[0]))
        .file("text.png", "GIF89a");
    project.pictures.palette = Some(Palette::Windows);
    let sheets = ["absent", "absent", "text", "foreign", "foreign", "rgb", "dos", r"art\win"];
    let lines: String = sheets.iter().map(|sheet| format!("{sheet}.png 8bpp 0 0 1 1 0 0 normal\n")).collect();
    let nfo = lines + "Art/Win.png 8bpp 0 0 2 1 0 0 normal\n** absent.wav\n** empty.wav";
    assert_snapshot!(project.file("empty.wav", "").build(nfo).diagnostics);
}

#[test]
fn odd_pixels_are_counted_for_each_use_of_a_template() {
    let project = Project { nml: true, ..cropping() }
        .image("a.png", indexed(Palette::Dos, 4, &[0, 0, 0, 0, 0, 255, 230, 255]))
        .image("b.png", coloured(Layout::Rgba, 2, &[1, 1, 1, 255, 1, 1, 1, 7]));
    let nfo = "a.png 8bpp 0 0 2 2 0 0 normal\na.png 8bpp 2 0 2 2 0 0 normal\nb.png 32bpp 0 0 2 1 0 0 normal\n* 1 00";
    let with = |flags| {
        project.build_changed(nfo, |nfo| {
            let used_at = nfo.span(3);
            nfo.art.cuts.iter_mut().for_each(|cut| (cut.flags, cut.used_at) = (flags, used_at));
        })
    };
    assert_snapshot!(with(CutFlags::NO_ALPHA).diagnostics);
    assert_eq!(with(CutFlags::WHITE | CutFlags::ANIMATED).diagnostics, "");
}

#[test]
fn cuts_get_their_own_pixels_in_whatever_order_they_stand_and_overlap() {
    let (mut random, pixels) = (fastrand::Rng::with_seed(5), noise(5, 90 * 600));
    for path in ["a.png", "a.pcx", "a.bmp"] {
        let (mut nfo, mut meaning) = (String::new(), String::new());
        for number in 0..120 {
            let (width, height) = (random.usize(1..90), random.usize(1..if number % 20 == 0 { 300 } else { 30 }));
            let (x, y) = (random.usize(..=90 - width), random.usize(..=600 - height));
            let wanted: Vec<u8> = (y..y + height).flat_map(|y| &pixels[90 * y + x..][..width]).copied().collect();
            nfo += &format!("{path} 8bpp {x} {y} {width} {height} 0 0 normal\n");
            meaning += &format!("{number}: Normal {width}x{height} at 0,0 {wanted:?}\n");
        }
        let built = Project::default().image(path, indexed(Palette::Dos, 90, &pixels)).build(nfo);
        assert!(built.meaning() == meaning, "{path}");
    }
}

#[test]
fn damage_that_shows_while_cutting_is_all_that_is_said_of_the_sheet() {
    let white_on_top = [vec![255; 500], noise(6, 500 * 399)].concat();
    let mut file = indexed(Palette::Dos, 500, &white_on_top).encode(Format::Png).unwrap();
    file.truncate(file.len() * 9 / 10);
    let project = Project::default().file("a.png", file);
    let built = project.build("a.png 8bpp 0 0 9 9 0 0 normal\na.png 8bpp 0 391 9 9 0 0 normal");
    assert_snapshot!(built.diagnostics);
    assert!(project.build("a.png 8bpp 0 1 9 9 0 0 normal").meaning().starts_with("0: Normal 9x9"));
}

/// Enough for several threads: three sheets with one mask, and rectangles that repeat.
fn large() -> (Project, String) {
    let mut project = cropping().image("mask.png", indexed(Palette::Dos, 200, &noise(9, 200 * 100)));
    let mut nfo = String::new();
    for sheet in 0..3 {
        project = project.image(&format!("{sheet}.png"), coloured(Layout::Rgba, 200, &noise(sheet % 2, 4 * 200 * 100)));
        for x in (0..40).map(|cut| cut % 30 * 5) {
            nfo += &format!(
                "mask.png 8bpp {x} 0 30 20 0 0 normal\n| {sheet}.png 32bpp {x} 9 40 30 0 0 zi2\n| mask.png mask 3 4\n"
            );
        }
    }
    (project, nfo)
}

#[test]
fn neither_threads_nor_effort_change_the_meaning() {
    let (mut project, nfo) = large();
    let on = |threads, project: &Project| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| project.build(&nfo))
    };
    let fast = on(1, &project);
    assert!(fast.file == on(5, &project).file);
    project.pictures.effort = Effort::Stored;
    let stored = on(2, &project);
    (project.pictures.effort, project.write.share_sprites) = (Effort::Smallest, true);
    let smallest = on(2, &project);
    assert!(stored.meaning() == fast.meaning() && smallest.meaning() == fast.meaning());
    // Of 120 sprites, 60 differ.
    assert!(stored.file.len() > fast.file.len() && fast.file.len() > 2 * smallest.file.len());
}

#[test]
fn each_sheet_is_read_once_and_each_cut_counted_once() {
    struct Watched(Memory, Mutex<Vec<PathBuf>>);
    impl FileSystem for Watched {
        fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
            self.1.lock().unwrap().push(path.into());
            self.0.read(path)
        }
        fn list(&self, folder: &Path) -> std::io::Result<Vec<std::ffi::OsString>> {
            self.0.list(folder)
        }
    }
    let (project, nfo) = large();
    let art = project.build(nfo).document.art;
    let (files, done) = (Watched(project.files, Mutex::default()), Mutex::new(0));
    grfc::grf::Pictures::read(&files, &art, &project.pictures, &|cuts| *done.lock().unwrap() += cuts);
    assert_eq!((files.1.into_inner().unwrap().len(), done.into_inner().unwrap()), (4, 240));
}
