//! Pieces are shown as the terrain that they fell from is.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::PieceOf;
use crate::TerrainLook;

#[derive(Clone, PartialEq)]
struct Appearance {
    hidden: bool,
    layers: Option<RenderLayers>,
    look: Option<TerrainLook>,
}

impl Appearance {
    /// Gives a piece whatever differs from `old`. What the game has set on the piece lasts until then.
    fn give(&self, piece: &mut EntityCommands, old: Option<&Appearance>) {
        fn set<C: Component>(piece: &mut EntityCommands, value: Option<C>) {
            match value {
                Some(value) => piece.try_insert(value),
                None => piece.try_remove::<C>(),
            };
        }
        if old.is_none_or(|old| old.hidden != self.hidden) {
            piece.try_insert(if self.hidden { Visibility::Hidden } else { Visibility::Inherited });
        }
        if old.is_none_or(|old| old.layers != self.layers) {
            set(piece, self.layers.clone());
        }
        if old.is_none_or(|old| old.look != self.look) {
            set(piece, self.look);
        }
    }
}

/// On a piece: how its first terrain looked in the last frame.
#[derive(Component)]
struct Followed(Appearance);

#[derive(SystemParam)]
pub(super) struct Appearances<'w, 's> {
    terrains: Query<'w, 's, (Option<&'static RenderLayers>, Option<&'static TerrainLook>)>,
    visibilities: Query<'w, 's, &'static Visibility>,
    parents: Query<'w, 's, &'static ChildOf>,
    pieces: Query<'w, 's, (Entity, &'static PieceOf, &'static Followed)>,
}

impl Appearances<'_, '_> {
    fn of(&self, terrain: Entity) -> Option<Appearance> {
        let (layers, look) = self.terrains.get(terrain).ok()?;
        // `InheritedVisibility` is a frame old, since this runs before it is propagated.
        let line = std::iter::once(terrain).chain(self.parents.iter_ancestors(terrain));
        let deciding =
            line.map_while(|entity| self.visibilities.get(entity).ok()).find(|it| **it != Visibility::Inherited);
        Some(Appearance { hidden: deciding == Some(&Visibility::Hidden), layers: layers.cloned(), look: look.copied() })
    }

    /// Makes a new piece look like the terrain or the piece that it was cut from.
    pub fn pass_on(&self, piece: &mut EntityCommands, source: Entity) {
        let Some(appearance) = self.of(source) else { return };
        appearance.give(piece, None);
        piece.insert(Followed(self.pieces.get(source).map_or(appearance, |(.., followed)| followed.0.clone())));
    }
}

pub(super) fn follow(appearances: Appearances, mut commands: Commands) {
    for (piece, &PieceOf(home), Followed(old)) in &appearances.pieces {
        if let Some(appearance) = appearances.of(home).filter(|appearance| appearance != old) {
            appearance.give(&mut commands.entity(piece), Some(old));
            commands.entity(piece).try_insert(Followed(appearance));
        }
    }
}
