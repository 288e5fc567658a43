//! Making ground from heightmap assets, and making it again when they change.

use std::sync::Arc;

use bevy::prelude::*;
use gouge::{Error, Heightmap};

use super::{Ground, Heights};
use crate::processed::Files;

type Make = dyn Fn(&[Heightmap]) -> Result<Ground, Error> + Send + Sync;

/// Gives its entity a [`Ground`] once these heightmaps have loaded, and a fresh one whenever any of them
/// is reloaded. If they cannot make a level, the cause is logged and the entity keeps the ground that
/// it has. It needs Bevy's `AssetPlugin`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(GroundSource::new([assets.load("valley.png")], |[heights]| {
///         SoftGround::builder([500.0, 500.0]).heights(heights.rescaled(0.0, 40.0)?).build()
///     }));
/// }
/// ```
#[derive(Component, Clone)]
pub struct GroundSource {
    maps: Vec<Handle<Heights>>,
    make: Arc<Make>,
    /// The entity and the maps that were last tried. Holding them keeps a reloaded one from taking the same address.
    tried: Option<(Entity, Vec<Heightmap>)>,
}

impl GroundSource {
    /// `make` is given the maps as they are stored, in this order: heights, depths or soils' covers, as you
    /// please. It returns a `SoftGround`, or a [`Ground`] with options.
    pub fn new<const N: usize, G: Into<Ground>>(
        maps: [Handle<Heights>; N],
        make: impl Fn([Heightmap; N]) -> Result<G, Error> + Send + Sync + 'static,
    ) -> GroundSource {
        let make = move |maps: &[Heightmap]| make(std::array::from_fn(|index| maps[index].clone())).map(Into::into);
        GroundSource { maps: maps.into(), make: Arc::new(make), tried: None }
    }

    fn is_up_to_date(&self, entity: Entity, assets: &Assets<Heights>) -> bool {
        let same = |(old, new): (&Heightmap, &Handle<Heights>)| {
            assets.get(new).is_some_and(|new| std::ptr::eq(old.samples(), new.samples()))
        };
        self.tried.as_ref().is_some_and(|(owner, tried)| *owner == entity && tried.iter().zip(&self.maps).all(same))
    }
}

/// A file that cannot be read or decoded is logged by the asset server.
pub(super) fn load(
    mut commands: Commands,
    mut sources: Query<(Entity, &mut GroundSource, Has<Ground>)>,
    files: Files<Heights>,
    assets: If<Res<Assets<Heights>>>,
) {
    for (entity, mut source, has_ground) in &mut sources {
        let was_put_back = source.is_changed() && !has_ground;
        if source.is_up_to_date(entity, &assets) && !was_put_back {
            continue;
        }
        source.maps.iter().for_each(|map| files.need(map));
        let maps = source.maps.iter().map(|map| assets.get(map).map(|map| Heightmap::clone(map)));
        let Some(maps) = maps.collect::<Option<Vec<_>>>() else { continue };
        match (source.make)(&maps) {
            Ok(ground) => _ = commands.entity(entity).try_insert(ground),
            Err(error) => error!("no ground was made for {entity}: {error}"),
        }
        source.tried = Some((entity, maps));
    }
}
