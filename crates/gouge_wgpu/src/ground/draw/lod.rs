//! Choosing patches: continuous distance-dependent level of detail (Strugar, 2009).
//!
//! Vertex (i, j) of the finest grid lies on the middle of texel (i - 1, j - 1), so that the grid
//! starts outside the level and is clamped to its edge.

use std::collections::VecDeque;

use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, IVec3};
use gouge::internal::Land;

use crate::ground::foci::{Foci, squared_distance};

/// Quads along a patch's side.
pub(in crate::ground) const QUADS: u16 = 16;

/// The least range of the finest level, in texels. A patch's vertices morph over the last quarter of
/// their range, and a level can reach a parent's diagonal, 45.3 quads, past its own. For the next
/// level to be still unmorphed there, 1.5 × range must exceed range + 45.3.
pub(in crate::ground) const MIN_RANGE: f64 = 96.0;

/// A patch's first vertex, from the anchor, and its level.
pub(in crate::ground) type Patch = [i32; 3];

pub(in crate::ground) struct Selection<'a> {
    pub land: &'a Land,
    pub foci: &'a Foci,
    pub range: f64,
    pub anchor: IVec2,
    /// No flood lies higher than this over the origin.
    pub flood: Option<f32>,
    pub heights: &'a mut Heights,
}

/// The lowest and highest ground of the patches that one view of one level tested, most of which its
/// next frame tests again. They are kept in the order of the walk, so that reading them misses no cache.
#[derive(Default)]
pub(in crate::ground) struct Heights {
    last: VecDeque<(IVec3, [f64; 2])>,
    next: VecDeque<(IVec3, [f64; 2])>,
}

impl Heights {
    fn get(&mut self, land: &Land, corner: IVec2, level: u32) -> [f64; 2] {
        let patch = corner.extend(level as i32);
        while self.last.pop_front_if(|(other, _)| is_walked_before(*other, patch)).is_some() {}
        let known = self.last.pop_front_if(|(other, _)| *other == patch);
        let entry = known.unwrap_or_else(|| (patch, height_range(land, corner, level)));
        self.next.push_back(entry);
        entry.1
    }

    fn end_walk(&mut self) {
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.clear();
    }
}

/// The walk is in Z order, with a parent before its children. `z` is the level.
fn is_walked_before(a: IVec3, b: IVec3) -> bool {
    match [a.x ^ b.x, a.y ^ b.y] {
        [0, 0] => a.z > b.z,
        [x, y] if x.leading_zeros() < y.leading_zeros() => a.x < b.x,
        _ => a.y < b.y,
    }
}

impl Selection<'_> {
    /// Adds the patches that can be seen through a matrix from metres past the level's origin, those
    /// nearest a focus first, which lets the depth test spare the others' shading.
    pub fn select(&mut self, to_clip: DMat4, patches: &mut Vec<Patch>) {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        self.select_within(&[w + x, w - x, w + y, w - y, z, w - z], patches);
    }

    /// The same for up to 31 planes. With none, the patches cover the level.
    pub fn select_within(&mut self, planes: &[DVec4], patches: &mut Vec<Patch>) {
        let quads = self.land.texels[0].max(self.land.texels[1]) + 1;
        let (top, first) = (quads.div_ceil(QUADS.into()).next_power_of_two().ilog2(), patches.len());
        self.visit(IVec2::ZERO, top, planes, [planes.len(), self.foci.0.len()].map(|count| (1 << count) - 1), patches);
        self.heights.end_walk();
        patches[first..].sort_unstable_by_key(|[.., level]| *level);
    }

    /// `cutting` and `near` have a bit for each plane that cuts the parent, and each focus that split it.
    /// A child's box lies within its parent's, so no others can matter.
    fn visit(
        &mut self,
        corner: IVec2,
        level: u32,
        planes: &[DVec4],
        [mut cutting, mut near]: [u32; 2],
        patches: &mut Vec<Patch>,
    ) {
        let (min, side) = square(corner, level);
        if min.cmpge(DVec2::from(self.land.size) / self.land.texel).any() {
            return;
        }
        if cutting != 0 {
            let [from, to] = box_of(self.land, corner, level, self.heights.get(self.land, corner, level), self.flood);
            for index in ones(cutting) {
                let (plane, rising) = (planes[index], planes[index].truncate().cmpgt(DVec3::ZERO));
                if plane.dot(DVec3::select(rising, to, from).extend(1.0)) < 0.0 {
                    return;
                }
                cutting ^= u32::from(plane.dot(DVec3::select(rising, from, to).extend(1.0)) >= 0.0) << index;
            }
        }
        let range = self.range * f64::from((1 << level) / 2);
        for index in ones(if level > 0 { near } else { 0 }) {
            near ^= u32::from(squared_distance(self.foci.0[index], min, side) >= range * range) << index;
        }
        if level > 0 && near != 0 {
            for child in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                self.visit(corner + child * (side / 2.0) as i32, level - 1, planes, [cutting, near], patches);
            }
        } else {
            patches.push((corner - self.anchor).extend(level as i32).into());
        }
    }
}

/// The places of the set bits.
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(place)
    })
}

/// The box round a patch however it is pressed or flooded, in metres past the level's origin.
pub(in crate::ground) fn bounds(land: &Land, corner: IVec2, level: u32, flood: Option<f32>) -> [DVec3; 2] {
    box_of(land, corner, level, height_range(land, corner, level), flood)
}

/// A patch's first corner and its side, in texels.
fn square(corner: IVec2, level: u32) -> (DVec2, f64) {
    (corner.as_dvec2() - 0.5, f64::from(u32::from(QUADS) << level))
}

fn height_range(land: &Land, corner: IVec2, level: u32) -> [f64; 2] {
    let (min, side) = square(corner, level);
    land.height_range(min.into(), (min + side).into())
}

fn box_of(land: &Land, corner: IVec2, level: u32, [low, high]: [f64; 2], flood: Option<f32>) -> [DVec3; 2] {
    let (min, side) = square(corner, level);
    let high = flood.map_or(high, |flood| high.max(flood.into()));
    let [from, to] = [min, min + side].map(|texels| texels * land.texel);
    // The margin is for the rounding of the vertex shader.
    [DVec3::new(from.x, low, from.y) - 0.01, DVec3::new(to.x, high, to.y) + 0.01]
}

/// A patch's triangles, anticlockwise from above, in bands narrow enough for the vertex cache.
pub(in crate::ground) fn indices() -> Vec<u16> {
    let quads =
        (0..QUADS).step_by(4).flat_map(|left| (0..QUADS).flat_map(move |z| (left..left + 4).map(move |x| (x, z))));
    let triangles = |(x, z)| [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(|(i, j)| (z + j) << 5 | (x + i));
    quads.flat_map(triangles).collect()
}
