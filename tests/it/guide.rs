//! `docs/guide.md`: it covers every keyword, `grfc explain` prints it, and its examples compile.

use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};
use grfc::lint::guide;
use grfc::nml::syntax::KEYWORDS;
use std::collections::BTreeSet;

const HEADER: &str = "grf { grfid: \"AB\\01\\01\"; name: string(STR_GRF_NAME); desc: string(STR_GRF_NAME); \
    version: 1; min_compatible_version: 1; }\n";

fn examples<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```").filter_map(move |part| part.strip_prefix(language)?.strip_prefix('\n'))
}

/// A folder with the example, and with whatever strings and images it names.
fn project(example: &str, strings: Option<&str>) -> Folder {
    let has_no_need = example.contains("grf {") || example.contains("base_graphics");
    let source = format!("{}{example}", if has_no_need { "" } else { HEADER });
    let mut strings = strings.unwrap_or("##grflangid 0x01\n").to_owned();
    let words = source.split(|character: char| !character.is_alphanumeric() && character != '_');
    let lacking: BTreeSet<_> = words.filter(|word| word.starts_with("STR_") && !strings.contains(word)).collect();
    strings.extend(lacking.into_iter().map(|name| format!("{name} :Text\n")));

    let folder = Folder::new();
    let sheet =
        Image { palette: Palette::Dos.colours().to_vec(), ..Image::filled(100, 70, Layout::Indexed, 1).unwrap() };
    for image in source.split('"').filter(|quoted| quoted.ends_with(".png")) {
        folder.write(image, sheet.encode(Format::Png).unwrap());
    }
    folder.write("example.nml", &source).write("lang/english.lng", strings);
    folder
}

#[test]
fn every_example_compiles_without_a_warning() {
    let mut faults = String::new();
    for section in guide::sections() {
        assert!(examples(&section.text, "nml").next().is_some(), "{:?} has no example", section.keywords);
        for example in examples(&section.text, "nml") {
            let folder = project(example, examples(&section.text, "lng").next());
            let (status, said) = folder.run("check --format short --allow unused-block example.nml");
            if status != 0 || !said.is_empty() {
                faults += &format!("{:?}\n{said}", section.keywords);
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_keyword_has_a_page() {
    let lacking: Vec<_> = KEYWORDS.into_iter().filter(|keyword| guide::page(keyword).is_none()).collect();
    assert!(lacking.is_empty(), "docs/guide.md needs a section for {lacking:?}");
}

#[test]
fn explain_prints_a_page_and_suggests_a_keyword() {
    let folder = Folder::new();
    let pages =
        ["produce", "replacenew", "TRAIN_FLAG_MU", "refit_cost"].map(|name| folder.run(&format!("explain {name}")).1);
    insta::assert_snapshot!(pages.join("=====\n"));
    assert!(folder.run("explain spritelayuot").1.contains("did you mean `spritelayout`?"));
    assert!(folder.run("explain extra_callback_info1").1.contains("  articulated_part: which part is asked for"));
}
