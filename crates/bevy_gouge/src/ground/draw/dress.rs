//! Choosing the material that each ground's patches wear.

use bevy::asset::UntypedAssetId;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::material::{WaterLook, WaterMaterial, refit};
use super::patches::{Dress, Laid};
use super::{GroundLook, GroundMaterial};

/// A material that was made for one ground, from a game's own or from none.
pub(super) struct Tailored<M: Asset> {
    source: Option<UntypedAssetId>,
    material: Handle<M>,
}

impl<M: Material> Tailored<M> {
    /// Keeps `old` if it was made from `source`, and makes it again in place if that has been `modified`.
    fn renew(
        old: Option<Tailored<M>>,
        source: Option<UntypedAssetId>,
        modified: &HashSet<UntypedAssetId>,
        materials: &mut Assets<M>,
        make: impl FnOnce() -> M,
    ) -> Tailored<M> {
        let Some(old) = old.filter(|old| old.source == source) else {
            return Tailored { source, material: materials.add(make()) };
        };
        if source.is_some_and(|source| modified.contains(&source)) {
            materials.insert(&old.material, make()).expect("its handle is held");
        }
        old
    }
}

fn modified<A: Asset>(events: &mut MessageReader<AssetEvent<A>>) -> HashSet<UntypedAssetId> {
    let id = |event: &AssetEvent<A>| if let AssetEvent::Modified { id } = event { Some(id.untyped()) } else { None };
    events.read().filter_map(id).collect()
}

/// Dresses the grounds that have a material of this type. If it was made for another ground, such as
/// the one before a respawn, they wear a copy.
pub(super) fn in_own<M: Material>(
    mut laid: ResMut<Laid>,
    worn: Query<&MeshMaterial3d<M>>,
    mut materials: ResMut<Assets<M>>,
    mut events: MessageReader<AssetEvent<M>>,
    mut copies: Local<EntityHashMap<Tailored<M>>>,
) {
    let (mut old, modified) = (std::mem::take(&mut *copies), modified(&mut events));
    for (&ground, patches) in laid.iter_mut() {
        let Ok(MeshMaterial3d(own)) = worn.get(ground) else { continue };
        let Some(refitted) = materials.get(own).and_then(|material| refit(material, ground)) else {
            patches.dress = Some(Dress::new(own));
            continue;
        };
        let copy =
            Tailored::renew(old.remove(&ground), Some(own.id().untyped()), &modified, &mut materials, || refitted);
        patches.dress = Some(Dress::new(&copy.material));
        copies.insert(ground, copy);
    }
    if laid.values().any(|patches| patches.replaced) {
        // A new level has new textures, and Bevy binds a material again only when it is modified.
        materials.iter_mut().for_each(drop);
    }
}

/// Dresses the rest. A `StandardMaterial` is their base, unless it is for a mesh of the same entity.
pub(super) fn in_standard(
    mut laid: ResMut<Laid>,
    worn: Query<&MeshMaterial3d<StandardMaterial>, Without<Mesh3d>>,
    (bases, mut events): (Res<Assets<StandardMaterial>>, MessageReader<AssetEvent<StandardMaterial>>),
    mut materials: ResMut<Assets<GroundMaterial>>,
    mut made: Local<EntityHashMap<Tailored<GroundMaterial>>>,
) {
    let (mut old, modified) = (std::mem::take(&mut *made), modified(&mut events));
    for (&ground, patches) in laid.iter_mut().filter(|(_, patches)| patches.dress.is_none()) {
        let (source, base) = worn.get(ground).ok().and_then(|own| Some((own.id().untyped(), bases.get(own)?))).unzip();
        let snow = || StandardMaterial { perceptual_roughness: 0.85, reflectance: 0.25, ..default() };
        let make = || GroundMaterial { base: base.map_or_else(snow, Clone::clone), extension: GroundLook::new(ground) };
        let standard = Tailored::renew(old.remove(&ground), source, &modified, &mut materials, make);
        patches.dress = Some(Dress::new(&standard.material));
        made.insert(ground, standard);
    }
}

/// Gives each ground that may have water a material for its surface.
pub(super) fn in_water(mut laid: ResMut<Laid>, mut materials: ResMut<Assets<WaterMaterial>>) {
    for (&ground, patches) in laid.iter_mut().filter(|(_, patches)| patches.lacks_water()) {
        let base = StandardMaterial { alpha_mode: AlphaMode::Premultiplied, ..default() };
        patches.water = Some(Dress::new(&materials.add(WaterMaterial { base, extension: WaterLook::new(ground) })));
    }
}
