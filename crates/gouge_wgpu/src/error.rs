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
        /// What ran out, with its unit.
        what: &'static str,
        /// How much was needed.
        found: u64,
        /// How much there is.
        limit: u64,
    },
}

pub(crate) fn check_limit(what: &'static str, found: u64, limit: u64) -> Result<(), Error> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, found, limit }) }
}
