//! Bouncing, rolling and coming to rest.

use gouge::{Brush, Collider, Flight, PixelTerrain, Projectile};

use super::{GRAVITY, MIDDLE, Misses, RATES, Slope, dot, land};

const ANGLES: [f32; 14] = [0.0, 1.0, 2.0, 5.0, 11.0, 20.0, 30.0, 38.0, 45.0, 53.0, 66.0, 80.0, 86.0, 89.0];
const RADII: [f32; 4] = [0.25, 1.0, 2.0, 9.0];

/// Every step of a flight. Half of each step's gravity comes before it and half after, as the manual advises.
fn fly(
    terrain: &PixelTerrain,
    ball: Projectile,
    start: [[f32; 2]; 2],
    gravity: f32,
    rate: u32,
    seconds: f32,
) -> Vec<Flight> {
    let ([mut at, mut velocity], dt) = (start, 1.0 / rate as f32);
    let fall = |[x, y]: [f32; 2]| [x, y + gravity * dt / 2.0];
    let step = |_| {
        let flight = ball.step(terrain.query(), at, fall(velocity), dt);
        (at, velocity) = (flight.position(), fall(flight.velocity()));
        flight
    };
    (0..(seconds * rate as f32).round() as u32).map(step).collect()
}

fn last(flights: Vec<Flight>) -> Flight {
    flights[flights.len() - 1]
}

#[test]
fn a_ball_leaves_a_slope_as_it_would_leave_a_smooth_one() {
    let mut misses = Misses::default();
    for slope in Slope::all(&ANGLES) {
        for (index, incidence) in [4.0f32, 10.0, 45.0, 90.0, 135.0, 170.0, 176.0].into_iter().enumerate() {
            for (shot, radius) in (0..16).map(|shot| (shot, RADII[shot % 4])) {
                let (speed, rate) = ([150.0, 300.0, 900.0][(shot + index) % 3], RATES[shot / 4]);
                let (sin, cos) = incidence.to_radians().sin_cos();
                let start = [
                    slope.place(shot as f32 * 3.7 - 90.0 * cos, radius + 90.0 * sin),
                    slope.vector(speed * cos, -speed * sin),
                ];
                let ball = Projectile::new(radius).bounce(0.5).friction(0.0);
                let [up, out] =
                    slope.parts(last(fly(&slope.terrain, ball, start, 0.0, rate, 180.0 / speed)).velocity());
                let error = (up - speed * cos).hypot(out - 0.5 * speed * sin) / speed;
                misses.near(
                    error,
                    0.0,
                    0.05,
                    format_args!("{}°, in at {incidence}°, radius {radius}, {speed} px/s, {rate} Hz", slope.degrees),
                );
            }
        }
    }
    misses.assert_none();
}

#[test]
fn a_ball_without_friction_slides_as_gravity_along_the_slope_drives_it() {
    let mut misses = Misses::default();
    for slope in Slope::all(&ANGLES) {
        for (radius, rate) in RADII.into_iter().flat_map(|radius| RATES.map(|rate| (radius, rate))) {
            for (speed, bounce) in [(-60.0, 0.0), (250.0, 0.0), (0.0, 0.6)] {
                let ball = Projectile::new(radius).bounce(bounce).rest_speed(0.0);
                let start = [slope.place(40.0, radius + 0.8), slope.vector(speed, 0.0)];
                let [up, out] =
                    slope.parts_of_place(last(fly(&slope.terrain, ball, start, GRAVITY, rate, 1.0)).position());
                let case = format_args!("{}°, radius {radius}, {speed} px/s, {rate} Hz", slope.degrees);
                misses.near(up - 40.0, speed - GRAVITY * slope.sin / 2.0, 7.0, case);
                misses.near(out - radius, 0.5, 1.5, format_args!("height at {case}"));
            }
        }
    }
    misses.assert_none();
}

#[test]
fn friction_slows_a_rolling_ball_by_the_second() {
    let mut misses = Misses::default();
    for slope in Slope::all(&ANGLES) {
        for (radius, rate) in RADII.into_iter().flat_map(|radius| RATES.map(|rate| (radius, rate))) {
            for (speed, friction) in [(200.0, 0.05f32), (-150.0, 0.02), (-100.0, 0.2)] {
                let ball = Projectile::new(radius).bounce(0.3).friction(friction).rest_speed(0.0);
                let from = slope.terrain.query().sweep(
                    Collider::circle(radius),
                    slope.place(100.0, 20.0),
                    slope.place(100.0, -5.0),
                );
                let [x, y] = from.unwrap().position();
                let start = [[x - 0.01 * slope.uphill, y - 0.01], slope.vector(speed, 0.0)];
                let [up, _] =
                    slope.parts_of_place(last(fly(&slope.terrain, ball, start, GRAVITY, rate, 1.0)).position());
                // Linear drag: the speed decays towards that at which drag balances gravity.
                let decay = -60.0 * (1.0 - friction).ln() * slope.cos;
                let terminal = -GRAVITY * slope.sin / decay;
                let due = terminal + (speed - terminal) * (1.0 - (-decay).exp()) / decay;
                let case =
                    format_args!("{}°, radius {radius}, {speed} px/s, friction {friction}, {rate} Hz", slope.degrees);
                misses.near(up - 100.0, due, 4.0 + 0.08 * due.abs(), case);
            }
        }
    }
    misses.assert_none();
}

#[test]
fn a_ball_without_friction_climbs_a_bowl_to_the_height_that_it_left() {
    let mut misses = Misses::default();
    for bowl in [40.0f32, 150.0] {
        let terrain = land(|x, y| y > 0.0 && x.hypot(y) > bowl);
        for (radius, rate) in RADII.into_iter().flat_map(|radius| RATES.map(|rate| (radius, rate))) {
            let track = bowl - radius - 1.0;
            let start = [[MIDDLE - 0.866 * track, MIDDLE + 0.5 * track], [0.0; 2]];
            let flights = fly(&terrain, Projectile::new(radius).rest_speed(0.0), start, GRAVITY, rate, 2.0);
            let far_side = flights.iter().map(Flight::position).filter(|at| at[0] > MIDDLE);
            let highest = far_side.map(|at| at[1]).fold(f32::MAX, f32::min);
            misses.near(
                highest,
                start[0][1],
                1.5 + 0.04 * bowl,
                format_args!("bowl {bowl}, radius {radius}, {rate} Hz"),
            );
        }
    }
    misses.assert_none();
}

#[test]
fn a_grenade_comes_to_rest_in_the_same_place_at_any_rate() {
    let mut misses = Misses::default();
    for slope in Slope::all(&[0.0, 2.0, 5.0, 11.0]) {
        for (radius, bounce, friction) in [(1.0, 0.3, 0.2), (2.0, 0.55, 0.15), (5.0, 0.8, 0.3), (2.0, 0.9, 0.3)] {
            // A lively ball gathers speed down a slope, and leaves the level before it settles.
            if bounce + slope.sin > 0.9 {
                continue;
            }
            let grenade = Projectile::new(radius).bounce(bounce).friction(friction);
            let start = [slope.place(0.0, 60.0), slope.vector(120.0, 0.0)];
            let ends = RATES.map(|rate| last(fly(&slope.terrain, grenade, start, GRAVITY, rate, 14.0)));
            let due = slope.parts_of_place(ends[3].position())[0];
            for (end, rate) in ends.into_iter().zip(RATES) {
                let case = format_args!("{}°, bounce {bounce}, {rate} Hz", slope.degrees);
                misses.check(end.is_resting(), format_args!("never rests at {case}"));
                misses.near(slope.parts_of_place(end.position())[0], due, 12.0 + 0.15 * due.abs(), case);
            }
        }
    }
    misses.assert_none();
}

#[test]
fn a_ball_rests_on_gentle_slopes_and_in_cracks_but_not_on_steep_slopes() {
    let mut misses = Misses::default();
    for slope in Slope::all(&[1.0, 20.0, 42.0, 49.0, 66.0, 80.0, 88.0]) {
        let crack = land(|x, y| y * slope.cos > -x.abs() * slope.sin + 300.0 * slope.cos);
        for (radius, rate) in RADII.into_iter().flat_map(|radius| RATES.map(|rate| (radius, rate))) {
            let ball = Projectile::new(radius).bounce(0.2).friction(0.5);
            let case = format_args!("{}°, radius {radius}, {rate} Hz", slope.degrees);
            let start = [slope.place(200.0, radius + 2.0), [0.0; 2]];
            let flights = fly(&slope.terrain, ball, start, GRAVITY, rate, 1.0);
            misses.check(flights.iter().any(Flight::is_resting) == (slope.sin < slope.cos), case);

            let flights =
                fly(&crack, ball.friction(0.1), [[MIDDLE + 1.0, MIDDLE - 100.0], [0.0; 2]], GRAVITY, rate, 4.0);
            let (late, end) = (&flights[3 * rate as usize..], flights[flights.len() - 1].position());
            let touches = crack.query().overlaps(Collider::circle(radius), [end[0], end[1] + 0.05]);
            let is_still = late.iter().all(|flight| flight.is_resting() && flight.position() == end);
            misses.check(is_still && touches, format_args!("in a crack of {case}"));
        }
    }
    misses.assert_none();
}

#[test]
fn walls_floors_and_corners_stay_square() {
    let room = land(|x, y| x > 0.0 || y > 0.0);
    let ball = Projectile::new(2.0).bounce(1.0);
    for gap in (0..50).map(|gap| 3.0 + gap as f32) {
        let onto_floor = [[MIDDLE - gap, MIDDLE - 20.0], [0.0, 200.0]];
        let onto_wall = [[MIDDLE - 20.0, MIDDLE - gap], [200.0, 0.0]];
        assert_eq!(last(fly(&room, ball, onto_floor, 0.0, 60, 0.2)).velocity(), [0.0, -200.0], "{gap}");
        assert_eq!(last(fly(&room, ball, onto_wall, 0.0, 60, 0.2)).velocity(), [-200.0, 0.0], "{gap}");
    }
    // Half its radius past a brink, the corner meets it 30° round.
    let cliff = land(|x, y| x < 0.0 && y > 0.0);
    let start = [[MIDDLE + 4.0, MIDDLE - 30.0], [0.0, 200.0]];
    let velocity = last(fly(&cliff, Projectile::new(8.0).bounce(1.0), start, 0.0, 60, 0.2)).velocity();
    assert!(dot(velocity, [0.866, -0.5]) > 199.9, "{velocity:?}");
}

#[test]
fn grenades_thrown_among_craters_all_come_to_rest_clear_of_the_land() {
    let (mut terrain, mut misses) = (land(|_, y| y > 0.0), Misses::default());
    terrain.set_edges(gouge::Edges::SOLID);
    for blast in 0..40 {
        terrain.carve(&Brush::explosion(20 + blast * 7 % 50), [blast as i32 * 97 % 768, 380 + blast as i32 * 13 % 60]);
    }
    for throw in 0..200 {
        let (radius, rate) = (RADII[throw % 4], RATES[throw / 4 % 4]);
        let start = [[20.0 + throw as f32 * 3.6, 300.0], [(throw * 37 % 400) as f32 - 200.0, 0.0]];
        let flights = fly(&terrain, Projectile::new(radius).bounce(0.55).friction(0.15), start, GRAVITY, rate, 8.0);
        assert!(flights.iter().all(|flight| !terrain.query().overlaps(Collider::circle(radius), flight.position())));
        let end = last(flights);
        misses.check(end.is_resting(), format_args!("throw {throw}, radius {radius}, {rate} Hz: {end:?}"));
    }
    misses.assert_none();
}
