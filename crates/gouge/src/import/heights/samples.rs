//! What the decoder of each format gives.

/// Samples as a file has them, in rows. A hole that the file itself marks is NaN.
pub(super) struct Samples {
    pub size: [u32; 2],
    pub values: Vec<f32>,
    pub notes: Vec<String>,
}
