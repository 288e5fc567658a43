//! An actor of a ground scene, with its mesh.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use glam::{DVec2, Mat4, Quat, Vec3, Vec3Swizzles};
use gouge::{Load, Pose, Shape, SoftGround};

use crate::model::mesh::{Mesh, Posture};
use crate::model::rig::Model;
use crate::model::{MAX_VERTICES, shapes, truck};
use crate::scene::{Form, Role, Table, find};
use crate::vehicle::USUAL_WEIGHT;

/// The most texels that a scene's actors may mark together. Each takes two bytes, and more while it is saved.
const MAX_MARKED: f64 = 3e8;
/// In texels. Memory is taken by the tile, so a trail costs this much more than its width.
const TILE: f64 = 64.0;
/// In metres: a truck's tyres, side by side.
const TRACKS: f64 = 1.0;

enum Body {
    Solid(Mesh, Shape),
    Vehicle(Mesh),
    Model(Rc<Model>, Option<usize>),
}

pub struct Actor {
    body: Body,
    pub role: Role,
}

/// A model that several actors share is read once.
pub fn cast(roles: Vec<Role>, folder: &Path) -> Result<Vec<Actor>> {
    let (mut models, mut vertices) = (HashMap::new(), 0);
    let mut actor = |role: Role| {
        let actor = Actor { body: Body::new(&role.form, folder, &mut models)?, role };
        vertices += actor.mesh().vertices.len();
        ensure!(vertices <= 2 * MAX_VERTICES, "`model` takes the actors past {} vertices in all", 2 * MAX_VERTICES);
        Ok(actor)
    };
    roles.into_iter().enumerate().map(|(index, role)| actor(role).context(table(index))).collect()
}

pub fn table(index: usize) -> Table {
    Table::named("actor").nth(index)
}

/// Refuses, before any is played, actors whose trails up to a time could outgrow memory.
pub fn check_trails(actors: &[Actor], ground: &SoftGround, end: f64) -> Result<()> {
    let (level, texel) = (DVec2::from(ground.size().map(f64::from)), f64::from(ground.texel()));
    let mut square_metres = 0.0;
    for (index, actor) in actors.iter().enumerate() {
        square_metres += actor.role.route.area(end, actor.width() + TILE * texel, level);
        let texels = (square_metres.min(level.element_product()) / (texel * texel)).round();
        if texels > MAX_MARKED {
            let error = anyhow!(
                "too large: with this `path`, actors may mark {texels} texels, and the limit is {MAX_MARKED}; \
                 shorten it, shrink the actor, or give the ground a larger `texel`"
            );
            return Err(error.context(table(index)));
        }
    }
    Ok(())
}

impl Body {
    fn new(form: &Form, folder: &Path, models: &mut HashMap<PathBuf, Rc<Model>>) -> Result<Body> {
        Ok(match form {
            &Form::Sphere(radius) => Body::Solid(shapes::sphere(radius), Shape::sphere(radius)),
            &Form::Cuboid(half) => Body::Solid(shapes::cuboid(Vec3::from(half)), Shape::cuboid(half)),
            &Form::Wheel { radius, width } => Body::Solid(shapes::wheel(radius, width), Shape::wheel(radius, width)),
            Form::Vehicle => Body::Vehicle(truck::mesh()),
            Form::Model { file, animation } => {
                let path = find(folder, file).context("`model`")?;
                if !models.contains_key(&path) {
                    models.insert(path.clone(), Rc::new(Model::load(&path).context("`model`")?));
                }
                let model = models[&path].clone();
                let animation = animation.as_ref().map(|name| model.animation(name));
                Body::Model(model, animation.transpose().context("`animation`")?)
            }
        })
    }
}

impl Actor {
    /// What the CPU presses. With none, the actor is captured or is a vehicle.
    pub fn press(&self) -> Option<&Shape> {
        match &self.body {
            Body::Solid(_, shape) if self.role.pressed => Some(shape),
            _ => None,
        }
    }

    /// In metres: the widest trail that it leaves, whichever way it goes.
    fn width(&self) -> f64 {
        match self.role.form {
            Form::Sphere(radius) => 2.0 * f64::from(radius),
            Form::Vehicle => TRACKS,
            _ => {
                let placing = Mat4::from_scale(Vec3::splat(self.role.scale));
                let [low, high] = self.extent(0.0, placing);
                (high - low).xz().length().into()
            }
        }
    }

    pub fn mesh(&self) -> &Mesh {
        match &self.body {
            Body::Solid(mesh, _) | Body::Vehicle(mesh) => mesh,
            Body::Model(model, _) => &model.mesh,
        }
    }

    /// The lowest and highest corners of a box round it.
    pub fn extent(&self, time: f64, placing: Mat4) -> [Vec3; 2] {
        self.posture(time).extent(&self.mesh().bounds, placing)
    }

    pub fn posture(&self, time: f64) -> Posture {
        match &self.body {
            Body::Solid(..) | Body::Vehicle(_) => Posture::UNPOSED,
            Body::Model(model, animation) => model.pose(*animation, time),
        }
    }

    /// Its weight, if it is a vehicle.
    pub fn vehicle(&self) -> Option<f32> {
        matches!(self.body, Body::Vehicle(_)).then(|| self.role.newtons.unwrap_or(USUAL_WEIGHT))
    }

    /// What a capture at this pose is loaded with.
    pub fn load(&self, ground: &SoftGround, pose: Pose) -> Result<Option<Load>> {
        match (&self.body, self.role.newtons) {
            (Body::Solid(_, shape), Some(newtons)) => Ok(Some(ground.load_of(shape, pose, newtons)?)),
            _ => Ok(self.role.patch),
        }
    }

    /// A sweep would smear the prints of planted feet.
    pub fn is_swept(&self) -> bool {
        !matches!(self.body, Body::Model(_, Some(_)))
    }

    pub fn rotation(&self, time: f64) -> Quat {
        if self.role.face_path { self.role.route.facing(time) } else { Quat::IDENTITY }
    }
}
