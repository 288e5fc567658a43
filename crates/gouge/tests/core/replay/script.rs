//! A fixed script that uses every kind of edit and press. A change to it changes the pinned hashes.

use gouge::{
    Brush, Catalogue, Cover, Edit, GroundRecord, Heightmap, Image, Ink, Layer, Material, PixelTerrain, Point, Pose,
    Press, Shape, SoftGround,
};

pub const ROCK: Material = Material::new(20);

/// A linear congruential generator, so that the script depends on nothing that it tests.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % limit
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 20) as f32 / (1 << 20) as f32)
    }

    fn colour(&mut self) -> [u8; 4] {
        [(); 4].map(|()| self.below(256) as u8)
    }
}

pub fn picture() -> Image {
    let pixel = |[x, y]: [u32; 2]| [x * 7, y * 11, x * y, if (x / 5 + y / 4) % 3 == 0 { 40 } else { 200 }];
    Image::from_fn([37, 23], |at| pixel(at).map(|v| v as u8)).unwrap()
}

fn pattern() -> Image {
    Image::from_fn([5, 3], |[x, y]| [50 * x as u8, 100 * y as u8, 30, 230]).unwrap()
}

pub fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::new();
    catalogue.add_image(&picture()).add_image(&pattern());
    catalogue
}

pub fn terrain() -> PixelTerrain {
    PixelTerrain::builder().size([900, 700]).solid([120, 80, 40]).build().unwrap()
}

pub fn brushes() -> [Brush; 11] {
    let image = |cover| Brush::from_image(&picture(), cover).unwrap();
    [
        Brush::circle(21),
        Brush::rectangle([71, 18]),
        Brush::capsule([-30, 4], [41, 27], 9),
        Brush::polygon([[-30.3, -20.1], [35.7, -9.9], [0.001, 2.5], [11.0, 38.4]]).unwrap(),
        Brush::explosion(32),
        Brush::explosion(64),
        Brush::explosion(45),
        image(Cover::default()),
        image(Cover::ALPHA.threshold(30)),
        image(Cover::LIGHT.threshold(90)),
        image(Cover::DARK),
    ]
}

/// Each brush, as it is and then transformed, in each kind of edit. [`ROCK`] is meant to have a hardness of 100.
pub fn edits() -> Vec<Edit> {
    let (mut dice, mut edits) = (Dice(1), Vec::new());
    for transform in 0..4 {
        for kind in 0..12 {
            for mut brush in brushes() {
                if transform & 1 != 0 {
                    brush = brush.rotated(dice.between(-7.0, 7.0)).unwrap().rotated(0.1).unwrap();
                }
                if transform & 2 != 0 {
                    brush = brush.scaled(dice.between(0.4, 2.0)).unwrap().scaled(1.1).unwrap();
                }
                let at = [940, 740].map(|side| dice.below(side) as i32 - 20);
                edits.push(match kind {
                    0 => Edit::fill(brush, at, dice.colour()).replace().material(ROCK),
                    1 => Edit::carve(brush, at),
                    2 => Edit::carve(brush, at).rim(1 + dice.below(9) as u8, dice.colour()),
                    3 => Edit::carve(brush, at).specks(40),
                    4 => Edit::carve(brush, at).strength(50).count_materials(),
                    5 => Edit::carve(brush, at).debris().specks(9).rim(3, dice.colour()),
                    6 => Edit::fill(brush, at, pattern()).material(Material::ICE),
                    7 => Edit::fill(brush, at, Ink::Picture).replace().layer(Layer::Indestructible),
                    8 => Edit::fill(brush, at, dice.colour()),
                    9 => Edit::paint(brush, at, dice.colour()),
                    10 => Edit::paint(brush, at, pattern()),
                    _ => Edit::paint(brush, at, Ink::Picture),
                });
            }
        }
    }
    edits
}

pub fn ground() -> SoftGround {
    let heights = Heightmap::from_samples([3, 2], [0.0, 0.2, 0.1, 0.15, 0.0, 0.25]).unwrap();
    SoftGround::builder([16.0, 16.0]).origin([4000.0, 0.0, -8.0]).heights(heights).build().unwrap()
}

pub enum Step {
    Press(Press),
    Clear,
    ClearRegion([f32; 2], [f32; 2]),
    Refill(f32),
}

impl Step {
    pub fn apply(&self, ground: &mut SoftGround) {
        match *self {
            Step::Press(ref press) => ground.apply(press).unwrap(),
            Step::Clear => ground.clear(),
            Step::ClearRegion(corner, opposite) => ground.clear_region(corner, opposite).unwrap(),
            Step::Refill(metres) => ground.refill(metres).unwrap(),
        }
    }

    pub fn record(&self) -> GroundRecord {
        match *self {
            Step::Press(ref press) => press.into(),
            Step::Clear => GroundRecord::clear(),
            Step::ClearRegion(corner, opposite) => GroundRecord::clear_region(corner, opposite),
            Step::Refill(metres) => GroundRecord::refill(metres),
        }
    }
}

/// Each shape at rest and swept, in rounds with clears and snowfall between them.
pub fn steps() -> Vec<Step> {
    let shapes = [
        Shape::sphere(0.3),
        Shape::capsule(0.15, 0.4),
        Shape::cuboid([0.3, 0.15, 0.2]),
        Shape::wheel(0.4, 0.25),
        Shape::stamp(&picture(), [0.5, 0.3]),
        Shape::stamp(&picture(), [0.3, 0.6]).relief(0.07),
    ];
    let (mut dice, mut steps) = (Dice(2), Vec::new());
    for round in 0..6 {
        for shape in &shapes {
            let [x, z] = [4000.0, -8.0].map(|start| start + f64::from(dice.between(1.0, 15.0)));
            let [rest, from, to] = [(); 3].map(|()| {
                let [dx, dz] = [(); 2].map(|()| f64::from(dice.between(-1.0, 1.0)) / 1.1);
                let [i, j, k] = [(); 3].map(|()| dice.between(-0.4, 0.4));
                Pose::new(Point::precise([x + dx, dice.between(0.2, 0.35).into(), z + dz])).rotated([i, j, k, 1.0])
            });
            steps.extend([Press::new(shape, rest), Press::new(shape, to).swept_from(from)].map(Step::Press));
        }
        steps.push(match round {
            0 => Step::Clear,
            2 | 4 => Step::ClearRegion([4003.3, f32::NEG_INFINITY], [dice.between(4006.0, 4009.0), 1.7]),
            _ => Step::Refill(dice.between(0.01, 0.03)),
        });
    }
    steps
}
