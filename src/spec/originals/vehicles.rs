//! The game's own vehicles. A NewGRF's vehicle with one of these ids starts as a copy.

use crate::spec::Feature;

#[derive(Clone, Copy, Debug)]
pub struct Vehicle {
    pub name: &'static str,
    pub sale: Sale,
    /// Labels parted by spaces. It carries the first that the game has.
    pub cargos: &'static str,
    pub cost_factor: u8,
    pub running_cost_factor: u8,
    /// The speed, power and weight are in the units of their properties.
    pub speed: u16,
    pub power: u16,
    pub weight: u16,
    pub capacity: u16,
    pub mail_capacity: u8,
    /// For a train.
    pub traction: Traction,
    pub is_dual_headed: bool,
    /// For a ship.
    pub is_refittable: bool,
    pub is_helicopter: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Sale {
    /// Days since 1920.
    pub introduction: u16,
    pub vehicle_life: u8,
    pub model_life: u8,
    /// A bit for each.
    pub climates: u8,
}

/// A train's rail type and the base of its running costs follow from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traction {
    Steam,
    Diesel,
    Electric,
    Monorail,
    Maglev,
}

impl Feature {
    /// By id. Empty unless it is a kind of vehicle.
    pub fn original_vehicles(self) -> &'static [Vehicle] {
        match self {
            Feature::Trains => TRAINS,
            Feature::RoadVehicles => ROAD_VEHICLES,
            Feature::Ships => SHIPS,
            Feature::Aircraft => AIRCRAFT,
            _ => &[],
        }
    }
}

const fn sold(introduction: u16, vehicle_life: u8, model_life: u8, climates: u8) -> Sale {
    Sale { introduction, vehicle_life, model_life, climates }
}

/// `numbers` are the cost and running cost factors, the speed, power, weight and capacity.
const fn row(name: &'static str, sale: Sale, cargos: &'static str, numbers: [u16; 6]) -> Vehicle {
    let [cost, running_cost, speed, power, weight, capacity] = numbers;
    Vehicle {
        name,
        sale,
        cargos,
        cost_factor: cost as u8,
        running_cost_factor: running_cost as u8,
        speed,
        power,
        weight,
        capacity,
        mail_capacity: 0,
        traction: Steam,
        is_dual_headed: false,
        is_refittable: false,
        is_helicopter: false,
    }
}

impl Vehicle {
    const fn on(self, traction: Traction) -> Self {
        Self { traction, ..self }
    }

    const fn dual(self) -> Self {
        Self { is_dual_headed: true, ..self }
    }

    const fn refittable(self) -> Self {
        Self { is_refittable: true, ..self }
    }

    const fn helicopter(self) -> Self {
        Self { is_helicopter: true, ..self }
    }

    const fn mail(self, mail_capacity: u8) -> Self {
        Self { mail_capacity, ..self }
    }
}

use Traction::*;

#[rustfmt::skip]
static TRAINS: &[Vehicle] = &[
    row("Kirby Paul Tank (Steam)", sold(1827, 15, 30, 0b0001), "PASS", [7, 50, 64, 300, 47, 0]),
    row("MJS 250 (Diesel)", sold(12784, 22, 30, 0b0110), "PASS", [8, 65, 80, 600, 65, 0]).on(Diesel),
    row("Ploddyphut Choo-Choo", sold(9497, 20, 50, 0b1000), "PASS", [10, 90, 72, 400, 85, 0]),
    row("Powernaut Choo-Choo", sold(11688, 20, 30, 0b1000), "PASS", [15, 130, 96, 900, 130, 0]),
    row("MightyMover Choo-Choo", sold(16802, 20, 30, 0b1000), "PASS", [19, 145, 112, 1000, 140, 0]),
    row("Ploddyphut Diesel", sold(18993, 20, 30, 0b1000), "PASS", [16, 125, 120, 1400, 95, 0]).on(Diesel),
    row("Powernaut Diesel", sold(20820, 20, 30, 0b1000), "PASS", [20, 135, 152, 2000, 120, 0]).on(Diesel),
    row("Wills 2-8-0 (Steam)", sold(8766, 20, 30, 0b0110), "PASS", [14, 130, 88, 1100, 145, 0]),
    row("Chaney 'Jubilee' (Steam)", sold(5114, 21, 30, 0b0001), "PASS", [13, 120, 112, 1000, 131, 0]),
    row("Ginzu 'A4' (Steam)", sold(5479, 20, 30, 0b0001), "PASS", [19, 140, 128, 1200, 162, 0]),
    row("SH '8P' (Steam)", sold(12419, 23, 25, 0b0001), "PASS", [22, 130, 144, 1600, 170, 0]),
    row("Manley-Morel DMU (Diesel)", sold(13149, 12, 30, 0b0001), "PASS", [11, 85, 112, 600, 32, 38]).on(Diesel).dual(),
    row("'Dash' (Diesel)", sold(23376, 15, 35, 0b0001), "PASS", [14, 70, 120, 700, 38, 40]).on(Diesel).dual(),
    row("SH/Hendry '25' (Diesel)", sold(14976, 18, 28, 0b0001), "PASS", [15, 95, 128, 1250, 72, 0]).on(Diesel),
    row("UU '37' (Diesel)", sold(14245, 20, 30, 0b0001), "PASS", [17, 120, 144, 1750, 101, 0]).on(Diesel),
    row("Floss '47' (Diesel)", sold(15341, 22, 33, 0b0001), "PASS", [18, 140, 160, 2580, 112, 0]).on(Diesel),
    row("CS 4000 (Diesel)", sold(14976, 20, 25, 0b0110), "PASS", [23, 135, 96, 4000, 150, 0]).on(Diesel),
    row("CS 2400 (Diesel)", sold(16437, 20, 30, 0b0110), "PASS", [16, 105, 112, 2400, 120, 0]).on(Diesel),
    row("Centennial (Diesel)", sold(18993, 22, 30, 0b0110), "PASS", [30, 155, 112, 6600, 207, 0]).on(Diesel),
    row("Kelling 3100 (Diesel)", sold(13880, 22, 30, 0b0110), "PASS", [18, 105, 104, 1500, 110, 0]).on(Diesel),
    row("Turner Turbo (Diesel)", sold(20454, 22, 30, 0b0110), "PASS", [35, 205, 160, 3500, 95, 0]).on(Diesel).dual(),
    row("MJS 1000 (Diesel)", sold(16071, 22, 30, 0b0110), "PASS", [21, 145, 104, 2200, 120, 0]).on(Diesel),
    row("SH '125' (Diesel)", sold(20820, 20, 25, 0b0001), "MAIL", [20, 190, 200, 4500, 70, 4]).on(Diesel).dual(),
    row("SH '30' (Electric)", sold(16437, 23, 30, 0b0001), "PASS", [26, 180, 160, 3600, 84, 0]).on(Electric),
    row("SH '40' (Electric)", sold(19359, 23, 80, 0b0001), "PASS", [30, 205, 176, 5000, 82, 0]).on(Electric),
    row("'T.I.M.' (Electric)", sold(23376, 25, 30, 0b0001), "PASS", [40, 240, 240, 7000, 90, 0]).on(Electric).dual(),
    row("'AsiaStar' (Electric)", sold(26298, 25, 50, 0b0001), "PASS", [43, 250, 264, 8000, 95, 0]).on(Electric).dual(),
    row("Passenger Carriage", sold(1827, 20, 50, 0b1111), "PASS", [247, 0, 0, 0, 25, 40]),
    row("Mail Van", sold(1827, 20, 50, 0b1111), "MAIL", [228, 0, 0, 0, 21, 30]),
    row("Coal Truck", sold(1827, 20, 50, 0b0011), "COAL", [176, 0, 0, 0, 18, 30]),
    row("Oil Tanker", sold(1827, 20, 50, 0b0111), "OIL_", [200, 0, 0, 0, 24, 30]),
    row("Livestock Van", sold(1827, 20, 50, 0b0011), "LVST", [192, 0, 0, 0, 20, 25]),
    row("Goods Van", sold(1827, 20, 50, 0b0111), "GOOD", [190, 0, 0, 0, 21, 25]),
    row("Grain Hopper", sold(1827, 20, 50, 0b0111), "GRAI WHEA MAIZ", [182, 0, 0, 0, 19, 30]),
    row("Wood Truck", sold(1827, 20, 50, 0b0111), "WOOD", [181, 0, 0, 0, 16, 30]),
    row("Iron Ore Hopper", sold(1827, 20, 50, 0b0001), "IORE", [179, 0, 0, 0, 19, 30]),
    row("Steel Truck", sold(1827, 20, 50, 0b0001), "STEL", [196, 0, 0, 0, 18, 20]),
    row("Armoured Van", sold(1827, 20, 50, 0b0111), "VALU GOLD DIAM", [255, 0, 0, 0, 30, 20]),
    row("Food Van", sold(1827, 20, 50, 0b0110), "FOOD", [191, 0, 0, 0, 22, 25]),
    row("Paper Truck", sold(1827, 20, 50, 0b0010), "PAPR", [196, 0, 0, 0, 18, 20]),
    row("Copper Ore Hopper", sold(1827, 20, 50, 0b0100), "CORE", [179, 0, 0, 0, 19, 30]),
    row("Water Tanker", sold(1827, 20, 50, 0b0100), "WATR", [199, 0, 0, 0, 25, 25]),
    row("Fruit Truck", sold(1827, 20, 50, 0b0100), "FRUT", [182, 0, 0, 0, 18, 25]),
    row("Rubber Truck", sold(1827, 20, 50, 0b0100), "RUBR", [185, 0, 0, 0, 19, 21]),
    row("Sugar Truck", sold(1827, 20, 50, 0b1000), "SUGR", [176, 0, 0, 0, 19, 30]),
    row("Candyfloss Hopper", sold(1827, 20, 50, 0b1000), "CTCD", [178, 0, 0, 0, 20, 30]),
    row("Toffee Hopper", sold(1827, 20, 50, 0b1000), "TOFF", [192, 0, 0, 0, 20, 30]),
    row("Bubble Van", sold(1827, 20, 50, 0b1000), "BUBL", [190, 0, 0, 0, 21, 20]),
    row("Cola Tanker", sold(1827, 20, 50, 0b1000), "COLA", [182, 0, 0, 0, 24, 25]),
    row("Sweet Van", sold(1827, 20, 50, 0b1000), "SWET", [181, 0, 0, 0, 21, 25]),
    row("Toy Van", sold(1827, 20, 50, 0b1000), "TOYS", [183, 0, 0, 0, 21, 20]),
    row("Battery Truck", sold(1827, 20, 50, 0b1000), "BATT", [196, 0, 0, 0, 18, 22]),
    row("Fizzy Drink Truck", sold(1827, 20, 50, 0b1000), "FZDR", [193, 0, 0, 0, 18, 25]),
    row("Plastic Truck", sold(1827, 20, 50, 0b1000), "PLST", [191, 0, 0, 0, 18, 30]),
    row("'X2001' (Electric)", sold(28490, 20, 50, 0b0111), "PASS", [52, 230, 304, 9000, 95, 0]).on(Monorail),
    row("'Millennium Z1' (Electric)", sold(31047, 20, 50, 0b0111), "PASS", [60, 240, 336, 10000, 85, 25]).on(Monorail).dual(),
    row("Wizzowow Z99", sold(28855, 20, 50, 0b1000), "PASS", [53, 230, 320, 5000, 95, 0]).on(Monorail),
    row("Passenger Carriage", sold(1827, 20, 50, 0b1111), "PASS", [247, 0, 0, 0, 25, 45]).on(Monorail),
    row("Mail Van", sold(1827, 20, 50, 0b1111), "MAIL", [228, 0, 0, 0, 21, 35]).on(Monorail),
    row("Coal Truck", sold(1827, 20, 50, 0b0011), "COAL", [176, 0, 0, 0, 18, 35]).on(Monorail),
    row("Oil Tanker", sold(1827, 20, 50, 0b0111), "OIL_", [200, 0, 0, 0, 24, 35]).on(Monorail),
    row("Livestock Van", sold(1827, 20, 50, 0b0011), "LVST", [192, 0, 0, 0, 20, 30]).on(Monorail),
    row("Goods Van", sold(1827, 20, 50, 0b0111), "GOOD", [190, 0, 0, 0, 21, 30]).on(Monorail),
    row("Grain Hopper", sold(1827, 20, 50, 0b0111), "GRAI WHEA MAIZ", [182, 0, 0, 0, 19, 35]).on(Monorail),
    row("Wood Truck", sold(1827, 20, 50, 0b0111), "WOOD", [181, 0, 0, 0, 16, 35]).on(Monorail),
    row("Iron Ore Hopper", sold(1827, 20, 50, 0b0001), "IORE", [179, 0, 0, 0, 19, 35]).on(Monorail),
    row("Steel Truck", sold(1827, 20, 50, 0b0001), "STEL", [196, 0, 0, 0, 18, 25]).on(Monorail),
    row("Armoured Van", sold(1827, 20, 50, 0b0111), "VALU GOLD DIAM", [255, 0, 0, 0, 30, 25]).on(Monorail),
    row("Food Van", sold(1827, 20, 50, 0b0110), "FOOD", [191, 0, 0, 0, 22, 30]).on(Monorail),
    row("Paper Truck", sold(1827, 20, 50, 0b0010), "PAPR", [196, 0, 0, 0, 18, 25]).on(Monorail),
    row("Copper Ore Hopper", sold(1827, 20, 50, 0b0100), "CORE", [179, 0, 0, 0, 19, 35]).on(Monorail),
    row("Water Tanker", sold(1827, 20, 50, 0b0100), "WATR", [199, 0, 0, 0, 25, 30]).on(Monorail),
    row("Fruit Truck", sold(1827, 20, 50, 0b0100), "FRUT", [182, 0, 0, 0, 18, 30]).on(Monorail),
    row("Rubber Truck", sold(1827, 20, 50, 0b0100), "RUBR", [185, 0, 0, 0, 19, 26]).on(Monorail),
    row("Sugar Truck", sold(1827, 20, 50, 0b1000), "SUGR", [176, 0, 0, 0, 19, 35]).on(Monorail),
    row("Candyfloss Hopper", sold(1827, 20, 50, 0b1000), "CTCD", [178, 0, 0, 0, 20, 35]).on(Monorail),
    row("Toffee Hopper", sold(1827, 20, 50, 0b1000), "TOFF", [192, 0, 0, 0, 20, 35]).on(Monorail),
    row("Bubble Van", sold(1827, 20, 50, 0b1000), "BUBL", [190, 0, 0, 0, 21, 25]).on(Monorail),
    row("Cola Tanker", sold(1827, 20, 50, 0b1000), "COLA", [182, 0, 0, 0, 24, 30]).on(Monorail),
    row("Sweet Van", sold(1827, 20, 50, 0b1000), "SWET", [181, 0, 0, 0, 21, 30]).on(Monorail),
    row("Toy Van", sold(1827, 20, 50, 0b1000), "TOYS", [183, 0, 0, 0, 21, 25]).on(Monorail),
    row("Battery Truck", sold(1827, 20, 50, 0b1000), "BATT", [196, 0, 0, 0, 18, 27]).on(Monorail),
    row("Fizzy Drink Truck", sold(1827, 20, 50, 0b1000), "FZDR", [193, 0, 0, 0, 18, 30]).on(Monorail),
    row("Plastic Truck", sold(1827, 20, 50, 0b1000), "PLST", [191, 0, 0, 0, 18, 35]).on(Monorail),
    row("Lev1 'Leviathan' (Electric)", sold(36525, 20, 50, 0b0111), "PASS", [70, 250, 400, 10000, 105, 0]).on(Maglev),
    row("Lev2 'Cyclops' (Electric)", sold(39447, 20, 50, 0b0111), "PASS", [74, 253, 448, 12000, 120, 0]).on(Maglev),
    row("Lev3 'Pegasus' (Electric)", sold(42004, 20, 50, 0b0111), "PASS", [82, 254, 480, 15000, 130, 0]).on(Maglev),
    row("Lev4 'Chimaera' (Electric)", sold(42735, 20, 50, 0b0111), "PASS", [95, 255, 640, 20000, 150, 0]).on(Maglev).dual(),
    row("Wizzowow Rocketeer", sold(36891, 20, 60, 0b1000), "PASS", [70, 250, 480, 10000, 120, 0]).on(Maglev),
    row("Passenger Carriage", sold(1827, 20, 50, 0b1111), "PASS", [247, 0, 0, 0, 25, 47]).on(Maglev),
    row("Mail Van", sold(1827, 20, 50, 0b1111), "MAIL", [228, 0, 0, 0, 21, 37]).on(Maglev),
    row("Coal Truck", sold(1827, 20, 50, 0b0011), "COAL", [176, 0, 0, 0, 18, 37]).on(Maglev),
    row("Oil Tanker", sold(1827, 20, 50, 0b0111), "OIL_", [200, 0, 0, 0, 24, 37]).on(Maglev),
    row("Livestock Van", sold(1827, 20, 50, 0b0011), "LVST", [192, 0, 0, 0, 20, 32]).on(Maglev),
    row("Goods Van", sold(1827, 20, 50, 0b0111), "GOOD", [190, 0, 0, 0, 21, 32]).on(Maglev),
    row("Grain Hopper", sold(1827, 20, 50, 0b0111), "GRAI WHEA MAIZ", [182, 0, 0, 0, 19, 37]).on(Maglev),
    row("Wood Truck", sold(1827, 20, 50, 0b0111), "WOOD", [181, 0, 0, 0, 16, 37]).on(Maglev),
    row("Iron Ore Hopper", sold(1827, 20, 50, 0b0001), "IORE", [179, 0, 0, 0, 19, 37]).on(Maglev),
    row("Steel Truck", sold(1827, 20, 50, 0b0001), "STEL", [196, 0, 0, 0, 18, 27]).on(Maglev),
    row("Armoured Van", sold(1827, 20, 50, 0b0111), "VALU GOLD DIAM", [255, 0, 0, 0, 30, 27]).on(Maglev),
    row("Food Van", sold(1827, 20, 50, 0b0110), "FOOD", [191, 0, 0, 0, 22, 32]).on(Maglev),
    row("Paper Truck", sold(1827, 20, 50, 0b0010), "PAPR", [196, 0, 0, 0, 18, 27]).on(Maglev),
    row("Copper Ore Hopper", sold(1827, 20, 50, 0b0100), "CORE", [179, 0, 0, 0, 19, 37]).on(Maglev),
    row("Water Tanker", sold(1827, 20, 50, 0b0100), "WATR", [199, 0, 0, 0, 25, 32]).on(Maglev),
    row("Fruit Truck", sold(1827, 20, 50, 0b0100), "FRUT", [182, 0, 0, 0, 18, 32]).on(Maglev),
    row("Rubber Truck", sold(1827, 20, 50, 0b0100), "RUBR", [185, 0, 0, 0, 19, 28]).on(Maglev),
    row("Sugar Truck", sold(1827, 20, 50, 0b1000), "SUGR", [176, 0, 0, 0, 19, 37]).on(Maglev),
    row("Candyfloss Hopper", sold(1827, 20, 50, 0b1000), "CTCD", [178, 0, 0, 0, 20, 37]).on(Maglev),
    row("Toffee Hopper", sold(1827, 20, 50, 0b1000), "TOFF", [192, 0, 0, 0, 20, 37]).on(Maglev),
    row("Bubble Van", sold(1827, 20, 50, 0b1000), "BUBL", [190, 0, 0, 0, 21, 27]).on(Maglev),
    row("Cola Tanker", sold(1827, 20, 50, 0b1000), "COLA", [182, 0, 0, 0, 24, 32]).on(Maglev),
    row("Sweet Van", sold(1827, 20, 50, 0b1000), "SWET", [181, 0, 0, 0, 21, 32]).on(Maglev),
    row("Toy Van", sold(1827, 20, 50, 0b1000), "TOYS", [183, 0, 0, 0, 21, 27]).on(Maglev),
    row("Battery Truck", sold(1827, 20, 50, 0b1000), "BATT", [196, 0, 0, 0, 18, 29]).on(Maglev),
    row("Fizzy Drink Truck", sold(1827, 20, 50, 0b1000), "FZDR", [193, 0, 0, 0, 18, 32]).on(Maglev),
    row("Plastic Truck", sold(1827, 20, 50, 0b1000), "PLST", [191, 0, 0, 0, 18, 37]).on(Maglev),
];

#[rustfmt::skip]
static ROAD_VEHICLES: &[Vehicle] = &[
    row("MPS Regal Bus", sold(3378, 12, 40, 0b0111), "PASS", [120, 91, 112, 9, 42, 31]),
    row("Hereford Leopard Bus", sold(16071, 15, 30, 0b0111), "PASS", [140, 128, 176, 12, 60, 35]),
    row("Foster Bus", sold(24107, 15, 40, 0b0111), "PASS", [150, 178, 224, 15, 70, 37]),
    row("Foster MkII Superbus", sold(32142, 15, 80, 0b0111), "PASS", [160, 240, 255, 25, 100, 40]),
    row("Ploddyphut MkI Bus", sold(9132, 15, 40, 0b1000), "PASS", [120, 91, 112, 9, 42, 30]),
    row("Ploddyphut MkII Bus", sold(18993, 15, 40, 0b1000), "PASS", [140, 171, 192, 15, 60, 35]),
    row("Ploddyphut MkIII Bus", sold(32873, 15, 80, 0b1000), "PASS", [160, 240, 240, 25, 90, 38]),
    row("Balogh Coal Truck", sold(5479, 15, 55, 0b0011), "COAL", [108, 90, 96, 12, 38, 20]),
    row("Uhl Coal Truck", sold(20089, 15, 55, 0b0011), "COAL", [128, 168, 176, 22, 48, 25]),
    row("DW Coal Truck", sold(33969, 15, 85, 0b0011), "COAL", [138, 240, 224, 45, 69, 28]),
    row("MPS Mail Truck", sold(5479, 15, 55, 0b0111), "MAIL", [115, 90, 96, 12, 38, 22]),
    row("Reynard Mail Truck", sold(21550, 15, 55, 0b0111), "MAIL", [135, 168, 176, 22, 48, 28]),
    row("Perry Mail Truck", sold(35795, 15, 85, 0b0111), "MAIL", [145, 240, 224, 45, 69, 30]),
    row("MightyMover Mail Truck", sold(5479, 15, 55, 0b1000), "MAIL", [115, 90, 96, 12, 38, 22]),
    row("Powernaught Mail Truck", sold(21550, 15, 55, 0b1000), "MAIL", [135, 168, 176, 22, 48, 28]),
    row("Wizzowow Mail Truck", sold(35795, 15, 85, 0b1000), "MAIL", [145, 240, 224, 45, 69, 30]),
    row("Witcombe Oil Tanker", sold(5479, 15, 55, 0b0111), "OIL_", [110, 90, 96, 12, 38, 21]),
    row("Foster Oil Tanker", sold(19359, 15, 55, 0b0111), "OIL_", [140, 168, 176, 22, 48, 25]),
    row("Perry Oil Tanker", sold(31047, 15, 85, 0b0111), "OIL_", [150, 240, 224, 45, 69, 27]),
    row("Talbott Livestock Van", sold(5479, 15, 55, 0b0011), "LVST", [105, 90, 96, 12, 38, 14]),
    row("Uhl Livestock Van", sold(21915, 15, 55, 0b0011), "LVST", [130, 168, 176, 22, 48, 16]),
    row("Foster Livestock Van", sold(37256, 15, 85, 0b0011), "LVST", [140, 240, 224, 45, 69, 18]),
    row("Balogh Goods Truck", sold(5479, 15, 55, 0b0111), "GOOD", [107, 90, 96, 12, 38, 14]),
    row("Craighead Goods Truck", sold(19724, 15, 55, 0b0111), "GOOD", [130, 168, 176, 22, 48, 16]),
    row("Goss Goods Truck", sold(31047, 15, 85, 0b0111), "GOOD", [140, 240, 224, 45, 69, 18]),
    row("Hereford Grain Truck", sold(5479, 15, 55, 0b0111), "GRAI WHEA MAIZ", [114, 90, 96, 12, 38, 20]),
    row("Thomas Grain Truck", sold(21185, 15, 55, 0b0111), "GRAI WHEA MAIZ", [133, 168, 176, 22, 48, 25]),
    row("Goss Grain Truck", sold(32873, 15, 85, 0b0111), "GRAI WHEA MAIZ", [143, 240, 224, 45, 69, 30]),
    row("Witcombe Wood Truck", sold(5479, 15, 55, 0b0111), "WOOD", [118, 90, 96, 12, 38, 20]),
    row("Foster Wood Truck", sold(19724, 15, 55, 0b0111), "WOOD", [137, 168, 176, 22, 48, 22]),
    row("Moreland Wood Truck", sold(35430, 15, 85, 0b0111), "WOOD", [147, 240, 224, 45, 69, 24]),
    row("MPS Iron Ore Truck", sold(5479, 15, 55, 0b0001), "IORE", [121, 90, 96, 12, 38, 22]),
    row("Uhl Iron Ore Truck", sold(20820, 15, 55, 0b0001), "IORE", [140, 168, 176, 22, 48, 25]),
    row("Chippy Iron Ore Truck", sold(33238, 15, 85, 0b0001), "IORE", [150, 240, 224, 45, 69, 27]),
    row("Balogh Steel Truck", sold(5479, 15, 55, 0b0001), "STEL", [112, 90, 96, 12, 38, 15]),
    row("Uhl Steel Truck", sold(21185, 15, 55, 0b0001), "STEL", [135, 168, 176, 22, 48, 18]),
    row("Kelling Steel Truck", sold(31777, 15, 85, 0b0001), "STEL", [145, 240, 224, 45, 69, 20]),
    row("Balogh Armoured Truck", sold(5479, 15, 55, 0b0111), "VALU GOLD DIAM", [145, 90, 96, 12, 38, 12]),
    row("Uhl Armoured Truck", sold(22281, 15, 55, 0b0111), "VALU GOLD DIAM", [170, 168, 176, 22, 48, 15]),
    row("Foster Armoured Truck", sold(33603, 15, 85, 0b0111), "VALU GOLD DIAM", [180, 240, 224, 45, 69, 16]),
    row("Foster Food Van", sold(5479, 15, 55, 0b0110), "FOOD", [112, 90, 96, 12, 38, 17]),
    row("Perry Food Van", sold(18628, 15, 55, 0b0110), "FOOD", [134, 168, 176, 22, 48, 20]),
    row("Chippy Food Van", sold(30681, 15, 85, 0b0110), "FOOD", [144, 240, 224, 45, 69, 22]),
    row("Uhl Paper Truck", sold(5479, 15, 55, 0b0010), "PAPR", [112, 90, 96, 12, 38, 15]),
    row("Balogh Paper Truck", sold(21185, 15, 55, 0b0010), "PAPR", [135, 168, 176, 22, 48, 18]),
    row("MPS Paper Truck", sold(31777, 15, 85, 0b0010), "PAPR", [145, 240, 224, 45, 69, 20]),
    row("MPS Copper Ore Truck", sold(5479, 15, 55, 0b0100), "CORE", [121, 90, 96, 12, 38, 22]),
    row("Uhl Copper Ore Truck", sold(20820, 15, 55, 0b0100), "CORE", [140, 168, 176, 22, 48, 25]),
    row("Goss Copper Ore Truck", sold(33238, 15, 85, 0b0100), "CORE", [150, 240, 224, 45, 69, 27]),
    row("Uhl Water Tanker", sold(5479, 15, 55, 0b0100), "WATR", [111, 90, 96, 12, 38, 21]),
    row("Balogh Water Tanker", sold(20970, 15, 55, 0b0100), "WATR", [141, 168, 176, 22, 48, 25]),
    row("MPS Water Tanker", sold(33388, 15, 85, 0b0100), "WATR", [151, 240, 224, 45, 69, 27]),
    row("Balogh Fruit Truck", sold(5479, 15, 55, 0b0100), "FRUT", [118, 90, 96, 12, 38, 18]),
    row("Uhl Fruit Truck", sold(21335, 15, 55, 0b0100), "FRUT", [148, 168, 176, 22, 48, 20]),
    row("Kelling Fruit Truck", sold(33753, 15, 85, 0b0100), "FRUT", [158, 240, 224, 45, 69, 23]),
    row("Balogh Rubber Truck", sold(5479, 15, 55, 0b0100), "RUBR", [117, 90, 96, 12, 38, 17]),
    row("Uhl Rubber Truck", sold(20604, 15, 55, 0b0100), "RUBR", [147, 168, 176, 22, 48, 19]),
    row("RMT Rubber Truck", sold(33023, 15, 85, 0b0100), "RUBR", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Sugar Truck", sold(5479, 15, 55, 0b1000), "SUGR", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Sugar Truck", sold(19724, 15, 55, 0b1000), "SUGR", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Sugar Truck", sold(33238, 15, 85, 0b1000), "SUGR", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Cola Truck", sold(5479, 15, 55, 0b1000), "COLA", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Cola Truck", sold(20089, 15, 55, 0b1000), "COLA", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Cola Truck", sold(33603, 15, 85, 0b1000), "COLA", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Candyfloss Truck", sold(5479, 15, 55, 0b1000), "CTCD", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Candyfloss Truck", sold(20454, 15, 55, 0b1000), "CTCD", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Candyfloss Truck", sold(33969, 15, 85, 0b1000), "CTCD", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Toffee Truck", sold(5479, 15, 55, 0b1000), "TOFF", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Toffee Truck", sold(20820, 15, 55, 0b1000), "TOFF", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Toffee Truck", sold(34334, 15, 85, 0b1000), "TOFF", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Toy Van", sold(5479, 15, 55, 0b1000), "TOYS", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Toy Van", sold(21185, 15, 55, 0b1000), "TOYS", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Toy Van", sold(34699, 15, 85, 0b1000), "TOYS", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Sweet Truck", sold(5479, 15, 55, 0b1000), "SWET", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Sweet Truck", sold(21550, 15, 55, 0b1000), "SWET", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Sweet Truck", sold(35064, 15, 85, 0b1000), "SWET", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Battery Truck", sold(5479, 15, 55, 0b1000), "BATT", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Battery Truck", sold(19874, 15, 55, 0b1000), "BATT", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Battery Truck", sold(35430, 15, 85, 0b1000), "BATT", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Fizzy Drink Truck", sold(5479, 15, 55, 0b1000), "FZDR", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Fizzy Drink Truck", sold(20239, 15, 55, 0b1000), "FZDR", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Fizzy Drink Truck", sold(35795, 15, 85, 0b1000), "FZDR", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Plastic Truck", sold(5479, 15, 55, 0b1000), "PLST", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Plastic Truck", sold(20604, 15, 55, 0b1000), "PLST", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Plastic Truck", sold(32873, 15, 85, 0b1000), "PLST", [157, 240, 224, 45, 69, 22]),
    row("MightyMover Bubble Truck", sold(5479, 15, 55, 0b1000), "BUBL", [117, 90, 96, 12, 38, 17]),
    row("Powernaught Bubble Truck", sold(20970, 15, 55, 0b1000), "BUBL", [147, 168, 176, 22, 48, 19]),
    row("Wizzowow Bubble Truck", sold(33023, 15, 85, 0b1000), "BUBL", [157, 240, 224, 45, 69, 22]),
];

#[rustfmt::skip]
static SHIPS: &[Vehicle] = &[
    row("MPS Oil Tanker", sold(2922, 30, 50, 0b0111), "OIL_", [160, 140, 48, 0, 0, 220]),
    row("CS-Inc. Oil Tanker", sold(17167, 30, 90, 0b0111), "OIL_", [176, 125, 80, 0, 0, 350]),
    row("MPS Passenger Ferry", sold(2192, 30, 55, 0b0111), "PASS", [96, 90, 64, 0, 0, 100]),
    row("FFP Passenger Ferry", sold(18628, 30, 90, 0b0111), "PASS", [112, 80, 128, 0, 0, 130]),
    row("Bakewell 300 Hovercraft", sold(17257, 25, 90, 0b0111), "PASS", [148, 190, 224, 0, 0, 100]),
    row("Chugger-Chug Passenger Ferry", sold(9587, 30, 40, 0b1000), "PASS", [96, 90, 64, 0, 0, 100]),
    row("Shivershake Passenger Ferry", sold(20544, 30, 90, 0b1000), "PASS", [112, 80, 128, 0, 0, 130]),
    row("Yate Cargo Ship", sold(2557, 30, 55, 0b0111), "GOOD", [128, 150, 48, 0, 0, 160]).refittable(),
    row("Bakewell Cargo Ship", sold(19724, 30, 98, 0b0111), "GOOD", [144, 113, 80, 0, 0, 190]).refittable(),
    row("MightyMover Cargo Ship", sold(9587, 30, 45, 0b1000), "GOOD", [128, 150, 48, 0, 0, 160]).refittable(),
    row("Powernaut Cargo Ship", sold(22371, 30, 90, 0b1000), "GOOD", [144, 113, 80, 0, 0, 190]).refittable(),
];

#[rustfmt::skip]
static AIRCRAFT: &[Vehicle] = &[
    row("Sampson U52", sold(2922, 20, 20, 0b0111), "", [14, 85, 37, 0, 0, 25]).mail(4),
    row("Coleman Count", sold(9922, 24, 20, 0b0111), "", [15, 100, 37, 0, 0, 65]).mail(8),
    row("FFP Dart", sold(12659, 18, 20, 0b0111), "", [16, 130, 74, 0, 0, 90]).mail(10),
    row("Yate Haugan", sold(17652, 25, 35, 0b0111), "", [75, 250, 181, 0, 0, 100]).mail(20),
    row("Bakewell Cotswald LB-3", sold(4929, 30, 30, 0b0111), "", [15, 98, 37, 0, 0, 30]).mail(6),
    row("Bakewell Luckett LB-8", sold(13695, 23, 25, 0b0111), "", [18, 240, 74, 0, 0, 200]).mail(30),
    row("Bakewell Luckett LB-9", sold(16341, 26, 30, 0b0111), "", [17, 150, 74, 0, 0, 100]).mail(15),
    row("Bakewell Luckett LB80", sold(21395, 25, 30, 0b0111), "", [18, 245, 74, 0, 0, 150]).mail(30),
    row("Bakewell Luckett LB-10", sold(18263, 20, 30, 0b0111), "", [19, 192, 74, 0, 0, 220]).mail(40),
    row("Bakewell Luckett LB-11", sold(25233, 25, 30, 0b0111), "", [20, 190, 74, 0, 0, 230]).mail(25),
    row("Yate Aerospace YAC 1-11", sold(15371, 22, 25, 0b0111), "", [16, 135, 74, 0, 0, 95]).mail(10),
    row("Darwin 100", sold(15461, 25, 25, 0b0111), "", [18, 240, 74, 0, 0, 170]).mail(35),
    row("Darwin 200", sold(16952, 22, 25, 0b0111), "", [17, 155, 74, 0, 0, 110]).mail(15),
    row("Darwin 300", sold(17227, 25, 30, 0b0111), "", [30, 253, 74, 0, 0, 300]).mail(50),
    row("Darwin 400", sold(22371, 25, 35, 0b0111), "", [18, 210, 74, 0, 0, 200]).mail(25),
    row("Darwin 500", sold(22341, 25, 30, 0b0111), "", [19, 220, 74, 0, 0, 240]).mail(25),
    row("Darwin 600", sold(27209, 25, 30, 0b0111), "", [27, 230, 74, 0, 0, 260]).mail(40),
    row("Guru Galaxy", sold(17988, 20, 30, 0b0111), "", [25, 225, 74, 0, 0, 240]).mail(35),
    row("Airtaxi A21", sold(18993, 24, 35, 0b0111), "", [20, 235, 74, 0, 0, 260]).mail(30),
    row("Airtaxi A31", sold(22401, 24, 30, 0b0111), "", [19, 220, 74, 0, 0, 210]).mail(25),
    row("Airtaxi A32", sold(24472, 24, 30, 0b0111), "", [18, 170, 74, 0, 0, 160]).mail(20),
    row("Airtaxi A33", sold(26724, 24, 30, 0b0111), "", [26, 210, 74, 0, 0, 220]).mail(20),
    row("Yate Aerospace YAe46", sold(22005, 25, 30, 0b0111), "", [16, 125, 74, 0, 0, 80]).mail(10),
    row("Dinger 100", sold(24107, 20, 35, 0b0111), "", [17, 145, 74, 0, 0, 85]).mail(10),
    row("AirTaxi A34-1000", sold(29310, 25, 60, 0b0111), "", [16, 130, 74, 0, 0, 75]).mail(10),
    row("Yate Z-Shuttle", sold(35520, 22, 30, 0b0111), "", [16, 149, 74, 0, 0, 85]).mail(10),
    row("Kelling K1", sold(36981, 22, 30, 0b0111), "", [17, 170, 74, 0, 0, 65]).mail(18),
    row("Kelling K6", sold(38807, 22, 50, 0b0111), "", [18, 210, 74, 0, 0, 110]).mail(25),
    row("Kelling K7", sold(42094, 25, 30, 0b0111), "", [20, 230, 74, 0, 0, 180]).mail(60),
    row("Darwin 700", sold(44651, 23, 30, 0b0111), "", [21, 220, 74, 0, 0, 150]).mail(65),
    row("FFP Hyperdart 2", sold(40268, 25, 30, 0b0111), "", [19, 160, 181, 0, 0, 85]).mail(45),
    row("Dinger 200", sold(33693, 25, 50, 0b0111), "", [24, 248, 74, 0, 0, 400]).mail(80),
    row("Dinger 1000", sold(32963, 20, 60, 0b0111), "", [80, 251, 181, 0, 0, 130]).mail(45),
    row("Ploddyphut 100", sold(9222, 20, 35, 0b1000), "", [13, 85, 37, 0, 0, 25]).mail(5),
    row("Ploddyphut 500", sold(12874, 20, 35, 0b1000), "", [18, 100, 37, 0, 0, 60]).mail(9),
    row("Flashbang X1", sold(16892, 20, 35, 0b1000), "", [25, 140, 74, 0, 0, 90]).mail(12),
    row("Juggerplane M1", sold(21275, 20, 99, 0b1000), "", [32, 220, 74, 0, 0, 200]).mail(40),
    row("Flashbang Wizzer", sold(23832, 20, 99, 0b1000), "", [80, 255, 181, 0, 0, 100]).mail(30),
    row("Tricario Helicopter", sold(13575, 20, 40, 0b0111), "", [15, 81, 25, 0, 0, 40]).mail(15).helicopter(),
    row("Guru X2 Helicopter", sold(28215, 20, 30, 0b0111), "", [17, 77, 40, 0, 0, 55]).mail(20).helicopter(),
    row("Powernaut Helicopter", sold(13575, 20, 99, 0b1000), "", [15, 80, 25, 0, 0, 40]).mail(10).helicopter(),
];
