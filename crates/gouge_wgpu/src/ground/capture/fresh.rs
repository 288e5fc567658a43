//! Cuts a window's result down to what the ground lacks. A foot that stands still sends nothing.

use gouge::internal::{SIDE, Stamp, captured};
use gouge::{Captured, Rect};

use super::WindowJob;
use crate::ground::level::Level;

/// The box round the texels of a window, taken at `stamp`, that are deeper than `level` has them.
///
/// Within an epoch only snowfall makes the ground shallower, and it fills a capture alike. So a texel
/// that adds nothing now would add nothing when it is merged.
pub(super) fn fresh_prints(window: &WindowJob, results: &[u16], stamp: Stamp, level: &Level) -> Option<Captured> {
    let ([left, top], width) = (window.anchor.texel.map(|v| v as usize), window.result_size[0] as usize);
    let result = &results[2 * window.result as usize..][..2 * window.result_words()];
    let rows = result.chunks(width.next_multiple_of(2));
    let mut aged = stamp;
    aged.fallen = aged.fallen.max(level.stamp.fallen);
    let (comparable, refilled) = (aged == level.stamp, (aged.fallen - stamp.fallen).min(u16::MAX.into()) as u16);

    let mut fresh = Rect::default();
    let pressed = |(_, row): &(usize, &[u16])| row.iter().fold(0, |all, depth| all | depth) != 0;
    for (z, row) in (top..).zip(rows.clone()).filter(pressed) {
        for column in left / SIDE..(left + width).div_ceil(SIDE) {
            let x = left.max(column * SIDE);
            let new = &row[x - left..width.min((column + 1) * SIDE - left)];
            let tile = level.pages.tile([column as u32, (z / SIDE) as u32]).filter(|_| comparable);
            let (old, refills) = tile.map_or((&[0; SIDE][..], [0; 2]), |tile| {
                (&tile.depths[z % SIDE * SIDE + x % SIDE..], [refilled, tile.refilled(aged.fallen)])
            });
            let gains = new
                .iter()
                .zip(old)
                .map(|(new, old)| new.saturating_sub(refills[0]).saturating_sub(old.saturating_sub(refills[1])));
            if gains.fold(0, |all, gain| all | gain) != 0 {
                fresh = fresh.union(Rect::new([x as i32, z as i32], [new.len() as u32, 1]));
            }
        }
    }
    (!fresh.is_empty()).then(|| {
        let ([x, z], [across, down]) = (fresh.min().map(|v| v as usize), fresh.size().map(|v| v as usize));
        let mut depths = Vec::with_capacity(across * down);
        rows.skip(z - top).take(down).for_each(|row| depths.extend_from_slice(&row[x - left..][..across]));
        captured(stamp, fresh, depths)
    })
}
