//! Asks of a device what it may refuse, so that the host gets an error rather than wgpu's panic.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use wgpu::ErrorFilter;

use crate::Error;
use crate::error::Refusal;

/// The largest alignment that a device may ask of a uniform's offset.
pub(crate) const UNIFORM_STRIDE: u32 = 256;

/// A browser reports errors later, to its console, and none of them is a panic.
const REPORTS_AT_ONCE: bool = !cfg!(target_family = "wasm");

/// Checks that a device has at least so much of each of [`wgpu::Limits`], and names the first that it lacks.
macro_rules! require_limits {
    ($device:expr, $($limit:ident: $needed:expr),+ $(,)?) => {{
        let limits = $device.limits();
        $crate::device::first_lacking(&[$((stringify!($limit), $needed as u64, u64::from(limits.$limit))),+])
    }};
}
pub(crate) use require_limits;

/// Each is a limit's name, how much is needed, and how much there is.
pub(crate) fn first_lacking(limits: &[(&'static str, u64, u64)]) -> Result<(), Refusal> {
    let lacking = limits.iter().find(|(_, found, limit)| found > limit);
    lacking.map_or(Ok(()), |&(what, found, limit)| Err(Refusal::TooLarge { what, found, limit }))
}

/// A device with no storage buffers, as on WebGL2, has no compute either.
pub(crate) fn has_storage(device: &wgpu::Device) -> bool {
    device.limits().max_storage_buffers_per_shader_stage > 0
}

/// `what` is in the plural.
pub(crate) fn require_compute(device: &wgpu::Device, what: &'static str) -> Result<(), Refusal> {
    if has_storage(device) { Ok(()) } else { Err(Refusal::NeedsCompute { what }) }
}

/// For a compute shader with this many lanes along x, and this much workgroup memory.
pub(crate) fn require_workgroups(device: &wgpu::Device, lanes: u32, bytes: u32) -> Result<(), Refusal> {
    require_limits!(device,
        max_compute_invocations_per_workgroup: lanes,
        max_compute_workgroup_size_x: lanes,
        max_compute_workgroup_size_y: 1,
        max_compute_workgroup_size_z: 1,
        max_compute_workgroup_storage_size: bytes,
    )
}

/// For a storage buffer that is bound whole.
pub(crate) fn require_storage(device: &wgpu::Device, bytes: u64) -> Result<(), Refusal> {
    require_limits!(device, max_storage_buffer_binding_size: bytes, max_buffer_size: bytes)
}

/// For a [`UNIFORM_SLOT`](crate::binding::UNIFORM_SLOT).
pub(crate) fn require_uniform_slots(device: &wgpu::Device) -> Result<(), Refusal> {
    let alignment = device.limits().min_uniform_buffer_offset_alignment;
    first_lacking(&[("min_uniform_buffer_offset_alignment", alignment.into(), UNIFORM_STRIDE.into())])?;
    require_limits!(device,
        max_dynamic_uniform_buffers_per_pipeline_layout: 1,
        max_uniform_buffer_binding_size: UNIFORM_STRIDE,
    )
}

/// Makes resources. If this succeeds they are all valid, and otherwise none may be used.
pub(crate) fn create<T>(device: &wgpu::Device, what: &'static str, make: impl FnOnce() -> T) -> Result<T, Refusal> {
    if !REPORTS_AT_ONCE {
        return Ok(make());
    }
    let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let [validation, internal, memory] = filters.map(|filter| device.push_error_scope(filter));
    let made = make();
    // Innermost first, which is also cause first: what there was no memory for is then invalid to use.
    let errors = [memory, internal, validation].map(caught);
    require_alive(device)?;
    match errors.into_iter().flatten().next() {
        Some(error) => Err(Refusal::Refused { what, cause: causes(&error) }),
        None => Ok(made),
    }
}

fn caught(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    }
}

/// The chain of an error's causes, on one line.
fn causes(error: &wgpu::Error) -> String {
    let chain = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    chain.map(|cause| cause.to_string()).collect::<Vec<_>>().join(": ")
}

/// Call it before touching a buffer's mapped memory, which panics once the device is lost.
///
/// wgpu tells of a loss only through a callback, which is the host's and comes late. But a lost device
/// reports no errors, so this makes a harmless mistake and sees whether it is reported.
pub(crate) fn require_alive(device: &wgpu::Device) -> Result<(), Refusal> {
    if !REPORTS_AT_ONCE {
        return Ok(());
    }
    let scope = device.push_error_scope(ErrorFilter::Validation);
    _ = device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Occlusion, count: 0 });
    caught(scope).map(drop).ok_or(Refusal::DeviceLost)
}

/// Checks that the device of a call is the one that its resources were made on.
pub(crate) fn require_same(own: &wgpu::Device, given: &wgpu::Device) -> Result<(), Refusal> {
    if own == given { Ok(()) } else { Err(Refusal::DeviceLost) }
}

/// Why a renderer has no level that a packet could follow.
pub(crate) fn out_of_step(device: &wgpu::Device) -> Error {
    require_alive(device).map_or_else(Error::from, |()| Error::MissedChanges)
}
