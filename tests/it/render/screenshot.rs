//! Has the real game build some scenes, and takes a screenshot of its whole map.

use super::repository;
use crate::folder::Folder;
use grfc::image::Image;
use std::process::{Command, Stdio};
use std::time::Duration;

/// The tiles along each edge of the map.
const MAP: i32 = 128;

/// Level land with one town and no trees. No signs, fences or catenary are shown, and no colours are animated.
const SETTINGS: &str = "[version]\nini_version = 2\n\
    [misc]\ndisplay_opt = \"\"\ntransparency_options = 128\ninvisibility_options = 128\nscreenshot_format = png\nvideo_hw_accel = false\n\
    [network]\nparticipate_survey = no\n\
    [gui]\nautosave = off\nautosave_on_exit = true\nshow_track_reservation = false\n\
    [game_creation]\nmap_x = 7\nmap_y = 7\nstarting_year = 2000\ncustom_terrain_type = 1\ncustom_sea_level = 1\n\
    water_borders = 0\nwater_border_presets = 1\namount_of_rivers = 0\ntree_placer = 0\ncustom_town_number = 1\n\
    [difficulty]\nterrain_type = 5\nquantity_sea_lakes = 4\nindustry_density = 0\nnumber_towns = 4\n\
    vehicle_breakdowns = 0\ntown_council_tolerance = 3\n\
    [construction]\nextra_tree_placement = 0\n[economy]\ntown_growth_rate = 0\nmultiple_industry_per_town = true\n\
    [vehicle]\nnever_expire_vehicles = true\nmax_train_length = 64\n[game_scripts]\nBuilder =\n[newgrf]\n";

pub struct Screenshot(Image);

fn game(folder: &Folder, arguments: &str) -> Command {
    let mut game = Command::new(std::env::var("OPENTTD").unwrap_or("openttd".to_owned()));
    game.args(format!("-x -s null -m null {arguments} -c").split(' ')).arg(folder.path("openttd.cfg"));
    game.current_dir(folder.path("")).env("HOME", folder.path(""));
    game
}

/// No script can name a station, but a NewGRF can choose one for it. This adds a callback to a .grf of container 2,
/// which answers with the station whose place among `ids` the script gives as the distance.
pub fn with_station_choice(grf: &[u8], ids: &[u16]) -> Vec<u8> {
    let ranges = (0..).zip(ids).flat_map(|(place, id)| [*id as u8, 0x80 | (id >> 8) as u8, place, place]);
    let switch = [2, 4, 0xFE, 0x81, 0x85, 0, 0xFF, ids.len() as u8].into_iter().chain(ranges).chain([0, 0x80]);
    let actions: [&[u8]; 2] = [&Vec::from_iter(switch), &[3, 4, 0, 0, 0xFE, 0]];
    let added = actions.map(|action| [&(action.len() as u32).to_le_bytes()[..], &[0xFF], action].concat()).concat();
    let length = u32::from_le_bytes(grf[10..14].try_into().unwrap());
    let (end, longer) = (10 + length as usize, length + added.len() as u32);
    [&grf[..10], &longer.to_le_bytes(), &grf[14..end], &added, &grf[end..]].concat()
}

impl Screenshot {
    /// `orders` are calls of the methods in `script/main.nut`. Each file comes with its parameters.
    pub fn take(name: &str, files: &[(Vec<u8>, Vec<u32>)], orders: &[String]) -> Screenshot {
        let (folder, mut settings) = (Folder::new(), SETTINGS.to_owned());
        for (number, (bytes, parameters)) in files.iter().enumerate() {
            folder.write(&format!("newgrf/{number}.grf"), bytes);
            settings +=
                &format!("{number}.grf = {}\n", Vec::from_iter(parameters.iter().map(u32::to_string)).join(" "));
        }
        for name in ["info.nut", "main.nut"] {
            let script = std::fs::read(repository("tests/it/render/script").join(name)).unwrap();
            folder.write(&format!("game/builder/{name}"), script);
        }
        let orders: String = orders.iter().map(|order| format!("    builder.{order};\n")).collect();
        folder.write("game/builder/orders.nut", format!("function orders(builder) {{\n{orders}}}\n"));
        // Without a window the game runs at full speed, but has no company unless a computer player starts one.
        folder.write("openttd.cfg", settings).write("scripts/game_start.scr", "start_ai\n");
        let log = game(&folder, "-g -G 1 -d script=2 -v null:ticks=40000").output().unwrap().stderr;
        let log = String::from_utf8_lossy(&log);
        log.lines().filter(|line| line.contains("FAILED")).for_each(|line| println!("{line}"));
        assert!(log.contains("BUILT"), "{log}");

        folder.write("scripts/game_start.scr", "screenshot giant map\n");
        let mut game =
            game(&folder, "-g save/autosave/exit.sav -b 32bpp-optimized").stderr(Stdio::null()).spawn().unwrap();
        let is_whole = |file: &Vec<u8>| file.ends_with(b"IEND\xAE\x42\x60\x82");
        let file = (0..600).find_map(|_| {
            std::thread::sleep(Duration::from_millis(200));
            std::fs::read(folder.path("screenshot/map.png")).ok().filter(is_whole)
        });
        game.kill().and_then(|()| game.wait()).unwrap();
        let file = file.expect("the game has taken no screenshot; does it have a display?");
        std::fs::write(format!("{}/{name}-map.png", env!("CARGO_TARGET_TMPDIR")), &file).unwrap();
        Screenshot(Image::decode(&file).unwrap())
    }

    /// The north corner of each tile.
    pub fn corners(&self) -> impl Iterator<Item = [i32; 2]> {
        // The game leaves this many pixels above the first tile.
        const SKY: i32 = 150;
        (0..MAP - 2).flat_map(|x| (0..MAP - 2).map(move |y| [32 * (MAP - 2 + y - x), SKY + 16 * (x + y)]))
    }

    pub fn at(&self, corner: [i32; 2], place: [i32; 2]) -> [u8; 4] {
        let start = (corner[1] + place[1]) as isize * self.0.stride() as isize + 3 * (corner[0] + place[0]) as isize;
        match self.0.pixels.get(start as usize..) {
            Some(&[red, green, blue, ..]) => [red, green, blue, 255],
            _ => [0; 4],
        }
    }
}
