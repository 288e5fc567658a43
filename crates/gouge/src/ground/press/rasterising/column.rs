//! Sinking a solid into a column of a tile, eight texels wide. The ground is sampled only where the
//! column enters a row of a heightmap's cells.

use super::cell_rows::CellRows;
use super::frame::Frame;
use super::lanes::{Kernel, LANES, Lanes};
use super::solid::Solid;
use super::stepper::{CellScale, Stepper};
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::level::{Land, MAX_DEPTH};
use crate::tile::{AREA, SIDE};

/// The work of sinking one solid into one column.
pub struct Column<'a, S> {
    pub land: &'a Land,
    /// Those of the bare ground and the layer.
    pub scales: &'a [CellScale; 2],
    pub frame: &'a Frame,
    pub solid: &'a S,
    /// The texel of the first row's first lane.
    pub corner: [i32; 2],
    pub rows: usize,
    /// A bit for each of those that must be drawn. The others may be.
    pub wanted: u64,
    /// The moved soil of the column's tile, if it has any.
    pub rises: Option<&'a [i16; AREA]>,
    /// The depths to deepen, in which each row is `stride` after the last.
    pub depths: &'a mut [[u16; LANES]],
    pub stride: usize,
}

impl<S: Solid> Kernel for Column<'_, S> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Column { land, scales, frame, solid, corner: [left, top], rows, wanted, rises, depths, stride } = self;
        let x = L::all((left - frame.anchor[0]) as f32) + L::ramp();
        let buried = L::all(-land.reach as f32);
        let last_lane = L::all((land.texels[0] as i32 - 1 - left) as f32);
        let mut done = 0;
        while done < rows && wanted >> done != 0 {
            let top = top + done as i32;
            let (bare, bare_rows) = Stepper::<L>::of(&land.bare, &scales[0], frame.height, [left, top]);
            let (mut layer, layer_rows) = Stepper::<L>::of(&land.layer, &scales[1], 0.0, [left, top]);
            // There is no layer past the level's edge.
            layer.value = layer.value.where_ordered(L::ramp(), last_lane);
            layer.change = layer.change.where_ordered(L::ramp(), last_lane);

            let z = L::all((top - frame.anchor[1]) as f32);
            // Go on until the column ends, or either heightmap bends.
            let mut count = (rows - done).min(bare_rows).min(layer_rows);
            if let Some(rises) = rises {
                // Moved soil bends the layer at every row. A column that has none comes out as if its tile had none.
                let rises =
                    &rises.as_chunks::<LANES>().0[(top as usize % SIDE * SIDE + left as usize % SIDE) / LANES..];
                let is_unmoved = |row: &usize| rises[row * SIDE / LANES] == [0; LANES];
                count = (0..count).take_while(is_unmoved).count().max(1);
                if !is_unmoved(&0) {
                    let rise = L::new(rises[0].map(f32::from)) * L::all(RISE_UNIT as f32);
                    layer.value = (layer.value + rise).greater(L::all(0.0)).lesser(L::all(MAX_DEPTH));
                }
            }
            let depths = &mut depths[done * stride..];
            solid.sink(CellRows { x, z, bare, layer, buried, count, wanted: wanted >> done, depths, stride });
            done += count;
        }
    }
}
