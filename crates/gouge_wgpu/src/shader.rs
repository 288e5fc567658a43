//! The renderers' shaders, in a form that `scripts/check-shaders` can list.

/// A module's WGSL, and how it is compiled. Each is in [`shaders`](crate::internal::shaders).
#[derive(Clone, Copy)]
pub struct Shader {
    /// Its own, among the renderers'.
    pub label: &'static str,
    /// The source, end to end.
    pub pieces: &'static [&'static str],
    /// Whether wgpu puts a counter in each loop.
    pub counts_loops: bool,
    /// Each override that is not a `bool`, and how many values it takes, counting from 0.
    pub choices: &'static [(&'static str, usize)],
}

impl Shader {
    pub(crate) const fn new(label: &'static str, pieces: &'static [&'static str]) -> Shader {
        Shader { label, pieces, counts_loops: true, choices: &[] }
    }

    /// Without the counters, which keep drivers from unrolling loops. Array bounds are still checked.
    /// Every loop must end by itself.
    pub(crate) const fn finite(label: &'static str, pieces: &'static [&'static str]) -> Shader {
        Shader { counts_loops: false, ..Shader::new(label, pieces) }
    }

    #[expect(unsafe_code)]
    pub(crate) fn compile(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        debug_assert!(crate::internal::shaders().any(|listed| listed.label == self.label), "list {}", self.label);
        let source = wgpu::ShaderSource::Wgsl(self.pieces.concat().into());
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(self.label), source };
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: self.counts_loops,
            ..wgpu::ShaderRuntimeChecks::checked()
        };
        // SAFETY: in a finite shader, each loop counts to a limit, halves a range, or steps towards a given pixel.
        unsafe { device.create_shader_module_trusted(descriptor, checks) }
    }
}
