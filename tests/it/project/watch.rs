//! `--watch`, run as a program.

use super::{edit, repository, train};
use crate::folder::Folder;
use grfc::driver::{self, Input, Options, Progress};
use grfc::grf::SheetMemory;
use grfc::image::{Format, Image, Layout, Palette};
use grfc::source::{Disk, FileSystem, Stamp};
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Starts a command, and gives a way to wait for all that its next round says.
fn watch(folder: &Folder, line: &str) -> (Running, impl Fn() -> String + use<>) {
    let mut grfc = Running(folder.command(line).stderr(Stdio::piped()).spawn().unwrap());
    let (stderr, (sender, lines)) = (BufReader::new(grfc.0.stderr.take().unwrap()), channel());
    std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let round = move || {
        // The limit only turns a hang into a failure.
        let line = || lines.recv_timeout(Duration::from_secs(120)).unwrap();
        std::iter::repeat_with(line).take_while(|line| !line.starts_with("waiting")).collect()
    };
    (grfc, round)
}

#[test]
fn a_check_of_a_source_is_repeated_when_it_or_its_settings_change() {
    let folder = train();
    let (_grfc, check) = watch(&folder, "check train.nml --watch");
    assert_eq!(check(), "");
    edit(&folder, "train.nml", "0..19:", "190..0:");
    assert!(check().contains("reversed-range"));
    edit(&folder, "grfc.toml", "source", "lint.all = 'allow'\nsource");
    assert_eq!(check(), "");
}

#[test]
fn each_kind_of_change_starts_a_build() {
    let folder = train();
    let (_grfc, build) = watch(&folder, "build --watch");
    let mut before = Vec::new();
    let mut builds_anew = || {
        assert!(build().ends_with("wrote train.grf"));
        assert_ne!(std::mem::replace(&mut before, folder.read("train.grf")), before);
    };

    builds_anew();
    edit(&folder, "train.nml", "110 km/h", "90 km/h");
    builds_anew();
    edit(&folder, "lang/english.lng", "Heron", "Kingfisher");
    builds_anew();
    folder.write("lang/german.lng", "##grflangid 0x02\nSTR_COACH :Personenwagen\n");
    builds_anew();
    edit(&folder, "grfc.toml", "source", "corp = true\nsource");
    assert!(build().contains("did you mean `crop`?"));
    edit(&folder, "grfc.toml", "corp =", "crop  =");
    builds_anew();
    std::fs::remove_file(folder.path("train.png")).unwrap();
    assert!(build().contains("train.png"));
    folder.write("train.png", repository("samples/road-vehicle/lorry.png"));
    builds_anew();
}

#[test]
fn a_layered_file_is_followed_through_a_path_that_chooses_layers() {
    let folder = Folder::new();
    folder.write("a.nml", "replace(3981, \"art.xcf#+snow\") { [2, 2, 66, 16, 0, 0] }");
    folder.write("art.xcf", repository("tests/it/tiles/fixtures/modes.xcf"));
    let (_grfc, check) = watch(&folder, "check a.nml --watch --allow all");
    assert!(check().contains("no layer `snow`"));
    folder.write("art.xcf", repository("tests/it/tiles/fixtures/house.xcf"));
    assert_eq!(check(), "");
}

/// A project under `build --watch`, whose every round is compared with a fresh build.
struct Compared<Round> {
    folder: Folder,
    round: Round,
    last: (String, Option<Vec<u8>>),
}

impl<Round: Fn() -> String> Compared<Round> {
    /// Waits for the round after a change, which must have had some effect, and gives what the round said.
    #[track_caller]
    fn next(&mut self) -> &str {
        let said = (self.round)();
        let (status, fresh) = self.folder.run("build -o fresh.grf");
        assert_eq!(said, fresh.replace("wrote fresh.grf", "wrote a.grf").replace('\n', ""));
        let built = (status == 0).then(|| self.folder.read("a.grf"));
        assert!(built.as_ref().is_none_or(|built| *built == self.folder.read("fresh.grf")), "the files differ");
        assert!(self.last != (said.clone(), built.clone()), "the change had no effect");
        self.last = (said, built);
        &self.last.0
    }

    /// In one step, so that no round sees half a file.
    #[track_caller]
    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> &str {
        self.folder.write("saving", bytes);
        self.rename("saving", name)
    }

    #[track_caller]
    fn rename(&mut self, old: &str, new: &str) -> &str {
        // Windows refuses it in the moment in which the watcher looks at the file.
        let rename = || std::fs::rename(self.folder.path(old), self.folder.path(new));
        rename()
            .or_else(|_| {
                std::thread::sleep(Duration::from_millis(7));
                rename()
            })
            .unwrap();
        self.next()
    }

    #[track_caller]
    fn edit(&mut self, name: &str, old: &str, new: &str) -> &str {
        self.save(name, self.folder.text(name).replace(old, new))
    }
}

/// Noise with gaps, 200 pixels a side, with an invisible top row. It is in full colour unless it has a palette.
fn sheet(seed: u64, palette: Option<Palette>) -> Image {
    let mut random = fastrand::Rng::with_seed(seed);
    let layout = if palette.is_some() { Layout::Indexed } else { Layout::Rgba };
    let mut image = Image::filled(200, 200, layout, 0).unwrap();
    let stride = image.stride();
    for run in image.pixels[stride..].chunks_mut(20).filter(|_| random.bool()).collect::<Vec<_>>() {
        run.fill_with(|| random.u8(1..40));
    }
    image.palette = palette.map_or(Vec::new(), |palette| palette.colours().to_vec());
    image
}

fn png(image: Image) -> Vec<u8> {
    image.encode(Format::Png).unwrap()
}

const PICTURES: &str = r#"
replace first(3981, "a.png") { [0, 0, 80, 30, 0, 0] [0, 40, 90, 30, 0, 0] [0, 0, 80, 30, 1, 1] }
alternative_sprites(first, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, "colours.png", "mask.png") {
    [0, 0, 20, 20, 0, 0] [20, 0, 20, 20, 0, 0] [40, 0, 20, 20, 0, 0]
}
replace(3990, "b.png") { [0, 0, 70, 10, 0, 0] }
// more
"#;

fn pictures() -> (Running, Compared<impl Fn() -> String>) {
    let folder = Folder::new();
    folder.write("a.nml", PICTURES).write("grfc.toml", "[target.a]\nsource = 'a.nml'\n");
    folder.write("colours.png", png(sheet(0, None)));
    for (seed, name) in [(1, "a.png"), (2, "b.png"), (3, "mask.png")] {
        folder.write(name, png(sheet(seed, Some(Palette::Windows))));
    }
    let (grfc, round) = watch(&folder, "build --watch");
    let mut project = Compared { folder, round, last: Default::default() };
    assert!(project.next().ends_with("wrote a.grf"));
    (grfc, project)
}

#[test]
fn a_rebuild_after_an_edit_of_the_source_or_the_settings_is_a_fresh_build() {
    let (_grfc, mut project) = pictures();
    project.edit("a.nml", "3990", "3991");
    project.edit("a.nml", "[0, 40, 90", "[1, 41, 90");
    assert!(project.edit("a.nml", "[1, 41", "[1, 190").contains("sprite-outside-sheet"));
    project.edit("a.nml", "[1, 190", "[0, 40");
    // Small sets are compressed with more care than large ones.
    let many: String = (0..12).map(|n| format!("[{n}, 0, {}, 190, 0, 0]", 80 + 5 * n)).collect();
    project.edit("a.nml", "// more", &format!("replace(4000, \"a.png\") {{ {many} }}"));
    project.save("a.nml", PICTURES);
    for setting in ["crop = true", "palette = 'dos'", "optimise = true"] {
        project.edit("grfc.toml", "source", &format!("{setting}\nsource"));
        assert!(project.last.1.is_some(), "{}", project.last.0);
    }
    project.edit("a.nml", "30, 0, 0]", "30, 0, 0, NOCROP]");
    project.edit("grfc.toml", "true", "false");
}

#[test]
fn a_rebuild_after_a_change_of_an_image_is_a_fresh_build() {
    let (_grfc, mut project) = pictures();
    let mut touched = sheet(1, Some(Palette::Windows));
    touched.pixels[200 * 45] = Palette::WHITE;
    assert!(project.save("a.png", png(touched)).contains("white-pixels"));
    assert!(project.save("mask.png", png(sheet(4, Some(Palette::Windows)))).contains("white-pixels"));
    project.save("colours.png", png(sheet(5, None)));
    // One sheet in the DOS palette changes the indices of all the others.
    let dos = png(sheet(2, Some(Palette::Dos)));
    project.save("b.png", &dos);
    assert!(project.rename("mask.png", "away.png").contains("missing-image"));
    project.rename("away.png", "mask.png");
    assert!(project.save("b.png", png(sheet(2, None))).contains("image-depth"));
    // Damage matters only once a sprite reaches it.
    assert!(project.save("b.png", &dos[..dos.len() * 3 / 4]).ends_with("wrote a.grf"));
    assert!(project.edit("a.nml", "[0, 0, 70", "[0, 190, 70").contains("bad-image"));
    project.edit("a.nml", "[0, 190, 70", "[0, 0, 70");

    project.folder.write("house.psd", repository("tests/it/tiles/fixtures/house.psd"));
    project.edit("a.nml", "\"b.png\") { [0, 0, 70, 10", "\"house.psd\") { [2, 2, 66, 16");
    project.edit("a.nml", "house.psd", "house.psd#+snow");
    project.edit("a.nml", "3990", "3991");
    assert!(project.save("house.psd", repository("tests/it/tiles/fixtures/modes.xcf")).contains("no layer `snow`"));
}

#[cfg(unix)]
#[test]
fn a_sheet_that_is_replaced_by_one_of_the_same_length_and_time_is_read_again() {
    let (_grfc, mut project) = pictures();
    for seed in [6, 7] {
        let mut bytes = png(sheet(seed, Some(Palette::Windows)));
        bytes.resize(50_000, 0);
        let file = std::fs::File::options().write(true).open(project.folder.write("new", bytes).path("new")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
        assert!(project.rename("new", "b.png").ends_with("wrote a.grf"));
    }
}

/// The disk, with a note of each image that is read.
struct Noted(Disk, Mutex<Vec<String>>);

impl FileSystem for Noted {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.1.lock().unwrap().extend(path.to_str().filter(|name| name.ends_with(".png")).map(str::to_owned));
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> std::io::Result<Vec<std::ffi::OsString>> {
        self.0.list(folder)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.0.root.join(path).metadata().ok().as_ref().map(Stamp::of)
    }
}

#[test]
fn a_rebuild_reads_only_the_images_that_have_changed() {
    let (_, Compared { folder, .. }) = pictures();
    let memory = Arc::new(SheetMemory::default());
    let options = Options { sheet_memory: Some(memory.clone()), ..Options::default() };
    let read = || {
        let files = Noted(Disk { root: folder.path("") }, Mutex::default());
        let compilation = driver::compile(&files, Input::Path("a.nml".into()), &options, &Progress::default());
        assert!(!compilation.has_errors());
        memory.end_round();
        BTreeSet::from_iter(files.1.into_inner().unwrap())
    };
    assert_eq!(read().len(), 4);
    for width in 71..90 {
        edit(&folder, "a.nml", &format!("{}, 10", width - 1), &format!("{width}, 10"));
        assert_eq!(read(), BTreeSet::new());
    }
    folder.write("mask.png", png(sheet(4, Some(Palette::Windows))));
    assert_eq!(read(), ["mask.png".to_owned()].into());
}
