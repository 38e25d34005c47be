//! Finding a base set, and drawing with it. The one here has a single colour for each file.

use super::{drawn, project, read_picture, sheet};
use crate::folder::Folder;
use grfc::image::{Layout, Palette};

/// Each file's key, the palette index of its sprites, and how many it has.
const FILES: [(&str, u8, u32); 5] =
    [("base", 30, 4793), ("logos", 31, 1), ("arctic", 40, 400), ("tropical", 41, 400), ("toyland", 42, 400)];
const EXTRA: u8 = 60;

/// The colour of the land under the water tower, where that leaves it free.
fn land(folder: &Folder, options: &str) -> [u8; 4] {
    drawn(folder, options).at([-30, 1])
}

fn colour(index: u8) -> [u8; 4] {
    let [red, green, blue] = Palette::Dos.colours()[usize::from(index)];
    [red, green, blue, 255]
}

/// The object sample, with a base set in the folder `set`. Its extra file replaces the snow.
fn with_base_set() -> Folder {
    let (folder, mut description) =
        (project("object"), "\u{feff}[metadata]\r\nname = Test\r\npalette = DOS\r\n[files]\r\n".to_owned());
    std::fs::create_dir(folder.path("set")).unwrap();
    let build = |key: &str, index: u8, before: &str, count: u32| {
        folder.write(&format!("{key}.png"), sheet(Layout::Indexed, |_, _| vec![index]));
        let sprites = format!("-1 {key}.png 8bpp 0 0 4 4 -31 0 normal\n").repeat(count as usize);
        folder.write(
            "set.nfo",
            format!(
                "// Automatically generated\n// (Info version 32)\n// Format: spritenum imagefile\n{before}{sprites}"
            ),
        );
        let (status, said) = folder.run(&format!("build set.nfo --allow all -o set/{key}.grf"));
        assert_eq!(status, 0, "{said}");
        format!("{key} = {}.GRF\r\n", key.to_uppercase())
    };
    description.extend(FILES.map(|(key, index, count)| build(key, index, "", count)));
    let actions = ["14 \"CINFO\" \"BPALS\" 01 00 \"D\" 00 00", "08 08 FF \"TST\" \"Extra\" 00 00", "0A 01 01 \\w4550"];
    description +=
        &build("extra", EXTRA, &format!("0 * 4 \\d4\n{}", actions.map(|it| format!("-1 * 0 {it}\n")).concat()), 1);
    folder.write("set/test.obg", description);
    folder
}

#[test]
fn a_base_set_gives_the_land_of_each_climate_from_a_folder_or_a_tar() {
    let folder = with_base_set();
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_dir_all("test-1.0", folder.path("set")).unwrap();
    folder.write("packed/test.tar", archive.into_inner().unwrap());
    for path in ["set", "set/test.obg", "packed", "packed/test.tar"] {
        assert_eq!(land(&folder, &format!("--base {path}")), colour(30), "{path}");
    }
    for (climate, index) in [("arctic", 40), ("tropic", 41), ("toyland", 42)] {
        assert_eq!(land(&folder, &format!("--base set --climate {climate}")), colour(index), "{climate}");
    }
    assert_eq!(land(&folder, "--base set --snow"), colour(EXTRA));
    assert_eq!(land(&folder, "--base set --bare"), [0; 4]);

    let found = |variables: &[(&str, &std::path::Path)]| {
        let mut command = folder.command("render -o found");
        assert!(command.env_remove("GRFC_BASE").envs(variables.iter().copied()).output().unwrap().status.success());
        read_picture(&folder.read("found/water_tower-0.png")).at([-30, 1])
    };
    assert_eq!(found(&[("GRFC_BASE", &folder.path("set"))]), colour(30));
    // Only on Linux can a test move the player's folders. The settings there put this set before any that is installed.
    if cfg!(target_os = "linux") {
        folder.write("home/openttd/content_download/baseset/test.tar", folder.read("packed/test.tar"));
        folder.write("home/openttd/openttd.cfg", "[graphicsset]\nname = Test\n");
        let home = folder.path("home");
        assert_eq!(found(&["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, &*home))), colour(30));
    }

    let said = |path: &str| folder.run(&format!("render --base {path}")).1;
    assert!(said("lang").starts_with("error: lang has no base set of graphics"));
    folder.write("set/logos.grf", &folder.read("set/logos.grf")[..20]);
    assert!(said("set").starts_with("error: a file of the base set Test is damaged at byte"), "{}", said("set"));
    std::fs::remove_file(folder.path("set/extra.grf")).unwrap();
    assert_eq!(said("set"), "error: set/test.obg needs EXTRA.GRF, which is not there\n");
}

#[test]
fn a_newgrf_replaces_the_games_sprites() {
    let folder = project("object");
    folder.write("grass.png", sheet(Layout::Indexed, |_, _| vec![70]));
    folder.write(
        "object.nml",
        folder.text("object.nml") + "replace (3980, \"grass.png\") { [0, 0, 1, 1, 0, 0] [0, 0, 4, 4, -31, 0] }\n",
    );
    assert_eq!(land(&folder, "--bare"), colour(70));
}
