//! Heightmaps from the asset server.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use gouge::{Error, Heightmap, HeightmapReader};

use crate::file::open;
use crate::processed;

/// A [`Heightmap`] as an asset. Its loader's settings are a [`HeightmapReader`], and what that guessed
/// or filled in is logged.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// use bevy_gouge::gouge::HeightmapReader;
///
/// fn load(assets: &AssetServer) -> Handle<Heights> {
///     let oblong = |reader: &mut HeightmapReader| *reader = HeightmapReader::new().size([1025, 513]);
///     assets.load_builder().with_settings(oblong).load("valley.r16")
/// }
/// ```
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct Heights(Heightmap);

impl From<Heightmap> for Heights {
    fn from(map: Heightmap) -> Heights {
        Heights(map)
    }
}

/// It is chosen by the handle's type, and holds the extensions that it claims for the asset processor.
#[derive(TypePath)]
struct HeightsLoader(Vec<&'static str>);

impl AssetLoader for HeightsLoader {
    type Asset = Heights;
    type Settings = HeightmapReader;
    type Error = Error;

    async fn load(
        &self,
        file: &mut dyn Reader,
        reader: &HeightmapReader,
        context: &mut LoadContext<'_>,
    ) -> Result<Heights, Error> {
        let (path, bytes) = open(file, context).await?;
        let loaded = reader.decode_named(path.path(), &bytes)?;
        loaded.notes.iter().for_each(|note| warn!("{path}: {note}"));
        Ok(Heights(loaded.value))
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        let extensions =
            ["raw", "RAW", "r16", "R16", "r32", "R32", "hgt", "HGT", "exr", "EXR", "tif", "TIF", "tiff", "TIFF"];
        processed::add_loader(app, &extensions, HeightsLoader);
    }
}
