//! Reading the surface of soft ground.

use gouge::Rect;

use crate::ground::gougeGround;
use crate::pointers::{changed, given, lend, length, put, room};
use crate::status::{Result, call, gougeStatus};
use crate::values::{area, gougeCursor, gougeRect, gougeVec3};

/// Of the surface, with its prints, rims and moved soil. Outside the level this and the next three give NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetHeight(
    ground: *const gougeGround,
    x: f32,
    z: f32,
    height: *mut f32,
) -> gougeStatus {
    call(|| put("height", height, given("ground", ground)?.0.height([x, z]).unwrap_or(f32::NAN)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetNormal(
    ground: *const gougeGround,
    x: f32,
    z: f32,
    normal: *mut gougeVec3,
) -> gougeStatus {
    call(|| put("normal", normal, given("ground", ground)?.0.normal([x, z]).unwrap_or([f32::NAN; 3]).into()))
}

/// How far the layer is pressed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetDepth(
    ground: *const gougeGround,
    x: f32,
    z: f32,
    depth: *mut f32,
) -> gougeStatus {
    call(|| put("depth", depth, given("ground", ground)?.0.depth([x, z]).unwrap_or(f32::NAN)))
}

/// Of the puddle that rain has left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetWaterDepth(
    ground: *const gougeGround,
    x: f32,
    z: f32,
    depth: *mut f32,
) -> gougeStatus {
    call(|| put("depth", depth, given("ground", ground)?.0.water_depth([x, z]).unwrap_or(f32::NAN)))
}

/// If the ray met nothing, all is zero.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeGroundHit {
    pub hit: bool,
    pub distance: f32,
    pub point: gougeVec3,
    pub normal: gougeVec3,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_CastRay(
    ground: *const gougeGround,
    origin: gougeVec3,
    direction: gougeVec3,
    maxDistance: f32,
    hit: *mut gougeGroundHit,
) -> gougeStatus {
    call(|| {
        let met = given("ground", ground)?.0.ray_cast(origin, direction, maxDistance).map(|met| gougeGroundHit {
            hit: true,
            distance: met.distance(),
            point: met.point().into(),
            normal: met.normal().into(),
        });
        put("hit", hit, met.unwrap_or_default())
    })
}

/// Where a level's texels lie: the middle of texel (i, j) is (i + 0.5, j + 0.5) texels from the origin.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeGrid {
    pub origin: gougeVec3,
    pub texel: f32,
    pub bounds: gougeRect,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetGrid(ground: *const gougeGround, grid: *mut gougeGrid) -> gougeStatus {
    call(|| {
        let ground = &given("ground", ground)?.0;
        put(
            "grid",
            grid,
            gougeGrid { origin: ground.origin().into(), texel: ground.texel(), bounds: ground.bounds().into() },
        )
    })
}

unsafe fn samples<'a, T>(
    name: &str,
    texels: gougeRect,
    spacing: i32,
    first: *mut T,
    capacity: usize,
) -> Result<(Rect, u32, &'a mut [T])> {
    let (texels, spacing) = (texels.rect()?, length("spacing", spacing)?);
    let needed = area(texels.size().map(|side| side.div_ceil(spacing.max(1))), 1);
    Ok((texels, spacing, room(name, first, capacity, needed)?))
}

/// Every `spacing`th texel of a rectangle within the level, row by row from its first. The spacing is a power of two,
/// and a side of n texels has (n + spacing - 1) / spacing samples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_ReadHeights(
    ground: *const gougeGround,
    texels: gougeRect,
    spacing: i32,
    heights: *mut f32,
    capacity: usize,
) -> gougeStatus {
    call(|| {
        let (texels, spacing, heights) = samples("heights", texels, spacing, heights, capacity)?;
        Ok(given("ground", ground)?.0.read_heights(texels, spacing, heights)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_ReadNormals(
    ground: *const gougeGround,
    texels: gougeRect,
    spacing: i32,
    normals: *mut gougeVec3,
    capacity: usize,
) -> gougeStatus {
    call(|| {
        let (texels, spacing, normals) = samples("normals", texels, spacing, normals.cast::<[f32; 3]>(), capacity)?;
        Ok(given("ground", ground)?.0.read_normals(texels, spacing, normals)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_ReadDepths(
    ground: *const gougeGround,
    texels: gougeRect,
    spacing: i32,
    depths: *mut f32,
    capacity: usize,
) -> gougeStatus {
    call(|| {
        let (texels, spacing, depths) = samples("depths", texels, spacing, depths, capacity)?;
        Ok(given("ground", ground)?.0.read_depths(texels, spacing, depths)?)
    })
}

/// Rectangles that hold every texel that has changed since the cursor was last passed here. If it had not seen this
/// level, `isWhole` is set: all that they leave out is then untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_GetChanges(
    ground: *const gougeGround,
    cursor: *mut gougeCursor,
    rects: *mut gougeRect,
    capacity: usize,
    count: *mut usize,
    isWhole: *mut bool,
) -> gougeStatus {
    call(|| {
        let ground = &given("ground", ground)?.0;
        changed("cursor", cursor)?.advance(|cursor| {
            let changes = ground.changes(cursor);
            put("isWhole", isWhole, changes.is_whole())?;
            lend("rects", rects, capacity, count, &Vec::from_iter(changes.rects().map(gougeRect::from)))
        })
    })
}
