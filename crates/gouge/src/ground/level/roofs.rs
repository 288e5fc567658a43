//! Roofs, and the texels that they shelter.

use std::collections::BTreeMap;

use super::placement::Placement;
use crate::error::{Error, require, within};
use crate::rect::Rect;
use crate::tile::{self, Coord, EMPTY, Plane, SIDE};
use crate::vector::{Vector3, sub};

/// The most roofs of one level, and the most tiles that their bounds may cover: 2.7 hectares at 2 cm.
pub(crate) const MAX_ROOFS: usize = 1024;
const MAX_TILES: u64 = 16_384;

/// A level rectangle that keeps the weather off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roof {
    /// In the world, with the ground where it was built.
    pub middle: Vector3,
    /// Metres along its own x and z.
    pub size: [f32; 2],
    /// Its turn about y.
    pub radians: f32,
}

/// A level's roofs.
#[derive(Default)]
pub struct Roofs {
    /// In the order that they were given.
    pub list: Vec<Roof>,
    /// The texels whose middles are under any.
    pub(crate) sheltered: BTreeMap<Coord, Plane>,
}

/// The level that roofs stand on: its corner as it was built, the side of a texel, and all its texels.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub built_at: Vector3,
    pub texel: f64,
    pub bounds: Rect,
}

impl Roof {
    #[cfg(feature = "save")]
    pub(crate) const BYTES: u64 = 36;

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let rest = [self.size[0], self.size[1], self.radians].map(f32::to_le_bytes);
        [self.middle.map(f64::to_le_bytes).as_flattened(), rest.as_flattened()].concat()
    }

    fn check(&self) -> Result<(), Error> {
        require(self.middle.iter().all(|v| v.abs() <= 1e9), "a roof's middle", self.middle, "within 1e9 m of zero")?;
        require(self.size.iter().all(|&side| side > 0.0 && side <= 1e4), "a roof's size", self.size, "up to 10 km")?;
        require(self.radians.is_finite(), "a roof's angle", self.radians, "finite")
    }

    /// Its turn, and its middle from the level's corner.
    fn frame(&self, land: Site) -> (Placement, Vector3) {
        (Placement::new([0.0; 3], self.radians.into()), sub(self.middle, land.built_at))
    }

    /// The level's texels that may be under it.
    fn texels(&self, land: Site) -> Rect {
        let (turn, [x, _, z]) = self.frame(land);
        let [across, along] = self.size.map(|side| f64::from(side) / 2.0);
        let [across, along] = [[across, 0.0, 0.0], [0.0, 0.0, along]].map(|half| turn.turn(half).map(f64::abs));
        let corner = |sign: f64| [x + sign * (across[0] + along[0]), z + sign * (across[2] + along[2])];
        let [min, max] = [
            corner(-1.0).map(|v| (v / land.texel).floor() as i64),
            corner(1.0).map(|v| (v / land.texel).ceil() as i64),
        ];
        Rect::clamped(min, max).intersection(land.bounds)
    }
}

impl Roofs {
    pub(super) fn new(list: Vec<Roof>, land: Site) -> Result<Roofs, Error> {
        within("roofs", list.len() as u64, MAX_ROOFS as u64)?;
        list.iter().try_for_each(Roof::check)?;
        let tiles = |roof: &Roof| roof.texels(land).size().map(|side| u64::from(side).div_ceil(SIDE as u64));
        within("tiles under roofs", list.iter().map(tiles).map(|[x, z]| x * z).sum(), MAX_TILES)?;

        let mut sheltered = BTreeMap::new();
        for roof in &list {
            let (turn, middle) = roof.frame(land);
            let Rect { min, max } = roof.texels(land);
            let is_under = |texel: &[i32; 2]| {
                let [x, z] = texel.map(|v| (f64::from(v) + 0.5) * land.texel);
                let [x, _, z] = turn.unturn(sub([x, 0.0, z], middle));
                2.0 * x.abs() <= roof.size[0].into() && 2.0 * z.abs() <= roof.size[1].into()
            };
            for coord in tile::touching(Rect { min, max }) {
                let Rect { min, max } = tile::rect_of(coord).intersection(Rect { min, max });
                let mut under =
                    (min[1]..max[1]).flat_map(|z| (min[0]..max[0]).map(move |x| [x, z])).filter(is_under).peekable();
                if under.peek().is_some() {
                    let plane: &mut Plane = sheltered.entry(coord).or_insert(EMPTY);
                    under.for_each(|[x, z]| plane[z as usize % SIDE] |= 1 << (x as usize % SIDE));
                }
            }
        }
        Ok(Roofs { list, sheltered })
    }
}
