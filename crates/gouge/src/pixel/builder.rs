//! Making a level from layers.

use super::tile::{Channel, Pixel, Tile, run};
use super::{Layer, Material, PixelTerrain};
use crate::error::{Error, require};
use crate::image::{Colour, Image, Rgba, luma, over};

/// The layers of a level. Each is optional, and all but the background must be of one size.
///
/// ```
/// use gouge::{Image, PixelTerrain};
///
/// let dirt = Image::from_fn([256, 128], |[_, y]| [120, 80, 40, if y > 64 { 255 } else { 0 }])?;
/// let sky = Image::from_rgba([1, 1], [150, 200, 255, 255])?;
/// let terrain = PixelTerrain::builder().destructible(dirt).background(sky).build()?;
/// assert_eq!(terrain.composite([10, 10]), [150, 200, 255, 255]);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PixelTerrainBuilder {
    size: Option<[u32; 2]>,
    solid: Option<Rgba>,
    destructible: Option<Image>,
    indestructible: Option<Image>,
    background: Option<Image>,
    destroyed: Option<Image>,
    materials: Option<Image>,
    threshold: Option<u8>,
    collision_only: bool,
}

impl PixelTerrain {
    /// Starts a level from its layers.
    pub fn builder() -> PixelTerrainBuilder {
        PixelTerrainBuilder::default()
    }

    /// A level from one picture: destructible wherever its alpha is 128 or more.
    pub fn from_image(image: &Image) -> PixelTerrain {
        PixelTerrain::builder().destructible(image.clone()).build().expect("any one image is a valid level")
    }
}

impl PixelTerrainBuilder {
    /// The level's size, needed only where no layer gives it.
    pub fn size(self, size: impl Into<[u32; 2]>) -> Self {
        Self { size: Some(size.into()), ..self }
    }

    /// Land that can be carved.
    pub fn destructible(self, image: Image) -> Self {
        Self { destructible: Some(image), solid: None, ..self }
    }

    /// Destructible land of one colour everywhere, in place of a picture of it.
    pub fn solid(self, colour: impl Into<Colour>) -> Self {
        Self { solid: Some(colour.into().0), destructible: None, ..self }
    }

    /// Land that stays. It is drawn over the destructible layer, and wins where both are solid.
    pub fn indestructible(self, image: Image) -> Self {
        Self { indestructible: Some(image), ..self }
    }

    /// The picture behind the land. One of another size is tiled from the top left corner.
    pub fn background(self, image: Image) -> Self {
        Self { background: Some(image), ..self }
    }

    /// Caves: the destructible layer starts out dug under this picture's dark, opaque pixels.
    pub fn destroyed(self, image: Image) -> Self {
        Self { destroyed: Some(image), ..self }
    }

    /// A picture whose red channel is each pixel's [`Material`] id.
    pub fn materials(self, image: Image) -> Self {
        Self { materials: Some(image), ..self }
    }

    /// The least alpha that is solid, 128 by default. Fainter pixels are drawn, but stop nothing.
    pub fn threshold(self, alpha: u8) -> Self {
        Self { threshold: Some(alpha), ..self }
    }

    /// Keeps no colour and no background, as [`PixelTerrain::without_colour`] does.
    pub fn collision_only(self) -> Self {
        Self { collision_only: true, ..self }
    }

    /// Makes the level. It fails if the layers differ in size, or nothing gives a size.
    pub fn build(self) -> Result<PixelTerrain, Error> {
        let size = self.checked_size()?;
        let threshold = self.threshold.unwrap_or(128);
        require(threshold > 0, "threshold", threshold, "1 to 255")?;
        let terrain = if self.layers().next().is_some() {
            PixelTerrain::from_fn(size, |x, y| self.pixel(x, y, threshold))?
        } else if let Some(colour) = self.solid {
            let colours = Channel::Uniform(if self.collision_only { [0; 4] } else { colour });
            PixelTerrain::from_tiles(size, |rect| {
                let [width, height] = rect.size();
                let soft = std::array::from_fn(|y| if y < height as usize { run(0, width) } else { 0 });
                Some(Tile { soft, colours: colours.clone(), ..Tile::default() })
            })?
        } else {
            PixelTerrain::blank(size)?
        };
        let coloured = !self.collision_only;
        Ok(PixelTerrain { background: self.background.filter(|_| coloured), coloured, ..terrain })
    }

    fn layers(&self) -> impl Iterator<Item = (&'static str, &Image)> {
        let layers = [
            ("destructible", &self.destructible),
            ("indestructible", &self.indestructible),
            ("destroyed", &self.destroyed),
            ("materials", &self.materials),
        ];
        layers.into_iter().filter_map(|(name, image)| Some((name, image.as_ref()?)))
    }

    fn checked_size(&self) -> Result<[u32; 2], Error> {
        let pictured = self.layers().map(|(_, image)| image).chain(&self.background).next().map(Image::size);
        let missing = || Error::invalid("size", format_args!("missing"), "given, or come from a layer");
        let expected = self.size.or(pictured).ok_or_else(missing)?;
        match self.layers().find(|(_, image)| image.size() != expected) {
            Some((layer, image)) => Err(Error::SizeMismatch { layer, expected, found: image.size() }),
            None => Ok(expected),
        }
    }

    #[inline]
    fn pixel(&self, x: u32, y: u32, threshold: u8) -> Pixel {
        let read = |layer: &Option<Image>| layer.as_ref().map(|image| image.at(x, y));
        let dug = read(&self.destroyed).is_some_and(|mask| mask[3] >= 128 && luma(mask) < 128);
        let soft = if dug { [0; 4] } else { read(&self.destructible).or(self.solid).unwrap_or_default() };
        let hard = read(&self.indestructible).unwrap_or_default();
        let layer = if hard[3] >= threshold {
            Some(Layer::Indestructible)
        } else {
            (soft[3] >= threshold || (self.solid.is_some() && !dug)).then_some(Layer::Destructible)
        };
        let colour = match (self.collision_only, hard[3]) {
            (true, _) => [0; 4],
            (false, 0) => soft,
            (false, _) => over(hard, soft),
        };
        Pixel { layer, colour, material: Material::new(read(&self.materials).map_or(0, |id| id[0])) }
    }
}
