//! Choosing patches: continuous distance-dependent level of detail (Strugar, 2009).
//!
//! The level is a quadtree, whose every node is drawn with the same grid of quads. The walk drops a node
//! that is out of view, splits one that a focus is near, and draws the rest. Each level's range is twice
//! that of the one below, and `vertex.wgsl` morphs each level into the next so that they meet.
//!
//! Vertex (i, j) of the finest grid lies on the middle of texel (i - 1, j - 1), so that the grid
//! starts outside the level and is clamped to its edge.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, IVec3};
use gouge::internal::{Land, tuning};

use crate::ground::constants::COLUMN_BITS;
use crate::ground::foci::{Foci, squared_distance};

/// Quads along a patch's side.
pub(in crate::ground) const QUADS: u16 = 16;

/// The least range of the finest level, in texels. A patch's vertices morph over the last quarter of
/// their range, and a level can reach a parent's diagonal, 45.3 quads, past its own. For the next
/// level to be still unmorphed there, 1.5 × range must exceed range + 45.3.
pub(in crate::ground) const MIN_RANGE: f64 = 96.0;

/// What a patch's box is grown by, in metres, for the rounding of the vertex shader.
const BOX_MARGIN: f64 = 0.01;
/// Quads across a band of a patch's triangles: few enough that a row's vertices are still cached for the next.
const BAND: u16 = 4;

/// A patch's first vertex, from the anchor, and its level.
pub(in crate::ground) type Patch = [i32; 3];

/// The vertices that a patch is drawn with.
#[derive(Clone, Copy)]
pub(in crate::ground) enum Grid {
    Whole,
    /// The even ones alone. A node is split if any of it is near, so some children lie wholly beyond their
    /// range. There every odd vertex has slid onto an even one, and three triangles in four have no area.
    Morphed,
}

impl Grid {
    pub const ALL: [Grid; 2] = [Grid::Whole, Grid::Morphed];

    fn stride(self) -> u16 {
        match self {
            Grid::Whole => 1,
            Grid::Morphed => 2,
        }
    }

    pub fn triangles(self) -> u32 {
        2 * u32::from(QUADS / self.stride()).pow(2)
    }

    /// Its triangles, anticlockwise from above, in bands narrow enough for the vertex cache.
    pub fn indices(self) -> Vec<u16> {
        const CORNERS: [[u16; 2]; 6] = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]];
        let (quads, mut indices) = (QUADS / self.stride(), Vec::new());
        for left in (0..quads).step_by(BAND.into()) {
            for row in 0..quads {
                for column in left..left + BAND {
                    let index = |[across, down]: [u16; 2]| ((row + down) << COLUMN_BITS) | (column + across);
                    indices.extend(CORNERS.map(|corner| index(corner) * self.stride()));
                }
            }
        }
        indices
    }
}

/// The chosen patches, by level and then by [`Grid`].
#[derive(Default)]
pub(in crate::ground) struct Shelves(Vec<[Vec<Patch>; 2]>);

impl Shelves {
    /// Moves those of one grid to the end of `patches`, and says where they lie. The finest, which are
    /// nearest a focus, come first. That lets the depth test spare the others' shading.
    pub fn take(&mut self, grid: Grid, patches: &mut Vec<Patch>) -> Range<u32> {
        let first = patches.len() as u32;
        self.0.iter_mut().for_each(|level| patches.append(&mut level[grid as usize]));
        first..patches.len() as u32
    }
}

/// What a walk of the quadtree needs.
pub(in crate::ground) struct Selection<'a> {
    pub land: &'a Land,
    pub foci: &'a Foci,
    /// The finest level's range, in texels.
    pub range: f64,
    pub anchor: IVec2,
    pub headroom: Headroom,
    pub heights: &'a mut Heights,
}

/// What can stand over a level as it was built.
#[derive(Clone, Copy, Default)]
pub(in crate::ground) struct Headroom {
    /// No flood lies higher than this over the origin.
    pub flood: Option<f32>,
    /// Piled snow and heaps come to no more than this.
    pub raised: f64,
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
        // Both walks are in the same order, so whatever came before this patch will not be asked for.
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
fn is_walked_before(one: IVec3, other: IVec3) -> bool {
    // The axis on which they differ in the highest bit decides, and the row wins a tie.
    match [one.x ^ other.x, one.y ^ other.y] {
        [0, 0] => one.z > other.z,
        [x, y] if x.leading_zeros() < y.leading_zeros() => one.x < other.x,
        _ => one.y < other.y,
    }
}

impl Selection<'_> {
    /// Adds the patches that can be seen through a matrix from metres past the level's origin.
    pub fn select(&mut self, to_clip: DMat4, patches: &mut Shelves) {
        // The frustum's six planes are sums of the matrix's rows (Gribb and Hartmann, 2001).
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        self.select_within(&[w + x, w - x, w + y, w - y, z, w - z], patches);
    }

    /// The same for up to 31 planes. With none, the patches cover the level.
    pub fn select_within(&mut self, planes: &[DVec4], patches: &mut Shelves) {
        let quads = self.land.texels[0].max(self.land.texels[1]) + 1;
        let root_level = quads.div_ceil(QUADS.into()).next_power_of_two().ilog2();
        let everything = Relevant { planes: (1 << planes.len()) - 1, foci: (1 << self.foci.0.len()) - 1 };
        patches.0.resize_with(root_level as usize + 1, Default::default);
        self.visit(IVec2::ZERO, root_level, planes, everything, patches);
        self.heights.end_walk();
    }

    fn visit(&mut self, corner: IVec2, level: u32, planes: &[DVec4], mut relevant: Relevant, patches: &mut Shelves) {
        let (min, side) = square(corner, level);
        // The root's side is a power of two, so much of it may lie beyond the level.
        if min.cmpge(DVec2::from(self.land.size) / self.land.texel).any() {
            return;
        }
        if relevant.planes != 0 {
            let heights = self.heights.get(self.land, corner, level);
            let [from, to] = box_of(self.land, corner, level, heights, self.headroom);
            for index in ones(relevant.planes) {
                // Only two corners need testing: those farthest along the plane's normal, and against it.
                let plane = planes[index];
                let rising = plane.truncate().cmpgt(DVec3::ZERO);
                if plane.dot(DVec3::select(rising, to, from).extend(1.0)) < 0.0 {
                    return;
                }
                let wholly_inside = plane.dot(DVec3::select(rising, from, to).extend(1.0)) >= 0.0;
                relevant.planes ^= u32::from(wholly_inside) << index;
            }
        }
        let (range, children_range) = (self.range_of(level), if level > 0 { self.range_of(level - 1) } else { 0.0 });
        let mut grid = Grid::Morphed;
        for index in ones(relevant.foci) {
            let squared = squared_distance(self.foci.0[index], min, side);
            relevant.foci ^= u32::from(squared >= children_range * children_range) << index;
            if squared < range * range {
                grid = Grid::Whole;
            }
        }
        if relevant.foci != 0 {
            for child in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                self.visit(corner + child * (side / 2.0) as i32, level - 1, planes, relevant, patches);
            }
        } else {
            patches.0[level as usize][grid as usize].push((corner - self.anchor).extend(level as i32).into());
        }
    }

    /// Within how many texels of a focus a level is drawn.
    fn range_of(&self, level: u32) -> f64 {
        self.range * f64::from(1 << level)
    }
}

/// A bit for each plane that cuts a node's parent, and for each focus that split it. A child's box lies
/// within its parent's, so no others can matter.
#[derive(Clone, Copy)]
struct Relevant {
    planes: u32,
    foci: u32,
}

/// The places of the set bits.
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(place)
    })
}

/// The box round a patch however it is pressed, heaped or flooded, in metres past the level's origin.
pub(in crate::ground) fn bounds(land: &Land, corner: IVec2, level: u32, headroom: Headroom) -> [DVec3; 2] {
    box_of(land, corner, level, height_range(land, corner, level), headroom)
}

/// A patch's first corner and its side, in texels.
fn square(corner: IVec2, level: u32) -> (DVec2, f64) {
    (corner.as_dvec2() - 0.5, f64::from(u32::from(QUADS) << level))
}

fn height_range(land: &Land, corner: IVec2, level: u32) -> [f64; 2] {
    let (min, side) = square(corner, level);
    // These are kept from frame to frame, so they leave out the snow that piles up.
    let [low, high] = land.height_range(min.into(), (min + side).into());
    // A pool in a hollow stands over the top.
    [low, high - land.layer.raised + tuning::DEEPEST_BASIN]
}

fn box_of(land: &Land, corner: IVec2, level: u32, [low, high]: [f64; 2], headroom: Headroom) -> [DVec3; 2] {
    let (min, side) = square(corner, level);
    let high = (high + headroom.raised).max(headroom.flood.map_or(f64::MIN, f64::from));
    let [from, to] = [min, min + side].map(|texels| texels * land.texel);
    [DVec3::new(from.x, low, from.y) - BOX_MARGIN, DVec3::new(to.x, high, to.y) + BOX_MARGIN]
}
