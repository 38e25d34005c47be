//! What decompiled NFO looks like, and old or odd files that the game reads all the same.

use super::commands::pixels;
use crate::folder::Folder;
use grfc::image::{Image, Palette};
use insta::assert_snapshot;

const ACTIONS: [&[u8]; 3] = [&[3, 0, 0, 0], b"\x08\x07TEST\0\0", &[0x0A, 1, 1, 5, 0]];

/// A container 1 file whose one picture has these bytes, whatever its size says.
fn container_1(width: u8, height: u8, data: &[u8], end: &[u8]) -> Vec<u8> {
    let mut file = ACTIONS.map(|action| [&[action.len() as u8, 0, 0xFF], action].concat()).concat();
    file.extend([data.len() as u8 + 8, 0, 1, height, width, 0, 0, 0, 0, 0]);
    [&file, &[data.len() as u8][..usize::from(!data.is_empty())], data, end].concat()
}

/// A container 2 file with a sprite for each id. Its picture is one pixel, whose colour is the id plus 16.
fn container_2(ids: &[u8], padding: &[u8]) -> Vec<u8> {
    let mut records = ACTIONS.map(|action| [&[action.len() as u8, 0, 0, 0, 0xFF], action].concat()).concat();
    records.extend(ids.iter().flat_map(|&id| [4, 0, 0, 0, 0xFD, id, 0, 0, 0]));
    let head = [&[0], &records[..], &[0; 4], padding].concat();
    let picture = |id: u8| [id, 0, 0, 0, 12, 0, 0, 0, 4, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, id + 16];
    let pictures: Vec<u8> = (1..=0x7F).filter(|id| ids.contains(id)).flat_map(picture).collect();
    [b"\0\0GRF\x82\r\n\x1A\n", &(head.len() as u32).to_le_bytes()[..], &head, &pictures, &[0; 4]].concat()
}

/// A folder with `a.grf`, its parts in `a/`, and `b.grf` built from those.
fn round_trip(file: &[u8]) -> Folder {
    let folder = Folder::new();
    folder.write("a.grf", file).quietly("decompile a.grf");
    folder.quietly("build --allow all a/a.nfo -o b.grf");
    folder
}

fn palette_of(folder: &Folder, sheet: &str) -> Palette {
    Palette::recognise(&Image::decode(&folder.read(sheet)).unwrap().palette).unwrap().palette
}

#[test]
fn any_bytes_come_back_as_they_were() {
    let mut random = fastrand::Rng::with_seed(21);
    let mut nfo = "0 * 4 00 00 00 00\n".to_owned();
    for _ in 0..4000 {
        nfo += &format!("-1 * 0 {:02X} {:02X}", random.u8(..0x15), random.u8(..0x15));
        let likely = [0, 0, 1, 1, 2, 4, 0x20, 0x81, 0x89, 0xFF, b'"', b'\\', b'\n', b'B', b'C', b'T', 0xC3, 0x9E];
        for _ in 0..random.usize(..40) {
            nfo += &format!(" {:02X}", if random.bool() { random.u8(..0x30) } else { random.choice(likely).unwrap() });
        }
        nfo += "\n";
    }
    let folder = Folder::new();
    folder.write("sprites/a.nfo", nfo).quietly("grfcodec -e -q -g2 a.grf");
    let file = folder.read("a.grf");
    for command in
        ["decompile a.grf -o sprites --force", "grfcodec -d a.grf", "grfcodec -d -x a.grf", "grfcodec -d -xx -t a.grf"]
    {
        folder.quietly(command);
        folder.quietly("grfcodec -e -q -g2 a.grf");
        assert!(folder.read("a.grf") == file, "{command}");
    }
}

#[test]
fn odd_files_that_the_game_reads_are_read() {
    for (file, wanted) in [
        (container_1(2, 1, &[20, 21, 22, 23, 24], &[0; 6]), vec![20, 21]),
        (container_1(2, 1, &[20, 21], &[0; 2]), vec![20, 21]),
        (container_1(0, 0, &[], &[0; 6]), vec![0]),
        (container_1(0, 1, &[20], &[0; 6]), vec![0]),
        (container_2(&[4], b"padding"), vec![20]),
    ] {
        let folder = round_trip(&file);
        assert_eq!(pixels(&folder, "b.grf"), [wanted]);
        assert_eq!(folder.run("dump a.grf").0, 0);
    }
}

#[test]
fn a_round_trip_keeps_the_ids_of_pictures_and_so_the_checksum() {
    for ids in [&[4, 5, 6][..], &[1, 2, 3], &[9, 2, 9, 10, 3], &[4, 4, 6]] {
        let folder = round_trip(&container_2(ids, &[]));
        assert_eq!(folder.run("grfid -m b.grf"), folder.run("grfid -m a.grf"), "{ids:?}");
    }
    assert_eq!(round_trip(&container_2(&[1, 2, 3], &[])).text("a/a.nfo").matches("@@SPRITEID").count(), 1);
}

#[test]
fn a_sprite_that_shared_its_picture_can_be_changed_alone() {
    let folder = round_trip(&container_2(&[1, 1], &[]));
    let nfo = folder.text("a/a.nfo");
    let (before, after) = nfo.rsplit_once(" 0 0 normal").unwrap();
    folder.write("a/a.nfo", format!("{before} 7 0 normal{after}")).quietly("build --allow all a/a.nfo -o b.grf");
    let bytes = folder.read("b.grf");
    let grf = grfc::grf::read::Grf::read(&bytes).unwrap();
    assert_eq!(grf.pictures.iter().map(|picture| picture.x_offset).collect::<Vec<_>>(), [0, 7]);
    assert_ne!(grf.records[3].id, grf.records[4].id);
}

#[test]
fn sheets_get_the_palette_that_fits_or_that_is_asked_for() {
    let folder = Folder::new();
    // Only the DOS palette has the colours 1 to 9.
    folder.write("dos.grf", container_1(2, 1, &[1, 9], &[0; 6])).write("any.grf", container_1(1, 1, &[20], &[0; 6]));
    folder.write("TRG1R.grf", folder.read("any.grf"));
    for (command, sheet, palette) in [
        ("decompile dos.grf", "dos/dos00.png", Palette::Dos),
        ("decompile any.grf", "any/any00.png", Palette::Windows),
        ("decompile any.grf -p dos -o chosen", "chosen/any00.png", Palette::Dos),
        ("grfcodec -d any.grf", "sprites/any00.png", Palette::Dos),
        ("grfcodec -d TRG1R.grf", "sprites/TRG1R00.png", Palette::Windows),
    ] {
        folder.quietly(command);
        assert_eq!(palette_of(&folder, sheet), palette, "{command}");
    }
}

#[test]
fn grfcodec_lists_the_choices_of_an_option() {
    let said = ["-p ?", "-d -o?", "-m ? a.grf", "-M ?"].map(|words| Folder::new().run(&format!("grfcodec {words}")));
    assert!(said.iter().all(|said| said.0 == 1));
    assert_snapshot!(said.map(|said| said.1).join("\n"));
}
