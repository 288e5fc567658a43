//! Outlines, against the pixels and plain geometry.

use std::collections::{HashMap, HashSet};

use gouge::internal::Random;
use gouge::{Brush, Filter, Image, Layer, Material, Outlines, PixelTerrain, Rect, Region};

use super::{DIRT, dirt, pixels};

type Point = [f32; 2];
type Polygon = Vec<Point>;

fn picture(size: [u32; 2], solid: impl Fn(u32, u32) -> bool) -> Image {
    Image::from_fn(size, |[x, y]| if solid(x, y) { DIRT } else { [0; 4] }).unwrap()
}

fn land(size: [u32; 2], solid: impl Fn(u32, u32) -> bool) -> PixelTerrain {
    PixelTerrain::from_image(&picture(size, solid))
}

fn outlined(terrain: &PixelTerrain, tolerance: f32) -> Outlines {
    let mut outlines = Outlines::new(tolerance).unwrap();
    outlines.update(terrain);
    outlines
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..polygon.len()).map(|i| [polygon[i], polygon[(i + 1) % polygon.len()]])
}

fn cross(a: Point, b: Point, c: Point) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn area(polygon: &[Point]) -> f32 {
    edges(polygon).map(|[a, b]| cross(polygon[0], a, b)).sum::<f32>() / 2.0
}

fn areas(outlines: &Outlines) -> Vec<f32> {
    let mut areas: Vec<_> = outlines.loops().iter().map(|points| area(points)).collect();
    areas.sort_by(f32::total_cmp);
    areas
}

fn distance(p: Point, [a, b]: [Point; 2]) -> f32 {
    let (d, v) = ([b[0] - a[0], b[1] - a[1]], [p[0] - a[0], p[1] - a[1]]);
    let t = ((d[0] * v[0] + d[1] * v[1]) / (d[0] * d[0] + d[1] * d[1])).clamp(0.0, 1.0);
    (v[0] - t * d[0]).hypot(v[1] - t * d[1])
}

/// How often the polygons wind round a point near each pixel's centre, which lies on no edge.
fn windings<'a>(polygons: impl Iterator<Item = &'a [Point]>, rect: Rect) -> Vec<i32> {
    let ([left, top], [width, height]) = (rect.min(), rect.size().map(|side| side as usize));
    let mut windings = vec![0; width * height];
    for [a, b] in polygons.flat_map(edges).map(|edge| edge.map(|point| point.map(f64::from))) {
        for y in a[1].min(b[1]) as i32..a[1].max(b[1]) as i32 {
            let x = a[0] + (f64::from(y) + 0.5 - a[1]) * (b[0] - a[0]) / (b[1] - a[1]);
            let row = &mut windings[(y - top) as usize * width..][..width];
            let first = (x - f64::from(left) - 0.5001).ceil() as usize;
            row[first..].iter_mut().for_each(|winding| *winding += if b[1] < a[1] { 1 } else { -1 });
        }
    }
    windings
}

fn assert_simple(loops: &[Polygon]) {
    for points in loops {
        let distinct: HashSet<_> = points.iter().map(|point| point.map(f32::to_bits)).collect();
        assert!(distinct.len() == points.len() && area(points) != 0.0, "{points:?}");
    }
    let all: Vec<_> = loops.iter().flat_map(|points| edges(points)).collect();
    for (i, &[a, b]) in all.iter().enumerate() {
        for (_, &[c, d]) in all.iter().enumerate().filter(|&(j, _)| j != i) {
            let crosses = cross(a, b, c) * cross(a, b, d) < 0.0 && cross(c, d, a) * cross(c, d, b) < 0.0;
            let lands_on = cross(a, b, c) == 0.0 && c != a && c != b && distance(c, [a, b]) < 1e-3;
            assert!(!crosses && !lands_on && [a, b] != [c, d] && [a, b] != [d, c], "{a:?}-{b:?} meets {c:?}-{d:?}");
        }
    }
}

fn shape(region: &Region) -> Vec<Polygon> {
    region.loops().map(<[_]>::to_vec).collect()
}

/// A blast, a blob, a thin line or a patch of noise, often on a tile border.
fn edit(terrain: &mut PixelTerrain, random: &mut Random) {
    let mut pick = |low: i32, high: i32| random.between(low as f32, high as f32).floor() as i32;
    let at = [0; 2].map(|_| if pick(0, 3) == 0 { pick(60, 68) } else { pick(0, 140) });
    let strokes = match pick(0, 4) {
        0 => vec![(Brush::circle(pick(1, 30) as u32), at)],
        1 => vec![(Brush::capsule([0, 0], [pick(-60, 60), pick(-60, 60)], pick(0, 3) as u32), at)],
        2 => vec![(Brush::rectangle([pick(1, 70) as u32, pick(1, 70) as u32]), at)],
        _ => (0..60).map(|_| (Brush::rectangle([1, 1]), at.map(|v| v + pick(-5, 5)))).collect(),
    };
    let fills = pick(0, 2) == 0;
    for (brush, at) in strokes {
        _ = if fills { terrain.fill(&brush, at, DIRT) } else { terrain.carve(&brush, at) };
    }
}

fn levels() -> impl Iterator<Item = PixelTerrain> {
    (0..60).map(|seed| {
        let (mut terrain, mut random) = (land([140, 131], |_, _| seed % 2 == 0), Random(seed));
        (0..20).for_each(|_| edit(&mut terrain, &mut random));
        terrain
    })
}

#[test]
fn small_and_thin_shapes_keep_their_area() {
    for (tolerance, o) in [0.0, 1.0, 2.0].into_iter().flat_map(|t| [0, 20, 60, 63, 64].map(|offset| (t, offset))) {
        let of = |solid: fn(u32, u32) -> bool| {
            areas(&outlined(&land([100, 100], |x, y| x >= o && y >= o && solid(x - o, y - o)), tolerance))
        };
        assert_eq!(of(|x, y| x < 1 && y < 18), [18.0]);
        assert_eq!(of(|x, y| x < 1 && y < 1), [1.0]);
        assert_eq!(of(|x, y| x == y && x < 3), [1.0; 3]);
        assert_eq!(of(|x, y| x < 8 && y < 8 && [x, y] != [5, 5]), [-1.0, 64.0]);
    }
}

#[test]
fn flat_land_is_one_edge_across_tiles() {
    for top in [1, 40, 62, 63, 64, 65] {
        let loops = outlined(&land([300, 150], |_, y| y >= top), 2.0).loops();
        assert_eq!((loops.len(), loops[0].len(), area(&loops[0])), (1, 4, 300.0 * (150 - top) as f32));
    }
}

#[test]
fn a_slope_has_no_step_at_a_tile_border() {
    let loops = outlined(&land([256, 300], |x, y| y >= x + 20), 1.0).loops();
    assert!(loops[0].len() < 24, "{loops:?}");
    assert!(edges(&loops[0]).all(|[a, b]| a[0] != b[0] || a[0] % 256.0 == 0.0), "{loops:?}");
}

#[test]
fn a_full_tile_is_one_square() {
    let outlines = outlined(&dirt([192, 192]), 1.0);
    let pieces: Vec<_> = outlines.region(Rect::new([64, 64], [64, 64])).unwrap().pieces().collect();
    assert_eq!((pieces.len(), pieces[0].len(), area(pieces[0])), (1, 4, 4096.0));
}

#[test]
fn loops_are_simple_and_within_the_tolerance_of_the_pixels() {
    for terrain in levels() {
        let exact = outlined(&terrain, 0.0);
        assert_eq!(areas(&exact).iter().sum::<f32>(), terrain.counts().destructible as f32);
        let exact = exact.loops();
        for tolerance in [0.0, 0.8, 2.0, 9.0] {
            let outlines = outlined(&terrain, tolerance);
            let loops = outlines.loops();
            assert_simple(&loops);
            let near = |p: Point| loops.iter().flat_map(|l| edges(l)).any(|e| distance(p, e) <= tolerance + 1e-3);
            assert!(exact.iter().flatten().all(|&point| near(point)));
            let inside = windings(loops.iter().map(Vec::as_slice), terrain.bounds());
            assert_eq!(inside, windings(outlines.regions().flat_map(Region::loops), terrain.bounds()));
            for (at, winding) in pixels(terrain.bounds()).zip(inside) {
                let agrees = winding == i32::from(terrain.is_solid(at));
                assert!(agrees || (0..=1).contains(&winding) && near(at.map(|v| v as f32 + 0.5)), "{at:?}");
            }
        }
    }
}

#[test]
fn convex_pieces_and_triangles_cover_the_loops_once() {
    for outlines in levels().flat_map(|terrain| [0.0, 1.0, 2.0, 9.0].map(|tolerance| outlined(&terrain, tolerance))) {
        for region in outlines.regions() {
            assert_simple(&shape(region));
            let triangles: Vec<_> = region.triangles().collect();
            for parts in [region.pieces().collect::<Vec<_>>(), triangles.iter().map(|t| &t[..]).collect()] {
                for part in &parts {
                    let inward = |[a, b]: [Point; 2]| part.iter().filter(|&&c| cross(a, b, c) > 0.0).count();
                    assert!(part.len() >= 3 && edges(part).all(|edge| inward(edge) == part.len() - 2), "{part:?}");
                }
                assert_eq!(parts.iter().map(|part| area(part)).sum::<f32>(), region.loops().map(area).sum::<f32>());
                assert_eq!(windings(parts.into_iter(), region.rect()), windings(region.loops(), region.rect()));
            }
        }
    }
}

#[test]
fn updates_match_a_fresh_start_and_list_exactly_what_changed() {
    let shapes = |all: &Outlines| all.regions().map(|region| (region.rect(), shape(region))).collect::<HashMap<_, _>>();
    let mut random = Random(99);
    for mut terrain in levels().take(20) {
        let mut outlines = outlined(&terrain, 1.5);
        for _ in 0..20 {
            let before = shapes(&outlines);
            edit(&mut terrain, &mut random);
            let listed: HashSet<_> = outlines.update(&terrain).iter().copied().collect();
            let fresh = outlined(&terrain, 1.5);
            let after = shapes(&fresh);
            assert_eq!((shapes(&outlines), outlines.loops()), (after.clone(), fresh.loops()));
            let differing = before.keys().chain(after.keys()).filter(|rect| before.get(rect) != after.get(rect));
            assert_eq!(listed, differing.copied().collect());
        }
    }
}

#[test]
fn a_new_terrain_lists_its_regions_and_those_that_are_gone() {
    let mut outlines = outlined(&dirt([128, 64]), 1.0);
    let [small, gone, far] = [Rect::new([0, 0], [30, 30]), Rect::new([0, 0], [64, 64]), Rect::new([64, 0], [64, 64])];
    assert_eq!(outlines.update(&dirt([30, 30])), [small, gone, far]);
    assert_eq!([small, gone, far].map(|rect| outlines.region(rect).is_some()), [true, false, false]);
}

#[test]
fn a_filter_hides_land() {
    let builder = PixelTerrain::builder().destructible(picture([100, 10], |x, _| x < 70));
    let terrain = builder.indestructible(picture([100, 10], |x, _| x >= 70)).build().unwrap();
    let seen = |filter| {
        let mut outlines = outlined(&terrain, 1.0).filter(filter);
        outlines.update(&terrain);
        areas(&outlines)
    };
    assert_eq!(seen(Filter::ALL.layer(Layer::Destructible)), [700.0]);
    assert_eq!(seen(Filter::ALL.layer(Layer::Indestructible)), [300.0]);
    assert_eq!(seen(Filter::ALL.without(Material::ICE)), [1000.0]);
    assert!(seen(Filter::ALL.only(Material::ICE)).is_empty());
}

#[test]
fn a_negative_or_endless_tolerance_is_refused() {
    assert!([-1.0, f32::NAN, f32::INFINITY].into_iter().all(|tolerance| Outlines::new(tolerance).is_err()));
}

#[test]
fn pieces_with_few_corners_are_convex_and_cover_the_same_land() {
    let disc = land([64, 64], |x, y| (x as i32 - 32).pow(2) + (y as i32 - 32).pow(2) < 900);
    assert!(outlined(&disc, 1.0).regions().flat_map(Region::pieces).any(|piece| piece.len() > 8));
    for (terrain, limit) in levels().take(12).chain([disc]).zip([8, 3, 4].into_iter().cycle()) {
        let mut outlines = outlined(&terrain, 1.0).max_corners(limit);
        outlines.update(&terrain);
        for region in outlines.regions() {
            assert_eq!(windings(region.pieces(), region.rect()), windings(region.loops(), region.rect()));
            for piece in region.pieces() {
                let is_convex =
                    edges(piece).enumerate().all(|(i, [a, b])| cross(a, b, piece[(i + 2) % piece.len()]) > 0.0);
                assert!(piece.len() <= limit && is_convex, "{piece:?}");
            }
        }
    }
}
