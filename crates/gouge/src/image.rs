//! Pictures and colours.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::{Error, require};
pub(crate) use crate::limits::MAX_SIDE;

/// sRGB red, green and blue, and an alpha that is not multiplied in.
pub(crate) type Rgba = [u8; 4];

/// An sRGB colour with straight alpha. Write one as `[r, g, b]` or `[r, g, b, a]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub(crate) Rgba);

impl From<[u8; 3]> for Colour {
    fn from([r, g, b]: [u8; 3]) -> Colour {
        Colour([r, g, b, 255])
    }
}

impl From<[u8; 4]> for Colour {
    fn from(rgba: [u8; 4]) -> Colour {
        Colour(rgba)
    }
}

impl From<Colour> for [u8; 4] {
    fn from(colour: Colour) -> [u8; 4] {
        colour.0
    }
}

/// An 8-bit RGBA picture, rows top to bottom. Clones share the pixels.
///
/// ```
/// let stripes = gouge::Image::from_fn([8, 8], |[x, _]| [255, 0, 0, if x < 4 { 255 } else { 0 }])?;
/// assert_eq!(stripes.pixel([5, 0]), Some([255, 0, 0, 0]));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone)]
pub struct Image {
    size: [u32; 2],
    content: Arc<Content>,
}

struct Content {
    bytes: Vec<u8>,
    hash: OnceLock<u64>,
}

impl PartialEq for Image {
    fn eq(&self, other: &Image) -> bool {
        self.size == other.size && (Arc::ptr_eq(&self.content, &other.content) || self.as_rgba() == other.as_rgba())
    }
}

impl Eq for Image {}

impl Image {
    /// Wraps raw RGBA: four bytes a pixel, with no padding. A side is 1 to 32768 pixels.
    pub fn from_rgba(size: impl Into<[u32; 2]>, bytes: impl Into<Vec<u8>>) -> Result<Image, Error> {
        let (size, bytes) = (check_size(size.into())?, bytes.into());
        let due = 4 * u64::from(size[0]) * u64::from(size[1]);
        require(bytes.len() as u64 == due, "bytes.len()", bytes.len(), format_args!("{due}, four a pixel"))?;
        Ok(Image { size, content: Arc::new(Content { bytes, hash: OnceLock::new() }) })
    }

    /// Calls `colour` for each pixel.
    pub fn from_fn(size: impl Into<[u32; 2]>, mut colour: impl FnMut([u32; 2]) -> [u8; 4]) -> Result<Image, Error> {
        let size = check_size(size.into())?;
        let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for y in 0..size[1] {
            pixels.extend((0..size[0]).map(|x| colour([x, y])));
        }
        Image::from_rgba(size, pixels.into_flattened())
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes a pixel.
    pub fn as_rgba(&self) -> &[u8] {
        &self.content.bytes
    }

    /// A hash of the size and the pixels, the same on every platform and in every release: XXH3-64
    /// of the bytes, seeded with the width times 2³² plus the height. It is worked out once.
    pub fn hash(&self) -> u64 {
        let [width, height] = self.size.map(u64::from);
        *self.content.hash.get_or_init(|| xxh3_64_with_seed(self.as_rgba(), width << 32 | height))
    }

    /// The colour of a pixel, or `None` outside the picture.
    #[inline]
    pub fn pixel(&self, at: impl Into<[u32; 2]>) -> Option<[u8; 4]> {
        let [x, y] = at.into();
        (x < self.size[0] && y < self.size[1]).then(|| self.at(x, y))
    }

    /// The same colours, with the alpha that `alpha` gives for each pixel's index.
    #[cfg(any(feature = "dds", feature = "tga"))]
    pub(crate) fn with_alpha(self, alpha: impl Fn(usize) -> u8) -> Image {
        let mut bytes = Arc::try_unwrap(self.content).map_or_else(|shared| shared.bytes.clone(), |own| own.bytes);
        bytes.iter_mut().skip(3).step_by(4).enumerate().for_each(|(index, byte)| *byte = alpha(index));
        Image { size: self.size, content: Arc::new(Content { bytes, hash: OnceLock::new() }) }
    }

    pub(crate) fn pixels(&self) -> &[Rgba] {
        self.content.bytes.as_chunks().0
    }

    #[inline]
    pub(crate) fn at(&self, x: u32, y: u32) -> Rgba {
        self.pixels()[y as usize * self.size[0] as usize + x as usize]
    }

    /// The colour at a place on a plane that the picture tiles.
    #[inline]
    pub(crate) fn tiled(&self, [x, y]: [i32; 2]) -> Rgba {
        self.at(x.rem_euclid(self.size[0] as i32) as u32, y.rem_euclid(self.size[1] as i32) as u32)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.size[0], self.size[1])
    }
}

pub(crate) fn check_size(size: [u32; 2]) -> Result<[u32; 2], Error> {
    let fits = size.iter().all(|side| (1..=MAX_SIDE).contains(side));
    require(fits, "size", size, format_args!("1 to {MAX_SIDE} pixels a side"))?;
    Ok(size)
}

/// Rec. 601 luma, rounded. A grey keeps its value.
pub(crate) fn luma([r, g, b, _]: Rgba) -> u8 {
    ((299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) + 500) / 1000) as u8
}

/// `top` laid over `bottom` (Porter and Duff, 1984), in straight alpha.
#[inline]
pub(crate) fn over(top: Rgba, bottom: Rgba) -> Rgba {
    if top[3] == 255 || bottom[3] == 0 {
        return top;
    }
    let (upper, lower) = (u32::from(top[3]) * 255, u32::from(bottom[3]) * (255 - u32::from(top[3])));
    let total = upper + lower;
    let mix = |i: usize| ((u32::from(top[i]) * upper + u32::from(bottom[i]) * lower + total / 2) / total) as u8;
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

/// `under` recoloured by `paint`. It keeps its own alpha, so soft edges stay soft.
#[inline]
pub(crate) fn painted(paint: Rgba, under: Rgba) -> Rgba {
    let alpha = u32::from(paint[3]);
    let mix = |i: usize| ((u32::from(paint[i]) * alpha + u32::from(under[i]) * (255 - alpha) + 127) / 255) as u8;
    [mix(0), mix(1), mix(2), under[3]]
}
