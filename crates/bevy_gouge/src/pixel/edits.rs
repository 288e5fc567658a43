//! Applying the waiting edits, in order.

use std::collections::{HashMap, VecDeque};

use bevy::asset::{AssetPath, LoadState};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gouge::{Brush, Cover};

use super::request::{EditRequest, Source};
use super::source::SourceAssets;
use super::{Deformed, Picture, Terrain, TerrainSource};

#[derive(Resource, Default)]
pub struct Edits {
    pub(super) waiting: VecDeque<EditRequest>,
    /// Every brush named by path. Holding a failed one keeps it from being read again at each edit.
    named: HashMap<String, Handle<Picture>>,
}

/// The assets that edits wait for. An app may have no asset server.
#[derive(SystemParam)]
pub(super) struct Loading<'w, 's> {
    assets: SourceAssets<'w>,
    unmade: Query<'w, 's, &'static TerrainSource, Without<Terrain>>,
}

impl Loading<'_, '_> {
    /// Starts to load a brush that is named by its path, and names it by its handle from then on.
    fn start(&self, brush: &mut Source, named: &mut HashMap<String, Handle<Picture>>) {
        let SourceAssets { pictures, picture_files, .. } = &self.assets;
        if let (Source::Path(path), Some(server), Some(_)) = (&*brush, &picture_files.server, pictures)
            && let Ok(parsed) = AssetPath::try_parse(path)
        {
            *brush =
                Source::Handle(named.entry(path.clone()).or_insert_with(|| server.load(parsed.into_owned())).clone());
        }
        if let Source::Handle(handle) = brush {
            picture_files.need(handle);
        }
    }

    /// `None` while it is loading.
    fn brush(&self, brush: &Source, cover: Cover) -> Option<Result<Brush, String>> {
        let handle = match brush {
            Source::Ready(brush) => return Some(Ok(brush.clone())),
            Source::Handle(handle) => handle,
            Source::Path(path) => {
                let malformed = AssetPath::try_parse(path).err().map(|error| error.to_string());
                let cause = malformed.as_deref().unwrap_or("`AssetPlugin` must be added before `GougePlugin`");
                return Some(Err(format!("{path}: {cause}")));
            }
        };
        let name = || handle.path().map_or_else(|| handle.id().to_string(), AssetPath::to_string);
        let SourceAssets { pictures, picture_files, .. } = &self.assets;
        if let Some(picture) = pictures.as_ref().and_then(|pictures| pictures.get(handle)) {
            return Some(picture.brush(cover).map_err(|error| format!("{}: {error}", name())));
        }
        match pictures.as_ref().map(|pictures| picture_files.state(handle, pictures)) {
            Some(LoadState::Loading) => None,
            Some(LoadState::Failed(error)) => Some(Err(error.to_string())),
            _ => Some(Err(format!("{}: there is no such picture", name()))),
        }
    }

    fn awaits_level(&self, terrain: Entity) -> bool {
        self.unmade.get(terrain).is_ok_and(|source| self.assets.is_loading(source))
    }
}

pub(super) fn apply(
    mut edits: ResMut<Edits>,
    loading: Loading,
    mut terrains: Query<(Entity, &mut Terrain, &GlobalTransform)>,
    mut messages: MessageWriter<Deformed>,
    mut commands: Commands,
) {
    let Edits { waiting, named } = &mut *edits;
    waiting.iter_mut().for_each(|request| loading.start(&mut request.brush, named));
    while let Some(next) = waiting.front().filter(|next| !next.terrain.is_some_and(|it| loading.awaits_level(it)))
        && let Some(brush) = loading.brush(&next.brush, next.cover)
        && let Some(request) = waiting.pop_front()
    {
        let tag = request.tag;
        let Ok(brush) = brush.inspect_err(|cause| error!(tag, "an edit was skipped: {cause}")) else { continue };
        let Some(position) = request.position else {
            warn!(tag, "an edit was skipped: its position is not finite, or no camera shows it");
            continue;
        };
        let mut edit = |(entity, mut terrain, transform): (Entity, Mut<Terrain>, &GlobalTransform)| {
            let Some(pixels_from_world) = terrain.pixels_from_world(transform) else { return };
            match request.lay(&brush, position, pixels_from_world, terrain.bounds()) {
                Ok(Some(edit)) => {
                    let (report, pixel) = (terrain.apply(&edit), edit.position().pixel().into());
                    let deformed = Deformed { entity, report, tag, position, pixel };
                    commands.trigger(deformed.clone());
                    messages.write(deformed);
                }
                Ok(None) => {}
                Err(error) => warn!(tag, "an edit skipped {entity}, whose transform the brush cannot take: {error}"),
            }
        };
        match request.terrain.map(|chosen| terrains.get_mut(chosen).map_err(|_| chosen)) {
            None => terrains.iter_mut().for_each(edit),
            Some(Ok(chosen)) => edit(chosen),
            Some(Err(chosen)) => warn!(tag, "an edit was skipped: {chosen} has no terrain"),
        }
    }
}
