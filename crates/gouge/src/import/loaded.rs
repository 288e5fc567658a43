//! What a reader made, and what it has to say about it.

pub(super) type Notes = Vec<String>;

/// Something read from a file, with notes on what was missing, guessed or filled in.
///
/// The plain `open` and `decode` functions log the notes as warnings, and the readers return them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// What was read.
    pub value: T,
    /// Remarks for a person to read. Their wording may change.
    pub notes: Vec<String>,
}

impl<T> Loaded<T> {
    /// The value, once the notes have been logged as warnings.
    pub fn logged(self) -> T {
        self.notes.iter().for_each(|note| tracing::warn!("{note}"));
        self.value
    }
}
