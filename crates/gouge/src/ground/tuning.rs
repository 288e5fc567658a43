//! The numbers that shape the drawn surface. The core works that surface out for its queries, and the
//! renderer's shaders do to draw it. Both read these, so that they agree.

/// The farthest that an edge is moved along an axis at a roughness of 1, in texels.
pub const RAGGED_TEXELS: f32 = 2.0;

/// The longest that a slumped wall runs, in texels. A print is drawn no deeper than that wall goes,
/// which is what bounds a texel's influence.
pub const SLUMP_TEXELS: u16 = 20;
/// A slumped cone has eight sides, and is steepest half way between its ridges, by the inverse of this.
pub const OCTAGON: f32 = 0.92;
/// The most that a cone rises over one texel, in depth units.
pub const STEEPEST_STEP: f32 = 20_000.0;
/// A cone's greatest height, in depth units. With half a step added, it still fits sixteen bits.
pub const HIGHEST_CONE: f32 = 55_000.0;
/// The most that a wall's height counts for, in depth units. The renderer keeps it in twelve bits.
pub const HIGHEST_WALL: f32 = 4000.0;
/// How much more a texel counts as part of a print, for each depth unit that it is pressed.
pub const INSIDE_PER_UNIT: f32 = 0.05;

/// A rim gathers from this many texels away, at the least.
pub const RIM_BASE: f32 = 6.0;
/// And from this many more, times its soil's share.
pub const RIM_SPREAD: f32 = 8.0;
/// But from no more than this many.
pub const RIM_WIDEST: f32 = 10.0;
/// The least radius of a rim's blur, in the texels of a coarse level.
pub const RIM_NARROWEST: f32 = 1.6;
/// How much of the hole piles up, times the soil's share.
pub const RIM_GAIN: f32 = 1.2;
/// What a low rim gets besides, to make up for the part that the blur's skirt hides.
pub const RIM_SKIRT_GAIN: f32 = 0.14;
/// How fast that comes in as the share rises from 0.
pub const RIM_SKIRT_ONSET: f32 = 10.0;
/// A rim piles no higher for having less than this share of the ground round about to stand on.
pub const RIM_LEAST_ROOM: f32 = 0.4;
/// A rim's height levels off at this many texels, times its soil's share.
pub const RIM_CEILING: f32 = 16.0;
/// How much a rim's height varies at a roughness of 1.
pub const LUMPS: f32 = 0.7;

/// The rim of a soil that stands is a dome. This is how much of the hole piles up in it, as a part of what would in a heap.
pub const DOME_GAIN: f32 = 0.455;
/// It is half as high where this share of the ground round about is print.
pub const DOME_TOE: f32 = 0.1;
/// The least share that counts, which keeps a division in bounds.
pub const LEAST_COVER: f32 = 0.02;
/// How much of its lumps comes from the broad noise, and not the fine.
pub const BROAD_LUMPS: f32 = 0.85;
/// The most of that share by which its outline is bitten into, at a roughness of 1, which makes lobes.
pub const LOBE_BITE: f32 = 0.3;

/// A wall crumbles by how far its print is deeper than this, in depth units.
pub const CRUMBLE_DEPTH: f32 = 700.0;
/// How unevenly it does. Up to 1, it goes no deeper than the print.
pub const CRUMBLE_NOISE: f32 = 0.95;
/// A soil that piles up more than this share is too plastic to crumble.
pub const CRUMBLE_RIM: f32 = 0.5;

/// Clumps are drawn in steps of this many units of moved soil.
pub const RISES_TO_A_CLUMP: i16 = 2;
/// A print of this many metres has trodden them flat.
pub const CLUMPS_TRODDEN: f32 = 0.05;

/// The top edge of a masked ground is rounded, with a radius of this share of its depth.
pub const SHOULDER: f32 = 0.5;
/// But of no more than this many metres.
pub const WIDEST_SHOULDER: f32 = 0.15;

/// How far under its brim a puddle stays, in metres.
pub const FREEBOARD: f64 = 0.004;
/// The most that it sinks from there as it dries, in metres.
pub const TABLE_RANGE: f64 = 0.25;
/// In a hollow of the untouched ground, water that is deeper than this soaks away.
pub const DEEPEST_BASIN: f64 = 0.15;
/// Below this wetness the last puddles shrink away.
pub const DAMP: f64 = 0.05;
