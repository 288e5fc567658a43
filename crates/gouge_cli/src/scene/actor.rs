//! The keys of an `[[actor]]`, and the body that they describe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use glam::{Mat4, Quat, Vec3};
use gouge::{Load, Pose, Shape, SoftGround};
use serde::Deserialize;

use super::route::Route;
use crate::model::mesh::Mesh;
use crate::model::rig::Model;
use crate::model::{shapes, truck};
use crate::vehicle::USUAL_WEIGHT;

/// The largest radius or half extent that can be pressed, in metres.
const MAX_SHAPE: f32 = 100.0;
const MAX_SCALE: f32 = 1000.0;
const MAX_NEWTONS: f32 = 1e9;
/// In metres. A vehicle's work grows with the distance, however few the frames.
const MAX_DRIVE: f64 = 20_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorKeys {
    sphere: Option<f32>,
    #[serde(rename = "box")]
    cuboid: Option<[f32; 3]>,
    model: Option<PathBuf>,
    #[serde(default)]
    vehicle: bool,
    scale: Option<f32>,
    animation: Option<toml::Value>,
    via: Option<Via>,
    load: Option<f32>,
    area: Option<f32>,
    width: Option<f32>,
    #[serde(default)]
    face_path: bool,
    path: Vec<Vec<f64>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Via {
    Capture,
    Press,
}

enum Body {
    Solid(Mesh, Shape),
    Vehicle(Mesh),
    Model(Rc<Model>, Option<usize>),
}

pub struct Actor {
    body: Body,
    face_path: bool,
    pub scale: f32,
    /// What the CPU presses. With none, the actor is captured.
    pub press: Option<Shape>,
    pub route: Route,
    pub newtons: Option<f32>,
    /// A model's load on the contact patch that it gives.
    patch: Option<Load>,
}

impl Actor {
    pub fn mesh(&self) -> &Mesh {
        match &self.body {
            Body::Solid(mesh, _) | Body::Vehicle(mesh) => mesh,
            Body::Model(model, _) => &model.mesh,
        }
    }

    pub fn palette(&self, time: f64) -> Vec<Mat4> {
        match &self.body {
            Body::Solid(..) | Body::Vehicle(_) => Vec::new(),
            Body::Model(model, animation) => model.pose(*animation, time),
        }
    }

    /// Its weight, if it is a vehicle.
    pub fn vehicle(&self) -> Option<f32> {
        matches!(self.body, Body::Vehicle(_)).then(|| self.newtons.unwrap_or(USUAL_WEIGHT))
    }

    /// What a capture at this pose is loaded with.
    pub fn load(&self, ground: &SoftGround, pose: Pose) -> Result<Option<Load>> {
        match (&self.body, self.newtons) {
            (Body::Solid(_, shape), Some(newtons)) => Ok(Some(ground.load_of(shape, pose, newtons)?)),
            _ => Ok(self.patch),
        }
    }

    /// A sweep would smear the prints of planted feet.
    pub fn is_swept(&self) -> bool {
        !matches!(self.body, Body::Model(_, Some(_)))
    }

    pub fn rotation(&self, time: f64) -> Quat {
        if self.face_path { self.route.facing(time) } else { Quat::IDENTITY }
    }
}

impl ActorKeys {
    /// `models` holds the files already read.
    pub fn actor(&self, folder: &Path, models: &mut HashMap<PathBuf, Rc<Model>>) -> Result<Actor> {
        let scale = self.scale.unwrap_or(1.0);
        ensure!(scale > 0.0 && scale <= MAX_SCALE, "`scale` is {scale}, but must be above 0 and at most {MAX_SCALE}");
        let for_model = self.scale.is_some() || self.animation.is_some();
        ensure!(self.model.is_some() || !for_model, "`scale` and `animation` need a `model`");
        let route = self.route()?;
        let body = match (self.sphere, self.cuboid, &self.model, self.vehicle) {
            (Some(radius), None, None, false) => {
                require_size("sphere", radius)?;
                Body::Solid(shapes::sphere(radius), Shape::sphere(radius))
            }
            (None, Some(half), None, false) => {
                half.iter().try_for_each(|&side| require_size("box", side))?;
                Body::Solid(shapes::cuboid(Vec3::from(half)), Shape::cuboid(half))
            }
            (None, None, Some(path), false) => {
                ensure!(self.via != Some(Via::Press), "`via` is \"press\", but a `model` can only be captured");
                if !models.contains_key(path) {
                    models.insert(path.clone(), Rc::new(Model::load(&folder.join(path)).context("`model`")?));
                }
                let model = models[path].clone();
                let animation = self.animation(&model).context("`animation`")?;
                Body::Model(model, animation)
            }
            (None, None, None, true) => {
                ensure!(self.via != Some(Via::Capture), "`via` is \"capture\", but a `vehicle` can only be pressed");
                ensure!(route.length() <= MAX_DRIVE, "a `vehicle` can have a `path` of at most {MAX_DRIVE} m");
                Body::Vehicle(truck::mesh())
            }
            _ => bail!("give exactly one of `sphere`, `box`, `model` and `vehicle`"),
        };
        let press = match &body {
            Body::Solid(_, shape) if self.via == Some(Via::Press) => Some(shape.clone()),
            _ => None,
        };
        let (face_path, patch) = (self.face_path || self.vehicle, self.patch()?);
        Ok(Actor { body, face_path, scale, press, route, newtons: self.load, patch })
    }

    fn patch(&self) -> Result<Option<Load>> {
        for (key, value, most) in
            [("load", self.load, MAX_NEWTONS), ("area", self.area, 1e4), ("width", self.width, MAX_SHAPE)]
        {
            if let Some(value) = value {
                ensure!(value > 0.0 && value <= most, "`{key}` is {value}, but must be above 0 and at most {most}");
            }
        }
        match (self.model.is_some(), self.load, self.area, self.width) {
            (true, Some(newtons), Some(area), Some(width)) => Ok(Some(Load::new(newtons, area, width))),
            (true, None, None, None) | (false, _, None, None) => Ok(None),
            (true, ..) => bail!("a `model` needs `load`, and the `area` and `width` of its contact patch, together"),
            (false, ..) => bail!("`area` and `width` need a `model`: any other contact patch is derived"),
        }
    }

    fn route(&self) -> Result<Route> {
        let key = |key: &Vec<f64>| {
            key[..].try_into().ok().with_context(|| format!("`path` has {key:?}, but a key is [time, x, y, z]"))
        };
        Route::new(&self.path.iter().map(key).collect::<Result<Vec<_>>>()?)
    }

    fn animation(&self, model: &Model) -> Result<Option<usize>> {
        match &self.animation {
            None => Ok(None),
            Some(toml::Value::String(name)) => model.animation(name).map(Some),
            Some(toml::Value::Integer(index)) => model.animation(&index.to_string()).map(Some),
            Some(other) => bail!("{other} is neither a name nor an index"),
        }
    }
}

fn require_size(key: &str, metres: f32) -> Result<()> {
    ensure!(metres > 0.0 && metres <= MAX_SHAPE, "`{key}` has {metres}, but must be above 0 and at most {MAX_SHAPE} m");
    Ok(())
}
