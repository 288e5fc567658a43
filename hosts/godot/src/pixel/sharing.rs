//! Saves and deltas.

use godot::global::Error as Code;
use godot::prelude::*;
use gouge::{Delta, PixelTerrain, Save};

use super::node::GougeTerrain2D;
use crate::failure::Failure;

#[godot_api(secondary)]
impl GougeTerrain2D {
    /// The whole level as it is now, in the format that Gouge reads everywhere. Pieces in the air are not in it.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        let saved = self.terrain().to_save().map(|save| save.as_bytes().into());
        self.error.or_default(saved.map_err(Failure::from))
    }

    /// Replaces the level with a save. If that fails, nothing changes.
    #[func]
    fn load_save(&mut self, bytes: PackedByteArray) -> Code {
        let read = Save::from_bytes(bytes.as_slice()).and_then(|save| PixelTerrain::from_save(&save));
        let loaded = read.map(|terrain| self.adopt(terrain));
        self.error.code(loaded.map_err(Failure::from))
    }

    /// What has changed since the last call, for a peer's [method apply_delta]. The first holds everything.
    #[func]
    fn take_delta(&mut self) -> PackedByteArray {
        self.terrain();
        let taken = self.land.terrain.delta(&mut self.land.sent).map(|delta| delta.as_bytes().into());
        self.error.or_default(taken.map_err(Failure::from))
    }

    /// Takes what [method take_delta] gave on a peer with the same level.
    #[func]
    fn apply_delta(&mut self, bytes: PackedByteArray) -> Code {
        let applied = Delta::from_bytes(bytes.as_slice()).and_then(|delta| self.terrain().apply_delta(&delta));
        self.flush_later();
        self.error.code(applied.map_err(Failure::from))
    }

    /// Sixteen hexadecimal digits, which are the same on every machine for the same level.
    #[func]
    fn get_hash(&mut self) -> GString {
        GString::from(&format!("{:016x}", self.terrain().hash()))
    }
}
