//! Loading under `AssetMode::Processed`.
//!
//! There every file has a `.meta` that names its loader, which the processor chooses by the extension
//! alone, and a file that no loader claims is left out. So our loaders claim what nothing else does.
//!
//! A PNG may still be a level, a brush or a heightmap, and its `.meta` names one loader, usually that of
//! Bevy's `Image`. Such a load never ends. It is done again through a stand-in: an embedded file that
//! holds the real one's path. That has no `.meta`, so its loader is chosen by type.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::meta::{AssetAction, AssetMeta};
use bevy::asset::{AssetLoader, AssetPath, AssetServerMode, LoadState};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::{check_ready, now_or_never};
use bevy::tasks::{IoTaskPool, Task};

use crate::GougeSystems;

const STAND_INS: &str = "bevy_gouge/stand_ins";

enum Stage<A: Asset> {
    Needed(Handle<A>),
    /// Finding out whether the file's `.meta` names another loader.
    Checking(Handle<A>, Task<bool>),
    /// It does not, so the load goes as usual.
    Direct,
    StandIn(Handle<A>),
}

/// The assets that sources and edits have needed, for as long as each has a handle.
#[derive(Resource)]
pub(crate) struct Needed<A: Asset>(Mutex<HashMap<AssetId<A>, Stage<A>>>);

impl<A: Asset> Needed<A> {
    fn lock(&self) -> MutexGuard<'_, HashMap<AssetId<A>, Stage<A>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The loading of one type of asset, in any mode. An app may have no asset server.
#[derive(SystemParam)]
pub(crate) struct Files<'w, A: Asset> {
    pub server: Option<Res<'w, AssetServer>>,
    needed: Option<Res<'w, Needed<A>>>,
}

impl<A: Asset> Files<'_, A> {
    /// Sees to it that this asset loads, whichever loader its `.meta` names.
    pub fn need(&self, handle: &Handle<A>) {
        if let Some(needed) = self.needed.as_ref().filter(|_| handle.path().is_some()) {
            needed.lock().entry(handle.id()).or_insert_with(|| Stage::Needed(handle.clone()));
        }
    }

    /// As the asset server says, or `Failed` if the stand-in has. `assets` holds what has loaded.
    pub fn state(&self, handle: &Handle<A>, assets: &Assets<A>) -> LoadState {
        let Some(server) = &self.server else { return LoadState::NotLoaded };
        if assets.contains(handle) {
            return LoadState::Loaded;
        }
        let of_stand_in = self.needed.as_ref().and_then(|needed| match needed.lock().get(&handle.id())? {
            Stage::StandIn(stand_in) => Some(server.load_state(stand_in)),
            _ => None,
        });
        of_stand_in.filter(LoadState::is_failed).unwrap_or_else(|| server.load_state(handle))
    }
}

pub(crate) fn is_stand_in(path: &AssetPath) -> bool {
    path.source().as_str() == Some("embedded") && path.path().starts_with(STAND_INS)
}

fn stand_in_path<A: Asset>(id: AssetId<A>) -> PathBuf {
    let name = id.to_string().replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    PathBuf::from(STAND_INS).join(name)
}

/// A `.meta` that cannot be read fails the usual load, which logs why.
async fn names_another_loader<L: AssetLoader>(server: AssetServer, path: AssetPath<'static>) -> bool {
    let Some(reader) = server.get_source(path.source()).ok().and_then(|source| source.processed_reader().ok()) else {
        return false;
    };
    let meta = reader.read_meta_bytes(path.path()).await;
    meta.is_ok_and(|meta| !String::from_utf8_lossy(&meta).contains(L::type_path()))
}

/// The settings that a handle was loaded with.
fn settings_of<L: AssetLoader>(handle: &Handle<L::Asset>) -> L::Settings {
    let mut meta = AssetMeta::<L, ()>::new(AssetAction::Load { loader: String::new(), settings: default() });
    if let Some(transform) = handle.clone().untyped().meta_transform() {
        transform(&mut meta);
    }
    if let AssetAction::Load { settings, .. } = meta.asset { settings } else { default() }
}

fn advance<L: AssetLoader<Settings: Clone>>(
    needed: Res<Needed<L::Asset>>,
    server: Res<AssetServer>,
    embedded: Res<EmbeddedAssetRegistry>,
    mut assets: ResMut<Assets<L::Asset>>,
) {
    needed.lock().retain(|&id, stage| {
        let Some(path) = server.get_path(id).map(AssetPath::into_owned) else {
            embedded.remove_asset(&stand_in_path(id));
            return false;
        };
        match stage {
            Stage::Needed(handle) => {
                let check = IoTaskPool::get().spawn(names_another_loader::<L>(server.clone(), path));
                *stage = Stage::Checking(handle.clone(), check);
            }
            Stage::Checking(handle, check) => match check_ready(check) {
                Some(true) => {
                    let (file, settings) = (stand_in_path(id), settings_of::<L>(handle));
                    embedded.insert_asset(file.clone(), &file, path.to_string().into_bytes());
                    let load =
                        server.load_builder().with_settings(move |given: &mut L::Settings| given.clone_from(&settings));
                    *stage = Stage::StandIn(load.load(AssetPath::from_path_buf(file).with_source("embedded")));
                }
                Some(false) => *stage = Stage::Direct,
                None => {}
            },
            Stage::Direct => {}
            // It is there again each time that the real file changes.
            Stage::StandIn(stand_in) if assets.contains(&*stand_in) => {
                _ = assets.remove(&*stand_in).map(|asset| assets.insert(id, asset));
            }
            Stage::StandIn(_) => {}
        }
        true
    });
}

/// Adds a type of asset, and the loader that `make` returns when given the extensions to claim. Those are
/// none unless assets are processed, so that a game's untyped and folder loads are as they would be without us.
pub(crate) fn add_loader<L: AssetLoader<Settings: Clone>>(
    app: &mut App,
    extensions: &[&'static str],
    make: impl FnOnce(Vec<&'static str>) -> L,
) {
    let server = app.world().resource::<AssetServer>().clone();
    let mut claimed = Vec::new();
    if server.mode() == AssetServerMode::Processed {
        // The answer waits if a loader has been announced, as Bevy's `ImageLoader` has by now.
        let is_free =
            |extension: &&str| matches!(now_or_never(server.get_asset_loader_with_extension(extension)), Some(Err(_)));
        claimed.extend(extensions.iter().copied().filter(is_free));
        app.insert_resource(Needed::<L::Asset>(default()));
        app.add_systems(PostUpdate, advance::<L>.before(GougeSystems::Load));
    }
    app.init_asset::<L::Asset>().register_asset_loader(make(claimed));
}
