//! The keys that give a brush and its ink, which edits and stains share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gouge::{Brush, Cover, Image, Ink, Material, Substance};
use serde::Deserialize;

use super::files::find;

/// The most pixels in a scene's brushes, patterns and explosions together.
const MAX_PIXELS: u64 = 1 << 26;
const MAX_EXPLOSION: u32 = 2048;
const MAX_CORNERS: usize = 10_000;

/// Which pixels of an image make up a brush.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Alpha,
    Light,
    Dark,
    Key,
}

pub fn cover(by: Option<By>, threshold: u8) -> Cover {
    let rule = match by {
        None => Cover::default(),
        Some(By::Alpha) => Cover::ALPHA,
        Some(By::Light) => Cover::LIGHT,
        Some(By::Dark) => Cover::DARK,
        Some(By::Key) => Cover::KEY,
    };
    rule.threshold(threshold)
}

/// The pictures that a scene names or generates, each made once.
pub struct Files<'a> {
    folder: &'a Path,
    images: HashMap<String, (PathBuf, Image)>,
    brushes: HashMap<(String, Option<By>, u8), Brush>,
    explosions: HashMap<u32, Brush>,
    inks: HashMap<Material, Ink>,
    pixels: u64,
}

impl Files<'_> {
    pub fn new(folder: &Path) -> Files<'_> {
        Files {
            folder,
            images: HashMap::new(),
            brushes: HashMap::new(),
            explosions: HashMap::new(),
            inks: HashMap::new(),
            pixels: 0,
        }
    }

    pub fn ink_of(&mut self, material: Material, substance: &Substance) -> Ink {
        self.inks.entry(material).or_insert_with(|| substance.ink()).clone()
    }

    fn count(&mut self, [width, height]: [u32; 2]) -> Result<()> {
        self.pixels += u64::from(width) * u64::from(height);
        ensure!(self.pixels <= MAX_PIXELS, "too large: the limit is {MAX_PIXELS} pixels of brushes and patterns");
        Ok(())
    }

    fn image(&mut self, name: &str) -> Result<(PathBuf, Image)> {
        if !self.images.contains_key(name) {
            let path = find(self.folder, name)?;
            let image = Image::open(&path)?;
            self.images.insert(name.into(), (path, image.clone()));
            self.count(image.size())?;
        }
        Ok(self.images[name].clone())
    }

    fn brush(&mut self, name: &str, by: Option<By>, threshold: u8) -> Result<Brush> {
        let key = (name.to_owned(), by, threshold);
        if !self.brushes.contains_key(&key) {
            let is_known = self.images.contains_key(name);
            let (path, image) = self.image(name)?;
            if is_known {
                self.count(image.size())?;
            }
            let brush = Brush::from_image(&image, cover(by, threshold)).with_context(|| path.display().to_string())?;
            self.brushes.insert(key.clone(), brush);
        }
        Ok(self.brushes[&key].clone())
    }

    fn explosion(&mut self, side: u32) -> Result<Brush> {
        if !self.explosions.contains_key(&side) {
            self.count([side; 2])?;
        }
        Ok(self.explosions.entry(side).or_insert_with(|| Brush::explosion(side)).clone())
    }
}

pub struct Mark {
    pub circle: Option<u32>,
    /// With `circle`: where the tunnel ends, from `at`.
    pub tunnel: Option<[i32; 2]>,
    pub rectangle: Option<[u32; 2]>,
    pub polygon: Option<Vec<[f32; 2]>>,
    pub explosion: Option<u32>,
    pub brush: Option<String>,
    pub by: Option<By>,
    pub threshold: Option<u8>,
    pub degrees: Option<f32>,
    pub scale: Option<f32>,

    pub colour: Option<Vec<u8>>,
    pub pattern: Option<String>,
}

/// Declares a table with its own keys and those of a [`Mark`]. With serde's `flatten`, an error would
/// not say which key is wrong.
macro_rules! brushed {
    ($name:ident { $($own:tt)* }) => {
        brushed!($name { $($own)* }
            circle: u32,
            tunnel: [i32; 2],
            rectangle: [u32; 2],
            polygon: Vec<[f32; 2]>,
            explosion: u32,
            brush: String,
            by: $crate::scene::By,
            threshold: u8,
            degrees: f32,
            scale: f32,
            colour: Vec<u8>,
            pattern: String,
        );
    };
    ($name:ident { $($own:tt)* } $($key:ident: $kind:ty,)+) => {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($key: Option<$kind>,)+
            $($own)*
        }

        impl $name {
            fn mark(&self) -> $crate::scene::brush::Mark {
                $crate::scene::brush::Mark { $($key: self.$key.clone(),)+ }
            }
        }
    };
}
pub(super) use brushed;

impl Mark {
    pub fn check(&self, needs_ink: bool) -> Result<()> {
        ensure!(self.tunnel.is_none() || self.circle.is_some(), "`tunnel` needs `circle` for its radius");
        for (key, given) in [("by", self.by.is_some()), ("threshold", self.threshold.is_some())] {
            ensure!(self.brush.is_some() || !given, "`{key}` needs `brush`");
        }
        let shapes = [
            self.circle.is_some(),
            self.rectangle.is_some(),
            self.polygon.is_some(),
            self.explosion.is_some(),
            self.brush.is_some(),
        ];
        ensure!(
            shapes.into_iter().filter(|&given| given).count() == 1,
            "give exactly one of `circle`, `rectangle`, `polygon`, `explosion` and `brush`"
        );
        let (side, corners) = (self.explosion.unwrap_or(0), self.polygon.as_ref().map_or(0, Vec::len));
        ensure!(side <= MAX_EXPLOSION, "`explosion` is {side}, but the limit is {MAX_EXPLOSION}");
        ensure!(corners <= MAX_CORNERS, "`polygon` has {corners} corners, but the limit is {MAX_CORNERS}");
        let has_ink = match (self.colour()?, &self.pattern) {
            (None, None) => self.brush.is_some(),
            (colour, pattern) => colour.is_none() || pattern.is_none(),
        };
        ensure!(has_ink || !needs_ink, "give one of `colour` and `pattern`");
        Ok(())
    }

    pub fn brush(&self, files: &mut Files) -> Result<Brush> {
        let mut brush = match (&self.brush, &self.polygon, self.explosion, self.rectangle) {
            (Some(name), ..) => files.brush(name, self.by, self.threshold.unwrap_or(128)).context("`brush`")?,
            (_, Some(corners), ..) => Brush::polygon(corners.clone()).context("`polygon`")?,
            (_, _, Some(side), _) => files.explosion(side).context("`explosion`")?,
            (.., Some(size)) => Brush::rectangle(size),
            _ => Brush::capsule([0, 0], self.tunnel.unwrap_or_default(), self.circle.unwrap_or(0)),
        };
        if let Some(degrees) = self.degrees {
            brush = brush.rotated(degrees.to_radians()).context("`degrees`")?;
        }
        Ok(self.scale.map_or(Ok(brush.clone()), |scale| brush.scaled(scale))?)
    }

    pub fn colour(&self) -> Result<Option<[u8; 4]>> {
        rgba(self.colour.as_deref())
    }

    pub fn ink(&self, files: &mut Files) -> Result<Ink> {
        Ok(match (self.colour()?, &self.pattern) {
            (Some(colour), _) => colour.into(),
            (None, Some(name)) => files.image(name).context("`pattern`")?.1.into(),
            (None, None) => Ink::Picture,
        })
    }
}

/// The value of a `colour` key.
pub fn rgba(colour: Option<&[u8]>) -> Result<Option<[u8; 4]>> {
    match colour {
        None => Ok(None),
        Some(&[r, g, b]) => Ok(Some([r, g, b, 255])),
        Some(&[r, g, b, a]) => Ok(Some([r, g, b, a])),
        Some(other) => bail!("`colour` is {other:?}, but must be [r, g, b] or [r, g, b, a]"),
    }
}
