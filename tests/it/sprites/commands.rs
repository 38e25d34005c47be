//! `grfc build` on NFO, `decompile`, and the old tools' command lines, run as programs.

use super::indexed;
use crate::folder::Folder;
use grfc::image::{Format, Image, Palette};
use insta::assert_snapshot;

const SOURCE: &str = r#"0 * 4 \d4
1 * 0 08 08 "AB" 01 02 "Name" 00 00
2 * 0 0A 01 \b2 \w1576
3 sprites/art.png 8bpp 0 0 2 1 0 0 normal
| sprites/art.png 8bpp 0 0 3 1 0 0 zi2
4 sprites/art.png 8bpp 1 0 2 1 0 0 normal
"#;

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("sprites/set.nfo", SOURCE);
    folder.write("sprites/art.png", indexed(Palette::Dos, 3, &[0, 1, 6]).encode(Format::Png).unwrap());
    folder
}

/// The indices of each picture of a .grf.
pub fn pixels(folder: &Folder, name: &str) -> Vec<Vec<u8>> {
    let bytes = folder.read(name);
    let grf = grfc::grf::read::Grf::read(&bytes).unwrap();
    let unpack = |picture| {
        let mut pixels = Vec::new();
        grf.unpack(picture, &mut pixels).map(|_| pixels).unwrap()
    };
    grf.pictures.iter().map(unpack).collect()
}

#[test]
fn a_decompiled_folder_builds_from_anywhere() {
    let folder = project();
    folder.quietly("build sprites/set.nfo -o set.grf");
    folder.quietly("decompile set.grf -o deep/parts");
    folder.quietly("build deep/parts/set.nfo");
    assert_eq!(folder.read("deep/parts/set.grf"), folder.read("set.grf"));
    assert_snapshot!(String::from_utf8(folder.read("deep/parts/set.nfo")).unwrap());

    folder.write("cut.grf", &folder.read("set.grf")[..40]);
    let (status, message) = folder.run("decompile cut.grf");
    assert!(status == 1 && message.contains("cut short") && !folder.path("cut").exists(), "{message}");
}

#[test]
fn grfcodec_keeps_its_defaults_and_the_first_backup() {
    let folder = project();
    folder.quietly("grfcodec -e set");
    let first = folder.read("set.grf");
    assert_eq!((&first[..3], pixels(&folder, "set.grf")), (&[4, 0, 0xFF][..], vec![vec![0, 1], vec![1, 6]]));
    folder.quietly("grfcodec -snce -g2 -p1 set.grf sprites/");
    assert_eq!(pixels(&folder, "set.grf"), [&[1][..], &[1, 6], &[1, 6]]);
    folder.quietly("grfcodec set.grf -e -m 0");
    assert_eq!(pixels(&folder, "set.grf"), [[0, 1], [215, 32]]);
    folder.quietly("grfcodec set.grf -e -m1 -M0");
    assert_eq!((pixels(&folder, "set.grf"), folder.read("set.bak")), (vec![vec![0, 215], vec![215, 32]], first));
}

#[test]
fn grfcodec_decodes_what_it_encodes() {
    let folder = project();
    folder.quietly("grfcodec -e set.grf");
    folder.quietly("grfcodec -d -xx -o pcx -p 2 -w 64 set.grf old");
    let sheet = Image::decode(&folder.read("old/set00.pcx")).unwrap();
    assert_eq!((sheet.width, &sheet.palette[..]), (64, &Palette::Windows.colours()[..]));
    folder.quietly("grfcodec -e set.grf old");
    assert_eq!(folder.read("set.grf"), folder.read("set.bak"));

    folder.write(
        "grey.gpl",
        "GIMP Palette\nName: Grey\nColumns: 16\n#\n".to_owned() + &"  7   8   9\tgrey\n".repeat(256),
    );
    folder.quietly("grfcodec -d -p gpl:grey.gpl set.grf grey");
    assert_eq!(Image::decode(&folder.read("grey/set00.png")).unwrap().palette, [[7, 8, 9]; 256]);
    assert_eq!(folder.run("grfcodec -e set.grf grey").0, 2);
    folder.quietly("grfcodec -ef set.grf grey");
}

#[test]
fn the_old_tools_keep_their_exit_statuses() {
    let folder = project();
    folder.write("sprites/syntax.nfo", "0 * 1 zz");
    folder.write("sprites/image.nfo", "0 absent.png 0 0 01 1 1 0 0");
    let lines = [
        ("grfcodec", 1),
        ("grfcodec set.grf", 1),
        ("grfcodec -e -g3 set.grf", 1),
        ("grfcodec -e syntax.grf", 1),
        ("grfcodec -e image.grf", 2),
        ("grfcodec -e absent.grf", 2),
        ("grfcodec -d absent.grf", 2),
        ("grfcodec -v", 0),
        ("grfid", 1),
        ("grfid sprites/art.png", 1),
        ("grfstrip absent.grf out.grf", 1),
    ];
    for (line, status) in lines {
        assert_eq!(folder.run(line).0, status, "{line}");
    }
}

#[test]
fn grfstrip_changes_nothing_that_grfid_sees() {
    let folder = project();
    folder.quietly("grfcodec -e -g 2 set.grf");
    folder.quietly("grfstrip set.grf small.grf 32bpp zi2");
    folder.quietly("grfstrip set.grf same.grf 8bpp zi2");
    assert_eq!((pixels(&folder, "small.grf").len(), folder.read("same.grf")), (2, folder.read("set.grf")));
    assert_eq!(folder.run("grfid small.grf"), (0, "41420102\n".into()));
    let checksum = folder.run("grfid -m small.grf");
    assert_eq!((checksum.1.len(), &checksum), (33, &folder.run("grfid -m set.grf")));
    assert_eq!(folder.run("grfstrip set.grf out.grf 8bpp").0, 1);
}

#[test]
fn decompiling_again_keeps_what_was_edited_unless_forced() {
    let folder = project();
    folder.quietly("build sprites/set.nfo -o set.grf");
    folder.quietly("decompile set.grf");
    folder.quietly("decompile set.grf");
    for name in ["set/set.nfo", "set/set00.png"] {
        let original = folder.read(name);
        let (status, said) = folder.write(name, "edited").run("decompile set.grf");
        assert!(status == 1 && said.contains(name) && said.contains("--force"), "{said}");
        assert_eq!((folder.text(name).as_str(), folder.list("set").len()), ("edited", 2));
        folder.quietly("decompile set.grf --force");
        assert_eq!(folder.read(name), original);
    }
    folder.write("sprites/set.nfo", "edited").quietly("grfcodec -d set.grf");
    assert!(folder.text("sprites/set.nfo").contains("Info version 32"));
}

#[test]
fn the_old_tools_give_their_version_after_other_options() {
    for (tool, name) in [("grfcodec", "GRFCodec"), ("nforenum", "NFORenum")] {
        for options in ["-v", "-s -v", "-sv", "--version"] {
            let line = format!("{name} 6.2.0 (grfc {})\n", env!("CARGO_PKG_VERSION"));
            assert_eq!(Folder::new().run(&format!("{tool} {options}")), (0, line));
        }
    }
}
