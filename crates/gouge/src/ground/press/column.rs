//! Sinking a body into a column of a tile, eight texels wide. The ground is sampled only where the
//! column enters a row of a heightmap's cells.

use super::band::Band;
use super::body::Body;
use super::frame::Frame;
use super::lanes::{Kernel, LANES, Lanes};
use super::slope::{Scale, Slope};
use crate::ground::level::Land;

pub(super) struct Column<'a, B> {
    pub(super) land: &'a Land,
    /// Those of the bare ground and the layer.
    pub(super) scales: &'a [Scale; 2],
    pub(super) frame: &'a Frame,
    pub(super) body: &'a B,
    /// The texel of the first row's first lane.
    pub(super) corner: [i32; 2],
    pub(super) rows: usize,
    /// The depths to deepen, in which each row is `stride` after the last.
    pub(super) depths: &'a mut [[u16; LANES]],
    pub(super) stride: usize,
}

impl<B: Body> Kernel for Column<'_, B> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Column { land, scales, frame, body, corner: [left, top], rows, depths, stride } = self;
        let (x, buried) = (L::all((left - frame.anchor[0]) as f32) + L::ramp(), L::all(-land.reach as f32));
        let (last_lane, mut done) = (L::all((land.texels[0] as i32 - 1 - left) as f32), 0);
        while done < rows {
            let top = top + done as i32;
            let (bare, bare_rows) = Slope::<L>::of(&land.bare, &scales[0], frame.height, [left, top]);
            let (mut layer, layer_rows) = Slope::<L>::of(&land.layer, &scales[1], 0.0, [left, top]);
            // There is no layer past the level's edge.
            layer.value = layer.value.where_ordered(L::ramp(), last_lane);
            layer.change = layer.change.where_ordered(L::ramp(), last_lane);
            let (z, rows) = (L::all((top - frame.anchor[1]) as f32), (rows - done).min(bare_rows).min(layer_rows));
            body.sink(Band { x, z, bare, layer, buried, rows, depths: &mut depths[done * stride..], stride });
            done += rows;
        }
    }
}
