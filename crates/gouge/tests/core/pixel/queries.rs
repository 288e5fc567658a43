//! Each collision query, against a model that tries every pixel.

use gouge::internal::Random;
use gouge::{Brush, Collider, Edges, Edit, Filter, Layer, Material, PixelTerrain, Query, Rect};
use proptest::prelude::*;

use super::{DIRT, pixels};
use crate::seeded;

type Point = [f64; 2];

/// Blobs, specks and holes of both layers and three materials, in a level of no round size.
pub fn scattered(random: &mut Random) -> PixelTerrain {
    let mut terrain = PixelTerrain::blank([150, 140]).unwrap();
    for _ in 0..random.below(30) {
        let brush = Brush::circle([0, 1, 5, 12, 22][random.below(5) as usize]);
        let at = [random.below(150) as i32, random.below(140) as i32];
        let fill = Edit::fill(&brush, at, DIRT).material(Material::new(random.below(3) as u8));
        match random.below(5) {
            0 => terrain.carve(&brush, at),
            1 => terrain.apply(&fill.layer(Layer::Indestructible)),
            _ => terrain.apply(&fill),
        };
    }
    terrain
}

struct Model {
    terrain: PixelTerrain,
    filter: Filter,
    /// Every solid pixel within 70 of the level.
    solid: Vec<[i32; 2]>,
    random: Random,
}

impl Model {
    fn new(seed: u64) -> Model {
        let mut random = Random(seed);
        let mut terrain = scattered(&mut random);
        let [left, right, top, bottom] = [(); 4].map(|()| random.below(3) == 0);
        terrain.set_edges(Edges::OPEN.left(left).right(right).top(top).bottom(bottom));
        let (all, kind) = (Filter::ALL, random.below(6) as usize);
        let (soft, hard) = (Layer::Destructible, Layer::Indestructible);
        let filter = [all, all, all.layer(soft), all.layer(hard), all.without(Material::ICE), all.only(Material::ICE)];
        let is_solid = |&[x, y]: &[i32; 2]| {
            let (layer, ice) = (terrain.layer([x, y]), terrain.material([x, y]) == Some(Material::ICE));
            let seen = layer.is_some_and(|layer| [true, true, layer == soft, layer == hard, !ice, ice][kind]);
            seen || (left && x < 0) || (right && x >= 150) || (top && y < 0) || (bottom && y >= 140)
        };
        let solid = pixels(terrain.bounds().grown(70)).filter(is_solid).collect();
        Model { terrain, filter: filter[kind], solid, random }
    }

    fn query(&self) -> Query<'_> {
        self.terrain.query_with(self.filter)
    }

    fn place(&mut self) -> [f32; 2] {
        [(); 2].map(|()| self.random.between(-20.0, 170.0))
    }

    fn shape(&mut self) -> Shape {
        let [a, b, c, d, radius] = [(); 5].map(|()| self.random.between(0.1, 12.0));
        match self.random.below(4) {
            0 => Shape::Point,
            1 => Shape::Box([a, b]),
            2 => Shape::Capsule([[0.0; 2]; 2], radius),
            _ => Shape::Capsule([[a - 6.0, b - 6.0], [6.0 - 2.0 * c, 6.0 - d]], radius / 2.0),
        }
    }

    /// The solid pixels under a shape.
    fn under(&self, shape: Shape, at: Point) -> usize {
        let rows = [-26.0, 26.0].map(|dy| self.solid.partition_point(|pixel| f64::from(pixel[1]) < at[1] + dy));
        let near = self.solid[rows[0]..rows[1]].iter().filter(|pixel| (f64::from(pixel[0]) - at[0]).abs() < 26.0);
        near.filter(|&&pixel| Shape::Point.gap(at, pixel) <= shape.reach() && shape.gap(at, pixel) < 0.0).count()
    }
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Point,
    Box([f32; 2]),
    Capsule([[f32; 2]; 2], f32),
}

fn wide(at: [f32; 2]) -> Point {
    at.map(f64::from)
}

fn mix(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|i| a[i] + (b[i] - a[i]) * share)
}

/// The least of a convex function over 0 to 1, by ternary search.
fn least(f: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..45 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if f(a) < f(b) { high = b } else { low = a }
    }
    f(low)
}

impl Shape {
    fn collider(self) -> Collider {
        match self {
            Shape::Point => Collider::point(),
            Shape::Box(half) => Collider::rectangle(half.map(|v| 2.0 * v)),
            Shape::Capsule([[0.0, 0.0], [0.0, 0.0]], radius) => Collider::circle(radius),
            Shape::Capsule([a, b], radius) => Collider::capsule(a, b, radius),
        }
    }

    /// How far it extends from its position on either axis.
    fn reach(self) -> f64 {
        f64::from(match self {
            Shape::Point => 0.0,
            Shape::Box([x, y]) => x.max(y),
            Shape::Capsule([a, b], radius) => radius + a[0].abs().max(a[1].abs()).max(b[0].abs()).max(b[1].abs()),
        })
    }

    /// How far it is from a pixel, which is negative where they overlap. It is convex in `at`.
    fn gap(self, at: Point, pixel: [i32; 2]) -> f64 {
        let apart = |offset: Point| [0, 1].map(|i| (at[i] + offset[i] - f64::from(pixel[i]) - 0.5).abs() - 0.5);
        let [x, y] = apart([0.0; 2]);
        match self {
            Shape::Point => x.max(y),
            Shape::Box(half) => (x - f64::from(half[0])).max(y - f64::from(half[1])),
            Shape::Capsule([a, b], radius) => {
                let distance = |share| apart(mix(wide(a), wide(b), share)).map(|v| v.max(0.0).powi(2));
                let squared = |share| distance(share).iter().sum::<f64>();
                (if a == b { squared(0.0) } else { least(squared) }).sqrt() - f64::from(radius)
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn overlaps_and_counts_match_the_model(seed: u64) {
        let mut model = Model::new(seed);
        for _ in 0..20 {
            let (shape, at) = (model.shape(), model.place());
            let due = model.under(shape, wide(at));
            prop_assert_eq!(model.query().count(shape.collider(), at), due as u64, "{:?} at {:?}", shape, at);
            prop_assert_eq!(model.query().overlaps(shape.collider(), at), due > 0);
        }
    }

    #[test]
    fn masks_match_the_model(seed: u64) {
        let mut model = Model::new(seed);
        let mask = Brush::capsule([-40, -9], [38, 12], 5);
        let covered: Vec<_> = pixels(mask.bounds()).filter(|&offset| mask.covers(offset)).collect();
        for _ in 0..10 {
            let at = model.place();
            let [x, y] = at.map(|v| v.floor() as i32);
            let is_solid = |[dx, dy]: &&[i32; 2]| model.solid.binary_search_by_key(&[y + dy, x + dx], |p| [p[1], p[0]]).is_ok();
            let due = covered.iter().filter(is_solid).count() as u64;
            prop_assert_eq!(model.query().count_mask(&mask, at), due);
            prop_assert_eq!(model.query().overlaps_mask(&mask, at), due > 0);
        }
    }

    #[test]
    fn rays_match_the_model(seed: u64) {
        let mut model = Model::new(seed);
        for index in 0..60 {
            let (a, mut b) = (model.place(), model.place());
            if index % 10 < 2 {
                b[index % 10] = a[index % 10];
            }
            let way = [b[0] - a[0], b[1] - a[1]];
            let entry = |pixel: &[i32; 2]| {
                let [x, y] = [0, 1].map(|i| [0, 1].map(|side| (f64::from(pixel[i] + side) - f64::from(a[i])) / f64::from(way[i])));
                let enter = x[0].min(x[1]).max(y[0].min(y[1])).max(0.0);
                (enter < x[0].max(x[1]).min(y[0].max(y[1])).min(1.0)).then_some((enter, *pixel))
            };
            let due = model.solid.iter().filter_map(entry).min_by(|a, b| a.0.total_cmp(&b.0));
            let hit = model.query().ray_cast(a, way, way[0].hypot(way[1]));
            prop_assert_eq!(hit.map(|hit| hit.pixel()), due.map(|due| due.1), "{:?} to {:?}", a, b);
            prop_assert_eq!(model.query().line_of_sight(a, b), due.is_none());
            if let (Some(hit), Some((time, pixel))) = (hit, due) {
                prop_assert!((f64::from(hit.time()) - time).abs() < 1e-5);
                prop_assert_eq!(hit.material(), model.terrain.material(pixel).unwrap_or_default());
                prop_assert_eq!(hit.layer(), model.terrain.layer(pixel).unwrap_or(Layer::Indestructible));
            }
            let [x, y] = a.map(|v| v.floor() as i32);
            let below = model.solid.iter().find(|pixel| pixel[0] == x && pixel[1] >= y);
            let ground = below.map(|pixel| [a[0], a[1].max(pixel[1] as f32)]);
            prop_assert_eq!(model.query().ground_below(a, f32::INFINITY), ground);
        }
    }

    #[test]
    fn a_sweep_is_clear_up_to_its_hit_and_touches_there(seed: u64) {
        let mut model = Model::new(seed);
        for _ in 0..8 {
            let (shape, from, to) = (model.shape(), model.place(), model.place());
            let hit = model.query().sweep(shape.collider(), from, to);
            if model.under(shape, wide(from)) > 0 {
                prop_assert_eq!(hit.map(|hit| hit.time()), Some(0.0));
                continue;
            }
            let at = |time: f64| mix(wide(from), wide(to), time);
            let end = hit.map_or(1.0, |hit| hit.time().into());
            let (middle, radius) = (at(end / 2.0), f64::from(hit.map_or(270.0, |hit| hit.distance())) / 2.0 + 25.0);
            let way = [0, 1].map(|i| f64::from(to[i] - from[i]));
            let width = 25.0 * way[0].hypot(way[1]);
            for &pixel in &model.solid {
                // Only the pixels near the path need the slow search.
                let [x, y] = [f64::from(pixel[0]) - middle[0], f64::from(pixel[1]) - middle[1]];
                if x * x + y * y > radius * radius || (x * way[1] - y * way[0]).abs() > width {
                    continue;
                }
                let gap = |shape: Shape| least(|share| shape.gap(at(share * end), pixel));
                prop_assert!(gap(Shape::Point) > shape.reach() || gap(shape) > -1e-3, "{:?} passed {:?}", shape, pixel);
            }
            let Some(hit) = hit else { continue };
            let gap = |along: f64| shape.gap([0, 1].map(|i| at(end)[i] + along * f64::from(hit.normal()[i])), hit.pixel());
            prop_assert!(gap(0.0).abs() < 1e-3 && (gap(0.5) - 0.5).abs() < 1e-3, "{:?}: {:?}", shape, hit);
            prop_assert!(Shape::Point.gap(wide(hit.point()), hit.pixel()).abs() < 1e-3);
            prop_assert!(model.solid.contains(&hit.pixel()));
        }
    }

    #[test]
    fn the_nearest_free_place_is_the_nearest(seed: u64) {
        let mut model = Model::new(seed);
        for _ in 0..20 {
            let (collider, at) = (model.shape().collider(), model.place());
            let moved = |[x, y]: [i32; 2]| [at[0] + x as f32, at[1] + y as f32];
            let square = |[x, y]: [i32; 2]| x * x + y * y;
            let offsets = pixels(Rect::new([-12, -12], [25, 25])).filter(|&offset| square(offset) <= 144);
            let free = offsets.filter(|&offset| !model.query().overlaps(collider, moved(offset)));
            let due = free.min_by_key(|&offset| square(offset)).map(moved);
            prop_assert_eq!(model.query().nearest_free(collider, at, 12.0), due);
        }
    }

    #[test]
    fn spawn_places_are_free_apart_and_on_land(seed: u64) {
        let model = Model::new(seed);
        let (shape, places) = (Shape::Box([3.5, 5.0]), model.query().spawn_places([7.0, 10.0], seed).collect::<Vec<_>>());
        for (index, &[x, y]) in places.iter().enumerate() {
            prop_assert_eq!(model.under(shape, wide([x, y])), 0);
            prop_assert!(model.under(shape, wide([x, y + 0.01])) > 0);
            prop_assert!(places[..index].iter().all(|p| (p[0] - x).abs() >= 7.0 || (p[1] - y).abs() >= 10.0));
        }
    }
}

#[test]
fn spawn_places_cover_a_floor_in_a_seeded_order() {
    let mut terrain = PixelTerrain::blank([400, 100]).unwrap();
    terrain.fill(&Brush::rectangle([400, 20]), [200, 90], DIRT);
    let [mut one, two] = [1, 2].map(|seed| terrain.query().spawn_places([10.0, 10.0], seed).collect::<Vec<_>>());
    assert_ne!(one, two);
    one.sort_by(|a, b| a[0].total_cmp(&b[0]));
    assert_eq!(one, (0..40).map(|i| [5.0 + 10.0 * i as f32, 75.0]).collect::<Vec<_>>());
}

/// Whole and half pixels, so that many lines run through corners and along faces.
#[test]
fn sight_is_the_same_both_ways_and_reaches_what_a_ray_hit() {
    let (mut seen, mut hits) = (0, 0);
    for seed in 0..40 {
        let mut random = Random(seed);
        let terrain = scattered(&mut random);
        for _ in 0..2000 {
            let a = [(); 2].map(|()| random.below(300) as f32 / 2.0);
            let way = [(); 2].map(|()| random.below(13) as f32 - 6.0);
            let b = [0, 1].map(|axis| a[axis] + 5.0 * way[axis]);
            assert_eq!(terrain.line_of_sight(a, b), terrain.line_of_sight(b, a), "{a:?} and {b:?}");
            seen += u32::from(terrain.line_of_sight(a, b));
            if let Some(hit) = terrain.ray_cast(a, way, 200.0).filter(|hit| hit.distance() > 0.0) {
                assert!(terrain.line_of_sight(a, hit.point()), "seed {seed}: {a:?} along {way:?} to {hit:?}");
                hits += 1;
            }
        }
    }
    assert!((10_000..75_000).contains(&seen) && hits > 5000, "{seen} {hits}");
}

#[test]
fn sight_grazes_a_corner_but_does_not_slip_between_two() {
    let mut terrain = PixelTerrain::blank([16, 16]).unwrap();
    terrain.fill(&Brush::rectangle([1, 1]), [8, 8], DIRT);
    assert!(terrain.line_of_sight([0.0, 9.0], [16.0, 7.0]) && !terrain.line_of_sight([0.0, 9.01], [16.0, 7.01]));
    terrain.fill(&Brush::rectangle([1, 1]), [7, 7], DIRT);
    assert!(!terrain.line_of_sight([0.0, 16.0], [16.0, 0.0]));
}
