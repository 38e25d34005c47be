//! Which sprites a picture has, and where: what the library tells the preview about it.

use super::project;
use grfc::driver::{self, Input, Options};
use grfc::grf::Zoom;
use grfc::grf::read::Grf;
use grfc::inspect::render::{Origin, Picture, Placed, Renderer, View, choose};
use grfc::inspect::run::{Choices, Staging};
use grfc::source::Disk;

/// Compiles `others.nml` in memory, and starts a game with it.
fn with_renderer(work: impl FnOnce(&Renderer)) {
    let (folder, mut options) = (project("tricky"), Options::default());
    options.lower.marks = true;
    let mut compilation = driver::compile(
        &Disk { root: folder.path("") },
        Input::Path("others.nml".into()),
        &options,
        &Default::default(),
    );
    assert!(!compilation.has_errors(), "{}", folder.run("check others.nml").1);
    let mut bytes = Vec::new();
    compilation.encode(&options).unwrap().write_to(&mut bytes).unwrap();
    let (grf, files) = (Grf::read(&bytes).unwrap(), [compilation.runnable("others.nml".to_owned())]);
    let game = Choices::new(&files, 0).start(&files).unwrap();
    work(&Renderer::new(&game, &[&grf], None).unwrap());
}

/// `line` is an item, and then options as `name=value`.
fn picture(renderer: &Renderer, line: &str, mut view: View) -> Picture {
    let mut words = line.split(' ');
    let mut staging = Staging::new(renderer.game, renderer.game.item_named(words.next().unwrap()).unwrap());
    for (option, value) in words.map(|word| word.split_once('=').unwrap()) {
        match option {
            "view" => view.pose = Some(renderer.pose_named(staging.item, Some(value)).unwrap()),
            "cargo" => staging.choose_cargo(value).unwrap(),
            "with" => staging.attach(value).unwrap(),
            "loading" => staging.stand_at_station(true),
            _ => choose(&mut view, option, value).unwrap(),
        }
    }
    renderer.picture(&staging, &view).unwrap()
}

#[test]
fn each_kind_of_item_has_its_sprites_in_their_places() {
    let lines = [
        "boat view=se",
        "boat view=n",
        "chopper frame=2",
        "chopper view=purchase",
        "wagon view=e",
        "wagon view=e loading=",
        "wagon view=e with=tank_engine with=wagon",
        "bus_stop view=y",
        "bus_stop view=sw slope=w",
        "airfield",
        "coal_yard size=1x1",
        "coal_yard size=1x1 cargo=COAL load=5",
        "coal_yard size=1x1 cargo=COAL load=20",
        "coal_yard size=1x1 cargo=COAL slope=ne",
        "pit view=3",
        "hotel",
    ];
    with_renderer(|renderer| {
        let file = renderer.game.file(renderer.game.main);
        let described = |line| {
            let picture = picture(renderer, line, View::default());
            let own = |sprite: &Placed| {
                let Origin::NewGrf(_, record) = sprite.origin else { return None };
                let (index, set) = (0..=record).find_map(|back| Some((back, file.block_name(record - back)?)))?;
                let [x, y] = [0, 1].map(|axis| sprite.anchor[axis] - picture.origin[axis]);
                Some(format!("  {set}({index}) at {x}, {y}\n"))
            };
            let notes = picture.notes.iter().map(|note| format!("  {note}\n"));
            let lines: String = picture.sprites.iter().filter_map(own).chain(notes).collect();
            format!("{line}: {} tiles\n{lines}", picture.tiles.len())
        };
        insta::assert_snapshot!(lines.map(described).concat());
    });
}

#[test]
fn a_sprite_tells_what_chose_it_and_can_be_nudged() {
    with_renderer(|renderer| {
        let view = View { is_traced: true, is_bare: true, ..View::default() };
        let traced = picture(renderer, "airfield", view.clone());
        let [sprite @ Placed { origin: Origin::NewGrf(grf, record), .. }] = &traced.sprites[..] else { panic!() };
        assert!(renderer.way(&traced, sprite).to_string().contains("default: mast;"));
        assert_eq!(renderer.variables(&traced)["relative_x"], Some(1));

        let nudged =
            picture(renderer, "airfield", View { nudges: vec![((*grf, *record, Zoom::Normal), [3, -1])], ..view });
        let offset = |sprite: &Placed| [0, 1].map(|axis| sprite.corner[axis] - sprite.anchor[axis]);
        assert_eq!([offset(sprite), offset(&nudged.sprites[0])], [[0, 0], [3, -1]]);
    });
}
