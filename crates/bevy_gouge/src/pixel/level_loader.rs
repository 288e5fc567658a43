//! Loading a level from one file, or from the files of a folder.
//!
//! The asset server cannot load a folder as one asset on every platform. So one of the folder's files
//! stands for it, and the rest are that file's dependencies, which reload it when they change.

use std::io;
use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AssetServerMode, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use gouge::internal::{LEVEL_FILES, is_level_file};
use gouge::{Error, LevelReader};
use serde::{Deserialize, Serialize};

use super::Level;
use crate::file::open;
use crate::processed;

/// The options of a [`LevelReader`], for a `.meta` file or for code.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::{LevelSettings, prelude::*};
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     let coloured = |settings: &mut LevelSettings| settings.palette = Some("liero.act".into());
///     commands.spawn(TerrainSource::level(assets.load_builder().with_settings(coloured).load("pit.lev")));
/// }
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The asset path of a file for [`LevelReader::palette`].
    pub palette: Option<String>,
    /// See [`LevelReader::black_is_air`].
    pub black_is_air: Option<bool>,
    /// The files of the folder that the loaded file stands for, or none.
    #[serde(skip)]
    files: Vec<PathBuf>,
}

/// It holds the extensions that it claims for the asset processor.
#[derive(TypePath)]
struct LevelLoader(Vec<&'static str>);

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = LevelSettings;
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Level, Error> {
        let (path, mut bytes) = open(reader, context).await.map_err(|error| match error {
            Error::Io(error) if error.kind() == io::ErrorKind::IsADirectory => {
                Error::Unsupported("it is a folder: load it with `TerrainSource::folder`".into())
            }
            other => other,
        })?;
        let mut levels = LevelReader::new();
        if let Some(palette) = &settings.palette {
            let palette = AssetPath::try_parse(palette).map_err(io::Error::other)?;
            levels = levels.palette(context.read_asset_bytes(palette).await.map_err(io::Error::other)?)?;
        }
        if let Some(air) = settings.black_is_air {
            levels = levels.black_is_air(air);
        }
        let mut files = Vec::new();
        for file in &settings.files {
            // An asset that depended on itself would reload without end.
            let content = if file == path.path() {
                std::mem::take(&mut bytes)
            } else {
                let sibling = AssetPath::from_path(file).with_source(path.source().clone_owned());
                context.read_asset_bytes(sibling).await.map_err(io::Error::other)?
            };
            files.push((file.to_string_lossy(), content));
        }
        let (mut level, named) = if files.is_empty() {
            (levels.decode(&bytes)?, Some(path.path()))
        } else {
            (levels.decode_files(files)?, path.path().parent())
        };
        if level.value.name().is_empty() {
            level.value.set_name(named.and_then(Path::file_name).unwrap_or_default().to_string_lossy());
        }
        level.notes.iter().for_each(|note| warn!("{path}: {note}"));
        Ok(level.value.into())
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}

/// A folder that has been listed, and whose level is loading.
#[derive(Asset, TypePath, Debug)]
pub(super) struct LevelFolder(pub Handle<Level>);

impl LevelFolder {
    pub async fn list(server: AssetServer, folder: AssetPath<'static>) -> io::Result<LevelFolder> {
        let fault = |cause: &dyn std::fmt::Display| io::Error::other(format!("the level folder {folder}: {cause}"));
        let source = server.get_source(folder.source()).map_err(|error| fault(&error))?;
        let reader = match server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().map_err(|error| fault(&error))?,
        };
        let listing = reader.read_directory(folder.path()).await.map_err(|error| fault(&error))?;
        let mut files: Vec<_> = listing.filter(|file| is_level_file(file)).collect().await;
        if files.is_empty() {
            // A web server lists nothing, but can be asked for each name.
            for file in LEVEL_FILES.map(|name| folder.path().join(name)) {
                if reader.read(&file).await.is_ok() {
                    files.push(file);
                }
            }
        }
        let first = files.iter().min().ok_or_else(|| fault(&"it has no file of a Hedgewars or Gusanos level"))?;
        let first = AssetPath::from_path_buf(first.clone()).with_source(folder.source().clone_owned());
        let listed = move |settings: &mut LevelSettings| settings.files.clone_from(&files);
        Ok(LevelFolder(server.load_builder().with_settings(listed).load(first)))
    }
}

pub(super) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        // The processor must keep palettes and a folder's `config.cfg` too.
        let extensions = ["gouge", "lev", "LEV", "lxl", "LXL", "cfg", "CFG", "act", "ACT", "lpl", "LPL"];
        processed::add_loader(app.init_asset::<LevelFolder>(), &extensions, LevelLoader);
    }
}
