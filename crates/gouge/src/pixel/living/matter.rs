//! Reading and writing a tile's matter: its pixels that can move or react.

use super::chemistry::Chemistry;
use super::dice::Chance;
use super::rows::{Row, Rows};
use crate::image::Rgba;
use crate::pixel::Material;
use crate::pixel::life::{LIFELESS, Life};
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile};
use crate::tile::SIDE;

/// One pixel of destructible land, liquid or gas.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    pub material: Material,
    pub colour: Rgba,
}

#[inline(always)]
fn assign(word: &mut u64, mask: u64, set: bool) {
    *word = *word & !mask | mask & u64::from(set).wrapping_neg();
}

impl<V: Copy + PartialEq> Channel<V> {
    #[inline]
    fn put(&mut self, x: usize, y: usize, value: V) {
        if !matches!(self, Channel::Uniform(old) if *old == value) {
            self.values_mut()[y * SIDE + x] = value;
        }
    }
}

impl Tile {
    /// The material of a pixel that is solid or fluid.
    #[inline]
    pub(crate) fn content(&self, x: usize, y: usize) -> Option<Material> {
        ((self.soft[y] | self.hard()[y] | self.life().fluid[y]) >> x & 1 != 0).then(|| self.materials.get(x, y))
    }

    #[inline]
    pub(crate) fn grain(&self, x: usize, y: usize) -> Option<Grain> {
        self.content(x, y).map(|material| Grain { material, colour: self.colours.get(x, y) })
    }

    /// Replaces a pixel that is not indestructible. One that `has_moved` gets a speed of 1, and any other none.
    #[inline]
    pub(crate) fn put(&mut self, [x, y]: [usize; 2], grain: Option<Grain>, has_moved: bool, chemistry: &Chemistry) {
        let bit = 1 << x;
        if let Some(Grain { material, colour }) = grain {
            // The first pixel of a tile sets its one value, and needs no room for others.
            if self.life.is_none() && self.is_clear() {
                (self.materials, self.colours) = (Channel::Uniform(material), Channel::Uniform(colour));
            }
            self.materials.put(x, y, material);
            self.colours.put(x, y, colour);
            self.decor.iter_mut().for_each(|decor| decor[y] &= !bit);
        }
        let traits = grain.map(|grain| chemistry.traits(grain.material));
        assign(&mut self.soft[y], bit, traits.is_some_and(|traits| !traits.fluid));
        let life = self.life_mut();
        assign(&mut life.fluid[y], bit, traits.is_some_and(|traits| traits.fluid));
        assign(&mut life.falls[y], bit, traits.is_some_and(|traits| traits.falls));
        assign(&mut life.mortal[y], bit, traits.is_some_and(|traits| traits.death != Chance::NEVER));
        assign(&mut life.agent[y], bit, traits.is_some_and(|traits| traits.agent));
        assign(&mut life.speed[0][y], bit, has_moved && grain.is_some());
        life.speed[1][y] &= !bit;
        life.speed[2][y] &= !bit;
    }

    /// A row's materials. `spare` is filled and used for a tile that has only one.
    #[inline]
    pub(crate) fn material_row<'a>(&'a self, y: usize, spare: &'a mut Row<Material>) -> &'a Row<Material> {
        match &self.materials {
            Channel::Varied(materials) => &materials.as_chunks().0[y],
            Channel::Uniform(material) => {
                spare.fill(*material);
                spare
            }
        }
    }

    /// Those of some pixels that are of one material.
    pub(crate) fn pixels_of(&self, material: Material, among: &Plane, rows: Rows) -> Plane {
        match &self.materials {
            Channel::Uniform(only) if *only == material => *among,
            Channel::Uniform(_) => EMPTY,
            Channel::Varied(materials) => {
                let (materials, wanted) = (materials.as_chunks().0, [material; SIDE]);
                std::array::from_fn(|y| if among[y] == 0 { 0 } else { among[y] & rows.equal(&materials[y], &wanted) })
            }
        }
    }

    /// Its destructible plane and its life as its materials call for, or `None` if they are so already.
    ///
    /// Destructible land whose material is a liquid or a gas melts here, and the reverse sets.
    pub(crate) fn sorted(&self, chemistry: &Chemistry, rows: Rows) -> Option<(Plane, Life)> {
        let old = self.life();
        let mut unsorted: Plane = std::array::from_fn(|y| self.soft[y] | old.fluid[y]);
        let (mut soft, mut life) = (EMPTY, Life { speed: old.speed, ..LIFELESS.clone() });
        // A tile has few materials, so each round takes all the pixels of one.
        while let Some(y) = unsorted.iter().position(|&row| row != 0) {
            let material = self.materials.get(unsorted[y].trailing_zeros() as usize, y);
            let (pixels, traits) = (self.pixels_of(material, &unsorted, rows), chemistry.traits(material));
            let planes = [
                (&mut soft, !traits.fluid),
                (&mut life.fluid, traits.fluid),
                (&mut life.falls, traits.falls),
                (&mut life.mortal, traits.death != Chance::NEVER),
                (&mut life.agent, traits.agent),
            ];
            for (plane, _) in planes.into_iter().filter(|(_, belongs)| *belongs) {
                plane.iter_mut().zip(pixels).for_each(|(row, pixels)| *row |= pixels);
            }
            unsorted.iter_mut().zip(pixels).for_each(|(row, pixels)| *row &= !pixels);
        }
        let has_idle_life = self.life.is_some() && life.is_empty();
        (life != *old || has_idle_life).then_some((soft, life))
    }
}

/// Makes a tile's planes agree with its materials. Gives `None` in its place if nothing is left of it.
pub(crate) fn sort(tiles: &mut crate::tile::Grid<Tile>, coord: [u32; 2], chemistry: &Chemistry, rows: Rows) {
    let Some((soft, life)) = tiles.get(coord).and_then(|tile| tile.sorted(chemistry, rows)) else { return };
    let slot = tiles.slot(coord);
    if let Some(tile) = slot.as_mut().map(triomphe::Arc::make_mut) {
        tile.soft = soft;
        tile.life = (!life.is_empty()).then(|| Box::new(life));
    }
    slot.take_if(|tile| tile.is_clear());
}
