//! The renderers' shaders, in a form that `scripts/check-shaders` can list.

/// A number that Rust and WGSL must agree on: its name in WGSL, and its value.
#[derive(Clone, Copy)]
pub enum Constant {
    /// An integer that takes the type of whatever it meets. Bevy cannot import one, so what a host is
    /// given has none.
    Int(&'static str, i64),
    /// A `u32`.
    U32(&'static str, u32),
    /// An `f32`.
    F32(&'static str, f32),
}

/// Whole WGSL: `const NAME = value;` for each of `constants`, and then `pieces`, end to end.
pub(crate) fn wgsl(constants: &[&[Constant]], pieces: &[&str]) -> String {
    let declaration = |constant: &Constant| match constant {
        Constant::Int(name, value) => format!("const {name} = {value};\n"),
        Constant::U32(name, value) => format!("const {name} = {value}u;\n"),
        // `Debug` gives the fewest digits that read back as the same bits.
        Constant::F32(name, value) => format!("const {name} = {value:?}f;\n"),
    };
    constants.iter().copied().flatten().map(declaration).chain([pieces.concat()]).collect()
}

/// A module's WGSL, and how it is compiled. List each in `internal::shaders`: `scripts/check-shaders`
/// fails on a `.wgsl` file that is part of no listed shader, and is not a whole one.
#[derive(Clone, Copy)]
pub struct Shader {
    /// Its own, among the renderers'.
    pub label: &'static str,
    /// The lists of constants that its pieces use.
    pub constants: &'static [&'static [Constant]],
    /// Declares the bindings that its files do not.
    pub bindings: fn() -> String,
    /// Its files, in order.
    pub pieces: &'static [&'static str],
    /// Whether wgpu puts a counter in each loop.
    pub counts_loops: bool,
    /// Each override that is not a `bool`, and how many values it takes, counting from 0.
    pub choices: &'static [(&'static str, usize)],
}

impl Shader {
    pub(crate) const fn new(label: &'static str, pieces: &'static [&'static str]) -> Shader {
        Shader { label, constants: &[], bindings: String::new, pieces, counts_loops: true, choices: &[] }
    }

    /// Without the counters, which keep drivers from unrolling loops. Array bounds are still checked.
    /// Every loop must end by itself.
    pub(crate) const fn finite(label: &'static str, pieces: &'static [&'static str]) -> Shader {
        Shader { counts_loops: false, ..Shader::new(label, pieces) }
    }

    pub(crate) const fn with(self, constants: &'static [&'static [Constant]]) -> Shader {
        Shader { constants, ..self }
    }

    pub(crate) const fn declaring(self, bindings: fn() -> String) -> Shader {
        Shader { bindings, ..self }
    }

    /// The whole module.
    pub fn source(&self) -> String {
        (self.bindings)() + &wgsl(self.constants, self.pieces)
    }

    #[expect(unsafe_code)]
    pub(crate) fn compile(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source().into());
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(self.label), source };
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: self.counts_loops,
            ..wgpu::ShaderRuntimeChecks::checked()
        };
        // SAFETY: in a finite shader, each loop counts to a limit, halves a range, or steps towards a given pixel.
        unsafe { device.create_shader_module_trusted(descriptor, checks) }
    }
}
