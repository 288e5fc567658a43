//! Shapes moved along a line.
//!
//! The path is searched a stretch at a time, nearest first. In the box that the shape sweeps over a stretch, each pixel
//! on the land's surface is given to `contact`, which is exact. So nothing is stepped over at any speed, and the search
//! ends with the first stretch that starts beyond the best contact.

use super::collider::Form;
use super::contact::{Contact, with_pixel};
use super::plane::{Path, ceil, floor, on_axis, place, split};
use super::{Collider, Edges, Hit, Query, span_in_word};
use crate::pixel::tile::ones;
use crate::rect::Rect;
use crate::tile;
use crate::vector::{add, dot, sub, wide};

/// The shortest stretch, in pixels. A longer one looks at more land that the shape never nears.
const STRETCH: f64 = 16.0;

/// A contact, and the pixel that it is with.
type Found = Option<(Contact, [i32; 2])>;

impl Query<'_> {
    /// The first contact of a collider that moves from `from` to `to`, however far that is. Sliding
    /// along a surface is no contact. If `to` is not finite, there is no hit.
    pub fn sweep(&self, collider: Collider, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        let from = place(from)?;
        let (direction, length) = split(sub(wide(to.into()), from));
        let path = length.is_finite().then_some(Path { from, direction, length })?;
        self.cast(&collider, &path).map(|found| self.hit(&path, found))
    }

    pub(super) fn cast(&self, collider: &Collider, path: &Path) -> Found {
        if collider.0 == Form::Point {
            return self.ray(path);
        }
        match self.blocker(collider, path.from) {
            Some(pixel) => Some((self.buried(path), pixel)),
            None => self.cast_from_air(collider, path),
        }
    }

    /// The collider must overlap nothing at the start.
    pub(super) fn cast_from_air(&self, collider: &Collider, path: &Path) -> Found {
        let mut found = self.edge_contact(collider, path).filter(|(contact, _)| contact.distance < path.length);
        let [min, max] = collider.bounds();
        // Only the part of the path on which the shape's box meets the level can meet land.
        let Some([mut near, end]) = path.clip(max.map(|v| -v), sub(self.size().map(f64::from), min)) else {
            return found;
        };
        // A stretch shorter than the shape would look at the same land many times.
        let stretch = STRETCH.max(max[0] - min[0]).max(max[1] - min[1]);
        while near < end && found.is_none_or(|(contact, _)| contact.distance >= near) {
            let [from, to] = [near, end.min(near + stretch)].map(|distance| path.at(distance));
            let area = Rect {
                min: [0, 1].map(|i| floor(from[i].min(to[i]) + min[i])),
                max: [0, 1].map(|i| ceil(from[i].max(to[i]) + max[i])),
            };
            self.search(collider, path, area.intersection(self.terrain.bounds()), &mut found);
            near += stretch;
        }
        found
    }

    /// Replaces `found` with any earlier contact in `area`.
    fn search(&self, collider: &Collider, path: &Path, area: Rect, found: &mut Found) {
        // Of pixels met at once, the most central is the one whose face and material matter.
        let rank = |(contact, pixel): (Contact, [i32; 2])| {
            let offset = sub(add(pixel.map(f64::from), [0.5; 2]), path.at(contact.distance));
            (contact.distance, dot(offset, offset))
        };
        for coord in tile::touching(area) {
            let Some(seen) = self.seen(coord.map(|v| v as i32)) else { continue };
            let rect = tile::rect_of(coord);
            let part = rect.intersection(area);
            let columns = span_in_word(coord[0] as i32, part.min[0], part.max[0]);
            let row =
                |y: i32| if (rect.min[1]..rect.max[1]).contains(&y) { seen.row(y as usize & 63, columns) } else { 0 };
            for y in part.min[1]..part.max[1] {
                let bits = row(y);
                if bits == 0 {
                    continue;
                }
                // A pixel with land on all four sides cannot be the first.
                let enclosed = bits << 1 & bits >> 1 & row(y - 1) & row(y + 1);
                for x in ones(bits & !enclosed) {
                    let pixel = [rect.min[0] + x as i32, y];
                    if let Some(contact) = with_pixel(collider, path, pixel)
                        && contact.distance < path.length
                        && found.is_none_or(|found| rank((contact, pixel)) < rank(found))
                    {
                        *found = Some((contact, pixel));
                    }
                }
            }
        }
    }

    /// The first contact with a solid edge, for a collider that starts clear of them.
    pub(super) fn edge_contact(&self, collider: &Collider, path: &Path) -> Found {
        let (Edges { low, high }, [min, max]) = (self.terrain.edges, collider.bounds());
        let contact = |axis: usize| {
            let direction = path.direction[axis];
            // The edge that it moves towards, the offset of its own side that leads, and the first pixel past that
            // edge.
            let (face, reach, beyond) = match direction {
                _ if direction < 0.0 && low[axis] => (0, min[axis], -1),
                _ if direction > 0.0 && high[axis] => (self.size()[axis], max[axis], self.size()[axis]),
                _ => return None,
            };
            let distance = ((f64::from(face) - (path.from[axis] + reach)) / direction).abs();
            // A capsule touches with whichever end is ahead.
            let leading = match collider.0 {
                Form::Capsule { ends: [a, b], .. } if (a[axis] - b[axis]) * direction > 0.0 => a,
                Form::Capsule { ends: [_, b], .. } => b,
                _ => [0.0; 2],
            };
            let mut point = add(path.at(distance), leading);
            let mut pixel = point.map(floor);
            (point[axis], pixel[axis]) = (face.into(), beyond);
            let normal = on_axis(axis, -direction.signum());
            (distance <= path.length).then_some((Contact { distance, point, normal }, pixel))
        };
        (0..2).filter_map(contact).min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))
    }
}
