//! The patches that cover a level, for an engine to cull.

use std::sync::Arc;

use glam::{DVec3, IVec2};
use gouge::internal::{Land, ground_parts};
use gouge::{Cursor, Point, SoftGround};

use crate::GroundOptions;
use crate::ground::checks::usable_foci;
use crate::ground::constants::COLUMN_BITS;
use crate::ground::draw::lod::{self, Grid, Headroom, MIN_RANGE, QUADS, Selection, Shelves};
use crate::ground::foci::Foci;
use crate::ground::layers::brings;

/// How far a flood or a heap rises, in metres, between one laying of the patches and the next.
const HEADROOM: f32 = 2.0;

/// Names a square of the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PatchId(lod::Patch);

impl PatchId {
    /// Its vertices are 2 to this power texels apart.
    pub fn level(self) -> u32 {
        self.0[2] as u32
    }
}

/// The mesh that every patch shares: each vertex's place in the grid, and the triangles.
pub fn patch_mesh() -> (Vec<[f32; 2]>, Vec<u16>) {
    let grid = (0..=QUADS).flat_map(|z| (0..=QUADS).map(move |x| [x, z].map(f32::from)));
    // Our own indices pack a row and a column, which the shader unpacks. An engine needs them to count vertices.
    let vertex = |index: u16| (index >> COLUMN_BITS) * (QUADS + 1) + index % (1 << COLUMN_BITS);
    (grid.collect(), Grid::Whole.indices().into_iter().map(vertex).collect())
}

/// Follows one ground, on the thread that owns it.
#[derive(Default)]
pub struct Layout {
    cursor: Cursor,
    level: Option<(Arc<Land>, GroundOptions)>,
    /// The foci that `patches` were chosen for.
    foci: Option<Vec<Point>>,
    patches: Vec<lod::Patch>,
    /// What the patches' boxes allow for.
    headroom: Headroom,
    /// Whether it has had any stains, and any moved soil.
    paged: [bool; 2],
}

impl Layout {
    /// Whether the ground or its options have been replaced, it has its first stain or moved soil, or a
    /// flood or a heap has outgrown the boxes. Any of them outdates its patches and bindings.
    pub fn follow(&mut self, ground: &SoftGround, options: GroundOptions) -> bool {
        let parts = ground_parts(ground.changes(&mut self.cursor));
        let raised = parts.land.layer.raised + parts.heap;
        let replaced =
            parts.layers.prints.span.is_whole() || self.level.as_ref().is_none_or(|(_, old)| *old != options);
        if replaced {
            (self.level, self.foci) = (Some((parts.land, options)), None);
            (self.headroom, self.paged) = Default::default();
        }
        let paged = [self.paged[0] || brings(&parts.layers.stains), self.paged[1] || brings(&parts.layers.moved)];
        let has_new_layer = std::mem::replace(&mut self.paged, paged) != paged;
        let is_flooded = parts.water_level > self.headroom.flood;
        if is_flooded {
            self.headroom.flood = parts.water_level.map(|level| level + HEADROOM);
        }
        let is_heaped = raised > self.headroom.raised;
        if is_heaped {
            self.headroom.raised = raised + f64::from(HEADROOM);
        }
        replaced || has_new_layer || is_flooded || is_heaped
    }

    /// Chooses the patches, and says whether they differ from the last choice.
    pub fn choose(&mut self, points: &[Point]) -> bool {
        let Some((land, options)) = self.level.as_ref().filter(|_| self.foci.as_deref() != Some(points)) else {
            return false;
        };
        let (mut foci, mut patches) = (Foci::default(), Vec::with_capacity(self.patches.len()));
        foci.set(land, usable_foci(points));
        let range = MIN_RANGE * f64::from(options.detail);
        let mut shelves = Shelves::default();
        Selection {
            land,
            foci: &foci,
            range,
            anchor: IVec2::ZERO,
            headroom: self.headroom,
            heights: &mut Default::default(),
        }
        .select_within(&[], &mut shelves);
        // An engine has one mesh for all.
        for grid in Grid::ALL {
            shelves.take(grid, &mut patches);
        }
        let differ = self.foci.replace(points.to_vec()).is_none() || patches != self.patches;
        self.patches = patches;
        differ
    }

    /// The last choice.
    pub fn patches(&self) -> impl Iterator<Item = PatchId> {
        self.patches.iter().copied().map(PatchId)
    }

    /// A chosen patch's corner in the world, then the corners of its box, measured from there.
    pub fn place(&self, patch @ PatchId([x, z, _]): PatchId) -> [[f32; 3]; 3] {
        let Some((land, _)) = &self.level else { return Default::default() };
        let corner = DVec3::new(x.into(), 0.0, z.into()) * land.texel;
        let [low, high] = lod::bounds(land, IVec2::new(x, z), patch.level(), self.headroom);
        [DVec3::from(land.origin) + corner, low - corner, high - corner].map(|point| point.as_vec3().into())
    }
}
