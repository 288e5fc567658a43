//! The plugin, in real Bevy apps.

#[cfg(feature = "tga")]
mod files;
mod ground;
#[cfg(feature = "all-formats")]
mod levels;
#[cfg(feature = "3d")]
mod looks;
#[cfg(feature = "avian2d")]
mod physics;
mod pixel;
#[cfg(feature = "2d")]
mod pixel_drawing;
#[cfg(any(feature = "2d", feature = "3d"))]
mod screen;
#[cfg(feature = "3d")]
mod shaders;
mod weather;
