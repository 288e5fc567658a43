//! Copying rectangles of moved soil and of prints out of their tiles, row by row. Outside the level all is 0.

use crate::ground::SoftGround;
use crate::ground::layers::moved::{DEPTHS_TO_A_RISE, RISE_UNIT};
use crate::rect::Rect;
use crate::tile::{self, AREA, Grid, SIDE};

/// Where row `z` of a part of a rectangle lies among the rectangle's values.
#[inline(always)]
pub(super) fn row_in(whole: Rect, part: Rect, z: i32) -> std::ops::Range<usize> {
    let start = (z - whole.min[1]) as usize * whole.size()[0] as usize + (part.min[0] - whole.min[0]) as usize;
    start..start + part.size()[0] as usize
}

/// The same among its tile's.
#[inline(always)]
pub(super) fn row_in_tile(part: Rect, z: i32) -> std::ops::Range<usize> {
    let start = z as usize % SIDE * SIDE + part.min[0] as usize % SIDE;
    start..start + part.size()[0] as usize
}

/// One texel's soil, in metres.
pub(in crate::ground) struct Core {
    /// The heights of the bare ground and of the top that prints count from, over the origin.
    pub bare: f64,
    pub top: f64,
    pub print: f64,
    pub loose: f64,
}

impl SoftGround {
    #[inline(always)]
    fn read_plane<T, V: Copy + Default>(
        &self,
        tiles: &Grid<T>,
        texels: Rect,
        plane: impl Fn(&T) -> &[V; AREA],
        value: impl Fn(&T, V) -> V,
    ) -> Vec<V> {
        let mut values = vec![V::default(); texels.size().iter().product::<u32>() as usize];
        for coord in tile::touching(texels.intersection(self.land.bounds())) {
            let Some(tile) = tiles.get(coord) else { continue };
            let part = tile::rect_of(coord).intersection(texels);
            for z in part.min[1]..part.max[1] {
                for (slot, &stored) in
                    values[row_in(texels, part, z)].iter_mut().zip(&plane(tile)[row_in_tile(part, z)])
                {
                    *slot = value(tile, stored);
                }
            }
        }
        values
    }

    #[inline(always)]
    pub(in crate::ground) fn read_rises(&self, texels: Rect) -> Vec<i16> {
        self.read_plane(&self.layers.moved.tiles, texels, |tile| &tile.rises, |_, rise| rise)
    }

    #[inline(always)]
    pub(super) fn read_loose(&self, texels: Rect) -> Vec<i16> {
        self.read_plane(&self.layers.moved.tiles, texels, |tile| &tile.loose, |_, loose| loose)
    }

    /// As they stand, in the unit of depths.
    #[inline(always)]
    pub(in crate::ground) fn read_prints(&self, texels: Rect) -> Vec<u16> {
        let (tiles, fallen) = (&self.layers.prints.tiles, self.fallen());
        self.read_plane(tiles, texels, |tile| &tile.depths, |tile, depth| depth.saturating_sub(tile.refilled(fallen)))
    }

    /// How far one texel's surface is over the untouched top, print and all, in the unit of rises.
    pub(super) fn surface_rise(&self, texel: [i32; 2]) -> i32 {
        i32::from(self.moved_at(texel)[0]) - i32::from(self.depth_at(texel) / DEPTHS_TO_A_RISE)
    }

    /// One texel's rise, and how much of it is loose.
    pub(in crate::ground) fn moved_at(&self, texel: [i32; 2]) -> [i16; 2] {
        let (coord, [x, z]) = tile::locate(texel);
        let tile = self.land.bounds().contains(texel).then(|| self.layers.moved.tiles.get(coord)).flatten();
        tile.map_or([0; 2], |tile| [tile.rises[z * SIDE + x], tile.loose[z * SIDE + x]])
    }

    /// The soil of the texel at a place, which is in texels, unless that is outside the level.
    pub(in crate::ground) fn core_at(&self, at: [f64; 2]) -> Option<Core> {
        let texel = at.map(|v| v.floor() as i32);
        self.land.bounds().contains(texel).then(|| {
            let [rise, loose] = self.moved_at(texel).map(|units| f64::from(units) * RISE_UNIT);
            let (bare, print) = (self.land.bare.at(at), self.depth_in_metres(texel).into());
            Core { bare, top: bare + self.land.layer.at(at) + rise, print, loose }
        })
    }
}
