//! The bytes of a glTF model, read within limits.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gltf::buffer::{Data, Source, View};
use image::{ImageReader, Rgba, RgbaImage};

use super::document;
use crate::scene::{find, read_at_most};

/// In the model's own file, and in its buffers together.
const MAX_BYTES: u64 = 256 << 20;
/// The commas and braces in its JSON, each of which can take hundreds of bytes once parsed.
const MAX_SIGNS: usize = 2_000_000;
/// Accessors count each time that they are read, since many can share one buffer or have none.
const MAX_ELEMENTS: usize = 1 << 25;
/// In its textures together.
const MAX_PIXELS: u64 = 1 << 27;

pub struct Buffers<'a> {
    model: &'a Path,
    data: Vec<Data>,
    elements: Cell<usize>,
}

pub fn open<'a>(model: &'a Path, notes: &mut BTreeSet<String>) -> Result<(gltf::Document, Buffers<'a>)> {
    let (document, mut blob) = parse(&read_at_most(model, MAX_BYTES)?, notes)?;
    let mut bytes = 0;
    let read = |buffer: gltf::Buffer| {
        let data = match buffer.source() {
            Source::Uri(uri) => read_uri(uri, model)?,
            // Only a first buffer can lie in the file. Any other without a URI is never read.
            Source::Bin if buffer.index() > 0 => Data(Vec::new()),
            packed => Data::from_source_and_blob(packed, None, &mut blob)?,
        };
        bytes += data.len() as u64;
        ensure!(bytes <= MAX_BYTES, "too large: the limit is {MAX_BYTES} bytes of buffers");
        Ok(data)
    };
    let data = document.buffers().map(read).collect::<Result<_>>()?;
    Ok((document, Buffers { model, data, elements: Cell::new(0) }))
}

/// The document, and the buffer that a .glb file holds.
fn parse(bytes: &[u8], notes: &mut BTreeSet<String>) -> Result<(gltf::Document, Option<Vec<u8>>)> {
    let (json, blob) = match bytes {
        [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] => bail!("its length is less than its header"),
        [b'g', b'l', b'T', b'F', ..] => gltf::Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin))?,
        _ => (bytes.into(), None),
    };
    let signs = json.iter().filter(|byte| matches!(byte, b',' | b'{')).count();
    ensure!(signs <= MAX_SIGNS, "too large: {signs} JSON values, and the limit is {MAX_SIGNS}");
    Ok((document::parse(&json, notes)?, blob.map(Cow::into_owned)))
}

/// A data URI, or a file beside the model, which an error names.
fn read_uri(uri: &str, model: &Path) -> Result<Data> {
    if uri.starts_with("data:") {
        return Data::from_source(Source::Uri(uri), None).context("a data URI");
    }
    let name = uri.trim_start_matches("file://").trim_start_matches("file:");
    let name = urlencoding::decode(name).unwrap_or(name.into());
    let path = find(model.parent().unwrap_or(model), &name)?;
    read_at_most(&path, MAX_BYTES).map(Data).with_context(|| uri.to_owned())
}

impl Buffers<'_> {
    /// Counts the elements of an accessor that is about to be read.
    pub fn spend(&self, count: usize) -> Result<()> {
        self.elements.set(self.elements.get().saturating_add(count));
        ensure!(self.elements.get() <= MAX_ELEMENTS, "too large: the limit is {MAX_ELEMENTS} elements of accessors");
        Ok(())
    }

    pub fn bytes(&self, view: &View) -> Result<&[u8]> {
        let range = view.offset()..view.offset().saturating_add(view.length());
        let buffer = &self.data[view.buffer().index()];
        buffer.get(range).with_context(|| format!("view {} overruns its buffer", view.index()))
    }

    /// Textures only colour a model, and play no part in its prints, so one that cannot be read is white.
    pub fn textures<'a>(
        &self,
        images: impl Iterator<Item = gltf::Image<'a>>,
        notes: &mut BTreeSet<String>,
    ) -> Vec<RgbaImage> {
        let mut room = MAX_PIXELS;
        let texture = |image: gltf::Image| {
            self.decode(&image, &mut room).unwrap_or_else(|error| {
                notes.insert(format!("image {} is left out: {error:#}", image.index()));
                RgbaImage::from_pixel(1, 1, Rgba([255; 4]))
            })
        };
        images.map(texture).collect()
    }

    /// `room` is how many more pixels may be decoded.
    fn decode(&self, image: &gltf::Image, room: &mut u64) -> Result<RgbaImage> {
        let bytes: Cow<[u8]> = match image.source() {
            gltf::image::Source::View { view, .. } => self.bytes(&view)?.into(),
            gltf::image::Source::Uri { uri, .. } => read_uri(uri, self.model)?.0.into(),
        };
        let reader = || ImageReader::new(Cursor::new(&*bytes)).with_guessed_format();
        let (width, height) = reader()?.into_dimensions()?;
        let left = room.checked_sub(u64::from(width) * u64::from(height));
        *room = left.with_context(|| format!("the limit is {MAX_PIXELS} pixels of textures"))?;
        Ok(reader()?.decode()?.into_rgba8())
    }
}
