//! Each carve kernel, held to a plain array that is carved a pixel at a time.

use gouge::internal::{Random, without_simd};
use gouge::{Brush, Cursor, Image, PixelTerrain, Rect};

use super::pixels;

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
