//! Tables as people and spreadsheets save them.

use super::{expanded, project, with_table};
use std::io::{Cursor, Write};

const WANTED: &str = "heron 1200 0.3 \"Zug \\\"A\\\", 1\" / swift 600 12 \"B\"";

fn read(name: &str, table: impl AsRef<[u8]>) -> String {
    read_part(name, "", table)
}

fn read_part(name: &str, sheet: &str, table: impl AsRef<[u8]>) -> String {
    let source = format!("#for row in \"{name}\" {sheet}\nrow.id row.top_power row.share \"{{row.name}}\"\n#endfor");
    expanded(&with_table(&source, name, table))
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is a name and the XML of its rows.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id='{id}' Type='{KINDS}/{kind}' Target='{target}'/>")
    };
    let (mut list, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (name, rows) in sheets {
        list += &format!("<sheet name='{name}' r:id='{name}'/>");
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
        parts.push((
            format!("xl/worksheets/{name}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = link("book", "officeDocument", "xl/workbook.xml");
    parts.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    parts.push(("xl/workbook.xml".into(), format!("<workbook xmlns:r='{KINDS}'><sheets>{list}</sheets></workbook>")));
    zipped(&parts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!("<office:document-content><table:table table:name='S'>{rows}</table:table></office:document-content>");
    let mime = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", mime), ("META-INF/manifest.xml", "<manifest:manifest/>"), ("content.xml", &content)])
}

/// The XML of some rows, from functions for a number, a text and a row.
fn rows(number: fn(&str) -> String, text: fn(&str) -> String, row: fn(String) -> String) -> String {
    let cells: [&[&str]; 4] = [
        &["The stock"],
        &["Id", "Top power", "Share", "Name"],
        &["heron", "1200", "0.30000000000000004", "Zug \"A\", 1"],
        &["swift", "600.0", "12", "B"],
    ];
    let cell = |cell: &&str| if cell.parse::<f64>().is_ok() { number(cell) } else { text(cell) };
    cells.iter().map(|cells| row(cells.iter().map(cell).collect())).collect()
}

pub fn xlsx_rows() -> String {
    rows(
        |number| format!("<c><v>{number}</v></c>"),
        |text| format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
        |cells| format!("<row>{cells}</row>"),
    )
}

#[test]
fn every_kind_of_csv_gives_the_same() {
    let tables = [
        "id,top_power,share,name\nheron,1200,0.3,\"Zug \"\"A\"\", 1\"\nswift,600,12,B",
        "\u{FEFF}ID;Top Power (hp);Share;NAME;\r\n;;;;\r\nheron;1.200;0,3;\"Zug \"\"A\"\", 1\";\r\n\r\nswift;600;12,0;B;\r\n",
        "The stock\t\t\nName:\tmine\n\nname\tid\tTopPower\tshare\nZug \"A\", 1\theron\t1\u{A0}200\t.3\nB\t swift \t6E2\t12.00\n",
        "sep=|\rid|top-power|share|name\r# a remark\rheron|1,200|0.3|Zug \"A\", 1\r---|---\rswift|600|12|B\r",
    ];
    for table in tables {
        assert_eq!(read("t.csv", table), WANTED, "{table}");
    }
    let wide: Vec<u8> = tables[1].encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read("t.txt", wide), WANTED);
}

#[test]
fn workbooks_and_toml_give_the_same() {
    let notes = "<row><c t='inlineStr'><is><t>Notes</t></is></c></row>";
    assert_eq!(read("t.xlsx", xlsx(&[("Notes", notes), ("Stock", &xlsx_rows())])), WANTED);
    let twins = xlsx(&[("Old", &xlsx_rows().replace("swift", "other")), ("New", &xlsx_rows())]);
    assert_eq!(read_part("t.xlsx", "sheet \"new\"", &twins), WANTED);
    assert!(read("t.xlsx", &twins).contains("more than one sheet: `Old`, `New`"));

    let sheet = rows(
        |number| format!("<table:table-cell office:value-type='float' office:value='{number}'/>"),
        |text| format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"),
        |cells| {
            format!(
                "<table:table-row>{cells}<table:table-cell table:number-columns-repeated='16000'/></table:table-row>"
            )
        },
    );
    let rest = "<table:table-row table:number-rows-repeated='1048000'><table:table-cell/></table:table-row>";
    assert_eq!(read("t.ods", ods(&(sheet + rest))), WANTED);

    let toml = "[[engine]]\nid = 'heron'\ntop.power = 1_200\nshare = 0.3\nname = 'Zug \"A\", 1'\n\
        [[engine]]\nID = 'swift'\ntop-power = 0x258\nshare = 12.0\nname = 'B'\n";
    assert_eq!(read("t.toml", toml), WANTED);
}

#[test]
fn toml_has_lists_and_rows_within_rows() {
    let toml = "[[a]]\nn = 1\nlist = [1.125, 'x']\n[[a.part]]\nid = 'p'\n[[a.part]]\nid = 'q'\nlast = true\n[[a]]\nn = 2\n[[b]]\n";
    let source = "#for row in \"t.toml\" sheet \"a\"\n[row.list]\n#for part in row.part\n#if !part.last\nrow.n part.id\n#endif\n#endfor\n#endfor";
    assert_eq!(expanded(&with_table(source, "t.toml", toml)), "[1.125, x] / 1 p / []");
}

#[test]
fn a_cell_is_one_value_or_is_refused() {
    let value = |cell: &str| {
        let table = format!("id;v\na;\"{}\"\n", cell.replace('"', "\"\""));
        expanded(&with_table("#for row in \"t.csv\"\nx * row.v hp\n#endfor", "t.csv", table))
    };
    let read = [
        ("−5", "-5"),
        ("1.200,5", "1200.5"),
        ("1,200,000", "1200000"),
        ("0,125", "0.125"),
        ("1 200 hp", "1200"),
        ("TRUE", "1"),
        ("1950-01-02", "date(1950, 1, 2)"),
        ("A + 1", "(A + 1)"),
        ("bitmask(A, B)", "bitmask(A, B)"),
    ];
    read.iter().for_each(|(cell, wanted)| assert_eq!(value(cell), format!("x * {wanted} hp")));
    let refused = [
        "",
        "1.200",
        "1,200",
        "01/02/1950",
        "3-4",
        "(5)",
        "5-",
        "30%",
        "#DIV/0!",
        "1; y: 2",
        "1 }",
        "1 // a",
        "1 /* a",
        "1) + (2",
        "a, b",
        "\"a",
        "a b",
        "1\n#define hp",
        "a\\",
        "1\u{7}",
    ];
    refused
        .iter()
        .for_each(|cell| assert!(value(cell).starts_with("error[bad-cell]: cell B2 "), "{cell}: {}", value(cell)));
}

#[test]
fn a_decimal_comma_is_not_taken_for_a_list() {
    let list = |cell: &str| {
        expanded(&with_table("#for row in \"t.csv\"\n[row.v]\n#endfor", "t.csv", format!("id;v\na;\"{cell}\"")))
    };
    assert_eq!(["4, 8", "4,8;", "0,5; 2"].map(list), ["[4, 8]", "[4.8]", "[0.5, 2]"]);
    assert!(list("4,8").contains("cell B2 may be one number or a list of two"));
}

#[test]
fn a_huge_table_is_refused_by_its_limit() {
    let repeated = |rows: u32, columns: u32, inside: &str| {
        let cell = format!(
            "<table:table-cell table:number-columns-repeated='{columns}' office:value-type='string'>{inside}</table:table-cell>"
        );
        ods(&format!("<table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-row>"))
    };
    // Only the stated size of a part is changed, which is as far as the reader may get.
    let mut bomb = zipped(&[("a", "b")]);
    let entry = memchr::memmem::find(&bomb, b"PK\x01\x02").unwrap();
    bomb[entry + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    let cases = [
        ("t.csv", "1\n".repeat(100_002).into_bytes(), "100000 rows"),
        ("t.csv", "1,".repeat(1001).into_bytes(), "1000 columns"),
        ("t.toml", vec![b' '; 17 << 20], "16 MiB"),
        ("t.xlsx", bomb, "64 MiB when it is unpacked"),
        ("t.xlsx", xlsx(&[("S", "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>")]), "1000 columns"),
        ("t.ods", repeated(1_000_000, 90, "a"), "4000000 cells"),
        ("t.ods", repeated(1000, 100, "<text:s text:c='30000'/>"), "16 MiB of text"),
    ];
    for (name, table, limit) in cases {
        let said = read(name, table);
        assert!(said.starts_with(&format!("error[limit]: this table is beyond the limit of {limit}\n")), "{said}");
    }
}

#[test]
fn a_fault_in_a_workbook_shows_its_row() {
    insta::assert_snapshot!(read("t.xlsx", xlsx(&[("S", &xlsx_rows().replace("swift", "two words"))])));
}

#[test]
fn a_table_is_an_input_like_any_other() {
    let folder = project("#for row in \"t.csv\"\nparam[row.n] = 1;\n#endfor", "n\n1\n");
    folder.run("nmlc --quiet -M --MF a.dep --grf a.grf a.nml");
    assert_eq!(folder.text("a.dep"), "a.grf: t.csv\n");
    assert_eq!((folder.run("build a.nml -o t.csv").0, folder.text("t.csv")), (2, "n\n1\n".to_owned()));
}
