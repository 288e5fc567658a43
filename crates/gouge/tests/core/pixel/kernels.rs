//! Each kernel, with SIMD and without, held to the same work done a pixel at a time.

use gouge::internal::{Random, without_simd};
use gouge::{Brush, Cover, Cursor, Image, PixelTerrain, Rect};

use super::{dirt, pixels};

/// Neither side is a whole number of tiles, nor of groups of rows.
const SIZE: [u32; 2] = [331, 203];
const LAND: u8 = 255;
const MERELY_DRAWN: u8 = 60;

/// The alpha of each pixel, row by row.
struct Plain(Vec<u8>);

impl Plain {
    /// Slanting bands of land, of merely drawn pixels and of nothing.
    fn banded() -> Plain {
        let band = |[x, y]: [i32; 2]| [LAND, LAND, MERELY_DRAWN, 0][((x + 3 * y) / 90 % 4) as usize];
        Plain(pixels(Rect::new([0, 0], SIZE)).map(band).collect())
    }

    fn terrain(&self) -> PixelTerrain {
        let image = Image::from_fn(SIZE, |[x, y]| [9, 9, 9, self.0[(y * SIZE[0] + x) as usize]]);
        PixelTerrain::from_image(&image.unwrap())
    }

    /// Gives the place and the alpha of each pixel that went.
    fn carve(&mut self, brush: &Brush, at: [i32; 2]) -> Vec<([i32; 2], u8)> {
        let mut taken = Vec::new();
        for offset in pixels(brush.bounds()) {
            let [x, y] = [at[0] + offset[0], at[1] + offset[1]];
            if Rect::new([0, 0], SIZE).contains([x, y]) && brush.covers(offset) {
                let alpha = std::mem::take(&mut self.0[(y * SIZE[0] as i32 + x) as usize]);
                taken.extend((alpha > 0).then_some(([x, y], alpha)));
            }
        }
        taken
    }
}

fn carves_match_a_plain_array() {
    let mut random = Random(1);
    for _ in 0..4 {
        let mut plain = Plain::banded();
        let (mut terrain, mut cursor) = (plain.terrain(), Cursor::new());
        terrain.changes(&mut cursor);
        for turn in 0..24 {
            let brush = match turn % 3 {
                0 => Brush::explosion(1 + random.below(140)),
                1 => Brush::rectangle([1 + random.below(150), 1 + random.below(150)]),
                _ => Brush::circle(random.below(6)),
            };
            let at = SIZE.map(|side| random.below(side + 40) as i32 - 20);
            // Every other carve meets tiles that a clone shares.
            let shared = (turn % 2 == 0).then(|| (terrain.clone(), terrain.counts()));
            let (report, taken) = (terrain.carve(&brush, at), plain.carve(&brush, at));

            let land = || taken.iter().filter(|(_, alpha)| *alpha == LAND).map(|(at, _)| Rect::new(*at, [1, 1]));
            assert_eq!(report.removed(), land().count() as u64);
            assert_eq!(report.bounds(), land().reduce(|all, pixel| all.union(pixel)));
            assert_eq!(report.is_empty(), taken.is_empty());
            let changed: Vec<Rect> = terrain.changes(&mut cursor).rects().collect();
            assert!(taken.iter().all(|(at, _)| changed.iter().any(|rect| rect.contains(*at))), "a change is missing");
            assert!(changed.iter().all(|rect| taken.iter().any(|(at, _)| rect.contains(*at))), "a tile lost nothing");
            assert!(shared.is_none_or(|(clone, counts)| clone.counts() == counts));
        }
        assert!(pixels(terrain.bounds()).map(|at| terrain.colour(at)[3]).eq(plain.0.iter().copied()));
        // A new reader is given every tile that is held, so an emptied tile that stayed would show.
        let held = |terrain: &PixelTerrain| terrain.changes(&mut Cursor::new()).rects().count();
        assert_eq!(held(&terrain), held(&plain.terrain()));
        assert_eq!(terrain.hash(), plain.terrain().hash());
    }
}

#[test]
fn the_fastest_kernel_matches_a_plain_array() {
    carves_match_a_plain_array();
}

#[test]
fn the_portable_kernel_matches_a_plain_array() {
    without_simd(carves_match_a_plain_array);
}

fn with_each_kernel(check: fn()) {
    check();
    without_simd(check);
}

#[test]
fn paint_is_rounded_to_the_nearest_for_every_alpha_and_colour() {
    with_each_kernel(|| {
        let under = |[x, y]: [u32; 2]| [x, 255 - x, x ^ 85, 200 + y].map(|v| v as u8);
        let level = PixelTerrain::from_image(&Image::from_fn([256, 2], under).unwrap());
        let chequers = Image::from_fn([256, 2], |[x, y]| [if (x + y) % 2 == 0 { 255 } else { 0 }; 4]).unwrap();
        let brush = Brush::from_image(&chequers, Cover::ALPHA).unwrap();
        for alpha in 0..=255u8 {
            let (mut terrain, paint) = (level.clone(), [255, alpha.wrapping_mul(37), 1, alpha]);
            terrain.paint(&brush, [128, 1], paint);
            for [x, y] in pixels(terrain.bounds()) {
                let mut expected = level.colour([x, y]);
                let share = if (x + y) % 2 == 0 { f64::from(alpha) / 255.0 } else { 0.0 };
                for (channel, paint) in expected[..3].iter_mut().zip(paint) {
                    *channel = (f64::from(paint) * share + f64::from(*channel) * (1.0 - share)).round() as u8;
                }
                assert_eq!(terrain.colour([x, y]), expected, "alpha {alpha} at {x}, {y}");
            }
        }
    });
}

/// `covers` tests one pixel in wide integers, and shares no code with the rasterisers.
#[test]
fn turned_and_scaled_brushes_carve_exactly_what_they_cover() {
    with_each_kernel(|| {
        let mut random = Random(2);
        for turn in 0..90 {
            let size = [(); 2].map(|()| 1 + random.below(100));
            let noise = Image::from_fn(size, |_| (random.bits() as u32).to_le_bytes()).unwrap();
            let brush = match turn % 3 {
                0 => Brush::from_image(&noise, Cover::ALPHA.threshold(random.below(256) as u8)).unwrap(),
                1 => Brush::from_image(&noise, Cover::DARK).unwrap(),
                _ => Brush::capsule([-20, 0], size.map(|v| v as i32 / 2 - 1), random.below(20)),
            };
            let quarters = if turn % 2 == 0 { random.between(-4.0, 4.0) } else { random.below(4) as f32 };
            let scale = [1.0, 1.0, 1.0 / 256.0, 0.4, 2.5, 200.0][turn / 15];
            let brush = brush.rotated(quarters * std::f32::consts::FRAC_PI_2).unwrap().scaled(scale).unwrap();
            let mut terrain = dirt([140, 110]);
            terrain.carve(&brush, [70, 55]);
            for [x, y] in pixels(terrain.bounds()) {
                assert_eq!(!terrain.is_solid([x, y]), brush.covers([x - 70, y - 55]), "turn {turn} at {x}, {y}");
            }
        }
    });
}
