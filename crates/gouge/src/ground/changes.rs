//! Telling readers what changed.

use std::sync::Arc;

use super::SoftGround;
use super::capture::Stamp;
use super::epochs::Clears;
use super::land::Land;
use super::tile::Tile;
use crate::tile::{Cursor, Packet};

/// What changed in a [`SoftGround`] since a cursor. It borrows nothing and can go to another
/// thread, where later presses do not alter it.
pub struct GroundChanges(GroundParts);

/// The inside of a [`GroundChanges`].
pub struct GroundParts {
    /// The ground's fixed part.
    pub land: Arc<Land>,
    /// Its state when the packet was made.
    pub stamp: Stamp,
    /// The regions lately cleared.
    pub clears: Clears,
    /// The blur's radius in texels.
    pub blur: f32,
    /// The changed tiles.
    pub packet: Packet<Tile>,
}

/// Opens a packet, for a renderer.
pub fn ground_parts(changes: GroundChanges) -> GroundParts {
    changes.0
}

impl SoftGround {
    /// What changed since `cursor` was last passed here. It costs only the tiles that changed.
    pub fn changes(&self, cursor: &mut Cursor) -> GroundChanges {
        GroundChanges(GroundParts {
            land: self.land.clone(),
            stamp: self.stamp(),
            clears: self.clears.clone(),
            blur: self.blur_radius(),
            packet: cursor.collect(&self.tiles),
        })
    }
}

impl std::fmt::Debug for GroundChanges {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GroundChanges").field("tiles", &self.0.packet.tiles.len()).finish_non_exhaustive()
    }
}
