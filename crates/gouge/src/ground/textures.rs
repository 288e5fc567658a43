//! An artist's pictures for a ground. The core only checks them and hands them to renderers.

use super::level::MAX_SOILS;
use crate::error::{Error, require};
use crate::image::Image;

const SIDES: std::ops::RangeInclusive<u32> = 4..=4096;

/// Maps that tile, for one state of a soil or for the bare ground. Columns run along x, and rows along z.
///
/// ```
/// use gouge::{GroundTexture, Image, SoftGround};
///
/// let speckled = |base: u8| Image::from_fn([64, 64], |[x, y]| [base + ((x * 7 + y * 13) % 16) as u8; 4]);
/// let (powder, packed) = (GroundTexture::new(&speckled(235)?, 2.0), GroundTexture::new(&speckled(200)?, 1.0));
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// ground.set_soil_textures(0, &powder, &packed.roughness(&speckled(90)?))?;
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct GroundTexture(TextureParts);

/// The inside of a [`GroundTexture`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextureParts {
    /// In sRGB.
    pub albedo: Image,
    /// With green up.
    pub normal: Option<Image>,
    /// In its green.
    pub roughness: Option<Image>,
    /// In its red.
    pub height: Option<Image>,
    /// The metres that the maps' width covers.
    pub metres: f32,
}

/// All of a ground's textures: each soil's untouched and pressed, and then the bare ground's.
pub type Textures = [Option<TextureParts>; 2 * MAX_SOILS + 1];

impl GroundTexture {
    /// From its colours, in sRGB, and the metres that their width covers, from 0.05 to 100. Alpha is ignored.
    /// Each side is a power of two from 4 to 4096 pixels, and the other maps are of the same size.
    pub fn new(albedo: &Image, metres: f32) -> GroundTexture {
        GroundTexture(TextureParts { albedo: albedo.clone(), normal: None, roughness: None, height: None, metres })
    }

    /// With a normal map whose green points up the picture, as in glTF and OpenGL.
    pub fn normal(self, map: &Image) -> GroundTexture {
        GroundTexture(TextureParts { normal: Some(map.clone()), ..self.0 })
    }

    /// With a roughness map. Green is read, so it may be grey, or packed as in glTF. Without one it is matt.
    pub fn roughness(self, map: &Image) -> GroundTexture {
        GroundTexture(TextureParts { roughness: Some(map.clone()), ..self.0 })
    }

    /// With a grey map of heights, by which it blends with other textures. Without one, lighter colours count as higher.
    pub fn height(self, map: &Image) -> GroundTexture {
        GroundTexture(TextureParts { height: Some(map.clone()), ..self.0 })
    }

    pub(super) fn checked(&self) -> Result<TextureParts, Error> {
        let TextureParts { albedo, normal, roughness, height, metres } = &self.0;
        require((0.05..=100.0).contains(metres), "a texture's metres", metres, "from 0.05 to 100")?;
        let size @ [columns, rows] = albedo.size();
        let fits = size.iter().all(|side| side.is_power_of_two() && SIDES.contains(side));
        require(fits, "an albedo map's size", size, "a power of two from 4 to 4096 a side")?;
        let maps =
            [("a normal map's size", normal), ("a roughness map's size", roughness), ("a height map's size", height)];
        for (name, map) in maps {
            let found = map.as_ref().map_or(size, Image::size);
            require(found == size, name, found, format_args!("its albedo's, {columns}x{rows}"))?;
        }
        Ok(self.0.clone())
    }
}
