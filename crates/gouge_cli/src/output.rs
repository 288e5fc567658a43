//! The files that a run or a tour writes.

mod album;
mod animation;
mod swap;

use std::path::Path;

pub use album::Album;
use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

/// Files held in memory until the work has succeeded, so that a failure leaves none behind.
#[derive(Default)]
pub struct Output(Vec<(String, Vec<u8>)>);

impl Output {
    pub fn file(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.push((name.to_owned(), bytes));
    }

    pub fn json(&mut self, name: &str, value: &serde_json::Value) {
        self.file(name, format!("{value}\n").into_bytes());
    }

    pub fn png(&mut self, name: &str, [width, height]: [u32; 2], kind: ExtendedColorType, data: &[u8]) -> Result<()> {
        let mut bytes = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive);
        encoder.write_image(data, width, height, kind).with_context(|| name.to_owned())?;
        self.file(name, bytes);
        Ok(())
    }

    pub fn picture(&mut self, name: &str, size: [u32; 2], rgba: &[u8]) -> Result<()> {
        self.png(name, size, ExtendedColorType::Rgba8, rgba)
    }

    /// A looping GIF of RGBA frames, whose alpha is ignored. It plays at up to 50 frames a second.
    pub fn animation(&mut self, name: &str, size: [u32; 2], frames: &[Vec<u8>], fps: f32) -> Result<()> {
        self.file(name, animation::encode(size, frames, fps).with_context(|| name.to_owned())?);
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// On failure, the folder is as it was.
    pub fn write(&self, folder: &Path) -> Result<()> {
        swap::write(folder, &self.0)
    }
}
