//! The terrain itself, and reading it.

use std::collections::HashSet;

use triomphe::Arc;

use super::living::state::Living;
use super::store::Store;
use super::tile::{Pixel, Tile, count};
use super::{Edges, Layer, Material};
use crate::error::Error;
use crate::image::{Image, check_size, over};
use crate::rect::Rect;
use crate::tile::{self, Grid};

/// Destructible 2D land, up to 32768 pixels a side. x runs right and y down.
///
/// A pixel is empty, destructible or indestructible, and has a colour and a material. This is the
/// CPU copy, which is the truth: edits apply to it at once, and renderers follow it through
/// [`changes`](Self::changes). A clone is cheap, since it shares every tile until one side edits it.
///
/// ```
/// use gouge::{Brush, Layer, PixelTerrain};
///
/// let mut terrain = PixelTerrain::blank([800, 600])?;
/// terrain.fill(&Brush::rectangle([800, 200]), [400, 500], [120, 80, 40]);
/// terrain.carve(&Brush::capsule([0, 0], [90, 40], 12), [100, 400]);
/// assert_eq!(terrain.layer([700, 500]), Some(Layer::Destructible));
/// assert_eq!(terrain.layer([190, 440]), None);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone)]
pub struct PixelTerrain {
    pub(crate) size: [u32; 2],
    pub(crate) tiles: Grid<Tile>,
    pub(crate) background: Option<Image>,
    pub(crate) coloured: bool,
    pub(crate) hardness: [u8; 256],
    pub(crate) edges: Edges,
    pub(crate) name: Option<std::sync::Arc<str>>,
    /// `None` until it is given a substance.
    pub(crate) living: Option<Box<Living>>,
}

/// How many pixels of a level are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Pixels that a carve can remove.
    pub destructible: u64,
    /// Pixels that stay.
    pub indestructible: u64,
    /// Pixels that are not solid.
    pub empty: u64,
}

impl PixelTerrain {
    /// A level with no land in it.
    pub fn blank(size: impl Into<[u32; 2]>) -> Result<PixelTerrain, Error> {
        let size = check_size(size.into())?;
        Ok(PixelTerrain {
            size,
            tiles: Grid::new(size),
            background: None,
            coloured: true,
            hardness: [0; 256],
            edges: Edges::OPEN,
            name: None,
            living: None,
        })
    }

    /// A level whose every pixel is given by `pixel`.
    pub(crate) fn from_fn(size: [u32; 2], pixel: impl Fn(u32, u32) -> Pixel) -> Result<PixelTerrain, Error> {
        PixelTerrain::from_tiles(size, |rect| {
            let [left, top] = rect.min.map(|v| v as u32);
            Tile::from_fn(rect.size(), |x, y| pixel(left + x as u32, top + y as u32))
        })
    }

    /// A level whose every tile is given by `tile`, from the part of the level that it covers.
    pub(crate) fn from_tiles(
        size: [u32; 2],
        mut tile: impl FnMut(Rect) -> Option<Tile>,
    ) -> Result<PixelTerrain, Error> {
        let mut terrain = PixelTerrain::blank(size)?;
        let mut store = Store::default();
        for coord in tile::touching(terrain.bounds()) {
            if let Some(tile) = tile(tile::rect_of(coord).intersection(terrain.bounds())) {
                store.put(&mut terrain.tiles, coord, tile);
            }
        }
        store.flush(&mut terrain.tiles);
        Ok(terrain)
    }

    /// The same land with no colour and no background, for a server. Edits to it store no colour
    /// either, and remove and add exactly the pixels that they would have.
    ///
    /// To compare a coloured terrain with a server's, compare the hashes of this. It reads every tile.
    pub fn without_colour(&self) -> PixelTerrain {
        let plain = |rect: Rect| Some(self.tiles.get(tile::locate(rect.min).0)?.without_colour());
        let terrain = PixelTerrain::from_tiles(self.size, plain).expect("the size is that of a terrain");
        let living = self.living.as_ref().map(|living| living.without_colour());
        PixelTerrain { tiles: terrain.tiles, background: None, coloured: false, living, ..self.clone() }
    }

    /// The level's name, by which saves tell of it. [`open`](Self::open) gives it that of the file
    /// or folder, and otherwise it is empty. It is not hashed.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// Names the level.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = Some(name.into().into());
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The rectangle of all its pixels.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { min: [0, 0], max: [self.size[0] as i32, self.size[1] as i32] }
    }

    /// The picture behind the land, which repeats if it is smaller than the level.
    pub fn background(&self) -> Option<&Image> {
        self.background.as_ref()
    }

    #[inline]
    pub(crate) fn pixel(&self, at: [i32; 2]) -> Option<(&Tile, usize, usize)> {
        let (coord, [x, y]) = self.bounds().contains(at).then(|| tile::locate(at))?;
        Some((self.tiles.get(coord)?, x, y))
    }

    /// Whether a pixel is land of either layer. Outside the level it is not.
    #[inline]
    pub fn is_solid(&self, at: impl Into<[i32; 2]>) -> bool {
        self.layer(at).is_some()
    }

    /// A solid pixel's layer.
    #[inline]
    pub fn layer(&self, at: impl Into<[i32; 2]>) -> Option<Layer> {
        self.pixel(at.into()).and_then(|(tile, x, y)| tile.layer(x, y))
    }

    /// The material of a pixel of land, liquid or gas.
    pub fn material(&self, at: impl Into<[i32; 2]>) -> Option<Material> {
        self.pixel(at.into()).and_then(|(tile, x, y)| tile.content(x, y))
    }

    /// The land's colour at a pixel, without the background: all zero where nothing is drawn.
    pub fn colour(&self, at: impl Into<[i32; 2]>) -> [u8; 4] {
        self.pixel(at.into()).map_or([0; 4], |(tile, x, y)| tile.colour(x, y))
    }

    /// What a pixel looks like: the land over the background. All zero outside the level.
    pub fn composite(&self, at: impl Into<[i32; 2]>) -> [u8; 4] {
        let at = at.into();
        match &self.background {
            Some(background) if self.bounds().contains(at) => over(self.colour(at), background.tiled(at)),
            _ => self.colour(at),
        }
    }

    /// Counts the level's pixels. This reads every tile.
    pub fn counts(&self) -> Counts {
        let (mut destructible, mut indestructible) = (0, 0);
        self.tiles.for_each(|_, tile| {
            destructible += count(&tile.soft);
            indestructible += count(tile.hard());
        });
        let all = u64::from(self.size[0]) * u64::from(self.size[1]);
        Counts { destructible, indestructible, empty: all - destructible - indestructible }
    }

    /// How hard a material is. A carve with a lower [`strength`](super::Edit::strength) spares it.
    pub fn hardness(&self, material: Material) -> u8 {
        self.hardness[usize::from(material.id())]
    }

    /// Sets a material's hardness, which starts at 0.
    pub fn set_hardness(&mut self, material: Material, hardness: u8) {
        self.hardness[usize::from(material.id())] = hardness;
    }

    /// The bytes that the land and the background take. This reads every tile.
    pub fn memory(&self) -> usize {
        let mut seen = HashSet::new();
        let land = self.tiles.memory(|tile| if seen.insert(Arc::as_ptr(tile)) { tile.memory() } else { 0 });
        land + self.background.as_ref().map_or(0, |image| image.as_rgba().len())
    }
}

impl std::fmt::Debug for PixelTerrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PixelTerrain").field("size", &self.size).finish_non_exhaustive()
    }
}
