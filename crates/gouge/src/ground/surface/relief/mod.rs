//! How far the drawn surface is sunk, as a pure function of the pressed depths and the soils nearby.
//!
//! Nothing is stored. Each query takes the depths round a few texels through these steps:
//!
//! 1. `ragged` moves the edges of prints by a little noise.
//! 2. `slump` lets their walls fall in to the soil's angle of repose.
//! 3. A narrow `blur` smooths what has settled.
//! 4. A wide blur of the same spreads the hole over the ground outside the print, where it is the rim.
//!
//! Each step reads a bounded distance, and those add up to a texel's [`influence`](SoilMix::influence).
//! This is the twin of the renderer's `derive.wgsl`. Lengths are in texels, and depths in [`DEPTH_UNIT`]s.

mod blur;
mod mix;
mod ragged;
mod slump;
mod window;

use blur::blurred;
use mix::{Blend, Mix};
use ragged::NoiseCell;
use window::{RELIEF_SIDE, Window};

use crate::ground::SoftGround;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::{SoilMix, SoilParts};
use crate::ground::tuning::{
    LUMPS, RAGGED_TEXELS, RIM_BASE, RIM_CEILING, RIM_GAIN, RIM_LEAST_ROOM, RIM_NARROWEST, RIM_SKIRT_GAIN,
    RIM_SKIRT_ONSET, RIM_SPREAD, RIM_WIDEST, SLUMP_TEXELS,
};
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// Which noise makes a rim lumpy. The two before it move edges along x and z.
const LUMP_CHANNEL: u32 = 2;

/// How far a rim gathers from. One that holds more is wider. A coarse texel counts as print if any of
/// it is, so a coarse rim starts farther out.
fn rim_radius(share: f32, level: u32) -> f32 {
    ((RIM_BASE + RIM_SPREAD * share).min(RIM_WIDEST) / (1 << level) as f32 + 1.0).max(RIM_NARROWEST)
}

/// Fitted so that what shows of a footprint's rim holds `share` of the hole. The blur's skirt hides
/// part of every rim, which costs a low one most.
fn rim_gain(share: f32) -> f32 {
    RIM_GAIN * share + RIM_SKIRT_GAIN * (RIM_SKIRT_ONSET * share).min(1.0) * (1.0 - share) * (1.0 - share)
}

/// How many texels each step reaches, in the soil for which it is most.
#[derive(Clone, Copy)]
struct Reach {
    ragged: u16,
    slump: u16,
    rim: u16,
}

impl SoilMix {
    fn most(&self, constant: impl Fn(SoilParts) -> f32) -> f32 {
        self.parts().map(constant).fold(0.0, f32::max)
    }

    /// Whether any of them slumps.
    pub fn slumps(&self) -> bool {
        self.parts().any(|soil| soil.repose < 90.0)
    }

    fn reach(&self, level: u32) -> Reach {
        let rim = self.most(|soil| soil.rim);
        Reach {
            ragged: if level == 0 { (RAGGED_TEXELS * self.most(|soil| soil.roughness)).ceil() as u16 } else { 0 },
            slump: if self.slumps() { SLUMP_TEXELS.div_ceil(1 << level) } else { 0 },
            rim: if rim > 0.0 { rim_radius(rim, level).ceil() as u16 - 1 } else { 0 },
        }
    }

    /// How far a pressed texel can move the surface, under a blur of this radius. The result is in
    /// the texels of `level`, which are 2 to that power of the ground's.
    pub fn influence(&self, level: u32, blur: f32) -> u16 {
        let Reach { ragged, slump, rim } = self.reach(level);
        ragged + slump + rim.max((blur / (1 << level) as f32).ceil() as u16)
    }

    /// The most that a rim can stand over the untouched top, in metres.
    pub(in crate::ground) fn highest_rim(&self, texel: f64) -> f64 {
        let texels = RIM_CEILING * self.most(|soil| soil.rim) * (1.0 + LUMPS * self.most(|soil| soil.roughness));
        f64::from(texels) * texel
    }
}

/// How far each of a few texels is sunk. It is negative on a rim.
pub(in crate::ground) type Relief = Window<f32, { RELIEF_SIDE * RELIEF_SIDE }>;

impl SoftGround {
    /// The surface over at most [`RELIEF_SIDE`] texels a side, in metres.
    pub(in crate::ground) fn relief(&self, texels: Rect) -> Relief {
        // The windows live on the stack, and most soils need only small ones. The wide one holds the
        // greatest influence, of 32 texels, on each side.
        const NARROW: usize = 20 * 20;
        const WIDE: usize = 68 * 68;
        let read = texels.grown(self.land.soils.influence(0, self.blur_radius()));
        if tile::touching(read.intersection(self.land.bounds()))
            .all(|coord| self.layers.prints.tiles.get(coord).is_none())
        {
            Relief::new(texels)
        } else if (read.size()[0] * read.size()[1]) as usize <= NARROW {
            self.relief_within::<NARROW>(texels, read)
        } else {
            self.relief_within::<WIDE>(texels, read)
        }
    }

    /// The depths as they stand now. They are zero where there is no tile, and outside the level.
    fn pressed<const AREA: usize>(&self, texels: Rect) -> Window<u16, AREA> {
        let (mut window, texels) = (Window::new(texels), texels.intersection(self.land.bounds()));
        for (coord, tile) in
            tile::touching(texels).filter_map(|coord| Some((coord, self.layers.prints.tiles.get(coord)?)))
        {
            let (part, refilled) = (tile::rect_of(coord).intersection(texels), tile.refilled(self.fallen()));
            for z in part.min[1]..part.max[1] {
                let stored = &tile.depths[z as usize % SIDE * SIDE + part.min[0] as usize % SIDE..];
                let row = window.run_mut([part.min[0], z], part.size()[0] as usize);
                for (depth, stored) in row.iter_mut().zip(stored) {
                    *depth = stored.saturating_sub(refilled);
                }
            }
        }
        window
    }

    /// The surface over `texels`, from the depths of `read`, which must fit `AREA`.
    fn relief_within<const AREA: usize>(&self, texels: Rect, read: Rect) -> Relief {
        let soils = &self.land.soils;
        let reach = soils.reach(0);
        let blur = self.blur_radius();
        let taps = blur.ceil() as u16;
        let texel_in_units = (self.land.texel / DEPTH_UNIT) as f32;

        // The blurs read `near`. Slumping only makes prints shallower, so if nothing is pressed there all is flat.
        let pressed = self.pressed::<AREA>(read);
        let near = texels.grown(reach.rim.max(taps));
        let deepest = pressed.greatest(near.grown(reach.ragged));
        if deepest == 0 {
            return Relief::new(texels);
        }
        let mix = Mix::over(soils, read);
        let settled = slump::settle(&pressed, &mix, near, f32::from(deepest), texel_in_units, taps);
        let narrow = blurred(&settled, texels, taps, |_| blur + 1.0, |offset| (1.0 - offset) * (1.0 - offset));
        if reach.rim == 0 {
            return Relief::from_fn(texels, |at| narrow.at(at)[0] * DEPTH_UNIT as f32);
        }

        // The rim's kernel is nearly flat, so that it gathers evenly from all of its radius.
        let radius = |at: [i32; 2]| rim_radius(mix.blend(at).rim, 0);
        let wide = blurred(&settled, texels, reach.rim, radius, |offset| 1.0 - (offset * offset) * (offset * offset));
        Relief::from_fn(texels, |at| {
            let [depth, wall, outside, _] = narrow.at(at);
            // The mean depth round about, and the share of that ground which is not print.
            let [hole, _, room, _] = wide.at(at);
            let Blend { rim: share, roughness, loose, .. } = mix.blend(at);
            // The less room there is round about, the higher the same hole piles up.
            let pile = rim_gain(share) * hole / (room.max(RIM_LEAST_ROOM) * room.max(RIM_LEAST_ROOM));
            // It levels off smoothly towards its ceiling.
            let over = pile / (RIM_CEILING * share * texel_in_units).max(1e-3);
            let levelled = pile / (1.0 + over * over).sqrt();
            let lumps = 1.0 + LUMPS * roughness * NoiseCell::of(at).noise(LUMP_CHANNEL, at);
            let rim = levelled * lumps * outside;
            // The part of it that is of soils that slump can stand no higher than their walls.
            (depth - rim * (1.0 - loose) - (rim * loose).min(wall)) * DEPTH_UNIT as f32
        })
    }
}
