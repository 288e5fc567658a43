//! The host's side of a capture: open a window, draw in it, and take the prints when they come back.

use gouge::Captured;

use super::GroundRenderer;
use crate::Error;
use crate::ground::capture::{Capture, CaptureWindow};

impl GroundRenderer {
    /// Opens a window for this frame. Draw into it in the pass from
    /// [`begin_captures`](Self::begin_captures), and the next `prepare` merges its prints. The part
    /// of it outside the level is clipped.
    ///
    /// It fails if the frame's windows outgrow [`capture_side`](crate::GroundOptions::capture_side), or if too many
    /// frames of captures are waiting for [`take_captures`](Self::take_captures).
    pub fn capture(&mut self, capture: &Capture) -> Result<CaptureWindow, Error> {
        self.state.capture(capture)
    }

    /// Begins the depth-only pass that this frame's windows are drawn in.
    pub fn begin_captures<'a>(&mut self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        self.state.captures.begin(&self.state.device, encoder)
    }

    /// The captured prints that have come back from the GPU, for [`gouge::SoftGround::merge`]. Call it
    /// every frame; it never waits. They arrive as the device is polled, which each submission does.
    /// Those still on their way when the device is lost never arrive.
    #[must_use = "the prints are lost unless they are merged into the ground"]
    pub fn take_captures(&mut self) -> Vec<Captured> {
        self.state.take_captures()
    }

    /// How many captures have been merged on the GPU and not yet taken.
    ///
    /// A save made now lacks their prints, and stalls nothing. For one that has them all, submit the
    /// frame and wait for them first:
    ///
    /// ```no_run
    /// # use gouge_wgpu::{GroundRenderer, wgpu};
    /// # fn save(device: &wgpu::Device, renderer: &mut GroundRenderer, ground: &mut gouge::SoftGround)
    /// #     -> Result<(), wgpu::PollError> {
    /// while renderer.pending_captures() > 0 {
    ///     device.poll(wgpu::PollType::wait_indefinitely())?;
    ///     ground.merge(renderer.take_captures());
    /// }
    /// let complete = ground.snapshot();
    /// # Ok(()) }
    /// ```
    pub fn pending_captures(&self) -> usize {
        self.state.captures.pending()
    }
}
