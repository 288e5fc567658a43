//! Polygons for a physics engine.

use gouge::Outlines;

use crate::pointers::{DEFAULTED, changed, create, defaulted, destroy, given, lend, length, pick, put};
use crate::query::gougeFilter;
use crate::status::{call, gougeStatus};
use crate::terrain::gougeTerrain;
use crate::values::{gougeRect, gougeVec2};

/// Traces a terrain into polygons, a region of 64 pixels a side at a time.
pub struct gougeOutlines {
    traced: Outlines,
    changed: Vec<gougeRect>,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeOutlinesDef {
    /// How many pixels a polygon may stray from the land. The default is 1.
    pub tolerance: f32,
    /// The most corners of a convex piece. The default is 8, which Box2D takes.
    pub maxCorners: i32,
    pub filter: gougeFilter,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultOutlinesDef() -> gougeOutlinesDef {
    gougeOutlinesDef { tolerance: 1.0, maxCorners: 8, internalValue: DEFAULTED, ..Default::default() }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateOutlines(
    def: *const gougeOutlinesDef,
    outlines: *mut *mut gougeOutlines,
) -> gougeStatus {
    call(|| {
        let def = given("def", def)?;
        defaulted(def.internalValue)?;
        let traced = Outlines::new(def.tolerance)?.filter(def.filter.filter()?);
        let traced = traced.max_corners(length("maxCorners", def.maxCorners)? as usize);
        create("outlines", outlines, gougeOutlines { traced, changed: Vec::new() })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyOutlines(outlines: *mut gougeOutlines) {
    destroy(outlines);
}

/// Traces what has changed since the last call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeOutlines_Update(
    outlines: *mut gougeOutlines,
    terrain: *const gougeTerrain,
) -> gougeStatus {
    call(|| {
        let (outlines, land) = (changed("outlines", outlines)?, &given("terrain", terrain)?.land);
        outlines.changed = outlines.traced.update(land).iter().map(|&rect| rect.into()).collect();
        Ok(())
    })
}

/// The regions that the last update changed, emptied ones included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeOutlines_GetChanged(
    outlines: *const gougeOutlines,
    regions: *mut gougeRect,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| lend("regions", regions, capacity, count, &given("outlines", outlines)?.changed))
}

#[repr(C)]
pub enum gougeOutlineForm {
    /// Convex polygons that fill the land.
    Pieces = 0,
    /// The closed lines round the land and its holes.
    Loops = 1,
}

/// A region's polygons in a gougeOutlineForm: their corners end to end, and how many each has. They run clockwise on the
/// screen, and holes the other way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeOutlines_GetPolygons(
    outlines: *const gougeOutlines,
    region: gougeRect,
    form: i32,
    corners: *mut gougeVec2,
    cornerCapacity: usize,
    cornerCount: *mut usize,
    sizes: *mut i32,
    sizeCapacity: usize,
    sizeCount: *mut usize,
) -> gougeStatus {
    call(|| {
        let as_loops = pick("form", form, &[false, true])?;
        let polygons = match given("outlines", outlines)?.traced.region(region.rect()?) {
            Some(region) if as_loops => region.loops().collect(),
            Some(region) => region.pieces().collect(),
            None => Vec::new(),
        };
        let points = Vec::from_iter(polygons.concat().into_iter().map(gougeVec2::from));
        // Both counts are given, whichever buffer is short.
        put("sizeCount", sizeCount, polygons.len())?;
        lend("corners", corners, cornerCapacity, cornerCount, &points)?;
        lend("sizes", sizes, sizeCapacity, sizeCount, &Vec::from_iter(polygons.iter().map(|one| one.len() as i32)))
    })
}
