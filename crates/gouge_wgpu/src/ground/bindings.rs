//! What a shader binds to read the ground. The WGSL declarations, the layouts and the bind groups all
//! come from these tables, in which a binding's number is its place.

use std::fmt::Display;

use wgpu::{BindingType, TextureFormat, TextureViewDimension as Dimension};

use super::draw::grain;
use crate::binding::{EXACT, FILTERED, READ, SAMPLER, UNIFORM};

/// A resource of the ground's own state.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Uniform,
    Table,
    Surfaces,
    Bare,
    Layer,
    Slopes,
    Sampler,
    Soils,
    SoilMap,
    Words,
}

/// What is bound, or `None` for something of the drawer's own; its type; and its declaration.
pub(super) type Row = (Option<Part>, BindingType, &'static str);

const GROUND: Row = (Some(Part::Uniform), UNIFORM, "var<uniform> gouge: GougeGround");
const SOILS: Row = (Some(Part::Soils), UNIFORM, "var<uniform> gouge_soils: GougeSoils");
const WORDS: Row = (Some(Part::Words), READ, "var<storage, read> gouge_words: array<u32>");

/// For our own passes, and for a user's shaders.
pub(super) const SURFACE: &[Row] = &[
    GROUND,
    (Some(Part::Table), READ, "var<storage, read> gouge_table: array<vec2u>"),
    (Some(Part::Surfaces), FILTERED, "var gouge_surfaces: texture_2d<f32>"),
    (Some(Part::Bare), EXACT, "var gouge_bare: texture_2d<f32>"),
    (Some(Part::Layer), EXACT, "var gouge_layer: texture_2d<f32>"),
    (Some(Part::Slopes), FILTERED, "var gouge_slopes: texture_2d<f32>"),
    (Some(Part::Sampler), SAMPLER, "var gouge_sampler: sampler"),
    SOILS,
    (Some(Part::SoilMap), FILTERED, "var gouge_soil_map: texture_2d<f32>"),
    WORDS,
];

/// What an engine's material binds after those, for the look.
pub(super) const PATTERNS: &[Row] = &[
    (None, grain::LAYERS, "var gouge_grain: texture_2d_array<f32>"),
    (None, grain::LAYERS, "var gouge_artworks: texture_2d_array<f32>"),
    (None, SAMPLER, "var gouge_grain_sampler: sampler"),
];

/// In place of both, for a material with no sampled texture to spare.
pub(super) const UNSAMPLED: &[Row] = &[
    GROUND,
    SOILS,
    WORDS,
    (
        Some(Part::Surfaces),
        loaded(TextureFormat::Rgba16Float, Dimension::D2),
        "var gouge_surfaces: texture_storage_2d<rgba16float, read>",
    ),
    (None, loaded(TextureFormat::Rg32Uint, Dimension::D2), "var gouge_table: texture_storage_2d<rg32uint, read>"),
    (
        None,
        loaded(TextureFormat::R32Uint, Dimension::D2Array),
        "var gouge_maps: texture_storage_2d_array<r32uint, read>",
    ),
];

const fn loaded(format: TextureFormat, view_dimension: Dimension) -> BindingType {
    BindingType::StorageTexture { access: wgpu::StorageTextureAccess::ReadOnly, format, view_dimension }
}

/// The WGSL that declares these rows in a group, numbered from `first`.
pub(super) fn declare(rows: &[Row], group: impl Display, first: u32) -> String {
    let line =
        |(number, (.., declaration)): (u32, &Row)| format!("@group({group}) @binding({number}) {declaration};\n");
    (first..).zip(rows).map(line).collect()
}

/// A resource that is bound.
#[expect(missing_docs, reason = "each variant is its type")]
pub enum Binding {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Binding {
    pub(super) fn borrow(&self) -> wgpu::BindingResource<'_> {
        match self {
            Binding::Buffer(buffer) => buffer.as_entire_binding(),
            Binding::Texture(view) => wgpu::BindingResource::TextureView(view),
            Binding::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}
