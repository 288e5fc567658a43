//! The plain values that both terrains use, and the cursor.

use gouge::{Cursor, Image, Pose, Rect};

use crate::pointers::{at_least, create, destroy, length};
use crate::status::{Result, call, gougeStatus};

/// In pixel terrain, x runs right and y down, in pixels from the top left corner.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeVec2 {
    pub x: f32,
    pub y: f32,
}

/// On soft ground, lengths are metres and y is up.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// No rotation is {0, 0, 0, 1}.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougePose {
    pub position: gougeVec3,
    pub rotation: gougeQuat,
}

/// Pixels, or the texels of soft ground, where y stands for z.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// sRGB, in straight alpha.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeColour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

/// Four bytes a pixel, row by row with no padding. In a def, one whose `rgba` is NULL is left out.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeImage {
    pub rgba: *const u8,
    pub length: usize,
    pub width: i32,
    pub height: i32,
}

/// The core takes and gives each of these as an array.
macro_rules! as_array {
    ($($name:ident: [$item:ty; $count:literal] = $($field:ident)*;)*) => {$(
        impl From<[$item; $count]> for $name {
            fn from([$($field),*]: [$item; $count]) -> $name {
                $name { $($field),* }
            }
        }

        impl From<$name> for [$item; $count] {
            fn from(value: $name) -> [$item; $count] {
                [$(value.$field),*]
            }
        }
    )*};
}

as_array! {
    gougeVec2: [f32; 2] = x y;
    gougeVec3: [f32; 3] = x y z;
    gougeQuat: [f32; 4] = x y z w;
    gougeColour: [u8; 4] = r g b a;
}

impl gougeColour {
    pub(crate) fn bytes(self) -> [u8; 4] {
        self.into()
    }
}

impl From<gouge::Point> for gougeVec3 {
    fn from(point: gouge::Point) -> gougeVec3 {
        point.to_array().map(|metres| metres as f32).into()
    }
}

impl gougePose {
    pub(crate) fn pose(self) -> Pose {
        Pose::new(self.position).rotated(self.rotation)
    }
}

impl From<Rect> for gougeRect {
    #[inline]
    fn from(rect: Rect) -> gougeRect {
        let ([x, y], [width, height]) = (rect.min(), rect.size());
        gougeRect { x, y, width: width as i32, height: height as i32 }
    }
}

impl gougeRect {
    pub(crate) fn rect(self) -> Result<Rect> {
        Ok(Rect::new([self.x, self.y], [length("width", self.width)?, length("height", self.height)?]))
    }
}

/// The items in a grid of this size. One that no memory could hold gives a number that no buffer has.
pub(crate) fn area([width, height]: [u32; 2], per_cell: usize) -> usize {
    (width as usize).saturating_mul(height as usize).saturating_mul(per_cell)
}

impl gougeImage {
    pub(crate) unsafe fn image(self, name: &str) -> Result<Image> {
        let size = [length("width", self.width)?, length("height", self.height)?];
        Ok(Image::from_rgba(size, at_least(name, self.rgba, self.length, area(size, 4))?)?)
    }

    pub(crate) unsafe fn if_given(self, name: &str) -> Result<Option<Image>> {
        (!self.rgba.is_null()).then(|| self.image(name)).transpose()
    }
}

/// Remembers how much of a terrain or a ground one reader, or one peer, has seen.
pub struct gougeCursor(pub(crate) Cursor);

impl gougeCursor {
    /// Moves on only if `read` succeeds, so that a short buffer loses nothing.
    pub(crate) fn advance(&mut self, read: impl FnOnce(&mut Cursor) -> Result) -> Result {
        let mut moved = self.0.clone();
        read(&mut moved).map(|()| self.0 = moved)
    }
}

/// A cursor that has seen nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateCursor(cursor: *mut *mut gougeCursor) -> gougeStatus {
    call(|| create("cursor", cursor, gougeCursor(Cursor::new())))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyCursor(cursor: *mut gougeCursor) {
    destroy(cursor);
}
