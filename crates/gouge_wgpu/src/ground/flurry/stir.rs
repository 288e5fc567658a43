//! What stirs particles up: the weather, and the places that the last packet pressed deeper.
//!
//! The renderer never hears of presses, only of tiles. So it compares each new tile with the one that it
//! replaces, and throws particles from the middle of what has sunk, as many as that volume is worth.

use glam::{DVec2, DVec3, UVec2};
use gouge::Weather;
use gouge::internal::{DEPTH_UNIT, GroundParts, Land, SIDE, SharedPrintTile};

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

/// One texel in this many is looked at, along each axis.
const STRIDE: usize = 2;
/// A dent's particles fly up at between these speeds, in metres a second.
const SLOWEST: f32 = 1.0;
const FASTEST: f32 = 3.0;
/// The speed that is added for each unit of the root of the cubic metres pressed away in a second.
const VIGOUR: f32 = 4.0;
/// They start within this many standard deviations of the dent's middle.
const DEVIATIONS: f64 = 1.5;

/// A kick that waits for the next frame.
pub(super) struct Throw {
    pub at: DVec3,
    pub velocity: [f32; 3],
    /// Of the disc that its particles start in.
    pub radius: f32,
    pub count: u32,
}

/// A tile before and after a packet.
struct Dent {
    coord: [u32; 2],
    old: Option<SharedPrintTile>,
    new: SharedPrintTile,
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
        self.dents.is_empty()
    }

    pub fn is_falling(&self) -> bool {
        self.weather.snowfall_rate() > 0.0 || self.weather.rain_rate() > 0.0
    }

    /// The middle of what sank in each tile, in texels.
    pub fn dents(&self) -> impl Iterator<Item = DVec2> {
        self.dents.iter().filter_map(|dent| {
            let Moments { sunk, places, .. } = dent.moments(self.fallen);
            (sunk > 0.0).then(|| UVec2::from(dent.coord).as_dvec2() * SIDE as f64 + places / sunk)
        })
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

/// Sums over the texels of a dent that sank, each weighed by how far it did.
#[derive(Default)]
struct Moments {
    /// The weights alone, in depth units.
    sunk: f64,
    /// Their places in the tile, and the squares of those places' lengths.
    places: DVec2,
    squares: f64,
    /// Their depths before they sank.
    depths: f64,
}

impl Dent {
    fn moments(&self, fallen: u64) -> Moments {
        let depth = |tile: &SharedPrintTile, i: usize| tile.depths[i].saturating_sub(tile.refilled(fallen));
        let mut moments = Moments::default();
        for z in (0..SIDE).step_by(STRIDE) {
            let row = z * SIDE..(z + 1) * SIDE;
            // Most rows are as they were, and comparing whole rows is quick.
            if self.old.as_ref().is_some_and(|old| old.depths[row.clone()] == self.new.depths[row.clone()]) {
                continue;
            }
            for (x, i) in row.enumerate().step_by(STRIDE) {
                let before = self.old.as_ref().map_or(0, |old| depth(old, i));
                let sank = depth(&self.new, i).saturating_sub(before);
                if sank >= SUDDEN {
                    let weight = f64::from(sank);
                    let place = DVec2::new(x as f64, z as f64);
                    moments.sunk += weight;
                    moments.places += weight * place;
                    moments.squares += weight * place.length_squared();
                    moments.depths += weight * f64::from(before);
                }
            }
        }
        moments
    }

    /// One throw for all that sank in the tile whose first texel is `corner`, if that is worth a particle.
    fn throw(&self, land: &Land, corner: DVec2, fallen: u64, seconds: f32) -> Option<Throw> {
        let Moments { sunk, places, squares, depths } = self.moments(fallen);
        let volume = sunk * DEPTH_UNIT * (STRIDE as f64 * land.texel).powi(2);
        let count = (volume * YIELD).min(MAX_YIELD).round() as u32;
        if count == 0 {
            return None;
        }
        let middle = places / sunk;
        // The variance is the mean square less the square of the mean. A texel is the least.
        let deviation = (squares / sunk - middle.length_squared()).max(1.0).sqrt();
        let at = corner + middle + 0.5;
        // They start from the surface as it was, since the new one is under whatever pressed it.
        let height = land.bare.at(at.into()) + land.layer.at(at.into()) - depths / sunk * DEPTH_UNIT;
        let speed = SLOWEST + VIGOUR * (volume as f32 / seconds.max(1e-3)).sqrt();
        Some(Throw {
            at: land.to_world([at.x * land.texel, height, at.y * land.texel]).into(),
            velocity: [0.0, speed.min(FASTEST), 0.0],
            radius: (DEVIATIONS * deviation * land.texel) as f32,
            count,
        })
    }
}
