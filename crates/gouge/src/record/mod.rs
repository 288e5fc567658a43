//! Edits and presses as values to store or send, and replaying them.
//!
//! The wire form is promised for good, so it has types of its own, which follow these rules:
//!
//! - Compact formats go by position. A variant is only ever added at the end of its enum, and a
//!   struct never gains, loses or reorders a field.
//! - Whatever is optional is a variant in a list of options, and is left out at its default. A record
//!   that does not use a later feature therefore keeps its bytes, and an older build still reads it.
//! - What a build does not know is an error. To skip it would be to diverge in silence.

mod brush;
mod bytes;
mod catalogue;
mod exact;
mod form;
mod ground;
mod land;
mod pixel;
mod plain;
mod substance;

pub use catalogue::Catalogue;
pub use ground::GroundRecord;
pub use pixel::PixelRecord;
