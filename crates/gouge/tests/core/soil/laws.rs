//! Contacts against the closed forms of Wong's Theory of Ground Vehicles, which are worked out again here.

use super::*;

/// The sinkage of a rigid wheel that is borne by one arc or by two, and the work of pressing its rut.
fn bekker(soil: Soil, newtons: f32, arcs: f32) -> [f32; 2] {
    let [n, kc, kphi] = soil.bekker_constants();
    let stiffness = 1e3 * (kc + kphi * WIDTH);
    let borne = |sinkage: f32| {
        let rises = (0..2000).map(|i| RADIUS - (RADIUS.powi(2) - ((i as f32 + 0.5) * RADIUS / 2000.0).powi(2)).sqrt());
        arcs * stiffness * rises.map(|rise| (sinkage - rise).max(0.0).powf(n)).sum::<f32>() * RADIUS / 2000.0
    };
    let sinkage = (1..4000).map(|i| i as f32 * 1e-4).find(|&sinkage| borne(sinkage) >= newtons).unwrap();
    [sinkage, stiffness * sinkage.powf(n + 1.0) / (n + 1.0)]
}

#[test]
fn a_wheel_at_rest_sinks_as_bekker_says_and_stays() {
    for (soil, published) in SOILS.into_iter().zip([0.0222, 0.152, 0.0531]) {
        let (mut ground, mut contact, [due, _]) = (field(soil, 0.6), wheel(1000.0), bekker(soil, 1000.0, 2.0));
        assert_within(due, published, 0.01, soil);
        let mut stand =
            |steps| (0..steps).map(|_| contact.step(&mut ground, [8.003, 0.0, 5.0], 0.01).unwrap()).last().unwrap();
        let (soon, later) = (stand(20), stand(500));
        assert_within(soon.sinkage(), due, 0.05, soil);
        assert_within(later.sinkage(), soon.sinkage(), 0.002, soil);
        assert_within(later.force()[1], 1000.0, 0.001, soil);
        assert_within(ground.depth([8.0, 5.0]).unwrap(), due, 0.05, soil);
    }
}

#[test]
fn a_rolling_wheel_follows_bekker_at_any_rate_speed_and_heading() {
    for (soil, published) in SOILS.into_iter().zip([[0.0344, 154.0], [0.213, 369.0], [0.109, 331.0]]) {
        let [sinkage, resistance] = bekker(soil, 1000.0, 1.0);
        assert_within(sinkage, published[0], 0.01, soil);
        assert_within(resistance, published[1], 0.02, soil);
        for way in [[1.0, 30.0, 0.0], [1.0, 240.0, 0.0], [0.4, 60.0, 0.5], [13.0, 30.0, 0.8], [7.0, 120.0, 1.57]] {
            let got = roll(&mut field(soil, 0.6), wheel(1000.0), 0.0, way);
            assert_within(got.sinkage, sinkage, 0.07, (soil, way));
            assert_within(got.resistance, resistance, 0.12, (soil, way));
            assert!(got.thrust.abs() < 1.0, "{got:?}");
        }
    }
}

#[test]
fn a_tracks_thrust_follows_janosi_and_hanamoto() {
    let published = [[3491.0, 4928.0, 5842.0], [1972.0, 3130.0, 4074.0], [3451.0, 4872.0, 5776.0]];
    for (soil, thrusts) in SOILS.into_iter().zip(published) {
        for (slip, published) in [0.02, 0.05, 0.2].into_iter().zip(thrusts) {
            let [c, phi, k] = soil.shear_constants();
            let dragged = slip * 2.0 / k;
            let due = (0.8 * c * 1e3 + 1e4 * phi.to_radians().tan()) * (1.0 - (1.0 - (-dragged).exp()) / dragged);
            assert_within(due, published, 0.005, (soil, slip));
            let track = Contact::new(Shape::cuboid([0.2, 0.3, 1.0]), 1000.0).load(1e4);
            let belt = |motion: Motion, turn| motion.belt(turn * glam::Vec3::Z / (1.0 - slip));
            assert_within(haul(&mut field(soil, 0.6), track, [1.0, 60.0, 0.3], belt).thrust, due, 0.04, (soil, slip));
        }
    }
}

#[test]
fn a_sledge_is_held_back_by_the_work_of_its_rut() {
    let sledge = Contact::new(Shape::cuboid([0.2, 0.3, 1.0]), 1000.0).load(1e4);
    let got = haul(&mut field(Soil::SNOW, 0.6), sledge, [1.0, 60.0, 0.0], |motion, _| motion);
    let [n, kc, kphi] = Soil::SNOW.bekker_constants();
    let sinkage = (12.5 / (kc / 0.4 + kphi)).powf(1.0 / n);
    assert_within(got.sinkage, sinkage, 0.06, "sinkage");
    assert_within(got.resistance, 1e3 * (kc + kphi * 0.4) * sinkage.powf(n + 1.0) / (n + 1.0), 0.15, "resistance");
}

#[test]
fn a_blade_meets_rankines_force() {
    let passive = (45_f32 + 28.0 / 2.0).to_radians().tan().powi(2);
    let due = 15_700.0 * 0.2 * 0.2 * passive / 2.0 + 2.0 * 1040.0 * 0.2 * passive.sqrt();
    assert_within(due, 1562.0, 0.002, "the closed form");
    let blade = Contact::new(Shape::cuboid([0.5, 0.4, 0.03]), 1e5).pushes();
    let felt =
        blade.feel(&field(Soil::SAND, 0.3), Motion::new([8.0, 0.5, 5.0]).velocity([0.0, 0.0, 2.0]), 0.1).unwrap();
    assert_within(-felt.force()[2], due, 0.01, "the force");
}

#[test]
fn each_pass_deepens_a_rut_by_less_and_rolls_more_easily() {
    for soil in SOILS {
        let mut ground = field(soil, 0.8);
        let passes = Vec::from_iter((0..5).map(|_| roll(&mut ground, wheel(1000.0), 0.0, [1.0, 60.0, 0.0])));
        for [first, second, third] in passes.array_windows() {
            let [more, less] = [second.sinkage - first.sinkage, third.sinkage - second.sinkage];
            assert!(0.0 < less && less < more && third.resistance < second.resistance, "{soil:?}: {passes:?}");
        }
    }
}

#[test]
fn a_wheel_rides_in_a_rut_that_a_press_left_and_on_bare_ground() {
    let mut ground = field(Soil::SAND, 1.0);
    ground.press(&Shape::cuboid([1.0, 0.5, 4.0]), [8.0, 0.9, 7.0]).unwrap();
    assert_within(roll(&mut ground, wheel(1000.0), 0.0, [1.0, 60.0, 0.0]).sinkage, 0.6, 0.04, "the pit");
    let on_a_road = roll(&mut field(Soil::SNOW, 0.0), wheel(1000.0), 0.3, [1.0, 60.0, 0.2]);
    assert!(on_a_road.sinkage == 0.0 && on_a_road.resistance.abs() < 15.0 && on_a_road.thrust > 200.0, "{on_a_road:?}");
}

#[test]
fn wet_soil_is_softer_and_grips_less() {
    let mut soaked = field(Soil::MUD, 0.6);
    soaked.set_wetness(1.0).unwrap();
    let [dry, wet] =
        [field(Soil::MUD, 0.6), soaked].map(|mut ground| roll(&mut ground, wheel(1000.0), 0.3, [1.0, 60.0, 0.0]));
    assert!(
        wet.sinkage > 1.5 * dry.sinkage && wet.thrust - wet.resistance < dry.thrust - dry.resistance,
        "{wet:?} {dry:?}"
    );
}

#[test]
fn a_wheel_that_spins_in_place_digs_in_and_throws_the_soil_behind() {
    let (mut ground, mut contact) = (field(Soil::MUD, 0.8), wheel(1000.0));
    let mut spin = |steps| {
        let motion = Motion::new([8.0, 0.0, 5.0]).spin([20.0, 0.0, 0.0]);
        (0..steps).map(|_| (ground.advance(0.02), contact.step(&mut ground, motion, 0.02).unwrap()).1).last().unwrap()
    };
    let (soon, later) = (spin(20), spin(150));
    assert!(later.slip() == 1.0 && later.sinkage() > soon.sinkage() + 0.04, "{soon:?} {later:?}");
    assert!(ground.moved([8.0, 4.3]) > Some(0.03) && ground.moved([8.0, 5.7]) == Some(0.0));
}

#[test]
fn a_later_tread_replaces_an_earlier_one() {
    let bars = |pitch: f32| {
        let image = gouge::Image::from_fn([1, 2], |[_, row]| [255 * row as u8; 4]).unwrap();
        wheel(500.0).tread(Shape::stamp(&image, [WIDTH, pitch]))
    };
    let mut ground = field(Soil::MUD, 0.6);
    for (contact, due) in [(bars(0.2), 10), (bars(0.5), 4), (wheel(500.0), 0)] {
        roll(&mut ground, contact, 0.0, [2.0, 30.0, 0.0]);
        let floor = Vec::from_iter((0..101).map(|i| ground.height([8.0, 5.65 + 0.02 * i as f32]).unwrap()));
        let lugs = floor.windows(2).map(|pair| pair[0] - pair[1] > 0.008).filter(|&falls| falls).count();
        assert_eq!(lugs, due, "{floor:?}");
    }
}
