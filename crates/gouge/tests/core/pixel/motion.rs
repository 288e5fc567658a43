//! Characters, projectiles and normals, and what every query promises.

use gouge::internal::Random;
use gouge::{Brush, Collider, Edges, Image, Moved, Mover, PixelTerrain, Projectile};

use super::queries::scattered;
use super::{DIRT, dirt};

const DT: f32 = 1.0 / 60.0;
const BODY: [f32; 2] = [8.0, 12.0];

fn level(is_solid: impl Fn(i32, i32) -> bool + Sync) -> PixelTerrain {
    let pixel = |[x, y]: [u32; 2]| if is_solid(x as i32, y as i32) { DIRT } else { [0; 4] };
    PixelTerrain::from_image(&Image::from_fn([300, 300], pixel).unwrap())
}

/// A floor at y = 250 that rises from x = 100 to 160.
fn ramp(gradient: f32) -> PixelTerrain {
    level(|x, y| y as f32 >= 250.0 - (x - 100).clamp(0, 60) as f32 * gradient)
}

/// Two seconds of walking, under gravity.
fn walk(terrain: &PixelTerrain, mover: Mover, mut at: [f32; 2], speed: f32) -> Vec<Moved> {
    let mut fall = 0.0;
    let step = |_| {
        let moved = mover.step(terrain.query(), at, [speed, fall + 10.0], DT);
        (at, fall) = (moved.position(), moved.velocity()[1]);
        assert!(!terrain.query().overlaps(Collider::rectangle(BODY), at));
        moved
    };
    (0..120).map(step).collect()
}

#[test]
fn a_mover_walks_up_and_down_slopes_without_leaving_the_ground() {
    for gradient in [0.25, 1.0, 1.5] {
        let (terrain, top) = (ramp(gradient), [200.0, 244.0 - 60.0 * gradient]);
        for (from, speed, to) in [([80.0, 244.0], 60.0, top), (top, -60.0, [80.0, 244.0])] {
            let steps = walk(&terrain, Mover::new(BODY), from, speed);
            assert!(steps.iter().all(|moved| moved.on_ground() && !moved.hit_wall()));
            assert_eq!(steps[119].position(), to);
        }
    }
}

#[test]
fn a_mover_slides_off_a_steep_slope_even_while_pushing_up_it() {
    for (gradient, mover) in [(3.0, Mover::new(BODY)), (1.0, Mover::new(BODY).max_slope(0.5))] {
        for (from, speed) in [([80.0, 244.0], 60.0), ([130.0, 130.0], 0.0), ([126.0, 244.0 - 30.0 * gradient], 60.0)] {
            let last = walk(&ramp(gradient), mover, from, speed)[119];
            assert!(last.on_ground() && last.position()[0] < 104.0, "{gradient} {from:?} {last:?}");
            assert_eq!(last.hit_wall(), speed > 0.0);
        }
    }
}

#[test]
fn a_mover_climbs_steps_up_to_its_limit() {
    for (height, end) in [(6, [200.0, 238.0]), (7, [96.0, 244.0])] {
        let terrain = level(|x, y| y >= if x < 100 { 250 } else { 250 - height });
        assert_eq!(walk(&terrain, Mover::new(BODY).step_up(6.0), [80.0, 244.0], 60.0)[119].position(), end);
    }
}

#[test]
fn a_buried_mover_comes_out_or_says_that_it_cannot() {
    let step = |y| Mover::new(BODY).step(ramp(0.0).query(), [50.0, y], [0.0, 10.0], DT);
    assert_eq!((step(260.0).position(), step(260.0).is_buried()), ([50.0, 244.0], false));
    assert_eq!((step(275.0).position(), step(275.0).is_buried()), ([50.0, 275.0], true));
}

#[test]
fn a_mover_never_enters_land() {
    for seed in 0..60 {
        let mut random = Random(seed);
        let mut terrain = scattered(&mut random);
        terrain.set_edges(Edges::SOLID);
        let size = [random.between(1.0, 12.0), random.between(1.0, 12.0)];
        let (mover, body) = (Mover::new(size), Collider::rectangle(size));
        let mut at = terrain.query().nearest_free(body, [75.3, 70.1], 256.0).unwrap();
        for _ in 0..100 {
            let velocity = [random.between(-900.0, 900.0), random.between(-400.0, 900.0)];
            at = mover.step(terrain.query(), at, velocity, DT).position();
            assert!(!terrain.query().overlaps(body, at), "seed {seed} at {at:?}");
        }
    }
}

#[test]
fn a_perfect_bounce_never_enters_a_wall_nor_gains_speed() {
    let terrain = level(|x, y| !(400..19_000).contains(&((x - 150).pow(2) + (y - 150).pow(2))));
    let (ball, speed) = (Projectile::new(2.5).bounce(1.0), |v: [f32; 2]| v.map(|v| f64::from(v).powi(2)).iter().sum());
    let (mut at, mut velocity, mut hits) = ([150.0, 80.0], [700.0, 310.0], 0);
    for _ in 0..100_000 {
        let flight = ball.step(terrain.query(), at, velocity, DT);
        let [before, after]: [f64; 2] = [velocity, flight.velocity()].map(speed);
        assert!(after <= before && after > 0.99 * speed([700.0, 310.0]));
        (at, velocity, hits) = (flight.position(), flight.velocity(), hits + u32::from(flight.hit().is_some()));
        assert!(!terrain.query().overlaps(Collider::circle(2.5), at));
    }
    assert!(hits > 3000, "{hits}");
}

#[test]
fn a_grenade_rests_and_falls_again_when_the_land_goes() {
    let (mut terrain, grenade) = (ramp(0.25), Projectile::new(2.0).bounce(0.5).friction(0.2));
    let mut flight = grenade.step(terrain.query(), [120.0, 200.0], [30.0, 0.0], DT);
    let mut fly = |terrain: &PixelTerrain, steps| {
        for _ in 0..steps {
            flight = grenade.step(
                terrain.query(),
                flight.position(),
                [flight.velocity()[0], flight.velocity()[1] + 10.0],
                DT,
            );
        }
        flight
    };
    let rest = fly(&terrain, 300);
    assert!(rest.is_resting());
    assert_eq!(fly(&terrain, 100).position(), rest.position());
    terrain.carve(&Brush::circle(20), rest.position().map(|v| v as i32));
    assert!(fly(&terrain, 10).position()[1] > rest.position()[1] + 5.0);
}

#[test]
fn nothing_passes_a_thin_or_diagonal_wall_at_any_speed() {
    for (slant, side) in [(0, 150.0), (1, 300.0)] {
        let mut terrain = level(|x, y| x + slant * y == side as i32 - slant);
        terrain.set_edges(Edges::SOLID);
        let (land, is_near) = (terrain.query(), |[x, y]: [f32; 2]| x + slant as f32 * y < side + 0.01);
        for speed in [1e5, 1e9, 1e30] {
            // The ray with an offset of 0 meets the very corner between two pixels.
            for from in (0..40).map(|offset| [100.0 + offset as f32 / 8.0, 100.0]) {
                assert!(is_near(land.ray_cast(from, [speed; 2], f32::INFINITY).unwrap().point()));
                assert!(is_near(land.sweep(Collider::circle(0.0), from, [speed; 2]).unwrap().position()));
                let flight = Projectile::new(0.0).bounce(1.0).step(land, from, [speed; 2], DT);
                assert!(flight.hit().is_some() && is_near(flight.position()));
                assert!(is_near(Mover::new([1.0; 2]).step(land, from, [speed; 2], DT).position()));
            }
        }
    }
}

#[test]
fn normals_in_a_slot_and_at_corners_point_out_of_the_land() {
    let slot = level(|x, y| x != 100 || y > 200);
    for x in [100.1, 100.5, 100.9] {
        assert_eq!(slot.query().normal([x, 100.5], 4.0), [0.0, -1.0]);
    }
    for terrain in [level(|x, y| x >= 100 && y >= 100), level(|x, y| x >= 100 || y >= 100)] {
        let normal = terrain.query().normal([100.0, 100.0], 4.0);
        assert!(normal.iter().all(|v| (v + 0.5f32.sqrt()).abs() < 1e-6), "{normal:?}");
    }
    assert_eq!(dirt([64, 64]).query().normal([30.2, 30.7], 4.0), [0.0, -1.0]);
}

#[test]
fn the_normal_of_a_round_hill_is_within_five_degrees() {
    let terrain = level(|x, y| (x - 150).pow(2) + (y - 150).pow(2) <= 10_000);
    for (y, x) in (0..360).map(|degrees| (degrees as f32).to_radians().sin_cos()) {
        let normal = terrain.query().normal([150.5 + 100.5 * x, 150.5 + 100.5 * y], 10.0);
        assert!(normal[0] * x + normal[1] * y > 5f32.to_radians().cos(), "{normal:?} for {x}, {y}");
    }
}

#[test]
fn wild_arguments_give_defined_answers() {
    let wild = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, -1.6e7, 1e-40, 0.0, 70.0];
    for edges in [Edges::OPEN, Edges::SOLID] {
        let mut terrain = scattered(&mut Random(3));
        terrain.set_edges(edges);
        let (land, mut random) = (terrain.query(), Random(1));
        for _ in 0..300 {
            let [a, b, c, d, e, size] = [(); 6].map(|()| wild[random.below(8) as usize]);
            let (at, way, somewhere) = ([a, b], [c, d], a.abs() < 1.7e7 && b.abs() < 1.7e7);
            let collider = Collider::capsule([e, 0.0], [0.0, d], size);
            let hits = [land.ray_cast(at, way, e), land.sweep(collider, at, way)];
            assert!(hits.iter().flatten().all(|hit| somewhere && (0.0..=1.0).contains(&hit.time())));
            assert!(somewhere || !(land.overlaps(collider, at) || land.line_of_sight(at, way)));
            assert!(land.nearest_free(collider, at, 3.0).is_none_or(|at| !land.overlaps(collider, at)));
            let [x, y] = land.normal(at, e);
            assert!((x.hypot(y) - 1.0).abs() < 1e-6);
            let (moved, flight) =
                (Mover::new([4.0; 2]).step(land, at, way, e), Projectile::new(2.0).step(land, at, way, e));
            let results = [moved.position(), moved.velocity(), flight.position(), flight.velocity()];
            assert!(!somewhere || results.as_flattened().iter().all(|v| v.is_finite()));
        }
    }
}

/// A hash of the bits of many queries' results.
fn digest(terrain: &PixelTerrain, mask: &Brush) -> u64 {
    let (land, mut random, mut hash) = (terrain.query(), Random(5), 0);
    for seed in 0..200 {
        let [at, to] = [(); 2].map(|()| [(); 2].map(|()| random.between(0.0, 150.0)));
        let capsule = Collider::capsule([-3.0, 1.0], [2.0, 4.0], 2.5);
        let flight = Projectile::new(1.5).bounce(0.7).friction(0.1).step(land, at, to, 1.0);
        let results = [
            [land.count(capsule, at) as f32, land.count_mask(mask, at) as f32],
            land.ray_cast(at, to, 200.0).map_or(at, |hit| hit.point()),
            land.sweep(capsule, at, to).map_or(at, |hit| hit.normal()),
            land.normal(at, 6.0),
            land.nearest_free(capsule, at, 9.0).unwrap_or(at),
            land.spawn_places(BODY, seed).next().unwrap_or(at),
            Mover::new(BODY).step(land, at, to, 0.3).position(),
            flight.position(),
            flight.velocity(),
        ];
        hash = results.as_flattened().iter().fold(hash, |hash, v| Random(hash ^ u64::from(v.to_bits())).bits());
    }
    hash
}

#[test]
fn results_are_the_same_on_every_platform() {
    assert_eq!(digest(&scattered(&mut Random(3)), &Brush::circle(4)), 9_696_722_054_920_413_891);
}

#[test]
fn queries_allocate_nothing() {
    let (terrain, mask) = (scattered(&mut Random(3)), Brush::circle(4));
    let first = digest(&terrain, &mask);
    assert_eq!(allocation_counter::measure(|| assert_eq!(digest(&terrain, &mask), first)).count_total, 0);
}
