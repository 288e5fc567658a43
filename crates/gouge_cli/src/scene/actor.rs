//! The keys of an `[[actor]]`, and the body that they describe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use glam::{Mat4, Quat, Vec3};
use gouge::Shape;
use serde::Deserialize;

use super::route::Route;
use crate::model::mesh::Mesh;
use crate::model::rig::Model;
use crate::model::shapes;

/// The largest radius or half extent that can be pressed, in metres.
const MAX_SHAPE: f32 = 100.0;
const MAX_SCALE: f32 = 1000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorKeys {
    sphere: Option<f32>,
    #[serde(rename = "box")]
    cuboid: Option<[f32; 3]>,
    model: Option<PathBuf>,
    scale: Option<f32>,
    animation: Option<toml::Value>,
    #[serde(default)]
    via: Via,
    #[serde(default)]
    face_path: bool,
    path: Vec<Vec<f64>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Via {
    #[default]
    Capture,
    Press,
}

enum Body {
    Solid(Mesh),
    Model(Rc<Model>, Option<usize>),
}

pub struct Actor {
    body: Body,
    face_path: bool,
    pub scale: f32,
    /// What the CPU presses. With none, the actor is captured.
    pub press: Option<Shape>,
    pub route: Route,
}

impl Actor {
    pub fn mesh(&self) -> &Mesh {
        match &self.body {
            Body::Solid(mesh) => mesh,
            Body::Model(model, _) => &model.mesh,
        }
    }

    pub fn palette(&self, time: f64) -> Vec<Mat4> {
        match &self.body {
            Body::Solid(_) => Vec::new(),
            Body::Model(model, animation) => model.pose(*animation, time),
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
        let (body, shape) = match (self.sphere, self.cuboid, &self.model) {
            (Some(radius), None, None) => {
                require_size("sphere", radius)?;
                (Body::Solid(shapes::sphere(radius)), Some(Shape::sphere(radius)))
            }
            (None, Some(half), None) => {
                half.iter().try_for_each(|&side| require_size("box", side))?;
                (Body::Solid(shapes::cuboid(Vec3::from(half))), Some(Shape::cuboid(half)))
            }
            (None, None, Some(path)) => {
                ensure!(self.via == Via::Capture, "`via` is \"press\", but a `model` can only be captured");
                if !models.contains_key(path) {
                    models.insert(path.clone(), Rc::new(Model::load(&folder.join(path)).context("`model`")?));
                }
                let model = models[path].clone();
                let animation = self.animation(&model).context("`animation`")?;
                (Body::Model(model, animation), None)
            }
            _ => bail!("give exactly one of `sphere`, `box` and `model`"),
        };
        let press = shape.filter(|_| self.via == Via::Press);
        Ok(Actor { body, face_path: self.face_path, scale, press, route: self.route()? })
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
