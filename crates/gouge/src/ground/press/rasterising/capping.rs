//! Holding a loaded shape's print to the depth at which the soil bears it.

use super::frame::Frame;
use super::lanes::{LANES, lesser, to_units};
use super::solid::Solid;
use crate::ground::level::Land;
use crate::ground::press::bearing::Caps;
use crate::rect::Rect;

/// Lifts a column of depths, which starts at the texel `corner`, to the caps. A tread keeps its grooves.
pub fn hold_to_caps(
    caps: &Caps,
    land: &Land,
    frame: &Frame,
    solid: &impl Solid,
    corner: [i32; 2],
    depths: &mut [[u16; LANES]],
) {
    // Most columns lie in one soil, which spares looking it up for each texel.
    let part = Rect::new(corner, [LANES, depths.len()].map(|side| side as u32)).intersection(land.bounds());
    let only_soil = land.soils.index_throughout(part);
    for (row, z) in depths.iter_mut().zip(corner[1]..) {
        let row = row.iter_mut().zip(corner[0]..);
        for (depth, x) in row.filter(|(depth, _)| **depth > 0) {
            let soil = only_soil.unwrap_or_else(|| land.soils.index_at([x, z].map(|v| f64::from(v) + 0.5)));
            let cap = caps.metres[soil];
            let (share, relief) = solid.groove((x - frame.anchor[0]) as f32, (z - frame.anchor[1]) as f32, caps.shades);
            // In a shallow print the tread is squeezed, so that the outline shows as well.
            *depth = (*depth).min(to_units(cap - share * lesser(relief, cap / 2.0)));
        }
    }
}
