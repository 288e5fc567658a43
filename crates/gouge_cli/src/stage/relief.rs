//! A picture of soft ground that needs no GPU.

use glam::{DVec2, Vec3};
use gouge::{Place, SoftGround};

/// The ground from straight above, lit from the top left, as RGBA. x runs right and z down.
pub fn relief(ground: &SoftGround, centre: DVec2, metres_across: f64, size: [u32; 2]) -> Vec<u8> {
    let (sun, screen) = (Vec3::new(-0.6, 0.6, -0.5).normalize(), DVec2::from(size.map(f64::from)));
    let shade = |x: u32, y: u32| {
        let place =
            Place::precise(centre + (DVec2::new(x.into(), y.into()) + 0.5 - screen / 2.0) * metres_across / screen.x);
        let Some((normal, depth)) = ground.normal(place).zip(ground.depth(place)) else { return [30, 36, 50, 255] };
        let light = (Vec3::from(normal).dot(sun) * 1.45).clamp(0.0, 1.0) * (1.0 - (depth * 3.0).min(0.4));
        let [r, g, b] = Vec3::new(74.0, 104.0, 160.0).lerp(Vec3::new(255.0, 253.0, 250.0), light).to_array();
        [r as u8, g as u8, b as u8, 255]
    };
    (0..size[1]).flat_map(|y| (0..size[0]).flat_map(move |x| shade(x, y))).collect()
}
