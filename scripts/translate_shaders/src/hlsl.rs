//! HLSL with the options of wgpu-hal's DirectX 12 backend, when its compiler is FXC.

use anyhow::{Context, Result};
use naga::back::hlsl::{self, BindTarget, FragmentEntryPoint};
use naga::valid::ModuleInfo;
use naga::{ArraySize, EntryPoint, Module, ShaderStage, TypeInner};

use crate::shader::Shader;

/// The length of an array of bindings that leaves it to the layout.
const UNSIZED_BINDINGS: u32 = 64;

/// What an entry point can be linked with, and a suffix for each. A vertex shader loses the outputs
/// that its fragment shader does not read.
pub fn partners<'a>(shader: &'a Shader, entry: &EntryPoint) -> Vec<(String, Option<&'a str>)> {
    let follows = |other: &&EntryPoint| entry.stage == ShaderStage::Vertex && other.stage == ShaderStage::Fragment;
    let fragments = shader.module.entry_points.iter().filter(follows);
    let linked = fragments.map(|other| (format!("+{}", other.name), Some(&other.name[..])));
    [(String::new(), None)].into_iter().chain(linked).collect()
}

/// The source, and the entry point's name in it. `module` has had its overrides replaced.
pub fn write(
    shader: &Shader,
    module: &Module,
    info: &ModuleInfo,
    entry: &EntryPoint,
    fragment: Option<&str>,
) -> Result<(String, String)> {
    let fragment = fragment.and_then(|name| FragmentEntryPoint::new(&shader.module, name));
    let pipeline = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
    let mut source = String::new();
    let mut written =
        hlsl::Writer::new(&mut source, &options(shader, module), &pipeline).write(module, info, fragment.as_ref())?;
    Ok((source, written.entry_point_names.pop().context("no entry point was written")??))
}

fn options(shader: &Shader, module: &Module) -> hlsl::Options {
    let mut options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: shader.zeroes_workgroups,
        restrict_indexing: shader.checks_bounds,
        force_loop_bounding: shader.counts_loops,
        ..Default::default()
    };
    // wgpu counts each kind of register apart. One count for all differs only in the numbers.
    let mut next = 0;
    let mut registers = |count: Option<u32>| {
        let register = next;
        next += count.unwrap_or(1);
        BindTarget { register, binding_array_size: count, ..Default::default() }
    };
    options.special_constants_binding = Some(registers(None));
    options.immediates_target = Some(registers(None));
    for (_, global) in module.global_variables.iter() {
        let Some(binding) = global.binding else { continue };
        let count = match module.types[global.ty].inner {
            TypeInner::BindingArray { size: ArraySize::Constant(size), .. } => Some(size.get()),
            TypeInner::BindingArray { .. } => Some(UNSIZED_BINDINGS),
            _ => None,
        };
        options.binding_map.insert(binding, registers(count));
        let samplers = hlsl::SamplerIndexBufferKey { group: binding.group };
        options.sampler_buffer_binding_map.entry(samplers).or_insert_with(|| registers(None));
    }
    options
}
