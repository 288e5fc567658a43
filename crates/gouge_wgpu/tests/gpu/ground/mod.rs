//! `GroundRenderer`, held against geometry and the ground's CPU copy.

mod captures;
mod drawing;
mod host;
mod material;
mod pages;
mod restores;
