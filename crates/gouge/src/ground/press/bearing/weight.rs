//! How deep a loaded shape comes to rest.
//!
//! The shape is at rest when the load, spread evenly over its patch, is the pressure that Bekker's
//! law gives at its lowest point. The patch is never that of a sweep, which grows with a frame's length.

use super::contact::{ContactArea, Underside};
use super::load::{Load, check_newtons};
use crate::error::Error;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::{Land, MAX_SOILS};
use crate::ground::press::shapes::{Kind, Pose, Shape};
use crate::ground::{SoftGround, Soil};
use crate::vector::{Vector3, axes, dot, length};

/// The most that can be stored, in metres. No layer is as deep.
const DEEPEST: f64 = u16::MAX as f64 * DEPTH_UNIT;
/// Steps of the bisection. They find a depth to 6 µm.
const HALVINGS: u32 = 20;
/// A patch is at least this wide, in metres, so that a point or a blade still makes a good [`Load`].
const LEAST_SIDE: f64 = 1e-6;

/// The deepest that one step of a press may go in each soil.
#[derive(Clone, Copy)]
pub struct Caps {
    pub metres: [f32; MAX_SOILS],
    /// The least and the greatest luma of a sole.
    pub shades: [u8; 2],
}

/// A shape under a load.
pub struct Weight {
    underside: Underside,
    newtons: f32,
    /// The radius of a ball that holds the shape.
    pub bound: f64,
    /// The last attitude and its caps. Most steps of a sweep share them.
    solved: Option<(Vector3, Caps)>,
}

impl Weight {
    pub fn new(shape: &Shape, newtons: f32) -> Result<Weight, Error> {
        let bound = shape.checked_bound()?;
        check_newtons(newtons)?;
        Ok(Weight { underside: Underside::new(&shape.0), newtons, bound, solved: None })
    }

    /// Whether the patch can change as the shape moves without turning.
    pub fn feels_slopes(&self, land: &Land) -> bool {
        let uneven = [&land.bare, &land.layer].map(|field| field.map.range()).iter().any(|[low, high]| low != high);
        uneven && !matches!(self.underside, Underside::Ball { .. })
    }

    /// How steeply each axis leaves the untouched top under `middle`, which is in metres from the origin.
    fn rises(&self, land: &Land, middle: Vector3, axes: [Vector3; 3]) -> Vector3 {
        if !self.feels_slopes(land) {
            return axes.map(|axis| axis[1].abs());
        }
        let at = texel_under(land, middle);
        // The slope is taken over half the shape's size, so that smaller bumps do not sway it.
        let reach = (self.bound / 2.0 / land.texel).max(1.0);
        let slope = |axis: usize| {
            let mut ends = [at; 2];
            ends[0][axis] = (at[axis] - reach).max(0.0);
            ends[1][axis] = (at[axis] + reach).min(land.size[axis] / land.texel);
            let [before, after] = ends.map(|end| land.bare.at(end) + land.layer.at(end));
            (after - before) / ((ends[1][axis] - ends[0][axis]) * land.texel)
        };
        rises_from(axes, [-slope(0), 1.0, -slope(1)])
    }

    /// The force, on the patch that the shape has when its lowest point is `depth` down.
    fn load(&self, rises: Vector3, depth: f64) -> Load {
        let ContactArea { area, width } = self.underside.contact(rises, depth);
        Load::new(self.newtons, area.max(LEAST_SIDE * LEAST_SIDE) as f32, width.max(LEAST_SIDE) as f32)
    }

    /// The depth at which a soil bears it, by bisection.
    ///
    /// The deeper the shape is, the larger its patch and the less the pressure on it. So the depth that the
    /// soil allows falls as the shape's own rises, and the two cross once.
    fn settle(&self, rises: Vector3, soil: &Soil) -> f64 {
        let (mut too_shallow, mut deep_enough) = (0.0, DEEPEST);
        // A fixed count, and no tolerance, makes the cost the same for every load.
        for _ in 0..HALVINGS {
            let depth = (too_shallow + deep_enough) / 2.0;
            let sinks_further = soil.sinkage(self.load(rises, depth)) > depth;
            if sinks_further {
                too_shallow = depth;
            } else {
                deep_enough = depth;
            }
        }
        (too_shallow + deep_enough) / 2.0
    }

    /// How far it sinks into each soil, if that is bottomless and its top has this normal.
    pub fn sinkages(&self, land: &Land, axes: [Vector3; 3], normal: Vector3) -> [f32; MAX_SOILS] {
        let rises = rises_from(axes, normal);
        land.soils.each(|soil| soil.sinkage(self.load(rises, self.settle(rises, soil))))
    }

    /// How deep it may go with its middle here. It is solved again only if its attitude to the ground has changed.
    pub fn caps(&mut self, land: &Land, middle: Vector3, axes: [Vector3; 3]) -> Caps {
        let rises = self.rises(land, middle, axes);
        let caps = match self.solved {
            Some((last, caps)) if last == rises => caps,
            _ => Caps {
                metres: land.soils.each(|soil| self.settle(rises, soil)),
                shades: if let Underside::Stamp(tread) = self.underside { tread.shades } else { [0; 2] },
            },
        };
        self.solved = Some((rises, caps));
        caps
    }
}

/// The sine of each axis's angle to a plane, whose normal may be of any length.
fn rises_from(axes: [Vector3; 3], normal: Vector3) -> Vector3 {
    axes.map(|axis| dot(axis, normal).abs() / length(normal))
}

/// A turned shape's axes, with any axis of symmetry first.
pub fn symmetry_first(shape: &Shape, rotation: [f64; 4]) -> [Vector3; 3] {
    let [x, y, z] = axes(rotation);
    if let Kind::Capsule { .. } = shape.0 { [y, x, z] } else { [x, y, z] }
}

/// The nearest place of the level, in texels.
fn texel_under(land: &Land, [x, _, z]: Vector3) -> [f64; 2] {
    [x.clamp(0.0, land.size[0]), z.clamp(0.0, land.size[1])].map(|metres| metres / land.texel)
}

impl SoftGround {
    /// The contact patch of a shape that has sunk under a load until the ground bears it, to give to
    /// [`sinkage`](Self::sinkage) or to a capture. The pose's height makes no difference, and outside
    /// the level the nearest ground counts. It fails if a size, the pose or the load is out of range.
    ///
    /// ```
    /// use gouge::{Shape, SoftGround, Soil};
    ///
    /// let ground = SoftGround::builder([100.0, 100.0]).soil(Soil::SAND).build()?;
    /// let load = ground.load_of(&Shape::wheel(0.4, 0.25), [5.0, 0.0, 5.0], 4000.0)?;
    /// assert!((0.03..0.05).contains(&ground.sinkage([5.0, 5.0], load)?.unwrap()));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn load_of(&self, shape: &Shape, pose: impl Into<Pose>, newtons: f32) -> Result<Load, Error> {
        let land = &self.land;
        let weight = Weight::new(shape, newtons)?;
        let (middle, rotation) = land.locate(pose.into())?;
        let rises = weight.rises(land, middle, symmetry_first(shape, rotation));

        let at = texel_under(land, middle);
        let depth = weight.settle(rises, &land.soils.palette[land.soils.index_at(at)]);
        // The bare ground stops it, if the layer is too thin to.
        Ok(weight.load(rises, depth.min(land.layer.at(at))))
    }
}
