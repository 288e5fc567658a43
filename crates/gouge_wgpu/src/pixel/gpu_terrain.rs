//! All that the GPU holds of one terrain, and a frame's steps to keep it up to date.

use gouge::internal::PixelParts;

use super::level::{Level, Needs};
use super::lookup::Lookup;
use super::plan::ViewUniform;
use super::scatter::{Scatter, Writes};
use super::shaders::{DRAW, UNIFORM_BYTES};
use super::shrink::TOP_LEVEL;
use super::store::Store;
use super::{Filter, PixelOptions, Shaders, View};
use crate::Error;
use crate::binding::{self, UNIFORM_STRIDE};
use crate::device::{create, out_of_step, require_same};
use crate::error::Refusal;
use crate::staging::Staging;

pub(super) struct GpuTerrain {
    pub device: wgpu::Device,
    /// `None` until a whole level comes, and again after a failure.
    pub level: Option<Level>,
    pub lookup: Lookup,
    /// The bytes that the last update sent.
    pub uploaded: u64,
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    scatter: Scatter,
    staging: Staging,
    writes: Writes,
    /// The group for drawing, and the planes' store that it holds.
    bound: Option<(wgpu::BindGroup, Store)>,
    plans: Plans,
    /// The uniforms as the GPU has them.
    sent: Vec<ViewUniform>,
}

/// What this frame wants, with an item in each list for each view.
#[derive(Default)]
struct Plans {
    uniforms: Vec<ViewUniform>,
    filters: Vec<Filter>,
    needs: Vec<Needs>,
}

impl Plans {
    /// Plans every view at its own detail, and then coarser and coarser until all their pages fit at once.
    fn fit(&mut self, views: &[View], level: &Level, options: &PixelOptions) {
        for coarser in 0..=TOP_LEVEL {
            self.uniforms.clear();
            self.filters.clear();
            self.needs.clear();
            for view in views {
                let (uniform, filter, needs) = view.plan(level, options, coarser);
                self.uniforms.push(uniform);
                self.filters.push(filter);
                self.needs.push(needs);
            }
            if level.pages.can_hold(self.needs.iter().map(Needs::count).sum()) {
                break;
            }
        }
    }
}

impl GpuTerrain {
    pub fn new(device: &wgpu::Device, shaders: &Shaders) -> Result<GpuTerrain, Refusal> {
        create(device, "gouge views", || GpuTerrain {
            device: device.clone(),
            level: None,
            lookup: Lookup::new(shaders.scatter.clone()),
            uploaded: 0,
            layout: shaders.layout.clone(),
            uniforms: binding::uniforms(device, "gouge views", UNIFORM_BYTES),
            scatter: shaders.scatter.clone(),
            staging: Staging::default(),
            writes: Writes::default(),
            bound: None,
            plans: Plans::default(),
            sent: Vec::new(),
        })
    }

    /// The level, or why there is none.
    pub fn level(&self) -> Result<&Level, Error> {
        self.level.as_ref().ok_or_else(|| out_of_step(&self.device))
    }

    pub fn update(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        parts: PixelParts,
        views: &[View],
        options: &PixelOptions,
    ) -> Result<(), Error> {
        self.uploaded = 0;
        let updated = self.upload(device, encoder, parts, views, options);
        // A packet out of order is ignored. Any other failure can leave the GPU's copy half written.
        if updated.as_ref().is_err_and(|error| !matches!(error, Error::MissedChanges)) {
            self.level = None;
            self.bound = None;
            self.writes = Writes::default();
            self.lookup.forget();
        }
        updated
    }

    fn upload(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        mut parts: PixelParts,
        views: &[View],
        options: &PixelOptions,
    ) -> Result<(), Error> {
        require_same(&self.device, device)?;
        if parts.packet.span.is_whole() {
            self.level = Some(Level::new(device, &parts, options.colour_budget)?);
        }
        let level = self.level.as_mut().filter(|level| parts.packet.span.follows(Some(level.span)));
        let level = level.ok_or_else(|| out_of_step(device))?;

        // Work out every write on the CPU. Only then is it known whether the planes need a larger store.
        self.plans.fit(views, level, options);
        level.dress(&mut parts);
        self.lookup.note(&parts, options);
        level.update(&mut parts, &self.plans.needs, &mut self.writes)?;
        level.planes.make_room(device, encoder)?;

        // Send what differs, so that a still frame records nothing.
        let (planes, pages) = (&level.planes.store, &level.pages.store);
        self.uploaded = self.scatter.flush(device, encoder, &self.staging, &mut self.writes, [planes, pages])?;
        if self.plans.uniforms != self.sent {
            self.staging.write(device, encoder, &self.uniforms, &[bytemuck::cast_slice(&self.plans.uniforms)])?;
            std::mem::swap(&mut self.plans.uniforms, &mut self.sent);
        }
        self.uploaded += self.lookup.follow(device, encoder, &self.staging, &mut self.writes, level);

        // The pages move only with a new level, and the planes move then too.
        if self.bound.as_ref().is_none_or(|(_, bound)| bound != planes) {
            let resources = [binding::uniform_slot(&self.uniforms), planes.binding(), pages.binding()];
            let group = create(device, DRAW.label, || binding::bind(device, &self.layout, resources))?;
            self.bound = Some((group, planes.clone()));
            self.lookup.unbind();
        }
        Ok(())
    }

    /// `pipelines` has one for each filter.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &[wgpu::RenderPipeline; 3], view: usize) {
        if let Some(((group, _), &filter)) = self.bound.as_ref().zip(self.plans.filters.get(view)) {
            pass.set_pipeline(&pipelines[filter as usize]);
            pass.set_bind_group(0, group, &[view as u32 * UNIFORM_STRIDE]);
            pass.draw(0..4, 0..1);
        }
    }
}
