//! A level that shows off living land.

use crate::{Brush, Edges, Edit, Image, Layer, Material, PixelTerrain};

const SIZE: [u32; 2] = [960, 540];
const STEEL: [u8; 3] = [104, 112, 132];

/// A 960x540 level with every preset, about to come alive: sand in an hourglass, water in one arm of a U-tube, a
/// wooden shed that has caught fire over its oil and gunpowder, and lava that drips through ice into a pond.
pub fn workshop() -> PixelTerrain {
    let dusk = |[_, y]: [u32; 2]| [18 + y / 24, 22 + y / 22, 38 + y / 18, 255].map(|channel| channel as u8);
    let sky = Image::from_fn([4, SIZE[1]], dusk).expect("that size is within the limits");
    let mut land = PixelTerrain::builder().size(SIZE).background(sky).build().expect("so is that");
    land.set_edges(Edges::SOLID.top(false));
    land.add_presets();

    let shape = |corners: &[[i16; 2]]| {
        Brush::polygon(corners.iter().map(|corner| corner.map(f32::from))).expect("it has corners")
    };
    let block = |[left, top]: [i16; 2], [right, bottom]: [i16; 2]| {
        shape(&[[left, top], [right, top], [right, bottom], [left, bottom]])
    };
    let steel = |land: &mut PixelTerrain, path: &[[i32; 2]]| {
        for ends in path.windows(2) {
            land.apply(
                &Edit::fill(Brush::capsule(ends[0], ends[1], 2), [0, 0], STEEL).layer(Layer::Indestructible).replace(),
            );
        }
    };
    let ground = [
        [0, 490],
        [230, 480],
        [440, 470],
        [690, 470],
        [730, 515],
        [800, 528],
        [900, 520],
        [945, 455],
        [960, 450],
        [960, 540],
        [0, 540],
    ];
    land.fill(&shape(&ground), [0, 0], super::dirt());

    // The hourglass.
    steel(&mut land, &[[30, 50], [30, 140], [114, 240], [114, 256]]);
    steel(&mut land, &[[210, 50], [210, 140], [126, 240], [126, 256]]);
    steel(&mut land, &[[70, 330], [135, 360]]);
    land.pour(&block([32, 96], [208, 116]), [0, 0], Material::GRAVEL);
    land.pour(&block([32, 70], [208, 96]), [0, 0], Material::SNOW);
    land.pour(&shape(&[[32, 116], [208, 116], [208, 140], [120, 244], [32, 140]]), [0, 0], Material::SAND);

    // The U-tube.
    steel(&mut land, &[[250, 110], [250, 400], [420, 400], [420, 110]]);
    steel(&mut land, &[[305, 110], [305, 384], [365, 384], [365, 110]]);
    land.pour(&block([252, 120], [303, 398]), [0, 0], Material::WATER);

    // The shed.
    for part in [block([470, 330], [482, 472]), block([658, 330], [670, 472]), block([482, 400], [658, 409])] {
        land.pour(&part, [0, 0], Material::WOOD);
    }
    land.pour(
        &shape(&[[450, 336], [570, 250], [690, 336], [668, 336], [570, 268], [472, 336]]),
        [0, 0],
        Material::WOOD,
    );
    land.pour(&block([482, 376], [658, 400]), [0, 0], Material::OIL);
    land.pour(&shape(&[[570, 471], [610, 432], [650, 471]]), [0, 0], Material::GUNPOWDER);
    for at in [[488, 462], [488, 420], [540, 414], [464, 440]] {
        land.pour(&Brush::circle(9), at, Material::FIRE);
    }

    // The crucible, over the pond.
    steel(&mut land, &[[750, 70], [770, 160], [810, 190]]);
    steel(&mut land, &[[890, 70], [870, 160], [822, 190]]);
    land.pour(&shape(&[[756, 96], [884, 96], [870, 160], [816, 190], [770, 160]]), [0, 0], Material::LAVA);
    land.pour(&block([770, 300], [870, 316]), [0, 0], Material::ICE);
    land.pour(&block([694, 474], [940, 535]), [0, 0], Material::WATER);
    land
}
