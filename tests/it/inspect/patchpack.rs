//! NFO and .grf files with mappings for JGR's patchpack.

use super::{HEADER, build, folder};
use grfc::grf::read::Grf;
use grfc::inspect::dump::Subject;
use grfc::inspect::snapshot;
use insta::assert_snapshot;

const MAPPED: &str = include_str!("stored/mapped.nfo");

/// Each changes what the patchpack makes of the file.
const CHANGES: [(&str, &str); 7] = [
    ("F8 01 01 01 02", "F8 01 01 01 03"),
    ("AB CD", "AB CE"),
    ("\"bridge_colour\"", "\"bridge_shade\""),
    ("\"VSFT\" \\w1 08", "\"VSFT\" \\w1 09"),
    ("\"misc_gui\"", "\"no_entry_signals\""),
    ("87 01 42", "87 01 43"),
    ("\"SETP\" \\w1 09", "\"SETP\" \\w1 0A"),
];

fn compared(stored: &str, bytes: &[u8]) -> String {
    snapshot::read(stored).unwrap().compare(&Subject::new(&Grf::read(bytes).unwrap(), None).unwrap()).to_string()
}

#[test]
fn a_dump_has_names_in_place_of_mapped_numbers() {
    let folder = folder();
    build(&folder, "a", MAPPED);
    assert_snapshot!(folder.run("dump a.grf").1);
}

#[test]
fn other_numbers_for_the_same_names_change_nothing() {
    let folder = folder();
    let renumbered = MAPPED.replace("F8", "F0").replace("B0", "C0").replace("w1 70", "w1 60").replace("05 70", "05 60");
    build(&folder, "a", MAPPED);
    let bytes = build(&folder, "b", &renumbered);
    assert_eq!(folder.run("diff a.grf b.grf").0, 0);
    assert_eq!(compared(include_str!("stored/mapped-3.txt"), &bytes), "");
}

#[test]
fn diff_and_snapshots_of_both_formats_see_each_change() {
    let folder = folder();
    let (before, stored) =
        (build(&folder, "a", MAPPED), [include_str!("stored/mapped-2.txt"), include_str!("stored/mapped-3.txt")]);
    assert_eq!(stored.map(|stored| compared(stored, &before)), [""; 2]);
    let mut said = String::new();
    for (old, new) in CHANGES {
        let after = build(&folder, "b", &MAPPED.replace(old, new));
        assert!(stored.iter().all(|stored| !compared(stored, &after).is_empty()), "{new}");
        said += &format!("// {new}\n{}", folder.run("diff a.grf b.grf").1);
    }
    assert_snapshot!(said);
}

#[test]
fn check_follows_the_mappings() {
    let folder = folder();
    let mut said = String::new();
    let unguarded = MAPPED.replace("-1 * 0 09 9D 01 \\70 09 04\n", "");
    for (title, nfo, options) in [
        ("as it is", MAPPED, ""),
        ("for plain OpenTTD", MAPPED, "--openttd 15"),
        ("without a skip", &unguarded, ""),
        ("without a skip, for plain OpenTTD", &unguarded, "--openttd 15"),
        ("a wrong length", &MAPPED.replace("08 01 01", "08 02 01 00"), ""),
        ("the patchpack's last bridge", &format!("{HEADER}-1 * 0 00 06 01 01 0F 09 02"), "--openttd jgrpp"),
        ("one too far", &format!("{HEADER}-1 * 0 00 06 01 01 10 09 02"), "--openttd jgrpp"),
    ] {
        let (status, text) = folder.write("a.nfo", nfo).run(&format!("check --format short {options} a.nfo"));
        said += &format!("// {title}: exit {status}\n{text}");
    }
    assert_snapshot!(said);
}

#[test]
fn decompiled_nfo_names_what_is_mapped_and_builds_the_same_file() {
    let folder = folder();
    let bytes = build(&folder, "a", MAPPED);
    assert_eq!(folder.run("decompile a.grf -o again").0, 0);
    let text = folder.text("again/a.nfo");
    for words in
        ["availability_flags of 4", "switch signal_context_is_tunnel", "!extended_feature_test(\"property_mapping\")"]
    {
        assert!(text.contains(words), "{words}\n{text}");
    }
    assert_eq!(folder.run("build again/a.nfo -o b.grf").0, 0);
    assert!(folder.read("b.grf") == bytes);
}
