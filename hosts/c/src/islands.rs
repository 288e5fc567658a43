//! Land that is cut loose.

use gouge::{Anchors, Island, Material};

use crate::edit::gougeReport;
use crate::pointers::{DEFAULTED, changed, create, defaulted, destroy, given, items, lend, length, offer, place, put};
use crate::status::{Result, call, gougeStatus, invalid};
use crate::terrain::gougeSide;
use crate::terrain::{edges_of, gougeTerrain};
use crate::values::{gougeRect, gougeVec2};

/// The land that one search found to have nothing holding it up.
pub struct gougeIslands(Vec<Island>);

impl gougeIslands {
    fn get(&self, index: usize) -> Result<&Island> {
        self.0.get(index).ok_or_else(|| invalid("index", index, format_args!("under {}", self.0.len())))
    }
}

/// What holds land up, besides indestructible pixels.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeAnchorsDef {
    /// From gougeSide. The default is the bottom.
    pub sides: i32,
    /// Land of these materials.
    pub materials: *const u8,
    pub materialsLength: usize,
    /// Any piece with more pixels than this, unless it is 0.
    pub maxArea: i32,
    /// The largest part, if nothing else is held. For a loose piece that is carved again, set it and no sides.
    pub largest: bool,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultAnchorsDef() -> gougeAnchorsDef {
    gougeAnchorsDef { sides: gougeSide::Bottom as i32, internalValue: DEFAULTED, ..Default::default() }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeIsland {
    pub bounds: gougeRect,
    pub area: i32,
    pub centreOfMass: gougeVec2,
    /// About that centre, where each pixel has a mass of 1.
    pub inertia: f32,
}

/// Searches in and next to `around`, which is usually a report's bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_FindIslands(
    terrain: *const gougeTerrain,
    around: gougeRect,
    def: *const gougeAnchorsDef,
    islands: *mut *mut gougeIslands,
) -> gougeStatus {
    call(|| {
        let (land, def) = (&given("terrain", terrain)?.land, given("def", def)?);
        defaulted(def.internalValue)?;
        let anchors = if def.largest { Anchors::largest() } else { Anchors::default() }.edges(edges_of(def.sides)?);
        let materials = items("materials", def.materials, def.materialsLength)?.iter().copied().map(Material::new);
        let anchors = match length("maxArea", def.maxArea)? {
            0 => anchors,
            pixels => anchors.max_area(pixels.into()),
        };
        create(
            "islands",
            islands,
            gougeIslands(land.islands(around.rect()?, materials.fold(anchors, Anchors::material))),
        )
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyIslands(islands: *mut gougeIslands) {
    destroy(islands);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeIslands_GetAll(
    islands: *const gougeIslands,
    all: *mut gougeIsland,
    capacity: usize,
    count: *mut usize,
) -> gougeStatus {
    call(|| {
        let describe = |island: &Island| {
            let (mass, bounds) = (island.mass(1.0)?, island.bounds().into());
            Ok(gougeIsland {
                bounds,
                area: island.area() as i32,
                centreOfMass: mass.centre().into(),
                inertia: mass.inertia(),
            })
        };
        lend(
            "all",
            all,
            capacity,
            count,
            &given("islands", islands)?.0.iter().map(describe).collect::<Result<Vec<_>>>()?,
        )
    })
}

/// Lifts an island out, as a small terrain of its own, and says where that lay. The piece is NULL if none of it was left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Detach(
    terrain: *mut gougeTerrain,
    islands: *const gougeIslands,
    index: usize,
    piece: *mut *mut gougeTerrain,
    lay: *mut gougeRect,
) -> gougeStatus {
    call(|| {
        let (terrain, island) = (changed("terrain", terrain)?, given("islands", islands)?.get(index)?);
        let lay = place("lay", lay)?.write(gougeRect::default());
        put("piece", piece, std::ptr::null_mut())?;
        let Some(lifted) = terrain.land.detach(island) else { return Ok(()) };
        *lay = gouge::Rect::new(lifted.origin(), lifted.terrain().size()).into();
        create("piece", piece, lifted.into_terrain().into())
    })
}

/// Writes a terrain into the empty pixels, with its top left corner here and turned clockwise about that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Stamp(
    terrain: *mut gougeTerrain,
    piece: *const gougeTerrain,
    corner: gougeVec2,
    radians: f32,
    report: *mut gougeReport,
) -> gougeStatus {
    call(|| {
        // A snapshot, since the two may be one.
        let piece = given("piece", piece)?.land.snapshot();
        let done = changed("terrain", terrain)?.land.stamp(&piece, corner, radians)?;
        offer(report, || (&done).into());
        Ok(())
    })
}
