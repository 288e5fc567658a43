//! Heightmaps from the asset server.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use gouge::{Error, Heightmap, HeightmapReader};

use crate::file::read_all;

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

/// It claims no file extension, and is chosen by the handle's type.
#[derive(TypePath)]
struct HeightsLoader;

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
        let loaded = reader.decode(&read_all(file).await?)?;
        loaded.notes.iter().for_each(|note| warn!("{}: {note}", context.path()));
        Ok(Heights(loaded.value))
    }
}

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<Heights>().register_asset_loader(HeightsLoader);
    }
}
