//! Sources with directives in; expanded text, places or diagnostics out.

use codespan_reporting::term::termcolor::NoColor;
use grfc::diagnostics::{Diagnostics, render};
use grfc::preprocess::{self, Options, Output};
use grfc::source::{Memory, Sources, Span};
use insta::assert_snapshot;

struct Expanded {
    sources: Sources,
    diagnostics: Diagnostics,
    output: Output,
}

/// The first file is the entry.
fn run(files: &[(&str, impl AsRef<[u8]>)], options: &Options) -> Expanded {
    let memory = Memory(files.iter().map(|(path, bytes)| (path.into(), bytes.as_ref().to_vec())).collect());
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let entry = sources.add(files[0].0, files[0].1.as_ref().to_vec()).unwrap();
    let output = preprocess::run(&memory, &mut sources, entry, options, &mut diagnostics);
    Expanded { sources, diagnostics, output }
}

fn single(source: &str) -> Expanded {
    run(&[("main.pnml", source)], &Options::default())
}

fn expand(source: &str) -> String {
    single(source).text()
}

impl Expanded {
    fn bytes(&self) -> &[u8] {
        &self.sources[self.output.file].bytes
    }

    fn text(&self) -> String {
        assert_eq!(self.rendered(), "");
        String::from_utf8_lossy(self.bytes()).trim().to_owned()
    }

    fn rendered(&self) -> String {
        let mut out = NoColor::new(Vec::new());
        self.diagnostics.0.iter().for_each(|diagnostic| render(&mut out, &self.sources, diagnostic).unwrap());
        String::from_utf8(out.into_inner()).unwrap()
    }

    fn only_message(&self) -> &str {
        assert_eq!(self.diagnostics.0.len(), 1);
        &self.diagnostics.0[0].message
    }

    /// The first place where the expanded text reads `part`.
    fn span(&self, part: &str) -> Span {
        let start = memchr::memmem::find(self.bytes(), part.as_bytes()).unwrap();
        self.sources[self.output.file].span(start..start + part.len())
    }

    fn written(&self, span: Span) -> String {
        String::from_utf8_lossy(self.sources.bytes(self.sources.origin(span))).into_owned()
    }
}

#[test]
fn macros_expand_by_the_rules_of_c() {
    let cases = [
        ("#define N 5\n0..N 0x0E+N 1 .. N N..9 \"N\" 'N' N$ éN", "0..N 0x0E+N 1 .. 5 5 ..9 \"N\" 'N' N$ éN"),
        ("#define N -1\n-N N=N", "- -1 -1=-1"),
        ("#define A A B\n#define B A\nA", "A A"),
        ("#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2*9*G"),
        ("#define F(x) <x>\nF F (1) F((a,b)) F()", "F <1> <(a,b)> <>"),
        ("#define F(x) x\n#define A F(A\nA)", "A"),
        ("#define J(a,b) a##b\n#define N 1\n#define K(a,b) J(a,b)\nJ(N,N) K(N,N) J(,x) J(x,) J(N,)", "NN 11 x x 1"),
        ("#define Q(x) #x\nQ( a  +\n\"b\\n\" ) Q()", r#""a + \"b\\n\"" """#),
        ("#define V(a,...) f(a,## __VA_ARGS__)\nV(1) V(1,) V(1,2,3)", "f(1) f(1,) f(1,2,3)"),
        ("#define V(a,rest...) a __VA_OPT__(: rest)\n#define E\nV(1,E);V(1,2)", "1 ;1 : 2"),
        ("#define V(a,...) x##__VA_OPT__(a y)\n#define E\nV(,1);V(E b,1)", "x y;xb y"),
        ("#define V(a,...) a##__VA_ARGS__\n#define F(x) x\nF((1,V()))", "(1,)"),
        ("#define N 1\n#undef N\nN linux unix __GNUC__", "N linux unix __GNUC__"),
        ("#define F(x) x\nF(\n#ifdef F\nyes\n#else\nno\n#endif\n)", "yes"),
        ("#define HERE __FILE__:__LINE__\n\nHERE __COUNTER__ __COUNTER__", "\"main.pnml\":3 0 1"),
        ("#define N 1\nit's N\nN", "it's N\n1"),
    ];
    for (source, expected) in cases {
        assert_eq!(expand(source), expected, "{source}");
    }
}

#[test]
fn conditions() {
    let holds = [
        "1 + 2 * 3 == 7",
        "defined N && defined(N) && !defined M && N == 010 - 0b110",
        "UNKNOWN == 0",
        "-1 < 0 && -1 > 0u",
        "-8 >> 1 == -4 && 1 << 40 > 0xFFFFFFFF && -7 / 2 == -3",
        "1 || 1 / 0",
        "0 ? 1 / 0 : 1 ? 'a' == 97 : 0",
    ];
    for condition in holds {
        let source =
            format!("#define N 2\n#if !({condition})\nno\n#elif {condition}\nyes\n#elif 1/0\n#else\nno\n#endif");
        assert_eq!(expand(&source), "yes", "{condition}");
    }
    assert_eq!(expand("#if 0\n#if 1\n#nonsense\n#else\n#endif\n/*\n#endif\n*/\n#elifndef N\nyes\n#endif"), "yes");
}

#[test]
fn comments_lines_and_bytes_survive() {
    let source =
        b"\xEF\xBB\xBF#define N 1 \\ \r\n 2 // gone\r\n//@@LINT OFF\r\n-1 * 0 N \"\xE9\" /* N\n#undef N */ N\rO\\\nK";
    let expanded = run(&[("main.pnfo", source)], &Options::default());
    assert_eq!(expanded.bytes(), b"//@@LINT OFF\r\n-1 * 0 1 2 \"\xE9\" /* N\n#undef N */ 1 2\nOK\n");
}

#[test]
fn includes_and_options() {
    let main = "#define Q(x) #x\n#define PATH(x) Q(parts/x.pnml)\n#include PATH(PART)\n#include \"parts\\a.pnml\"\n\
                #include <shared.pnml>\n#include \"top.pnml\"\nONE TWICE(x)";
    let files = [
        ("src/main.pnml", main),
        ("src/parts/a.pnml", "#pragma once\n#include \"../parts/b.pnml\"\na"),
        ("src/parts/b.pnml", "b"),
        ("src/shared.pnml", "wrong"),
        ("library/shared.pnml", "shared"),
        ("top.pnml", "top"),
    ];
    let defines = ["PART=a", "ONE", "TWICE(v)=v v"].map(String::from).to_vec();
    let expanded = run(&files, &Options { defines, include_folders: vec!["library".into()] });
    assert_eq!(expanded.text(), "b\na\nshared\ntop\n1 x x");
    assert_eq!(expanded.output.included.len(), 4);
}

const PROJECT: [(&str, &str); 3] = [
    (
        "main.pnml",
        "#include \"macros.pnml\"\nplain text;\nTRAIN(steam,\n  speedy)\n#define ID one\n#include \"part.pnml\"\n\
         #undef ID\n#include \"part.pnml\"\n",
    ),
    ("macros.pnml", "#define SPEED(v) speed: v mph;\n#define TRAIN(name, v) \\\n  item(name##_id) { SPEED(v) }\n"),
    ("part.pnml", "part ID\n"),
];

#[test]
fn spans_lead_back_to_what_was_written() {
    let expanded = run(&PROJECT, &Options::default());
    let cases = [
        ("text", "text", true),
        ("speedy", "speedy", false),
        ("mph", "mph", false),
        ("steam_id", "name##_id", false),
        ("{ speed:", "{ SPEED(v)", false),
        ("speedy mph", "TRAIN(steam,\n  speedy)", false),
        ("part one", "part ID", false),
    ];
    for (part, written, verbatim) in cases {
        let span = expanded.span(part);
        assert_eq!((&*expanded.written(span), expanded.sources.is_verbatim(span)), (written, verbatim), "{part}");
    }
    let describe = |mention: &preprocess::Mention| {
        let whole = expanded.output.definitions[mention.definition as usize].whole;
        (expanded.written(mention.name), expanded.sources.place(whole).unwrap().line)
    };
    let uses: Vec<_> = expanded.output.uses().iter().map(describe).collect();
    assert_eq!(uses, [("TRAIN", 2), ("ID", 5), ("SPEED", 1), ("ID", 5)].map(|(name, line)| (name.to_owned(), line)));
}

#[test]
fn a_diagnostic_shows_the_macros_and_includes_behind_it() {
    let mut expanded = run(&PROJECT, &Options::default());
    for part in ["text", "mph", "speedy", "ID"] {
        let span = expanded.span(part);
        expanded.diagnostics.error("example", span, format!("about `{part}`"));
    }
    assert_snapshot!(expanded.rendered());
}

#[test]
fn line_markers_give_the_same_places() {
    let expanded = run(&PROJECT, &Options::default());
    assert_snapshot!(
        String::from_utf8(preprocess::with_line_markers(&expanded.sources, expanded.output.file)).unwrap()
    );
    let marked = single("# 40 \"made.py\"\n#define N 1\nword N");
    let place = marked.sources.place(marked.span("word")).unwrap();
    assert_eq!((place.file, place.line), ("made.py", 41));
}

#[test]
fn every_fault_is_reported_once() {
    let source = "#inclde \"a\"\n#include \"prat.pnml\"\n#include \"Part.pnml\"\n#include\n#define 1\n#define A(x, x)\n\
                  #define B(x) #y\n#define C ## c\n#define J(a) a ## +\nJ(x) J(x) J(1, 2)\n#define J 1\n#if 1 +\n#else\n#else\n\
                  #endif\n#endif\n#if 2 / 0\n#endif\n#warning mind the gap\n#define F(x)\n#ifdef F\nF(1 /* open";
    let files = [("main.pnml", source), ("part.pnml", "#error ID is not set")];
    assert_snapshot!(run(&files, &Options::default()).rendered());
}

#[test]
fn a_cycle_is_refused_but_a_round_that_ends_is_not() {
    let files = [("a", "#include \"b\"\n#include \"b\""), ("b", "#include \"a\"\n#include \"a\"")];
    assert_eq!(
        run(&files, &Options::default()).only_message(),
        "these files include each other without end: a > b > a"
    );
    assert_eq!(expand("#ifndef N\n#define N\n#include \"main.pnml\"\n#endif\nx"), "x\nx");
}

#[test]
fn runaway_expansion_is_refused() {
    let doubling: String = (0..60).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    let nest = |name: &str, depth| format!("{}x{}", format!("{name}(").repeat(depth), ")".repeat(depth));
    let growing = [
        doubling + "M60",
        format!("#define D(x) x x\n{}", nest("D", 60)),
        format!("#define J(x) x##x\n#define D(x) J(x)\n{}", nest("D", 60)),
    ];
    for source in growing {
        assert_eq!(single(&source).only_message(), "this expansion grows beyond the limit of 4 million tokens");
    }
    for source in [format!("#define F(x) x\n{}", nest("F", 1000)), format!("#if {}\n#endif", nest("", 100_000))] {
        assert_eq!(single(&source).only_message(), "this is nested beyond the limit of 200 levels");
    }
    let chain: String = (0..20_000).map(|level| format!("#define M{} M{level}\n", level + 1)).collect();
    assert_eq!(expand(&(chain + "M20000")), "M0");
}

#[test]
fn only_a_real_directive_calls_for_the_preprocessor() {
    for source in ["#include \"a\"", "a\r\n  #  define N 1", "/* a */ \"/*\" // /*\n#if N"] {
        assert!(preprocess::is_needed(source.as_bytes()), "{source}");
    }
    for source in ["", "#", "# 1 \"a\"\n#line 2", "/*\n#define N\n*/", "// #define N", "# define the cargo table"] {
        assert!(!preprocess::is_needed(source.as_bytes()), "{source}");
    }
}

#[test]
fn any_text_expands_and_every_byte_has_a_place() {
    let parts = [
        "\n#define ",
        "\n#define A(x,...) ",
        "\n#define B ",
        "\n#if ",
        "\n#else",
        "\n#endif",
        "\n#include ",
        "\n#undef ",
        "A",
        "B",
        "A(",
        "x",
        "(",
        ")",
        ",",
        "#",
        "##",
        " ",
        "\n",
        "\r",
        "\\",
        "\"",
        "'",
        "/*",
        "*/",
        "//",
        "1",
        "<",
        ">",
        "é",
        "defined",
        "__VA_ARGS__",
        "__VA_OPT__(",
        "__LINE__",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..5000 {
        let source: String = (0..random.usize(..24)).map(|_| parts[random.usize(..parts.len())]).collect();
        let expanded = single(&source);
        expanded.rendered();
        preprocess::with_line_markers(&expanded.sources, expanded.output.file);
        let file = &expanded.sources[expanded.output.file];
        for (at, &byte) in file.bytes.iter().enumerate() {
            let span = file.span(at..at + 1);
            assert_eq!(expanded.sources.place(span).map(|place| place.file), Some("main.pnml"), "{source:?}");
            if expanded.sources.is_verbatim(span) && byte != b'\n' {
                assert_eq!(expanded.sources.bytes(expanded.sources.origin(span)), [byte], "{source:?}");
            }
        }
    }
}

#[test]
fn the_command_line_expands_checks_and_builds() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("parts")).unwrap();
    std::fs::write(path("main.nml"), "#include \"set.pnml\"\nSET(0)\nSET(1)\n").unwrap();
    std::fs::write(path("parts/set.pnml"), "#define SET(n) param[n] = VALUE + 1;\n").unwrap();
    let grfc = |words: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_grfc"));
        let ran = command.args(words.split(' ')).current_dir(&folder).output().unwrap();
        (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap().replace('\\', "/"))
    };
    let expanded = "# 2 \"main.nml\"\nparam[0] = 7 + 1;\nparam[1] = 7 + 1;\n";
    assert_eq!(grfc("check main.nml -I parts -DVALUE=7 -E"), (0, expanded.to_owned()));
    assert_eq!(grfc("build main.nml -I parts -D VALUE=7 -E -o flat.nml").0, 0);
    assert_eq!(grfc("build main.nml -I parts -D VALUE=7").0, 0);
    assert_eq!(grfc("build flat.nml").0, 0);
    assert_eq!(std::fs::read(path("main.grf")).unwrap(), std::fs::read(path("flat.grf")).unwrap());
    assert_eq!(grfc("build main.nml -I parts -E -o parts/set.pnml").0, 2);

    let (no_macro, no_include) = (grfc("check main.nml -I parts"), grfc("check main.nml"));
    assert_eq!((no_macro.0, no_include.0), (1, 1));
    assert_snapshot!(no_macro.1 + &no_include.1);
}
