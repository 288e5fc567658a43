//! Reading and writing pixels, singly and in rectangles.

use gouge::{Error, Material, PixelTerrain, Pixels, Rect};

use crate::edit::gougeReport;
use crate::pointers::{at_least, changed, given, lend, offer, put, room};
use crate::status::{call, gougeStatus};
use crate::terrain::{gougeLayer, gougeTerrain};
use crate::values::{area, gougeColour, gougeCursor, gougeImage, gougeRect};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougePixel {
    /// A gougeLayer.
    pub layer: i32,
    /// Of land, liquid or gas, and otherwise -1.
    pub material: i32,
    pub colour: gougeColour,
}

/// A material's number, or -1 for none.
pub(crate) fn number_of(material: Option<Material>) -> i32 {
    material.map_or(-1, |material| material.id().into())
}

/// Outside the level there is no land.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetPixel(
    terrain: *const gougeTerrain,
    x: i32,
    y: i32,
    pixel: *mut gougePixel,
) -> gougeStatus {
    call(|| {
        let (land, at) = (&given("terrain", terrain)?.land, [x, y]);
        let layer = gougeLayer::from(land.layer(at)) as i32;
        put(
            "pixel",
            pixel,
            gougePixel { layer, material: number_of(land.material(at)), colour: land.colour(at).into() },
        )
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_IsSolid(
    terrain: *const gougeTerrain,
    x: i32,
    y: i32,
    isSolid: *mut bool,
) -> gougeStatus {
    call(|| put("isSolid", isSolid, given("terrain", terrain)?.land.is_solid([x, y])))
}

type Reader = fn(&PixelTerrain, Rect, &mut [u8]) -> std::result::Result<(), Error>;

unsafe fn read(
    terrain: *const gougeTerrain,
    rect: gougeRect,
    bytes: *mut u8,
    capacity: usize,
    (reader, per_pixel): (Reader, usize),
) -> gougeStatus {
    call(|| {
        let (land, rect) = (&given("terrain", terrain)?.land, rect.rect()?);
        Ok(reader(land, rect, room("bytes", bytes, capacity, area(rect.size(), per_pixel))?)?)
    })
}

/// The land's colours, row by row at four bytes a pixel. Where there is nothing they are zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_ReadRgba(
    terrain: *const gougeTerrain,
    rect: gougeRect,
    bytes: *mut u8,
    capacity: usize,
) -> gougeStatus {
    read(terrain, rect, bytes, capacity, (PixelTerrain::read_rgba, 4))
}

/// A gougeLayer for each pixel, as a byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_ReadSolidity(
    terrain: *const gougeTerrain,
    rect: gougeRect,
    bytes: *mut u8,
    capacity: usize,
) -> gougeStatus {
    read(terrain, rect, bytes, capacity, (PixelTerrain::read_solidity, 1))
}

/// A material for each pixel, and 0 where there is nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_ReadMaterials(
    terrain: *const gougeTerrain,
    rect: gougeRect,
    bytes: *mut u8,
    capacity: usize,
) -> gougeStatus {
    read(terrain, rect, bytes, capacity, (PixelTerrain::read_materials, 1))
}

/// The picture behind the land, which has a size of 0 if there is none. Its pixels hold until the terrain is next changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetBackground(
    terrain: *const gougeTerrain,
    image: *mut gougeImage,
) -> gougeStatus {
    call(|| {
        let background = given("terrain", terrain)?.land.background().map(|picture| {
            let (rgba, [width, height]) = (picture.as_rgba(), picture.size().map(|side| side as i32));
            gougeImage { rgba: rgba.as_ptr(), length: rgba.len(), width, height }
        });
        put("image", image, background.unwrap_or_default())
    })
}

/// Buffers as the three reads give them. What is NULL stays as it is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougePixels {
    pub rgba: *const u8,
    pub rgbaLength: usize,
    pub solidity: *const u8,
    pub solidityLength: usize,
    pub materials: *const u8,
    pub materialsLength: usize,
}

/// An edit like any other, which replaces rock too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_Write(
    terrain: *mut gougeTerrain,
    rect: gougeRect,
    pixels: *const gougePixels,
    report: *mut gougeReport,
) -> gougeStatus {
    call(|| {
        let (terrain, rect, from) = (changed("terrain", terrain)?, rect.rect()?, given("pixels", pixels)?);
        let buffer = |name, first: *const u8, length, per_pixel| {
            (!first.is_null()).then(|| at_least(name, first, length, area(rect.size(), per_pixel))).transpose()
        };
        let pixels = buffer("rgba", from.rgba, from.rgbaLength, 4)?.into_iter().fold(Pixels::new(), Pixels::rgba);
        let pixels =
            buffer("solidity", from.solidity, from.solidityLength, 1)?.into_iter().fold(pixels, Pixels::solidity);
        let pixels =
            buffer("materials", from.materials, from.materialsLength, 1)?.into_iter().fold(pixels, Pixels::materials);
        let done = terrain.land.write_pixels(rect, pixels)?;
        offer(report, || (&done).into());
        Ok(())
    })
}

/// Rectangles of at most 64 pixels a side that hold all that has changed since the cursor was last passed here.
/// If it had not seen this level, `isWhole` is set: clear your copy first, since they leave out what is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeTerrain_GetChanges(
    terrain: *const gougeTerrain,
    cursor: *mut gougeCursor,
    rects: *mut gougeRect,
    capacity: usize,
    count: *mut usize,
    isWhole: *mut bool,
) -> gougeStatus {
    call(|| {
        let land = &given("terrain", terrain)?.land;
        changed("cursor", cursor)?.advance(|cursor| {
            let changes = land.changes(cursor);
            put("isWhole", isWhole, changes.is_whole())?;
            lend("rects", rects, capacity, count, &Vec::from_iter(changes.rects().map(gougeRect::from)))
        })
    })
}
