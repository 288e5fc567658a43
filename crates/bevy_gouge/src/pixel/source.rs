//! Making terrain from assets, and making it again when they change.

use bevy::asset::AssetPath;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gouge::{Error, PixelTerrain, PixelTerrainBuilder};

use super::level_loader::LevelFolder;
use super::{Level, Picture, Terrain};
use crate::processed::Files;

/// Gives its entity a [`Terrain`] once these assets have loaded, and a fresh one whenever any of them
/// is reloaded or exchanged. If they cannot make a level, the cause is logged and the entity keeps
/// the terrain that it has. It needs Bevy's `AssetPlugin`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(TerrainSource::level(assets.load("castle.png")));
///     commands.spawn(TerrainSource::folder(&assets, "maps/Bath"));
///     commands.spawn(TerrainSource::layers(assets.load("dirt.png")).background(assets.load("sky.png")));
/// }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
#[cfg_attr(feature = "2d", require(Visibility))]
#[must_use]
pub struct TerrainSource {
    /// Where there is one, the layers are ignored.
    level: Option<Handle<Level>>,
    /// Becomes `level` once it has been listed.
    folder: Option<Handle<LevelFolder>>,
    /// In the order of `LAYERS`.
    layers: [Option<Handle<Picture>>; 5],
}

const LAYERS: [fn(PixelTerrainBuilder, gouge::Image) -> PixelTerrainBuilder; 5] = [
    PixelTerrainBuilder::destructible,
    PixelTerrainBuilder::indestructible,
    PixelTerrainBuilder::background,
    PixelTerrainBuilder::destroyed,
    PixelTerrainBuilder::materials,
];

/// The revisions of the assets that were last tried: the level's, or those of the layers.
#[derive(Component, Default, PartialEq)]
pub(super) struct Tried([Option<u64>; 5]);

impl TerrainSource {
    /// A level that is one file. It takes no layers.
    pub fn level(level: Handle<Level>) -> TerrainSource {
        TerrainSource { level: Some(level), folder: None, layers: default() }
    }

    /// A level that is a folder, of Hedgewars or Gusanos, with the feature of that name. It takes no
    /// layers. The folder is listed once: a change to one of its files reloads it, and a new file does not.
    pub fn folder<'a>(server: &AssetServer, path: impl Into<AssetPath<'a>>) -> TerrainSource {
        let listing = LevelFolder::list(server.clone(), path.into().into_owned());
        // In a browser the listing cannot be sent between threads, as `add_async` asks, but a task for it can.
        #[cfg(target_family = "wasm")]
        let listing = bevy::tasks::IoTaskPool::get().spawn(listing);
        let folder = server.add_async(listing);
        TerrainSource { level: None, folder: Some(folder), layers: default() }
    }

    /// A level of layers, starting with the land that can be carved.
    pub fn layers(destructible: Handle<Picture>) -> TerrainSource {
        TerrainSource { level: None, folder: None, layers: [Some(destructible), None, None, None, None] }
    }

    /// Adds the layer of [`PixelTerrainBuilder::indestructible`].
    pub fn indestructible(self, picture: Handle<Picture>) -> Self {
        self.layer(1, picture)
    }

    /// Adds the layer of [`PixelTerrainBuilder::background`].
    pub fn background(self, picture: Handle<Picture>) -> Self {
        self.layer(2, picture)
    }

    /// Adds the layer of [`PixelTerrainBuilder::destroyed`].
    pub fn destroyed(self, picture: Handle<Picture>) -> Self {
        self.layer(3, picture)
    }

    /// Adds the layer of [`PixelTerrainBuilder::materials`].
    pub fn materials(self, picture: Handle<Picture>) -> Self {
        self.layer(4, picture)
    }

    fn layer(mut self, index: usize, picture: Handle<Picture>) -> Self {
        self.layers[index] = Some(picture);
        self
    }

    /// `None` while any asset is missing.
    fn revisions(&self, levels: &Assets<Level>, pictures: &Assets<Picture>) -> Option<Tried> {
        if self.folder.is_some() {
            return None;
        }
        if let Some(level) = &self.level {
            return Some(Tried([Some(levels.get(level)?.revision), None, None, None, None]));
        }
        let mut revisions = Tried::default();
        for (revision, layer) in revisions.0.iter_mut().zip(&self.layers) {
            if let Some(layer) = layer {
                *revision = Some(pictures.get(layer)?.revision);
            }
        }
        Some(revisions)
    }

    fn build(&self, levels: &Assets<Level>, pictures: &Assets<Picture>) -> Result<PixelTerrain, Error> {
        if let Some(level) = self.level.as_ref().and_then(|level| levels.get(level)) {
            return Ok(PixelTerrain::clone(level));
        }
        let layers =
            LAYERS.iter().zip(&self.layers).filter_map(|(add, layer)| Some((add, pictures.get(layer.as_ref()?)?)));
        layers
            .fold(PixelTerrain::builder(), |builder, (add, picture)| add(builder, gouge::Image::clone(picture)))
            .build()
    }
}

/// What sources are made from. An app with no asset server has none of it.
#[derive(SystemParam)]
pub(super) struct SourceAssets<'w> {
    levels: Option<Res<'w, Assets<Level>>>,
    pub pictures: Option<Res<'w, Assets<Picture>>>,
    level_files: Files<'w, Level>,
    pub picture_files: Files<'w, Picture>,
}

impl SourceAssets<'_> {
    pub fn is_loading(&self, source: &TerrainSource) -> bool {
        let (Some(levels), Some(pictures), Some(server)) = (&self.levels, &self.pictures, &self.level_files.server)
        else {
            return false;
        };
        source.level.iter().any(|level| self.level_files.state(level, levels).is_loading())
            || source.folder.iter().any(|folder| server.load_state(folder).is_loading())
            || source.layers.iter().flatten().any(|layer| self.picture_files.state(layer, pictures).is_loading())
    }
}

/// A source that is put back makes its level afresh.
pub(super) fn forget(removed: On<Remove, TerrainSource>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Tried>();
}

/// A file that cannot be read or decoded is logged by the asset server.
pub(super) fn load(
    mut commands: Commands,
    mut sources: Query<(Entity, &mut TerrainSource, Option<&Tried>, Has<Terrain>)>,
    folders: If<Res<Assets<LevelFolder>>>,
    assets: SourceAssets,
) {
    let (Some(levels), Some(pictures)) = (&assets.levels, &assets.pictures) else { return };
    for (entity, mut source, tried, has_terrain) in &mut sources {
        if let Some(LevelFolder(level)) = source.folder.as_ref().and_then(|folder| folders.get(folder)) {
            *source = TerrainSource::level(level.clone());
        }
        source.level.iter().for_each(|level| assets.level_files.need(level));
        source.layers.iter().flatten().for_each(|layer| assets.picture_files.need(layer));
        // Inserted again where the terrain was removed, it makes another.
        let tried = tried.filter(|_| has_terrain || !source.is_changed());
        let Some(revisions) = source.revisions(levels, pictures).filter(|now| tried != Some(now)) else { continue };
        commands.entity(entity).try_insert(revisions);
        match source.build(levels, pictures) {
            Ok(land) => _ = commands.entity(entity).try_insert(Terrain::new(land)),
            Err(error) => {
                let files: Vec<_> = source.layers.iter().flatten().filter_map(Handle::path).collect();
                error!("no terrain was made for {entity} from {files:?}: {error}");
            }
        }
    }
}
