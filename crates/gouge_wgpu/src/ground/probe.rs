//! What Gouge's own benchmarks ask of a renderer.

use super::renderer::GroundRenderer;

/// How much of the budget holds pages of prints.
pub fn resident_bytes(renderer: &GroundRenderer) -> u64 {
    let (store, pages) = (&renderer.state.level.layers.store, &renderer.state.level.layers.prints);
    store.memory() * pages.resident().len() as u64 / store.slots() as u64
}
