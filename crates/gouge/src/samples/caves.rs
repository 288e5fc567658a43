//! A 2048x2048 level of hills, strata and caves.

use crate::brush::{Brush, Cover};
use crate::image::{Image, Rgba};
use crate::noise::{fractal, hash2};
use crate::pixel::PixelTerrain;

const SIDE: u32 = 2048;

type Rgb = [f32; 3];

fn mix(a: Rgb, b: Rgb, t: f32) -> Rgb {
    let t = t.clamp(0.0, 1.0);
    [0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * t)
}

fn shade(colour: Rgb, light: f32) -> Rgb {
    colour.map(|channel| channel * light)
}

fn with_alpha([r, g, b]: Rgb, alpha: f32) -> Rgba {
    [r as u8, g as u8, b as u8, (alpha * 255.0) as u8]
}

/// From -0.5 to 0.5, and unrelated from one pixel to the next.
fn speckle(x: u32, y: u32, seed: u32) -> f32 {
    (hash2(x as i32, y as i32, seed) >> 24) as f32 / 255.0 - 0.5
}

/// A smooth function of the level's pixels, worked out at every fourth and interpolated.
struct Field(Vec<f32>);

impl Field {
    const ACROSS: usize = SIDE as usize / 4 + 2;

    fn new(value: impl Fn(f32, f32) -> f32) -> Field {
        let sample = |i: usize| value((i % Self::ACROSS * 4) as f32, (i / Self::ACROSS * 4) as f32);
        Field((0..Self::ACROSS * Self::ACROSS).map(sample).collect())
    }

    fn at(&self, x: u32, y: u32) -> f32 {
        let (x, y) = (x.min(SIDE), y.min(SIDE));
        let (u, v) = ((x % 4) as f32 / 4.0, (y % 4) as f32 / 4.0);
        let first = y as usize / 4 * Self::ACROSS + x as usize / 4;
        let row = |i: usize| self.0[i] * (1.0 - u) + self.0[i + 1] * u;
        row(first) * (1.0 - v) + row(first + Self::ACROSS) * v
    }
}

/// The nearest of a set of points scattered one to a cell: its hash, the offset from it in cells,
/// and how much farther the second nearest is (Worley, 1996).
fn nearest_cell(x: f32, y: f32, seed: u32) -> (u32, [f32; 2], f32) {
    let (mut first, mut second, mut found) = (9.0f32, 9.0f32, (0, [0.0; 2]));
    for (i, j) in (0..9).map(|n| (x as i32 + n % 3 - 1, y as i32 + n / 3 - 1)) {
        let hash = hash2(i, j, seed);
        let offset = [x - i as f32 - (hash & 255) as f32 / 255.0, y - j as f32 - (hash >> 8 & 255) as f32 / 255.0];
        let distance = offset[0] * offset[0] + offset[1] * offset[1];
        second = second.min(distance.max(first));
        if distance < first {
            (first, found) = (distance, (hash, offset));
        }
    }
    (found.0, found.1, second.sqrt() - first.sqrt())
}

/// Lays pebbles, lit from the upper left, on `soil`. They repeat every `period` cells.
fn pebbled(soil: Rgb, x: u32, y: u32, cell: u32, period: u32) -> Rgb {
    let hash = hash2((x / cell % period) as i32, (y / cell % period) as i32, cell);
    let part = |shift: u32| (hash >> shift & 31) as f32 / 31.0;
    if part(0) > 0.34 {
        return soil;
    }
    let radius = cell as f32 * (0.1 + 0.17 * part(5));
    let offset = |v: u32, shift| ((v % cell) as f32 - cell as f32 * (0.38 + 0.24 * part(shift))) / radius;
    let (dx, dy) = (offset(x, 10) * 0.8, offset(y, 15) * (1.0 + 0.3 * part(25)));
    let distance = (dx * dx + dy * dy).sqrt();
    let stone = shade(mix(soil, [176.0, 160.0, 146.0], 0.25 + 0.5 * part(20)), 1.02 - 0.14 * dx - 0.24 * dy);
    let shadow = (1.3 - (dx * dx + (dy - 0.35) * (dy - 0.35)).sqrt()).clamp(0.0, 0.35);
    mix(shade(soil, 1.0 - shadow), stone, (1.0 - distance) * radius)
}

/// The four layers of the built-in level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Caves {
    /// Sky, mountains and the walls of the caves.
    pub background: Image,
    /// Grass and soil.
    pub destructible: Image,
    /// Boulders and bedrock.
    pub indestructible: Image,
    /// Black where caves start out dug.
    pub destroyed: Image,
}

/// The built-in level, 2048x2048: grassy hills over soil, boulders and caves.
pub fn caves() -> PixelTerrain {
    Caves::generate().terrain()
}

/// A 128x128 pattern of loose soil that tiles.
pub fn dirt() -> Image {
    picture(128, |x, y| {
        let soil = shade([172.0, 120.0, 72.0], 1.0 + 0.1 * speckle(x, y, 3) + 0.1 * speckle(x / 2, y / 2, 4));
        with_alpha(pebbled(soil, x, y, 16, 8), 1.0)
    })
}

/// A face-shaped image brush, 96 pixels wide. It leaves its eyes and mouth standing.
pub fn face() -> Brush {
    let image = picture(96, |x, y| {
        let (x, y) = (x as f32 - 47.5, y as f32 - 47.5);
        let from = |cx: f32, cy: f32| ((x - cx) * (x - cx) + (y - cy) * (y - cy)).sqrt();
        let hole = from(-16.0, -12.0).min(from(16.0, -12.0)) < 8.0 || (y > 10.0 && (from(0.0, 0.0) - 27.0).abs() < 4.5);
        with_alpha(shade([255.0, 208.0, 70.0], 0.92 - y / 400.0), if hole { 0.0 } else { 47.0 - from(0.0, 0.0) })
    });
    Brush::from_image(&image, Cover::ALPHA).expect("the rule is given")
}

fn picture(side: u32, colour: impl Fn(u32, u32) -> Rgba) -> Image {
    Image::from_fn([side, side], |[x, y]| colour(x, y)).expect("the side is in range")
}

/// The fields that the layers are painted from. Those with an edge are in pixels, positive inside.
struct Fields {
    surface: Vec<f32>,
    ridges: Vec<[f32; 3]>,
    cave: Field,
    rock: Field,
    strata: Field,
    mottle: Field,
    cloud: Field,
}

impl Caves {
    /// Paints the layers.
    pub fn generate() -> Caves {
        let fields = Fields::new();
        Caves {
            background: picture(SIDE, |x, y| with_alpha(fields.background(x, y), 1.0)),
            destructible: picture(SIDE, |x, y| fields.soil(x, y)),
            indestructible: picture(SIDE, |x, y| fields.stone(x, y)),
            destroyed: picture(SIDE, |x, y| if fields.cave.at(x, y) > 0.0 { [0, 0, 0, 255] } else { [255; 4] }),
        }
    }

    /// The level that the layers make.
    pub fn terrain(&self) -> PixelTerrain {
        let Caves { background, destructible, indestructible, destroyed } = self.clone();
        let layers = PixelTerrain::builder().background(background).destructible(destructible);
        layers.indestructible(indestructible).destroyed(destroyed).build().expect("the layers are of one size")
    }
}

impl Fields {
    fn new() -> Fields {
        let height = |x: f32| 640.0 + 210.0 * fractal([x / 420.0, 0.4], 2, 12) + 16.0 * fractal([x / 70.0, 3.0], 2, 5);
        let ridge = |x: f32, n: u32| {
            let peaks = fractal([x / (330.0 - 70.0 * n as f32), 1.5], 5, 40 + n);
            400.0 + 75.0 * n as f32 + (190.0 - 45.0 * n as f32) * peaks
        };
        Fields {
            surface: (0..SIDE).map(|x| height(x as f32)).collect(),
            ridges: (0..SIDE).map(|x| [0, 1, 2].map(|n| ridge(x as f32, n))).collect(),
            cave: Field::new(|x, y| {
                let tunnel = 25.0 - 330.0 * fractal([x / 430.0, y / 250.0], 2, 21).abs();
                let hall = 190.0 * (fractal([x / 300.0, y / 170.0], 3, 33) - 0.3);
                let near_surface = (130.0 - (y - height(x))).max(0.0) * 0.6;
                tunnel.max(hall) + 9.0 * fractal([x / 34.0, y / 34.0], 3, 8) - near_surface
            }),
            rock: Field::new(|x, y| {
                let boulder = 130.0 * (fractal([x / 170.0, y / 120.0], 2, 57) - 0.54);
                let bedrock =
                    (y - 1975.0).max(24.0 - x.min(SIDE as f32 - x)) + 26.0 * fractal([x / 90.0, y / 90.0], 2, 6);
                boulder.max(bedrock) + 6.0 * fractal([x / 26.0, y / 26.0], 2, 9) - (60.0 - (y - height(x))).max(0.0)
            }),
            strata: Field::new(|x, y| y + 0.45 * (640.0 - height(x)) + 60.0 * fractal([x / 260.0, y / 200.0], 4, 2)),
            mottle: Field::new(|x, y| fractal([x / 40.0, y / 17.0], 3, 14)),
            cloud: Field::new(|x, y| fractal([x / 340.0, y / 85.0], 5, 71)),
        }
    }

    fn earth(&self, x: u32, y: u32) -> Rgb {
        const BANDS: [Rgb; 7] = [
            [140.0, 92.0, 56.0],
            [178.0, 122.0, 70.0],
            [204.0, 152.0, 92.0],
            [170.0, 98.0, 62.0],
            [190.0, 126.0, 80.0],
            [146.0, 82.0, 64.0],
            [164.0, 110.0, 78.0],
        ];
        let place = (self.strata.at(x, y) / 74.0).max(0.0);
        let band = |n: usize| BANDS[(place as usize + n) % BANDS.len()];
        let colour = mix(band(0), band(1), (place.fract() - 0.9 + 0.08 * speckle(x / 2, y, 1)) * 10.0);
        let deep = mix(colour, [104.0, 62.0, 84.0], (y as f32 - 1000.0) / 1700.0);
        shade(deep, 1.04 - 0.12 * place.fract() + 0.1 * self.mottle.at(x, y))
    }

    fn soil(&self, x: u32, y: u32) -> Rgba {
        let depth = y as f32 - self.surface[x as usize];
        if depth < 0.0 {
            // Blades of grass are too faint to be solid, so they are drawn and walked through.
            let blade = -depth < 9.0 * speckle(x, 0, 7) + 3.0 + 4.0 * self.mottle.at(x, 0);
            return if blade { [96, 178, 56, 127] } else { [0; 4] };
        }
        let turf = 13.0 + 9.0 * self.mottle.at(x * 3 % SIDE, 9) + 4.0 * speckle(x / 2, 0, 2);
        if depth < turf {
            let grass = mix([158.0, 214.0, 74.0], [56.0, 128.0, 52.0], depth / turf + 0.3 * speckle(x, y / 4, 5));
            return with_alpha(grass, 1.0);
        }
        let grain = 1.0 + 0.07 * speckle(x, y, 3) + 0.06 * speckle(x / 2, y / 2, 4);
        let soil = pebbled(pebbled(shade(self.earth(x, y), grain), x, y, 11, SIDE), x, y, 37, SIDE);
        let under_turf = (0.55 + (depth - turf) / 30.0).min(1.0);
        let by_rock = (0.66 - self.rock.at(x, y.saturating_sub(3)) / 30.0).clamp(0.66, 1.0);
        // Cave floors catch the light, and roofs do not.
        let cave = self.cave.at(x, y);
        let facing_up = (cave - self.cave.at(x, y + 2)).clamp(-1.5, 1.5);
        let edge = 1.0 + (1.0 + cave / 9.0).clamp(0.0, 1.0) * (0.17 * facing_up - 0.06);
        with_alpha(shade(soil, under_turf * by_rock * edge), 1.0)
    }

    fn stone(&self, x: u32, y: u32) -> Rgba {
        let inside = self.rock.at(x, y);
        if inside < -0.5 {
            return [0; 4];
        }
        let (hash, [dx, dy], gap) = nearest_cell(x as f32 / 34.0, y as f32 / 24.0, 3);
        let base = mix([98.0, 106.0, 126.0], [138.0, 144.0, 158.0], (hash >> 24) as f32 / 255.0);
        let facet = (1.0 - 0.14 * dx - 0.3 * dy) * (0.55 + gap * 6.0).min(1.0);
        let facing_up = (self.rock.at(x + 1, y + 2) - inside).clamp(-1.5, 1.5);
        let bevel = (1.0 + 0.2 * facing_up * (1.0 - inside / 9.0).max(0.0)) * (0.5 + inside / 3.0).clamp(0.5, 1.0);
        with_alpha(shade(base, facet * bevel * (1.0 + 0.08 * speckle(x, y, 8))), inside + 0.5)
    }

    fn background(&self, x: u32, y: u32) -> Rgb {
        let depth = y as f32 - self.surface[x as usize];
        if depth > 6.0 + 4.0 * self.mottle.at(x, y) {
            let (hash, [_, dy], gap) = nearest_cell(x as f32 / 58.0, y as f32 / 36.0, 11);
            let relief = (0.9 + (hash >> 24) as f32 / 1400.0 - 0.2 * dy) * (0.78 + gap * 2.0).min(1.0);
            let wall = mix(self.earth(x, y), [92.0, 84.0, 128.0], 0.42);
            let open = 0.35 + (self.cave.at(x, y.saturating_sub(8)) / 260.0).clamp(0.0, 0.1);
            return shade(wall, relief * (open + (0.16 - depth / 1500.0).max(0.0)));
        }
        let haze = [252.0, 226.0, 190.0];
        let (fx, fy) = (x as f32, y as f32);
        let mut sky = mix(mix([54.0, 116.0, 200.0], [150.0, 202.0, 236.0], fy / 380.0), haze, (fy - 280.0) / 260.0);
        let from_sun = ((fx - 1380.0) * (fx - 1380.0) + (fy - 290.0) * (fy - 290.0)).sqrt();
        sky = mix(sky, [255.0, 248.0, 222.0], (36.0 - from_sun).max(40.0 / (40.0 + from_sun) * 1.3 - 0.08));
        let cloud = self.cloud.at(x, y);
        let lit = mix([212.0, 216.0, 236.0], [255.0, 252.0, 246.0], 0.5 + 5.0 * (self.cloud.at(x, y + 9) - cloud));
        sky = mix(sky, lit, ((cloud - 0.14) * 4.5).min(0.92));
        let ranges = [[150.0, 168.0, 206.0], [106.0, 138.0, 180.0], [72.0, 116.0, 138.0]];
        for ((top, colour), mist) in self.ridges[x as usize].into_iter().zip(ranges).zip([330.0, 420.0, 520.0]) {
            sky = mix(
                sky,
                mix(colour, [206.0, 212.0, 216.0], ((fy - mist) / 380.0).min(0.55) + 0.05 * self.mottle.at(x, y)),
                fy - top,
            );
        }
        shade(sky, 1.0 + 0.008 * speckle(x, y, 6))
    }
}
