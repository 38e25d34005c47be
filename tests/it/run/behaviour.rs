//! `grfc test` with `tests/*.toml`.

use super::{awkward, repository, transcript};
use crate::folder::Folder;

fn tested(tests: &str, line: &str) -> String {
    transcript(awkward().write("tests/a.toml", tests), &[&format!("{line} --allow all")])
}

#[test]
fn every_sample_passes_its_own_tests() {
    for sample in grfc::driver::SAMPLES {
        let output =
            Folder::new().command("test").arg(repository(&format!("samples/{}", sample.kind))).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && said.contains("passed"), "{said}");
    }
}

/// The file is never changed: it has every key of its format.
#[test]
fn tests_of_format_1_still_pass() {
    let folder = awkward();
    folder
        .write("other.nfo", super::nfo("OTHR", &["00 10 01 01 00 08 \"VACT\""]))
        .quietly("check --allow all other.nfo");
    assert_eq!(folder.run("build --allow all other.nfo").0, 0);
    let stored = std::fs::read_to_string(repository("tests/it/project/stored/tests-format-1.toml")).unwrap();
    // As saved on Windows, too.
    for text in [stored.clone(), format!("\u{FEFF}{}", stored.replace('\r', "").replace('\n', "\r\n"))] {
        let (status, said) = folder.write("tests/all.toml", text).run("test --allow all");
        assert!(status == 0 && said.contains("13 of 13 tests passed"), "{said}");
    }
}

#[test]
fn a_failure_shows_both_values_and_the_path() {
    let tests = r#"
[[test]]
name = "a long train"
item = "unit"
consist = ["unit", "2*coach"]
expect = { power = "1500 hp", speed = "121 km/h", refits = ["MAIL"], default = "painted" }

[[test]]
item = "extra"
expect = { power = 100 }

[[test]]
item = "pit"
set = { "incoming_cargo_waiting(COAL)" = 3 }
expect = { produce_256_ticks = { makes = { SAND = 3 } }, "LOAD_PERM(0)" = 2 }
"#;
    insta::assert_snapshot!(tested(tests, "test"));
}

#[test]
fn coverage_lists_the_ranges_that_are_left() {
    let tests =
        "[[test]]\nitem = 'unit'\nexpect = { power = 900 }\n[[test]]\nitem = 'hopper'\nexpect = { default = 'plain' }";
    insta::assert_snapshot!(tested(tests, "test --coverage"));
}

#[test]
fn mistakes_are_shown_where_they_are_written() {
    let unknown = r#"
[[test]]
item = "unti"
expect = { power = 1 }

[[test]]
item = "unit"
set = { age = 1 }
expect = { power = 1 }

[[test]]
item = "unit"
expect = { power = "900 km/h" }

[[test]]
settings = { level = 9 }
expect = { active = true }

[[test]]
expect = { power = 1 }
"#;
    let misspelled =
        "target = 'akward'\n[[test]]\nitme = 'unit'\nyear = 'late'\nwith = ['none.grf']\n[[test]]\nexpect = {}";
    let all = [unknown, misspelled, "[[tests]]\nitem = 'unit'", "[[test]\n", "format = 2\n[[test]]"];
    insta::assert_snapshot!(all.map(|tests| tested(tests, "test")).concat());
}

#[test]
fn a_file_goes_to_its_target_and_other_toml_is_left_alone() {
    let folder = awkward();
    folder.write("grfc.toml", "[target.one]\nsource = 'awkward.nml'\n[target.two]\nsource = 'awkward.nml'\n");
    let test = "[[test]]\nexpect = { active = true }\n";
    folder
        .write("tests/one.toml", test)
        .write("tests/both.toml", test)
        .write("tests/more.toml", format!("target = 'one'\n{test}"));
    let (status, said) = folder.write("tests/settings.toml", "colour = 'red'").run("test --allow all");
    assert!(status == 0 && said.contains("one: 3 of 3 tests") && said.contains("two: 1 of 1 test"), "{said}");
}
