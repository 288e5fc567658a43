//! Cuts a window's result down to what the ground lacks. A foot that stands still sends nothing.

use gouge::internal::{SIDE, Stamp, captured};
use gouge::{Captured, Rect};

use crate::ground::jobs::WindowJob;
use crate::ground::level::Level;

/// The box round the texels of a window, taken at `stamp`, that are deeper than `level` has them.
///
/// Within an epoch only snowfall makes the ground shallower, and it fills a capture alike. So a texel
/// that adds nothing now would add nothing when it is merged.
pub(super) fn fresh_prints(window: &WindowJob, results: &[u16], stamp: Stamp, level: &Level) -> Option<Captured> {
    let [left, top] = window.anchor.texel.map(|v| v as usize);
    let width = window.result_size[0] as usize;
    // Two texels to a word, and each row a whole number of words.
    let result = &results[2 * window.result as usize..][..2 * window.result_words()];
    let rows = result.chunks(width.next_multiple_of(2));

    // The capture is aged to the level's snowfall. If the two still differ, as after a clear, the tiles
    // say nothing of what it adds, and all of it is sent for the ground to judge.
    let mut aged = stamp;
    aged.fallen = aged.fallen.max(level.stamp.fallen);
    let comparable = aged == level.stamp;
    let new_refill = (aged.fallen - stamp.fallen).min(u16::MAX.into()) as u16;

    let mut fresh = Rect::default();
    for (z, row) in (top..).zip(rows.clone()).filter(|(_, row)| any_above_zero(row.iter().copied())) {
        // Each run of the row that lies in one tile.
        for column in left / SIDE..(left + width).div_ceil(SIDE) {
            let x = left.max(column * SIDE);
            let new = &row[x - left..width.min((column + 1) * SIDE - left)];
            let adds = match level.layers.prints.tile([column as u32, (z / SIDE) as u32]).filter(|_| comparable) {
                Some(tile) => {
                    let old = &tile.depths[z % SIDE * SIDE + x % SIDE..];
                    let old_refill = tile.refilled(aged.fallen);
                    any_above_zero(new.iter().zip(old).map(|(new, old)| {
                        new.saturating_sub(new_refill).saturating_sub(old.saturating_sub(old_refill))
                    }))
                }
                None => any_above_zero(new.iter().copied()),
            };
            if adds {
                fresh = fresh.union(Rect::new([x as i32, z as i32], [new.len() as u32, 1]));
            }
        }
    }
    if fresh.is_empty() {
        return None;
    }
    let [x, z] = fresh.min().map(|v| v as usize);
    let [across, down] = fresh.size().map(|v| v as usize);
    let mut depths = Vec::with_capacity(across * down);
    for row in rows.skip(z - top).take(down) {
        depths.extend_from_slice(&row[x - left..][..across]);
    }
    Some(captured(stamp, fresh, depths))
}

/// With no early way out, so that it compiles to vector code.
fn any_above_zero(depths: impl Iterator<Item = u16>) -> bool {
    depths.fold(0, |all, depth| all | depth) != 0
}
