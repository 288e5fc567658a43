//! A frame's work before the pass: follow the packet, update the pages, and plan the drawing.

use gouge::GroundChanges;
use gouge::internal::{GroundParts, ground_parts};

use super::capture::{Captures, WindowJob};
use super::draw::{self, Scene};
use super::level::Level;
use super::surface::{self, Surface, SurfaceUniform};
use super::update::Resources;
use super::{GroundRenderer, GroundView, MAX_VIEWS, check_matrix, check_point};
use crate::Error;
use crate::device::{create, out_of_step, require_same};
use crate::error::check_limit;

impl GroundRenderer {
    /// Records the upload of `changes`, the merging of this frame's captures and the deriving of the
    /// surface where either touched it, and chooses the triangles for a view.
    ///
    /// Pass it every packet from one cursor, in order. If the view, the target or the shadow map is
    /// refused, the changes and the captures are still taken, and nothing is drawn. After any other
    /// error, start a new cursor, and after [`Error::DeviceLost`] a new renderer too.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        changes: GroundChanges,
        view: &GroundView,
    ) -> Result<(), Error> {
        self.prepare_views(device, queue, encoder, changes, std::slice::from_ref(view))
    }

    /// [`prepare`](Self::prepare) for up to 8 views: cameras, and lights that cast shadows. Give none
    /// if only your own shaders draw the ground.
    pub fn prepare_views(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        changes: GroundChanges,
        views: &[GroundView],
    ) -> Result<(), Error> {
        self.follow(device, queue, changes).inspect_err(|_| self.captures.forget())?;
        let check =
            |view: &GroundView| check_matrix(&view.matrix).and(view.eye.map_or(Ok(()), |eye| check_point("eye", eye)));
        let checked = check_limit("views", views.len() as u64, MAX_VIEWS as u64)
            .and_then(|()| Ok(views.iter().try_for_each(check)?));
        let views = if checked.is_ok() { views } else { &[] };
        self.foci.set(&self.level.land, views.iter().filter_map(|view| view.eye).chain(self.points.iter().copied()));
        self.update(device, encoder)?;
        // The pipeline depends on whether the update found any stain in range.
        let equipped = if views.is_empty() { Ok(()) } else { self.drawer.equip(device, &self.level) };
        self.plan(device, encoder, if equipped.is_ok() { views } else { &[] })?;
        checked.and(equipped.map_err(Error::from))
    }

    pub(super) fn follow(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        changes: GroundChanges,
    ) -> Result<(), Error> {
        self.attempt(device, |renderer| renderer.take(device, queue, ground_parts(changes)))
    }

    pub(super) fn update(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.attempt(device, |renderer| renderer.update_pages(device, encoder))
    }

    pub(super) fn plan(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        views: &[GroundView],
    ) -> Result<(), Error> {
        self.attempt(device, |renderer| renderer.plan_views(device, encoder, views))
    }

    /// Runs a step of the frame. A packet out of order is ignored, but any other failure can leave the
    /// GPU's copy half written, so nothing more is drawn from it.
    fn attempt(
        &mut self,
        device: &wgpu::Device,
        step: impl FnOnce(&mut GroundRenderer) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let result = require_same(&self.device, device).map_err(Error::from).and_then(|()| step(self));
        if result.as_ref().is_err_and(|error| !matches!(error, Error::MissedChanges)) {
            (self.broken, self.uploaded) = (true, 0);
            (self.updater.jobs, self.sent) = Default::default();
            self.captures.forget();
            self.drawer.forget_views();
        }
        result
    }

    fn take(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, mut parts: GroundParts) -> Result<(), Error> {
        let table = self.level.store.table.clone();
        if parts.layers.prints.span.is_whole() {
            // This frame's windows were laid out on the old level's texels.
            if !std::sync::Arc::ptr_eq(&parts.land, &self.level.land) {
                self.captures.forget();
            }
            self.stir.follow(&parts, &self.level.pages);
            self.level = Level::new(device, queue, parts, &self.options, self.captures.memory())?;
            self.drawer.suit(device, queue, &self.level)?;
            self.broken = false;
        } else if !self.broken && parts.layers.prints.span.follows(Some(self.level.span)) {
            self.stir.follow(&parts, &self.level.pages);
            self.level.follow(device, &mut parts)?;
        } else {
            return Err(out_of_step(device));
        }
        if self.level.store.table != table {
            let surface = || Surface::new(device, self.surface.layout.clone(), &self.level);
            self.surface = create(device, "the ground's bindings", surface)?;
            self.sent[0].clear();
        }
        Ok(())
    }

    fn update_pages(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        let (level, captures) = (&mut self.level, &mut self.captures);
        if self.broken {
            captures.forget();
            return Err(out_of_step(device));
        }
        captures.drop_undrawn();
        let Captures { windows, target, results, .. } = &*captures;
        let stained = level.stains.as_mut().map_or(Ok(0), |stains| {
            stains.plan(&self.foci, level.stamp.fallen, &mut level.pages);
            stains.send(device, encoder, &self.staging, level.stamp.fallen)
        })?;
        level.pages.plan(&self.foci, windows.iter().map(WindowJob::texels), level.stamp.fallen, &mut self.updater.jobs);
        let resources = Resources { store: &level.store, fields: &level.fields, captures: target, results, windows };
        self.uploaded = stained + self.updater.run(device, encoder, &self.staging, level.header(), &resources)?;
        Ok(captures.send(device, encoder, level.stamp)?)
    }

    fn plan_views(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        views: &[GroundView],
    ) -> Result<(), Error> {
        let (level, foci, origin) = (&self.level, &self.foci, self.origin);
        let range = draw::MIN_RANGE * f64::from(self.options.detail);
        self.drawer.plan(device, &Scene { level, foci, anchor: surface::anchor(level, foci), origin, range }, views)?;
        let uniform = SurfaceUniform::new(level, foci, origin, range, self.drawer.light.towards_sun);
        let [views, patches] = self.drawer.contents();
        let contents = [bytemuck::bytes_of(&uniform), views, patches];
        if contents.iter().zip(&self.sent).any(|(content, sent)| content != sent) {
            let (staged, mut at) = (self.staging.stage(device, encoder, &contents)?, 0);
            let targets = [&self.surface.uniform, &self.drawer.uniforms, &self.drawer.instances];
            for ((content, sent), target) in contents.into_iter().zip(&mut self.sent).zip(targets) {
                if content != sent {
                    encoder.copy_buffer_to_buffer(&staged, at, target, 0, content.len() as u64);
                    content.clone_into(sent);
                }
                at += content.len() as u64;
            }
        }
        Ok(())
    }
}
