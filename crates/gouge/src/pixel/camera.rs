//! The 2D camera, and positions that may come from its screen.

use crate::error::{Error, require};

/// The terrain pixel where an edit lands. Write one as `[x, y]` in whole pixels, or get one from
/// [`Position::point`] for floats, or from [`Camera::at`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) pixel: [i32; 2],
    /// The screen pixel that it was worked out from, for the log.
    pub(crate) screen: Option<[i32; 2]>,
}

impl<T: Into<[i32; 2]>> From<T> for Position {
    #[inline]
    fn from(pixel: T) -> Position {
        Position { pixel: pixel.into(), screen: None }
    }
}

impl Position {
    /// The pixel that holds a point. NaN lies far outside every level.
    pub fn point(point: impl Into<[f32; 2]>) -> Position {
        point.into().map(|v| floor(v.into())).into()
    }

    /// The terrain pixel.
    pub fn pixel(&self) -> [i32; 2] {
        self.pixel
    }
}

fn floor(value: f64) -> i32 {
    if value.is_nan() { i32::MIN } else { value.floor() as i32 }
}

/// A view of pixel terrain: what it is centred on, how large it draws it and how it is turned.
///
/// ```
/// let camera = gouge::Camera::new([640, 360]).with_centre([400.0, 300.0]).with_zoom(2.0);
/// assert_eq!(camera.at([0, 0]).pixel(), [240, 210]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    size: [u32; 2],
    centre: [f32; 2],
    zoom: f32,
    rotation: f32,
}

impl Camera {
    /// A screen of this many physical pixels that shows the level's top left corner at 1:1.
    pub fn new(size: impl Into<[u32; 2]>) -> Camera {
        let size = size.into();
        Camera { size, centre: size.map(|side| side as f32 / 2.0), zoom: 1.0, rotation: 0.0 }
    }

    /// With this terrain point in the middle of the screen.
    pub fn with_centre(self, centre: impl Into<[f32; 2]>) -> Camera {
        Camera { centre: centre.into(), ..self }
    }

    /// With this many screen pixels to a terrain pixel.
    pub fn with_zoom(self, zoom: f32) -> Camera {
        Camera { zoom, ..self }
    }

    /// Turned clockwise over the terrain by this many radians, so the land seems to turn the other way.
    pub fn with_rotation(self, radians: f32) -> Camera {
        Camera { rotation: radians, ..self }
    }

    /// With a screen of another size, about the same centre.
    pub fn with_size(self, size: impl Into<[u32; 2]>) -> Camera {
        Camera { size: size.into(), ..self }
    }

    /// The camera that draws a loose piece in its place: with its top left corner at `corner`, and turned
    /// clockwise about that corner, as [`PixelTerrain::stamp`](crate::PixelTerrain::stamp) would lay it.
    pub fn for_piece(self, corner: impl Into<[f32; 2]>, radians: f32) -> Camera {
        let corner = corner.into();
        // The centre, measured from the corner and turned back by the piece's angle.
        let [x, y] = [0, 1].map(|axis| f64::from(self.centre[axis]) - f64::from(corner[axis]));
        let (sin, cos) = libm::sincos(radians.into());
        let centre = [x * cos + y * sin, y * cos - x * sin].map(|v| v as f32);
        Camera { centre, rotation: self.rotation - radians, ..self }
    }

    /// The screen's size in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The terrain point in the middle of the screen.
    pub fn centre(&self) -> [f32; 2] {
        self.centre
    }

    /// Screen pixels to a terrain pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The turn in radians.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Fails if the camera cannot be drawn with, naming the setting.
    pub fn check(&self) -> Result<(), Error> {
        require(self.centre.iter().all(|v| v.abs() <= 1e9), "centre", self.centre, "within 1e9 of the origin")?;
        require((1e-4..=1e4).contains(&self.zoom), "zoom", self.zoom, "from 0.0001 to 10000")?;
        require(self.rotation.is_finite(), "rotation", self.rotation, "finite")
    }

    /// The terrain pixel under the middle of a screen pixel, as the camera stands now. An edit
    /// queued at it lands there however the camera moves afterwards.
    pub fn at(&self, screen: impl Into<[i32; 2]>) -> Position {
        let screen = screen.into();
        Position { pixel: self.unproject(screen.map(|v| f64::from(v) + 0.5)).map(floor), screen: Some(screen) }
    }

    /// The terrain point under a point of the screen.
    pub fn to_terrain(&self, screen: impl Into<[f32; 2]>) -> [f32; 2] {
        self.unproject(screen.into().map(f64::from)).map(|v| v as f32)
    }

    /// The point of the screen that shows a terrain point.
    pub fn to_screen(&self, terrain: impl Into<[f32; 2]>) -> [f32; 2] {
        let terrain = terrain.into();
        let (sin, cos) = libm::sincosf(self.rotation);
        let [x, y] = [0, 1].map(|axis| (terrain[axis] - self.centre[axis]) * self.zoom);
        [x * cos + y * sin + self.size[0] as f32 / 2.0, y * cos - x * sin + self.size[1] as f32 / 2.0]
    }

    fn unproject(&self, screen: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = libm::sincos(self.rotation.into());
        let [x, y] = [0, 1].map(|axis| (screen[axis] - f64::from(self.size[axis]) / 2.0) / f64::from(self.zoom));
        [f64::from(self.centre[0]) + (x * cos - y * sin), f64::from(self.centre[1]) + (x * sin + y * cos)]
    }
}
