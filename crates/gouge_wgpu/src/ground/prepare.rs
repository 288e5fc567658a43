//! A frame's work before the pass: follow the packet, update the pages, and plan the drawing.

use gouge::GroundChanges;
use gouge::internal::ground_parts;

use super::capture::{Captures, WindowJob};
use super::draw::{self, Scene};
use super::level::Level;
use super::surface::{self, Surface, SurfaceUniform};
use super::update::Resources;
use super::{GroundRenderer, GroundView, MAX_VIEWS, check_matrix, check_point};
use crate::Error;
use crate::error::check_limit;

impl GroundRenderer {
    /// Records the upload of `changes`, the merging of this frame's captures and the deriving of the
    /// surface where either touched it, and chooses the triangles for a view.
    ///
    /// Pass it every packet from one cursor, in order. If the view is refused, the changes and the
    /// captures are still taken, and nothing is drawn. After any other error, start a new cursor.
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
        self.update(device, encoder);
        self.plan(device, encoder, views);
        checked
    }

    pub(super) fn follow(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        changes: GroundChanges,
    ) -> Result<(), Error> {
        let (mut parts, table) = (ground_parts(changes), self.level.store.table.clone());
        if parts.packet.span.is_whole() {
            // This frame's windows were laid out on the old level's texels.
            if !std::sync::Arc::ptr_eq(&parts.land, &self.level.land) {
                self.captures.forget();
            }
            self.stir.follow(&parts, &self.level.pages);
            self.level = Level::new(device, queue, parts, &self.options, self.captures.memory())?;
            self.drawer.suit(device, queue, &self.level);
        } else if parts.packet.span.follows(Some(self.level.span)) {
            self.stir.follow(&parts, &self.level.pages);
            self.level.follow(device, &mut parts);
        } else {
            return Err(Error::MissedChanges);
        }
        if self.level.store.table != table {
            self.surface = Surface::new(device, self.surface.layout.clone(), &self.level);
            self.sent[0].clear();
        }
        Ok(())
    }

    pub(super) fn update(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let (level, captures) = (&mut self.level, &mut self.captures);
        captures.drop_undrawn();
        let Captures { windows, target, results, .. } = &*captures;
        let stained = level.stains.as_mut().map_or(0, |stains| {
            stains.plan(&self.foci, level.stamp.fallen, &mut level.pages);
            stains.send(device, encoder, &self.staging, level.stamp.fallen)
        });
        level.pages.plan(&self.foci, windows.iter().map(WindowJob::texels), level.stamp.fallen, &mut self.updater.jobs);
        let resources = Resources { store: &level.store, fields: &level.fields, captures: target, results, windows };
        self.uploaded = stained + self.updater.run(device, encoder, &self.staging, level.header(), &resources);
        captures.send(device, encoder, level.stamp);
    }

    pub(super) fn plan(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, views: &[GroundView]) {
        let (level, foci, origin) = (&self.level, &self.foci, self.origin);
        let range = draw::MIN_RANGE * f64::from(self.options.detail);
        self.drawer.plan(device, &Scene { level, foci, anchor: surface::anchor(level, foci), origin, range }, views);
        let (uniform, [views, patches]) = (SurfaceUniform::new(level, foci, origin, range), self.drawer.contents());
        let contents = [bytemuck::bytes_of(&uniform), views, patches];
        if contents.iter().zip(&self.sent).any(|(content, sent)| content != sent) {
            let (staged, mut at) = (self.staging.stage(device, encoder, &contents), 0);
            let targets = [&self.surface.uniform, &self.drawer.uniforms, &self.drawer.instances];
            for ((content, sent), target) in contents.into_iter().zip(&mut self.sent).zip(targets) {
                if content != sent {
                    encoder.copy_buffer_to_buffer(&staged, at, target, 0, content.len() as u64);
                    content.clone_into(sent);
                }
                at += content.len() as u64;
            }
        }
    }
}
