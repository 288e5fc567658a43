//! A frame's work before the pass: follow the packet, update the pages, and plan the drawing.

use gouge::GroundChanges;

use super::GroundRenderer;
use crate::Error;
use crate::error::check_limit;
use crate::ground::checks::{MAX_VIEWS, check_matrix, check_point};
use crate::ground::options::GroundView;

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
        let prepared = self.prepare_frame(device, queue, encoder, changes, views);
        if self.state.is_broken() {
            self.drawer.forget_views();
        }
        prepared
    }

    fn prepare_frame(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        changes: GroundChanges,
        views: &[GroundView],
    ) -> Result<(), Error> {
        let GroundRenderer { state, drawer, points } = self;
        let is_new_level = state.follow(device, queue, changes).inspect_err(|_| state.captures.forget())?;
        if is_new_level {
            drawer.forget_level();
        }

        // A refused view must not lose the packet, so the frame goes on without views and fails at its end.
        let checked = check_views(views);
        let views = if checked.is_ok() { views } else { &[] };
        state.update(device, encoder, views.iter().filter_map(|view| view.eye).chain(points.iter().copied()))?;

        // The pipeline depends on whether the update found any stain in range.
        let has_lamps = state.light.lamps[0].is_some();
        let equipped = if views.is_empty() { Ok(()) } else { drawer.equip(device, queue, &state.level, has_lamps) };
        state.has_clear_water = drawer.has_water_pass();
        let views = if equipped.is_ok() { views } else { &[] };
        state.attempt(device, |state| Ok(drawer.plan(device, state, views)?))?;
        state.send_uniforms(device, encoder, Some(drawer.contents()))?;
        checked.and(equipped.map_err(Error::from))
    }
}

fn check_views(views: &[GroundView]) -> Result<(), Error> {
    check_limit("views", views.len() as u64, MAX_VIEWS as u64)?;
    for view in views {
        check_matrix(&view.matrix)?;
        view.eye.map_or(Ok(()), |eye| check_point("eye", eye))?;
    }
    Ok(())
}
