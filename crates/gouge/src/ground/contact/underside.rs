//! Where a vertical line first meets a shape from below, and how the shape slopes there.
//!
//! Places are metres from the shape's middle. There are no branches, so that a run of texels is one vector.

use crate::ground::press::shade;
use crate::image::Image;
use crate::lanes::{greater, lesser};
use crate::vector::{Vector3, narrow};

/// The height where the line misses.
pub(super) const MISSED: f32 = 1e6;
/// A wall is given this much lean, so that it can be divided by.
const LEAST_LEAN: f32 = 1e-6;

/// A height, and its slopes along x and z.
pub(super) type Hit = [f32; 3];

pub(super) trait Underside {
    fn at(&self, x: f32, z: f32) -> Hit;
}

#[inline(always)]
fn pick(first: bool, a: Hit, b: Hit) -> Hit {
    [if first { a[0] } else { b[0] }, if first { a[1] } else { b[1] }, if first { a[2] } else { b[2] }]
}

/// A stretch of the line: where it enters, and the height at which it leaves.
#[derive(Clone, Copy)]
struct Stretch(Hit, f32);

impl Stretch {
    #[inline(always)]
    fn within(self, other: Stretch) -> Stretch {
        Stretch(pick(self.0[0] > other.0[0], self.0, other.0), lesser(self.1, other.1))
    }

    #[inline(always)]
    fn hit(self) -> Hit {
        pick(self.0[0] <= self.1, self.0, [MISSED, 0.0, 0.0])
    }
}

/// All that lies between two parallel planes.
#[derive(Clone, Copy)]
struct Slab {
    slopes: [f32; 2],
    half_height: f32,
}

impl Slab {
    fn new(normal: Vector3, half: f32) -> Slab {
        let [x, y, z] = narrow(normal);
        let per_rise = 1.0 / y.abs().max(LEAST_LEAN).copysign(y);
        Slab { slopes: [-x * per_rise, -z * per_rise], half_height: half * per_rise.abs() }
    }

    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> Stretch {
        let middle = self.slopes[0] * x + self.slopes[1] * z;
        Stretch([middle - self.half_height, self.slopes[0], self.slopes[1]], middle + self.half_height)
    }
}

/// An endless cylinder.
#[derive(Clone, Copy)]
struct Tube {
    axis: [f32; 3],
    radius: f32,
    /// The square of the axis's level part.
    lying: f32,
}

impl Tube {
    fn new(axis: Vector3, radius: f32) -> Tube {
        Tube { axis: narrow(axis), radius, lying: ((axis[0] * axis[0] + axis[2] * axis[2]) as f32).max(LEAST_LEAN) }
    }

    /// The stretch, and how far along the axis the line enters. Both are roots of a quadratic.
    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> (Stretch, f32) {
        let (Tube { axis: [axis_x, axis_y, axis_z], radius, lying }, per_lying) = (*self, 1.0 / self.lying);
        let along = axis_x * x + axis_z * z;
        let square = along * axis_y * along * axis_y - lying * (x * x + z * z - along * along - radius * radius);
        let root = greater(square, 1e-20).sqrt();
        let (low, high) = ((along * axis_y - root) * per_lying, (along * axis_y + root) * per_lying);
        let (along, per_root) = (along + low * axis_y, 1.0 / root);
        let entry = [low, (x - along * axis_x) * per_root, (z - along * axis_z) * per_root];
        (Stretch(entry, if square > 0.0 { high } else { -MISSED }), along)
    }
}

pub(super) struct Ball(pub f32);

impl Underside for Ball {
    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> Hit {
        let square = self.0 * self.0 - x * x - z * z;
        let root = greater(square, 1e-20).sqrt();
        pick(square > 0.0, [-root, x / root, z / root], [MISSED, 0.0, 0.0])
    }
}

pub(super) struct Block([Slab; 3]);

impl Block {
    pub fn new(axes: [Vector3; 3], half_extents: [f32; 3]) -> Block {
        Block([0, 1, 2].map(|axis| Slab::new(axes[axis], half_extents[axis])))
    }
}

impl Underside for Block {
    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> Hit {
        self.0[0].at(x, z).within(self.0[1].at(x, z)).within(self.0[2].at(x, z)).hit()
    }
}

pub(super) struct Disc(Tube, Slab);

impl Disc {
    pub fn new(axle: Vector3, radius: f32, width: f32) -> Disc {
        Disc(Tube::new(axle, radius), Slab::new(axle, width / 2.0))
    }
}

impl Underside for Disc {
    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> Hit {
        self.0.at(x, z).0.within(self.1.at(x, z)).hit()
    }
}

pub(super) struct Pill(Tube, f32);

impl Pill {
    pub fn new(axis: Vector3, radius: f32, half_length: f32) -> Pill {
        Pill(Tube::new(axis, radius), half_length)
    }
}

impl Underside for Pill {
    /// The line enters by the ball that is centred nearest to where it enters the tube.
    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> Hit {
        let Pill(tube @ Tube { axis, .. }, half_length) = self;
        let along = greater(lesser(tube.at(x, z).1, *half_length), -half_length);
        let [height, slope_x, slope_z] = Ball(tube.radius).at(x - along * axis[0], z - along * axis[2]);
        [height + along * axis[1], slope_x, slope_z]
    }
}

/// A stamp, laid out as a press lays it.
pub(super) struct Sole<'a> {
    image: &'a Image,
    plane: Slab,
    /// From the shape's middle to that of the relief.
    middle: [f32; 3],
    /// Its own x and z, in pixels to a metre.
    axes: [[f32; 3]; 2],
    /// How much higher black is than white.
    rise: f32,
}

impl Sole<'_> {
    pub fn new(image: &Image, size: [f32; 2], relief: f32, [right, up, back]: [Vector3; 3]) -> Sole<'_> {
        let axes = [(right, 0), (back, 1)].map(|(axis, i)| narrow(axis).map(|v| v * image.size()[i] as f32 / size[i]));
        let middle = narrow(up).map(|v| v * relief / 2.0);
        Sole { image, plane: Slab::new(up, 0.0), middle, axes, rise: relief * up[1] as f32 }
    }
}

impl Underside for Sole<'_> {
    #[inline(always)]
    fn at(&self, x: f32, z: f32) -> Hit {
        let (x, z) = (x - self.middle[0], z - self.middle[2]);
        let [y, slope_x, slope_z] = self.plane.at(x, z).0;
        let pixel = |i: usize| {
            self.axes[i][0] * x + self.axes[i][1] * y + self.axes[i][2] * z + self.image.size()[i] as f32 / 2.0
        };
        let (column, row) = (pixel(0), pixel(1));
        match shade(self.image, [column as u32, row as u32]).filter(|_| column >= 0.0 && row >= 0.0) {
            Some(shade) => [y + self.middle[1] + self.rise * (0.5 - f32::from(shade) / 255.0), slope_x, slope_z],
            None => [MISSED, 0.0, 0.0],
        }
    }
}

/// Gives `$work` the underside of a kind of shape with these axes. Each kind gets its own copy of the work.
macro_rules! with_underside {
    ($kind:expr, $axes:expr, |$underside:ident| $work:expr) => {{
        use crate::ground::contact::underside::{Ball, Block, Disc, Pill, Sole};
        use crate::ground::press::Kind;
        match *$kind {
            Kind::Sphere { radius } => {
                let $underside = &Ball(radius);
                $work
            }
            Kind::Capsule { radius, half_length } => {
                let $underside = &Pill::new($axes[1], radius, half_length);
                $work
            }
            Kind::Cuboid { half_extents } => {
                let $underside = &Block::new($axes, half_extents);
                $work
            }
            Kind::Wheel { radius, width } => {
                let $underside = &Disc::new($axes[0], radius, width);
                $work
            }
            Kind::Stamp { ref image, size, relief } => {
                let $underside = &Sole::new(image, size, relief, $axes);
                $work
            }
        }
    }};
}
pub(super) use with_underside;
