//! The level as plain pictures, from which each method makes a copy of its own.

use anyhow::Result;
use gouge::internal::Random;
use gouge::{Brush, Cover, Edit, Image, Ink, Layer, PixelTerrain, Rect};

/// The least alpha that is solid.
pub const SOLID: u8 = 128;

pub struct Level {
    /// All the land's colour. It runs on under the indestructible layer, which must spare it.
    pub land: Image,
    pub indestructible: Image,
    background: Option<Image>,
}

impl Level {
    /// Alpha is moved across [`SOLID`] where it disagrees with a map's separate collision mask.
    pub fn from_terrain(terrain: &PixelTerrain) -> Result<Level> {
        let land = Image::from_fn(terrain.size(), |at| {
            let at = at.map(|v| v as i32);
            let [r, g, b, a] = terrain.colour(at);
            match terrain.layer(at) {
                None => [r, g, b, a.min(SOLID - 1)],
                Some(Layer::Indestructible) => [r, g, b, 255],
                Some(_) => [r, g, b, a.max(SOLID)],
            }
        })?;
        let hard = |at: [u32; 2]| terrain.layer(at.map(|v| v as i32)) == Some(Layer::Indestructible);
        let indestructible = Image::from_fn(land.size(), |at| land.pixel(at).filter(|_| hard(at)).unwrap_or_default())?;
        Ok(Level { land, indestructible, background: terrain.background().cloned() })
    }

    pub fn size(&self) -> [u32; 2] {
        self.land.size()
    }

    /// Built afresh, because a clone would pay for a copy at its first write to each tile.
    pub fn terrain(&self) -> Result<PixelTerrain> {
        let layers = self.builder().destructible(self.land.clone()).indestructible(self.indestructible.clone());
        Ok(layers.build()?)
    }

    /// An empty terrain with this level's background.
    pub fn blank(&self, side: u32) -> Result<PixelTerrain> {
        Ok(self.builder().size([side; 2]).build()?)
    }

    fn builder(&self) -> gouge::PixelTerrainBuilder {
        self.background.iter().cloned().fold(PixelTerrain::builder(), |builder, image| builder.background(image))
    }

    /// The solid land, made opaque, and cropped or repeated to a square from its bottom left corner.
    pub fn square(&self, side: u32) -> Result<Level> {
        let [width, height] = self.size();
        let fit = |image: &Image| {
            Image::from_fn([side; 2], |[x, y]| match image.pixel([x % width, height - 1 - (side - 1 - y) % height]) {
                Some([r, g, b, SOLID..=255]) => [r, g, b, 255],
                _ => [0; 4],
            })
        };
        let background = self.background.clone();
        Ok(Level { land: fit(&self.land)?, indestructible: fit(&self.indestructible)?, background })
    }

    /// The land in `rect`, which lies within the level.
    pub fn excerpt(&self, rect: Rect) -> Result<Excerpt> {
        let ([left, top], size) = (rect.min().map(|v| v as u32), rect.size());
        let brush = |image: &Image| {
            let part = Image::from_fn(size, |[x, y]| image.pixel([left + x, top + y]).unwrap_or_default())?;
            Brush::from_image(&part, Cover::ALPHA)
        };
        let centre = [left + size[0] / 2, top + size[1] / 2].map(|v| v as i32);
        Ok(Excerpt { hard: brush(&self.indestructible)?, soft: brush(&self.land)?, centre })
    }
}

/// Part of a level, to lay in a terrain that is too large to build again for each repetition.
pub struct Excerpt {
    hard: Brush,
    soft: Brush,
    centre: [i32; 2],
}

impl Excerpt {
    /// Fills whatever is missing from the copy of the level whose corner is at `origin`.
    pub fn lay(&self, terrain: &mut PixelTerrain, origin: [i32; 2]) {
        let at = moved(self.centre, origin);
        terrain.apply(&Edit::fill(&self.hard, at, Ink::Picture).layer(Layer::Indestructible));
        terrain.fill(&self.soft, at, Ink::Picture);
    }
}

pub fn moved(at: [i32; 2], by: [i32; 2]) -> [i32; 2] {
    [at[0] + by[0], at[1] + by[1]]
}

/// Random places in `rect`, the same for each seed.
pub fn places(rect: Rect, seed: u64) -> impl Iterator<Item = [i32; 2]> {
    let mut random = Random(seed);
    std::iter::repeat_with(move || moved(rect.min(), rect.size().map(|side| random.below(side) as i32)))
}

/// A terrain's colours in `rect`, laid out as the classic arrays are.
pub fn colours(terrain: &PixelTerrain, rect: Rect) -> Result<Vec<u8>> {
    let mut bytes = vec![0; 4 * rect.size()[0] as usize * rect.size()[1] as usize];
    terrain.read_rgba(rect, &mut bytes)?;
    Ok(bytes)
}
