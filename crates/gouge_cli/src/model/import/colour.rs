//! A primitive's own colours: its material's factor, its vertices' colours, and where its texture lies.

use anyhow::Result;
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::Semantic;
use gltf::accessor::Dimensions;

use super::buffers::Buffers;
use crate::model::mesh::Vertex;

/// Colours the vertices, and returns the file's index for the image that multiplies them.
pub fn paint(vertices: &mut [Vertex], primitive: &gltf::Primitive, buffers: &Buffers) -> Result<Option<usize>> {
    let (material, colours) = (primitive.material(), primitive.get(&Semantic::Colors(0)));
    let base = material.pbr_metallic_roughness();
    // Only what has no colour of its own takes an actor's tint.
    let tinted = f32::from(material.index().is_none() && colours.is_none());
    let factor = Vec4::from(base.base_color_factor()).truncate();
    let colours: Vec<Vec3> = match colours {
        Some(rgb) if rgb.dimensions() == Dimensions::Vec3 => {
            buffers.read(&rgb)?.into_iter().map(Vec3::from_array).collect()
        }
        Some(rgba) => buffers.read(&rgba)?.into_iter().map(|[r, g, b, _]| Vec3::new(r, g, b)).collect(),
        None => Vec::new(),
    };
    for (vertex, own) in vertices.iter_mut().zip(colours.into_iter().chain(std::iter::repeat(Vec3::ONE))) {
        vertex.colour = (factor * own).extend(tinted).into();
    }

    let Some(texture) = base.base_color_texture() else { return Ok(None) };
    let moved = texture.texture_transform();
    let set = moved.as_ref().and_then(|moved| moved.tex_coord()).unwrap_or(texture.tex_coord());
    // The extension's angle is counter-clockwise in a picture whose v runs down.
    let transform = moved.map_or(Affine2::IDENTITY, |moved| {
        Affine2::from_scale_angle_translation(moved.scale().into(), -moved.rotation(), moved.offset().into())
    });
    if let Some(uvs) = primitive.get(&Semantic::TexCoords(set)) {
        for (vertex, uv) in vertices.iter_mut().zip(buffers.read(&uvs)?) {
            vertex.uv = transform.transform_point2(Vec2::from_array(uv));
        }
    }
    Ok(Some(texture.texture().source().index()))
}
