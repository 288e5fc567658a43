//! What every row is given. The hardware is named on stderr, so that stdout stays valid JSON.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::Result;
use gouge::PixelTerrain;
use gouge_harness::Gpu;

use crate::level::Level;
use crate::timer::Sampler;

pub struct Bench {
    pub level: Level,
    /// As it was read, with the materials that `level` lacks.
    pub original: PixelTerrain,
    /// Whether rows that can do without a GPU must.
    cpu_only: bool,
    timer: OnceCell<Sampler>,
}

impl Bench {
    pub fn new(path: Option<&Path>, cpu_only: bool) -> Result<Bench> {
        let terrain = path.map(PixelTerrain::open).transpose()?.unwrap_or_else(gouge::samples::caves);
        let ([width, height], name) = (terrain.size(), path.unwrap_or("built-in caves".as_ref()));
        eprintln!("CPU: {}\nLevel: {}, {width}x{height}", cpu_name(), name.display());
        Ok(Bench { level: Level::from_terrain(&terrain)?, original: terrain, cpu_only, timer: OnceCell::new() })
    }

    /// The GPU, unless it is to be left out.
    pub fn gpu(&self) -> Result<Option<&Gpu>> {
        Ok(if self.cpu_only { None } else { Some(&self.timer()?.gpu) })
    }

    /// Opens the GPU on first use, so that the other rows run without one.
    pub fn timer(&self) -> Result<&Sampler> {
        if let Some(timer) = self.timer.get() {
            return Ok(timer);
        }
        let timer = Sampler::open()?;
        let info = timer.gpu.adapter.get_info();
        eprintln!("GPU: {} ({:?}, {} {})", info.name, info.backend, info.driver, info.driver_info);
        Ok(self.timer.get_or_init(|| timer))
    }
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}
