//! The one error type of the renderers.

/// Why a renderer could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The core refused a value, such as a camera's zoom.
    #[error(transparent)]
    Core(#[from] gouge::Error),

    /// A packet of changes does not follow the last one, and was ignored.
    #[error("some changes never reached this renderer: pass it every packet in order, or start a new `Cursor`")]
    MissedChanges,

    /// Too many frames of captures are on their way back for another to start.
    #[error("too many captures are waiting: submit each frame, and call `take_captures` in each")]
    CapturesPending,

    /// Something does not fit the device or the budget.
    #[error("{what}: {found} needed, but the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What ran out, with its unit, or the name of a field of [`wgpu::Limits`].
        what: &'static str,
        /// How much was needed.
        found: u64,
        /// How much there is.
        limit: u64,
    },

    /// The device has no compute shaders or storage buffers, as on WebGL2. It can still draw pixel terrain.
    #[error("{what} need compute shaders and storage buffers, which WebGPU has and this device lacks")]
    #[non_exhaustive]
    NeedsCompute {
        /// What was asked for.
        what: &'static str,
    },

    /// The device would not make something: a pipeline for a format that it cannot draw or blend, say,
    /// or a buffer when it is out of memory.
    #[error("the device refused {what}: {cause}")]
    #[non_exhaustive]
    Refused {
        /// What was asked for.
        what: &'static str,
        /// Why, in wgpu's words.
        cause: String,
    },

    /// The device that this was made with has been lost, or another has taken its place.
    #[error("the device was lost or replaced: make new renderers and particles on a new one, with a new `Cursor`")]
    DeviceLost,
}

/// The errors that come from the device. Unlike an [`Error`], one can be kept and given in every frame.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    TooLarge { what: &'static str, found: u64, limit: u64 },
    NeedsCompute { what: &'static str },
    Refused { what: &'static str, cause: String },
    DeviceLost,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        match refusal {
            Refusal::TooLarge { what, found, limit } => Error::TooLarge { what, found, limit },
            Refusal::NeedsCompute { what } => Error::NeedsCompute { what },
            Refusal::Refused { what, cause } => Error::Refused { what, cause },
            Refusal::DeviceLost => Error::DeviceLost,
        }
    }
}

pub(crate) fn check_limit(what: &'static str, found: u64, limit: u64) -> Result<(), Error> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, found, limit }) }
}
