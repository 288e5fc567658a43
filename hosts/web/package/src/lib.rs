//! The WebAssembly half of the JavaScript package. Only `../ts` calls it, which checks the arguments and documents them.
#![allow(clippy::too_many_arguments, reason = "only numbers and arrays cross from JavaScript cheaply")]

mod answer;
mod edit;
mod failure;
mod level;
mod living;
mod pieces;
mod query;
mod sharing;
