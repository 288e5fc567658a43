//! Gouge's C library. Its comments become the header's, so they speak to a C programmer.
//!
//! Every function is unsafe in one way, which `cbindgen.toml` states at the top of the header: a pointer that is not
//! null must be to what its type says, and a handle must not be used against the rule for threads.

#![allow(non_snake_case, non_camel_case_types, reason = "the names are C's")]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "one contract covers every function")]

// cbindgen keeps this order, and the blank lines keep rustfmt from changing it.
pub mod status;

pub mod values;

pub mod terrain;

pub mod brush;

pub mod edit;

pub mod pixels;

pub mod query;

pub mod movers;

pub mod outlines;

pub mod islands;

pub mod living;

pub mod terrain_sharing;

pub mod ground;

pub mod soil;

pub mod press;

pub mod surface;

pub mod contact;

pub mod ground_sharing;

mod pointers;
