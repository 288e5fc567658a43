//! A contact's settings, and what it remembers from step to step.

use crate::error::{Error, require};
use crate::ground::press::Kind;
use crate::ground::{Maker, Pose, Shape};
use crate::vector::Vector3;

/// A wheel, a track, a foot or any shape that the soil bears, drags and grips. Keep one for each, and
/// [`step`](Self::step) it once in each step of your physics. To roll back, keep a clone beside the ground's snapshot.
///
/// ```
/// use gouge::{Contact, Motion, Shape, SoftGround, Soil};
///
/// let mut ground = SoftGround::builder([20.0, 20.0]).soil(Soil::MUD).build()?;
/// let mut ball = Contact::new(Shape::sphere(0.25), 50.0);
/// let (mut y, mut rise, seconds) = (0.6, 0.0, 1.0 / 60.0);
/// for _ in 0..120 {
///     let felt = ball.step(&mut ground, Motion::new([5.0, y, 5.0]).velocity([0.0, rise, 0.0]), seconds)?;
///     rise += (felt.force()[1] / 50.0 - 9.81) * seconds;
///     y += rise * seconds;
/// }
/// assert!(rise.abs() < 1e-3 && ground.depth([5.0, 5.0]) > Some(0.03));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Contact {
    pub(super) shape: Shape,
    pub(super) kilograms: f32,
    pub(super) mount: Mount,
    pub(super) inertia: Option<f32>,
    pub(super) tread: Option<Shape>,
    pub(super) maker: Option<Maker>,
    pub(super) memory: Memory,
}

/// How the shape hangs from the pose that it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mount {
    Rigid,
    Sprung { stiffness: f32, damping: f32, travel: f32 },
    Loaded { newtons: f32 },
    Blade,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Memory {
    /// The pose that it was last given, and where it then lay.
    pub poses: Option<[Pose; 2]>,
    /// How far it was lifted, and how steeply it was tilted up along x and z.
    pub give: Vector3,
    /// The share of the soil's strength that shear has taken up: along x and z, and in twist.
    pub grip: Vector3,
    /// A driven wheel's radians a second.
    pub spin: f64,
    /// How far along its tread's pattern it is, from 0 to 1.
    pub phase: f64,
    /// What it has dug by spinning that was too little to store, in the unit of rises.
    pub scoured: f64,
    /// Whether it was over the ground, and not in a tunnel under it.
    pub is_over: bool,
}

impl Contact {
    /// A shape that is fixed to a body. `kilograms` is the share of the body's mass that it carries, such as a quarter
    /// of a car's. The forces are stable for anything from a third to one and a half times the true share.
    pub fn new(shape: Shape, kilograms: f32) -> Contact {
        Contact {
            shape,
            kilograms,
            mount: Mount::Rigid,
            inertia: None,
            tread: None,
            maker: None,
            memory: Memory::default(),
        }
    }

    /// Hangs the shape on a spring, in N/m, with a damper, in N s/m. The pose that you give is then where it hangs in the
    /// air, and it rides up to `travel` metres straight above that. It needs no body or joint of its own.
    pub fn suspension(self, stiffness: f32, damping: f32, travel: f32) -> Contact {
        Contact { mount: Mount::Sprung { stiffness, damping, travel }, ..self }
    }

    /// Has it ignore the y that you give, and ride where the soil bears a force. This is for what you move yourself,
    /// with no physics engine.
    pub fn load(self, newtons: f32) -> Contact {
        Contact { mount: Mount::Loaded { newtons }, ..self }
    }

    /// Makes it a blade, which [pushes](crate::SoftGround::push) the soil in its way and is held back by it. It bears
    /// no weight.
    pub fn pushes(self) -> Contact {
        Contact { mount: Mount::Blade, ..self }
    }

    /// A wheel's moment of inertia about its axle, in kg m². Give it for one that is a body of its own. One that is
    /// [driven](crate::Motion::driven) is otherwise taken to be a disc of a tenth of the mass.
    pub fn inertia(self, kilogram_square_metres: f32) -> Contact {
        Contact { inertia: Some(kilogram_square_metres), ..self }
    }

    /// Leaves a tread in its rut, in place of any that was there: a [stamp](Shape::stamp) that repeats along its z.
    /// Up to 2.5 cm of the relief shows. It is only looks.
    pub fn tread(self, stamp: Shape) -> Contact {
        Contact { tread: Some(stamp), ..self }
    }

    /// Says who makes its rut, as [`Press::by`](crate::Press::by) does.
    pub fn by(self, maker: impl Into<Maker>) -> Contact {
        Contact { maker: Some(maker.into()), ..self }
    }

    /// Changes the mass that it carries, as when cargo is loaded.
    pub fn set_kilograms(&mut self, kilograms: f32) {
        self.kilograms = kilograms;
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Forgets its last step, so that the next leaves no trail from there, and starts with no grip.
    pub fn teleport(&mut self) {
        self.memory = Memory::default();
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let in_range = |name, value: f32, least: f32| {
            require((least..=1e9).contains(&value), name, value, format_args!("from {least} to 1e9"))
        };
        in_range("kilograms", self.kilograms, 0.001)?;
        self.inertia.map_or(Ok(()), |inertia| in_range("inertia", inertia, 1e-9))?;
        self.maker.as_ref().map_or(Ok(()), Maker::check)?;
        if let Some(tread) = &self.tread {
            tread.check_tread()?;
        }
        match self.mount {
            Mount::Sprung { stiffness, damping, travel } => {
                in_range("stiffness", stiffness, 0.001)?;
                in_range("damping", damping, 0.0)?;
                in_range("travel", travel, 0.0)
            }
            Mount::Loaded { newtons } => in_range("load", newtons, 0.001),
            Mount::Rigid | Mount::Blade => Ok(()),
        }
    }

    /// The radius on which it rolls, if it is a wheel or a ball.
    pub(super) fn rolling_radius(&self) -> Option<f64> {
        match self.shape.0 {
            Kind::Wheel { radius, .. } | Kind::Sphere { radius } => Some(radius.into()),
            _ => None,
        }
    }
}
