//! Heights, normals, rays and heightmap files.

use std::io::Cursor;

use gouge::internal::Random;
use gouge::{Heightmap, Place, Press, Shape, SoftGround, samples};
use image::{DynamicImage, ImageBuffer, ImageFormat};

use super::flat;

#[test]
fn queries_follow_a_slope_placed_anywhere() {
    let slope = Heightmap::from_samples([2, 1], [0.0, 7.5]).unwrap();
    let mut ground = SoftGround::builder([10.0; 2]).origin([-5.0, 100.0, 20.0]).heights(slope).build().unwrap();
    let close = |found: Option<f32>, due: f32| assert!((found.unwrap() - due).abs() < 2e-4, "{found:?} for {due}");
    close(ground.bare_height([-1.0, 25.0]), 103.0);
    (0..3).for_each(|i| close(ground.normal([-1.0, 25.0]).map(|normal| normal[i]), [-0.6, 0.8, 0.0][i]));
    ground.press(&Shape::cuboid([0.5; 3]), [-1.0, 103.7, 25.0]).unwrap();
    close(ground.untouched_height([-1.0, 25.0]), 103.3);
    close(ground.height([-1.0, 25.0]), 103.2);
    close(ground.normal([-1.0, 25.0]).map(|normal| normal[1]), 1.0);
    assert_eq!([[5.1, 25.0], [0.0, 19.9], [f32::NAN, 25.0]].map(|place| ground.height(place)), [None; 3]);
}

#[test]
fn rays_stop_where_a_fine_march_does() {
    let (mut random, mut hits) = (Random(2), 0);
    let heights = Heightmap::from_fn([12, 12], |_| random.between(0.0, 0.6)).unwrap();
    let mut ground = SoftGround::builder([8.0, 8.0]).heights(heights).build().unwrap();
    ground.apply(&Press::new(&Shape::sphere(0.9), [7.0, 1.1, 6.0]).swept_from([1.0, 1.1, 2.0])).unwrap();
    for _ in 0..150 {
        let origin = [(-1.0, 9.0), (0.9, 1.5), (-1.0, 9.0)].map(|(low, high)| random.between(low, high));
        let direction = [(-1.0, 1.0), (-0.7, 0.05), (-1.0, 1.0)].map(|(low, high)| random.between(low, high));
        let length = direction.iter().map(|v| v * v).sum::<f32>().sqrt();
        let marched = (0..3000).map(|step| step as f32 * 0.002).find(|distance| {
            let [x, y, z] = [0, 1, 2].map(|i| origin[i] + direction[i] / length * distance);
            ground.height([x, z]).is_some_and(|height| y <= height)
        });
        match (ground.ray_cast(origin, direction, 6.0), marched) {
            (Some(hit), Some(due)) => {
                assert!((hit.distance() - due).abs() < 0.003, "{hit:?} for {due}");
                assert!((hit.point().to_array()[1] as f32 - origin[1] - direction[1] / length * due).abs() < 0.003);
                hits += 1;
            }
            (hit, due) => assert!(hit.is_none() && due.is_none(), "{hit:?} for {due:?}"),
        }
    }
    assert!(hits > 50);
}

#[test]
fn odd_rays_have_defined_answers() {
    let ground = flat();
    let cast = |origin: [f32; 3], direction: [f32; 3], most| ground.ray_cast(origin, direction, most);
    let (above, down, endless) = ([5.0, 2.3, 5.0], [0.0, -1e-30, 0.0], f32::INFINITY);
    let hit = cast(above, down, endless).unwrap();
    assert!((hit.distance() - 2.0).abs() < 1e-5 && hit.normal() == [0.0, 1.0, 0.0]);
    assert!((cast([5.0, 1e30, 5.0], down, endless).unwrap().point().to_array()[1] - 0.3).abs() < 1e-5);
    assert_eq!(cast([5.0, -9.0, 5.0], [0.0, 1.0, 0.0], 1.0).unwrap().distance(), 0.0);
    for direction in [[0.0; 3], [f32::NAN; 3], [0.0, -endless, 0.0], [0.0, 1.0, 0.0], [1e30, 0.0, 1.0]] {
        assert_eq!(cast(above, direction, endless), None);
    }
    assert_eq!([1.9, -1.0, f32::NAN].map(|most| cast(above, down, most)), [None; 3]);
    assert_eq!(cast([f32::NAN; 3], down, endless), None);
}

#[test]
fn heightmap_files_keep_their_samples() {
    let png = |picture: DynamicImage| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    let wide = png(DynamicImage::ImageLuma16(ImageBuffer::from_raw(3, 1, vec![1, 258, 65_535]).unwrap()));
    let narrow = png(DynamicImage::ImageRgb8(ImageBuffer::from_raw(1, 2, vec![7, 7, 7, 200, 200, 200]).unwrap()));
    assert_eq!(Heightmap::decode(&wide).unwrap(), Heightmap::from_samples([3, 1], [1.0, 258.0, 65_535.0]).unwrap());
    assert_eq!(Heightmap::decode(&narrow).unwrap(), Heightmap::from_samples([1, 2], [7.0, 200.0]).unwrap());
    assert!([&wide[..40], &[], b"text"].iter().all(|bytes| Heightmap::decode(bytes).is_err()));
    assert!(Heightmap::open("absent.png").unwrap_err().to_string().contains("absent.png"));
}

#[test]
fn the_sample_hills_are_gentle_in_the_middle_and_high_at_the_edges() {
    let ground = samples::hills();
    let ring = |radius: f64| {
        (0..60).map(move |i| Place::precise(<[f64; 2]>::from(f64::from(i).sin_cos()).map(|v| 512.0 + radius * v)))
    };
    let mean = |radius| ring(radius).map(|place| ground.height(place).unwrap()).sum::<f32>() / 60.0;
    assert!(mean(500.0) > mean(20.0) + 50.0);
    for place in ring(4.0).chain(ring(12.0)) {
        assert!(ground.normal(place).unwrap()[1] > 0.94);
        assert!((ground.height(place).unwrap() - ground.bare_height(place).unwrap() - 0.16).abs() < 0.04);
    }
    assert!(samples::hill_depths().range()[0] == 0.0 && samples::hill_depths().range()[1] > 0.35);
}
