//! Where the demo begins.

use glam::DVec2;

/// Where everyone sets off, which is the middle of every level.
pub const START: DVec2 = DVec2::splat(512.0);
