//! Levels and pictures from the asset server.
//!
//! The loaders are chosen by the handle's type, so a PNG still loads as Bevy's own `Image` everywhere
//! else. They claim extensions only for the asset processor.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use gouge::{Brush, Cover, Error, PixelTerrain};

use crate::file::open;
use crate::processed;

/// A number that no other asset has had, by which a reloaded asset is told from the one before.
fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A whole level, from any file that [`PixelTerrain::decode`] reads. Terrains made from it share its
/// tiles, and their edits do not alter it. Its options are [`LevelSettings`](crate::LevelSettings).
#[derive(Asset, TypePath, Debug, Deref)]
pub struct Level {
    #[deref]
    land: PixelTerrain,
    pub(super) revision: u64,
}

impl From<PixelTerrain> for Level {
    fn from(land: PixelTerrain) -> Level {
        Level { land, revision: next_revision() }
    }
}

/// A layer or a brush, from any file that [`gouge::Image::decode`] reads. Unlike Bevy's `Image`, it
/// needs no renderer and never goes to the GPU whole.
#[derive(Asset, TypePath, Debug, Deref)]
pub struct Picture {
    #[deref]
    image: gouge::Image,
    pub(super) revision: u64,
    /// Kept because a brush remembers its rasterised form.
    brushes: Mutex<HashMap<Cover, Brush>>,
}

impl From<gouge::Image> for Picture {
    fn from(image: gouge::Image) -> Picture {
        Picture { image, revision: next_revision(), brushes: default() }
    }
}

impl Picture {
    pub(super) fn brush(&self, cover: Cover) -> Result<Brush, Error> {
        let mut brushes = self.brushes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(brush) = brushes.get(&cover) {
            return Ok(brush.clone());
        }
        let brush = Brush::from_image(&self.image, cover)?;
        brushes.insert(cover, brush.clone());
        Ok(brush)
    }
}

#[derive(TypePath)]
struct Loader<A>(fn(&[u8]) -> Result<A, Error>, Vec<&'static str>);

impl<A: Asset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<A, Error> {
        self.0(&open(reader, context).await?.1)
    }

    fn extensions(&self) -> &[&str] {
        &self.1
    }
}

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        let extensions =
            ["png", "PNG", "dds", "DDS", "tga", "TGA", "bmp", "BMP", "jpg", "JPG", "jpeg", "JPEG", "webp", "WEBP"];
        let decode = |bytes: &[u8]| gouge::Image::decode(bytes).map(Picture::from);
        processed::add_loader(app, &extensions, |claimed| Loader(decode, claimed));
    }
}
