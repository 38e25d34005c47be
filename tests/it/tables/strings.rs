//! `#string`.

use super::project;

const BODY: &str = "#for n, row in \"t.csv\"
#string STR_##row.id row.name
#define QUOTED \"{row.name}\"
#string STR_NOTE_##row.id \"{BLACK}{row.name}, \" QUOTED
item(FEAT_TRAINS, row.id, 120 + n) {
    property { name: string(STR_##row.id); climates_available: ALL_CLIMATES; power: 100 hp; }
    graphics { additional_text: string(STR_NOTE_##row.id); }
}
#endfor";

const TABLE: &str = "name,id\nWren,wren\n\"// \"\"; } {RED} /* \\0D #\",odd\n";

#[test]
fn a_name_from_a_row_stays_text_and_can_be_translated() {
    let folder = project(BODY, TABLE);
    folder.write("lang/german.lng", "##grflangid 0x02\nSTR_wren :Zaunkönig\n");
    let odd = "// \"; } {RED} /* \\0D #";
    let names = |language| {
        let rows = folder.run(&format!("run a.nml --language {language} --format json")).1;
        let rows: Vec<serde_json::Value> = serde_json::from_str(&rows[..=rows.rfind("\n]").unwrap() + 1]).unwrap();
        rows.iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!([names("en"), names("de")], [["Wren", odd], ["Zaunkönig", odd]]);
    let asked = folder.run("run a.nml --item odd").1;
    assert!(asked.contains(&format!("{:?}", format!("{odd}, {odd}"))), "{asked}");
}

#[test]
fn the_expanded_text_gets_a_language_folder_and_builds_to_the_same() {
    let folder = project(BODY, TABLE);
    folder
        .write("lang/german.lng", "##grflangid 0x02\nSTR_wren :Zaunkönig\n")
        .write("lang/dutch.lng", "##grflangid 0x1F\n");
    assert!(folder.run("build -E a.nml").1.contains("this text lacks the strings of `#string`"));
    assert_eq!(folder.run("build -E a.nml -o plain.nml").0, 0);
    std::fs::remove_file(folder.path("lang/dutch.lng")).unwrap();
    let said = "wrote plain.lang, with the strings of `#string`; give nmlc `-l plain.lang`\n";
    assert_eq!(folder.run("build -E a.nml -o plain.nml"), (0, said.to_owned()));
    assert_eq!(folder.list("plain.lang"), ["english.lng", "german.lng"]);
    folder.run("build a.nml");
    folder.run("build plain.nml -l plain.lang");
    assert_eq!(folder.read("a.grf"), folder.read("plain.grf"));

    folder.write("plain.lang/german.lng", "mine");
    assert_eq!(
        (folder.run("build -E a.nml -o plain.nml").0, folder.text("plain.lang/german.lng")),
        (1, "mine".to_owned())
    );
}

#[test]
fn a_fault_of_a_string_leads_back_to_the_source() {
    let folder = project(
        "#string STR_A \"{BLAK}\"\n#for row in \"t.csv\"\n#string STR_##row.id row.name\nerror(NOTICE, string(STR_##row.name));\n#endfor",
        "id,name\nSET,a\n",
    );
    insta::assert_snapshot!(folder.run("build a.nml").1);
}

#[test]
fn no_language_file_is_needed() {
    let folder = project("#string STR_SET \"My set\"", "");
    std::fs::remove_dir_all(folder.path("lang")).unwrap();
    folder.quietly("build a.nml");
    assert!(folder.run("info a.grf").1.contains("My set"));
}
