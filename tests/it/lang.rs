//! Language files in; a string's bytes, or diagnostics, out.

use codespan_reporting::term::termcolor::NoColor;
use grfc::diagnostics::{Diagnostics, render};
use grfc::lang::{self, Argument, Call, Languages, Options};
use grfc::source::{Memory, Sources};
use insta::assert_snapshot;

/// The languages, and their diagnostics as a terminal shows them.
fn load(files: &[(&str, impl AsRef<[u8]>)]) -> (Languages, String) {
    let files = Memory(files.iter().map(|(path, bytes)| (path.into(), bytes.as_ref().to_vec())).collect());
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let languages = Languages::load(&files, &mut sources, &Options::default(), &mut diagnostics);
    let mut out = NoColor::new(Vec::new());
    diagnostics.0.iter().for_each(|diagnostic| render(&mut out, &sources, diagnostic).unwrap());
    (languages, String::from_utf8(out.into_inner()).unwrap().replace("lang\\", "lang/"))
}

fn clean(files: &[(&str, impl AsRef<[u8]>)]) -> Languages {
    let (languages, diagnostics) = load(files);
    assert_eq!(diagnostics, "");
    languages
}

fn call(languages: &Languages, name: &str, arguments: &[Argument]) -> Call {
    Call { string: languages.find(name).unwrap(), arguments: arguments.to_vec() }
}

/// The default text, then each translation after its id; or the error.
fn show(languages: &Languages, name: &str, arguments: &[Argument]) -> String {
    languages.render(&call(languages, name, arguments)).map_or_else(
        |message| message,
        |text| {
            let translations = text.translations.iter().map(|(id, bytes)| format!(" | {id}: {}", bytes.escape_ascii()));
            text.default.escape_ascii().to_string() + &translations.collect::<String>()
        },
    )
}

fn english(text: &str, arguments: &[Argument]) -> String {
    show(&clean(&[("lang/english.lng", format!("##grflangid 1\n##plural 0\nS:{text}"))]), "S", arguments)
}

#[test]
fn codes_take_their_utf8_form_only_beside_wide_text() {
    assert_eq!(english(r"{RED}a{}{WEIGHT}\41\\", &[]), r"\x8ba\r\x9a\rA\\");
    assert_eq!(english("{RED}é{COPYRIGHT}", &[]), r"\xc3\x9e\xee\x82\x8b\xc3\xa9\xc2\xa9");
    assert_eq!(english("{RED}{NBSP}", &[]), r"\xc3\x9e\xee\x82\x8b\xc2\xa0");
    assert_eq!(english("{RED}{{}", &[]), r"\xc3\x9e\x8b{");
    assert_eq!(english("{RED}{STRING}", &[Argument::Literal("é".into())]), r"\xc3\x9e\x8b\xc3\xa9");
}

#[test]
fn arguments_out_of_order_shuffle_the_text_stack() {
    assert_eq!(english("{1:COMMA}{0:CURRENCY}", &[]), r"\x86\x86{\x7f");
    assert_eq!(english("{1:COMMA}{0:STRING}", &[]), r"\x9a\x03  \x86\x86{\x85\x80");
    assert_eq!(english("{1:VOLUME}{0:STRING}", &[]), r"\x9a\x03  \x9a\x03  \x86\x87\x85\x85\x80");
    assert_snapshot!(english("{2:STRING}{0:COMMA}{COMMA}", &[]), @"`S` shows its `{STRING}` too early: only the top 8 bytes can change order");
}

#[test]
fn static_arguments_are_written_into_the_text() {
    let numbers = [Argument::Number(-12), Argument::Number(255)];
    assert_eq!(english("{COMMA} {HEX} {VOLUME}", &numbers), r"-12 0xFF \x87");
    assert_eq!(english("{COMMA} car{P \"\" s}", &[Argument::Number(1)]), "1 cars | 1: 1 car");
    assert_eq!(english("{COMMA} car{P \"\" s}", &[Argument::Number(2)]), "2 cars");
    assert_eq!(
        english("{COMMA}{COMMA}{P a b}", &numbers[..1]),
        r"-12{b | 1: -12{\x9a\x15\x80\x9a\x10\x01a\x9a\x11b\x9a\x12"
    );
    assert_snapshot!(english("{CURRENCY}", &numbers), @"`S` has a `{CURRENCY}`, which only the game can fill, from the text stack");
    assert_snapshot!(english("{STRING}", &numbers), @"`S` has a `{STRING}`, which needs a string, not a number");
}

#[test]
fn a_plural_chosen_at_compile_time_is_the_game_s() {
    for (rule, words, wanted) in [(3, "a b c", "cabbb"), (4, "a b c d e", "cabcb"), (7, "a b c", "cabcb")] {
        let german = format!("##grflangid 2\n##plural {rule}\nS:{{COMMA}}{{P {words}}}");
        let languages = clean(&[("lang/english.lng", "##grflangid 1\nS:{COMMA}"), ("lang/german.lng", &german)]);
        let word = |number| show(&languages, "S", &[Argument::Number(number)]).pop().unwrap();
        assert_eq!([0, 1, 2, 5, -2].map(word).iter().collect::<String>(), wanted, "rule {rule}");
    }
}

#[test]
fn genders_and_cases() {
    let german = "##grflangid 0x02\n##plural 0\n##gender m w\n##map_gender w f\n##case nom dat\n\
                  CAR:{G=m}Wagen\nENGINE:{G=w}Lok\nENGINE.nom:L\nENGINE.dat:D\nNEW:neue{G r \"\"} {STRING.dat}\n";
    let languages = clean(&[
        ("lang/english.lng", "##grflangid 1\nCAR:car\nENGINE:engine\nNEW:new {STRING}\n"),
        ("lang/german.lng", german),
    ]);
    let car = Argument::String(call(&languages, "CAR", &[]));
    assert_eq!(show(&languages, "NEW", &[car]), r"new car | 2: neuer \x9a\x0e\x01Wagen");
    assert_eq!(
        show(&languages, "NEW", &[]),
        r"new \x80 | 2: neue\x9a\x13\x80\x9a\x10\x01r\x9a\x11\x9a\x12 \x9a\x0f\x02\x80"
    );
    assert_eq!(
        show(&languages, "ENGINE", &[]),
        r"engine | 2: \x9a\x0e\x02\x9a\x14\x9a\x10\x02D\x9a\x10\x01L\x9a\x11Lok\x9a\x12"
    );
    let properties =
        vec![(0x13, b"\x01m\0\x02f\0\x02w\0\0".to_vec()), (0x14, b"\x01nom\0\x02dat\0\0".to_vec()), (0x15, vec![0])];
    assert_eq!(languages.grammars().collect::<Vec<_>>(), [(2, properties)]);
}

#[test]
fn a_translation_is_written_where_it_or_a_substring_differs() {
    let languages = clean(&[
        ("lang/english.lng", "##grflangid 1\nOUTER:<{STRING}>\nINNER:A"),
        ("lang/a.lng", "##grflangid 9\nOUTER:({STRING})\nINNER:A"),
        ("lang/b.lng", "##grflangid 3\nINNER:B"),
        ("lang/c.lng", "##grflangid 5\nOUTER:<{STRING}>\nINNER:\\41"),
    ]);
    let inner = call(&languages, "INNER", &[]);
    assert_eq!(languages.render_in(&inner, 3).unwrap(), b"B");
    assert_eq!(languages.render_in(&inner, 0x40).unwrap(), b"A");
    assert_eq!(show(&languages, "OUTER", &[Argument::String(inner)]), "<A> | 9: (A) | 3: <B> | 5: <A>");
}

#[test]
fn files_as_editors_save_them() {
    let utf16 = "\u{FEFF}##grflangid 2\r\nS\t:ü".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let languages = clean(&[
        ("custom_tags.txt", b"\xEF\xBB\xBF# 1 \"tags\"\r\nVERSION :1.2 \r\n".to_vec()),
        ("lang/english.lng", b"\xEF\xBB\xBF##grflangid 1\r### note\rS :v{VERSION}: \r".to_vec()),
        ("lang/german.lng", utf16),
        ("lang/._german.lng", vec![0xFF]),
    ]);
    assert_eq!(show(&languages, "S", &[]), r"v1.2:  | 2: \xc3\x9e\xc3\xbc");
}

#[test]
fn every_fault_of_the_default_file_is_reported_and_its_strings_remain() {
    let lines: [&[u8]; 16] = [
        b"##grflangid 1",
        b"##plurals 0",
        b"A:{BLAK} and {COMMA",
        b"A:again",
        b"B:{COMMA}{P a b}{P c d}",
        b"C:one\\ntwo",
        b"D:{0:COMMA}{0:STRING}",
        b"E:{1:COMMA}",
        b"STR_F text",
        b"##gender m f",
        b"G:x{G=n}{G a}{STRING}",
        b"H:{WORD_S}{RED.x y}",
        b"I:caf\xE9",
        b"  ",
        b"no good:",
        b"J:cut\0",
    ];
    let (languages, diagnostics) =
        load(&[("lang/english.lng", lines.join(&b'\n')), ("lang/x.lng", b"##grflangid 2\nE:{COMMA}".to_vec())]);
    assert_snapshot!(diagnostics);
    let names: Vec<_> = languages.strings().map(|id| languages.name(id)).collect();
    assert_eq!(names, ["A", "B", "C", "D", "E", "STR_F", "G", "H", "I", "J"]);
    assert!(languages.strings().all(|string| languages.render(&Call { string, arguments: vec![] }).is_ok()));
}

#[test]
fn what_is_wrong_in_a_translation_is_left_out_with_a_warning() {
    let (languages, diagnostics) = load(&[
        ("custom_tags.txt", "RED:r\nV:1\nV:2"),
        ("lang/english.lng", "##grflangid 1\nA:a{V}\nB:{COMMA}"),
        ("lang/dropped.lng", "##grflangid 2\nA:x\nB:{KOMMA}"),
        ("lang/kept.lng", "##grflangid 3\nOLD:{NONSENSE}\nB:{STRING}\nA:y\nA.gen:z"),
        ("lang/nameless.lng", "A:z"),
        ("lang/us_english.lng", "##grflangid 0\nA:z"),
    ]);
    assert_snapshot!(diagnostics);
    assert_eq!(show(&languages, "A", &[]), "a2 | 3: y");
    assert_eq!(show(&languages, "B", &[]), "{");
}

#[test]
fn two_files_cannot_share_an_id() {
    assert_snapshot!(load(&[("lang/english.lng", "##grflangid 1"), ("lang/scots.lng", "##grflangid 0x01")]).1);
}

#[test]
fn a_missing_default_file_is_left_to_the_caller() {
    let languages = clean(&[("lang/german.lng", "##grflangid 2\nA:a")]);
    assert_eq!(languages.missing_default(), Some("lang/english.lng".as_ref()));
    assert_eq!(languages.find("A"), None);
}

#[test]
fn nesting_that_multiplies_is_refused() {
    let languages = clean(&[("lang/english.lng", "##grflangid 1\n##case a\nS:{STRING}\nS.a:{STRING}")]);
    let nest = |inner, _| Argument::String(call(&languages, "S", &[inner]));
    let nested = (0..40).fold(Argument::Literal("x".into()), nest);
    assert!(show(&languages, "S", &[nested]).ends_with("grows beyond the limit of 4 MiB"));
}

#[test]
fn literals_and_labels() {
    assert_eq!(lang::encode_literal(r#"a\"\0D"#).unwrap(), b"a\"\r");
    assert_eq!(lang::encode_literal(r"\U20AC~").unwrap(), "Þ€~".as_bytes());
    assert_eq!(lang::label(r"AB\01\FF"), Ok(0xFF01_4241));
    assert_snapshot!(lang::label("ABC").unwrap_err(), @r#""ABC" has 3 bytes, but needs exactly 4"#);
    assert_snapshot!(lang::ascii_literal("CAFÉ").unwrap_err(), @r"`É` cannot stand here; write any byte above `z` as an escape, such as `\7B`");
    assert_snapshot!(lang::encode_literal(r"a\nb").unwrap_err(), @r#"`\nb` is not an escape; there are `\\`, `\"`, `\0D` for a byte and `\U20AC` for a character"#);
}

#[test]
fn a_file_with_faults_in_any_place_loads_and_renders() {
    let parts = [
        "{", "}", "{P ", "{G ", "{G=m}", "{STRING", "{1:", "COMMA}", ".a", "\"", "\\", "\\U", "é", " ", "9", "\nT:",
        "\nS.a:", "\n##",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text: String = (0..random.usize(..9)).map(|_| parts[random.usize(..parts.len())]).collect();
        let file = format!("##grflangid 1\n##plural 1\n##gender m\n##case a\nS:{text}");
        let (languages, _) = load(&[("lang/english.lng", file)]);
        assert!(!show(&languages, "S", &[]).contains("is not an escape"), "{text}");
    }
}
