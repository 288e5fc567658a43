//! The plugin, in real Bevy apps.

mod bridges;
#[cfg(all(feature = "2d", feature = "3d"))]
mod devices;
#[cfg(feature = "tga")]
mod files;
mod ground;
#[cfg(feature = "all-formats")]
mod levels;
#[cfg(feature = "avian2d")]
mod living;
#[cfg(any(feature = "2d", feature = "3d"))]
mod log;
#[cfg(feature = "3d")]
mod looks;
#[cfg(feature = "3d")]
mod many_grounds;
#[cfg(feature = "3d")]
mod morphs;
#[cfg(feature = "avian2d")]
mod physics;
#[cfg(feature = "avian2d")]
mod physics_changes;
mod pixel;
#[cfg(feature = "2d")]
mod pixel_drawing;
#[cfg(feature = "2d")]
mod pixel_materials;
mod presses;
#[cfg(feature = "all-formats")]
mod processed;
#[cfg(feature = "3d")]
mod respawns;
#[cfg(any(feature = "2d", feature = "3d"))]
mod screen;
#[cfg(feature = "3d")]
mod shaders;
#[cfg(feature = "avian3d")]
mod sinking;
mod sources;
mod weather;
