//! The pictures of a tour, each written and named as soon as it is made.

use std::path::Path;

use anyhow::Result;

use super::Output;

/// The folder that they go in.
pub struct Album<'a>(pub &'a Path);

impl Album<'_> {
    pub fn picture(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> Result<()> {
        self.write(name, |output| output.picture(name, size, rgba))
    }

    pub fn animation(&self, name: &str, size: [u32; 2], frames: &[Vec<u8>], fps: f32) -> Result<()> {
        self.write(name, |output| output.animation(name, size, frames, fps))
    }

    fn write(&self, name: &str, encode: impl FnOnce(&mut Output) -> Result<()>) -> Result<()> {
        let mut output = Output::default();
        encode(&mut output)?;
        output.write(self.0)?;
        eprintln!("gouge: wrote {}", self.0.join(name).display());
        Ok(())
    }
}
