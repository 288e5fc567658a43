//! The public ways to press: once, as data, or along a trail.

use super::bearing::check_newtons;
use super::shapes::{Pose, Shape};
use super::sweeping::{Errand, Limit, sweep};
use crate::error::Error;
use crate::ground::level::Placement;
use crate::ground::{Maker, SoftGround};
use crate::tile::{self, SIDE};
use crate::vector::{length, narrow, sub, unit};

/// A presser that moves farther than this at once, in metres, has been flung. No level is as long from corner to corner.
const LONGEST_MOVE: f64 = 25_000.0;

/// A shape at a pose, or moving to it from another. It is plain data, to keep, send or replay.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a press does nothing until it is applied"]
pub struct Press {
    pub(crate) shape: Shape,
    pub(crate) from: Pose,
    pub(crate) to: Pose,
    pub(crate) load: Option<f32>,
    pub(crate) maker: Option<Maker>,
}

impl Press {
    /// The shape at rest at a pose.
    pub fn new(shape: &Shape, pose: impl Into<Pose>) -> Press {
        let pose = pose.into();
        Press { shape: shape.clone(), from: pose, to: pose, load: None, maker: None }
    }

    /// Sweeps the shape from an earlier pose, in a straight line and turning the short way round.
    pub fn swept_from(self, last: impl Into<Pose>) -> Press {
        Press { from: last.into(), ..self }
    }

    /// Puts a force from 0 to 10⁹ N on the shape. Its print is then no deeper than the soil at each
    /// texel lets it sink, however low the pose is. [`SoftGround::load_of`] gives the contact patch.
    ///
    /// ```
    /// use gouge::{Press, Shape, SoftGround};
    ///
    /// let mut ground = SoftGround::new([100.0, 100.0])?;
    /// ground.apply(&Press::new(&Shape::cuboid([0.85, 0.01, 0.05]), [5.0, 0.0, 5.0]).load(400.0))?;
    /// assert!((ground.depth([5.0, 5.0]).unwrap() - 0.055).abs() < 1e-3);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn load(self, newtons: f32) -> Press {
        Press { load: Some(newtons), ..self }
    }

    /// Says who presses, for [tracking](SoftGround::start_tracking) and for clumps. Such a press may cover up to
    /// 2²² texels, which is a square of 40 m at 2 cm.
    pub fn by(self, maker: impl Into<Maker>) -> Press {
        Press { maker: Some(maker.into()), ..self }
    }
}

impl SoftGround {
    /// Deepens each texel to the most by which the shape was below the top of the layer there.
    ///
    /// Presses can be repeated and reordered freely, and allocate nothing but the tiles that they
    /// mark. What lies outside the level is clipped. It fails if a size, a pose or the load is out of range.
    pub fn apply(&mut self, press: &Press) -> Result<(), Error> {
        match press.maker {
            Some(maker) => self.apply_by(press, maker),
            None => sweep(self, &press.shape, [press.from, press.to], press.load, Errand::Press),
        }
    }

    /// It ignores the maker.
    pub(crate) fn apply_within(&mut self, press: &Press, limit: Limit) -> Result<(), Error> {
        sweep(self, &press.shape, [press.from, press.to], press.load, Errand::PressWithin(limit))
    }

    /// The print is made aside, so that it can be told from those that are there.
    fn apply_by(&mut self, press: &Press, maker: Maker) -> Result<(), Error> {
        maker.check()?;
        let [x, _, z] = sub(press.to.position().0, press.from.position().0);
        let maker = maker.or_heading(unit([x, z]).map_or([0.0; 2], narrow));
        for (coord, print) in self.lone_print(press)? {
            let (part, rows) = (tile::rect_of(coord), print.depths.as_chunks::<SIDE>().0);
            self.leave(maker, coord, part, |z| &rows[z as usize % SIDE]);
            self.deepen(coord, part, |z| &rows[z as usize % SIDE]);
        }
        Ok(())
    }

    /// Fails as [`apply_within`](Self::apply_within) would, and presses nothing.
    pub(crate) fn check_within(&mut self, press: &Press, limit: Limit) -> Result<(), Error> {
        sweep(self, &press.shape, [press.from, press.to], press.load, Errand::Check(limit))
    }

    /// Applies a shape at rest. For one that moves, use a [`Presser`].
    pub fn press(&mut self, shape: &Shape, pose: impl Into<Pose>) -> Result<(), Error> {
        let pose = pose.into();
        sweep(self, shape, [pose, pose], None, Errand::Press)
    }
}

/// A shape that remembers where it was, so that its trail is unbroken at any frame rate.
///
/// ```
/// use gouge::{Presser, Shape, SoftGround};
///
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// let mut ball = Presser::new(Shape::sphere(0.25));
/// ball.press(&mut ground, [10.0, 0.4, 10.0])?;
/// ball.press(&mut ground, [20.0, 0.4, 10.0])?;
/// ball.teleport();
/// ball.press(&mut ground, [30.0, 0.4, 10.0])?;
/// assert!(ground.depth([15.0, 10.0]) > Some(0.14));
/// assert_eq!(ground.depth([25.0, 10.0]), Some(0.0));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Presser {
    shape: Shape,
    last: Option<Pose>,
    /// The ground that it then pressed, and where that lay, if it is one that has been placed.
    ride: Option<(u64, Placement)>,
    load: Option<f32>,
    maker: Option<Maker>,
}

impl Presser {
    /// A shape that has not been anywhere yet.
    pub fn new(shape: Shape) -> Presser {
        Presser { shape, last: None, ride: None, load: None, maker: None }
    }

    /// Puts a force on the shape, as [`Press::load`] does.
    #[must_use]
    pub fn load(self, newtons: f32) -> Presser {
        Presser { load: Some(newtons), ..self }
    }

    /// Says who presses, as [`Press::by`] does.
    #[must_use]
    pub fn by(self, maker: impl Into<Maker>) -> Presser {
        Presser { maker: Some(maker.into()), ..self }
    }

    /// Changes the force, in newtons. With `None` the shape presses as deep as it goes.
    pub fn set_load(&mut self, newtons: Option<f32>) {
        self.load = newtons;
    }

    /// Sweeps the shape from its last pose to this one. A pose that is refused is not remembered.
    ///
    /// A move of over 25 km, as when a physics engine blows up, is a [`teleport`](Self::teleport). If the ground
    /// has been [moved](SoftGround::set_placement) since the last press, the last pose has gone with it.
    pub fn press(&mut self, ground: &mut SoftGround, pose: impl Into<Pose>) -> Result<(), Error> {
        let pose = pose.into();
        let ride = ground.staging.placement.map(|placement| (ground.layers.prints.tiles.identity(), placement));
        let last = match (self.ride, ride) {
            (Some((before, from)), Some((now, to))) if before == now => self.last.map(|last| from.carry(last, to)),
            _ => self.last,
        };
        let from = start_for(last, pose);
        match self.maker {
            Some(_) => ground.apply(&self.press_between(from, pose))?,
            None => sweep(ground, &self.shape, [from, pose], self.load, Errand::Press)?,
        }
        (self.last, self.ride) = (Some(pose), ride);
        Ok(())
    }

    /// Moves as [`press`](Self::press) does, but returns the press, for you to apply and to log.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<Press, Error> {
        let pose = pose.into();
        self.shape.checked_bound()?;
        pose.checked()?;
        self.load.map_or(Ok(()), check_newtons)?;
        self.maker.as_ref().map_or(Ok(()), Maker::check)?;
        let from = start_for(self.last, pose);
        (self.last, self.ride) = (Some(pose), None);
        Ok(self.press_between(from, pose))
    }

    fn press_between(&self, from: Pose, to: Pose) -> Press {
        Press { shape: self.shape.clone(), from, to, load: self.load, maker: self.maker }
    }

    /// Forgets the last pose, so that the next press leaves no trail from it.
    pub fn teleport(&mut self) {
        self.last = None;
    }
}

/// Where the sweep to a pose begins.
fn start_for(last: Option<Pose>, pose: Pose) -> Pose {
    last.filter(|last| length(sub(last.position().0, pose.position().0)) <= LONGEST_MOVE).unwrap_or(pose)
}
