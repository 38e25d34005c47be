//! Our pictures against OpenTTD 15's: from the pixels that it gave once, and on request from the game itself.
//!
//! `OPENTTD=path/to/openttd xvfb-run cargo test render::real_game -- --ignored --nocapture` has the game build the
//! scenes of `scenes.toml`, and compares the NewGRFs' own pixels. It leaves the screenshots, and both
//! pictures of each scene, in `target/tmp`. With `RECORD=1` it stores the game's pixels.
//! `SCENES=FILE.toml` takes other scenes, whose `files` are .grf files.

use super::screenshot::{Screenshot, with_station_choice};
use super::{project, read_picture, repository, visible};
use grfc::game::ItemId;
use grfc::grf::actions::Raw;
use grfc::grf::read::Grf;
use grfc::inspect::render::{Axis, Direction, Picture, Pose, Renderer, Stored, View, choose, png};
use grfc::inspect::run::{Choices, File, Staging};
use grfc::spec::Feature;
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A vehicle stops within this many steps of where a picture has it at first.
const STEPS: u8 = 24;
/// After more than this many, a road vehicle would have left its curve.
const STEPS_IN_BEND: u8 = 8;

#[derive(Deserialize)]
struct Scenes {
    game: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    /// Samples, or paths of .grf files.
    files: Vec<String>,
    scene: Vec<Scene>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Scene {
    name: String,
    item: Option<String>,
    consist: Vec<String>,
    cargo: Option<String>,
    view: Option<String>,
    /// As `grfc render` takes them.
    options: BTreeMap<String, String>,
    /// Variables that the game leaves to chance, each with the number of its values.
    chance: BTreeMap<String, u32>,
}

/// A scene in a game.
struct Stage<'a> {
    renderer: &'a Renderer<'a>,
    scene: &'a Scene,
    item: ItemId,
    staging: Staging<'a>,
    view: View,
}

fn cases(path: &Path) -> Vec<Case> {
    toml::from_str::<Scenes>(&std::fs::read_to_string(path).unwrap()).unwrap().game
}

fn built(name: &str) -> Vec<u8> {
    if name.ends_with(".grf") {
        return std::fs::read(name).unwrap();
    }
    let folder = project(name);
    assert_eq!(folder.run("build -o built.grf").0, 0, "{}", folder.run("check").1);
    folder.read("built.grf")
}

/// Loads a case's game in the model, and gives its files with their parameters, and its scenes.
fn with_stages(case: &Case, work: impl FnOnce(Vec<(Vec<u8>, Vec<u32>)>, Vec<Stage>)) {
    let bytes: Vec<Vec<u8>> = case.files.iter().map(|name| built(name)).collect();
    let grfs: Vec<Grf> = bytes.iter().map(|bytes| Grf::read(bytes).unwrap()).collect();
    let files: Vec<File> = grfs.iter().map(|grf| File::new(String::new(), Raw::of_file(grf), None)).collect();
    let mut choices = Choices::new(&files, 0);
    choices.start_in(2000).unwrap();
    let game = choices.start(&files).unwrap();
    let renderer = Renderer::new(&game, &Vec::from_iter(&grfs), None).unwrap();
    let stages = case.scene.iter().map(|scene| Stage::new(&renderer, scene));
    work(bytes.iter().cloned().zip(choices.parameters.clone()).collect(), stages.collect());
}

impl<'a> Stage<'a> {
    fn new(renderer: &'a Renderer<'a>, scene: &'a Scene) -> Stage<'a> {
        let item = renderer.game.item_named(scene.item.as_ref().unwrap_or_else(|| &scene.consist[0])).unwrap();
        let pose = renderer.pose_named(item, scene.view.as_deref()).unwrap();
        let mut view = View { pose: Some(pose), load: Some(0), ..View::default() };
        choose(&mut view, "colours", "red,cream").unwrap();
        scene.options.iter().for_each(|(option, value)| choose(&mut view, option, value).unwrap());
        let mut staging = Staging::new(renderer.game, item);
        scene.consist.iter().for_each(|unit| staging.attach(unit).unwrap());
        scene.cargo.iter().for_each(|cargo| staging.choose_cargo(cargo).unwrap());
        Stage { renderer, scene, item, staging, view }
    }

    fn feature(&self) -> Feature {
        self.renderer.game.world.item(self.item).feature
    }

    /// The NewGRFs' sprites alone, with these variables.
    fn picture(&self, view: &View, set: &[(&str, u32)]) -> Picture {
        let mut staging = self.staging.clone();
        set.iter().for_each(|(name, value)| staging.set_drawn(name, &value.to_string()).unwrap());
        self.renderer.picture(&staging, &View { is_bare: true, ..view.clone() }).unwrap()
    }

    /// The game decides where a vehicle stops, the colour of a building, and the layout of an industry.
    fn views(&self) -> Vec<View> {
        let coloured =
            |pose| (0..16).map(move |it| View { pose: Some(pose), colours: Some([it; 2]), ..self.view.clone() });
        let moved = |frame| View { frame: Some(frame), ..self.view.clone() };
        match self.feature() {
            Feature::Houses | Feature::Industries => {
                self.renderer.poses(self.item).into_iter().flat_map(coloured).collect()
            }
            Feature::Objects | Feature::Stations => vec![self.view.clone()],
            Feature::RoadVehicles if self.view.pose == Some(Pose::Curve) => (0..STEPS_IN_BEND).map(moved).collect(),
            _ => (0..STEPS).map(moved).collect(),
        }
    }

    /// The call that makes the script build it. `stations` are the ids of all that it is to build.
    fn order(&self, stations: &[u16]) -> String {
        let (game, slope) = (self.renderer.game, self.view.slope);
        let item = game.world.item(self.item);
        let (grfid, id) = (item.grf.map_or(0, |grf| game.world.grfs[grf].id.swap_bytes()), item.id);
        match (self.feature(), self.view.pose.unwrap()) {
            (Feature::Houses, _) => "houses()".to_owned(),
            (Feature::Industries, _) => format!("industry({grfid}, {id})"),
            (Feature::Objects, view) => format!("object({grfid}, {id}, {view}, {slope})"),
            (Feature::Stations, pose) => {
                let [count, length] = self.view.size.unwrap_or([2, 3]);
                let place = stations.iter().position(|&other| other == id).unwrap();
                format!("station({place}, {}, {count}, {length}, {slope})", pose == Pose::Along(Axis::X))
            }
            (feature, pose) => {
                let number = |name: &String| match game.item_named(name).unwrap() {
                    ItemId::Vehicle(vehicle) => vehicle.index(),
                    _ => panic!("{name} is no vehicle"),
                };
                let is_meant = |id: &u8| Some(&game.cargo_label(*id)) == self.scene.cargo.as_ref();
                let cargo = game.world.cargos.ids().find(is_meant).map_or(-1, i32::from);
                let (steps, goal) = line(pose, feature == Feature::Trains);
                format!(
                    "vehicle({:?}, {cargo}, {steps:?}, {goal})",
                    Vec::from_iter(self.scene.consist.iter().map(number))
                )
            }
        }
    }
}

/// The steps from tile to tile of a line for a pose, and the tile on which a vehicle is to stop.
fn line(pose: Pose, is_train: bool) -> (Vec<[i32; 2]>, usize) {
    let step = |direction: Direction| [[-1, 0], [0, 1], [1, 0], [0, -1]][direction as usize / 2];
    let Pose::Heading(heading) = pose else {
        let bend = if is_train { vec![Direction::SW, Direction::NW] } else { vec![] };
        let headings = [vec![Direction::NW; 7], bend, vec![Direction::SW; 5]].concat();
        return (headings.iter().copied().map(step).collect(), headings.len() - 4);
    };
    let turned = |by: usize| Direction::ALL[(heading as usize + by) % 8];
    let pair = if heading as usize % 2 == 1 { [heading; 2] } else { [turned(1), turned(7)] };
    (pair.repeat(8).into_iter().map(step).collect(), 11)
}

fn recorded(scene: &Scene) -> PathBuf {
    repository(&format!("tests/it/render/recorded/{}.png", scene.name))
}

/// The places of the pixels that owe nothing to what lies behind the NewGRF's sprites.
fn solid(picture: &Picture) -> Vec<[i32; 2]> {
    visible(picture).into_iter().filter(|&place| picture.at(place)[3] == 255).collect()
}

/// A picture of the same size with these colours at its solid places, and nothing elsewhere.
fn repainted(picture: &Picture, colour: impl Fn([i32; 2]) -> [u8; 4]) -> Picture {
    let mut rgba = vec![0; picture.rgba.len()];
    for place in solid(picture) {
        let [x, y] = [0, 1].map(|axis| (place[axis] + picture.origin[axis]) as usize);
        rgba.as_chunks_mut().0[y * picture.width as usize + x] = colour(place);
    }
    Picture { rgba, ..picture.clone() }
}

#[test]
fn our_pictures_have_the_pixels_that_the_real_game_gave() {
    for case in cases(&repository("tests/it/render/scenes.toml")) {
        with_stages(&case, |_, stages| {
            for stage in stages {
                let file = std::fs::read(recorded(stage.scene)).unwrap();
                let (game, count) = (read_picture(&file), solid(&read_picture(&file)).len());
                let is_equal = |view: &View| {
                    let ours = stage.picture(view, &[]);
                    ours.origin == game.origin
                        && Stored::read(&file).unwrap().compare(&repainted(&ours, |at| ours.at(at))).unwrap().is_none()
                };
                assert!(count > 100 && stage.views().iter().any(is_equal), "{} differs", stage.scene.name);
            }
        });
    }
}

/// The tile at which a picture fits best, after the number of pixels that differ there.
fn find(picture: &Picture, screenshot: &Screenshot) -> (usize, [i32; 2]) {
    let all: Vec<_> = solid(picture).into_iter().map(|place| (place, picture.at(place))).collect();
    let probes: Vec<_> = all.iter().copied().step_by(all.len() / 40 + 1).collect();
    let misses =
        |pixels: &[_], corner| pixels.iter().filter(|&&(place, own)| screenshot.at(corner, place) != own).count();
    let mut corners: Vec<_> = screenshot.corners().map(|corner| (misses(&probes, corner), corner)).collect();
    corners.select_nth_unstable(8).0.iter().map(|&(_, corner)| (misses(&all, corner), corner)).min().unwrap()
}

/// Compares one scene, says how it went, and gives the number of pixels that differ.
fn compare(stage: &Stage, screenshot: &Screenshot) -> usize {
    let fit = |view: View| {
        let picture = stage.picture(&view, &[]);
        let (wrong, corner) = find(&picture, screenshot);
        (wrong * 10_000 / solid(&picture).len().max(1), corner, view)
    };
    let (_, corner, view) = stage.views().into_par_iter().map(fit).min_by_key(|fit| fit.0).unwrap();
    let wrong = |picture: &Picture| {
        Vec::from_iter(solid(picture).into_iter().filter(|&place| picture.at(place) != screenshot.at(corner, place)))
    };
    // Each tile and each vehicle has its own random bits, while ours share theirs.
    let mut sets = vec![Vec::new()];
    for (name, &count) in &stage.scene.chance {
        sets = sets
            .iter()
            .flat_map(|set| (0..count).map(|value| [&set[..], &[(name.as_str(), value)]].concat()))
            .collect();
    }
    let tried: Vec<Picture> = sets.par_iter().map(|set| stage.picture(&view, set)).collect();
    let (set, ours) = sets.iter().zip(&tried).min_by_key(|tried| wrong(tried.1).len()).unwrap();
    let name = &stage.scene.name;
    let is_by_chance = |place: &[i32; 2]| tried.iter().any(|other| other.at(*place) == screenshot.at(corner, *place));
    let (by_chance, others): (Vec<_>, Vec<_>) = wrong(ours).into_iter().partition(is_by_chance);
    let (count, pose, colours) = (solid(ours).len(), view.pose.unwrap(), view.colours.unwrap());
    let chosen = format!("view {pose}, frame {:?}, colours {colours:?}, {set:?}, at {corner:?}", view.frame);
    println!("{name}: {} of {count} pixels differ, and {} by chance ({chosen})", others.len(), by_chance.len());
    let (game, folder) =
        (repainted(ours, |place| screenshot.at(corner, place)), Path::new(env!("CARGO_TARGET_TMPDIR")));
    std::fs::write(folder.join(format!("{name}-ours.png")), png(ours)).unwrap();
    std::fs::write(folder.join(format!("{name}-game.png")), png(&game)).unwrap();
    // Pixels that differ from ours may be the base set's, and those are not ours to store.
    if std::env::var_os("RECORD").is_some() && std::env::var_os("SCENES").is_none() && others.is_empty() {
        std::fs::write(recorded(stage.scene), png(&game)).unwrap();
    }
    others.len()
}

#[test]
#[ignore = "needs OpenTTD 15 and a display"]
fn the_real_game_still_draws_them_so() {
    let path = std::env::var_os("SCENES").map_or(repository("tests/it/render/scenes.toml"), PathBuf::from);
    let mut wrong = 0;
    for case in cases(&path) {
        println!("{}", case.name);
        with_stages(&case, |mut files, stages| {
            let stations = stages.iter().filter(|stage| stage.feature() == Feature::Stations);
            let stations: Vec<_> = stations.map(|stage| stage.renderer.game.world.item(stage.item)).collect();
            let ids: Vec<u16> = stations.iter().map(|station| station.id).collect();
            if let Some(grf) = stations.first().and_then(|station| station.grf) {
                files[grf.index()].0 = with_station_choice(&files[grf.index()].0, &ids);
            }
            let screenshot =
                Screenshot::take(&case.name, &files, &Vec::from_iter(stages.iter().map(|it| it.order(&ids))));
            wrong += stages.iter().map(|stage| compare(stage, &screenshot)).sum::<usize>();
        });
    }
    assert_eq!(wrong, 0);
}
