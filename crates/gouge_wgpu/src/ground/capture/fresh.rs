//! Cuts a window's result down to what the ground lacks. A foot that stands still sends nothing.

use std::ops::Range;

use gouge::internal::{SIDE, Stamp, captured};
use gouge::{Captured, Maker, Rect};

use crate::ground::jobs::WindowJob;
use crate::ground::level::Level;

/// The box round the texels of a window, taken at `stamp`, that are deeper than `level` has them.
///
/// Within an epoch only snowfall makes the ground shallower, and it fills a capture alike. So a texel
/// that adds nothing now would add nothing when it is merged.
pub(super) fn fresh_prints(
    window: &WindowJob,
    maker: Option<Maker>,
    results: &[u16],
    stamp: Stamp,
    level: &Level,
) -> Option<Captured> {
    let [left, top] = window.anchor.texel.map(|v| v as usize);
    let width = window.result_size[0] as usize;
    // Two texels to a word, and each row a whole number of words.
    let result = &results[2 * window.result as usize..][..2 * window.result_words()];
    let stride = width.next_multiple_of(2);

    // The capture is aged to the level's snowfall. If the two still differ, as after a clear, the tiles
    // say nothing of what it adds, and all of it is sent for the ground to judge.
    let mut aged = stamp;
    aged.fallen = aged.fallen.max(level.stamp.fallen);
    // So it is for one with a maker, who has been there even if nothing is deeper.
    let comparable = aged == level.stamp && maker.is_none();
    let new_refill = (aged.fallen - stamp.fallen).min(u16::MAX.into()) as u16;

    let mut fresh = Rect::default();
    for down in parts_in_tiles(top, window.result_size[1] as usize) {
        for across in parts_in_tiles(left, width) {
            let coord = [across.start, down.start].map(|texel| (texel / SIDE) as u32);
            let tile = level.layers.prints.tile(coord).filter(|_| comparable);
            let adds = |z: &usize| {
                let new = &result[(z - top) * stride + across.start - left..][..across.len()];
                // Most rows are bare, and then the tile's own is not fetched.
                any_above_zero(new.iter().copied())
                    && tile.is_none_or(|tile| {
                        let old = &tile.depths[z % SIDE * SIDE + across.start % SIDE..];
                        let old_refill = tile.refilled(aged.fallen);
                        any_above_zero(new.iter().zip(old).map(|(new, old)| {
                            new.saturating_sub(new_refill).saturating_sub(old.saturating_sub(old_refill))
                        }))
                    })
            };
            let Some(first) = down.clone().find(adds) else { continue };
            let last = (first..down.end).rfind(adds).unwrap_or(first);
            let size = [across.len(), last + 1 - first].map(|side| side as u32);
            fresh = fresh.union(Rect::new([across.start as i32, first as i32], size));
        }
    }
    if fresh.is_empty() {
        return None;
    }
    let [x, z] = fresh.min().map(|v| v as usize);
    let [across, down] = fresh.size().map(|v| v as usize);
    let mut depths = Vec::with_capacity(across * down);
    for row in result.chunks(stride).skip(z - top).take(down) {
        depths.extend_from_slice(&row[x - left..][..across]);
    }
    // The maker was checked when its window was opened.
    maker.into_iter().try_fold(captured(stamp, fresh, depths), Captured::by).ok()
}

/// Cuts a run of texels at the tiles' edges.
fn parts_in_tiles(first: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    let end = first + count;
    (first / SIDE..end.div_ceil(SIDE)).map(move |tile| first.max(tile * SIDE)..end.min((tile + 1) * SIDE))
}

/// With no early way out, so that it compiles to vector code.
fn any_above_zero(depths: impl Iterator<Item = u16>) -> bool {
    depths.fold(0, |all, depth| all | depth) != 0
}
