//! Queries of pixel terrain.

use gouge::{Collider, Filter, Hit, Material, Query};

use crate::pointers::{given, lend, put};
use crate::status::{Result, call, gougeStatus};
use crate::terrain::{gougeLayer, gougeTerrain, layer_of};
use crate::values::gougeVec2;

/// Which land a query or an edit sees. All zeros is all land, and so is a NULL filter.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeFilter {
    /// Material m is left out if bit m % 64 of word m / 64 is set.
    pub ignored: [u64; 4],
    /// A gougeLayer.
    pub layer: i32,
    /// Meets liquid and gas as if they were land.
    pub meetsFluids: bool,
    /// Passes through powder that is falling.
    pub ignoresFalling: bool,
}

impl gougeFilter {
    pub(crate) fn filter(&self) -> Result<Filter> {
        let mut filter = layer_of("layer", self.layer)?.into_iter().fold(Filter::ALL, Filter::layer);
        for (first, mut bits) in (0..).step_by(64).zip(self.ignored) {
            while bits != 0 {
                filter = filter.without(Material::new((first + bits.trailing_zeros()) as u8));
                bits &= bits - 1;
            }
        }
        let filter = if self.meetsFluids { filter.with_fluids() } else { filter };
        Ok(if self.ignoresFalling { filter.without_falling() } else { filter })
    }
}

#[inline]
pub(crate) unsafe fn query_of<'a>(terrain: *const gougeTerrain, filter: *const gougeFilter) -> Result<Query<'a>> {
    let land = &given("terrain", terrain)?.land;
    Ok(match filter.as_ref() {
        Some(filter) => land.query_with(filter.filter()?),
        None => land.query(),
    })
}

/// A shape to ask about, centred on a position. With a radius it is a circle, or a capsule whose ends lie `half` to
/// either side. With none it is an upright box that reaches `half` each way. All zeros is a point.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeCollider {
    pub half: gougeVec2,
    pub radius: f32,
}

impl From<gougeCollider> for Collider {
    fn from(gougeCollider { half: gougeVec2 { x, y }, radius }: gougeCollider) -> Collider {
        match (radius == 0.0, [x, y] == [0.0; 2]) {
            (true, true) => Collider::point(),
            (true, false) => Collider::rectangle([2.0 * x, 2.0 * y]),
            (false, true) => Collider::circle(radius),
            (false, false) => Collider::capsule([-x, -y], [x, y], radius),
        }
    }
}

/// Where a ray or a moving shape first met land. If it met none, all is zero.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeHit {
    pub hit: bool,
    pub material: u8,
    /// A gougeLayer.
    pub layer: i32,
    /// The share of the way that it got.
    pub time: f32,
    pub distance: f32,
    /// Of the shape's centre, and of the contact.
    pub position: gougeVec2,
    pub point: gougeVec2,
    pub normal: gougeVec2,
    pub pixelX: i32,
    pub pixelY: i32,
}

impl From<Option<Hit>> for gougeHit {
    #[inline]
    fn from(hit: Option<Hit>) -> gougeHit {
        hit.map_or_else(gougeHit::default, |hit| gougeHit {
            hit: true,
            material: hit.material().id(),
            layer: gougeLayer::from(Some(hit.layer())) as i32,
            time: hit.time(),
            distance: hit.distance(),
            position: hit.position().into(),
            point: hit.point().into(),
            normal: hit.normal().into(),
            pixelX: hit.pixel()[0],
            pixelY: hit.pixel()[1],
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_CastRay(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    origin: gougeVec2,
    direction: gougeVec2,
    maxDistance: f32,
    hit: *mut gougeHit,
) -> gougeStatus {
    call(|| put("hit", hit, query_of(terrain, filter)?.ray_cast(origin, direction, maxDistance).into()))
}

/// A moving shape's first contact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Sweep(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    collider: gougeCollider,
    from: gougeVec2,
    to: gougeVec2,
    hit: *mut gougeHit,
) -> gougeStatus {
    call(|| put("hit", hit, query_of(terrain, filter)?.sweep(collider.into(), from, to).into()))
}

/// The solid pixels under a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_CountOverlap(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    collider: gougeCollider,
    at: gougeVec2,
    pixels: *mut i32,
) -> gougeStatus {
    call(|| put("pixels", pixels, query_of(terrain, filter)?.count(collider.into(), at) as i32))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_HasLineOfSight(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    from: gougeVec2,
    to: gougeVec2,
    isClear: *mut bool,
) -> gougeStatus {
    call(|| put("isClear", isClear, query_of(terrain, filter)?.line_of_sight(from, to)))
}

/// The direction out of the land, smoothed over a radius such as 12.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetNormal(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    at: gougeVec2,
    radius: f32,
    normal: *mut gougeVec2,
) -> gougeStatus {
    call(|| put("normal", normal, query_of(terrain, filter)?.normal(at, radius).into()))
}

/// The nearest place where a shape fits, within 256 pixels at most. It is NaN if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_FindFree(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    collider: gougeCollider,
    at: gougeVec2,
    maxDistance: f32,
    free: *mut gougeVec2,
) -> gougeStatus {
    call(|| {
        let nearest = query_of(terrain, filter)?.nearest_free(collider.into(), at, maxDistance);
        put("free", free, nearest.unwrap_or([f32::NAN; 2]).into())
    })
}

/// Fills as much of the buffer as it can with centres where a box of this size stands on land, in an order that the seed gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_FindSpawnPlaces(
    terrain: *const gougeTerrain,
    filter: *const gougeFilter,
    size: gougeVec2,
    seed: u64,
    places: *mut gougeVec2,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let found = query_of(terrain, filter)?.spawn_places(size, seed).take(capacity).map(gougeVec2::from);
        lend("places", places, capacity, count, &Vec::from_iter(found))
    })
}

/// How much of a shape lies in one material.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeImmersion {
    pub material: u8,
    pub pixels: i32,
    /// Of the shape's area.
    pub share: f32,
    pub depth: f32,
    pub centre: gougeVec2,
}

/// How deep a shape is in what, for floating and swimming.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetImmersion(
    terrain: *const gougeTerrain,
    collider: gougeCollider,
    at: gougeVec2,
    parts: *mut gougeImmersion,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let found = given("terrain", terrain)?.land.query().immersion(collider.into(), at);
        let found = found.iter().map(|part| gougeImmersion {
            material: part.material.id(),
            pixels: part.pixels as i32,
            share: part.share,
            depth: part.depth,
            centre: part.centre.into(),
        });
        lend("parts", parts, capacity, count, &Vec::from_iter(found))
    })
}
