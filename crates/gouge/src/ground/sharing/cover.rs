//! Covering tiles, and a margin round them, with rectangles that do not overlap.
//!
//! The top and bottom edges of the grown tiles cut the level into bands. Within a band each tile is an interval
//! along x, and intervals that meet are joined.

use crate::rect::Rect;
use crate::tile::{self, Coord};

pub(super) fn cover(mut tiles: Vec<Coord>, margin: u16, level: Rect) -> Vec<Rect> {
    tiles.sort_unstable_by_key(|&[x, z]| (z, x));
    tiles.dedup();
    let grown: Vec<Rect> = tiles.iter().map(|&coord| tile::rect_of(coord).grown(margin).intersection(level)).collect();
    let mut edges: Vec<i32> = grown.iter().flat_map(|rect| [rect.min[1], rect.max[1]]).collect();
    edges.sort_unstable();
    edges.dedup();

    let (mut rects, mut band) = (Vec::new(), Vec::new());
    for (&top, &bottom) in edges.iter().zip(edges.iter().skip(1)) {
        // The tiles are in order of rows, so those that cross the band lie together.
        let crossing =
            grown.partition_point(|rect| rect.max[1] <= top)..grown.partition_point(|rect| rect.min[1] <= top);
        band.extend(grown[crossing].iter().map(|rect| Rect { min: [rect.min[0], top], max: [rect.max[0], bottom] }));
        band.sort_by_key(|rect| rect.min[0]);
        band.dedup_by(|next, last| {
            let meets = next.min[0] <= last.max[0];
            if meets {
                *last = last.union(*next);
            }
            meets
        });
        rects.append(&mut band);
    }
    rects
}
