//! The NFO parser.

use super::{Project, indexed, shown};
use grfc::image::Palette;
use grfc::nfo::{Document, parse};
use grfc::source::Sources;
use insta::assert_snapshot;

fn parsed(text: impl AsRef<[u8]>) -> (Document, Sources, String) {
    let mut sources = Sources::default();
    let file = sources.add("test.nfo", text.as_ref().to_vec()).unwrap();
    let (document, mut diagnostics) = parse(&sources[file]);
    document.check_counts(&mut diagnostics);
    let diagnostics = shown(&sources, &diagnostics);
    (document, sources, diagnostics)
}

/// The last sprite's bytes.
fn bytes(text: impl AsRef<[u8]>) -> Vec<u8> {
    let (document, _, diagnostics) = parsed(text);
    assert_eq!(diagnostics, "");
    document.pseudo(document.entries.len() - 1).unwrap().to_vec()
}

fn header(version: u32) -> String {
    format!("// Made by hand\n// (Info version {version})\n// Escapes: one = two @10 three\n// Format: whatever\n")
}

#[test]
fn bytes_are_written_in_many_ways() {
    assert_eq!(bytes("-1*0 0 a BCd // 11\n# 12 \"file\"\n\n  10 ; 12\r\n20"), [0, 0xA, 0xBC, 0xD, 0x10, 0x20]);
    assert_eq!(
        bytes(r"* 0 \b7 \bxFe \b1950 \b*254 \b*255 \w258 \wx0x102 \w 1//"),
        [7, 0xFE, 30, 254, 255, 255, 0, 2, 1, 2, 1, 1, 0]
    );
    assert_eq!(bytes(r"* 0 \d-2 \dx80000001 \2/ \2u>> \7gG \Du<<"), [254, 255, 255, 255, 1, 0, 0, 128, 6, 0x15, 8, 5]);
    assert_eq!(bytes(r#"* 0 "a//\"\\\n\7B\UE9\UE07B""#), b"a//\"\\\r\x7B\xC3\xA9\xEE\x81\xBB");
    assert_eq!(bytes(b"* 0 \"caf\xE9s\" // \xFF"), b"caf\xE9s");
    assert_eq!(bytes(header(7) + r"0 * 3 \one \two \three"), [0, 0, 0x10]);
    assert_eq!(bytes(header(6) + r#"0 * 2 "\n""#), br"\n");
}

#[test]
fn dates_count_days() {
    assert_eq!(
        bytes(r"* 0 \w1920-1-2 \w1/3/1920 \w31-12-99 \w1-1-0"),
        [1, 60, 29219, 29220].map(u16::to_le_bytes).as_flattened()
    );
    assert_eq!(
        bytes(r"* 0 \d0-1-1 \d1-1-1920 \d2000/3/1 \d10000-1-1"),
        [0, 701_265, 730_545, 3_652_425].map(u32::to_le_bytes).as_flattened()
    );
}

#[test]
fn calculations_and_commands_give_bytes() {
    assert_eq!(
        bytes("//@@LET a = 6\n# @@let b (a 2 << 0x10 | 010 -)\n* 0 \\b(b -3 -- /) \\b*(a 50 *) 0"),
        [5, 255, 44, 1, 0]
    );
    let built = Project::default().build("//@@VERSIONCHECK 201a63 \"a\" 62");
    assert_snapshot!(built.meaning(), @"
    0: [09, 8B, 04, 05, 75, 02, 0A, 02, 01]
    1: [0B, 03, 1F, 00, 61, 62, 00]
    2: [09, 8B, 04, 04, 76, 02, 0A, 02, 00]
    ");
}

#[test]
fn every_version_of_a_real_sprite_means_the_same() {
    let project = Project::default().image("10 ab/c d.PCX", indexed(Palette::Dos, 3, &[1, 2, 3, 4, 5, 6]));
    let lines = [
        (2, "1 0 41 01 02 00 FF FF 00 01"),
        (3, "1 0 41 1 2 -1 256"),
        (4, "1 1 49 1 2 -1 256 anything"),
        (7, "(2 1 -) 1 41 1 2 -1 (16 16 *)"),
        (32, "8bpp 1 1 2 1 -1 256 normal chunked nocrop// why"),
    ];
    for (version, fields) in lines {
        let built = project.build(format!("{}0 * 1 00\n1 10 ab/c d.PCX {fields}", header(version)));
        assert_eq!(built.meaning(), "0: [00]\n1: Normal 2x1 at -1,256 nocrop [5, 6]\n", "version {version}");
    }
}

#[test]
fn every_part_has_its_place() {
    let (document, sources, _) =
        parsed("//@@LET x 300\n-1 * 0 0A \\b*(x) // why\n  \"h\\n\" \n1 a.png 0 0 01 1 1 0 0 ; end");
    let text = |span| str::from_utf8(sources.bytes(span)).unwrap();
    let of_bytes = |range| text(document.byte_span(&sources.files()[0], 0, range));
    assert_eq!([0..1, 2..3, 0..2, 5..6, 9..10].map(of_bytes), ["0A", r"\b*(x)", r"0A \b*(x)", r"\n", r"\n"]);
    assert_eq!(text(document.span(0)), "-1 * 0 0A \\b*(x) // why\n  \"h\\n\"");
    assert_eq!(text(document.span(1)), "1 a.png 0 0 01 1 1 0 0");
    assert_eq!([document.entries[0].number, document.entries[0].length].map(|it| text(it.unwrap().span)), ["-1", "0"]);
    assert_eq!(
        document.comments.iter().map(|&span| text(span)).collect::<Vec<_>>(),
        ["//@@LET x 300", "// why", "; end"]
    );
    assert_eq!((text(document.computed[0].0), document.computed[0].1, document.version), ("(x)", 300, 7));
}

#[test]
fn every_fault_is_reported_once() {
    let nfo = r#"stray
0 * 4 \d3
1 * 2 00 0G // as in a.png
2 * 0 "open
3 * 0 \b256
  \w1999-2-30
  \2nonsense
  \b(1 +)
  \w(widht)
4 * 0
| a.png 8bpp 0 0 1 1 0 0 normal
6 * 3 00
7 a.png 8bpp 0 0 0 1 0 0 normal
8 a.png 8bpp 0 0 1 1 0 0 zi3
9 a.png 8bpp 0 0 1 1 0 0 normal
| a.png mask 0 0
10 a.png 0 0 01 1 1 0
"#;
    assert_snapshot!(parsed(nfo).2);
}

#[test]
fn mangled_text_never_panics() {
    let sample = header(32)
        + "//@@LET a (1 2 /)\n//@@VERSIONCHECK 2.5r1A \"x\"\n0 * 4 \\d1-1-1920 \"\\U41\"\n \\w(a ~) \\2+\n1 a.png 32bpp 0 0 1 1 0 0 zi2\n| a.png mask 0 0\n2 ** a.wav";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut text = sample.as_bytes()[..random.usize(1..=sample.len())].to_vec();
        for _ in 0..3 {
            let at = random.usize(..text.len());
            text[at] = sample.as_bytes()[random.usize(..sample.len())];
        }
        let (document, sources, _) = parsed(&text);
        for (record, entry) in document.entries.iter().enumerate() {
            let pieces = document.pieces(&sources.files()[0], record);
            if let (Some(bytes), false) = (document.pseudo(record), entry.damaged || entry.generated) {
                assert_eq!(pieces.last().unwrap().bytes.end, bytes.len(), "{}", text.escape_ascii());
            }
        }
    }
}
