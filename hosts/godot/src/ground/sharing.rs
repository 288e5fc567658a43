//! Saves and deltas.

use godot::global::Error as Code;
use godot::prelude::*;
use gouge::{Delta, Save, SoftGround};

use super::node::GougeGround3D;
use crate::failure::Failure;

#[godot_api(secondary)]
impl GougeGround3D {
    /// The whole ground as it is now, in the format that Gouge reads everywhere.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        let saved = self.ground().to_save().map(|save| save.as_bytes().into());
        self.error.or_default(saved.map_err(Failure::from))
    }

    /// Replaces the ground with a save. If that fails, nothing changes.
    #[func]
    fn load_save(&mut self, bytes: PackedByteArray) -> Code {
        let read = Save::from_bytes(bytes.as_slice()).and_then(|save| SoftGround::from_save(&save));
        let loaded = read.map(|ground| self.adopt(ground));
        self.error.code(loaded.map_err(Failure::from))
    }

    /// What has changed since the last call, for a peer's [method apply_delta]. The first holds everything.
    #[func]
    fn take_delta(&mut self) -> PackedByteArray {
        self.ground();
        let taken = self.land.ground.delta(&mut self.land.sent).map(|delta| delta.as_bytes().into());
        self.error.or_default(taken.map_err(Failure::from))
    }

    /// Takes what [method take_delta] gave on a peer with the same level.
    #[func]
    fn apply_delta(&mut self, bytes: PackedByteArray) -> Code {
        let applied = Delta::from_bytes(bytes.as_slice()).and_then(|delta| self.ground().apply_delta(&delta));
        self.error.code(applied.map_err(Failure::from))
    }

    /// Sixteen hexadecimal digits, which are the same on every machine for the same ground.
    #[func]
    fn get_hash(&mut self) -> GString {
        GString::from(&format!("{:016x}", self.ground().hash()))
    }
}
