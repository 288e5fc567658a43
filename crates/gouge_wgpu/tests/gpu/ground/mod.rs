//! `GroundRenderer`, held against geometry and the ground's CPU copy.

mod captures;
mod drawing;
mod flurry;
mod host;
mod levels;
mod looks;
mod material;
mod moved;
mod pages;
mod restores;
mod rims;
mod stains;
mod textures;
mod weight;
