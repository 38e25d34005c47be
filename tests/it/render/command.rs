//! `grfc render`.

use super::{drawn, project, read_picture, repository, visible};
use crate::folder::Folder;
use grfc::inspect::render::{Picture, Stored};
use md5::{Digest, Md5};

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    assert!(folder.text(name).contains(old), "{name} lacks {old}");
    folder.write(name, folder.text(name).replace(old, new));
}

fn pixels(picture: &Picture) -> Vec<([i32; 2], [u8; 4])> {
    visible(picture).into_iter().map(|place| (place, picture.at(place))).collect()
}

/// Each command line with what it printed, its status unless that is 0, and the files that it wrote.
fn transcript(folder: &Folder, lines: &[&str]) -> String {
    let run = |line: &&str| {
        let (status, said) = folder.run(&format!("render --base none -o out {line}"));
        let files = if folder.path("out").exists() { folder.list("out").join(" ") } else { format!("[{status}]") };
        _ = std::fs::remove_dir_all(folder.path("out"));
        format!("$ grfc render {line}\n{said}{files}\n\n")
    };
    lines.iter().map(run).collect()
}

#[test]
fn items_and_views_are_chosen_by_name() {
    let lines = [
        "",
        "--item Stop --item yard",
        "--item unit --view n,curve",
        "--consist twins,unit --view usual",
        "--view x,1",
        "--purchase",
        "--cargo COAL",
        "--set animation_frame=2",
        "--item unit --view x",
        "--item unti",
        "--item hut --cargo COAL",
        "--set no_such=1",
        "--zoom 3x",
        "--colours red,purpel",
        "--slope nesw",
        "--stage 4",
        "--size 0x3",
    ];
    insta::assert_snapshot!(transcript(&project("tricky"), &lines));
}

#[test]
fn a_source_and_its_grf_give_the_same_picture_cropped_or_not() {
    let folder = project("train");
    folder.run("build train.nml -O -c -o cropped.grf");
    let said = folder.run("render cropped.grf --base none --item 117 --view n").1;
    assert!(said.starts_with("wrote pictures/train_117_") && said.ends_with("coach-n.png\n"), "{said}");
    let options = "--consist train:116,2*train:117 --view curve";
    assert_eq!(
        drawn(&folder, &format!("train.nml {options}")).rgba,
        drawn(&folder, &format!("cropped.grf {options}")).rgba
    );
}

#[test]
fn an_offset_moves_its_sprite_by_as_much_at_each_zoom_level() {
    let folder = project("object");
    let at_each = || ["1x", "2x", "4x"].map(|zoom| pixels(&drawn(&folder, &format!("--bare --zoom {zoom}"))));
    let before = at_each();
    edit(&folder, "object.nml", "-31, -32]", "-28, -33]");
    for ((before, after), scale) in before.into_iter().zip(at_each()).zip([1, 2, 4]) {
        let moved: Vec<_> = before.into_iter().map(|([x, y], colour)| ([x + 3 * scale, y - scale], colour)).collect();
        assert!(moved.len() as i32 > 900 * scale * scale && moved == after, "at {scale}x");
    }
}

#[test]
fn an_option_gives_what_its_variable_would() {
    let cases = [
        ("house", "--stage 1", "--set construction_state=1"),
        ("house", "--snow", "--set terrain_type=TILETYPE_SNOW"),
        ("road-vehicle", "--cargo COAL", "--set cargo_count=18"),
        ("road-vehicle", "--load 50", "--set cargo_count=9"),
        ("tricky", "--item yard --view 0 --frame 5", "--item yard --view 0 --set animation_frame=5"),
    ];
    for (name, option, variable) in cases {
        let folder = project(name);
        let usual = if name == "tricky" { "--item yard --view 0" } else { "" };
        let [usual, option, variable] =
            [usual, option, variable].map(|it| pixels(&drawn(&folder, &format!("--bare {it}"))));
        assert!(option == variable && option != usual, "{name}");
    }
}

#[test]
fn an_industry_takes_the_variables_of_its_tiles_and_its_own() {
    let folder = project("industry");
    let switch = "switch (FEAT_INDUSTRYTILES, PARENT, by_level, production_level) { 32: yard_layout; hall_layout; }\n\
                  switch (FEAT_INDUSTRYTILES, SELF, by_frame, animation_frame) { 7: yard_layout; by_level; }\n\
                  // An industry is made";
    edit(&folder, "industry.nml", "// An industry is made", switch);
    edit(&folder, "industry.nml", "default: hall_layout", "default: by_frame");
    let [usual, by_level, by_frame] =
        ["", "--set production_level=32", "--set animation_frame=7"].map(|it| drawn(&folder, it).rgba);
    assert!(by_level == by_frame && by_level != usual);
}

/// Features and options that the scenes of the real game do not have.
#[test]
fn other_pictures_stay_as_they_are() {
    let cases = [
        ("rail-type", "--view curve"),
        ("rail-type", "--view y --terrain desert --climate tropic"),
        ("road-vehicle", "--view w --setting traffic_side=0"),
        ("road-vehicle", "--view curve --setting traffic_side=0"),
        ("road-vehicle", "--purchase"),
        ("station", "--purchase"),
        ("industry", "--view 2 --slope ne"),
        ("tricky", "--item twins --purchase"),
        ("tricky", "--item hut --view 0 --slope steep_s --depth 8"),
        ("tricky", "--item yard --view 1 --zoom 2x --terrain water"),
        ("tricky", "--item yard --view 1 --zoom 1/2"),
        ("tricky", "--item yard --view 1 --zoom 1/8"),
    ];
    let line = |(name, options): (&str, &str)| {
        let Picture { width, height, origin, rgba, .. } = drawn(&project(name), options);
        format!("{name} {options}: {width} by {height} from {origin:?}, {:02x?}\n", &Md5::digest(rgba)[..4])
    };
    insta::assert_snapshot!(cases.map(line).concat());
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let folder = project("object");
    edit(&folder, "object.nml", "sprite: tower_sprite;", "sprite: 1421;");
    edit(&folder, "object.nml", "TILETYPE_SNOW: tower_layout(GROUNDSPRITE_SNOW);", "TILETYPE_SNOW: return 1;");
    let names = transcript(&project("town-names"), &[""]);
    insta::assert_snapshot!(transcript(&folder, &["", "--snow"]) + &names);
}

#[test]
fn a_picture_beyond_the_limits_is_refused() {
    let folder = project("industry");
    edit(&folder, "industry.nml", "[68, 2, 64, 64, -31, -32]", "[68, 2, 64, 64, -30000, -30000]");
    let (station, children) = (project("station"), "childsprite { sprite: DEFAULT(0); }".repeat(3));
    edit(&station, "station.nml", "RAIL_X; }", &format!("RAIL_X; }} {children}"));
    insta::assert_snapshot!(transcript(&folder, &[""]) + &transcript(&station, &["--size 64x64"]));
}

#[test]
fn it_replaces_its_own_pictures_and_no_others() {
    let folder = project("house");
    let sheet = folder.read("cottage.png");
    for _ in 0..2 {
        assert_eq!(folder.run("render --base none"), (0, "wrote pictures/cottage.png\n".to_owned()));
    }
    assert!(folder.run("render --base none -o .").1.contains("is an input, and will not be overwritten"));
    folder.write("pictures/cottage.png", &sheet);
    assert!(folder.run("render --base none").1.contains("was not made by grfc, so it is kept"));
    assert!(folder.read("cottage.png") == sheet && folder.read("pictures/cottage.png") == sheet);
}

#[test]
fn each_target_gets_a_folder() {
    let folder = project("house");
    folder.write("grfc.toml", "[target.one]\nsource = \"house.nml\"\n[target.two]\nsource = \"house.nml\"\n");
    assert_eq!(folder.run("render --base none").1, "wrote pictures/one/cottage.png\nwrote pictures/two/cottage.png\n");
}

/// `INSTA_UPDATE=always` draws them anew.
#[test]
fn the_pictures_in_the_docs_are_what_their_commands_give() {
    let (page, folder) = (std::fs::read_to_string(repository("docs/render.md")).unwrap(), Folder::new());
    for line in
        page.lines().filter_map(|line| line.strip_prefix("grfc render samples/")?.strip_suffix(" -o docs/pictures"))
    {
        let (sample, options) = line.split_once(' ').unwrap();
        let mut command = folder.command(&format!("render -o . {options}"));
        assert!(command.arg(repository("samples").join(sample)).output().unwrap().status.success(), "{line}");
    }
    assert!(!folder.list("").is_empty());
    for name in folder.list("") {
        let path = repository("docs/pictures").join(&name);
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(&path, folder.read(&name)).unwrap();
        }
        let stored = Stored::read(&std::fs::read(path).unwrap()).unwrap();
        assert!(stored.compare(&read_picture(&folder.read(&name))).unwrap().is_none(), "{name} is out of date");
    }
}
