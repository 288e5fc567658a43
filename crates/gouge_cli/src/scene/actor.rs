//! The keys of an `[[actor]]`, and the role that they describe.

use anyhow::{Result, bail, ensure};
use gouge::Load;
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

use super::route::Route;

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
    wheel: Option<[f32; 2]>,
    model: Option<String>,
    #[serde(default)]
    vehicle: bool,
    scale: Option<f32>,
    animation: Option<Animation>,
    via: Option<Via>,
    load: Option<f32>,
    slip: Option<f32>,
    #[serde(default)]
    pushes: bool,
    area: Option<f32>,
    width: Option<f32>,
    #[serde(default)]
    face_path: bool,
    path: Vec<[f64; 4]>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Via {
    Capture,
    Press,
}

/// A name, or an index in digits.
struct Animation(String);

pub enum Form {
    Sphere(f32),
    Cuboid([f32; 3]),
    Wheel { radius: f32, width: f32 },
    Vehicle,
    Model { file: String, animation: Option<String> },
}

/// All that a scene says of an actor.
pub struct Role {
    pub form: Form,
    pub face_path: bool,
    pub scale: f32,
    pub pressed: bool,
    pub pushes: bool,
    pub slip: f32,
    pub route: Route,
    pub newtons: Option<f32>,
    /// A model's load on the contact patch that it gives.
    pub patch: Option<Load>,
}

impl ActorKeys {
    pub fn role(&self) -> Result<Role> {
        let scale = self.scale.unwrap_or(1.0);
        ensure!(scale > 0.0 && scale <= MAX_SCALE, "`scale` is {scale}, but must be above 0 and at most {MAX_SCALE}");
        let for_model = self.scale.is_some() || self.animation.is_some();
        ensure!(self.model.is_some() || !for_model, "`scale` and `animation` need a `model`");
        let route = Route::new(&self.path)?;
        let form = match (self.sphere, self.cuboid, &self.model, self.vehicle, self.wheel) {
            (None, None, None, false, Some([radius, width])) => {
                [radius, width].into_iter().try_for_each(|metres| require_size("wheel", metres))?;
                ensure!(self.via != Some(Via::Capture), "`via` is \"capture\", but a `wheel` can only be pressed");
                Form::Wheel { radius, width }
            }
            (Some(radius), None, None, false, None) => {
                require_size("sphere", radius)?;
                Form::Sphere(radius)
            }
            (None, Some(half), None, false, None) => {
                half.iter().try_for_each(|&side| require_size("box", side))?;
                Form::Cuboid(half)
            }
            (None, None, Some(file), false, None) => {
                ensure!(self.via != Some(Via::Press), "`via` is \"press\", but a `model` can only be captured");
                Form::Model { file: file.clone(), animation: self.animation.as_ref().map(|name| name.0.clone()) }
            }
            (None, None, None, true, None) => {
                ensure!(self.via != Some(Via::Capture), "`via` is \"capture\", but a `vehicle` can only be pressed");
                ensure!(route.length() <= MAX_DRIVE, "`path` can be at most {MAX_DRIVE} m long for a `vehicle`");
                Form::Vehicle
            }
            _ => bail!("give exactly one of `sphere`, `box`, `wheel`, `model` and `vehicle`"),
        };
        let (is_wheel, slip) = (self.wheel.is_some(), self.slip.unwrap_or(0.0));
        ensure!(self.slip.is_none() || (is_wheel && self.load.is_some()), "`slip` needs a `wheel` with a `load`");
        ensure!((-10.0..1.0).contains(&slip), "`slip` is {slip}, but must be from -10 to below 1");
        if self.pushes {
            ensure!(self.model.is_none() && !self.vehicle, "`pushes` needs a `sphere`, a `box` or a `wheel`");
            ensure!(self.via != Some(Via::Capture), "`via` is \"capture\", but what `pushes` can only be pressed");
            ensure!(self.load.is_none(), "what `pushes` follows its path's y, and takes no `load`");
        }
        let pressed = self.via == Some(Via::Press) || self.vehicle || is_wheel || self.pushes;
        let (face_path, patch) = (self.face_path || self.vehicle || is_wheel, self.patch()?);
        Ok(Role { form, face_path, scale, pressed, pushes: self.pushes, slip, route, newtons: self.load, patch })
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
}

impl<'de> Deserialize<'de> for Animation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Animation, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("a name or an index")
            .string(|name| Ok(Animation(name.into())))
            .i64(|index| Ok(Animation(index.to_string())))
            .deserialize(deserializer)
    }
}

fn require_size(key: &str, metres: f32) -> Result<()> {
    ensure!(metres > 0.0 && metres <= MAX_SHAPE, "`{key}` has {metres}, but must be above 0 and at most {MAX_SHAPE} m");
    Ok(())
}
