//! The land that a mover stands on: its slope and its material.
//!
//! A pixel's own normal lies along an axis, and one smoothed over a disc leans at every brink and wall. So this
//! follows the surface a little way out from both ends of the contact, stops at any step that is too high to be part
//! of a slope, and takes the line between the two places that it came to.

use super::super::Query;
use super::super::plane::{Vector, ceil, floor, split};
use super::settings::Mover;
use crate::pixel::Material;
use crate::vector::narrow;

/// How many columns the surface is followed each way. Heights are whole pixels, so a slope is right to about 3°.
const REACH: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ground {
    pub normal: [f32; 2],
    pub material: Material,
}

impl Mover {
    /// The ground under a box that stands at `at`.
    pub(super) fn ground(&self, query: Query<'_>, at: Vector) -> Ground {
        let half = self.half_size();
        let (columns, feet) = ([floor(at[0] - half[0]), ceil(at[0] + half[0])], ceil(at[1] + half[1]));
        let stair = ceil(self.gradient).max(1);
        // A jump that lands on a stair may end just above it.
        let contact = (feet..=feet + stair).find_map(|y| Some((y, Contact::in_row(query, y, columns, floor(at[0]))?)));
        let Some((y, contact)) = contact else { return Ground { normal: [0.0, -1.0], material: Material::PLAIN } };

        let (left, right) = (follow(query, [contact.left, y], -1, stair), follow(query, [contact.right, y], 1, stair));
        let (run, fall) = ((right[0] - left[0]).max(1), right[1] - left[1]);
        Ground {
            normal: narrow(split([f64::from(fall), -f64::from(run)]).0),
            material: query.terrain.material([contact.nearest, y]).unwrap_or_default(),
        }
    }
}

/// Columns of the land in one row under the box.
struct Contact {
    left: i32,
    right: i32,
    /// The one nearest the box's middle.
    nearest: i32,
}

impl Contact {
    fn in_row(query: Query<'_>, y: i32, columns: [i32; 2], middle: i32) -> Option<Contact> {
        // The first and the last solid column of a span.
        let ends = |span: [i32; 2]| {
            let words = query.words(y, span).filter(|&(_, word)| word != 0);
            let each = words.map(|(x, word)| [x + word.trailing_zeros() as i32, x + word.ilog2() as i32]);
            each.reduce(|[first, _], [_, last]| [first, last])
        };
        let (before, after) = (ends([columns[0], middle]), ends([middle, columns[1]]));
        let candidates = [after.map(|ends| ends[0]), before.map(|ends| ends[1])];
        let nearest = candidates.into_iter().flatten().min_by_key(|x| x.abs_diff(middle))?;
        Some(Contact { left: before.or(after)?[0], right: after.or(before)?[1], nearest })
    }
}

/// Goes along the top of the land from one of its pixels, for as long as no step is higher than `stair`.
fn follow(query: Query<'_>, mut top: [i32; 2], step: i32, stair: i32) -> [i32; 2] {
    for _ in 0..REACH {
        let x = top[0] + step;
        let next = if query.is_solid([x, top[1]]) {
            (top[1] - stair..=top[1]).rfind(|&y| !query.is_solid([x, y - 1]))
        } else {
            (top[1] + 1..=top[1] + stair).find(|&y| query.is_solid([x, y]))
        };
        let Some(y) = next else { break };
        top = [x, y];
    }
    top
}
