//! One WGSL module, and how wgpu is asked to compile it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use naga::back::PipelineConstants;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

pub struct Shader {
    pub name: String,
    pub module: naga::Module,
    pub info: ModuleInfo,
    pub checks_bounds: bool,
    pub counts_loops: bool,
    pub zeroes_workgroups: bool,
    /// Those three, and how many values each override takes, counting from 0.
    settings: BTreeMap<String, u32>,
}

impl Shader {
    /// A line `//! NAME NUMBER` gives a setting. Those that are not given are wgpu's defaults.
    pub fn parse(name: String, text: &str) -> Result<Shader> {
        let module = naga::front::wgsl::parse_str(text).map_err(|error| anyhow!(error.emit_to_string(text)))?;
        let validated = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        let info = validated.map_err(|error| anyhow!(error.emit_to_string(text)))?;
        ensure!(!module.entry_points.is_empty(), "it has no entry point");

        let mut settings = BTreeMap::new();
        for (key, number) in text.lines().filter_map(|line| line.strip_prefix("//! ")?.split_once(' ')) {
            settings.insert(key.to_owned(), number.parse()?);
        }
        let [checks_bounds, counts_loops, zeroes_workgroups] =
            ["checks_bounds", "counts_loops", "zeroes_workgroups"].map(|key| settings.get(key) != Some(&0));
        Ok(Shader { name, module, info, checks_bounds, counts_loops, zeroes_workgroups, settings })
    }

    /// Every combination of the overrides' values, each with a suffix for its files' names.
    pub fn variants(&self) -> Result<Vec<(String, PipelineConstants)>> {
        let mut variants = vec![(String::new(), PipelineConstants::default())];
        for (_, constant) in self.module.overrides.iter() {
            let Some(name) = &constant.name else { continue };
            let count = match self.module.types[constant.ty].inner.scalar_kind() {
                Some(naga::ScalarKind::Bool) => 2,
                _ => *self.settings.get(name).with_context(|| format!("the values of `{name}` are not listed"))?,
            };
            let with_each_value = |(suffix, constants): (String, PipelineConstants)| {
                (0..count).map(move |value| {
                    let mut constants = constants.clone();
                    constants.insert(name.clone(), value.into());
                    (format!("{suffix}.{name}={value}"), constants)
                })
            };
            variants = variants.into_iter().flat_map(with_each_value).collect();
        }
        Ok(variants)
    }
}
