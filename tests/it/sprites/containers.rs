//! Writing, reading, listing and decompiling whole files.

use super::{Built, Project, coloured, indexed, noise};
use grfc::grf::read::Grf;
use grfc::grf::{Container, Zoom};
use grfc::image::{Format, Layout, Palette};
use grfc::inspect::decompile::{Options, Part, decompile};
use grfc::nfo::Document;
use insta::assert_snapshot;
use std::path::Path;
use std::sync::Mutex;

const SAMPLE: &str = r#"
0 * 4 \d7
1 * 0 08 08 "TEST" "A \"name\" with é" 00 "Text" 00
a.png 8bpp 0 0 40 6 -3 4 normal nocrop
| a.png 8bpp 1 1 9 2 0 0 normal rtl
| b.png 32bpp 0 0 5 4 1 2 zi4
| a.png mask 2 2
a.png 8bpp 0 6 40 2 0 0 normal
4 * 0 11 \w3
** one/horn.wav
** two/horn.wav
** one/horn.wav
"#;

fn project(container: Container) -> Project {
    let mut project = Project::default()
        .image("a.png", indexed(Palette::Dos, 40, &[noise(1, 240), vec![0; 80]].concat()))
        .image("b.png", coloured(Layout::Rgba, 5, &noise(2, 80)))
        .file("one/horn.wav", [1, 2, 3])
        .file("two/horn.wav", [4]);
    project.write.container = container;
    project
}

fn rebuilt(file: &[u8], options: &Options) -> (Built, Vec<String>) {
    let project = Mutex::new(Project::default());
    let save = |part: Part| {
        project.lock().unwrap().files.0.insert(part.name.into(), part.blocks.concat());
        Ok::<_, String>(())
    };
    decompile(&Grf::read(file).unwrap(), options, save).unwrap();
    let project = project.into_inner().unwrap();
    let names = project.files.0.keys().map(|name| name.display().to_string()).collect();
    (project.build(&project.files.0[Path::new("x.nfo")]), names)
}

#[test]
fn both_containers_have_the_layout_that_the_game_reads() {
    let nfo = "0 * 1 07\na.png 8bpp 0 6 2 1 -1 5 normal nocrop\n** two/horn.wav";
    let two: &[&[u8]] = &[
        b"\0\0GRF\x82\r\n\x1a\n\x1d\0\0\0\0",
        b"\x01\0\0\0\xFF\x07\x04\0\0\0\xFD\x02\0\0\0\x04\0\0\0\xFD\x03\0\0\0\0\0\0\0",
        b"\x02\0\0\0\x0d\0\0\0\x44\0\x01\0\x02\0\xFF\xFF\x05\0\x02\0\0",
        b"\x03\0\0\0\x0d\0\0\0\xFF\xFF\x08horn.wav\0\x04\0\0\0\0",
    ];
    assert_eq!(project(Container::Two).build(nfo).file, two.concat());
    let one = b"\x01\0\xFF\x07\x0a\0\x41\x01\x02\0\xFF\xFF\x05\0\x02\0\0\x0c\0\xFF\xFF\x08horn.wav\0\x04\0\0\0\0\0\0";
    assert_eq!(project(Container::One).build(nfo).file, one);
}

#[test]
fn container_one_holds_wide_and_large_pictures_or_says_why_not() {
    let mut random = fastrand::Rng::with_seed(1);
    let sparse: Vec<u8> = (0..500 * 256).map(|at| if at % 500 > 290 && at % 500 < 330 { 20 } else { 0 }).collect();
    let mut project = Project::default()
        .image("a.png", indexed(Palette::Dos, 500, &sparse))
        .image("b.png", indexed(Palette::Dos, 400, &(0..400 * 200).map(|_| random.u8(1..200)).collect::<Vec<_>>()));
    let fitting = "a.png 8bpp 0 0 340 9 0 0 normal\na.png 8bpp 0 0 500 255 0 0 normal\nb.png 8bpp 0 0 300 3 0 0 normal";
    let two = project.build(fitting).meaning();
    project.write.container = Container::One;
    assert!(project.build(fitting).meaning() == two);
    let nfo =
        "a.png 8bpp 0 0 1 256 0 0 normal\nb.png 8bpp 0 0 400 200 0 0 normal\na.png 8bpp 0 0 1 1 0 0 zi2\n* 0 00\n";
    assert_snapshot!(project.build(nfo.to_owned() + &"00\n".repeat(0xFFFF)).diagnostics);
}

#[test]
fn a_file_cut_anywhere_is_refused_and_no_change_causes_a_panic() {
    for container in [Container::One, Container::Two] {
        let file = project(container).build(SAMPLE).file;
        for at in 0..file.len() {
            // Nothing reads the last four bytes of container 1.
            let is_whole = container == Container::One && at + 4 >= file.len();
            assert_eq!(Grf::read(&file[..at]).is_ok(), is_whole, "{container:?} cut at {at}");
            for value in [0, 0x7F, 0xFF] {
                let mut changed = file.clone();
                changed[at] = value;
                if let Ok(grf) = Grf::read(&changed) {
                    let mut pixels = Vec::new();
                    for shape in grf
                        .pictures
                        .iter()
                        .filter_map(|picture| Some((grf.unpack(picture, &mut pixels).ok()?, pixels.len())))
                    {
                        assert_eq!(shape.0.size(), shape.1);
                    }
                }
            }
        }
    }
}

#[test]
fn a_size_that_lies_is_an_error_with_its_place() {
    let mut file = project(Container::Two).build("0 * 1 07\na.png 8bpp 0 6 2 1 0 0 normal").file;
    file[44..48].copy_from_slice(&[0, 0x10, 0, 0x10]);
    let error = decompile::<String>(&Grf::read(&file).unwrap(), &Options::new("x"), |_| Ok(())).unwrap_err();
    assert_snapshot!(error, @"sprite 1 is damaged: it claims more pixels than its compressed data can hold");
    file[15..19].fill(0xFF);
    assert_snapshot!(Grf::read(&file).err().unwrap(), @"at byte 20: the file is cut short or damaged: a pseudo-sprite needs 4294967295 bytes, with 39 left (sprite 0)");
}

#[test]
fn a_listing_assembles_to_the_same_file() {
    let mut project = project(Container::Two);
    project.pictures.crop = true;
    let built = Project { nml: true, ..project.clone() }
        .build_changed(SAMPLE, |nfo| nfo.program.captions.push((2, "Engine\n@@LET".into())));
    let Document { program, art, .. } = &built.document;
    let sheets: Vec<_> = art.sheets.iter().map(|sheet| [(); 2].map(|()| sheet.path.clone())).collect();
    let sounds: Vec<_> = program.sounds.iter().map(|sound| sound.path.replace('\\', "/")).collect();
    let listing = grfc::nfo::listing(program, art, &built.pictures, &sheets, &sounds, 0);
    assert_eq!(project.build(&listing).file, built.file);
    assert_snapshot!(String::from_utf8(listing).unwrap());
}

#[test]
fn decompiled_files_build_back() {
    let built = project(Container::Two).build(SAMPLE);
    let (again, names) = rebuilt(&built.file, &Options::new("x"));
    assert_eq!((again.diagnostics.as_str(), &again.file), ("", &built.file));
    assert_eq!(names, ["sounds/horn.wav", "sounds/sprite#6/horn.wav", "x.nfo", "x00.32.png", "x00.png"]);

    let built = project(Container::One).build(SAMPLE);
    let small =
        Options { sheet_width: 16, sheet_height: 16, format: Format::Pcx, old_version: true, ..Options::new("x") };
    let (again, names) = rebuilt(&built.file, &small);
    assert_eq!((again.meaning(), &names[4][..]), (built.meaning(), "x01.pcx"));
}

#[test]
fn names_of_sounds_lead_nowhere() {
    let names = ["../../up.wav", r"C:\x.wav", "/etc/x", "..", "nul.wav", "a\n1 * 1 00", "x.NFO"];
    let sound = |name: &str| {
        name.bytes().fold(format!("* 0 FF \\b{}", name.len()), |nfo, byte| format!("{nfo} {byte:02X}")) + " 00 01\n"
    };
    let file = project(Container::One).build("* 1 00\n".to_owned() + &names.map(sound).concat()).file;
    let (_, names) = rebuilt(&file, &Options { sound_folder: "", ..Options::new("x") });
    assert_eq!(names, ["C__x.wav", "_", "_.._up.wav", "_etc_x", "_nul.wav", "a_1 _ 1 00", "sprite#7/x.NFO", "x.nfo"]);
}

#[test]
fn stripping_keeps_the_checksum_and_the_sounds() {
    let built = project(Container::Two).build(SAMPLE);
    let grf = Grf::read(&built.file).unwrap();
    let file = grfc::grf::strip(&built.file[..], |picture| picture.zoom == Zoom::Normal).unwrap();
    assert_eq!(Grf::read(&file).unwrap().checksum(), grf.checksum());
    let kept: String = built.meaning().split_inclusive('\n').filter(|line| !line.contains("In4x")).collect();
    assert_eq!(Built { file, ..built }.meaning(), kept);
}

#[test]
fn stripping_finds_damage_where_reading_does() {
    let file = project(Container::Two).build(SAMPLE).file;
    let section = Grf::read(&file).unwrap().section_offset;
    let strip = |file: &[u8]| grfc::grf::strip(file, |_| false);
    for length in section..file.len() {
        assert_eq!(strip(&file[..length]).unwrap_err(), Grf::read(&file[..length]).err().unwrap());
    }
    assert_snapshot!(strip(&file[..20]).unwrap_err(), @"at byte 20: the file is cut short or damaged: it ends before its sprite section");
    let trailed = |file: &[u8]| [file, b"after the end"].concat();
    assert_eq!(strip(&trailed(&file)).unwrap(), trailed(&strip(&file).unwrap()));
}
