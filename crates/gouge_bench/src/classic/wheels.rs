//! Pressing a wheel with a plain float loop over its swept bounding box.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gouge::Heightmap;

use super::{MAP_SIDE, TEXEL};

/// One float of depth a texel, over a part of a level.
pub struct FloatMap {
    pub depths: Vec<f32>,
    pub corner: Vec2,
    pub level_size: Vec2,
    pub bare: Heightmap,
    pub layer: Heightmap,
}

/// `at` runs from 0 to 1 over the map, and is not on its far edges.
fn bilinear(map: &Heightmap, at: Vec2) -> f32 {
    let [width, height] = map.size();
    let at = at * Vec2::new((width - 1) as f32, (height - 1) as f32);
    let (x, z) = (at.x as u32, at.y as u32);
    let row = |z: u32| {
        let [left, right] = [x, x + 1].map(|x| map.samples()[(z * width + x) as usize]);
        left + (right - left) * (at.x - x as f32)
    };
    row(z) + (row(z + 1) - row(z)) * (at.y - z as f32)
}

impl FloatMap {
    /// An upright wheel that rolls straight ahead. Places are measured from the map's corner.
    pub fn roll(&mut self, radius: f32, width: f32, from: Vec3, to: Vec3) {
        let (ahead, run) = (to - from).xz().normalize_and_length();
        let slope = (to.y - from.y) / run;
        let secant = (1.0 + slope * slope).sqrt();
        let extent = ahead.abs() * radius + ahead.perp().abs() * width / 2.0;
        let min = ((from.min(to).xz() - extent) / TEXEL).as_uvec2();
        let max = ((from.max(to).xz() + extent) / TEXEL).as_uvec2();
        for z in min.y..=max.y {
            for x in min.x..=max.x {
                let place = (Vec2::new(x as f32, z as f32) + 0.5) * TEXEL;
                let (along, aside) = (ahead.dot(place - from.xz()), ahead.perp_dot(place - from.xz()));
                // Where the hub is when the tyre is lowest over this texel.
                let hub = (along - radius * slope / secant).clamp(0.0, run);
                let room = radius * radius - (along - hub) * (along - hub);
                if aside.abs() <= width / 2.0 && room > 0.0 {
                    let (lowest, at) = (from.y + slope * hub - room.sqrt(), (self.corner + place) / self.level_size);
                    let pressed = bilinear(&self.layer, at) - (lowest - bilinear(&self.bare, at)).max(0.0);
                    let depth = &mut self.depths[z as usize * MAP_SIDE + x as usize];
                    *depth = depth.max(pressed);
                }
            }
        }
    }
}
