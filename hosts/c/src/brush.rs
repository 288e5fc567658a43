//! Brushes.

use gouge::{Brush, Cover};

use crate::pointers::{create, destroy, given, items, length, pick};
use crate::status::{call, gougeStatus};
use crate::values::{gougeImage, gougeVec2};

/// Which pixels an edit covers, measured from its position. It works them out when first used, so keep those that you reuse.
pub struct gougeBrush(pub(crate) Brush);

/// Which pixels of a picture are the brush.
#[repr(C)]
pub enum gougeCover {
    Alpha = 0,
    Light = 1,
    Dark = 2,
    /// Magenta digs, and other colours paint the rim.
    Key = 3,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateCircleBrush(radius: i32, brush: *mut *mut gougeBrush) -> gougeStatus {
    call(|| create("brush", brush, gougeBrush(Brush::circle(length("radius", radius)?))))
}

/// Centred on the position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateRectangleBrush(
    width: i32,
    height: i32,
    brush: *mut *mut gougeBrush,
) -> gougeStatus {
    call(|| create("brush", brush, gougeBrush(Brush::rectangle([length("width", width)?, length("height", height)?]))))
}

/// A tunnel from the position to an offset from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateCapsuleBrush(
    dx: i32,
    dy: i32,
    radius: i32,
    brush: *mut *mut gougeBrush,
) -> gougeStatus {
    call(|| create("brush", brush, gougeBrush(Brush::capsule([0, 0], [dx, dy], length("radius", radius)?))))
}

/// A ragged crater, so many pixels wide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateExplosionBrush(side: i32, brush: *mut *mut gougeBrush) -> gougeStatus {
    call(|| create("brush", brush, gougeBrush(Brush::explosion(length("side", side)?))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreatePolygonBrush(
    corners: *const gougeVec2,
    length: usize,
    brush: *mut *mut gougeBrush,
) -> gougeStatus {
    call(|| create("brush", brush, gougeBrush(Brush::polygon(items("corners", corners, length)?.iter().copied())?)))
}

/// `cover` is a gougeCover, and 128 is the usual threshold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateImageBrush(
    image: gougeImage,
    cover: i32,
    threshold: u8,
    brush: *mut *mut gougeBrush,
) -> gougeStatus {
    call(|| {
        let cover = pick("cover", cover, &[Cover::ALPHA, Cover::LIGHT, Cover::DARK, Cover::KEY])?.threshold(threshold);
        create("brush", brush, gougeBrush(Brush::from_image(&image.image("image")?, cover)?))
    })
}

/// Another brush, turned clockwise and scaled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateTurnedBrush(
    source: *const gougeBrush,
    radians: f32,
    scale: f32,
    brush: *mut *mut gougeBrush,
) -> gougeStatus {
    call(|| create("brush", brush, gougeBrush(given("source", source)?.0.rotated(radians)?.scaled(scale)?)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyBrush(brush: *mut gougeBrush) {
    destroy(brush);
}
