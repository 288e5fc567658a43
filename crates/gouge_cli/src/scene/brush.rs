//! The keys that give a brush and its ink, which edits and stains share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gouge::{Brush, BrushSource, Cover, EditQueue, Image, Ink};
use serde::Deserialize;

/// Which pixels of an image make up a brush.
#[derive(Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Alpha,
    Light,
    Dark,
}

pub fn cover(by: Option<By>, threshold: u8) -> Cover {
    let rule = match by {
        None => Cover::default(),
        Some(By::Alpha) => Cover::ALPHA,
        Some(By::Light) => Cover::LIGHT,
        Some(By::Dark) => Cover::DARK,
    };
    rule.threshold(threshold)
}

/// The pictures that a scene names, each read once.
pub struct Files<'a> {
    brushes: EditQueue,
    patterns: HashMap<PathBuf, Image>,
    folder: &'a Path,
}

impl Files<'_> {
    pub fn new(folder: &Path) -> Files<'_> {
        Files { brushes: EditQueue::with_root(folder), patterns: HashMap::new(), folder }
    }
}

pub struct Mark {
    pub circle: Option<u32>,
    /// With `circle`: where the tunnel ends, from `at`.
    pub tunnel: Option<[i32; 2]>,
    pub rectangle: Option<[u32; 2]>,
    pub polygon: Option<Vec<[f32; 2]>>,
    pub explosion: Option<u32>,
    pub brush: Option<PathBuf>,
    pub by: Option<By>,
    pub threshold: Option<u8>,
    pub degrees: Option<f32>,
    pub scale: Option<f32>,

    pub colour: Option<Vec<u8>>,
    pub pattern: Option<PathBuf>,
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
            brush: std::path::PathBuf,
            by: $crate::scene::By,
            threshold: u8,
            degrees: f32,
            scale: f32,
            colour: Vec<u8>,
            pattern: std::path::PathBuf,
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
    pub fn brush(&self, files: &Files) -> Result<Brush> {
        ensure!(self.tunnel.is_none() || self.circle.is_some(), "`tunnel` needs `circle` for its radius");
        for (key, given) in [("by", self.by.is_some()), ("threshold", self.threshold.is_some())] {
            ensure!(self.brush.is_some() || !given, "`{key}` needs `brush`");
        }
        let rule = cover(self.by, self.threshold.unwrap_or(128));
        let shapes = [
            self.circle.map(|radius| Ok(Brush::capsule([0, 0], self.tunnel.unwrap_or_default(), radius))),
            self.rectangle.map(|size| Ok(Brush::rectangle(size))),
            self.polygon.clone().map(Brush::polygon),
            self.explosion.map(|side| Ok(Brush::explosion(side))),
            self.brush.as_ref().map(|path| files.brushes.brush(BrushSource::file(path, rule))),
        ];
        let mut given = shapes.into_iter().flatten();
        let (Some(brush), None) = (given.next(), given.next()) else {
            bail!("give exactly one of `circle`, `rectangle`, `polygon`, `explosion` and `brush`")
        };
        let mut brush = brush?;
        if let Some(degrees) = self.degrees {
            brush = brush.rotated(degrees.to_radians()).context("`degrees`")?;
        }
        Ok(self.scale.map_or(Ok(brush.clone()), |scale| brush.scaled(scale))?)
    }

    pub fn colour(&self) -> Result<Option<[u8; 4]>> {
        match self.colour.as_deref() {
            None => Ok(None),
            Some(&[r, g, b]) => Ok(Some([r, g, b, 255])),
            Some(&[r, g, b, a]) => Ok(Some([r, g, b, a])),
            Some(other) => bail!("`colour` is {other:?}, but must be [r, g, b] or [r, g, b, a]"),
        }
    }

    pub fn ink(&self, files: &mut Files) -> Result<Ink> {
        match (self.colour()?, &self.pattern) {
            (Some(colour), None) => Ok(colour.into()),
            (None, Some(path)) => {
                if !files.patterns.contains_key(path) {
                    files.patterns.insert(path.clone(), Image::open(files.folder.join(path))?);
                }
                Ok(files.patterns[path].clone().into())
            }
            (None, None) if self.brush.is_some() => Ok(Ink::Picture),
            _ => bail!("give one of `colour` and `pattern`"),
        }
    }
}
