//! Metal Shading Language with the options of wgpu-hal's Metal backend.

use anyhow::{Context, Result, bail};
use naga::back::msl::{self, VertexFormat};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::ModuleInfo;
use naga::{Binding, EntryPoint, Module, ScalarKind, ShaderStage, TypeInner};

use crate::shader::Shader;

/// That of macOS 11, the first for Apple's own processors.
const VERSION: (u8, u8) = (2, 3);
/// Bevy binds arrays of textures only where Metal has this version's argument buffers.
const VERSION_FOR_BINDING_ARRAYS: (u8, u8) = (3, 0);
/// The bytes of the largest vertex attribute.
const ATTRIBUTE_BYTES: u32 = 16;

/// `module` has had its overrides replaced.
pub fn write(shader: &Shader, module: &Module, info: &ModuleInfo, entry: &EntryPoint) -> Result<String> {
    let policy = if shader.checks_bounds { BoundsCheckPolicy::Restrict } else { BoundsCheckPolicy::Unchecked };
    let binds_arrays = module.types.iter().any(|(_, ty)| matches!(ty.inner, TypeInner::BindingArray { .. }));
    let options = msl::Options {
        lang_version: if binds_arrays { VERSION_FOR_BINDING_ARRAYS } else { VERSION },
        fake_missing_bindings: false,
        per_entry_point_map: [(entry.name.clone(), resources(module))].into(),
        bounds_check_policies: BoundsCheckPolicies {
            index: policy,
            buffer: policy,
            image_load: policy,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        zero_initialize_workgroup_memory: shader.zeroes_workgroups,
        force_loop_bounding: shader.counts_loops,
        ..Default::default()
    };
    let pipeline = msl::PipelineOptions {
        entry_point: Some((entry.stage, entry.name.clone())),
        allow_and_force_point_size: false,
        vertex_pulling_transform: true,
        vertex_buffer_mappings: Vec::from_iter(vertex_buffer(&shader.module, entry)?),
    };
    let (source, mut written) = msl::write_string(module, info, &options, &pipeline)?;
    written.entry_point_names.pop().context("no entry point was written")??;
    Ok(source)
}

/// A slot for each binding, after those of the vertices, the sizes and the immediates.
fn resources(module: &Module) -> msl::EntryPointResources {
    let bindings = module.global_variables.iter().filter_map(|(_, global)| global.binding);
    let target = |slot| msl::BindTarget {
        buffer: Some(slot),
        texture: Some(slot),
        sampler: Some(msl::BindSamplerTarget::Resource(slot)),
        external_texture: None,
        mutable: true,
    };
    let resources = bindings.zip((3..).map(target)).collect();
    msl::EntryPointResources { resources, sizes_buffer: Some(1), immediates_buffer: Some(2) }
}

/// One buffer with all of a vertex shader's attributes, which wgpu has the shader fetch for itself.
fn vertex_buffer(module: &Module, entry: &EntryPoint) -> Result<Option<msl::VertexBufferMapping>> {
    let mut inputs = Vec::new();
    for argument in entry.function.arguments.iter().filter(|_| entry.stage == ShaderStage::Vertex) {
        match &module.types[argument.ty].inner {
            TypeInner::Struct { members, .. } => inputs.extend(members.iter().map(|m| (&m.binding, m.ty))),
            _ => inputs.push((&argument.binding, argument.ty)),
        }
    }
    let (mut attributes, mut stride) = (Vec::new(), 0);
    for (binding, ty) in inputs {
        let Some(Binding::Location { location, .. }) = *binding else { continue };
        let format = match module.types[ty].inner.scalar_kind() {
            Some(ScalarKind::Float) => VertexFormat::Float32x4,
            Some(ScalarKind::Sint) => VertexFormat::Sint32x4,
            Some(ScalarKind::Uint) => VertexFormat::Uint32x4,
            other => bail!("attribute {location} is of kind {other:?}"),
        };
        attributes.push(msl::AttributeMapping { shader_location: location, offset: stride, format });
        stride += ATTRIBUTE_BYTES;
    }
    Ok((stride > 0).then(|| msl::VertexBufferMapping { id: 0, stride, step_mode: Default::default(), attributes }))
}
