//! Islands, against plain labelling of the whole level.

use std::cmp::Reverse;
use std::f32::consts::FRAC_PI_2;

use gouge::internal::{Random, fractal, hash2};
use gouge::{Anchors, Brush, Edges, Image, Layer, Material, PixelTerrain, Rect};

use super::{DIRT, dirt, pixels};

const STEEL: Material = Material::new(20);
const WOOD: Material = Material::new(200);

/// Blobs or static, with faint fringes, varied colours and materials, and sometimes a little rock.
fn level(random: &mut Random) -> PixelTerrain {
    let size = [0; 2].map(|_| if random.below(4) == 0 { 64 << random.below(2) } else { 1 + random.below(200) });
    let (seed, scale, rock) = (random.bits() as u32, random.between(0.15, 6.0).powi(2), random.below(2) == 0);
    let (level, noise) = (random.between(-0.3, 0.2), |[x, y]: [u32; 2]| hash2(x as i32, y as i32, seed));
    let land = Image::from_fn(size, |at| {
        let ([r, g, b, _], height) = (noise(at).to_le_bytes(), fractal(at.map(|v| v as f32 / scale), 2, seed));
        [r, g, b, [0, 60, 255][usize::from(height > level - 0.1) + usize::from(height > level)]]
    });
    let hard = Image::from_fn(size, |at| [if rock && noise(at) % 3000 == 0 { 255 } else { 0 }; 4]);
    let material = |at| [STEEL, WOOD].get(noise(at) as usize % 300).map_or(noise(at) as u8 % 3, |rare| rare.id());
    let materials = Image::from_fn(size, |at| [material(at), 0, 0, 255]);
    let builder = PixelTerrain::builder().destructible(land.unwrap()).indestructible(hard.unwrap());
    builder.materials(materials.unwrap()).build().unwrap()
}

/// Every 4-connected part, in reading order.
fn parts(terrain: &PixelTerrain) -> Vec<Vec<[i32; 2]>> {
    let mut open: Vec<bool> = pixels(terrain.bounds()).map(|at| terrain.is_solid(at)).collect();
    let mut take = |at: &[i32; 2]| {
        terrain.bounds().contains(*at) && std::mem::take(&mut open[(at[1] * terrain.size()[0] as i32 + at[0]) as usize])
    };
    let flood = |start| {
        let (mut part, mut next) = (vec![Some(start).filter(&mut take)?], 0);
        while let Some(&[x, y]) = part.get(next) {
            part.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(&mut take));
            next += 1;
        }
        Some(part)
    };
    pixels(terrain.bounds()).filter_map(flood).collect()
}

fn centre(part: &[[i32; 2]]) -> [f32; 2] {
    [0, 1].map(|axis| (part.iter().map(|at| f64::from(at[axis]) + 0.5).sum::<f64>() / part.len() as f64) as f32)
}

#[test]
fn islands_are_those_that_labelling_the_level_finds() {
    let (mut random, mut total) = (Random(1), 0);
    for _ in 0..80 {
        let terrain = level(&mut random);
        let (parts, [right, bottom]) = (parts(&terrain), terrain.bounds().max().map(|v| v - 1));
        for round in 0..8 {
            let largest = round % 3 == 0;
            let sides = [0; 4].map(|_| round > 0 && random.below(4) == 0);
            let edges = Edges::OPEN.left(sides[0]).right(sides[1]).top(sides[2]).bottom(sides[3]);
            let most = if round % 4 == 1 { random.below(400).into() } else { u64::MAX };
            let anchors = if largest { Anchors::largest() } else { Anchors::default() }.edges(edges).max_area(most);
            // A few pixels of each level are of these two materials.
            let holding = &[STEEL, WOOD][..random.below(3) as usize];
            let anchors = holding.iter().copied().fold(anchors, Anchors::material);
            let corner = terrain.size().map(|side| random.below(side + 20) as i32 - 20);
            let around = Rect::new(corner, [0; 2].map(|_| 1 + random.below(100)));
            let anchor = |&[x, y]: &[i32; 2]| {
                terrain.layer([x, y]) == Some(Layer::Indestructible)
                    || holding.iter().any(|&material| terrain.material([x, y]) == Some(material))
                    || [x == 0, x == right, y == 0, y == bottom].into_iter().zip(sides).any(|(on, holds)| on && holds)
            };
            let mut loose: Vec<_> = parts.iter().filter(|p| p.len() as u64 <= most && !p.iter().any(anchor)).collect();
            if largest && loose.len() == parts.len() && !loose.is_empty() {
                loose.sort_by_key(|part| Reverse(part.len()));
                loose.remove(0);
            }
            loose.retain(|part| part.iter().any(|&at| around.grown(1).contains(at)));
            let key =
                |area: u64, rect: Rect, centre: [f32; 2]| (area, rect.min(), rect.max(), centre.map(f32::to_bits));
            let bounds = |p: &[[i32; 2]]| p.iter().fold(Rect::default(), |all, &at| all.union(Rect::new(at, [1, 1])));
            let mut expected: Vec<_> = loose.iter().map(|p| key(p.len() as u64, bounds(p), centre(p))).collect();
            let islands = terrain.islands(around, anchors);
            let mut found: Vec<_> = islands.iter().map(|i| key(i.area(), i.bounds(), i.centre_of_mass())).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{anchors:?} around {around:?}");
            total += found.len();
        }
    }
    assert!(total > 1000, "only {total} islands were compared");
}

#[test]
fn land_that_is_all_of_an_anchoring_material_holds_until_it_is_cut_off() {
    let mut terrain = PixelTerrain::blank([300, 300]).unwrap();
    terrain.fill(&Brush::rectangle([200, 10]), [164, 30], DIRT);
    terrain.apply(&gouge::Edit::fill(Brush::rectangle([64, 64]), [32, 32], DIRT).material(STEEL));
    let anchors = Anchors::default().material(STEEL);
    assert_eq!(terrain.islands(terrain.bounds(), Anchors::default()).len(), 1);
    assert!(terrain.islands(Rect::new([250, 25], [5, 5]), anchors).is_empty());
    let cut = terrain.carve(&Brush::rectangle([2, 40]), [163, 30]).bounds().unwrap();
    assert_eq!(terrain.islands(cut, anchors).iter().map(|island| island.area()).collect::<Vec<_>>(), [1000]);
}

#[test]
fn a_detached_piece_keeps_its_pixels_and_stamps_back_to_the_same_hash() {
    let (mut random, mut total) = (Random(2), 0);
    for round in 0..40 {
        let mut terrain = level(&mut random);
        terrain.set_hardness(Material::ICE, 9);
        let before = if round % 4 == 0 { terrain.without_colour() } else { terrain };
        let mut islands = before.islands(before.bounds(), Anchors::default());
        islands.sort_by_key(|island| Reverse(island.area()));
        for island in islands.iter().take(3) {
            let mut terrain = before.clone();
            let piece = terrain.detach(island).unwrap();
            let (land, [left, top]) = (piece.terrain(), piece.origin());
            let [part] = &parts(land)[..] else { panic!("a piece is one part") };
            assert_eq!((piece.area(), part.len() as u64), (island.area(), island.area()));
            assert_eq!((piece.centre_of_mass(), land.hardness(Material::ICE)), (centre(part), 9));
            assert_eq!(terrain.counts().destructible + piece.area(), before.counts().destructible);
            for &[x, y] in part {
                let at = [left + x, top + y];
                assert_eq!((land.colour([x, y]), land.material([x, y])), (before.colour(at), before.material(at)));
                let mut near = pixels(Rect::new(at, [1, 1]).grown(1));
                assert!(near.all(|at| terrain.is_solid(at) || terrain.colour(at) == [0; 4]), "a fringe was left");
            }
            assert!(terrain.detach(island).is_none());
            let report = terrain.stamp(land, [left as f32, top as f32], 0.0).unwrap();
            assert_eq!((report.added(), report.bounds()), (island.area(), Some(island.bounds())));
            assert_eq!(terrain.hash(), before.hash());
            total += 1;
        }
    }
    assert!(total > 40, "only {total} pieces were compared");
}

#[test]
fn detaching_takes_what_is_left_and_keeps_a_piece_collision_only() {
    let mut terrain = dirt([100, 80]).without_colour();
    assert!(terrain.islands(terrain.bounds(), Anchors::default()).is_empty());
    let island = terrain.islands(terrain.bounds(), Anchors::default().edges(Edges::OPEN)).remove(0);
    assert!(dirt([10, 10]).detach(&island).is_some_and(|piece| piece.area() == 100));
    let removed = terrain.carve(&Brush::circle(10), [50, 40]).removed();
    let piece = terrain.detach(&island).unwrap();
    assert_eq!((piece.area(), terrain.counts().destructible), (8000 - removed, 0));
    let mut land = piece.into_terrain();
    land.stamp(&dirt([100, 80]), [0.0, 0.0], 0.0).unwrap();
    assert_eq!((land.is_solid([50, 40]), land.colour([50, 40])), (true, [0; 4]));
}

#[test]
fn a_turned_stamp_fills_its_outline_and_spares_the_land() {
    let (mut random, piece) = (Random(3), dirt([70, 30]));
    for round in 0..30 {
        let mut terrain = PixelTerrain::blank([150, 130]).unwrap();
        terrain.fill(&Brush::circle(20), [70, 70], [1, 2, 3]);
        let (before, corner) = (terrain.clone(), [0; 2].map(|_| random.between(0.0, 140.0)));
        let radians = if round < 4 { round as f32 * FRAC_PI_2 } else { random.between(-7.0, 7.0) };
        let added = terrain.stamp(&piece, corner, radians).unwrap().added();
        assert_eq!(terrain.counts().destructible, before.counts().destructible + added);
        for at in pixels(terrain.bounds()) {
            let ([x, y], (sin, cos)) = ([0, 1].map(|axis| at[axis] as f32 + 0.5 - corner[axis]), radians.sin_cos());
            let depth = (35.0 - (x * cos + y * sin - 35.0).abs()).min(15.0 - (y * cos - x * sin - 15.0).abs());
            if before.is_solid(at) || depth < -0.001 {
                assert_eq!(terrain.colour(at), before.colour(at));
            } else if depth > 0.001 {
                assert_eq!((terrain.is_solid(at), terrain.colour(at)), (true, DIRT));
            }
        }
    }
}

#[test]
fn a_stamp_refuses_what_is_not_finite_and_clips_what_is_far() {
    let (mut terrain, piece) = (PixelTerrain::blank([50, 50]).unwrap(), dirt([9, 9]));
    assert!(terrain.stamp(&piece, [f32::NAN, 0.0], 0.0).is_err());
    assert!(terrain.stamp(&piece, [0.0, 0.0], f32::INFINITY).is_err());
    for corner in [[f32::MAX, 0.0], [0.0, f32::MIN], [-3e9, 3e9]] {
        assert_eq!(terrain.stamp(&piece, corner, f32::MAX).unwrap().added(), 0);
    }
    assert_eq!(terrain.stamp(&piece, [-4.0, 47.0], 0.0).unwrap().added(), 15);
}
