//! The GPU memory that grounds share.

use bevy::prelude::*;
use gouge_wgpu::GroundOptions;

/// The options of every [`Ground`](crate::Ground) that has none of its own. They share its budget, each by its size,
/// so fifty small ones take no more than one large one.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::{GroundOptions, SharedGroundOptions};
/// App::new().insert_resource(SharedGroundOptions(GroundOptions::default().budget(256_000_000)));
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct SharedGroundOptions(pub GroundOptions);
