//! Grounds that are moved and turned, masked, roofed and textured.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles, vec2, vec3};
use gouge::internal::Random;
use gouge::{
    Brush, Contact, Cursor, Error, GroundTexture, Heightmap, Image, Motion, Pose, Press, Presser, Shape, SoftGround,
    SoftGroundBuilder, Soil, Stack, Weather,
};

fn bumpy() -> SoftGroundBuilder {
    let bumps = Heightmap::from_fn([5, 4], |[x, z]| ((x * 7 + z * 3) % 5) as f32 * 0.06).unwrap();
    SoftGround::builder([6.0, 4.0]).origin([-3.0, 0.5, -2.0]).heights(bumps).soil(Soil::MUD)
}

/// A ground where it was built, the same one placed, and the transform between them by glam's arithmetic.
fn twins() -> (SoftGround, SoftGround, Affine3A) {
    let (home, translation, radians) = (bumpy().build().unwrap(), vec3(40.0, -3.0, 7.0), 2.2);
    let mut placed = home.clone();
    placed.set_placement(translation, radians).unwrap();
    (home, placed, Affine3A::from_rotation_translation(Quat::from_rotation_y(radians), translation))
}

fn moved(transform: Affine3A, position: Vec3, rotation: Quat) -> Pose {
    Pose::new(transform.transform_point3(position)).rotated(Quat::from_affine3a(&transform) * rotation)
}

#[test]
fn a_placed_ground_answers_as_it_would_at_home() {
    let ((mut home, mut placed, transform), mut random) = (twins(), Random(1));
    let mut point = || vec3(random.between(-2.5, 2.5), random.between(0.8, 1.1), random.between(-1.5, 1.5));
    for shape in super::solids() {
        let (from, to, rotation) = (point(), point(), Quat::from_scaled_axis(point()));
        for (ground, transform) in [(&mut home, Affine3A::IDENTITY), (&mut placed, transform)] {
            let [from, to] = [from, to].map(|position| moved(transform, position, rotation));
            ground.apply(&Press::new(&shape, to).swept_from(from).load(3000.0)).unwrap();
        }
    }
    let (mut pressed, mut astray) = (0, 0);
    for _ in 0..500 {
        let (here, way) = (point(), point() - 3.0 * Vec3::Y);
        let there = transform.transform_point3(here);
        let normal = transform.transform_vector3(home.normal(here.xz()).unwrap().into());
        let hits = [
            home.ray_cast(here + Vec3::Y, way, 9.0),
            placed.ray_cast(there + Vec3::Y, transform.transform_vector3(way), 9.0),
        ];
        let [near, far] = hits.map(|hit| hit.map_or(0.0, |hit| hit.distance()));
        let wheel = Shape::wheel(0.3, 0.2);
        let rests = [
            home.rest_height(&wheel, here, 900.0),
            placed.rest_height(&wheel, moved(transform, here, Quat::IDENTITY), 900.0),
        ];
        let [low, high] = rests.map(|rest| rest.unwrap().unwrap());
        assert!((low - 3.0 - high).abs() < 1e-3);
        // A texel on a print's very edge may round either way.
        let agrees = (home.height(here.xz()).unwrap() - 3.0 - placed.height(there.xz()).unwrap()).abs() < 1e-3
            && normal.abs_diff_eq(placed.normal(there.xz()).unwrap().into(), 0.02)
            && (near - far).abs() < 2e-3;
        astray += usize::from(!agrees);
        pressed += usize::from(home.depth(here.xz()) > Some(0.01));
    }
    assert!(pressed > 20 && astray <= 2, "{astray} of {pressed}");
    assert_eq!(placed.height([0.0, 0.0]), None);
}

#[test]
fn a_wheel_feels_the_same_on_a_placed_ground() {
    let (mut home, mut placed, transform) = twins();
    let mut wheels = [(); 2].map(|()| Contact::new(Shape::wheel(0.3, 0.2), 100.0).load(1000.0));
    for step in 0..40 {
        let [ours, theirs] = &mut wheels;
        let motion = |transform: Affine3A| {
            let pose = moved(transform, vec3(0.3, 1.0, -1.0 + step as f32 * 0.04), Quat::IDENTITY);
            let [velocity, spin] = [Vec3::Z * 2.4, Vec3::X * 9.0].map(|v| transform.transform_vector3(v));
            Motion::new(pose).velocity(velocity).spin(spin)
        };
        let due = ours.step(&mut home, motion(Affine3A::IDENTITY), 1.0 / 60.0).unwrap();
        let felt = theirs.step(&mut placed, motion(transform), 1.0 / 60.0).unwrap();
        assert!(
            transform.transform_vector3(due.force().into()).abs_diff_eq(felt.force().into(), 15.0),
            "{due:?} {felt:?}"
        );
    }
    assert!(placed.depth(transform.transform_point3(vec3(0.3, 0.0, 0.0)).xz()) > Some(0.02));
}

#[test]
fn what_stands_on_a_moving_ferry_leaves_one_print_and_its_saves_still_fit() {
    let level = SoftGround::new([6.0, 6.0]).unwrap();
    let (mut ferry, mut still, mut ball) = (level.clone(), level.clone(), Presser::new(Shape::sphere(0.25)));
    still.press(&Shape::sphere(0.25), [3.0, 0.4, 3.0]).unwrap();
    let mut cursor = Cursor::new();
    for step in 0..20 {
        let x = step as f32 * 0.5;
        ferry.set_placement([x, 0.0, 0.0], 0.0).unwrap();
        ball.press(&mut ferry, [x + 3.0, 0.4, 3.0]).unwrap();
        assert!(ferry.changes(&mut cursor).touches(gouge::Rect::new([0, 0], [1, 1])));
    }
    assert_eq!(ferry.hash(), still.hash());
    ferry.restore(&level);
    #[cfg(feature = "save")]
    ferry.resume(&still.to_save_against(&level).unwrap()).unwrap();
    assert_eq!((ferry.placement().0.to_array(), ferry.untouched_height([12.5, 3.0])), ([9.5, 0.0, 0.0], Some(0.3)));
    assert!(matches!(ferry.set_placement([0.0; 3], f32::NAN), Err(Error::Invalid { name: "radians", .. })));
}

/// A ring from 1 to 2.5 m about (3, 3), from a map with a sample every 10 cm.
fn ring() -> SoftGroundBuilder {
    let inset = |[x, z]: [u32; 2]| 0.75 - (vec2(x as f32, z as f32).distance(vec2(30.0, 30.0)) * 0.1 - 1.75).abs();
    SoftGround::builder([6.0, 6.0])
        .mask(Heightmap::from_fn([61, 61], |at| (0.5 + 3.0 * inset(at)).clamp(0.0, 1.0)).unwrap())
}

#[test]
fn a_mask_gives_an_outline_a_hole_and_rounded_sides() {
    let mut ground = ring().build().unwrap();
    for way in (0..40).map(|step| glam::Vec2::from_angle(step as f32 * 0.157)) {
        let height = |radius: f32| ground.height(way * radius + 3.0);
        assert_eq!([0.0, 0.98, 1.75, 2.52].map(height), [None, None, Some(0.3), None]);
        // A quarter circle of 15 cm, whose middle is 15 cm in and 15 cm up.
        assert!((height(2.44).unwrap() - 0.27).abs() < 0.015, "{:?}", height(2.44));
        let outwards = vec3(way.x, 0.0, way.y);
        let hit = ground.ray_cast([3.0, 0.1, 3.0], outwards, 9.0).unwrap();
        assert!((hit.distance() - 1.0).abs() < 0.015 && outwards.dot(hit.normal().into()) < -0.99, "{hit:?}");
    }
    assert_eq!(ground.ray_cast([3.0, 2.0, 3.0], [0.0, -1.0, 0.0], 9.0), None);
    let mut ball = Contact::new(Shape::sphere(0.25), 50.0);
    assert_eq!([3.0, 4.7].map(|x| ball.step(&mut ground, [x, 0.4, 3.0], 0.02).unwrap().is_touching()), [false, true]);
}

#[test]
fn rays_and_points_pass_through_a_hole_in_a_deck() {
    let grounds = [SoftGround::new([6.0, 6.0]).unwrap(), ring().origin([0.0, 3.0, 0.0]).build().unwrap()];
    let stack = Stack::new(grounds.iter().enumerate());
    assert_eq!([3.0, 4.7].map(|x| stack.beneath([x, 5.0, 3.0]).unwrap().0), [0, 1]);
    let cast = |from: [f32; 3], way: [f32; 3]| {
        stack.ray_cast(from, way, 20.0).map(|(key, hit)| (key, (hit.distance() * 10.0).round()))
    };
    assert_eq!(cast([3.0, 5.0, 3.0], [0.0, -1.0, 0.0]), Some((0, 47.0)));
    assert_eq!(cast([4.7, 1.0, 3.0], [0.0, 1.0, 0.0]), Some((1, 20.0)));
    // From under the ring, up through its hole.
    assert_eq!(cast([4.5, 1.0, 3.0], [-0.6, 0.8, 0.0]), None);
}

#[test]
fn nothing_fills_under_a_roof_at_any_frame_rate() {
    let snowed = |frames: u32| {
        let mut ground = SoftGround::builder([8.0, 8.0]).roof([4.0, 2.5, 4.0], [2.0, 1.0], 0.5).build().unwrap();
        ground.start_tracking();
        ground.apply(&Press::new(&Shape::cuboid([3.0, 0.5, 3.0]), [4.0, 0.6, 4.0]).by(1)).unwrap();
        ground.stain(&Brush::circle(140), [4.0, 4.0], [200, 0, 0]).unwrap();
        ground.set_weather(Weather::CLEAR.snowfall(0.03).wind([12.0, 0.0])).unwrap();
        (0..frames).for_each(|_| ground.advance(8.0 / frames as f32).unwrap());
        ground
    };
    let ground = snowed(64);
    assert_eq!(ground.hash(), snowed(1).hash());
    for (local, is_under) in
        [([0.0, 0.0], true), ([0.8, 0.3], true), ([-0.8, 0.3], true), ([1.2, 0.0], false), ([0.0, 0.7], false)]
    {
        let place = (Quat::from_rotation_y(0.5) * vec3(local[0], 0.0, local[1])).xz() + 4.0;
        assert_eq!((ground.is_sheltered(place), ground.trace_at(place).is_some()), (Some(is_under), is_under));
        let due = if is_under { (0.2, [200, 0, 0, 255]) } else { (0.0, [0; 4]) };
        assert_eq!((ground.depth(place).unwrap(), ground.stain_at(place).unwrap()), due, "at {local:?}");
    }
}

#[cfg(feature = "save")]
#[test]
fn a_mask_and_roofs_are_part_of_the_level_and_of_a_whole_save() {
    let ground = ring().roof([3.0, 2.0, 1.2], [1.0, 1.0], 0.3).build().unwrap();
    let loaded = SoftGround::from_save(&ground.to_save().unwrap()).unwrap();
    assert_eq!([[3.0, 3.0], [3.0, 1.2], [3.0, 4.8]].map(|at| loaded.is_sheltered(at)), [None, Some(true), Some(false)]);
    assert!(loaded.to_save_against(&ground).is_ok());
    for (other, cause) in [(ring(), "roofs"), (SoftGround::builder([6.0, 6.0]), "masks")] {
        let error = ground.to_save_against(&other.build().unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_mask_a_roof_or_a_texture_out_of_range_is_named() {
    let masked = |size, value| {
        SoftGround::builder([6.0; 2]).mask(Heightmap::from_fn(size, |_| value).unwrap()).build().map(drop)
    };
    let roofed = |size| SoftGround::builder([1000.0; 2]).roof([500.0; 3], size, 0.0).build().map(drop);
    let grey = |size| Image::from_fn(size, |_| [128; 4]).unwrap();
    let good = GroundTexture::new(&grey([8, 16]), 1.0);
    let textured = |soil, texture: GroundTexture| super::flat().set_soil_textures(soil, &good, &texture);
    let refusals = [
        (masked([1, 9], 1.0), "a mask's size"),
        (masked([2049, 2], 1.0), "a mask's size"),
        (masked([2, 2], 255.0), "`mask`"),
        (roofed([f32::NAN, 1.0]), "a roof's size"),
        (roofed([900.0; 2]), "tiles under roofs"),
        (textured(0, GroundTexture::new(&grey([100, 64]), 1.0)), "an albedo map's size"),
        (textured(0, good.clone().normal(&grey([16, 8]))), "its albedo's, 8x16"),
        (textured(0, GroundTexture::new(&grey([8, 8]), 0.0)), "metres"),
        (textured(1, good.clone()), "`soil`"),
    ];
    for (result, cause) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{result:?}, not {cause}");
    }
}
