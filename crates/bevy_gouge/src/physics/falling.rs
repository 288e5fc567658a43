//! The components of land that falls.
//!
//! Saved scenes name a component by its type path, so each path is fixed, whichever file holds the type.

use bevy::prelude::*;
use gouge::Anchors;

use super::TerrainColliders;

/// Makes what a carve cuts loose from a [`Terrain`](crate::Terrain) fall. Each piece is a new entity with a terrain
/// of its own, a dynamic body and [`PieceOf`], and can be carved and split again. It takes the
/// terrain's visibility, `RenderLayers` and `TerrainLook`, and any later change to them.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Default)]
#[type_path = "bevy_gouge::physics::pieces"]
#[require(TerrainColliders)]
#[must_use]
pub struct FallingPieces {
    #[reflect(ignore)]
    pub(super) anchors: Anchors,
    pub(super) min_area: u64,
    pub(super) settle: bool,
}

impl Default for FallingPieces {
    fn default() -> FallingPieces {
        FallingPieces { anchors: Anchors::default(), min_area: 24, settle: false }
    }
}

impl FallingPieces {
    /// What holds land up: indestructible pixels and the bottom edge by default.
    pub fn anchors(self, anchors: Anchors) -> Self {
        Self { anchors, ..self }
    }

    /// A piece of fewer pixels than this, 24 by default, vanishes instead.
    pub fn min_area(self, pixels: u64) -> Self {
        Self { min_area: pixels, ..self }
    }

    /// Whether a piece that has come to rest, wholly within the level, becomes part of it again.
    pub fn settle(self, settle: bool) -> Self {
        Self { settle, ..self }
    }
}

/// On a falling piece: the terrain that it first fell from.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[type_path = "bevy_gouge::physics::pieces"]
pub struct PieceOf(#[entities] pub Entity);
