//! The patches that cover a level, for an engine to cull.

use std::sync::Arc;

use glam::{DVec3, IVec2};
use gouge::internal::{Land, Textures, ground_parts};
use gouge::{Cursor, Point, SoftGround};

use crate::GroundOptions;
use crate::ground::checks::usable_foci;
use crate::ground::constants::{CLEAR_LEVEL, COLUMN_BITS};
use crate::ground::draw::lod::{self, Grid, Headroom, MIN_RANGE, QUADS, Selection, Shelves};
use crate::ground::foci::Foci;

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

    /// Whether water on it has a surface of its own.
    pub fn has_clear_water(self) -> bool {
        self.level() <= CLEAR_LEVEL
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
    textures: Option<Arc<Textures>>,
    /// Whether it has been wet, and whether water may stand on it now.
    was_wet: bool,
    has_water: bool,
    /// Whether it was moved or turned in the last frame.
    has_moved: bool,
}

impl Layout {
    /// Whether the ground or its options have been replaced, it has new textures or its first wetness, or a
    /// flood or a heap has outgrown the boxes. Any of them outdates its patches and bindings.
    pub fn follow(&mut self, ground: &SoftGround, options: GroundOptions) -> bool {
        let parts = ground_parts(ground.changes(&mut self.cursor));
        let raised = parts.land.layer.raised + parts.heap;
        let replaced =
            parts.layers.prints.span.is_whole() || self.level.as_ref().is_none_or(|(_, old)| *old != options);
        if replaced {
            (self.headroom, self.was_wet, self.foci) = Default::default();
        }
        self.has_moved = self.level.as_ref().is_some_and(|(land, _)| land.placement != parts.land.placement);
        // The same foci are elsewhere on a ground that has moved.
        self.foci.take_if(|_| self.has_moved);
        self.level = Some((parts.land, options));
        self.has_water = parts.puddles.is_some() || parts.water_level.is_some();
        let is_first_wet = parts.puddles.is_some() && !std::mem::replace(&mut self.was_wet, true);
        let has_new_textures = self.textures.as_ref().map(Arc::as_ptr) != parts.textures.as_ref().map(Arc::as_ptr);
        self.textures = parts.textures;
        let is_flooded = parts.water_level > self.headroom.flood;
        if is_flooded {
            self.headroom.flood = parts.water_level.map(|level| level + HEADROOM);
        }
        let is_heaped = raised > self.headroom.raised;
        if is_heaped {
            self.headroom.raised = raised + f64::from(HEADROOM);
        }
        replaced || is_first_wet || has_new_textures || is_flooded || is_heaped
    }

    /// Whether water may stand on it.
    pub fn has_water(&self) -> bool {
        self.has_water
    }

    /// Whether the last [`follow`](Self::follow) found it moved or turned, which outdates each patch's place.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Its turn about y, which each patch has too.
    pub fn radians(&self) -> f32 {
        self.level.as_ref().map_or(0.0, |(land, _)| land.placement.radians as f32)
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
        [DVec3::from(land.to_world(corner.into())), low - corner, high - corner].map(|point| point.as_vec3().into())
    }
}
