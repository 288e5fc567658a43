//! Between Godot's textures and files, and Gouge's pictures.

use godot::classes::image::Format;
use godot::classes::object::ConnectFlags;
use godot::classes::{FileAccess, Image, Texture2D};
use godot::global::{Error as Code, error_string};
use godot::prelude::*;
use gouge::{Heightmap, PixelTerrain, Rect};

use crate::failure::{Failure, Result};

/// The size and bytes of a texture. One that is still being generated, as noise is, has none yet.
fn pixels(texture: &Gd<Texture2D>, format: Format) -> Result<Option<([u32; 2], PackedByteArray)>> {
    let Some(shared) = texture.get_image() else { return Ok(None) };
    let mut image = Image::new_gd();
    image.copy_from(&shared);
    if image.is_compressed() && image.decompress() != Code::OK {
        return Err(Failure::invalid("this build of Godot cannot unpack it. Import it with the Lossless mode"));
    }
    image.clear_mipmaps();
    image.convert(format);
    Ok(Some(([image.get_width() as u32, image.get_height() as u32], image.get_data())))
}

pub fn picture(name: &str, texture: &Option<Gd<Texture2D>>) -> Result<Option<gouge::Image>> {
    let Some(texture) = texture else { return Ok(None) };
    let read = pixels(texture, Format::RGBA8).map_err(|failure| failure.of(name))?;
    read.map(|(size, bytes)| gouge::Image::from_rgba(size, bytes.to_vec()))
        .transpose()
        .map_err(|error| Failure::from(error).of(name))
}

/// The red channel.
pub fn heightmap(name: &str, texture: &Option<Gd<Texture2D>>) -> Result<Option<Heightmap>> {
    let Some(texture) = texture else { return Ok(None) };
    let read = pixels(texture, Format::RF).map_err(|failure| failure.of(name))?;
    read.map(|(size, bytes)| Heightmap::from_samples(size, bytes.to_float32_array().to_vec()))
        .transpose()
        .map_err(|error| Failure::from(error).of(name))
}

/// Through Godot, which finds `res://` in an exported game's pack.
pub fn file(path: &GString) -> Result<PackedByteArray> {
    let bytes = FileAccess::get_file_as_bytes(path);
    match FileAccess::get_open_error() {
        Code::OK => Ok(bytes),
        code => Err(Failure::new(code, error_string(code.ord().into()).to_string()).of(path)),
    }
}

pub fn rgba(terrain: &PixelTerrain, rect: Rect) -> PackedByteArray {
    let mut bytes = PackedByteArray::new();
    bytes.resize(4 * rect.size()[0] as usize * rect.size()[1] as usize);
    terrain.read_rgba(rect, bytes.as_mut_slice()).expect("the buffer is of the rectangle's size");
    bytes
}

pub fn image([width, height]: [u32; 2], format: Format, bytes: &PackedByteArray) -> Gd<Image> {
    Image::create_from_data(width as i32, height as i32, false, format, bytes).expect("the bytes fill the size")
}

/// Tells a node when a texture or a shape of its own changes, in place of the one that it had.
pub fn watch<T: Inherits<Resource>>(slot: &mut Option<Gd<T>>, new: Option<Gd<T>>, tell: &Callable) {
    if let Some(old) = slot.take() {
        old.upcast::<Resource>().disconnect("changed", tell);
    }
    if let Some(new) = &new {
        // Counted, since two properties may hold one resource.
        new.clone().upcast::<Resource>().connect_flags("changed", tell, ConnectFlags::REFERENCE_COUNTED);
    }
    *slot = new;
}
