//! Deformable terrain for games. This crate is the core: it needs no GPU, window or engine, starts
//! no threads and reads no clock. `gouge_wgpu` draws what it holds.
//!
//! # Pixel terrain
//!
//! [`PixelTerrain`] is the destructible land of Liero and Worms. A [`Brush`] is a shape or an
//! image, and an [`Edit`] says what to do with it.
//!
//! ```
//! use gouge::{Brush, PixelTerrain};
//!
//! let mut terrain = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
//! let hit = terrain.carve(&Brush::circle(32), [410, 220]);
//! assert_eq!(hit.removed(), 3209);
//! assert!(!terrain.is_solid([410, 220]));
//! # Ok::<(), gouge::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Load a level | [`PixelTerrain::open`], [`LevelReader`], [`PixelTerrain::builder`] |
//! | Test overlaps, cast rays, sweep shapes | [`PixelTerrain::query`], [`Query`] |
//! | Move a character or a grenade | [`Mover`], [`Projectile`] |
//! | Fill, paint, scorch, or collect debris | [`Edit`], [`Ink`], [`Report`] |
//! | Make ice, or rock that resists | [`Material`], [`PixelTerrain::set_hardness`], [`Filter`] |
//! | Read, write or copy rectangles | [`PixelTerrain::read_solidity`], [`PixelTerrain::write_pixels`], [`PixelTerrain::copy_from`] |
//! | Give polygons to a physics engine | [`Outlines`] |
//! | Pour sand, water and fire | [`PixelTerrain::add_presets`], [`PixelTerrain::step`], [`Substance`] |
//! | Let loose land fall | [`PixelTerrain::islands`], [`Piece`], [`Mass`], [`PixelTerrain::stamp`] |
//! | Deform from another thread, or by file name | [`EditQueue`] |
//! | Deform under the mouse | [`Camera::at`] |
//! | Draw with your own renderer | [`PixelTerrain::changes`], [`PixelTerrain::read_rgba`] |
//!
//! # Soft ground
//!
//! [`SoftGround`] is a level of snow, sand or mud that keeps every print. A
//! [`Presser`] sweeps a [`Shape`] through it, with the same result on every machine.
//!
//! ```
//! use gouge::{Presser, Shape, SoftGround};
//!
//! let mut ground = SoftGround::builder([1000.0, 1000.0]).depth(0.3).build()?;
//! let mut wheel = Presser::new(Shape::wheel(0.4, 0.25));
//! wheel.press(&mut ground, [500.0, 0.5, 500.0])?;
//! wheel.press(&mut ground, [500.0, 0.5, 510.0])?;
//! assert_eq!(ground.depth([500.0, 505.0]), Some(0.2));
//!
//! let hit = ground.ray_cast([500.0, 2.0, 505.0], [0.0, -1.0, 0.0], 10.0).unwrap();
//! assert!((hit.distance() - 1.9).abs() < 1e-4);
//! # Ok::<(), gouge::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Lay snow on hills | [`Heightmap::open`], [`SoftGround::builder`] |
//! | Make it sand or mud, or mix them | [`Soil`], [`SoftGroundBuilder::soil_where`] |
//! | Sink by weight | [`Presser::load`], [`Load`], [`SoftGround::rest_height`] |
//! | Drive on it, with forces | [`Contact`], [`Motion`], [`Felt`] |
//! | Dig, dump and plough | [`SoftGround::dig`], [`SoftGround::dump`], [`SoftGround::push`] |
//! | Keep or send a press as data | [`Press`], [`SoftGround::apply`] |
//! | Stand things on the snow | [`SoftGround::height`], [`SoftGround::normal`], [`SoftGround::untouched_normal`] |
//! | Feed a physics engine or your own renderer | [`SoftGround::read_heights`], [`GroundChanges::rects`], [`SoftGround::begin_capture`] |
//! | Let it snow, blow, rain or flood | [`Weather`], [`SoftGround::advance`], [`SoftGround::water_depth`] |
//! | Use your own textures | [`GroundTexture`] |
//! | Lay snow on a bridge or a ferry, or keep it off | [`SoftGround::set_placement`], [`SoftGroundBuilder::mask`], [`Stack`], [`SoftGroundBuilder::roof`] |
//! | Follow a trail | [`SoftGround::start_tracking`], [`Maker`], [`SoftGround::freshest_trace`] |
//! | Spill blood or dirt | [`SoftGround::stain`] |
//! | Remove prints | [`SoftGround::refill`], [`SoftGround::clear_region`] |
//!
//! # Saves and multiplayer
//!
//! Both terrains have these calls.
//!
//! | To | Use |
//! | --- | --- |
//! | Save and load | [`PixelTerrain::save`], [`PixelTerrain::load`], [`Save`] |
//! | Undo, or roll back | [`PixelTerrain::snapshot`], [`PixelTerrain::restore`] |
//! | Bring a peer up to date | [`PixelTerrain::delta`], [`Delta`] |
//! | The same, over UDP | [`Feed`], [`Follower`] |
//! | Find a desync | [`PixelTerrain::hash`], [`RegionHashes`] |
//! | Log and replay changes | `PixelRecord` and `GroundRecord`, with the `serde` feature |
//!
//! # Conventions
//!
//! | | Pixel terrain | Soft ground |
//! | --- | --- | --- |
//! | Lengths | Pixels, with y down | Metres, with y up |
//! | A location | A pixel `[i32; 2]`, or a point `[f32; 2]` | A [`Point`] `[x, y, z]`, or a [`Place`] `[x, z]` |
//! | Outside the level | Edits are clipped, and queries see [`Edges`] | Presses are clipped, and queries give `None` |
//! | A rim | The scorch round a carve | The heap beside a print |
//!
//! Times are seconds, forces newtons, and angles radians unless the name says degrees. Colours are
//! sRGB bytes with straight alpha. Vectors are taken as `impl Into<[f32; 2]>` and the like, so glam's
//! go in as they are. Arguments run what, where, how: `fill(brush, at, ink)`. A call that fails gives
//! an [`Error`] and has changed nothing.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `png`, `dds` | on | Those pictures, and PNG heightmaps. RAW heightmaps need no feature |
//! | `save` | on | Saves and deltas |
//! | `samples` | on | Generated levels and brushes, in `samples` |
//! | `serde` | off | Records, and serde for plain values, saves and deltas |
//! | `rayon` | off | A `rayon::ThreadPool` can be lent to living land |
//! | `tga`, `bmp`, `jpeg`, `webp`, `exr`, `tiff` | off | Those pictures and heightmaps |
//! | `gusanos`, `hedgewars` | on | Those games' levels. `gusanos` brings `bmp` |
//! | `liero`, `lierox`, `worms` | off | Those games' levels |
//! | `all-formats` | off | Every format |

mod brush;
mod cursor;
mod error;
mod ground;
mod image;
mod import;
mod lanes;
mod limits;
mod noise;
mod order;
mod pixel;
#[cfg(feature = "serde")]
mod record;
mod rect;
#[cfg(feature = "samples")]
pub mod samples;
#[cfg(feature = "save")]
mod save;
mod simd;
mod tile;
mod vector;
mod wide;

pub use crate::image::{Colour, Image};
pub use brush::{Brush, Cover, Ink};
pub use cursor::Cursor;
pub use error::Error;
pub use ground::{
    Captured, Contact, Felt, GroundChanges, GroundHit, GroundTexture, Heightmap, Load, Maker, Motion, PendingCapture,
    Place, Point, Pose, Press, Presser, Shape, SoftGround, SoftGroundBuilder, Soil, Stack, Trace, Weather,
};
pub use import::{ByteOrder, HeightmapReader, LevelReader, Loaded};
pub use pixel::{Anchors, Island, Mass, Piece, Pixels};
pub use pixel::{
    BrushSource, Camera, Collider, Counts, Debris, Edges, Edit, EditQueue, Filter, Flight, Hit, Layer, Material, Moved,
    Mover, Outcome, Outlines, PixelChanges, PixelTerrain, PixelTerrainBuilder, Position, Projectile, Query, Region,
    Report,
};
pub use pixel::{Immersion, Phase, Reacted, Reaction, Stepped, Stepping, Substance, Threads};
#[cfg(feature = "serde")]
pub use record::{Catalogue, GroundRecord, PixelRecord};
pub use rect::Rect;
#[cfg(feature = "save")]
pub use save::{Delta, Feed, Follower, Save, SaveInfo, TerrainKind};
pub use tile::RegionHashes;

/// What Gouge's own crates need of each other. It is outside the compatibility promise, and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::{require, within};
    pub use crate::ground::internal::*;
    pub use crate::import::{LEVEL_FILES, MAX_FILE_BYTES, is_level_file};
    pub use crate::noise::{Random, fractal, hash2};
    pub use crate::pixel::internal::*;
    #[cfg(feature = "save")]
    pub use crate::save::{inflate_sections, reseal};
    pub use crate::simd::{use_avx2, without_simd};
    pub use crate::tile::{Packet, SIDE, Span};
}
