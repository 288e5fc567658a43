//! Every renderer on lesser devices, into every target, and through the loss of its device. wgpu panics at
//! any error that is not caught, so each of these tests also shows that there was none.

mod games;
mod limits;
mod loss;
mod targets;
