//! Makers, their trails, their clumps and their prints' lifetimes.

use glam::{Vec2, vec2};
use gouge::{Contact, Maker, Motion, Place, Press, Presser, Rect, Shape, SoftGround, Soil, Weather};

fn tracking() -> SoftGround {
    let mut ground = SoftGround::builder([20.0, 20.0]).soil(Soil::SNOW).build().unwrap();
    ground.start_tracking();
    ground
}

fn tread(ground: &mut SoftGround, maker: Maker, place: Vec2) {
    ground.apply(&Press::new(&Shape::cuboid([0.06, 0.2, 0.14]), [place.x, 0.3, place.y]).by(maker)).unwrap();
}

fn vector(place: Place) -> Vec2 {
    place.to_array().map(|v| v as f32).into()
}

/// Footsteps half a second apart, round three quarters of a circle of 4 m about (10, 10).
fn circle(ground: &mut SoftGround, maker: Maker) -> Vec<Vec2> {
    let step = |index: u32| {
        let out = Vec2::from_angle(index as f32 * 0.16);
        tread(ground, maker.heading(out.perp()), out * 4.0 + 10.0);
        ground.advance(0.5).unwrap();
        out * 4.0 + 10.0
    };
    (0..30).map(step).collect()
}

#[test]
fn each_print_knows_who_made_it_when_and_heading_where() {
    let mut ground = tracking();
    for (index, place) in circle(&mut ground, Maker::new(7)).into_iter().enumerate() {
        let trace = ground.trace_at(place).unwrap();
        assert_eq!((trace.maker(), trace.age()), (7, 15.0 - 0.5 * index as f32));
        assert!(Vec2::from(trace.heading().unwrap()).abs_diff_eq((place - 10.0).perp() / 4.0, 0.01));
        assert!(vector(trace.place()).distance(place) < 0.25);
    }
    assert_eq!(ground.trace_at([10.0, 10.0]), None);
    ground.refill(0.21).unwrap();
    assert_eq!(ground.freshest_trace([10.0, 10.0], f32::INFINITY, |_| true), None);
}

#[test]
fn a_trail_is_followed_step_by_step_across_another() {
    let mut ground = tracking();
    let steps = circle(&mut ground, Maker::new(7));
    let mut sled = Presser::new(Shape::sphere(0.08)).by(8);
    [2.0, 18.0].into_iter().for_each(|x| sled.press(&mut ground, [x, 0.3, 11.6]).unwrap());
    assert_eq!(ground.freshest_trace([14.0, 10.0], 2.5, |_| true).unwrap().maker(), 8);

    let mut trace = ground.trace_at(steps[0]).unwrap();
    let mut visited = vec![vector(trace.place())];
    while let Some(next) = ground.next_trace(&trace, 1.4) {
        visited.push(vector(next.place()));
        trace = next;
    }
    let nearest = |at: &Vec2| (0..steps.len()).min_by(|&a, &b| at.distance(steps[a]).total_cmp(&at.distance(steps[b])));
    let mut order = Vec::from_iter(visited.iter().filter_map(nearest));
    order.dedup();
    assert_eq!(order, Vec::from_iter(0..30));

    // The sled's whole rut is of one moment, and is followed by its heading.
    let freshest = ground.freshest_trace([10.0, 11.6], 2.0, |maker| maker == 8).unwrap();
    assert!(vector(freshest.place()).x > 11.7 && freshest.heading() == Some([1.0, 0.0]));
}

#[test]
fn treading_in_an_old_print_counts_and_stepping_over_a_deep_one_does_not() {
    let mut ground = tracking();
    tread(&mut ground, Maker::new(1), vec2(5.0, 5.0));
    for (maker, y, due) in [(2, 0.3, 2), (3, 0.45, 2)] {
        ground.advance(1.0).unwrap();
        ground.apply(&Press::new(&Shape::cuboid([0.06, 0.2, 0.14]), [5.0, y, 5.0]).by(maker)).unwrap();
        assert_eq!(ground.trace_at([5.0, 5.0]).unwrap().maker(), due);
    }
}

#[test]
fn captures_and_contacts_are_tracked_and_a_maker_changes_no_print() {
    let mut ground = tracking();
    let capture = ground.begin_capture(Rect::new([100, 100], [2, 2])).unwrap();
    ground.merge([capture.with_depths(&[0.1; 4]).unwrap().by(Maker::new(4).heading([0.0, -3.0])).unwrap()]);
    let trace = ground.trace_at([2.01, 2.01]).unwrap();
    assert_eq!((trace.maker(), trace.heading()), (4, Some([0.0, -1.0])));

    let drive = |mut ground: SoftGround, mut wheel: Contact| {
        for step in 0..30 {
            let motion =
                Motion::new([9.0, 1.0, 5.0 + step as f32 * 0.05]).velocity([0.0, 0.0, 3.0]).spin([10.0, 0.0, 0.0]);
            wheel.step(&mut ground, motion, 1.0 / 60.0).unwrap();
        }
        ground
    };
    let wheel = Contact::new(Shape::wheel(0.3, 0.2), 100.0).load(1000.0);
    assert_eq!(drive(tracking(), wheel.clone().by(5)).trace_at([9.0, 6.0]).unwrap().heading(), Some([0.0, 1.0]));
    assert_eq!(drive(super::flat(), wheel.clone().by(5)).hash(), drive(super::flat(), wheel).hash());
}

#[test]
fn a_print_with_a_lifetime_fades_at_its_end_whatever_the_frame_rate() {
    let after = |seconds: f32, frames: u32| {
        let mut ground = tracking();
        tread(&mut ground, Maker::new(1).lifetime(10.0), vec2(5.0, 5.0));
        tread(&mut ground, Maker::new(2), vec2(5.5, 5.0));
        (0..frames).for_each(|_| ground.advance(seconds / frames as f32).unwrap());
        ground
    };
    assert_eq!([8.0, 9.0, 10.0].map(|seconds| after(seconds, 64).depth([5.0, 5.0]).unwrap()), [0.2, 0.1, 0.0]);
    assert_eq!(after(9.0, 64).hash(), after(9.0, 1).hash());
    let ground = after(1000.0, 1);
    assert_eq!(
        [5.0, 5.5].map(|x| (ground.depth([x, 5.0]).unwrap(), ground.trace_at([x, 5.0]).is_some())),
        [(0.0, false), (0.2, true)]
    );
    assert!(tracking().apply(&Press::new(&Shape::sphere(1.0), [0.0; 3]).by(Maker::new(1).lifetime(-1.0))).is_err());
}

#[test]
fn clumps_land_ahead_and_are_hit_by_rays_trodden_flat_and_buried() {
    let thrown = |soil: Soil, way: Vec2| {
        let mut ground = SoftGround::builder([20.0, 20.0]).soil(soil.rim(0.0)).build().unwrap();
        (0..4).for_each(|i| {
            tread(&mut ground, Maker::new(1).heading(way).throws_clumps(), 10.0 + way.perp() * 0.15 * i as f32)
        });
        ground
    };
    let lumps = |ground: &SoftGround| {
        let places = (0..200 * 200).map(|i| vec2((i % 200) as f32, (i / 200) as f32) * 0.02 + 8.01);
        Vec::from_iter(places.filter(|&place| ground.height(place) > Some(0.31)))
    };
    for way in [Vec2::X, Vec2::NEG_Y] {
        let mut ground = thrown(Soil::SNOW, way);
        let found = lumps(&ground);
        assert!(found.len() > 20 && found.iter().all(|lump| (-0.15..1.2).contains(&way.dot(lump - 10.0))));
        let hit = ground.ray_cast([found[0].x, 1.3, found[0].y], [0.0, -1.0, 0.0], 9.0).unwrap();
        assert!((1.3 - hit.distance() - ground.height(found[0]).unwrap()).abs() < 1e-4);
        let mut flattened = ground.clone();
        flattened.press(&Shape::cuboid([2.0, 0.5, 2.0]), [10.0, 0.7, 10.0]).unwrap();
        assert!(found.iter().all(|&lump| flattened.height(lump) < Some(0.201)));
        ground.set_weather(Weather::CLEAR.snowfall(0.06)).unwrap();
        ground.advance(1.0).unwrap();
        assert_eq!(lumps(&ground), []);
    }
    assert_eq!(lumps(&thrown(Soil::SAND, Vec2::X)), []);
}

#[cfg(all(feature = "save", feature = "serde"))]
#[test]
fn trails_are_saved_sent_and_replayed() {
    use gouge::{Catalogue, Cursor, GroundRecord};
    let level = SoftGround::builder([20.0, 20.0]).soil(Soil::SNOW).build().unwrap();
    let mut records = vec![GroundRecord::set_placement([1.0, 0.0, 0.0], 0.1), GroundRecord::start_tracking()];
    for (x, maker) in [(5.0, Maker::new(1).throws_clumps()), (8.0, Maker::new(2).lifetime(3.0))] {
        let press = Press::new(&Shape::sphere(0.2), [x, 0.3, 6.0]).swept_from([x, 0.3, 5.0]).by(maker);
        records.extend([GroundRecord::from(&press), GroundRecord::advance(2.0)]);
    }
    let (mut ground, mut peer, mut cursor) = (level.clone(), level.clone(), Cursor::new());
    for record in serde_json::from_str::<Vec<GroundRecord>>(&serde_json::to_string(&records).unwrap()).unwrap() {
        ground.replay(&record, &Catalogue::new()).unwrap();
        peer.apply_delta(&ground.delta(&mut cursor).unwrap()).unwrap();
    }
    assert!(ground.depth([8.0, 5.5]).is_some_and(|depth| (0.05..0.15).contains(&depth)));
    for mut copy in [peer, SoftGround::from_save(&ground.to_save().unwrap()).unwrap()] {
        copy.set_placement([1.0, 0.0, 0.0], 0.1).unwrap();
        assert_eq!((copy.hash(), copy.trace_at([5.0, 5.5])), (ground.hash(), ground.trace_at([5.0, 5.5])));
        assert_eq!(copy.trace_at([5.0, 5.5]).map(|trace| (trace.maker(), trace.age())), Some((1, 4.0)));
    }
}
