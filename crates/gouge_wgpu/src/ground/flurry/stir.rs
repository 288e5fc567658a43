//! What stirs particles up: the weather, and the places that the last packet pressed deeper.

use glam::{DVec2, DVec3, UVec2};
use gouge::Weather;
use gouge::internal::{DEPTH_UNIT, GroundParts, Land, SIDE, SharedGroundTile};

use super::Throw;
use crate::ground::pages::Pages;

/// The most tiles of one packet that are looked at.
const MAX_DENTS: usize = 256;
/// A texel that sinks by fewer depth units than this at once is settling, and throws nothing.
const SUDDEN: u16 = 30;
/// Particles for each cubic metre that is pressed away, and the most for one tile.
const YIELD: f64 = 15_000.0;
const MAX_YIELD: f64 = 200.0;
/// Nothing is thrown farther than this from the eye, in metres.
const SIGHT: f64 = 50.0;

struct Dent {
    coord: [u32; 2],
    old: Option<SharedGroundTile>,
    new: SharedGroundTile,
}

pub(in crate::ground) struct Stir {
    pub(super) weather: Weather,
    /// Counts packets, so that the dents of each are thrown once.
    pub(super) serial: u64,
    dents: Vec<Dent>,
    epoch: u64,
    fallen: u64,
}

impl Stir {
    pub fn new(parts: &GroundParts) -> Stir {
        Stir { weather: parts.weather, serial: 1, dents: vec![], epoch: parts.stamp.epoch, fallen: parts.stamp.fallen }
    }

    /// Takes a packet that `pages` has yet to follow.
    pub fn follow(&mut self, parts: &GroundParts, pages: &Pages) {
        // A load or a restore changes depths too, but nothing has pressed them.
        let pressed = !parts.layers.prints.span.is_whole() && parts.stamp.epoch == self.epoch;
        (self.weather, self.epoch, self.fallen) = (parts.weather, parts.stamp.epoch, parts.stamp.fallen);
        self.serial += 1;
        self.dents.clear();
        if pressed && !parts.land.soils.is_plain() {
            let dents = parts.layers.prints.tiles.iter().filter_map(|&(coord, ref tile)| {
                Some(Dent { coord, new: tile.clone()?, old: pages.tile(coord).cloned() })
            });
            self.dents.extend(dents.take(MAX_DENTS));
        }
    }

    pub fn is_still(&self) -> bool {
        self.dents.is_empty() && self.weather.snowfall_rate() == 0.0 && self.weather.rain_rate() == 0.0
    }

    /// A throw for each tile in sight that was pressed deeper, over a frame of `seconds`.
    pub(super) fn throws(&self, land: &Land, eye: DVec3, seconds: f32) -> impl Iterator<Item = Throw> {
        let eye = DVec2::from(land.to_texels(gouge::Point::precise(eye).place()));
        self.dents.iter().filter_map(move |dent| {
            let corner = UVec2::from(dent.coord).as_dvec2() * SIDE as f64;
            (corner.distance(eye) * land.texel < SIGHT).then(|| dent.throw(land, corner, self.fallen, seconds))?
        })
    }
}

impl Dent {
    /// From every other texel of every other row, each weighed by how far it sank.
    fn throw(&self, land: &Land, corner: DVec2, fallen: u64, seconds: f32) -> Option<Throw> {
        let depth = |tile: &SharedGroundTile, i: usize| tile.depths[i].saturating_sub(tile.refilled(fallen));
        let (mut sunk, mut sum, mut squares) = (0.0, DVec3::ZERO, 0.0);
        for z in (0..SIDE).step_by(2) {
            let row = z * SIDE..(z + 1) * SIDE;
            if self.old.as_ref().is_some_and(|old| old.depths[row.clone()] == self.new.depths[row.clone()]) {
                continue;
            }
            for (x, i) in row.enumerate().step_by(2) {
                let before = self.old.as_ref().map_or(0, |old| depth(old, i));
                let by = depth(&self.new, i).saturating_sub(before);
                if by >= SUDDEN {
                    let (by, at) = (f64::from(by), DVec2::new(x as f64, z as f64));
                    sunk += by;
                    sum += by * at.extend(before.into());
                    squares += by * at.length_squared();
                }
            }
        }
        let volume = sunk * DEPTH_UNIT * (2.0 * land.texel).powi(2);
        let count = (volume * YIELD).min(MAX_YIELD).round() as u32;
        (count > 0).then(|| {
            let mean = sum / sunk;
            let at = corner + mean.truncate() + 0.5;
            let height = land.bare.at(at.into()) + land.layer.at(at.into()) - mean.z * DEPTH_UNIT;
            let spread = (squares / sunk - mean.truncate().length_squared()).max(1.0).sqrt();
            let speed = 1.0 + 4.0 * (volume as f32 / seconds.max(1e-3)).sqrt();
            Throw {
                at: DVec3::from(land.origin) + DVec3::new(at.x * land.texel, height, at.y * land.texel),
                velocity: [0.0, speed.min(3.0), 0.0],
                radius: (1.5 * spread * land.texel) as f32,
                count,
            }
        })
    }
}
