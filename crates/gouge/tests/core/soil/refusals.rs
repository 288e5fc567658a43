//! What is out of range changes nothing.

use gouge::{Error, Press};

use super::*;

#[test]
fn a_contact_names_what_is_wrong_and_changes_nothing() {
    let (mut ground, at) = (field(Soil::SAND, 0.3), Motion::new([8.0, 0.6, 8.0]));
    let (sound, hash) = (Contact::new(Shape::wheel(0.4, 0.25), 100.0), ground.hash());
    for (contact, motion, seconds, naming) in [
        (sound.clone(), Motion::new([f32::NAN; 3]), 0.01, "position"),
        (sound.clone(), Motion::new([1e30; 3]), 0.01, "position"),
        (sound.clone(), at.velocity([1e9, 0.0, 0.0]), 0.01, "velocity"),
        (sound.clone(), at.spin([f32::NAN; 3]), 0.01, "spin"),
        (sound.clone(), at.belt([f32::INFINITY; 3]), 0.01, "belt"),
        (sound.clone(), at.driven(f32::NAN, 0.0), 0.01, "torque"),
        (sound.clone(), at.driven(0.0, -1.0), 0.01, "brake"),
        (sound.clone(), at, 0.0, "seconds"),
        (sound.clone().suspension(0.0, 1.0, 1.0), at, 0.01, "stiffness"),
        (sound.clone().load(f32::NAN), at, 0.01, "load"),
        (sound.clone().tread(Shape::sphere(1.0)), at, 0.01, "tread"),
        (Contact::new(Shape::sphere(0.3), 0.0), at, 0.01, "kilograms"),
        (Contact::new(Shape::sphere(0.3), 1.0), at.driven(1.0, 0.0), 0.01, "a wheel"),
        (Contact::new(Shape::sphere(0.01), 1.0), at, 0.01, "two texels"),
        (Contact::new(Shape::sphere(90.0), 1.0), at, 0.01, "texels under a contact"),
    ] {
        let mut stepped = contact.clone();
        let error = stepped.step(&mut ground, motion, seconds).unwrap_err();
        assert!(
            matches!(error, Error::Invalid { .. } | Error::TooLarge { .. }) && error.to_string().contains(naming),
            "{error}"
        );
        assert_eq!((format!("{stepped:?}"), ground.hash()), (format!("{contact:?}"), hash));
    }
}

#[test]
fn tools_name_what_is_wrong_and_change_nothing() {
    let mut ground = SoftGround::new([500.0, 500.0]).unwrap();
    let (hash, blade) = (ground.hash(), Press::new(&Shape::cuboid([1.0; 3]), [9.0, 1.1, 9.0]));
    let vast = Press::new(&Shape::cuboid([90.0; 3]), [200.0, 0.0, 200.0]);
    for (error, naming) in [
        (ground.dig(&blade, f64::NAN).unwrap_err(), "capacity"),
        (ground.dig(&vast, 1.0).unwrap_err(), "texels marked"),
        (ground.push(&vast).unwrap_err(), "texels marked"),
        (ground.push(&blade.clone().swept_from([f32::NAN; 3])).unwrap_err(), "position"),
        (ground.push(&blade.swept_from([400.0, 1.1, 9.0])).unwrap_err(), "strides"),
        (ground.dump([-1.0, 9.0], 1.0).unwrap_err(), "within the level"),
        (ground.dump([9.0, 9.0], -1.0).unwrap_err(), "volume"),
        (ground.dump([90.0, 90.0], 400.0).unwrap_err(), "6.5 m"),
        (ground.dump([90.0, 90.0], 1e6).unwrap_err(), "texels under the heap"),
        (ground.set_piled(6.4).unwrap_err(), "piled"),
    ] {
        assert!(error.to_string().contains(naming), "{error}");
    }
    assert_eq!(ground.hash(), hash);
}

#[test]
fn wild_motions_give_finite_forces() {
    let mut random = gouge::internal::Random(5);
    let mut between = |low: f32, high: f32| low + (high - low) * random.below(10_001) as f32 / 1e4;
    let sole = gouge::samples::boot_sole();
    let shapes = [
        Shape::sphere(0.3),
        Shape::wheel(0.4, 0.2),
        Shape::capsule(0.1, 0.5),
        Shape::cuboid([0.3, 0.1, 0.5]),
        Shape::stamp(&sole, [0.2, 0.4]),
    ];
    let mut ground = SoftGround::builder([3.0, 2.0]).soil(Soil::SAND).build().unwrap();
    for shape in shapes {
        let plain = Contact::new(shape, 80.0);
        for mut contact in
            [plain.clone(), plain.clone().load(900.0), plain.clone().suspension(9e3, 0.0, 0.0), plain.pushes()]
        {
            for _ in 0..25 {
                let mut vector = |most: f32| [(); 3].map(|()| between(-most, most));
                let ([x, y, z], [a, b, c], velocity, spin) = (vector(2.0), vector(1.0), vector(170.0), vector(1700.0));
                let motion = Motion::new(Pose::new([x + 1.5, y / 2.0, z + 1.0]).rotated([a, b, c, 0.3]))
                    .velocity(velocity)
                    .spin(spin);
                let felt = contact.step(&mut ground, motion, between(1e-4, 0.099)).unwrap();
                ground.advance(0.02).unwrap();
                let numbers = [felt.force(), felt.torque(), [felt.sinkage(), felt.slip(), felt.spin()]];
                assert!(numbers.as_flattened().iter().all(|v| v.is_finite()), "{felt:?}");
            }
        }
    }
}
