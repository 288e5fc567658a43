//! Walking, landing, jumping and sliding.

use gouge::{Brush, Collider, Edges, Edit, Layer, Moved, Mover, PixelTerrain, Projectile};

use super::{GRAVITY, MIDDLE, Misses, RATES, Slope, land};
use crate::pixel::DIRT;

const WALKABLE: [f32; 11] = [0.0, 1.0, 5.0, 14.0, 20.0, 30.0, 37.0, 45.0, 52.0, 57.0, 60.0];
const STEEP: [f32; 6] = [62.0, 65.0, 70.0, 80.0, 85.0, 89.0];
const SIZES: [[f32; 2]; 4] = [[1.0, 1.0], [8.0, 12.0], [10.5, 16.0], [30.0, 20.0]];

fn sizes_and_rates() -> impl Iterator<Item = ([f32; 2], u32)> {
    SIZES.into_iter().flat_map(|size| RATES.map(|rate| (size, rate)))
}

/// A mover that keeps the velocity that each step returns, as a thrown one does.
struct Body<'a> {
    terrain: &'a PixelTerrain,
    mover: Mover,
    at: [f32; 2],
    velocity: [f32; 2],
    rate: u32,
}

impl<'a> Body<'a> {
    /// Standing on the slope, `up` along it.
    fn on(slope: &'a Slope, size: [f32; 2], up: f32, rate: u32) -> Body<'a> {
        let [x, y] = slope.place(up, 40.0);
        let from = [x.round(), y.round()];
        let slide_in = slope.terrain.query().sweep(Collider::rectangle(size), from, slope.place(up, -10.0)).unwrap();
        let clear = slope.vector(0.0, 1.5);
        let from = [0, 1].map(|axis| (slide_in.position()[axis] + clear[axis]).round());
        let at = slope
            .terrain
            .query()
            .sweep(Collider::rectangle(size), from, [from[0], 2000.0])
            .map_or(from, |hit| hit.position());
        Body {
            terrain: &slope.terrain,
            mover: Mover::new(size),
            at: at.map(|v| (v * 4.0).round() / 4.0),
            velocity: [0.0; 2],
            rate,
        }
    }

    fn run(&mut self, seconds: f32) -> Vec<Moved> {
        let dt = 1.0 / self.rate as f32;
        let fall = |[x, y]: [f32; 2]| [x, y + GRAVITY * dt / 2.0];
        let steps = (seconds * self.rate as f32).round() as u32;
        let step = |_| {
            let moved = self.mover.step(self.terrain.query(), self.at, fall(self.velocity), dt);
            (self.at, self.velocity) = (moved.position(), fall(moved.velocity()));
            moved
        };
        (0..steps).map(step).collect()
    }
}

#[test]
fn a_walk_keeps_its_speed_and_the_ground_both_ways() {
    let mut misses = Misses::default();
    for slope in Slope::all(&WALKABLE) {
        for ((size, rate), speed) in
            sizes_and_rates().flat_map(|case| [-150.0, -5.0, 20.0, 150.0].map(|speed| (case, speed)))
        {
            let mut body = Body::on(&slope, size, 0.0, rate);
            let from = body.at;
            body.velocity[0] = speed;
            let case = format_args!("{}°, {size:?}, {speed} px/s, {rate} Hz", slope.degrees);
            misses.check(body.run(1.0).iter().all(|moved| moved.on_ground() && !moved.hit_wall()), case);
            misses.near(body.at[0] - from[0], speed, 0.12, case);
            misses.near(
                from[1] - body.at[1],
                speed * slope.uphill * slope.sin / slope.cos,
                1.0 + slope.sin / slope.cos,
                case,
            );
        }
    }
    misses.assert_none();
}

#[test]
fn a_jump_lands_where_its_parabola_meets_the_slope_and_runs_on() {
    let mut misses = Misses::default();
    for slope in Slope::all(&WALKABLE) {
        let gradient = slope.uphill * slope.sin / slope.cos;
        for (index, (size, rate)) in sizes_and_rates().enumerate() {
            for (speed, jump) in [(120.0, 100.0), (-120.0, 100.0), (60.0, 250.0), (-40.0, 250.0), (0.0, 190.0)] {
                let mut body = Body::on(&slope, size, index as f32 * 1.37, rate);
                body.velocity = [speed, -jump];
                let steps = body.run(1.2);
                let case = format_args!("{}°, {size:?}, {speed} and {jump} px/s, {rate} Hz", slope.degrees);
                misses.check(steps.iter().all(|moved| !moved.hit_wall()), format_args!("a wall at {case}"));
                // The stairs lie within a pixel each way of the slope, which is worth most time in a low jump.
                let leaves_at = jump - speed * gradient;
                let due = (2.0 * leaves_at / GRAVITY).max(0.0);
                let slack = 1.0 / rate as f32 + ((1.0 + gradient.abs()) / leaves_at.abs()).min(0.12);
                let landing = steps.iter().position(Moved::on_ground).unwrap_or(steps.len() - 1);
                misses.near((landing + 1) as f32 / rate as f32, due, slack + 0.02, case);
                misses.check(steps[landing..].iter().all(Moved::on_ground), format_args!("a hop at {case}"));
            }
        }
    }
    misses.assert_none();
}

#[test]
fn a_mover_slides_down_a_steep_slope_as_a_block_does() {
    let mut misses = Misses::default();
    let gentle = Slope::all(&[24.0, 30.0, 45.0]).map(|slope| (slope, 20f32));
    for (slope, limit) in Slope::all(&STEEP).map(|slope| (slope, 60.0)).chain(gentle) {
        for (size, rate) in sizes_and_rates() {
            let mut body = Body::on(&slope, size, 150.0, rate);
            body.mover = body.mover.max_slope(limit.to_radians());
            let from = body.at;
            let case = format_args!("{}°, {size:?}, {rate} Hz", slope.degrees);
            misses.check(!body.run(0.5).iter().any(Moved::on_ground), format_args!("a foothold at {case}"));
            let due = GRAVITY * slope.sin.powi(2) * 0.125;
            misses.near(body.at[1] - from[1], due, 2.0 + 0.07 * due, case);
        }
    }
    misses.assert_none();
}

#[test]
fn the_slope_limit_holds_to_within_two_degrees() {
    let mut misses = Misses::default();
    for limit in [5f32, 15.0, 30.0, 45.0, 60.0, 75.0, 85.0] {
        for slope in Slope::all(&[limit - 0.2, limit + 2.0]) {
            let is_walkable = slope.degrees.abs() < limit;
            for place in 0..30 {
                let mut body = Body::on(&slope, SIZES[place % 4], place as f32 * 3.1, 60);
                body.mover = body.mover.max_slope(limit.to_radians());
                body.velocity[0] = if is_walkable { [10.0, -10.0][place % 2] } else { 0.0 };
                let holds = body.run(0.3).iter().all(|moved| moved.on_ground() == is_walkable);
                misses.check(holds, format_args!("{}° with a limit of {limit}°, at {place}", slope.degrees));
            }
        }
    }
    misses.assert_none();
}

#[test]
fn a_jump_slides_along_a_steep_overhang_and_under_a_gentle_ceiling() {
    let mut misses = Misses::default();
    for (side, rate) in [-1.0, 1.0].into_iter().flat_map(|side| RATES.map(|rate| (side, rate))) {
        let ceiling = |degrees: f32| land(|x, y| y < side * x * degrees.to_radians().tan());
        let body = |terrain, at, velocity| Body { terrain, mover: Mover::new([8.0, 12.0]), at, velocity, rate };

        let overhang = ceiling(80.0);
        let mut jumper = body(&overhang, [MIDDLE - side * 6.0, MIDDLE], [0.0, -300.0]);
        jumper.run(0.5);
        misses.near(MIDDLE - jumper.at[1], 75.0, 4.0, format_args!("an overhang at {rate} Hz"));

        let roof = ceiling(20.0);
        for start in 0..20 {
            let mut flier = body(&roof, [MIDDLE + start as f32 * 0.3, MIDDLE + 12.0], [side * 300.0, -20.0]);
            misses.check(!flier.run(0.3).iter().any(Moved::hit_wall), format_args!("a roof at {rate} Hz"));
        }
    }
    misses.assert_none();
}

#[test]
fn a_jump_reaches_no_ledge_above_its_top() {
    for (rate, (height, mounts)) in RATES.into_iter().flat_map(|rate| [(rate, (29.0, true)), (rate, (31.0, false))]) {
        let terrain = land(|x, y| y > if x > 0.0 { -height } else { 0.0 });
        let at = [MIDDLE - 4.0, MIDDLE - 6.0];
        // The top of this jump is 30 pixels up.
        let mut body = Body { terrain: &terrain, mover: Mover::new([8.0, 12.0]), at, velocity: [0.0, -190.0], rate };
        for _ in 0..rate {
            body.velocity[0] = 60.0;
            body.run(1.0 / rate as f32);
        }
        assert_eq!(body.at[0] > MIDDLE, mounts, "{height} px at {rate} Hz");
    }
}

#[test]
fn the_brink_of_a_low_tunnel_and_a_thin_ledge_are_firm() {
    let tunnel = land(|x, y| x < 0.0 && !(-14.0..0.0).contains(&y));
    let ledge = land(|x, y| x < 0.0 || (x < 30.0 && (0.0..1.0).contains(&y)));
    for (terrain, size, x) in [(&tunnel, [8.0, 12.0], 3.0), (&ledge, [2.0, 2.0], 1.0)] {
        let at = [MIDDLE + x, MIDDLE - size[1] / 2.0];
        let moved = Mover::new(size).step(terrain.query(), at, [0.0, 10.0], 1.0 / 60.0);
        assert_eq!((moved.position(), moved.on_ground()), (at, true));
    }
}

#[test]
fn a_default_mover_stays_on_every_spawn_place() {
    let peaks = land(|x, y| y > 150.0 * (x / 37.0).sin() + 40.0 * (x / 11.0).sin());
    for size in SIZES {
        let places: Vec<_> = peaks.query().spawn_places(size, 1).collect();
        assert!(places.len() > 5);
        for at in places {
            let mut body = Body { terrain: &peaks, mover: Mover::new(size), at, velocity: [0.0; 2], rate: 60 };
            assert!(body.run(0.2).iter().all(|moved| moved.on_ground() && moved.position() == at), "{size:?} {at:?}");
        }
    }
}

#[test]
fn nothing_that_is_buried_comes_out_through_rock() {
    for (thickness, sunk) in [1, 2, 6].into_iter().flat_map(|thickness| [0.0, 0.5, 3.0].map(|sunk| (thickness, sunk))) {
        let mut terrain = PixelTerrain::blank([200, 100]).unwrap();
        terrain.set_edges(Edges::SOLID);
        let rock = Edit::fill(Brush::rectangle([thickness, 100]), [100 + thickness as i32 / 2, 50], DIRT);
        terrain.apply(&rock.layer(Layer::Indestructible));
        terrain.fill(&Brush::rectangle([100, 100]), [50, 50], DIRT);
        let (mover, at) = (Mover::new([8.0, 12.0]).unstick(100.0), [96.0 + sunk, 60.0]);
        assert!(mover.step(terrain.query(), at, [0.0, 10.0], 0.1).is_buried());
        assert_eq!(Projectile::new(0.5).step(terrain.query(), [99.9, 60.0], [0.0; 2], 0.1).position(), [99.9, 60.0]);

        // A pocket on its own side is found, though the far side is nearer.
        terrain.carve(&Brush::rectangle([8, 12]), [50, 60]);
        let moved = Mover::new([7.0, 12.0]).unstick(100.0).step(terrain.query(), at, [0.0, 10.0], 0.1);
        assert!(!moved.is_buried() && moved.position()[0] < 52.0, "{moved:?}");
    }
}
