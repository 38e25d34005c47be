//! `grfc preview`: what the page holds.

use super::{edit, repository, succeed, train};
use base64::prelude::{BASE64_STANDARD, Engine};
use grfc::image::Image;
use serde_json::{Value, json};
use std::io::Read;

/// The text of the first element of a class.
fn held<'a>(page: &'a str, class: &str) -> &'a str {
    page.split_once(&format!("class={class}>")).unwrap().1.split_once("</script>").unwrap().0
}

fn data(page: &str) -> Value {
    serde_json::from_str(held(page, "data")).unwrap()
}

#[test]
fn a_source_and_its_grf_give_one_page_with_the_pixels_of_the_sheet() {
    let folder = train();
    assert_eq!(succeed(&folder, "preview"), "wrote train.html\n");
    succeed(&folder, "build");
    succeed(&folder, "preview train.grf -o other.html");
    let page = folder.text("train.html");
    assert!(page == folder.text("other.html"));

    let data = data(&page);
    assert_eq!([&data["name"], &data["items"][1]["name"]], ["Sample train", "Branch Line Coach"]);
    assert_eq!((&data["isWindows"], data["sprites"].as_array().unwrap().len()), (&json!(false), 16));
    assert_eq!(data["pictures"][0], json!([0, 0, -15, -14]));
    let (deflated, mut pixels) = (BASE64_STANDARD.decode(held(&page, "batch")).unwrap(), Vec::new());
    flate2::read::ZlibDecoder::new(&deflated[..]).read_to_end(&mut pixels).unwrap();
    let sheet = Image::decode(&repository("samples/train/train.png")).unwrap();
    let rows = sheet.pixels.chunks(sheet.stride()).skip(2).take(26).map(|row| &row[2..34]);
    assert_eq!(pixels[..32 * 26], rows.collect::<Vec<_>>().concat());
    let visible = pixels[..32 * 26].iter().filter(|&&index| index != 0).count();
    assert_eq!(data["bitmaps"][0], json!([0, 0, 32, 26, 4, visible]));
}

#[test]
fn text_from_the_file_stays_text() {
    let (folder, markup) = (train(), "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>");
    succeed(&folder, "preview -o plain.html");
    for text in ["Sample train", "Heron (Diesel)", "A diesel engine"] {
        edit(&folder, "lang/english.lng", text, markup);
    }
    succeed(&folder, "preview");
    let page = folder.text("train.html");
    assert_eq!(page.matches('<').count(), folder.text("plain.html").matches('<').count());
    assert_eq!(data(&page)["name"], markup);
    assert!(!page.contains("innerHTML"));
}

#[test]
fn a_damaged_file_gives_no_page_and_an_input_is_kept() {
    let folder = train();
    succeed(&folder, "build");
    assert_eq!(folder.run("preview train.grf -o train.grf").0, 2);
    assert_eq!(folder.run("preview -o train.png").0, 2);
    let (status, said) = folder.write("cut.grf", &folder.read("train.grf")[..900]).run("preview cut.grf");
    assert!(status == 1 && said.contains("cannot read cut.grf: at byte"), "{said}");
    assert!(!folder.path("cut.html").exists());
}
